//! Which cells are under water, or behind a false wall.

use super::map::{Map, Medium, Tile};
use crate::util::flood_fill::flood_fill;

impl Map {
    /// Computes `media`, once all tiles are set. A coin or a ladder leaves no hole in a pond or a
    /// false wall: a row of such items takes the medium on its sides, or else the one above it.
    pub(super) fn find_media(&mut self, is_item: impl Fn(i32, i32) -> bool) {
        if self.count(Tile::Water) + self.count(Tile::FalseWall) == 0 {
            return;
        }
        const UNNUMBERED: Medium = Medium::Secret(u32::MAX);
        let own = |tile: &Tile| match tile {
            Tile::Water => Medium::Water,
            Tile::FalseWall => UNNUMBERED,
            _ => Medium::Air,
        };
        self.media = self.tiles.iter().map(own).collect();
        for row in 0..self.rows {
            let mut first = 0;
            for end in (0..=self.columns).filter(|&column| !is_item(column, row)) {
                let is_open = |column| {
                    (0..self.columns).contains(&column) && self.tile(column, row) != Tile::Solid
                };
                let sides = [first - 1, end]
                    .map(|column| is_open(column).then(|| self.medium(column, row)));
                for column in first..end {
                    let medium = match sides {
                        [Some(left), Some(right)] if left != right => Medium::Air,
                        [Some(side), _] | [_, Some(side)] => side,
                        [None, None] => self.medium(column, row - 1),
                    };
                    self.media[(row * self.columns + column) as usize] = medium;
                }
                first = end + 1;
            }
        }
        for index in 0..self.media.len() as i32 {
            if self.media[index as usize] == UNNUMBERED {
                flood_fill((index % self.columns, index / self.columns), |(column, row)| {
                    let is_new = self.medium(column, row) == UNNUMBERED;
                    if is_new {
                        let index = (row * self.columns + column) as usize;
                        self.media[index] = Medium::Secret(self.secrets);
                    }
                    is_new
                });
                self.secrets += 1;
            }
        }
    }
}
