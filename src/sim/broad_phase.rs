use crate::geom::{Grid, Rect};
use crate::object::Object;

const GRID_CELL: f32 = 16.0;

/// A broad-phase grid over some of a level's objects. Queries give object ids.
#[derive(Debug)]
pub(crate) struct ObjectIndex {
    pub grid: Grid,
    ids: Vec<u32>,
}

impl ObjectIndex {
    /// Indexes each object for which `area` gives an AABB, but no loose body.
    pub fn new(objects: &[Object], area: impl Fn(&Object) -> Option<Rect>) -> Self {
        let indexed = (0..)
            .zip(objects)
            .filter(|(_, object)| object.body.is_none())
            .filter_map(|(id, object)| Some((id, area(object)?)));
        let (ids, areas): (Vec<u32>, Vec<_>) = indexed.unzip();
        let mut grid = Grid::new(GRID_CELL);
        grid.rebuild(areas);
        Self { grid, ids }
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    #[inline]
    pub fn query(&self, area: Rect, mut visit: impl FnMut(u32)) {
        if !self.is_empty() {
            self.grid.query(area, |index| visit(self.ids[index]));
        }
    }
}
