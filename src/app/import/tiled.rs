//! Tiled's maps, in the shape of their JSON.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::draft::{Draft, Entity};
use super::json::{self, Value, list, number, pair, text};
use super::mapping::Mapping;
use super::meaning::{Meaning, SOLID};
use super::tables::Properties;
use super::{FileReader, tiled_data};
use crate::geom::{Polygon, Rect, Vec2, vec2};

/// The top bits of a global tile id (gid) say how the tile is flipped.
const FLIPPED_HORIZONTALLY: u32 = 1 << 31;
const FLIPPED_VERTICALLY: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
const GID_MASK: u32 = (1 << 28) - 1;

/// A layer of tiles or objects, with what its groups pass on to it.
#[derive(Default)]
struct Layer<'a> {
    value: &'a Value,
    /// The layer's name and class, and then those of its groups.
    names: Vec<&'a str>,
    offset: Vec2,
    has_parallax: bool,
    is_hidden: bool,
}

impl Layer<'_> {
    fn guess(&self) -> Option<Meaning> {
        let by_name = || self.names.iter().find_map(|name| Meaning::guess(name));
        self.has_parallax.then_some(Meaning::Nothing).or_else(by_name)
    }
}

struct Reader<'a> {
    tile_size: Vec2,
    /// The tile sets, by first gid.
    sets: BTreeMap<u32, Value>,
    loaded: BTreeMap<String, Value>,
    load_error: Option<anyhow::Error>,
    /// The points of every polyline and polygon, by object id, for an object's `path` to refer to.
    lines: BTreeMap<u64, Vec<Vec2>>,
    draft: Draft,
    mapping: &'a mut Mapping,
    files: FileReader<'a>,
}

pub fn read(map: &Value, name: &str, mapping: &mut Mapping, files: FileReader) -> Result<Draft> {
    let orientation = text(&map["orientation"]);
    if orientation.is_empty() {
        bail!("it has no `orientation`, so it is not a map that Tiled wrote");
    }
    ensure!(
        orientation == "orthogonal",
        "it is {orientation}, and only orthogonal maps, with square tiles, can be played"
    );
    let tile_size = pair(map, "tilewidth", "tileheight");
    ensure!(tile_size.min_element() > 0.0, "its tiles have no size");
    let mut draft = Draft::default();
    (draft.name, draft.properties) = (name.into(), properties(map));
    draft.size = (!is_true(&map["infinite"])).then(|| pair(map, "width", "height"));
    let (sets, loaded, lines) = Default::default();
    let mut reader =
        Reader { tile_size, sets, loaded, load_error: None, lines, draft, mapping, files };
    for set in list(&map["tilesets"]) {
        let resolved = reader.tile_set(set, Path::new(""));
        reader.sets.insert(number(&set["firstgid"]).unwrap_or(1.0) as u32, resolved);
    }

    let mut layers = Vec::new();
    flatten(&Layer { value: map, ..Layer::default() }, &mut layers);
    for layer in &layers {
        for object in list(&layer.value["objects"]) {
            let points = |key| reader.corners(object, key, layer);
            let line = points("polyline").or(points("polygon"));
            reader.lines.extend(number(&object["id"]).map(|id| id as u64).zip(line));
        }
    }
    let has_ground = layers.iter().any(|layer| {
        matches!(
            reader.mapping.override_for(&layer.names).or(layer.guess()),
            Some(Meaning::Letter('#'))
        )
    });
    for layer in &layers {
        let (name, objects) = (layer.names[0], list(&layer.value["objects"]));
        let fallback = if has_ground || layer.is_hidden { Meaning::Nothing } else { SOLID };
        match text(&layer.value["type"]) {
            "tilelayer" => reader.tiles(layer, fallback),
            "objectgroup" => objects.iter().try_for_each(|object| reader.object(object, layer)),
            _ => {
                reader.mapping.note(&format!("image layer \"{name}\""), "left out", 1);
                Ok(())
            }
        }
        .with_context(|| format!("in the layer \"{name}\""))?;
    }
    reader.load_error.map_or(Ok(reader.draft), Err)
}

fn is_true(value: &Value) -> bool {
    *value == true || *value == "1"
}

/// Versions of Tiled differ in calling this `class` or `type`.
fn class(value: &Value) -> &str {
    value["class"].as_str().unwrap_or(text(&value["type"]))
}

fn properties(owner: &Value) -> Properties {
    let property = |it: &Value| (text(&it["name"]).into(), it["value"].clone());
    match &owner["properties"] {
        Value::Object(old_style) => old_style.clone().into_iter().collect(),
        other => list(other).iter().map(property).collect(),
    }
}

fn flatten<'a>(group: &Layer<'a>, into: &mut Vec<Layer<'a>>) {
    for value in list(&group.value["layers"]) {
        let layer = Layer {
            value,
            names: [&[text(&value["name"]), text(&value["class"])], &group.names[..]].concat(),
            offset: group.offset + pair(value, "offsetx", "offsety"),
            has_parallax: group.has_parallax
                || number(&value["parallaxx"]).is_some_and(|factor| factor != 1.0),
            is_hidden: group.is_hidden || value["visible"] == false || value["visible"] == "0",
        };
        if value["type"] == "group" { flatten(&layer, into) } else { into.push(layer) }
    }
}

/// Turns spikes and slopes as their tile is turned.
fn flipped(meaning: Meaning, gid: u32) -> Meaning {
    let Meaning::Letter(letter) = meaning else { return meaning };
    let flips = [
        (FLIPPED_DIAGONALLY, "^<v>", "<^>v"),
        (FLIPPED_HORIZONTALLY, "<>/\\", "><\\/"),
        (FLIPPED_VERTICALLY, "^v/\\", "v^##"),
    ];
    let flip = |letter, (_, from, to): (u32, &str, &str)| {
        from.find(letter).map_or(letter, |at| to.as_bytes()[at].into())
    };
    Meaning::Letter(flips.into_iter().filter(|flip| gid & flip.0 != 0).fold(letter, flip))
}

impl Reader<'_> {
    /// Loads a tile set or a template. The map would be misread without it, so a failure is saved in
    /// `load_error` and ends the import.
    fn load(&mut self, path: &Path) -> Value {
        let name = path.display().to_string();
        let read = || {
            (self.files)(path).and_then(|bytes| json::parse(&bytes)).unwrap_or_else(|error| {
                let cause = error.root_cause();
                self.load_error.get_or_insert(anyhow!("it needs the file {name}: {cause}"));
                Value::Null
            })
        };
        self.loaded.entry(name.clone()).or_insert_with(read).clone()
    }

    fn tile_set(&mut self, set: &Value, folder: &Path) -> Value {
        set["source"].as_str().map_or_else(|| set.clone(), |source| self.load(&folder.join(source)))
    }

    /// A tile's set, and the tile's entry in that set.
    fn tile(&self, gid: u32) -> (&Value, &Value) {
        match self.sets.range(..=gid & GID_MASK).next_back() {
            Some((first, set)) => (set, tile_in(set, (gid & GID_MASK) - first)),
            None => (&Value::Null, &Value::Null),
        }
    }

    fn tiles(&mut self, layer: &Layer, fallback: Meaning) -> Result<()> {
        let (layer_override, guessed) = (self.mapping.override_for(&layer.names), layer.guess());
        let chunks = layer.value["chunks"].as_array().map(Vec::as_slice);
        let mut seen = BTreeMap::<u32, (String, Meaning, usize)>::new();
        for chunk in chunks.unwrap_or(std::slice::from_ref(layer.value)) {
            // An infinite map's layer that has nothing in it has no chunks either.
            let is_blank = chunk["data"].as_str().is_some_and(|data| data.trim().is_empty());
            if self.draft.size.is_none() && is_blank {
                continue;
            }
            let size = pair(chunk, "width", "height").floor();
            let corner = pair(chunk, "x", "y") + (layer.offset / self.tile_size).round();
            let gids = tiled_data::gids(layer.value, &chunk["data"], self.draft.reserve(size)?)?;
            for (index, gid) in gids.into_iter().enumerate().filter(|(_, gid)| gid & GID_MASK != 0)
            {
                let (_, meaning, count) = seen.entry(gid & GID_MASK).or_insert_with(|| {
                    let class = class(self.tile(gid).1).to_owned();
                    let chosen = self.mapping.override_for(&[&class]).or(layer_override);
                    let meaning = chosen.or(Meaning::guess_in_layer(&class, guessed));
                    (class, meaning.unwrap_or(fallback), 0)
                });
                *count += 1;
                let width = size.x as usize;
                let cell = corner + vec2((index % width) as f32, (index / width) as f32);
                self.draft.put((cell.x as i32, cell.y as i32), flipped(*meaning, gid))?;
            }
        }
        let name = layer.names[0];
        if seen.is_empty() {
            self.mapping.note(&format!("layer \"{name}\""), "is empty", 1);
        }
        for (class, meaning, count) in seen.into_values() {
            let class = if class.is_empty() { class } else { format!(", tiles \"{class}\"") };
            self.mapping.note(&format!("layer \"{name}\"{class}"), &meaning.describe(), count);
        }
        Ok(())
    }

    /// Converts a point from an object's local pixels to the map's tiles.
    fn to_tiles(&self, point: Vec2, object: &Value, layer: &Layer) -> Vec2 {
        let degrees = number(&object["rotation"]).unwrap_or(0.0) as f32;
        let turn = Vec2::from_angle(degrees.to_radians());
        (turn.rotate(point) + pair(object, "x", "y") + layer.offset) / self.tile_size
    }

    fn corners(&self, object: &Value, key: &str, layer: &Layer) -> Option<Vec<Vec2>> {
        let points = object[key].as_array().filter(|points| !points.is_empty())?;
        Some(
            points
                .iter()
                .map(|point| self.to_tiles(pair(point, "x", "y"), object, layer))
                .collect(),
        )
    }

    /// The object merged with its template, its tile's entry, and the properties of all three.
    fn resolve(&mut self, own: &Value) -> (Value, Value, Properties) {
        let (mut object, mut set, mut tile) = (Value::Null, Value::Null, Value::Null);
        if let Some(path) = own["template"].as_str().map(Path::new) {
            let template = self.load(path);
            object = template["object"].clone();
            if let Some(gid) = number(&object["gid"]) {
                set = self.tile_set(&template["tileset"], path.parent().unwrap_or(path));
                let first = number(&template["tileset"]["firstgid"]).unwrap_or(1.0) as u32;
                tile = tile_in(&set, (gid as u32 & GID_MASK).saturating_sub(first)).clone();
            }
        }
        let mut alignment = set["objectalignment"].clone();
        if let Some((set, own)) = number(&own["gid"]).map(|gid| self.tile(gid as u32)) {
            (alignment, tile) = (set["objectalignment"].clone(), own.clone());
        }
        let mut fields = object.as_object().cloned().unwrap_or_default();
        let own_fields = own.as_object().into_iter().flatten().filter(|field| field.1 != "");
        fields.extend(own_fields.map(|(key, value)| (key.clone(), value.clone())));
        fields.insert("objectalignment".into(), alignment);
        let layered = BTreeMap::from_iter([&tile, &object, own].into_iter().flat_map(properties));
        (fields.into(), tile, layered.into_iter().collect())
    }

    fn object(&mut self, own: &Value, layer: &Layer) -> Result<()> {
        let (object, tile, mut properties) = self.resolve(own);
        let stem = Path::new(text(&tile["image"])).file_stem();
        let picture = stem.and_then(|stem| stem.to_str()).unwrap_or_default();
        let names = [class(&object), text(&object["name"]), class(&tile), picture];
        let layer_guess = layer.guess();
        let guessed = match names[..3].iter().find_map(|name| Meaning::guess(name)) {
            _ if matches!(layer_guess, Some(Meaning::Nothing)) => layer_guess,
            _ if names[0].eq_ignore_ascii_case("platform") || names[2] == "platform" => {
                Meaning::named("platform")
            }
            None if object["text"].is_object() => Meaning::named("sign"),
            // An image's name may identify a coin, but is too unreliable for terrain.
            guess => guess.or(layer_guess).or(Meaning::guess(picture).filter(|it| !it.fills())),
        };
        let chosen = self.mapping.override_for(&[&names[..], &layer.names].concat());
        let meaning = chosen.or(guessed).unwrap_or(Meaning::Nothing);
        let name =
            names[..3].iter().find(|name| !name.is_empty()).map(|name| format!(" \"{name}\""));
        let what = format!("layer \"{}\", objects{}", layer.names[0], name.unwrap_or_default());
        self.mapping.note(&what, &meaning.describe(), 1);

        let size = pair(&object, "width", "height");
        let alignment = text(&object["objectalignment"]);
        let anchor_on = |near, far| match alignment {
            _ if alignment.contains(near) => 0.0,
            _ if alignment.contains(far) => 1.0,
            _ => 0.5,
        };
        let (size, anchor) = match alignment {
            _ if object["gid"].is_null() => (size, Vec2::ZERO),
            "" | "unspecified" => (if size == Vec2::ZERO { self.tile_size } else { size }, Vec2::Y),
            _ => (size, vec2(anchor_on("left", "right"), anchor_on("top", "bottom"))),
        };
        let frame = Rect { min: -anchor * size, max: (1.0 - anchor) * size }.corners();
        let line = self.corners(&object, "polyline", layer);
        let outline = self.corners(&object, "polygon", layer);
        let frame = frame.map(|corner| self.to_tiles(corner, &object, layer));
        let corners = outline.as_deref().or(line.as_deref()).unwrap_or(&frame);
        let points = corners.iter().map(|&corner| Rect::from_corners(corner, corner));
        let area = points.reduce(Rect::union).unwrap_or_default();
        let filled = outline.clone().filter(|points| meaning.fills() && points.len() <= 1000);
        if let Some(polygon) = filled.and_then(|points| Polygon::new(points).ok()) {
            return self.draft.fill(area, meaning, |middle| polygon.contains(middle));
        }

        let linked =
            properties.iter().position(|it| it.0 == "path").map(|at| properties.remove(at).1);
        let linked = linked.and_then(|id| self.lines.get(&(number(&id)? as u64)).cloned());
        let label = object["text"]["text"].as_str();
        properties.extend(label.map(|label| ("text".into(), label.into())));
        let size = if meaning.is_box() { vec2(4.0, 1.0) } else { Vec2::ONE };
        let (area, path) = match line.or(outline).filter(|_| !meaning.fills()) {
            Some(points) => (Rect::from_center(points[0], size), points),
            None => (area, linked.unwrap_or_default()),
        };
        self.draft.add(Entity { meaning, area, path, properties })
    }
}

fn tile_in(set: &Value, id: u32) -> &Value {
    let listed = list(&set["tiles"]).iter().find(|tile| number(&tile["id"]) == Some(id.into()));
    listed.unwrap_or(&set["tiles"][id.to_string()])
}
