use super::shape::Hull;
use super::{SLOP, Shape, Vec2};

/// The part of a shape on which a contact lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// A corner or an end, by its index.
    Vertex(usize),
    /// The side from the vertex with this index to the next.
    Side(usize),
    /// The rim of a circle.
    Rim,
}

/// How two shapes stand to each other. See [`contact`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The point of the first shape that is nearest to the second, or deepest in it.
    pub source: Vec2,
    /// The same for the second shape.
    pub target: Vec2,
    /// The gap: 0 when they touch or overlap.
    pub distance: f32,
    /// The shortest move that separates them: 0 when they touch or are apart.
    pub depth: f32,
    /// A unit vector from the first toward the second. Moving the second by `direction * depth`
    /// separates them.
    pub direction: Vec2,
    /// Where `source` lies.
    pub source_feature: Feature,
    /// Where `target` lies.
    pub target_feature: Feature,
}

impl Contact {
    /// The same contact, seen from the other shape.
    #[must_use]
    pub fn flip(self) -> Self {
        Self {
            source: self.target,
            target: self.source,
            direction: -self.direction,
            source_feature: self.target_feature,
            target_feature: self.source_feature,
            ..self
        }
    }
}

/// The closest points of any two shapes, or how deeply they overlap.
///
/// Collapsed and coincident shapes get finite answers too.
///
/// ```
/// use dotdash::geom::{Feature, Rect, Triangle, contact, vec2};
///
/// let spike = Triangle::new(vec2(0.0, 8.0), vec2(2.0, 3.0), vec2(4.0, 8.0));
/// let hit = contact(spike, Rect::new(-5.0, 0.0, 14.0, 4.0));
/// assert_eq!((hit.depth, hit.direction), (1.0, vec2(0.0, -1.0)));
/// assert_eq!((hit.source_feature, hit.target_feature), (Feature::Vertex(1), Feature::Side(2)));
/// ```
#[inline]
pub fn contact(a: impl Into<Shape>, b: impl Into<Shape>) -> Contact {
    between(&a.into().hull(), &b.into().hull())
}

fn between(a: &Hull, b: &Hull) -> Contact {
    // Overlap comes first: shapes that cross have no vertex near a side to give them away.
    let (gap, direction, on_a, on_b) = if apart(a, b) {
        let (on_a, on_b) = closest(a, b);
        let gap = on_a.point.distance(on_b.point);
        // Across a hair's breadth, the two points no longer tell the direction.
        let direction =
            if gap > SLOP { (on_b.point - on_a.point) / gap } else { least_overlap(a, b).1 };
        (gap, direction, on_a, on_b)
    } else {
        // Once pushed apart they touch, and where they touch is where they were deepest.
        let (depth, direction) = least_overlap(a, b);
        let push = direction * depth;
        let (on_a, on_b) = closest(a, &Hull { points: b.points.map(|point| point + push), ..*b });
        (-depth, direction, on_a, Witness { point: on_b.point - push, ..on_b })
    };
    let gap = gap - a.radius - b.radius;
    let feature = |hull: &Hull, own| if hull.radius > 0.0 { Feature::Rim } else { own };
    Contact {
        source: on_a.point + direction * a.radius,
        target: on_b.point - direction * b.radius,
        distance: if gap > 0.0 { gap } else { 0.0 },
        depth: if gap < 0.0 { -gap } else { 0.0 },
        direction,
        source_feature: feature(a, on_a.feature),
        target_feature: feature(b, on_b.feature),
    }
}

/// Tries every direction that might separate the hulls, until `found` says so. The x and y axes
/// are among them for collapsed shapes, whose sides give too few.
#[inline]
fn any_axis(a: &Hull, b: &Hull, mut found: impl FnMut(Vec2) -> bool) -> bool {
    found(Vec2::X)
        || found(Vec2::Y)
        || [a, b].iter().any(|hull| {
            hull.sides().any(|side| side.start != side.end && found(side.delta().perp()))
        })
}

/// Whether the hulls' points, without their radii, at most touch.
#[inline]
fn apart(a: &Hull, b: &Hull) -> bool {
    any_axis(a, b, |axis| {
        let ((a_min, a_max), (b_min, b_max)) = (a.extent(axis), b.extent(axis));
        a_max <= b_min || b_max <= a_min
    })
}

/// The shortest move of `b` that separates the hulls, as a length and a direction.
fn least_overlap(a: &Hull, b: &Hull) -> (f32, Vec2) {
    let mut least = (f32::INFINITY, Vec2::X);
    any_axis(a, b, |axis| {
        let axis = axis.normalize_or(Vec2::X);
        let ((a_min, a_max), (b_min, b_max)) = (a.extent(axis), b.extent(axis));
        for way in [(a_max - b_min, axis), (b_max - a_min, -axis)] {
            if way.0 < least.0 {
                least = way;
            }
        }
        false
    });
    least
}

#[derive(Clone, Copy)]
struct Witness {
    point: Vec2,
    feature: Feature,
}

/// The closest points of two hulls that do not overlap: always a vertex and a point of a side.
#[inline]
fn closest(a: &Hull, b: &Hull) -> (Witness, Witness) {
    let (from_a, from_b) = (nearest_vertex(a, b), nearest_vertex(b, a));
    if from_a.0 <= from_b.0 { (from_a.1, from_a.2) } else { (from_b.2, from_b.1) }
}

/// The vertex of `from` that is nearest to a side of `to`: the squared distance, and both points.
#[inline]
fn nearest_vertex(from: &Hull, to: &Hull) -> (f32, Witness, Witness) {
    // A float that is not negative sorts as its bits do. With the pair's number packed below it,
    // one integer minimum finds the winner, and no branch is left to be mispredicted.
    let mut best = u64::MAX;
    let mut along = [0.0; 16];
    for (index, side) in to.sides().enumerate() {
        let delta = side.delta();
        let length_squared = delta.length_squared().max(f32::MIN_POSITIVE);
        for (vertex, point) in from.points.into_iter().enumerate() {
            let offset = point - side.start;
            let t = (offset.dot(delta) / length_squared).clamp(0.0, 1.0);
            let pair = index * 4 + vertex;
            along[pair] = t;
            let squared = (offset - delta * t).length_squared();
            best = best.min(u64::from(squared.to_bits()) << 4 | pair as u64);
        }
    }
    let pair = (best & 15) as usize;
    let (side, vertex, t) = (pair / 4, pair % 4, along[pair]);
    let (start, end) = (to.points[side], to.points[(side + 1) % 4]);
    let feature = match t {
        0.0 => Feature::Vertex(side),
        1.0 => Feature::Vertex((side + 1) % to.count),
        _ => Feature::Side(side),
    };
    (
        f32::from_bits((best >> 4) as u32),
        Witness { point: from.points[vertex], feature: Feature::Vertex(vertex) },
        Witness { point: start + (end - start) * t, feature },
    )
}
