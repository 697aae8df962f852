//! A level under construction, in tiles, from either editor.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};

use super::mapping::Mapping;
use super::meaning::Meaning;
use super::tables::{self, Properties};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::{Level, MAX_OBJECTS, MAX_TILES};
use crate::object::Kind;

type Cell = (i32, i32);

/// The most cells that all layers and objects together may put down.
const MAX_TOTAL_TILES: usize = 10 * MAX_TILES;
const MAX_SIDE: f32 = 16_384.0;
/// The most rows that an entity is moved up to get it out of the ground.
const MAX_LIFT: i32 = 8;

/// A Tiled object or an LDtk entity.
pub struct Entity {
    pub meaning: Meaning,
    pub area: Rect,
    /// The waypoints of its centre.
    pub path: Vec<Vec2>,
    pub properties: Properties,
}

impl Entity {
    /// The start of the entity's table, in a map whose corner is `origin`.
    fn heading(&self, kind: Kind, origin: Vec2) -> String {
        // An object that stands on the ground keeps its feet there, whatever its size.
        let feet = Rect::new(self.area.center().x - 0.5, self.area.max.y - 1.0, 1.0, 1.0);
        let area = if !kind.is_box && kind.letter.is_some() { feet } else { self.area };
        let shift = area.center() - self.area.center() - origin;
        let path: Vec<_> = self.path.iter().map(|&point| point + shift).collect();
        tables::heading(kind, area.offset(-origin), &path)
    }
}

#[derive(Default)]
pub struct Draft {
    pub name: String,
    pub properties: Properties,
    /// `None` for an infinite map, which is cropped to its contents.
    pub size: Option<Vec2>,
    /// By row and column.
    rows: BTreeMap<i32, BTreeMap<i32, char>>,
    entities: Vec<Entity>,
    total_tiles: usize,
}

fn center((x, y): Cell) -> Vec2 {
    vec2(x as f32, y as f32) + 0.5
}

/// Row by row.
fn cells_in(Rect { min, max }: Rect) -> impl Iterator<Item = Cell> {
    (min.y as i32..max.y as i32)
        .flat_map(move |y| (min.x as i32..max.x as i32).map(move |x| (x, y)))
}

impl Draft {
    /// Counts a layer against the size limits before it is unpacked. Returns its number of tiles.
    pub fn reserve(&mut self, size: Vec2) -> Result<usize> {
        let (tiles, Vec2 { x, y }) = (size.max(Vec2::ZERO).element_product() as usize, size);
        let fits = tiles <= MAX_TILES && size.max_element() <= MAX_SIDE;
        ensure!(fits, "it is {x} x {y} tiles, beyond the limit of 4,000,000, and 16,384 a side");
        self.total_tiles += tiles;
        let fits = self.total_tiles <= MAX_TOTAL_TILES;
        ensure!(fits, "all layers together have more than the limit of 40,000,000 tiles");
        Ok(tiles)
    }

    pub fn put(&mut self, cell: Cell, meaning: Meaning) -> Result<()> {
        match meaning {
            Meaning::Letter('@') | Meaning::Object(_) => {
                let area = Rect::new(cell.0 as f32, cell.1 as f32, 1.0, 1.0);
                return self.add(Entity {
                    meaning,
                    area,
                    path: Vec::new(),
                    properties: Vec::new(),
                });
            }
            // Whatever the order of the layers, solid stays solid, and water gives way.
            Meaning::Letter(letter) => match self.get(cell) {
                '#' => {}
                old if old != ' ' && letter == '~' => {}
                _ => self.set(cell, letter),
            },
            Meaning::Nothing => {}
        }
        Ok(())
    }

    /// Puts `tile` in the cells of `area` whose centres pass `mask`.
    pub fn fill(&mut self, area: Rect, tile: Meaning, mask: impl Fn(Vec2) -> bool) -> Result<()> {
        // An area thinner than a tile still fills one.
        let first = area.min.round().min(area.center().floor());
        let end = area.max.round().max(first + 1.0);
        self.reserve(end - first)?;
        let mut cells = cells_in(Rect { min: first, max: end }).filter(|&cell| mask(center(cell)));
        cells.try_for_each(|cell| self.put(cell, tile))
    }

    pub fn add(&mut self, entity: Entity) -> Result<()> {
        if entity.meaning.fills() {
            return self.fill(entity.area, entity.meaning, |_| true);
        }
        let has_room = self.entities.len() < 10 * MAX_OBJECTS;
        ensure!(has_room, "it has far more objects than the limit of 10,000");
        self.entities.extend((!matches!(entity.meaning, Meaning::Nothing)).then_some(entity));
        Ok(())
    }

    fn get(&self, (column, row): Cell) -> char {
        self.rows.get(&row).and_then(|row| row.get(&column)).copied().unwrap_or(' ')
    }

    fn set(&mut self, (column, row): Cell, letter: char) {
        self.rows.entry(row).or_default().insert(column, letter);
    }

    fn cells(&self) -> impl Iterator<Item = (Cell, char)> {
        self.rows.iter().flat_map(|(&y, row)| row.iter().map(move |(&x, &letter)| ((x, y), letter)))
    }

    fn bounds(&self) -> Rect {
        let cells = self.cells().map(|((x, y), _)| Rect::new(x as f32, y as f32, 1.0, 1.0));
        let all =
            || cells.chain(self.entities.iter().map(|entity| entity.area)).reduce(Rect::union);
        let Rect { min, max } =
            self.size.map(|max| Rect { min: Vec2::ZERO, max }).or_else(all).unwrap_or_default();
        Rect { min: min.floor(), max: max.ceil().max(min.floor() + 1.0) }
    }

    /// The text of the level.
    pub fn write(mut self, mapping: &mut Mapping) -> Result<String> {
        let bounds = self.bounds();
        ensure!(bounds.min.abs().max_element() < 1e6, "it lies too far from the origin");
        Self::default().reserve(bounds.size())?;
        self.turn_spikes();
        let (start, tables) = self.place_entities(bounds, mapping);
        let settings = tables::level_settings(&self.properties, mapping);
        let mut text = String::from("format = 1\n");
        if !settings.lines().any(|line| line.starts_with("name =")) {
            text += &format!("name = {}\n", toml_edit::Value::from(self.name.replace('_', " ")));
        }
        text += &settings;
        text += &self.place_start(start, bounds, mapping);
        text += "map = '''\n";
        for y in bounds.min.y as i32..bounds.max.y as i32 {
            let mut row: String =
                (bounds.min.x as i32..bounds.max.x as i32).map(|x| self.get((x, y))).collect();
            // A full stop in the corner keeps the map at its size.
            if y + 1 == bounds.max.y as i32 && row.ends_with(' ') {
                row.replace_range(row.len() - 1.., ".");
            }
            text.extend([row.trim_end(), "\n"]);
        }
        text += &format!("'''\n{tables}");
        let level =
            Level::parse(&text, "").map_err(|error| anyhow!("{}", error.errors[0].message))?;
        if !level.has_goal() {
            mapping.note("no exit was found", "a sandbox, until it is given an F", 1);
        }
        Ok(text)
    }

    /// Points spikes away from the surface that they are on.
    fn turn_spikes(&mut self) {
        let sides = [((0, 1), '^'), ((0, -1), 'v'), ((1, 0), '<'), ((-1, 0), '>')];
        let turned = |((x, y), _): (Cell, _)| {
            let below = self.get((x, y + 1));
            let side = sides.iter().find(|((dx, dy), _)| self.get((x + dx, y + dy)) == '#')?;
            let in_a_row = [-1, 1].iter().any(|dx| self.get((x + dx, y)) == '^') && side.0.0 != 0;
            (below != '=' && !in_a_row).then_some(((x, y), side.1))
        };
        let turned: Vec<_> = self.cells().filter(|cell| cell.1 == '^').filter_map(turned).collect();
        turned.into_iter().for_each(|(cell, letter)| self.set(cell, letter));
    }

    /// Writes each entity that can be a letter into the map. Returns the start, and the others'
    /// tables.
    fn place_entities(&mut self, bounds: Rect, mapping: &mut Mapping) -> (Option<Cell>, String) {
        let entities = std::mem::take(&mut self.entities);
        let is = |entity: &Entity, name| matches!(entity.meaning, Meaning::Object(kind) if kind.name == name);
        let has_keys = entities.iter().any(|entity| is(entity, "key"));
        let (mut start, mut tables) = (None, String::new());
        for entity @ Entity { meaning, area, path, properties } in &entities {
            let is_coin = matches!(meaning, Meaning::Letter('o'));
            let x = area.center().x.floor() as i32;
            let y = if is_coin { area.center().y } else { area.max.y - 0.05 }.floor() as i32;
            let is_free =
                |&cell: &Cell| bounds.contains(center(cell)) && " ~$".contains(self.get(cell));
            let free = (0..=MAX_LIFT).map(|up| (x, y.saturating_sub(up))).find(is_free);
            let mut leave_out =
                |why| mapping.note(&meaning.describe(), &format!("left out: {why}"), 1);
            match (*meaning, free) {
                (Meaning::Letter('@'), _) if start.is_some() => leave_out("there is one already"),
                (Meaning::Letter('@'), _) => start = Some((x, y)),
                (Meaning::Letter(letter), Some(cell)) => self.set(cell, letter),
                (Meaning::Letter(_), None) => leave_out("it is outside the map, or deep in rock"),
                _ if !area.touches(bounds.grow(8.0)) => leave_out("it is outside the map"),
                _ if is(entity, "door") && !has_keys => leave_out("no key would open it"),
                (Meaning::Object(kind), _) => {
                    let settings = tables::settings(kind, properties, mapping);
                    let fits_cell = path.len() < 2 && (!kind.is_box || area.size() == Vec2::ONE);
                    match kind.letter.zip(free).filter(|_| settings.is_empty() && fits_cell) {
                        Some((letter, cell)) => self.set(cell, letter),
                        None => tables += &(entity.heading(kind, bounds.min) + &settings),
                    }
                }
                (Meaning::Nothing, _) => {}
            }
        }
        (start, tables)
    }

    /// Writes `@` into the map. If there is no room for it, returns a line that gives the start.
    fn place_start(&mut self, given: Option<Cell>, bounds: Rect, mapping: &mut Mapping) -> String {
        let is_inside = |cell| bounds.contains(center(cell));
        let has_room = |(x, y): Cell| {
            is_inside((x, y)) && " ~".contains(self.get((x, y))) && self.get((x, y - 1)) != '#'
        };
        let near_hazard = |(x, y): Cell| {
            (-3..=3).any(|dx| (-1..=0).any(|dy| "^v<>W".contains(self.get((x + dx, y + dy)))))
        };
        let floors = self.cells().filter(|&(cell, tile)| "#=".contains(tile) && is_inside(cell));
        let standing = floors.map(|((x, y), _)| (x, y - 1));
        let safe = standing.filter(|&cell| has_room(cell) && !near_hazard(cell));
        // Prefer the lowest of the leftmost cells, since a high one is often a roof.
        let distance = |&(x, y): &Cell| match given {
            Some(to) => i64::from(x.abs_diff(to.0)) + i64::from(y.abs_diff(to.1)),
            None => i64::from(2 * x - y),
        };
        let chosen = given.filter(|&cell| has_room(cell)).or_else(|| safe.min_by_key(distance));
        let what = if given.is_some() { "the start had no room" } else { "no start was found" };
        let Some(cell) = chosen else {
            let is_free = |&(x, y): &Cell| {
                has_room((x, y)) && is_inside((x, y + 1)) && self.get((x, y + 1)) == ' '
            };
            let Some((x, y)) = cells_in(bounds).find(is_free) else {
                mapping.note(what, "there is no room, so it is above the map", 1);
                return "start = [0, -8]\n".into();
            };
            mapping.note(what, "there is no floor, so it is on a new plank `=`", 1);
            self.set((x, y), '@');
            self.set((x, y + 1), '=');
            return String::new();
        };
        if chosen != given {
            let (column, row) = (cell.0 - bounds.min.x as i32, cell.1 - bounds.min.y as i32);
            mapping.note(what, &format!("a safe one is in column {column} and row {row}"), 1);
        }
        self.set(cell, '@');
        String::new()
    }
}
