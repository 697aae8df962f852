//! Aim assist: which fruit a stroke goes for, and by what path.

use super::{Fruit, FruitKind, clamp_to_field};
use crate::geom::{Vec2, vec2};

/// The eight strokes, clockwise from the right, as sums of arrows.
pub(crate) const DIRECTIONS: [Vec2; 8] = [
    vec2(1.0, 0.0),
    vec2(1.0, 1.0),
    vec2(0.0, 1.0),
    vec2(-1.0, 1.0),
    vec2(-1.0, 0.0),
    vec2(-1.0, -1.0),
    vec2(0.0, -1.0),
    vec2(1.0, -1.0),
];

/// In dots a tick.
const SPEED: f32 = 10.0;
/// Enough to cross the field from corner to corner.
const MAX_TICKS: u32 = 20;
/// A stroke with no target lasts this long.
const UNAIMED_TICKS: u32 = 2;
/// It goes no higher than this y, so that the blade stays clear of the score and the meters.
const UNAIMED_MIN_Y: f32 = 15.0;
/// The cosine of 22.5 degrees, and a little more: the eight sectors leave no gap.
const SECTOR: f32 = 0.923;
/// A stroke whose sector is empty takes a fruit within the angle of this cosine, 32 degrees...
const WIDE_SECTOR: f32 = 0.848;
/// ...or one that was in the sector this many ticks ago, when the player chose the key.
const REACTION_TICKS: [f32; 3] = [12.0, 24.0, 36.0];
/// Left and right make those allowances only within this many dots. The field is wide, so their
/// sectors already hold the most fruit, and blind strokes would hit too often.
const SIDEWAYS_ASSIST_RANGE: f32 = 28.0;
/// A stroke bends until it passes this near the middle, as a share of the radius. That is too far
/// for a critical cut, which the player has to line up.
const MAX_OFF_CENTER: f32 = 0.5;
/// A stroke ends this many dots past its target.
const FOLLOW_THROUGH: f32 = 1.0;

/// What there is to aim at.
#[derive(Clone, Copy)]
pub(super) struct Targets<'a> {
    /// As they are at the end of the stroke's first tick.
    pub fruits: &'a [Fruit],
    /// The seconds for which they move in a tick.
    pub dt: f32,
}

impl<'a> Targets<'a> {
    /// The last fruit, which hovers, is the only target while it is there.
    pub fn of(fruits: &'a [Fruit], finale: &'a Option<(Fruit, u32)>, dt: f32) -> Self {
        match finale {
            Some((fruit, _)) => Self { fruits: std::slice::from_ref(fruit), dt: 0.0 },
            None => Self { fruits, dt },
        }
    }
}

/// The blade reaches `through` after `ticks`, and `end` a tick later.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    start: Vec2,
    through: Vec2,
    pub end: Vec2,
    ticks: u32,
    /// An index into the targets.
    #[cfg_attr(not(feature = "app"), allow(dead_code, reason = "only the previews read it"))]
    pub target: Option<usize>,
}

impl Stroke {
    /// The stroke that `arrows` make from `start`.
    pub fn aim(start: Vec2, arrows: Vec2, Targets { fruits, dt }: Targets) -> Self {
        let direction = arrows.normalize_or(Vec2::X);
        let alignment = |point: Vec2| (point - start).normalize_or(direction).dot(direction);
        let candidates = fruits.iter().enumerate().filter_map(|(index, fruit)| {
            let distance = fruit.position.distance(start);
            let is_outside = alignment(fruit.position) < SECTOR;
            let was_inside = |ticks: &f32| alignment(fruit.position_after(-ticks * dt)) >= SECTOR;
            let is_close_enough = (direction.y != 0.0 || distance < SIDEWAYS_ASSIST_RANGE)
                && (alignment(fruit.position) >= WIDE_SECTOR
                    || REACTION_TICKS.iter().any(was_inside));
            if fruit.kind == FruitKind::Bomb
                || !fruit.is_on_field()
                || is_outside && !is_close_enough
            {
                return None;
            }
            let stroke = Self::intercept(start, direction, fruit, dt)?;
            Some(((is_outside, distance), Self { target: Some(index), ..stroke }))
        });
        let best = candidates.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.map(|(_, stroke)| stroke).unwrap_or_else(|| {
            let top = Vec2::Y * UNAIMED_MIN_Y.min(start.y);
            let after =
                |ticks: u32| clamp_to_field((start + direction * SPEED * ticks as f32).max(top));
            let (ticks, end) = (UNAIMED_TICKS - 1, after(UNAIMED_TICKS));
            Self { start, through: after(ticks), end, ticks, target: None }
        })
    }

    /// The stroke that meets `fruit` soonest, unless it has left the field by then.
    fn intercept(start: Vec2, direction: Vec2, fruit: &Fruit, dt: f32) -> Option<Self> {
        let (radius, across) = (fruit.kind.radius(), direction.perp());
        let (ticks, center) = (1..=MAX_TICKS)
            .map(|ticks| (ticks, fruit.position_after((ticks - 1) as f32 * dt)))
            .find(|&(ticks, center)| center.distance(start) <= SPEED * ticks as f32)?;
        let max_offset = MAX_OFF_CENTER * radius;
        let offset = (start - center).dot(across).clamp(-max_offset, max_offset);
        let through = clamp_to_field(center + across * offset);
        let heading = (through - start).normalize_or(direction);
        let end = clamp_to_field(through + heading * (radius + FOLLOW_THROUGH));
        (through.distance(center) < radius).then_some(Self {
            start,
            through,
            end,
            ticks,
            target: None,
        })
    }

    /// Where the blade is after so many ticks, or `None` once the stroke is over.
    pub fn position(&self, tick: u32) -> Option<Vec2> {
        if tick <= self.ticks {
            Some(self.start + (self.through - self.start) * (tick as f32 / self.ticks as f32))
        } else {
            (tick == self.ticks + 1).then_some(self.end)
        }
    }
}
