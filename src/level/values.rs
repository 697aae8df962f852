//! TOML values to the level's own, with a message for each way in which they can be wrong.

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

fn offset(value: &Toml) -> usize {
    value.span().map_or(0, |span| span.start)
}

impl Diagnostics<'_> {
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
        // What a key would have been here, had it been meant for this table.
        let meant = [
            (
                "size width height at x y",
                "rect",
                "a box is given as `rect = [x, y, width, height]`",
            ),
            ("size width height", "radius", "its size is its `radius`"),
            ("size width height", "player_size", "did you mean `player_size`?"),
            ("rect x y start", "at", "it is placed by its middle, as `at = [x, y]`"),
        ];
        let in_level = !["like", "sky", "fringe", "frames", "coin", "shape", "levels", "file"]
            .iter()
            .any(|key| known.contains(key));
        let meant = meant
            .iter()
            .find(|(keys, own, _)| keys.split(' ').any(|name| name == key) && known.contains(own));
        let message = if let Some((.., advice)) = meant {
            format!("unknown key `{key}` here; {advice}")
        } else if in_level && Tuning::KEYS.contains(&key.as_str()) {
            format!("unknown key `{key}` here; it belongs under [physics]")
        } else if in_level && super::read::KEYS.contains(&key.as_str()) {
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
        let tables = match entry.item {
            Item::ArrayOfTables(tables) => {
                let start = |table: &Table| table.span().map_or(entry.key_at, |span| span.start);
                Some(tables.iter().map(|table| (table as _, start(table))).collect())
            }
            other => other.as_array().and_then(|array| {
                array
                    .iter()
                    .map(|value| Some((value.as_inline_table()? as _, offset(value))))
                    .collect()
            }),
        };
        let message = format_args!("write [[{}]], with double brackets", entry.key);
        tables.or_else(|| self.fail(entry.key_at, message))
    }

    /// Whether the rest of a `what` can be read, going by its `format`.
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
        let at = offset(value);
        let number = match value {
            Toml::Integer(whole) => *whole.value() as f64,
            Toml::Float(float) => *float.value(),
            Toml::String(text) if text.value().contains(',') => {
                return self.fail(
                    at,
                    format_args!(
                        "`{key}` takes a number: no quotes, and a point for a decimal comma"
                    ),
                );
            }
            Toml::String(_) => {
                return self.fail(at, format_args!("`{key}` takes a number, with no quotes"));
            }
            _ => return self.fail(at, format_args!("`{key}` takes a number")),
        };
        let (least, most, what) = unit.range();
        if !number.is_finite() {
            self.fail(at, format_args!("`{key}` must be a finite number"))
        } else if number < 0.0 && least == 0.0 {
            self.fail(at, format_args!("`{key}` is {what}, which cannot be negative"))
        } else if number < least.into() || number > most.into() {
            let sign = if least < 0.0 { "±" } else { "" };
            let limit = super::read::grouped(most as usize);
            self.fail(
                at,
                format_args!("`{key}` is {what}, and the limit for that is {sign}{limit}"),
            )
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
            return self
                .fail(offset(value), format_args!("`{key}` takes {N} numbers, [{names}]{hint}"));
        };
        let numbers =
            array.iter().zip(parts).map(|(value, (_, unit))| self.number(key, value, unit));
        let numbers: Vec<_> = numbers.collect();
        numbers.into_iter().collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    pub fn point(&mut self, key: &str, value: &Toml) -> Option<Vec2> {
        self.numbers(key, value, [("x", Unit::Coordinate), ("y", Unit::Coordinate)]).map(Vec2::from)
    }

    pub fn size(&mut self, key: &str, value: &Toml) -> Option<Vec2> {
        let size = self.numbers(key, value, [("width", Unit::Length), ("height", Unit::Length)])?;
        self.sized(key, value, size.into())
    }

    fn sized(&mut self, key: &str, value: &Toml, size: Vec2) -> Option<Vec2> {
        if size.min_element() <= 0.0 {
            return self
                .fail(offset(value), format_args!("`{key}` needs a width and a height above 0"));
        }
        Some(size)
    }

    /// `[x, y, width, height]`; or by markers, whose tiles `marker` looks up: `"1"`, `["1", "2"]`
    /// or `["1", width, height]`.
    pub fn rect(
        &mut self,
        key: &str,
        value: &Toml,
        marker: &impl Fn(usize) -> Option<Rect>,
    ) -> Option<Rect> {
        use Unit::{Coordinate, Length};
        let items: Vec<_> =
            value.as_array().map_or(vec![value], |array| array.iter().take(5).collect());
        let [x, y, width, height] = match items[..] {
            [only] if only.is_str() => return self.marker(key, only, marker),
            [one, other] if one.is_str() => {
                return Some(
                    self.marker(key, one, marker)?.union(self.marker(key, other, marker)?),
                );
            }
            [corner, width, height] if corner.is_str() => {
                let Vec2 { x, y } = self.marker(key, corner, marker)?.min;
                [x, y, self.number(key, width, Length)?, self.number(key, height, Length)?]
            }
            _ => self.numbers(
                key,
                value,
                [("x", Coordinate), ("y", Coordinate), ("width", Length), ("height", Length)],
            )?,
        };
        self.sized(key, value, vec2(width, height))?;
        let rect = Rect::new(x, y, width, height);
        if rect.max.max_element() > MAX_COORDINATE {
            return self.fail(
                offset(value),
                "this box reaches beyond the limit for a coordinate, ±65,536",
            );
        }
        Some(rect)
    }

    pub fn text<'t>(&mut self, key: &str, value: &'t Toml) -> Option<&'t str> {
        value
            .as_str()
            .or_else(|| self.fail(offset(value), format_args!("`{key}` takes text in quotes")))
    }

    /// Text for a player to read, in which `{jump}` and the like stand for keys.
    pub fn sign_text(&mut self, key: &str, value: &Toml) -> Option<String> {
        let text: String = self.text(key, value)?.chars().take(1000).collect();
        let names = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let is_word = |name: &str| {
            !name.is_empty() && name.chars().all(|letter| letter.is_alphabetic() || letter == ' ')
        };
        for name in names.filter(|name| is_word(name) && !ACTIONS.contains(name)) {
            self.warn(
                offset(value),
                format_args!(
                    "`{{{name}}}` will be shown as it is: {}",
                    suggest("action", name, ACTIONS)
                ),
            );
        }
        Some(text)
    }

    pub fn flag(&mut self, key: &str, value: &Toml) -> Option<bool> {
        let message = format_args!("`{key}` takes true or false, with no quotes");
        value.as_bool().or_else(|| self.fail(offset(value), message))
    }

    /// The place of the value among `names`.
    pub fn choice(&mut self, key: &str, value: &Toml, names: &[&str]) -> Option<usize> {
        let text = self.text(key, value)?;
        let found = names.iter().position(|name| name.eq_ignore_ascii_case(text));
        found.or_else(|| self.fail(offset(value), suggest("choice", text, names.iter().copied())))
    }

    pub fn color(&mut self, key: &str, value: &Toml) -> Option<[u8; 3]> {
        let text = self.text(key, value)?;
        color::parse(text).or_else(|| {
            let names = color::NAMES.iter().map(|entry| entry.0).chain(["#rrggbb"]);
            self.fail(offset(value), suggest("colour", text, names))
        })
    }

    /// `[x, y]`, or a marker's digit, which `marker` looks up.
    pub fn place(
        &mut self,
        key: &str,
        value: &Toml,
        marker: &impl Fn(usize) -> Option<Vec2>,
    ) -> Option<Vec2> {
        match value {
            Toml::String(_) | Toml::Integer(_) => self.marker(key, value, marker),
            _ => self.point(key, value),
        }
    }

    fn marker<T>(
        &mut self,
        key: &str,
        value: &Toml,
        marker: &impl Fn(usize) -> Option<T>,
    ) -> Option<T> {
        let digit = match value {
            Toml::String(name) => name.value().trim().parse().ok(),
            other => other.as_integer().and_then(|digit| usize::try_from(digit).ok()),
        };
        match digit.filter(|digit| (1..=9).contains(digit)) {
            Some(digit) => marker(digit).or_else(|| {
                self.fail(
                    offset(value),
                    format_args!("the map has no marker {digit}; put a {digit} in it"),
                )
            }),
            None => self.fail(
                offset(value),
                format_args!("`{key}` takes markers, \"1\" to \"9\", or coordinates"),
            ),
        }
    }

    pub fn path(
        &mut self,
        key: &str,
        value: &Toml,
        marker: &impl Fn(usize) -> Option<Vec2>,
    ) -> Option<Vec<Vec2>> {
        let Some(stops) = value.as_array().filter(|stops| stops.len() >= 2) else {
            return self.fail(
                offset(value),
                format_args!("`{key}` takes two or more stops, as in [\"1\", [40, 8]]"),
            );
        };
        let stops: Vec<_> = stops.iter().map(|stop| self.place(key, stop, marker)).collect();
        stops.into_iter().collect()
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
                        self.error(
                            entry.value_at,
                            format_args!("each side of `{key}` is 1 to {MAX_PLAYER} dots"),
                        );
                    }
                    size => *slot = size.unwrap_or(*slot),
                },
                None => {}
            }
        }
    }
}
