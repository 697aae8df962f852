//! How far it is to the goal for something that can fly, but not through walls or locks.
//!
//! A chart is flooded only as far as it is asked about, so that a search for a coin nearby costs the
//! same in a level of any size.

use std::collections::HashMap;

use super::grid::{PagedGrid, SKY};
use crate::level::{Level, Tile};
use crate::object::{PathRole, Signal};
use crate::sim::{World, spike_bounds};
use crate::util::flood_fill::FloodFill;

use crate::util::units::TilePos;

/// All charts together hold no more tiles than this.
const MAX_TILES: usize = 16_000_000;
/// What an errand or a lock that is still ahead counts for, in tiles.
pub(super) const SUBGOAL_COST: u32 = 1000;
const MOST_GATES: usize = 32;
const WALL: u32 = u32::MAX;
const UNREACHED: u32 = u32::MAX - 1;

pub(super) struct Heuristic {
    terrain: Terrain,
    /// One for each set of errands done, locks opened and signals on.
    maps: HashMap<u64, DistanceMap>,
    first: Option<u64>,
    /// The newest chart that leads to the flag. That is far, so the next search gets it as `spare`.
    to_flag: Option<u64>,
    spare: Option<DistanceMap>,
}

/// What all charts of a level have in common.
struct Terrain {
    walls: PagedGrid,
    flags: Vec<TilePos>,
    /// The objects that open or close a way.
    objects: Vec<u32>,
}

impl Heuristic {
    pub fn new(start: &World) -> Self {
        let level = start.level();
        let walls = grid(level, |(column, row), tile| {
            tile == Tile::Solid || spike_bounds(column, row, tile).is_some()
        });
        let flags = level.tiles_in(level.bounds()).filter(|tile| tile.2 == Tile::Goal);
        let objects = (0..start.statics.objects.len() as u32).filter(|&id| {
            !matches!(
                start.statics.object(id).rules().path_role(),
                PathRole::Neutral | PathRole::Hazard
            )
        });
        let flags = flags.map(|(column, row, _)| (column, row)).collect();
        let terrain = Terrain { walls, flags, objects: objects.collect() };
        Self { terrain, maps: HashMap::new(), first: None, to_flag: None, spare: None }
    }

    /// Makes ready for a new search.
    pub fn clear(&mut self) {
        let to_flag = self.to_flag.take().and_then(|key| self.maps.remove(&key));
        self.spare = to_flag.or(self.spare.take());
        (self.maps, self.first) = (HashMap::new(), None);
    }

    /// To `coin`, or else to the flag. `progress` has to tell one coin from another.
    pub fn distance(
        &mut self,
        world: &World,
        progress: u64,
        tile: TilePos,
        coin: Option<TilePos>,
    ) -> u32 {
        let first = *self.first.get_or_insert(progress);
        let full = self.terrain.walls.area() * self.maps.len() > MAX_TILES;
        let key = if full && !self.maps.contains_key(&progress) { first } else { progress };
        let map = self.maps.entry(key).or_insert_with(|| {
            let Terrain { walls, flags, objects } = &self.terrain;
            let obstacles = Obstacles::of(world, objects);
            if let Some(coin) = coin {
                return DistanceMap::new(walls.clone(), obstacles, &[coin]);
            }
            self.to_flag = Some(key);
            let spare = self.spare.take_if(|spare| spare.obstacles == obstacles);
            spare.unwrap_or_else(|| DistanceMap::new(walls.clone(), obstacles, flags))
        });
        let ahead =
            map.obstacles.subgoals.saturating_sub(world.object_states.permanent().count() as u32);
        let PagedGrid { columns, rows, .. } = self.terrain.walls;
        let steps = match map.flood.steps.get(tile) {
            // A place in a wall counts as the farthest. To find that for each coin costs too much.
            WALL if coin.is_some() => map.flood.farthest.max((columns + rows) as u32),
            _ => map.steps_from(tile),
        };
        steps + ahead * SUBGOAL_COST
    }
}

/// For any cell, the place in `path` of the one that is nearest to it, going round walls.
pub(super) fn nearest(
    world: &World,
    path: impl Iterator<Item = TilePos>,
) -> impl Fn(TilePos) -> u32 {
    // Doors will have been opened by the time that they matter.
    let walls = grid(world.level(), |_, tile| tile == Tile::Solid);
    let mut flood = DistanceField::over(walls);
    flood.queue.0.extend(path.zip(0..));
    while flood.advance(0) {}
    move |cell| flood.steps.get(cell)
}

/// The level's walls, with nothing reached yet.
fn grid(level: &Level, is_wall: impl Fn(TilePos, Tile) -> bool) -> PagedGrid {
    // A level without a map has no goal either, so the map is all that needs charting.
    PagedGrid::new(level.map.columns.max(1), level.map.rows.max(1), |(column, row)| {
        if is_wall((column, row), level.tile(column, row)) { WALL } else { UNREACHED }
    })
}

/// What a world's objects add to the terrain.
#[derive(Default, PartialEq)]
struct Obstacles {
    walls: Vec<Corners>,
    /// The walls that a signal takes away.
    gates: Vec<(Corners, Signal)>,
    /// Of several gates in a row, each that is opened has to count as headway.
    untried_gates: u32,
    /// Those that are still to do.
    pickups: Vec<TilePos>,
    /// Errands and locks, done or not.
    subgoals: u32,
    /// Those whose signals are off.
    switches: Vec<(TilePos, Signal)>,
}

/// The first and the last cell of a box.
type Corners = [[i32; 2]; 2];

impl Obstacles {
    fn of(world: &World, objects: &[u32]) -> Self {
        let mut found = Self::default();
        for &id in objects {
            let now = world.object_states.snapshot(&world.statics, id, world.tick() + 1);
            let (rect, path_role, untouched) =
                (now.object.rect(0.0), now.object.rules().path_role(), now.state.is_none());
            let corners =
                [rect.min + 1.0, rect.max - 1.0].map(|corner| corner.to_array().map(Tile::index));
            let middle = (Tile::index(rect.center().x), Tile::index(rect.center().y));
            found.subgoals += u32::from(matches!(path_role, PathRole::Pickup | PathRole::Lock(_)));
            match path_role {
                PathRole::Pickup if untouched => found.pickups.push(middle),
                PathRole::Switch(signal)
                    if world.object_states.signal(signal).until <= world.tick() =>
                {
                    found.switches.push((middle, signal))
                }
                PathRole::Lock(color) if world.keys.count(color) > 0 => {}
                PathRole::Lock(_) | PathRole::Wall if !now.object.travels() && !now.is_gone() => {
                    let signal =
                        now.object.wiring.unless.filter(|_| found.gates.len() < MOST_GATES);
                    found.gates.extend(signal.map(|signal| (corners, signal)));
                    found.walls.push(corners);
                }
                _ => {}
            }
        }
        let untried =
            found.gates.iter().filter(|gate| world.object_states.signal(gate.1).until == 0);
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

    /// Where there is no way to the goal yet, the way leads to the switch of a gate that is in the
    /// way, or to an errand, or else to any switch.
    fn add_detours(&mut self) {
        let Self {
            obstacles: Obstacles { switches: senders, pickups: errands, gates, untried_gates, .. },
            flood,
            ..
        } = self;
        let mut gates = gates.clone();
        for sources in [&[][..], errands] {
            flood.fill(sources.iter().copied(), flood.farthest);
            while let Some((steps, place)) = flood.nearest_of(&gates) {
                let signal = gates.swap_remove(place).1;
                let switches =
                    senders.iter().filter(|sender| sender.1 == signal).map(|sender| sender.0);
                flood.fill(switches, steps + SUBGOAL_COST * (*untried_gates).max(1));
            }
        }
        let first = flood.farthest + SUBGOAL_COST * (senders.len() as u32).min(SUBGOAL_COST);
        flood.fill(senders.iter().map(|sender| sender.0), first);
        self.is_complete = true;
    }
}

/// A breadth-first search that can be left off and taken up again.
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

    /// Spreads from `sources`, which count as `first`, over all that has not been reached.
    fn fill(&mut self, sources: impl Iterator<Item = TilePos>, first: u32) {
        self.queue.0.extend(sources.map(|cell| (cell, first)));
        while self.advance(1) {}
    }

    /// The steps to the nearest gate that has been reached, and its place among `gates`.
    fn nearest_of(&self, gates: &[(Corners, Signal)]) -> Option<(u32, usize)> {
        let reached = |(gate, place): (&(_, _), _)| Some((self.nearest_beside(gate.0)?, place));
        gates.iter().zip(0..).filter_map(reached).min()
    }

    /// The least steps of any charted cell around a box.
    fn nearest_beside(&self, [first, last]: Corners) -> Option<u32> {
        let rows = (first[1] - 1).max(-SKY)..=(last[1] + 1).min(self.steps.rows - 1);
        let columns = (first[0] - 1).max(0)..=(last[0] + 1).min(self.steps.columns - 1);
        let cells = rows.flat_map(|row| columns.clone().map(move |column| (column, row)));
        cells.map(|cell| self.steps.get(cell)).filter(|&steps| steps < UNREACHED).min()
    }
}
