use std::sync::Arc;

use super::objects::Thing;
use super::{QUANTUM, snap};
use crate::geom::{Grid, Rect, Vec2};
use crate::level::Level;

const GRID_CELL: f32 = 16.0;

/// All that never changes while a level is played. Copies of a world share it.
#[derive(Debug)]
pub(crate) struct Stage {
    pub level: Arc<Level>,
    pub things: Vec<Thing>,
    /// The things by all the room that they ever take up.
    pub bodies: Grid,
    /// The things by all the places where they can affect the player, or be seen.
    pub reaches: Grid,
    /// Whether any solid moves.
    pub has_movers: bool,
    pub player_size: Vec2,
    pub width: f32,
}

impl Stage {
    pub fn new(level: Arc<Level>) -> Self {
        let things: Vec<_> =
            level.objects.iter().map(|object| Thing::new(object, &level)).collect();
        let grid = |extent: fn(&Thing) -> Rect| {
            let mut grid = Grid::new(GRID_CELL);
            grid.rebuild(things.iter().map(extent));
            grid
        };
        Self {
            bodies: grid(Thing::territory),
            reaches: grid(Thing::reach),
            has_movers: things.iter().any(Thing::is_mover),
            player_size: snap(level.tuning.player_size),
            width: (level.size.x.max(level.tuning.player_size.x) / QUANTUM).ceil() * QUANTUM,
            things,
            level,
        }
    }
}
