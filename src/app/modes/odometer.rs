//! How far along a generated level's route the player has come.

use crate::util::units::TilePos;

/// How many tiles from the line between a room's ends still count as in it.
const REACH: i32 = 9;

#[derive(Default)]
pub(super) struct Odometer {
    rooms: Vec<RoomProgress>,
}

struct RoomProgress {
    ends: [TilePos; 2],
    /// The most tiles covered, once the room has been entered at its beginning.
    furthest: Option<i32>,
}

impl RoomProgress {
    /// Across for a lane, and up or down for a shaft.
    fn length(&self) -> i32 {
        let [from, to] = self.ends;
        if from.0 == to.0 { (to.1 - from.1).abs() } else { (to.0 - from.0).abs() }
    }

    /// How far along the room a tile is, if it is in the room.
    fn distance_to(&self, (x, y): TilePos) -> Option<i32> {
        let ([from, to], length) = (self.ends, self.length());
        let (along, beside) = if from.0 == to.0 {
            ((y - from.1) * (to.1 - from.1).signum(), x - from.0)
        } else {
            let along = (x - from.0) * (to.0 - from.0).signum();
            (along, y - from.1 - (to.1 - from.1) * along / length)
        };
        (beside.abs() <= REACH && (0..=length + REACH).contains(&along)).then(|| along.min(length))
    }
}

impl Odometer {
    /// `rooms` has the tiles at which the player enters and leaves each.
    pub fn new(rooms: &[[TilePos; 2]]) -> Self {
        Self { rooms: rooms.iter().map(|&ends| RoomProgress { ends, furthest: None }).collect() }
    }

    pub fn visit(&mut self, tile: TilePos) {
        for room in &mut self.rooms {
            // The last room of a loop ends at the start, and must not count from there.
            let is_begun = |&along: &i32| room.furthest.is_some() || along <= REACH;
            room.furthest = room.furthest.max(room.distance_to(tile).filter(is_begun));
        }
    }

    /// The flag is worth the whole route, whatever short cuts led to it.
    pub fn finish(&mut self) {
        self.rooms.iter_mut().for_each(|room| room.furthest = Some(room.length()));
    }

    pub fn tiles(&self) -> u32 {
        self.rooms.iter().filter_map(|room| room.furthest).sum::<i32>() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::generate::{Recipe, generate};
    use crate::sim::World;

    #[test]
    fn every_direction_counts_and_no_tile_counts_twice() {
        let corners = [(40, 40), (0, 40), (0, 20), (40, 20), (40, 40)];
        let mut odometer =
            Odometer::new(&Vec::from_iter(corners.windows(2).map(|it| [it[0], it[1]])));
        let way = [(40, 40), (25, 40), (39, 40), (0, 40), (0, 20), (20, 20), (40, 20), (40, 40)];
        let readings = way.map(|tile| (odometer.visit(tile), odometer.tiles()).1);
        assert_eq!(readings, [0, 15, 15, 40, 60, 80, 100, 120]);
    }

    #[test]
    fn a_proof_covers_its_route_bit_by_bit() {
        for seed in 0..12 {
            let made = generate(Recipe::new(seed, 1)).unwrap();
            let (mut world, mut odometer) = (World::new(made.level), Odometer::new(&made.rooms));
            for input in made.proof.script().inputs() {
                let before = odometer.tiles();
                world.step(input);
                odometer.visit(world.feet_tile());
                assert!(odometer.tiles() - before <= 2 * REACH as u32, "seed {seed}");
            }
            let covered = odometer.tiles();
            odometer.finish();
            assert!(covered * 10 >= odometer.tiles() * 9, "seed {seed}: {covered}");
        }
    }
}
