//! Opening, proving, racing and picturing what somebody has made.

use std::fs;

use crate::folder::Folder;
use crate::pty::{RIGHT, Terminal};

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
