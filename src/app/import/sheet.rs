//! A level taking shape, in tiles, whichever editor it comes from.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};

use super::guide::Guide;
use super::tables::{self, Properties};
use super::words::Meaning;
use crate::geom::{Rect, Vec2, vec2};
use crate::level::{Level, MAX_OBJECTS, MAX_TILES};

type Cell = (i32, i32);

/// The most cells that all layers and objects together may put down.
const MAX_WORK: usize = 10 * MAX_TILES;
const MAX_SIDE: f32 = 16_384.0;
/// How far something is moved up to get it out of the ground.
const LIFT: i32 = 8;

/// An object or an entity.
pub struct Thing {
    pub meaning: Meaning,
    pub area: Rect,
    /// Where its middle goes.
    pub path: Vec<Vec2>,
    pub properties: Properties,
}

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    pub properties: Properties,
    /// An infinite map has none, and is cut to what is on it.
    pub size: Option<Vec2>,
    /// By row and column.
    rows: BTreeMap<i32, BTreeMap<i32, char>>,
    things: Vec<Thing>,
    work: usize,
}

impl Sheet {
    /// Refuses a layer of this size before it is unpacked, if it is one too many. Gives its tiles.
    pub fn admit(&mut self, size: Vec2) -> Result<usize> {
        let tiles = size.max(Vec2::ZERO).element_product() as usize;
        ensure!(
            tiles <= MAX_TILES && size.max_element() <= MAX_SIDE,
            "it is {} x {} tiles, beyond the limit of 4,000,000, and 16,384 a side",
            size.x,
            size.y
        );
        self.work += tiles;
        ensure!(
            self.work <= MAX_WORK,
            "all layers together have more than the limit of 40,000,000 tiles"
        );
        Ok(tiles)
    }

    pub fn put(&mut self, cell: Cell, meaning: Meaning) -> Result<()> {
        match meaning {
            Meaning::Letter('@') | Meaning::Object(_) => {
                let area = Rect::new(cell.0 as f32, cell.1 as f32, 1.0, 1.0);
                return self.add(Thing { meaning, area, path: Vec::new(), properties: Vec::new() });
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

    /// Puts `meaning` in the cells of `area` whose middles are `inside`.
    pub fn fill(
        &mut self,
        area: Rect,
        meaning: Meaning,
        inside: impl Fn(Vec2) -> bool,
    ) -> Result<()> {
        // What is thinner than a tile still takes one.
        let first = area.min.round().min(area.center().floor());
        let end = area.max.round().max(first + 1.0);
        self.admit(end - first)?;
        for (x, y) in (first.y as i32..end.y as i32)
            .flat_map(|y| (first.x as i32..end.x as i32).map(move |x| (x, y)))
        {
            if inside(vec2(x as f32, y as f32) + 0.5) {
                self.put((x, y), meaning)?;
            }
        }
        Ok(())
    }

    pub fn add(&mut self, thing: Thing) -> Result<()> {
        if thing.meaning.fills() {
            return self.fill(thing.area, thing.meaning, |_| true);
        }
        ensure!(
            self.things.len() < 10 * MAX_OBJECTS,
            "it has far more objects than the limit of 10,000"
        );
        self.things.extend((!matches!(thing.meaning, Meaning::Nothing)).then_some(thing));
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
        let all = || cells.chain(self.things.iter().map(|thing| thing.area)).reduce(Rect::union);
        let Rect { min, max } =
            self.size.map(|max| Rect { min: Vec2::ZERO, max }).or_else(all).unwrap_or_default();
        Rect { min: min.floor(), max: max.ceil().max(min.floor() + 1.0) }
    }

    /// The text of the level.
    pub fn write(mut self, guide: &mut Guide) -> Result<String> {
        let bounds = self.bounds();
        ensure!(bounds.min.abs().max_element() < 1e6, "it lies too far from the origin");
        Self::default().admit(bounds.size())?;
        self.turn_spikes();
        let (start, tables) = self.place_things(bounds, guide);
        let settings = tables::of_level(&self.properties, guide);
        let mut text = String::from("format = 1\n");
        if !settings.lines().any(|line| line.starts_with("name =")) {
            text += &format!("name = {}\n", toml_edit::Value::from(self.name.replace('_', " ")));
        }
        text += &settings;
        text += &self.place_start(start, bounds, guide);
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
            guide.note("no exit was found", "a sandbox, until it is given an F", 1);
        }
        Ok(text)
    }

    /// Spikes point away from what they are on.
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

    /// Writes what can be a letter into the map. Returns the start, and the tables of the rest.
    fn place_things(&mut self, bounds: Rect, guide: &mut Guide) -> (Option<Cell>, String) {
        let things = std::mem::take(&mut self.things);
        let is = |thing: &Thing, name| matches!(thing.meaning, Meaning::Object(kind) if kind.name == name);
        let has_keys = things.iter().any(|thing| is(thing, "key"));
        let (mut start, mut tables) = (None, String::new());
        for thing @ Thing { meaning, area, path, properties } in &things {
            let (x, feet) = (area.center().x.floor() as i32, (area.max.y - 0.05).floor() as i32);
            let y = if matches!(meaning, Meaning::Letter('o')) {
                area.center().y.floor() as i32
            } else {
                feet
            };
            let is_inside = |&(x, y): &Cell| bounds.contains(vec2(x as f32, y as f32) + 0.5);
            let free = (0..=LIFT)
                .map(|up| (x, y.saturating_sub(up)))
                .filter(is_inside)
                .find(|&cell| " ~$".contains(self.get(cell)));
            let mut leave_out = |why| guide.note(meaning.describe(), format!("left out: {why}"), 1);
            match (*meaning, free) {
                (Meaning::Letter('@'), _) if start.is_some() => leave_out("there is one already"),
                (Meaning::Letter('@'), _) => start = Some((x, y)),
                (Meaning::Letter(letter), Some(cell)) => self.set(cell, letter),
                (Meaning::Letter(_), None) => leave_out("it is outside the map, or deep in rock"),
                _ if !area.touches(bounds.grow(8.0)) => leave_out("it is outside the map"),
                _ if is(thing, "door") && !has_keys => leave_out("no key would open it"),
                (Meaning::Object(kind), _) => {
                    let settings = tables::settings(kind, properties, guide);
                    let is_plain = settings.is_empty()
                        && path.len() < 2
                        && (!kind.is_box || area.size() == Vec2::ONE);
                    match kind.letter.zip(free).filter(|_| is_plain) {
                        Some((letter, cell)) => self.set(cell, letter),
                        None => {
                            // What stands on the ground there does so here, whatever its size.
                            let stands = !kind.is_box && kind.letter.is_some();
                            let place = if stands {
                                Rect::new(area.center().x - 0.5, area.max.y - 1.0, 1.0, 1.0)
                            } else {
                                *area
                            };
                            let shift = place.center() - area.center() - bounds.min;
                            let path: Vec<_> = path.iter().map(|&stop| stop + shift).collect();
                            tables += &(tables::heading(kind, place.offset(-bounds.min), &path)
                                + &settings);
                        }
                    }
                }
                (Meaning::Nothing, _) => {}
            }
        }
        (start, tables)
    }

    /// Writes `@` into the map. If there is no room for it, returns a line that gives the start.
    fn place_start(&mut self, given: Option<Cell>, bounds: Rect, guide: &mut Guide) -> String {
        let (left, top) = (bounds.min.x as i32, bounds.min.y as i32);
        let is_inside = |(x, y): Cell| bounds.contains(vec2(x as f32, y as f32) + 0.5);
        let has_room = |(x, y): Cell| {
            is_inside((x, y)) && " ~".contains(self.get((x, y))) && self.get((x, y - 1)) != '#'
        };
        let harms = |(x, y): Cell| {
            (-3..=3).any(|dx| (-1..=0).any(|dy| "^v<>W".contains(self.get((x + dx, y + dy)))))
        };
        let floors =
            self.cells().filter(|&(cell, letter)| "#=".contains(letter) && is_inside(cell));
        let safe =
            floors.map(|((x, y), _)| (x, y - 1)).filter(|&cell| has_room(cell) && !harms(cell));
        // Of the leftmost places the lowest, since a high one is often a roof.
        let distance = |&(x, y): &Cell| {
            given.map_or(i64::from(2 * x - y), |to| {
                i64::from(x.abs_diff(to.0)) + i64::from(y.abs_diff(to.1))
            })
        };
        let chosen = given.filter(|&cell| has_room(cell)).or_else(|| safe.min_by_key(distance));
        let what = if given.is_some() { "the start had no room" } else { "no start was found" };
        let Some(cell) = chosen else {
            let is_free = |&(x, y): &Cell| {
                has_room((x, y)) && is_inside((x, y + 1)) && self.get((x, y + 1)) == ' '
            };
            let mut all = (top..bounds.max.y as i32)
                .flat_map(|y| (left..bounds.max.x as i32).map(move |x| (x, y)));
            let Some((x, y)) = all.find(is_free) else {
                guide.note(what, "there is no room, so it is above the map", 1);
                return "start = [0, -8]\n".into();
            };
            guide.note(what, "there is no floor, so it is on a new plank `=`", 1);
            self.set((x, y), '@');
            self.set((x, y + 1), '=');
            return String::new();
        };
        if chosen != given {
            guide.note(
                what,
                format!("a safe one is in column {} and row {}", cell.0 - left, cell.1 - top),
                1,
            );
        }
        self.set(cell, '@');
        String::new()
    }
}
