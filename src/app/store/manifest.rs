//! A pack's `pack.toml`. `docs/sharing.md` describes it.

use toml_edit::TableLike;

use crate::app::document;
use crate::level::problem::Diagnostics;
use crate::level::syntax::{self, TomlEntry};
use crate::level::{Defaults, Level, Problem};
use crate::util::text::{fit, wrap};

pub const MANIFEST: &str = "pack.toml";
const FORMAT: i64 = 1;
const MAX_NAME_WIDTH: usize = 70;
const MAX_CREDITS: usize = 100;
const MAX_ENDING_WIDTH: usize = 180;
const MAX_STORY_LINES: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Manifest {
    pub title: Option<String>,
    pub author: Option<String>,
    /// The text shown after the last level.
    pub ending: Option<String>,
    /// Lines that follow the ending.
    pub credits: Vec<String>,
    /// The level that the hero walks through at the end.
    pub finale: Option<ManifestLevel>,
    pub defaults: Defaults,
    /// Levels that belong to no world go in an unnamed first world.
    pub worlds: Vec<ManifestWorld>,
}

#[derive(Clone, Debug, Default)]
pub struct ManifestWorld {
    pub name: Option<String>,
    pub levels: Vec<ManifestLevel>,
}

#[derive(Clone, Debug, Default)]
pub struct ManifestLevel {
    pub file: String,
    /// The byte offset of this entry in the manifest.
    pub at: usize,
    /// For a B-side, how many of its world's coins open it.
    pub coins: Option<u32>,
    /// The fingerprints of earlier versions, whose records count for this one.
    pub formerly: Vec<u64>,
    /// Lines that show until the player's first move.
    pub story: Vec<String>,
}

impl Manifest {
    /// Whether a file called `pack.toml` is a manifest, and not a level of that name.
    pub fn is_manifest(text: &str) -> bool {
        !document::has_map(text) && (syntax::is_toml(text) || Level::parse(text, "").is_err())
    }

    pub fn parse(text: &str) -> Result<Self, Vec<Problem>> {
        let (table, errors) = syntax::parse(text);
        let mut diagnostics = Diagnostics { text, errors, warnings: Vec::new() };
        let mut manifest = Self::default();
        if let Some(table) = table.filter(|table| diagnostics.format(table, "pack", FORMAT)) {
            let keys =
                ["format", "title", "author", "ending", "credits", "finale", "levels", "world"];
            for entry in diagnostics.known_entries(&table, &[&keys[..], &Defaults::KEYS].concat()) {
                match entry.key.as_str() {
                    "title" => manifest.title = diagnostics.fit_text(&entry, MAX_NAME_WIDTH),
                    "author" => manifest.author = diagnostics.fit_text(&entry, MAX_NAME_WIDTH),
                    "ending" => manifest.ending = diagnostics.fit_text(&entry, MAX_ENDING_WIDTH),
                    "credits" => {
                        manifest.credits =
                            diagnostics.lines(&entry, MAX_CREDITS).unwrap_or_default()
                    }
                    "finale" => {
                        let file = diagnostics
                            .value(&entry)
                            .and_then(|it| diagnostics.text("finale", it))
                            .unwrap_or_default()
                            .into();
                        manifest.finale = Some(ManifestLevel {
                            file,
                            at: entry.value_at,
                            ..ManifestLevel::default()
                        });
                    }
                    key if Defaults::KEYS.contains(&key) => {
                        _ = diagnostics.default_entry(&entry, &mut manifest.defaults)
                    }
                    "levels" => {
                        let levels = diagnostics.level_list(&entry);
                        manifest.worlds.insert(0, ManifestWorld { name: None, levels });
                    }
                    "world" => {
                        for table in diagnostics.tables(&entry).unwrap_or_default() {
                            manifest.worlds.push(diagnostics.world(table.0));
                        }
                    }
                    _ => {}
                }
            }
        }
        if diagnostics.errors.is_empty() { Ok(manifest) } else { Err(diagnostics.errors) }
    }
}

impl Diagnostics<'_> {
    fn fit_text(&mut self, entry: &TomlEntry, columns: usize) -> Option<String> {
        let value = self.value(entry)?;
        Some(fit(self.text(&entry.key, value)?, columns))
    }

    /// The lines of a text. One that is too long is wrapped.
    fn lines(&mut self, entry: &TomlEntry, limit: usize) -> Option<Vec<String>> {
        let value = self.value(entry)?;
        let lines = self.text(&entry.key, value)?.trim().lines();
        let lines = Vec::from_iter(lines.flat_map(|line| wrap(line.trim(), MAX_NAME_WIDTH)));
        if lines.len() > limit {
            return self.fail(
                entry.value_at,
                format_args!("the limit is {limit} lines of {MAX_NAME_WIDTH} characters"),
            );
        }
        Some(lines)
    }

    fn world(&mut self, table: &dyn TableLike) -> ManifestWorld {
        let mut world = ManifestWorld { name: Some(String::new()), levels: Vec::new() };
        for entry in self.known_entries(table, &["name", "levels"]) {
            match entry.key.as_str() {
                "name" => world.name = self.fit_text(&entry, MAX_NAME_WIDTH),
                _ => world.levels = self.level_list(&entry),
            }
        }
        world
    }

    fn level_list(&mut self, entry: &TomlEntry) -> Vec<ManifestLevel> {
        let message = "`levels` takes the names of files, as in [\"b.toml\", \"a.toml\"]";
        let Some(values) = entry.item.as_array() else {
            return self.fail(entry.value_at, message).unwrap_or_default();
        };
        let level = |value: &toml_edit::Value| {
            let at = value.span().map_or(entry.value_at, |span| span.start);
            let mut level = ManifestLevel { at, ..ManifestLevel::default() };
            match value.as_inline_table() {
                Some(table) => self.level_table(table, &mut level),
                None => level.file = value.as_str().unwrap_or_default().into(),
            }
            if level.file.is_empty() { self.fail(level.at, message) } else { Some(level) }
        };
        values.iter().filter_map(level).collect()
    }

    fn level_table(&mut self, table: &dyn TableLike, level: &mut ManifestLevel) {
        for entry in self.known_entries(table, &["file", "coins", "story", "formerly"]) {
            match entry.key.as_str() {
                "file" => level.file = entry.item.as_str().unwrap_or_default().into(),
                "story" => level.story = self.lines(&entry, MAX_STORY_LINES).unwrap_or_default(),
                "coins" => {
                    let coins = entry.item.as_integer().and_then(|coins| coins.try_into().ok());
                    level.coins =
                        coins.or_else(|| self.fail(entry.value_at, "`coins` takes a whole number"));
                }
                _ => {
                    let read =
                        |value: &toml_edit::Value| u64::from_str_radix(value.as_str()?, 16).ok();
                    let keys =
                        entry.item.as_array().and_then(|keys| keys.iter().map(read).collect());
                    let message = "`formerly` takes a list of keys from save.toml, as in [\"0123456789abcdef\"]";
                    level.formerly =
                        keys.or_else(|| self.fail(entry.value_at, message)).unwrap_or_default();
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pack_of_format_1_opens_whole() {
        let text = include_str!("../../../tests/formats/1/pack/pack.toml");
        let Manifest { title, author, ending, worlds, .. } = Manifest::parse(text).unwrap();
        let texts = [title, author, ending].map(Option::unwrap);
        assert_eq!(texts, ["Two rooms", "dotdash", "That was all."]);
        let [first, side] = &worlds[0].levels[..] else { panic!("{worlds:?}") };
        assert_eq!((&*first.file, &first.formerly[..]), ("b.toml", &[0xabc][..]));
        assert_eq!(side.coins, Some(1));
        assert_eq!([text, "map = '@'", "@\n#"].map(Manifest::is_manifest), [true, false, false]);
    }
}
