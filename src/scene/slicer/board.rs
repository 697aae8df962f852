//! The wall behind the field, with the score, the clock and the powers on it.

use super::fruit::colors;
use crate::canvas::{Canvas, Color};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::theme::Depth;
use crate::scene::palette::*;
use crate::scene::pen::{Pen, noise};
use crate::sim::TICK_RATE;
use crate::sim::slicer::{FIELD, Kind, LIVES, Power, Round};

/// The height of the beam along the top, which call-outs keep clear of.
pub(super) const BEAM: f32 = 12.0;

pub(super) fn draw_wall(pen: &mut Pen, round: &Round) {
    let (view, frozen) = (pen.view(), round.power(Power::Freeze) > 0.0);
    pen.shade(view.grow(4.0), NIGHT);
    if view.size().x > FIELD.x + 2.0 {
        pen.outline(Rect { min: Vec2::ZERO, max: FIELD }.grow(1.0), ink(DIM, TEXTURE));
    }
    if !pen.look.shaded || pen.look.debug {
        return;
    }
    let wall = rgb(if frozen { 0x005f87 } else { 0x00005f });
    for plank in 0..8 {
        let (x, width) = (plank as f32 * FIELD.x / 8.0, FIELD.x / 8.0);
        let worn = if pen.look.depth == Depth::Any {
            0.2 + (noise(plank, 1) % 4) as f32 * 0.06
        } else {
            0.0
        };
        pen.shade(
            Rect::new(x - 1.0, 0.0, width + 2.0, FIELD.y),
            mix(wall, rgb(0x1c1428), 2.0 * worn),
        );
        if pen.look.rich {
            pen.fill(
                Rect::new(x, BEAM + 4.0, 1.0, FIELD.y - BEAM - 4.0),
                ink(NIGHT, BACKDROP).solid(),
            );
            for y in [BEAM + 5.0, FIELD.y - 7.0] {
                [4.0, width - 4.0]
                    .into_iter()
                    .for_each(|nail| pen.dot(vec2(x + nail, y), ink(BLUE, BACKDROP)));
            }
        }
    }
    pen.shade(Rect::new(-1.0, 0.0, FIELD.x + 2.0, BEAM), rgb(0x5f0000));
    if pen.look.solid {
        pen.fill(Rect::new(0.0, BEAM, FIELD.x, 1.0), ink(rgb(0xaf5f00), BACKDROP).blocky());
    }
}

pub(super) fn draw_counts(pen: &mut Pen, round: &Round, blade: Color) {
    let mut number = |number: u32, side: f32, color| {
        let text = number.to_string();
        let x = FIELD.x / 2.0
            + side * (FIELD.x / 2.0 - 4.0 - Canvas::pixel_text_size(&text, 2.0).x / 2.0);
        pen.headline(vec2(x, 7.0), &text, 2.0, ink(color, TEXTURE).blocky());
    };
    number(round.score, -1.0, GOLD);
    match round.ticks_left.map(|ticks| ticks.div_ceil(TICK_RATE)) {
        Some(seconds) => number(seconds, 1.0, if seconds <= 10 { ORANGE } else { TEXT }),
        None => (0..LIVES).for_each(|life| {
            let (art, color) = match life < round.lives {
                true => (".##.##. ####### .#####. ...#...", ink(RED, TEXTURE).blocky()),
                false => (".#...#. #..#..# .#...#. ...#...", ink(GREY, TEXTURE)),
            };
            pen.art(
                art,
                Rect::new(FIELD.x - 32.0 + life as f32 * 10.0, 2.0, 7.0, 8.0),
                false,
                color,
            );
        }),
    }
    if let Some(charge) = round.charge() {
        let (full, color) = ((charge * 12.0) as usize, if charge < 1.0 { GREY } else { blade });
        let meter = format!("slash {}{}", "━".repeat(full), "·".repeat(12 - full));
        pen.text(vec2(FIELD.x / 2.0 - 18.0 / pen.zoom, 5.0), &meter, color);
    }
    if round.tally.streak > 1 {
        pen.text(
            vec2(FIELD.x / 2.0 - 8.0 / pen.zoom, 9.0),
            &format!("streak {}", round.tally.streak),
            GOLD,
        );
    }
    for (row, power) in Power::ALL.into_iter().enumerate() {
        let middle = vec2(FIELD.x / 2.0, FIELD.y - 1.0 - row as f32 * 4.0);
        let bar = Rect::from_center(middle, vec2(FIELD.x * round.power(power), 2.0));
        pen.fill(bar, ink(colors(Kind::Pickup(power)).0, FAINT).blocky());
    }
}
