//! Tiled's maps, in the shape of their JSON.

mod data;
mod fields;
mod linked;
mod objects;
mod reader;
mod tile_set;
mod tiles;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use fields::properties;
use linked::LinkedFiles;
use reader::{MapLayer, Reader};

use super::FileReader;
use super::budget::Budget;
use super::clues::{Clues, Owner};
use super::draft::Draft;
use super::json::{Value, list, number, pair, text, truth};
use super::layer::{self, Contents, Layer};
use super::mapping::{Concern, Mapping};
use super::words::Rank;
use crate::geom::{Rect, Vec2};

pub fn read(
    map: &Value,
    name: &str,
    memory: Budget,
    mapping: &mut Mapping,
    files: FileReader,
) -> Result<Draft> {
    let orientation = text(&map["orientation"]);
    ensure!(
        !orientation.is_empty(),
        "it has no `orientation`, so it is not a map that Tiled wrote"
    );
    ensure!(
        orientation == "orthogonal",
        "it is {orientation}, and only orthogonal maps, with square tiles, can be played"
    );
    let grid = pair(map, "tilewidth", "tileheight");
    ensure!(grid.min_element() >= 1.0, "its tiles have no size");
    let files = &mut LinkedFiles::new(files, memory, grid);
    let sets = &files.tile_sets(map, Path::new(""))?;
    let (mut layers, mut memory) = (Vec::new(), memory);
    flatten(&MapLayer { value: map, ..MapLayer::default() }, &mut layers, &mut memory)?;
    layer::settle(&mut Vec::from_iter(layers.iter_mut().map(|it| &mut it.layer)), mapping);

    let mut draw = |layers: &[MapLayer], mapping: &mut Mapping| -> Result<(Draft, bool)> {
        let mut draft = Draft::new(name, properties(&map["properties"]), mapping);
        if truth(&map["infinite"]) != Some(true) {
            draft
                .enter(Rect { min: Vec2::ZERO, max: pair(map, "width", "height") * draft.scale })?;
        }
        let reach = sets.reach() / grid.min_element() * draft.scale;
        let (paths, (pictured, colliding)) = (objects::paths(layers), Default::default());
        let mut reader = Reader { grid, sets, files, mapping, draft, paths, pictured, colliding };
        for layer in layers {
            let (name, objects) = (&layer.layer.name, list(&layer.value["objects"]));
            match text(&layer.value["type"]) {
                "tilelayer" => reader.tiles(layer, reach),
                "objectgroup" => objects.iter().try_for_each(|object| reader.object(object, layer)),
                _ => {
                    reader.mapping.note(
                        Concern::Detail,
                        &format!("image layer \"{name}\""),
                        "left out",
                        1,
                    );
                    Ok(())
                }
            }
            .with_context(|| format!("in the layer \"{name}\""))?;
        }
        let is_traced = reader.is_traced();
        Ok((reader.draft, is_traced))
    };
    if let (draft, false) = draw(&layers, mapping)? {
        return Ok(draft);
    }
    mapping.clear();
    for MapLayer { layer, .. } in
        layers.iter_mut().filter(|it| it.layer.contents == Contents::Tiles)
    {
        layer.only_a_picture = Some("collision shapes are drawn over it, and count instead");
    }
    Ok(draw(&layers, mapping)?.0)
}

fn flatten<'a>(
    group: &MapLayer<'a>,
    into: &mut Vec<MapLayer<'a>>,
    memory: &mut Budget,
) -> Result<()> {
    let outer = &group.layer;
    for value in list(&group.value["layers"]) {
        let name = text(&value["name"]);
        let has_tiles = !list(&value["chunks"]).is_empty() || value.get("data").is_some();
        let contents = match text(&value["type"]) {
            "tilelayer" if has_tiles => Contents::Tiles,
            "objectgroup" if !list(&value["objects"]).is_empty() => Contents::Objects,
            _ => Contents::Other,
        };
        let mut clues = Clues::new(
            Owner::Layer,
            &[text(&value["class"])],
            &[name],
            &properties(&value["properties"]),
        );
        clues.labels = [name, text(&value["class"])]
            .into_iter()
            .filter(|it| !it.is_empty())
            .map(|it| it.chars().take(200).collect())
            .collect();
        clues.labels.extend_from_slice(&outer.clues.labels);
        memory.spend(Budget::OBJECT + 3 * clues.labels.len())?;
        clues.is_open |= outer.clues.is_open && clues.told.is_none();
        clues.told = clues.told.or(outer.clues.told);
        // The "walls" of a background are background too.
        let behind = outer.clues.named.filter(|it| it.rank == Rank::Far);
        clues.named = behind.or(clues.named).or(outer.clues.named);

        let is_not = |key, usual| number(&value[key]).is_some_and(|it| it != usual);
        let mut layer = Layer::new(name, contents, clues);
        layer.objects = objects::glance(value);
        layer.is_far = outer.is_far || is_not("parallaxx", 1.0) || is_not("parallaxy", 1.0);
        layer.is_hidden = outer.is_hidden
            || [&value["visible"], &value["opacity"]]
                .into_iter()
                .any(|it| truth(it) == Some(false));
        let layer =
            MapLayer { value, layer, offset: group.offset + pair(value, "offsetx", "offsety") };
        if value["type"] == "group" { flatten(&layer, into, memory)? } else { into.push(layer) }
    }
    Ok(())
}
