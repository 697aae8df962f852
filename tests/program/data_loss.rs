//! No slip of the hand, full disk or kill destroys a file or loses work. All on the real binary.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Command;

use crate::folder::Folder;
use crate::pty::{self, DOWN, RIGHT, Terminal, XTERM, until};

const SAVE: &str = "\x13";
const QUIT: &str = "\x11";
const LEVEL: &str = "@   F\n#####\n";
const TILED: &str = "<?xml version=\"1.0\"?>\n<map version=\"1.10\" width=\"2\">\n</map>\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("a.toml", LEVEL);
    folder
}

fn editor(folder: &Folder) -> Terminal {
    let mut terminal = Terminal::start(folder, &["edit", "a.toml"]);
    terminal.expect("a.toml");
    terminal
}

/// The texts of the recovery copies, sorted.
fn copies(folder: &Folder) -> Vec<String> {
    let paths = fs::read_dir(folder.path("home/recovery")).into_iter().flatten().flatten();
    let mut texts: Vec<_> = paths
        .filter(|entry| entry.path().extension().is_some_and(|ending| ending == "toml"))
        .filter_map(|entry| fs::read_to_string(entry.path()).ok())
        .collect();
    texts.sort();
    texts
}

/// Arguments for `sh` that run the program under a `ulimit`.
fn limited(limit: &str, arguments: &str) -> [String; 2] {
    ["-c".into(), format!("ulimit {limit}; exec '{}' {arguments}", env!("CARGO_BIN_EXE_dotdash"))]
}

fn run_limited(folder: &Folder, limit: &str, arguments: &str) -> (Option<i32>, String) {
    let mut command = Command::new("sh");
    command.args(limited(limit, arguments)).current_dir(folder.path(""));
    let output = command.env("DOTDASH_HOME", folder.path("home")).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_result_replaces_only_a_file_of_its_own_kind() {
    let folder = folder();
    folder.write("notes.md", "# Ideas\n");
    for (name, kept) in [("a.toml", LEVEL), ("notes.md", "# Ideas\n")] {
        for command in [&["play", "--trace"][..], &["play", "--record"], &["slice", "--record"]] {
            let mut terminal = Terminal::start(&folder, &[command, &[name]].concat());
            assert_eq!(terminal.expect("left alone").exit_status(), 1, "{command:?} {name}");
        }
        assert!(folder.run(&["solve", "a.toml", "-o", name]).err.contains("left alone"));
        assert_eq!(folder.read(name), kept);
    }

    folder.write("old.jsonl", folder.run(&["trace", "classic", "--input", "none*2"]).out);
    let old = folder.read("old.jsonl");
    let mut terminal = Terminal::start(&folder, &["play", "a.toml", "--trace", "old.jsonl"]);
    until("a new trace", || folder.read("old.jsonl").lines().count() > 2);
    assert_eq!(terminal.send("q").exit_status(), 0);
    assert!(!folder.read("old.jsonl").starts_with(&old));
}

#[test]
fn an_unfinished_run_goes_beside_a_proof() {
    let folder = folder();
    folder.run(&["solve", "a.toml", "-o", "a.run"]);
    let proof = folder.read("a.run");
    let mut terminal = Terminal::start(&folder, &["play", "a.toml", "--record", "a.run"]);
    terminal.expect("pause").send(" ").expect("0:00.3").send("q").expect("a-2.run");
    assert_eq!((terminal.exit_status(), folder.read("a.run")), (0, proof));
    assert_eq!(folder.run(&["replay", "a-2.run", "--verify"]).status, 0);
}

#[test]
fn the_editors_solver_leaves_alone_what_is_no_run() {
    let folder = folder();
    folder.write("a.run", "5 km, 27 minutes\n");
    editor(&folder).send("\x12").expect("a.run is not a run");
    assert_eq!(folder.read("a.run"), "5 km, 27 minutes\n");
}

#[test]
fn recovered_work_does_not_silently_replace_newer_work() {
    let folder = folder();
    let mut terminal = editor(&folder);
    terminal.send(&[RIGHT, "o"].concat());
    until("a copy", || copies(&folder).len() == 1);
    terminal.signal("KILL").exit_status();
    folder.write("a.toml", "@ ^ F\n#####\n");

    let mut terminal = editor(&folder);
    terminal.expect("has changed since").send(&["\r", SAVE].concat()).expect("changed on disk");
    terminal.send("\r").expect("saved a-2.toml");
    assert_eq!(folder.read("a.toml"), "@ ^ F\n#####\n");
    assert_eq!(folder.read("a-2.toml"), "@o  F\n#####\n");
}

#[test]
fn a_copy_left_by_the_first_release_is_offered() {
    let folder = folder();
    let mut terminal = editor(&folder);
    terminal.send(&[RIGHT, "o"].concat()).expect("a.toml*").signal("HUP").exit_status();
    // It went by the hash of the path alone.
    let copy = fs::read_dir(folder.path("home/recovery")).unwrap().next().unwrap().unwrap();
    let name = format!("{}.toml", &copy.file_name().to_str().unwrap()[..16]);
    fs::rename(copy.path(), copy.path().with_file_name(name)).unwrap();
    editor(&folder).expect("was recovered").send("\r").expect("a.toml*");
}

#[test]
fn each_editor_has_its_own_copy_and_keeps_it_up_in_a_playtest() {
    let folder = folder();
    let (mut first, mut second) = (editor(&folder), editor(&folder));
    first.send(&[RIGHT, "o"].concat());
    second.send(&[RIGHT, "=\r"].concat()).expect("back to the editor");
    until("two copies", || copies(&folder).len() == 2);
    assert_eq!(first.send(&[QUIT, DOWN, "\r"].concat()).exit_status(), 0);
    assert_eq!(copies(&folder), ["@=  F\n#####\n"]);
}

#[test]
fn a_failed_save_under_another_name_keeps_the_copy() {
    let folder = Folder::new();
    // With `-2` added it is longer than a name can be.
    let name = format!("{}.toml", "n".repeat(250));
    folder.write(&name, LEVEL);
    let mut terminal = Terminal::start(&folder, &["edit", &name]);
    terminal.expect("^S save").send(&[RIGHT, "o"].concat());
    until("a copy", || copies(&folder).len() == 1);
    folder.write(&name, "@\n#\n");
    terminal.send(SAVE).expect("changed on disk").send("\r").expect("cannot");
    assert_eq!(copies(&folder), ["@o  F\n#####\n"]);
}

#[test]
fn what_is_not_a_level_is_named_and_neither_edited_nor_copied() {
    let folder = Folder::new();
    folder.write("map.tmx", TILED);
    assert_eq!(Terminal::start(&folder, &["edit", "map.tmx"]).expect("Tiled map").exit_status(), 1);
    assert!(folder.run(&["new", "b.toml", "--from", "map.tmx"]).err.contains("cannot import"));
    assert_eq!((folder.read("map.tmx").as_str(), folder.path("b.toml").exists()), (TILED, false));
}

#[test]
fn a_full_disk_leaves_no_stub_and_no_raw_terminal() {
    let folder = folder();
    let (status, said) = run_limited(&folder, "-f 0", "new b.toml");
    assert!(status == Some(1) && said.contains("cannot write b.toml"), "{status:?} {said}");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    assert_eq!(folder.run(&["new", "b.toml"]).status, 0);

    let [flag, line] = limited("-f 0", "edit a.toml");
    let command = pty::command("sh", &folder, &[&flag, &line]);
    let mut terminal = Terminal::answering(command, XTERM, std::time::Duration::ZERO);
    terminal.expect("a.toml").send(&[RIGHT, "o", SAVE].concat()).expect("cannot write");
    terminal.send(&[QUIT, DOWN, "\r"].concat()).expect_restored();
    assert_eq!(folder.read("a.toml"), LEVEL);
}

#[test]
fn a_save_keeps_links_owner_and_mode_and_sweeps_up_after_killed_ones() {
    let folder = folder();
    fs::set_permissions(folder.path("a.toml"), fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away; anyone else's stays their own.
    let _ = std::os::unix::fs::chown(folder.path("a.toml"), Some(4321), Some(4321));
    let facts = || fs::metadata(folder.path("a.toml")).map(|is| (is.uid(), is.gid(), is.mode()));
    let before = facts().unwrap();
    folder.write(".dotdash-x7Kq2m.tmp", "half a lev");
    folder.write(".dotdash-levels", "someone's own");

    let mut terminal = editor(&folder);
    terminal.send(&[RIGHT, "o", SAVE].concat()).expect("saved");
    assert_eq!(facts().unwrap(), before);
    assert!(!folder.path(".dotdash-x7Kq2m.tmp").exists());
    assert!(folder.path(".dotdash-levels").exists());

    fs::hard_link(folder.path("a.toml"), folder.path("twin.toml")).unwrap();
    terminal.send(&["=", SAVE].concat());
    until("the link to change too", || folder.read("twin.toml") == "@=  F\n#####\n");
}

#[test]
fn monstrous_files_are_refused_within_two_gibibytes() {
    let folder = Folder::new();
    let keys: String = (0..600_000).map(|number| format!("k{number} = 1\n")).collect();
    let map = "map = '@'\n";
    folder.write("a.run", format!("format = 1\nx = [{}]", "1,".repeat(20_000_000)));
    folder.write("path.toml", format!("{map}[[saw]]\npath = [{}]", "[1,2],".repeat(900_000)));
    folder.write("keys.toml", format!("{map}{keys}"));
    // Other systems have no such limit to set.
    let cap = if cfg!(target_os = "linux") { "-v 2097152" } else { "-c 0" };
    for arguments in ["replay a.run --verify", "check path.toml", "check keys.toml"] {
        let (status, said) = run_limited(&folder, cap, arguments);
        assert!(status == Some(1) && said.contains("limit"), "{arguments}: {status:?} {said}");
    }
}

#[test]
fn common_mistakes_in_a_level_are_told_as_what_they_are() {
    let folder = Folder::new();
    let said = |level: &str| {
        folder.write("a.toml", level);
        let outcome = folder.run(&["check", "a.toml"]);
        outcome.out + &outcome.err
    };
    let with_map = |rest: &str| format!("map = '''\n{LEVEL}'''\n{rest}");
    for (level, advice) in [
        ("  ###\n@ #F#\n#####\n".into(), "a.toml:2:4"),
        (with_map("[[platform]]\nrect = [0, 0, 8, 4]\nsize = [8, 4]"), "given as `rect ="),
        (with_map("[[sign]]\nat = [0, 0]\ntext = '{jmup}'"), "jump"),
        (format!("```toml\n{}```\n", with_map("")), "Markdown fence"),
    ] {
        assert!(said(&level).contains(advice), "{}", said(&level));
        assert!(!said(&with_map("")).contains(advice));
    }
}
