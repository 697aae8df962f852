//! What rooms are filled with. A piece is a function that draws in a [`Room`], by its intensity.

mod climbs;
mod drops;
mod hazards;
mod leaps;
mod puzzles;

pub(super) use drops::{HOLE, shelf_rows};

use super::room::Room;
use super::style::Theme::{self, *};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum RoomKind {
    Lane,
    Climb,
    Drop,
}

pub(super) struct Piece {
    pub name: &'static str,
    pub kind: RoomKind,
    /// Draws a whole shaft, or one repeat in a lane that ends on safe ground.
    pub build: fn(&mut Room),
    /// The lowest difficulty that has it.
    pub difficulty: u32,
    /// The theme that prefers it.
    pub theme: Option<Theme>,
    /// Whether it can be passed in both directions.
    pub is_two_way: bool,
    /// Whether it can be passed without waiting, as a chase needs.
    pub is_quick: bool,
    /// Whether a lane has it only once.
    pub is_single: bool,
    /// Whether it needs a roof, and shelter from the wind.
    pub is_indoors: bool,
    pub needs_dash: bool,
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// Each kind of room needs three pieces of difficulty 1 that fit anywhere, and three need the dash.
pub(super) static PIECES: [Piece; 45] = [
    lane("pillars", leaps::pillars),
    lane("stones", leaps::stones).of(Meadow),
    lane("spikes", hazards::spikes).of(Cavern),
    lane("ramparts", leaps::ramparts),
    lane("walkers", hazards::walkers).of(Meadow),
    lane("ladders", leaps::ladders).of(Cistern),
    lane("springs", leaps::springs).of(Meadow).one_way(),
    lane("crumbles", leaps::crumbles).of(Cavern).from(2),
    lane("belts", hazards::belts).of(Foundry).slow(),
    lane("gusts", leaps::gusts).of(Orchard).slow(),
    lane("pools", leaps::pools).of(Cistern).slow(),
    lane("saws", hazards::saws).of(Foundry).slow(),
    lane("blades", hazards::blades).of(Cavern).slow(),
    lane("lasers", hazards::lasers).of(Foundry).slow().indoors(),
    lane("mirrors", hazards::mirrors).of(Foundry).slow().indoors().from(2),
    lane("sentries", hazards::sentries).of(Cistern).slow().from(2),
    lane("chasers", hazards::chasers).of(Meadow).one_way().single().from(2),
    lane("ferry", leaps::ferry).of(Cistern).slow().from(2),
    lane("pistons", leaps::pistons).slow().from(2),
    lane("cargo", puzzles::cargo).of(Orchard).slow().indoors().from(2),
    lane("plate", puzzles::plate).of(Orchard).one_way().slow().single().indoors().from(2),
    lane("gate", puzzles::gate).of(Cistern).one_way().single().indoors().from(2),
    lane("bridge", puzzles::bridge).of(Cavern).one_way().from(2),
    lane("dashes", leaps::dashes).dash(),
    lane("refills", leaps::refills).of(Cavern).dash(),
    lane("fruit", leaps::fruit).of(Orchard).dash(),
    climb("planks", climbs::planks),
    climb("rigging", climbs::rigging).of(Cistern),
    climb("crags", climbs::crags).of(Meadow),
    climb("waterfall", climbs::waterfall).of(Cistern).slow(),
    climb("trampolines", climbs::trampolines).of(Meadow).one_way(),
    climb("updraught", climbs::updraught).of(Orchard).one_way(),
    climb("lifts", climbs::lifts).of(Foundry).one_way().slow().from(2),
    climb("scree", climbs::scree).of(Cavern).one_way().from(2),
    climb("beams", climbs::beams).of(Foundry).one_way().slow().indoors().from(2),
    climb("windmills", climbs::windmills).of(Orchard).one_way().slow().from(2),
    climb("watchtower", climbs::watchtower).one_way().slow().from(3),
    climb("chimney", climbs::chimney).of(Cavern).one_way().from(3),
    drop("shelves", drops::shelves),
    drop("cascade", drops::cascade).of(Meadow),
    drop("trapdoors", drops::trapdoors).of(Cavern),
    drop("plunge", drops::plunge).of(Cistern).slow(),
    drop("burrow", drops::burrow).of(Orchard).slow(),
    drop("grinder", drops::grinder).of(Foundry).slow().from(2),
    drop("grating", drops::grating).of(Foundry).slow().from(2),
];

const fn lane(name: &'static str, build: fn(&mut Room)) -> Piece {
    Piece {
        name,
        kind: RoomKind::Lane,
        build,
        difficulty: 1,
        theme: None,
        is_two_way: true,
        is_quick: true,
        is_single: false,
        is_indoors: false,
        needs_dash: false,
    }
}

const fn climb(name: &'static str, build: fn(&mut Room)) -> Piece {
    Piece { kind: RoomKind::Climb, ..lane(name, build) }
}

const fn drop(name: &'static str, build: fn(&mut Room)) -> Piece {
    Piece { kind: RoomKind::Drop, ..lane(name, build) }
}

impl Piece {
    pub fn fits_anywhere(&self) -> bool {
        self.is_two_way && self.is_quick && !self.needs_dash
    }

    const fn of(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
    }

    const fn from(self, difficulty: u32) -> Self {
        Self { difficulty, ..self }
    }

    const fn one_way(self) -> Self {
        Self { is_two_way: false, ..self }
    }

    const fn slow(self) -> Self {
        Self { is_quick: false, ..self }
    }

    const fn single(self) -> Self {
        Self { is_single: true, ..self }
    }

    const fn indoors(self) -> Self {
        Self { is_indoors: true, ..self }
    }

    const fn dash(self) -> Self {
        Self { needs_dash: true, ..self.from(3) }
    }
}
