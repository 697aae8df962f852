//! Overlap and separation for concave shapes, where the separating axis test does not apply.

use crate::geom::outline::Outline;
use crate::geom::points::{bounds, encloses, sides, signed_area};
use crate::geom::{SLOP, Segment, Vec2, cross};

/// A point has to be this far inside to count, so that shapes which only touch do not overlap.
const SKIN: f32 = SLOP / 4.0;
/// How many of the nearest contact lines are tried alone, and how many in pairs.
const MAX_LINES: usize = 64;
const MAX_PAIRED: usize = 16;

/// Whether `a` has more than an edge in common with `b`, when that is moved by `shift`.
pub(super) fn overlap(a: &Outline, b: &Outline, shift: Vec2) -> bool {
    let moved: Vec<_> = b.points().iter().map(|&point| point + shift).collect();
    let crosses =
        |side| sides(&moved).any(|other| straddles(side, other) && straddles(other, side));
    sides(a.points()).any(crosses)
        || enters(a.points(), a.radius(), &moved)
        || enters(&moved, b.radius(), a.points())
}

/// Whether the ends of `side` are clearly on either side of the line through `line`.
fn straddles(side: Segment, line: Segment) -> bool {
    let [start, end] = [side.start, side.end].map(|end| cross(line.delta(), end - line.start));
    start * end < 0.0 && start.abs().min(end.abs()) > 2.0 * SKIN * line.delta().length()
}

/// Whether some stretch of the first outline lies in the second.
fn enters(points: &[Vec2], radius: f32, other: &[Vec2]) -> bool {
    let is_inside = |point: Vec2| {
        let is_near =
            |reach| sides(other).any(|side| side.closest_point(point).distance(point) < reach);
        if radius > SKIN {
            encloses(other, point) || is_near(radius - SKIN)
        } else {
            encloses(other, point) && !is_near(SKIN)
        }
    };
    // Sampling just inside each side also finds the overlap of identical outlines.
    let area = signed_area(points);
    let inset = if area == 0.0 { 0.0 } else { -2.0 * SKIN * area.signum() };
    let near = bounds(other).grow(radius + SLOP);
    sides(points).filter(|side| side.bounds().touches(near)).any(|side| {
        let mut cuts: Vec<_> = sides(other).filter_map(|cutter| cut(side, cutter)).collect();
        cuts.extend([0.0, 1.0]);
        cuts.sort_by(f32::total_cmp);
        let is_real = |ends: &&[f32]| {
            points.len() == 1 || (ends[1] - ends[0]) * side.delta().length() > 4.0 * SKIN
        };
        let mut stretches = cuts.windows(2).filter(is_real);
        stretches.any(|ends| is_inside(side.at(ends[0].midpoint(ends[1])) + side.normal() * inset))
    })
}

/// The fraction along `side` at which `cutter` crosses it.
fn cut(side: Segment, cutter: Segment) -> Option<f32> {
    let t = cross(cutter.start - side.start, cutter.delta()) / cross(side.delta(), cutter.delta());
    ((0.0..1.0).contains(&t) && cutter.contains(side.at(t))).then_some(t)
}

/// The moves of `b` that put a vertex of one shape on a side of the other. They form the line `move
/// · normal = offset`.
#[derive(Clone, Copy)]
struct ContactLine {
    normal: Vec2,
    offset: f32,
    /// The shortest of them that puts the vertex within the side's ends.
    nearest: Vec2,
}

impl ContactLine {
    fn corner_with(self, other: Self) -> Vec2 {
        (self.normal.perp() * other.offset - other.normal.perp() * self.offset)
            / cross(self.normal, other.normal)
    }
}

/// A short move of `b` that ends the overlap. `upper_bound` is one that is known to.
///
/// The shortest lies on one contact line or where two cross, so the nearest of those are tried.
pub(super) fn separation(a: &Outline, b: &Outline, upper_bound: Vec2) -> Vec2 {
    let lines = nearest_lines(a, b, upper_bound.length());
    let paired = &lines[..lines.len().min(MAX_PAIRED)];
    let corners = paired
        .iter()
        .enumerate()
        .flat_map(|(index, line)| paired[..index].iter().map(|&other| line.corner_with(other)));
    let mut moves: Vec<_> = lines.iter().map(|line| line.nearest).chain(corners).collect();
    moves.retain(|by| by.length() < upper_bound.length());
    moves.sort_by(|one, other| one.length().total_cmp(&other.length()));
    let free = moves.into_iter().find(|&by| !overlap(a, b, by)).unwrap_or(upper_bound);
    if touches(a, b, free) { free } else { bisect(a, b, free) }
}

fn touches(a: &Outline, b: &Outline, shift: Vec2) -> bool {
    let reach = a.radius() + b.radius() + SLOP;
    [(a, b, shift), (b, a, -shift)].into_iter().any(|(own, other, shift)| {
        let is_near =
            |at: Vec2| sides(own.points()).any(|side| side.closest_point(at).distance(at) < reach);
        other.points().iter().any(|&point| is_near(point + shift))
    })
}

/// `free` ends the overlap but overshoots. Bisection finds where the shapes just touch.
fn bisect(a: &Outline, b: &Outline, mut free: Vec2) -> Vec2 {
    let mut stuck = Vec2::ZERO;
    for _ in 0..f32::MANTISSA_DIGITS {
        let middle = stuck.midpoint(free);
        *if overlap(a, b, middle) { &mut stuck } else { &mut free } = middle;
    }
    // They may still overlap by up to `SKIN`.
    free + free.normalize_or_zero() * 2.0 * SKIN
}

fn nearest_lines(a: &Outline, b: &Outline, mut reach: f32) -> Vec<ContactLine> {
    let (radius, mut lines) = (a.radius() + b.radius(), Vec::<ContactLine>::new());
    let mut consider = |moves: Segment, normal: Vec2| {
        let nearest = moves.closest_point(Vec2::ZERO) + normal * radius;
        let (length, line) =
            (nearest.length(), ContactLine { normal, offset: nearest.dot(normal), nearest });
        let is_known =
            |old: &ContactLine| old.normal == normal && old.nearest.distance(nearest) < SKIN;
        if length < reach && normal != Vec2::ZERO && !lines.iter().any(is_known) {
            lines.insert(lines.partition_point(|old| old.nearest.length() < length), line);
            if let Some(farthest) = (lines.len() > MAX_LINES).then(|| lines.pop()).flatten() {
                reach = farthest.nearest.length();
            }
        }
    };
    for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
        let winding = own.signed_area().signum();
        for side in sides(own.points()).filter(|side| side.start != side.end) {
            for &vertex in other.points() {
                let [start, end] = [side.start, side.end].map(|end| (end - vertex) * sign);
                consider(Segment::new(start, end), side.normal() * winding * sign);
                // A disc can also roll round the side's end.
                if radius > 0.0 {
                    consider(Segment::new(start, start), -start.normalize_or_zero());
                }
            }
        }
    }
    lines
}
