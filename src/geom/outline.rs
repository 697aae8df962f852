use super::shape::{Hull, max, min};
use super::{Polygon, Rect, Segment, Shape, Vec2};

/// What every question takes: a [`Shape`], or a borrowed [`Polygon`]. Each converts into this.
///
/// ```
/// use dotdash::geom::{AnyShape, Circle, Polygon, Ray, Vec2, first_hit, vec2};
///
/// let rock = Polygon::new([(5., -2.), (9., 0.), (5., 2.)])?;
/// let things: [AnyShape; 2] = [Circle::new(vec2(20.0, 0.0), 1.0).into(), (&rock).into()];
/// let (index, hit) = first_hit(Ray::new(Vec2::ZERO, Vec2::X), things).unwrap();
/// assert_eq!((index, hit.t), (1, 5.0));
/// # Ok::<(), dotdash::geom::PolygonError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AnyShape<'a> {
    /// One of the small shapes.
    Shape(Shape),
    /// A polygon.
    Polygon(&'a Polygon),
}

impl<T: Into<Shape>> From<T> for AnyShape<'_> {
    #[inline]
    fn from(shape: T) -> Self {
        Self::Shape(shape.into())
    }
}

impl<'a> From<&'a Polygon> for AnyShape<'a> {
    fn from(polygon: &'a Polygon) -> Self {
        Self::Polygon(polygon)
    }
}

impl<'a> AnyShape<'a> {
    /// The smallest box around it.
    pub fn bounds(self) -> Rect {
        match self {
            Self::Shape(shape) => shape.bounds(),
            Self::Polygon(polygon) => polygon.bounds(),
        }
    }

    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        match self {
            Self::Shape(shape) => shape.contains(point),
            Self::Polygon(polygon) => polygon.contains(point),
        }
    }

    #[inline]
    pub(crate) fn outline(self) -> Outline<'a> {
        match self {
            Self::Shape(shape) => Outline::Few(shape.hull()),
            Self::Polygon(polygon) => Outline::Many(polygon),
        }
    }
}

/// Any shape as points and a radius around them. Only a single point has a radius.
#[derive(Clone, Copy)]
pub(crate) enum Outline<'a> {
    Few(Hull),
    Many(&'a Polygon),
}

impl Outline<'_> {
    #[inline]
    pub fn points(&self) -> &[Vec2] {
        match self {
            Self::Few(hull) => hull.vertices(),
            Self::Many(polygon) => polygon.vertices(),
        }
    }

    /// The corners of the smallest convex shape around the points.
    pub fn hull(&self) -> &[Vec2] {
        match self {
            Self::Few(hull) => hull.vertices(),
            Self::Many(polygon) => &polygon.hull,
        }
    }

    #[inline]
    pub fn radius(&self) -> f32 {
        match self {
            Self::Few(hull) => hull.radius,
            Self::Many(_) => 0.0,
        }
    }

    /// Positive if the points run clockwise on the screen.
    #[inline]
    pub fn signed_area(&self) -> f32 {
        match self {
            Self::Few(hull) => super::polygon::signed_area(hull.vertices()),
            Self::Many(polygon) => polygon.signed_area,
        }
    }

    pub fn is_convex(&self) -> bool {
        !matches!(self, Self::Many(polygon) if !polygon.is_convex())
    }
}

/// The sides of a closed outline. A segment has one, and a point has one of no length.
#[inline]
pub(crate) fn sides(points: &[Vec2]) -> impl Iterator<Item = Segment> + Clone {
    let count = if points.len() == 2 { 1 } else { points.len() };
    let next = |index| points.get(index + 1).unwrap_or(&points[0]);
    (0..count).map(move |index| Segment::new(points[index], *next(index)))
}

/// The directions along which two convex outlines can be told apart. Collapsed ones have too few
/// sides to go by, so the x and y axes are always among them.
pub(super) fn axes<'a>(a: &'a [Vec2], b: &'a [Vec2]) -> impl Iterator<Item = Vec2> + 'a {
    let normals = sides(a).chain(sides(b)).map(Segment::normal);
    Vec2::AXES.into_iter().chain(normals.filter(|&normal| normal != Vec2::ZERO))
}

/// The least and the most that any of the points has of `axis`.
pub(crate) fn shadow(points: &[Vec2], axis: Vec2) -> [f32; 2] {
    let along = points.iter().map(|point| point.dot(axis));
    along.fold([f32::INFINITY, f32::NEG_INFINITY], |[least, most], at| {
        [min(least, at), max(most, at)]
    })
}
