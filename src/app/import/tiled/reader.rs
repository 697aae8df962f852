//! The state that the reading of tile layers and of object layers shares.

use std::collections::BTreeMap;

use super::linked::{LinkedFiles, TileSets};
use crate::app::import::cells::{self, Cells};
use crate::app::import::draft::{Draft, WORLD};
use crate::app::import::json::Value;
use crate::app::import::layer::Layer;
use crate::app::import::mapping::Mapping;
use crate::geom::Vec2;
use crate::util::units::TilePos;

/// A layer, with what its groups pass on to it.
#[derive(Clone, Default)]
pub struct MapLayer<'a> {
    pub value: &'a Value,
    pub layer: Layer,
    /// In pixels.
    pub offset: Vec2,
}

pub struct Reader<'a, 'b> {
    /// The size of the map's tiles, in pixels.
    pub grid: Vec2,
    pub sets: &'a TileSets,
    pub files: &'a mut LinkedFiles<'b>,
    pub mapping: &'a mut Mapping,
    pub draft: Draft,
    /// The objects that another's `path` names, by their id or name, with their layers' offsets.
    pub paths: BTreeMap<String, Option<(&'a Value, Vec2)>>,
    /// Where a tile is solid only by a name, and where collision layers put ground.
    pub pictured: Cells,
    pub colliding: Cells,
}

impl Reader<'_, '_> {
    /// Records some ground in `pictured` or in `colliding`.
    pub fn mark(&mut self, is_pictured: bool, stamp: &[(TilePos, char)], at: Vec2) {
        let marks = if is_pictured { &mut self.pictured } else { &mut self.colliding };
        for &((x, y), _) in stamp {
            let corner = at.floor() + Vec2::new(x as f32, y as f32);
            if self.draft.clip.unwrap_or(WORLD).contains(corner + 0.5) {
                marks.set(cells::at(corner), '#');
            }
        }
    }

    /// Whether the collision layers mostly lie on other layers' ground. They are then all of the
    /// ground, and not an addition to it.
    pub fn is_traced(&self) -> bool {
        let shared =
            self.colliding.with("#").filter(|&cell| self.pictured.get(cell) == '#').count();
        2 * shared > self.colliding.with("#").count()
    }
}
