//! What moving platforms and crates do to the player: they carry, push and crush.

use super::colliders::Colliders;
use crate::geom::{Rect, Vec2, vec2};
use crate::object::Solidity;
use crate::physics::{Contact, Rule, Solid, SolidQueries, Surface, slide};
use crate::util::units::DT;

/// A body that overlaps a solid by at most this many dots slips out, and is not crushed.
const CRUSH_TOLERANCE: u8 = 2;

pub(super) struct Ride {
    pub body: Rect,
    /// The velocity of the platform underfoot.
    pub platform_velocity: Vec2,
    pub crushed: bool,
}

/// Moves the player's box `start` as the platforms moved between the last tick and this one.
pub(super) fn ride(
    colliders: &Colliders,
    start: Rect,
    ground_object: Option<u32>,
    mut on_contact: impl FnMut(Contact),
) -> Ride {
    let still = Colliders { includes_movers: false, ..*colliders };
    let ground = ground_object.map(|id| colliders.snapshot(id)).filter(|ground| !ground.is_off);
    let carried = ground.map_or(Vec2::ZERO, |ground| ground.last_step());
    let mut body = slide(&still, start, carried, drop).body;

    colliders.movers(start.union(body), |id| {
        let snapshot = colliders.snapshot(id);
        if snapshot.is_off {
            return;
        }
        let (from, to) = (snapshot.earlier(1.0).rect, snapshot.rect);
        // A swept test in the player's frame, so that a fast platform cannot tunnel.
        let relative_motion = (to.min - from.min) - (body.min - start.min);
        let Some(hit) = from.sweep(relative_motion, start) else { return };
        let lifts = colliders.supports(from) && hit.normal.y > 0.0 && start.max.y <= from.min.y;
        if snapshot.object.solidity == Some(Solidity::OneWay) && !lifts {
            return;
        }
        let flush =
            if hit.normal.max_element() > 0.0 { to.min - body.max } else { to.max - body.min };
        let push = flush * hit.normal.abs();
        if push != Vec2::ZERO {
            let solid = Solid { rect: to, surface: Surface::Block, object: Some(id) };
            on_contact(Contact {
                attempted: body,
                solid,
                push,
                rejected: Vec2::ZERO,
                rule: Rule::MovingPlatform,
            });
        }
        body = slide(&still, body, push, drop).body;
    });

    let directions = [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, -1.0), vec2(0.0, 1.0)];
    let slips = (0..=CRUSH_TOLERANCE).flat_map(|dots| directions.map(|to| to * f32::from(dots)));
    let mut slipped = slips.map(|slip| slide(&still, body, slip, drop).body);
    let free = slipped.find(|&rect| colliders.is_free(rect));
    Ride { body: free.unwrap_or(body), platform_velocity: carried / DT, crushed: free.is_none() }
}
