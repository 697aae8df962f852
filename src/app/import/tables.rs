//! Custom properties, as the settings of objects and of the level.

use super::json::{self, Value};
use super::mapping::{Concern, Mapping};
use crate::geom::{Rect, Vec2};
use crate::level::tuning::Tuning;
use crate::level::{Level, TILE};
use crate::object::{Kind, ValueType};
use crate::util::text::{escaped, fit};

pub type Properties = Vec<(String, Value)>;

/// Text in TOML's quotes, which are like JSON's, with nothing in it that a terminal would act on.
pub fn toml_string(text: &str) -> String {
    escaped(&Value::from(text).to_string())
}

/// Formats a value as TOML. With `is_text`, even digits are quoted.
fn to_toml(value: &Value, is_text: bool) -> String {
    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
    match json::number(value) {
        // Tiled puts a colour's opacity first.
        _ if text.starts_with('#')
            && text.len() == 9
            && text[1..].bytes().all(|it| it.is_ascii_hexdigit()) =>
        {
            format!("\"#{}\"", &text[3..])
        }
        Some(number) if !is_text => number.to_string(),
        _ if !is_text && matches!(&*text, "true" | "false") => text,
        _ => toml_string(&text),
    }
}

/// The TOML lines for the `properties` that the level parser accepts after `heading`.
fn lines(
    owner: &str,
    heading: &str,
    properties: &Properties,
    mapping: &mut Mapping,
    key_for: impl Fn(&str) -> Option<(String, bool)>,
) -> String {
    let (mut lines, mut given) = (String::new(), Vec::new());
    for (name, value) in properties
        .iter()
        .filter(|(_, value)| !value.is_null() && *value != "" && *value != Value::Array(Vec::new()))
    {
        let what = format!("property \"{}\" of {owner}", fit(name, 40));
        let key = key_for(&name.to_lowercase()).filter(|key| !given.contains(&key.0));
        let Some((key, is_text)) = key else {
            mapping.note(Concern::Detail, &what, "left out", 1);
            continue;
        };
        let line = format!("{key} = {}\n", to_toml(value, is_text));
        match Level::parse(format!("map = '@'\n{heading}{line}"), "") {
            Ok(level) if !level.attached_files.is_empty() => mapping.note(
                Concern::Detail,
                &what,
                "left out: only a built-in one can be named here",
                1,
            ),
            Ok(_) => {
                // Other games count in metres, or in pixels a frame.
                let least = match &*key {
                    "physics.gravity" => 40.0,
                    "speed" => 4.0,
                    _ => 0.0,
                };
                if json::number(value).is_some_and(|it| it > 0.0 && it < least) {
                    let doubt =
                        format!("{}, which is very little in dots and seconds", line.trim_end());
                    mapping.note(Concern::Guessed, &what, &doubt, 1);
                }
                lines += &line;
                given.push(key);
            }
            Err(error) => mapping.note(
                Concern::Detail,
                &what,
                &format!("left out: {}", error.errors[0].message),
                1,
            ),
        }
    }
    lines
}

pub fn level_settings(properties: &Properties, mapping: &mut Mapping) -> String {
    lines("the level", "", properties, mapping, |key| match key {
        "name" | "theme" | "music" => Some((key.into(), true)),
        "par" | "restart_objects" => Some((key.into(), false)),
        _ => Tuning::KEYS.contains(&key).then(|| (format!("physics.{key}"), false)),
    })
}

/// An object's settings, without its position.
pub fn settings(kind: Kind, properties: &Properties, mapping: &mut Mapping) -> String {
    let heading = heading(kind, Rect::new(0.0, 0.0, 1.0, 1.0), &[]);
    lines(&format!("a {}", kind.name), &heading, properties, mapping, |key| {
        match kind.fields().find(|field| field.key == key)?.value_type {
            ValueType::Rect | ValueType::Point | ValueType::Path => None,
            other => Some((key.into(), !matches!(other, ValueType::Number(..) | ValueType::Flag))),
        }
    })
}

/// The start of an object's table. `area` and `path`, the path of its centre, are in tiles.
pub fn heading(kind: Kind, area: Rect, path: &[Vec2]) -> String {
    let dots = |tiles: Vec2| (tiles * TILE * 2.0).round() / 2.0 + 0.0;
    let (corner, size) = (dots(area.min), dots(area.size()).max(Vec2::ONE));
    let pair = |point: Vec2| format!("[{}, {}]", point.x, point.y);
    let mut text = format!("\n[[{}]]\n", kind.name);
    if kind.is_box {
        text += &format!("rect = [{}, {}, {}, {}]\n", corner.x, corner.y, size.x, size.y);
    }
    if kind.can_have_path && path.len() >= 2 {
        let to_corner = if kind.is_box { size / 2.0 } else { Vec2::ZERO };
        let waypoints: Vec<_> = path.iter().map(|&point| pair(dots(point) - to_corner)).collect();
        text += &format!("path = [{}]\n", waypoints.join(", "));
    } else if !kind.is_box {
        text += &format!("at = {}\n", pair(dots(area.center())));
    }
    text
}
