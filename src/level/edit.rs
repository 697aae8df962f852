//! Leaving a mechanic out of a level, to see whether the level needs it.

use super::map::{LEGEND, Map, Medium, Tile};
use super::{Level, tuning};
use crate::util::units::{TilePos, Unit};

impl Level {
    /// Makes this tile of the map the only flag.
    pub(crate) fn move_goal(&mut self, (column, row): TilePos) {
        let map = &mut self.map;
        map.tiles
            .iter_mut()
            .filter(|tile| **tile == Tile::Goal)
            .for_each(|tile| *tile = Tile::Empty);
        if let Some(tile) = map.tiles.get_mut((row * map.columns + column) as usize) {
            map.counts[*tile as usize] = map.counts[*tile as usize].saturating_sub(1);
            (*tile, map.counts[Tile::Goal as usize]) = (Tile::Goal, 1);
        }
    }

    /// Removes every object of the kind with this name, or every such tile, or switches off the move.
    pub(crate) fn leave_out(&mut self, name: &str) {
        self.map.remove(name);
        self.objects.retain(|object| object.kind.name != name);
        match self.tuning.slot(name) {
            Some(tuning::Slot::Flag(on)) => *on = false,
            Some(tuning::Slot::Number(count, Unit::Count)) => *count = 0.0,
            _ => {}
        }
    }
}

impl Map {
    /// Empties every tile with this name.
    fn remove(&mut self, name: &str) {
        let Some(&(unwanted, ..)) = LEGEND.iter().find(|entry| entry.2 == name) else { return };
        let tiles = self.tiles.iter_mut().filter(|tile| **tile == unwanted);
        tiles.for_each(|tile| *tile = Tile::Empty);
        self.counts[unwanted as usize] = 0;
        if unwanted == Tile::Water {
            let wet = self.media.iter_mut().filter(|medium| **medium == Medium::Water);
            wet.for_each(|medium| *medium = Medium::Air);
        }
    }
}
