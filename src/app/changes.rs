//! What has changed between two versions of a level, in words and in the picture.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::output::counted;
use crate::canvas::Canvas;
use crate::geom::{Rect, Vec2};
use crate::level::{Level, Tile};
use crate::object::{Field, KINDS, Object, ObjectDef, Value, ValueType};
use crate::scene::palette::{CUT_OUT, FLAME, OVERLAY, WHITE, strong};

const MAX_LISTED: usize = 4;
const GLINT_TICKS: u32 = 90;

/// As in `gravity 480 → 100; 3 tiles changed`.
pub fn describe(old: &Level, new: &Level) -> String {
    let mut changes = Vec::new();
    let mut compare = |name: &str, old: String, new: String| {
        changes.extend((old != new).then(|| format!("{name} {old} → {new}")));
    };
    for ((key, old), (_, new)) in old.tuning.entries().zip(new.tuning.entries()) {
        compare(key, old, new);
    }
    let [old_values, new_values] = [old, new].map(|level| {
        let or_none = |number: Option<f32>| number.map_or("none".into(), |it| it.to_string());
        let (Vec2 { x, y }, rows) = (level.size, level.map.rows);
        let size = if rows > 0 {
            format!("{}x{rows} tiles", level.map.columns)
        } else {
            format!("{x}x{y}")
        };
        [("name", level.name().to_owned()), ("par", or_none(level.par)), ("size", size)]
    });
    for ((key, old), (_, new)) in old_values.into_iter().zip(new_values) {
        compare(key, old, new);
    }
    changes.extend((old.start != new.start).then(|| "start moved: {restart} restarts".into()));
    let tiles = changed_tiles(old, new, old.bounds().union(new.bounds())).count();
    changes.extend((tiles > 0).then(|| counted(tiles, "tile") + " changed"));
    changes.extend(object_changes(old, new));
    let is_same_theme = Arc::ptr_eq(&old.theme, &new.theme)
        || (old.theme.text.is_some() && old.theme.text == new.theme.text);
    changes.extend((!is_same_theme).then(|| "theme changed".into()));
    changes.extend((old.music != new.music).then(|| "music changed".into()));
    changes.extend(
        (old.restart_objects != new.restart_objects).then(|| "restart_objects changed".into()),
    );
    changes.extend((old.sight != new.sight).then(|| "sight changed".into()));
    if let Some(more @ 2..) = changes.len().checked_sub(MAX_LISTED) {
        changes.splice(MAX_LISTED.., [format!("and {more} more")]);
    }
    if changes.is_empty() { "nothing in the level has changed".into() } else { changes.join("; ") }
}

fn changed_tiles(old: &Level, new: &Level, area: Rect) -> impl Iterator<Item = Rect> {
    let tiles = |own: &'_ Level, other: &'_ Level, only_removed: bool| {
        let differs = |&(column, row, tile): &_| match other.tile(column, row) {
            Tile::Empty => true,
            other => other != tile && !only_removed,
        };
        Vec::from_iter(own.tiles_in(area).filter(differs).map(|it| Tile::bounds(it.0, it.1)))
    };
    [tiles(new, old, false), tiles(old, new, true)].into_iter().flatten()
}

/// The objects of `level` that `other` has no twin of.
fn unmatched<'a>(level: &'a Level, other: &Level) -> Vec<&'a ObjectDef> {
    let key = |def: &ObjectDef| {
        let values = Vec::from_iter(def.kind.fields().map(|field| value_of(def, field)));
        format!("{:?}{:?}{values:?}", def.kind, def.rect)
    };
    let known = BTreeSet::from_iter(other.objects.iter().map(key));
    level.objects.iter().filter(|def| !known.contains(&key(def))).collect()
}

fn value_of(def: &ObjectDef, field: Field) -> Option<Value> {
    let given =
        def.values.iter().find(|entry| entry.0.key == field.key).map(|entry| entry.1.clone());
    given.or(match field.value_type {
        ValueType::Number(_, default) => Some(Value::Number(default)),
        ValueType::Flag => Some(Value::Flag(false)),
        _ => None,
    })
}

fn object_changes(old: &Level, new: &Level) -> Vec<String> {
    let all = [unmatched(old, new), unmatched(new, old)];
    let of_kind = |&kind| {
        let [gone, come] =
            all.each_ref().map(|defs| Vec::from_iter(defs.iter().filter(|it| it.kind == kind)));
        let count = |number: usize, verb: &str| format!("{} {verb}", counted(number, kind.name));
        match (&gone[..], &come[..]) {
            ([], []) => Vec::new(),
            ([old], [new]) => {
                let moved = (old.rect != new.rect).then(|| format!("{} moved", kind.name));
                let fields = kind.fields().filter_map(|field| field_change(old, new, field));
                moved.into_iter().chain(fields).collect()
            }
            _ if come.len() > gone.len() => vec![count(come.len() - gone.len(), "added")],
            _ if come.len() < gone.len() => vec![count(gone.len() - come.len(), "removed")],
            _ => vec![count(come.len(), "changed")],
        }
    };
    KINDS.iter().flat_map(of_kind).collect()
}

fn field_change(old: &ObjectDef, new: &ObjectDef, field: Field) -> Option<String> {
    let change = match (value_of(old, field), value_of(new, field)) {
        (old, new) if old == new => return None,
        (Some(Value::Number(old)), Some(Value::Number(new))) => format!("{old} → {new}"),
        (Some(Value::Flag(old)), Some(Value::Flag(new))) => format!("{old} → {new}"),
        _ => "changed".into(),
    };
    Some(format!("{} {} {change}", new.kind.name, field.key))
}

/// A short sparkle on the tiles and objects that a reload has changed.
pub struct Glint {
    old: Arc<Level>,
    objects: Vec<Rect>,
    age: u32,
}

impl Glint {
    pub fn new(old: Arc<Level>, new: &Level) -> Self {
        let start = (old.start != new.start)
            .then(|| Rect { min: new.start, max: new.start + new.tuning.player_size });
        let objects = unmatched(new, &old).into_iter().map(|def| Object::new(def).home_rect());
        Self { objects: objects.chain(start).collect(), old, age: 0 }
    }

    /// Returns whether it is still showing.
    pub fn advance(&mut self) -> bool {
        self.age += 1;
        self.age < GLINT_TICKS
    }

    /// A bright fill that thins out, with a band of light that runs across it once.
    pub fn draw(&self, canvas: &mut Canvas, new: &Level, reduced_motion: bool) {
        let (view, share) = (canvas.view(), self.age as f32 / GLINT_TICKS as f32);
        let band = view.min.x + view.size().x * 2.0 * share;
        let ink = |point: Vec2| match (point.x + (point.y - view.center().y) / 2.0 - band).abs() {
            _ if reduced_motion => strong(FLAME, OVERLAY).halftone(0.5),
            ..5.0 => strong(WHITE, OVERLAY),
            _ => strong(FLAME, OVERLAY).halftone(0.75 * (1.0 - share)),
        };
        let objects = self.objects.iter().map(|rect| rect.grow(1.0));
        for rect in changed_tiles(&self.old, new, view).chain(objects) {
            canvas.fill(rect.grow(2.0), CUT_OUT);
            canvas.fill_with(rect, ink);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_change_is_named() {
        let text = "map = '''\n@  1 F\n######'''\n[[saw]]\nat = '1'\n[physics]\n";
        let old = Level::parse(text, "a").unwrap();
        for (from, to, said) in [
            ("[physics]", "[physics]\ngravity = 100", "gravity 480 → 100"),
            ("@  1", " @ 1", "start moved: {restart} restarts"),
            ("######", "#=# ##", "2 tiles changed"),
            ("at = '1'", "at = '1'\nradius = 9", "saw radius 5 → 9"),
            ("  1", " 1 ", "saw moved"),
            ("@  1", "@SS1", "2 springs added"),
            ("map", "theme = 'cavern'\npar = 9\nmap", "par none → 9; theme changed"),
            ("map", "music = 'none'\nmap", "music changed"),
            ("at = '1'", "at = '1' # a note\nradius = 5", "nothing in the level has changed"),
        ] {
            assert_eq!(describe(&old, &Level::parse(text.replace(from, to), "a").unwrap()), said);
        }
    }
}
