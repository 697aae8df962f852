//! Reading the tables of objects.

use toml_edit::TableLike;

use super::{LevelParser, with_commas};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::syntax::TomlEntry;
use crate::level::{MAX_OBJECTS, TILE};
use crate::object::{Field, Kind, Object, ObjectDef, Travel, Value, ValueType};

impl LevelParser<'_> {
    pub(super) fn too_many_objects(&mut self, at: usize) {
        if std::mem::replace(&mut self.fully_read, false) {
            let limit = with_commas(MAX_OBJECTS);
            let message = format_args!("the level has more objects than the limit of {limit}");
            self.diagnostics.error(at, message);
        }
    }

    /// Returns whether there was room for the object.
    pub(super) fn add(&mut self, object: ObjectDef) -> bool {
        let room = self.level.objects.len() < MAX_OBJECTS;
        if room {
            self.level.objects.push(object)
        } else {
            self.too_many_objects(object.source_offset)
        }
        room
    }

    pub(super) fn read_objects(&mut self, kind: Kind, entry: &TomlEntry) {
        let Some(tables) = self.diagnostics.tables(entry) else { return };
        let is_sibling = |old: &&ObjectDef| old.table_index.is_some() && old.kind == kind;
        let earlier = self.level.objects.iter().filter(is_sibling).count();
        for (index, (table, at)) in tables.into_iter().enumerate() {
            if let Some(object) = self.read_object(kind, table, at)
                && !self.add(ObjectDef { table_index: Some(earlier + index), ..object })
            {
                break;
            }
        }
    }

    fn read_object(&mut self, kind: Kind, table: &dyn TableLike, at: usize) -> Option<ObjectDef> {
        let (diagnostics, markers) = (&mut self.diagnostics, self.markers);
        let marker = |digit: usize| {
            markers[digit].map(|tile| if kind.is_box { tile.min } else { tile.center() })
        };
        let keys: Vec<_> = kind.fields().map(|field| field.key).collect();
        let errors_before = diagnostics.errors.len();
        let point_rect = |at| Rect::from_corners(at, at);
        let (mut rect, mut values) = (None, Vec::new());
        for entry in diagnostics.known_entries(table, &keys) {
            let field = kind.fields().find(|field| field.key == entry.key)?;
            let (key, Some(toml)) = (field.key, diagnostics.value(&entry)) else { continue };
            let value = match field.value_type {
                ValueType::Rect => {
                    rect = diagnostics.rect(key, toml, &|digit| markers[digit]);
                    continue;
                }
                ValueType::Point => {
                    rect = diagnostics.position(key, toml, &marker).map(point_rect);
                    continue;
                }
                ValueType::Path => diagnostics.path(key, toml, &marker).map(Value::Path),
                ValueType::Number(unit, _) => {
                    diagnostics.number(key, toml, unit).map(Value::Number)
                }
                ValueType::Flag => diagnostics.flag(key, toml).map(Value::Flag),
                ValueType::Color | ValueType::KeyColor => {
                    diagnostics.color(key, toml).map(Value::Color)
                }
                ValueType::Choice(names) => diagnostics.choice(key, toml, names).map(Value::Choice),
                ValueType::SignalOut | ValueType::SignalIn => {
                    let sends = matches!(field.value_type, ValueType::SignalOut);
                    let intern = |name| self.signals.intern(name, sends, entry.value_at);
                    diagnostics.text(key, toml).map(intern).map(Value::Signal)
                }
                ValueType::Text => diagnostics.sign_text(key, toml).map(Value::Text),
            };
            values.extend(value.map(|value| (field, value)));
        }
        let (name, is_clean) = (kind.name, diagnostics.errors.len() == errors_before);
        let is_given = |field: &Field| values.iter().any(|value| value.0.key == field.key);
        let mut needed = kind.fields().filter(|it| kind.needs == Some(it.key));
        if is_clean && let Some(Field { key, .. }) = needed.find(|field| !is_given(field)) {
            diagnostics.warn(at, format_args!("this {name} does nothing without a `{key}`"));
        }

        let mut object = ObjectDef::new(kind, Rect::default(), values, at);
        let path_start = object.travel.path.first().copied();
        let Some(rect) = rect.or(path_start.filter(|_| !kind.is_box).map(point_rect)) else {
            if is_clean && self.fully_read {
                diagnostics.error(at, format_args!("this {name} needs `{}`", keys[0]));
            }
            return None;
        };
        if !kind.is_box && path_start.is_some_and(|start| start != rect.min) {
            let message =
                "`at` does nothing beside a `path`, whose first stop is where this starts";
            diagnostics.warn(at, message);
        }
        object.rect = path_start.map_or(rect, |min| Rect { min, max: min + rect.size() });

        if is_clean && kind.can_have_path && path_start.is_none() && kind.letter.is_none() {
            // The keys between `path` and `phase`.
            let path_only = &Travel::FIELDS[1..Travel::FIELDS.len() - 1];
            let given = object.values.iter().map(|value| value.0.key);
            for key in given.filter(|&key| path_only.iter().any(|field| field.key == key)) {
                diagnostics.warn(at, format_args!("`{key}` does nothing without a `path`"));
            }
        }
        // The sky is open, so an object a little above the map is within reach.
        let reachable = Rect { min: vec2(0.0, -16.0 * TILE), max: self.level.size };
        if self.fully_read && !Object::new(&object).travel_bounds().touches(reachable) {
            let Vec2 { x, y } = self.level.size;
            let message = format_args!("this {name} is outside the level, which is {x} x {y} dots");
            diagnostics.warn(at, message);
        }
        Some(object)
    }
}
