use super::faces::Faces;
use super::points::{bounds, encloses, orientation, segments_touch, sides, signed_area};
use super::{Rect, SLOP, Segment, Transform, Vec2};

/// A filled polygon whose sides do not cross: convex or not, and wound either way.
///
/// Points may repeat, or lie along a side. It owns them, so queries take it by reference.
///
/// ```
/// use dotdash::geom::{Polygon, contact, vec2};
///
/// let corners = [(0., 0.), (2., 0.), (2., 6.), (8., 6.), (8., 0.), (10., 0.), (10., 8.), (0., 8.)];
/// let cup = Polygon::new(corners)?;
/// assert_eq!((cup.is_convex(), cup.area()), (false, 44.0));
/// assert!(cup.contains(vec2(1.0, 1.0)) && !cup.contains(vec2(5.0, 1.0)));
/// assert_eq!(contact(&cup, vec2(5.0, 4.0)).distance, 2.0);
/// assert_eq!(cup.offset(vec2(1.0, 0.0)).vertices()[1], vec2(3.0, 0.0));
/// assert_eq!(cup.sides().map(|side| side.delta().length()).sum::<f32>(), 48.0);
/// # Ok::<(), dotdash::geom::PolygonError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    vertices: Vec<Vec2>,
    /// The convex hull.
    pub(super) hull: Vec<Vec2>,
    is_convex: bool,
    pub(super) signed_area: f32,
    bounds: Rect,
    /// None, unless it is convex.
    pub(super) faces: Vec<Faces>,
}

/// Why some points do not make a [`Polygon`].
///
/// ```
/// use dotdash::geom::{Polygon, PolygonError};
///
/// let bow_tie = Polygon::new([(0., 0.), (4., 4.), (4., 0.), (0., 4.)]);
/// assert_eq!(bow_tie, Err(PolygonError::Crosses(0, 2)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PolygonError {
    /// There are only this many points.
    #[error("a polygon needs at least 3 points, and this has {0}")]
    TooFew(usize),
    /// The point with this index is infinite or NaN.
    #[error("point {0} of the polygon is not a finite number")]
    NotFinite(usize),
    /// The sides that start at these points cross or touch.
    #[error("the polygon crosses itself: the sides from its points {0} and {1} meet")]
    Crosses(usize, usize),
}

impl Polygon {
    /// The polygon through these points. Like a triangle, it may be collapsed to a segment or a point.
    pub fn new(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self, PolygonError> {
        let vertices: Vec<Vec2> = points.into_iter().map(Into::into).collect();
        if vertices.len() < 3 {
            return Err(PolygonError::TooFew(vertices.len()));
        }
        if let Some(index) = vertices.iter().position(|vertex| !vertex.is_finite()) {
            return Err(PolygonError::NotFinite(index));
        }
        let hull = convex_hull(&vertices);
        let is_flat = signed_area(&hull).abs() <= SLOP / 2.0 * bounds(&hull).size().length();
        if !is_flat && let Some((first, second)) = self_intersection(&vertices) {
            return Err(PolygonError::Crosses(first, second));
        }
        let is_convex =
            vertices.iter().all(|&vertex| sides(&hull).any(|side| side.contains(vertex)));
        Ok(Self::from_parts(vertices, hull, is_convex))
    }

    fn from_parts(vertices: Vec<Vec2>, hull: Vec<Vec2>, is_convex: bool) -> Self {
        let signed_area = signed_area(&vertices);
        let faces = Faces::all(&vertices, signed_area).take_while(|_| is_convex).collect();
        Self { signed_area, bounds: bounds(&hull), faces, vertices, hull, is_convex }
    }

    /// The points, as they were given.
    pub fn vertices(&self) -> &[Vec2] {
        &self.vertices
    }

    /// Side `n` runs from vertex `n` to the next.
    pub fn sides(&self) -> impl Iterator<Item = Segment> {
        sides(&self.vertices)
    }

    /// Whether it is convex, to within [`SLOP`].
    pub fn is_convex(&self) -> bool {
        self.is_convex
    }

    /// The area, which is never negative.
    pub fn area(&self) -> f32 {
        self.signed_area.abs()
    }

    /// The smallest box around it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether `point` is inside or on a side.
    pub fn contains(&self, point: Vec2) -> bool {
        encloses(&self.vertices, point) || self.sides().any(|side| side.contains(point))
    }

    /// This polygon, moved.
    #[must_use]
    pub fn offset(&self, by: Vec2) -> Self {
        self.transform(Transform::IDENTITY.offset(by))
    }

    /// This polygon moved, turned and scaled.
    ///
    /// ```
    /// use dotdash::geom::{Polygon, Rect, Transform, vec2};
    ///
    /// let model = Polygon::new([(-1., -1.), (1., 0.), (-1., 1.)])?;
    /// let ship = model.transform(Transform::IDENTITY.scale(4.0).offset(vec2(10.0, 10.0)));
    /// assert_eq!(ship.bounds(), Rect::new(6.0, 6.0, 8.0, 8.0));
    /// # Ok::<(), dotdash::geom::PolygonError>(())
    /// ```
    #[must_use]
    pub fn transform(&self, transform: Transform) -> Self {
        let apply = |points: &[Vec2]| points.iter().map(|&point| transform.apply(point)).collect();
        Self::from_parts(apply(&self.vertices), apply(&self.hull), self.is_convex)
    }
}

/// The first two sides that meet and are not neighbours. A side that doubles back is found too,
/// because the one after it then touches the one before.
fn self_intersection(points: &[Vec2]) -> Option<(usize, usize)> {
    let real: Vec<_> =
        sides(points).enumerate().filter(|side| side.1.start != side.1.end).collect();
    real.iter().enumerate().find_map(|(place, &(first, side))| {
        let others = real.get(place + 2..real.len() - usize::from(place == 0))?;
        others.iter().find(|other| segments_touch(side, other.1)).map(|other| (first, other.0))
    })
}

/// Andrew's monotone chain: one half of the hull on the way to the right, the other on the way back.
fn convex_hull(points: &[Vec2]) -> Vec<Vec2> {
    let mut sorted: Vec<_> = points.iter().map(|&point| point + 0.0).collect();
    sorted.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &sorted {
            while matches!(hull[start..], [.., a, b] if orientation(a, b, point) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        sorted.reverse();
    }
    hull
}
