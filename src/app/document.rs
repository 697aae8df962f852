//! Changes to a level's text that leave the rest of it as its author wrote it.

use std::ops::Range;

use toml_edit::Value as Toml;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike};

use crate::geom::{Rect, Vec2, vec2};
use crate::level::read::map_rows;
use crate::level::{Level, TILE, syntax};
use crate::object::{Field, Kind, ObjectDef, ValueType};
use crate::util::units::TilePos;

/// The letters of a map, exactly as they are written.
#[derive(Clone, Debug, Default)]
pub struct MapText {
    rows: Vec<Vec<char>>,
}

impl MapText {
    pub fn of(text: &str) -> Self {
        let rows = locate_map(text).map(|found| found.rows).unwrap_or_default();
        Self { rows: rows.lines().map(|row| row.chars().collect()).collect() }
    }

    pub fn get(&self, (column, row): TilePos) -> char {
        let letter =
            || self.rows.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?);
        letter().copied().filter(|&letter| letter != '.' && !letter.is_whitespace()).unwrap_or(' ')
    }

    /// Writes a letter, growing right and down as needed.
    pub fn set(&mut self, cell: TilePos, letter: char) {
        let (Ok(column), Ok(row)) = (usize::try_from(cell.0), usize::try_from(cell.1)) else {
            return;
        };
        if self.get(cell).eq_ignore_ascii_case(&letter) {
            return;
        }
        self.rows.resize(self.rows.len().max(row + 1), Vec::new());
        let row = &mut self.rows[row];
        let empty = if row.contains(&'.') { '.' } else { ' ' };
        row.resize(row.len().max(column + 1), empty);
        row[column] = if letter == ' ' { empty } else { letter };
        while row.pop_if(|last| *last == ' ').is_some() {}
    }

    /// Each cell that is written, with its letter.
    pub fn cells(&self) -> impl Iterator<Item = (TilePos, char)> {
        let cells = (0..)
            .zip(&self.rows)
            .flat_map(|(row, letters)| (0..letters.len() as i32).map(move |column| (column, row)));
        cells.map(|cell| (cell, self.get(cell)))
    }

    pub fn find(&self, letter: char) -> Option<TilePos> {
        let mut rows = (0..).zip(&self.rows);
        rows.find_map(|(y, row)| Some((row.iter().position(|&c| c == letter)? as i32, y)))
    }

    /// Adds empty columns on the left and rows on top.
    pub fn pad(&mut self, (columns, rows): TilePos) {
        for row in self.rows.iter_mut().filter(|row| !row.is_empty()) {
            row.splice(..0, std::iter::repeat_n(' ', columns as usize));
        }
        self.rows.splice(..0, std::iter::repeat_n(Vec::new(), rows as usize));
    }

    /// `text` with these letters as its map.
    pub fn write(&self, text: &str) -> String {
        let rows: Vec<String> = self.rows.iter().map(String::from_iter).collect();
        let rows = rows.join("\n");
        let Some(found) = locate_map(text) else {
            return format!("map = '''\n{rows}\n'''\n{text}");
        };
        let (span, new) = match found.verbatim {
            // Only single quotes can hold a backslash, and only triple quotes a second row.
            Some(span) if found.allows_backslash || !rows.contains('\\') => {
                (span, rows + if found.rows.ends_with('\n') { "\n" } else { "" })
            }
            _ => (found.value, format!("'''\n{rows}\n'''")),
        };
        [&text[..span.start], &new, &text[span.end..]].concat()
    }
}

struct MapLocation {
    rows: String,
    /// The whole value, quotes included.
    value: Range<usize>,
    /// The rows, if they can be replaced where they stand.
    verbatim: Option<Range<usize>>,
    /// True for a bare map and a single-quoted string.
    allows_backslash: bool,
}

fn locate_map(text: &str) -> Option<MapLocation> {
    if !syntax::is_toml(text) {
        let (value, verbatim) = (0..text.len(), Some(0..text.len()));
        return Some(MapLocation { rows: text.into(), value, verbatim, allows_backslash: true });
    }
    let table = syntax::parse(text).0?;
    let map =
        syntax::entries(&table).into_iter().find(|entry| entry.key == "map")?.item.as_value()?;
    let ((rows, origin), value) = (map_rows(text, map)?, map.span()?);
    let verbatim = origin.filter(|&at| text[..at].ends_with('\n')).map(|at| at..at + rows.len());
    let allows_backslash = text[value.clone()].starts_with('\'');
    Some(MapLocation { rows: rows.into(), value, verbatim, allows_backslash })
}

/// The table that a key belongs to.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    Level,
    Physics,
    Object(&'a ObjectDef),
}

/// The tables of a level's text, open for changes.
pub struct LevelToml(DocumentMut);

impl LevelToml {
    /// A bare map becomes TOML, since it has no room for objects.
    pub fn of(text: &str) -> Option<Self> {
        syntax::is_toml(text).then(|| syntax::check_complexity(text)).transpose().ok()?;
        let wrapped = || format!("map = '''\n{}\n'''\n", text.trim_end());
        if syntax::is_toml(text) { text.parse() } else { wrapped().parse() }.ok().map(Self)
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    /// Adds an object with only its required keys, filling `area` or at its centre.
    pub fn add(&mut self, kind: Kind, area: Rect) {
        let mut table = InlineTable::new();
        if kind.is_box {
            table.insert("rect", numbers([area.min.x, area.min.y, area.size().x, area.size().y]));
        } else {
            table.insert("at", numbers(area.center().to_array()));
        }
        for &(key, text) in kind.initial_text {
            table.insert(key, text.into());
        }
        let key = key_as_written(self.0.as_table(), kind.name);
        match self.0.entry(&key).or_insert(ArrayOfTables::new().into()) {
            Item::ArrayOfTables(tables) => tables.push(table.into_table()),
            Item::Value(Toml::Array(values)) => values.push(table),
            _ => {}
        }
    }

    pub fn remove(&mut self, object: &ObjectDef) {
        match self.list(object) {
            Some((Item::ArrayOfTables(tables), index)) => drop(tables.remove(index)),
            Some((Item::Value(Toml::Array(values)), index)) => drop(values.remove(index)),
            _ => {}
        }
    }

    pub fn get(&mut self, owner: Owner, key: &str) -> Option<&Toml> {
        let table = self.table_of(owner)?;
        table.get(&key_as_written(table, key))?.as_value()
    }

    /// Sets a key, or with no value removes it.
    pub fn set(&mut self, owner: Owner, key: &str, value: Option<Toml>) {
        if matches!(owner, Owner::Physics) && value.is_some() {
            let name = key_as_written(self.0.as_table(), "physics");
            self.0.entry(&name).or_insert(toml_edit::table());
        }
        match (self.table_of(owner), value) {
            (Some(table), Some(value)) => set_key(table, key, value),
            (Some(table), None) => drop(table.remove(&key_as_written(table, key))),
            (None, _) => {}
        }
    }

    fn table_of(&mut self, owner: Owner) -> Option<&mut dyn TableLike> {
        match owner {
            Owner::Level => Some(self.0.as_table_mut()),
            Owner::Physics => {
                let name = key_as_written(self.0.as_table(), "physics");
                self.0.as_table_mut().get_mut(&name)?.as_table_like_mut()
            }
            Owner::Object(object) => self.table(object),
        }
    }

    /// Gives an object a new box, which for an object at a point has no size.
    pub fn set_rect(&mut self, object: &ObjectDef, area: Rect) {
        let (Vec2 { x, y }, size) = (area.min, area.size());
        let (key, value) = match object.kind.is_box {
            true => ("rect", numbers([x, y, size.x, size.y])),
            false => ("at", numbers([x, y])),
        };
        self.set(Owner::Object(object), key, Some(value));
    }

    /// Gives an object a new path. Waypoints that have not moved keep their markers.
    pub fn set_path(&mut self, object: &ObjectDef, path: &[Vec2]) {
        let old = self.get(Owner::Object(object), "path").and_then(Toml::as_array).cloned();
        let waypoint = |&point: &Vec2| {
            let kept = object.travel.path.iter().position(|&old| old == point);
            let kept = kept.and_then(|index| old.as_ref()?.get(index).cloned());
            kept.unwrap_or_else(|| numbers(point.to_array()))
        };
        let mut waypoints: Array = path.iter().map(waypoint).collect();
        waypoints.fmt();
        self.set(Owner::Object(object), "path", (path.len() > 1).then(|| waypoints.into()));
        // The path decides where the object starts, so no other key may say otherwise.
        match path {
            [_, _, ..] if !object.kind.is_box => self.set(Owner::Object(object), "at", None),
            [first, ..] if path.len() == 1 || *first != object.rect.min => {
                self.set_rect(object, object.rect.offset(first - object.rect.min))
            }
            _ => {}
        }
    }

    /// Moves every coordinate, for when the map has grown left or up. Markers move with the map.
    pub fn shift(&mut self, level: &Level, (columns, rows): TilePos) {
        let offset = vec2(columns as f32, rows as f32) * TILE;
        for object in &level.objects {
            let Some(table) = self.table(object) else { continue };
            for Field { key, value_type, .. } in object.kind.fields() {
                match (value_type, value_mut(table, key)) {
                    (ValueType::Rect | ValueType::Point, Some(value)) => shift(value, offset),
                    (ValueType::Path, Some(Toml::Array(waypoints))) => {
                        waypoints.iter_mut().for_each(|waypoint| shift(waypoint, offset))
                    }
                    _ => {}
                }
            }
        }
        for key in ["start", "size"] {
            if let Some(value) = value_mut(self.0.as_table_mut(), key) {
                shift(value, offset);
            }
        }
    }

    /// The list that an object is in, and its index there. A kind has several lists if its name is
    /// written in more than one case.
    fn list(&mut self, object: &ObjectDef) -> Option<(&mut Item, usize)> {
        let mut index = object.table_index?;
        let lists = Table::iter_mut(&mut self.0)
            .filter(|(key, _)| key.eq_ignore_ascii_case(object.kind.name));
        for (_, list) in lists {
            let tables = list.as_array_of_tables().map(ArrayOfTables::len);
            let length = tables.or(list.as_array().map(Array::len))?;
            if index < length {
                return Some((list, index));
            }
            index -= length;
        }
        None
    }

    fn table(&mut self, object: &ObjectDef) -> Option<&mut dyn TableLike> {
        let (list, index) = self.list(object)?;
        list.get_mut(index)?.as_table_like_mut()
    }
}

/// Whether the text has a level's `map` or `size`, however wrong it is otherwise.
pub fn has_map(text: &str) -> bool {
    let mut keys = text
        .lines()
        .filter_map(|line| Some(line.split_once('=')?.0.trim_matches([' ', '\t', '"', '\''])));
    keys.any(|key| key.eq_ignore_ascii_case("map") || key.eq_ignore_ascii_case("size"))
}

/// The key as the table writes it.
pub fn key_as_written(table: &dyn TableLike, key: &str) -> String {
    let mut keys = table.iter().map(|entry| entry.0);
    keys.find(|own| own.eq_ignore_ascii_case(key)).unwrap_or(key).into()
}

fn value_mut<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut Toml> {
    table.get_mut(&key_as_written(table, key))?.as_value_mut()
}

/// Sets a key, keeping its spelling and the comment after its value.
pub fn set_key(table: &mut dyn TableLike, key: &str, mut value: Toml) {
    let key = key_as_written(table, key);
    match table.get_mut(&key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(&key, Item::Value(value))),
    }
}

fn number(number: f32) -> Toml {
    // By way of its text, so that 0.1 stays 0.1 and whole numbers stay whole.
    number.to_string().parse().unwrap_or_else(|_| 0.into())
}

fn numbers<const N: usize>(values: [f32; N]) -> Toml {
    values.into_iter().map(number).collect::<Array>().into()
}

/// Adds `offset` to the first two numbers of an array.
fn shift(value: &mut Toml, offset: Vec2) {
    // A marker moves with the map, and what follows it is a size.
    let array = value.as_array_mut().filter(|array| !array.get(0).is_some_and(Toml::is_str));
    for (part, offset) in array.into_iter().flat_map(Array::iter_mut).zip(offset.to_array()) {
        if let Some(old) = part.as_float().or(part.as_integer().map(|whole| whole as f64)) {
            let decor = part.decor().clone();
            *part = number(old as f32 + offset);
            *part.decor_mut() = decor;
        }
    }
}
