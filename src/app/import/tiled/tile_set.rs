//! Tile sets: what each tile says about itself, and where Tiled draws it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{Affine2, Mat2};

use super::fields::{Object, class, properties};
use crate::app::import::budget::Budget;
use crate::app::import::clues::{Clues, Owner};
use crate::app::import::json::{Value, list, pair, text, whole};
use crate::app::import::outline::Outline;
use crate::app::import::tables::Properties;
use crate::app::import::words::guess;
use crate::geom::{Vec2, vec2};
use crate::util::text::fit;

/// The top bits of a global tile id (gid) say how the tile is flipped.
const FLIPPED_HORIZONTALLY: u32 = 1 << 31;
const FLIPPED_VERTICALLY: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
pub const GID_MASK: u32 = (1 << 28) - 1;

#[derive(Default)]
pub struct Tile {
    pub class: String,
    pub properties: Properties,
    pub clues: Clues,
    /// The name of its own image, in a collection of images.
    pub picture: String,
    /// Of its image, in pixels.
    pub size: Vec2,
    /// Its collision shapes, in the pixels of its image.
    pub shapes: Vec<Outline>,
    /// Whether a property or a shape says that all of it is solid.
    pub is_block: bool,
}

#[derive(Default)]
pub struct TileSet {
    pub name: String,
    tiles: BTreeMap<u32, Tile>,
    /// Stands for each tile that the set does not list.
    plain: Tile,
    count: Option<u32>,
    /// Whether properties or shapes say which tiles are solid.
    pub marks_solids: bool,
    /// How far a tile may reach beyond its place, in pixels.
    pub reach: f32,
    /// The point of a tile object that its position gives, from 0 to 1.
    pub anchor: Vec2,
    offset: Vec2,
    fits_grid: bool,
    keeps_aspect: bool,
}

impl TileSet {
    /// `grid` is the size of the map's tiles.
    pub fn read(set: &Value, grid: Vec2, memory: &mut Budget) -> Result<Self> {
        let is_set = set["type"] == "tileset"
            || ["firstgid", "tilewidth", "tiles"].iter().any(|key| set.get(key).is_some());
        ensure!(is_set && set.get("layers").is_none(), "it is not a tile set");
        let given = |size: Vec2| Some(size).filter(|it| it.min_element() > 0.0);
        let size = given(pair(set, "tilewidth", "tileheight")).unwrap_or(grid);
        // Before Tiled 1.2, JSON had tiles and their properties in two tables, by id.
        let by_id = |key| {
            set[key]
                .as_object()
                .into_iter()
                .flatten()
                .filter_map(|(id, it)| Some((id.parse().ok()?, it)))
        };
        let listed = list(&set["tiles"]).iter().filter_map(|it| Some((whole(&it["id"])?, it)));
        let bare = by_id("tileproperties").map(|(id, _)| (id, &Value::Null));
        let mut tiles = BTreeMap::new();
        for (id, tile) in bare.chain(by_id("tiles")).chain(listed).collect::<BTreeMap<u32, _>>() {
            let own_size = given(pair(tile, "width", "height")).or(given(pair(
                tile,
                "imagewidth",
                "imageheight",
            )));
            let own = tile.get("properties").unwrap_or(&set["tileproperties"][id.to_string()]);
            let (own, shapes) = (properties(own), list(&tile["objectgroup"]["objects"]));
            memory.spend(Budget::TILE + 4 * (own.len() + shapes.len()))?;
            let tile = Tile::read(tile, own, own_size.unwrap_or(size));
            tiles.insert(id, tile.with_context(|| format!("in its tile {id}"))?);
        }
        let alignment =
            Some(text(&set["objectalignment"])).filter(|it| !["", "unspecified"].contains(it));
        let anchor_on = |near, far| match alignment.unwrap_or("bottomleft") {
            own if own.contains(near) => 0.0,
            own if own.contains(far) => 1.0,
            _ => 0.5,
        };
        let is_mark = |tile: &Tile| {
            let is_plain =
                tile.clues.told.is_none_or(|it| it.0.meaning.is('#')) && !tile.clues.is_open;
            tile.clues.is_marked_solid() || is_plain && !tile.shapes.is_empty()
        };
        let (name, offset) = (fit(text(&set["name"]), 60), pair(&set["tileoffset"], "x", "y"));
        let largest = tiles.values().map(|tile| tile.size).fold(size, Vec2::max);
        let shared = Clues::new(Owner::Tile, &[], &[], &properties(&set["properties"]));
        let hint = shared
            .told
            .map(|it| it.0)
            .or(guess(&name))
            .filter(|it| it.is_exact && !it.meaning.is('#') && !it.meaning.is_nothing());
        let mut plain = Tile { size, ..Tile::default() };
        for tile in tiles.values_mut().chain([&mut plain]) {
            tile.clues.hint = tile.clues.hint.or(hint);
        }
        Ok(Self {
            name,
            count: whole(&set["tilecount"]).filter(|&count| count > 0),
            marks_solids: tiles.values().any(is_mark),
            reach: (largest + offset.abs()).max_element(),
            anchor: vec2(anchor_on("left", "right"), anchor_on("top", "bottom")),
            fits_grid: set["tilerendersize"] == "grid",
            keeps_aspect: set["fillmode"] == "preserve-aspect-fit",
            tiles,
            plain,
            offset,
        })
    }

    pub fn tile(&self, id: u32) -> &Tile {
        self.tiles.get(&id).unwrap_or(&self.plain)
    }

    pub fn has(&self, id: u32) -> bool {
        self.count.is_none_or(|count| id < count) || self.tiles.contains_key(&id)
    }

    /// From the pixels of a tile's image to those of a box of this size, which it is drawn in.
    pub fn fit(&self, tile: &Tile, gid: u32, size: Vec2) -> Affine2 {
        let scale = size / tile.size.max(Vec2::ONE);
        let scale = if self.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale };
        let (mut turn, mut middle) = (Mat2::from_diagonal(scale), size / 2.0 + self.offset * scale);
        if gid & FLIPPED_DIAGONALLY != 0 {
            turn = Mat2::from_cols(Vec2::Y, Vec2::X) * turn;
            // Its bottom left corner stays in place.
            middle += (size.y - size.x) / 2.0;
        }
        let sign = |bit| if gid & bit == 0 { 1.0 } else { -1.0 };
        let flip = Mat2::from_diagonal(vec2(sign(FLIPPED_HORIZONTALLY), sign(FLIPPED_VERTICALLY)));
        Affine2::from_mat2_translation(flip * turn, middle)
            * Affine2::from_translation(-tile.size / 2.0)
    }

    /// Likewise for a cell of a layer. A larger tile reaches up and to the right.
    pub fn fit_cell(&self, tile: &Tile, gid: u32, grid: Vec2) -> Affine2 {
        let size = if self.fits_grid || tile.size == Vec2::ZERO { grid } else { tile.size };
        Affine2::from_translation(vec2(0.0, grid.y - size.y)) * self.fit(tile, gid, size)
    }

    /// Stands in for the set of a tile that has none.
    pub fn empty(grid: Vec2) -> Self {
        Self { plain: Tile { size: grid, ..Tile::default() }, anchor: Vec2::Y, ..Self::default() }
    }
}

impl Tile {
    fn read(tile: &Value, mut all: Properties, size: Vec2) -> Result<Self> {
        let (mut shapes, mut classes) = (Vec::new(), vec![class(tile)]);
        let own = all.clone();
        for shape in list(&tile["objectgroup"]["objects"]) {
            let object = Object { own: shape, template: &Value::Null };
            shapes.extend(object.outline()?.map(|it| it.transform(object.placement())));
            classes.extend([class(shape), text(&shape["name"])]);
            all.extend(properties(&shape["properties"]));
        }
        let stem = Path::new(text(&tile["image"])).file_stem().and_then(|stem| stem.to_str());
        let picture = fit(stem.unwrap_or_default(), 60);
        let mut clues = Clues::new(Owner::Tile, &classes, &[], &all);
        // An image's name may identify a coin or spikes, but a picture of a wall is often scenery.
        clues.hint = clues.hint.or(guess(&picture).filter(|it| {
            !it.meaning.is('#') && !it.meaning.is_nothing() && (it.is_exact || !it.meaning.fills())
        }));
        let area: f32 = shapes.iter().map(|it| it.signed_area().abs()).sum();
        let is_block = clues.is_marked_solid() || area >= 0.75 * size.element_product();
        Ok(Self {
            class: fit(class(tile), 200),
            properties: own,
            clues,
            picture,
            size,
            shapes,
            is_block,
        })
    }
}
