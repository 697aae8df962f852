//! Maps from Tiled and LDtk, turned into the text of levels. `docs/editors.md` says how.
//!
//! Each format's reader gathers [`Clues`](clues::Clues) about layers, tiles and objects.
//! [`Layer::decide`](layer::Layer::decide) weighs them, and the result is drawn in a
//! [`Draft`](draft::Draft). The [`Mapping`] holds the user's choices and reports what each thing became.

mod budget;
mod cells;
mod clues;
mod draft;
mod json;
mod layer;
mod ldtk;
mod mapping;
mod meaning;
mod outline;
mod tables;
#[cfg(test)]
mod tests;
mod tiled;
mod tmx;
mod verdict;
mod words;
mod write;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};
use budget::Budget;
use ldtk::Ldtk;
pub use mapping::{Mapping, Override, Scale};
pub use meaning::slug;
pub use tables::toml_string;

use crate::app::file_type::FileType;
use crate::util::encoding::decode;

/// The size limit of a map, and of each file that it refers to.
pub const MAX_BYTES: usize = 64 << 20;

/// Reads a file by its path from the map's folder.
pub type FileReader<'a> = &'a mut dyn FnMut(&Path) -> Result<Vec<u8>>;

/// A map, or a project of several.
#[derive(Debug)]
pub struct Project {
    contents: Contents,
    name: String,
    /// The levels' names, made unique.
    pub levels: Vec<String>,
}

#[derive(Debug)]
enum Contents {
    /// With the memory that is left for its tile sets and templates.
    Tiled(json::Value, Budget),
    Ldtk(Ldtk),
}

impl Project {
    /// A Tiled map, which has no name of its own, is called `name`. So are joined rooms.
    pub fn parse(bytes: &[u8], name: &str) -> Result<Self> {
        let mut memory = Budget::MEMORY;
        let root = json::parse(bytes, &mut memory);
        let has = |keys: &[&str]| {
            root.as_ref().is_ok_and(|root| keys.iter().any(|&key| root.get(key).is_some()))
        };
        let is_ldtk = has(&["__header__", "jsonVersion", "defs", "layerInstances"]);
        let is_map = is_ldtk || has(&["layers", "orientation"]);
        let root = match (root, FileType::guess(bytes)) {
            (Ok(root), _) if is_map => root,
            (Err(error), guess) if guess.is_importable() => return Err(error),
            (_, FileType::Text | FileType::Tiled | FileType::Ldtk) => {
                bail!("this is neither a Tiled map nor an LDtk file")
            }
            (Err(error), _) if decode(bytes).contains("\"orientation\"") => return Err(error),
            (_, other) => bail!("this is {other}, not a Tiled map or an LDtk file"),
        };
        json::check_types(&root)?;
        if !is_ldtk {
            let contents = Contents::Tiled(root, memory);
            return Ok(Self { contents, name: name.into(), levels: vec![name.into()] });
        }
        let ldtk = Ldtk::new(root, memory)?;
        let levels = unique(ldtk.names());
        Ok(Self { contents: Contents::Ldtk(ldtk), name: name.into(), levels })
    }

    pub fn is_ldtk(&self) -> bool {
        matches!(self.contents, Contents::Ldtk(_))
    }

    /// The text of the level at `index` in [`levels`](Self::levels).
    pub fn convert(
        &self,
        index: usize,
        mapping: &mut Mapping,
        files: FileReader,
    ) -> Result<String> {
        let draft = match &self.contents {
            Contents::Tiled(map, memory) => tiled::read(map, &self.name, *memory, mapping, files)?,
            Contents::Ldtk(ldtk) => ldtk.read(&[index], mapping, files)?,
        };
        draft.write(mapping)
    }

    /// The text of one level of the rooms that are connected with the one at `first`, or else of
    /// the largest such group.
    pub fn join(
        &self,
        first: Option<usize>,
        mapping: &mut Mapping,
        files: FileReader,
    ) -> Result<String> {
        let Contents::Ldtk(ldtk) = &self.contents else {
            bail!(
                "--join is for the rooms of an LDtk project, and a Tiled map is one level already"
            )
        };
        let mut draft = ldtk.join(first, mapping, files)?;
        draft.name.clone_from(&self.name);
        draft.write(mapping)
    }
}

/// Numbers the names that would otherwise share a file.
fn unique<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    // For each name that is taken, the last number that was tried after it.
    let mut taken = BTreeMap::new();
    let unique = |own: &str| {
        let mut name = own.to_owned();
        while taken.contains_key(&slug(&name)) {
            let number = taken.entry(slug(own)).and_modify(|it| *it += 1).or_insert(2_usize);
            name = format!("{own}_{number}");
        }
        taken.insert(slug(&name), 1);
        name
    };
    names.map(unique).collect()
}
