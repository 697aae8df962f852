//! The sky and the distance. They are quiet on purpose: nothing here may pass for a platform.

use super::palette::{BACKDROP, NIGHT, Palette, ink};
use super::pen::{Pen, noise};
use crate::canvas::{CELL, Color, Ink};
use crate::geom::{Circle, Rect, Vec2, vec2};
use crate::level::Theme;

pub(super) fn draw(pen: &mut Pen, theme: Theme, level_height: f32) {
    let (palette, screen) = (Palette::of(theme), pen.canvas.bounds());
    // The editor's marks and the debug bounds need a plain ground to be read against.
    if !pen.look.shaded || pen.look.reveal {
        return pen.canvas.shade(screen, NIGHT);
    }
    // With no far layers to hide the glow on the horizon, it would lie behind all the play.
    let bands = if pen.look.rich { &palette.sky[..] } else { &[(palette.sky[0].0, 1.0)] };
    let mut top = 0.0;
    for &(color, end) in bands {
        pen.canvas.shade(Rect { min: vec2(0.0, top), max: screen.max * vec2(1.0, end) }, color);
        top = screen.max.y * end;
    }
    if !pen.look.rich {
        return;
    }

    let (view, zoom, look) = (pen.view(), pen.zoom, pen.look);
    let travel = if look.calm {
        Vec2::ZERO
    } else {
        vec2(view.min.x, (view.max.y - level_height).max(-120.0) / 2.0)
    };
    let (glint, far, near) = (ink(palette.glint, BACKDROP), palette.far, palette.near);
    // Each layer has its own pen, with y = 0 at the bottom of the screen. It moves by whole cells,
    // so that in most frames it costs no bytes.
    let mut layer = |pace: f32, draw: &dyn Fn(&mut Pen)| {
        let origin = (travel * pace * zoom / CELL).round() * CELL / zoom - vec2(0.0, view.size().y);
        draw(&mut Pen { canvas: pen.canvas, origin, zoom, look });
    };
    // The horizon keeps its place among the bands in a window of any height.
    let tall = view.size().y;
    match theme {
        Theme::Meadow => {
            layer(0.0, &|pen| night_sky(pen, glint));
            layer(0.12, &|pen| {
                mass(pen, far, &|x| [32.0 * rolling(x / 20.0, 1, false) - 0.62 * tall, 0.0])
            });
            layer(0.3, &|pen| {
                mass(pen, near, &|x| [18.0 * rolling(x / 22.0, 2, true) - 0.42 * tall, 0.0])
            });
        }
        Theme::Cavern => {
            let spires = |x: f32, seed| rolling(x, seed, false).powi(2);
            layer(0.0, &|pen| specks(pen, glint, 0.0));
            layer(0.15, &|pen| {
                mass(pen, far, &|x| [-0.3 * tall - 30.0 * spires(x / 11.0, 4), 0.0])
            });
            layer(0.3, &|pen| {
                mass(pen, near, &|x| [-2.0 * tall, 6.0 - tall + 30.0 * spires(x / 7.0, 3)])
            });
            layer(0.3, &|pen| mass(pen, near, &|x| [-0.2 * tall - 22.0 * spires(x / 9.0, 7), 0.0]));
        }
        Theme::Foundry => {
            layer(0.0, &|pen| specks(pen, glint, -48.0));
            layer(0.08, &|pen| wheels(pen, ink(near, BACKDROP)));
            layer(0.15, &|pen| mass(pen, far, &|x| [skyline(x, 6) - 0.34 * tall, 0.0]));
            layer(0.3, &|pen| mass(pen, near, &|x| [skyline(x * 0.8, 8) * 0.7 - 0.24 * tall, 0.0]));
        }
    }
}

/// A curve between 0 and 1 through random heights at whole `x`.
fn rolling(x: f32, seed: i32, smooth: bool) -> f32 {
    let (left, share) = (x.floor() as i32, x - x.floor());
    let height = |x| (noise(x, seed) % 256) as f32 / 255.0;
    let share = if smooth { share * share * (3.0 - 2.0 * share) } else { share };
    height(left) + (height(left + 1) - height(left)) * share
}

/// Fills each column of cells between the heights that `span` gives for it. Dots smooth the steps.
fn mass(pen: &mut Pen, color: Color, span: &dyn Fn(f32) -> [f32; 2]) {
    let rim = ink(color, BACKDROP);
    for column in 0..pen.canvas.width() / 2 {
        let left = column as f32 * CELL.x;
        let ends = span(pen.origin.x + (left + 1.0) / pen.zoom);
        // What stands on the screen's bottom edge goes on below it, however the layer moves.
        let [top, bottom] =
            ends.map(|y| if y >= 0.0 { 1e6 } else { (y - pen.origin.y) * pen.zoom });
        let (first, last) = ((top / CELL.y).ceil() * CELL.y, (bottom / CELL.y).floor() * CELL.y);
        let between = |from, to| Rect { min: vec2(left, from), max: vec2(left + CELL.x, to) };
        pen.canvas.shade(between(first, last), color);
        pen.canvas.fill(between(top, first), rim);
        pen.canvas.fill(between(last, bottom), rim);
    }
}

/// The numbers of the stretches of this width that show.
fn slots(pen: &Pen, width: f32) -> std::ops::RangeInclusive<i32> {
    (pen.view().min.x / width).floor() as i32 - 1..=(pen.view().max.x / width) as i32
}

fn specks(pen: &mut Pen, ink: Ink, above: f32) {
    for column in slots(pen, 20.0) {
        for row in (pen.view().min.y / 16.0) as i32 - 1..(above / 16.0) as i32 {
            let roll = noise(column, row);
            if !roll.is_multiple_of(3) {
                pen.dot(
                    vec2(
                        (column * 20) as f32 + (roll / 4 % 20) as f32,
                        (row * 16) as f32 + (roll / 128 % 16) as f32,
                    ),
                    ink,
                );
            }
        }
    }
}

fn night_sky(pen: &mut Pen, ink: Ink) {
    specks(pen, ink, -48.0);
    let moon = pen.view().min + vec2(pen.view().size().x * 0.84, 14.0);
    pen.art(
        "...###... .####.... .###..... ###...... ###...... ####..... .####...# .#######. ...###...",
        Rect::from_center(moon, Vec2::splat(9.0)),
        false,
        ink,
    );
}

fn wheels(pen: &mut Pen, ink: Ink) {
    for slot in slots(pen, 70.0) {
        let roll = noise(slot, 5);
        let radius = 9.0 + (roll % 9) as f32;
        let hub = vec2(slot as f32 * 70.0 + 35.0, -48.0 - (roll / 16 % 24) as f32);
        pen.outline(Circle::new(hub, radius), ink);
        pen.outline(Circle::new(hub, 3.0), ink);
        for tooth in 0..12 {
            let way = Vec2::from_angle(tooth as f32 * std::f32::consts::TAU / 12.0);
            pen.line(
                hub + way * if tooth % 3 == 0 { 3.0 } else { radius },
                hub + way * (radius + 2.0),
                ink,
            );
        }
    }
}

/// Gables and chimneys, with no level line to be taken for a ledge and nothing small and pointed
/// to be taken for spikes.
fn skyline(x: f32, seed: i32) -> f32 {
    let (roll, along) = (noise((x / 44.0).floor() as i32, seed), x.rem_euclid(44.0));
    match along {
        ..30.0 => (along - 15.0).abs() / 2.0 - 9.0 - (roll % 10) as f32,
        34.0..40.0 if roll % 3 != 1 => -24.0 - (roll / 16 % 14) as f32,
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

    /// A colour that the palette of 256 has as it is, and that is no grey.
    fn is_tint(color: Color) -> bool {
        let Color::Rgb(red, green, blue) = color else { return false };
        let is_exact = [red, green, blue].iter().all(|it| [0, 95, 135, 175, 215, 255].contains(it));
        is_exact && (red != green || green != blue)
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
        assert_eq!(firsts.map(main_tint).collect::<HashSet<_>>().len(), 3);
    }
}
