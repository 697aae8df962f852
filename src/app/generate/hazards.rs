//! Pieces about getting past.

use super::site::Site;

/// Strips of spikes, and later a spiked roof that allows only a hop.
pub(super) fn spikes(site: &mut Site) {
    let terrace = site.roll(-1, 1) * 2;
    for beat in 0..site.scaled(2, 4) {
        site.slope(if terrace == 0 { 2 - beat % 2 * 4 } else { terrace });
        site.ground(2);
        let is_low = site.heat > 0.35 && beat % 2 == 1;
        let width = if is_low { site.scaled(1, 2) } else { site.scaled(1, 5) };
        let x = site.ground(width + site.scaled(6, 4));
        site.put(x + 1, site.y - 1, &"^".repeat(width as usize));
        if is_low {
            site.fill(x - 1, site.y - 10, width + 4, 3, "#");
            site.fill(x - 1, site.y - 7, width + 4, 1, "v");
        } else {
            site.perches.push((x + 1 + width / 2, site.y - 6));
        }
    }
}

pub(super) fn walkers(site: &mut Site) {
    for _ in 0..site.scaled(1, 3) {
        let (width, depth) = (site.roll(9, 12), site.roll(2, 3));
        let x = site.sunken(width, depth);
        site.put(x + width - 3, site.y + depth - 1, "W");
        if site.heat > 0.4 {
            site.put(x + 2, site.y + depth - 1, "W");
        }
        site.perches.push((x + width / 2, site.y + depth - 1));
        site.y -= site.roll(0, 1);
        site.ground(3);
    }
}

/// Saws that rise and fall: first in the floor, and later in the gaps that have to be jumped.
pub(super) fn saws(site: &mut Site) {
    let terrace = site.roll(-1, 1);
    for beat in 0..site.scaled(2, 4) {
        site.slope(terrace);
        site.ground(2);
        let x = if site.heat > 0.4 { site.pit(5, 1) } else { site.ground(5) } as f32 + 2.5;
        let y = site.y as f32;
        let settings = format!(
            "radius = 5\nspeed = {}\nphase = {}\n",
            site.scaled(26, 44),
            beat as f32 * 0.25
        );
        site.object("saw", &[[x, y], [x, y - 7.0]], None, settings);
        let x = site.ground(site.scaled(5, 3));
        site.perches.push((x + 2, site.y - 6));
    }
}

pub(super) fn lasers(site: &mut Site) {
    let terrace = site.roll(-1, 1);
    for beat in 0..site.scaled(1, 4) + 1 {
        let x = site.gateway(3, 8);
        let settings = format!(
            "angle = 90\non = 1\noff = {}\nphase = {}\n",
            site.scaled(14, 8) as f32 / 10.0,
            (beat * 7 % 10) as f32 / 10.0
        );
        site.object("laser", &[[x as f32 + 1.5, site.y as f32 - 7.25]], None, settings);
        site.ground(3);
        site.slope(terrace);
        if site.heat > 0.5 && beat % 2 == 0 {
            let x = site.pit(4, 0);
            site.perches.push((x + 2, site.y - 5));
            site.ground(3);
        }
    }
}

/// A switch, and a race to the gate that it opens.
pub(super) fn gate(site: &mut Site) {
    let (start, y) = (site.ground(5), site.y as f32);
    let signal = format!("\"gate {start}\"\n");
    for _ in 0..site.scaled(1, 3) {
        let x = site.pit(site.scaled(3, 6), 0);
        site.perches.push((x + 2, site.y - 5));
        site.ground(site.scaled(6, 4));
    }
    let x = site.gateway(3, 4);
    // A run covers 13 tiles a second.
    let hold = ((x - start) * 10 / 13 + site.scaled(22, 7)) as f32 / 10.0;
    site.object(
        "switch",
        &[[start as f32 + 2.5, y - 0.5]],
        None,
        format!("signal = {signal}hold = {hold}\n"),
    );
    site.object(
        "platform",
        &[[x as f32 + 1.0, y - 4.0]],
        Some([1.0, 4.0]),
        format!("unless = {signal}"),
    );
}
