//! The sky and the distance. They are quiet on purpose: nothing here may pass for a platform.

use std::f32::consts::TAU;

use super::palette::{BACKDROP, NIGHT, ink, mix, painted};
use super::pen::{Pen, noise};
use crate::canvas::{CELL, Color};
use crate::geom::{Circle, Rect, Vec2, vec2};
use crate::level::theme::{Depth, Layer, Scenery, Theme};

pub(super) fn draw(pen: &mut Pen, theme: &Theme, level_height: f32) {
    // The editor's marks and the debug bounds need a plain ground to be read against.
    if pen.look.reveal {
        return pen.canvas.shade(pen.canvas.bounds(), NIGHT);
    }
    sky(pen, theme);
    if !pen.look.rich {
        return;
    }
    let (view, zoom, look) = (pen.view(), pen.zoom, pen.look);
    let travel = if look.calm {
        Vec2::ZERO
    } else {
        vec2(view.min.x, (view.max.y - level_height).max(-120.0) / 2.0)
    };
    for (seed, layer) in (1..).zip(&theme.layers) {
        // Each layer has its own pen, with y = 0 at its base. It moves by whole cells, so that in
        // most frames it costs no bytes.
        let base = vec2(0.0, view.size().y * (1.0 - layer.base));
        let origin = ((travel * layer.pace - base) * zoom / CELL).round() * CELL / zoom;
        let pen = &mut Pen { canvas: pen.canvas, origin, zoom, look };
        draw_layer(pen, layer, look.color(theme, layer.color), seed);
    }
}

fn sky(pen: &mut Pen, theme: &Theme) {
    let (screen, bands) = (pen.canvas.bounds(), &theme.palette(pen.look.depth).sky);
    let Some(last) = bands.len().checked_sub(1) else { return };
    for row in 0..pen.canvas.height() / 4 {
        let top = row as f32 * CELL.y;
        // With no far layers to hide the glow on the horizon, it would lie behind all the play.
        let down = if pen.look.rich { (top / screen.max.y / theme.horizon).min(1.0) } else { 0.0 };
        let band = |place: f32| painted(bands[(place as usize).min(last)]);
        let place = down * last as f32;
        let color = match pen.look.depth {
            Depth::Any => mix(band(place), band(place + 1.0), place.fract()),
            _ => band(down * bands.len() as f32),
        };
        pen.canvas.shade(Rect::new(0.0, top, screen.max.x, CELL.y), color);
    }
}

fn draw_layer(pen: &mut Pen, layer: &Layer, color: Color, seed: i32) {
    const FAR: f32 = 1e5;
    let Layer { width, height, .. } = *layer;
    let standing = |pen: &mut Pen, rise: &dyn Fn(f32) -> f32| {
        mass(pen, color, |x| [-height * rise(x / width), FAR])
    };
    match layer.shape {
        Scenery::Stars => stars(pen, vec2(width, height), color),
        Scenery::Moon => {
            for slot in slots(pen, 2.0 * width) {
                disc(
                    pen,
                    Circle::new(vec2((2.0 * slot as f32 + 0.72) * width, 0.0), height / 2.0),
                    color,
                );
            }
        }
        Scenery::Peaks => standing(pen, &|x| rolling(x, seed, false)),
        Scenery::Hills => standing(pen, &|x| rolling(x, seed, true)),
        Scenery::Spires => standing(pen, &|x| rolling(x, seed, false).powi(2)),
        Scenery::Skyline => standing(pen, &|x| skyline(x, seed)),
        Scenery::Stalactites => {
            mass(pen, color, |x| [-FAR, height * rolling(x / width, seed, false).powi(2)])
        }
        Scenery::Arches => mass(pen, color, |x| {
            let across = ((x / width).rem_euclid(1.0) - 0.5) / 0.41;
            [-FAR, if across.abs() < 1.0 { -height * (1.0 - across * across).sqrt() } else { FAR }]
        }),
        Scenery::Wheels => wheels(pen, width, height, color),
        Scenery::Weed => weed(pen, width, height, color),
    }
}

/// A curve between 0 and 1 through random heights at whole `x`.
fn rolling(x: f32, seed: i32, smooth: bool) -> f32 {
    let (left, share) = (x.floor() as i32, x - x.floor());
    let height = |x| (noise(x, seed) % 256) as f32 / 255.0;
    let share = if smooth { share * share * (3.0 - 2.0 * share) } else { share };
    height(left) + (height(left + 1) - height(left)) * share
}

/// Fills each column of cells between the heights that `span` gives for it.
fn mass(pen: &mut Pen, color: Color, span: impl Fn(f32) -> [f32; 2]) {
    for column in 0..pen.canvas.width() / 2 {
        let left = column as f32 * CELL.x;
        let ends = span(pen.origin.x + (left + 1.0) / pen.zoom);
        strip(pen, left, ends.map(|y| (y - pen.origin.y) * pen.zoom), color);
    }
}

/// Fills a column of cells between two heights on the canvas. Part cells smooth the steps.
#[inline]
fn strip(pen: &mut Pen, left: f32, [top, bottom]: [f32; 2], color: Color) {
    let (first, last) = ((top / CELL.y).ceil() * CELL.y, (bottom / CELL.y).floor() * CELL.y);
    let between = |from, to| Rect { min: vec2(left, from), max: vec2(left + CELL.x, to) };
    pen.canvas.shade(between(first, last), color);
    for (from, to) in [(top, first), (last, bottom)].into_iter().filter(|rim| rim.0 < rim.1) {
        // A cell has room for one rim, so the further one goes.
        let cell = (from / CELL.y).floor() * CELL.y;
        pen.canvas.clear_rect(between(cell, cell + CELL.y));
        pen.canvas.fill(between(from, to), ink(color, BACKDROP).blocky());
    }
}

fn disc(pen: &mut Pen, Circle { center, radius }: Circle, color: Color) {
    let (center, radius) = (pen.to_dots(center), radius * pen.zoom);
    for column in ((center.x - radius) / CELL.x) as i32..=((center.x + radius) / CELL.x) as i32 {
        let left = column as f32 * CELL.x;
        let half = (radius.powi(2) - (left + 1.0 - center.x).powi(2)).max(0.0).sqrt();
        if half > 2.0 {
            strip(pen, left, [center.y - half, center.y + half], color);
        }
    }
}

/// The numbers of the stretches of this width that show.
fn slots(pen: &Pen, width: f32) -> std::ops::RangeInclusive<i32> {
    (pen.view().min.x / width).floor() as i32 - 1..=(pen.view().max.x / width) as i32
}

fn stars(pen: &mut Pen, apart: Vec2, color: Color) {
    let apart = apart.max(Vec2::splat(8.0));
    for column in slots(pen, apart.x) {
        for row in (pen.view().min.y / apart.y) as i32 - 1..0 {
            let roll = noise(column, row);
            let within = vec2((roll / 4 % 32) as f32, (roll / 128 % 32) as f32) / 32.0;
            if !roll.is_multiple_of(3) {
                pen.dot((vec2(column as f32, row as f32) + within) * apart, ink(color, BACKDROP));
            }
        }
    }
}

fn wheels(pen: &mut Pen, apart: f32, largest: f32, color: Color) {
    let iron = ink(color, BACKDROP).blocky();
    for slot in slots(pen, apart) {
        let roll = noise(slot, 5);
        let radius = largest * (0.6 + (roll % 5) as f32 / 10.0);
        let hub = vec2((slot as f32 + 0.5) * apart, -((roll / 16 % 16) as f32));
        pen.fill(Circle::new(hub, radius), iron);
        for tooth in 0..10 {
            let angle = tooth as f32 * TAU / 10.0;
            let place = hub + Vec2::from_angle(angle) * radius;
            pen.fill(Rect::from_center(place, vec2(0.45, 0.3) * radius).turn(angle), iron);
        }
        pen.clear(Rect::from_center(hub, Vec2::splat(radius / 2.0)));
    }
}

fn weed(pen: &mut Pen, apart: f32, tallest: f32, color: Color) {
    for slot in slots(pen, apart).filter(|&slot| !noise(slot, 9).is_multiple_of(3)) {
        let (roll, root) = (noise(slot, 3), slot as f32 * apart);
        for step in 0..(tallest * (0.4 + (roll % 7) as f32 / 10.0) / 2.0) as i32 {
            let sway = ((step + slot * 2) as f32 * 0.6).sin() * 1.4;
            let leaf = Rect::new(root + sway.round(), -2.0 * step as f32, 2.0, 2.0);
            pen.fill(leaf, ink(color, BACKDROP).blocky());
        }
    }
}

/// Gables and chimneys between 0 and 1, with no level line to be taken for a ledge and nothing
/// small and pointed to be taken for spikes.
fn skyline(x: f32, seed: i32) -> f32 {
    let (roll, along) = (noise(x.floor() as i32, seed), x.rem_euclid(1.0));
    match along {
        ..0.68 => 0.3 + (roll % 10) as f32 / 36.0 - (along - 0.34).abs() * 0.7,
        0.78..0.9 if roll % 3 != 1 => 0.65 + (roll / 16 % 14) as f32 / 40.0,
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use ratatui::buffer::Buffer;
    use ratatui::widgets::Widget;

    use super::*;
    use crate::level::Level;
    use crate::scene::WorldView;
    use crate::sim::World;

    /// An entry of the palette's colour cube that is no grey.
    fn is_tint(color: Color) -> bool {
        matches!(color, Color::Indexed(place @ 16..232) if !(place - 16).is_multiple_of(43))
    }

    #[test]
    fn each_world_opens_in_tints_of_its_own() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap();
        let paths = folder.map(|entry| entry.unwrap().path());
        let firsts = paths.filter(|path| {
            let name = path.file_name().unwrap().to_string_lossy();
            name[1..].starts_with("-1-") && name.ends_with(".toml")
        });
        let main_tint = |path: std::path::PathBuf| {
            let world = World::new(Level::parse(std::fs::read(&path).unwrap(), "").unwrap());
            let mut buffer = Buffer::empty(ratatui::layout::Rect::new(0, 0, 80, 23));
            WorldView::default().widget(&world).render(buffer.area, &mut buffer);
            let mut counts = HashMap::<Color, usize>::new();
            for cell in buffer.content.iter().filter(|cell| is_tint(cell.bg)) {
                *counts.entry(cell.bg).or_default() += 1;
            }
            let percent = counts.values().sum::<usize>() * 100 / buffer.content.len();
            assert!(percent >= 40 && counts.len() >= 3, "{path:?}: {percent}% in {counts:?}");
            counts.into_iter().max_by_key(|entry| entry.1).unwrap().0
        };
        assert_eq!(firsts.map(main_tint).collect::<HashSet<_>>().len(), 4);
    }
}
