//! Shafts that lead up, to a floor of planks.

use crate::app::generate::dice::Dice;
use crate::app::generate::room::{Room, at};
use crate::geom::vec2;

#[derive(Clone, Copy)]
struct Foothold {
    x: i32,
    y: i32,
    width: i32,
    /// Whether the way turns back here.
    is_turn: bool,
}

/// Evenly spaced rows between the floors, from the bottom up, at most `step` apart.
fn rows(room: &Room, step: i32) -> Vec<i32> {
    let height = room.first_floor - room.last_floor;
    let count = (height + step - 1) / step;
    (1..count).map(|row| room.first_floor - height * row / count).collect()
}

/// Places for footholds a jump apart, which sweep from wall to wall in at least `strides` jumps.
fn footholds(room: &mut Room, strides: i32) -> Vec<Foothold> {
    let width = (room.scaled(5, 3) + room.roll(0, 1)).min((room.width - 3) / (strides + 1));
    let strides = ((room.width - width) / (width + room.scaled(1, 2))).max(strides);
    // The span is cut where the gaps would be too wide.
    let span = (room.width - width).min(strides * (width + room.scaled(2, 4)));
    let left = (room.width - width - span) / 2;
    let place = |(index, y): (i32, i32)| {
        let stride = (index % (2 * strides) - strides).abs();
        Foothold {
            x: left + span * stride / strides,
            y,
            width,
            is_turn: index > 0 && stride % strides == 0,
        }
    };
    let all = Vec::from_iter((0..).zip(rows(room, 3)).map(place));
    all.iter().skip(1).step_by(3).for_each(|it| room.coin(it.x + it.width / 2, it.y - 2));
    all
}

fn lay_planks(room: &mut Room) -> Vec<Foothold> {
    let all = footholds(room, 1);
    all.iter().for_each(|it| room.row(it.x, it.y, it.width, '='));
    all
}

/// Planks, and something solid at each turn. Anywhere else it would be in the way of a jump.
fn lay_with_solids(room: &mut Room, solid: fn(&mut Room, Foothold)) {
    for foothold in footholds(room, 2) {
        match foothold.is_turn {
            true => solid(room, foothold),
            false => room.row(foothold.x, foothold.y, foothold.width, '='),
        }
    }
}

pub(super) fn planks(room: &mut Room) {
    lay_planks(room);
}

pub(super) fn scree(room: &mut Room) {
    lay_with_solids(room, |room, Foothold { x, y, width, .. }| {
        let delay = room.blend(0.9, 0.5);
        room.area("crumble", x, y, width, 1).set_rounded("delay", delay).set("respawn", 1.2);
    });
}

pub(super) fn crags(room: &mut Room) {
    lay_with_solids(room, |room, rock| room.island(rock.x, rock.y, rock.width, 2));
}

/// Planks, with a beam across every third.
pub(super) fn beams(room: &mut Room) {
    for plank in lay_planks(room).into_iter().skip(1).step_by(3) {
        room.laser(at(0, plank.y - 1) + vec2(0.5, 0.0), 0, room.width - 1);
    }
}

/// Planks, with a blade over some of the jumps between them.
pub(super) fn windmills(room: &mut Room) {
    let planks = lay_planks(room);
    for pair in planks.windows(2).take(planks.len().saturating_sub(2)).skip(1).step_by(2) {
        let middle = (pair[0].x + pair[1].x + pair[0].width) as f32 / 2.0;
        room.blade(vec2(middle, pair[1].y as f32 - 3.5), 9);
    }
}

/// Planks under the eye of a sentry, which sees neither landing.
pub(super) fn watchtower(room: &mut Room) {
    let planks = lay_planks(room);
    let (height, aim) = (room.first_floor - room.last_floor, room.blend(1.5, 1.0));
    let plank = planks[planks.len() / 2];
    let x = if plank.x < room.width / 3 { room.width - 1 } else { 1 };
    let sentry = room.object_on("sentry", &[at(x, room.last_floor + height / 2 - 1)]);
    sentry.set("range", 2 * height - 4).set_rounded("aim", aim);
}

/// Ladders on alternate sides, with a plank from the top of each toward the next.
pub(super) fn rigging(room: &mut Room) {
    let (mut floor, step) = (room.first_floor, room.roll(6, 9));
    let inset = room.roll(1, (room.width - 10) / 2);
    let gap = room.scaled(0, 4);
    for (index, y) in rows(room, step).into_iter().chain([room.last_floor]).enumerate() {
        let [near, far] = [inset, room.width - inset - 2];
        if y != room.last_floor {
            let width = far + 2 - near - if gap > 0 { gap + 2 } else { 0 };
            room.row(if index % 2 == 0 { near } else { far + 2 - width }, y, width, '=');
            room.coin(room.width / 2, y - 3);
        }
        room.fill(if index % 2 == 0 { near } else { far }, y, 2, floor - y, 'H');
        floor = y + i32::from(gap > 0);
    }
}

/// Springs, each of which throws the player to the plank with the next.
pub(super) fn trampolines(room: &mut Room) {
    let (middle, width) = (room.width / 2, room.scaled(7, 5).min(room.width / 2));
    let (mut x, mut floor) = (middle + 3, room.first_floor);
    for y in rows(room, 7).into_iter().chain([room.last_floor]) {
        room.spring(x, floor - 1, floor - y + 2);
        if y != room.last_floor {
            let is_left = x > middle;
            room.coin(x, y - 1);
            room.row(if is_left { middle - width } else { middle }, y, width, '=');
            (x, floor) = (if is_left { middle - 4 } else { middle + 3 }, y);
        }
    }
}

/// Lifts on alternate sides, with a plank in the middle between each two.
pub(super) fn lifts(room: &mut Room) {
    let (middle, width, mut floor) = (room.width / 2, room.scaled(4, 3), room.first_floor);
    let away = room.scaled(0, 2).min(middle - 2 - width);
    for (index, y) in rows(room, 9).into_iter().chain([room.last_floor]).enumerate() {
        let x = if index % 2 == 0 { middle + 2 + away } else { middle - 2 - away - width };
        room.shuttle([(x, floor - 1), (x, y + 2)], width);
        if y != room.last_floor {
            room.row(middle - 2, y, 4, '=');
            room.coin(middle, y - 3);
        }
        floor = y;
    }
}

/// A wind that carries the player up, past saws on alternate sides.
pub(super) fn updraught(room: &mut Room) {
    let (middle, top, speed) = (room.width / 2, room.last_floor, room.scaled(34, 46));
    room.area("wind", middle - 5, top, 10, room.first_floor - top - 4)
        .set("angle", -90)
        .set("speed", speed);
    let (mut side, inset) = (room.random.sign(), room.scaled(4, 2));
    for y in (top + 4..room.first_floor - 9).rev().step_by(7) {
        room.object_on("saw", &[at(middle + side * inset, y)]).set("radius", 6);
        side = -side;
    }
    room.coin(middle, top + 1);
}

/// Rock on both sides of a gap in the middle, from the top down to a jump over the floor.
fn flue(room: &mut Room, gap: i32) -> (i32, i32) {
    let (x, height) = ((room.width - gap) / 2, room.first_floor - room.last_floor - 5);
    for wall in [x - 2, x + gap] {
        room.fill(wall, room.last_floor, 2, height, '#');
    }
    (x, height)
}

/// Two walls to jump between.
pub(super) fn chimney(room: &mut Room) {
    let gap = room.scaled(4, 6);
    let (x, height) = flue(room, gap);
    room.row(x, room.first_floor - 3, gap, '=');
    if height > 15 {
        room.row(x, room.last_floor + height / 2, gap, '=');
    }
    room.coin(x + gap / 2, room.last_floor + 4);
}

/// Water to swim up, round ledges.
pub(super) fn waterfall(room: &mut Room) {
    let (x, height) = flue(room, 8);
    room.fill(x, room.last_floor + 1, 8, height + 1, '~');
    for (index, y) in
        (room.last_floor + 5..room.last_floor + height - 1).rev().step_by(5).enumerate()
    {
        let is_left = index % 2 == 0;
        room.row(if is_left { x } else { x + 4 }, y, 4, '#');
        if room.intensity > 0.4 {
            room.row(if is_left { x } else { x + 5 }, y + 1, 3, 'v');
        }
        room.coin(if is_left { x + 6 } else { x + 1 }, y);
    }
}
