//! Every level of the campaign, finished through `plain` from a keyboard's bytes.
//!
//! What the fingers do is kept in `tests/data/fingers.txt`. When a level or the scheme changes,
//! `cargo test refinger -- --ignored` searches again for the lines that no longer work.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet};
use std::fs;

use super::desk::*;
use crate::replay::Run;
use crate::sim::{State, World};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/fingers.txt");
const DELAYS: [u32; 2] = [660, 250];
/// The fingers do one thing in this many ticks, which is under nine a second.
const BEAT: u32 = 7;
const MOST_STATES: usize = 100_000;
/// Waiting; holding Left, Right or neither; and a tap of jump, hop, dash, Up or Down.
const DEEDS: &str = ".<>|jcx^v";

#[derive(Clone)]
struct Player {
    desk: Desk,
    held: Option<Key>,
}

impl Player {
    fn new(route: &Run, delay: u32) -> Self {
        let world = World::new(route.level().unwrap().clone());
        Self { desk: Desk::new(world, Terminal::Xterm(delay)), held: None }
    }

    fn act(&mut self, deed: char) {
        let (now, desk) = (self.desk.now(), &mut self.desk);
        let keys = [
            ('<', LEFT),
            ('>', RIGHT),
            ('j', SPACE),
            ('c', HOP),
            ('x', DASH),
            ('^', UP),
            ('v', DOWN),
        ];
        let key = keys.iter().find(|entry| entry.0 == deed).map(|entry| entry.1);
        if "<>|".contains(deed) {
            std::mem::replace(&mut self.held, key).inspect(|old| desk.finger(now, old, false));
        }
        key.inspect(|key| desk.finger(now, key, true));
        (0..BEAT).for_each(|_| desk.tick());
        key.filter(|_| key != self.held).inspect(|key| desk.finger(desk.now(), key, false));
    }

    fn finishes(mut self, deeds: &str) -> bool {
        deeds.chars().for_each(|deed| self.act(deed));
        self.desk.world.state() == State::Won && self.desk.world.deaths() == 0
    }
}

/// Each level's name with each delay, and its route.
fn cases() -> impl Iterator<Item = (String, Run, u32)> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap();
    let paths: BTreeSet<_> = files.map(|file| file.unwrap().path()).collect();
    paths.into_iter().filter(|path| path.extension().is_some_and(|end| end == "run")).flat_map(
        |path| {
            let proof = Run::parse(fs::read(&path).unwrap()).unwrap();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let route = crate::golden::route(name, proof.level().unwrap());
            DELAYS.map(|delay| (format!("{name}@{delay}"), route.clone(), delay))
        },
    )
}

fn stored() -> BTreeMap<String, String> {
    let text = fs::read_to_string(FILE).unwrap_or_default();
    let lines = text.lines().filter_map(|line| line.split_once(' '));
    lines.map(|(name, deeds)| (name.into(), deeds.into())).collect()
}

#[test]
fn every_level_is_finished_through_plain_at_both_repeat_delays() {
    let stored = stored();
    assert!(cases().count() >= 64);
    for (name, route, delay) in cases() {
        let finished =
            stored.get(&name).is_some_and(|deeds| Player::new(&route, delay).finishes(deeds));
        assert!(finished, "{name}: run `cargo test refinger -- --ignored`");
    }
}

#[test]
#[ignore = "it writes tests/data/fingers.txt"]
fn refinger() {
    let mut lines = stored();
    for (name, route, delay) in cases() {
        let start = Player::new(&route, delay);
        if !lines.get(&name).is_some_and(|deeds| start.clone().finishes(deeds)) {
            let Some(deeds) = search(start, &route) else {
                println!("no way was found through {name}");
                continue;
            };
            lines.insert(name, deeds);
            let text: String =
                lines.iter().map(|(name, deeds)| format!("{name} {deeds}\n")).collect();
            fs::write(FILE, text).unwrap();
        }
    }
}

/// Follows the route's path: the further along it a state is the sooner its turn comes, and each
/// turn that a place has had puts it back.
fn search(start: Player, route: &Run) -> Option<String> {
    let mut world = start.desk.world.clone();
    // What has been opened for good, and the seconds left on what has not.
    let errands = |world: &World| {
        let signals = world.memory.live_signals(world.tick());
        let left = signals.map(|(_, spell)| (spell.until - world.tick()).min(600) as f32 / 60.0);
        world.memory.lasting().count() as f32 * 10.0 + left.sum::<f32>()
    };
    let step = |input| (world.step(input), (world.body().min, errands(&world))).1;
    let path: Vec<_> = route.script().inputs().map(step).collect();
    let cell = |world: &World, size: f32| (world.body().min / size).to_array().map(|n| n as i32);

    let mut states = vec![(start, String::new(), 0)];
    let (mut seen, mut turns) = (HashSet::new(), HashMap::<_, i64>::new());
    let mut queue = BinaryHeap::from([(0, Reverse(0), 0, 0)]);
    while let Some((_, Reverse(index), merit, had)) =
        queue.pop().filter(|_| states.len() < MOST_STATES)
    {
        let (player, deeds, reached) = states[index].clone();
        let world = &player.desk.world;
        let turn = turns
            .entry((cell(world, 6.0), world.on_ground(), reached / 60, world.tick() / 60 % 8))
            .or_default();
        if *turn > had + had / 4 {
            queue.push((merit - 12 * *turn, Reverse(index), merit, *turn));
            continue;
        }
        *turn += 1;
        for deed in DEEDS.chars() {
            let (mut next, deeds) = (player.clone(), format!("{deeds}{deed}"));
            next.act(deed);
            let (world, pilot) = (&next.desk.world, &next.desk.pilot);
            match world.state() {
                State::Won => return Some(deeds),
                State::Dead => continue,
                _ => {}
            }
            let off = |tick: usize| path[tick].0.distance(world.body().min);
            let near = |&tick: &usize| off(tick) < 8.0 && path[tick].1 <= errands(world) + 0.9;
            let reached = (reached..path.len().min(reached + 120)).rfind(near).unwrap_or(reached);
            let speed = (world.velocity() / 20.0).to_array().map(|n| n as i32);
            let mind =
                (pilot.side() as i32, world.player().can_dash, "^v".contains(deed).then_some(deed));
            if seen.insert((cell(world, 1.5), speed, mind, world.tick(), errands(world) as u32)) {
                let merit = 4 * reached as i64 - i64::from(world.tick()) - 2 * off(reached) as i64;
                queue.push((merit, Reverse(states.len()), merit, 0));
                states.push((next, deeds, reached));
            }
        }
    }
    let furthest = states.iter().max_by_key(|state| state.2)?;
    println!("stuck at {}, tick {} of the route", furthest.0.desk.world.body().min, furthest.2);
    None
}
