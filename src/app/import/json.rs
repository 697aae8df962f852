//! Access to JSON and XML. A missing value reads as empty, and one of the wrong type is an error.

use anyhow::{Context, Result, bail, ensure};
pub use serde_json::Value;

use super::budget::Budget;
use super::{MAX_BYTES, tmx};
use crate::geom::{Vec2, vec2};
use crate::util::encoding::decode;
use crate::util::text::fit;

/// Reads JSON, or Tiled's XML as if it were its JSON.
pub fn parse(bytes: &[u8], memory: &mut Budget) -> Result<Value> {
    ensure!(bytes.len() <= MAX_BYTES, "it is larger than the limit of 64 MiB");
    memory.spend(bytes.len() / 32)?;
    let text = decode(bytes);
    ensure!(!text.trim_start().is_empty(), "it is empty");
    if text.trim_start().starts_with('<') {
        return tmx::parse(&text, memory);
    }
    let cost = |byte| if byte == b'{' { Budget::OBJECT } else { b",[".contains(&byte).into() };
    memory.spend(text.bytes().map(cost).sum())?;
    serde_json::from_str(&text).context("its JSON is damaged")
}

/// Refuses a value of the wrong type in the parts that are read. It would pass for 0, or for empty.
pub fn check_types(owner: &Value) -> Result<()> {
    let is_number = |value: &Value| number(value).is_some_and(|it| it.abs() < 5e9);
    for (key, value) in owner.as_object().into_iter().flatten() {
        let wrong = |value: &Value, wanted| {
            bail!("its `{key}` has {}, where {wanted} belongs", fit(&value.to_string(), 30))
        };
        match &**key {
            "x" | "y" | "width" | "height" | "rotation" | "gid" | "firstgid" | "offsetx"
            | "offsety" | "parallaxx" | "parallaxy" | "tilewidth" | "tileheight" | "imagewidth"
            | "imageheight" | "pxWid" | "pxHei" | "worldX" | "worldY" | "__gridSize" | "__cWid"
            | "__pxTotalOffsetX" | "__pxTotalOffsetY" | "coordId" | "v" | "t" | "f"
                if !is_number(value) =>
            {
                return wrong(value, "a number");
            }
            "px" | "__grid" | "__pivot" if point(value).is_none() => {
                return wrong(value, "a pair of numbers");
            }
            "intGridCsv" if !value.is_null() => {
                let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
                if let Some(item) = items.iter().find(|item| whole(item).is_none()) {
                    return wrong(item, "a whole number");
                }
            }
            "layers" | "objects" | "chunks" | "tilesets" | "worlds" | "levels"
            | "layerInstances" | "entityInstances" | "gridTiles" | "autoLayerTiles" | "intGrid"
                if !value.is_null()
                    && value.as_array().is_none_or(|it| !it.iter().all(Value::is_object)) =>
            {
                return wrong(value, "a list of objects");
            }
            "layers" | "objects" | "chunks" | "tilesets" | "worlds" | "levels"
            | "layerInstances" | "entityInstances" | "gridTiles" | "autoLayerTiles" | "intGrid"
            | "tiles" | "tileoffset" | "objectgroup" | "object" | "tileset" => {
                for item in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                    check_types(item).with_context(|| place(key, item))?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// As in `in objects, "Door"`.
fn place(key: &str, item: &Value) -> String {
    let names = ["name", "identifier", "__identifier", "id"].map(|key| &item[key]);
    match names.into_iter().find(|name| !name.is_null() && **name != "") {
        Some(name) => format!("in {key}, {}", fit(&name.to_string(), 40)),
        None => format!("in {key}"),
    }
}

/// Also parses strings, since XML has only text.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|it| it.is_finite())
}

/// Also takes `1.0`, as some JSON writers put it.
pub fn whole(value: &Value) -> Option<u32> {
    number(value).filter(|&it| f64::from(it as u32) == it).map(|it| it as u32)
}

/// A flag, however either editor or a custom property spells it. Any number but 0 is true.
pub fn truth(value: &Value) -> Option<bool> {
    let is_any = |words: &[&str]| words.iter().any(|it| text(value).eq_ignore_ascii_case(it));
    match value {
        Value::Bool(flag) => Some(*flag),
        _ if is_any(&["true", "yes", "on"]) => Some(true),
        _ if is_any(&["false", "no", "off", "none"]) => Some(false),
        _ => number(value).map(|it| it != 0.0),
    }
}

pub fn pair(value: &Value, x: &str, y: &str) -> Vec2 {
    vec2(number(&value[x]).unwrap_or(0.0) as f32, number(&value[y]).unwrap_or(0.0) as f32)
}

/// From `[x, y]`.
pub fn point(value: &Value) -> Option<Vec2> {
    Some(vec2(number(&value[0])? as f32, number(&value[1])? as f32)).filter(|it| it.is_finite())
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
