//! Tiled's maps, in the shape of their JSON.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::guide::Guide;
use super::json::{self, Value, list, number, pair, text};
use super::sheet::{Sheet, Thing};
use super::tables::Properties;
use super::words::{Meaning, SOLID};
use super::{Files, tiled_data};
use crate::geom::{Polygon, Rect, Vec2, vec2};

/// The top bits of a tile's number say how it is flipped.
const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
const NUMBER: u32 = (1 << 28) - 1;

/// A layer of tiles or objects, with what its groups pass on to it.
struct Layer<'a> {
    value: &'a Value,
    /// Its own, its class, and then its groups'.
    names: Vec<&'a str>,
    offset: Vec2,
    is_far: bool,
    is_hidden: bool,
}

impl Layer<'_> {
    fn guess(&self) -> Option<Meaning> {
        if self.is_far {
            Some(Meaning::Nothing)
        } else {
            self.names.iter().find_map(|name| Meaning::guess(name))
        }
    }
}

struct Reader<'a> {
    tile_size: Vec2,
    /// By their first numbers.
    sets: BTreeMap<u32, Value>,
    loaded: BTreeMap<String, Value>,
    missing: Option<anyhow::Error>,
    /// The stops of every line on the map, by its id, for an object's `path` to point at.
    lines: BTreeMap<u64, Vec<Vec2>>,
    sheet: Sheet,
    guide: &'a mut Guide,
    files: Files<'a>,
}

pub fn read(map: &Value, name: &str, guide: &mut Guide, files: Files) -> Result<Sheet> {
    let orientation = text(&map["orientation"]);
    ensure!(
        !orientation.is_empty(),
        "it has no `orientation`, so it is not a map that Tiled wrote"
    );
    ensure!(
        orientation == "orthogonal",
        "it is {orientation}, and only orthogonal maps, with square tiles, can be played"
    );
    let tile_size = pair(map, "tilewidth", "tileheight");
    ensure!(tile_size.min_element() > 0.0, "its tiles have no size");
    let mut sheet = Sheet::default();
    (sheet.name, sheet.properties) = (name.into(), properties(map));
    sheet.size = (!is_on(&map["infinite"])).then(|| pair(map, "width", "height"));
    let mut reader = Reader {
        tile_size,
        sets: BTreeMap::new(),
        loaded: BTreeMap::new(),
        missing: None,
        lines: BTreeMap::new(),
        sheet,
        guide,
        files,
    };
    for set in list(&map["tilesets"]) {
        let whole = reader.tile_set(set, Path::new(""));
        reader.sets.insert(number(&set["firstgid"]).unwrap_or(1.0) as u32, whole);
    }

    let mut layers = Vec::new();
    flatten(
        &Layer {
            value: map,
            names: Vec::new(),
            offset: Vec2::ZERO,
            is_far: false,
            is_hidden: false,
        },
        &mut layers,
    );
    for (layer, object) in layers
        .iter()
        .flat_map(|layer| list(&layer.value["objects"]).iter().map(move |it| (layer, it)))
    {
        let stops =
            reader.corners(object, "polyline", layer).or(reader.corners(object, "polygon", layer));
        reader.lines.extend(number(&object["id"]).map(|id| id as u64).zip(stops));
    }
    let has_ground = layers.iter().any(|layer| {
        matches!(reader.guide.told(&layer.names).or(layer.guess()), Some(Meaning::Letter('#')))
    });
    for layer in &layers {
        let name = layer.names[0];
        match text(&layer.value["type"]) {
            "tilelayer" => reader
                .tiles(layer, if has_ground || layer.is_hidden { Meaning::Nothing } else { SOLID }),
            "objectgroup" => {
                list(&layer.value["objects"]).iter().try_for_each(|it| reader.object(it, layer))
            }
            _ => {
                reader.guide.note(format!("image layer \"{name}\""), "left out", 1);
                Ok(())
            }
        }
        .with_context(|| format!("in the layer \"{name}\""))?;
    }
    reader.missing.map_or(Ok(reader.sheet), Err)
}

fn is_on(value: &Value) -> bool {
    *value == true || *value == "1"
}

/// Tiled has called it both.
fn class(value: &Value) -> &str {
    value["class"].as_str().unwrap_or(text(&value["type"]))
}

fn properties(owner: &Value) -> Properties {
    match &owner["properties"] {
        Value::Object(old_style) => old_style.clone().into_iter().collect(),
        other => {
            list(other).iter().map(|it| (text(&it["name"]).into(), it["value"].clone())).collect()
        }
    }
}

fn flatten<'a>(group: &Layer<'a>, into: &mut Vec<Layer<'a>>) {
    for value in list(&group.value["layers"]) {
        let layer = Layer {
            value,
            names: [&[text(&value["name"]), text(&value["class"])], &group.names[..]].concat(),
            offset: group.offset + pair(value, "offsetx", "offsety"),
            is_far: group.is_far || number(&value["parallaxx"]).is_some_and(|pace| pace != 1.0),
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
        (FLIPPED_ACROSS, "<>/\\", "><\\/"),
        (FLIPPED_DOWN, "^v/\\", "v^##"),
    ];
    let flip = |letter, (_, from, to): (u32, &str, &str)| {
        from.find(letter).map_or(letter, |at| to.as_bytes()[at].into())
    };
    Meaning::Letter(flips.into_iter().filter(|flip| gid & flip.0 != 0).fold(letter, flip))
}

impl Reader<'_> {
    /// A tile set or a template. Without it the map would be misread, so a failure is kept for the end.
    fn load(&mut self, path: &Path) -> Value {
        let name = path.display().to_string();
        let read = || {
            (self.files)(path).and_then(|bytes| json::parse(&bytes)).unwrap_or_else(|error| {
                self.missing.get_or_insert(anyhow::anyhow!(
                    "it needs the file {name}: {}",
                    error.root_cause()
                ));
                Value::Null
            })
        };
        self.loaded.entry(name.clone()).or_insert_with(read).clone()
    }

    fn tile_set(&mut self, set: &Value, folder: &Path) -> Value {
        set["source"].as_str().map_or_else(|| set.clone(), |source| self.load(&folder.join(source)))
    }

    /// A tile's set, and what that says of it.
    fn tile(&self, gid: u32) -> (&Value, &Value) {
        let found = self.sets.range(..=gid & NUMBER).next_back();
        found.map_or((&Value::Null, &Value::Null), |(first, set)| {
            (set, tile_in(set, (gid & NUMBER) - first))
        })
    }

    fn tiles(&mut self, layer: &Layer, otherwise: Meaning) -> Result<()> {
        let (told, guessed) = (self.guide.told(&layer.names), layer.guess());
        let chunks = layer.value["chunks"]
            .as_array()
            .map_or(std::slice::from_ref(layer.value), Vec::as_slice);
        let mut seen = BTreeMap::<u32, (String, Meaning, usize)>::new();
        for chunk in chunks {
            // An infinite map's layer that has nothing in it has no chunks either.
            if self.sheet.size.is_none()
                && chunk["data"].as_str().is_some_and(|data| data.trim().is_empty())
            {
                continue;
            }
            let (size, corner) = (
                pair(chunk, "width", "height").floor(),
                pair(chunk, "x", "y") + (layer.offset / self.tile_size).round(),
            );
            let gids = tiled_data::gids(layer.value, &chunk["data"], self.sheet.admit(size)?)?;
            for (index, gid) in gids.into_iter().enumerate().filter(|(_, gid)| gid & NUMBER != 0) {
                let (_, meaning, count) = seen.entry(gid & NUMBER).or_insert_with(|| {
                    let class = class(self.tile(gid).1).to_owned();
                    let own = Meaning::guess(&class)
                        .filter(|_| !matches!(guessed, Some(Meaning::Nothing)));
                    let meaning = self
                        .guide
                        .told(&[&class])
                        .or(told)
                        .or(own)
                        .or(guessed)
                        .unwrap_or(otherwise);
                    (class, meaning, 0)
                });
                *count += 1;
                let cell = corner
                    + vec2((index % size.x as usize) as f32, (index / size.x as usize) as f32);
                self.sheet.put((cell.x as i32, cell.y as i32), flipped(*meaning, gid))?;
            }
        }
        let name = layer.names[0];
        if seen.is_empty() {
            self.guide.note(format!("layer \"{name}\""), "is empty", 1);
        }
        for (class, meaning, count) in seen.into_values() {
            let class = if class.is_empty() { class } else { format!(", tiles \"{class}\"") };
            self.guide.note(format!("layer \"{name}\"{class}"), meaning.describe(), count);
        }
        Ok(())
    }

    /// A point of an object's own, in tiles of the map.
    fn placed(&self, point: Vec2, object: &Value, layer: &Layer) -> Vec2 {
        let turn =
            Vec2::from_angle((number(&object["rotation"]).unwrap_or(0.0) as f32).to_radians());
        (turn.rotate(point) + pair(object, "x", "y") + layer.offset) / self.tile_size
    }

    fn corners(&self, object: &Value, key: &str, layer: &Layer) -> Option<Vec<Vec2>> {
        let points = object[key].as_array().filter(|points| !points.is_empty())?;
        Some(points.iter().map(|point| self.placed(pair(point, "x", "y"), object, layer)).collect())
    }

    /// An object with all that it takes from its template and its tile, and that tile's set.
    fn whole(&mut self, own: &Value) -> (Value, Value, Properties) {
        let (mut object, mut set, mut tile, mut all) =
            (Value::Null, Value::Null, Value::Null, Vec::new());
        if let Some(path) = own["template"].as_str().map(Path::new) {
            let template = self.load(path);
            object = template["object"].clone();
            if let Some(gid) = number(&object["gid"]) {
                set = self.tile_set(&template["tileset"], path.parent().unwrap_or(path));
                let first = number(&template["tileset"]["firstgid"]).unwrap_or(1.0) as u32;
                tile = tile_in(&set, (gid as u32 & NUMBER).saturating_sub(first)).clone();
            }
            all = properties(&object);
        }
        let mut alignment = set["objectalignment"].clone();
        if let Some((set, own)) = number(&own["gid"]).map(|gid| self.tile(gid as u32)) {
            (alignment, tile) = (set["objectalignment"].clone(), own.clone());
        }
        let mut fields = object.as_object().cloned().unwrap_or_default();
        fields.extend(
            own.as_object()
                .into_iter()
                .flatten()
                .filter(|it| it.1 != "")
                .map(|(key, it)| (key.clone(), it.clone())),
        );
        fields.insert("objectalignment".into(), alignment);
        let layered: BTreeMap<_, _> =
            properties(&tile).into_iter().chain(all).chain(properties(own)).collect();
        (fields.into(), tile, layered.into_iter().collect())
    }

    fn object(&mut self, own: &Value, layer: &Layer) -> Result<()> {
        let (object, tile, mut properties) = self.whole(own);
        let picture = Path::new(text(&tile["image"]))
            .file_stem()
            .and_then(|it| it.to_str())
            .unwrap_or_default();
        let names = [class(&object), text(&object["name"]), class(&tile), picture];
        let of_layer = layer.guess();
        let guessed = match names[..3].iter().find_map(|name| Meaning::guess(name)) {
            _ if matches!(of_layer, Some(Meaning::Nothing)) => of_layer,
            _ if names[0].eq_ignore_ascii_case("platform") || names[2] == "platform" => {
                Meaning::named("platform")
            }
            None if object["text"].is_object() => Meaning::named("sign"),
            // A picture's name may tell a coin, but ground is too easily mistaken.
            guess => guess.or(of_layer).or(Meaning::guess(picture).filter(|it| !it.fills())),
        };
        let meaning = self
            .guide
            .told(&[&names[..], &layer.names].concat())
            .or(guessed)
            .unwrap_or(Meaning::Nothing);
        let name =
            names[..3].iter().find(|name| !name.is_empty()).map(|name| format!(" \"{name}\""));
        let what = format!("layer \"{}\", objects{}", layer.names[0], name.unwrap_or_default());
        self.guide.note(what, meaning.describe(), 1);

        let (size, alignment) =
            (pair(&object, "width", "height"), text(&object["objectalignment"]));
        let share = |near, far| {
            if alignment.contains(near) {
                0.0
            } else if alignment.contains(far) {
                1.0
            } else {
                0.5
            }
        };
        let (size, anchor) = match alignment {
            _ if object["gid"].is_null() => (size, Vec2::ZERO),
            "" | "unspecified" => (if size == Vec2::ZERO { self.tile_size } else { size }, Vec2::Y),
            _ => (size, vec2(share("left", "right"), share("top", "bottom"))),
        };
        let frame = Rect { min: -anchor * size, max: (1.0 - anchor) * size }.corners();
        let line = self.corners(&object, "polyline", layer);
        let outline = self.corners(&object, "polygon", layer);
        let corners = outline
            .clone()
            .or(line.clone())
            .unwrap_or(frame.map(|it| self.placed(it, &object, layer)).into());
        let area = corners
            .iter()
            .map(|&it| Rect::from_corners(it, it))
            .reduce(Rect::union)
            .unwrap_or_default();
        if let Some(polygon) = outline
            .clone()
            .filter(|it| meaning.fills() && it.len() <= 1000)
            .and_then(|it| Polygon::new(it).ok())
        {
            return self.sheet.fill(area, meaning, |middle| polygon.contains(middle));
        }

        let pointed_at =
            properties.iter().position(|it| it.0 == "path").map(|at| properties.remove(at).1);
        let pointed_at = pointed_at.and_then(|id| self.lines.get(&(number(&id)? as u64)).cloned());
        properties
            .extend(object["text"]["text"].as_str().map(|words| ("text".into(), words.into())));
        let (area, path) = match line.or(outline).filter(|_| !meaning.fills()) {
            Some(stops) => (
                Rect::from_center(
                    stops[0],
                    if meaning.is_box() { vec2(4.0, 1.0) } else { Vec2::ONE },
                ),
                stops,
            ),
            None => (area, pointed_at.unwrap_or_default()),
        };
        self.sheet.add(Thing { meaning, area, path, properties })
    }
}

fn tile_in(set: &Value, id: u32) -> &Value {
    let listed = list(&set["tiles"]).iter().find(|tile| number(&tile["id"]) == Some(id.into()));
    listed.unwrap_or(&set["tiles"][id.to_string()])
}
