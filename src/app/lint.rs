//! Level warnings that only a simulation can find.

use std::collections::BTreeSet;

use crate::geom::{Rect, Vec2};
use crate::level::{Level, Problem, TILE, Tile, suggest};
use crate::object::{Behaviour, Kind, PathRole};
use crate::sim::patrol::Floor;
use crate::sim::{Input, State, World};
use crate::util::flood_fill::flood_fill;

/// A death within this many ticks is too soon to react to.
const REACTION_TICKS: u32 = 30;
const MAX_FALL_TICKS: u32 = 600;
const MAX_CHECKPOINTS: usize = 100;
const MAX_WARNINGS_PER_KIND: usize = 10;

impl World {
    /// The level's own warnings, and what else is odd about it at its start.
    pub(crate) fn warnings(&self) -> Vec<Problem> {
        let level = self.level();
        let cells = |wanted| {
            let tiles = (level.map.count(wanted) > 0).then(|| level.tiles_in(level.bounds()));
            let matching = tiles.into_iter().flatten().filter(move |tile| tile.2 == wanted);
            matching.map(|tile| (tile.0, tile.1))
        };
        let mut warnings = level.warnings().to_vec();
        if self.clone().dies_when_idle() {
            let message = "a player who does nothing at the start dies at once";
            warnings.push(Problem::at(&level.text, level.offsets.start, message));
        }
        for cell in cells(Tile::Checkpoint).take(MAX_CHECKPOINTS) {
            let mut world = self.clone();
            world.place_player(level.standing_in(Tile::bounds(cell.0, cell.1)).min);
            if world.dies_when_idle() {
                let message =
                    "a player who comes back at this checkpoint and does nothing dies at once";
                warnings.push(level.problem_at(cell, message));
            }
        }
        if level.has_goal() {
            let is_open = self.reachable_cells();
            // A flag stands three tiles tall.
            let is_walled =
                |&(column, row): &(i32, i32)| !(0..3).any(|up| is_open(column, row - up));
            for (column, row) in cells(Tile::Goal).filter(is_walled).take(MAX_WARNINGS_PER_KIND) {
                let message = format!("the flag at {column},{row} is walled off from the start");
                warnings.push(level.problem_at((column, row), &message));
            }
        }
        let faults = self.hanging_walkers().take(MAX_WARNINGS_PER_KIND);
        let faults = faults.chain(self.covered_signs().take(MAX_WARNINGS_PER_KIND));
        let faults = faults.chain(self.unbeatable_bosses().take(MAX_WARNINGS_PER_KIND));
        let faults = faults.map(|(id, message)| (id, message.to_owned()));
        let faults = faults.chain(self.buried_objects().take(MAX_WARNINGS_PER_KIND));
        let faults = faults.chain(self.missing_sprites().take(MAX_WARNINGS_PER_KIND));
        warnings.extend(faults.map(|(id, message)| {
            Problem::at(&level.text, level.objects[id].source_offset, &message)
        }));
        warnings.sort_by_key(|problem| (problem.line, problem.column));
        warnings
    }

    /// The walkers that are, or may be, left without a floor, each with its warning.
    fn hanging_walkers(&self) -> impl Iterator<Item = (usize, &str)> {
        self.statics.floors.iter().filter_map(|&(id, floor)| match floor {
            // A walker with no speed is meant to stay where it is.
            Floor::Missing if self.level().objects[id].travel.speed > 0.0 => {
                Some((id, "this walker has no flat floor under it; move it, or give it a `path`"))
            }
            Floor::Object(floor, _) if !self.statics.object(floor).is_present_whenever(&self.statics.objects[id]) => {
                Some((id, "this walker hangs in the air once a key or a signal takes its floor away; move it, or give it the same `when` or `unless`"))
            }
            _ => None,
        })
    }

    fn unbeatable_bosses(&self) -> impl Iterator<Item = (usize, &str)> {
        self.statics.objects.iter().enumerate().filter_map(|(id, object)| {
            let Behaviour::Boss(boss) = &object.behaviour else { return None };
            Some((id, boss.unbeatable(self.level().tuning.dash, !self.bodies().is_empty())?))
        })
    }

    fn missing_sprites(&self) -> impl Iterator<Item = (usize, String)> {
        let sprites = &self.level().theme.sprites;
        self.statics.objects.iter().enumerate().filter_map(move |(id, object)| {
            let name =
                object.look.sprite.as_deref().filter(|name| sprites.named(name).is_none())?;
            Some((
                id,
                format!(
                    "the level's theme has no such picture: {}",
                    suggest("sprite", name, sprites.names())
                ),
            ))
        })
    }

    /// The objects that the player can never get to, each with its warning.
    fn buried_objects(&self) -> impl Iterator<Item = (usize, String)> {
        let level = self.level();
        self.statics.objects.iter().enumerate().filter_map(move |(id, object)| {
            // A hazard or a solid matters while any of it sticks out. The rest have to be reached.
            let is_obstacle = object.rules().path_role() == PathRole::Hazard || object.kind.is_box;
            let bounds = match is_obstacle || object.travels() || object.rules().reflects() {
                true => object.travel_bounds().grow(-0.5),
                false => Rect::from_center(object.home, Vec2::splat(0.5)),
            };
            let [left, top, right, bottom] =
                [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y].map(Tile::index);
            let mut tiles =
                (top.max(-1)..=bottom).flat_map(|row| (left..=right).map(move |it| (it, row)));
            let is_rock = |(column, row): (i32, i32)| {
                level.tile(column, row.min(level.map.rows - 1)) == Tile::Solid
            };
            // The parser has warned of whatever lies wholly outside.
            let is_inside = object.travel_bounds().touches(level.bounds());
            let place = match bounds.min.y >= level.size.y {
                _ if !is_inside || matches!(object.kind, Kind::Decor | Kind::Lamp) => return None,
                _ if object.rules().moves_freely() => return None,
                true => "below the map",
                false if tiles.all(is_rock) => "inside rock",
                false => return None,
            };
            let advice = "move it, or place it by a marker, 1 to 9, which moves with the map";
            Some((id, format!("this {} is {place}, out of reach; {advice}", object.kind.name)))
        })
    }

    /// The signs that share a tile with an earlier sign that is active whenever they are.
    fn covered_signs(&self) -> impl Iterator<Item = (usize, &str)> {
        let mut earlier = BTreeSet::new();
        let objects = self.statics.objects.iter().enumerate();
        let signs = objects.filter(|(_, object)| matches!(object.behaviour, Behaviour::Sign(_)));
        signs.filter_map(move |(id, sign)| {
            let tile = sign.home.to_array().map(Tile::index);
            let [when, unless] = [sign.wiring.when, sign.wiring.unless].map(|wire| Some(wire?.0));
            let covers = [(None, None), (when, None), (None, unless), (when, unless)];
            let is_covered = covers.iter().any(|&wiring| earlier.contains(&(tile, wiring)));
            earlier.insert((tile, (when, unless)));
            let message =
                "another sign is in this place, and only one shows; move it, or join their texts";
            is_covered.then_some((id, message))
        })
    }

    /// Whether doing nothing kills before the first landing, or before there is time to react.
    fn dies_when_idle(&mut self) -> bool {
        let mut deadline = MAX_FALL_TICKS;
        while self.state() == State::Alive && self.tick() < deadline {
            self.step(Input::NONE);
            if self.player().is_supported() {
                deadline = REACTION_TICKS;
            }
        }
        self.state() == State::Dead
    }

    /// Which cells a flying player could reach, if everything that can open were open.
    fn reachable_cells(&self) -> impl Fn(i32, i32) -> bool {
        let (level, map) = (self.level(), &self.level().map);
        // Row -1 stands for all of the sky.
        let index = |column: i32, row: i32| ((row.max(-1) + 1) * map.columns + column) as usize;
        let mut blocked = vec![false; index(0, map.rows)];
        let walls = self.statics.objects.iter().filter(|object| {
            object.rules().path_role() == PathRole::Wall
                && !object.travels()
                && !object.wiring.is_gated()
        });
        let mut budget = 2 * blocked.len();
        for Rect { min, max } in walls.map(|wall| wall.rect(0.0)) {
            // Only the cells that the wall covers completely.
            let [first, end] = [(min / TILE).ceil(), (max / TILE).floor()]
                .map(|corner| corner.to_array().map(|n| n as i32));
            let columns = first[0].max(0)..end[0].min(map.columns);
            for row in (first[1].max(0)..end[1].min(map.rows)).take(budget / columns.len().max(1)) {
                columns.clone().for_each(|column| blocked[index(column, row)] = true);
                budget -= columns.len();
            }
        }
        let (mut open, middle) = (vec![false; blocked.len()], self.body().center());
        let [column, row] = middle.to_array().map(Tile::index);
        let start = (column.min(map.columns - 1), row.clamp(-1, map.rows - 1));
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
    /// The line of the level's text that has this row of the map, counted from 1.
    pub(crate) fn line_of_row(&self, row: i32) -> Option<usize> {
        let before = self.text.get(..self.offsets.map?)?.matches('\n').count();
        (0..self.map.rows).contains(&row).then(|| before + 1 + row as usize)
    }

    /// A problem located at a tile's letter in the level text.
    pub(crate) fn problem_at(&self, (column, row): (i32, i32), message: &str) -> Problem {
        let offset = |origin: usize| {
            let mut rows = self.text[origin..].split_inclusive('\n');
            let before: usize = rows.by_ref().take(row as usize).map(str::len).sum();
            Some(origin + before + rows.next()?.char_indices().nth(column as usize)?.0)
        };
        let offset = self.offsets.map.and_then(offset).unwrap_or(self.offsets.map_value);
        Problem::at(&self.text, offset, message)
    }
}
