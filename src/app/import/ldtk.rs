//! LDtk's projects.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Files;
use super::guide::Guide;
use super::json::{self, Value, list, number, pair, point, text};
use super::sheet::{Sheet, Thing};
use super::tables::Properties;
use super::words::{Meaning, SOLID};
use crate::geom::{Rect, Vec2, vec2};

/// Those of every world. The file of a separate level is a project of one.
pub fn levels(project: &Value) -> impl Iterator<Item = &Value> {
    let worlds = [project].into_iter().chain(list(&project["worlds"]));
    worlds
        .flat_map(|world| list(&world["levels"]))
        .chain(project.get("layerInstances").map(|_| project))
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
    /// From its own pixels to the level's tiles.
    fn area(&self, min: Vec2, size: Vec2) -> Rect {
        let min = min + pair(self.value, "__pxTotalOffsetX", "__pxTotalOffsetY");
        Rect { min: min / self.tile, max: (min + size) / self.tile }
    }

    fn put(&self, sheet: &mut Sheet, min: Vec2, meaning: Meaning) -> Result<()> {
        match meaning {
            Meaning::Nothing => Ok(()),
            _ => sheet.fill(self.area(min, Vec2::splat(self.grid)), meaning, |_| true),
        }
    }
}

pub fn read(project: &Value, level: &Value, guide: &mut Guide, files: Files) -> Result<Sheet> {
    let separate = level["externalRelPath"].as_str().filter(|_| level["layerInstances"].is_null());
    let load = |path| json::parse(&files(Path::new(path))?).with_context(|| format!("in {path}"));
    let separate = separate.map(load).transpose()?;
    let level = separate.as_ref().unwrap_or(level);

    let (layers, grid) = (list(&level["layerInstances"]), |layer: &Value| {
        number(&layer["__gridSize"]).unwrap_or(16.0) as f32
    });
    let counts = |layer: &&Value| {
        layer["__type"] == "IntGrid"
            && !matches!(Meaning::guess(text(&layer["__identifier"])), Some(Meaning::Nothing))
    };
    let finest = layers.iter().filter(counts).map(grid).reduce(f32::min);
    let tile = finest.or(layers.last().map(grid)).unwrap_or(16.0);
    ensure!(
        tile >= 1.0 && layers.iter().all(|layer| grid(layer) >= 1.0),
        "a layer's grid has no size"
    );

    let mut sheet = Sheet::default();
    (sheet.name, sheet.properties, sheet.size) =
        (name(level), fields(level), Some(pair(level, "pxWid", "pxHei") / tile));
    // They are listed from the front.
    for value in layers.iter().rev() {
        let layer = Layer { value, name: text(&value["__identifier"]), grid: grid(value), tile };
        match text(&value["__type"]) {
            "IntGrid" => int_grid(project, &layer, &mut sheet, guide),
            "Entities" => list(&value["entityInstances"])
                .iter()
                .try_for_each(|it| entity(it, &layer, &mut sheet, guide)),
            _ => {
                // Tiles only dress an IntGrid, if there is one.
                let guess = Meaning::guess(layer.name).unwrap_or(SOLID);
                let meaning = guide.told(&[layer.name]).unwrap_or(if finest.is_some() {
                    Meaning::Nothing
                } else {
                    guess
                });
                let tiles = || {
                    ["gridTiles", "autoLayerTiles"].into_iter().flat_map(|key| list(&value[key]))
                };
                guide.note(
                    format!("layer \"{}\"", layer.name),
                    meaning.describe(),
                    tiles().count(),
                );
                tiles()
                    .filter_map(|tile| point(&tile["px"]))
                    .try_for_each(|min| layer.put(&mut sheet, min, meaning))
            }
        }
        .with_context(|| format!("in the layer \"{}\"", layer.name))?;
    }
    Ok(sheet)
}

fn int_grid(project: &Value, layer: &Layer, sheet: &mut Sheet, guide: &mut Guide) -> Result<()> {
    let definition =
        list(&project["defs"]["layers"]).iter().find(|it| it["identifier"] == layer.name);
    let defined = definition.map_or(&[][..], |it| list(&it["intGridValues"]));
    let name_of = |value| {
        let is_it = |(place, it): &(u64, &Value)| it["value"].as_u64().unwrap_or(*place) == value;
        (1..).zip(defined).find(is_it).map_or("", |(_, it)| text(&it["identifier"]))
    };
    // Before 0.8 there was only a list of the cells that are set, with values that count from 0.
    let old =
        |cell: &Value| Some((cell["coordId"].as_u64()?, cell["v"].as_u64()?.saturating_add(1)));
    let cells: Vec<_> = match layer.value["intGridCsv"].as_array() {
        Some(values) => (0..)
            .zip(values.iter().map(|value| value.as_u64().unwrap_or(0)))
            .filter(|it| it.1 > 0)
            .collect(),
        None => list(&layer.value["intGrid"]).iter().filter_map(old).collect(),
    };
    let (width, of_layer) =
        (layer.value["__cWid"].as_u64().unwrap_or(1).max(1), Meaning::guess(layer.name));
    let (told, mut seen) = (guide.told(&[layer.name]), BTreeMap::new());
    for (index, value) in cells {
        let (meaning, count) = seen.entry(value).or_insert_with(|| {
            let own = Meaning::guess(name_of(value))
                .filter(|_| !matches!(of_layer, Some(Meaning::Nothing)));
            (
                guide
                    .told(&[name_of(value), &value.to_string()])
                    .or(told)
                    .or(own)
                    .or(of_layer)
                    .unwrap_or(SOLID),
                0,
            )
        });
        *count += 1;
        layer.put(
            sheet,
            vec2((index % width) as f32, (index / width) as f32) * layer.grid,
            *meaning,
        )?;
    }
    for (value, (meaning, count)) in seen {
        let what = format!("layer \"{}\", value {value} {}", layer.name, name_of(value));
        guide.note(what.trim_end(), meaning.describe(), count);
    }
    Ok(())
}

fn entity(entity: &Value, layer: &Layer, sheet: &mut Sheet, guide: &mut Guide) -> Result<()> {
    let (name, mut properties) = (text(&entity["__identifier"]), fields(entity));
    let tags = list(&entity["__tags"]).iter().map(text);
    let guess = match [name].into_iter().chain(tags).find_map(Meaning::guess) {
        _ if properties.contains(&("locked".into(), false.into())) => None,
        _ if name.eq_ignore_ascii_case("platform") => Meaning::named(name),
        guess => guess,
    };
    let meaning = guide.told(&[name, layer.name]).or(guess).unwrap_or(Meaning::Nothing);
    guide.note(format!("entity \"{name}\""), meaning.describe(), 1);

    let cell = Vec2::splat(layer.grid);
    let size = Some(pair(entity, "width", "height"))
        .filter(|size| size.min_element() > 0.0)
        .unwrap_or(cell);
    let area = match (point(&entity["px"]), point(&entity["__pivot"])) {
        (Some(place), Some(pivot)) => layer.area(place - pivot * size, size),
        _ => layer.area(point(&entity["__grid"]).unwrap_or_default() * cell, cell),
    };
    let home = point(&entity["__grid"]).map_or(area, |it| layer.area(it * cell, cell)).min;
    let mut path = vec![area.center()];
    for (_, stops) in
        properties.extract_if(.., |(_, it)| it["cx"].is_number() || it[0]["cx"].is_number())
    {
        let stops = stops.as_array().map_or(std::slice::from_ref(&stops), Vec::as_slice);
        path.extend(
            stops
                .iter()
                .map(|it| area.center() + layer.area(pair(it, "cx", "cy") * cell, cell).min - home),
        );
    }
    sheet.add(Thing { meaning, area, path, properties })
}
