//! Pieces about getting across.

use super::site::Site;

/// A run of jumps to one beat, over pillars or floating rocks.
pub(super) fn gaps(site: &mut Site) {
    let (gap, width, floats) = (site.scaled(3, 7), site.scaled(6, 3), site.random.chance(0.5));
    let rises = [[0, 0], [1, 1], [2, -2], [-2, -1], [1, 2], [-1, 2]][site.random.below(6)];
    for beat in 0..site.scaled(1, 4) + site.roll(0, 1) {
        let rise = rises[beat as usize % 2];
        let x = site.pit(gap - (rise + 1) / 2, (-rise).max(0));
        site.perches.push((x + gap / 2, site.y - 5));
        site.y -= rise;
        if floats {
            let x = site.pit(width, 1);
            site.island(x, site.y, width);
        } else {
            site.ground(width);
        }
    }
    site.pit(gap - 1, 0);
}

pub(super) fn crumbles(site: &mut Site) {
    let (gap, width) = (site.scaled(1, 6), site.scaled(6, 3));
    let rise = site.roll(0, 1);
    for _ in 0..site.scaled(1, 4) + 1 {
        site.pit(gap - rise, 0);
        site.y -= rise;
        let x = site.pit(width, 0);
        site.fill(x, site.y, width, 1, "%");
        site.perches.push((x + width / 2, site.y - 6));
    }
    site.pit(gap, 0);
}

/// Springs: at the foot of a cliff, and later on pillars.
pub(super) fn springs(site: &mut Site) {
    let x = site.ground(3);
    site.put(x + 2, site.y - 1, "S");
    site.perches.push((x + 2, site.y - 11));
    for _ in 0..site.scaled(0, 3) {
        site.pit(site.scaled(5, 8), 0);
        let pillar = site.ground(3);
        site.put(pillar, site.y - 1, "SSS");
        site.perches.push((pillar - 3, site.y - 11));
    }
    if site.heat < 0.2 {
        site.ground(2)
    } else {
        site.pit(3, 0)
    };
    site.open_up(x - 1, site.y - 15);
    site.y -= site.roll(5, 7);
}

/// Gaps that take a dash, and longer ones with a refill on the way.
pub(super) fn dashes(site: &mut Site) {
    for _ in 0..1 + i32::from(site.heat > 0.8) {
        let has_refill = site.heat > 0.7 && site.random.chance(0.6);
        let x = site.pit(if has_refill { 19 } else { site.scaled(8, 13) }, 0);
        if has_refill {
            site.put(x + 10, site.y - 4, "*");
        }
        site.perches.push((x + 6, site.y - 5));
        site.ground(6);
    }
}

pub(super) fn ferry(site: &mut Site) {
    let (gap, width) = (site.scaled(12, 16), site.scaled(6, 4));
    let (x, y) = (site.pit(gap, 0) as f32, site.y as f32);
    let stops = [[x + 1.0, y], [x + (gap - width - 1) as f32, y]];
    let settings = format!("speed = {}\nwait = 0.4\n", site.scaled(22, 44));
    site.object("platform", &stops, Some([width as f32, 1.0]), settings);
    site.perches.push((x as i32 + gap / 2, site.y - 5));
}

/// Pools with rock that hangs into them, to be dived under.
pub(super) fn pools(site: &mut Site) {
    let (depth, dives, shore) = (site.roll(7, 9), site.scaled(1, 3), site.y);
    let x = site.sunken(4, depth);
    for dive in 0..dives {
        site.y = shore + depth;
        let wall = site.gateway(site.scaled(3, 5), 4);
        site.y = shore;
        site.fill(wall, shore + depth - 4, site.x() - wall, 4, "~");
        site.perches.push((wall + 1, shore + depth - 2));
        let open = site.sunken(6, depth);
        site.fill(open, shore, 6, depth, "~");
        if dive + 1 < dives {
            // A ridge sends the swimmer up again.
            site.fill(open + 2, shore + depth - 3, 2, 3, "#");
            site.put(open + 2, shore + depth - 4, "^^");
        }
    }
    site.fill(x, shore, 4, depth, "~");
}

/// Ladders that hang over a pit.
pub(super) fn ladders(site: &mut Site) {
    for _ in 0..site.scaled(1, 4) {
        site.pit(site.scaled(2, 5), 0);
        let (x, height) = (site.pit(2, 0), site.roll(4, 6));
        site.fill(x, site.y - height, 2, height, "H");
        site.open_up(x - 2, site.y - height - 8);
        site.perches.push((x, site.y - height - 4));
        site.y -= height - 3;
    }
    site.pit(3, 0);
    site.y -= 2;
}
