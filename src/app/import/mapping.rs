//! The user's overrides, and the report of what each layer and object became.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::meaning::Meaning;
use crate::util::text::fit;

/// One `--as NAME=TILE` option.
#[derive(Clone, Debug)]
pub struct Override {
    name: String,
    meaning: Meaning,
    used: bool,
}

impl FromStr for Override {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // The tile may be `=` itself.
        let parts = text.strip_suffix("==").map(|name| (name, "=")).or(text.rsplit_once('='));
        let (name, tile) = parts.ok_or("write NAME=TILE, as in 'Lava=^' or 'Mob=walker'")?;
        let unknown =
            "after the = goes a letter of the map, the name of a tile or an object, or none";
        let meaning = Meaning::named(tile).ok_or(unknown)?;
        Ok(Self { name: name.trim().to_lowercase(), meaning, used: false })
    }
}

#[derive(Default)]
pub struct Mapping {
    overrides: Vec<Override>,
    /// Maps a source and its result to their order in the report and their count.
    notes: BTreeMap<(String, String), (usize, usize)>,
}

impl Mapping {
    pub fn new(overrides: Vec<Override>) -> Self {
        Self { overrides, notes: BTreeMap::new() }
    }

    /// The override for the first of `names` that has one. Marks every match as used.
    pub(super) fn override_for(&mut self, names: &[&str]) -> Option<Meaning> {
        let mut found = None;
        for name in names.iter().rev().map(|name| name.to_lowercase()) {
            for rule in self.overrides.iter_mut().filter(|rule| rule.name == name) {
                (rule.used, found) = (true, Some(rule.meaning));
            }
        }
        found
    }

    pub(super) fn note(&mut self, what: &str, became: &str, count: usize) {
        let order = self.notes.len();
        self.notes.entry((what.into(), became.into())).or_insert((order, 0)).1 += count;
    }

    /// The report since the last call, a line for each entry.
    pub fn take_report(&mut self) -> Vec<String> {
        let mut notes = Vec::from_iter(std::mem::take(&mut self.notes));
        notes.sort_by_key(|note| note.1.0);
        let line = |((what, became), (_, count)): ((String, String), (_, usize))| {
            let times = if count > 1 { format!(" ({count})") } else { String::new() };
            format!("{:44} {}", fit(&what, 70) + &times, fit(&became, 200))
        };
        notes.into_iter().map(line).collect()
    }

    /// The name in an override that has matched nothing.
    pub fn unused(&self) -> Option<&str> {
        self.overrides.iter().find(|rule| !rule.used).map(|rule| rule.name.as_str())
    }
}
