//! The mover's public face: a choice of what to do about each solid, and a list of what was met.

use super::contact::{Contact, Rule};
use super::mover::slide_until;
use super::solid::{Solid, SolidQueries, Solids, Surface};
use super::sources::{Cached, Filtered};
use crate::geom::{Rect, Vec2, minimum_overlap, vec2};
use crate::util::units::{MAX_COORDINATE, QUANTUM, snap};

const MAX_BOUNCES: usize = 8;
/// A smaller box would take too many substeps.
const MIN_SIDE: f32 = 0.25;
/// How many solids a box that starts inside several is pushed out of.
const MAX_ESCAPES: usize = 4;

/// What a moving box does about a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Response {
    /// Goes on along its face.
    Slide,
    /// Comes off it, with this share of the speed at which it came on: 0 to 1.
    Bounce(f32),
    /// Stops there.
    Touch,
    /// Passes through, and reports it.
    Cross,
}

/// A solid that a moving box has met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// What it met.
    pub solid: Solid,
    /// The direction out of the solid, of length 1. Zero for one that was crossed.
    pub normal: Vec2,
}

/// The result of [`move_box`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the box ended.
    pub body: Rect,
    /// The velocity to go on with, less what the solids have stopped or turned.
    pub velocity: Vec2,
    /// Whether it stands on something, and is not rising.
    pub on_ground: bool,
    /// What it met, each once: first what stopped or turned it, in order, and then what it crossed.
    pub collisions: Vec<Collision>,
}

/// Moves `body` for one tick at `velocity`, in dots a tick. `respond` says what to do about each solid.
///
/// The box does not snag on the seams between tiles, pass through a wall at any speed, or end inside
/// a solid. It walks up slopes, and stands on them without sliding. If it starts inside a solid, as
/// when a platform has moved into it, it first takes the shortest way out; with no way out it stays.
///
/// Positions are rounded to 1/128 of a dot, and are exact within ±65,536. A box is at least a quarter
/// of a dot wide and high. The cost grows with the distance.
#[doc(alias("move and slide", "character controller", "kinematic"))]
pub fn move_box(
    solids: &(impl Solids + ?Sized),
    body: Rect,
    velocity: Vec2,
    respond: impl Fn(&Solid) -> Response,
) -> Moved {
    let limit =
        |point: Vec2| point.max(Vec2::splat(-MAX_COORDINATE)).min(Vec2::splat(MAX_COORDINATE));
    let (min, size) = (snap(limit(body.min)), snap(limit(body.size()).max(Vec2::splat(MIN_SIDE))));
    let mut body = Rect { min, max: min + size };
    let mut velocity = if velocity.is_nan() { Vec2::ZERO } else { limit(velocity) };
    let solids = &Cached::new(solids, body.union(body.offset(velocity)).grow(2.0 * QUANTUM));
    let obstacles = Filtered(solids, |solid| respond(solid) != Response::Cross);
    let (mut collisions, mut crossed, mut share) = (Vec::new(), Vec::new(), 1.0);

    for _ in 0..MAX_BOUNCES {
        let (mut start, mut stop, mut is_clear) = (body, None, true);
        let reach = body.union(body.offset(velocity * share));
        solids.for_each_in(reach, |solid| match respond(&solid) {
            Response::Cross => add(&mut crossed, solid, Vec2::ZERO),
            _ => is_clear &= !solid.blocks(body),
        });
        if !is_clear {
            start = escape(&obstacles, body, &mut collisions);
        }
        let (slid, left) = slide_until(&obstacles, start, velocity * share, |contact| {
            let (normal, response) = (normal_of(&contact), respond(&contact.solid));
            add(&mut collisions, contact.solid, normal);
            stop = stop.or((response != Response::Slide).then_some((normal, response)));
            stop.is_some()
        });
        body = slid.body;
        let path = (start, body.min - start.min);
        let is_on_path =
            |rect: Rect| path.0.intersects(rect) || path.0.sweep(path.1, rect).is_some();
        for Collision { solid, .. } in crossed.drain(..).filter(|it| is_on_path(it.solid.rect)) {
            add(&mut collisions, solid, Vec2::ZERO);
        }
        velocity = match stop {
            None => Vec2::select(slid.stopped.into(), Vec2::ZERO, velocity),
            Some((normal, Response::Bounce(bounce))) => {
                let bounce = if bounce > 0.0 { bounce.min(1.0) } else { 0.0 };
                velocity - normal * velocity.dot(normal).min(0.0) * (1.0 + bounce)
            }
            Some(_) => Vec2::ZERO,
        };
        share *= left;
        if share == 0.0 {
            break;
        }
    }
    collisions.sort_by_key(|collision| collision.normal == Vec2::ZERO);
    let on_ground = velocity.y >= 0.0 && obstacles.ground_under(body).is_some();
    Moved { body, velocity, on_ground, collisions }
}

fn add(collisions: &mut Vec<Collision>, solid: Solid, normal: Vec2) {
    // A box meets the same solid again only while it is still beside it.
    if collisions.iter().rev().take(64).all(|known| known.solid != solid) {
        collisions.push(Collision { solid, normal });
    }
}

/// The direction of a push along one axis.
fn axis_of(push: Vec2) -> Vec2 {
    if push.x == 0.0 { vec2(0.0, push.y.signum()) } else { vec2(push.x.signum(), 0.0) }
}

fn normal_of(contact: &Contact) -> Vec2 {
    let side = if contact.solid.surface == Surface::SlopeUp { -1.0 } else { 1.0 };
    let is_on_face =
        || contact.solid.collision_box(contact.attempted).min.y > contact.solid.rect.min.y;
    match contact.rule == Rule::Slope && is_on_face() {
        true => vec2(side * contact.solid.steepness(), -1.0).normalize(),
        false => axis_of(contact.push),
    }
}

/// Pushes a box out of the solids that it starts in, the deepest first, unless it is wedged.
fn escape(solids: &impl Solids, start: Rect, collisions: &mut Vec<Collision>) -> Rect {
    let mut body = start;
    for _ in 0..=MAX_ESCAPES {
        let mut deepest = None::<(f32, Solid)>;
        solids.for_each_in(body, |solid| {
            let overlap = solid.collision_box(body).overlap(body).filter(|_| solid.blocks(body));
            let area = overlap.map_or(0.0, |overlap| overlap.size().element_product());
            if area > deepest.map_or(0.0, |it| it.0) {
                deepest = Some((area, solid));
            }
        });
        let Some((_, solid)) = deepest else { return body };
        let pushes = minimum_overlap(body, solid.collision_box(body), body);
        let push = pushes.into_iter().find(|&push| solids.is_free(body.offset(push)));
        let push = push.unwrap_or(pushes[0]);
        add(collisions, solid, axis_of(push));
        body = body.offset(push);
    }
    start
}
