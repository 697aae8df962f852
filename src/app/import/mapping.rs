//! The user's choices, and the report of what each layer and object became.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::meaning::Meaning;
use crate::util::text::fit;

const MAX_WARNINGS: usize = 15;

/// One `--as NAME=TILE` option.
#[derive(Clone, Debug)]
pub struct Override {
    name: String,
    /// `None` for `auto`.
    meaning: Option<Meaning>,
    used: bool,
}

impl FromStr for Override {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // The tile may be `=` itself.
        let parts = text.strip_suffix("==").map(|name| (name, "=")).or(text.rsplit_once('='));
        let (name, tile) = parts.ok_or("write NAME=TILE, as in 'Lava=^' or 'Mob=walker'")?;
        let unknown =
            "after the = goes a letter of the map, the name of a tile or an object, none, or auto";
        let is_auto = tile.eq_ignore_ascii_case("auto");
        let meaning = if is_auto { None } else { Some(Meaning::named(tile).ok_or(unknown)?) };
        Ok(Self { name: name.trim().to_lowercase(), meaning, used: false })
    }
}

/// How many of our tiles one tile of the map is wide.
#[derive(Clone, Copy, Debug)]
pub struct Scale(pub(super) f32);

impl FromStr for Scale {
    type Err = &'static str;

    /// Only factors that keep the two grids in line.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_allowed = |it: &f32| [0.25, 0.5, 1., 2., 3., 4., 5., 6., 7., 8.].contains(it);
        let factor = text.trim().parse().ok().filter(is_allowed);
        factor.map(Self).ok_or("a scale is 0.25, 0.5, or a whole number from 1 to 8")
    }
}

/// Why a line of the report deserves a warning. The most urgent is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    /// Something that a level needs.
    Missing,
    Guessed,
    Dropped,
    /// A picture or a property that is left out.
    Detail,
    None,
}

#[derive(Default)]
pub struct Mapping {
    overrides: Vec<Override>,
    pub(super) scale: Option<Scale>,
    /// Maps a source and its result to their order in the report and their count.
    notes: BTreeMap<(Concern, String, String), (usize, usize)>,
    /// The name of something that may be the way out, for a level that has no flag.
    pub(super) likely_exit: Option<String>,
}

impl Mapping {
    pub fn new(overrides: Vec<Override>, scale: Option<Scale>) -> Self {
        Self { overrides, scale, ..Self::default() }
    }

    /// The override for the first of `names` that has one; within that, `None` is `auto`. Marks
    /// every match as used.
    pub(super) fn override_for(&mut self, names: &[String]) -> Option<Option<Meaning>> {
        let mut found = None;
        for name in names.iter().rev() {
            for rule in self.overrides.iter_mut().filter(|rule| rule.name == name.to_lowercase()) {
                (rule.used, found) = (true, Some(rule.meaning));
            }
        }
        found
    }

    pub(super) fn note(&mut self, concern: Concern, what: &str, became: &str, count: usize) {
        let order = self.notes.len();
        self.notes.entry((concern, what.into(), became.into())).or_insert((order, 0)).1 += count;
    }

    pub(super) fn clear(&mut self) {
        (self.notes, self.likely_exit) = Default::default();
    }

    /// Each source, with its count, and what it became, in the order of the file.
    fn take_notes(&mut self) -> Vec<(Concern, String, String)> {
        let mut notes = Vec::from_iter(std::mem::take(&mut self.notes));
        self.clear();
        notes.sort_by_key(|note| note.1.0);
        let counted = |((concern, what, became), (_, count)): ((_, String, String), (_, usize))| {
            let times = if count > 1 { format!(" ({count})") } else { String::new() };
            (concern, fit(&what, 90) + &times, fit(&became, 200))
        };
        notes.into_iter().map(counted).collect()
    }

    /// The report since the last call, a line for each entry. `?` marks those that are warnings.
    pub fn take_report(&mut self) -> Vec<String> {
        let line = |(concern, what, became)| {
            format!("{} {what:44} {became}", if concern == Concern::None { ' ' } else { '?' })
        };
        self.take_notes().into_iter().map(line).collect()
    }

    /// What was guessed, dropped or missing since the last call, with the most urgent first.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let mut notes = self.take_notes();
        notes.retain(|note| note.0 != Concern::None);
        notes.sort_by_key(|note| note.0);
        let more = notes.len().saturating_sub(MAX_WARNINGS);
        let rest =
            format!("and {more} more; `dotdash import` lists them, and its `--as` changes them");
        let shown =
            notes.iter().take(MAX_WARNINGS).map(|(_, what, became)| format!("{what}: {became}"));
        shown.chain((more > 0).then_some(rest)).collect()
    }

    /// The name in an override that has matched nothing.
    pub fn unused(&self) -> Option<&str> {
        self.overrides.iter().find(|rule| !rule.used).map(|rule| rule.name.as_str())
    }
}
