//! The narrow phase: closest points and penetration depth, by the separating axis test (SAT).

mod boxes;
mod concave;
mod convex;
mod polygons;
mod simd;

use super::{AnyShape, Shape, Vec2};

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

/// The distance or the overlap between two shapes. See [`contact`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The point of the first shape that is nearest to the second, or deepest in it.
    pub source: Vec2,
    /// The same for the second shape.
    pub target: Vec2,
    /// The gap: 0 when they touch or overlap.
    pub distance: f32,
    /// The penetration depth, which is the shortest move that separates them: 0 when they touch or
    /// are apart. With a concave polygon the move separates them, but may not be the shortest.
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
#[doc(alias("SAT", "separating axis", "MTV", "penetration", "collide"))]
pub fn contact<'a, 'b>(a: impl Into<AnyShape<'a>>, b: impl Into<AnyShape<'b>>) -> Contact {
    match (a.into(), b.into()) {
        (AnyShape::Shape(Shape::Rect(a)), AnyShape::Shape(Shape::Rect(b)))
            if a.min.cmple(a.max).all() && b.min.cmple(b.max).all() =>
        {
            boxes::between(a, b)
        }
        (AnyShape::Shape(a), AnyShape::Shape(b)) => simd::between(&a.hull(), &b.hull()),
        (a, b) => polygons::between(&a.outline(), &b.outline()),
    }
}
