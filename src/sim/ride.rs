//! What moving platforms do to the player: they carry, push and crush.

use super::DT;
use super::space::{Form, Space};
use crate::geom::{Rect, Vec2, vec2};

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
    let (stage, tick) = (space.stage, space.tick);
    let still = Space { movers: false, ..*space };
    let moved = |thing: usize| {
        (stage.things[thing].rect(tick.saturating_sub(1)), stage.things[thing].rect(tick))
    };

    let carried = footing
        .map(|thing| moved(thing as usize))
        .map_or(Vec2::ZERO, |(from, to)| to.min - from.min);
    let mut body = still.slide(start, carried, drop).body;

    stage.bodies.query(start.union(body), |index| {
        let thing = &stage.things[index];
        if !thing.is_mover() {
            return;
        }
        let (from, to) = moved(index);
        // Swept, and in the player's frame, so that no platform is too fast to be felt.
        let Some(hit) = from.sweep((to.min - from.min) - (body.min - start.min), start) else {
            return;
        };
        let one_way = thing.form(|| None, tick) == Some(Form::OneWay);
        if one_way && !(space.one_ways && hit.normal.y > 0.0 && start.max.y <= from.min.y) {
            return;
        }
        let flush =
            if hit.normal.max_element() > 0.0 { to.min - body.max } else { to.max - body.min };
        body = still.slide(body, flush * hit.normal.abs(), drop).body;
    });

    let slips = (0..=SLIP).flat_map(|dots| {
        [(1.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (0.0, 1.0)]
            .map(|(x, y)| vec2(x, y) * f32::from(dots))
    });
    let free =
        slips.map(|slip| still.slide(body, slip, drop).body).find(|&place| space.is_free(place));
    Ride { body: free.unwrap_or(body), lift: carried / DT, crushed: free.is_none() }
}
