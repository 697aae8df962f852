//! Moving a box among solids by minimum-overlap separation.
//!
//! The textbook version snags on seams, climbs walls of stacked tiles and tunnels. This one:
//!
//! - moves in substeps of at most a dot;
//! - pushes only through a face that the box was outside of, which positions tell, not velocity;
//! - ignores a face that another solid covers;
//! - resolves the deepest contact first, and then asks again;
//! - stops only the motion that goes into a face.

use super::space::{Solid, Space, Surface};
use crate::geom::{Rect, Vec2, vec2};
use crate::units::{QUANTUM, snap};

/// More contacts than this in one substep mean that the box is wedged.
const MAX_CONTACTS: usize = 6;

/// One resolved contact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    pub overlap: Rect,
    pub by: Vec2,
}

pub(super) struct Slide {
    pub body: Rect,
    /// Whether the motion ran into something, on each axis.
    pub stopped: [bool; 2],
}

impl Space<'_> {
    /// Moves a free `body` by `motion`, sliding along what it meets. It ends up free.
    pub(super) fn slide(&self, mut body: Rect, motion: Vec2, mut note: impl FnMut(Push)) -> Slide {
        // Most motion is through open air, and needs no substeps.
        let end = body.offset(snap(motion));
        if motion == Vec2::ZERO || !self.any(body.union(end), |_| true) {
            return Slide { body: end, stopped: [false; 2] };
        }
        let longest = (body.size().min_element() / 2.0).min(1.0);
        let steps = (motion.abs().max_element() / longest) as u32 + 1;
        let (mut done, mut stopped) = (Vec2::ZERO, [false; 2]);
        for step in 1..=steps {
            let so_far = snap(motion * (step as f32 / steps as f32));
            let part = Vec2::select(stopped.into(), Vec2::ZERO, so_far - done);
            done = so_far;
            if part == Vec2::ZERO {
                continue;
            }
            // A slope may lift the feet, only for a wall to push them off it again.
            let hangs = |moved: &Rect| {
                let pushed = moved.min - body.min - part;
                pushed.x != 0.0 && pushed.y < 0.0 && self.footing(*moved).is_none()
            };
            let moved =
                self.substep(body, part, &mut note).filter(|moved| !hangs(moved)).or_else(|| {
                    // Between a slope and a ceiling the pushes undo each other: give up going sideways.
                    stopped[0] = true;
                    self.substep(body, vec2(0.0, part.y), &mut note)
                });
            let moved = moved.unwrap_or(body);
            let pushed = moved.min - body.min - part;
            stopped = [0, 1].map(|axis| stopped[axis] || pushed[axis] * part[axis] < 0.0);
            body = moved;
        }
        Slide { body, stopped }
    }

    fn substep(&self, before: Rect, part: Vec2, note: &mut impl FnMut(Push)) -> Option<Rect> {
        let mut body = before.offset(part);
        for _ in 0..MAX_CONTACTS {
            let (mut deepest, mut overlaps) = (None::<(f32, Push)>, false);
            self.solids(body, |solid| {
                let Some(overlap) = solid.met_by(body).overlap(body) else { return };
                if solid.surface == Surface::OneWay
                    && !(self.bears(solid.rect) && before.max.y <= solid.rect.min.y)
                {
                    return;
                }
                overlaps = true;
                // Slopes go first: one lifts the feet clear of the block that it leans on.
                let rank =
                    if solid.is_slope() { f32::MAX } else { overlap.size().element_product() };
                if deepest.is_none_or(|(best, _)| rank > best)
                    && let Some(by) = self.way_out(&solid, overlap, before, body)
                {
                    deepest = Some((rank, Push { overlap, by }));
                }
            });
            if !overlaps {
                return Some(body);
            }
            let (_, push) = deepest?;
            body = body.offset(push.by);
            note(push);
        }
        None
    }

    /// The smallest push that takes `body` out of `solid` through a face that it may use.
    fn way_out(&self, solid: &Solid, overlap: Rect, before: Rect, body: Rect) -> Option<Vec2> {
        let rect = solid.met_by(body);
        let (back, forth) = (rect.min - body.max, rect.max - body.min);
        // A slope lifts straight up, so that standing on one is not sliding down it. A substep can
        // sink the feet by a dot down and a dot along.
        if solid.surface == Surface::OneWay || (solid.is_slope() && back.y >= -2.0) {
            return Some(vec2(0.0, back.y));
        }
        let across = |axis: usize| {
            if before.max[axis] <= rect.min[axis] {
                Some(Vec2::AXES[axis] * back[axis])
            } else {
                (before.min[axis] >= rect.max[axis]).then(|| Vec2::AXES[axis] * forth[axis])
            }
        };
        match (across(1), across(0)) {
            // In by a corner. The smaller overlap decides, and a tie lands.
            (Some(vertical), Some(sideways)) => {
                let mut ways = [vertical, sideways];
                if sideways.x.abs() < vertical.y.abs() {
                    ways.reverse();
                }
                ways.into_iter().find(|&push| !self.is_seam(overlap, push))
            }
            (vertical, sideways) => vertical.or(sideways),
        }
    }

    /// Whether another block lies against the face that `push` would leave by.
    fn is_seam(&self, overlap: Rect, push: Vec2) -> bool {
        let beyond = overlap.offset(push.clamp(Vec2::splat(-QUANTUM), Vec2::splat(QUANTUM)));
        self.any(beyond, |other| other.surface == Surface::Block && !other.rect.intersects(overlap))
    }

    /// The least shift along `across`, up to `reach` either way, after which `motion` is unhindered.
    pub(super) fn round_corner(
        &self,
        body: Rect,
        motion: Vec2,
        across: Vec2,
        reach: f32,
    ) -> Option<Vec2> {
        let clear = |shift: Vec2| self.is_free(body.union(body.offset(motion)).offset(shift));
        if reach == 0.0 || clear(Vec2::ZERO) {
            return None;
        }
        let halves = 1..=(reach * 2.0) as u32;
        let mut shifts =
            halves.flat_map(|half| [across, -across].map(|way| way * half as f32 / 2.0));
        shifts.find(|&shift| clear(shift) && self.can_shift(body, shift))
    }

    fn can_shift(&self, body: Rect, shift: Vec2) -> bool {
        let way = body.union(body.offset(shift));
        let bears = |solid: &Solid| {
            solid.surface == Surface::OneWay
                && self.bears(solid.rect)
                && (body.max.y..way.max.y).contains(&solid.rect.min.y)
        };
        self.is_free(way) && !self.any(way, bears)
    }
}
