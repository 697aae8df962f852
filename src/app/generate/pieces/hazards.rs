//! Lanes with a hazard to get past.

use crate::app::generate::dice::Dice;
use crate::app::generate::room::{HEADROOM, Room, at};
use crate::geom::vec2;
use crate::level::TILE;

/// A strip of spikes, and later a spiked roof that allows only a hop.
pub(super) fn spikes(room: &mut Room) {
    let (rise, is_low) = (room.rise(), room.intensity > 0.35 && room.random.chance(0.4));
    room.slope(rise);
    let width = if is_low { 2 } else { room.gap(2, 5) };
    let x = room.ground(width + room.scaled(7, 5)) + 3;
    room.row(x, room.y - 1, width, '^');
    if is_low {
        room.lintel(x - 2, width + 4, 7);
        room.row(x - 2, room.y - 7, width + 4, 'v');
    } else {
        room.coin(x + width / 2, room.y - 5);
    }
}

pub(super) fn walkers(room: &mut Room) {
    let (width, depth) = (room.roll(9, 13), room.roll(1, 2));
    let x = room.sunken(width, depth);
    room.row(x + width - 3, room.y + depth - 1, 1, 'W');
    if room.intensity > 0.4 {
        room.row(x + 2, room.y + depth - 1, 1, 'W');
    }
    room.coin(x + width / 2, room.y + depth - 1);
    room.y -= room.rise().clamp(-1, 1);
    room.ground(3);
}

/// A conveyor that runs either way, and a pit at its end.
pub(super) fn belts(room: &mut Room) {
    let (width, speed, angle) =
        (room.roll(6, 9), room.scaled(16, 30), room.random.one_of([0, 180]));
    let x = room.ground(width);
    room.area("wind", x, room.y - 1, width, 1)
        .set("conveyor", true)
        .set("speed", speed)
        .set("angle", angle);
    room.leap(room.gap(3, 5));
    room.ground(3);
}

/// A saw that rises and falls, runs along the floor, or goes round a block.
pub(super) fn saws(room: &mut Room) {
    let (x, y) = (room.x + 2, room.y);
    room.ground(2);
    match room.roll(0, if room.intensity > 0.3 { 2 } else { 1 }) {
        0 => {
            _ = if room.intensity > 0.4 { room.pit(4) } else { room.ground(4) };
            room.saw(&[at(x + 2, y), at(x + 2, y - 7)]);
            room.coin(x + 5, y - 4);
        }
        1 => {
            room.ground(10);
            room.saw(&[at(x + 1, y), at(x + 9, y)]);
            room.coin(x + 5, y - 4);
        }
        _ => {
            room.ground(9);
            room.fill(x + 2, y - 3, 5, 3, '#');
            room.saw(&[at(x + 2, y), at(x + 2, y - 3), at(x + 7, y - 3), at(x + 7, y)]);
            room.coin(x + 4, y - 6);
        }
    }
    room.ground(3);
}

/// A blade that sweeps the floor, or later the way over a pit.
pub(super) fn blades(room: &mut Room) {
    let y = room.y;
    if room.intensity > 0.4 && room.random.chance(0.5) {
        room.ground(3);
        let x = room.pit(4);
        room.blade(at(x + 2, y - 7), 14);
    } else {
        let x = room.ground(8);
        room.blade(at(x + 5, y - 4), 14);
        room.coin(x + 5, y - 1);
    }
    room.ground(4);
}

pub(super) fn lasers(room: &mut Room) {
    let (rise, opening) = (room.rise(), room.roll(5, 8));
    room.slope(rise);
    room.ground(2);
    let x = room.gateway(3, opening);
    room.laser(at(x, room.y - opening) + vec2(1.5, 0.5), 90, opening);
    room.coin(x + 1, room.y - 3);
    room.ground(3);
    if room.intensity > 0.45 && room.random.chance(0.5) {
        room.leap(room.gap(3, 5));
        room.ground(2);
    }
}

/// A beam along the roof, which one mirror sends down and another along the floor to a block.
pub(super) fn mirrors(room: &mut Room) {
    let (high, low) = (room.roll(4, 6), room.scaled(4, 8));
    let (x, y) = (room.ground(high + low + 7), room.y);
    room.lintel(x, 2, HEADROOM - 3);
    room.fill(x + high + low + 2, y - 2, 2, 2, '#');
    let (top, bottom) = (at(x + 2 + high, y - 7), at(x + 2 + high, y - 1));
    room.laser(at(x + 2, y - 7) + vec2(0.5, 0.0), 0, high + 6 + low);
    // A beam turns by a right angle where it meets the rim half way round a quarter.
    let offset = vec2(1.0, -1.0) * 5.0 * std::f32::consts::FRAC_1_SQRT_2 / TILE;
    room.object_on("mirror", &[top + offset]);
    room.object_on("mirror", &[bottom - offset]);
    room.coin(x + high + 4, y - 4);
}

/// A sentry over open ground, with a wall on each side to hide behind.
pub(super) fn sentries(room: &mut Room) {
    let (y, aim) = (room.y, room.blend(1.2, 0.6));
    let x = room.ground(18);
    room.row(x + 7, y - 1, room.scaled(2, 4), '^');
    [x + 2, x + 14].into_iter().for_each(|wall| room.fill(wall, y - 3, 2, 3, '#'));
    room.object_on("sentry", &[at(x + 9, y - 8)]).set("range", 38).set_rounded("aim", aim);
    room.coin(x + 5, y - 1);
}

/// A chaser that wakes as the player passes under it, and stops when they leave the lane.
pub(super) fn chasers(room: &mut Room) {
    let (signal, speed, y) = (room.signal("chaser"), room.scaled(24, 38), room.y);
    let (x, top) = (room.ground(6), room.first_floor.min(room.last_floor) - HEADROOM - 2);
    let (width, height) = (room.width - x - 3, room.first_floor.max(room.last_floor) + 2 - top);
    room.area("trigger", x + 1, top, width, height).set_text("signal", &signal).set("hold", 0.1);
    room.object("chaser", x, y - 8).set("speed", speed).set("range", 40).set_text("moves", &signal);
}
