//! How far it is to the goal for something that can fly, but not through walls or locks.

use std::collections::{HashMap, VecDeque};

use crate::level::Tile;
use crate::object::{Role, Signal};
use crate::sim::{World, spike_bounds};

pub(super) type Cell = (i32, i32);

/// Rows of open sky above the map.
const SKY: i32 = 8;
/// All charts together hold no more tiles than this.
const MAX_TILES: usize = 16_000_000;
/// What an errand or a lock that is still ahead counts for, in tiles.
pub(super) const ERRAND: u32 = 1000;
const MOST_GATES: usize = 32;
const WALL: u32 = u32::MAX;
const UNREACHED: u32 = u32::MAX - 1;

/// A chart for each set of errands done, locks opened and signals on.
#[derive(Default)]
pub(super) struct Compass {
    charts: HashMap<u64, Chart>,
    first: Option<u64>,
}

impl Compass {
    /// To `coin`, or else to the flag. `progress` has to tell one coin from another.
    pub fn distance(
        &mut self,
        world: &World,
        progress: u64,
        tile: Cell,
        coin: Option<Cell>,
    ) -> u32 {
        let first = *self.first.get_or_insert(progress);
        let full = self
            .charts
            .get(&first)
            .is_some_and(|chart| chart.steps.len() * self.charts.len() > MAX_TILES);
        let key = if full && !self.charts.contains_key(&progress) { first } else { progress };
        let chart = self.charts.entry(key).or_insert_with(|| Chart::new(world, coin));
        let steps = chart.steps[chart.index(tile)];
        let ahead = chart.errands.saturating_sub(world.memory.lasting().count() as u32);
        if steps >= UNREACHED { chart.farthest + ahead * ERRAND } else { steps + ahead * ERRAND }
    }
}

/// For any cell, the place in `path` of the one that is nearest to it, going round walls.
pub(super) fn nearest(world: &World, path: impl Iterator<Item = Cell>) -> impl Fn(Cell) -> u32 {
    let mut chart = Chart::survey(world).0;
    // Doors will have been opened by the time that they matter.
    for (column, row) in
        (0..chart.rows).flat_map(|row| (0..chart.columns).map(move |column| (column, row)))
    {
        let index = chart.index((column, row));
        chart.steps[index] =
            if world.level().tile(column, row) == Tile::Solid { WALL } else { UNREACHED };
    }
    chart.spread(path.zip(0..).collect(), 0);
    move |cell| chart.steps[chart.index(cell)]
}

#[derive(Default)]
struct Landmarks {
    flags: Vec<Cell>,
    errands: Vec<Cell>,
    /// Those whose signals are off.
    senders: Vec<(Cell, Signal)>,
    gates: Vec<Gate>,
}

/// A wall that a signal takes away, by its corners.
struct Gate {
    first: [i32; 2],
    last: [i32; 2],
    signal: Signal,
}

struct Chart {
    columns: i32,
    rows: i32,
    steps: Vec<u32>,
    farthest: u32,
    errands: u32,
}

impl Chart {
    fn new(world: &World, coin: Option<Cell>) -> Self {
        let (mut chart, Landmarks { flags, errands, senders, mut gates }) = Self::survey(world);
        // Of several gates in a row, each that is opened has to count as headway.
        let is_untried = |gate: &&Gate| world.memory.spell(gate.signal).until == 0;
        let untried = gates.iter().filter(is_untried).count() as u32;
        // Where there is no way to the goal yet, the way leads to the switch of a gate that is in
        // the way, or to an errand, or else to any switch.
        for sources in [coin.map_or(flags, |coin| vec![coin]), errands] {
            chart.flood(&sources, chart.farthest);
            while let Some((steps, place)) = chart.nearest_of(&gates) {
                let signal = gates.swap_remove(place).signal;
                let switches =
                    senders.iter().filter(|sender| sender.1 == signal).map(|sender| sender.0);
                chart.flood(&Vec::from_iter(switches), steps + ERRAND * untried.max(1));
            }
        }
        let first = chart.farthest + ERRAND * (senders.len() as u32).min(ERRAND);
        chart.flood(&Vec::from_iter(senders.iter().map(|sender| sender.0)), first);
        chart
    }

    /// The steps to the nearest gate that has been reached, and its place among `gates`.
    fn nearest_of(&self, gates: &[Gate]) -> Option<(u32, usize)> {
        let reached = |(place, gate)| Some((self.nearest_beside(gate)?, place));
        gates.iter().enumerate().filter_map(reached).min()
    }

    /// The least steps of any charted cell around a gate.
    fn nearest_beside(&self, Gate { first, last, .. }: &Gate) -> Option<u32> {
        let rows = (first[1] - 1).max(-SKY)..=(last[1] + 1).min(self.rows - 1);
        let columns = (first[0] - 1).max(0)..=(last[0] + 1).min(self.columns - 1);
        let cells = rows.flat_map(|row| columns.clone().map(move |column| (column, row)));
        cells.map(|cell| self.steps[self.index(cell)]).filter(|&steps| steps < UNREACHED).min()
    }

    /// A chart with only its walls, and what there is to head for.
    fn survey(world: &World) -> (Self, Landmarks) {
        let level = world.level();
        // A level without a map has no goal either, so the map is all that needs charting.
        let (columns, rows) = (level.map.columns.max(1), level.map.rows.max(1));
        let steps = vec![UNREACHED; (columns * (rows + SKY)) as usize];
        let mut chart = Self { columns, rows, steps, farthest: 0, errands: 0 };

        let mut found = Landmarks::default();
        let mut everywhere = level.bounds();
        everywhere.min.y = Tile::bounds(0, -SKY).min.y;
        for (column, row, tile) in level.tiles_in(everywhere) {
            if tile == Tile::Goal {
                found.flags.push((column, row));
            } else if tile == Tile::Solid || spike_bounds(column, row, tile).is_some() {
                chart.wall((column, row));
            }
        }
        for now in (0..world.stage.objects.len() as u32)
            .map(|id| world.memory.moment(&world.stage, id, world.tick() + 1))
        {
            let (rect, role, untouched) =
                (now.object.rect(0.0), now.object.rules().role(), now.mark.is_none());
            let [first, last] =
                [rect.min + 1.0, rect.max - 1.0].map(|corner| corner.to_array().map(Tile::index));
            let middle = (Tile::index(rect.center().x), Tile::index(rect.center().y));
            chart.errands += u32::from(matches!(role, Role::Errand | Role::Lock(_)));
            match role {
                Role::Errand if untouched => found.errands.push(middle),
                Role::Sender(signal) if world.memory.spell(signal).until <= world.tick() => {
                    found.senders.push((middle, signal))
                }
                Role::Lock(color) if world.keys.count(color) > 0 => {}
                Role::Lock(_) | Role::Wall if !now.object.travels() && !now.is_gone() => {
                    let signal =
                        now.object.wiring.unless.filter(|_| found.gates.len() < MOST_GATES);
                    found.gates.extend(signal.map(|signal| Gate { first, last, signal }));
                    for row in first[1].max(-SKY)..=last[1].min(rows - 1) {
                        (first[0].max(0)..=last[0].min(columns - 1))
                            .for_each(|column| chart.wall((column, row)));
                    }
                }
                _ => {}
            }
        }
        (chart, found)
    }

    fn index(&self, (column, row): Cell) -> usize {
        ((row.clamp(-SKY, self.rows - 1) + SKY) * self.columns + column.clamp(0, self.columns - 1))
            as usize
    }

    fn wall(&mut self, tile: Cell) {
        let index = self.index(tile);
        self.steps[index] = WALL;
    }

    fn flood(&mut self, sources: &[Cell], first: u32) {
        self.spread(sources.iter().map(|&tile| (tile, first)).collect(), 1);
    }

    /// Spreads numbers over what has not been reached, adding `cost` with each step.
    fn spread(&mut self, mut queue: VecDeque<(Cell, u32)>, cost: u32) {
        while let Some(((column, row), steps)) = queue.pop_front() {
            let index = self.index((column, row));
            if self.steps[index] == UNREACHED {
                (self.steps[index], self.farthest) = (steps, self.farthest.max(steps));
                queue.extend(
                    [(1, 0), (-1, 0), (0, 1), (0, -1)]
                        .map(|(x, y)| ((column + x, row + y), steps + cost)),
                );
            }
        }
    }
}
