//! A pack's `pack.toml`. `docs/packs.md` describes it.

use toml_edit::TableLike;

use crate::app::document;
use crate::level::problem::Diagnostics;
use crate::level::syntax::{self, TomlEntry};
use crate::level::{Level, Problem};
use crate::util::text::fit;

const FORMAT: i64 = 1;
const LONGEST_NAME: usize = 70;
const LONGEST_ENDING: usize = 180;

#[derive(Clone, Debug, Default)]
pub struct Manifest {
    pub title: Option<String>,
    pub author: Option<String>,
    /// What is said when the last level has been finished.
    pub ending: Option<String>,
    /// Levels that belong to no world are in a first one that has no name.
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
    /// The offset of the file's name.
    pub at: usize,
    /// For a B-side, how many of its world's coins open it.
    pub coins: Option<u32>,
    /// The fingerprints of earlier versions, whose records count for this one.
    pub formerly: Vec<u64>,
}

impl Manifest {
    /// Whether a file called `pack.toml` is one, and not a level of that name.
    pub fn is_one(text: &str) -> bool {
        !document::has_map(text) && (syntax::is_toml(text) || Level::parse(text, "").is_err())
    }

    pub fn parse(text: &str) -> Result<Self, Vec<Problem>> {
        let (table, errors) = syntax::parse(text);
        let (mut diagnostics, mut manifest) =
            (Diagnostics { text, errors, warnings: Vec::new() }, Self::default());
        if let Some(table) = table.filter(|table| diagnostics.format(table, "pack", FORMAT)) {
            for entry in diagnostics
                .known_entries(&table, &["format", "title", "author", "ending", "levels", "world"])
            {
                match entry.key.as_str() {
                    "title" => manifest.title = diagnostics.words(&entry, LONGEST_NAME),
                    "author" => manifest.author = diagnostics.words(&entry, LONGEST_NAME),
                    "ending" => manifest.ending = diagnostics.words(&entry, LONGEST_ENDING),
                    "levels" => manifest.worlds.insert(
                        0,
                        ManifestWorld { name: None, levels: diagnostics.listings(&entry) },
                    ),
                    "world" => {
                        let tables = diagnostics.tables(&entry).unwrap_or_default();
                        manifest
                            .worlds
                            .extend(tables.into_iter().map(|table| diagnostics.chapter(table.0)));
                    }
                    _ => {}
                }
            }
        }
        if diagnostics.errors.is_empty() { Ok(manifest) } else { Err(diagnostics.errors) }
    }
}

impl Diagnostics<'_> {
    fn words(&mut self, entry: &TomlEntry, columns: usize) -> Option<String> {
        let value = self.value(entry)?;
        Some(fit(self.text(&entry.key, value)?, columns))
    }

    fn chapter(&mut self, table: &dyn TableLike) -> ManifestWorld {
        let mut chapter = ManifestWorld { name: Some(String::new()), levels: Vec::new() };
        for entry in self.known_entries(table, &["name", "levels"]) {
            match entry.key.as_str() {
                "name" => chapter.name = self.words(&entry, LONGEST_NAME),
                _ => chapter.levels = self.listings(&entry),
            }
        }
        chapter
    }

    fn listings(&mut self, entry: &TomlEntry) -> Vec<ManifestLevel> {
        let wrong = "`levels` takes the names of files, as in [\"b.toml\", \"a.toml\"]";
        let Some(values) = entry.item.as_array() else {
            return self.fail(entry.value_at, wrong).unwrap_or_default();
        };
        let listing = |value: &toml_edit::Value| {
            let mut listing = ManifestLevel {
                at: value.span().map_or(entry.value_at, |span| span.start),
                ..ManifestLevel::default()
            };
            match value.as_inline_table() {
                Some(table) => self.details(table, &mut listing),
                None => listing.file = value.as_str().unwrap_or_default().into(),
            }
            if listing.file.is_empty() { self.fail(listing.at, wrong) } else { Some(listing) }
        };
        values.iter().filter_map(listing).collect()
    }

    fn details(&mut self, table: &dyn TableLike, listing: &mut ManifestLevel) {
        for entry in self.known_entries(table, &["file", "coins", "formerly"]) {
            match entry.key.as_str() {
                "file" => listing.file = entry.item.as_str().unwrap_or_default().into(),
                "coins" => {
                    let coins = entry.item.as_integer().and_then(|coins| coins.try_into().ok());
                    listing.coins =
                        coins.or_else(|| self.fail(entry.value_at, "`coins` takes a whole number"));
                }
                _ => {
                    let read =
                        |value: &toml_edit::Value| u64::from_str_radix(value.as_str()?, 16).ok();
                    let keys =
                        entry.item.as_array().and_then(|keys| keys.iter().map(read).collect());
                    let wrong = "`formerly` takes a list of keys from save.toml, as in [\"0123456789abcdef\"]";
                    listing.formerly =
                        keys.or_else(|| self.fail(entry.value_at, wrong)).unwrap_or_default();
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
        let Manifest { title, author, ending, worlds } = Manifest::parse(text).unwrap();
        assert_eq!(
            [title, author, ending].map(Option::unwrap),
            ["Two rooms", "dotdash", "That was all."]
        );
        let [first, side] = &worlds[0].levels[..] else { panic!("{worlds:?}") };
        assert_eq!(
            (&*first.file, &first.formerly[..], side.coins),
            ("b.toml", &[0xabc][..], Some(1))
        );
        assert!(
            Manifest::is_one(text) && !Manifest::is_one("map = '@'") && !Manifest::is_one("@\n#")
        );
    }
}
