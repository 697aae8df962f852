use glam::Affine2;

use super::{Rect, Vec2};

/// An affine transform: translations, rotations and scalings, applied in the order written.
///
/// ```
/// use dotdash::geom::{Transform, vec2};
///
/// let quarter = std::f32::consts::FRAC_PI_2;
/// let place = Transform::IDENTITY.scale(2.0).turn(quarter).offset(vec2(10.0, 0.0));
/// let nose = place.apply(vec2(3.0, 0.0));
/// assert!(nose.abs_diff_eq(vec2(10.0, 6.0), 1e-5));
/// assert!(place.inverse().apply(nose).abs_diff_eq(vec2(3.0, 0.0), 1e-5));
///
/// let mirrored = place.then(Transform::IDENTITY.stretch(vec2(-1.0, 1.0)));
/// assert!(mirrored.apply(vec2(3.0, 0.0)).abs_diff_eq(vec2(-10.0, 6.0), 1e-5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias("affine", "matrix"))]
pub struct Transform(Affine2);

impl Transform {
    /// It leaves every point where it is.
    pub const IDENTITY: Self = Self(Affine2::IDENTITY);

    /// Shows `target` in the middle of `screen`, with `zoom` dots to a unit of the world.
    ///
    /// ```
    /// use dotdash::geom::{Rect, Transform, vec2};
    ///
    /// let camera = Transform::camera(vec2(500.0, 0.0), 2.0, Rect::new(0.0, 0.0, 160.0, 96.0));
    /// assert_eq!(camera.apply(vec2(501.0, 0.0)), vec2(82.0, 48.0));
    /// ```
    pub fn camera(target: Vec2, zoom: f32, screen: Rect) -> Self {
        Self::IDENTITY.offset(-target).scale(zoom).offset(screen.center())
    }

    /// For graphs: `world` fills `screen`, with y upward, and its edges on the outermost dots.
    ///
    /// ```
    /// use dotdash::geom::{Rect, Transform, Vec2, vec2};
    ///
    /// let axes = Transform::graph(Rect::new(0.0, 0.0, 1.0, 1.0), Rect::new(0.0, 0.0, 160.0, 96.0));
    /// assert_eq!(axes.apply(Vec2::ZERO), vec2(0.5, 95.5));
    /// ```
    pub fn graph(world: Rect, screen: Rect) -> Self {
        let scale = (screen.size() - 1.0) / world.size() * Vec2::new(1.0, -1.0);
        Self::IDENTITY.offset(-world.center()).stretch(scale).offset(screen.center())
    }

    /// This, and then a move.
    #[must_use]
    pub fn offset(self, by: Vec2) -> Self {
        self.then(Self(Affine2::from_translation(by)))
    }

    /// This, and then a turn about the origin: clockwise on the screen.
    #[must_use]
    pub fn turn(self, radians: f32) -> Self {
        self.then(Self(Affine2::from_angle(radians)))
    }

    /// This, and then a scaling about the origin.
    #[must_use]
    pub fn scale(self, factor: f32) -> Self {
        self.stretch(Vec2::splat(factor))
    }

    /// The same with a factor for each axis. A negative one mirrors.
    #[must_use]
    pub fn stretch(self, factors: Vec2) -> Self {
        self.then(Self(Affine2::from_scale(factors)))
    }

    /// This, and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self(next.0 * self.0)
    }

    /// The inverse, as from the mouse to the world. After a scaling by 0 it gives NaN.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self(self.0.inverse())
    }

    /// Where it puts `point`.
    #[inline]
    pub fn apply(self, point: Vec2) -> Vec2 {
        self.0.transform_point2(point)
    }

    /// The transformed x and y axes.
    pub(crate) fn axes(self) -> [Vec2; 2] {
        [self.0.matrix2.x_axis, self.0.matrix2.y_axis]
    }

    /// The bounding box (AABB) of the transformed `rect`.
    pub(crate) fn bounds_of(self, rect: Rect) -> Rect {
        super::points::bounds(&rect.corners().map(|corner| self.apply(corner)))
    }
}
