//! A route in tiles: where each landing lies, and so how large the rooms between them are.

use std::ops::Range;

use super::dice::{Dice, Stream};
use super::pieces::RoomKind;
use super::plan::Plan;
use super::shape::{Link, Route};
use super::style::Ground;
use crate::sim::Random;

/// The rows that a room may use over its highest floor, and under its lowest.
const ABOVE: i32 = 11;
const BELOW: i32 = 8;
const CLIMB_HEIGHTS: Range<i32> = 16..29;
/// Those that divide into falls of six or seven rows: enough to jump in, and not too far to see.
const DROP_HEIGHTS: [Range<i32>; 2] = [18..22, 24..29];
/// Half the width of a landing that has no shaft.
const HALF_LANDING: i32 = 4;
const MAX_TRIES: usize = 2_000;

/// Safe, level ground at which rooms meet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    /// The column right of the middle, and the first row of the floor.
    pub x: i32,
    pub y: i32,
    pub half_width: i32,
}

impl Landing {
    /// The last column on this side.
    pub fn edge(&self, side: i32) -> i32 {
        if side > 0 { self.x + self.half_width - 1 } else { self.x - self.half_width }
    }
}

pub(super) struct Layout {
    /// The first is the start.
    pub landings: Vec<Landing>,
    /// In the order of play.
    pub rooms: Vec<Link>,
    /// The landings that have a key.
    pub keys: Vec<usize>,
    /// For each room, whether it is closed to the sky.
    pub roofs: Vec<bool>,
    /// The seed for what goes in the rooms.
    pub seed: u64,
}

impl Layout {
    /// Each `number` gives another.
    pub fn new(plan: &Plan, number: u64) -> Option<Self> {
        let mut random = Stream::Layout(number).of(plan.recipe.seed);
        let rooms = 6 + plan.recipe.difficulty as usize / 2 + random.below(2);
        (0..MAX_TRIES).find_map(|_| {
            let mut route = Route::new();
            (plan.shape.lay)(&mut route, &mut random, rooms);
            let mut layout = Self::on_grid(route, plan, &mut random);
            layout.is_sound().then(|| layout.vary_heights(&mut random))?;
            (layout.is_tall() || !plan.shape.is_tall).then_some(layout)
        })
    }

    /// Gives each column of the grid a width, and each row a height.
    fn on_grid(route: Route, plan: &Plan, random: &mut Random) -> Self {
        let Route { points, links, keys, .. } = route;
        let ends = |link: &Link| [points[link.from], points[link.to]];
        let is_shaft = |link: &&Link| ends(link)[0].0 == ends(link)[1].0;
        let [left, top] = [|it: &(i32, i32)| it.0, |it: &(i32, i32)| it.1]
            .map(|axis| points.iter().map(axis).min().unwrap_or(0));

        let stretch = plan.recipe.twist.map_or(0, |twist| (twist.reach() * 8.0) as i32 - 8);
        let longest = if plan.shape.is_tall { 40 } else { 50 };
        let (mut x, mut columns) = (0, Vec::new());
        for column in left..=left + points.len() as i32 {
            let has_ramp = links
                .iter()
                .map(ends)
                .any(|[a, b]| a.0.max(b.0) == column && a.0 != b.0 && a.1 != b.1);
            let has_shaft = links.iter().filter(is_shaft).any(|link| ends(link)[0].0 == column);
            let half_width = if has_shaft { random.roll(6, 10) } else { HALF_LANDING };
            x += random.roll(30, longest) + if has_ramp { 9 } else { 0 } + stretch + half_width;
            columns.push((x, half_width));
            x += half_width;
        }
        let mut y = 0;
        let rows = Vec::from_iter((0..=2 * points.len()).map(|_| {
            y += random.roll(10, 13);
            y
        }));

        let facing = if random.chance(0.6) { 1 } else { -1 };
        let landing = |(index, &(column, row)): (usize, &(i32, i32))| {
            let (x, half_width) = columns[(column - left) as usize];
            let has_shaft =
                links.iter().filter(is_shaft).any(|it| it.from == index || it.to == index);
            let half_width = match (has_shaft, index) {
                (true, _) => half_width,
                // The start has room to get going.
                (false, 0) => HALF_LANDING + 2,
                (false, _) => HALF_LANDING,
            };
            Landing { x: facing * x, y: rows[(row - top) as usize], half_width }
        };
        let landings = points.iter().enumerate().map(landing).collect();
        // A roof behind the doors keeps anyone from going round them, and one in a chase holds the flood.
        let doors = links.iter().position(|link| link.has_doors).unwrap_or(usize::MAX);
        let has_roof = |(index, link)| {
            random.chance(plan.style.roofs)
                || index >= doors
                || (plan.shape.is_chase && is_shaft(&link))
        };
        let roofs = links.iter().enumerate().map(has_roof).collect();
        Self { landings, rooms: links, keys, roofs, seed: random.below(1 << 30) as u64 }
    }

    /// Moves landings off the rows of the grid, where there is room.
    fn vary_heights(&mut self, random: &mut Random) {
        for index in (0..self.landings.len()).cycle().take(2 * self.landings.len()) {
            let shift = random.roll(-3, 3);
            self.landings[index].y += shift;
            if !self.is_sound() {
                self.landings[index].y -= shift;
            }
        }
    }

    pub fn ends(&self, room: &Link) -> [Landing; 2] {
        [self.landings[room.from], self.landings[room.to]]
    }

    /// A shaft that is crossed both ways is a climb, whichever way comes first.
    pub fn kind(&self, room: &Link) -> RoomKind {
        match self.ends(room) {
            [from, to] if from.x != to.x => RoomKind::Lane,
            [from, to] if from.y < to.y && !room.is_two_way => RoomKind::Drop,
            _ => RoomKind::Climb,
        }
    }

    /// The columns and rows that a room may use. A shaft's include its landings.
    fn bounds(&self, room: &Link) -> [Range<i32>; 2] {
        let [mut a, mut b] = self.ends(room);
        if a.x > b.x {
            (a, b) = (b, a);
        }
        let columns = match self.kind(room) {
            RoomKind::Lane => a.edge(1) + 1..b.edge(-1),
            _ => a.edge(-1)..a.edge(1) + 1,
        };
        [columns, a.y.min(b.y) - ABOVE..a.y.max(b.y) + BELOW]
    }

    /// Whether no room is too steep, too tall or too low, and none runs into another.
    fn is_sound(&self) -> bool {
        let has_good_size = |room: &Link| {
            let [from, to] = self.ends(room);
            let rise = (from.y - to.y).abs();
            match self.kind(room) {
                RoomKind::Lane => rise + 26 <= self.bounds(room)[0].len() as i32,
                RoomKind::Climb => CLIMB_HEIGHTS.contains(&rise),
                RoomKind::Drop => DROP_HEIGHTS.iter().any(|heights| heights.contains(&rise)),
            }
        };
        let collide = |a: &Link, b: &Link| {
            let ([a_columns, a_rows], [b_columns, b_rows]) = (self.bounds(a), self.bounds(b));
            let are_joined = [a.from, a.to].iter().any(|end| [b.from, b.to].contains(end));
            let gap = |a: Range<i32>, b: Range<i32>| (a.start - b.end).max(b.start - a.end);
            let is_lane = [a, b].map(|room| self.kind(room) == RoomKind::Lane);
            // Rooms that do not meet need space for their landings and a wall as well.
            let margin = if !are_joined { 10 } else { 0 };
            (!are_joined || is_lane == [true; 2])
                && gap(a_columns, b_columns) < margin
                && gap(a_rows, b_rows) < 0
        };
        self.rooms.iter().enumerate().all(|(index, room)| {
            has_good_size(room) && !self.rooms[..index].iter().any(|other| collide(room, other))
        })
    }

    /// Whether the map will be more than half as tall as it is wide, whatever lies around the rooms.
    fn is_tall(&self) -> bool {
        let span = |axis: fn(&Landing) -> i32| {
            let all = self.landings.iter().map(axis);
            all.clone().max().unwrap_or(0) - all.min().unwrap_or(0)
        };
        2 * (span(|it| it.y) + 22) > span(|it| it.x) + 48
    }

    /// Whether a pit in this lane can be open at the bottom: no other room lies under it.
    pub fn is_over_nothing(&self, index: usize, ground: Ground) -> bool {
        let [columns, rows] = self.bounds(&self.rooms[index]);
        let is_under = |(other, room): (usize, &Link)| {
            let [other_columns, other_rows] = self.bounds(room);
            let overlap =
                other_columns.start < columns.end + 8 && columns.start < other_columns.end + 8;
            other != index && overlap && other_rows.end > rows.end + BELOW
        };
        let is_lowest = self.landings.iter().all(|landing| landing.y < rows.end + BELOW);
        let is_open = !matches!(ground, Ground::Solid | Ground::Sea) && !self.roofs[index];
        // A long fall is a long wait for the next try.
        is_open && is_lowest && !self.rooms.iter().enumerate().any(is_under)
    }
}
