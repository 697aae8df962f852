//! What a level takes from its pack, unless it says otherwise.

use super::problem::Diagnostics;
use super::syntax::TomlEntry;
use super::tuning::Tuning;
use super::{AttachedFile, Attachment, Level, Music, Theme};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Defaults {
    pub tuning: Tuning,
    /// The name of a theme and of a tune, each with its offset in the text that gives it.
    pub names: Vec<(Attachment, String, usize)>,
}

impl Defaults {
    pub const KEYS: [&str; 3] = ["theme", "music", "physics"];
}

impl Diagnostics<'_> {
    /// Reads an entry whose key is one of [`Defaults::KEYS`].
    pub(crate) fn default_entry(
        &mut self,
        entry: &TomlEntry,
        defaults: &mut Defaults,
    ) -> Option<()> {
        let Some(kind) = Attachment::with_key(&entry.key) else {
            let table = self.table(entry)?;
            self.tuning(table, &mut defaults.tuning);
            return Some(());
        };
        defaults.names.push((kind, self.attachment_name(kind, entry)?, entry.value_at));
        Some(())
    }
}

impl Level {
    /// Takes the shipped theme or tune of this name, or else notes it as a file to load. `at` is the
    /// name's offset in the level's text; one from the pack has none.
    pub(super) fn choose(&mut self, kind: Attachment, name: &str, at: Option<usize>) {
        self.attached_files.retain(|file| file.kind != kind);
        let is_shipped = match kind {
            Attachment::Theme => Theme::named(name).map(|theme| self.theme = theme),
            Attachment::Tune => Music::named(name).map(|music| self.music = music),
        };
        if is_shipped.is_none() {
            self.attached_files.push(AttachedFile { kind, name: name.into(), at });
        }
    }
}
