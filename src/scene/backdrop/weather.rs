//! Layers of specks and streaks. Each is a function of the time, and so needs no state.

use super::LayerArt;
use crate::canvas::Canvas;
use crate::geom::{Vec2, vec2};
use crate::scene::noise::{noise, unit_noise};
use crate::scene::palette::CUT_OUT;

/// Stars above the base, at most one in each patch of `width` by `height`.
pub(super) fn stars(canvas: &mut Canvas, art: &LayerArt) {
    let (view, patch) = (canvas.view(), vec2(art.width, art.height).max(Vec2::splat(8.0)));
    for column in (view.min.x / patch.x) as i32 - 1..=(view.max.x / patch.x) as i32 {
        for row in (view.min.y / patch.y) as i32 - 1..0 {
            let within = vec2(unit_noise(column, row), unit_noise(row, column));
            if !noise(column, row - 99).is_multiple_of(3) {
                canvas.dot((vec2(column as f32, row as f32) + within) * patch, art.line);
            }
        }
    }
}

/// Long dark streaks across the sky, in a band of `height`.
pub(super) fn clouds(canvas: &mut Canvas, art: &LayerArt) {
    for slot in art.slots(canvas.view().grow(art.width)) {
        let roll = |number| unit_noise(slot, art.seed * 8 + number);
        let center =
            vec2((slot as f32 + roll(0)) * art.width, (roll(1) - 0.5) * art.height).round();
        let radii = vec2(art.width * (0.25 + 0.15 * roll(2)), 2.0);
        canvas.fill_ellipse(center, radii, CUT_OUT);
        canvas.fill_ellipse(center + vec2(radii.x / 4.0, -2.0), radii * vec2(0.5, 1.2), CUT_OUT);
    }
}

/// A drop for each `width`, as a slanted streak of `height` dots of the canvas.
pub(super) fn rain(canvas: &mut Canvas, art: &LayerArt) {
    const SLANT: Vec2 = vec2(-0.4, 1.0);
    let view = canvas.view().grow(art.height);
    for slot in art.slots(view.grow(view.size().y * 0.4)) {
        let fallen = art.time * (1.3 + 0.5 * unit_noise(slot, 1)) + 900.0 * unit_noise(slot, 2);
        let down = (fallen - view.min.y).rem_euclid(view.size().y);
        let head = (vec2(slot as f32 * art.width, view.min.y) + SLANT * down).floor() + 0.5;
        canvas.line(head, head - SLANT * art.height / canvas.zoom(), art.line);
    }
}

/// A fountain for each `width`, which now and then throws sparks up to `height` from the base.
pub(super) fn sparks(canvas: &mut Canvas, art: &LayerArt) {
    const TICKS: f32 = 130.0;
    for slot in art.slots(canvas.view()) {
        let bursts = art.time / TICKS + unit_noise(slot, art.seed);
        let source = vec2((slot as f32 + unit_noise(slot, bursts as i32)) * art.width, 0.0);
        for spark in 0..9 {
            let roll = |number| unit_noise(slot * 9 + spark, bursts as i32 * 4 + number);
            let throw = vec2((roll(0) - 0.5) * 1.2, -2.0 - 2.0 * roll(1)) * art.height;
            let position = |age: f32| source + vec2(throw.x * age, throw.y * age * (1.0 - age));
            let age = bursts.fract() * 1.5 - roll(2) * 0.25;
            if (0.04..0.9).contains(&age) {
                canvas.line(position(age), position(age - 0.04), art.line);
            }
        }
    }
}

/// A leaf for each `width`, which tumbles to the right in a band of `height` above the base.
pub(super) fn leaves(canvas: &mut Canvas, art: &LayerArt) {
    let blown = art.time * 0.45;
    for slot in art.slots(canvas.view().offset(Vec2::NEG_X * blown)) {
        let roll = |number| unit_noise(slot, art.seed * 8 + number);
        let turn = art.time * (0.03 + 0.03 * roll(0)) + 6.0 * roll(1);
        let middle = vec2((slot as f32 + roll(2)) * art.width + blown, -art.height * roll(3));
        let stalk = (middle + Vec2::from_angle(turn) * 4.0).floor() + 0.5;
        canvas.line(stalk, stalk + Vec2::from_angle(turn) * 1.4 / canvas.zoom(), art.line);
    }
}
