//! Turns a finished draft into the text of a level, and notes what it lacks.

use anyhow::{Result, anyhow};
use glam::Affine2;

use super::cells;
use super::draft::{Draft, Entity, square};
use super::mapping::{Concern, Mapping};
use super::meaning::Meaning;
use super::outline::Outline;
use super::tables::{self, toml_string};
use crate::geom::{Rect, Vec2};
use crate::level::Level;
use crate::object::Kind;
use crate::util::units::TilePos;

/// The most rows that an entity is moved up to get it out of the ground.
const MAX_LIFT: i32 = 8;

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

impl Draft {
    /// The text of the level.
    pub fn write(mut self, mapping: &mut Mapping) -> Result<String> {
        let bounds = self.enter(self.bounds.unwrap_or_default())?;
        self.cells.turn_spikes();
        let counts = [
            (
                self.cells.turn_slopes(),
                Concern::Guessed,
                "slopes that faced a wall",
                "turned round",
            ),
            (self.outside, Concern::Dropped, "terrain outside the map", "left out"),
            (self.buried, Concern::Dropped, "tiles under solid ones", "left out"),
        ];
        for (count, concern, what, became) in counts.into_iter().filter(|it| it.0 > 0) {
            mapping.note(concern, what, became, count);
        }
        if self.cells.with("#=/\\").next().is_none() {
            mapping.note(
                Concern::Missing,
                "no ground was found",
                "import with --as 'LAYER=solid'",
                1,
            );
        }
        let (start, tables) = self.place_entities(bounds, mapping)?;
        self.cells.merge("F");
        self.cells.merge("C");
        let settings = tables::level_settings(&self.properties, mapping);
        let mut text = String::from("format = 1\n");
        if !settings.lines().any(|line| line.starts_with("name =")) {
            text += &format!("name = {}\n", toml_string(&self.name.replace('_', " ")));
        }
        text += &settings;
        text += &self.place_start(start, bounds, mapping);
        text += "map = '''\n";
        for y in bounds.min.y as i32..bounds.max.y as i32 {
            let mut row: String = (bounds.min.x as i32..bounds.max.x as i32)
                .map(|x| self.cells.get((x, y)))
                .collect();
            // A full stop in the corner keeps the map at its size.
            if y + 1 == bounds.max.y as i32 && row.ends_with(' ') {
                row.replace_range(row.len() - 1.., ".");
            }
            text.extend([row.trim_end(), "\n"]);
        }
        text += &format!("'''\n{tables}");
        Level::parse(&text, "").map_err(|error| anyhow!("{}", error.errors[0].message))?;
        self.check_goal(mapping);
        self.check_scale(mapping);
        Ok(text)
    }

    fn check_goal(&self, mapping: &mut Mapping) {
        match self.cells.with("F").count() {
            0 => {
                let name = mapping.likely_exit.take().unwrap_or("NAME".into());
                let advice =
                    format!("a sandbox; add an object called Exit, or import with --as '{name}=F'");
                mapping.note(Concern::Missing, "no exit was found", &advice, 1)
            }
            1 => {}
            flags => mapping.note(Concern::Guessed, "flags", "any of them ends the level", flags),
        }
    }

    /// Suggests a scale if the map was made for a player of another height than our two tiles.
    fn check_scale(&self, mapping: &mut Mapping) {
        let is_solid = |x, y| self.cells.get((x, y)) == '#';
        let floors = || self.cells.with("#").filter(|&(x, y)| !is_solid(x, y - 1));
        let is_low = |&(x, y): &TilePos| {
            is_solid(x, y - 2) && !is_solid(x - 1, y - 1) && !is_solid(x + 1, y - 1)
        };
        let low = floors().filter(is_low).count();
        let (concern, what, factor) = match self.hero_height {
            Some(height @ 3.5..) => {
                (Concern::Guessed, format!("its player is {height:.0} tiles high"), 0.5)
            }
            Some(1.5..) => return,
            _ if low > 0 && (self.hero_height.is_some() || 30 * low > floors().count()) => {
                (Concern::Guessed, "some passages are one tile high".into(), 2.0)
            }
            Some(_) => (Concern::None, "its player is one tile high".into(), 2.0),
            None => return,
        };
        let scale = if factor < 1.0 && self.scale > 1.0 {
            (self.scale / 2.0).floor()
        } else {
            self.scale * factor
        };
        if (0.25..=8.0).contains(&scale) {
            let advice = format!(
                "our player is two; try `import --scale {scale}`, or the property tile_scale"
            );
            mapping.note(concern, &what, &advice, 1);
        }
    }

    /// Writes each entity that can be a letter into the map. Returns the start, and the others'
    /// tables.
    fn place_entities(
        &mut self,
        bounds: Rect,
        mapping: &mut Mapping,
    ) -> Result<(Option<TilePos>, String)> {
        let mut entities = std::mem::take(&mut self.entities);
        entities.sort_by_key(|entity| entity.meaning.is('@') && entity.is_guess);
        let has_keys = entities.iter().any(|entity| entity.meaning.is_kind("key"));
        let (mut start, mut tables) = (None, String::new());
        for entity @ Entity { meaning, area, path, properties, .. } in &entities {
            let mut leave_out = |why| {
                mapping.note(Concern::Dropped, &meaning.describe(), &format!("left out: {why}"), 1)
            };
            if !area.touches(bounds.grow(8.0)) && !meaning.is('@') {
                leave_out("it is outside the map");
                continue;
            }
            let foot = if meaning.is('o') {
                area.center()
            } else {
                area.center().with_y(area.max.y - 0.05)
            };
            let (x, y) = cells::at(bounds.grow(99.0).closest_point(foot));
            let is_free = |&cell: &TilePos| {
                let letter = self.cells.get(cell);
                let is_shared = meaning.is(letter) && letter != 'o';
                bounds.contains(square(cell).center()) && (" ~$".contains(letter) || is_shared)
            };
            let free = (0..=MAX_LIFT).map(|up| (x, y - up)).find(is_free);
            match (*meaning, free) {
                (Meaning::Letter('@'), _) if start.is_some() => leave_out("there is one already"),
                (Meaning::Letter('@'), _) => start = Some((x, y)),
                (Meaning::Letter(letter), Some(cell)) => {
                    self.cells.set(cell, letter);
                    // Its whole area, so that the parts of one exit touch, and are merged.
                    if letter == 'F' && cell == (x, y) && area.size().min_element() >= 1.0 {
                        let all = self.stamp(
                            *meaning,
                            &[Outline::rect(*area)],
                            Affine2::IDENTITY,
                            self.clip,
                        )?;
                        let empty = Vec::from_iter(
                            all.into_iter().filter(|it| self.cells.get(it.0) == ' '),
                        );
                        self.put(&empty, Vec2::ZERO)?;
                    }
                }
                (Meaning::Letter(_), None) => leave_out("it is outside the map, or deep in rock"),
                _ if meaning.is_kind("door") && !has_keys => leave_out("no key would open it"),
                (Meaning::Object(kind), _) => {
                    let settings = tables::settings(kind, properties, mapping);
                    if path.len() >= 2 && !kind.can_have_path {
                        let what = format!("the path of a {}", kind.name);
                        mapping.note(Concern::Dropped, &what, "left out: it cannot travel", 1);
                    }
                    let fits_cell = path.len() < 2 && (!kind.is_box || area.size() == Vec2::ONE);
                    match kind.letter.zip(free).filter(|_| settings.is_empty() && fits_cell) {
                        Some((letter, cell)) => self.cells.set(cell, letter),
                        None => tables += &(entity.heading(kind, bounds.min) + &settings),
                    }
                }
                (Meaning::Nothing, _) => {}
            }
        }
        Ok((start, tables))
    }

    /// Writes `@` into the map. If there is no room for it, returns a line that gives the start.
    fn place_start(
        &mut self,
        given: Option<TilePos>,
        bounds: Rect,
        mapping: &mut Mapping,
    ) -> String {
        let is_inside = |cell| bounds.contains(square(cell).center());
        let has_room = |(x, y): TilePos| {
            is_inside((x, y))
                && " ~".contains(self.cells.get((x, y)))
                && self.cells.get((x, y - 1)) != '#'
        };
        let near_hazard = |(x, y): TilePos| {
            (-3..=3).any(|dx| (-1..=0).any(|dy| "^v<>W".contains(self.cells.get((x + dx, y + dy)))))
        };
        let floors = self.cells.with("#=").filter(|&cell| is_inside(cell));
        let standing = floors.map(|(x, y)| (x, y - 1));
        let safe = standing.filter(|&cell| has_room(cell) && !near_hazard(cell));
        // Prefer the lowest of the leftmost cells, since a high one is often a roof.
        let distance = |&(x, y): &TilePos| match given {
            Some(to) => i64::from(x.abs_diff(to.0)) + i64::from(y.abs_diff(to.1)),
            None => i64::from(2 * x - y),
        };
        let chosen = given
            .filter(|&cell| has_room(cell))
            .or_else(|| safe.min_by_key(|cell| (distance(cell), cell.1, cell.0)));
        let what = if given.is_some() { "the start had no room" } else { "no start was found" };
        let Some(cell) = chosen else {
            let is_free = |&(x, y): &TilePos| {
                has_room((x, y)) && is_inside((x, y + 1)) && self.cells.get((x, y + 1)) == ' '
            };
            let Some((x, y)) = cells::all_in(bounds).find(is_free) else {
                mapping.note(Concern::Missing, what, "there is no room, so it is above the map", 1);
                return "start = [0, -8]\n".into();
            };
            mapping.note(
                Concern::Missing,
                what,
                "there is no floor, so it is on a new plank `=`",
                1,
            );
            self.cells.set((x, y), '@');
            self.cells.set((x, y + 1), '=');
            return String::new();
        };
        if chosen != given {
            let (column, row) = (cell.0 - bounds.min.x as i32, cell.1 - bounds.min.y as i32);
            mapping.note(
                Concern::Missing,
                what,
                &format!("a safe one is in column {column} and row {row}"),
                1,
            );
        }
        self.cells.set(cell, '@');
        String::new()
    }
}
