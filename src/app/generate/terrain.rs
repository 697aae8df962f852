//! The map: the rooms as they were drawn, and the rock that the style puts around them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::dice::Dice;
use super::style::{Ground, Outline, Style};
use crate::sim::Random;
use crate::util::units::TilePos;

/// The tiles around the outermost rooms.
const SIDE_MARGIN: i32 = 4;
const TOP_MARGIN: usize = 3;
/// The most rows that a hall or a roof adds.
const MAX_BULGE: i32 = 14;
const SEA_DEPTH: i32 = 11;
/// The least rock between a ceiling and whatever is over it.
const WALL: i32 = 2;

/// Where patches overlap, each of these gives way to the later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    /// Outside every room: rock or sky, as the style has it.
    Outside,
    Rock,
    Open,
    Letter(char),
}

impl Cell {
    fn priority(self) -> u8 {
        match self {
            Self::Outside => 0,
            Self::Rock => 1,
            Self::Open => 2,
            Self::Letter(_) => 3,
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::Outside | Self::Open => ' ',
            Self::Rock => '#',
            Self::Letter(letter) => letter,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Patch {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    pub cell: Cell,
}

impl Patch {
    fn tiles(&self) -> impl Iterator<Item = TilePos> {
        self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| (x, y)))
    }
}

/// A room or a landing.
pub(super) struct Section {
    pub patches: Vec<Patch>,
    pub has_roof: bool,
}

impl Section {
    fn tiles(&self, cell: Cell) -> impl Iterator<Item = TilePos> {
        self.patches.iter().filter(move |patch| patch.cell == cell).flat_map(Patch::tiles)
    }
}

/// For each column of `tiles`, the row that `pick` prefers.
fn edge(tiles: impl Iterator<Item = TilePos>, pick: fn(i32, i32) -> i32) -> BTreeMap<i32, i32> {
    let mut rows = BTreeMap::new();
    tiles.for_each(|(x, y)| _ = rows.entry(x).and_modify(|row| *row = pick(*row, y)).or_insert(y));
    rows
}

pub(super) struct Terrain {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    cells: Vec<Cell>,
}

impl Terrain {
    /// The map ends over the row `bottom`.
    pub fn new(sections: &[Section], bottom: i32, style: Style, random: &mut Random) -> Self {
        let patches = || sections.iter().flat_map(|section| &section.patches);
        let left = patches().map(|it| it.columns.start).min().unwrap_or(0) - SIDE_MARGIN;
        let right = patches().map(|it| it.columns.end).max().unwrap_or(0) + SIDE_MARGIN;
        let top = patches().map(|it| it.rows.start).min().unwrap_or(0) - 3 * MAX_BULGE;
        let (columns, rows) = (left..right, top..bottom);
        let mut terrain =
            Self { cells: vec![Cell::Outside; columns.len() * rows.len()], columns, rows };
        patches().for_each(|patch| patch.tiles().for_each(|tile| terrain.paint(tile, patch.cell)));

        let hollows =
            Vec::from_iter(sections.iter().map(|it| terrain.hollow(it, style.outline, random)));
        for (section, hollow) in sections.iter().zip(&hollows) {
            if section.has_roof {
                hollow.iter().for_each(|&tile| terrain.surround(tile));
                terrain.add_roof(hollow, style.outline, random);
            }
            if matches!(style.ground, Ground::Islands | Ground::Grotto) {
                terrain.add_underside(section, style.outline, random);
            }
        }
        terrain.crop_top();
        match style.ground {
            Ground::Solid => terrain.tiles().for_each(|tile| terrain.paint(tile, Cell::Rock)),
            Ground::Hill => terrain.fill_downward(random),
            Ground::Piers | Ground::Sea => terrain.add_piers(random),
            Ground::Grotto => terrain.fill_from_top(),
            Ground::Islands => {}
        }
        if style.ground == Ground::Sea {
            for tile in terrain.tiles().filter(|tile| tile.1 >= bottom - SEA_DEPTH) {
                if terrain.get(tile) == Cell::Outside {
                    terrain.paint(tile, Cell::Letter('~'));
                }
            }
        }
        terrain
    }

    fn crop_top(&mut self) {
        let first = self.cells.iter().position(|&cell| cell != Cell::Outside).unwrap_or(0);
        let spare = (first / self.columns.len()).saturating_sub(TOP_MARGIN);
        self.cells.drain(..spare * self.columns.len());
        self.rows.start += spare as i32;
    }

    /// Every tile, row by row from the top.
    pub fn tiles(&self) -> impl Iterator<Item = TilePos> + use<> {
        let columns = self.columns.clone();
        self.rows.clone().flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    fn index(&self, (x, y): TilePos) -> Option<usize> {
        (self.columns.contains(&x) && self.rows.contains(&y)).then(|| {
            (y - self.rows.start) as usize * self.columns.len() + (x - self.columns.start) as usize
        })
    }

    pub fn get(&self, tile: TilePos) -> Cell {
        self.index(tile).map_or(Cell::Outside, |index| self.cells[index])
    }

    pub fn paint(&mut self, tile: TilePos, cell: Cell) {
        if let Some(index) =
            self.index(tile).filter(|&it| self.cells[it].priority() <= cell.priority())
        {
            self.cells[index] = cell;
        }
    }

    /// Paints over the tiles outside from `(x, y)` on, up or down by `way`, and stops `gap` tiles short
    /// of anything else. Returns the painted tiles.
    fn extend(
        &mut self,
        (x, y): TilePos,
        way: i32,
        count: i32,
        gap: i32,
        cell: Cell,
    ) -> Vec<TilePos> {
        let is_free = |&(x, y): &TilePos| {
            (0..=gap).all(|ahead| self.get((x, y + way * ahead)) == Cell::Outside)
        };
        let tiles = Vec::from_iter((0..count).map(|step| (x, y + way * step)).take_while(is_free));
        tiles.iter().for_each(|&tile| self.paint(tile, cell));
        tiles
    }

    /// Raises a section's ceiling to the outline, and now and then to a hall. Returns its open tiles.
    fn hollow(&mut self, section: &Section, outline: Outline, random: &mut Random) -> Vec<TilePos> {
        let mut open = Vec::from_iter(section.tiles(Cell::Open));
        let ceiling = edge(open.iter().copied(), i32::min);
        let (width, most) = (ceiling.len() as i32, random.roll(2, 4));
        let hall = if random.chance(0.4) { random.roll(6, MAX_BULGE).min(width / 2) } else { 0 };
        for ((index, (x, y)), height) in
            (0..).zip(ceiling).zip(outline.profile(random, width, most))
        {
            if self.get((x, y)) == Cell::Open {
                let height = height + outline.bulge(index, width, hall);
                open.extend(self.extend((x, y - 1), -1, height, WALL, Cell::Open));
            }
        }
        open
    }

    /// Puts rock around an open tile.
    fn surround(&mut self, (x, y): TilePos) {
        if [(-1, 0), (1, 0), (0, -1), (0, 1)]
            .iter()
            .any(|(right, down)| self.get((x + right, y + down)) != Cell::Open)
        {
            let patch = Patch {
                columns: x - WALL..x + WALL + 1,
                rows: y - WALL..y + WALL + 1,
                cell: Cell::Rock,
            };
            patch.tiles().for_each(|tile| self.paint(tile, Cell::Rock));
        }
    }

    /// Builds on the rock over a section's open tiles: a mound, battlements or a gable.
    fn add_roof(&mut self, hollow: &[TilePos], outline: Outline, random: &mut Random) {
        let ceiling = edge(hollow.iter().copied(), i32::min);
        let (width, highest) = (ceiling.len() as i32, ceiling.values().copied().min().unwrap_or(0));
        let most = random.roll(3, 8);
        for ((index, (x, y)), bump) in
            (0..).zip(ceiling).zip(Outline::Rough.profile(random, width, 2))
        {
            let top = match outline {
                Outline::Rough => y - bump - outline.bulge(index, width, most),
                Outline::Stepped => highest - 2 * ((x / 3) & 1),
                Outline::Vaulted => highest - index.min(width - 1 - index).min(2 * most) / 2,
            };
            (top - WALL..y).for_each(|y| self.paint((x, y), Cell::Rock));
        }
    }

    /// Hangs rock under a section's floor, deepest in the middle.
    fn add_underside(&mut self, section: &Section, outline: Outline, random: &mut Random) {
        let floor = edge(section.tiles(Cell::Rock), i32::max);
        let width = floor.len() as i32;
        let most = random.roll(3, MAX_BULGE - 4).min(width / 2);
        for ((index, (x, y)), bump) in (0..).zip(floor).zip(outline.profile(random, width, 3)) {
            if self.get((x, y)) == Cell::Rock {
                self.extend((x, y + 1), 1, outline.bulge(index, width, most + bump), 0, Cell::Rock);
            }
        }
    }

    /// Fills each column from the top of the map down to whatever comes first.
    fn fill_from_top(&mut self) {
        for x in self.columns.clone() {
            self.extend((x, self.rows.start), 1, self.rows.len() as i32, 0, Cell::Rock);
        }
    }

    /// Fills all that is under rock, and spreads that sideways into steep flanks.
    fn fill_downward(&mut self, random: &mut Random) {
        let mut is_covered = vec![false; self.columns.len()];
        for (x, y) in self.tiles() {
            let column = (x - self.columns.start) as usize;
            let is_flank = [-1, 1].iter().any(|side| self.get((x + side, y - 1)) == Cell::Rock);
            if is_covered[column]
                || (is_flank && self.get((x, y)) == Cell::Outside && random.chance(0.55))
            {
                self.paint((x, y), Cell::Rock);
            }
            is_covered[column] |= self.get((x, y)) == Cell::Rock;
        }
    }

    /// Stands the rooms on evenly spaced piers, which flare at the top. There is none over an open room.
    fn add_piers(&mut self, random: &mut Random) {
        let (spacing, half_width) = (random.roll(11, 22), random.roll(1, 3));
        let columns = |x: i32, flare: i32| x - half_width - flare..x + half_width + flare;
        let is_top = |&(x, y): &TilePos| {
            x % spacing == 0
                && self.get((x, y)) == Cell::Outside
                && self.get((x, y - 1)) == Cell::Rock
        };
        for (x, y) in Vec::from_iter(self.tiles().filter(is_top)) {
            let end = (y..self.rows.end).find(|&y| self.get((x, y)) != Cell::Outside);
            if end.is_none_or(|end| self.get((x, end)) == Cell::Rock) {
                for row in y - 2..end.unwrap_or(self.rows.end) {
                    let flare =
                        [2, 3, 3, 2, 1, 1].get((row + 2 - y) as usize).copied().unwrap_or(0);
                    columns(x, flare).for_each(|x| self.paint((x, row), Cell::Rock));
                }
            }
        }
    }

    /// The rows of the map, with a coin at each of `coins`, which count from the map's top left.
    pub fn text(&self, coins: &[TilePos]) -> String {
        let mut text = String::new();
        for (row, cells) in (0..).zip(self.cells.chunks(self.columns.len())) {
            let letter = |(column, cell): (i32, &Cell)| {
                if coins.contains(&(column, row)) { 'o' } else { cell.letter() }
            };
            let mut line: String = (0..).zip(cells).map(letter).collect();
            // A dot at the end of the last row keeps the map's size.
            if row == self.rows.len() as i32 - 1 && line.ends_with(' ') {
                line.replace_range(line.len() - 1.., ".");
            }
            text.extend([line.trim_end(), "\n"]);
        }
        text
    }
}
