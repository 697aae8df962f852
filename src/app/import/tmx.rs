//! Tiled's XML, reshaped to be like its JSON, so that one reader serves both.

use anyhow::{Result, ensure};
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value, json};

/// Both the XML parser and `reshape` recurse, so nesting is limited.
const MAX_DEPTH: usize = 64;

pub fn parse(text: &str) -> Result<Value> {
    let mut depth = 0_usize;
    for tag in text.split('<').skip(1) {
        match tag.chars().next() {
            Some('/') => depth = depth.saturating_sub(1),
            Some('!' | '?') => {}
            _ => depth += usize::from(!tag.trim_end().ends_with("/>")),
        }
        ensure!(depth <= MAX_DEPTH, "it is nested more deeply than the limit of {MAX_DEPTH}");
    }
    // Early versions of Tiled name a DTD.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Ok(reshape(Document::parse_with_options(text, options)?.root_element(), 0).into())
}

fn reshape(node: Node, depth: usize) -> Map<String, Value> {
    let mut fields: Map<_, _> =
        node.attributes().map(|it| (it.name().into(), it.value().into())).collect();
    let children = || node.children().filter(|child| child.is_element() && depth < MAX_DEPTH);
    let own_text = || Value::from(node.text().unwrap_or_default());
    match node.tag_name().name() {
        "data" | "chunk" if children().all(|child| child.has_tag_name("tile")) => {
            let gids = Vec::from_iter(children().map(|tile| tile.attribute("gid").unwrap_or("0")));
            let data = if gids.is_empty() { own_text() } else { gids.join(",").into() };
            fields.insert("data".into(), data);
            return fields;
        }
        "property" => drop(fields.entry("value").or_insert_with(own_text)),
        "text" => drop(fields.insert("text".into(), own_text())),
        "layer" => drop(fields.insert("type".into(), "tilelayer".into())),
        kind @ ("objectgroup" | "group" | "imagelayer") => {
            drop(fields.insert("type".into(), kind.into()))
        }
        _ => {}
    }
    for child in children() {
        let (name, mut inner) = (child.tag_name().name(), reshape(child, depth + 1));
        let list = match name {
            "layer" | "objectgroup" | "group" | "imagelayer" => "layers".into(),
            "tileset" | "object" if node.has_tag_name("template") => String::new(),
            "property" => "properties".into(),
            "tileset" | "object" | "tile" | "chunk" => format!("{name}s"),
            _ => String::new(),
        };
        match name {
            "data" | "properties" => fields.append(&mut inner),
            "image" => drop(fields.insert(name.into(), inner.remove("source").unwrap_or_default())),
            "polygon" | "polyline" => {
                let points = child.attribute("points").unwrap_or_default().split_whitespace();
                let pairs = points.filter_map(|point| point.split_once(','));
                fields.insert(name.into(), pairs.map(|(x, y)| json!({"x": x, "y": y})).collect());
            }
            _ if list.is_empty() => drop(fields.insert(name.into(), inner.into())),
            _ => {
                if let Value::Array(list) = fields.entry(list).or_insert(json!([])) {
                    list.push(inner.into());
                }
            }
        }
    }
    fields
}
