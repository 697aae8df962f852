//! The letters of a map that is being drawn. It has no edges, and takes memory only where it is used.

use std::collections::BTreeMap;

use crate::geom::{Rect, Vec2};
use crate::util::flood_fill::flood_fill;
use crate::util::units::TilePos;

const SIDE: i32 = 16;

#[derive(Default)]
pub struct Cells(BTreeMap<TilePos, Box<[u8; (SIDE * SIDE) as usize]>>);

/// Row by row.
pub fn all_in(Rect { min, max }: Rect) -> impl Iterator<Item = TilePos> {
    (min.y as i32..max.y as i32)
        .flat_map(move |y| (min.x as i32..max.x as i32).map(move |x| (x, y)))
}

pub fn at(point: Vec2) -> TilePos {
    (point.x.floor() as i32, point.y.floor() as i32)
}

fn locate((x, y): TilePos) -> (TilePos, usize) {
    let index = y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE);
    ((x.div_euclid(SIDE), y.div_euclid(SIDE)), index as usize)
}

impl Cells {
    pub fn get(&self, cell: TilePos) -> char {
        let (chunk, index) = locate(cell);
        self.0.get(&chunk).map_or(' ', |letters| letters[index].into())
    }

    pub fn set(&mut self, cell: TilePos, letter: char) {
        let (chunk, index) = locate(cell);
        self.0.entry(chunk).or_insert_with(|| Box::new([b' '; _]))[index] = letter as u8;
    }

    /// The cells that hold one of `letters`.
    pub fn with(&self, letters: &str) -> impl Iterator<Item = TilePos> {
        self.0.iter().flat_map(move |(&(x, y), chunk)| {
            let found = (0..).zip(&chunk[..]).filter(|it| letters.as_bytes().contains(it.1));
            found.map(move |(index, _)| (x * SIDE + index % SIDE, y * SIDE + index / SIDE))
        })
    }

    /// Points spikes away from the surface that they are on.
    pub fn turn_spikes(&mut self) {
        let sides = [((0, 1), '^'), ((0, -1), 'v'), ((1, 0), '<'), ((-1, 0), '>')];
        let turned = |(x, y): TilePos| {
            let below = self.get((x, y + 1));
            let side = sides.iter().find(|((dx, dy), _)| self.get((x + dx, y + dy)) == '#')?;
            let in_a_row = [-1, 1].iter().any(|dx| self.get((x + dx, y)) == '^') && side.0.0 != 0;
            (below != '=' && !in_a_row).then_some(((x, y), side.1))
        };
        let turned: Vec<_> = self.with("^").filter_map(turned).collect();
        turned.into_iter().for_each(|(cell, letter)| self.set(cell, letter));
    }

    /// In a map that has one name for both slopes, turns those that face a wall. Returns how many.
    pub fn turn_slopes(&mut self) -> usize {
        let faces_wall = |&(x, y): &TilePos| {
            self.get((x - 1, y)) == '#'
                && self.get((x + 1, y)) == ' '
                && self.get((x + 1, y - 1)) == ' '
        };
        let has_both = self.with("\\").next().is_some();
        let turned = Vec::from_iter(self.with("/").filter(|cell| !has_both && faces_wall(cell)));
        turned.iter().for_each(|&cell| self.set(cell, '\\'));
        turned.len()
    }

    /// Leaves one `letter` of each joined area of them, in the middle of its lowest row.
    pub fn merge(&mut self, letter: &str) {
        let mut kept = Vec::new();
        for start in Vec::from_iter(self.with(letter)) {
            let (own, mut area) = (self.get(start), Vec::new());
            flood_fill(start, |cell| {
                let is_part = letter.contains(self.get(cell));
                if is_part {
                    self.set(cell, ' ');
                    area.push(cell);
                }
                is_part
            });
            let bottom = area.iter().map(|cell| cell.1).max();
            area.retain(|cell| Some(cell.1) == bottom);
            area.sort_unstable();
            kept.extend(area.get(area.len() / 2).map(|&cell| (cell, own)));
        }
        kept.into_iter().for_each(|(cell, letter)| self.set(cell, letter));
    }
}
