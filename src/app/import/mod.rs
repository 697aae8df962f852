//! Maps from Tiled and LDtk, turned into the text of levels. `docs/import.md` says how.
//!
//! Each format's reader puts tiles and entities in a [`Draft`](draft::Draft). The [`Mapping`] holds the
//! user's overrides and reports what each name became.

mod draft;
mod json;
mod ldtk;
mod mapping;
mod meaning;
mod tables;
#[cfg(test)]
mod tests;
mod tiled;
mod tiled_data;
mod tmx;

use std::path::Path;

use anyhow::{Result, bail};
pub use mapping::{Mapping, Override};
pub use meaning::slug;

use crate::app::file_type::FileType;

/// The size limit of a map, and of each file that it refers to.
pub const MAX_BYTES: usize = 64 << 20;

/// Reads a file by its path from the map's folder.
pub type FileReader<'a> = &'a mut dyn FnMut(&Path) -> Result<Vec<u8>>;

/// A map, or a project of several.
#[derive(Debug)]
pub struct Project {
    pub is_ldtk: bool,
    root: json::Value,
    name: String,
}

impl Project {
    /// A Tiled map, which has no name of its own, is called `name`.
    pub fn parse(bytes: &[u8], name: &str) -> Result<Self> {
        let root = json::parse(bytes);
        let has = |keys: &[&str]| {
            root.as_ref().is_ok_and(|root| keys.iter().any(|&key| root.get(key).is_some()))
        };
        let is_ldtk = has(&["__header__", "jsonVersion", "defs", "layerInstances"]);
        let is_map = is_ldtk || has(&["layers", "orientation"]);
        match (root, FileType::guess(bytes)) {
            (Ok(root), _) if is_map => Ok(Self { is_ldtk, root, name: name.into() }),
            (Err(error), guess) if guess.is_importable() => Err(error),
            (_, FileType::Text | FileType::Tiled | FileType::Ldtk) => {
                bail!("this is neither a Tiled map nor an LDtk file")
            }
            (_, other) => bail!("this is {other}, not a Tiled map or an LDtk file"),
        }
    }

    /// The levels' names, made unique.
    pub fn levels(&self) -> Vec<String> {
        if !self.is_ldtk {
            return vec![self.name.clone()];
        }
        let mut taken = std::collections::BTreeSet::new();
        let unique = |name: String| {
            let numbered = (2..).map(|number| format!("{name}_{number}"));
            [name.clone()]
                .into_iter()
                .chain(numbered)
                .find(|name| taken.insert(meaning::slug(name)))
        };
        ldtk::levels(&self.root).map(ldtk::name).filter_map(unique).collect()
    }

    /// The text of the level at `index` in [`levels`](Self::levels).
    pub fn convert(
        &self,
        index: usize,
        mapping: &mut Mapping,
        files: FileReader,
    ) -> Result<String> {
        let draft = match ldtk::levels(&self.root).nth(index) {
            _ if !self.is_ldtk => tiled::read(&self.root, &self.name, mapping, files)?,
            Some(level) => ldtk::read(&self.root, level, mapping, files)?,
            None => bail!("there is no such level in it"),
        };
        draft.write(mapping)
    }
}
