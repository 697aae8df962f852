//! Imports, packs, exports and generated levels, on the real binary.

use std::fs;
use std::io::Write;

use crate::folder::Folder;
use crate::support::in_repository;

const STROLL: &str = "name = 'Stroll'\nmap = '''\n\n\n@  o   F\n########\n'''\n";

fn write_zip(folder: &Folder, name: &str, files: &[(&str, &[u8])]) {
    let mut zip = zip::ZipWriter::new(fs::File::create(folder.path(name)).unwrap());
    for (name, contents) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn the_starter_project_is_imported_proved_packed_and_checked_as_a_zip() {
    let (folder, map) = (Folder::new(), in_repository("tiled/starter.tmx"));
    let import = || folder.run(&["import", map.to_str().unwrap(), "-o", "mine/first.toml"]);
    fs::create_dir(folder.path("mine")).unwrap();
    assert!(import().out.contains("ladder `H`"));
    assert!(import().err.contains("already exists"));
    let pack = || folder.run(&["pack", "mine", "-o", "mine.zip"]);
    assert!(pack().err.contains("has no proof"));
    folder.run(&["solve", "mine/first.toml", "--coins", "-o", "mine/first.run"]);
    assert!(!pack().err.contains("has no proof"));
    let line = folder.run(&["check", "mine.zip", "--json"]).json().remove(0);
    assert_eq!((&line["coins"], &line["proof_coins"]), (&3.into(), &3.into()));

    let good = fs::read(folder.path("mine.zip")).unwrap();
    folder.write("mine/bad.toml", STROLL.replace('o', "?"));
    assert_eq!((pack().status, fs::read(folder.path("mine.zip")).unwrap()), (1, good));
}

#[test]
fn a_zip_may_have_a_top_folder_and_litter_but_no_way_out() {
    let (folder, level) = (Folder::new(), STROLL.as_bytes());
    write_zip(&folder, "hand.zip", &[("Top/in/a.toml", level), ("__MACOSX/Top/._a.toml", b"?")]);
    let checked = folder.run(&["check", "hand.zip", "--json"]);
    assert_eq!((checked.status, checked.json().len()), (0, 1));
    for name in ["../a.toml", "/a.toml", "in/../../a.toml"] {
        write_zip(&folder, "out.zip", &[(name, level)]);
        assert!(folder.run(&["check", "out.zip"]).err.contains("leads outside"), "{name}");
    }
}

#[test]
fn the_pack_of_format_1_is_checked_in_its_own_order() {
    let pack = in_repository("tests/formats/1/pack");
    let lines = Folder::new().run(&["check", pack.to_str().unwrap(), "--json"]).json();
    assert!(lines[0]["path"].as_str().unwrap().ends_with("b.toml"));
    assert!(lines.len() == 2 && lines.iter().all(|line| line["ok"] == true));
}

#[test]
fn exports_are_as_long_as_their_run_and_replace_only_their_own_kind() {
    let folder = Folder::new();
    folder.write("a.toml", STROLL.replace("o ", &"o ".repeat(20)).replace('#', "######"));
    let solved = folder.run(&["solve", "a.toml", "-o", "a.run", "--json"]).json().remove(0);
    let seconds = solved["ticks"].as_f64().unwrap() / 60.0;
    let export = |name| {
        assert_eq!(folder.run(&["export", "a.run", "-o", name, "--music", "off"]).status, 0);
        fs::read(folder.path(name)).unwrap()
    };
    let is_as_long = |length: f64| (seconds - 0.05..seconds + 1.0).contains(&length);

    let bytes = export("a.gif");
    let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter();
    let delays: Vec<_> = frames.map(|frame| f64::from(frame.unwrap().delay) / 100.0).collect();
    assert!(is_as_long(delays.iter().sum()) && delays.len() as f64 >= 15.0 * seconds);
    assert!((bytes.len() as f64) < 300e3 * seconds);

    let bytes = export("a.wav");
    let samples = bytes[44..].chunks(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]]));
    assert!(is_as_long(samples.len() as f64 / 48e3));
    assert!((1000..i16::MAX).contains(&samples.max().unwrap()));

    let text = String::from_utf8(export("a.cast")).unwrap();
    let lines: Vec<serde_json::Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    assert!(lines[0]["width"] == 80 && is_as_long(lines.last().unwrap()[0].as_f64().unwrap()));

    folder.write("notes.gif", "my notes");
    assert_eq!(folder.run(&["export", "a.run", "-o", "notes.gif"]).status, 1);
    assert_eq!(folder.read("notes.gif"), "my notes");
}

#[test]
fn a_generated_level_comes_with_its_proof_and_replaces_nothing() {
    let folder = Folder::new();
    let generate =
        |seed| folder.run(&["generate", "--seed", seed, "--difficulty", "1", "-o", "a.toml"]);
    assert_eq!((generate("1").status, generate("2").status), (0, 1));
    let line = folder.run(&["check", "a.toml", "--json"]).json().remove(0);
    assert!(line["proof"] == "verified" && line["coins"] == line["proof_coins"], "{line}");
}

#[test]
fn a_past_daily_has_the_twist_of_its_day_and_a_future_one_is_refused() {
    let folder = Folder::new();
    let generate =
        |date| folder.run(&["generate", "--daily", "--date", date, "-o", "a.toml", "--json"]);
    assert_eq!((generate("9999-01-01").status, generate("2024-02-30").status), (2, 2));
    let line = generate("2024-03-01").json().remove(0);
    assert!(line["seed"] == 19_783 && line["twist"] == "darkness", "{line}");
    #[cfg(unix)]
    crate::pty::Terminal::start(&folder, &["play", "--daily", "--date", "2024-03-01"])
        .expect("●0/")
        .expect("2024-03-01: darkness");
}

#[test]
#[cfg(unix)]
fn a_map_is_played_as_it_is_saved_and_the_results_keep_the_run_and_its_gif() {
    use crate::pty::{RIGHT, Terminal};

    let folder = Folder::new();
    let map = |flag: u32| {
        format!(
            "<map orientation='orthogonal' width='9' height='4' tilewidth='8' tileheight='8'>
            <properties><property name='name' value='Flag at {flag}'/></properties>
            <tileset firstgid='1' name='rock'/><layer name='Walls' width='9' height='4'>
            <data encoding='csv'>{}1,1,1,1,1,1,1,1,1</data></layer><objectgroup name='Things'>
            <object name='Player' x='4' y='20'/><object name='Exit' x='{flag}' y='20'/>
            </objectgroup></map>",
            "0,".repeat(27)
        )
    };
    folder.write("a.tmx", map(60));
    let mut terminal = Terminal::start(&folder, &["play", "a.tmx", "--keys", "latch"]);
    terminal.expect("Flag at 60");
    folder.write("a.tmx", map(44));
    terminal
        .expect("Flag at 44")
        .send("r")
        .send(RIGHT)
        .expect("complete")
        .send("vg")
        .expect(".gif");
    assert_eq!(folder.run(&["replay", "home/runs/flag-at-44.run", "--verify"]).status, 0);
    assert!(fs::read(folder.path("home/runs/flag-at-44.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn a_folder_may_hold_notes_and_maps_and_take_more_imports() {
    let folder = Folder::new();
    fs::create_dir(folder.path("mine")).unwrap();
    for file in fs::read_dir(in_repository("tiled")).unwrap().flatten() {
        fs::copy(file.path(), folder.path("mine").join(file.file_name())).unwrap();
    }
    folder.write("mine/README.txt", "Thank you for trying my little pack. Have fun with it!");
    let pack = || folder.run(&["pack", "mine", "-o", "mine.zip"]);
    assert!(pack().out.contains("starter.tmx: ok"));
    assert_eq!(folder.run(&["solve", "mine.zip"]).status, 0);

    folder.write("mine/a.toml", STROLL);
    assert!(pack().err.contains("which this pack does not"));
    fs::remove_file(folder.path("mine.zip")).unwrap();
    assert!(pack().err.contains("starter.tmx is left out"));
    assert_eq!(folder.run(&["import", "mine/starter.tmx", "-o", "mine"]).status, 0);
    folder.run(&["solve", "mine/a.toml", "-o", "mine/a.run"]);
    assert!(pack().out.contains("\"mine\", 2 levels"));
    let hint = format!("as in mine.zip{}a.toml", std::path::MAIN_SEPARATOR);
    assert!(folder.run(&["solve", "mine.zip"]).err.contains(&hint));
    assert_eq!(folder.run(&["replay", "mine.zip/a.run", "--verify"]).status, 0);
    assert!(
        folder.run(&["import", "mine/starter.tmx", "-o", "new.zip"]).err.contains("dotdash pack")
    );
}

#[test]
fn a_b_side_that_costs_more_coins_than_there_are_gets_a_warning() {
    let folder = Folder::new();
    folder.write("a.toml", STROLL);
    folder.write("b.toml", STROLL);
    for (coins, warns) in [(1, false), (2, true)] {
        folder.write(
            "pack.toml",
            format!("levels = ['a.toml', {{ file = 'b.toml', coins = {coins} }}]"),
        );
        assert_eq!(folder.run(&["check", "."]).err.contains("can never open"), warns);
    }
}

#[cfg(unix)]
#[test]
fn a_pack_that_is_played_from_anywhere_is_under_levels_afterwards() {
    let folder = Folder::new();
    let other = STROLL.replace("Stroll", "Another");
    write_zip(&folder, "gift.zip", &[("a.toml", STROLL.as_bytes()), ("b.toml", other.as_bytes())]);
    let mut terminal = crate::pty::Terminal::start(&folder, &["play", "gift.zip"]);
    terminal.expect("Stroll").send("\x1b").expect("Paused").send("kk\r").expect("Endless");
    terminal.send("j\r").expect("Campaign [gift]").expect("Another");
}
