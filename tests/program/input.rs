//! Keys, answers and what is known of the terminal, on the real binary.

use std::time::Duration;

use crate::folder::Folder;
use crate::pty::{self, ESC, KITTY, RIGHT, Terminal, XTERM, until};

pub const PLAY: [&str; 4] = ["play", "floor.txt", "--trace", "trace"];

pub fn with_floor() -> Folder {
    let folder = Folder::new();
    folder.write("floor.txt", format!("@\n{}", "#".repeat(4000)));
    folder
}

/// This field of every tick so far.
pub fn traced(folder: &Folder, field: &str) -> Vec<f64> {
    let read = |line| serde_json::from_str::<serde_json::Value>(line).ok()?[field].as_f64();
    folder.read("trace").lines().filter_map(read).collect()
}

pub fn wait_ticks(folder: &Folder, count: usize) {
    let before = traced(folder, "x").len();
    until("some ticks", || traced(folder, "x").len() > before + count);
}

pub fn kitty(folder: &Folder, arguments: &[&str]) -> Terminal {
    Terminal::answering(pty::dotdash(folder, arguments), KITTY, Duration::ZERO)
}

#[test]
fn in_kitty_the_very_first_hold_runs_and_on_a_cyrillic_layout_too() {
    for key in [RIGHT, "\x1b[1074::100u"] {
        let folder = with_floor();
        let mut terminal = kitty(&folder, &PLAY);
        terminal.expect("b bounds").expect_gone("stop").send(key);
        until("a run", || traced(&folder, "vx").contains(&52.0));
        assert!(!traced(&folder, "vx").contains(&18.0), "it never walked");
        assert_eq!(terminal.send("\x1b[1089::99;5u").exit_status(), 0);
    }
}

#[test]
fn ctrl_s_saves_on_a_greek_layout() {
    let folder = Folder::new();
    kitty(&folder, &["edit", "a.toml"])
        .expect("a.toml")
        .send("\x1b[963::115;5u")
        .expect("saved a.toml");
    assert!(folder.read("a.toml").contains("map"));
}

#[test]
fn the_key_that_closes_a_menu_does_nothing_in_the_game() {
    let folder = with_floor();
    let mut terminal = kitty(&folder, &PLAY);
    let jumped = || traced(&folder, "vy").iter().any(|&speed| speed < 0.0);
    terminal
        .expect("b bounds")
        .expect_gone("stop")
        .send(ESC)
        .expect("Paused")
        .send("\x1b[32u")
        .expect_gone("Paused");
    terminal.send("\x1b[32;1:2u");
    wait_ticks(&folder, 10);
    assert!(!jumped());
    terminal.send("\x1b[32;1:3u\x1b[32u");
    until("a jump from the next press", jumped);
}

#[test]
fn turning_back_from_a_guess_gives_one_hint() {
    let folder = with_floor();
    let mut terminal = Terminal::start(&folder, &PLAY);
    terminal.expect("↓ stop").send(&format!("{RIGHT} "));
    wait_ticks(&folder, 60);
    terminal.send("\x1b[D").expect("Too far?");
}

#[test]
fn late_answers_are_read_before_the_shell_gets_the_terminal() {
    let folder = Folder::new();
    let script =
        format!("'{}'; echo ready; read line; echo \"got <$line>\"", env!("CARGO_BIN_EXE_dotdash"));
    let command = pty::command("sh", &folder, &["-c", &script]);
    let mut terminal = Terminal::answering(command, XTERM, Duration::from_millis(200));
    until("some frames", || terminal.bytes().matches("\x1b[5n").count() > 30);
    terminal.send("q").expect("ready");
    std::thread::sleep(Duration::from_millis(300));
    terminal.send("mine\r").expect("got <mine>");
}

#[test]
fn a_missing_display_changes_nothing() {
    let folder = with_floor();
    let mut command = pty::dotdash(&folder, &PLAY);
    // No server can have this number: its port would be beyond the last.
    command.env("DISPLAY", ":65000");
    let mut terminal = Terminal::spawn(command);
    terminal.expect("↓ stop").send(RIGHT);
    until("a walk", || traced(&folder, "vx").contains(&18.0));
    assert_eq!(terminal.send("q").exit_status(), 0);
}

#[test]
fn the_locale_and_the_console_decide_the_characters() {
    let folder = Folder::new();
    folder.write("é.txt", "@\n#");
    let sent = |name, value| {
        let mut command = pty::dotdash(&folder, &["play", "é.txt"]);
        command.env(name, value);
        Terminal::spawn(command).expect("jump").bytes()
    };
    let has_braille =
        |text: &str| text.contains(|letter| ('\u{2801}'..='\u{28ff}').contains(&letter));
    assert!(has_braille(&sent("LANG", "C")) && sent("LANG", "de_DE.ISO-8859-1").is_ascii());
    let console = sent("TERM", "linux");
    assert!(!has_braille(&console) && console.contains('▀') && !console.contains(">31u"));
}

#[test]
fn a_window_with_no_size_is_taken_for_80x24() {
    let folder = Folder::new();
    let script = format!("stty rows 0 cols 0; '{}'", env!("CARGO_BIN_EXE_dotdash"));
    Terminal::spawn(pty::command("sh", &folder, &["-c", &script]))
        .expect("▸ Play")
        .expect("q quit");
}

#[test]
fn the_doctor_reports_with_no_terminal_and_asks_and_tests_one() {
    let folder = Folder::new();
    let report = &folder.run(&["doctor", "--json", "--color", "16"]).json()[0];
    assert_eq!([&report["keys"]["value"], &report["colors"]["value"]], ["plain", "16"]);
    assert!(report["glyphs"]["how"].is_string() && report["keys"]["advice"].is_string());

    kitty(&folder, &["doctor", "--json"]).expect("kitty's keyboard protocol");
    let mut terminal = Terminal::start(&folder, &["doctor"]);
    terminal
        .expect("XTerm(379)")
        .expect("answered in")
        .send(RIGHT)
        .expect("no word of its release");
    terminal.send("\x1b[1;1:2C").expect("Down now  Right").send("q").expect_restored();
    assert_eq!(terminal.expect("tested: the terminal reports them").exit_status(), 0);
}
