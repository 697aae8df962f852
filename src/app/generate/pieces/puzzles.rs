//! Lanes with a switch or a crate.

use crate::app::generate::room::{Room, at};

/// How many tiles a run covers in a second.
const RUN_SPEED: f32 = 13.0;

/// Adds a switch in column `x` that holds for long enough to run from there to the last column laid.
fn timer(room: &mut Room, x: i32, y: i32, signal: &str) {
    let hold = (room.x - x) as f32 / RUN_SPEED + room.blend(2.2, 0.9);
    room.object("switch", x, y - 1).set_text("signal", signal).set_rounded("hold", hold);
}

/// Adds a gateway that is shut unless `signal` is on.
fn shutter(room: &mut Room, signal: &str) {
    let x = room.gateway(3, 4);
    room.area("platform", x + 1, room.y - 4, 1, 4).set_text("unless", signal);
}

/// A switch, and a race to the gate that it opens.
pub(super) fn gate(room: &mut Room) {
    let (signal, y) = (room.signal("gate"), room.y);
    let x = room.ground(4);
    room.leap(room.gap(3, 6));
    room.ground(5);
    shutter(room, &signal);
    timer(room, x + 1, y, &signal);
    room.ground(2);
}

/// A switch, and a bridge that is there for a moment.
pub(super) fn bridge(room: &mut Room) {
    let (signal, y) = (room.signal("bridge"), room.y);
    let (start, width) = (room.ground(4), room.gap(11, 13).clamp(11, 18));
    let (x, hole) = (room.pit(width), room.scaled(0, 4));
    let first = (width - hole) / 2;
    for (x, width) in [(x, first), (x + first + hole, width - first - hole)] {
        room.area("platform", x, y, width, 1).set_text("when", &signal);
    }
    room.coin(x + width / 2, y - 4);
    timer(room, start + 1, y, &signal);
    room.ground(3);
}

/// A crate to push into a slot, where it holds a gate open. A kerb keeps it from being pushed back.
pub(super) fn plate(room: &mut Room) {
    let (signal, y) = (room.signal("plate"), room.y);
    let x = room.ground(6);
    room.row(x, y - 1, 2, '#');
    room.object_on("crate", &[at(x + 3, y - 1)]);
    let slot = room.sunken(3, 2);
    room.object("switch", slot + 1, y + 1).set_text("signal", &signal).set("hold", 0.1);
    room.ground(4);
    shutter(room, &signal);
    room.coin(room.x, y - 3);
    room.ground(2);
}

/// Crates in a bed of spikes, to step on.
pub(super) fn cargo(room: &mut Room) {
    let (gap, y) = (room.gap(2, 5), room.y);
    let x = room.sunken(2 * gap + 4, 2);
    for spikes in [x, x + gap + 4] {
        room.row(spikes, y + 1, gap, '^');
    }
    room.object_on("crate", &[at(x + gap + 1, y + 1)]);
    room.object_on("crate", &[at(x + gap + 3, y + 1)]);
    room.coin(x + gap + 2, y - 4);
    room.ground(3);
}
