//! Tunes, on the real binary.

use std::fs;
use std::time::Duration;

use crate::folder::Folder;
use crate::pty::{self, ESC, Terminal, XTERM, until};

const LEVEL: &str = "name = 'Dunes'\nmusic = 'air.mml'\nmap = '''\n@      F\n########\n'''\n";
const TUNE: &str = "lead: @sine v15 a1";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("a.toml", LEVEL);
    folder.write("air.mml", TUNE);
    folder
}

fn samples(bytes: &[u8]) -> Vec<i16> {
    bytes.chunks_exact(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]])).collect()
}

/// Whether the last fifth of a second has about this pitch.
fn has_pitch(samples: &[i16], hertz: usize) -> bool {
    let last = samples.windows(2).rev().take(9600);
    last.filter(|pair| pair[0] <= 0 && pair[1] > 0).count().abs_diff(hertz / 5) <= 1
}

fn is_heard(folder: &Folder, hertz: usize) -> bool {
    has_pitch(&samples(&fs::read(folder.path("heard")).unwrap_or_default()), hertz)
}

fn play(folder: &Folder, player: &str) -> Terminal {
    let mut command = pty::dotdash(folder, &["play", "a.toml"]);
    command.env("DOTDASH_PLAYER", player);
    let mut terminal = Terminal::answering(command, XTERM, Duration::ZERO);
    terminal.expect("Dunes");
    terminal
}

#[test]
fn a_tune_plays_is_reloaded_and_rests_while_paused_or_muted() {
    let folder = folder();
    let mut terminal = play(&folder, "tee heard");
    until("the tune", || is_heard(&folder, 440));
    folder.write("air.mml", "lead: @sine\n  a h");
    terminal.expect("air.mml:2:5: unknown command `h`");
    folder.write("air.mml", TUNE.replace("a1", ">a1"));
    terminal.expect("music changed");
    // The tune has no 40 ms of silence in it.
    let is_silent = || fs::read(folder.path("heard")).unwrap().ends_with(&[0; 3840]);
    for (key, message) in [(ESC, "Resume"), ("m", "Muted")] {
        until("the new tune", || is_heard(&folder, 880));
        terminal.send(key).expect(message);
        until("silence", is_silent);
        terminal.send(key).expect_gone(message);
    }
    until("the tune again", || is_heard(&folder, 880));
}

#[test]
fn a_tune_goes_on_with_a_player_that_comes_back() {
    let folder = folder();
    folder.write("player", "[ -e gone ] && exec cat >heard; head -c 100 >gone");
    let _terminal = play(&folder, "sh player");
    until("the tune", || is_heard(&folder, 440));
}

#[test]
fn a_tune_is_checked_alone_and_with_its_level() {
    let folder = folder();
    assert_eq!(folder.run(&["check", "air.mml"]).out, "air.mml: ok, a tune\n");
    assert!(folder.run(&["shot", "air.mml"]).err.contains("this looks like a tune, not a level"));
    folder.write("air.mml", "c\nv99");
    assert!(folder.run(&["check", "air.mml"]).err.contains("--> air.mml:2:1"));
    let error = &folder.run(&["check", "a.toml", "--json"]).json()[0]["errors"][0];
    assert_eq!((&error["file"], &error["line"]), (&"air.mml".into(), &2.into()));
    fs::remove_file(folder.path("air.mml")).unwrap();
    assert!(folder.run(&["check", "a.toml"]).err.contains("cannot read the tune air.mml"));
}

#[test]
fn a_tune_goes_along_into_a_copy_a_zip_a_run_and_a_wav() {
    let folder = folder();
    folder.run(&["solve", "a.toml", "-o", "a.run"]);
    fs::create_dir(folder.path("mine")).unwrap();
    folder.run(&["new", "mine/b.toml", "--from", "a.toml"]);
    assert_eq!(folder.read("mine/air.mml"), TUNE);
    folder.run(&["pack", "mine", "-o", "mine.zip"]);
    fs::remove_dir_all(folder.path("mine")).unwrap();
    assert_eq!(folder.run(&["check", "mine.zip"]).status, 0);

    folder.write("a.toml", LEVEL.replace("air.mml", "boss"));
    fs::remove_file(folder.path("air.mml")).unwrap();
    assert_eq!(folder.run(&["check", "a.toml", "--json"]).json()[0]["proof"], "verified");
    let [with, without] = ["on", "off"].map(|music| {
        folder.run(&["export", "a.run", "-o", "a.wav", "--music", music]);
        samples(&fs::read(folder.path("a.wav")).unwrap()[44..][..19_200])
    });
    assert!(has_pitch(&Vec::from_iter(with.iter().zip(without).map(|(a, b)| a - b)), 440));
}

#[test]
fn the_title_and_the_slicer_have_tunes() {
    for arguments in [&[][..], &["slice"]] {
        let folder = Folder::new();
        let mut command = pty::dotdash(&folder, arguments);
        command.env("DOTDASH_PLAYER", "tee heard");
        let _terminal = Terminal::answering(command, XTERM, Duration::ZERO);
        // A second of sound with no key pressed, which is longer than any effect.
        until("a tune", || fs::read(folder.path("heard")).is_ok_and(|it| it.len() > 96_000));
    }
}
