//! The shapes of routes, as steps on a grid.
//!
//! A room joins two points of the grid. A lane goes one column across, and may go a row up or down
//! as well. A shaft goes two rows up or down.

use super::dice::{Dice, Stream, in_rotation};
use crate::sim::Random;

/// Columns to the right, and rows down.
pub(super) type Step = (i32, i32);
const UP: Step = (0, -2);
const DOWN: Step = (0, 2);
const RIGHT: Step = (1, 0);
const LEFT: Step = (-1, 0);

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub name: &'static str,
    /// For the names of levels.
    pub nouns: &'static str,
    /// Whether a level has to be more than half as tall as it is wide.
    pub is_tall: bool,
    /// Whether a flood follows the player.
    pub is_chase: bool,
    /// Lays a route of about this many rooms.
    pub lay: fn(&mut Route, &mut Random, usize),
}

impl Shape {
    const fn new(
        name: &'static str,
        nouns: &'static str,
        lay: fn(&mut Route, &mut Random, usize),
    ) -> Self {
        Self { name, nouns, is_tall: false, is_chase: false, lay }
    }

    const fn tall(self) -> Self {
        Self { is_tall: true, ..self }
    }

    const fn chase(self) -> Self {
        Self { is_chase: true, ..self }
    }

    /// Any 30 seeds in a row have every shape, and so six tall levels.
    pub fn of_seed(seed: u64) -> Self {
        in_rotation(SHAPES, seed, Stream::Shapes)
    }
}

pub(super) const SHAPES: [Shape; 12] = [
    Shape::new("tower", "spire belfry keep steeple lookout", tower).tall(),
    Shape::new("descent", "well deeps plunge burrow cellars", descent).tall(),
    Shape::new("zigzag", "terraces switchback galleries shelves tiers", zigzag).tall(),
    Shape::new("spiral", "coil snail whorl gyre curl", spiral).tall(),
    Shape::new("wander", "warren maze ramble tangle byways", wander).tall(),
    Shape::new("escape", "escape tide flue surge scramble", escape).tall().chase(),
    Shape::new("chase", "run rush flight stampede gauntlet", chase).chase(),
    Shape::new("loop", "ring circuit round errand orbit", ring),
    Shape::new("hub", "crossroads locks vault court junction", hub),
    Shape::new("peak", "peak ridge summit pass crest", peak),
    Shape::new("valley", "gorge basin dell gulch trough", valley),
    Shape::new("hairpin", "bend elbow return hook horseshoe", hairpin),
];

/// A room, by the indices of the points that it joins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub from: usize,
    pub to: usize,
    /// Whether the player comes back through it.
    pub is_two_way: bool,
    /// Whether it begins with a door for each key.
    pub has_doors: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Route {
    /// The first is the start.
    pub points: Vec<(i32, i32)>,
    /// In the order of play. The last one ends at the flag.
    pub links: Vec<Link>,
    /// The points that have a key.
    pub keys: Vec<usize>,
    at: usize,
}

impl Route {
    pub fn new() -> Self {
        Self { points: vec![(0, 0)], links: Vec::new(), keys: Vec::new(), at: 0 }
    }

    fn after(&self, (columns, rows): Step) -> (i32, i32) {
        (self.points[self.at].0 + columns, self.points[self.at].1 + rows)
    }

    fn link(&mut self, to: usize) {
        let from = std::mem::replace(&mut self.at, to);
        self.links.push(Link { from, to, is_two_way: false, has_doors: false });
    }

    fn go(&mut self, steps: impl IntoIterator<Item = Step>) {
        for step in steps {
            self.points.push(self.after(step));
            self.link(self.points.len() - 1);
        }
    }

    /// To a key, and back.
    fn fetch_key(&mut self, steps: impl IntoIterator<Item = Step>) {
        let (origin, first) = (self.at, self.links.len());
        self.go(steps);
        self.links[first..].iter_mut().for_each(|link| link.is_two_way = true);
        self.keys.push(std::mem::replace(&mut self.at, origin));
    }

    /// `step` has to be a lane.
    fn unlock(&mut self, step: Step) {
        self.go([step]);
        self.links.last_mut().into_iter().for_each(|link| link.has_doors = true);
    }

    /// Keeps the first `rooms` rooms of a route with no branch.
    fn truncate(&mut self, rooms: usize) {
        self.links.truncate(rooms);
        self.points.truncate(rooms + 1);
    }
}

/// Shafts, with one lane between them that turns back with this chance.
fn stack(route: &mut Route, random: &mut Random, rooms: usize, shaft: Step, turns: f32) {
    let mut side = 1;
    while route.links.len() < rooms {
        route.go([(side, if random.chance(0.3) { shaft.1 / 2 } else { 0 }), shaft]);
        route.go(random.chance(0.45).then_some(shaft));
        side *= if random.chance(turns) { -1 } else { 1 };
    }
    route.truncate(rooms);
}

fn tower(route: &mut Route, random: &mut Random, rooms: usize) {
    stack(route, random, rooms, UP, 0.85);
}

fn descent(route: &mut Route, random: &mut Random, rooms: usize) {
    stack(route, random, rooms + 1, DOWN, 0.55);
}

fn escape(route: &mut Route, random: &mut Random, rooms: usize) {
    stack(route, random, rooms, UP, 0.25);
}

fn zigzag(route: &mut Route, random: &mut Random, rooms: usize) {
    let (way, mut side) = (random.sign(), 1);
    while route.links.len() < rooms {
        route.go([(side, way), (side, way * random.roll(0, 1)), (0, 2 * way)]);
        side = -side;
    }
    route.truncate(rooms);
}

fn spiral(route: &mut Route, random: &mut Random, _rooms: usize) {
    let [out, back] = random.one_of([[UP, DOWN], [DOWN, UP]]);
    let mut steps = [RIGHT, RIGHT, out, out, LEFT, LEFT, back, RIGHT];
    if random.chance(0.5) {
        steps.reverse();
    }
    route.go(steps);
}

fn wander(route: &mut Route, random: &mut Random, rooms: usize) {
    let mut last = RIGHT;
    route.go([last]);
    while route.links.len() <= rooms {
        let side = random.sign();
        last = match last {
            (0, _) => (side, random.roll(-1, 1)),
            _ if random.chance(0.35) => (last.0, random.roll(-1, 1)),
            _ => (0, 2 * side),
        };
        route.go([last]);
    }
}

/// Two lanes and a shaft, again and again, and mostly onward.
fn chase(route: &mut Route, random: &mut Random, rooms: usize) {
    let (mut side, way) = (1, random.one_of([1, 1, -1]));
    while route.links.len() < rooms {
        route.go([(side, way * random.roll(0, 1)), (side, random.roll(-1, 1)), (0, 2 * way)]);
        side *= random.one_of([1, 1, -1]);
    }
    route.truncate(rooms);
}

/// The door is beside the start, and the way round to its key ends there.
fn ring(route: &mut Route, random: &mut Random, rooms: usize) {
    let (sag, bulge) = (random.roll(0, 1), random.roll(0, 1));
    if rooms < 8 && random.chance(0.5) {
        route.go([RIGHT, UP, UP, LEFT]);
        route.keys.push(route.at);
        route.go([DOWN]);
    } else {
        route.go([(1, sag), (1, -sag), UP, (-1, -bulge)]);
        route.keys.push(route.at);
        route.go([(-1, bulge)]);
    }
    route.link(0);
    route.unlock((-1, random.roll(-1, 1)));
    route.go((rooms >= 8).then(|| random.one_of([UP, DOWN])));
}

/// The start has doors on one side, and on others the ways to their keys.
fn hub(route: &mut Route, random: &mut Random, rooms: usize) {
    let [shaft, other_shaft] = random.one_of([[UP, DOWN], [DOWN, UP]]);
    route.fetch_key([(-1, random.roll(-1, 1))]);
    route.fetch_key([shaft, (random.sign(), shaft.1 / 2 * random.roll(0, 1))]);
    if rooms >= 8 {
        route.fetch_key([other_shaft]);
    }
    route.unlock((1, random.roll(-1, 1)));
    route.go([random.one_of([UP, DOWN, RIGHT])]);
}

/// Up and then down, or with a `way` of 1 down and then up.
fn arch(route: &mut Route, random: &mut Random, rooms: usize, way: i32) {
    let mut side = |way: i32, count: usize| {
        let mut steps = vec![(1, way); count];
        let shafts = (1 + random.below(2)).min(count - 1);
        steps[1..=shafts].fill((0, 2 * way));
        steps
    };
    let (there, mut back) = (side(way, rooms / 2), side(-way, (rooms - 1) / 2));
    back.reverse();
    route.go(there.into_iter().chain([RIGHT]).chain(back));
}

fn peak(route: &mut Route, random: &mut Random, rooms: usize) {
    arch(route, random, rooms.max(7) - 1, -1);
}

fn valley(route: &mut Route, random: &mut Random, rooms: usize) {
    arch(route, random, rooms.max(7) - 1, 1);
}

/// Out, and back above or below.
fn hairpin(route: &mut Route, random: &mut Random, rooms: usize) {
    let (way, out) = (random.sign(), if rooms < 7 { 2 } else { 3 });
    route.go((0..out).map(|_| (1, way * random.roll(0, 1))));
    route.go([(0, 2 * way)]);
    route.go((0..out).map(|_| (-1, way * random.roll(0, 1))));
    route.go((2 * out + 1 < rooms).then_some((0, 2 * way)));
}
