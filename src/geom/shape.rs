use super::{Circle, Rect, Segment, Triangle, TurnedRect, Vec2};

/// Any of the small shapes, which is all but a [`Polygon`](super::Polygon).
/// Each converts into this with `into()`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A single point.
    Point(Vec2),
    /// A segment.
    Segment(Segment),
    /// A disc.
    Circle(Circle),
    /// A box.
    Rect(Rect),
    /// A triangle.
    Triangle(Triangle),
    /// A turned box.
    TurnedRect(TurnedRect),
}

impl Shape {
    /// The smallest box around it.
    #[inline]
    pub fn bounds(self) -> Rect {
        match self {
            Self::Point(point) => Rect::from_corners(point, point),
            Self::Segment(segment) => segment.bounds(),
            Self::Circle(circle) => circle.bounds(),
            Self::Rect(rect) => rect,
            Self::Triangle(triangle) => triangle.bounds(),
            Self::TurnedRect(turned) => turned.bounds(),
        }
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(self, point: Vec2) -> bool {
        match self {
            Self::Point(own) => Segment::new(own, own).contains(point),
            Self::Segment(segment) => segment.contains(point),
            Self::Circle(circle) => circle.contains(point),
            Self::Rect(rect) => rect.contains(point),
            Self::Triangle(triangle) => triangle.contains(point),
            Self::TurnedRect(turned) => turned.contains(point),
        }
    }

    /// This shape, moved.
    #[must_use]
    pub fn offset(self, by: Vec2) -> Self {
        match self {
            Self::Point(point) => Self::Point(point + by),
            Self::Segment(segment) => segment.offset(by).into(),
            Self::Circle(circle) => circle.offset(by).into(),
            Self::Rect(rect) => rect.offset(by).into(),
            Self::Triangle(triangle) => triangle.offset(by).into(),
            Self::TurnedRect(turned) => turned.offset(by).into(),
        }
    }

    #[inline]
    pub(crate) fn hull(self) -> Hull {
        match self {
            Self::Point(point) => Hull::new([point], 0.0),
            Self::Segment(segment) => Hull::new([segment.start, segment.end], 0.0),
            Self::Circle(circle) => Hull::new([circle.center], circle.radius),
            Self::Rect(rect) => Hull::new(rect.corners(), 0.0),
            Self::Triangle(triangle) => Hull::new(triangle.vertices, 0.0),
            Self::TurnedRect(turned) => Hull::new(turned.corners(), 0.0),
        }
    }
}

macro_rules! shape_from {
    ($($variant:ident($inner:ty)),*) => {$(
        impl From<$inner> for Shape {
            #[inline]
            fn from(shape: $inner) -> Self {
                Self::$variant(shape)
            }
        }
    )*};
}
shape_from!(
    Point(Vec2),
    Segment(Segment),
    Circle(Circle),
    Rect(Rect),
    Triangle(Triangle),
    TurnedRect(TurnedRect)
);

/// A convex shape as a few points and a radius around them, so that one routine serves every pair.
#[derive(Clone, Copy)]
pub(crate) struct Hull {
    /// Unused slots repeat the first point, which closes the outline and keeps loops branchless.
    pub points: [Vec2; 4],
    pub count: usize,
    pub radius: f32,
}

impl Hull {
    #[inline]
    fn new<const N: usize>(given: [Vec2; N], radius: f32) -> Self {
        Self { points: std::array::from_fn(|i| given[if i < N { i } else { 0 }]), count: N, radius }
    }

    #[inline]
    pub fn vertices(&self) -> &[Vec2] {
        &self.points[..self.count]
    }

    /// A segment has one side, and a point has one of no length.
    #[inline]
    pub fn sides(&self) -> impl Iterator<Item = Segment> + use<> {
        let points = self.points;
        let count = if self.count == 2 { 1 } else { self.count };
        (0..count).map(move |i| Segment::new(points[i % 4], points[(i + 1) % 4]))
    }

    /// The box around the points, without the radius.
    #[inline]
    pub fn bounds(&self) -> Rect {
        let [a, b, c, d] = self.points;
        Rect { min: a.min(b).min(c.min(d)), max: a.max(b).max(c.max(d)) }
    }
}
