//! Contacts for shapes of up to four points, in branchless loops that compile to SIMD.

use std::array::from_fn;
use std::hint::select_unpredictable as select;

use super::{Contact, Feature};
use crate::geom::points::{max, min};
use crate::geom::shape::Hull;
use crate::geom::{SLOP, Vec2};

/// One value for each vertex or side of a hull.
type Lanes = [f32; 4];

#[inline]
pub(super) fn between(a: &Hull, b: &Hull) -> Contact {
    // Overlap is tested first, because shapes can cross with no vertex near a side.
    let overlap =
        a.bounds().intersects(b.bounds()).then(|| min_translation(a, b)).filter(|way| way.0 > 0.0);
    // Pushed apart, they touch where the overlap was deepest.
    let push = overlap.map_or(Vec2::ZERO, |(depth, direction)| direction * depth);
    let pushed = Hull { points: b.points.map(|point| point + push), ..*b };
    let (from_a, from_b) = (nearest_vertex(a, &pushed), nearest_vertex(&pushed, a));
    let a_has_vertex = from_a.squared <= from_b.squared;
    let (pair, from, to) = select(a_has_vertex, (from_a, a, b), (from_b, b, a));
    let (start, end) = (to.points[pair.side % 4], to.points[(pair.side + 1) % 4]);
    let (vertex, foot) = (from.points[pair.vertex % 4], start + (end - start) * pair.t);

    let (gap, direction) = match overlap {
        Some((depth, direction)) => (-depth, direction),
        None => {
            let gap = pair.squared.sqrt();
            let way = select(a_has_vertex, foot - vertex, vertex - foot) / gap;
            match gap > SLOP {
                true if way.is_normalized() => (gap, way),
                // Rounding shows in a small gap. Normalising every time would cost a tenth more.
                true => (gap, way.normalize_or(Vec2::X)),
                // The points are too close to give a direction.
                false => (gap, min_translation(a, b).1),
            }
        }
    };
    let gap = gap - a.radius - b.radius;
    let corner = Feature::Vertex(select(
        pair.t == 0.0,
        pair.side,
        select(pair.side + 1 == to.count, 0, pair.side + 1),
    ));
    let on_side = select((pair.t == 0.0) | (pair.t == 1.0), corner, Feature::Side(pair.side));
    let feature = |hull: &Hull, has_vertex| {
        if hull.radius > 0.0 {
            Feature::Rim
        } else {
            select(has_vertex, Feature::Vertex(pair.vertex), on_side)
        }
    };
    Contact {
        source: select(a_has_vertex, vertex, foot) + direction * a.radius,
        target: select(a_has_vertex, foot, vertex) - direction * b.radius,
        distance: max(gap, 0.0),
        depth: max(-gap, 0.0),
        direction,
        source_feature: feature(a, a_has_vertex),
        target_feature: feature(b, !a_has_vertex),
    }
}

/// The separating axis test: the minimum translation of `b` that separates the hulls' points, as a
/// depth and a direction. The depth is negative if they are already apart.
fn min_translation(a: &Hull, b: &Hull) -> (f32, Vec2) {
    // Degenerate shapes have too few sides, so the x and y axes are always tried.
    let (around_a, around_b) = (a.bounds(), b.bounds());
    let (forth, back) = (around_a.max - around_b.min, around_b.max - around_a.min);
    let mut depths: Lanes = [forth.x, back.x, forth.y, back.y];
    let (mut xs, mut ys): (Lanes, Lanes) = ([1.0, -1.0, 0.0, 0.0], [0.0, 0.0, 1.0, -1.0]);
    for hull in [a, b] {
        let sides: [Vec2; 4] = from_fn(|lane| hull.points[(lane + 1) % 4] - hull.points[lane]);
        let (across_x, across_y) = (sides.map(|side| -side.y), sides.map(|side| side.x));
        let extent = |hull: &Hull| -> (Lanes, Lanes) {
            let [p, q, r, s]: [Lanes; 4] = hull
                .points
                .map(|point| from_fn(|lane| point.x * across_x[lane] + point.y * across_y[lane]));
            (
                from_fn(|lane| min(min(p[lane], q[lane]), min(r[lane], s[lane]))),
                from_fn(|lane| max(max(p[lane], q[lane]), max(r[lane], s[lane]))),
            )
        };
        let ((a_min, a_max), (b_min, b_max)) = (extent(a), extent(b));
        for lane in 0..4 {
            let (x, y) = (across_x[lane], across_y[lane]);
            let (forth, back, length) =
                (a_max[lane] - b_min[lane], b_max[lane] - a_min[lane], (x * x + y * y).sqrt());
            let (depth, scale) =
                (min(forth, back) / length, select(forth <= back, length, -length));
            let better = (length > 0.0) & (depth < depths[lane]);
            xs[lane] = select(better, x / scale, xs[lane]);
            ys[lane] = select(better, y / scale, ys[lane]);
            depths[lane] = select(better, depth, depths[lane]);
        }
    }
    let lane = min_lane(depths);
    (depths[lane], Vec2::new(xs[lane], ys[lane]))
}

/// A vertex of one hull, and the point a fraction `t` along a side of the other.
#[derive(Clone, Copy)]
struct VertexSidePair {
    squared: f32,
    t: f32,
    vertex: usize,
    side: usize,
}

/// Of hulls that do not overlap, the closest points are a vertex of one and a side of the other.
#[inline(always)]
fn nearest_vertex(from: &Hull, to: &Hull) -> VertexSidePair {
    let (xs, ys) = (from.points.map(|point| point.x), from.points.map(|point| point.y));
    let (mut best, mut along, mut sides) = ([f32::INFINITY; 4], [0.0; 4], [0_u32; 4]);
    for (index, side) in (0..).zip(to.sides()) {
        let delta = side.delta();
        let length_squared = max(delta.length_squared(), f32::MIN_POSITIVE);
        for lane in 0..4 {
            let (x, y) = (xs[lane] - side.start.x, ys[lane] - side.start.y);
            let t = min(max((x * delta.x + y * delta.y) / length_squared, 0.0), 1.0);
            let (x, y) = (x - delta.x * t, y - delta.y * t);
            let squared = x * x + y * y;
            along[lane] = select(squared < best[lane], t, along[lane]);
            sides[lane] = select(squared < best[lane], index, sides[lane]);
            best[lane] = min(squared, best[lane]);
        }
    }
    let vertex = min_lane(best);
    VertexSidePair { squared: best[vertex], t: along[vertex], vertex, side: sides[vertex] as usize }
}

/// The first lane with the least value.
#[inline]
fn min_lane([a, b, c, d]: Lanes) -> usize {
    select(min(c, d) < min(a, b), 2 + usize::from(d < c), usize::from(b < a))
}
