//! The level being edited. Its text is the one truth: every change is a new text, which is read
//! again, so undo is exact and what is shown is what will be saved.

use std::path::Path;
use std::sync::Arc;

use toml_edit::Value;

use crate::app::document::{LevelToml, MapText, Owner};
use crate::app::store::watch::Watch;
use crate::app::store::{LevelEntry, error_summary};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::{Level, Problem, TILE, Tile, syntax};
use crate::object::{Kind, Object, ObjectDef};
use crate::sim::World;
use crate::util::flood_fill::flood_fill;
use crate::util::units::TilePos;

/// Letters by their places, counted from the cursor.
pub(super) type TileBlock = Vec<(TilePos, char)>;

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TileRect {
    pub first: TilePos,
    pub last: TilePos,
}

impl TileRect {
    pub fn between(a: TilePos, b: TilePos) -> Self {
        Self { first: (a.0.min(b.0), a.1.min(b.1)), last: (a.0.max(b.0), a.1.max(b.1)) }
    }

    pub fn cells(self) -> impl Iterator<Item = TilePos> {
        (self.first.1..=self.last.1)
            .flat_map(move |row| (self.first.0..=self.last.0).map(move |column| (column, row)))
    }

    /// The cells of a straight line between two, both included.
    pub fn line(from: TilePos, to: TilePos) -> impl Iterator<Item = TilePos> {
        let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
        let along = move |from: i32, to: i32, step: i32| {
            from + (2 * (to - from) * step + steps).div_euclid(2 * steps)
        };
        (0..=steps).map(move |step| (along(from.0, to.0, step), along(from.1, to.1, step)))
    }

    pub fn bounds(self) -> Rect {
        Tile::bounds(self.first.0, self.first.1).union(Tile::bounds(self.last.0, self.last.1))
    }
}

/// An object that has a table, by its place in the level's list, or one stop of its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Handle {
    pub object: usize,
    pub stop: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Draft {
    pub world: World,
    pub letters: MapText,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl Draft {
    pub fn new(text: &str, path: &Path) -> Self {
        let entry = LevelEntry::on_disk(path);
        let (mut level, errors) = Level::parse_lenient(text, &entry.stem());
        // A theme is mended elsewhere, so its faults must not hold up the editor.
        if let Err(broken) = entry.load_theme(&mut level, &mut Watch::default()) {
            let at = level.theme_file.as_ref().map_or(0, |file| file.1);
            level.warnings.push(Problem::at(text, at, &error_summary(&broken.into())));
        }
        let world = World::new(level);
        let warnings = if errors.is_empty() { world.warnings() } else { Vec::new() };
        Self { world, warnings, letters: MapText::of(text), errors }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.world.statics.level
    }

    pub fn text(&self) -> &str {
        &self.level().text
    }

    /// The text with these letters written. Cells must not be negative.
    pub fn with_letters(&self, changes: impl IntoIterator<Item = (TilePos, char)>) -> String {
        let (mut letters, mut changed, mut start_placed) = (self.letters.clone(), false, false);
        for (cell, letter) in changes {
            if letters.get(cell).eq_ignore_ascii_case(&letter) {
                continue;
            }
            // There is one start and one of each marker, so placing one moves it.
            if matches!(letter, '@' | '1'..='9') {
                letters.find(letter).into_iter().for_each(|old| letters.set(old, ' '));
            }
            letters.set(cell, letter);
            (changed, start_placed) = (true, start_placed || letter == '@');
        }
        let text = if changed { letters.write(self.text()) } else { self.text().into() };
        if start_placed && self.letters.find('@').is_none() && syntax::is_toml(&text) {
            return edit(&text, |tables| tables.set(Owner::Level, "start", None));
        }
        text
    }

    /// The text with room made on the left and on top.
    pub fn grown(&self, by: TilePos) -> String {
        let mut letters = self.letters.clone();
        letters.pad(by);
        let text = letters.write(self.text());
        if syntax::is_toml(&text) {
            edit(&text, |tables| tables.shift(self.level(), by))
        } else {
            text
        }
    }

    /// The cells that are joined to `from` and hold the same letter, within the map.
    pub fn flood(&self, from: TilePos) -> Vec<TilePos> {
        let (map, letter) = (&self.level().map, self.letters.get(from).to_ascii_uppercase());
        let mut seen = vec![false; (map.columns * map.rows) as usize];
        let mut found = Vec::new();
        flood_fill(from, |cell @ (column, row)| {
            let is_new = (0..map.columns).contains(&column)
                && (0..map.rows).contains(&row)
                && self.letters.get(cell).to_ascii_uppercase() == letter
                && !std::mem::replace(&mut seen[(row * map.columns + column) as usize], true);
            found.extend(is_new.then_some(cell));
            is_new
        });
        found
    }

    /// The object or the stop at a cell. A later stop lies on top of an object.
    pub fn part_at(&self, (column, row): TilePos) -> Option<Handle> {
        let tile = Tile::bounds(column, row);
        let holds = |point: Vec2| point.cmpge(tile.min).all() && point.cmplt(tile.max).all();
        let objects = || {
            self.level()
                .objects
                .iter()
                .enumerate()
                .filter(|(_, object)| object.table_index.is_some())
        };
        let stop = objects().find_map(|(object, found)| {
            let stop = found.travel.path.iter().skip(1).position(|&stop| holds(stop))?;
            Some(Handle { object, stop: Some(stop + 1) })
        });
        // An object at a point is picked by the inner half of its body.
        let margin = |it: &ObjectDef| {
            if it.kind.is_box { 0.0 } else { Object::new(it).home_rect().size().x / 4.0 }
        };
        let body = || {
            objects().rfind(|(_, found)| {
                found.rect.grow(margin(found)).intersects(tile) || holds(found.rect.min)
            })
        };
        stop.or_else(|| body().map(|(object, _)| Handle { object, stop: None }))
    }

    pub fn object(&self, index: usize) -> Option<&ObjectDef> {
        self.level().objects.get(index).filter(|object| object.table_index.is_some())
    }

    fn with_object(&self, index: usize, change: impl FnOnce(&mut LevelToml, &ObjectDef)) -> String {
        match self.object(index) {
            Some(object) => edit(self.text(), |tables| change(tables, object)),
            None => self.text().into(),
        }
    }

    pub fn with_new(&self, kind: Kind, place: Rect) -> String {
        edit(self.text(), |tables| tables.add(kind, place))
    }

    /// The text with the object whose letter is at `cell` given a table, so that it can have settings.
    pub fn with_table_for(&self, cell: TilePos) -> Option<String> {
        let middle = Tile::bounds(cell.0, cell.1).center();
        let object = self
            .level()
            .objects
            .iter()
            .find(|object| object.table_index.is_none() && object.rect.contains(middle))?;
        let [first, last] = [object.rect.min, object.rect.max - 0.5]
            .map(|corner| (Tile::index(corner.x), Tile::index(corner.y)));
        let text = self.with_letters(TileRect { first, last }.cells().map(|cell| (cell, ' ')));
        Some(edit(&text, |tables| tables.add(object.kind, object.rect)))
    }

    pub fn without(&self, part: Handle) -> String {
        self.with_object(part.object, |tables, object| match part.stop {
            Some(stop) => tables.route(
                object,
                &[&object.travel.path[..stop], &object.travel.path[stop + 1..]].concat(),
            ),
            None => tables.remove(object),
        })
    }

    pub fn with_moved(&self, part: Handle, (columns, rows): TilePos) -> String {
        let by = vec2(columns as f32, rows as f32) * TILE;
        self.with_object(part.object, |tables, object| {
            let mut path = object.travel.path.to_vec();
            match path.get_mut(part.stop.unwrap_or(0)) {
                Some(stop) => {
                    *stop += by;
                    tables.route(object, &path);
                }
                None => tables.place(object, object.rect.offset(by)),
            }
        })
    }

    /// The text with the object's path going on to a cell.
    pub fn with_stop(&self, index: usize, (column, row): TilePos) -> String {
        self.with_object(index, |tables, object| {
            let tile = Tile::bounds(column, row);
            let mut path = if object.travel.path.is_empty() {
                vec![object.rect.min]
            } else {
                object.travel.path.to_vec()
            };
            path.push(if object.kind.is_box { tile.min } else { tile.center() });
            tables.route(object, &path);
        })
    }

    pub fn with_value(&self, owner: Owner, key: &str, value: Option<Value>) -> String {
        edit(self.text(), |tables| tables.set(owner, key, value))
    }
}

fn edit(text: &str, change: impl FnOnce(&mut LevelToml)) -> String {
    let Some(mut tables) = LevelToml::of(text) else { return text.into() };
    change(&mut tables);
    tables.text()
}
