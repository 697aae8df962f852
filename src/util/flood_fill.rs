//! Breadth-first flood fill over a grid of tiles.

use std::collections::VecDeque;

use super::units::TilePos;

/// A fill that can be paused and resumed. Each queued tile carries a value, such as a distance.
pub struct FloodFill<T>(pub VecDeque<(TilePos, T)>);

impl<T: Copy> FloodFill<T> {
    /// Visits the next tile, or returns false if there is none. `visit` gives the value for the
    /// tile's four neighbours, or `None` at a wall or a tile that it has seen before.
    #[inline]
    pub fn step(&mut self, visit: impl FnOnce(TilePos, T) -> Option<T>) -> bool {
        let Some(((column, row), value)) = self.0.pop_front() else { return false };
        if let Some(next) = visit((column, row), value) {
            let neighbours = [(1, 0), (-1, 0), (0, 1), (0, -1)];
            self.0.extend(neighbours.map(|(x, y)| ((column + x, row + y), next)));
        }
        true
    }
}

/// Spreads from `start` through every tile for which `claim` is true, at most once for each.
pub fn flood_fill(start: TilePos, mut claim: impl FnMut(TilePos) -> bool) {
    let mut fill = FloodFill([(start, ())].into());
    while fill.step(|tile, ()| claim(tile).then_some(())) {}
}
