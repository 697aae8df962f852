//! Pieces with a hazard to get past.

use super::builder::MapBuilder;

/// Strips of spikes, and later a spiked roof that allows only a hop.
pub(super) fn spikes(map: &mut MapBuilder) {
    let terrace = map.roll(-1, 1) * 2;
    for step in 0..map.scaled(2, 4) {
        map.slope(if terrace == 0 { 2 - step % 2 * 4 } else { terrace });
        map.ground(2);
        let is_low = map.intensity > 0.35 && step % 2 == 1;
        let width = if is_low { map.scaled(1, 2) } else { map.scaled(1, 5) };
        let x = map.ground(width + map.scaled(6, 4));
        map.put(x + 1, map.y - 1, &"^".repeat(width as usize));
        if is_low {
            map.fill(x - 1, map.y - 10, width + 4, 3, "#");
            map.fill(x - 1, map.y - 7, width + 4, 1, "v");
        } else {
            map.coin_spots.push((x + 1 + width / 2, map.y - 6));
        }
    }
}

pub(super) fn walkers(map: &mut MapBuilder) {
    for _ in 0..map.scaled(1, 3) {
        let (width, depth) = (map.roll(9, 12), map.roll(2, 3));
        let x = map.sunken(width, depth);
        map.put(x + width - 3, map.y + depth - 1, "W");
        if map.intensity > 0.4 {
            map.put(x + 2, map.y + depth - 1, "W");
        }
        map.coin_spots.push((x + width / 2, map.y + depth - 1));
        map.y -= map.roll(0, 1);
        map.ground(3);
    }
}

/// Saws that rise and fall: first in the floor, and later in the gaps that have to be jumped.
pub(super) fn saws(map: &mut MapBuilder) {
    let terrace = map.roll(-1, 1);
    for step in 0..map.scaled(2, 4) {
        map.slope(terrace);
        map.ground(2);
        let x = if map.intensity > 0.4 { map.pit(5, 1) } else { map.ground(5) } as f32 + 2.5;
        let y = map.y as f32;
        let (speed, phase) = (map.scaled(26, 44), step as f32 * 0.25);
        let settings = format!("radius = 5\nspeed = {speed}\nphase = {phase}\n");
        map.object("saw", &[[x, y], [x, y - 7.0]], settings);
        let x = map.ground(map.scaled(5, 3));
        map.coin_spots.push((x + 2, map.y - 6));
    }
}

pub(super) fn lasers(map: &mut MapBuilder) {
    let terrace = map.roll(-1, 1);
    for step in 0..map.scaled(1, 4) + 1 {
        let x = map.gateway(3, 8);
        let (off, phase) = (map.scaled(14, 8) as f32 / 10.0, (step * 7 % 10) as f32 / 10.0);
        let settings = format!("angle = 90\non = 1\noff = {off}\nphase = {phase}\n");
        map.object("laser", &[[x as f32 + 1.5, map.y as f32 - 7.25]], settings);
        map.ground(3);
        map.slope(terrace);
        if map.intensity > 0.5 && step % 2 == 0 {
            let x = map.pit(4, 0);
            map.coin_spots.push((x + 2, map.y - 5));
            map.ground(3);
        }
    }
}

/// A switch, and a race to the gate that it opens.
pub(super) fn gate(map: &mut MapBuilder) {
    let (start, y) = (map.ground(5), map.y as f32);
    let signal = format!("\"gate {start}\"\n");
    for _ in 0..map.scaled(1, 3) {
        let x = map.pit(map.scaled(3, 6), 0);
        map.coin_spots.push((x + 2, map.y - 5));
        map.ground(map.scaled(6, 4));
    }
    let x = map.gateway(3, 4);
    // A run covers 13 tiles a second.
    let hold = ((x - start) * 10 / 13 + map.scaled(22, 7)) as f32 / 10.0;
    let settings = format!("signal = {signal}hold = {hold}\n");
    map.object("switch", &[[start as f32 + 2.5, y - 0.5]], settings);
    map.platform(&[[x as f32 + 1.0, y - 4.0]], [1.0, 4.0], format!("unless = {signal}"));
}
