//! Every screen at every size, and under keys pressed at random.

use std::time::Duration;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;

use super::daily_menu::DailyMenu;
use super::ending::Ending;
use super::levels::Levels;
use super::settings::SettingsMenu;
use super::slice_menu::SliceMenu;
use super::*;
use crate::app::context::Context;
use crate::app::editor::Editor;
use crate::app::playground::{self, Playground};
use crate::app::shell::{Screen, Shell};
use crate::app::store::settings::Setting;
use crate::app::store::{Home, Timestamp, library};
use crate::golden::assert_golden;
use crate::level::Level;
use crate::scene::tests::{assert_braille, has_block};
use crate::sim::{Random, Script, World};
use crate::slicer::Mode;
use crate::terminal::{
    ColorDepth, Encoder, Frame, Game, Key, KeyCode, Keyboard, Mouse, MouseAction,
};
use crate::util::hash::StableHash;

const EVERYTHING: &str = include_str!("../../../tests/formats/1/level.toml");

/// A context that has no folders and does not depend on the terminal running the tests.
fn context() -> Context {
    let mut cx = Context::default();
    cx.settings.choose(Setting::Color, "truecolor");
    cx.settings.choose(Setting::Glyphs, "braille");
    cx
}

fn screens(folder: &std::path::Path) -> Vec<Shell> {
    let text = EVERYTHING
        .replace("Everything", "日本語の\\u001b[2Jとても長いレベルの名前です")
        .replace("Tap {jump}", "広い\\u0007看板");
    std::fs::write(folder.join("level.toml"), &text).unwrap();
    let world = World::new(Level::parse(&text, "").unwrap());
    let mut all: Vec<Box<dyn Screen>> = vec![
        Box::new(Title::new(&context())),
        Box::new(Levels::new(false, &mut context())),
        Box::new(SettingsMenu::new(&context())),
        Box::new(SliceMenu::default()),
        Box::new(Ending::new(&library::campaign(&Home::default()), &context())),
        Box::new(Play::resume_from(world, Script::default())),
        Box::new(Slice::new(Mode::Arcade, SeedChoice::Seed(1))),
        Box::new(Replay::new(library::demo(0).unwrap())),
        Box::new(Editor::open(&Home::default(), &folder.join("level.toml")).unwrap()),
    ];
    all.extend((0..7).map(|scene| Box::new(Playground::open(Some(scene), None).unwrap()) as _));
    all.push(Box::new(playground::sandbox(&mut context()).unwrap()));
    all.push(Box::new(DailyMenu::new(|| Timestamp(1_798_200_000))));
    all.into_iter().map(|screen| Shell::new(screen, Title::boxed, context())).collect()
}

fn render(shell: &mut Shell, columns: u16, rows: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
    shell.draw(&mut buffer, &Frame::default());
    buffer
}

fn check_draw(shell: &mut Shell, columns: u16, rows: u16) {
    let buffer = render(shell, columns, rows);
    assert!(buffer.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
}

#[test]
fn every_screen_draws_at_every_size_and_lets_no_control_character_through() {
    let folder = tempfile::tempdir().unwrap();
    for mut shell in screens(folder.path()) {
        for extra in [KeyCode::Null, KeyCode::F(3), KeyCode::F(1)] {
            shell.key(Key::new(extra, Duration::ZERO));
            shell.tick(&Keyboard::default());
            for columns in (0..12).chain([27, 40, 61, 80, 201]) {
                (0..7).chain([14, 23, 51]).for_each(|rows| check_draw(&mut shell, columns, rows));
            }
        }
        check_draw(&mut shell, 1000, 500);
    }
}

#[test]
fn no_run_of_keys_and_clicks_upsets_the_sandbox_or_breaks_its_level() {
    use KeyCode::*;
    use MouseAction::*;
    let letters = Vec::from_iter("[]]gggtefvuxrp,<.b ".chars().map(Char));
    let keys = [&[Left, Right, Up, Down, Tab, Enter, Enter, Delete][..], &letters].concat();
    let actions = [Press, Press, Drag, Drag, Move, Release, Secondary, Scroll(1)];
    for seed in 0..3 {
        let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::new(seed, 0));
        let mut cx = Context::default();
        cx.home.data = Some(folder.path().into());
        let mut shell =
            Shell::new(Box::new(playground::sandbox(&mut cx).unwrap()), Title::boxed, cx);
        for step in 0..1000 {
            let key = Key::new(keys[random.below(keys.len())], Duration::from_millis(step * 50));
            let (column, row) = (random.below(80) as u16, 1 + random.below(23) as u16);
            match random.chance(0.3) {
                true => shell.mouse(Mouse::new(actions[random.below(actions.len())], column, row)),
                false => shell.key(Key { shift: random.chance(0.2), ..key }),
            }
            (0..3).for_each(|_| shell.tick(&Keyboard::default()));
            check_draw(&mut shell, 80, 24);
        }
        shell.close(crate::terminal::Exit::HungUp);
        let kept = std::fs::read(folder.path().join("sandbox.toml")).unwrap();
        assert!(Level::parse(kept, "").unwrap().objects.len() > 12);
    }
}

#[test]
fn no_run_of_keys_and_clicks_upsets_a_screen() {
    use KeyCode::*;
    use MouseAction::{Drag, Press, Release, Scroll, Secondary};
    let folder = tempfile::tempdir().unwrap();
    let arrows = [Left, Right, Up, Down];
    let others = [Tab, BackTab, Home, End, PageUp, Delete, F(3), Enter, Esc];
    let letters = Vec::from_iter("#@/\\ 12kcgp[]+-.,xzrw".chars().map(Char));
    let keys = [&arrows[..], &arrows, &others, &letters].concat();
    let actions = [Press, Drag, Drag, Release, Secondary, Scroll(1)];
    for (seed, mut shell) in (0..).zip(screens(folder.path())) {
        let mut random = Random::new(seed, 0);
        for step in 0..1500 {
            let at = Duration::from_millis(step * 50);
            match random.below(10) {
                0..2 => shell.mouse(Mouse {
                    action: actions[random.below(actions.len())],
                    column: random.below(80) as u16,
                    row: random.below(21) as u16,
                }),
                2 => shell.key(Key {
                    ctrl: true,
                    ..Key::new(Char(b"zyafdxvopt"[random.below(10)].into()), at)
                }),
                _ => shell.key(Key {
                    shift: random.chance(0.1),
                    ..Key::new(keys[random.below(keys.len())], at)
                }),
            }
            shell.tick(&Keyboard::default());
            check_draw(&mut shell, 80, 24);
        }
    }
}

/// The picture, and a hash of its colours.
fn snapshot(shell: &mut Shell) -> String {
    let mut buffer = render(shell, 80, 24);
    // The crowd scene shows the time that a tick takes, which varies by machine.
    let says = |row: &[Cell], text| String::from_iter(row.iter().map(Cell::symbol)).contains(text);
    for row in buffer.content.chunks_mut(80).filter(|row| says(row, "a tick ") && says(row, " ms"))
    {
        row.fill(Cell::EMPTY);
    }
    let [text, colored] = [ColorDepth::None, ColorDepth::TrueColor]
        .map(|depth| String::from_utf8(Encoder::print(&buffer, depth)).unwrap());
    format!("{text}colours {:016x}\n", StableHash::default().text(&colored).finish())
}

#[test]
fn golden_frames_of_every_screen_and_its_help() {
    let folder = tempfile::tempdir().unwrap();
    let names = "title levels settings slice-menu ending play slice replay editor closest quadratic lasers boxes lines crowd polygons sandbox daily-menu";
    for (name, mut shell) in names.split(' ').zip(screens(folder.path())) {
        let press = |shell: &mut Shell, code| shell.key(Key::new(code, Duration::ZERO));
        (0..100).for_each(|_| shell.tick(&Keyboard::default()));
        let mut frames = snapshot(&mut shell);
        press(&mut shell, KeyCode::F(1));
        // These two name a folder.
        if !matches!(name, "levels" | "settings") {
            frames += &snapshot(&mut shell);
        }
        if matches!(name, "play" | "slice") {
            for code in [KeyCode::Null, KeyCode::F(3), KeyCode::Esc] {
                press(&mut shell, code);
            }
            frames += &snapshot(&mut shell);
        }
        assert_golden(name, &frames);
    }
}

#[test]
fn the_title_is_braille_and_no_screen_has_a_block_element() {
    let folder = tempfile::tempdir().unwrap();
    for (index, mut shell) in screens(folder.path()).into_iter().enumerate() {
        (0..100).for_each(|_| shell.tick(&Keyboard::default()));
        let buffer = render(&mut shell, 80, 24);
        assert!(!has_block(&buffer), "screen {index}");
        if index == 0 {
            assert_braille("the title", &buffer);
        }
    }
}

#[test]
fn the_settings_show_each_set_of_glyphs_beside_that_choice() {
    let mut shell = Shell::new(Box::new(SettingsMenu::new(&context())), Title::boxed, context());
    let shown = [(); 4].map(|()| {
        let buffer = render(&mut shell, 80, 24);
        let has_names = snapshot(&mut shell).contains("octant");
        shell.key(Key::new(KeyCode::Down, Duration::ZERO));
        has_block(&buffer) && has_names
    });
    assert_eq!(shown, [false, false, true, false]);
}

#[test]
fn golden_frames_of_each_world() {
    for (name, numbers) in [
        ("meadow", [3, 6]),
        ("cavern", [10, 13]),
        ("foundry", [22, 24]),
        ("cistern", [28, 33]),
        ("orchard", [36, 44]),
    ] {
        let frames = numbers.map(|number| {
            let replay = Replay::new(library::demo(number).unwrap());
            let mut shell = Shell::new(Box::new(replay), Title::boxed, context());
            shell.key(Key::new(KeyCode::Char('3'), Duration::ZERO));
            snapshot(&mut shell)
        });
        assert_golden(name, &frames.concat());
    }
}
