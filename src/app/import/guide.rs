//! The maker's overrides, and the account of what everything became.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::words::Meaning;
use crate::util::text::fit;

/// What `--as NAME=TILE` says.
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
        Ok(Self {
            name: name.trim().to_lowercase(),
            meaning: Meaning::named(tile).ok_or(unknown)?,
            used: false,
        })
    }
}

#[derive(Default)]
pub struct Guide {
    overrides: Vec<Override>,
    /// By what it was and what it became: its place in the account, and how often.
    notes: BTreeMap<(String, String), (usize, usize)>,
}

impl Guide {
    pub fn new(overrides: Vec<Override>) -> Self {
        Self { overrides, notes: BTreeMap::new() }
    }

    /// What the maker has said of the first of these names that they have said anything of.
    pub(super) fn told(&mut self, names: &[&str]) -> Option<Meaning> {
        let mut told = None;
        for name in names.iter().rev().map(|name| name.to_lowercase()) {
            for rule in self.overrides.iter_mut().filter(|rule| rule.name == name) {
                (rule.used, told) = (true, Some(rule.meaning));
            }
        }
        told
    }

    pub(super) fn note(
        &mut self,
        what: impl Into<String>,
        became: impl Into<String>,
        count: usize,
    ) {
        let place = self.notes.len();
        self.notes.entry((what.into(), became.into())).or_insert((place, 0)).1 += count;
    }

    /// The account since it was last taken, a line for each thing.
    pub fn take_account(&mut self) -> Vec<String> {
        let mut notes = Vec::from_iter(std::mem::take(&mut self.notes));
        notes.sort_by_key(|note| note.1.0);
        let line = |((what, became), (_, count)): ((String, String), (_, usize))| {
            let times = if count > 1 { format!(" ({count})") } else { String::new() };
            format!("{:44} {}", fit(&what, 70) + &times, fit(&became, 200))
        };
        notes.into_iter().map(line).collect()
    }

    /// The name in an override that nothing has had.
    pub fn unused(&self) -> Option<&str> {
        self.overrides.iter().find(|rule| !rule.used).map(|rule| rule.name.as_str())
    }
}
