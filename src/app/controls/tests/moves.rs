//! What the model of a person tries. `cargo test person -- --nocapture` prints the scores.

use super::desk::*;
use super::person::Cue::{self, *};
use super::person::Deed::{self, *};
use super::person::Move;

/// The row that the player starts on top of.
const FLOOR: u32 = 30;
const JUMP: Deed = Tap(SPACE, 330);

/// A level from its last rows, of which the last but `below` is the floor.
fn level(rows: &[&str], below: usize) -> String {
    let sky = "\n".repeat(FLOOR as usize + 1 + below - rows.len());
    format!("size = [400, 200]\nmap = '''\n{sky}{}\n'''\n", rows.join("\n"))
}

/// From standing, a jump that ends over this column.
fn hop_to(column: f32) -> [(Cue, Deed); 3] {
    [(After(250), Hold(RIGHT)), (After(70), JUMP), (RightOf(column - 0.6), LetGo(RIGHT))]
}

/// A run, and a jump just short of an edge.
fn leap_from(edge: f32) -> [(Cue, Deed); 2] {
    [(After(0), Hold(RIGHT)), (RightOf(edge - 0.5), JUMP)]
}

fn usual_moves() -> Vec<Move> {
    let shaft = ["#     #"; 16];
    let kick = |cue, from, to| [(cue, JUMP), (After(0), LetGo(from)), (After(0), Hold(to))];
    let (at_right, at_left) = (kick(RightOf(5.5), RIGHT, LEFT), kick(LeftOf(1.5), LEFT, RIGHT));
    let landed = [(Landed, LetGo(RIGHT))];
    vec![
        Move {
            name: "Land on a 3-tile ledge, 4 tiles off",
            level: level(&[" @", "##############    ###"], 0),
            plan: [&leap_from(14.0)[..], &[(RightOf(19.0), LetGo(RIGHT))]].concat(),
            goal: (18.0, 21.0, FLOOR),
        },
        Move {
            name: "A 7-tile gap",
            level: level(&[" @", "##############       ##########"], 0),
            plan: [&leap_from(14.5)[..], &landed].concat(),
            goal: (21.0, 31.0, FLOOR),
        },
        Move {
            name: "Three narrow platforms in a row",
            level: level(&["   @", "#####    ##    ##    ##"], 0),
            plan: [&hop_to(10.0)[..], &landed, &hop_to(16.0), &landed, &hop_to(22.0)].concat(),
            goal: (21.0, 23.0, FLOOR),
        },
        Move {
            name: "Turn back in mid-air",
            level: level(&["          @", "          ######"], 0),
            plan: [
                &leap_from(16.0)[..],
                &[(After(130), LetGo(RIGHT)), (After(10), Hold(LEFT)), (LeftOf(13.5), LetGo(LEFT))],
            ]
            .concat(),
            goal: (10.0, 16.0, FLOOR),
        },
        Move {
            name: "Climb a chimney",
            level: level(
                &[&["#"; 9][..], &["#     ##########"], &shaft[..13], &["# @   #", "#######"]]
                    .concat(),
                0,
            ),
            plan: [
                &[(After(0), Hold(RIGHT)), (After(40), JUMP)][..],
                &at_right,
                &at_left,
                &at_right,
                &at_left,
                &landed,
            ]
            .concat(),
            goal: (6.0, 16.0, FLOOR - 15),
        },
        Move {
            name: "Dash up and right from a run",
            level: level(
                &["                      ##########", "", "", "", "", "", " @", "##############"],
                0,
            ),
            plan: [
                &leap_from(14.0)[..],
                &[(After(100), Hold(UP)), (After(130), Tap(DASH, 80)), (After(150), LetGo(UP))],
                &landed,
            ]
            .concat(),
            goal: (22.0, 32.0, FLOOR - 7),
        },
        Move {
            name: "The same from standing, both keys held",
            level: level(&["          ########", "", "", "   @", "######"], 0),
            plan: vec![
                (After(0), Hold(UP)),
                (After(400), Hold(RIGHT)),
                (After(100), Tap(DASH, 80)),
                (After(150), LetGo(UP)),
                landed[0],
            ],
            goal: (10.0, 18.0, FLOOR - 4),
        },
        Move {
            name: "Jump on a waiting ferry",
            level: level(&["   @", "#####"], 0)
                + "[[platform]]\nrect = [28, 120, 14, 2]\npath = [[28, 120], [200, 120]]\nwait = 1.5",
            plan: [&hop_to(8.7)[..], &[(After(2000), LetGo(RIGHT))]].concat(),
            goal: (15.0, 50.0, FLOOR),
        },
    ]
}

fn further_moves() -> Vec<Move> {
    vec![
        Move {
            name: "Land between two beds of spikes",
            level: level(&[" @            ^^^    ^^^^^^^", "#################################"], 0),
            plan: [&leap_from(13.0)[..], &[(RightOf(18.4), LetGo(RIGHT))]].concat(),
            goal: (17.0, 21.0, FLOOR),
        },
        Move {
            name: "Run off a cliff on to a ledge below",
            level: level(
                &[" @", "##############", "", "", "", "", "", "", "", "", "", "               ###"],
                10,
            ),
            plan: vec![(After(0), Hold(RIGHT)), (RightOf(15.9), LetGo(RIGHT))],
            goal: (15.0, 18.0, FLOOR + 10),
        },
        Move {
            name: "Cross a safe ditch by a narrow pillar",
            level: level(&["   @", "#####    ##    ###", "", "", "", "", &"#".repeat(40)], 5),
            plan: [&hop_to(10.0)[..], &[(Landed, LetGo(RIGHT))], &hop_to(16.5)].concat(),
            goal: (15.0, 18.0, FLOOR),
        },
        Move {
            name: "Jump and dash on to a 4-tile ledge",
            level: level(&[" @", "##############           ####"], 0),
            plan: [
                &leap_from(14.0)[..],
                &[(After(260), Tap(DASH, 80)), (After(300), LetGo(RIGHT))],
            ]
            .concat(),
            goal: (25.0, 29.0, FLOOR),
        },
        Move {
            name: "Run, and stop within 3 tiles of a mark",
            level: level(&[" @", &"#".repeat(60)], 0),
            plan: vec![(After(0), Hold(RIGHT)), (RightOf(19.5), LetGo(RIGHT))],
            goal: (17.5, 22.5, FLOOR),
        },
    ]
}

/// Each move's score with releases, and in `plain` at the longest and the shortest usual delay.
fn scores(moves: &[Move], seed: u64) -> Vec<[usize; 3]> {
    let terminals = [Terminal::Kitty, Terminal::Xterm(660), Terminal::Xterm(250)];
    let row = |one: &Move| {
        let scores = terminals.map(|terminal| one.score(terminal, seed));
        println!("{:42}{scores:2?}", one.name);
        scores
    };
    moves.iter().map(row).collect()
}

#[test]
fn a_person_makes_at_least_64_of_80_moves_and_none_less_than_6_in_10() {
    for seed in 1..=3 {
        let usual = scores(&usual_moves(), seed);
        let totals = [0, 1, 2].map(|column| usual.iter().map(|row| row[column]).sum::<usize>());
        println!("{:42}{totals:2?}", format!("Of 80, with seed {seed}"));
        let further = scores(&further_moves(), seed);
        assert!(totals.iter().all(|&total| total >= 64));
        assert!([usual, further].concat().as_flattened().iter().all(|&score| score >= 6));
    }
}
