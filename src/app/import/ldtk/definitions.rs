//! What all rooms of a project share, indexed once.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::app::import::budget::Budget;
use crate::app::import::clues::{Clues, Owner};
use crate::app::import::json::{Value, list, pair, text, whole};
use crate::app::import::tables::Properties;
use crate::geom::Vec2;

#[derive(Debug, Default)]
pub struct Definitions {
    /// By identifier.
    pub layers: BTreeMap<String, LayerDefinition>,
    /// By uid.
    pub sets: BTreeMap<u32, TileSet>,
}

#[derive(Debug, Default)]
pub struct LayerDefinition {
    pub has_parallax: bool,
    /// Each IntGrid value, by its name and then its group's.
    pub values: BTreeMap<u32, Clues>,
}

#[derive(Debug, Default)]
pub struct TileSet {
    /// The tiles that have enum tags or custom data.
    pub tiles: BTreeMap<u32, Clues>,
    /// Whether tags say which tiles are solid.
    pub marks_solids: bool,
}

impl Definitions {
    pub fn read(defs: &Value, memory: &mut Budget) -> Result<Self> {
        for set in list(&defs["tilesets"]) {
            let tagged = list(&set["enumTags"]).iter().map(|tag| list(&tag["tileIds"]).len());
            let data =
                list(&set["customData"]).iter().map(|it| 1 + text(&it["data"]).len().min(200) / 8);
            memory.spend(Budget::TILE * tagged.chain(data).sum::<usize>())?;
        }
        let layers =
            list(&defs["layers"]).iter().map(|it| (text(&it["identifier"]).into(), layer(it)));
        let sets = list(&defs["tilesets"])
            .iter()
            .filter_map(|it| Some((whole(&it["uid"])?, tile_set(it))));
        Ok(Self { layers: layers.collect(), sets: sets.collect() })
    }
}

fn layer(layer: &Value) -> LayerDefinition {
    let groups = list(&layer["intGridValuesGroups"]).iter();
    let groups: BTreeMap<_, _> =
        groups.filter_map(|it| Some((whole(&it["uid"])?, text(&it["identifier"])))).collect();
    let value = |(place, it): (u32, &Value)| {
        let group = whole(&it["groupUid"]).and_then(|uid| groups.get(&uid).copied());
        let names = [text(&it["identifier"]), group.unwrap_or_default()];
        (
            whole(&it["value"]).unwrap_or(place),
            Clues::new(Owner::Tile, &[], &names, &Properties::new()),
        )
    };
    LayerDefinition {
        has_parallax: pair(layer, "parallaxFactorX", "parallaxFactorY") != Vec2::ZERO,
        values: (1..).zip(list(&layer["intGridValues"])).map(value).collect(),
    }
}

fn tile_set(set: &Value) -> TileSet {
    let mut all = BTreeMap::<u32, Properties>::new();
    for tag in list(&set["enumTags"]) {
        let name: String = text(&tag["enumValueId"]).chars().take(60).collect();
        for id in list(&tag["tileIds"]).iter().filter_map(whole) {
            all.entry(id).or_default().push((name.clone(), true.into()));
        }
    }
    for entry in list(&set["customData"]) {
        // The text is free. It is usually JSON, or words, or lines of `key = value`.
        let parts = text(&entry["data"]).split([',', ';', '\n']).take(50);
        let bare = |it: &str| it.trim_matches(|letter: char| !letter.is_alphanumeric()).to_owned();
        let property = |part: &str| match part.split_once([':', '=']) {
            Some((key, value)) => (bare(key), bare(value).into()),
            None => (bare(part), true.into()),
        };
        let properties = parts.map(property).filter(|it| !it.0.is_empty());
        all.entry(whole(&entry["tileId"]).unwrap_or(u32::MAX)).or_default().extend(properties);
    }
    let tiles: BTreeMap<_, _> =
        all.into_iter().map(|(id, it)| (id, Clues::new(Owner::Tile, &[], &[], &it))).collect();
    TileSet { marks_solids: tiles.values().any(Clues::is_marked_solid), tiles }
}
