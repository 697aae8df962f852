//! Maps from Tiled and LDtk, turned into the text of levels. `docs/import.md` says how.
//!
//! Each format's reader puts cells and things on a [`Sheet`](sheet::Sheet), by what the [`Guide`]
//! makes of their names.

mod guide;
mod json;
mod ldtk;
mod sheet;
mod tables;
#[cfg(test)]
mod tests;
mod tiled;
mod tiled_data;
mod tmx;
mod words;

use std::path::Path;

use anyhow::{Result, bail};
pub use guide::{Guide, Override};
pub use words::slug;

use crate::contents::Contents;
use crate::level::source::Source;

/// For a map, and for each file that it refers to.
pub const MAX_BYTES: usize = 64 << 20;

/// Reads a file by its path from the map's folder.
pub type Files<'a> = &'a mut dyn FnMut(&Path) -> Result<Vec<u8>>;

/// A map, or a project of several.
pub struct Project {
    kind: Contents,
    root: json::Value,
    name: String,
}

impl Project {
    /// Whether a file that holds this is for importing.
    pub fn takes(contents: Contents) -> bool {
        matches!(contents, Contents::Tiled | Contents::Ldtk)
    }

    /// A Tiled map, which has no name of its own, is called `name`.
    pub fn parse(bytes: &[u8], name: &str) -> Result<Self> {
        match Source::sniff(bytes) {
            kind if Self::takes(kind) => {
                Ok(Self { kind, root: json::parse(bytes)?, name: name.into() })
            }
            Contents::Text => bail!("this is neither a Tiled map nor an LDtk file"),
            other => bail!("this is {other}, not a Tiled map or an LDtk file"),
        }
    }

    /// The names of its levels, each different.
    pub fn levels(&self) -> Vec<String> {
        if self.kind == Contents::Tiled {
            return vec![self.name.clone()];
        }
        let mut taken = std::collections::BTreeSet::new();
        let unique = |name: String| {
            let numbered = (2..).map(|number| format!("{name}_{number}"));
            [name.clone()].into_iter().chain(numbered).find(|name| taken.insert(words::slug(name)))
        };
        ldtk::levels(&self.root).map(ldtk::name).filter_map(unique).collect()
    }

    /// The text of the level with this place in [`levels`](Self::levels).
    pub fn convert(&self, index: usize, guide: &mut Guide, files: Files) -> Result<String> {
        let sheet = match ldtk::levels(&self.root).nth(index) {
            _ if self.kind == Contents::Tiled => tiled::read(&self.root, &self.name, guide, files)?,
            Some(level) => ldtk::read(&self.root, level, guide, files)?,
            None => bail!("there is no such level in it"),
        };
        sheet.write(guide)
    }
}
