//! Pieces that give a level its shape: climbs, descents, forks and locks.

use super::site::Site;

/// A quiet stretch between two pieces, which rises or falls a little.
pub(super) fn rest(site: &mut Site, checkpoint: bool) {
    let x = site.ground(4);
    if checkpoint {
        site.put(x + 2, site.y - 1, "C");
    }
    let rise = site.roll(-3, 3);
    site.slope(rise);
    site.ground(4);
}

/// Planks from side to side, up a cliff.
pub(super) fn tower(site: &mut Site) {
    let (x, floors, width) = (site.ground(14), site.roll(4, 6), site.scaled(5, 3));
    for floor in 1..=floors {
        let left = if (floors - floor) % 2 == 0 { x + 14 - width } else { x + 4 };
        site.fill(left, site.y - 3 * floor, width, 1, "=");
    }
    site.island(x - 4, site.y - 3 * floors + 1, 4);
    site.perches.push((x - 3, site.y - 3 * floors));
    site.y -= 3 * floors + 2;
    site.open_up(x - 5, site.y - 8);
}

/// Two walls to jump between.
pub(super) fn chimney(site: &mut Site) {
    let (height, floor) = (site.roll(12, 20), site.y);
    let wall = site.gateway(4, 4);
    let x = site.ground(site.scaled(4, 6));
    site.y -= height;
    site.open_up(x, site.y - 8);
    site.perches.push((x + 2, site.y - 2));
    if site.heat > 0.6 {
        site.fill(wall + 4, floor - height + 1, 1, 2, ">");
    }
}

/// A shaft with ledges on alternate sides.
pub(super) fn well(site: &mut Site) {
    let (ledges, top) = (2 * site.roll(1, 2), site.y);
    let x = site.sunken(12, 5 * ledges + 5);
    for ledge in 1..=ledges {
        let (is_left, y) = (ledge % 2 == 1, top + 5 * ledge);
        site.fill(if is_left { x } else { x + 4 }, y - 1, 8, 2, "#");
        site.perches.push((if is_left { x } else { x + 11 }, y - 2));
    }
    site.y += 5 * ledges + 5;
    site.gateway(4, 4);
}

/// A high road of floating rocks, over a low one with spikes.
pub(super) fn fork(site: &mut Site) {
    let x = site.ground(6);
    site.fill(x + 1, site.y - 3, 4, 1, "=");
    site.fill(x + 2, site.y - 6, 4, 1, "=");
    for beat in 0..site.roll(2, 3) {
        let (x, y, width) = (site.ground(10), site.y - 9 - beat % 2, site.scaled(7, 5));
        site.put(x + 4, site.y - 1, &"^".repeat(site.scaled(1, 4) as usize));
        site.island(x + 1, y, width);
        site.perches.push((x + 1 + width / 2, y - 1));
    }
    site.open_up(x, site.y - 18);
}

/// A door, whose key lies back the way that the player came, and high up.
pub(super) fn lock(site: &mut Site) {
    let (x, y) = (site.ground(22), site.y);
    site.fill(x + 18, y - 3, 4, 1, "=");
    site.fill(x + 17, y - 6, 5, 1, "=");
    site.island(x + 9, y - 8, site.scaled(6, 4));
    site.island(x + 1, y - 10, 5);
    site.put(x + 2, y - 11, "K");
    site.perches.push((x + 11, y - 13));
    site.open_up(x, y - 18);
    let door = site.gateway(3, 3);
    site.fill(door + 1, y - 3, 1, 3, "D");
}

/// A drop, with a coin behind a false wall at its foot.
pub(super) fn secret(site: &mut Site) {
    let x = site.ground(7);
    site.y += 4;
    site.fill(x + 2, site.y - 2, 5, 2, "$");
    site.put(x + 3, site.y - 1, "o");
    site.ground(5);
}
