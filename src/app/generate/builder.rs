//! Builds a map column by column from the left, and writes it as a level's text.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::level::TILE;
use crate::sim::Random;

/// Room over a floor for a full jump.
const HEADROOM: i32 = 9;
const PIT_DEPTH: i32 = 4;
const BEDROCK: i32 = 3;
/// The rise of an island's underside in each column beside its root.
const OVERHANG: [i32; 7] = [0, 2, 3, 4, 4, 5, 6];
const ISLAND_DEPTH: i32 = 7;

#[derive(Clone, Copy)]
struct Column {
    /// The first solid row, unless the column is bottomless.
    floor: Option<i32>,
    /// The highest row that has to be open.
    top: i32,
    /// Whether rock comes down to `top` even outdoors, whatever the neighbouring columns.
    is_wall: bool,
}

pub(super) struct MapBuilder {
    pub random: Random,
    /// The row of the current floor. Rows count downward.
    pub y: i32,
    pub difficulty: u32,
    /// How hard the next piece is to be, from 0 to 1.
    pub intensity: f32,
    pub is_cave: bool,
    pub coin_spots: Vec<(i32, i32)>,
    columns: Vec<Column>,
    letters: BTreeMap<(i32, i32), char>,
    /// Objects, whose rows can be given only once the map's top is known.
    objects: Vec<Object>,
}

/// An object, with its positions and size in tiles.
struct Object {
    kind: &'static str,
    waypoints: Vec<[f32; 2]>,
    size: Option<[f32; 2]>,
    settings: String,
}

impl MapBuilder {
    pub fn new(random: Random, difficulty: u32, is_cave: bool) -> Self {
        let (coin_spots, columns, letters, objects) = Default::default();
        Self {
            random,
            y: 0,
            difficulty,
            intensity: 0.0,
            is_cave,
            coin_spots,
            columns,
            letters,
            objects,
        }
    }

    /// The next column to be laid.
    pub fn x(&self) -> i32 {
        self.columns.len() as i32
    }

    pub fn roll(&mut self, min: i32, max: i32) -> i32 {
        min + self.random.below((max - min + 1) as usize) as i32
    }

    /// Interpolates from `easy` to `hard` by the current intensity.
    pub fn scaled(&self, easy: i32, hard: i32) -> i32 {
        (easy as f32 + (hard - easy) as f32 * self.intensity).round() as i32
    }

    fn push(&mut self, count: i32, floor: Option<i32>) {
        let column = Column { floor, top: self.y - HEADROOM, is_wall: false };
        self.columns.extend((0..count).map(|_| column));
    }

    /// Level ground. Returns its first column.
    pub fn ground(&mut self, width: i32) -> i32 {
        self.sunken(width, 0)
    }

    /// Ground `depth` rows lower, under the same roof.
    pub fn sunken(&mut self, width: i32, depth: i32) -> i32 {
        self.push(width, Some(self.y + depth));
        self.x() - width
    }

    /// A pit: spiked in a cave, and bottomless outdoors.
    pub fn pit(&mut self, width: i32, extra_depth: i32) -> i32 {
        let (x, floor) = (self.x(), self.y + PIT_DEPTH + extra_depth);
        self.push(width, self.is_cave.then_some(floor));
        if self.is_cave {
            self.put(x, floor - 1, &"^".repeat(width as usize));
        }
        x
    }

    /// A slope that climbs `rise` rows, or descends if that is negative.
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
    pub fn raise_roof(&mut self, x: i32, row: i32) {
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

    /// Adds an object at one waypoint, or on a path through several.
    pub fn object(&mut self, kind: &'static str, waypoints: &[[f32; 2]], settings: String) {
        self.objects.push(Object { kind, waypoints: waypoints.into(), size: None, settings });
    }

    pub fn platform(&mut self, waypoints: &[[f32; 2]], size: [f32; 2], settings: String) {
        let size = Some(size);
        self.objects.push(Object { kind: "platform", waypoints: waypoints.into(), size, settings });
    }

    /// The rows of rock over each column of a cave: a rough roof that keeps clear of the route.
    fn roof(&mut self) -> Vec<Range<i32>> {
        let (mut rough, columns) = (0, self.columns.clone());
        let mut rock_over = |(x, column): (usize, &Column)| {
            rough = (rough + self.roll(0, 4) / 2 - i32::from(x % 3 > 0)).clamp(0, 3);
            let near = columns.iter().enumerate().skip(x.saturating_sub(12)).take(25).filter(
                |&(other, _)| columns[x.min(other)..=x.max(other)].iter().all(|it| !it.is_wall),
            );
            let clear =
                near.map(|(other, it)| it.top + 2 * (x.abs_diff(other) as i32 - 2).max(0)).min();
            // The roof comes down toward the ends of the level.
            let closing = (7 - 2 * x.min(columns.len() - 1 - x) as i32).max(0);
            i32::MIN..clear.map_or(column.top, |clear| clear - rough + closing)
        };
        columns.iter().enumerate().map(&mut rock_over).collect()
    }

    /// The rows of rock over each column outdoors, where a wall is the root of a floating island
    /// whose overhang cannot be climbed.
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
                let rise = beside.checked_sub(1).map(|index| OVERHANG[index]);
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
        let floors = self.columns.iter().filter_map(|column| column.floor);
        let bottom = floors.max().unwrap_or(0) + BEDROCK;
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
    /// The object's TOML table, in a map whose first row is `top`.
    fn table(&self, top: i32) -> String {
        let in_dots = |[x, y]: &[f32; 2]| format!("{}, {}", x * TILE, (y - top as f32) * TILE);
        let waypoints = Vec::from_iter(self.waypoints.iter().map(in_dots));
        let mut text = format!("\n[[{}]]\n", self.kind);
        if let Some([width, height]) = self.size {
            text += &format!("rect = [{}, {}, {}]\n", waypoints[0], width * TILE, height * TILE);
        }
        if waypoints.len() > 1 {
            text += &format!("path = [[{}]]\n", waypoints.join("], ["));
        } else if self.size.is_none() {
            text += &format!("at = [{}]\n", waypoints[0]);
        }
        text + &self.settings
    }
}
