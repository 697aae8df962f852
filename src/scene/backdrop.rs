//! The sky and the distance. They are quiet on purpose: nothing here may pass for a platform.

use super::palette::{BACKDROP, Palette, ink, mix};
use super::pen::{Pen, noise};
use crate::canvas::Ink;
use crate::geom::{Circle, Rect, Vec2, vec2};
use crate::level::Theme;

const SKY_BANDS: u8 = 6;

pub(super) fn draw(pen: &mut Pen, theme: Theme, level_height: f32) {
    let (palette, screen) = (Palette::of(theme), pen.canvas.bounds().size());
    for band in 0..SKY_BANDS {
        let share = f32::from(band) / f32::from(SKY_BANDS);
        let rect =
            Rect::new(0.0, screen.y * share, screen.x, screen.y / f32::from(SKY_BANDS) + 1.0);
        pen.canvas.shade(rect, mix(palette.sky[0], palette.sky[1], share));
    }
    if !pen.look.rich {
        return;
    }

    let (view, zoom, look) = (pen.view(), pen.zoom, pen.look);
    let travel = if look.calm {
        Vec2::ZERO
    } else {
        vec2(view.min.x, (view.max.y - level_height).max(-300.0) / 2.0)
    };
    let (far, near) = (ink(palette.far, BACKDROP), ink(palette.near, BACKDROP));
    // Each layer has its own pen, with y = 0 at the bottom of the screen.
    let mut layer = |pace: f32, draw: &dyn Fn(&mut Pen)| {
        let origin = ((travel * pace - vec2(0.0, view.size().y)) * zoom).round() / zoom;
        draw(&mut Pen { canvas: pen.canvas, origin, zoom, look });
    };
    match theme {
        Theme::Meadow => {
            layer(0.0, &|pen| night_sky(pen, far));
            layer(0.12, &|pen| ridge(pen, far, &|x| -58.0 + 26.0 * rolling(x / 20.0, 1, false)));
            layer(0.3, &|pen| ridge(pen, near, &|x| -36.0 + 20.0 * rolling(x / 22.0, 2, true)));
        }
        Theme::Cavern => {
            let roof = 10.0 - view.size().y;
            layer(0.1, &|pen| specks(pen, far, 0.0));
            layer(0.2, &|pen| {
                ridge(pen, far, &|x| roof + 30.0 * rolling(x / 7.0, 3, false).powi(3))
            });
            layer(0.3, &|pen| {
                ridge(pen, near, &|x| -14.0 - 34.0 * rolling(x / 9.0, 4, false).powi(3))
            });
        }
        Theme::Foundry => {
            layer(0.0, &|pen| {
                specks(pen, ink(mix(palette.top, palette.sky[0], 0.6), BACKDROP), -48.0)
            });
            layer(0.12, &|pen| wheels(pen, far));
            layer(0.3, &|pen| skyline(pen, near));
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

fn ridge(pen: &mut Pen, ink: Ink, height: &dyn Fn(f32) -> f32) {
    let point = |x: i32| vec2(x as f32 * 3.0, height(x as f32 * 3.0));
    for x in slots(pen, 3.0) {
        pen.line(point(x), point(x + 1), ink);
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
fn skyline(pen: &mut Pen, ink: Ink) {
    for slot in slots(pen, 40.0) {
        let (x, roll) = (slot as f32 * 40.0, noise(slot, 6));
        let (eaves, top) = (-34.0 - (roll % 10) as f32, -58.0 - (roll / 16 % 14) as f32);
        let outline = [(0.0, 0.0), (0.0, eaves), (14.0, eaves - 7.0), (28.0, eaves), (28.0, 0.0)]
            .map(|(dx, y)| vec2(x + dx, y));
        outline.windows(2).for_each(|side| pen.line(side[0], side[1], ink));
        if roll % 3 != 1 {
            pen.line(vec2(x + 31.0, 0.0), vec2(x + 33.0, top), ink);
            pen.line(vec2(x + 38.0, 0.0), vec2(x + 36.0, top), ink);
        }
    }
}
