//! The night behind the field, and the score, the clock and the powers on it.

use super::fruit::colors;
use super::label;
use crate::canvas::{CELL, Canvas, Color};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::Theme;
use crate::scene::backdrop;
use crate::scene::lettering::headline;
use crate::scene::options::RenderOptions;
use crate::scene::palette::*;
use crate::scene::pose::draw_art;
use crate::sim::TICK_RATE;
use crate::slicer::{FIELD, FruitKind, LIVES, MAX_STAMINA, Power, Practice, Round};

/// The height of the score and the meters. Popups stay below it.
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
    if round.practice.is_some() {
        return;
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
    let (cell, mut meters) = (CELL / canvas.zoom(), Vec::new());
    let length = if canvas.zoom() < 1.0 { 3 } else { 8 };
    let meter = |name: &str, symbol: &str, filled: usize, length: usize| {
        format!("{name} {}{}", symbol.repeat(filled), "·".repeat(length.saturating_sub(filled)))
    };
    if round.rules.has_stamina {
        let points = round.stamina.points();
        let color = [RED, ORANGE].get(points as usize).copied().unwrap_or(GREEN);
        meters.push((meter("stamina", "●", points as usize, MAX_STAMINA as usize), color));
    }
    if let Some(charge) = round.charge() {
        let color = if round.can_slash() { blade } else { GREY };
        meters.push((meter("slash", "━", (charge * length as f32) as usize, length), color));
    }
    let width = |text: &str| (text.chars().count() + 2) as f32 * cell.x;
    let mut x = (FIELD.x - meters.iter().map(|meter| width(&meter.0)).sum::<f32>()) / 2.0;
    for (text, color) in &meters {
        label(canvas, vec2(x + width(text) / 2.0, cell.y / 2.0), text, *color);
        x += width(text);
    }
    if round.stats.streak > 1 && !round.blade.is_drag_spent() {
        let text = format!("{} combos in a row", round.stats.streak);
        label(canvas, vec2(FIELD.x / 2.0, cell.y * 1.5), &text, GOLD);
    }
    for (row, power) in Power::ALL.into_iter().enumerate() {
        let middle = vec2(FIELD.x / 2.0, FIELD.y - 1.0 - row as f32 * 4.0);
        let bar = Rect::from_center(middle, vec2(FIELD.x * round.power(power), 2.0));
        canvas.fill(bar, ink(colors(FruitKind::Pickup(power)).0, FAINT));
    }
}

/// What to do now, if that is not plain: in the practice, and when the blade will not cut.
pub(super) fn draw_advice(canvas: &mut Canvas, round: &Round) {
    let (row, is_small) = (CELL.y / canvas.zoom(), canvas.zoom() < 1.0);
    let (top, bottom) = (vec2(FIELD.x / 2.0, row / 2.0), vec2(FIELD.x / 2.0, FIELD.y - row / 2.0));
    let (title, detail) = match round.practice {
        Some(Practice::Waiting) if is_small => {
            ("Press an arrow to cut and start".into(), "Two at once: diagonal")
        }
        Some(Practice::Waiting) => (
            "Press an arrow key to cut a fruit and start".into(),
            "Two arrows at once cut diagonally. A stroke at nothing costs stamina.",
        ),
        Some(Practice::Ending(ticks)) => {
            (format!("Starting in {}", ticks.div_ceil(TICK_RATE)), "Cut another to keep practising")
        }
        None if round.over => return,
        None if round.stamina.is_exhausted() => {
            return label(canvas, top + Vec2::Y * row, "Out of stamina: keep still", RED);
        }
        None if round.blade.is_drag_spent() => {
            return label(canvas, top + Vec2::Y * row, "Let go, then swipe again", RED);
        }
        None => return,
    };
    label(canvas, top + Vec2::Y * if is_small { 0.0 } else { row }, &title, GOLD);
    label(canvas, bottom, detail, TEXT);
}

/// It takes the place of the meters, so that the fruit and the blade stay in view.
pub(super) fn draw_countdown(canvas: &mut Canvas, count: u32) {
    let center = vec2(FIELD.x / 2.0, 7.0);
    headline(canvas, center, &format!("READY {count}"), 2.0, strong(GOLD, OVERLAY));
}
