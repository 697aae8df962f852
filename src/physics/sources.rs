//! Ready-made sources of solids.

use super::solid::{Solid, Solids, Surface};
use crate::geom::{Rect, vec2};

/// A grid of square tiles, which a function of the column and the row describes.
///
/// ```
/// use dotdash::physics::{Solid, Solids, Surface, Tiles};
/// use dotdash::prelude::*;
///
/// let tiles = Tiles::new(8.0, |column, row| (row >= 3 || column < 0).then_some(Surface::Block));
/// let crates = vec![Solid::new(Rect::new(4.0, 18.0, 6.0, 6.0), Surface::Block).with_id(7)];
/// let mut ids = Vec::new();
/// (&tiles, &crates).for_each_in(Rect::new(0.0, 20.0, 8.0, 8.0), |solid| ids.push(solid.id()));
/// assert_eq!(ids, [None, Some(7)]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tiles<F> {
    size: f32,
    surface_at: F,
}

impl<F: Fn(i32, i32) -> Option<Surface>> Tiles<F> {
    /// Tiles of `size` dots a side, at least 1. Tile 0, 0 has its top left corner at the origin.
    pub fn new(size: f32, surface_at: F) -> Self {
        Self { size: size.max(1.0), surface_at }
    }
}

impl<F: Fn(i32, i32) -> Option<Surface>> Solids for Tiles<F> {
    #[inline]
    fn for_each_in(&self, area: Rect, mut visit: impl FnMut(Solid)) {
        let index = |dots: f32| {
            let tiles = dots / self.size;
            (tiles as i32).saturating_sub(i32::from(tiles < 0.0))
        };
        for row in index(area.min.y)..=index(area.max.y) {
            for column in index(area.min.x)..=index(area.max.x) {
                let Some(surface) = (self.surface_at)(column, row) else { continue };
                let corner = vec2(column as f32, row as f32);
                let rect = Rect { min: corner * self.size, max: (corner + 1.0) * self.size };
                let solid = Solid::new(rect, surface);
                if solid.rect.intersects(area) {
                    visit(solid);
                }
            }
        }
    }
}

impl Solids for [Solid] {
    #[inline]
    fn for_each_in(&self, area: Rect, visit: impl FnMut(Solid)) {
        self.iter().copied().filter(|solid| solid.rect.intersects(area)).for_each(visit);
    }
}

impl Solids for Vec<Solid> {
    fn for_each_in(&self, area: Rect, visit: impl FnMut(Solid)) {
        self[..].for_each_in(area, visit);
    }
}

impl<T: Solids + ?Sized> Solids for &T {
    #[inline]
    fn for_each_in(&self, area: Rect, visit: impl FnMut(Solid)) {
        (**self).for_each_in(area, visit);
    }
}

impl<A: Solids, B: Solids> Solids for (A, B) {
    #[inline]
    fn for_each_in(&self, area: Rect, mut visit: impl FnMut(Solid)) {
        self.0.for_each_in(area, &mut visit);
        self.1.for_each_in(area, visit);
    }
}

/// A source with the solids of one small area at hand, since a move asks about that area several times.
pub(crate) struct Cached<'a, S: ?Sized> {
    source: &'a S,
    area: Rect,
    solids: [Solid; CACHE_SIZE],
    /// More than fit mean that nothing is cached.
    count: usize,
}

const CACHE_SIZE: usize = 8;

impl<'a, S: Solids + ?Sized> Cached<'a, S> {
    #[inline]
    pub fn new(source: &'a S, area: Rect) -> Self {
        let unused = Solid { rect: area, surface: Surface::Block, object: None };
        let mut cached = Self { source, area, solids: [unused; CACHE_SIZE], count: 0 };
        source.for_each_in(area, |solid| {
            if let Some(slot) = cached.solids.get_mut(cached.count) {
                *slot = solid;
            }
            cached.count += 1;
        });
        cached
    }
}

impl<S: Solids + ?Sized> Solids for Cached<'_, S> {
    #[inline]
    fn for_each_in(&self, area: Rect, visit: impl FnMut(Solid)) {
        match self.solids.get(..self.count) {
            Some(solids) if self.area.contains(area.min) && self.area.contains(area.max) => {
                solids.for_each_in(area, visit)
            }
            _ => self.source.for_each_in(area, visit),
        }
    }
}

/// The solids of a source that pass a test.
pub(crate) struct Filtered<S, F: Fn(&Solid) -> bool>(pub S, pub F);

impl<S: Solids, F: Fn(&Solid) -> bool> Solids for Filtered<S, F> {
    #[inline]
    fn for_each_in(&self, area: Rect, mut visit: impl FnMut(Solid)) {
        self.0.for_each_in(area, |solid| {
            if self.1(&solid) {
                visit(solid);
            }
        });
    }
}
