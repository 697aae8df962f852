//! What the art of every kind needs.

pub(super) use crate::canvas::Color;
pub(super) use crate::canvas::Ink;
pub(super) use crate::geom::{Circle, Rect, Vec2, vec2};
pub(super) use crate::object::Moment;
use crate::object::{Rgb, Role, Signal};
pub(super) use crate::scene::palette::*;
pub(super) use crate::scene::pen::Pen;
use crate::sim::World;

/// An object in a frame.
pub struct Seen<'a> {
    pub now: &'a Moment<'a>,
    pub world: &'a World,
    /// Its box at the frame's moment, which may lie between two ticks.
    pub rect: Rect,
}

impl Seen<'_> {
    /// For what floats.
    pub fn bob(&self) -> Vec2 {
        vec2(0.0, (self.now.tick / 24 % 2) as f32)
    }
}

pub trait Art {
    fn draw(&self, pen: &mut Pen, seen: &Seen);

    /// While a signal has taken it away.
    fn draw_off(&self, pen: &mut Pen, seen: &Seen) {
        let corners = Rect { max: seen.rect.max - 0.5, ..seen.rect }.corners();
        for side in 0..4 {
            pen.dotted(
                corners[side],
                corners[(side + 1) % 4],
                2.0,
                ink(wired_color(seen.now).unwrap_or(DIM), FAINT),
            );
        }
    }

    /// The colour of the sparks when it does something.
    fn sparks(&self) -> Color {
        PINK
    }

    /// Shows what the rules test. Solids are shown with the tiles.
    fn draw_bounds(&self, pen: &mut Pen, now: &Moment) {
        let color = if now.object.rules().role() == Role::Hazard { RED } else { GOLD };
        if now.object.solidity.is_none() && !now.is_gone() {
            pen.outline(now.shape(), ink(color, OVERLAY));
        }
    }
}

/// A switch and what it drives share a colour.
pub fn signal_color(signal: Signal) -> Color {
    [GREEN, GOLD, BLUE, VIOLET, ORANGE, PINK][signal.0 as usize % 6]
}

pub fn wired_color(now: &Moment) -> Option<Color> {
    now.object.wiring.signals().next().map(signal_color)
}

/// The colour that the level gives, or else the usual one.
pub fn tint(given: Option<Rgb>, usual: Color) -> Color {
    given.map_or(usual, |[red, green, blue]| Color::Rgb(red, green, blue))
}

/// Repeats a picture of 4 x 4 dots over the visible part of `rect`.
pub fn tiled(pen: &mut Pen, rect: Rect, art: &str, ink: Ink) {
    let Some(shown) = rect.overlap(pen.view()) else { return };
    let (first, end) =
        (((shown.min - rect.min) / 4.0).floor(), ((shown.max - rect.min) / 4.0).ceil());
    for y in first.y as i32..end.y as i32 {
        for x in first.x as i32..end.x as i32 {
            let min = rect.min + vec2(x as f32, y as f32) * 4.0;
            pen.art(art, Rect { min, max: (min + 4.0).min(rect.max) }, false, ink);
        }
    }
}
