//! What the art of every kind needs.

pub(super) use crate::canvas::{Canvas, Color, Ink};
pub(super) use crate::geom::{Circle, Rect, Vec2, vec2};
pub(super) use crate::level::theme::SpriteId;
pub(super) use crate::object::ObjectSnapshot;
use crate::object::{Rgb, Signal};
pub(super) use crate::scene::context::DrawContext;
pub(super) use crate::scene::palette::*;
pub(super) use crate::scene::pose::{MARGIN, snap};
use crate::scene::pose::{Pose, dotted_rect};

/// What is about to hurt, but does not yet.
pub const DORMANT: Ink = strong(rgb(0xd75f87), HAZARD);

/// What an object is drawn from in one frame.
pub struct ObjectFrame<'a> {
    pub snapshot: &'a ObjectSnapshot<'a>,
    pub cx: &'a DrawContext<'a>,
    /// The object's AABB, interpolated between two ticks.
    pub rect: Rect,
}

impl ObjectFrame<'_> {
    /// A sprite centred in the object's box, animated by the object's clock.
    pub fn pose(&self, sprite: SpriteId) -> Pose<'_> {
        self.pose_at(sprite, self.snapshot.clock as u32)
    }

    /// The same at `tick` of its animation. The object's own `sprite` takes the place of any.
    pub fn pose_at(&self, sprite: SpriteId, tick: u32) -> Pose<'_> {
        self.own_pose(tick)
            .unwrap_or_else(|| self.cx.pose(sprite, tick).centered(self.rect.center()))
    }

    pub fn own_pose(&self, tick: u32) -> Option<Pose<'_>> {
        let art = self.cx.theme().sprites.named(self.snapshot.object.look.sprite.as_deref()?)?;
        Some(Pose::new(Some(art), tick).centered(self.rect.center()))
    }

    /// The bobbing offset of a floating object.
    pub fn bob(&self) -> Vec2 {
        vec2(0.0, (self.cx.time() / 24 % 2) as f32)
    }
}

pub trait Art {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame);

    /// Draws the object while a signal has switched it off.
    fn draw_off(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        canvas.clear_around(frame.rect, 1.0, BACKDROP);
        let ink = ink(wired_color(frame.snapshot).map_or(STONE, muted), PROP).exclusive();
        dotted_rect(canvas, Rect { max: frame.rect.max - 0.5, ..frame.rect }, ink);
    }

    /// The colour of the sparks at the object's events.
    fn spark_color(&self) -> Color {
        PINK
    }
}

/// A switch and what it drives share a colour.
pub fn signal_color(signal: Signal) -> Color {
    [GREEN, GOLD, BLUE, VIOLET, ORANGE, PINK][signal.0 as usize % 6]
}

pub fn wired_color(snapshot: &ObjectSnapshot) -> Option<Color> {
    snapshot.object.wiring.signals().next().map(signal_color)
}

/// The colour that the level gives, or else `default`.
pub fn tint(given: Option<Rgb>, default: Color) -> Color {
    given.map_or(default, |[red, green, blue]| Color::Rgb(red, green, blue))
}
