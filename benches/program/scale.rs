//! Time and memory at a large usual size, and at ten times that.

use std::fs;
use std::path::Path;

use dotdash::level::Level;
use dotdash::replay::Run;
use serde_json::json;

use crate::common::{long_level, report};
use crate::job::{Job, OURS};

/// Writes an input of so many times the usual size, and returns the command that takes it.
type Case = fn(&Path, usize) -> &'static [&'static str];

pub fn run(home: &Path) {
    let cases: [(_, Case); 7] = [
        ("import of 400 x 100 tiles", map),
        ("import of 200 objects from a template", templates),
        ("check of 100 LDtk rooms", rooms),
        ("pack of 40 proved levels", pack),
        ("GIF of 20 s", film),
        ("a minute of 100 signals and chasers", wiring),
        ("solving a row of 159 coins", coins),
    ];
    for (name, case) in cases {
        let [usual, large] = [1, 10].map(|times| Job::best(OURS, home, case(home, times)));
        let ratio = large.seconds / usual.seconds;
        let figure = format!(
            "{:.0} ms and {:.1} MB; ten times that, {ratio:.1}x and {:.1} MB",
            usual.seconds * 1e3,
            usual.megabytes,
            large.megabytes
        );
        report(name, figure, "at most 13x", ratio <= 13.0);
    }
}

fn map(home: &Path, times: usize) -> &'static [&'static str] {
    let (width, height) = (400 * times, 100);
    let tile = |index| if index / width > 40 + index % width / 5 % 9 { "1" } else { "0" };
    let tiles = Vec::from_iter((0..width * height).map(tile)).join(",");
    let size = format!("width='{width}' height='{height}'");
    let text = format!(
        "<map orientation='orthogonal' {size} tilewidth='8' tileheight='8'><tileset firstgid='1'/>
        <layer name='Walls' {size}><data encoding='csv'>{tiles}</data></layer></map>"
    );
    fs::write(home.join("map.tmx"), text).unwrap();
    &["import", "map.tmx", "-o", "made.toml"]
}

/// The tile set grows too, and the map names it many times.
fn templates(home: &Path, times: usize) -> &'static [&'static str] {
    let all =
        |count: usize, item: fn(usize) -> String| String::from_iter((0..count * times).map(item));
    let tiles = all(200, |id| format!("<tile id='{id}' type='coin'/>"));
    fs::write(home.join("set.tsx"), format!("<tileset>{tiles}</tileset>")).unwrap();
    let template = "<template><tileset firstgid='1' source='set.tsx'/><object gid='9'/></template>";
    fs::write(home.join("coin.tx"), template).unwrap();
    let sets =
        all(60, |index| format!("<tileset firstgid='{}' source='set.tsx'/>", 1 + 2000 * index));
    let objects = all(200, |index| format!("<object template='coin.tx' x='{}' y='8'/>", 8 * index));
    let text = format!(
        "<map orientation='orthogonal' width='{}' height='4' tilewidth='8' tileheight='8'>{sets}
        <objectgroup>{objects}</objectgroup></map>",
        200 * times
    );
    fs::write(home.join("map.tmx"), text).unwrap();
    &["import", "map.tmx", "-o", "made.toml"]
}

fn rooms(home: &Path, times: usize) -> &'static [&'static str] {
    let cells = [[0; 256], [1; 256]].concat();
    let layer =
        json!({"__identifier": "Walls", "__type": "IntGrid", "__cWid": 32, "intGridCsv": cells});
    let room = json!({"identifier": "Room", "pxWid": 512, "pxHei": 256, "layerInstances": [layer]});
    let project = json!({"jsonVersion": "1.5.3", "levels": vec![room; 100 * times]});
    fs::write(home.join("world.ldtk"), project.to_string()).unwrap();
    &["check", "world.ldtk"]
}

fn pack(home: &Path, times: usize) -> &'static [&'static str] {
    fs::create_dir_all(home.join("pack")).unwrap();
    for (number, ending) in (0..40 * times).flat_map(|number| [(number, "toml"), (number, "run")]) {
        let from = format!("{}/levels/1-7-harvest-moon.{ending}", env!("CARGO_MANIFEST_DIR"));
        fs::copy(from, home.join(format!("pack/{number}.{ending}"))).unwrap();
    }
    &["pack", "pack", "-o", "made.zip"]
}

fn coins(home: &Path, times: usize) -> &'static [&'static str] {
    let count = 160 * times - 1;
    let map = format!("@{}F\n{}", "o".repeat(count), "#".repeat(count + 2));
    fs::write(home.join("coins.txt"), map).unwrap();
    &["solve", "coins.txt", "--coins"]
}

fn write_run(home: &Path, level: String, seconds: usize) {
    let script = "right+jump*20 right*10 left+jump*20 left*10 ".repeat(seconds).parse().unwrap();
    let run = Run::record(Level::parse(level.replace('F', " "), "").unwrap(), script);
    fs::write(home.join("case.run"), run.to_string()).unwrap();
}

fn film(home: &Path, times: usize) -> &'static [&'static str] {
    write_run(home, long_level(400), 20 * times);
    &["export", "case.run", "-o", "made.gif"]
}

/// Every switch is trodden on, and every chaser gives chase.
fn wiring(home: &Path, times: usize) -> &'static [&'static str] {
    let pair = |index: usize| {
        let (x, y) = (10 + index % 40, 20 + index % 37);
        format!(
            "[[switch]]\nat = [14, 78]\nsignal = 's{index}'\nhold = 2\n\
            [[chaser]]\nat = [{x}, {y}]\nrange = 200\nwhen = 's{index}'\n"
        )
    };
    let objects: String = (0..100 * times).map(pair).collect();
    write_run(home, format!("physics.invincible = true\n{}{objects}", long_level(400)), 60);
    &["replay", "case.run", "--verify"]
}
