//! The level editor, on the real binary.

use std::fs;

use crate::folder::Folder;
use crate::pty::{DOWN, ESC, RIGHT, Terminal, UP};

const LEFT: &str = "\x1b[D";
const SAVE: &str = "\x13";
const QUIT: &str = "\x11";
const UNDO: &str = "\x1a";

const LEVEL: &str = "# mine\r\nName = 'Caf\u{e9}'  # a comment\r\nmap = '''\r\n........\r\n@      f\r\n########\r\n'''\r\n\r\n[[saw]] # sharp\r\nat = [ 22, -30 ] # high up\r\n";

fn editing(contents: impl AsRef<[u8]>) -> (Folder, Terminal) {
    let folder = Folder::new();
    folder.write("a.toml", contents);
    let mut terminal = Terminal::start(&folder, &["edit", "a.toml"]);
    terminal.expect("a.toml");
    (folder, terminal)
}

/// The file after these keys and a save.
fn after(contents: &str, keys: &[&str]) -> String {
    let (folder, mut terminal) = editing(contents);
    terminal.send(&keys.concat()).send(SAVE).expect("saved");
    folder.read("a.toml")
}

#[test]
fn a_save_changes_only_what_was_edited_in_the_files_own_encoding() {
    let latin = |text: &str| text.chars().map(|letter| letter as u8).collect::<Vec<_>>();
    let (folder, mut terminal) = editing(latin(LEVEL));
    terminal.send(&[RIGHT, "#", UNDO, SAVE].concat()).expect("saved");
    assert_eq!(fs::read(folder.path("a.toml")).unwrap(), latin(LEVEL));
    terminal.send(&["\x19", UP, "O"].concat()).expect("a.toml*").send(SAVE).expect("saved");
    assert_eq!(
        fs::read(folder.path("a.toml")).unwrap(),
        latin(&LEVEL.replace("........", ".o......").replace("@ ", "@#"))
    );
}

#[test]
fn rectangles_floods_copies_and_moves() {
    let room = "#####\n#   #\n#@  #\n#####\n";
    assert_eq!(after(room, &[RIGHT, "\x01", RIGHT, UP, "o"]), "#####\n# oo#\n#@oo#\n#####\n");
    assert_eq!(after(room, &[UP, "o", RIGHT, "\x06"]), "#####\n#ooo#\n#@oo#\n#####\n");
    assert_eq!(
        after(room, &[UP, "^", "\x01", LEFT, "\x04", &RIGHT.repeat(6), "\x16"]),
        "#####\n#^  # #^\n#@  #\n#####\n"
    );
    assert_eq!(after(room, &["\t", RIGHT, RIGHT, "\t"]), "#####\n#   #\n#  @#\n#####\n");
    assert_eq!(after(room, &["\t", RIGHT, RIGHT, "\t", UNDO]), room);
    assert_eq!(after(room, &[RIGHT, "@"]), "#####\n#   #\n# @ #\n#####\n");
}

#[test]
fn the_map_grows_left_and_up_and_takes_its_objects_along() {
    let grown = after(LEVEL, &[LEFT, UP, UP, "\\"]);
    assert!(
        grown.contains("'''\r\n\\\r\n ........\r\n @      f\r\n")
            && grown.contains("at = [ 26, -26 ] # high up"),
        "{grown}"
    );
}

#[test]
fn a_ledge_above_the_map_does_not_become_an_endless_wall() {
    assert_eq!(after("@\n##\n", &[UP, "#"]), "\n#\n@\n##\n");
}

#[test]
fn an_object_is_chosen_by_its_name_and_its_place_follows_its_path() {
    let saw =
        after("@  F\n####", &[RIGHT, "\x0fsaw\r", UP, UP, "\x10", DOWN, DOWN, "\t", RIGHT, "\t"]);
    assert!(saw.contains("[[saw]]\npath = [[10, 2], [6, -6]]"), "{saw}");
}

#[test]
fn objects_are_placed_given_paths_and_settings_moved_and_deleted() {
    let add = ["\x0f\r", &UP.repeat(2), "\x10"].concat();
    let platform = after(
        "@  F\n####",
        &[RIGHT, &add, DOWN, DOWN, "\x05", &DOWN.repeat(4), "\r9\r", ESC, "\t", DOWN, "\t"],
    );
    assert!(
        platform.contains("[[platform]]")
            && platform.contains("path = [[4, 4], [4, -8]]")
            && platform.contains("speed = 9"),
        "{platform}"
    );
    assert!(
        !after("@  F\n####", &[RIGHT, &add, "\x1b[3~", DOWN, DOWN, "\x1b[3~"]).contains("platform")
    );
    editing(LEVEL).1.send(&["\x05", DOWN, "\rcavrn\r"].concat()).expect("did you mean `cavern`?");
}

#[test]
fn the_mouse_picks_a_tile_paints_and_saves() {
    let (folder, mut terminal) = editing("@\n########\n");
    terminal
        .expect("one-way")
        .drag((28, 19), (28, 19))
        .drag((12, 16), (17, 16))
        .expect("a.toml*")
        .drag((24, 22), (24, 22))
        .expect("saved");
    assert_eq!(folder.read("a.toml"), "@ ===\n########\n");
}

#[test]
fn a_playtest_returns_and_the_solver_leaves_a_proof() {
    let (folder, mut terminal) = editing(LEVEL);
    terminal
        .send("\r")
        .expect("back to the editor")
        .send(ESC)
        .expect("^S save")
        .send("\x12")
        .expect("saved with its proof");
    assert_eq!(folder.run(&["check", "a.toml", "--json"]).json()[0]["proof"], "verified");
    terminal.send(&[RIGHT, RIGHT, UP, "#", DOWN, "#\x12"].concat()).expect("not found");
}

#[test]
fn a_save_follows_a_link_and_never_silently_overwrites_a_change() {
    let folder = Folder::new();
    folder.write("real.txt", "@\n##\n");
    std::os::unix::fs::symlink("real.txt", folder.path("link.txt")).unwrap();
    let mut terminal = Terminal::start(&folder, &["edit", "link.txt"]);
    terminal.expect("link.txt").send(&[RIGHT, "o", SAVE].concat()).expect("saved");
    assert!(folder.path("link.txt").is_symlink() && folder.read("real.txt") == "@o\n##\n");

    folder.write("real.txt", "theirs");
    terminal
        .send(&["F", SAVE].concat())
        .expect("changed on disk")
        .send("\r")
        .expect("saved link-2.txt");
    assert_eq!(
        (folder.read("real.txt"), folder.read("link-2.txt")),
        ("theirs".into(), "@F\n##\n".into())
    );
}

#[test]
fn unsaved_work_survives_a_failed_save_a_quit_and_a_signal() {
    let (folder, mut terminal) = editing("@\n##\n");
    let mut permissions = fs::metadata(folder.path("a.toml")).unwrap().permissions();
    let writable = permissions.clone();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("a.toml"), permissions).unwrap();
    terminal
        .send(&[RIGHT, "o", SAVE].concat())
        .expect("read-only")
        .send(QUIT)
        .expect("unsaved changes")
        .send(ESC)
        .expect_gone("unsaved changes");
    assert_eq!(terminal.signal("HUP").exit_status(), 129);

    fs::set_permissions(folder.path("a.toml"), writable).unwrap();
    let mut terminal = Terminal::start(&folder, &["edit", "a.toml"]);
    terminal.expect("Unsaved work was recovered").send(&["\r", QUIT, "\r"].concat());
    assert_eq!((terminal.exit_status(), folder.read("a.toml")), (0, "@o\n##\n".into()));
    assert_eq!(fs::read_dir(folder.path("home/recovery")).unwrap().count(), 0);
}

#[test]
fn a_quick_slanting_drag_leaves_no_holes() {
    let (folder, mut terminal) = editing("@\n########\n");
    terminal.send(&[RIGHT, "o", UNDO].concat()).drag((12, 16), (20, 12));
    terminal.expect("a.toml*").send(SAVE).expect("saved");
    let rows: Vec<_> = folder.read("a.toml").lines().map(|row| row.find('o')).collect();
    assert_eq!(rows, [Some(6), Some(5), Some(4), Some(3), Some(2), None]);
}

#[test]
fn pasted_text_lands_as_tiles_in_one_step() {
    let (room, paste) = ("@\n \n####\n", "\x1b[200~oo\r^^\x1b[201~");
    assert_eq!(after(room, &[RIGHT, paste]), "@oo\n ^^\n####\n");
    assert_eq!(after(room, &[RIGHT, paste, UNDO]), room);
}

#[test]
fn the_start_cannot_be_erased_and_saving_does_not_hide_an_error() {
    let (folder, mut terminal) = editing("@  F\n####\n");
    terminal.send(" ").expect("start").send(SAVE).expect("saved");
    assert_eq!(folder.read("a.toml"), "@  F\n####\n");
    editing("@ ~Z F\n######\n").1.send(SAVE).expect("saved").expect("`Z`");
}

#[test]
fn undo_ends_a_playtest_and_save_answers_the_question_on_leaving() {
    let (folder, mut terminal) = editing("@  F\n####\n");
    terminal.send(&[RIGHT, "o\r"].concat()).expect("back to the editor");
    terminal.send(UNDO).expect("^S save").send(QUIT).expect("unsaved changes").send(SAVE);
    assert_eq!((terminal.exit_status(), folder.read("a.toml")), (0, "@o F\n####\n".into()));
}

#[test]
fn the_levels_own_settings_and_physics_are_edited_in_one_visit() {
    let keys = [
        "\x0c",
        "name\rUp\r",
        "theme\rcavern\r",
        "music\rboss\r",
        "par\r12\r",
        "ph\rgravity\r500\r",
        ESC,
    ];
    let level = after("@  F\n####\n", &keys);
    for line in [
        "name = \"Up\"",
        "theme = \"cavern\"",
        "music = \"boss\"",
        "par = 12",
        "[physics]\ngravity = 500",
    ] {
        assert!(level.contains(line), "{line} in {level}");
    }
}

#[test]
fn a_listener_is_offered_the_signal_of_the_newest_switch() {
    let keys = [RIGHT, "\x0fswi\r", UP, UP, "\x0f\r", "\x05mov\r\r", ESC];
    assert!(after("@  F\n####\n", &keys).contains("moves = \"a\""));
}
