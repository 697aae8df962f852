//! Models of players: a person, and every blind pattern.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use crate::geom::{Vec2, vec2};
use crate::sim::{DT, Input, Random, TICK_RATE};
use crate::slicer::{FIELD, Fruit, FruitKind, Round};

/// What a hand does in a tick.
#[derive(Clone, Copy)]
pub enum Gesture {
    /// A key goes down and comes up.
    Tap(Input),
    /// A key goes down and stays down.
    Hold(Input),
    Press(Vec2),
    Drag(Vec2),
}

/// It is called before each tick.
pub type Player = Box<dyn FnMut(&Round) -> Vec<Gesture>>;

const L: Input = Input::LEFT;
const R: Input = Input::RIGHT;
const U: Input = Input::UP;
const D: Input = Input::DOWN;
/// The keys of each stroke, clockwise from the right.
const STROKES: [&[Input]; 8] = [&[R], &[R, D], &[D], &[D, L], &[L], &[L, U], &[U], &[U, R]];

/// A person sees the screen this many ticks late: 250 to 400 ms, anew for each stroke.
const REACTION_TICKS: [usize; 2] = [15, 24];
/// Six presses a second, of which a diagonal takes two.
const TICKS_PER_PRESS: u32 = TICK_RATE / 6;

/// An error with a bell-shaped spread and this standard deviation.
fn noise(random: &mut Random, deviation: f32) -> f32 {
    (0..3).map(|_| random.between(-deviation, deviation)).sum()
}

/// The last frames, and when to act on one.
struct Eyes {
    frames: VecDeque<Round>,
    delay: usize,
    /// Frames before this tick do not yet show the outcome of the last stroke.
    next_look: u32,
}

impl Eyes {
    fn new() -> Self {
        Self { frames: VecDeque::new(), delay: REACTION_TICKS[1], next_look: 0 }
    }

    /// The frame that the person is reacting to, if it shows a blade that is at rest and ready.
    fn look(&mut self, round: &Round) -> Option<&Round> {
        self.frames.truncate(REACTION_TICKS[1]);
        self.frames.push_front(round.clone());
        self.frames.get(self.delay).filter(|seen| {
            seen.tick >= self.next_look && !seen.blade.is_cutting && seen.stamina.is_ready()
        })
    }

    fn look_again(&mut self, tick: u32, random: &mut Random) {
        let [min, max] = REACTION_TICKS;
        (self.next_look, self.delay) = (tick, min + random.below(max - min + 1));
    }
}

fn visible_fruit(round: &Round) -> impl Iterator<Item = &Fruit> {
    let all = round.fruits.iter().chain(round.finale.iter().map(|finale| &finale.0));
    all.filter(|fruit| fruit.kind != FruitKind::Bomb && fruit.is_on_field())
}

/// A person at the arrow keys, who makes one stroke at a time and never plans or leads a fruit.
///
/// They go for the nearest fruit that has no bomb warning, and judge its direction by eye, with an
/// error of 10 degrees. One stroke in 25 is the neighbour of the one that they meant. The keys of a
/// diagonal are up to 67 ms apart, and one time in 20 they are 100 ms apart.
pub fn person_with_keys(seed: u64) -> Player {
    let (mut random, mut eyes) = (Random::new(seed, 9), Eyes::new());
    let (mut second_key, mut next_press) = (None, 0);
    Box::new(move |round| {
        let seen = eyes.look(round).filter(|_| round.tick >= next_press);
        if let Some((_, key)) = second_key.take_if(|(tick, _)| *tick <= round.tick) {
            return vec![Gesture::Tap(key)];
        }
        let Some(seen) = seen.filter(|seen| visible_fruit(seen).next().is_some()) else {
            return Vec::new();
        };
        let (blade, previews) = (seen.blade.path.end, seen.previews());
        let stroke_at = |angle: f32| (angle / TAU * 8.0).round().rem_euclid(8.0) as usize;
        let is_safe = |to: &Vec2| {
            previews.get(stroke_at(to.to_angle())).is_some_and(|preview| !preview.is_near_bomb)
        };
        let offsets = visible_fruit(seen).map(|fruit| fruit.position - blade).filter(is_safe);
        let Some(to) = offsets.min_by(|a, b| a.length().total_cmp(&b.length())) else {
            return Vec::new();
        };
        let slip = if random.chance(0.04) { [1, 7][random.below(2)] } else { 0 };
        let angle = to.to_angle() + noise(&mut random, 10_f32.to_radians());
        let mut keys = STROKES[(stroke_at(angle) + slip) % 8].to_vec();
        next_press = round.tick + TICKS_PER_PRESS * keys.len() as u32;
        eyes.look_again(round.tick + 6, &mut random);
        let gap = if random.chance(0.05) { 6 } else { random.below(5) as u32 };
        if keys.len() == 2 && gap > 0 {
            second_key = Some((round.tick + gap, keys.remove(random.below(2))));
        }
        keys.into_iter().map(Gesture::Tap).collect()
    })
}

/// A person with a mouse, who drags 40 dots through one fruit at a time, in 133 ms. They go for the
/// lowest, lead it by its speed, and are off by 4 dots each way.
pub fn person_with_mouse(seed: u64) -> Player {
    let (mut random, mut eyes, mut drag) = (Random::new(seed, 9), Eyes::new(), Vec::new());
    Box::new(move |round| {
        let lowest = eyes.look(round).and_then(|seen| {
            let seconds = (round.tick - seen.tick + 5) as f32 * DT;
            let lead = |fruit: &Fruit| fruit.position + fruit.velocity * seconds;
            let bombs = || seen.fruits.iter().filter(|it| it.kind == FruitKind::Bomb).map(lead);
            let is_safe = |at: &Vec2| at.y < FIELD.y && bombs().all(|it| it.distance(*at) > 28.0);
            visible_fruit(seen).map(lead).filter(is_safe).max_by(|a, b| a.y.total_cmp(&b.y))
        });
        if let Some(at) = lowest.filter(|_| drag.is_empty()) {
            let at = at + vec2(noise(&mut random, 4.0), noise(&mut random, 4.0));
            let step = random.direction() * 5.0;
            drag.extend((-4..4).map(|n| Gesture::Drag(at + step * n as f32)));
            drag.push(Gesture::Press(at + step * 4.0));
            eyes.look_again(round.tick + 6, &mut random);
        }
        drag.pop().into_iter().collect()
    })
}

/// Every pattern that needs no eyes, by name. Those that tap arrows also slash whenever they can.
pub fn blind_players(seed: u64) -> Vec<(String, Player)> {
    let mut all: Vec<(String, Player)> = Vec::new();
    for key in [L, R, U, D, Input::JUMP] {
        let hold =
            move |round: &Round| Vec::from_iter((round.tick == 0).then_some(Gesture::Hold(key)));
        all.push((format!("keys: {key} held"), Box::new(hold)));
    }
    let cycles: [(&str, &[usize]); 9] = [
        ("left-right", &[4, 0]),
        ("left twice, right twice", &[4, 4, 0, 0]),
        ("left 4 times, right 4 times", &[4, 4, 4, 4, 0, 0, 0, 0]),
        ("up-down", &[6, 2]),
        ("square", &[0, 2, 4, 6]),
        ("circle", &[0, 1, 2, 3, 4, 5, 6, 7]),
        ("diagonal", &[7, 3]),
        ("diamond", &[1, 3, 5, 7]),
        ("zigzag", &[7, 1, 5, 3]),
    ];
    // The ticks between strokes, and the seconds of rest after every three seconds of them.
    for (period, rest) in
        [(3, 0), (10, 0), (20, 0), (40, 0), (70, 0), (95, 0), (130, 0), (15, 3), (40, 2)]
    {
        let mut add = |name: &str, mut next: Box<dyn FnMut(usize) -> usize>| {
            let player = move |round: &Round| {
                if round.tick / TICK_RATE % (3 + rest) >= 3 {
                    return Vec::new();
                }
                let is_due = round.tick.is_multiple_of(period);
                let keys = is_due.then(|| STROKES[next((round.tick / period) as usize)]);
                let slash = round.can_slash().then_some(&Input::JUMP);
                keys.into_iter().flatten().chain(slash).copied().map(Gesture::Tap).collect()
            };
            all.push((
                format!("keys: {name} every {period} ticks, resting {rest} s"),
                Box::new(player),
            ));
        };
        for (name, cycle) in cycles {
            add(name, Box::new(move |count| cycle[count % cycle.len()]));
        }
        for (name, step) in [("random arrows", 2), ("random strokes", 1)] {
            let mut random = Random::new(seed, 8);
            add(name, Box::new(move |_| random.below(8 / step) * step));
        }
    }
    type Curve = fn(f32) -> Vec2;
    // Each takes the distance that the mouse has gone, in dots.
    let curves: [(&str, Curve); 6] = [
        ("high sweep", |s| vec2(10.0 + bounce(s, 140.0), 28.0)),
        ("middle sweep", |s| vec2(40.0 + bounce(s, 80.0), 44.0)),
        ("zigzag", |s| vec2(10.0 + bounce(0.5 * s, 140.0), 16.0 + bounce(0.87 * s, 44.0))),
        ("scribble", |s| vec2(10.0 + bounce(0.97 * s, 140.0), 16.0 + bounce(0.23 * s, 50.0))),
        ("large circle", |s| vec2(80.0, 42.0) + Vec2::from_angle(s / 45.0) * vec2(60.0, 26.0)),
        ("small circle", |s| vec2(80.0, 40.0) + Vec2::from_angle(s / 18.0) * 18.0),
    ];
    for (name, curve) in curves {
        for speed in [90.0, 250.0, 900.0] {
            for lift in [u32::MAX, 15, 50] {
                let player = move |round: &Round| {
                    let at = curve(round.tick as f32 * DT * speed);
                    let is_lifted = round.tick.is_multiple_of(lift);
                    vec![if is_lifted { Gesture::Press(at) } else { Gesture::Drag(at) }]
                };
                let lifts =
                    if lift == u32::MAX { "never".into() } else { format!("every {lift} ticks") };
                all.push((format!("mouse: {name} at {speed}, lifted {lifts}"), Box::new(player)));
            }
        }
    }
    all
}

/// Goes from 0 to `range` and back as `distance` grows.
fn bounce(distance: f32, range: f32) -> f32 {
    range - (distance % (2.0 * range) - range).abs()
}
