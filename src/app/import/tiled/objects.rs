//! Object layers.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::Affine2;

use super::fields::{Object, class, properties};
use super::reader::{MapLayer, Reader};
use crate::app::import::clues::{self, Clues, Owner};
use crate::app::import::draft::Entity;
use crate::app::import::json::{Value, list, text, truth, whole};
use crate::app::import::layer::Objects;
use crate::app::import::mapping::Concern;
use crate::app::import::meaning::Meaning;
use crate::app::import::outline::Outline;
use crate::app::import::tables::Properties;
use crate::app::import::verdict::{Collision, Verdict};
use crate::app::import::words::{Rank, guess};
use crate::geom::{Rect, Vec2, vec2};

/// A reference to an object, by its id or its name, as text.
fn key(reference: &Value) -> Option<String> {
    let name = reference.as_str().filter(|name| name.len() <= 200).map(String::from);
    whole(reference).map(|id| id.to_string()).or(name).filter(|key| !key.is_empty() && key != "0")
}

fn take_path(properties: &mut Properties) -> Option<String> {
    key(&properties.extract_if(.., |it| it.0.eq_ignore_ascii_case("path")).last()?.1)
}

/// Each object that a `path` property refers to, with the offset of its layer.
pub fn paths<'a>(layers: &[MapLayer<'a>]) -> BTreeMap<String, Option<(&'a Value, Vec2)>> {
    let all = || {
        layers.iter().flat_map(|it| list(&it.value["objects"]).iter().map(|own| (own, it.offset)))
    };
    let wanted = all().filter_map(|(own, _)| take_path(&mut properties(&own["properties"])));
    let mut paths: BTreeMap<_, _> = wanted.map(|key| (key, None)).collect();
    let may_be_line =
        |own: &Value| ["polyline", "polygon", "template"].iter().any(|key| own.get(key).is_some());
    for (own, offset) in all().filter(|it| may_be_line(it.0)) {
        for key in [&own["id"], &own["name"]].into_iter().filter_map(key) {
            paths.entry(key).and_modify(|found| *found = Some((own, offset)));
        }
    }
    paths
}

pub fn glance(layer: &Value) -> Objects {
    let all = list(&layer["objects"]);
    let names = |own| [class(own), text(&own["name"])];
    let guesses = || all.iter().flat_map(names).filter_map(guess);
    let is_bare =
        |own: &Value| ["gid", "template", "text"].iter().all(|key| own.get(key).is_none());
    Objects {
        has_plain: all.iter().any(|own| is_bare(own) && names(own) == ["", ""]),
        has_solid: guesses().any(|it| it.meaning.is('#')),
        are_unknown: !all.is_empty() && all.iter().all(is_bare) && guesses().next().is_none(),
    }
}

impl Reader<'_, '_> {
    /// From an object's own pixels to our tiles.
    fn placement(&self, object: Object, offset: Vec2) -> Affine2 {
        let to_tiles = Affine2::from_scale(Vec2::splat(self.draft.scale) / self.grid);
        to_tiles * Affine2::from_translation(offset) * object.placement()
    }

    /// The line that a `path` property refers to.
    fn path(&mut self, key: &str) -> Result<Option<Outline>> {
        let Some(&Some((own, offset))) = self.paths.get(key) else { return Ok(None) };
        let template = self.files.template(own)?;
        let object =
            Object { own, template: template.as_ref().map_or(&Value::Null, |it| &it.object) };
        Ok(object.line()?.map(|line| line.transform(self.placement(object, offset))))
    }

    pub fn object(&mut self, own: &Value, MapLayer { layer, offset, .. }: &MapLayer) -> Result<()> {
        let template = self.files.template(own)?;
        let object =
            Object { own, template: template.as_ref().map_or(&Value::Null, |it| &it.object) };
        let sets =
            template.as_ref().filter(|_| own["gid"].is_null()).map_or(self.sets, |it| &it.sets);
        let picture = whole(object.get("gid")).map(|gid| (sets.find(gid), gid));
        let picture = picture.map(|((set, id), gid)| (set, set.tile(id), gid));
        let tile = picture.map(|it| it.1);

        let own_properties = properties(&own["properties"]);
        let sources = [
            tile.map(|it| &it.properties),
            template.as_ref().map(|it| &it.properties),
            Some(&own_properties),
        ];
        let mut properties = Properties::from_iter(BTreeMap::from_iter(
            sources.into_iter().flatten().flatten().cloned(),
        ));
        let (label, line) = (object.get("text")["text"].as_str(), object.line()?);
        let length = label.map_or(0, str::len) + 10 * line.as_ref().map_or(0, |it| it.points.len());
        self.draft.work.spend(100 + clues::cost(&properties) + length)?;

        let class = [class(own), class(object.template), tile.map_or("", |it| &it.class)];
        let class = class.into_iter().find(|it| !it.is_empty()).unwrap_or_default();
        let classes = [class, tile.map_or("", |it| &it.class)];
        let mut clues =
            Clues::new(Owner::Object, &classes, &[text(object.get("name"))], &properties);
        let is_plain = clues.labels.is_empty() && tile.is_none() && label.is_none();
        clues.labels.extend(tile.map(|it| it.picture.clone()).filter(|it| !it.is_empty()));
        clues.hint = tile.and_then(|it| it.clues.hint).or(clues.hint);
        let scenery =
            tile.and_then(|it| guess(&it.picture)).filter(|it| it.rank <= Rank::Decoration);
        clues.named = clues.named.or(scenery);
        if class.eq_ignore_ascii_case("platform") {
            // Among collision shapes that is one to jump through, and elsewhere one that can move.
            let name = if layer.is_collision() && !properties.iter().any(|it| it.0 == "path") {
                "one way"
            } else {
                "moving platform"
            };
            let platform = Clues::new(Owner::Object, &[name], &[], &Properties::new());
            clues.told = clues.told.filter(|it| !it.0.meaning.is_among("#=")).or(platform.told);
        } else if label.is_some() {
            // A text that is called "Spikes" only labels them.

            clues.named = guess("sign");
        }
        let shapes = tile.map_or(&[][..], |it| &it.shapes);
        let collision = if shapes.is_empty() { Collision::Unknown } else { Collision::Shaped };
        let is_path = [&own["id"], &own["name"]].into_iter().filter_map(key).any(|key| {
            matches!(self.paths.get(&key), Some(Some((found, _))) if std::ptr::eq(*found, own))
        });
        let outline = object.outline()?;
        let verdict = match layer.decide(&clues, collision, is_plain, self.mapping) {
            verdict if verdict.is_chosen => verdict,
            _ if is_path && line.is_some() && clues.told.is_none() => {
                Verdict::left_out(Concern::None, "it is another object's path")
            }
            verdict if verdict.meaning.is_nothing() => verdict,
            _ if truth(object.get("visible")) == Some(false) && !layer.is_collision() => {
                Verdict::left_out(Concern::Dropped, "it is hidden")
            }
            verdict if verdict.meaning.is('#') && outline.is_none() && tile.is_none() => {
                Verdict::left_out(Concern::Dropped, "it has no size")
            }
            verdict => verdict,
        };
        layer.report("objects", &clues, verdict, 1, self.mapping);
        let meaning = verdict.meaning;

        // Its frame is its tile's image, or else its own box.
        let (mut by, mut size) = (self.placement(object, *offset), object.pair("width", "height"));
        if let Some((set, tile, gid)) = picture {
            let drawn = if size == Vec2::ZERO { tile.size } else { size };
            by *= Affine2::from_translation(-set.anchor * drawn) * set.fit(tile, gid, drawn);
            size = tile.size;
        }
        let frame = Outline::of_tile(meaning, Rect::from_corners(Vec2::ZERO, size));
        if meaning.fills() {
            let is_box = line.is_none() && meaning.is_among("/\\");
            let own = [outline.filter(|_| tile.is_none() && !is_box).unwrap_or(frame)];
            let outlines = if shapes.is_empty() || verdict.is_chosen { &own } else { shapes };
            let stamp = self.draft.stamp(meaning, outlines, by, self.draft.clip)?;
            self.draft.put(&stamp, Vec2::ZERO)?;
            if meaning.is('#') && (layer.is_collision() || tile.is_none()) {
                self.mark(false, &stamp, Vec2::ZERO);
            }
            return Ok(());
        } else if meaning.is_nothing() {
            return Ok(());
        }

        let (mut area, line) = (frame.transform(by).bounds(), line.map(|it| it.transform(by)));
        let reference = take_path(&mut properties);
        let path = match (line, reference) {
            // A flag or a coin that is drawn as a polygon is a zone, and does not travel.
            (Some(line), _) if line.is_closed && matches!(meaning, Meaning::Letter(_)) => {
                area = line.bounds();
                None
            }
            (Some(line), _) => {
                let size = if meaning.is_box() { vec2(4.0, 1.0) } else { Vec2::ONE };
                area = Rect::from_center(line.points[0], size);
                Some(line)
            }
            (None, Some(key)) => self.path(&key)?.or_else(|| {
                self.mapping.note(
                    Concern::Dropped,
                    &format!("the path \"{key}\""),
                    "left out: no line has that id or name",
                    1,
                );
                None
            }),
            (None, None) => None,
        };
        if path.as_ref().is_some_and(|it| it.is_closed)
            && !properties.iter().any(|it| it.0 == "loop")
        {
            properties.push(("loop".into(), true.into()));
        }
        properties.extend(label.map(|label| ("text".into(), label.into())));
        let path = path.map(|it| it.points).unwrap_or_default();
        self.draft.add_object(Entity {
            meaning,
            area,
            path,
            properties,
            is_guess: verdict.concern != Concern::None,
        })
    }
}
