//! What the route and the twist add to a room, whatever its piece.

use std::ops::Range;

use super::pieces::{HOLE, RoomKind};
use super::room::{HEADROOM, Room};
use super::terrain::Cell;
use super::twist::WIND_SPEED;
use crate::level::TILE;

pub(super) const KEY_COLORS: [&str; 3] = ["yellow", "cyan", "magenta"];

/// A gateway with a door for each key.
pub(super) fn add_doors(room: &mut Room, keys: usize) {
    room.ground(1);
    let x = room.gateway(2 * keys as i32 + 1, 4);
    for (door, color) in (0..).zip(&KEY_COLORS[..keys]) {
        room.area("door", x + 1 + 2 * door, room.y - 4, 1, 4).set_text("color", color);
    }
}

/// Opens a shaft, and lays the upper floor: planks over a climb, and rock with a hole over a drop.
pub(super) fn open_shaft(room: &mut Room, kind: RoomKind, is_two_way: bool) {
    let (top, width) = (room.first_floor.min(room.last_floor), room.width);
    room.paint(0, top, width, (room.first_floor - room.last_floor).abs(), Cell::Open);
    room.row(0, top, width, if kind == RoomKind::Drop { '#' } else { '=' });
    if kind == RoomKind::Drop || is_two_way {
        room.row(width - HOLE + i32::from(is_two_way), top, HOLE - i32::from(is_two_way), ' ');
    }
}

/// The rows of a lane in which the player can be.
fn lane_rows(room: &Room) -> Range<i32> {
    room.first_floor.min(room.last_floor) - HEADROOM - 2..room.first_floor.max(room.last_floor) + 2
}

pub(super) fn add_wind(room: &mut Room, way: i32) {
    let rows = lane_rows(room);
    let wind = room.area("wind", 1, rows.start, room.width - 2, rows.len() as i32);
    wind.set("speed", WIND_SPEED).set("angle", if way > 0 { 0 } else { 180 });
}

/// A flood that sets off behind the player, and stops short of the next landing.
pub(super) fn add_flood(room: &mut Room, kind: RoomKind) {
    let (signal, width, floor, rows) =
        (room.signal("flood"), room.width, room.first_floor, lane_rows(room));
    let (trigger, flood, toward, speed, tiles) = match kind {
        RoomKind::Lane => {
            let [trigger, flood] = [4, 0].map(|x| [x, rows.start, 1, rows.len() as i32]);
            (
                trigger,
                flood,
                if room.facing > 0 { "right" } else { "left" },
                room.scaled(20, 36),
                width - 3,
            )
        }
        RoomKind::Climb => {
            let height = floor - room.last_floor;
            ([0, floor - 9, width, 1], [0, floor, width, 1], "up", room.scaled(7, 14), height - 3)
        }
        RoomKind::Drop => return,
    };
    let [[x, y, width, height], [left, top, columns, rows]] = [trigger, flood];
    room.area("trigger", x, y, width, height).set_text("signal", &signal);
    let flood = room.area("flood", left, top, columns, rows).set_text("toward", toward);
    flood.set("speed", speed).set("delay", 0.5).set("distance", tiles as f32 * TILE);
    flood.set_text("when", &signal).set_text("moves", &signal).set("hidden", true);
}
