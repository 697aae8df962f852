//! The tile sets and templates that a map names. Each file is read once, however often it is named.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};

use super::fields::properties;
use super::tile_set::{GID_MASK, TileSet};
use crate::app::import::FileReader;
use crate::app::import::budget::Budget;
use crate::app::import::json::{self, Value, list, whole};
use crate::app::import::tables::Properties;
use crate::geom::Vec2;

/// The tile sets of a map or a template, by their first global tile ids.
pub struct TileSets(BTreeMap<u32, Rc<TileSet>>, TileSet);

impl TileSets {
    /// A tile's set, and its id there.
    pub fn find(&self, gid: u32) -> (&TileSet, u32) {
        let found = self.0.range(..=gid & GID_MASK).next_back();
        found.map_or((&self.1, 0), |(first, set)| (set, (gid & GID_MASK) - first))
    }

    pub fn reach(&self) -> f32 {
        self.0.values().map(|set| set.reach).fold(0.0, f32::max)
    }
}

pub struct Template {
    pub object: Value,
    pub properties: Properties,
    pub sets: TileSets,
}

pub struct LinkedFiles<'a> {
    files: FileReader<'a>,
    memory: Budget,
    /// The size of the map's tiles.
    grid: Vec2,
    sets: BTreeMap<PathBuf, Rc<TileSet>>,
    templates: BTreeMap<PathBuf, Rc<Template>>,
}

impl<'a> LinkedFiles<'a> {
    pub fn new(files: FileReader<'a>, memory: Budget, grid: Vec2) -> Self {
        Self { files, memory, grid, sets: BTreeMap::new(), templates: BTreeMap::new() }
    }

    /// The map would be misread without a file that it names, so any failure ends the import.
    fn load<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Self, Value) -> Result<T>,
    ) -> Result<Rc<T>> {
        let bytes = (self.files)(path).map_err(|error| anyhow!("{}", error.root_cause()));
        let value = bytes.and_then(|bytes| json::parse(&bytes, &mut self.memory));
        let result =
            value.and_then(|value| json::check_types(&value).and_then(|()| read(self, value)));
        result.map(Rc::new).with_context(|| format!("it needs the file {}", path.display()))
    }

    /// The sets of a map or a template whose file is in `folder`.
    pub fn tile_sets(&mut self, owner: &Value, folder: &Path) -> Result<TileSets> {
        let mut sets = BTreeMap::new();
        for given in list(&owner["tilesets"]).iter().chain(owner.get("tileset")) {
            let set = match given["source"].as_str() {
                None => Rc::new(TileSet::read(given, self.grid, &mut self.memory)?),
                // A set that is built into Tiled.
                Some(source) if source.starts_with(":/") => Rc::new(TileSet::empty(self.grid)),
                Some(source) => {
                    let path = folder.join(source.replace('\\', "/"));
                    let set = match self.sets.get(&path) {
                        Some(set) => Rc::clone(set),
                        None => self.load(&path, |files, set| {
                            TileSet::read(&set, files.grid, &mut files.memory)
                        })?,
                    };
                    Rc::clone(self.sets.entry(path).or_insert(set))
                }
            };
            sets.insert(whole(&given["firstgid"]).unwrap_or(1), set);
        }
        Ok(TileSets(sets, TileSet::empty(self.grid)))
    }

    pub fn template(&mut self, object: &Value) -> Result<Option<Rc<Template>>> {
        let Some(source) = object["template"].as_str() else { return Ok(None) };
        let path = PathBuf::from(source.replace('\\', "/"));
        if !self.templates.contains_key(&path) {
            let template = self.load(&path, |files, mut template| {
                ensure!(template["object"].is_object(), "it is not a template");
                let sets = files.tile_sets(&template, path.parent().unwrap_or(&path))?;
                let object = template["object"].take();
                Ok(Template { properties: properties(&object["properties"]), object, sets })
            })?;
            self.templates.insert(path.clone(), template);
        }
        Ok(self.templates.get(&path).cloned())
    }
}
