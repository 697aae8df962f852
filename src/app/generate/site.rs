//! The ground as it is laid, column by column from the left, and the map that comes of it.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::level::TILE;
use crate::sim::Random;

/// Room over a floor for a full jump.
const HEADROOM: i32 = 9;
const PIT_DEPTH: i32 = 4;
const BEDROCK: i32 = 3;
/// How far an island's underside has risen in each column beside its root, and where its top is.
const OVERHANG: [i32; 7] = [0, 2, 3, 4, 4, 5, 6];
const ISLAND_DEPTH: i32 = 7;

#[derive(Clone, Copy)]
struct Column {
    /// Its first solid row, unless it is bottomless.
    floor: Option<i32>,
    /// The highest row that has to be open.
    top: i32,
    /// Whether the rock comes down to `top` even under the sky, and takes no notice of its neighbours.
    is_wall: bool,
}

pub(super) struct Site {
    pub random: Random,
    /// The first solid row of the ground that the player has got to. Rows count downward.
    pub y: i32,
    pub difficulty: u32,
    /// How hard the next piece is to be, from 0 to 1.
    pub heat: f32,
    pub is_cave: bool,
    /// Places where a coin could go.
    pub perches: Vec<(i32, i32)>,
    columns: Vec<Column>,
    letters: BTreeMap<(i32, i32), char>,
    /// Objects, whose rows can be given only once the map's top is known.
    objects: Vec<Object>,
}

/// A table whose places are in tiles.
struct Object {
    kind: &'static str,
    stops: Vec<[f32; 2]>,
    size: Option<[f32; 2]>,
    settings: String,
}

impl Site {
    pub fn new(random: Random, difficulty: u32, is_cave: bool) -> Self {
        Self {
            random,
            y: 0,
            difficulty,
            heat: 0.0,
            is_cave,
            perches: Vec::new(),
            columns: Vec::new(),
            letters: BTreeMap::new(),
            objects: Vec::new(),
        }
    }

    /// The next column to be laid.
    pub fn x(&self) -> i32 {
        self.columns.len() as i32
    }

    pub fn roll(&mut self, least: i32, most: i32) -> i32 {
        least + self.random.below((most - least + 1) as usize) as i32
    }

    /// A number between its value for the easiest piece and for the hardest.
    pub fn scaled(&self, easy: i32, hard: i32) -> i32 {
        (easy as f32 + (hard - easy) as f32 * self.heat).round() as i32
    }

    fn push(&mut self, count: i32, floor: Option<i32>) {
        let column = Column { floor, top: self.y - HEADROOM, is_wall: false };
        self.columns.extend((0..count).map(|_| column));
    }

    /// Level ground. Returns its first column.
    pub fn ground(&mut self, width: i32) -> i32 {
        self.sunken(width, 0)
    }

    /// Ground so many rows down, under the same roof.
    pub fn sunken(&mut self, width: i32, depth: i32) -> i32 {
        self.push(width, Some(self.y + depth));
        self.x() - width
    }

    /// Somewhere not to fall: spikes in a cave, and nothing at all under the sky.
    pub fn pit(&mut self, width: i32, extra_depth: i32) -> i32 {
        let (x, floor) = (self.x(), self.y + PIT_DEPTH + extra_depth);
        self.push(width, self.is_cave.then_some(floor));
        if self.is_cave {
            self.put(x, floor - 1, &"^".repeat(width as usize));
        }
        x
    }

    /// Goes up so many rows, or down.
    pub fn slope(&mut self, rise: i32) {
        for _ in 0..rise.abs() {
            self.y += i32::from(rise < 0);
            let x = self.ground(1);
            self.put(x, self.y - 1, if rise > 0 { "/" } else { "\\" });
            self.y -= i32::from(rise > 0);
        }
    }

    /// Level ground under rock that comes down to leave `opening` rows.
    pub fn gateway(&mut self, width: i32, opening: i32) -> i32 {
        let column = Column { floor: Some(self.y), top: self.y - opening, is_wall: true };
        self.columns.extend((0..width).map(|_| column));
        self.x() - width
    }

    /// Keeps the roof above `row`, from column `x` to the last one laid.
    pub fn open_up(&mut self, x: i32, row: i32) {
        let columns = self.columns.iter_mut().skip(x.max(0) as usize).filter(|it| !it.is_wall);
        columns.for_each(|column| column.top = column.top.min(row));
    }

    /// Writes letters from a cell rightward.
    pub fn put(&mut self, x: i32, y: i32, letters: &str) {
        self.letters.extend((x..).zip(letters.chars()).map(|(x, letter)| ((x, y), letter)));
    }

    pub fn fill(&mut self, x: i32, y: i32, width: i32, height: i32, letter: &str) {
        (y..y + height).for_each(|y| self.put(x, y, &letter.repeat(width.max(0) as usize)));
    }

    /// A floating rock, which narrows toward its underside.
    pub fn island(&mut self, x: i32, y: i32, width: i32) {
        for row in 0..((width + 1) / 2).min(3) {
            self.fill(x + row, y + row, width - 2 * row, 1, "#");
        }
    }

    /// An object at a place, or on a path of several.
    pub fn object(
        &mut self,
        kind: &'static str,
        stops: &[[f32; 2]],
        size: Option<[f32; 2]>,
        settings: String,
    ) {
        self.objects.push(Object { kind, stops: stops.into(), size, settings });
    }

    /// The rows of rock over each column of a cave: a rough roof that keeps clear of the way.
    fn roof(&mut self) -> Vec<Range<i32>> {
        let (mut rough, columns) = (0, self.columns.clone());
        let mut each = |(x, column): (usize, &Column)| {
            rough = (rough + self.roll(0, 4) / 2 - i32::from(x % 3 > 0)).clamp(0, 3);
            let near = columns.iter().enumerate().skip(x.saturating_sub(12)).take(25).filter(
                |&(other, _)| columns[x.min(other)..=x.max(other)].iter().all(|it| !it.is_wall),
            );
            let clear =
                near.map(|(other, it)| it.top + 2 * (x.abs_diff(other) as i32 - 2).max(0)).min();
            // It closes in toward the ends of the level.
            let closing = (7 - 2 * x.min(columns.len() - 1 - x) as i32).max(0);
            i32::MIN..clear.map_or(column.top, |clear| clear - rough + closing)
        };
        columns.iter().enumerate().map(&mut each).collect()
    }

    /// The same under the sky, where a wall is the root of an island. Its overhang cannot be climbed.
    fn islands(&self) -> Vec<Range<i32>> {
        let (mut rock, mut end) = (vec![0..0; self.columns.len()], 0);
        for run in self.columns.chunk_by(|a, b| a.is_wall == b.is_wall) {
            let first = end;
            end += run.len();
            if !run[0].is_wall {
                continue;
            }
            let under = first.saturating_sub(OVERHANG.len())..rock.len().min(end + OVERHANG.len());
            let clear = self.columns[under.clone()].iter().map(|it| it.top).min().unwrap_or(0);
            for x in under {
                let beside = first.saturating_sub(x).max((x + 1).saturating_sub(end));
                let rise = beside.checked_sub(1).map(|place| OVERHANG[place]);
                rock[x] = clear - ISLAND_DEPTH..rise.map_or(run[0].top, |rise| clear - rise);
            }
        }
        rock
    }

    /// The `map` key, and the tables of the objects.
    pub fn write(mut self) -> String {
        let overhead = if self.is_cave { self.roof() } else { self.islands() };
        let room = if self.is_cave { 5 } else { ISLAND_DEPTH + 2 };
        let top = self.columns.iter().map(|column| column.top).min().unwrap_or(0) - room;
        let bottom =
            self.columns.iter().filter_map(|column| column.floor).max().unwrap_or(0) + BEDROCK;
        let mut text = String::from("map = '''\n");
        for y in top..bottom {
            let letter = |(x, (column, rock)): (i32, (&Column, &Range<i32>))| {
                let is_rock = column.floor.is_some_and(|floor| y >= floor) || rock.contains(&y);
                self.letters.get(&(x, y)).copied().unwrap_or(if is_rock { '#' } else { ' ' })
            };
            let row: String = (0..).zip(self.columns.iter().zip(&overhead)).map(letter).collect();
            text.extend([row.trim_end(), "\n"]);
        }
        text += "'''\n";
        text.extend(self.objects.iter().map(|object| object.table(top)));
        text
    }
}

impl Object {
    /// For a map whose first row is `top`.
    fn table(&self, top: i32) -> String {
        let in_dots = |[x, y]: &[f32; 2]| format!("{}, {}", x * TILE, (y - top as f32) * TILE);
        let stops = Vec::from_iter(self.stops.iter().map(in_dots));
        let mut text = format!("\n[[{}]]\n", self.kind);
        if let Some([width, height]) = self.size {
            text += &format!("rect = [{}, {}, {}]\n", stops[0], width * TILE, height * TILE);
        }
        if stops.len() > 1 {
            text += &format!("path = [[{}]]\n", stops.join("], ["));
        } else if self.size.is_none() {
            text += &format!("at = [{}]\n", stops[0]);
        }
        text + &self.settings
    }
}
