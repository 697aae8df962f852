//! LDtk's projects.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::FileReader;
use super::draft::{Draft, Entity};
use super::json::{self, Value, list, number, pair, point, text};
use super::mapping::Mapping;
use super::meaning::{Meaning, SOLID};
use super::tables::Properties;
use crate::geom::{Rect, Vec2, vec2};

/// The levels of every world. A separate level's file counts as a project of one level.
pub fn levels(project: &Value) -> impl Iterator<Item = &Value> {
    let worlds = [project].into_iter().chain(list(&project["worlds"]));
    let itself = project.get("layerInstances").map(|_| project);
    worlds.flat_map(|world| list(&world["levels"])).chain(itself)
}

pub fn name(level: &Value) -> String {
    text(&level["identifier"]).into()
}

fn fields(owner: &Value) -> Properties {
    let field = |field: &Value| (text(&field["__identifier"]).into(), field["__value"].clone());
    list(&owner["fieldInstances"]).iter().map(field).collect()
}

struct Layer<'a> {
    value: &'a Value,
    name: &'a str,
    /// The size of its cells and of the level's tiles, in pixels.
    grid: f32,
    tile: f32,
}

impl Layer<'_> {
    /// Converts a box from the layer's pixels to the level's tiles.
    fn area(&self, min: Vec2, size: Vec2) -> Rect {
        let min = min + pair(self.value, "__pxTotalOffsetX", "__pxTotalOffsetY");
        Rect { min: min / self.tile, max: (min + size) / self.tile }
    }

    fn put(&self, draft: &mut Draft, min: Vec2, meaning: Meaning) -> Result<()> {
        match meaning {
            Meaning::Nothing => Ok(()),
            _ => draft.fill(self.area(min, Vec2::splat(self.grid)), meaning, |_| true),
        }
    }
}

pub fn read(
    project: &Value,
    level: &Value,
    mapping: &mut Mapping,
    files: FileReader,
) -> Result<Draft> {
    let separate = level["externalRelPath"].as_str().filter(|_| level["layerInstances"].is_null());
    let load = |path| json::parse(&files(Path::new(path))?).with_context(|| format!("in {path}"));
    let separate = separate.map(load).transpose()?;
    let level = separate.as_ref().unwrap_or(level);

    let layers = list(&level["layerInstances"]);
    let grid = |layer: &Value| number(&layer["__gridSize"]).unwrap_or(16.0) as f32;
    let is_terrain = |layer: &&Value| {
        layer["__type"] == "IntGrid"
            && !matches!(Meaning::guess(text(&layer["__identifier"])), Some(Meaning::Nothing))
    };
    let finest = layers.iter().filter(is_terrain).map(grid).reduce(f32::min);
    let tile = finest.or(layers.last().map(grid)).unwrap_or(16.0);
    let has_size = tile >= 1.0 && layers.iter().all(|layer| grid(layer) >= 1.0);
    ensure!(has_size, "a layer's grid has no size");

    let mut draft = Draft::default();
    (draft.name, draft.properties) = (name(level), fields(level));
    draft.size = Some(pair(level, "pxWid", "pxHei") / tile);
    // LDtk lists layers from front to back.
    for value in layers.iter().rev() {
        let layer = Layer { value, name: text(&value["__identifier"]), grid: grid(value), tile };
        match text(&value["__type"]) {
            "IntGrid" => int_grid(project, &layer, &mut draft, mapping),
            "Entities" => list(&value["entityInstances"])
                .iter()
                .try_for_each(|it| entity(it, &layer, &mut draft, mapping)),
            _ => {
                // If there is an IntGrid, tile layers are only decoration.
                let guess = Meaning::guess(layer.name).unwrap_or(SOLID);
                let guess = if finest.is_some() { Meaning::Nothing } else { guess };
                let meaning = mapping.override_for(&[layer.name]).unwrap_or(guess);
                let tiles = list(&value["gridTiles"]).iter().chain(list(&value["autoLayerTiles"]));
                let what = format!("layer \"{}\"", layer.name);
                mapping.note(&what, &meaning.describe(), tiles.clone().count());
                let mut corners = tiles.filter_map(|tile| point(&tile["px"]));
                corners.try_for_each(|min| layer.put(&mut draft, min, meaning))
            }
        }
        .with_context(|| format!("in the layer \"{}\"", layer.name))?;
    }
    Ok(draft)
}

fn int_grid(
    project: &Value,
    layer: &Layer,
    draft: &mut Draft,
    mapping: &mut Mapping,
) -> Result<()> {
    let definition =
        list(&project["defs"]["layers"]).iter().find(|it| it["identifier"] == layer.name);
    let defined = definition.map_or(&[][..], |it| list(&it["intGridValues"]));
    let name_of = |value| {
        let is_match =
            |(index, it): &(u64, &Value)| it["value"].as_u64().unwrap_or(*index) == value;
        (1..).zip(defined).find(is_match).map_or("", |(_, it)| text(&it["identifier"]))
    };
    // Before 0.8 there was only a list of the cells that are set, with values that count from 0.
    let old_style =
        |cell: &Value| Some((cell["coordId"].as_u64()?, cell["v"].as_u64()?.saturating_add(1)));
    let csv = |(index, value): (u64, &Value)| Some((index, value.as_u64().filter(|&it| it > 0)?));
    let cells: Vec<_> = match layer.value["intGridCsv"].as_array() {
        Some(values) => (0..).zip(values).filter_map(csv).collect(),
        None => list(&layer.value["intGrid"]).iter().filter_map(old_style).collect(),
    };
    let width = layer.value["__cWid"].as_u64().unwrap_or(1).max(1);
    let (layer_override, layer_guess) =
        (mapping.override_for(&[layer.name]), Meaning::guess(layer.name));
    let mut seen = BTreeMap::new();
    for (index, value) in cells {
        let (meaning, count) = seen.entry(value).or_insert_with(|| {
            let chosen =
                mapping.override_for(&[name_of(value), &value.to_string()]).or(layer_override);
            (chosen.or(Meaning::guess_in_layer(name_of(value), layer_guess)).unwrap_or(SOLID), 0)
        });
        *count += 1;
        let cell = vec2((index % width) as f32, (index / width) as f32);
        layer.put(draft, cell * layer.grid, *meaning)?;
    }
    for (value, (meaning, count)) in seen {
        let what = format!("layer \"{}\", value {value} {}", layer.name, name_of(value));
        mapping.note(what.trim_end(), &meaning.describe(), count);
    }
    Ok(())
}

fn entity(entity: &Value, layer: &Layer, draft: &mut Draft, mapping: &mut Mapping) -> Result<()> {
    let (name, mut properties) = (text(&entity["__identifier"]), fields(entity));
    let tags = list(&entity["__tags"]).iter().map(text);
    let guess = match [name].into_iter().chain(tags).find_map(Meaning::guess) {
        _ if properties.contains(&("locked".into(), false.into())) => None,
        _ if name.eq_ignore_ascii_case("platform") => Meaning::named(name),
        guess => guess,
    };
    let meaning = mapping.override_for(&[name, layer.name]).or(guess).unwrap_or(Meaning::Nothing);
    mapping.note(&format!("entity \"{name}\""), &meaning.describe(), 1);

    let cell = Vec2::splat(layer.grid);
    let size = pair(entity, "width", "height");
    let size = if size.min_element() > 0.0 { size } else { cell };
    let area = match (point(&entity["px"]), point(&entity["__pivot"])) {
        (Some(at), Some(pivot)) => layer.area(at - pivot * size, size),
        _ => layer.area(point(&entity["__grid"]).unwrap_or_default() * cell, cell),
    };
    let home = point(&entity["__grid"]).map_or(area, |it| layer.area(it * cell, cell)).min;
    let mut path = vec![area.center()];
    let is_point = |value: &Value| value["cx"].is_number();
    for (_, points) in properties.extract_if(.., |(_, it)| is_point(it) || is_point(&it[0])) {
        for point in points.as_array().map_or(std::slice::from_ref(&points), Vec::as_slice) {
            path.push(area.center() + layer.area(pair(point, "cx", "cy") * cell, cell).min - home);
        }
    }
    draft.add(Entity { meaning, area, path, properties })
}
