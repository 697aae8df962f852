//! Pieces that give a level its shape: climbs, descents, forks and locks.

use super::builder::MapBuilder;

/// A quiet stretch between two pieces, which rises or falls a little.
pub(super) fn rest(map: &mut MapBuilder, checkpoint: bool) {
    let x = map.ground(4);
    if checkpoint {
        map.put(x + 2, map.y - 1, "C");
    }
    let rise = map.roll(-3, 3);
    map.slope(rise);
    map.ground(4);
}

/// Planks from side to side, up a cliff.
pub(super) fn tower(map: &mut MapBuilder) {
    let (x, floors, width) = (map.ground(14), map.roll(4, 6), map.scaled(5, 3));
    for floor in 1..=floors {
        let left = if (floors - floor) % 2 == 0 { x + 14 - width } else { x + 4 };
        map.fill(left, map.y - 3 * floor, width, 1, "=");
    }
    map.island(x - 4, map.y - 3 * floors + 1, 4);
    map.coin_spots.push((x - 3, map.y - 3 * floors));
    map.y -= 3 * floors + 2;
    map.raise_roof(x - 5, map.y - 8);
}

/// Two walls to jump between.
pub(super) fn chimney(map: &mut MapBuilder) {
    let (height, floor) = (map.roll(12, 20), map.y);
    let wall = map.gateway(4, 4);
    let x = map.ground(map.scaled(4, 6));
    map.y -= height;
    map.raise_roof(x, map.y - 8);
    map.coin_spots.push((x + 2, map.y - 2));
    if map.intensity > 0.6 {
        map.fill(wall + 4, floor - height + 1, 1, 2, ">");
    }
}

/// A shaft with ledges on alternate sides.
pub(super) fn well(map: &mut MapBuilder) {
    let (ledges, top) = (2 * map.roll(1, 2), map.y);
    let x = map.sunken(12, 5 * ledges + 5);
    for ledge in 1..=ledges {
        let (is_left, y) = (ledge % 2 == 1, top + 5 * ledge);
        map.fill(if is_left { x } else { x + 4 }, y - 1, 8, 2, "#");
        map.coin_spots.push((if is_left { x } else { x + 11 }, y - 2));
    }
    map.y += 5 * ledges + 5;
    map.gateway(4, 4);
}

/// A high road of floating rocks, over a low one with spikes.
pub(super) fn fork(map: &mut MapBuilder) {
    let x = map.ground(6);
    map.fill(x + 1, map.y - 3, 4, 1, "=");
    map.fill(x + 2, map.y - 6, 4, 1, "=");
    for step in 0..map.roll(2, 3) {
        let (x, y, width) = (map.ground(10), map.y - 9 - step % 2, map.scaled(7, 5));
        map.put(x + 4, map.y - 1, &"^".repeat(map.scaled(1, 4) as usize));
        map.island(x + 1, y, width);
        map.coin_spots.push((x + 1 + width / 2, y - 1));
    }
    map.raise_roof(x, map.y - 18);
}

/// A door, whose key lies back the way that the player came, and high up.
pub(super) fn lock(map: &mut MapBuilder) {
    let (x, y) = (map.ground(22), map.y);
    map.fill(x + 18, y - 3, 4, 1, "=");
    map.fill(x + 17, y - 6, 5, 1, "=");
    map.island(x + 9, y - 8, map.scaled(6, 4));
    map.island(x + 1, y - 10, 5);
    map.put(x + 2, y - 11, "K");
    map.coin_spots.push((x + 11, y - 13));
    map.raise_roof(x, y - 18);
    let door = map.gateway(3, 3);
    map.fill(door + 1, y - 3, 1, 3, "D");
}

/// A drop, with a coin behind a false wall at its foot.
pub(super) fn secret(map: &mut MapBuilder) {
    let x = map.ground(7);
    map.y += 4;
    map.fill(x + 2, map.y - 2, 5, 2, "$");
    map.put(x + 3, map.y - 1, "o");
    map.ground(5);
}
