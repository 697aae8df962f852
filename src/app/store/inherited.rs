//! The physics, theme and tune that a level takes from the nearest `pack.toml`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::broken_file::BrokenFile;
use super::manifest::{MANIFEST, Manifest, ManifestLevel};
use super::source::{FileSource, MAX_DEPTH, normalize};
use super::watch::Watch;
use crate::app::document::{LevelToml, Owner};
use crate::level::{self, Attachment, Defaults, Level};
use crate::util::encoding::decode;

#[derive(Clone, Debug, Default)]
pub struct Inherited {
    pub defaults: Defaults,
    pub manifest: PathBuf,
    text: Arc<str>,
}

impl Inherited {
    /// Looks in the folder of `file`, and then in those above it.
    pub(super) fn find(
        source: &FileSource,
        file: &Path,
        watch: &mut Watch,
    ) -> Result<Self, BrokenFile> {
        let above = |depth| normalize(&file.with_file_name("../".repeat(depth) + MANIFEST));
        let paths = (0..=MAX_DEPTH)
            .map(|depth| if depth == 0 { file.with_file_name(MANIFEST) } else { above(depth) });
        for (depth, manifest) in paths.enumerate().filter(|(_, path)| source.has(path)) {
            let mut own = Watch::default();
            let text =
                decode(&source.read(&manifest, level::MAX_BYTES, &mut own).unwrap_or_default());
            if !Manifest::is_manifest(&text) {
                continue;
            }
            // Other programs have a `pack.toml` too, and one that sets nothing must not break a level.
            let sets_any = text.lines().any(sets_a_default);
            if sets_any || depth == 0 {
                watch.adopt(&own);
            }
            let parsed = sets_any.then(|| Manifest::parse(&text)).transpose();
            let defaults = parsed
                .map_err(|errors| BrokenFile::new(&manifest, errors))?
                .unwrap_or_default()
                .defaults;
            return Ok(Self { defaults, manifest, text: text.into() });
        }
        Ok(Self::default())
    }

    pub(super) fn story_of(self, source: &FileSource, file: &Path) -> Option<Vec<String>> {
        let is_of_file = |listing: &ManifestLevel| {
            let path = source.find(&self.manifest.with_file_name(listing.file.replace('\\', "/")));
            path.is_some_and(|path| normalize(&path) == normalize(file))
        };
        let worlds = Manifest::parse(&self.text).ok()?.worlds;
        let mut listings = worlds.into_iter().flat_map(|world| world.levels);
        Some(listings.find(|listing| !listing.story.is_empty() && is_of_file(listing))?.story)
    }

    /// The manifest's text, and the offset at which it names its theme or its tune.
    pub(super) fn place_of(&self, kind: Attachment) -> (&str, usize) {
        (&self.text, self.defaults.names.iter().find(|it| it.0 == kind).map_or(0, |it| it.2))
    }
}

fn sets_a_default(line: &str) -> bool {
    let key = line.split(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty());
    let is_default = |key: &str| Defaults::KEYS.iter().any(|it| it.eq_ignore_ascii_case(key));
    key.is_some_and(is_default)
}

/// The level's text with what it takes from its pack written in, for a copy that leaves the pack.
pub fn standalone_text(level: &Level) -> String {
    let names = level
        .defaults
        .names
        .iter()
        .map(|(kind, name, _)| (Owner::Level, kind.key(), Some(name.into())));
    let physics = level
        .defaults
        .tuning
        .changed_entries()
        .map(|(key, value)| (Owner::Physics, key, value.parse().ok()));
    let values = Vec::from_iter(names.chain(physics));
    let Some(mut tables) = LevelToml::of(&level.text).filter(|_| !values.is_empty()) else {
        return level.text.clone();
    };
    for (owner, key, value) in values {
        if tables.get(owner, key).is_none() {
            tables.set(owner, key, value);
        }
    }
    tables.text()
}
