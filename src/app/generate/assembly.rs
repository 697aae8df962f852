//! Fills a layout's rooms, and joins them with landings, keys, coins and a secret.

use std::ops::Range;

use super::dice::Dice;
use super::fixtures::{KEY_COLORS, add_doors, add_flood, add_wind, open_shaft};
use super::layout::{Landing, Layout};
use super::object::Object;
use super::pieces::{Piece, RoomKind, shelf_rows};
use super::plan::Plan;
use super::room::{HEADROOM, Room};
use super::style::Ground;
use super::terrain::{Cell, Patch, Section, Terrain};
use super::twist::Twist;
use crate::sim::Random;
use crate::util::units::TilePos;

/// The rows of the map under the lowest landing.
const DEPTH: i32 = 10;
/// Likewise where there is room to see the underside of an island, or a sea.
const OPEN_DEPTH: i32 = 18;
/// After this many failures, a room takes another piece.
const FAILURES_PER_PIECE: u32 = 2;

/// A tile that the proof has to pass.
pub(super) struct Stop {
    pub tile: TilePos,
    /// Whether the level has a coin there. If not, it only marks the route.
    pub is_coin: bool,
    /// The rooms on the way from the last stop.
    pub rooms: Range<usize>,
}

/// Its tiles are the layout's.
pub(super) struct Assembly<'a> {
    plan: &'a Plan,
    layout: &'a Layout,
    pub random: Random,
    pub bottom: i32,
    pub sections: Vec<Section>,
    pub objects: Vec<Object>,
    pub pieces: Vec<&'static Piece>,
    /// For each room: 1 or -1, whether it has a roof, and its places for coins.
    facings: Vec<i32>,
    roofs: Vec<bool>,
    coin_spots: Vec<Vec<TilePos>>,
    /// The landing that has the secret, and the tile of its coin.
    secret: Option<(usize, TilePos)>,
}

impl<'a> Assembly<'a> {
    pub fn new(plan: &'a Plan, layout: &'a Layout, failures: &[u32]) -> Self {
        let depth = if matches!(plan.style.ground, Ground::Solid | Ground::Hill) {
            DEPTH
        } else {
            OPEN_DEPTH
        };
        let bottom = layout.landings.iter().map(|landing| landing.y).max().unwrap_or(0) + depth;
        let (sections, objects, pieces, facings, roofs, coin_spots) = Default::default();
        let random = Random::new(layout.seed, 0);
        let mut parts = Self {
            plan,
            layout,
            random,
            bottom,
            sections,
            objects,
            pieces,
            facings,
            roofs,
            coin_spots,
            secret: None,
        };
        failures.iter().enumerate().for_each(|(index, &failures)| parts.add_room(index, failures));
        (0..layout.landings.len()).for_each(|index| parts.add_landing(index));
        parts.secret = parts.add_secret();
        parts.add_signs();
        parts
    }

    pub fn last_landing(&self) -> usize {
        self.layout.rooms.last().map_or(0, |room| room.to)
    }

    /// A lane faces its far end, and a drop has its hole where the player is heading.
    fn facing(&self, index: usize, random: &mut Random) -> i32 {
        let (layout, link) = (self.layout, &self.layout.rooms[index]);
        let [from, to] = layout.ends(link);
        let before = index.checked_sub(1).map(|it| (&layout.rooms[it], self.facings[it]));
        match (layout.kind(link), before) {
            (RoomKind::Lane, _) => (to.x - from.x).signum(),
            (RoomKind::Drop, Some((before, facing))) if layout.kind(before) == RoomKind::Drop => {
                // Not under the last hole of the drop before.
                let shelves = shelf_rows(layout.landings[before.from].y, from.y).len();
                if shelves.is_multiple_of(2) { -facing } else { facing }
            }
            (RoomKind::Drop, Some((_, facing))) => facing,
            _ => random.sign(),
        }
    }

    fn add_room(&mut self, index: usize, failures: u32) {
        let (plan, layout, link) = (self.plan, self.layout, &self.layout.rooms[index]);
        let (kind, [from, to]) = (layout.kind(link), layout.ends(link));
        let turn = layout.rooms[..index].iter().filter(|room| layout.kind(room) == kind).count();
        let piece =
            plan.piece(kind, link.is_two_way, turn, (failures / FAILURES_PER_PIECE) as usize);
        let mut random = Random::new(layout.seed + u64::from(failures) * 7919, 1 + index as u64);
        let facing = self.facing(index, &mut random);
        let (origin, width, first_floor, last_floor) = match kind {
            RoomKind::Lane => (
                from.edge(facing) + facing,
                (to.edge(-facing) - from.edge(facing)).abs() - 1,
                from.y,
                to.y,
            ),
            RoomKind::Climb => {
                (from.edge(-facing), 2 * from.half_width, from.y.max(to.y), from.y.min(to.y))
            }
            RoomKind::Drop => (from.edge(-facing), 2 * from.half_width, from.y, to.y),
        };
        let progress = index as f32 / (layout.rooms.len() - 1) as f32;
        let intensity = ((plan.recipe.difficulty - 1) as f32 + 1.6 * progress) / 5.6;
        let wind = if kind == RoomKind::Lane && !piece.is_indoors { plan.wind } else { 0 };
        let tailwind = if link.is_two_way { -wind.abs() } else { wind * facing };
        let is_bottomless = !piece.is_indoors && layout.is_over_nothing(index, plan.style.ground);
        let mut room = Room {
            random,
            number: index,
            origin,
            facing,
            width,
            first_floor,
            last_floor,
            intensity: intensity / (1.0 + 0.3 * failures as f32),
            reach: plan.recipe.twist.map_or(1.0, Twist::reach) + 0.2 * tailwind as f32,
            gravity: Twist::gravity(plan.recipe.twist),
            abyss: is_bottomless.then_some(self.bottom),
            x: 0,
            y: first_floor,
            patches: Vec::new(),
            objects: Vec::new(),
            coin_spots: Vec::new(),
        };
        if link.has_doors {
            add_doors(&mut room, layout.keys.len());
        }
        if kind == RoomKind::Lane {
            let mut used = room.lay_lane(piece, plan.filler());
            used.dedup();
            self.pieces.extend(used);
        } else {
            open_shaft(&mut room, kind, link.is_two_way);
            (piece.build)(&mut room);
            self.pieces.push(piece);
        }
        if wind != 0 {
            add_wind(&mut room, wind);
        }
        if plan.shape.is_chase {
            add_flood(&mut room, kind);
        }
        if kind == RoomKind::Climb && from.y < to.y {
            room.coin_spots.reverse();
        }
        let has_roof = layout.roofs[index] || piece.is_indoors;
        self.sections.push(Section { patches: room.patches, has_roof });
        self.objects.extend(room.objects);
        self.facings.push(facing);
        self.roofs.push(has_roof);
        self.coin_spots.push(room.coin_spots);
    }

    /// Whether a lane leaves a landing on this side.
    fn has_lane(&self, index: usize, side: i32) -> bool {
        let (landings, rooms) = (&self.layout.landings, &self.layout.rooms);
        let mut ends = rooms.iter().flat_map(|room| [(room.from, room.to), (room.to, room.from)]);
        ends.any(|(near, far)| {
            near == index && (landings[far].x - landings[near].x).signum() == side
        })
    }

    fn add_landing(&mut self, index: usize) {
        let (layout, landing) = (self.layout, self.layout.landings[index]);
        let (Landing { x, y, .. }, [left, right]) =
            (landing, [-1, 1].map(|side| landing.edge(side)));
        let patch = |columns, rows, cell| Patch { columns, rows, cell };
        let mut patches = vec![
            patch(left..right + 1, y - HEADROOM..y, Cell::Open),
            patch(left..right + 1, y..y + 3, Cell::Rock),
        ];
        // A wall shows that there is no way on at that side.
        for side in [-1, 1].into_iter().filter(|&side| !self.has_lane(index, side)) {
            let wall = if side > 0 { right + 1 } else { left - 2 };
            patches.push(patch(wall..wall + 2, y - 5..y + 3, Cell::Rock));
        }
        let key = layout.keys.iter().position(|&key| key == index);
        let is_due = index.is_multiple_of(2) || self.plan.recipe.difficulty < 4;
        let letter = match index {
            0 => Some('@'),
            _ if index == self.last_landing() => Some('F'),
            _ => (is_due || key.is_some()).then_some('C'),
        };
        patches.extend(letter.map(|letter| patch(x - 1..x, y - 1..y, Cell::Letter(letter))));
        if index == 0 && !layout.keys.is_empty() {
            // The player comes back here, and a death should not take them to a key again.
            patches.push(patch(x - 2..x - 1, y - 1..y, Cell::Letter('C')));
        }
        if let Some(key) = key {
            let mut object = Object::in_tile("key", Self::waypoint(landing));
            object.set_text("color", KEY_COLORS[key]);
            self.objects.push(object);
        }
        let mut rooms = layout
            .rooms
            .iter()
            .zip(&self.roofs)
            .filter(|(it, _)| [it.from, it.to].contains(&index));
        self.sections.push(Section { patches, has_roof: rooms.all(|(_, &has_roof)| has_roof) });
    }

    /// The tile by which the proof passes a landing. It is over the checkpoint.
    fn waypoint(landing: Landing) -> TilePos {
        (landing.x - 1, landing.y - 2)
    }

    /// Puts a coin behind a false wall of some landing. Returns the landing and the coin's tile.
    fn add_secret(&mut self) -> Option<(usize, TilePos)> {
        let layout = self.layout;
        let has_hole = |index: usize, side: i32| {
            let mut rooms = layout.rooms.iter().zip(&self.facings);
            rooms.any(|(room, &facing)| {
                room.from == index && facing == side && layout.kind(room) == RoomKind::Drop
            })
        };
        let walls = (0..layout.landings.len()).flat_map(|index| [(index, -1), (index, 1)]);
        let walls = Vec::from_iter(walls.filter(|&(index, side)| {
            index != self.last_landing() && !self.has_lane(index, side) && !has_hole(index, side)
        }));
        let &(index, side) = self.random.pick(&walls)?;
        let (y, edge) = (layout.landings[index].y, layout.landings[index].edge(side));
        let columns =
            |depth: i32| if side > 0 { edge + 1..edge + 1 + depth } else { edge - depth..edge };
        let patches = vec![
            Patch { columns: columns(7), rows: y - 5..y + 3, cell: Cell::Rock },
            Patch { columns: columns(5), rows: y - 2..y, cell: Cell::Letter('$') },
        ];
        self.sections.push(Section { patches, has_roof: false });
        Some((index, (edge + 4 * side, y - 1)))
    }

    /// Says at the start what is special about the level.
    fn add_signs(&mut self) {
        let (plan, start) = (self.plan, self.layout.landings[0]);
        let has_dash = self.pieces.iter().any(|piece| piece.needs_dash);
        let lines = [
            plan.recipe.twist.map(Twist::advice),
            plan.shape.is_chase.then_some("Something follows. Keep moving!"),
            match self.layout.keys.len() {
                0 => None,
                1 => Some("Go round for the key, and back to the door."),
                _ => Some("Fetch a key for each door."),
            },
            has_dash.then_some("Wide gaps take a jump, and then {dash}."),
        ];
        let text = Vec::from_iter(lines.into_iter().flatten()).join("\n");
        if !text.is_empty() {
            let mut sign = Object::in_tile("sign", (start.x + 1, start.y - 1));
            sign.set_text("text", &text);
            self.objects.push(sign);
        }
    }

    /// Chooses the coins, evenly among the rooms, and lists them with the landings between them.
    pub fn stops(&mut self, terrain: &Terrain) -> Vec<Stop> {
        let (mut ranked, secret) = (Vec::new(), self.secret);
        for spots in &mut self.coin_spots {
            spots.retain(|&tile| matches!(terrain.get(tile), Cell::Open | Cell::Letter('~')));
            let mut shuffled = spots.clone();
            self.random.shuffle(&mut shuffled);
            ranked.extend(
                shuffled
                    .into_iter()
                    .enumerate()
                    .map(|(rank, tile)| (rank, self.random.below(100), tile)),
            );
        }
        ranked.sort_unstable();
        ranked.truncate(self.plan.coins - usize::from(secret.is_some()));

        let secret_at = |landing| secret.filter(|it| it.0 == landing).map(|it| it.1);
        let mut stops =
            Vec::from_iter(secret_at(0).map(|tile| Stop { tile, is_coin: true, rooms: 0..1 }));
        let links = &self.layout.rooms;
        for (index, (link, spots)) in links.iter().zip(&self.coin_spots).enumerate() {
            // After a key, the way leads back through the rooms that led to it.
            let is_return = index > 0 && links[index - 1].to != link.from;
            let first = links[..index]
                .iter()
                .rposition(|it| is_return && it.from == link.from)
                .unwrap_or(index);
            let coins = spots.iter().filter(|&&tile| ranked.iter().any(|it| it.2 == tile));
            let is_new = link.to != 0 && link.to != self.last_landing();
            let landing = is_new.then(|| (Self::waypoint(self.layout.landings[link.to]), false));
            let hidden = secret_at(link.to).filter(|_| is_new).map(|tile| (tile, true));
            for (number, (tile, is_coin)) in
                coins.map(|&tile| (tile, true)).chain(landing).chain(hidden).enumerate()
            {
                stops.push(Stop {
                    tile,
                    is_coin,
                    rooms: if number == 0 { first } else { index }..index + 1,
                });
            }
        }
        stops
    }
}
