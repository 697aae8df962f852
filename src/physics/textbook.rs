//! The resolver as textbooks give it, with none of the guards in `mover.rs`. It is here to be seen failing.

use super::contact::{Contact, Rule};
use super::mover::{Slide, is_seam};
use super::solid::{Solids, Surface};
use crate::geom::{Rect, Vec2, minimum_overlap, vec2};
use crate::util::units::snap;

/// Moves all the way at once, and then takes the shortest way out of each solid in turn.
pub fn textbook_slide(
    solids: &impl Solids,
    before: Rect,
    motion: Vec2,
    mut on_contact: impl FnMut(Contact),
) -> Slide {
    let (mut body, mut stopped) = (before.offset(snap(motion)), [false; 2]);
    solids.for_each_in(body, |solid| {
        let rect = solid.collision_box(body);
        let Some(overlap) = rect.overlap(body) else { return };
        let [shorter, longer] = minimum_overlap(body, rect, body);
        let (up, is_plank) = (vec2(0.0, rect.min.y - body.max.y), solid.surface == Surface::OneWay);
        let (push, rejected, rule) = match solid.surface {
            _ if is_plank && before.max.y > rect.min.y => return,
            Surface::OneWay => (up, Vec2::ZERO, Rule::OneWay),
            _ if solid.is_slope() && before.max.y <= solid.rect.max.y => {
                (up, Vec2::ZERO, Rule::Slope)
            }
            _ if shorter.dot(before.center() - rect.center()) < 0.0 => {
                (shorter, longer, Rule::Tunnelled)
            }
            _ if is_seam(solids, overlap, shorter) => (shorter, longer, Rule::Snagged),
            _ => (shorter, longer, Rule::MinimumOverlap),
        };
        on_contact(Contact { attempted: body, solid, push, rejected, rule });
        body = body.offset(push);
        stopped = [0, 1].map(|axis| stopped[axis] || push[axis] * motion[axis] < 0.0);
    });
    Slide { body, stopped }
}
