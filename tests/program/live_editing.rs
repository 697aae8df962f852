//! Editing a level's file while it is played, and the first moments of a level.

use std::fs;
use std::os::unix::fs::symlink;

use crate::folder::Folder;
use crate::pty::{self, DOWN, ESC, RIGHT, Terminal};

const LEVEL: &str =
    "# A note.\nmap = '''\n\n\n@                    F\n######################\n'''\n[physics]\n";

fn play(folder: &Folder, editor: &str, arguments: &[&str]) -> Terminal {
    folder.write("a.toml", LEVEL);
    let mut command = pty::dotdash(folder, &[&["play", "--keys", "latch"], arguments].concat());
    command.env("VISUAL", "");
    command.env("EDITOR", editor);
    let mut terminal = Terminal::spawn(command);
    terminal.expect("b bounds");
    terminal
}

#[test]
fn a_save_is_answered_and_a_newer_notice_replaces_the_older() {
    let folder = Folder::new();
    let mut terminal = play(&folder, "true", &["a.toml"]);
    folder.write("a.toml", format!("{LEVEL}gravity = 100"));
    terminal.expect("gravity 480 → 100");
    folder.write("a.toml", format!("{LEVEL}gravty = 100"));
    terminal.expect("did you mean").expect_gone("480 → 100");
    folder.write("a.toml", LEVEL.replace("@ ", " @") + "gravity = 100");
    terminal.expect("start moved: r restarts").expect_gone("did you mean");
    terminal.send(ESC).expect("Paused").expect("│ a.toml");
}

#[test]
fn a_new_file_with_the_same_size_and_time_is_reloaded() {
    // Both a small file, whose contents are compared, and a large one.
    for padding in [0, 100_000] {
        let folder = Folder::new();
        let write = |name: &str, gravity| {
            folder.write(name, format!("{LEVEL}gravity = {gravity}\n#{}", "x".repeat(padding)));
            let file = fs::File::options().write(true).open(folder.path(name)).unwrap();
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
        };
        write("b.toml", 100);
        write("c.toml", 300);
        symlink("b.toml", folder.path("link.toml")).unwrap();
        let mut terminal = play(&folder, "true", &["link.toml"]);
        write("b.toml", 200);
        terminal.expect("gravity 100 → 200");
        symlink("c.toml", folder.path("new")).unwrap();
        fs::rename(folder.path("new"), folder.path("link.toml")).unwrap();
        terminal.expect("gravity 200 → 300");
    }
}

#[test]
fn shift_e_opens_the_file_at_the_players_row_and_play_goes_on() {
    let folder = Folder::new();
    folder.write("edit", "echo \"$@\" > asked; echo 'gravity = 100' >> \"$3\"");
    let mut terminal = play(&folder, "sh edit --flag", &["a.toml"]);
    terminal.send("E").expect("gravity 480 → 100").send(RIGHT).expect("complete");
    let path = folder.path("a.toml").canonicalize().unwrap();
    assert_eq!(folder.read("asked"), format!("--flag +5 {}\n", path.display()));
    play(&folder, "no-such-editor", &["a.toml"]).send("E").expect("Your editor failed");
}

#[test]
fn a_built_in_level_is_copied_before_it_is_edited() {
    let folder = Folder::new();
    folder.write("edit", "sed 's/^par = .*/par = 99/' \"$2\" > new; cp new \"$2\"");
    play(&folder, "sh edit", &["1-1"]).send("E").expect("par 16 → 99");
    assert!(folder.read("home/levels/first-steps.toml").contains("par = 99"));
}

#[test]
fn a_mended_error_clears_in_the_levels_menu() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("home/levels")).unwrap();
    folder.write("home/levels/mine.toml", format!("{LEVEL}gravty = 1"));
    let mut terminal = Terminal::start(&folder, &[]);
    terminal
        .expect("Levels")
        .send(DOWN)
        .send("\r")
        .expect("Campaign")
        .send("\t")
        .expect("has an error");
    terminal.send("\r").expect_gone("Your levels");
    folder.write("home/levels/mine.toml", LEVEL);
    terminal.expect("not finished yet");
    assert!(terminal.screen().contains("Your levels") && !terminal.screen().contains("gravty"));
}

#[test]
fn the_clock_waits_for_the_first_key_and_the_hints_agree_with_the_results() {
    let folder = Folder::new();
    let mut terminal = play(&folder, "true", &["a.toml", "--record", "a.run"]);
    // Two reloads take many frames.
    for gravity in [400, 480] {
        folder.write("a.toml", format!("{LEVEL}gravity = {gravity}"));
        terminal.expect(&format!("→ {gravity}"));
    }
    terminal.expect("0:00.0").send(RIGHT).expect("complete");
    assert!(folder.read("a.run").contains("inputs = '''\nright*"));
    assert_eq!(terminal.screen().matches("Enter go on  r again  Esc menu").count(), 2);
}

#[test]
fn a_level_is_played_from_the_title_in_half_of_a_split_window() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &["--keys", "latch"]);
    terminal.expect("Levels").resize(80, 11).expect_gone("Quit").send("\r").expect("First steps ●");
    terminal.send("?").expect("Keys 1/").send(" ").expect("Keys 2/").send(ESC).expect_gone("Keys");
    terminal.send(RIGHT).expect("0:01").expect("b bounds");
}
