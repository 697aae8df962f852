//! Lenient access to JSON and XML: a missing or mistyped value reads as empty.

use anyhow::{Context, Result, ensure};
pub use serde_json::Value;

use super::{MAX_BYTES, tmx};
use crate::geom::{Vec2, vec2};
use crate::util::encoding::decode;

/// Reads JSON, or Tiled's XML as if it were its JSON.
pub fn parse(bytes: &[u8]) -> Result<Value> {
    ensure!(bytes.len() <= MAX_BYTES, "it is larger than the limit of 64 MiB");
    let text = decode(bytes);
    match text.trim_start() {
        xml if xml.starts_with('<') => tmx::parse(xml).context("its XML is damaged"),
        json => serde_json::from_str(json).context("its JSON is damaged"),
    }
}

/// Also parses strings, since XML has only text.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|it| it.is_finite())
}

pub fn pair(value: &Value, x: &str, y: &str) -> Vec2 {
    vec2(number(&value[x]).unwrap_or(0.0) as f32, number(&value[y]).unwrap_or(0.0) as f32)
}

/// From `[x, y]`.
pub fn point(value: &Value) -> Option<Vec2> {
    Some(vec2(number(&value[0])? as f32, number(&value[1])? as f32))
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
