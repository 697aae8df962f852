//! The ground as it is laid, column by column from the left, and the map that comes of it.

use std::collections::BTreeMap;

use crate::level::TILE;
use crate::sim::Random;

/// Room over a floor for a full jump.
const HEADROOM: i32 = 9;
const PIT_DEPTH: i32 = 4;
const BEDROCK: i32 = 3;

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
    pub tables: String,
    columns: Vec<Column>,
    letters: BTreeMap<(i32, i32), char>,
    /// Objects, whose rows can be given only once the map's top is known.
    objects: Vec<Object>,
}

/// A table whose places are in tiles.
struct Object {
    kind: &'static str,
    places: Vec<(&'static str, Vec<[f32; 2]>)>,
    size: Option<[f32; 2]>,
    settings: String,
}

impl Site {
    pub fn new(random: Random, difficulty: u32, is_cave: bool) -> Self {
        let (perches, tables, columns, letters, objects) = Default::default();
        Self {
            random,
            y: 0,
            difficulty,
            heat: 0.0,
            is_cave,
            perches,
            tables,
            columns,
            letters,
            objects,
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
        let mut places = Vec::from_iter(size.map(|_| ("rect", stops[..1].into())));
        match stops {
            [_] if size.is_some() => {}
            [_] => places.push(("at", stops.into())),
            _ => places.push(("path", stops.into())),
        }
        self.objects.push(Object { kind, places, size, settings });
    }

    /// The first open row of each column: a roof that keeps clear of the way, with a rough edge.
    fn roof(&mut self) -> Vec<Option<i32>> {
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
            let natural = clear.filter(|_| self.is_cave).map(|clear| clear - rough + closing);
            if column.is_wall { Some(column.top) } else { natural }
        };
        columns.iter().enumerate().map(&mut each).collect()
    }

    /// The `map` key, and the tables after it.
    pub fn write(mut self) -> String {
        let roof = self.roof();
        let top = self.columns.iter().map(|column| column.top).min().unwrap_or(0) - 5;
        let bottom =
            self.columns.iter().filter_map(|column| column.floor).max().unwrap_or(0) + BEDROCK;
        let mut text = String::from("map = '''\n");
        for y in top..bottom {
            let letter = |(x, (column, roof)): (i32, (&Column, &Option<i32>))| {
                let is_rock = column.floor.is_some_and(|floor| y >= floor)
                    || roof.is_some_and(|roof| y < roof);
                self.letters.get(&(x, y)).copied().unwrap_or(if is_rock { '#' } else { ' ' })
            };
            let row: String = (0..).zip(self.columns.iter().zip(&roof)).map(letter).collect();
            text.extend([row.trim_end(), "\n"]);
        }
        text += "'''\n";
        text += &self.tables;
        for Object { kind, places, size, settings } in &self.objects {
            text += &format!("\n[[{kind}]]\n");
            for (key, stops) in places {
                let stops =
                    stops.iter().map(|[x, y]| format!("{}, {}", x * TILE, (y - top as f32) * TILE));
                let stops = Vec::from_iter(stops).join("], [");
                text += &match (*key, size) {
                    ("rect", Some([width, height])) => {
                        format!("rect = [{stops}, {}, {}]\n", width * TILE, height * TILE)
                    }
                    ("path", _) => format!("path = [[{stops}]]\n"),
                    _ => format!("at = [{stops}]\n"),
                };
            }
            text += settings;
        }
        text
    }
}
