//! What moving platforms do to the player: they carry, push and crush.

use super::colliders::Colliders;
use crate::geom::{Rect, Vec2, vec2};
use crate::object::Solidity;
use crate::physics::{Solids, slide};
use crate::util::units::DT;

/// A body caught by no more than this slips out, and is not crushed.
const CRUSH_TOLERANCE: u8 = 2;

pub(super) struct Ride {
    pub body: Rect,
    /// The velocity of the platform underfoot.
    pub platform_velocity: Vec2,
    pub crushed: bool,
}

/// Moves `start` as the platforms moved between the last tick and this one.
pub(super) fn ride(colliders: &Colliders, start: Rect, footing: Option<u32>) -> Ride {
    let still = Colliders { includes_movers: false, ..*colliders };
    let carried = footing
        .map(|id| colliders.snapshot(id))
        .filter(|now| !now.is_off)
        .map_or(Vec2::ZERO, |now| now.rect.min - now.earlier(1.0).rect.min);
    let mut body = slide(&still, start, carried, drop).body;

    colliders.statics.solids.query(start.union(body), |id| {
        if !colliders.statics.object(id).is_mover() {
            return;
        }
        let now = colliders.snapshot(id);
        if now.is_off {
            return;
        }
        let (from, to) = (now.earlier(1.0).rect, now.rect);
        // Swept, and in the player's frame, so that no platform is too fast to be felt.
        let Some(hit) = from.sweep((to.min - from.min) - (body.min - start.min), start) else {
            return;
        };
        let one_way = now.object.solidity == Some(Solidity::OneWay);
        if one_way && !(colliders.supports(from) && hit.normal.y > 0.0 && start.max.y <= from.min.y)
        {
            return;
        }
        let flush =
            if hit.normal.max_element() > 0.0 { to.min - body.max } else { to.max - body.min };
        body = slide(&still, body, flush * hit.normal.abs(), drop).body;
    });

    let slips = (0..=CRUSH_TOLERANCE).flat_map(|dots| {
        [(1.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (0.0, 1.0)]
            .map(|(x, y)| vec2(x, y) * f32::from(dots))
    });
    let free = slips
        .map(|slip| slide(&still, body, slip, drop).body)
        .find(|&place| colliders.is_free(place));
    Ride { body: free.unwrap_or(body), platform_velocity: carried / DT, crushed: free.is_none() }
}
