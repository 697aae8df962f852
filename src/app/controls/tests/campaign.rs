//! Every level of the campaign, finished through `plain` from a keyboard's bytes.
//!
//! The key presses are stored in `tests/data/key-scripts`. When a level or the scheme changes,
//! `cargo test regenerate_key_scripts -- --ignored` searches again for those that no longer work.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};
use std::fs;

use super::harness::*;
use crate::golden;
use crate::replay::Run;
use crate::sim::{State, World};

const DELAYS: [u32; 2] = [660, 250];
/// One action in this many ticks, which is under nine a second.
const TICKS_PER_ACTION: u32 = 7;
const MAX_STATES: usize = 100_000;
/// Waiting; holding Left, Right or neither; and a tap of jump, hop, dash, Up or Down.
const ACTIONS: &str = ".<>|jcx^v";

#[derive(Clone)]
struct Bot {
    harness: Harness,
    held: Option<Key>,
}

impl Bot {
    fn new(route: &Run, delay: u32) -> Self {
        let world = World::new(route.level().unwrap().clone());
        Self { harness: Harness::new(world, Terminal::Xterm(delay)), held: None }
    }

    fn act(&mut self, action: char) {
        let (now, harness) = (self.harness.now(), &mut self.harness);
        let key =
            "<>jcx^v".find(action).map(|index| [LEFT, RIGHT, SPACE, HOP, DASH, UP, DOWN][index]);
        if "<>|".contains(action) {
            std::mem::replace(&mut self.held, key).inspect(|old| harness.set_key(now, old, false));
        }
        key.inspect(|key| harness.set_key(now, key, true));
        (0..TICKS_PER_ACTION).for_each(|_| harness.tick());
        key.filter(|_| key != self.held).inspect(|key| harness.set_key(harness.now(), key, false));
    }

    fn finishes(mut self, script: &str) -> bool {
        script.chars().for_each(|action| self.act(action));
        self.harness.world.state() == State::Won && self.harness.world.deaths() == 0
    }
}

fn path_of(name: &str) -> String {
    format!("{}/tests/data/key-scripts/{name}.txt", env!("CARGO_MANIFEST_DIR"))
}

/// A level's script for each repeat delay.
fn stored(name: &str) -> BTreeMap<u32, String> {
    let text = fs::read_to_string(path_of(name)).unwrap_or_default();
    let lines = text.lines().filter_map(|line| line.split_once(' '));
    lines.map(|(delay, script)| (delay.parse().unwrap(), script.into())).collect()
}

#[test]
fn every_level_is_finished_through_plain_at_both_repeat_delays() {
    for (name, level) in golden::campaign() {
        let (route, scripts) = (golden::route(&name, &level), stored(&name));
        let works =
            |delay| scripts.get(&delay).is_some_and(|it| Bot::new(&route, delay).finishes(it));
        let fix = "run `cargo test regenerate_key_scripts -- --ignored`";
        assert!(DELAYS.into_iter().all(works), "{name}: {fix}");
    }
}

#[test]
#[ignore = "it writes tests/data/key-scripts"]
fn regenerate_key_scripts() {
    for (name, level) in golden::campaign() {
        let (route, mut scripts) = (golden::route(&name, &level), stored(&name));
        for delay in DELAYS {
            let start = Bot::new(&route, delay);
            let works = |script: &&String| start.clone().finishes(script);
            let working =
                scripts.get(&delay).filter(works).or(scripts.values().find(works)).cloned();
            match working.or_else(|| search(start, &route)) {
                Some(script) => _ = scripts.insert(delay, script),
                None => println!("no way was found through {name} at a delay of {delay}"),
            }
        }
        let lines = scripts.iter().map(|(delay, script)| format!("{delay} {script}\n"));
        fs::write(path_of(&name), String::from_iter(lines)).unwrap();
    }
}

/// A best-first search along the route. States further along it come first, and each visit to a
/// place lowers that place's priority.
fn search(start: Bot, route: &Run) -> Option<String> {
    let mut world = start.harness.world.clone();
    // Counts the permanent changes and the hits on bosses, and the seconds left on timed signals.
    let progress = |world: &World| {
        let signals = world.object_states.live_signals(world.tick());
        let left = signals.map(|(_, span)| (span.until - world.tick()).min(600) as f32 / 60.0);
        let hits: u32 = world.object_states.objects.iter().map(|(_, state)| state.hits).sum();
        (world.object_states.permanent().count() as f32 + hits as f32) * 10.0 + left.sum::<f32>()
    };
    let step = |input| (world.step(input), (world.body().min, progress(&world))).1;
    let path: Vec<_> = route.script().inputs().map(step).collect();
    let cell = |world: &World, size: f32| (world.body().min / size).to_array().map(|n| n as i32);

    let mut states = vec![(start, String::new(), 0)];
    let (mut seen, mut visits) = (HashSet::new(), HashMap::<_, i64>::new());
    let mut queue = BinaryHeap::from([(0, Reverse(0), 0, 0)]);
    while let Some((_, Reverse(index), score, had)) =
        queue.pop().filter(|_| states.len() < MAX_STATES)
    {
        let (bot, script, reached) = states[index].clone();
        let world = &bot.harness.world;
        let visit = visits
            .entry((cell(world, 6.0), world.on_ground(), reached / 60, world.tick() / 60 % 8))
            .or_default();
        if *visit > had + had / 4 {
            queue.push((score - 12 * *visit, Reverse(index), score, *visit));
            continue;
        }
        *visit += 1;
        for action in ACTIONS.chars() {
            let (mut next, script) = (bot.clone(), format!("{script}{action}"));
            next.act(action);
            let (world, controller) = (&next.harness.world, &next.harness.controller);
            match world.state() {
                State::Won => return Some(script),
                State::Dead => continue,
                _ => {}
            }
            let off = |tick: usize| path[tick].0.distance(world.body().min);
            let near = |&tick: &usize| off(tick) < 8.0 && path[tick].1 <= progress(world) + 0.9;
            let reached = (reached..path.len().min(reached + 120)).rfind(near).unwrap_or(reached);
            let speed = (world.velocity() / 20.0).to_array().map(|n| n as i32);
            let aim = "^v".contains(action).then_some(action);
            let state =
                (cell(world, 1.5), speed, controller.side() as i32, world.player().can_dash);
            if seen.insert((state, aim, world.tick(), progress(world) as u32)) {
                let score = 4 * reached as i64 - i64::from(world.tick()) - 2 * off(reached) as i64;
                queue.push((score, Reverse(states.len()), score, 0));
                states.push((next, script, reached));
            }
        }
    }
    let furthest = states.iter().max_by_key(|state| state.2)?;
    println!("stuck at {}, tick {} of the route", furthest.0.harness.world.body().min, furthest.2);
    None
}
