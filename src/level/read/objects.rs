//! Reading the tables of objects.

use toml_edit::TableLike;

use super::{LevelParser, grouped};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::syntax::TomlEntry;
use crate::level::{MAX_OBJECTS, TILE};
use crate::object::{Field, Kind, Object, ObjectDef, Travel, Value, ValueType};

impl LevelParser<'_> {
    pub(super) fn too_many_objects(&mut self, at: usize) {
        if std::mem::replace(&mut self.whole, false) {
            self.diagnostics.error(
                at,
                format_args!(
                    "the level has more objects than the limit of {}",
                    grouped(MAX_OBJECTS)
                ),
            );
        }
    }

    pub(super) fn add(&mut self, object: ObjectDef) -> bool {
        let room = self.level.objects.len() < MAX_OBJECTS;
        if room {
            self.level.objects.push(object)
        } else {
            self.too_many_objects(object.source_offset)
        }
        room
    }

    pub(super) fn objects(&mut self, kind: Kind, entry: &TomlEntry) {
        let Some(tables) = self.diagnostics.tables(entry) else { return };
        let earlier = self
            .level
            .objects
            .iter()
            .filter(|old| old.table_index.is_some() && old.kind == kind)
            .count();
        for (index, (table, at)) in tables.into_iter().enumerate() {
            if let Some(object) = self.object(kind, table, at)
                && !self.add(ObjectDef { table_index: Some(earlier + index), ..object })
            {
                break;
            }
        }
    }

    fn object(&mut self, kind: Kind, table: &dyn TableLike, at: usize) -> Option<ObjectDef> {
        let (diagnostics, markers) = (&mut self.diagnostics, self.markers);
        let marker = |digit: usize| {
            markers[digit].map(|tile| if kind.is_box { tile.min } else { tile.center() })
        };
        let keys: Vec<_> = kind.fields().map(|field| field.key).collect();
        let errors = diagnostics.errors.len();
        let (mut place, mut values) = (None, Vec::new());
        for entry in diagnostics.known_entries(table, &keys) {
            let field @ Field { key, value_type: takes, .. } =
                kind.fields().find(|it| it.key == entry.key)?;
            let Some(toml) = diagnostics.value(&entry) else { continue };
            let value = match takes {
                ValueType::Rect | ValueType::Point => {
                    place = match takes {
                        ValueType::Rect => diagnostics.rect(key, toml, &|digit| markers[digit]),
                        _ => diagnostics
                            .place(key, toml, &marker)
                            .map(|at| Rect::from_corners(at, at)),
                    };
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
                    diagnostics.text(key, toml).map(|name| {
                        Value::Signal(self.signals.note(
                            name,
                            matches!(takes, ValueType::SignalOut),
                            entry.value_at,
                        ))
                    })
                }
                ValueType::Text => diagnostics.sign_text(key, toml).map(Value::Text),
            };
            values.extend(value.map(|value| (field, value)));
        }

        let unnamed = |field: &Field| {
            matches!(field.value_type, ValueType::SignalOut)
                && values.iter().all(|value| value.0.key != field.key)
        };
        if let Some(field) =
            kind.fields().find(unnamed).filter(|_| diagnostics.errors.len() == errors)
        {
            diagnostics.warn(
                at,
                format_args!("this {} does nothing without a `{}`", kind.name, field.key),
            );
        }

        let mut object = ObjectDef::new(kind, Rect::default(), values, at);
        let first_stop = object.travel.path.first().copied();
        let place =
            place.or(first_stop.filter(|_| !kind.is_box).map(|at| Rect::from_corners(at, at)));
        let Some(place) = place else {
            let explained = diagnostics.errors.len() > errors || !self.whole;
            return if explained {
                None
            } else {
                diagnostics.fail(at, format_args!("this {} needs `{}`", kind.name, keys[0]))
            };
        };
        if !kind.is_box && first_stop.is_some_and(|stop| stop != place.min) {
            diagnostics.warn(
                at,
                "`at` does nothing beside a `path`, whose first stop is where this starts",
            );
        }
        object.rect = first_stop.map_or(place, |stop| Rect { min: stop, max: stop + place.size() });

        if kind.can_have_path
            && first_stop.is_none()
            && kind.letter.is_none()
            && diagnostics.errors.len() == errors
        {
            // The keys between `path` and `phase`.
            let pace = &Travel::FIELDS[1..Travel::FIELDS.len() - 1];
            let given = object.values.iter().map(|value| value.0.key);
            for key in given.filter(|&key| pace.iter().any(|field| field.key == key)) {
                diagnostics.warn(at, format_args!("`{key}` does nothing without a `path`"));
            }
        }
        // The sky is open, so what hangs a little above the map is within reach.
        let within = Rect { min: vec2(0.0, -16.0 * TILE), max: self.level.size };
        if self.whole && !Object::new(&object).travel_bounds().touches(within) {
            let Vec2 { x, y } = self.level.size;
            diagnostics.warn(
                at,
                format_args!("this {} is outside the level, which is {x} x {y} dots", kind.name),
            );
        }
        Some(object)
    }
}
