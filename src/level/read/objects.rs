//! Reading the tables of objects.

use toml_edit::TableLike;

use super::{Reader, grouped};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::syntax::Entry;
use crate::level::{MAX_OBJECTS, TILE};
use crate::object::{Field, Kind, Object, Placement, Takes, Travel, Value};

impl Reader<'_> {
    pub(super) fn too_many_objects(&mut self, at: usize) {
        if std::mem::replace(&mut self.whole, false) {
            self.report.error(
                at,
                format_args!(
                    "the level has more objects than the limit of {}",
                    grouped(MAX_OBJECTS)
                ),
            );
        }
    }

    pub(super) fn add(&mut self, object: Placement) -> bool {
        let room = self.level.objects.len() < MAX_OBJECTS;
        if room {
            self.level.objects.push(object)
        } else {
            self.too_many_objects(object.origin)
        }
        room
    }

    pub(super) fn objects(&mut self, kind: Kind, entry: &Entry) {
        let Some(tables) = self.report.tables(entry) else { return };
        let earlier =
            self.level.objects.iter().filter(|old| old.table.is_some() && old.kind == kind).count();
        for (index, (table, at)) in tables.into_iter().enumerate() {
            if let Some(object) = self.object(kind, table, at)
                && !self.add(Placement { table: Some(earlier + index), ..object })
            {
                break;
            }
        }
    }

    fn object(&mut self, kind: Kind, table: &dyn TableLike, at: usize) -> Option<Placement> {
        let (report, markers) = (&mut self.report, self.markers);
        let marker = |digit: usize| {
            markers[digit].map(|tile| if kind.is_box { tile.min } else { tile.center() })
        };
        let keys: Vec<_> = kind.fields().map(|field| field.key).collect();
        let errors = report.errors.len();
        let (mut place, mut values) = (None, Vec::new());
        for entry in report.known(table, &keys) {
            let field @ Field { key, takes, .. } = kind.fields().find(|it| it.key == entry.key)?;
            let Some(toml) = report.value(&entry) else { continue };
            let value = match takes {
                Takes::Rect | Takes::Point => {
                    place = match takes {
                        Takes::Rect => report.rect(key, toml, &|digit| markers[digit]),
                        _ => report.place(key, toml, &marker).map(|at| Rect::from_corners(at, at)),
                    };
                    continue;
                }
                Takes::Path => report.path(key, toml, &marker).map(Value::Path),
                Takes::Number(unit, _) => report.number(key, toml, unit).map(Value::Number),
                Takes::Flag => report.flag(key, toml).map(Value::Flag),
                Takes::Color | Takes::Pairing => report.color(key, toml).map(Value::Color),
                Takes::Choice(names) => report.choice(key, toml, names).map(Value::Choice),
                Takes::Sends | Takes::Hears => report.text(key, toml).map(|name| {
                    Value::Signal(self.signals.note(name, matches!(takes, Takes::Sends), entry.at))
                }),
                Takes::Text => report.wording(key, toml).map(Value::Text),
            };
            values.extend(value.map(|value| (field, value)));
        }

        let unnamed = |field: &Field| {
            matches!(field.takes, Takes::Sends)
                && values.iter().all(|value| value.0.key != field.key)
        };
        if let Some(field) = kind.fields().find(unnamed).filter(|_| report.errors.len() == errors) {
            report.warn(
                at,
                format_args!("this {} does nothing without a `{}`", kind.name, field.key),
            );
        }

        let mut object = Placement::new(kind, Rect::default(), values, at);
        let first_stop = object.travel.path.first().copied();
        let place =
            place.or(first_stop.filter(|_| !kind.is_box).map(|at| Rect::from_corners(at, at)));
        let Some(place) = place else {
            let explained = report.errors.len() > errors || !self.whole;
            return if explained {
                None
            } else {
                report.fail(at, format_args!("this {} needs `{}`", kind.name, keys[0]))
            };
        };
        if !kind.is_box && first_stop.is_some_and(|stop| stop != place.min) {
            report.warn(
                at,
                "`at` does nothing beside a `path`, whose first stop is where this starts",
            );
        }
        object.place =
            first_stop.map_or(place, |stop| Rect { min: stop, max: stop + place.size() });

        if kind.travels
            && first_stop.is_none()
            && kind.letter.is_none()
            && report.errors.len() == errors
        {
            // The keys between `path` and `phase`.
            let pace = &Travel::FIELDS[1..Travel::FIELDS.len() - 1];
            let given = object.values.iter().map(|value| value.0.key);
            for key in given.filter(|&key| pace.iter().any(|field| field.key == key)) {
                report.warn(at, format_args!("`{key}` does nothing without a `path`"));
            }
        }
        // The sky is open, so what hangs a little above the map is within reach.
        let within = Rect { min: vec2(0.0, -16.0 * TILE), max: self.level.size };
        if self.whole && !Object::new(&object).territory().touches(within) {
            let Vec2 { x, y } = self.level.size;
            report.warn(
                at,
                format_args!("this {} is outside the level, which is {x} x {y} dots", kind.name),
            );
        }
        Some(object)
    }
}
