//! Each rule of the schemes, one at a time.

use super::harness::*;
use crate::app::controls::Scheme;
use crate::level::{Level, TILE};
use crate::sim::{State, World};

/// When a key goes down, and when it comes up.
type Press = (u32, u32, Key);

const RUN_SPEED: f32 = 52.0;
const XTERM: Terminal = Terminal::Xterm(660);

fn tap(millis: u32, key: Key) -> Press {
    (millis, millis + 60, key)
}

fn floor() -> String {
    format!("{:40}@\n{}", "", "#".repeat(200))
}

fn harness(map: &str, terminal: Terminal) -> Harness {
    Harness::new(World::new(Level::parse(map, "test").unwrap()), terminal)
}

/// The world after each tick of twelve seconds.
struct Playback(Vec<World>);

fn play(map: &str, terminal: Terminal, presses: &[Press]) -> Playback {
    play_at(&mut harness(map, terminal), presses)
}

fn play_on_floor(scheme: Option<Scheme>, terminal: Terminal, presses: &[Press]) -> Playback {
    let mut harness = harness(&floor(), terminal);
    harness.scheme = scheme;
    play_at(&mut harness, presses)
}

fn play_at(harness: &mut Harness, presses: &[Press]) -> Playback {
    let both = |&(down, up, key): &Press| [(down, key, true), (up, key, false)];
    let mut key_changes: Vec<_> = presses.iter().flat_map(both).collect();
    key_changes.sort_by_key(|set_key| set_key.0);
    Playback::of(harness, |harness| {
        let now = harness.now();
        let due = key_changes.extract_if(.., |set_key| set_key.0 <= now);
        due.for_each(|(millis, key, down)| harness.set_key(millis, key, down));
    })
}

impl Playback {
    fn of(harness: &mut Harness, mut act: impl FnMut(&mut Harness)) -> Self {
        let tick = |_| {
            act(harness);
            harness.tick();
            harness.world.clone()
        };
        Self((0..720).map(tick).collect())
    }

    fn jumps(&self) -> usize {
        self.0.windows(2).filter(|pair| pair[0].on_ground() && pair[1].velocity().y < 0.0).count()
    }

    fn at(&self, millis: usize) -> &World {
        &self.0[millis * 60 / 1000]
    }

    fn speed(&self, millis: usize) -> f32 {
        self.at(millis).velocity().x
    }

    fn speeds(&self, from: usize, until: usize) -> impl Iterator<Item = f32> {
        (from..until).step_by(10).map(|millis| self.speed(millis))
    }

    /// Whether the player runs to the right at full speed all this time.
    fn runs(&self, from: usize, until: usize) -> bool {
        self.speeds(from, until).all(|speed| speed == RUN_SPEED)
    }

    fn travel(&self) -> f32 {
        self.at(11_990).body().min.x - self.0[0].level().start.x
    }

    fn rise(&self) -> f32 {
        self.0.iter().map(|world| world.level().start.y - world.body().min.y).fold(0.0, f32::max)
    }

    fn deaths(&self) -> u32 {
        self.at(11_990).deaths()
    }
}

#[test]
fn a_held_direction_never_stands_still_and_stops_soon_after_its_repeats() {
    for delay in [200, 400, 660] {
        let played = play(&floor(), Terminal::Xterm(delay), &[(0, 1500, RIGHT)]);
        assert!(played.speeds(20, 1500).all(|speed| speed > 0.0), "delay {delay}");
        assert_eq!([1000, 1750].map(|at| played.speed(at)), [RUN_SPEED, 0.0], "delay {delay}");
    }
}

#[test]
fn repeats_that_come_late_under_load_are_still_a_run() {
    let mut presses = vec![(0, 1001, RIGHT)];
    presses.extend((1..10).map(|count| tap(1000 + count * 155, RIGHT)));
    let played = play(&floor(), Terminal::Xterm(600), &presses);
    assert!(played.runs(800, 2400));
}

#[test]
fn one_tap_moves_at_most_four_tiles_and_less_once_a_short_delay_is_learnt() {
    let first = play(&floor(), XTERM, &[tap(0, RIGHT)]).travel();
    let played = play(&floor(), Terminal::Xterm(250), &[(0, 600, LEFT), tap(2000, RIGHT)]);
    let later = played.at(4000).body().min.x - played.at(1900).body().min.x;
    assert!(first <= 4.0 * TILE && later > 0.0 && later < first / 2.0, "{first} {later}");
}

#[test]
fn shift_and_an_arrow_step_one_tile_in_every_scheme_and_in_the_air() {
    for (terminal, scheme) in [(XTERM, None), (XTERM, Some(Scheme::Latch)), (Terminal::Kitty, None)]
    {
        let tiles = |presses: &[Press]| {
            (play_on_floor(scheme, terminal, presses).travel() / TILE * 10.0).round() / 10.0
        };
        assert_eq!(tiles(&[(0, 500, SHIFT_RIGHT)]), 1.0);
        assert_eq!(tiles(&[0, 130, 260].map(|millis| tap(millis, SHIFT_LEFT))), -3.0);
        assert_eq!(tiles(&[(0, 400, SPACE), tap(100, SHIFT_RIGHT)]), 1.0);
    }
}

#[test]
fn a_double_tap_runs_at_once_and_the_hold_after_it_never_slows() {
    let played = play(&floor(), XTERM, &[tap(0, RIGHT), (150, 2000, RIGHT)]);
    assert!(played.runs(260, 2000));
}

#[test]
fn a_run_goes_on_after_a_jump_until_down_whether_or_not_the_key_had_repeated() {
    for jump in [200, 1000] {
        let played = play(&floor(), XTERM, &[(0, 3000, RIGHT), tap(jump, SPACE), tap(3000, DOWN)]);
        assert!(played.runs(800, 3000) && played.speed(3100) == 0.0);
    }
}

#[test]
fn one_press_is_a_full_jump_and_a_hop_is_about_half() {
    let [full, hop] = [SPACE, HOP].map(|key| play(&floor(), XTERM, &[tap(0, key)]).rise());
    assert!(full > 4.0 * TILE && (2.0 * TILE..3.0 * TILE).contains(&hop), "{full} {hop}");
}

#[test]
fn a_held_jump_key_jumps_once_and_a_second_press_jumps_again() {
    for delay in [250, 330, 500, 660] {
        let jumps = |presses: &[Press]| play(&floor(), Terminal::Xterm(delay), presses).jumps();
        assert_eq!(jumps(&[(100, 2000, SPACE)]), 1, "delay {delay}");
        assert_eq!(jumps(&[tap(100, SPACE), tap(760, SPACE)]), 2, "delay {delay}");
    }
}

/// An assumed run, from a jump at the start of 30 tiles of floor.
const ASSUMED_RUN: [Press; 2] = [(0, 1000, RIGHT), (1000, 1060, SPACE)];

fn run_then(more: &[Press]) -> Vec<Press> {
    [&ASSUMED_RUN, more].concat()
}

#[test]
fn a_guess_never_kills_on_foot() {
    let pit = format!("@{0:39}\n{1}      {1}", "", "#".repeat(30));
    let spikes = format!("@{:29}^^\n{}", "", "#".repeat(90));
    for map in [pit, spikes] {
        let waited = play(&map, XTERM, &ASSUMED_RUN);
        assert!(waited.deaths() == 0 && waited.travel() > 26.0 * TILE && waited.speed(3400) == 0.0);
        let jumped = play(&map, XTERM, &run_then(&[tap(3500, SPACE)]));
        assert_eq!(jumped.deaths(), 0);
        assert!(jumped.travel() > 36.0 * TILE, "a jump keeps the direction");
        let late = play(&map, XTERM, &run_then(&[tap(9000, SPACE)]));
        assert_eq!((late.jumps(), late.travel()), (2, waited.travel()), "but not for ever");
        assert_eq!(play(&map, XTERM, &run_then(&[tap(3500, RIGHT)])).deaths(), 0);
        assert_eq!(
            play(&map, XTERM, &run_then(&[(3500, 4500, RIGHT)])).deaths(),
            1,
            "a hold goes on"
        );
        assert_eq!(play(&map, XTERM, &run_then(&[tap(3500, RIGHT), tap(3700, RIGHT)])).deaths(), 1);
    }
}

#[test]
fn a_guess_never_kills_in_the_air_wherever_the_jump_is_made() {
    let cliff = format!("@{:99}.\n{}", "", "#".repeat(30));
    let ledge = format!("@{:99}F\n{}    ###", "", "#".repeat(30));
    for map in [&cliff, &ledge] {
        let map = format!("size = [400, 8]\nmap = '''\n{map}'''");
        for jump in (1700..3500).step_by(50) {
            let played = play(&map, XTERM, &run_then(&[tap(jump, SPACE)]));
            assert_eq!((played.deaths(), played.jumps()), (0, 2), "at {jump} in {map}");
        }
        let known = play(&map, Terminal::Kitty, &[(0, 4000, RIGHT), (2000, 2400, SPACE)]);
        assert!(known.deaths() > 0, "a key that is really held does kill");
    }
}

#[test]
fn an_assumed_run_crosses_crumbling_blocks_or_halts_before_them() {
    let bridge = |end: &str| format!("@{:59}.\n{}%%%%{end}\n{:60}#", "", "#".repeat(26), "");
    let (crossed, halted) =
        (play(&bridge("####"), XTERM, &ASSUMED_RUN), play(&bridge(""), XTERM, &ASSUMED_RUN));
    assert!(crossed.deaths() == 0 && crossed.travel() > 30.0 * TILE);
    assert!(halted.deaths() == 0 && (23.0 * TILE..=25.0 * TILE).contains(&halted.travel()));
}

#[test]
fn a_key_that_is_still_repeating_goes_over_a_ledge() {
    let map = format!("@\n{}\n\n\n\n{}", "#".repeat(12), "#".repeat(99));
    let played = play(&map, XTERM, &[(0, 3000, RIGHT)]);
    assert!(played.runs(800, 3000));
}

#[test]
fn every_move_works_with_one_key_at_a_time() {
    let dash = |keys: &[Press]| {
        let played = play(&floor(), XTERM, &[keys, &[tap(1300, DASH)]].concat());
        played.at(1340).velocity().normalize().round().to_array()
    };
    assert_eq!(dash(&[tap(1200, UP)]), [0.0, -1.0]);
    assert_eq!(dash(&[(700, 1400, UP)]), [0.0, -1.0], "held, and not yet repeating");
    assert_eq!(dash(&[tap(0, UP)]), [1.0, 0.0], "long let go");
    assert_eq!(dash(&[tap(1000, LEFT), tap(1200, UP)]), [-1.0, -1.0]);
    assert_eq!(dash(&[(0, 1400, LEFT), (100, 1400, UP)]), [-1.0, -1.0]);
    assert_eq!(dash(&[(0, 1400, UP), (500, 1400, LEFT)]), [-1.0, -1.0]);
    assert_eq!(dash(&[tap(1000, SPACE), tap(1100, DOWN), tap(1200, RIGHT)]), [1.0, 1.0]);

    let shaft = format!("{}#   @ #\n#######", "#     #\n".repeat(60));
    let mut presses = vec![tap(0, RIGHT)];
    presses.extend((0..9).map(|count| tap(100 + count * 450, SPACE)));
    assert!(play(&shaft, XTERM, &presses).rise() > 25.0 * TILE);
}

#[test]
fn down_drops_through_a_plank_only_when_there_is_nothing_to_stop() {
    let plank = format!("@\n{}\n\n\n\n{}", "=".repeat(30), "#".repeat(40));
    let fell = |delay, keys: &[Press]| {
        play(&plank, Terminal::Xterm(delay), keys).at(9000).body().max.y > 2.0 * TILE
    };
    assert!(fell(660, &[tap(0, DOWN)]));
    assert!(fell(660, &[tap(0, RIGHT), tap(200, DOWN), tap(500, DOWN)]));
    assert!(!fell(660, &[tap(0, RIGHT), tap(200, DOWN)]));
    assert!(!fell(660, &[tap(0, RIGHT), tap(850, DOWN)]), "just after it stopped by itself");
    assert!(!fell(660, &run_then(&[tap(3600, DOWN)])), "halted at the end");
    assert!(!fell(250, &[tap(0, RIGHT), (200, 900, DOWN)]), "held until it repeats");
}

#[test]
fn up_and_down_climb_and_a_guess_stops_short_of_spikes() {
    let tower = |roof: &str| format!("########\n{roof}\n{}@  H\n########", "   H\n".repeat(12));
    let to_the_ladder = [0, 300, 600].map(|millis| tap(millis, SHIFT_RIGHT));
    let climb = |roof, more: &[Press]| play(&tower(roof), XTERM, &[&to_the_ladder, more].concat());
    assert_eq!(climb("", &[(1000, 4000, UP)]).at(9000).body().min.y.round(), 4.0);
    let stopped = climb("", &[tap(1000, UP), tap(1300, DOWN)]);
    assert!((9.0..13.0).contains(&stopped.rise()));
    assert_eq!(stopped.at(9000).body(), stopped.at(1400).body());
    assert!(climb("", &[tap(1000, UP), (2500, 4000, DOWN)]).at(9000).on_ground());
    let taps = [1000, 2000, 3000].map(|millis| tap(millis, UP));
    assert_eq!(climb("   v", &taps).deaths(), 0);
    assert_eq!(climb("   v", &[(1000, 3500, UP)]).deaths(), 1);
}

#[test]
fn a_jump_or_a_hop_on_a_ferry_comes_down_on_it() {
    let level = include_str!("../../../../tests/data/edge_cases/ferry-jump.toml");
    for key in [SPACE, HOP] {
        let played = play(level, XTERM, &[tap(200, key), tap(1500, key), tap(4000, key)]);
        assert_eq!((played.jumps(), played.deaths()), (3, 0));
    }
}

#[test]
fn down_held_on_a_ladder_stops_on_a_plank_and_a_new_press_drops() {
    let level = include_str!("../../../../tests/data/edge_cases/ladder-foot-plank.toml");
    let presses = [tap(0, SHIFT_RIGHT), tap(500, UP), (2000, 4000, DOWN), tap(6000, DOWN)];
    let played = play(level, XTERM, &presses);
    let feet = [1900, 5900, 6200].map(|millis| played.at(millis).body().max.y);
    assert!(feet[0] < 24.0 && feet[1] == 24.0 && feet[2] > 24.0, "{feet:?}");
}

#[test]
fn a_held_jump_key_swims() {
    let pool = format!("{}#~@~#\n#####", "#~~~#\n".repeat(40));
    let [tapped, held] = [60, 3000].map(|until| play(&pool, XTERM, &[(0, until, SPACE)]).rise());
    assert!(tapped > TILE && held > 20.0 * TILE, "{tapped} {held}");
}

#[test]
fn turning_back_from_a_guess_is_an_overshoot_and_turning_in_a_real_run_is_not() {
    let overshot = |presses: &[Press]| {
        let mut harness = harness(&floor(), XTERM);
        play_at(&mut harness, presses);
        harness.controller.has_ever_overshot()
    };
    assert!(
        overshot(&run_then(&[tap(2500, LEFT)])) && !overshot(&[(0, 2500, RIGHT), tap(2500, LEFT)])
    );
}

#[test]
fn with_releases_the_later_key_wins_and_the_earlier_comes_back() {
    let played = play(&floor(), Terminal::Kitty, &[(100, 4000, RIGHT), (1000, 2000, "a")]);
    let speeds = [900, 1900, 3900, 4200].map(|millis| played.speed(millis));
    assert_eq!(speeds, [RUN_SPEED, -RUN_SPEED, RUN_SPEED, 0.0]);
}

#[test]
fn with_releases_a_jump_follows_the_hold_and_the_shortest_tap_counts() {
    let [blip, short, long] = [1, 120, 600]
        .map(|millis| play(&floor(), Terminal::Kitty, &[(101, 101 + millis, SPACE)]).rise());
    assert!(0.0 < blip && blip < short && short < long, "{blip} {short} {long}");
}

#[test]
fn releases_chosen_where_none_come_does_not_run_for_ever() {
    let played = play_on_floor(Some(Scheme::Releases), XTERM, &[(0, 2000, RIGHT), tap(4000, LEFT)]);
    assert!(played.runs(100, 2000));
    assert_eq!([2300, 4200, 5000].map(|millis| played.speed(millis)), [0.0, -RUN_SPEED, 0.0]);
}

#[test]
fn a_latched_direction_stays_on_until_down_or_the_opposite_key() {
    let presses = [tap(0, RIGHT), tap(2000, LEFT), tap(4000, DOWN)];
    let played = play_on_floor(Some(Scheme::Latch), XTERM, &presses);
    assert_eq!([1900, 3900, 4200].map(|millis| played.speed(millis)), [RUN_SPEED, -RUN_SPEED, 0.0]);
    assert_eq!(played.at(4900).state(), State::Alive);
}

/// Plays the bytes that a real terminal sent.
fn recorded(terminal: &str, name: &str) -> Playback {
    let path =
        format!("{}/tests/data/key-traces/{terminal}--{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let read = |line: &str| {
        let (millis, hex) = line.split_once(' ').filter(|_| !line.starts_with('#'))?;
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        Some((millis.parse().ok()?, (0..hex.len()).step_by(2).map(byte).collect()))
    };
    let mut reads: Vec<(u32, Vec<u8>)> =
        std::fs::read_to_string(path).unwrap().lines().filter_map(read).collect();
    let terminal = if terminal == "kitty" { Terminal::Kitty } else { XTERM };
    Playback::of(&mut harness(&floor(), terminal), |harness| {
        let now = harness.now();
        reads
            .extract_if(.., |read| read.0 <= now)
            .for_each(|(at, bytes)| harness.receive(at, &bytes));
    })
}

#[test]
fn real_holds_move_from_press_to_release_whatever_shift_caps_lock_and_focus_do() {
    let holds = [
        ("hold-right", 0, 1500),
        ("hold-right-shift-release", 0, 1300),
        ("hold-d-shift-release", 0, 1000),
        ("capslock-hold-d", 200, 1300),
        ("hold-right-lose-focus", 0, 808),
        ("tap-right", 0, 80),
    ];
    for terminal in ["xterm", "tmux", "kitty"] {
        for (name, down, up) in holds {
            let played = recorded(terminal, name);
            assert!(played.speeds(down + 40, up).all(|speed| speed > 0.0), "{terminal} {name}");
            if name == "tap-right" {
                assert!(played.travel() <= 4.0 * TILE, "{terminal}");
            } else {
                let stops = played.speeds(up + 250, 4900).all(|speed| speed == 0.0);
                assert!(played.speed(up) == RUN_SPEED && stops, "{terminal} {name}");
            }
        }
    }
}

#[test]
fn a_real_running_jump_keeps_its_speed_though_the_repeats_end() {
    for terminal in ["xterm", "tmux", "kitty"] {
        let played = recorded(terminal, "hold-right-tap-space");
        assert!(played.runs(800, 2080) && !played.at(1100).on_ground(), "{terminal}");
        assert_eq!(played.speed(2400), if terminal == "kitty" { 0.0 } else { RUN_SPEED });
    }
    let played = recorded("kitty", "hold-right-and-up");
    assert_eq!((played.speed(1690), played.speed(1900)), (RUN_SPEED, 0.0));
}
