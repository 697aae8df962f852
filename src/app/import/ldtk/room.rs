//! The layers of one room.

use std::collections::btree_map::{BTreeMap, Entry};

use anyhow::{Context, Result, ensure};
use glam::Affine2;

use super::definitions::Definitions;
use crate::app::import::clues::{self, Clues, Owner};
use crate::app::import::draft::{Draft, Entity};
use crate::app::import::json::{Value, list, number, pair, point, text, truth, whole};
use crate::app::import::layer::{self, Contents, Layer};
use crate::app::import::mapping::{Concern, Mapping};
use crate::app::import::tables::Properties;
use crate::app::import::verdict::{Collision, Verdict};
use crate::geom::{Rect, Vec2, vec2};

pub fn fields(owner: &Value) -> Properties {
    let field = |field: &Value| (text(&field["__identifier"]).into(), field["__value"].clone());
    list(&owner["fieldInstances"]).iter().map(field).collect()
}

fn grid(layer: &Value) -> f32 {
    number(&layer["__gridSize"]).unwrap_or(16.0) as f32
}

fn tiles(layer: &Value) -> impl Iterator<Item = &Value> {
    list(&layer["gridTiles"]).iter().chain(list(&layer["autoLayerTiles"]))
}

/// A room's layers, from back to front.
pub struct Layers<'a>(Vec<(&'a Value, Layer)>);

impl<'a> Layers<'a> {
    pub fn new(level: &'a Value, definitions: &Definitions, mapping: &mut Mapping) -> Result<Self> {
        let mut layers = Vec::new();
        for value in list(&level["layerInstances"]).iter().rev() {
            ensure!(grid(value) >= 1.0, "a layer's grid has no size");
            let name = text(&value["__identifier"]);
            let has_values = list(&value["intGridCsv"]).iter().any(|it| whole(it) != Some(0))
                || !list(&value["intGrid"]).is_empty();
            let contents = match text(&value["__type"]) {
                "IntGrid" if has_values => Contents::Values,
                "Entities" if !list(&value["entityInstances"]).is_empty() => Contents::Objects,
                "Tiles" | "AutoLayer" if tiles(value).next().is_some() => Contents::Tiles,
                _ => Contents::Other,
            };
            let mut layer = Layer::new(
                name,
                contents,
                Clues::new(Owner::Layer, &[], &[name], &Properties::new()),
            );
            layer.is_far = definitions.layers.get(name).is_some_and(|it| it.has_parallax);
            layer.is_hidden = truth(&value["visible"]) == Some(false);
            layers.push((value, layer));
        }
        layer::settle(&mut Vec::from_iter(layers.iter_mut().map(|it| &mut it.1)), mapping);
        Ok(Self(layers))
    }

    fn int_grids(&self) -> impl Iterator<Item = &(&'a Value, Layer)> {
        self.0.iter().filter(|(value, layer)| value["__type"] == "IntGrid" && layer.counts())
    }

    /// The size of the room's tiles in pixels: that of the finest grid of its terrain.
    pub fn tile_size(&self) -> f32 {
        let near = self.0.iter().find(|it| it.1.contents == Contents::Tiles && it.1.counts());
        let finest = self.int_grids().map(|it| grid(it.0)).reduce(f32::min);
        finest.or(near.or(self.0.first()).map(|it| grid(it.0))).unwrap_or(16.0)
    }

    /// `to_tiles` leads from the room's pixels to our tiles.
    pub fn draw(
        mut self,
        to_tiles: Affine2,
        definitions: &Definitions,
        draft: &mut Draft,
        mapping: &mut Mapping,
    ) -> Result<()> {
        let has_values = self.int_grids().any(|it| it.1.contents == Contents::Values);
        for (value, layer) in &mut self.0 {
            if has_values && layer.contents == Contents::Tiles {
                layer.only_a_picture = Some("the IntGrid counts instead");
            }
            let offset =
                Affine2::from_translation(pair(value, "__pxTotalOffsetX", "__pxTotalOffsetY"));
            let mut reader =
                Reader { value, layer, to_tiles: to_tiles * offset, definitions, draft, mapping };
            match layer.contents {
                Contents::Values => reader.values(),
                Contents::Tiles => reader.tiles(),
                Contents::Objects => {
                    list(&value["entityInstances"]).iter().try_for_each(|it| reader.entity(it))
                }
                Contents::Other => Ok(()),
            }
            .with_context(|| format!("in the layer \"{}\"", layer.name))?;
        }
        Ok(())
    }
}

struct Reader<'a> {
    value: &'a Value,
    layer: &'a Layer,
    /// From the layer's pixels to our tiles.
    to_tiles: Affine2,
    definitions: &'a Definitions,
    draft: &'a mut Draft,
    mapping: &'a mut Mapping,
}

impl Reader<'_> {
    /// Draws cells, each given by a value or a tile's id, its flip bits, and its corner in pixels.
    fn draw(
        &mut self,
        noun: &str,
        cells: impl Iterator<Item = (u32, u32, Vec2)>,
        describe: impl Fn(u32) -> (Clues, Collision),
    ) -> Result<()> {
        let (size, mut seen) = (Vec2::splat(grid(self.value)), BTreeMap::new());
        for (id, flips, corner) in cells {
            let at = self.to_tiles.transform_point2(corner);
            // A tile may lie off the grid, so a brush serves only those that lie alike.
            let part = (at - at.floor()) * 8.0;
            let key = (id, flips, part.x as u8, part.y as u8);
            let (brush, .., count) = match seen.entry(key) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let (clues, collision) = describe(id);
                    self.draft.work.spend(200 + 20 * (clues.labels.len() + clues.unknown.len()))?;
                    let verdict = self.layer.decide(&clues, collision, true, self.mapping);
                    let flip =
                        Vec2::from([1, 2].map(|bit| if flips & bit == 0 { 1.0 } else { -1.0 }));
                    let by = Affine2::from_mat2_translation(self.to_tiles.matrix2, at - at.floor())
                        * Affine2::from_scale_angle_translation(
                            flip,
                            0.0,
                            size * (1.0 - flip) / 2.0,
                        );
                    new.insert((
                        self.draft.brush(verdict.meaning, size, &[], by)?,
                        clues,
                        verdict,
                        0,
                    ))
                }
            };
            *count += 1;
            self.draft.paint(brush, at.floor())?;
        }
        for (_, clues, verdict, count) in seen.into_values() {
            self.layer.report(noun, &clues, verdict, count, self.mapping);
        }
        Ok(())
    }

    fn values(&mut self) -> Result<()> {
        let (value, size) = (self.value, grid(self.value));
        let definition = self.definitions.layers.get(text(&value["__identifier"]));
        let width =
            whole(&value["__cWid"]).filter(|&it| it > 0).context("it has no width, `__cWid`")?;
        let csv = list(&value["intGridCsv"]);
        let is_whole = whole(&value["__cHei"]).is_none_or(|it| {
            csv.is_empty() || u64::from(it) * u64::from(width) == csv.len() as u64
        });
        ensure!(is_whole, "it has {} values, which do not fill its grid", csv.len());
        // Before 0.8 there was only a list of the cells that are set, with values that count from 0.
        let old_style = list(&value["intGrid"]).iter().filter(|_| csv.is_empty());
        let old_style = old_style
            .filter_map(|it| Some((whole(&it["coordId"])?, whole(&it["v"])?.checked_add(1)?)));
        let cells =
            (0..).zip(csv).filter_map(|(index, it)| Some((index, whole(it).filter(|&it| it > 0)?)));
        let place =
            |(index, id)| (id, 0, vec2((index % width) as f32, (index / width) as f32) * size);
        self.draw("value", cells.chain(old_style).map(place), |id| {
            let mut clues =
                definition.and_then(|it| it.values.get(&id)).cloned().unwrap_or_default();
            clues.labels.push(id.to_string());
            (clues, Collision::Unknown)
        })
    }

    fn tiles(&mut self) -> Result<()> {
        let value = self.value;
        let set = whole(&value["__tilesetDefUid"]).and_then(|uid| self.definitions.sets.get(&uid));
        let id = |tile: &Value| whole(&tile["t"]).unwrap_or(u32::MAX);
        let clues = |id| set.and_then(|set| set.tiles.get(&id));
        let has_blocks = tiles(value).filter_map(|it| clues(id(it))).any(Clues::is_marked_solid);
        let heeds_marks = !self.layer.is_collision() && (has_blocks || self.layer.rank().is_none());
        let is_unmarked = heeds_marks && set.is_some_and(|it| it.marks_solids);
        let collision = if is_unmarked { Collision::Unmarked } else { Collision::Unknown };
        let cells = tiles(value)
            .filter_map(|it| Some((id(it), whole(&it["f"]).unwrap_or(0), point(&it["px"])?)));
        self.draw("tiles", cells, |id| (clues(id).cloned().unwrap_or_default(), collision))
    }

    /// Converts a box from the layer's pixels to our tiles.
    fn area(&self, min: Vec2, size: Vec2) -> Rect {
        Rect::from_corners(
            self.to_tiles.transform_point2(min),
            self.to_tiles.transform_point2(min + size),
        )
    }

    fn entity(&mut self, entity: &Value) -> Result<()> {
        let (name, mut properties) = (text(&entity["__identifier"]), fields(entity));
        self.draft.work.spend(100 + clues::cost(&properties))?;
        let class = if name.eq_ignore_ascii_case("platform") { "moving platform" } else { name };
        let classes =
            Vec::from_iter([class].into_iter().chain(list(&entity["__tags"]).iter().map(text)));
        let mut clues = Clues::new(Owner::Object, &classes, &[], &properties);
        clues.labels.insert(0, name.chars().take(200).collect());
        let verdict = match self.layer.decide(&clues, Collision::Unknown, false, self.mapping) {
            verdict
                if !verdict.is_chosen
                    && properties.contains(&("locked".into(), false.into()))
                    && verdict.meaning.is_kind("door") =>
            {
                Verdict::left_out(Concern::None, "it is not locked")
            }
            verdict => verdict,
        };
        self.layer.report("entities", &clues, verdict, 1, self.mapping);

        let cell = Vec2::splat(grid(self.value));
        let size = Some(pair(entity, "width", "height"))
            .filter(|it| it.min_element() > 0.0)
            .unwrap_or(cell);
        let area = match (point(&entity["px"]), point(&entity["__pivot"])) {
            (Some(at), Some(pivot)) => self.area(at - pivot * size, size),
            _ => self.area(point(&entity["__grid"]).unwrap_or_default() * cell, cell),
        };
        let home = point(&entity["__grid"]).map_or(area, |it| self.area(it * cell, cell)).min;
        let mut path = vec![area.center()];
        let is_point = |value: &Value| value["cx"].is_number();
        for (_, points) in properties.extract_if(.., |(_, it)| is_point(it) || is_point(&it[0])) {
            let points = points.as_array().map_or(std::slice::from_ref(&points), Vec::as_slice);
            for point in points.iter().filter(|it| is_point(it)) {
                path.push(
                    area.center() + self.area(pair(point, "cx", "cy") * cell, cell).min - home,
                );
            }
        }
        let is_guess = verdict.concern != Concern::None;
        self.draft.add_object(Entity { meaning: verdict.meaning, area, path, properties, is_guess })
    }
}
