//! The search's heuristic: the distance to the goal for something that flies, but not through walls
//! or locks. A distance map is filled lazily, only as far as it is queried, so that a search for a
//! coin nearby costs the same in a level of any size.

use std::collections::HashMap;

use super::grid::{PagedGrid, SKY};
use crate::geom::Rect;
use crate::level::{Level, TILE, Tile};
use crate::object::{Behaviour, Kind, ObjectSnapshot, PathRole, Signal};
use crate::sim::{World, spike_bounds};
use crate::util::flood_fill::FloodFill;
use crate::util::units::TilePos;

/// The most tiles in all distance maps together.
const MAX_TILES: usize = 16_000_000;
/// The cost, in tiles, of each pickup or lock that is still ahead.
pub(super) const SUBGOAL_COST: u32 = 1000;
/// A switch that holds for no more ticks than this is taken to need a body on it.
const PLATE_HOLD: u32 = 30;
const MAX_GATES: usize = 32;
const WALL: u32 = u32::MAX;
const UNREACHED: u32 = u32::MAX - 1;

pub(super) struct Heuristic {
    walls: PagedGrid,
    flags: Vec<TilePos>,
    /// The ids of the objects that open or block a path.
    objects: Vec<u32>,
    has_boss: bool,
    /// A map for each `progress`: a set of pickups taken, locks opened and signals on.
    maps: HashMap<u64, DistanceMap>,
    /// The key of the first map, which stands in for new ones once `MAX_TILES` is reached.
    first: Option<u64>,
    /// The key of the newest map to the flag. It is costly, so the next search gets it as `spare`.
    to_flag: Option<u64>,
    spare: Option<DistanceMap>,
}

impl Heuristic {
    pub fn new(start: &World) -> Self {
        let level = start.level();
        let walls = grid(level, |(column, row), tile| {
            tile == Tile::Solid || spike_bounds(column, row, tile).is_some()
        });
        let flags = level.tiles_in(level.bounds()).filter(|tile| tile.2 == Tile::Goal);
        let objects = (0..start.statics.objects.len() as u32).filter(|&id| {
            let role = start.statics.object(id).rules().path_role();
            !matches!(role, PathRole::Neutral | PathRole::Hazard)
                || start.statics.object(id).kind == Kind::Boss
        });
        let flags = flags.map(|(column, row, _)| (column, row)).collect();
        let (objects, maps) = (objects.collect(), HashMap::new());
        let has_boss = level.objects.iter().any(|object| object.kind == Kind::Boss);
        Self { walls, flags, objects, has_boss, maps, first: None, to_flag: None, spare: None }
    }

    /// Resets for a new search.
    pub fn clear(&mut self) {
        let to_flag = self.to_flag.take().and_then(|key| self.maps.remove(&key));
        self.spare = to_flag.or(self.spare.take());
        (self.maps, self.first) = (HashMap::new(), None);
    }

    /// The cost of each pressure plate that has no loose body on it: the player's way to a body, and
    /// that body's way to the plate. Only those count whose tile `matters`.
    pub fn bare_plates(&self, world: &World, matters: impl Fn(TilePos) -> bool) -> u32 {
        let tiles = |from: Rect, to: Rect| {
            ((from.center() - to.center()).abs().element_sum() / TILE) as u32
        };
        let cost = |&id: &u32| {
            let plate = world.colliders().snapshot(id);
            let Behaviour::Switch(switch) = &plate.object.behaviour else { return None };
            let tile = plate.rect.center().to_array().map(Tile::index).into();
            switch.hold().filter(|&hold| hold <= PLATE_HOLD && matters(tile))?;
            let cost = |rect: Rect| match rect.intersects(plate.rect) {
                true => 0,
                false => {
                    4 * SUBGOAL_COST + 4 * tiles(rect, plate.rect) + 2 * tiles(world.body(), rect)
                }
            };
            world.bodies().iter().map(|body| cost(body.rect)).min()
        };
        if world.bodies().is_empty() { 0 } else { self.objects.iter().filter_map(cost).sum() }
    }

    /// The cost of the hits that each boss still takes, if beating it sends a signal, with the way to the
    /// switch that hurts it.
    pub fn bosses(&self, world: &World) -> u32 {
        let all = || self.objects.iter().map(|&id| world.colliders().snapshot(id));
        let cost = |snapshot: ObjectSnapshot| {
            let Behaviour::Boss(boss) = &snapshot.object.behaviour else { return None };
            let left = boss.signal.map(|_| boss.health_left(&snapshot)).filter(|&left| left > 0)?;
            let role = boss.hurt_by.map(PathRole::Switch);
            let switches =
                all().filter(|it| !it.is_gone() && Some(it.object.rules().path_role()) == role);
            let way =
                switches.map(|it| it.rect.center().distance(world.body().center()) as u32).min();
            Some(left * 8 * SUBGOAL_COST + way.unwrap_or(0) / 2)
        };
        if self.has_boss { all().filter_map(cost).sum() } else { 0 }
    }

    /// The distance from `tile` to `coin`, or else to the flag. `progress` must differ by coin.
    pub fn distance(
        &mut self,
        world: &World,
        progress: u64,
        tile: TilePos,
        coin: Option<TilePos>,
    ) -> u32 {
        let first = *self.first.get_or_insert(progress);
        let full = self.walls.area() * self.maps.len() > MAX_TILES;
        let key = if full && !self.maps.contains_key(&progress) { first } else { progress };
        let map = self.maps.entry(key).or_insert_with(|| {
            let obstacles = Obstacles::of(world, &self.objects);
            if let Some(coin) = coin {
                return DistanceMap::new(self.walls.clone(), obstacles, &[coin]);
            }
            self.to_flag = Some(key);
            let spare = self.spare.take_if(|spare| spare.obstacles == obstacles);
            spare.unwrap_or_else(|| DistanceMap::new(self.walls.clone(), obstacles, &self.flags))
        });
        let ahead =
            map.obstacles.subgoals.saturating_sub(world.object_states.permanent().count() as u32);
        let PagedGrid { columns, rows, .. } = self.walls;
        let steps = match map.flood.steps.get(tile) {
            // A tile in a wall counts as the farthest. A full fill for each coin is too slow.
            WALL if coin.is_some() => map.flood.farthest.max((columns + rows) as u32),
            _ => map.steps_from(tile),
        };
        steps + ahead * SUBGOAL_COST
    }
}

/// For each tile, the index of the nearest tile of `path`, going round walls.
pub(super) fn nearest_on_path(level: &Level, path: impl Iterator<Item = TilePos>) -> PagedGrid {
    // Doors will have been opened by the time that they matter.
    let walls = grid(level, |_, tile| tile == Tile::Solid);
    let mut flood = DistanceField::over(walls);
    flood.queue.0.extend(path.zip(0..));
    while flood.advance(0) {}
    flood.steps
}

/// The level's walls, with nothing reached yet.
fn grid(level: &Level, is_wall: impl Fn(TilePos, Tile) -> bool) -> PagedGrid {
    // A level without a map has no goal either, so the grid need only cover the map.
    PagedGrid::new(level.map.columns.max(1), level.map.rows.max(1), |(column, row)| {
        if is_wall((column, row), level.tile(column, row)) { WALL } else { UNREACHED }
    })
}

/// What a world's objects add to the level's walls.
#[derive(Default, PartialEq)]
struct Obstacles {
    walls: Vec<Corners>,
    /// The walls that a signal removes.
    gates: Vec<(Corners, Signal)>,
    /// Gates that were never opened. Opening each of several in a row must count as progress.
    untried_gates: u32,
    /// The pickups that have not been taken.
    pickups: Vec<TilePos>,
    /// How many pickups and locks there are, done or not.
    subgoals: u32,
    /// The switches whose signals are off.
    switches: Vec<(TilePos, Signal)>,
}

/// The first and the last cell of a box.
type Corners = [[i32; 2]; 2];

impl Obstacles {
    fn of(world: &World, objects: &[u32]) -> Self {
        let (mut found, states) = (Self::default(), &world.object_states);
        for &id in objects {
            let snapshot = states.snapshot(&world.statics, id, world.tick() + 1);
            let object = snapshot.object;
            let (rect, path_role) = (object.rect(0.0), object.rules().path_role());
            let corners =
                [rect.min + 1.0, rect.max - 1.0].map(|corner| corner.to_array().map(Tile::index));
            // A boss is the switch of the signal that beating it sends.
            let path_role = match &object.behaviour {
                Behaviour::Boss(boss) => boss.signal.map_or(path_role, PathRole::Switch),
                _ => path_role,
            };
            let middle = (Tile::index(rect.center().x), Tile::index(rect.center().y));
            found.subgoals += u32::from(matches!(path_role, PathRole::Pickup | PathRole::Lock(_)));
            match path_role {
                PathRole::Pickup if snapshot.state.is_none() => found.pickups.push(middle),
                PathRole::Switch(signal) if states.signal(signal).until <= world.tick() => {
                    found.switches.push((middle, signal))
                }
                PathRole::Lock(color) if world.keys.count(color) > 0 => {}
                PathRole::Lock(_) | PathRole::Wall if !object.travels() && !snapshot.is_gone() => {
                    let signal = object.wiring.unless.filter(|_| found.gates.len() < MAX_GATES);
                    found.gates.extend(signal.map(|signal| (corners, signal)));
                    found.walls.push(corners);
                }
                _ => {}
            }
        }
        let untried = found.gates.iter().filter(|gate| states.signal(gate.1).until == 0);
        Self { untried_gates: untried.count() as u32, ..found }
    }
}

struct DistanceMap {
    obstacles: Obstacles,
    flood: DistanceField,
    is_complete: bool,
}

impl DistanceMap {
    fn new(mut walls: PagedGrid, obstacles: Obstacles, goals: &[TilePos]) -> Self {
        for [first, last] in &obstacles.walls {
            for row in first[1].max(-SKY)..=last[1].min(walls.rows - 1) {
                (first[0].max(0)..=last[0].min(walls.columns - 1))
                    .for_each(|column| walls.set((column, row), WALL));
            }
        }
        let mut flood = DistanceField::over(walls);
        flood.queue.0.extend(goals.iter().map(|&goal| (goal, 0)));
        Self { obstacles, flood, is_complete: false }
    }

    fn steps_from(&mut self, cell: TilePos) -> u32 {
        while !self.is_complete && self.flood.steps.get(cell) >= UNREACHED {
            if !self.flood.advance(1) {
                self.add_detours();
            }
        }
        self.flood.steps.get(cell).min(self.flood.farthest)
    }

    /// Fills the tiles that are cut off from the goal. They lead to the switch of a gate that
    /// blocks the path, or to a pickup, or else to any switch.
    fn add_detours(&mut self) {
        let Obstacles { switches, pickups, gates, untried_gates, .. } = &self.obstacles;
        let (flood, mut gates) = (&mut self.flood, gates.clone());
        for sources in [&[][..], pickups] {
            flood.fill(sources.iter().copied(), flood.farthest);
            while let Some((steps, index)) = flood.nearest_gate(&gates) {
                let signal = gates.swap_remove(index).1;
                let openers = switches.iter().filter(|it| it.1 == signal).map(|it| it.0);
                flood.fill(openers, steps + SUBGOAL_COST * (*untried_gates).max(1));
            }
        }
        let first = flood.farthest + SUBGOAL_COST * (switches.len() as u32).min(SUBGOAL_COST);
        flood.fill(switches.iter().map(|switch| switch.0), first);
        self.is_complete = true;
    }
}

/// A breadth-first search that can be paused and resumed.
struct DistanceField {
    steps: PagedGrid,
    queue: FloodFill<u32>,
    farthest: u32,
}

impl DistanceField {
    fn over(walls: PagedGrid) -> Self {
        Self { steps: walls, queue: FloodFill([].into()), farthest: 0 }
    }

    /// Takes the next cell in the queue, if there is one. Its neighbours are `cost` further.
    fn advance(&mut self, cost: u32) -> bool {
        self.queue.step(|tile, steps| {
            (self.steps.get(tile) == UNREACHED).then(|| {
                self.steps.set(tile, steps);
                self.farthest = self.farthest.max(steps);
                steps + cost
            })
        })
    }

    /// Fills all unreached tiles from `sources`, whose distance is `first`.
    fn fill(&mut self, sources: impl Iterator<Item = TilePos>, first: u32) {
        self.queue.0.extend(sources.map(|cell| (cell, first)));
        while self.advance(1) {}
    }

    /// The steps to the nearest gate that has been reached, and its index in `gates`.
    fn nearest_gate(&self, gates: &[(Corners, Signal)]) -> Option<(u32, usize)> {
        let reached = |(gate, index): (&(_, _), _)| Some((self.nearest_beside(gate.0)?, index));
        gates.iter().zip(0..).filter_map(reached).min()
    }

    /// The fewest steps of any reached tile around a box.
    fn nearest_beside(&self, [first, last]: Corners) -> Option<u32> {
        let rows = (first[1] - 1).max(-SKY)..=(last[1] + 1).min(self.steps.rows - 1);
        let columns = (first[0] - 1).max(0)..=(last[0] + 1).min(self.steps.columns - 1);
        let cells = rows.flat_map(|row| columns.clone().map(move |column| (column, row)));
        cells.map(|cell| self.steps.get(cell)).filter(|&steps| steps < UNREACHED).min()
    }
}
