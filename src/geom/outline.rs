//! One view of small shapes and polygons, for the routines that take either.

use super::faces::Faces;
use super::shape::Hull;
use super::{Polygon, Rect, Shape, Vec2};

/// What every query takes: a [`Shape`], or a borrowed [`Polygon`]. Each converts into this.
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
            Self::Shape(shape) => Outline::Small(shape.hull()),
            Self::Polygon(polygon) => Outline::Polygon(polygon),
        }
    }
}

/// Any shape as points and a radius around them. Only a single point has a radius.
#[derive(Clone, Copy)]
pub(crate) enum Outline<'a> {
    Small(Hull),
    Polygon(&'a Polygon),
}

impl Outline<'_> {
    #[inline]
    pub fn points(&self) -> &[Vec2] {
        match self {
            Self::Small(hull) => hull.vertices(),
            Self::Polygon(polygon) => polygon.vertices(),
        }
    }

    /// The convex hull of the points.
    pub fn hull(&self) -> &[Vec2] {
        match self {
            Self::Small(hull) => hull.vertices(),
            Self::Polygon(polygon) => &polygon.hull,
        }
    }

    #[inline]
    pub fn radius(&self) -> f32 {
        match self {
            Self::Small(hull) => hull.radius,
            Self::Polygon(_) => 0.0,
        }
    }

    /// Positive if the points run clockwise on the screen.
    #[inline]
    pub fn signed_area(&self) -> f32 {
        match self {
            Self::Small(hull) => super::points::signed_area(hull.vertices()),
            Self::Polygon(polygon) => polygon.signed_area,
        }
    }

    /// None, unless it is convex and has an area. Those of a small shape are put in `spare`.
    #[inline]
    pub(super) fn faces<'a>(&'a self, spare: &'a mut Option<Faces>) -> &'a [Faces] {
        match self {
            Self::Small(hull) => {
                *spare = Faces::all(hull.vertices(), self.signed_area()).next();
                spare.as_slice()
            }
            Self::Polygon(polygon) => &polygon.faces,
        }
    }

    pub fn is_convex(&self) -> bool {
        !matches!(self, Self::Polygon(polygon) if !polygon.is_convex())
    }
}
