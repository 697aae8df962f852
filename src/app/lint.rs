//! Warnings that it takes the rules to find.

use std::collections::BTreeSet;

use crate::geom::Rect;
use crate::level::{Level, Problem, TILE, Tile};
use crate::object::{Behaviour, PathRole};
use crate::sim::patrol::Floor;
use crate::sim::{Input, State, World};
use crate::util::flood_fill::flood_fill;

/// Nobody reacts to a death that comes this soon, in ticks.
const AT_ONCE: u32 = 30;
const LONGEST_FALL: u32 = 600;
/// No more places than this are tried, and no more faults of one kind reported.
const MOST_PLACES: usize = 100;
const MOST_FAULTS: usize = 10;

impl World {
    /// The level's own warnings, and what else is odd about it at its start.
    pub(crate) fn warnings(&self) -> Vec<Problem> {
        let level = self.level();
        let cells = |wanted| {
            let tiles = (level.map.count(wanted) > 0).then(|| level.tiles_in(level.bounds()));
            tiles
                .into_iter()
                .flatten()
                .filter(move |tile| tile.2 == wanted)
                .map(|tile| (tile.0, tile.1))
        };
        let mut warnings = level.warnings().to_vec();
        if self.clone().is_doomed() {
            let message = "a player who does nothing at the start dies at once";
            warnings.push(Problem::at(&level.text, level.offsets.start, message));
        }
        for cell in cells(Tile::Checkpoint).take(MOST_PLACES) {
            let mut world = self.clone();
            world.place_player(level.standing_in(Tile::bounds(cell.0, cell.1)).min);
            if world.is_doomed() {
                let message =
                    "a player who comes back at this checkpoint and does nothing dies at once";
                warnings.push(level.problem_at(cell, message));
            }
        }
        if level.has_goal() {
            let is_open = self.open_cells();
            // A flag stands three tiles tall.
            let shut = cells(Tile::Goal)
                .filter(|&(column, row)| !(0..3).any(|up| is_open(column, row - up)));
            warnings.extend(shut.take(MOST_FAULTS).map(|cell| {
                let message =
                    format!("the flag at {},{} is walled off from the start", cell.0, cell.1);
                level.problem_at(cell, &message)
            }));
        }
        let faults = self.hanging_walkers().take(MOST_FAULTS);
        let faults = faults.chain(self.covered_signs().take(MOST_FAULTS));
        warnings.extend(faults.map(|(id, message)| {
            Problem::at(&level.text, level.objects[id].source_offset, message)
        }));
        warnings.sort_by_key(|problem| (problem.line, problem.column));
        warnings
    }

    /// The walkers that are, or may be, left in the air, and why.
    fn hanging_walkers(&self) -> impl Iterator<Item = (usize, &str)> {
        self.statics.floors.iter().filter_map(|&(id, floor)| match floor {
            // One with no speed is meant to stay where it is.
            Floor::Missing if self.level().objects[id].travel.speed > 0.0 => {
                Some((id, "this walker has no flat floor under it; move it, or give it a `path`"))
            }
            Floor::Object(floor, _) if !self.statics.object(floor).outlasts(&self.statics.objects[id]) => {
                Some((id, "this walker hangs in the air once a key or a signal takes its floor away; move it, or give it the same `when` or `unless`"))
            }
            _ => None,
        })
    }

    /// The signs that share a tile with an earlier one, which is there whenever they are.
    fn covered_signs(&self) -> impl Iterator<Item = (usize, &str)> {
        let mut earlier = BTreeSet::new();
        let objects = self.statics.objects.iter().enumerate();
        let signs = objects.filter(|(_, object)| matches!(object.behaviour, Behaviour::Sign(_)));
        signs.filter_map(move |(id, sign)| {
            let tile = sign.home.to_array().map(Tile::index);
            let [when, unless] = [sign.wiring.when, sign.wiring.unless].map(|it| Some(it?.0));
            let covers = [(None, None), (when, None), (None, unless), (when, unless)];
            let is_covered = covers.iter().any(|&wiring| earlier.contains(&(tile, wiring)));
            earlier.insert((tile, (when, unless)));
            is_covered.then_some((
                id,
                "another sign is in this place, and only one shows; move it, or join their texts",
            ))
        })
    }

    /// Whether doing nothing kills before the first landing, or before there is time to react.
    fn is_doomed(&mut self) -> bool {
        let mut landed = false;
        while self.state() == State::Alive
            && self.tick() < if landed { AT_ONCE } else { LONGEST_FALL }
        {
            self.step(Input::NONE);
            landed |= self.player().is_supported();
        }
        self.state() == State::Dead
    }

    /// Which cells something that can fly gets to from the player's, through all that may ever open.
    fn open_cells(&self) -> impl Fn(i32, i32) -> bool {
        let (level, map) = (self.level(), &self.level().map);
        // Row -1 stands for all of the sky.
        let index = |column: i32, row: i32| ((row.max(-1) + 1) * map.columns + column) as usize;
        let mut blocked = vec![false; index(0, map.rows)];
        let walls = self.statics.objects.iter().filter(|object| {
            object.rules().path_role() == PathRole::Wall
                && !object.travels()
                && !object.wiring.is_gated()
        });
        let mut work = 2 * blocked.len();
        for Rect { min, max } in walls.map(|wall| wall.rect(0.0)) {
            // Only the cells that it fills.
            let [first, end] = [(min / TILE).ceil(), (max / TILE).floor()]
                .map(|corner| corner.to_array().map(|n| n as i32));
            let columns = first[0].max(0)..end[0].min(map.columns);
            for row in (first[1].max(0)..end[1].min(map.rows)).take(work / columns.len().max(1)) {
                columns.clone().for_each(|column| blocked[index(column, row)] = true);
                work -= columns.len();
            }
        }
        let (mut open, middle) = (vec![false; blocked.len()], self.body().center());
        let start = (
            Tile::index(middle.x).min(map.columns - 1),
            Tile::index(middle.y).clamp(-1, map.rows - 1),
        );
        flood_fill(start, |(column, row)| {
            (0..map.columns).contains(&column)
                && (-1..map.rows).contains(&row)
                && level.tile(column, row) != Tile::Solid
                && !blocked[index(column, row)]
                && !std::mem::replace(&mut open[index(column, row)], true)
        });
        move |column, row| open[index(column, row)]
    }
}

impl Level {
    /// A problem at the place in the text that stands for a tile.
    pub(crate) fn problem_at(&self, (column, row): (i32, i32), message: &str) -> Problem {
        let offset = |origin: usize| {
            let mut rows = self.text[origin..].split_inclusive('\n');
            let before: usize = rows.by_ref().take(row as usize).map(str::len).sum();
            Some(origin + before + rows.next()?.char_indices().nth(column as usize)?.0)
        };
        Problem::at(
            &self.text,
            self.offsets.map.and_then(offset).unwrap_or(self.offsets.map_value),
            message,
        )
    }
}
