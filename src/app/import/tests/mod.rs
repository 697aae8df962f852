mod geometry;
mod limits;
mod meaning;
mod worlds;

use std::io::Write;

use base64::Engine;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use super::*;

const SET: &str = r#"<tileset><tile id="1" type="spikes"/><tile id="2" class="slope"/><tile id="3" type="Coin"/></tileset>"#;
const TEMPLATE: &str = r#"<template><object type="saw" width="16" height="16"><properties>
  <property name="radius" value="7"/><property name="hp" value="3"/></properties></object></template>"#;

fn convert(source: &str, index: usize, overrides: &[&str]) -> Result<(String, String)> {
    let mut mapping = Mapping::new(overrides.iter().map(|it| it.parse().unwrap()).collect(), None);
    let mut files = |path: &Path| match path.to_str() {
        Some("set.tsx") => Ok(SET.into()),
        Some("saw.tx") => Ok(TEMPLATE.into()),
        Some("empty.tsx") => Ok("\n".into()),
        Some("line.tx") => {
            Ok("<template><object><polyline points='0,0 64,0'/></object></template>".into())
        }
        Some("b.ldtkl") => {
            Ok(ldtk_level("B", json!({"intGrid": [{"coordId": 8, "v": 0}]})).to_string().into())
        }
        _ => bail!("no such file"),
    };
    let text =
        Project::parse(source.as_bytes(), "map")?.convert(index, &mut mapping, &mut files)?;
    Ok((text, mapping.take_report().join("\n")))
}

fn rows(source: &str, index: usize, overrides: &[&str]) -> String {
    convert(source, index, overrides).unwrap().0.split("'''").nth(1).unwrap()[1..]
        .replace('\n', "|")
}

fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16" {attributes}>
           <tileset firstgid="1" source="set.tsx"/>{layers}</map>"#
    )
}

fn layer(name: &str, attributes: &str, data: &str) -> String {
    format!(r#"<layer name="{name}" width="4" height="2"><data {attributes}>{data}</data></layer>"#)
}

#[test]
fn every_encoding_and_compression_gives_the_same_level() {
    let gids = [0_u32, 0, 4, 0, 1, 1, 1, 0];
    let (bytes, level) = (gids.map(u32::to_le_bytes).concat(), flate2::Compression::fast());
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), level);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), level);
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let zstd = compress_to_vec(&bytes[..], CompressionLevel::Fastest);
    let (zlib, gzip) = (zlib.finish().unwrap(), gzip.finish().unwrap());
    let packed = [("", bytes), ("zlib", zlib), ("gzip", gzip), ("zstd", zstd)];
    let mut layers = Vec::from(packed.map(|(name, bytes)| {
        let attributes = format!(r#"encoding="base64" compression="{name}""#);
        layer("Walls", &attributes, &base64::prelude::BASE64_STANDARD.encode(bytes))
    }));
    layers.push(layer("Walls", r#"encoding="csv""#, "0,0,4,0,\n1,1,1,0"));
    layers.push(layer("Walls", "", &gids.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat()));
    let tmj = json!({"orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "source": "set.tsx"}],
        "layers": [{"type": "tilelayer", "name": "Walls", "width": 4, "height": 2, "data": gids}]});
    for source in layers.iter().map(|layer| tmx("", layer)).chain([tmj.to_string()]) {
        assert_eq!(rows(&source, 0, &[]), "@ o|###.|", "{source}");
    }
}

#[test]
fn names_flips_and_overrides_decide_what_a_tile_becomes() {
    let (across, down) = (1_u32 << 31, 1_u32 << 30);
    let ground =
        layer("Ground", r#"encoding="csv""#, &format!("0,3,{},{},1,1,0,0", 3 | across, 2 | down));
    let sky = layer("Sky", "", "1,1,1,1,1,1,1,1");
    let source = tmx("", &format!(r#"<group name="Back">{sky}</group>{ground}"#));
    assert_eq!(rows(&source, 0, &["spikes=none"]), "@/\\|## .|");
    assert!(rows(&source, 0, &[]).contains("/\\v"));
    assert_eq!(rows(&source, 0, &["Back=water", "Ground=="]), "@===|==~~|");
}

#[test]
fn an_infinite_map_is_cut_to_what_is_on_it() {
    let chunks = r#"<chunk x="-18" y="-1" width="2" height="2">0,4,1,1</chunk><chunk x="-14" y="0" width="1" height="1">1</chunk>"#;
    let source = tmx(r#"infinite="1""#, &layer("a", r#"encoding="csv""#, chunks));
    assert_eq!(rows(&source, 0, &[]), "@o|##  #|");
}

#[test]
fn objects_take_settings_from_their_templates_and_properties() {
    let objects = r#"<objectgroup name="Things"><object name="Player" x="16" y="0" width="16" height="16"/>
        <object template="saw.tx" x="32" y="0"><properties><property name="path" value="9"/>
          <property name="speed" value="-4"/></properties></object>
        <object id="9" x="40" y="8"><polyline points="0,0 16,0"/></object></objectgroup>"#;
    let (text, account) =
        convert(&tmx("", &(layer("Floor", "", "0,0,0,0,1,1,1,1") + objects)), 0, &[]).unwrap();
    let expected = " @\n####\n'''\n\n[[saw]]\npath = [[10, 2], [14, 2]]\nradius = 7\n";
    assert!(text.ends_with(expected), "{text}");
    assert!(account.contains("\"hp\" of a saw"), "{account}");
    assert!(account.contains("cannot be negative"), "{account}");
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    assert!(refusal(&tmx("", "").replace("orthogonal", "hexagonal")).contains("it is hexagonal"));
    assert!(refusal(&tmx("", &layer("a", "", "1,1"))).contains("should have 8 tiles"));
    let huge = layer("a", "", "1").replace("\"4\"", "\"9999999\"");
    assert!(refusal(&tmx("", &huge)).contains("beyond the limit"));
    assert!(refusal(&tmx("", &"<group>".repeat(100_000))).contains("nested"));
}

fn ldtk_level(name: &str, mut cells: json::Value) -> json::Value {
    let shared =
        json!({"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 8, "__cWid": 4});
    cells.as_object_mut().unwrap().extend(shared.as_object().unwrap().clone());
    let exit = json!({"__identifier": "Exit", "px": [28, 16], "__pivot": [0.5, 1], "width": 8, "height": 12});
    let entities = json!({"__identifier": "Entities", "__type": "Entities", "__gridSize": 8, "entityInstances": [exit]});
    json!({"identifier": name, "pxWid": 32, "pxHei": 24, "layerInstances": [entities, cells]})
}

fn ldtk() -> String {
    let values = json!([{"value": 1, "identifier": "dirt"}, {"value": 5, "identifier": "ladder"}]);
    let first = ldtk_level("A", json!({"intGridCsv": [0, 5, 0, 0, 0, 5, 0, 0, 1, 1, 0, 1]}));
    json!({"jsonVersion": "1.5.3", "defs": {"layers": [{"identifier": "Collisions", "intGridValues": values}]},
        "worlds": [{"levels": [first]}, {"levels": [{"identifier": "A", "externalRelPath": "b.ldtkl"}]}]})
    .to_string()
}

#[test]
fn ldtk_worlds_separate_files_and_old_grids_are_read() {
    assert_eq!(Project::parse(ldtk().as_bytes(), "").unwrap().levels, ["A", "A_2"]);
    assert_eq!(rows(&ldtk(), 0, &[]), " H|@H F|## #|");
    assert_eq!(rows(&ldtk(), 0, &["5=~", "exit=o"]), " ~|@~ o|## #|");
    assert_eq!(rows(&ldtk(), 1, &[]), "|@  F|#  .|");
}

const STARTER: &str = include_str!("../../../../tiled/starter.tmx");

proptest::proptest! {
    #![proptest_config(crate::fuzz::seeded(300))]

    #[test]
    fn any_bytes_are_refused_or_become_a_level(bytes in crate::fuzz::mangled(STARTER)) {
        if let Ok((text, _)) = convert(&String::from_utf8_lossy(&bytes), 0, &[]) {
            assert!(crate::level::Level::parse(text, "").is_ok());
        }
    }
}

/// A map of tiles of 16 pixels. `set` is the inside of its one tile set.
fn map(width: usize, height: usize, set: &str, layers: &str) -> String {
    format!(
        "<map orientation='orthogonal' width='{width}' height='{height}' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' name='t' tilewidth='16' tileheight='16'>{set}</tileset>{layers}</map>"
    )
}

/// A layer of rows of digits, with `|` between them.
fn tiles(attributes: &str, inside: &str, rows: &str) -> String {
    let (width, height) = (rows.split('|').next().unwrap().len(), rows.split('|').count());
    let gids = Vec::from_iter(rows.replace('|', "").chars().map(String::from)).join(",");
    format!(
        "<layer {attributes} width='{width}' height='{height}'>{inside}<data encoding='csv'>{gids}</data></layer>"
    )
}

/// From a list such as `solid=false climbable=true`.
fn properties(list: &str) -> String {
    let pairs = list.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    let all: String =
        pairs.map(|(name, value)| format!("<property name='{name}' value='{value}'/>")).collect();
    format!("<properties>{all}</properties>")
}

/// The rows without the start.
fn terrain(source: &str, overrides: &[&str]) -> String {
    let rows = rows(source, 0, overrides).replace(['@', '.'], " ");
    Vec::from_iter(rows.split_terminator('|').map(str::trim_end)).join("|")
}

fn report(source: &str) -> String {
    convert(source, 0, &[]).unwrap().1
}

fn refusal(source: &str) -> String {
    format!("{:#}", convert(source, 0, &[]).unwrap_err())
}
