//! Converts TOML values to the level's types, with a message for each possible mistake.

use std::fmt::Display;

use toml_edit::{Item, Table, TableLike, Value as Toml};

use super::color;
use super::problem::{Diagnostics, suggest};
use super::syntax::{TomlEntry, entries};
use super::tuning::{Slot, Tuning};
use crate::geom::{Rect, Vec2, vec2};
use crate::object::kinds::sign::ACTIONS;
use crate::util::units::{MAX_COORDINATE, Unit};

/// The largest side of a player. Collision work grows with the tiles that the body covers.
const MAX_PLAYER: f32 = 256.0;

/// Looks up a marker in the map by its digit.
type Markers<'a, T> = &'a dyn Fn(usize) -> Option<T>;

fn offset(value: &Toml) -> usize {
    value.span().map_or(0, |span| span.start)
}

impl Diagnostics<'_> {
    /// Reports an error at `value`.
    fn reject<T>(&mut self, value: &Toml, message: impl Display) -> Option<T> {
        self.fail(offset(value), message)
    }

    /// A table's entries that are among `known`, each once; the others are reported.
    pub fn known_entries<'t>(
        &mut self,
        table: &'t dyn TableLike,
        known: &[&str],
    ) -> Vec<TomlEntry<'t>> {
        let mut kept: Vec<TomlEntry<'t>> = Vec::new();
        for entry in entries(table) {
            let key = entry.key.as_str();
            if !known.contains(&key) {
                self.unknown(&entry, known);
            } else if !entry.item.is_array_of_tables() && kept.iter().any(|old| old.key == key) {
                self.error(entry.key_at, format_args!("`{key}` is given twice; keep one"));
            } else {
                kept.push(entry);
            }
        }
        kept
    }

    fn unknown(&mut self, TomlEntry { key, key_at, .. }: &TomlEntry, known: &[&str]) {
        if self.errors.len() >= super::problem::MAX_PROBLEMS {
            return;
        }
        // Mistaken keys, the key of this table that they probably mean, and the advice.
        let box_advice = "a box is given as `rect = [x, y, width, height]`";
        let hints = [
            ("size width height at x y", "rect", box_advice),
            ("size width height", "radius", "its size is its `radius`"),
            ("size width height", "player_size", "did you mean `player_size`?"),
            ("hero", "hero-idle", "did you mean `hero-idle`?"),
            ("rect x y start", "at", "it is placed by its middle, as `at = [x, y]`"),
        ];
        let non_level_keys = ["like", "sky", "fringe", "frames", "coin", "shape", "levels", "file"];
        let in_level = !non_level_keys.iter().any(|key| known.contains(key));
        let pack_keys =
            if known.contains(&"gravity") { "title author ending credits finale" } else { "" };
        let lists_key = |keys: &str| keys.split(' ').any(|name| name == key);
        let meant = hints.iter().find(|(keys, own, _)| lists_key(keys) && known.contains(own));
        let message = if let Some((.., advice)) = meant {
            format!("unknown key `{key}` here; {advice}")
        } else if in_level && Tuning::KEYS.contains(&key.as_str()) {
            format!("unknown key `{key}` here; it belongs under [physics]")
        } else if in_level && (super::read::KEYS.contains(&key.as_str()) || lists_key(pack_keys)) {
            format!("unknown key `{key}` here; it belongs at the top, before any [table]")
        } else {
            suggest("key", key, known.iter().copied())
        };
        self.error(*key_at, message);
    }

    pub fn value<'t>(&mut self, entry: &TomlEntry<'t>) -> Option<&'t Toml> {
        let key = &entry.key;
        let value = entry.item.as_value();
        value.or_else(|| self.fail(entry.key_at, format_args!("write `{key} = ...`, not a table")))
    }

    pub fn table<'t>(&mut self, entry: &TomlEntry<'t>) -> Option<&'t dyn TableLike> {
        let message = format_args!("write [{}], with single brackets", entry.key);
        entry.item.as_table_like().or_else(|| self.fail(entry.key_at, message))
    }

    /// The tables of an array of them, each with its offset.
    pub fn tables<'t>(&mut self, entry: &TomlEntry<'t>) -> Option<Vec<(&'t dyn TableLike, usize)>> {
        let inline = |value: &'t Toml| Some((value.as_inline_table()? as _, offset(value)));
        let tables = match entry.item {
            Item::ArrayOfTables(tables) => {
                let start = |table: &Table| table.span().map_or(entry.key_at, |span| span.start);
                Some(tables.iter().map(|table| (table as _, start(table))).collect())
            }
            other => other.as_array().and_then(|array| array.iter().map(inline).collect()),
        };
        let message = format_args!("write [[{}]], with double brackets", entry.key);
        tables.or_else(|| self.fail(entry.key_at, message))
    }

    /// Checks the `format` key, and returns whether the file can be read. `what` names its type.
    pub fn format(&mut self, table: &Table, what: &str, newest: i64) -> bool {
        let entries = entries(table);
        let Some(entry) = entries.iter().find(|entry| entry.key == "format") else { return true };
        match entry.item.as_integer().map(|whole| whole as f64).or(entry.item.as_float()) {
            Some(format) if format > newest as f64 => {
                let newer = format_args!(
                    "this {what} is in format {format}, and this dotdash reads up to format {newest}; update dotdash"
                );
                self.error(entry.value_at, newer);
                return false;
            }
            Some(format) if format >= 1.0 && format.fract() == 0.0 => {}
            _ => self.error(entry.value_at, format_args!("`format` takes the number {newest}")),
        }
        true
    }

    pub fn number(&mut self, key: &str, value: &Toml, unit: Unit) -> Option<f32> {
        let number = match value {
            Toml::Integer(whole) => *whole.value() as f64,
            Toml::Float(float) => *float.value(),
            other => {
                let hint = match other.as_str() {
                    Some(text) if text.contains(',') => {
                        ": no quotes, and a point for a decimal comma"
                    }
                    Some(_) => ", with no quotes",
                    None => "",
                };
                return self.reject(value, format_args!("`{key}` takes a number{hint}"));
            }
        };
        let (min, max, what) = unit.range();
        if !number.is_finite() {
            self.reject(value, format_args!("`{key}` must be a finite number"))
        } else if number < 0.0 && min == 0.0 {
            self.reject(value, format_args!("`{key}` is {what}, which cannot be negative"))
        } else if number < min.into() || number > max.into() {
            let sign = if min < 0.0 { "±" } else { "" };
            let limit = super::read::with_commas(max as usize);
            let message = format!("`{key}` is {what}, and the limit for that is {sign}{limit}");
            self.reject(value, message)
        } else if matches!(unit, Unit::Count | Unit::Phases) && number.fract() != 0.0 {
            self.reject(value, format_args!("`{key}` is {what}, so it takes a whole number"))
        } else {
            Some(number as f32)
        }
    }

    pub fn numbers<const N: usize>(
        &mut self,
        key: &str,
        value: &Toml,
        parts: [(&str, Unit); N],
    ) -> Option<[f32; N]> {
        let Some(array) = value.as_array().filter(|array| array.len() == N) else {
            let names = parts.map(|part| part.0).join(", ");
            let surplus = value.as_array().is_some_and(|array| array.len() > N);
            let hint = if surplus { "; if one has a decimal comma, use a point" } else { "" };
            return self.reject(value, format_args!("`{key}` takes {N} numbers, [{names}]{hint}"));
        };
        let read = |(value, (_, unit))| self.number(key, value, unit);
        let numbers: Vec<_> = array.iter().zip(parts).map(read).collect();
        numbers.into_iter().collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    pub fn point(&mut self, key: &str, value: &Toml) -> Option<Vec2> {
        self.numbers(key, value, [("x", Unit::Coordinate), ("y", Unit::Coordinate)]).map(Vec2::from)
    }

    pub fn size(&mut self, key: &str, value: &Toml) -> Option<Vec2> {
        let size = self.numbers(key, value, [("width", Unit::Length), ("height", Unit::Length)])?;
        self.check_size(key, value, size.into())
    }

    fn check_size(&mut self, key: &str, value: &Toml, size: Vec2) -> Option<Vec2> {
        if size.min_element() <= 0.0 {
            return self.reject(value, format_args!("`{key}` needs a width and a height above 0"));
        }
        Some(size)
    }

    /// `[x, y, width, height]`; or by markers, whose tiles `marker` looks up: `"1"`, `["1", "2"]`
    /// or `["1", width, height]`.
    pub fn rect(&mut self, key: &str, value: &Toml, marker: Markers<Rect>) -> Option<Rect> {
        use Unit::{Coordinate, Length};
        let parts = [("x", Coordinate), ("y", Coordinate), ("width", Length), ("height", Length)];
        let items = value.as_array().map_or(vec![value], |array| array.iter().take(5).collect());
        let [x, y, width, height] = match items[..] {
            [only] if only.is_str() => return self.marker(key, only, marker),
            [a, b] if a.is_str() => {
                return Some(self.marker(key, a, marker)?.union(self.marker(key, b, marker)?));
            }
            [corner, width, height] if corner.is_str() => {
                let Vec2 { x, y } = self.marker(key, corner, marker)?.min;
                [x, y, self.number(key, width, Length)?, self.number(key, height, Length)?]
            }
            _ => self.numbers(key, value, parts)?,
        };
        self.check_size(key, value, vec2(width, height))?;
        let rect = Rect::new(x, y, width, height);
        if rect.max.max_element() > MAX_COORDINATE {
            return self
                .reject(value, "this box reaches beyond the limit for a coordinate, ±65,536");
        }
        Some(rect)
    }

    pub fn text<'t>(&mut self, key: &str, value: &'t Toml) -> Option<&'t str> {
        value.as_str().or_else(|| self.reject(value, format_args!("`{key}` takes text in quotes")))
    }

    /// Text for a player to read, in which `{jump}` and the like stand for keys.
    pub fn sign_text(&mut self, key: &str, value: &Toml) -> Option<String> {
        let text: String = self.text(key, value)?.chars().take(1000).collect();
        let names = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let is_word = |name: &str| {
            !name.is_empty() && name.chars().all(|letter| letter.is_alphabetic() || letter == ' ')
        };
        for name in names.filter(|name| is_word(name) && !ACTIONS.contains(name)) {
            let hint = suggest("action", name, ACTIONS);
            self.warn(offset(value), format_args!("`{{{name}}}` will be shown as it is: {hint}"));
        }
        Some(text)
    }

    pub fn flag(&mut self, key: &str, value: &Toml) -> Option<bool> {
        let message = format_args!("`{key}` takes true or false, with no quotes");
        value.as_bool().or_else(|| self.reject(value, message))
    }

    /// The index of the value in `names`.
    pub fn choice(&mut self, key: &str, value: &Toml, names: &[&str]) -> Option<usize> {
        let text = self.text(key, value)?;
        let found = names.iter().position(|name| name.eq_ignore_ascii_case(text));
        found.or_else(|| self.reject(value, suggest("choice", text, names.iter().copied())))
    }

    pub fn color(&mut self, key: &str, value: &Toml) -> Option<[u8; 3]> {
        let text = self.text(key, value)?;
        color::parse(text).or_else(|| {
            let names = color::NAMES.iter().map(|entry| entry.0).chain(["#rrggbb"]);
            self.reject(value, suggest("colour", text, names))
        })
    }

    /// `[x, y]`, or a marker's digit, which `marker` looks up.
    pub fn position(&mut self, key: &str, value: &Toml, marker: Markers<Vec2>) -> Option<Vec2> {
        match value {
            Toml::String(_) | Toml::Integer(_) => self.marker(key, value, marker),
            _ => self.point(key, value),
        }
    }

    fn marker<T>(&mut self, key: &str, value: &Toml, marker: Markers<T>) -> Option<T> {
        let digit = match value {
            Toml::String(name) => name.value().trim().parse().ok(),
            other => other.as_integer().and_then(|digit| usize::try_from(digit).ok()),
        };
        let Some(digit) = digit.filter(|digit| (1..=9).contains(digit)) else {
            let message = format_args!("`{key}` takes markers, \"1\" to \"9\", or coordinates");
            return self.reject(value, message);
        };
        let message = format_args!("the map has no marker {digit}; put a {digit} in it");
        marker(digit).or_else(|| self.reject(value, message))
    }

    pub fn path(&mut self, key: &str, value: &Toml, marker: Markers<Vec2>) -> Option<Vec<Vec2>> {
        let Some(points) = value.as_array().filter(|points| points.len() >= 2) else {
            let message = format_args!("`{key}` takes two or more stops, as in [\"1\", [40, 8]]");
            return self.reject(value, message);
        };
        // Collecting twice reports every bad point, and not only the first.
        let points: Vec<_> = points.iter().map(|point| self.position(key, point, marker)).collect();
        points.into_iter().collect()
    }

    pub fn tuning(&mut self, table: &dyn TableLike, tuning: &mut Tuning) {
        for entry in self.known_entries(table, Tuning::KEYS) {
            let (key, Some(value)) = (&entry.key, self.value(&entry)) else { continue };
            match tuning.slot(key) {
                Some(Slot::Number(slot, unit)) => {
                    *slot = self.number(key, value, unit).unwrap_or(*slot)
                }
                Some(Slot::Flag(slot)) => *slot = self.flag(key, value).unwrap_or(*slot),
                Some(Slot::Size(slot)) => match self.size(key, value) {
                    Some(size) if size.min_element() < 1.0 || size.max_element() > MAX_PLAYER => {
                        let message = format!("each side of `{key}` is 1 to {MAX_PLAYER} dots");
                        self.error(entry.value_at, message);
                    }
                    size => *slot = size.unwrap_or(*slot),
                },
                None => {}
            }
        }
    }
}
