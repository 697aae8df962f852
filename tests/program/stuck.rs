//! What keeps a player from staying stuck.

use serde_json::json;

use crate::folder::Folder;
use crate::pty::{DOWN, ESC, RIGHT, Terminal, until};
use crate::support::worlds::edge_case;

#[test]
fn solve_and_the_editor_name_a_checkpoint_that_is_a_trap() {
    let folder = Folder::new();
    folder.write("cage.toml", edge_case("checkpoint-cage"));
    folder.write("fair.txt", "\n\n\n@  C     ^^^      C     F\n#########################");
    let solve = |name| folder.run(&["solve", name, "--checkpoints", "--json"]);
    let [cage, fair] = ["cage.toml", "fair.txt"].map(solve);
    assert_eq!((cage.status, &cage.json()[0]["traps"]), (1, &json!([[13, 3]])));
    assert_eq!((fair.status, &fair.json()[0]["traps"]), (0, &json!([])));
    assert!(cage.err.contains("column 13 and row 3 of the map, on line 6"), "{}", cage.err);
    assert_eq!(folder.run(&["solve", "cage.toml"]).status, 0);
    Terminal::start(&folder, &["edit", "cage.toml"])
        .expect("cage.toml")
        .send("\x12")
        .expect("is a trap");
}

#[test]
fn going_back_to_the_checkpoint_is_a_death_that_a_run_records() {
    let folder = Folder::new();
    folder.write("a.txt", "@ C   o          o          F\n#############################");
    let mut terminal =
        Terminal::start(&folder, &["play", "a.txt", "--keys", "latch", "--record", "a.run"]);
    terminal.expect("b bounds").send(RIGHT).expect("●1/2").send(ESC).expect("Paused");
    terminal.send(&format!("{DOWN}{DOWN}\r")).expect_gone("Paused");
    until("the flag", || terminal.send(RIGHT).screen().contains("Deaths  1"));
    assert!(folder.read("a.run").contains("retry") && !terminal.screen().contains("assisted"));
    assert_eq!(folder.run(&["replay", "--verify", "a.run"]).status, 0);
}

#[test]
fn after_five_deaths_the_way_is_offered_and_once_shown_the_time_is_assisted() {
    let folder = Folder::new();
    // The far flag takes no timing.
    let map = format!("\n\n\nF{:40}@ C   ^^  C F\n{}", "", "#".repeat(54));
    folder.write("a.toml", format!("physics.dash = false\nmap = '''{map}'''"));
    let mut terminal = Terminal::start(&folder, &["play", "a.toml", "--keys", "latch"]);
    terminal.expect("b bounds");
    until("the offer", || terminal.send(RIGHT).screen().contains("Stuck?"));
    terminal.send(ESC).expect("Paused").send(&format!("{}\r", DOWN.repeat(3)));
    terminal.expect("[→]").expect("[Space]").expect("Your turn");
    terminal.send("\x1b[D").expect("complete").expect("assisted");
}

#[test]
fn with_no_way_on_it_says_so() {
    let folder = Folder::new();
    folder.write("a.txt", "#######\n#  #  #\n#@ # F#\n#######");
    let mut terminal = Terminal::start(&folder, &["play", "a.txt"]);
    terminal
        .expect("b bounds")
        .send(ESC)
        .expect("Paused")
        .send(&format!("{}\r", DOWN.repeat(3)))
        .expect("No way on");
}

#[test]
fn holding_down_shows_what_is_below_though_no_release_is_reported() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        format!("theme = 'night'\nmap = '''{} @\n####{}#'''", "\n".repeat(30), "\n".repeat(40)),
    );
    let mut terminal = Terminal::start(&folder, &["play", "a.toml"]);
    let ledge = |screen: String| screen.lines().position(|line| line.starts_with("⣟⣟"));
    until("the ledge", || ledge(terminal.screen()).is_some());
    let resting = ledge(terminal.screen()).unwrap();
    until("a look down", || {
        ledge(terminal.send(DOWN).screen()).is_some_and(|row| row + 9 <= resting)
    });
    until("the view to come back", || ledge(terminal.screen()) == Some(resting));
}
