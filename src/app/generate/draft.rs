//! A level that has not been proved yet, and its text.

use std::ops::Range;

use super::VERSION;
use super::assembly::{Assembly, Stop};
use super::layout::{Landing, Layout};
use super::object::Object;
use super::pieces::Piece;
use super::plan::{Plan, WALL_JUMP_FROM};
use super::scenery::scenery;
use super::terrain::{Cell, Terrain};
use super::twist::{SIGHT, Twist};
use crate::util::units::TilePos;

/// Its tiles count from the map's top left.
pub(super) struct Draft {
    /// In the order of play.
    pub stops: Vec<Stop>,
    pub flag: TilePos,
    pub pieces: Vec<&'static str>,
    rooms: usize,
    terrain: Terrain,
    /// The level's text before `par`, after the map, and for scenery.
    head: String,
    tables: String,
    scenery: String,
}

impl Draft {
    /// `failures` says how often each room has failed its proof. Each time it comes out different,
    /// and easier, while the others stay as they are.
    pub fn new(plan: &Plan, layout: &Layout, failures: &[u32]) -> Self {
        let mut parts = Assembly::new(plan, layout, failures);
        let mut terrain =
            Terrain::new(&parts.sections, parts.bottom, plan.style, &mut parts.random);
        let mut stops = parts.stops(&terrain);
        let origin = (terrain.columns.start, terrain.rows.start);
        for stop in &mut stops {
            if stop.is_coin {
                terrain.paint(stop.tile, Cell::Letter('o'));
            }
            stop.tile = (stop.tile.0 - origin.0, stop.tile.1 - origin.1);
        }
        let tables =
            |objects: &[Object]| String::from_iter(objects.iter().map(|it| it.table(origin)));
        let flag = layout.landings[parts.last_landing()];
        Self {
            stops,
            flag: (flag.x - origin.0, flag.y - 1 - origin.1),
            pieces: parts.pieces.iter().map(|piece| piece.name).collect(),
            rooms: layout.rooms.len(),
            head: head(plan),
            tables: physics(plan, &parts.pieces) + &tables(&parts.objects),
            scenery: tables(&scenery(plan, layout, &terrain, &parts.objects, &mut parts.random)),
            terrain,
        }
    }

    /// The level with more `coins`. Until it has a `par`, it has no scenery to slow the solver.
    pub fn text(&self, par: Option<f32>, coins: &[TilePos]) -> String {
        let Self { head, tables, .. } = self;
        let (par, scenery) =
            par.map(|par| (format!("par = {par}\n"), self.scenery.as_str())).unwrap_or_default();
        format!("{head}{par}map = '''\n{}'''\n{tables}{scenery}", self.terrain.text(coins))
    }

    /// The rooms on the way to a stop, or to the flag.
    pub fn rooms_before(&self, tile: TilePos) -> Range<usize> {
        let stop = self.stops.iter().find(|stop| stop.tile == tile);
        stop.map_or(self.rooms - 1..self.rooms, |stop| stop.rooms.clone())
    }

    /// For each room, the tiles over the middles of its landings.
    pub fn room_ends(&self, layout: &Layout) -> Vec<[TilePos; 2]> {
        let tile =
            |it: Landing| (it.x - self.terrain.columns.start, it.y - 1 - self.terrain.rows.start);
        layout.rooms.iter().map(|room| layout.ends(room).map(tile)).collect()
    }
}

fn head(plan: &Plan) -> String {
    let Plan { recipe, name, style, shape, .. } = plan;
    let twist = recipe.twist.map(|twist| format!(", with {}", twist.name())).unwrap_or_default();
    let mut text = format!(
        "# Seed {}, difficulty {}{twist}, generator {VERSION}.\n",
        recipe.seed, recipe.difficulty
    );
    text += &format!("format = 1\nname = \"{name}\"\ntheme = \"{}\"\n", style.theme.name());
    if shape.is_chase {
        text += "restart_objects = true\n";
    }
    if recipe.twist == Some(Twist::Darkness) {
        text += &format!("sight = {SIGHT}\n");
    }
    text
}

fn physics(plan: &Plan, pieces: &[&Piece]) -> String {
    let mut lines = plan.recipe.twist.map(Twist::physics).unwrap_or_default();
    if plan.recipe.difficulty < WALL_JUMP_FROM {
        lines += "wall_jump = false\n";
    }
    if !plan.has_dash(pieces) {
        lines += "dash = false\n";
    }
    if lines.is_empty() { lines } else { format!("\n[physics]\n{lines}") }
}
