//! The files that a level can name. Whatever loads, watches, copies or embeds them treats all alike.

use super::problem::{Diagnostics, suggest};
use super::syntax::TomlEntry;
use super::{Level, Music, Problem, Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attachment {
    Theme,
    Tune,
}

/// A file that a level names, for the caller to read and [`attach`](Level::attach).
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the program reads files"))]
pub(crate) struct AttachedFile {
    pub kind: Attachment,
    /// Its path from the folder of the file that names it.
    pub name: String,
    /// The offset of that name in the level's text. One that the level's pack names has none.
    pub at: Option<usize>,
}

impl Attachment {
    pub const ALL: [Self; 2] = [Self::Theme, Self::Tune];
    pub const MAX_BYTES: usize = 64 << 10;

    /// Its key in a level and in a run.
    pub fn key(self) -> &'static str {
        ["theme", "music"][self as usize]
    }

    pub fn noun(self) -> &'static str {
        ["theme", "tune"][self as usize]
    }

    pub fn extension(self) -> &'static str {
        ["toml", "mml"][self as usize]
    }

    pub(super) fn with_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.key() == key)
    }
}

impl Diagnostics<'_> {
    /// The name of a shipped theme or tune, or of a file.
    pub(super) fn attachment_name(
        &mut self,
        kind: Attachment,
        entry: &TomlEntry,
    ) -> Option<String> {
        let value = self.value(entry)?;
        let (name, noun, extension) =
            (self.text(&entry.key, value)?, kind.noun(), kind.extension());
        let shipped = match kind {
            Attachment::Theme => Theme::names().to_vec(),
            Attachment::Tune => Music::names().collect(),
        };
        let message = match name.rsplit_once('.') {
            None if shipped.iter().any(|it| it.eq_ignore_ascii_case(name)) => {
                return Some(name.into());
            }
            None => suggest(noun, name, shipped),
            Some((_, ending)) if !ending.eq_ignore_ascii_case(extension) => {
                format!("a {noun}'s file is text, and its name ends in .{extension}")
            }
            _ if name.starts_with(['/', '\\']) || name.contains(':') => format!(
                "a {noun}'s file is named from the level's folder, as in \"dunes.{extension}\""
            ),
            _ => return Some(name.replace('\\', "/")),
        };
        self.fail(entry.value_at, message)
    }
}

impl Level {
    /// Gives the level the theme or the tune in `contents`.
    pub(crate) fn attach(&mut self, kind: Attachment, contents: &[u8]) -> Result<(), Vec<Problem>> {
        if contents.len() > Attachment::MAX_BYTES {
            let message = format!("the {} is larger than the limit of 64 KiB", kind.noun());
            return Err(vec![Problem::at("", 0, &message)]);
        }
        match kind {
            Attachment::Theme => self.theme = Theme::parse(contents)?.into(),
            Attachment::Tune => self.music = Music::parse(contents)?,
        }
        Ok(())
    }

    /// The source of what has been attached.
    pub(crate) fn attached_text(&self, kind: Attachment) -> Option<&str> {
        match (kind, &self.music) {
            (Attachment::Theme, _) => self.theme.text.as_deref(),
            (Attachment::Tune, Music::Own(_, text)) => Some(text),
            (Attachment::Tune, _) => None,
        }
    }
}
