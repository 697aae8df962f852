//! The debug overlay.

use crate::folder::Folder;
use crate::pty::{RIGHT, Terminal};
use crate::support::worlds::edge_case;

fn shot(level: &str, input: &str) -> String {
    let folder = Folder::new();
    folder.write("a.toml", level);
    folder.run(&["shot", "a.toml", "--debug", "--input", input]).out
}

#[test]
fn each_contact_has_a_line_with_both_ways_out_and_the_rule_that_chose() {
    let corner = edge_case("corner");
    let [plank, slope, ceiling] = ["@\n\n\n=\n\n#", "@ /#\n####", "\n\n#\n\n\n @\n####"];
    let nudged = format!("start = [3, 16]\nmap = '''\n{}'''", ceiling.replace('@', " "));
    let ledge = "size = [40, 40]\nstart = [12.2, 4]\n[[platform]]\nrect = [16, 21, 8, 8]";
    for (level, input, comparison, explanation) in [
        (&*corner, "right*6 right+jump*34", "y 0.6 < x 1.2: push up", "landed: the shorter way"),
        (&corner, "right*4 right+jump*35", "x 0.4 < y 2.3: push left", "hit a wall: the shorter"),
        (&corner, "right*60", "x 0.2 < y 4.1: push left", "at a wall"),
        (&corner, "right*60", "y 0.1 < x 4.0: push up", "standing"),
        (plank, "none*30", "push up", "a plank only ever pushes up"),
        (slope, "right*9", "push up", "a slope lifts straight up"),
        (&nudged, "jump*2", "push right", "corner correction"),
        (ledge, "none*12", "x 0.2 < y", "x is shorter, but it came from above"),
    ] {
        let frame = shot(level, input);
        let says_both = |line: &str| line.contains(comparison) && line.contains(explanation);
        assert!(frame.lines().any(says_both), "{comparison}, {explanation}:\n{frame}");
    }
}

#[test]
fn a_landing_does_not_look_like_standing_and_the_row_has_its_line() {
    let [landing, standing] =
        [34, 36].map(|n| shot(&edge_case("corner"), &format!("right*6 right+jump*{n}")));
    assert!(landing.contains("NEW CONTACT, tick 40") && !standing.contains("NEW"));
    assert!(landing.contains("column 8 row 5, file line 8") && landing.ends_with("b bounds \n"));
}

#[test]
fn a_beam_is_drawn_as_hurting_and_the_player_shows_at_the_top_of_a_level() {
    let in_color = |level: &str, input, color: &str| {
        let folder = Folder::new();
        folder.write("a.toml", level);
        let arguments =
            ["shot", "a.toml", "--debug", "--size", "50x24", "--color", "256", "--input", input];
        let mut screen = vt100::Parser::new(25.try_into().unwrap(), 51.try_into().unwrap(), 0);
        screen.process(folder.run(&arguments).out.replace('\n', "\r\n").as_bytes());
        let cells = (0..18).flat_map(|row| (0..50).map(move |column| (row, column)));
        let wanted = vt100::Color::Idx(color.parse().unwrap());
        let cells = cells.filter_map(|(row, column)| screen.screen().cell(row, column).cloned());
        cells.filter(|cell| cell.fgcolor() == wanted && cell.contents().trim() != "").count()
    };
    let laser =
        |more| format!("map = '''\n 1\n\n\n@\n{}'''\n[[laser]]\nat = '1'\n{more}", "#".repeat(30));
    assert!(in_color(&laser(""), "none", "203") > 30);
    assert_eq!(in_color(&laser("on = 0.1\noff = 9"), "none*20", "203"), 0);
    assert!(in_color(&edge_case("under-readout"), "right*8 none*14", "114") >= 4);
}

#[test]
fn n_runs_to_the_next_contact_o_slows_time_and_rewinding_to_the_start_leaves_no_contact() {
    let folder = Folder::new();
    folder.write("a.txt", "\n\n@\n\n    #\n    # F\n#######");
    let mut terminal = Terminal::start(&folder, &["play", "a.txt", "--debug", "--keys", "latch"]);
    terminal.expect("tick 0").send("n").expect("landed").expect("p play").expect("NEW CONTACT");
    terminal.send(RIGHT).send("n").expect("hit a wall").expect("p play");
    terminal.send("o").expect("o 1/4").send("o").expect("o 1/16");
    terminal.send(&",".repeat(200)).expect("tick 0").expect("no contact");
    assert!(!terminal.screen().contains("push up"));
}

#[test]
fn the_edge_of_the_level_has_one_way_out() {
    let folder = Folder::new();
    folder.write("a.txt", "@\n##");
    let shot =
        folder.run(&["shot", "a.txt", "--debug", "--color", "never", "--input", "left*9"]).out;
    assert!(shot.contains(" x 0.2: push right") && shot.contains("the level ends here"), "{shot}");
}
