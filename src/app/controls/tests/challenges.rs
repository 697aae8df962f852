//! Platforming challenges for the simulated novice. `cargo test novice -- --nocapture` prints the
//! scores.

use super::harness::*;
use super::novice::Challenge;
use super::novice::KeyAction::{self, *};
use super::novice::Trigger::{self, *};

/// The row that the player starts on top of.
const FLOOR: u32 = 30;
const JUMP: KeyAction = Tap(SPACE, 330);

/// A level from its bottom rows. The floor is the row that has `below` rows under it.
fn level(rows: &[&str], below: usize) -> String {
    let sky = "\n".repeat(FLOOR as usize + 1 + below - rows.len());
    format!("size = [400, 200]\nmap = '''\n{sky}{}\n'''\n", rows.join("\n"))
}

/// From standing, a jump that ends over this column.
fn hop_to(column: f32) -> [(Trigger, KeyAction); 3] {
    [(After(250), Hold(RIGHT)), (After(70), JUMP), (RightOf(column - 0.6), Release(RIGHT))]
}

/// A run, and a jump just short of an edge.
fn jump_from(edge: f32) -> [(Trigger, KeyAction); 2] {
    [(After(0), Hold(RIGHT)), (RightOf(edge - 0.5), JUMP)]
}

fn basic_challenges() -> Vec<Challenge> {
    let (roof, shaft) = (["#"; 9], ["#     #"; 13]);
    let chimney = [&roof[..], &["#     ##########"], &shaft, &["# @   #", "#######"]].concat();
    let kick =
        |trigger, from, to| [(trigger, JUMP), (After(0), Release(from)), (After(0), Hold(to))];
    let zigzag =
        [kick(RightOf(5.5), RIGHT, LEFT), kick(LeftOf(1.5), LEFT, RIGHT)].concat().repeat(2);
    let turn_back = [(After(130), Release(RIGHT)), (After(10), Hold(LEFT))];
    let up_then_right = [(After(0), Hold(UP)), (After(400), Hold(RIGHT))];
    let dash_up = |wait| [(After(wait), Tap(DASH, 80)), (After(150), Release(UP))];
    let ledge = "                      ##########";
    let landed = [(Landed, Release(RIGHT))];
    vec![
        Challenge {
            name: "Land on a 3-tile ledge, 4 tiles off",
            level: level(&[" @", "##############    ###"], 0),
            plan: [&jump_from(14.0)[..], &[(RightOf(19.0), Release(RIGHT))]].concat(),
            goal: (18.0, 21.0, FLOOR),
        },
        Challenge {
            name: "A 7-tile gap",
            level: level(&[" @", "##############       ##########"], 0),
            plan: [&jump_from(14.5)[..], &landed].concat(),
            goal: (21.0, 31.0, FLOOR),
        },
        Challenge {
            name: "Three narrow platforms in a row",
            level: level(&["   @", "#####    ##    ##    ##"], 0),
            plan: [&hop_to(10.0)[..], &landed, &hop_to(16.0), &landed, &hop_to(22.0)].concat(),
            goal: (21.0, 23.0, FLOOR),
        },
        Challenge {
            name: "Turn back in mid-air",
            level: level(&["          @", "          ######"], 0),
            plan: [&jump_from(16.0)[..], &turn_back, &[(LeftOf(13.5), Release(LEFT))]].concat(),
            goal: (10.0, 16.0, FLOOR),
        },
        Challenge {
            name: "Climb a chimney",
            level: level(&chimney, 0),
            plan: [&[(After(0), Hold(RIGHT)), (After(40), JUMP)][..], &zigzag, &landed].concat(),
            goal: (6.0, 16.0, FLOOR - 15),
        },
        Challenge {
            name: "Dash up and right from a run",
            level: level(&[ledge, "", "", "", "", "", " @", &"#".repeat(14)], 0),
            plan: [&jump_from(14.0)[..], &[(After(100), Hold(UP))], &dash_up(130), &landed]
                .concat(),
            goal: (22.0, 32.0, FLOOR - 7),
        },
        Challenge {
            name: "The same from standing, both keys held",
            level: level(&["          ########", "", "", "   @", "######"], 0),
            plan: [&up_then_right[..], &dash_up(100), &landed].concat(),
            goal: (10.0, 18.0, FLOOR - 4),
        },
        Challenge {
            name: "Jump on a waiting ferry",
            level: level(&["   @", "#####"], 0)
                + "[[platform]]\nrect = [28, 120, 14, 2]\npath = [[28, 120], [200, 120]]\nwait = 1.5",
            plan: [&hop_to(8.7)[..], &[(After(2000), Release(RIGHT))]].concat(),
            goal: (15.0, 50.0, FLOOR),
        },
    ]
}

fn extra_challenges() -> Vec<Challenge> {
    vec![
        Challenge {
            name: "Land between two beds of spikes",
            level: level(&[" @            ^^^    ^^^^^^^", "#################################"], 0),
            plan: [&jump_from(13.0)[..], &[(RightOf(18.4), Release(RIGHT))]].concat(),
            goal: (17.0, 21.0, FLOOR),
        },
        Challenge {
            name: "Run off a cliff on to a ledge below",
            level: level(
                &[" @", "##############", "", "", "", "", "", "", "", "", "", "               ###"],
                10,
            ),
            plan: vec![(After(0), Hold(RIGHT)), (RightOf(15.9), Release(RIGHT))],
            goal: (15.0, 18.0, FLOOR + 10),
        },
        Challenge {
            name: "Cross a safe ditch by a narrow pillar",
            level: level(&["   @", "#####    ##    ###", "", "", "", "", &"#".repeat(40)], 5),
            plan: [&hop_to(10.0)[..], &[(Landed, Release(RIGHT))], &hop_to(16.5)].concat(),
            goal: (15.0, 18.0, FLOOR),
        },
        Challenge {
            name: "Jump and dash on to a 4-tile ledge",
            level: level(&[" @", "##############           ####"], 0),
            plan: [jump_from(14.0), [(After(260), Tap(DASH, 80)), (After(300), Release(RIGHT))]]
                .concat(),
            goal: (25.0, 29.0, FLOOR),
        },
        Challenge {
            name: "Run, and stop within 3 tiles of a mark",
            level: level(&[" @", &"#".repeat(60)], 0),
            plan: vec![(After(0), Hold(RIGHT)), (RightOf(19.5), Release(RIGHT))],
            goal: (17.5, 22.5, FLOOR),
        },
    ]
}

/// Each challenge's score with releases, and in `plain` at the longest and shortest usual delay.
fn scores(challenges: &[Challenge], seed: u64) -> Vec<[usize; 3]> {
    let terminals = [Terminal::Kitty, Terminal::Xterm(660), Terminal::Xterm(250)];
    let row = |one: &Challenge| {
        let scores = terminals.map(|terminal| one.score(terminal, seed));
        println!("{:42}{scores:2?}", one.name);
        scores
    };
    challenges.iter().map(row).collect()
}

#[test]
fn a_novice_passes_64_of_80_tries_and_each_challenge_6_times_in_10() {
    for seed in 1..=3 {
        let usual = scores(&basic_challenges(), seed);
        let totals = [0, 1, 2].map(|column| usual.iter().map(|row| row[column]).sum::<usize>());
        println!("{:42}{totals:2?}", format!("Of 80, with seed {seed}"));
        let further = scores(&extra_challenges(), seed);
        assert!(totals.iter().all(|&total| total >= 64));
        assert!([usual, further].concat().as_flattened().iter().all(|&score| score >= 6));
    }
}
