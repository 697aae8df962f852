//! What Tiled's maps, tile sets and templates have in common: classes, properties and shapes.

use anyhow::{Context, Result};
use glam::Affine2;

use crate::app::import::json::{Value, list, number, pair, text};
use crate::app::import::outline::Outline;
use crate::app::import::tables::Properties;
use crate::geom::{Rect, Vec2, vec2};

/// Versions of Tiled differ in calling this `class` or `type`.
pub fn class(value: &Value) -> &str {
    value["class"].as_str().unwrap_or(text(&value["type"]))
}

/// Properties as a flat list. The members of a class and the items of a list count as properties too.
pub fn properties(given: &Value) -> Properties {
    let mut all = Properties::new();
    add_properties("", given, &mut all);
    all
}

fn add_properties(name: &str, value: &Value, all: &mut Properties) {
    match value {
        Value::Object(members) => members.iter().for_each(|it| add_properties(it.0, it.1, all)),
        Value::Array(items) => items
            .iter()
            .for_each(|it| add_properties(it["name"].as_str().unwrap_or(name), &it["value"], all)),
        Value::Null => {}
        _ => all.push((name.chars().take(200).collect(), value.clone())),
    }
}

/// An object, whose missing fields are its template's.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub own: &'a Value,
    pub template: &'a Value,
}

impl<'a> Object<'a> {
    pub fn get(self, key: &str) -> &'a Value {
        Some(&self.own[key]).filter(|it| !it.is_null() && **it != "").unwrap_or(&self.template[key])
    }

    pub fn pair(self, x: &str, y: &str) -> Vec2 {
        Vec2::from([x, y].map(|key| number(self.get(key)).unwrap_or(0.0) as f32))
    }

    /// From its own pixels to those of its layer, or of its tile.
    pub fn placement(self) -> Affine2 {
        let degrees = number(self.get("rotation")).unwrap_or(0.0) as f32;
        Affine2::from_angle_translation(degrees.to_radians(), self.pair("x", "y"))
    }

    /// Its polygon or polyline, in its own pixels.
    pub fn line(self) -> Result<Option<Outline>> {
        let Some(key) = ["polygon", "polyline"].into_iter().find(|key| !self.get(key).is_null())
        else {
            return Ok(None);
        };
        let from_text = |point: &str| {
            let (x, y) = point.split_once(',')?;
            Some(vec2(x.parse().ok()?, y.parse().ok()?))
        };
        let from_json =
            |it: &Value| number(&it["x"]).and(number(&it["y"])).map(|_| pair(it, "x", "y"));
        let given = self.get(key);
        let points =
            text(given).split_whitespace().map(from_text).chain(list(given).iter().map(from_json));
        let points: Option<Vec<_>> = points.map(|it| it.filter(|it| it.is_finite())).collect();
        let points =
            points.with_context(|| format!("a point of a {key} is not a pair of numbers"))?;
        Ok((!points.is_empty()).then_some(Outline { points, is_closed: key == "polygon" }))
    }

    /// Its shape as terrain, in its own pixels. A point has none.
    pub fn outline(self) -> Result<Option<Outline>> {
        if let Some(mut line) = self.line()? {
            line.is_closed |= line.points.len() > 3 && line.points.first() == line.points.last();
            return Ok(Some(line));
        }
        let size = self.pair("width", "height");
        let area = Rect::from_corners(Vec2::ZERO, size);
        Ok(match () {
            _ if size == Vec2::ZERO => None,
            _ if *self.get("ellipse") == true => Some(Outline::rounded(area, area.size() / 2.0)),
            _ if *self.get("capsule") == true => {
                Some(Outline::rounded(area, Vec2::splat(area.size().min_element() / 2.0)))
            }
            _ => Some(Outline::rect(area)),
        })
    }
}
