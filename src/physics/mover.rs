//! The collision resolver: it moves an AABB among solids by minimum-overlap separation.
//!
//! [`resolve`] takes the textbook step, [`minimum_overlap`]. Alone, that step tunnels through thin
//! walls, snags on the seams between tiles and climbs stacked ones, so four guards surround it:
//!
//! 1. **Tunnelling.** [`slide`] moves in substeps of at most a dot.
//! 2. **Order.** [`substep`] resolves the largest overlap first, and then looks again.
//! 3. **Entry face.** A box is pushed out only through a face that it came in by.
//! 4. **Seams.** A face that another solid covers is no way out: see [`is_seam`].

use super::contact::{Contact, Rule};
use super::solid::{Solid, SolidQueries, Solids, Surface};
use crate::geom::{Rect, Vec2, minimum_overlap, vec2};
use crate::util::units::{QUANTUM, snap};

/// More contacts than this in one substep mean that the box is wedged.
const MAX_CONTACTS: usize = 6;

pub struct Slide {
    pub body: Rect,
    /// Whether the motion ran into something, on each axis.
    pub stopped: [bool; 2],
}

/// Moves `body` by `motion`, sliding along what it hits. If it starts outside every solid, it ends so.
pub fn slide(
    solids: &impl Solids,
    body: Rect,
    motion: Vec2,
    mut on_contact: impl FnMut(Contact),
) -> Slide {
    slide_until(solids, body, motion, |contact| (on_contact(contact), false).1).0
}

/// The same, but it ends after the substep in which `stops` is true of a contact. Also returns the
/// share of the motion that is left.
pub fn slide_until(
    solids: &impl Solids,
    mut body: Rect,
    motion: Vec2,
    mut stops: impl FnMut(Contact) -> bool,
) -> (Slide, f32) {
    // Most motion is through open air, and needs no substeps.
    let end = body.offset(snap(motion));
    if motion == Vec2::ZERO || !solids.any(body.union(end), |_| true) {
        return (Slide { body: end, stopped: [false; 2] }, 0.0);
    }
    let longest_step = (body.size().min_element() / 2.0).min(1.0);
    let steps = (motion.abs().max_element() / longest_step) as u32 + 1;
    let (mut done, mut stopped) = (Vec2::ZERO, [false; 2]);
    for step in 1..=steps {
        let so_far = snap(motion * (step as f32 / steps as f32));
        let delta = Vec2::select(stopped.into(), Vec2::ZERO, so_far - done);
        done = so_far;
        if delta == Vec2::ZERO {
            continue;
        }
        // A slope may lift the feet, only for a wall to push them off it into the air.
        let is_left_hanging = |moved: &Rect| {
            let pushed = moved.min - body.min - delta;
            pushed.x != 0.0 && pushed.y < 0.0 && solids.ground_under(*moved).is_none()
        };
        let mut is_over = false;
        let mut on_contact = |contact| is_over |= stops(contact);
        let moved = substep(solids, body, delta, &mut on_contact);
        let moved = moved.filter(|moved| !is_left_hanging(moved)).or_else(|| {
            // Between a slope and a ceiling the pushes undo each other: give up going sideways.
            stopped[0] = true;
            substep(solids, body, vec2(0.0, delta.y), &mut on_contact)
        });
        let moved = moved.unwrap_or(body);
        // Only motion into a face is stopped.
        let pushed = moved.min - body.min - delta;
        stopped = [0, 1].map(|axis| stopped[axis] || pushed[axis] * delta[axis] < 0.0);
        body = moved;
        if is_over {
            return (Slide { body, stopped }, 1.0 - step as f32 / steps as f32);
        }
    }
    (Slide { body, stopped }, 0.0)
}

/// Moves by `delta` and pushes the box out of all that it then overlaps, unless it is wedged.
fn substep(
    solids: &impl Solids,
    before: Rect,
    delta: Vec2,
    on_contact: &mut impl FnMut(Contact),
) -> Option<Rect> {
    let mut body = before.offset(delta);
    for _ in 0..MAX_CONTACTS {
        let (mut largest, mut overlaps) = (None::<(f32, Contact)>, false);
        solids.for_each_in(body, |solid| {
            let Some(overlap) = solid.collision_box(body).overlap(body) else { return };
            let is_from_above = before.max.y <= solid.rect.min.y;
            if solid.surface == Surface::OneWay && !is_from_above {
                return;
            }
            overlaps = true;
            // Slopes go first: one lifts the feet clear of the block that it leans on.
            let area = if solid.is_slope() { f32::MAX } else { overlap.size().element_product() };
            if largest.is_none_or(|(best, _)| area > best)
                && let Some(contact) = resolve(solids, &solid, overlap, before, body)
            {
                largest = Some((area, contact));
            }
        });
        if !overlaps {
            return Some(body);
        }
        let (_, contact) = largest?;
        body = body.offset(contact.push);
        on_contact(contact);
    }
    None
}

/// Finds the push that takes `body` out of `solid`: the minimum overlap, unless a guard rules it out.
fn resolve(
    solids: &impl Solids,
    solid: &Solid,
    overlap: Rect,
    before: Rect,
    body: Rect,
) -> Option<Contact> {
    let rect = solid.collision_box(body);
    let [shorter, longer] = minimum_overlap(body, rect, before);
    let contact =
        |push, rejected, rule| Contact { attempted: body, solid: *solid, push, rejected, rule };

    // Planks and slopes push straight up, so that standing on a slope is not sliding down it. One
    // substep sinks the feet into a slope by at most a dot down, and its rise over a dot along.
    let (up, sideways) = (vec2(0.0, rect.min.y - body.max.y), vec2(shorter.x + longer.x, 0.0));
    if solid.surface == Surface::OneWay {
        return Some(contact(up, sideways, Rule::OneWay));
    } else if solid.is_slope() && up.y >= -1.0 - solid.steepness() {
        return Some(contact(up, sideways, Rule::Slope));
    }

    let was_outside = before.max.cmple(rect.min) | before.min.cmpge(rect.max);
    let guard_against = |push: Vec2| {
        if !(was_outside & push.cmpne(Vec2::ZERO)).any() {
            return Some(Rule::EntryFace);
        }
        // Only a box that came in by a corner has a choice, and so only it can choose a seam.
        (was_outside.all() && is_seam(solids, overlap, push)).then_some(Rule::Seam)
    };
    match guard_against(shorter) {
        None => Some(contact(shorter, longer, Rule::MinimumOverlap)),
        Some(guard) => guard_against(longer).is_none().then(|| contact(longer, shorter, guard)),
    }
}

/// Whether another block lies against the face that `push` would leave by.
pub fn is_seam(solids: &impl Solids, overlap: Rect, push: Vec2) -> bool {
    let beyond = overlap.offset(push.clamp(Vec2::splat(-QUANTUM), Vec2::splat(QUANTUM)));
    solids.any(beyond, |other| other.surface == Surface::Block && !other.rect.intersects(overlap))
}

/// The least nudge along `across`, up to `reach` either way, that lets `motion` clear a corner.
pub fn corner_correction(
    solids: &impl Solids,
    body: Rect,
    motion: Vec2,
    across: Vec2,
    reach: f32,
) -> Option<Contact> {
    let clears = |nudge: Vec2| solids.is_free(body.union(body.offset(motion)).offset(nudge));
    if reach == 0.0 || clears(Vec2::ZERO) {
        return None;
    }
    let is_unblocked = |nudge: Vec2| {
        let swept = body.union(body.offset(nudge));
        let is_plank_below = |solid: &Solid| {
            solid.surface == Surface::OneWay
                && (body.max.y..swept.max.y).contains(&solid.rect.min.y)
        };
        solids.is_free(swept) && !solids.any(swept, is_plank_below)
    };
    let half_dots = 1..=(reach * 2.0) as u32;
    let mut nudges = half_dots.flat_map(|n| [across, -across].map(|way| way * n as f32 / 2.0));
    let push = nudges.find(|&nudge| clears(nudge) && is_unblocked(nudge))?;
    let (swept, mut corner) = (body.union(body.offset(motion)), None);
    solids.for_each_in(swept, |solid| corner = corner.or(solid.blocks(swept).then_some(solid)));
    let (attempted, solid) = (body.offset(motion), corner?);
    let back =
        minimum_overlap(attempted, solid.collision_box(swept), body).into_iter().sum::<Vec2>();
    let rejected = back * across.perp().abs();
    Some(Contact { attempted, solid, push, rejected, rule: Rule::CornerCorrection })
}
