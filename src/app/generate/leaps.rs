//! Pieces with a gap to cross.

use super::builder::MapBuilder;

/// A run of evenly spaced jumps, over pillars or floating rocks.
pub(super) fn gaps(map: &mut MapBuilder) {
    let (gap, width, floats) = (map.scaled(3, 7), map.scaled(6, 3), map.random.chance(0.5));
    let rises = [[0, 0], [1, 1], [2, -2], [-2, -1], [1, 2], [-1, 2]][map.random.below(6)];
    for step in 0..map.scaled(1, 4) + map.roll(0, 1) {
        let rise = rises[step as usize % 2];
        let x = map.pit(gap - (rise + 1) / 2, (-rise).max(0));
        map.coin_spots.push((x + gap / 2, map.y - 5));
        map.y -= rise;
        if floats {
            let x = map.pit(width, 1);
            map.island(x, map.y, width);
        } else {
            map.ground(width);
        }
    }
    map.pit(gap - 1, 0);
}

pub(super) fn crumbles(map: &mut MapBuilder) {
    let (gap, width) = (map.scaled(1, 6), map.scaled(6, 3));
    let rise = map.roll(0, 1);
    for _ in 0..map.scaled(1, 4) + 1 {
        map.pit(gap - rise, 0);
        map.y -= rise;
        let x = map.pit(width, 0);
        map.fill(x, map.y, width, 1, "%");
        map.coin_spots.push((x + width / 2, map.y - 6));
    }
    map.pit(gap, 0);
}

/// Springs: at the foot of a cliff, and later on pillars.
pub(super) fn springs(map: &mut MapBuilder) {
    let x = map.ground(3);
    map.put(x + 2, map.y - 1, "S");
    map.coin_spots.push((x + 2, map.y - 11));
    for _ in 0..map.scaled(0, 3) {
        map.pit(map.scaled(5, 8), 0);
        let pillar = map.ground(3);
        map.put(pillar, map.y - 1, "SSS");
        map.coin_spots.push((pillar - 3, map.y - 11));
    }
    if map.intensity < 0.2 {
        map.ground(2)
    } else {
        map.pit(3, 0)
    };
    map.raise_roof(x - 1, map.y - 15);
    map.y -= map.roll(5, 7);
}

/// Gaps that take a dash, and longer ones with a refill on the way.
pub(super) fn dashes(map: &mut MapBuilder) {
    for _ in 0..1 + i32::from(map.intensity > 0.8) {
        let has_refill = map.intensity > 0.7 && map.random.chance(0.6);
        let x = map.pit(if has_refill { 19 } else { map.scaled(8, 13) }, 0);
        if has_refill {
            map.put(x + 10, map.y - 4, "*");
        }
        map.coin_spots.push((x + 6, map.y - 5));
        map.ground(6);
    }
}

pub(super) fn ferry(map: &mut MapBuilder) {
    let (gap, width) = (map.scaled(12, 16), map.scaled(6, 4));
    let (x, y) = (map.pit(gap, 0) as f32, map.y as f32);
    let waypoints = [[x + 1.0, y], [x + (gap - width - 1) as f32, y]];
    let settings = format!("speed = {}\nwait = 0.4\n", map.scaled(22, 44));
    map.platform(&waypoints, [width as f32, 1.0], settings);
    map.coin_spots.push((x as i32 + gap / 2, map.y - 5));
}

/// Pools with rock that hangs into them, to be dived under.
pub(super) fn pools(map: &mut MapBuilder) {
    let (depth, dives, shore) = (map.roll(7, 9), map.scaled(1, 3), map.y);
    let x = map.sunken(4, depth);
    for dive in 0..dives {
        map.y = shore + depth;
        let wall = map.gateway(map.scaled(3, 5), 4);
        map.y = shore;
        map.fill(wall, shore + depth - 4, map.x() - wall, 4, "~");
        map.coin_spots.push((wall + 1, shore + depth - 2));
        let open = map.sunken(6, depth);
        map.fill(open, shore, 6, depth, "~");
        if dive + 1 < dives {
            // A ridge sends the swimmer up again.
            map.fill(open + 2, shore + depth - 3, 2, 3, "#");
            map.put(open + 2, shore + depth - 4, "^^");
        }
    }
    map.fill(x, shore, 4, depth, "~");
}

/// Ladders that hang over a pit.
pub(super) fn ladders(map: &mut MapBuilder) {
    for _ in 0..map.scaled(1, 4) {
        map.pit(map.scaled(2, 5), 0);
        let (x, height) = (map.pit(2, 0), map.roll(4, 6));
        map.fill(x, map.y - height, 2, height, "H");
        map.raise_roof(x - 2, map.y - height - 8);
        map.coin_spots.push((x, map.y - height - 4));
        map.y -= height - 3;
    }
    map.pit(3, 0);
    map.y -= 2;
}
