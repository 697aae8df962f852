use json::Value;

use super::*;

fn int_grid(name: &str, rows: &str) -> Value {
    let values = Vec::from_iter(rows.chars().filter_map(|it| it.to_digit(10)).map(f64::from));
    let width = rows.split('|').next().unwrap().len() as f64;
    json!({"__identifier": name, "__type": "IntGrid", "__gridSize": 8.0, "__cWid": width, "intGridCsv": values})
}

/// A room of IntGrid values, with its corner at a tile of the world.
fn room(name: &str, (x, y): (i32, i32), rows: &str) -> Value {
    let (width, height) = (rows.split('|').next().unwrap().len(), rows.split('|').count());
    json!({"identifier": name, "worldX": 8 * x, "worldY": 8 * y, "pxWid": 8 * width, "pxHei": 8 * height,
        "layerInstances": [int_grid("Walls", rows)]})
}

fn join(project: &Value, first: Option<usize>) -> (String, String) {
    let (project, mut mapping) =
        (Project::parse(project.to_string().as_bytes(), "").unwrap(), Mapping::default());
    let text = project.join(first, &mut mapping, &mut |_| bail!("no such file")).unwrap();
    (text.split("'''").nth(1).unwrap()[1..].replace('\n', "|"), mapping.take_report().join("\n"))
}

#[test]
fn rooms_that_touch_are_joined_and_the_others_are_named() {
    let mut above = room("Above", (0, 0), "11|11");
    above["worldDepth"] = 1.into();
    let rooms = [
        room("Far", (40, 0), "00|11"),
        room("A", (-3, 0), "000|000|101"),
        room("B", (0, 1), "00|00|00|11"),
        above,
    ];
    let project = json!({"jsonVersion": "1", "levels": rooms});
    let (rows, report) = join(&project, None);
    // The sky above B stays open, and so does the pit in A.
    assert_eq!(rows, "|@|# #|# #|# ###|");
    assert!(report.contains("room \"Far\"") && report.contains("room \"Above\""), "{report}");
    assert_eq!(join(&project, Some(0)).0, "@|##|");
}

#[test]
fn a_pit_above_another_room_gets_spikes_and_linear_worlds_are_laid_end_to_end() {
    let rooms =
        [room("A", (0, 0), "00|10"), room("B", (2, 0), "1|1|1|1|1"), room("C", (0, 4), "11")];
    assert_eq!(join(&json!({"jsonVersion": "1", "levels": rooms}), None).0, "@ #|# #|#^#|###|###|");
    let rooms = [room("A", (-1, -1), "00|10"), room("B", (-1, -1), "01|11")];
    let project = json!({"jsonVersion": "1", "worldLayout": "LinearHorizontal", "levels": rooms});
    assert_eq!(join(&project, None).0, "@  #|# ##|");
}

#[test]
fn enum_tags_and_custom_data_are_properties_and_far_or_hidden_layers_are_left_out() {
    let layer = |name: &str, is_visible: bool, tiles: &[(u32, u32, u32)]| {
        let tiles = Vec::from_iter(
            tiles.iter().map(|(x, id, flips)| json!({"px": [8 * x, 0], "t": id, "f": flips})),
        );
        json!({"__identifier": name, "__type": "Tiles", "__gridSize": 8, "__tilesetDefUid": 1, "visible": is_visible, "gridTiles": tiles})
    };
    let layers = [
        layer("Tiles", true, &[(0, 1, 0), (1, 9, 0), (2, 2, 0), (4, 3, 1)]),
        layer("Hills", true, &[(5, 1, 0)]),
        layer("Sketch", false, &[(6, 1, 0)]),
    ];
    let set = json!({"uid": 1, "customData": [{"tileId": 3, "data": "{\"shape\": \"slope\"}"}],
        "enumTags": [{"enumValueId": "Solid", "tileIds": [1, 2]}, {"enumValueId": "OneWay", "tileIds": [2]}]});
    let project = json!({"defs": {"tilesets": [set], "layers": [{"identifier": "Hills", "parallaxFactorY": 0.5}]},
        "levels": [{"identifier": "A", "pxWid": 56, "pxHei": 8, "layerInstances": layers}]});
    assert_eq!(terrain(&project.to_string(), &[]), r"# = \");
}

#[test]
fn one_value_for_both_slopes_is_turned_by_its_neighbours() {
    let defs = json!({"layers": [{"identifier": "Walls", "intGridValues": [{"value": 2, "identifier": "Slope"}]}]});
    let project = json!({"defs": defs, "levels": [room("A", (0, 0), "02120|11111")]});
    assert_eq!(terrain(&project.to_string(), &[]), r" /#\|#####");
}
