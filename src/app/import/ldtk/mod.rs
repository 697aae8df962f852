//! LDtk's projects. What LDtk calls a level is a room here, since several can make one of our levels.

mod definitions;
mod room;
mod world;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use definitions::Definitions;
use glam::Affine2;
use room::Layers;
use world::Room;

use super::FileReader;
use super::budget::Budget;
use super::cells::Cells;
use super::draft::Draft;
use super::json::{self, Value, text};
use super::mapping::{Concern, Mapping};
use crate::geom::{Rect, Vec2};

/// A project, indexed so that reading one room takes no longer when there are many.
#[derive(Debug)]
pub struct Ldtk {
    root: Value,
    rooms: Vec<Room>,
    definitions: Definitions,
    /// What is left for a room's separate file.
    memory: Budget,
}

impl Ldtk {
    pub fn new(root: Value, mut memory: Budget) -> Result<Self> {
        let definitions = Definitions::read(&root["defs"], &mut memory)?;
        Ok(Self { rooms: world::rooms(&root), definitions, root, memory })
    }

    fn level(&self, room: &Room) -> &Value {
        self.root.pointer(&room.pointer).unwrap_or(&Value::Null)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.rooms.iter().map(|room| text(&self.level(room)["identifier"]))
    }

    /// The rooms that are connected with `first`, or else the largest such group, as one level.
    pub fn join(
        &self,
        first: Option<usize>,
        mapping: &mut Mapping,
        files: FileReader,
    ) -> Result<Draft> {
        let mut joined = world::connected(&self.rooms, first);
        mapping.note(Concern::None, "rooms", "joined", joined.len());
        let draft = self.read(&joined, mapping, files)?;
        joined.sort_unstable();
        for (_, name) in self.names().enumerate().filter(|it| joined.binary_search(&it.0).is_err())
        {
            let why = "left out: it does not touch these rooms; `--level` starts from another";
            mapping.note(Concern::Dropped, &format!("room \"{name}\""), why, 1);
        }
        Ok(draft)
    }

    /// One level of these rooms. It takes its settings and the size of its tiles from the first.
    pub fn read(
        &self,
        indices: &[usize],
        mapping: &mut Mapping,
        files: FileReader,
    ) -> Result<Draft> {
        let rooms = Vec::from_iter(indices.iter().filter_map(|&index| self.rooms.get(index)));
        let first = *rooms.first().context("there is no such level in it")?;
        let origin = rooms.iter().map(|room| room.area.min).fold(first.area.min, Vec2::min);
        let (mut draft, mut factor, mut inside) = (None, None, Cells::default());
        for room in &rooms {
            let level = self.level(room);
            let separate =
                level["externalRelPath"].as_str().filter(|_| level["layerInstances"].is_null());
            let separate = separate.map(|path| self.load(path, files)).transpose()?;
            let (name, level) = (text(&level["identifier"]), separate.as_ref().unwrap_or(level));
            let draft = draft.get_or_insert_with(|| Draft::new(name, room::fields(level), mapping));
            let mut draw = || {
                let layers = Layers::new(level, &self.definitions, mapping)?;
                let factor = *factor.get_or_insert(draft.scale / layers.tile_size());
                let size = json::pair(level, "pxWid", "pxHei");
                ensure!(size.min_element() > 0.0, "it has no size");
                let min = ((room.area.min - origin) * factor).round();
                // Rounding must not add a column.
                let area = draft.enter(Rect { min, max: min + size * factor - 1e-3 })?;
                if rooms.len() > 1 {
                    draft.work.spend(area.size().element_product() as usize)?;
                    super::cells::all_in(area).for_each(|cell| inside.set(cell, '#'));
                }
                let to_tiles = Affine2::from_scale_angle_translation(Vec2::splat(factor), 0.0, min);
                layers.draw(to_tiles, &self.definitions, draft, mapping)
            };
            draw().with_context(|| format!("in the level {name}"))?;
        }
        let mut draft = draft.context("there is no such level in it")?;
        if let Some(bounds) = draft.bounds.filter(|_| rooms.len() > 1) {
            world::fill_gaps(&mut draft.cells, &inside, bounds);
        }
        Ok(draft)
    }

    fn load(&self, path: &str, files: FileReader) -> Result<Value> {
        let bytes = files(Path::new(&path.replace('\\', "/")))?;
        let level = json::parse(&bytes, &mut { self.memory }).and_then(|level| {
            ensure!(level["layerInstances"].is_array(), "it is not a level of LDtk");
            json::check_types(&level).map(|()| level)
        });
        level.with_context(|| format!("in {path}"))
    }
}
