//! The player's scarf: a chain of points, drawn as a ribbon that tapers.

use super::palette::{BACKDROP, SCARF, rgb, strong};
use crate::canvas::{Canvas, Color};
use crate::geom::{Rect, Vec2, vec2};
use crate::sim::World;

const POINTS: usize = 12;
/// How many links stand out stiffly from the neck.
const STIFF_LINKS: usize = 2;
/// The colour while the dash is spent, when the scarf is also shorter and does not wave.
const SPENT: Color = rgb(0x0087ff);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scarf {
    points: [Vec2; POINTS],
    /// The distance between two points.
    link: f32,
    /// Whether the dash shows as spent.
    is_spent: bool,
    /// Ticks until `is_spent` may change again, so that the scarf never blinks.
    hold: u8,
}

impl Scarf {
    /// Trails after the player for a tick. If the player has `teleported`, it starts afresh.
    pub fn follow(&mut self, world: &World, teleported: bool) {
        let (body, behind) = (world.body(), Vec2::NEG_X * world.player().facing);
        if self.hold > 0 {
            self.hold -= 1;
        } else if self.is_spent == world.player().can_dash {
            (self.is_spent, self.hold) = (!world.player().can_dash, 3);
        }
        self.link = body.size().y / 5.0;
        let mut leader = body.center() + (behind * 1.5 + Vec2::Y * 0.35) * self.link;
        self.points[0] = leader;
        for (index, point) in self.points.iter_mut().enumerate().skip(1) {
            // The scarf trails behind the sprite, which would hide it, and turns with it.
            let blown = *point + behind * 0.8 + vec2(0.0, -0.08) - leader;
            let direction = if teleported || index <= STIFF_LINKS { behind } else { blown };
            *point = leader
                + vec2(direction.x.copysign(behind.x), direction.y).normalize_or(behind)
                    * self.link;
            leader = *point;
        }
    }

    /// `lag` is how far the drawn player is behind the real one.
    pub fn draw(&self, canvas: &mut Canvas, lag: Vec2, time: u32, color: Color) {
        let (count, sway, color) =
            if self.is_spent { (POINTS - 2, 0.0, SPENT) } else { (POINTS, 1.7, color) };
        // A wave runs down the scarf, and grows toward the tip.
        let position = |index: usize| {
            let along = index as f32 / POINTS as f32;
            let wave = (time as f32 * 0.2 - along * 8.0).sin() * along * sway;
            let direction = self.points[index] - self.points[index.saturating_sub(1)];
            (self.points[index] + lag + direction.perp() * wave, along)
        };
        for ((from, along), (to, _)) in
            (1..count).map(|index| (position(index - 1), position(index)))
        {
            canvas.clear_around(Rect::from_corners(from, to), 3.0, BACKDROP);
            // A whole number of dots, or a horizontal ribbon would gain and lose a row as it moved.
            let dots = (self.link * (1.5 - 0.8 * along) * canvas.zoom()).round();
            canvas.thick_line(from, to, dots / canvas.zoom(), strong(color, SCARF));
        }
    }
}
