//! The night behind the field, and the score, the clock and the powers on it.

use super::fruit::colors;
use crate::canvas::{Canvas, Color};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::Theme;
use crate::scene::backdrop;
use crate::scene::lettering::headline;
use crate::scene::options::RenderOptions;
use crate::scene::palette::*;
use crate::scene::pose::draw_art;
use crate::sim::TICK_RATE;
use crate::slicer::{FIELD, Kind, LIVES, Power, Round};

/// The height of the band along the top that has the counts, which call-outs keep clear of.
pub(super) const BANNER: f32 = 12.0;

/// Drawn on the whole canvas, however much of it the field takes.
pub(super) fn draw_backdrop(canvas: &mut Canvas, round: &Round, options: RenderOptions) {
    backdrop::draw(canvas, Theme::slicer(), options, Vec2::ZERO, round.tick);
    if round.power(Power::Freeze) > 0.0 {
        canvas.recolor(|_| ink(rgb(0x0087af), BACKDROP));
    }
}

pub(super) fn draw_counts(canvas: &mut Canvas, round: &Round, blade: Color) {
    if canvas.view().size().x > FIELD.x + 2.0 {
        canvas.outline(Rect { min: Vec2::ZERO, max: FIELD }.grow(1.0), ink(DIM, TEXTURE));
    }
    let mut number = |number: u32, side: f32, color| {
        let text = number.to_string();
        let x = FIELD.x / 2.0
            + side * (FIELD.x / 2.0 - 4.0 - Canvas::pixel_text_size(&text, 2.0).x / 2.0);
        headline(canvas, vec2(x, 7.0), &text, 2.0, strong(color, FAINT));
    };
    number(round.score, -1.0, GOLD);
    match round.ticks_left.map(|ticks| ticks.div_ceil(TICK_RATE)) {
        Some(seconds) => number(seconds, 1.0, if seconds <= 10 { ORANGE } else { TEXT }),
        None => (0..LIVES).for_each(|life| {
            let (art, ink) = match life < round.lives {
                true => (
                    [".##.##.", "#######", "#######", ".#####.", "..###..", "...#..."],
                    strong(RED, FAINT),
                ),
                false => (
                    [".##.##.", "#..#..#", "#.....#", ".#...#.", "..#.#..", "...#..."],
                    ink(DIM, FAINT),
                ),
            };
            draw_art(canvas, &art, vec2(FIELD.x - 28.5 + life as f32 * 10.0, 7.0), Vec2::ONE, ink);
        }),
    }
    if let Some(charge) = round.charge() {
        let (full, color) = ((charge * 12.0) as usize, if charge < 1.0 { GREY } else { blade });
        let meter = format!("slash {}{}", "━".repeat(full), "·".repeat(12 - full));
        canvas.text(vec2(FIELD.x / 2.0 - 18.0 / canvas.zoom(), 5.0), &meter, color);
    }
    if round.stats.streak > 1 {
        canvas.text(
            vec2(FIELD.x / 2.0 - 8.0 / canvas.zoom(), 9.0),
            &format!("streak {}", round.stats.streak),
            GOLD,
        );
    }
    for (row, power) in Power::ALL.into_iter().enumerate() {
        let middle = vec2(FIELD.x / 2.0, FIELD.y - 1.0 - row as f32 * 4.0);
        let bar = Rect::from_center(middle, vec2(FIELD.x * round.power(power), 2.0));
        canvas.fill(bar, ink(colors(Kind::Pickup(power)).0, FAINT));
    }
}
