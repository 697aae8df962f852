//! The outward normals of a convex outline's sides, four at a time, for the separating axis test (SAT).

use glam::Vec4;

use super::{SLOP, Vec2};

/// Four sides, one in each SIMD lane. A lane with no side has no normal, and a gap of minus infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Faces {
    /// Offsets count from here, which keeps them precise far from the world's origin.
    origin: Vec2,
    xs: Vec4,
    ys: Vec4,
    offsets: Vec4,
}

impl Faces {
    /// The sides of a convex outline, in order. One with no area has none.
    pub fn all(points: &[Vec2], signed_area: f32) -> impl Iterator<Item = Self> {
        let firsts = (0..points.len()).step_by(4).filter(move |_| signed_area.abs() > SLOP);
        firsts.map(move |first| {
            let origin = points[first];
            let lanes = [0, 1, 2, 3].map(|lane| {
                let start = *points.get(first + lane)?;
                let end = *points.get(first + lane + 1).unwrap_or(&points[0]);
                let normal = ((start - end).perp() * signed_area.signum()).try_normalize()?;
                Some([normal.x, normal.y, normal.dot(start - origin)])
            });
            let lanes = lanes.map(|lane| lane.unwrap_or([0.0, 0.0, f32::INFINITY]));
            let [xs, ys, offsets] = [0, 1, 2].map(|part| Vec4::from(lanes.map(|lane| lane[part])));
            Self { origin, xs, ys, offsets }
        })
    }

    pub fn normal(&self, lane: usize) -> Vec2 {
        Vec2::new(self.xs[lane], self.ys[lane])
    }

    /// How far `vector` goes along each normal.
    #[inline]
    pub fn along(&self, vector: Vec2) -> Vec4 {
        self.xs * vector.x + self.ys * vector.y
    }

    /// How far all of `points` lie beyond each side.
    #[inline]
    pub fn gaps(&self, points: &[Vec2]) -> Vec4 {
        let heights = points.iter().map(|&point| self.along(point - self.origin));
        heights.fold(Vec4::INFINITY, Vec4::min) - self.offsets
    }
}

/// The greatest value in a run of lanes, and its index.
pub(super) struct Greatest {
    values: Vec4,
    indices: Vec4,
    next: Vec4,
}

impl Greatest {
    pub const NONE: Self = Self {
        values: Vec4::NEG_INFINITY,
        indices: Vec4::ZERO,
        next: Vec4::new(0.0, 1.0, 2.0, 3.0),
    };

    #[inline]
    pub fn with(self, values: Vec4) -> Self {
        let indices = Vec4::select(values.cmpgt(self.values), self.next, self.indices);
        Self { values: values.max(self.values), indices, next: self.next + 4.0 }
    }

    #[inline]
    pub fn get(&self) -> (f32, usize) {
        let value = self.values.max_element();
        let indices = Vec4::select(self.values.cmpeq(Vec4::splat(value)), self.indices, Vec4::MAX);
        (value, indices.min_element() as u32 as usize)
    }
}
