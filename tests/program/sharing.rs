//! Opening, proving, racing and picturing what somebody has made.

use std::fs;

use crate::folder::Folder;
use crate::pty::{DOWN, RIGHT, Terminal};

const STROLL: &str = "@  o    F\n#########";

fn with_pack() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("game")).unwrap();
    folder.write("game/pack.toml", "title = 'Étude'\nauthor = 'Me'\ncredits = 'Drawn in dots'");
    folder.write("game/a.txt", STROLL);
    folder.write("game/b.txt", STROLL.replace('o', " "));
    folder
}

#[test]
fn a_pack_opens_on_its_own_title_and_ends_with_its_credits() {
    let folder = with_pack();
    assert_eq!(folder.run(&["pack", "game", "-o", "game.zip"]).status, 0);
    let mut terminal = Terminal::start(&folder, &["--keys", "latch", "game.zip"]);
    terminal.expect("Étude").expect("by Me").expect("Next: a");
    assert!(!terminal.screen().contains("Slice fruit"));
    for name in ["a", "b"] {
        terminal
            .send("\r")
            .expect(&format!(" {name} "))
            .expect("0:00.0")
            .send(RIGHT)
            .expect(&format!("{name} complete"));
    }
    terminal
        .send("\r")
        .expect("Drawn in dots")
        .send("\r")
        .expect("by Me")
        .expect("Every level is finished");
}

#[test]
fn a_bare_file_is_played_or_watched_and_a_mistyped_command_is_still_an_error() {
    let folder = with_pack();
    assert_eq!(folder.run(&["solve", "game/a.txt", "-o", "a.run"]).status, 0);
    Terminal::start(&folder, &["game/a.txt"]).expect("Space jump");
    Terminal::start(&folder, &["a.run"]).expect("take over");
    let slip = folder.run(&["paly"]);
    assert!(slip.status == 2 && slip.err.contains("'play'"), "{}", slip.err);
}

#[test]
fn solving_a_folder_proves_what_lacks_a_proof_and_names_what_it_cannot() {
    let folder = with_pack();
    folder.write("game/walled.txt", "#####\n# # #\n#@#F#\n#####");
    assert_eq!(folder.run(&["solve", "game/a.txt", "--forgiving", "-o", "game/a.run"]).status, 0);
    let (before, ran) = (folder.read("game/a.run"), folder.run(&["solve", "game", "--json"]));
    let solved = Vec::from_iter(
        ran.json().iter().map(|line| format!("{} {}", line["level"], line["solved"])),
    );
    assert_eq!(solved, [r#""game/b.txt" true"#, r#""game/walled.txt" false"#]);
    assert!(ran.status == 1 && ran.err.contains("Not proved: game/walled.txt"));
    assert_eq!(
        (folder.read("game/a.run"), folder.run(&["replay", "--verify", "game/b.run"]).status),
        (before, 0)
    );
}

#[test]
fn a_race_says_who_won() {
    let folder = Folder::new();
    let level = dotdash::level::Level::parse(STROLL, "stroll").unwrap();
    for (script, verdict) in
        [("none*60 right*60", "You won by 0:01.00"), ("right+dash*9 right*40", "The ghost won by")]
    {
        folder.write(
            "a.run",
            dotdash::replay::Run::record(level.clone(), script.parse().unwrap()).to_string(),
        );
        let mut terminal = Terminal::start(&folder, &["race", "a.run", "--keys", "latch"]);
        terminal.expect(" vs 0:0").send(RIGHT).expect(verdict).send("q").expect("Race: ");
    }
}

#[test]
fn a_whole_shot_has_both_ends_of_a_long_level() {
    let folder = Folder::new();
    let shot = |map: String| {
        folder.write(
            "a.toml",
            format!("theme = 'night'\nmap = '''{}{map}\n{}'''", "\n".repeat(9), "#".repeat(300)),
        );
        folder.run(&["shot", "a.toml", "--whole"]).out
    };
    let [plain, far] = [" ", "o"].map(|tile| shot(format!(" @{:290}{tile}", "")));
    assert!(
        plain != far
            && plain.lines().count() == 10
            && plain.lines().all(|line| line.chars().count() == 600)
    );
    assert_eq!(folder.run(&["shot", "a.toml", "--whole", "-o", "a.png"]).status, 0);
}

#[test]
fn a_pack_of_runs_is_raced_on_one_clock_and_the_best_full_run_is_such_a_pack() {
    let folder = with_pack();
    let mut terminal = Terminal::start(&folder, &["--keys", "latch", "game"]);
    terminal.expect("by Me").send(&format!("{DOWN}\r")).expect("not finished yet").send("f");
    terminal.expect(" run 0:00.0").send(RIGHT).expect("a complete").send("\r").expect(" b ");
    terminal.expect_gone("complete").send(RIGHT).expect("b complete").expect("full run is saved");

    let zip = folder.path("home/runs/étude-full-run.zip").display().to_string();
    let mut terminal = Terminal::start(&folder, &["race", &zip, "--keys", "latch"]);
    terminal
        .expect(" run 0:00.0 vs 0:00.")
        .send(&format!("{RIGHT}x"))
        .expect("You lead by")
        .send("\r");
    terminal.expect(" vs 0:01.").send(&format!("{RIGHT}x")).expect("You won by");
}

#[test]
fn a_level_takes_its_packs_physics_and_theme_alone_in_a_run_and_in_a_copy() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("game/deep")).unwrap();
    let gap = format!("{} @{:18}F\n###{:16}###", "\n".repeat(30), "", "");
    folder.write("game/deep/gap.toml", format!("physics.dash = false\nmap = '''{gap}'''"));
    let solves = |level| folder.run(&["solve", level, "--budget", "5"]).status == 0;
    assert!(!solves("game/deep/gap.toml"));

    let physics = "[physics]\ngravity = 100\ndash = true\nplayer_size = [4, 12]";
    folder.write("game/pack.toml", format!("theme = 'art.toml'\nmusic = 'none'\n{physics}"));
    let error = folder.run(&["check", "game/deep/gap.toml"]).err;
    assert!(error.contains("cannot read the theme") && error.contains("pack.toml:1:9"), "{error}");
    folder.write("game/art.toml", "like = 'cavern'");
    assert_eq!(folder.run(&["solve", "game"]).status, 0);
    let run = folder.read("game/deep/gap.run");
    assert!(run.contains("\nphysics.dash = false") && run.contains("like = 'cavern'"), "{run}");
    assert_eq!(folder.run(&["pack", "game", "-o", "game.zip"]).status, 0);
    assert_eq!(folder.run(&["new", "copy.toml", "--from", "game.zip"]).status, 0);
    fs::rename(folder.path("game/deep/gap.run"), folder.path("copy.run")).unwrap();
    assert_eq!(folder.run(&["replay", "--verify", "copy.run"]).status, 0);
    assert!(folder.run(&["check", "copy.toml"]).out.contains("proof verified"));
    let shot = |level| folder.run(&["shot", level, "--whole"]).out;
    assert_eq!(shot("copy.toml"), shot("game/deep/gap.toml"));

    let mut terminal = Terminal::start(&folder, &["play", "game/deep/gap.toml"]);
    terminal.expect("0:00.0");
    folder.write("game/pack.toml", "physics.gravity = 200");
    terminal.expect("gravity 100 → 200");
}

#[test]
fn another_programs_pack_toml_is_passed_over() {
    let folder = with_pack();
    for (text, status) in [("name = 'mods'\n[versions", 0), ("name = 'mods'\n[physics]", 1)] {
        folder.write("game/pack.toml", text);
        assert_eq!(folder.run(&["check", "game/a.txt"]).status, status, "{text}");
    }
}

#[test]
fn the_starter_pack_is_a_clean_game_with_a_story_and_never_replaces_a_file() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["new", "mine", "--pack"]).status, 0);
    assert_eq!(folder.run(&["solve", "mine", "--coins"]).status, 0);
    let packed = folder.run(&["pack", "mine", "-o", "mine.zip"]);
    assert!(packed.out.contains("3 levels") && !packed.err.contains("warning"), "{}", packed.err);
    assert!(folder.run(&["new", "mine", "--pack"]).err.contains("left alone"));
    let mut terminal = Terminal::start(&folder, &["mine.zip"]);
    terminal.expect("by you").send(&format!("{DOWN}\r")).expect("The red planet").send("\x1b[D");
    assert!(!terminal.expect("The digger").screen().contains("Campaign"));
    terminal
        .send("\x1b")
        .expect("Settings")
        .send("\x1b[A\r")
        .expect("The ore has stopped")
        .send(RIGHT)
        .expect_gone("has stopped");
}

#[test]
fn a_finale_is_walked_through_before_the_totals() {
    let folder = with_pack();
    folder.write("game/pack.toml", "levels = ['a.txt']\nfinale = 'end.toml'");
    let figure = "[[figure]]\nat = '1'\ntext = 'Welcome home.'";
    folder.write("game/end.toml", format!("map = '''@ 1\n{}'''\n{figure}", "#".repeat(900)));
    assert_eq!(folder.run(&["pack", "game", "-o", "game.zip"]).status, 0);
    let mut terminal = Terminal::start(&folder, &["--keys", "latch", "play", "game.zip"]);
    terminal.expect("0:00.0").send(RIGHT).expect("a complete").send("\r").expect("Welcome home.");
    assert!(!terminal.screen().contains("Best times"));
    terminal.send("\r").expect("Best times");
}

#[test]
fn a_title_and_a_story_follow_their_file() {
    let folder = with_pack();
    let write = |author: &str, story: &str| {
        let levels = format!("levels = [{{ file = 'a.txt', story = '{story}' }}]");
        folder.write("game/pack.toml", format!("author = '{author}'\n{levels}"));
    };
    write("Me", "Once");
    let mut terminal = Terminal::start(&folder, &["game"]);
    terminal.expect("by Me");
    write("You", "Once");
    terminal.expect("by You");
    let mut terminal = Terminal::start(&folder, &["game/a.txt"]);
    terminal.expect("Once");
    write("You", "Twice");
    terminal.expect("Twice");
}

#[test]
fn a_boss_that_nothing_can_hurt_gets_a_warning() {
    let folder = Folder::new();
    for (keys, is_warned) in [("weak_to = 'dash'", true), ("weak_to = 'room'", true), ("", false)] {
        let boss = format!("[[boss]]\nat = [150, 0]\n{keys}");
        folder.write(
            "a.toml",
            format!("physics.dash = false\nmap = '''@\n{}'''\n{boss}", "#".repeat(40)),
        );
        assert_eq!(folder.run(&["check", "a.toml"]).err.contains("this boss"), is_warned, "{keys}");
    }
}
