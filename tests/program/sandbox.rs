//! The sandbox, on the real binary.

use dotdash::level::Level;
use dotdash::sim::World;

use crate::folder::Folder;
use crate::pty::{DOWN, RIGHT, Terminal, UP, until};
use crate::support::worlds::end;

const LEFT: &str = "\x1b[D";
const SAVE: &str = "\x13";

fn open(folder: &Folder) -> Terminal {
    let mut terminal = Terminal::start(folder, &["playground", "sandbox", "--keys", "latch"]);
    terminal.expect("▸crate");
    terminal
}

fn count(text: &str, kind: &str) -> usize {
    Level::parse(text, "").unwrap().objects().filter(|object| object.kind == kind).count()
}

#[test]
fn a_contraption_that_is_built_by_keys_works_in_the_saved_level() {
    let folder = Folder::new();
    let mut terminal = open(&folder);
    // The cursor starts in column 20, row 14.
    terminal.send(&format!("\t]]]]{}\r", RIGHT.repeat(6))).expect("▸switch");
    terminal
        .send(&format!("]{}{}\rett", LEFT.repeat(7), UP.repeat(3)))
        .expect("laser, on with its switch");
    terminal.send(&format!("]]]]{}{}\r", RIGHT.repeat(4), DOWN.repeat(5))).expect("▸\\");
    terminal
        .send(&format!("{}{}\r{SAVE}", "[".repeat(8), UP.repeat(2)))
        .expect("dotdash play sandbox");

    let start = World::new(Level::parse(folder.read("home/levels/sandbox.toml"), "").unwrap());
    let lasers =
        |world: &World| world.objects().filter(|it| it.kind == "laser" && it.is_present).count();
    let later = end(start.clone(), "none*60");
    assert_eq!([lasers(&start), lasers(&later)], [1, 2]);
    assert_eq!([end(start, "right*14").deaths(), end(later, "right*14").deaths()], [0, 1]);
    assert_eq!(
        folder.run(&["check", "sandbox", "--json"]).json()[0]["warnings"],
        serde_json::json!([])
    );
}

#[test]
fn the_room_is_kept_at_a_signal_and_no_save_replaces_another() {
    let folder = Folder::new();
    let crates = |name| count(&folder.read(name), "crate");
    open(&folder)
        .send(&format!("\r{SAVE}"))
        .expect("Saved")
        .send("\r]")
        .expect("▸ball")
        .signal("TERM")
        .exit_status();
    open(&folder)
        .send(SAVE)
        .expect("dotdash play sandbox-2")
        .send("\x0e")
        .expect("An empty room")
        .send("q")
        .exit_status();
    let names = ["home/levels/sandbox.toml", "home/levels/sandbox-2.toml", "home/sandbox.toml"];
    assert_eq!(names.map(crates), [4, 5, 0]);
}

#[test]
fn the_mouse_paints_drags_and_sets_a_slider_and_undo_takes_a_whole_stroke_back() {
    let folder = Folder::new();
    let mut terminal = open(&folder);
    let kept = |what: &str, test: &dyn Fn(&str) -> bool| {
        until(what, || test(&folder.read("home/sandbox.toml")))
    };
    terminal.drag((48, 21), (48, 21)).expect("▸rock").drag((20, 3), (29, 3));
    kept("a ledge", &|text| text.contains(".#####."));
    terminal.send("u").drag((33, 10), (21, 10));
    kept("a moved fruit", &|text| text.contains("at = [42, 38]") && !text.contains(".#####."));
    terminal
        .drag((20, 23), (20, 23))
        .expect("gravity 480")
        .drag((11, 22), (11, 22))
        .expect("gravity 1200");
    terminal.expect("feel: your own").send("ff").expect("feel: floaty").expect("air jumps 1");
}

#[test]
fn the_textbook_resolver_is_seen_to_snag_and_time_is_rewound_with_no_bounds() {
    let folder = Folder::new();
    let mut terminal = open(&folder);
    terminal
        .send("v")
        .expect("Textbook")
        .send(LEFT)
        .expect("Snagged on the seam")
        .send("p")
        .expect("p play");
    terminal.send(&format!("{}b", "<".repeat(60))).expect("tick 0").expect("column 17 ");
}
