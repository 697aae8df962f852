//! Each mode, played on the real binary.

use std::fs;

use crate::folder::Folder;
use crate::pty::{DOWN, ESC, RIGHT, Terminal, UP, until};

const STROLL: &str = "name = 'Stroll'\npar = 9\nmap = '''\n@  o   F\n########\n'''\n";

fn last_traced(folder: &Folder) -> serde_json::Value {
    folder
        .read("trace")
        .lines()
        .rev()
        .find_map(|line| serde_json::from_str(line).ok())
        .unwrap_or_default()
}

#[test]
fn the_menu_leads_to_the_first_level_and_to_every_other_mode() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &[]);
    terminal
        .expect("▸ Play")
        .send("\r")
        .expect("to run")
        .send(ESC)
        .expect("Paused")
        .send(&format!("{UP}{UP}\r"))
        .expect("▸ Play");
    for sign in
        ["World 1", "▸ Today", "lives 3", "Daily", "closest", "my-level.toml", "reduced motion"]
    {
        terminal.send(DOWN).send("\r").expect(sign);
        if sign == "▸ Today" {
            terminal.expect("Next in").send("\r").expect("daily: ");
        }
        if matches!(sign, "▸ Today" | "lives 3") {
            terminal.expect("●0/").send(ESC).expect("Paused").send(&format!("{UP}{UP}\r"));
        }
        match sign {
            "▸ Today" => _ = terminal.expect(sign).send(ESC),
            "lives 3" => {}
            _ => _ = terminal.send(ESC),
        }
        terminal.expect("Make a level");
    }
    assert!(folder.read("home/settings.toml").contains("# One of: auto, braille"));
}

#[test]
fn a_finished_level_is_recorded_saved_and_listed() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("home/levels")).unwrap();
    folder.write("home/levels/stroll.toml", STROLL);
    let mut terminal = Terminal::start(
        &folder,
        &["play", "stroll", "--keys", "latch", "--record", "home/levels/stroll.run"],
    );
    terminal.expect("Stroll").send(RIGHT).expect("Stroll complete").expect("1 of 1").signal("KILL");
    assert_eq!(folder.run(&["check", "home/levels", "--json"]).json()[0]["proof"], "verified");
    assert_eq!(fs::read_dir(folder.path("home/ghosts")).unwrap().count(), 1);
    Terminal::start(&folder, &[])
        .expect("▸ Play")
        .send(&format!("{DOWN}\r\x1b[F"))
        .expect("▸ Stroll")
        .expect("●1/1");
}

#[test]
fn an_assisted_time_is_marked() {
    let folder = Folder::new();
    fs::create_dir(folder.path("home")).unwrap();
    folder.write("home/settings.toml", "keys = 'latch'\nno_deaths = true\nzoom = 9");
    folder.write("spiky.txt", "@ ^^ F\n######");
    Terminal::start(&folder, &["play", "spiky.txt"]).expect("3:8:").send(RIGHT).expect("assisted");
    assert!(
        folder.read("home/save.toml").contains("assisted_ticks")
            && !folder.read("home/save.toml").contains("\nticks")
    );
}

#[test]
fn switching_the_assist_in_mid_level_keeps_keys_doors_and_deaths() {
    let folder = Folder::new();
    folder.write("a.txt", "@K D K C  ^^ D F\n################");
    let mut terminal =
        Terminal::start(&folder, &["play", "a.txt", "--keys", "latch", "--trace", "trace"]);
    terminal.expect("b bounds").send(RIGHT);
    until("a death", || folder.read("trace").contains("dead"));
    terminal.send(ESC).send(&format!("{}\r", DOWN.repeat(6))).expect("no deaths");
    terminal.send(&format!("{}\r{ESC}", DOWN.repeat(8))).expect("Paused").send(ESC);
    until("a new life", || last_traced(&folder)["state"] == "alive");
    terminal.send(RIGHT).expect("assisted").expect("Deaths  1");
}

#[test]
fn a_saved_file_reloads_and_a_broken_or_deleted_one_leaves_the_level_running() {
    let folder = Folder::new();
    folder.write("a.toml", STROLL);
    let mut terminal = Terminal::start(&folder, &["play", "a.toml", "--trace", "trace"]);
    terminal.expect("Stroll").send(RIGHT);
    until("a few steps", || {
        last_traced(&folder)["x"].as_f64() > Some(4.0) && last_traced(&folder)["vx"] == 0.0
    });
    let place = last_traced(&folder)["x"].clone();

    folder.write("a.toml", STROLL.replace("Stroll", "In place"));
    terminal.expect("In place");
    folder.write("new", STROLL.replace("Stroll", "By rename"));
    fs::rename(folder.path("new"), folder.path("a.toml")).unwrap();
    terminal.expect("By rename");
    folder.write("a.toml", STROLL.replace("o  ", "o ?"));
    terminal.expect("a.toml:4:6: unknown tile `?`").expect("By rename");
    fs::remove_file(folder.path("a.toml")).unwrap();
    terminal.expect("cannot read a.toml");
    folder.write("a.toml", STROLL);
    terminal.expect("Stroll").expect_gone("last good");
    assert_eq!(last_traced(&folder)["x"], place);
}

#[test]
fn in_a_checkout_a_new_level_appears_without_a_rebuild() {
    let folder = Folder::new();
    fs::create_dir(folder.path("levels")).unwrap();
    folder.write("Cargo.toml", "[package]\nname = \"dotdash\"\n");
    folder.write("levels/1-1-only.toml", STROLL);
    folder.write("levels/pack.toml", "levels = ['1-1-only.toml']\nending = 'the stars are out'");
    let mut terminal = Terminal::start(&folder, &["--keys", "latch"]);
    terminal.expect("Next: Stroll").send(&format!("{DOWN}\r")).expect("not finished yet");
    folder.write("levels/late.txt", "@\n#");
    // What the pack does not list is on a page after its own.
    until("the new level", || terminal.send("\x1b[F").screen().contains("late"));
    terminal
        .send(UP)
        .expect("▸ Stroll")
        .send("\r")
        .expect("0:00.")
        .send(RIGHT)
        .expect("complete")
        .send("\r")
        .expect("the stars are out");
}

#[test]
fn the_debug_keys_freeze_step_and_step_back() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &["play", "classic"]);
    terminal.expect("Classic").send("b").expect("On Ground").send("p").expect("p play");
    let tick: u32 = terminal
        .screen()
        .split("tick ")
        .nth(1)
        .unwrap()
        .split(' ')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    terminal
        .send(" ..")
        .expect(&format!("tick {} ", tick + 2))
        .expect("In Air")
        .send(",,,")
        .expect(&format!("tick {} ", tick - 1))
        .send(ESC)
        .expect("Paused");
}

#[test]
fn a_round_of_slicing_ends_is_recorded_and_starts_again_on_one_key() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &["slice", "--seed", "1", "--record", "round.run"]);
    terminal.expect("Score 0").drag((40, 11), (70, 11)).expect("Starting in").expect("stamina");
    // In a small window the arrow by each fruit is text, which a test can follow.
    terminal.resize(40, 14).expect_gone("swipe");
    until("a cut", || {
        let screen = terminal.screen();
        for (arrow, key) in [('←', "a"), ('↑', "w"), ('↓', "s"), ('→', "d")] {
            terminal.send(if screen.contains(arrow) { key } else { "" });
        }
        std::thread::sleep(std::time::Duration::from_millis(200));
        !terminal.screen().contains("Score 0")
    });
    terminal
        .expect("Accuracy")
        .send("\r")
        .expect("Press an arrow")
        .expect("Lives 3")
        .send(ESC)
        .expect("Paused")
        .send("q")
        .exit_status();
    assert!(
        folder.run(&["replay", "round.run", "--verify"]).out.contains("in classic")
            && folder.read("home/save.toml").contains("classic-3 = ")
    );
}

#[test]
fn a_replay_seeks_steps_and_is_taken_over_and_one_from_other_rules_is_still_watched() {
    let folder = Folder::new();
    folder.write("a.toml", STROLL.replace("o ", "o".repeat(40).as_str()).replace('#', "######"));
    folder.run(&["solve", "a.toml", "-o", "a.run"]);
    let mut terminal = Terminal::start(&folder, &["replay", "a.run"]);
    terminal
        .expect("1x")
        .send("+")
        .expect("2x")
        .send(",0")
        .expect(" 0% paused")
        .send("\x1b[F")
        .expect("100%")
        .send("5,.\r")
        .expect("Space jump");

    folder.write(
        "old.run",
        folder.read("a.run").replace("physics.acceleration = 720", "physics.acceleration = 9"),
    );
    assert!(folder.run(&["replay", "old.run", "--verify"]).err.contains("first differs at tick"));
    Terminal::start(&folder, &["replay", "old.run"]).expect("recorded path").expect("100%");
}

#[test]
fn the_playground_answers_to_keys_and_to_the_mouse() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &["playground"]);
    terminal
        .expect("▸0 sandbox")
        .send("1")
        .expect("distance  22.01")
        .drag((12, 10), (32, 10))
        .expect("Overlapping")
        .send("r")
        .expect("Apart");
    terminal.send(&RIGHT.repeat(30)).expect("Overlapping").send("k").expect("A: rect");
    terminal
        .drag((24, 0), (24, 0))
        .expect("crosses twice")
        .send("3")
        .expect("Sight is clear")
        .send("4")
        .expect("TUNNELS");
    terminal.send("5p").expect("meet      parallel").send("6+++++g").expect("tested    12497500");

    folder.write("bad.png", "not a picture");
    assert!(folder.run(&["playground", "--sprite", "bad.png"]).err.contains("not a readable PNG"));
}
