use std::ops::Range;

use crate::geom::{Rect, Vec2, vec2};
use crate::util::units::TILE;

/// One square of a level's map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing, or the start, a marker or an object, which are kept apart from the map.
    #[default]
    Empty,
    /// `#`
    Solid,
    /// `=`
    OneWay,
    /// `/`
    SlopeUp,
    /// `\`
    SlopeDown,
    /// `F`
    Goal,
    /// `C`
    Checkpoint,
    /// `o`
    Coin,
    /// `^`
    SpikesUp,
    /// `v`
    SpikesDown,
    /// `<`
    SpikesLeft,
    /// `>`
    SpikesRight,
    /// `H`
    Ladder,
    /// `~`
    Water,
    /// `$`: it looks solid until the player walks into it.
    FalseWall,
}

/// Each tile's letter and name, in the order of the enum.
pub(crate) const LEGEND: [(Tile, char, &str); 15] = [
    (Tile::Empty, ' ', "empty"),
    (Tile::Solid, '#', "solid"),
    (Tile::OneWay, '=', "one-way"),
    (Tile::SlopeUp, '/', "slope"),
    (Tile::SlopeDown, '\\', "slope"),
    (Tile::Goal, 'F', "goal flag"),
    (Tile::Checkpoint, 'C', "checkpoint"),
    (Tile::Coin, 'o', "coin"),
    (Tile::SpikesUp, '^', "spikes"),
    (Tile::SpikesDown, 'v', "spikes"),
    (Tile::SpikesLeft, '<', "spikes"),
    (Tile::SpikesRight, '>', "spikes"),
    (Tile::Ladder, 'H', "ladder"),
    (Tile::Water, '~', "water"),
    (Tile::FalseWall, '$', "false wall"),
];

impl Tile {
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        if matches!(letter, '.' | '\u{a0}' | '\u{2007}' | '\u{202f}') {
            return Some(Self::Empty);
        }
        LEGEND.iter().find(|entry| entry.1.eq_ignore_ascii_case(&letter)).map(|entry| entry.0)
    }

    #[cfg(feature = "app")]
    pub(crate) fn letter(self) -> char {
        LEGEND[self as usize].1
    }

    /// The square of the tile in this column and row, in dots.
    #[inline]
    pub fn bounds(column: i32, row: i32) -> Rect {
        let min = vec2(column as f32, row as f32) * TILE;
        Rect { min, max: min + TILE }
    }

    /// The column or row that a coordinate lies in.
    #[inline]
    pub(crate) fn index(dots: f32) -> i32 {
        // Faster than `floor`, which is a library call on baseline x86-64.
        let tiles = dots / TILE;
        (tiles as i32).saturating_sub(i32::from((tiles as i32 as f32) > tiles))
    }
}

/// The tiles of a level.
#[derive(Clone, Debug, Default)]
pub(crate) struct Map {
    pub columns: i32,
    pub rows: i32,
    pub(super) tiles: Vec<Tile>,
    pub(super) counts: [u32; LEGEND.len()],
    /// Each tile's medium. Empty if the map has neither water nor false walls.
    pub(super) media: Vec<Medium>,
    /// How many separate areas of false wall there are.
    pub secrets: u32,
}

/// What fills a tile, behind any coin, ladder or other item in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Medium {
    #[default]
    Air,
    Water,
    /// A false wall, and the id of its connected area.
    Secret(u32),
}

impl Map {
    pub fn new(columns: usize, rows: usize) -> Self {
        let tiles = vec![Tile::Empty; columns * rows];
        Self { columns: columns as i32, rows: rows as i32, tiles, ..Self::default() }
    }

    /// Sets a tile that is still empty.
    pub fn put(&mut self, column: usize, row: usize, tile: Tile) {
        self.tiles[row * self.columns as usize + column] = tile;
        self.counts[tile as usize] += 1;
    }

    #[inline]
    pub fn medium(&self, column: i32, row: i32) -> Medium {
        let inside = !self.media.is_empty()
            && (0..self.columns).contains(&column)
            && (0..self.rows).contains(&row);
        if inside { self.media[(row * self.columns + column) as usize] } else { Medium::Air }
    }

    #[inline]
    pub fn is_water(&self, point: Vec2) -> bool {
        !self.media.is_empty()
            && self.medium(Tile::index(point.x), Tile::index(point.y)) == Medium::Water
    }

    pub fn count(&self, tile: Tile) -> u32 {
        self.counts[tile as usize]
    }

    #[inline]
    pub fn tile(&self, column: i32, row: i32) -> Tile {
        if !(0..self.columns).contains(&column) || row >= self.rows || self.rows == 0 {
            return Tile::Empty;
        }
        let tile = self.tiles[(row.max(0) * self.columns + column) as usize];
        if row < 0 && tile != Tile::Solid { Tile::Empty } else { tile }
    }

    #[inline]
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = (i32, i32, Tile)> {
        let (columns, rows) = self.span(area);
        rows.flat_map(move |row| columns.clone().map(move |column| (column, row)))
            .map(|(column, row)| (column, row, self.tile(column, row)))
            .filter(|&(_, _, tile)| tile != Tile::Empty)
    }

    /// [`tiles_in`](Self::tiles_in) as plain loops, for speed: every tick calls this several times.
    #[inline]
    pub fn for_each_in(&self, area: Rect, mut visit: impl FnMut(i32, i32, Tile)) {
        let (columns, Range { start: mut row, end: bottom }) = self.span(area);
        while row < bottom && self.rows > 0 {
            let (first, mut column) = (row.max(0) * self.columns, columns.start);
            while column < columns.end {
                let tile = self.tiles[(first + column) as usize];
                if tile != Tile::Empty && (row >= 0 || tile == Tile::Solid) {
                    visit(column, row, tile);
                }
                column += 1;
            }
            row += 1;
        }
    }

    /// The columns and rows that `area` overlaps. Rows go on above the map.
    #[inline]
    fn span(&self, area: Rect) -> (Range<i32>, Range<i32>) {
        let end = |dots: f32| Tile::index(-dots).saturating_neg();
        let columns = Tile::index(area.min.x).max(0)..end(area.max.x).min(self.columns);
        (columns, Tile::index(area.min.y)..end(area.max.y).min(self.rows))
    }
}
