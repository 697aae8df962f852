use std::sync::Arc;

use super::patrol;
use crate::geom::{Grid, Rect, Vec2};
use crate::level::Level;
use crate::object::{Object, Placement};
use crate::units::{QUANTUM, snap};

const GRID_CELL: f32 = 16.0;

/// Some of a level's objects, by where they may be.
#[derive(Debug)]
pub(crate) struct Index {
    pub grid: Grid,
    ids: Vec<u32>,
}

impl Index {
    fn new(objects: &[Object], area: impl Fn(&Object) -> Option<Rect>) -> Self {
        let chosen = (0..).zip(objects).filter_map(|(id, object)| Some((id, area(object)?)));
        let (ids, areas): (Vec<u32>, Vec<_>) = chosen.unzip();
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

/// All that never changes while a level is played. Copies of a world share it.
#[derive(Debug)]
pub(crate) struct Stage {
    pub level: Arc<Level>,
    pub objects: Vec<Object>,
    /// Each by all the room that it ever takes up. Apart, a beam does not meet every other laser.
    pub solids: Index,
    pub mirrors: Index,
    /// All, by the places where they can affect the player or be seen.
    pub reaches: Index,
    /// Whether any solid moves.
    pub has_movers: bool,
    pub player_size: Vec2,
    pub width: f32,
}

impl Stage {
    pub fn new(level: Arc<Level>) -> Self {
        let build = |placement: &Placement| {
            let mut object = Object::new(placement);
            if object.rules().patrols() && placement.path().is_empty() {
                object.patrol(placement, patrol::ends(&level, object.home));
            }
            object
        };
        let objects: Vec<_> = level.objects.iter().map(build).collect();
        Self {
            solids: Index::new(&objects, |object| object.solidity.map(|_| object.territory())),
            mirrors: Index::new(&objects, |object| {
                object.rules().reflects().then(|| object.territory())
            }),
            reaches: Index::new(&objects, |object| Some(object.reach())),
            has_movers: objects.iter().any(Object::is_mover),
            player_size: snap(level.tuning.player_size),
            width: (level.size.x.max(level.tuning.player_size.x) / QUANTUM).ceil() * QUANTUM,
            objects,
            level,
        }
    }

    #[inline]
    pub fn object(&self, id: u32) -> &Object {
        &self.objects[id as usize]
    }
}
