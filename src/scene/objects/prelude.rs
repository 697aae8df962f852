//! What the art of every kind needs.

pub(super) use crate::canvas::{Canvas, Color, Ink};
pub(super) use crate::geom::{Circle, Rect, Vec2, vec2};
pub(super) use crate::level::theme::SpriteId;
pub(super) use crate::object::ObjectSnapshot;
use crate::object::{PathRole, Rgb, Signal};
pub(super) use crate::scene::context::DrawContext;
pub(super) use crate::scene::palette::*;
use crate::scene::pose::Pose;
pub(super) use crate::scene::pose::{MARGIN, snap};

/// What is about to hurt, but does not yet.
pub const DORMANT: Ink = strong(rgb(0xd75f87), HAZARD);

/// An object in a frame.
pub struct ObjectFrame<'a> {
    pub now: &'a ObjectSnapshot<'a>,
    pub cx: &'a DrawContext<'a>,
    /// Its box at the frame's moment, which may lie between two ticks.
    pub rect: Rect,
}

impl ObjectFrame<'_> {
    /// A figure in the middle of its box, animated by its own clock.
    pub fn pose(&self, figure: SpriteId) -> Pose<'_> {
        self.cx.pose(figure, self.now.clock as u32).centered(self.rect.center())
    }

    /// For what floats.
    pub fn bob(&self) -> Vec2 {
        vec2(0.0, (self.cx.time() / 24 % 2) as f32)
    }
}

pub trait Art {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame);

    /// While a signal has taken it away.
    fn draw_off(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        canvas.clear_around(frame.rect, 1.0, SCENERY);
        let corners = Rect { max: frame.rect.max - 0.5, ..frame.rect }.corners();
        for side in 0..4 {
            canvas.dotted_line(
                corners[side],
                corners[(side + 1) % 4],
                2.0,
                ink(wired_color(frame.now).map_or(STONE, muted), PROP).exclusive(),
            );
        }
    }

    /// The colour of the sparks when it does something.
    fn sparks(&self) -> Color {
        PINK
    }

    /// Shows what the rules test. Solids are shown with the tiles.
    fn draw_bounds(&self, canvas: &mut Canvas, now: &ObjectSnapshot) {
        let color = if now.object.rules().path_role() == PathRole::Hazard { RED } else { GOLD };
        if now.object.solidity.is_none() && !now.is_gone() {
            canvas.outline(now.shape(), ink(color, OVERLAY));
        }
    }
}

/// A switch and what it drives share a colour.
pub fn signal_color(signal: Signal) -> Color {
    [GREEN, GOLD, BLUE, VIOLET, ORANGE, PINK][signal.0 as usize % 6]
}

pub fn wired_color(now: &ObjectSnapshot) -> Option<Color> {
    now.object.wiring.signals().next().map(signal_color)
}

/// The colour that the level gives, or else the usual one.
pub fn tint(given: Option<Rgb>, usual: Color) -> Color {
    given.map_or(usual, |[red, green, blue]| Color::Rgb(red, green, blue))
}
