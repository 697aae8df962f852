//! What moving platforms do to the player: they carry, push and crush.

use super::space::Space;
use crate::geom::{Rect, Vec2, vec2};
use crate::object::Solidity;
use crate::physics::{Solids, slide};
use crate::util::units::DT;

/// A body caught by no more than this slips out, and is not crushed.
const SLIP: u8 = 2;

pub(super) struct Ride {
    pub body: Rect,
    /// The velocity of the platform underfoot.
    pub lift: Vec2,
    pub crushed: bool,
}

/// Moves `start` as the platforms moved between the last tick and this one.
pub(super) fn ride(space: &Space, start: Rect, footing: Option<u32>) -> Ride {
    let still = Space { movers: false, ..*space };
    let carried = footing
        .map(|id| space.moment(id))
        .filter(|now| !now.is_off)
        .map_or(Vec2::ZERO, |now| now.rect.min - now.earlier(1.0).rect.min);
    let mut body = slide(&still, start, carried, drop).body;

    space.stage.solids.query(start.union(body), |id| {
        if !space.stage.object(id).is_mover() {
            return;
        }
        let now = space.moment(id);
        if now.is_off {
            return;
        }
        let (from, to) = (now.earlier(1.0).rect, now.rect);
        // Swept, and in the player's frame, so that no platform is too fast to be felt.
        let Some(hit) = from.sweep((to.min - from.min) - (body.min - start.min), start) else {
            return;
        };
        let one_way = now.object.solidity == Some(Solidity::OneWay);
        if one_way && !(space.bears(from) && hit.normal.y > 0.0 && start.max.y <= from.min.y) {
            return;
        }
        let flush =
            if hit.normal.max_element() > 0.0 { to.min - body.max } else { to.max - body.min };
        body = slide(&still, body, flush * hit.normal.abs(), drop).body;
    });

    let slips = (0..=SLIP).flat_map(|dots| {
        [(1.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (0.0, 1.0)]
            .map(|(x, y)| vec2(x, y) * f32::from(dots))
    });
    let free =
        slips.map(|slip| slide(&still, body, slip, drop).body).find(|&place| space.is_free(place));
    Ride { body: free.unwrap_or(body), lift: carried / DT, crushed: free.is_none() }
}
