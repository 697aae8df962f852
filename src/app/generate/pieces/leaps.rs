//! Lanes with a gap to cross.

use crate::app::generate::room::Room;

pub(super) fn pillars(room: &mut Room) {
    let (gap, width) = (room.gap(3, 7), room.scaled(5, 2) + room.roll(0, 1));
    room.leap(gap);
    room.ground(width);
}

/// A pit with something to land on in the middle, which `foothold` draws by its column and width.
fn two_leaps(room: &mut Room, gap: i32, width: i32, foothold: fn(&mut Room, i32, i32)) {
    room.leap(gap);
    let x = room.pit(width);
    foothold(room, x, width);
    room.leap(gap);
    room.ground(3);
}

/// A floating rock.
pub(super) fn stones(room: &mut Room) {
    let (gap, width) = (room.gap(3, 6), room.scaled(5, 3));
    two_leaps(room, gap, width, |room, x, width| room.island(x, room.y, width, 2));
}

pub(super) fn crumbles(room: &mut Room) {
    let (gap, width) = (room.gap(2, 5), room.scaled(6, 3) + room.roll(0, 2));
    two_leaps(room, gap, width, |room, x, width| room.row(x, room.y, width, '%'));
}

/// A ladder that hangs over a pit.
pub(super) fn ladders(room: &mut Room) {
    let gap = room.gap(3, 5);
    two_leaps(room, gap, 2, |room, x, width| room.fill(x, room.y - 4, width, 6, 'H'));
}

/// A platform that rises and falls in a pit.
pub(super) fn pistons(room: &mut Room) {
    let (gap, width) = (room.gap(3, 5), room.scaled(5, 3));
    two_leaps(room, gap, width, |room, x, width| {
        room.shuttle([(x, room.y + 1), (x, room.y - 2)], width)
    });
}

/// Two walls to climb, with spikes between them.
pub(super) fn ramparts(room: &mut Room) {
    let (gap, height, width) = (room.gap(2, 6), room.roll(2, 3), room.scaled(4, 2));
    let x = room.ground(2 * width + gap + 5) + 2;
    for wall in [x, x + width + gap] {
        room.fill(wall, room.y - height, width, height, '#');
    }
    room.row(x + width, room.y - 1, gap, '^');
    room.coin(x + width + gap / 2, room.y - height - 4);
}

/// Springs on a pillar, before a gap that is too wide for a jump.
pub(super) fn springs(room: &mut Room) {
    let (before, after) = (room.gap(2, 5), room.gap(5, 7));
    room.pit(before);
    let x = room.ground(3);
    (x..x + 3).for_each(|x| room.spring(x, room.y - 1, 7));
    room.coin(x + 3, room.y - 8);
    room.pit(after);
    room.y -= room.rise().max(0);
    room.ground(5);
}

/// An updraught over a wide pit.
pub(super) fn gusts(room: &mut Room) {
    let (width, margin) = (room.roll(4, 7), room.scaled(2, 4));
    let x = room.pit(width + 2 * margin) + margin;
    room.area("wind", x, room.y - 4, width, 7).set("angle", -90).set("speed", 70);
    room.coin(x + width / 2, room.y - 6);
    room.y -= room.rise();
    room.ground(4);
}

pub(super) fn ferry(room: &mut Room) {
    let (width, travel, margin) = (room.scaled(6, 4), room.scaled(5, 8), room.gap(1, 2));
    let x = room.pit(width + travel + 2 * margin) + margin;
    room.shuttle([(x, room.y), (x + travel, room.y)], width);
    room.coin(x + (width + travel) / 2, room.y - 4);
    room.ground(4);
}

/// A pool, with rock that hangs into it and has to be dived under.
pub(super) fn pools(room: &mut Room) {
    let (side, wall, depth) = (room.roll(4, 5), room.scaled(2, 6), 6);
    let x = room.sunken(2 * side + wall, depth);
    room.fill(x, room.y, 2 * side + wall, depth, '~');
    room.lintel(x + side, wall, -2);
    if room.intensity > 0.45 {
        room.row(x + side - 1, room.y + depth - 1, wall + 2, '^');
    }
    room.coin(x + side + wall / 2, room.y + 3);
    room.ground(3);
}

/// A pit that takes a dash. Returns the tile over its middle at the top of a jump.
fn dash_pit(room: &mut Room, width: i32) -> (i32, i32) {
    room.ground(1);
    let x = room.pit(width);
    room.coin(x + width + 2, room.y - 1);
    room.ground(3);
    (x + width / 2, room.y - 5)
}

pub(super) fn dashes(room: &mut Room) {
    dash_pit(room, room.gap(10, 13).max(10));
}

pub(super) fn refills(room: &mut Room) {
    let (x, y) = dash_pit(room, room.gap(15, 18));
    room.fill(x, y, 1, 2, '*');
}

pub(super) fn fruit(room: &mut Room) {
    let (x, y) = dash_pit(room, room.gap(15, 18));
    room.object("fruit", x, y);
}
