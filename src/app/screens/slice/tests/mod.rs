//! The slicer through the real loop, in a terminal that reports no key releases.

mod players;

use players::{Gesture, Player, blind_players, person_with_keys, person_with_mouse};

use super::*;
use crate::canvas::CELL;
use crate::geom::{Vec2, vec2};
use crate::sim::Input;
use crate::slicer::{FIELD, Practice};
use crate::terminal::{Game, Options, Rig, Status};

/// The screen without the shell, so that a test can look at its round.
struct TestGame {
    slice: Slice,
    cx: Context,
}

impl Game for TestGame {
    fn key(&mut self, key: Key) {
        self.slice.key(key, &mut self.cx);
    }
    fn mouse(&mut self, mouse: Mouse) {
        self.slice.mouse(mouse, &mut self.cx);
    }
    fn tick(&mut self, keyboard: &Keyboard) {
        self.slice.tick(keyboard, &mut self.cx);
    }
    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame) {
        self.slice.draw(buffer, frame, &mut self.cx);
    }
    fn status(&self) -> Status {
        if self.slice.screen_options().is_running { Status::Running } else { Status::Idle }
    }
    fn options(&self) -> Options {
        Options { mouse: true, ..Options::default() }
    }
}

fn start(mode: Mode, seed: u64) -> Rig<TestGame> {
    let game = TestGame { slice: Slice::new(mode, SeedChoice::Seed(seed)), cx: Context::default() };
    let mut rig = Rig::without_releases(game, 80, 24);
    rig.frame();
    rig
}

fn round(rig: &Rig<TestGame>) -> &Round {
    &rig.game.slice.view.round
}

fn mouse(action: MouseAction, at: Vec2) -> Mouse {
    let cell = at.clamp(Vec2::ZERO, FIELD - 1.0) / CELL;
    Mouse::new(action, cell.x as u16, cell.y as u16)
}

fn play(mode: Mode, seed: u64, mut player: Player) -> Rig<TestGame> {
    let (mut rig, mut last_cell) = (start(mode, seed), None);
    let code = |input| match input {
        Input::LEFT => KeyCode::Left,
        Input::RIGHT => KeyCode::Right,
        Input::UP => KeyCode::Up,
        Input::DOWN => KeyCode::Down,
        _ => KeyCode::Char(' '),
    };
    while !round(&rig).over {
        assert!(round(&rig).tick < 600 * TICK_RATE, "it never ends");
        for gesture in player(round(&rig)) {
            match gesture {
                Gesture::Tap(input) => _ = rig.tap(code(input)),
                Gesture::Hold(input) => _ = rig.press(code(input)),
                Gesture::Press(at) => _ = rig.mouse(mouse(MouseAction::Press, at)),
                // A terminal reports a drag only when it comes to another cell.
                Gesture::Drag(at) => {
                    let drag = mouse(MouseAction::Drag, at);
                    if last_cell.replace(drag) != Some(drag) {
                        rig.mouse(drag);
                    }
                }
            }
        }
        rig.step(1);
    }
    rig
}

const SEEDS: [u64; 6] = [1, 2, 3, 4, 5, 6];

/// The share of the fruit that a player cuts over all the seeds, and the mean score.
fn measure(mode: Mode, player: impl Fn(u64) -> Player) -> (f32, f32) {
    let rounds = SEEDS.map(|seed| round(&play(mode, seed, player(seed))).clone());
    let total = |count: fn(&Round) -> u32| rounds.iter().map(count).sum::<u32>() as f32;
    let (cut, missed) = (total(|it| it.stats.cut), total(|it| it.stats.missed));
    (cut / (cut + missed), total(|it| it.score) / SEEDS.len() as f32)
}

#[test]
fn aim_beats_every_blind_pattern() {
    for mode in Mode::ALL {
        let people = [person_with_keys, person_with_mouse].map(|person| measure(mode, person));
        println!("{mode:?}: a person with keys, and with a mouse: {people:.2?}");
        assert!(people.iter().all(|person| person.0 >= 0.85));
        let max_score = people[0].1.min(people[1].1) / 4.0;
        for (index, (name, _)) in blind_players(0).iter().enumerate() {
            let (share, score) = measure(mode, |seed| blind_players(seed).swap_remove(index).1);
            println!("{mode:?}: {share:.2} cut, {score:.0} points by {name}");
            // Classic stops at the third miss, so five lucky cuts are already a share of 62%.
            assert!((share < 0.4 || mode == Mode::Classic) && score < max_score, "{name}");
        }
    }
}

#[test]
fn a_person_earns_every_blade() {
    let mut save = Context::default().save;
    for seed in SEEDS {
        let rig = play(Mode::Classic, seed, person_with_keys(seed));
        Leaderboard::of(Mode::Classic).enter(&mut save, round(&rig), false);
    }
    assert_eq!(Unlocks::blades(&save).next_goal(), None);
}

#[test]
fn a_held_key_makes_no_stroke_after_its_first_repeat() {
    let mut rig = start(Mode::Zen, 1);
    rig.press(KeyCode::Up).step(900);
    assert_eq!((round(&rig).practice, round(&rig).stats.wasted), (None, 0));
}

#[test]
fn a_pause_ends_with_a_countdown_and_the_next_drag_only_places_the_blade() {
    let mut rig = start(Mode::Zen, 1);
    rig.tap(KeyCode::Up).step(200).mouse(mouse(MouseAction::Press, vec2(10.0, 30.0))).step(1);
    let paused_at = round(&rig).tick;
    rig.tap(KeyCode::Esc).step(5).tap(KeyCode::Esc).tap(KeyCode::Right).step(COUNTDOWN_TICKS - 5);
    assert_eq!(round(&rig).tick, paused_at);
    rig.step(20).mouse(mouse(MouseAction::Drag, vec2(150.0, 30.0))).step(1);
    let Round { blade, tick, stats, .. } = *round(&rig);
    assert!(tick > paused_at && blade.path.end.x > 149.0 && !blade.is_cutting && stats.wasted == 0);
    rig.mouse(mouse(MouseAction::Drag, vec2(130.0, 30.0))).step(1);
    assert!(round(&rig).blade.is_cutting);
}

#[test]
fn the_help_ends_with_a_countdown_too() {
    let mut rig = start(Mode::Zen, 1);
    rig.tap(KeyCode::Up).step(200);
    // The shell stops the ticks while it shows the help, and does not tell the screen.
    rig.game.slice.last_tick_at = Some(Duration::ZERO);
    let paused_at = round(&rig).tick;
    assert_eq!(round(rig.step(30)).tick, paused_at);
}

#[test]
fn the_practice_and_the_fullest_results_fit_the_least_size() {
    let mut rig = start(Mode::Arcade, 1);
    let text = rig.resize(40, 14).step(600).text();
    assert_eq!(round(&rig).practice, Some(Practice::Waiting));
    assert!(["Two at once: diagonal", "↑→", "? help"].iter().all(|it| text.contains(it)), "{text}");

    let mut rig = play(Mode::Arcade, 1, person_with_keys(1));
    let TestGame { slice, cx } = &mut rig.game;
    let stats = &mut slice.view.round.stats;
    (stats.cut, stats.missed, stats.criticals, stats.best_combo, stats.best_streak) =
        (100, 1, 30, 5, 4);
    slice.seed_choice = SeedChoice::Daily(Day(20_000));
    slice.board().enter(&mut cx.save, &slice.view.round, false);
    let text = rig.resize(40, 14).step(RESULTS_AFTER).text();
    assert!(
        ["(100 of 101)", "in a row", "save a GIF"].iter().all(|it| text.contains(it)),
        "{text}"
    );
}
