//! The schemes, fed key events with times and played through the real rules.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::*;
use crate::level::{Level, TILE};
use crate::sim::State;

type Stroke = (u64, KeyCode, KeyEventKind);

const SPACE: KeyCode = KeyCode::Char(' ');
const RUN_SPEED: f32 = 52.0;

fn tap(millis: u64, code: KeyCode) -> Vec<Stroke> {
    vec![(millis, code, KeyEventKind::Press)]
}

/// A hold as a terminal without releases sends it.
fn hold(from: u64, until: u64, delay: u64, code: KeyCode) -> Vec<Stroke> {
    [from]
        .into_iter()
        .chain((from + delay..until).step_by(40))
        .flat_map(|millis| tap(millis, code))
        .collect()
}

fn held(from: u64, until: u64, code: KeyCode) -> Vec<Stroke> {
    vec![(from, code, KeyEventKind::Press), (until, code, KeyEventKind::Release)]
}

fn floor() -> String {
    format!("{:40}@\n{}", "", "#".repeat(200))
}

/// The world after each tick of five seconds.
struct Played(Vec<World>);

fn play(map: &str, scheme: Option<Scheme>, strokes: &[Vec<Stroke>]) -> Played {
    let (mut world, bindings) =
        (World::new(Level::parse(map, "test").unwrap()), Bindings::default());
    let (mut pilot, mut keyboard, mut strokes) =
        (Pilot::default(), Keyboard::default(), strokes.concat());
    strokes.sort_by_key(|stroke| stroke.0);
    let tick = |tick: u64| {
        let now = tick * 1000 / 60;
        for (millis, code, kind) in strokes.extract_if(.., |stroke| stroke.0 <= now) {
            let key = keyboard.handle(
                KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind),
                Duration::from_millis(millis),
            );
            if let Some((key, action)) = key.zip(key.and_then(|key| bindings.action(key.code))) {
                pilot.press(Some(action), key);
            }
        }
        keyboard.set_time(Duration::from_millis(now));
        let events = world.step(pilot.steer(&world, &keyboard, &bindings, scheme));
        pilot.observe(&world, &events);
        world.clone()
    };
    Played((0..300).map(tick).collect())
}

impl Played {
    fn at(&self, millis: usize) -> &World {
        &self.0[millis * 60 / 1000]
    }

    fn speed(&self, millis: usize) -> f32 {
        self.at(millis).velocity().x
    }

    fn speeds(&self, from: usize, until: usize) -> impl Iterator<Item = f32> {
        (from..until).step_by(10).map(|millis| self.speed(millis))
    }

    fn travel(&self) -> f32 {
        self.at(4990).body().min.x - self.0[0].level().start.x
    }

    fn rise(&self) -> f32 {
        self.0.iter().map(|world| world.level().start.y - world.body().min.y).fold(0.0, f32::max)
    }

    fn deaths(&self) -> u32 {
        self.at(4990).deaths()
    }
}

#[test]
fn a_held_direction_never_stands_still_and_stops_soon_after_its_repeats() {
    for delay in [200, 400, 660] {
        let played = play(&floor(), None, &[hold(0, 1500, delay, KeyCode::Right)]);
        assert!(played.speeds(20, 1500).all(|speed| speed > 0.0), "delay {delay}");
        assert_eq!(
            (played.speed(1000), played.speed(1500 + 250)),
            (RUN_SPEED, 0.0),
            "delay {delay}"
        );
    }
}

#[test]
fn repeats_that_come_late_under_load_are_still_a_run() {
    let late = (1..10).flat_map(|count| tap(1000 + count * 155, KeyCode::Right)).collect();
    let played = play(&floor(), None, &[hold(0, 1001, 600, KeyCode::Right), late]);
    assert!(played.speeds(800, 2400).all(|speed| speed == RUN_SPEED));
}

#[test]
fn one_tap_moves_at_most_four_tiles_and_less_once_a_short_delay_is_learnt() {
    let first = play(&floor(), None, &[tap(0, KeyCode::Right)]).travel();
    let played =
        play(&floor(), None, &[hold(0, 600, 250, KeyCode::Left), tap(2000, KeyCode::Right)]);
    let later = played.at(4000).body().min.x - played.at(1900).body().min.x;
    assert!(first <= 4.0 * TILE && later > 0.0 && later < first / 2.0, "{first} {later}");
}

#[test]
fn a_double_tap_runs_at_once_and_the_hold_after_it_never_slows() {
    let played =
        play(&floor(), None, &[tap(0, KeyCode::Right), hold(150, 2000, 660, KeyCode::Right)]);
    assert!(played.speeds(260, 2000).all(|speed| speed == RUN_SPEED));
}

#[test]
fn a_jump_carries_a_tap_to_the_landing_and_a_confirmed_hold_beyond_it() {
    let tapped = play(&floor(), None, &[tap(0, KeyCode::Right), tap(200, SPACE)]);
    assert_eq!((tapped.speed(700), tapped.speed(1000)), (RUN_SPEED, 0.0));
    let ran = play(
        &floor(),
        None,
        &[hold(0, 1000, 660, KeyCode::Right), tap(1000, SPACE), tap(3000, KeyCode::Down)],
    );
    assert!(ran.speeds(800, 3000).all(|speed| speed == RUN_SPEED) && ran.speed(3100) == 0.0);
}

#[test]
fn one_press_is_a_full_jump_and_a_hop_is_about_half() {
    let [full, hop] =
        [SPACE, KeyCode::Char('c')].map(|key| play(&floor(), None, &[tap(0, key)]).rise());
    assert!(full > 4.0 * TILE && (2.0 * TILE..3.0 * TILE).contains(&hop), "{full} {hop}");
}

#[test]
fn a_guess_never_kills() {
    let pit = format!("@{0:39}\n{1}      {1}", "", "#".repeat(30));
    let spikes = format!("@{:29}^^\n{}", "", "#".repeat(90));
    for map in [pit, spikes] {
        let presumed = [hold(0, 1000, 660, KeyCode::Right), tap(1000, SPACE)].concat();
        let waited = play(&map, None, std::slice::from_ref(&presumed));
        assert!(waited.deaths() == 0 && waited.travel() > 26.0 * TILE && waited.speed(3400) == 0.0);
        let jumped = play(&map, None, &[presumed.clone(), tap(3500, SPACE)]);
        assert!(
            jumped.deaths() == 0 && jumped.travel() > 36.0 * TILE,
            "a jump from there keeps the direction"
        );
        assert_eq!(
            play(&map, None, &[presumed, tap(3500, KeyCode::Right)]).deaths(),
            1,
            "a fresh press goes on"
        );
    }
}

#[test]
fn a_key_that_is_still_repeating_goes_over_a_ledge() {
    let played = play(
        &format!("@\n{}\n\n{}", "#".repeat(12), "#".repeat(99)),
        None,
        &[hold(0, 3000, 660, KeyCode::Right)],
    );
    assert!(played.speeds(800, 3000).all(|speed| speed == RUN_SPEED));
}

#[test]
fn every_move_works_with_one_key_at_a_time() {
    let dash = |keys: &[Vec<Stroke>]| {
        play(&floor(), None, &[keys.concat(), tap(300, KeyCode::Char('x'))])
            .at(340)
            .velocity()
            .normalize()
            .round()
    };
    assert_eq!(dash(&[tap(200, KeyCode::Up)]).to_array(), [0.0, -1.0]);
    assert_eq!(dash(&[tap(0, KeyCode::Left), tap(200, KeyCode::Up)]).to_array(), [-1.0, -1.0]);
    assert_eq!(
        dash(&[tap(0, SPACE), tap(100, KeyCode::Down), tap(200, KeyCode::Right)]).to_array(),
        [1.0, 1.0]
    );

    let shaft = format!("{}#   @ #\n#######", "#     #\n".repeat(60));
    let jumps: Vec<_> = (0..9).map(|count| tap(100 + count * 450, SPACE)).collect();
    assert!(play(&shaft, None, &[tap(0, KeyCode::Right), jumps.concat()]).rise() > 25.0 * TILE);

    let plank = "   @\n=========\n\n\n#########";
    let fell = |keys: &[Vec<Stroke>]| play(plank, None, keys).at(3000).body().max.y > 2.0 * TILE;
    assert!(
        fell(&[tap(0, KeyCode::Down)]) && !fell(&[tap(0, KeyCode::Right), tap(200, KeyCode::Down)])
    );
}

#[test]
fn with_releases_the_later_key_wins_and_the_earlier_comes_back() {
    let played = play(
        &floor(),
        None,
        &[
            held(0, 10, KeyCode::Up),
            held(100, 4000, KeyCode::Right),
            held(1000, 2000, KeyCode::Char('a')),
        ],
    );
    assert_eq!(
        [900, 1900, 3900, 4200].map(|millis| played.speed(millis)),
        [RUN_SPEED, -RUN_SPEED, RUN_SPEED, 0.0]
    );
}

#[test]
fn with_releases_a_jump_follows_the_hold_and_the_shortest_tap_counts() {
    let [blip, short, long] = [1, 120, 600].map(|millis| {
        play(&floor(), None, &[held(0, 10, KeyCode::Up), held(101, 101 + millis, SPACE)]).rise()
    });
    assert!(0.0 < blip && blip < short && short < long, "{blip} {short} {long}");
}

#[test]
fn a_latched_direction_stays_on_until_down_or_the_opposite_key() {
    let played = play(
        &floor(),
        Some(Scheme::Latch),
        &[tap(0, KeyCode::Right), tap(2000, KeyCode::Left), tap(4000, KeyCode::Down)],
    );
    assert_eq!([1900, 3900, 4200].map(|millis| played.speed(millis)), [RUN_SPEED, -RUN_SPEED, 0.0]);
    assert_eq!(played.at(4900).state(), State::Alive);
}

/// The keys in a recording of a real terminal. crossterm's own decoder cannot be called from here;
/// `tests/terminal.rs` sends such bytes through it.
fn recorded(name: &str) -> Vec<Stroke> {
    let text = std::fs::read_to_string(format!(
        "{}/tests/data/key-traces/{name}.txt",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap();
    let stroke = |line: &str| {
        let (millis, hex) = line.split_once(' ').filter(|_| !line.starts_with('#'))?;
        let bytes: String = (0..hex.len())
            .step_by(2)
            .map(|at| char::from(u8::from_str_radix(&hex[at..at + 2], 16).unwrap()))
            .collect();
        let code = match (bytes.strip_prefix("\x1b["), bytes.chars().last()?) {
            (None, letter) => KeyCode::Char(letter),
            (_, 'A') => KeyCode::Up,
            (_, 'C') => KeyCode::Right,
            (Some(rest), 'u') => {
                KeyCode::Char(rest.split([';', 'u']).next()?.parse::<u8>().ok()?.into())
            }
            _ => return None,
        };
        let kind = [(":2", KeyEventKind::Repeat), (":3", KeyEventKind::Release)]
            .into_iter()
            .find(|kind| bytes.contains(kind.0));
        Some((millis.parse().ok()?, code, kind.map_or(KeyEventKind::Press, |kind| kind.1)))
    };
    text.lines().filter_map(stroke).collect()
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
            let played = play(&floor(), None, &[recorded(&format!("{terminal}--{name}"))]);
            assert!(played.speeds(down + 40, up).all(|speed| speed > 0.0), "{terminal} {name}");
            if name == "tap-right" {
                assert!(played.travel() <= 4.0 * TILE, "{terminal}");
            } else {
                assert!(
                    played.speed(up) == RUN_SPEED
                        && played.speeds(up + 250, 4900).all(|speed| speed == 0.0),
                    "{terminal} {name}"
                );
            }
        }
    }
}

#[test]
fn a_real_running_jump_keeps_its_speed_though_the_repeats_end() {
    for terminal in ["xterm", "tmux", "kitty"] {
        let played =
            play(&floor(), None, &[recorded(&format!("{terminal}--hold-right-tap-space"))]);
        assert!(
            played.speeds(800, 2080).all(|speed| speed == RUN_SPEED)
                && !played.at(1100).on_ground(),
            "{terminal}"
        );
        assert_eq!(played.speed(2400), if terminal == "kitty" { 0.0 } else { RUN_SPEED });
    }
    let played = play(&floor(), None, &[recorded("kitty--hold-right-and-up")]);
    assert_eq!((played.speed(1690), played.speed(1900)), (RUN_SPEED, 0.0));
}
