//! Shafts that lead down, from a hole at the far end of the upper floor. Each fall ends within sight,
//! and on safe ground.

use crate::app::generate::room::{Room, at};
use crate::geom::vec2;

/// The width of the hole in a floor or a shelf.
pub(in crate::app::generate) const HOLE: i32 = 4;
const MAX_FALL: i32 = 7;

/// The rows of the shelves between two floors, from the top down.
pub(in crate::app::generate) fn shelf_rows(top: i32, bottom: i32) -> Vec<i32> {
    let falls = (bottom - top + MAX_FALL - 1) / MAX_FALL;
    (1..falls).map(|shelf| top + (bottom - top) * shelf / falls).collect()
}

struct Shelf {
    y: i32,
    /// The first column of its hole.
    hole: i32,
    /// The column beside the hole, and the way from there along the shelf.
    lip: i32,
    inward: i32,
}

/// Walls, and shelves with holes on alternate sides.
fn lay(room: &mut Room) -> Vec<Shelf> {
    let (top, width, rows) =
        (room.first_floor, room.width, shelf_rows(room.first_floor, room.last_floor));
    for wall in [-1, width] {
        room.fill(wall, top + 1, 1, rows.last().map_or(0, |last| last - top), '#');
    }
    let shelf = |(index, y): (usize, i32)| {
        let (hole, lip, inward) =
            if index % 2 == 0 { (0, HOLE, 1) } else { (width - HOLE, width - HOLE - 1, -1) };
        room.row(if inward > 0 { HOLE } else { 0 }, y, width - HOLE, '#');
        room.coin(lip + inward * (width - HOLE - 2), y - 1);
        Shelf { y, hole, lip, inward }
    };
    rows.into_iter().enumerate().map(shelf).collect()
}

/// Shelves, with spikes to hop over into each hole.
pub(super) fn shelves(room: &mut Room) {
    let spikes = room.scaled(1, 3).min(room.width - 11);
    for Shelf { y, lip, inward, .. } in lay(room) {
        (0..spikes).for_each(|spike| room.row(lip + inward * spike, y - 1, 1, '^'));
    }
}

/// Floating rocks, which step from side to side.
pub(super) fn cascade(room: &mut Room) {
    let width = room.width / 2;
    for (index, y) in shelf_rows(room.first_floor, room.last_floor).into_iter().enumerate() {
        let x = if index % 2 == 0 { room.width - width } else { 1 };
        room.island(x, y, width, 2);
        room.coin(x + width / 2, y - 1);
    }
}

/// Holes that are shut by crumbling blocks.
pub(super) fn trapdoors(room: &mut Room) {
    for Shelf { y, hole, .. } in lay(room) {
        room.area("crumble", hole, y, HOLE, 1).set("delay", 0.3);
    }
}

/// Shelves under water.
pub(super) fn plunge(room: &mut Room) {
    let lowest = shelf_rows(room.first_floor, room.last_floor).last().map_or(0, |y| y + 1);
    room.fill(0, room.first_floor + 3, room.width, lowest - room.first_floor - 3, '~');
    let spikes = room.scaled(1, 5).min(room.width - 10);
    for Shelf { y, lip, inward, .. } in lay(room) {
        (0..spikes).for_each(|spike| room.row(lip + inward * (1 + spike), y - 1, 1, '^'));
    }
}

/// A walker on each shelf, which a kerb keeps from where the player lands.
pub(super) fn burrow(room: &mut Room) {
    for Shelf { y, lip, inward, .. } in lay(room) {
        room.row(lip + inward * (room.width - 2 * HOLE - 1), y - 1, 1, '#');
        room.row(lip + inward, y - 1, 1, 'W');
    }
}

/// A saw that slides out of the wall and into each hole.
pub(super) fn grinder(room: &mut Room) {
    for Shelf { y, hole, inward, .. } in lay(room) {
        let middle = at(hole + HOLE / 2, y) + vec2(0.0, 0.5);
        let ends = [middle, middle - at(inward * HOLE, 0)];
        room.saw(&ends).set("wait", 0.7);
    }
}

/// A beam across each hole.
pub(super) fn grating(room: &mut Room) {
    for Shelf { y, hole, inward, .. } in lay(room) {
        let (x, degrees) = if inward > 0 { (hole, 0) } else { (hole + HOLE - 1, 180) };
        room.laser(at(x, y) + 0.5, degrees, HOLE);
    }
}
