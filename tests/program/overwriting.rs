//! With default settings, nothing that a user made is lost or leaked. On the real binary.

use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;

use crate::folder::Folder;
use crate::pty::{RIGHT, Terminal};
use crate::support::in_repository;
use zip::write::SimpleFileOptions;

const A: &str = "@   F\n#####\n";
const B: &str = "@       F\n#########\n";
/// The shortest way passes under the coin.
const WITH_COIN: &str = "    o\n\n\n\n@       F\n#########\n";

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.path(name)).unwrap()
}

fn succeeds(folder: &Folder, command: &str) -> String {
    let outcome = folder.run(&Vec::from_iter(command.split(' ')));
    assert_eq!(outcome.status, 0, "{command}: {}", outcome.err);
    outcome.out + &outcome.err
}

fn fails(folder: &Folder, command: &str) -> String {
    let outcome = folder.run(&Vec::from_iter(command.split(' ')));
    assert_eq!(outcome.status, 1, "{command}: {}", outcome.out);
    outcome.out + &outcome.err
}

/// The command spares `file` and names `--force`, with which it replaces it.
fn spares(folder: &Folder, command: &str, file: &str) {
    let before = bytes(folder, file);
    assert!(fails(folder, command).contains("--force"), "{command}");
    assert_eq!(bytes(folder, file), before, "{command}");
    succeeds(folder, &format!("{command} --force"));
    assert_ne!(bytes(folder, file), before, "{command}");
}

fn with_pack(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, text) in files {
        fs::create_dir_all(folder.path("p").join(name).parent().unwrap()).unwrap();
        folder.write(&format!("p/{name}"), text);
    }
    folder
}

fn zip_of(files: &[(&str, &str)], options: SimpleFileOptions) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn themed(theme: &str) -> String {
    format!("theme = '{theme}'\nmap = '''\n{A}'''")
}

#[test]
fn an_export_replaces_only_an_export() {
    let folder = Folder::new();
    folder.write("a.txt", A);
    succeeds(&folder, "solve a.txt -o a.run");
    folder.write("x.png", fs::read(in_repository("tiled/tiles.png")).unwrap());
    folder.write("x.gif", b"GIF89a\x01\0\x01\0\0\0\0;");
    folder.write("x.wav", b"RIFF\x24\0\0\0WAVEfmt ");
    folder.write(
        "x.cast",
        "{\"version\": 2, \"width\": 80, \"height\": 24}\n[0.1, \"o\", \"$ ls\"]\n",
    );
    for file in ["x.png", "x.gif", "x.wav", "x.cast"] {
        let command = if file == "x.png" { "shot a.txt" } else { "export a.run" };
        spares(&folder, &format!("{command} -o {file}"), file);
        succeeds(&folder, &format!("{command} -o {file}"));
        // As an editor would leave it that keeps the mark.
        let ours = bytes(&folder, file);
        folder.write(file, [&ours[..200], &ours[100..]].concat());
        spares(&folder, &format!("{command} -o {file}"), file);
    }
}

#[test]
fn every_command_that_writes_spares_a_strangers_file_and_never_replaces_its_input() {
    let folder = with_pack(&[("a.txt", A)]);
    folder.write("a.txt", A);
    succeeds(&folder, "solve a.txt -o a.run");
    for name in ["starter.tmx", "dotdash.tsx"] {
        fs::copy(in_repository("tiled").join(name), folder.path(name)).unwrap();
    }
    for (command, file) in [
        ("solve a.txt", "x.run"),
        ("shot a.txt", "x.png"),
        ("export a.run", "x.gif"),
        ("pack p", "x.zip"),
        ("import starter.tmx", "x.toml"),
        ("generate --seed 1 --difficulty 1", "y.toml"),
    ] {
        folder.write(file, "Dear diary");
        spares(&folder, &format!("{command} -o {file}"), file);
    }
    folder.write("diary", "Dear diary");
    for command in ["play a.txt --record", "play a.txt --trace", "slice --record", "new"] {
        assert!(fails(&folder, &format!("{command} diary")).contains("left alone"), "{command}");
    }
    assert!(fails(&folder, "solve a.txt -o a.txt --force").contains("read by this command"));
    assert_eq!([folder.read("a.txt"), folder.read("diary")], [A, "Dear diary"]);
}

#[test]
fn a_write_clears_away_only_its_own_scratch_files() {
    let (folder, names) = (Folder::new(), [".dotdash-Save01", ".dotdash-Ab3dEf.tmp"]);
    names.iter().for_each(|name| folder.write(name, "text"));
    succeeds(&folder, "new a.toml");
    assert_eq!(names.map(|name| folder.path(name).exists()), [true, false]);
}

#[test]
fn a_run_gives_way_only_to_one_of_the_same_level() {
    let folder = Folder::new();
    folder.write("a.txt", A);
    folder.write("b.txt", B);
    succeeds(&folder, "solve a.txt -o mine.run");
    succeeds(&folder, "solve a.txt -o mine.run");
    assert!(fails(&folder, "play b.txt --record mine.run").contains("another level, \"a\""));
    assert!(fails(&folder, "slice --record mine.run").contains("--force"));
    spares(&folder, "solve b.txt -o mine.run", "mine.run");

    // A stale proof is mended as `check` says, but a proof's name alone does not make a run one.
    succeeds(&folder, "solve a.txt -o a.run");
    folder.write("a.txt", "@           F\n#############\n");
    succeeds(&folder, "solve a.txt -o a.run");
    fs::copy(folder.path("a.run"), folder.path("b.run")).unwrap();
    spares(&folder, "solve b.txt -o b.run", "b.run");
}

#[test]
fn a_proof_with_more_coins_is_kept_while_it_holds() {
    let folder = Folder::new();
    folder.write("c.txt", WITH_COIN);
    let coins = || folder.run(&["check", "c.txt", "--json"]).json()[0]["proof_coins"].clone();
    succeeds(&folder, "solve c.txt --coins -o c.run");
    assert!(succeeds(&folder, "solve c.txt -o c.run").contains("more coins, so it is kept"));
    assert_eq!(coins(), 1);

    let mut terminal =
        Terminal::start(&folder, &["play", "c.txt", "--record", "c.run", "--keys", "latch"]);
    terminal.expect("b bounds").send(RIGHT).expect("this one is in c-2.run");
    assert_eq!(coins(), 1);
    succeeds(&folder, "replay --verify c-2.run");
    succeeds(&folder, "solve c.txt -o c.run --force");
    assert_eq!(coins(), 0);
}

#[test]
fn a_recording_goes_beside_a_run_that_has_come_since_it_began() {
    let folder = Folder::new();
    folder.write("a.txt", A);
    folder.write("b.txt", B);
    let mut terminal =
        Terminal::start(&folder, &["play", "b.txt", "--record", "x.run", "--keys", "latch"]);
    terminal.expect("b bounds");
    succeeds(&folder, "solve a.txt -o x.run");
    terminal.send(RIGHT).expect("x-2.run");
    assert!(succeeds(&folder, "replay --verify x.run").contains("finishes \"a\""));
}

#[test]
fn generate_replaces_no_run_and_writes_nothing_then() {
    let folder = Folder::new();
    succeeds(&folder, "generate --seed 1 --difficulty 1 -o g.txt");
    let run = bytes(&folder, "g.run");
    assert!(fails(&folder, "generate --seed 2 --difficulty 1 -o g.toml").contains("g.run"));
    assert!(!folder.path("g.toml").exists() && bytes(&folder, "g.run") == run);
}

#[test]
fn a_pack_replaces_only_our_own_zip_and_only_if_no_file_is_lost() {
    let folder = with_pack(&[("a.txt", A)]);
    let dated = zip::DateTime::from_date_and_time(2020, 1, 1, 0, 0, 0).unwrap();
    let ours = SimpleFileOptions::default();
    for zip in [
        zip_of(&[("a.txt", A), ("notes.md", "x")], ours),
        zip_of(&[("a.txt", B)], ours.last_modified_time(dated)),
    ] {
        folder.write("p.zip", zip);
        spares(&folder, "pack p -o p.zip", "p.zip");
    }
    folder.write("p/b.txt", B);
    assert!(succeeds(&folder, "pack p -o p.zip").contains("2 levels"));
}

#[test]
fn a_zip_plays_as_its_folder_does_or_is_not_written() {
    let [map, tiles] = ["starter.tmx", "dotdash.tsx"]
        .map(|name| fs::read_to_string(in_repository("tiled").join(name)).unwrap());
    let renamed = map.replace("dotdash.tsx", "tiles.xml");
    for files in [
        [("a.tmx", &*renamed), ("tiles.xml", &tiles)],
        [("a.toml", &themed(".themes/t.toml")), (".themes/t.toml", "like = 'cavern'")],
        [("in/a.toml", &themed("../.t.toml")), (".t.toml", "like = 'cavern'")],
        [("a.level", A), ("pack.toml", "levels = ['a.level']")],
    ] {
        let folder = with_pack(&files);
        succeeds(&folder, "pack p -o p.zip");
        let [unpacked, packed] = ["p", "p.zip"].map(|pack| {
            let mut verdict = folder.run(&["check", pack, "--json"]).json().remove(0);
            verdict["path"].take();
            verdict
        });
        assert!(packed == unpacked && packed["goal"] == true, "{packed}");
    }
    let folder = with_pack(&[("a.tmx", &map.replace("dotdash.tsx", "t.png")), ("t.png", &tiles)]);
    assert!(fails(&folder, "pack p -o p.zip").contains("would not play as the folder does"));
    assert!(!folder.path("p.zip").exists());

    let folder = with_pack(&[("a.tmx", &map)]);
    for command in ["check p/a.tmx", "pack p -o p.zip", "import p/a.tmx -o a.toml"] {
        assert!(fails(&folder, command).contains("dotdash.tsx"), "{command}");
    }
}

#[test]
fn a_name_in_another_case_or_unicode_form_is_found_if_only_one_file_can_be_meant() {
    let (level, options) = (themed("Sub/Moon.toml"), SimpleFileOptions::default());
    let files = [
        ("pack.toml", "levels = ['h\u{f6}hle.toml']"),
        ("Ho\u{308}hle.toml", &level),
        ("sub/moon.toml", "like = 'cavern'"),
    ];
    let folder = with_pack(&files);
    folder.write("p.zip", zip_of(&files, options));
    for pack in ["p", "p.zip"] {
        assert_eq!(succeeds(&folder, &format!("check {pack}")).lines().count(), 1);
    }
    folder.write(
        "two.zip",
        zip_of(&[("pack.toml", "levels = ['ab.txt']"), ("Ab.txt", A), ("aB.txt", B)], options),
    );
    assert!(fails(&folder, "check two.zip").contains("no file `ab.txt`"));
}

#[test]
fn an_unsupported_compression_is_named() {
    let (folder, mut zip) = (Folder::new(), zip_of(&[("a.txt", A)], SimpleFileOptions::default()));
    let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    (zip[8], zip[directory + 10]) = (14, 14);
    folder.write("p.zip", zip);
    assert!(fails(&folder, "check p.zip").contains("compressed with LZMA"));
}

#[test]
fn nothing_outside_a_pack_is_packed_or_printed() {
    const SECRET: &str = "password = 'hunter2'";
    let folder = with_pack(&[("a.txt", A)]);
    folder.write("x.toml", SECRET);
    symlink("../x.toml", folder.path("p/a.run")).unwrap();
    let said = succeeds(&folder, "pack p -o p.zip");
    assert!(said.contains("a.run is left out") && !said.contains("hunter2"), "{said}");
    assert_eq!(zip::ZipArchive::new(Cursor::new(bytes(&folder, "p.zip"))).unwrap().len(), 1);

    folder.write("p/b.toml", themed("../x.toml"));
    symlink("../x.toml", folder.path("p/c.toml")).unwrap();
    for command in ["check p", "check p --json"] {
        let said = fails(&folder, command);
        assert!(
            said.contains("x.toml is no theme") && said.contains("c.toml leads outside"),
            "{said}"
        );
        assert!(!said.contains("password") && !said.contains("hunter2"), "{said}");
    }
    // Inside the pack the same text is quoted, and outside it a real theme loads but is not packed.
    fs::remove_file(folder.path("p/c.toml")).unwrap();
    folder.write("p/c.toml", SECRET);
    assert!(fails(&folder, "check p").contains("hunter2"));
    fs::remove_file(folder.path("p/c.toml")).unwrap();
    folder.write("x.toml", "like = 'cavern'");
    succeeds(&folder, "check p");
    assert!(fails(&folder, "pack p -o q.zip").contains("outside the pack"));
}

#[test]
fn a_pipe_in_place_of_a_watched_file_is_named_and_play_goes_on() {
    for name in ["a.toml", "t.toml"] {
        let folder = Folder::new();
        folder.write("a.toml", themed("t.toml"));
        folder.write("t.toml", "like = 'cavern'");
        let mut terminal = Terminal::start(&folder, &["play", "a.toml", "--keys", "latch"]);
        terminal.expect("b bounds");
        let made = std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap();
        assert!(made.success());
        fs::rename(folder.path("pipe"), folder.path(name)).unwrap();
        terminal.expect("it is not a file").send(RIGHT).expect("complete");
    }
}

#[test]
fn a_recovery_copy_that_cannot_be_written_is_reported_at_once() {
    let folder = Folder::new();
    folder.write("a.txt", A);
    fs::create_dir(folder.path("home")).unwrap();
    folder.write("home/recovery", "in the way");
    let mut terminal = Terminal::start(&folder, &["edit", "a.txt"]);
    terminal.expect("a.txt").send(&[RIGHT, "o"].concat()).expect("no recovery copy");
}

#[test]
fn the_levels_menu_unpacks_only_the_open_tab_and_sees_a_change_in_it() {
    let (folder, options) = (Folder::new(), SimpleFileOptions::default());
    fs::create_dir_all(folder.path("home/levels")).unwrap();
    let zip =
        |level| zip_of(&[("pack.toml", "title = 'Gift'\nlevels = ['a.txt']"), (level, A)], options);
    folder.write("home/levels/p.zip", zip("wrong.txt"));
    let mut terminal = Terminal::start(&folder, &[]);
    terminal.expect("Levels").send("j\r").expect("Gift").send("\t").expect("no file `a.txt`");
    folder.write("home/levels/p.zip", zip("a.txt"));
    terminal.expect("not finished yet");
}
