//! The level being edited. Its text is the source of truth: every change makes a new text, which
//! is parsed again, so undo is exact and what is shown is what will be saved.

use std::path::Path;
use std::sync::Arc;

use toml_edit::Value;

use crate::app::document::{LevelToml, MapText, Owner};
use crate::app::store::watch::Watch;
use crate::app::store::{LevelEntry, error_summary};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::read::read;
use crate::level::{Level, Problem, TILE, Tile, syntax};
use crate::object::{Kind, Object, ObjectDef};
use crate::sim::World;
use crate::util::flood_fill::flood_fill;
use crate::util::units::TilePos;

/// Map letters, with positions relative to the cursor.
pub(super) type TileBlock = Vec<(TilePos, char)>;

pub(super) fn tile_at(point: Vec2) -> TilePos {
    (Tile::index(point.x), Tile::index(point.y))
}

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

/// The index of an object that has a TOML table, and optionally of a waypoint on its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Handle {
    pub object: usize,
    pub waypoint: Option<usize>,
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
        let inherited = entry.inherited(&mut Watch::default());
        let (inherited, mut broken) = inherited
            .map_or_else(|error| (<_>::default(), vec![(None, error)]), |it| (it, Vec::new()));
        let (mut level, errors) = read(text, &entry.stem(), &inherited.defaults);
        for file in level.attached_files.clone() {
            let error = entry.attach(&file, &mut level, &inherited, &mut Watch::default()).err();
            broken.extend(error.map(|error| (file.at, error)));
        }
        // These are mended in another file, so they are only warnings here.
        for (at, error) in broken {
            level.warnings.push(Problem::at(text, at.unwrap_or(0), &error_summary(&error.into())));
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

    /// The text with columns added on the left and rows on top.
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

    /// The object or waypoint at a cell. Waypoints after the first take priority over objects.
    pub fn handle_at(&self, (column, row): TilePos) -> Option<Handle> {
        let tile = Tile::bounds(column, row);
        let in_tile = |point: Vec2| point.cmpge(tile.min).all() && point.cmplt(tile.max).all();
        let indexed = self.level().objects.iter().enumerate();
        let mut objects = indexed.filter(|(_, object)| object.table_index.is_some());
        let waypoint = objects.clone().find_map(|(object, found)| {
            let waypoint =
                found.travel.path.iter().skip(1).position(|&waypoint| in_tile(waypoint))?;
            Some(Handle { object, waypoint: Some(waypoint + 1) })
        });
        // An object at a point is picked by the inner half of its body.
        let margin = |def: &ObjectDef| {
            if def.kind.is_box { 0.0 } else { Object::new(def).home_rect().size().x / 4.0 }
        };
        let is_hit =
            |def: &ObjectDef| def.rect.grow(margin(def)).intersects(tile) || in_tile(def.rect.min);
        waypoint.or_else(|| {
            Some(Handle { object: objects.rfind(|(_, def)| is_hit(def))?.0, waypoint: None })
        })
    }

    pub fn object(&self, index: usize) -> Option<&ObjectDef> {
        self.level().objects.get(index).filter(|object| object.table_index.is_some())
    }

    pub fn with_object(
        &self,
        index: usize,
        change: impl FnOnce(&mut LevelToml, &ObjectDef),
    ) -> String {
        match self.object(index) {
            Some(object) => edit(self.text(), |tables| change(tables, object)),
            None => self.text().into(),
        }
    }

    pub fn with_new(&self, kind: Kind, rect: Rect) -> String {
        edit(self.text(), |tables| tables.add(kind, rect))
    }

    /// The text with the map letter at `cell` turned into a table, which can hold properties.
    pub fn with_table_for(&self, cell: TilePos) -> Option<String> {
        let middle = Tile::bounds(cell.0, cell.1).center();
        let mut lettered =
            self.level().objects.iter().filter(|object| object.table_index.is_none());
        let object = lettered.find(|object| object.rect.contains(middle))?;
        let [first, last] = [object.rect.min, object.rect.max - 0.5].map(tile_at);
        let text = self.with_letters(TileRect { first, last }.cells().map(|cell| (cell, ' ')));
        Some(edit(&text, |tables| tables.add(object.kind, object.rect)))
    }

    pub fn without(&self, handle: Handle) -> String {
        self.with_object(handle.object, |tables, object| match handle.waypoint {
            Some(waypoint) => {
                let path = &object.travel.path;
                tables.set_path(object, &[&path[..waypoint], &path[waypoint + 1..]].concat());
            }
            None => tables.remove(object),
        })
    }

    pub fn with_moved(&self, handle: Handle, (columns, rows): TilePos) -> String {
        let by = vec2(columns as f32, rows as f32) * TILE;
        self.with_object(handle.object, |tables, object| {
            let mut path = object.travel.path.to_vec();
            match path.get_mut(handle.waypoint.unwrap_or(0)) {
                Some(waypoint) => {
                    *waypoint += by;
                    tables.set_path(object, &path);
                }
                None => tables.set_rect(object, object.rect.offset(by)),
            }
        })
    }

    /// The text with a waypoint appended to the object's path.
    pub fn with_waypoint(&self, index: usize, (column, row): TilePos) -> String {
        self.with_object(index, |tables, object| {
            let tile = Tile::bounds(column, row);
            let mut path = object.travel.path.to_vec();
            if path.is_empty() {
                path.push(object.rect.min);
            }
            path.push(if object.kind.is_box { tile.min } else { tile.center() });
            tables.set_path(object, &path);
        })
    }

    pub fn with_value(&self, owner: Owner, key: &str, value: Option<Value>) -> String {
        edit(self.text(), |tables| tables.set(owner, key, value))
    }
}

pub(super) fn edit(text: &str, change: impl FnOnce(&mut LevelToml)) -> String {
    let Some(mut tables) = LevelToml::of(text) else { return text.into() };
    change(&mut tables);
    tables.text()
}
