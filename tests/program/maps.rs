//! Maps from Tiled and LDtk, in the commands that take them.

use serde_json::json;

use crate::folder::Folder;
#[cfg(unix)]
use crate::pty::Terminal;

/// Two rooms side by side, with the start in the first and the exit in the second.
fn world(exit: &str) -> String {
    let room = |name: &str, x: u32, entity: &str| {
        let cells = [[0; 12], [0; 12], [1; 12]].concat();
        let entity = json!({"__identifier": entity, "__grid": [1, 1]});
        json!({"identifier": name, "worldX": x, "worldY": 0, "pxWid": 96, "pxHei": 24, "layerInstances": [
            {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [entity]},
            {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 8, "__cWid": 12, "intGridCsv": cells}]})
    };
    // The padding makes it a file that is too large to be compared at every look.
    let rooms = [room("A", 0, "Player"), room("B", 96, exit)];
    json!({"jsonVersion": "1.5.3", "levels": rooms, "padding": " ".repeat(70_000)}).to_string()
}

#[test]
fn joined_and_scaled_rooms_can_be_finished() {
    let folder = Folder::new();
    folder.write("w.ldtk", world("Exit"));
    assert!(folder.run(&["import", "w.ldtk", "-o", "w.toml"]).err.contains("--join"));
    assert_eq!(
        folder.run(&["import", "w.ldtk", "--join", "--scale", "2", "-o", "w.toml"]).status,
        0
    );
    assert!(folder.read("w.toml").contains(&format!("\n{}\n", "#".repeat(48))));
    assert_eq!(folder.run(&["solve", "w.toml"]).status, 0);
    assert_eq!(folder.run(&["import", "w.ldtk", "--scale", "1.5", "-o", "x"]).status, 2);
}

#[cfg(unix)]
#[test]
fn check_and_play_say_what_was_left_out_and_follow_a_changed_project() {
    let folder = Folder::new();
    folder.write("w\u{202e}.ldtk", world("Portal"));
    let checked = folder.run(&["check", "w\u{202e}.ldtk", "--json"]);
    assert!(checked.out.contains(r"w\u202e.ldtk") && !checked.out.contains('\u{202e}'));
    assert!(checked.json()[1]["warnings"].to_string().contains("--as 'Portal=F'"));

    folder.write("w.ldtk", world("Portal"));
    assert!(folder.run(&["check", "w.ldtk"]).err.contains("entities \"Portal\": left out"));
    let mut terminal = Terminal::start(&folder, &["play", "w.ldtk", "--keys", "latch"]);
    terminal.expect("no exit was found");
    folder.write("w.ldtk", world("Portal").replace("\"A\"", "\"Z\""));
    terminal.expect("there is no such level");
}
