//! The hash that identifies a level in a save.

use std::collections::BTreeMap;

use crate::level::Level;
use crate::object::{Field, ObjectDef, Rgb, Value, ValueType};
use crate::util::hash::StableHash;

/// A signal or key colour that connects objects. Only the grouping affects play, not the name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Link {
    Signal(u32),
    KeyColor(Option<Rgb>),
}

impl Level {
    /// A hash that changes only when the level plays differently: not with comments, names, colours,
    /// decoration or the order of tables. Defaults are left out, so that neither writing a default
    /// out nor adding a setting to the game changes the hash.
    pub(crate) fn fingerprint(&self) -> u64 {
        let (mut objects, mut links) = (Vec::new(), BTreeMap::<Link, Vec<u64>>::new());
        for object in self.objects.iter().filter(|object| !object.kind.is_decoration) {
            let mut own = StableHash::default();
            own.text(object.kind.name).point(object.rect.min).point(object.rect.max);
            let mut object_links = Vec::new();
            for (field, value) in settings(object) {
                let mut link = |link| object_links.push((link, field.key));
                match (field.value_type, value) {
                    (_, Some(Value::Signal(signal))) => link(Link::Signal(signal.0)),
                    (ValueType::KeyColor, Some(&Value::Color(rgb))) => {
                        link(Link::KeyColor(Some(rgb)))
                    }
                    (ValueType::KeyColor, _) => link(Link::KeyColor(None)),
                    (ValueType::Number(_, default), Some(&Value::Number(it))) if it == default => {}
                    (_, Some(Value::Choice(0)) | None) => {}
                    (_, Some(value)) => add_value(&mut own, field, value),
                }
            }
            for (link, key) in object_links {
                links.entry(link).or_default().push(StableHash::clone(&own).text(key).finish());
            }
            objects.push(own.finish());
        }
        let mut hash = StableHash::default();
        self.add_map(hash.text("objects in any order"));
        self.add_physics(&mut hash);
        self.restart_objects.inspect(|&tick| _ = hash.text("restart_objects").word(tick));
        self.sight.inspect(|&dots| _ = hash.text("sight").number(dots));
        let links = links.into_values().map(unordered).collect();
        unordered(vec![hash.finish(), unordered(objects), unordered(links)])
    }

    /// The fingerprint that older saves use.
    pub(crate) fn old_fingerprint(&self) -> u64 {
        let mut hash = StableHash::default();
        self.add_map(&mut hash);
        for object in self.objects.iter().filter(|object| !object.kind.is_decoration) {
            hash.text(object.kind.name).point(object.rect.min).point(object.rect.max);
            for (field, value) in settings(object) {
                value.inspect(|value| add_value(&mut hash, field, value));
            }
        }
        self.add_physics(&mut hash);
        hash.finish()
    }

    fn add_map(&self, hash: &mut StableHash) {
        hash.point(self.size).point(self.start);
        for (column, row, tile) in self.tiles_in(self.bounds()) {
            hash.word(column as u32).word(row as u32).word(tile.letter().into());
        }
    }

    fn add_physics(&self, hash: &mut StableHash) {
        for (key, value) in self.tuning.changed_entries() {
            hash.text(key).text(&value);
        }
    }
}

/// The settings that matter to play, each with the value that the file gives it.
fn settings(object: &ObjectDef) -> impl Iterator<Item = (Field, Option<&Value>)> {
    let fields = object.kind.fields().filter(|field| !field.is_cosmetic);
    let given = |key| object.values.iter().find(|entry| entry.0.key == key).map(|entry| &entry.1);
    fields.map(move |field| (field, given(field.key)))
}

fn add_value(hash: &mut StableHash, field: Field, value: &Value) {
    match value {
        Value::Path(path) => path.iter().fold(hash, |hash, &point| hash.point(point)),
        &Value::Number(number) => hash.text(field.key).number(number),
        Value::Flag(true) => hash.text(field.key),
        Value::Flag(false) => hash,
        &Value::Choice(choice) => hash.text(field.key).word(choice as u32),
        Value::Signal(signal) => hash.text(field.key).word(signal.0),
        Value::Color(color) => color.iter().fold(hash, |hash, &it| hash.word(it.into())),
        Value::Text(text) => hash.text(field.key).text(text),
    };
}

/// One hash of several, whatever their order.
fn unordered(mut hashes: Vec<u64>) -> u64 {
    hashes.sort_unstable();
    let mut hash = StableHash::default();
    hashes.into_iter().for_each(|part| _ = hash.word((part >> 32) as u32).word(part as u32));
    hash.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fingerprint(tables: &str) -> u64 {
        let text =
            format!("map = '''\n   3 4\n\n@ 1 2 F\n#######'''\n{}", tables.replace("; ", "\n"));
        Level::parse(text, "").unwrap().fingerprint()
    }

    const SAWS: [&str; 2] = ["[[saw]]; at = '3'; ", "[[saw]]; at = '4'; "];

    fn locks([a, b]: [&str; 2], door: &str) -> String {
        format!("[[key]]; at = '1'; {a}; [[key]]; at = '3'; {b}; [[door]]; rect = '2'; {door}")
    }

    fn wires([a, b]: [&str; 2], saw: &str) -> String {
        let switch = |at, signal| format!("[[switch]]; at = '{at}'; signal = '{signal}'; ");
        switch(1, a) + &switch(2, b) + SAWS[0] + saw
    }

    #[test]
    fn levels_that_play_alike_have_one_fingerprint() {
        let (red, blue) = ("color = 'red'", "color = 'blue'");
        let sign = "[[sign]]; at = '4'; text = 'x'; when = 'b'; ".to_owned();
        for (one, other) in [
            (SAWS.concat(), SAWS[1].to_owned() + SAWS[0]),
            (SAWS[0].into(), SAWS[0].to_owned() + "radius = 5; phase = 0; loop = false"),
            ("[[flood]]; rect = '3'".into(), "[[flood]]; rect = '3'; toward = 'up'".into()),
            ("[[platform]]; rect = '3'".into(), format!("[[platform]]; rect = '3'; {red}")),
            (locks([red, blue], red), locks([blue, ""], blue)),
            (wires(["a", "b"], "when = 'a'"), sign + &wires(["x", "b"], "when = 'x'")),
            (
                SAWS[0].into(),
                SAWS[0].to_owned()
                    + "sprite = 'tree'; hidden = true; [[lamp]]; at = '1'; [[decor]]; at = '2'; [[figure]]; at = '4'",
            ),
            (String::new(), "restart_objects = false; [physics]; dash = true".into()),
        ] {
            assert_eq!(fingerprint(&one), fingerprint(&other), "{other}");
        }
    }

    #[test]
    fn levels_that_play_differently_do_not() {
        let (red, blue) = ("color = 'red'", "color = 'blue'");
        let all = [
            String::new(),
            SAWS[0].into(),
            SAWS[1].into(),
            SAWS[0].to_owned() + "radius = 4",
            "restart_objects = true; ".to_owned() + SAWS[0],
            "sight = 40".into(),
            "[physics]; dash = false".into(),
            locks([red, blue], red),
            locks([red, blue], blue),
            locks([red, red], red),
            wires(["a", "b"], "when = 'a'"),
            wires(["a", "b"], "when = 'b'"),
            wires(["a", "b"], "unless = 'a'"),
            wires(["a", "a"], "when = 'a'"),
        ];
        let different = std::collections::BTreeSet::from_iter(all.iter().map(|it| fingerprint(it)));
        assert_eq!(different.len(), all.len());
    }
}
