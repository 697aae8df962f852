//! Backdrop layers made of separate shapes.

use std::f32::consts::TAU;

use super::LayerArt;
use crate::canvas::Canvas;
use crate::geom::{Circle, Rect, Transform, Triangle, Vec2, vec2};
use crate::scene::noise::{noise, unit_noise};
use crate::scene::palette::{CUT_OUT, SCENERY};

/// A moon lit from one side. The layer's `height` is its diameter.
pub(super) fn moon(canvas: &mut Canvas, art: &LayerArt) {
    for slot in art.slots(canvas.view()).filter(|slot| slot % 2 == 0) {
        let disc = Circle::new(vec2((slot as f32 + 0.72) * art.width, 0.0), art.height / 2.0);
        let crater = |(x, y, size): (f32, f32, f32)| {
            Circle::new(disc.center + vec2(x, y) * disc.radius, size * disc.radius)
        };
        let craters = [(-0.3, -0.3, 0.24), (0.3, 0.35, 0.17), (-0.25, 0.4, 0.12)].map(crater);
        let lit = disc.center + vec2(0.4, -0.4) * disc.radius;
        canvas.fill(Circle::new(disc.center, disc.radius + 1.0), CUT_OUT);
        canvas.fill_with(disc, |at| match craters.iter().any(|crater| crater.contains(at)) {
            true => art.line.halftone(0.25),
            false => art.line.halftone(1.35 - 0.65 * at.distance(lit) / disc.radius),
        });
    }
}

/// Pairs of meshing gears. They turn in steps, which suits a machine and costs few bytes.
pub(super) fn gears(canvas: &mut Canvas, art: &LayerArt) {
    let teeth_turned = (art.time / 8.0).floor() / 12.0;
    for slot in art.slots(canvas.view().grow(art.height)) {
        let roll = |number| unit_noise(slot, art.seed * 8 + number);
        let center = vec2((slot as f32 + 0.3) * art.width, (roll(0) - 0.5) * 12.0);
        let toward = (roll(1) - 0.6) * 1.4;
        let large = Circle::new(center, art.height);
        let offset = Vec2::from_angle(toward) * art.height * 1.54;
        let small = Circle::new(center + offset, art.height * 0.64);
        for Circle { center, radius } in [large, small] {
            canvas.fill(Circle::new(center, radius + 2.0), CUT_OUT);
        }
        gear(canvas, art, large, 10, toward + teeth_turned * TAU / 10.0);
        gear(canvas, art, small, 6, toward + TAU / 12.0 - teeth_turned * TAU / 6.0);
    }
}

fn gear(canvas: &mut Canvas, art: &LayerArt, disc: Circle, teeth: u8, angle: f32) {
    let Circle { center, radius } = disc;
    let (root, iron) = (radius - art.height * 0.16, art.tone(1.0).priority(SCENERY));
    let (center, pitch) = (center.round(), TAU / f32::from(teeth));
    canvas.fill(Circle::new(center, root), iron);
    canvas.outline(Circle::new(center, root), art.line);
    for turn in (0..teeth).map(|tooth| angle + f32::from(tooth) * pitch) {
        let tooth =
            Rect::from_center(center + Vec2::from_angle(turn) * root, vec2(0.36, 0.2) * art.height);
        canvas.fill(tooth.turn(turn), art.line);
    }
    canvas.fill(Circle::new(center, root - art.height * 0.17), CUT_OUT);
    canvas.fill(Circle::new(center, radius * 0.2), art.line);
    for spoke in 0..4 {
        let direction = Vec2::from_angle(angle + spoke as f32 * TAU / 4.0);
        canvas.thick_line(center, center + direction * root * 0.85, art.height * 0.1, art.line);
    }
}

pub(super) fn weed(canvas: &mut Canvas, art: &LayerArt) {
    for slot in art.slots(canvas.view()).filter(|&slot| !noise(slot, 9).is_multiple_of(3)) {
        let root = slot as f32 * art.width;
        let height = art.height * (0.4 + 0.6 * unit_noise(slot, 3));
        for step in (0..height as i32).step_by(2) {
            let sway = ((step + slot * 5) as f32 * 0.3).sin() * 1.6;
            canvas.dot(vec2(root + sway.round() + 0.5, 0.5 - step as f32), art.line);
        }
    }
}

pub(super) fn pines(canvas: &mut Canvas, art: &LayerArt) {
    for slot in art.slots(canvas.view()).filter(|&slot| unit_noise(slot, art.seed) < 0.45) {
        let height = art.height * (0.65 + 0.35 * unit_noise(slot, 3));
        let x = ((slot as f32 + unit_noise(slot, 4) * 0.6) * art.width).round();
        let depth = canvas.view().max.y.max(0.0);
        canvas.fill(Rect::new(x - 1.0, 0.0, 2.0, depth), art.tone(1.0));
        for tier in [0.0, 1.0, 2.0] {
            let base = vec2(x, -height * 0.26 * tier);
            let half = vec2(height * (0.3 - 0.06 * tier), 0.0);
            let boughs = Triangle::new(base - half, base + half, base - vec2(0.0, height * 0.48));
            canvas.fill(boughs, CUT_OUT);
            canvas.fill(boughs, art.tone(1.0).priority(SCENERY));
        }
    }
}

/// Clusters of prisms, each with a lit face and a dark one.
pub(super) fn crystals(canvas: &mut Canvas, art: &LayerArt) {
    for slot in art.slots(canvas.view()) {
        let x = ((slot as f32 + unit_noise(slot, art.seed) * 0.6) * art.width).round();
        for (prism, lean) in [(0, -0.45), (1, 0.5), (2, 0.0)] {
            let roll = unit_noise(slot, 20 + prism);
            let height = art.height * (1.0 - 0.7 * f32::abs(lean)) * (0.7 + 0.3 * roll);
            let root = vec2(x, 0.0) + Vec2::X * (lean * 12.0).round();
            let pose =
                Transform::IDENTITY.scale(height).turn(lean + (roll - 0.5) * 0.3).offset(root);
            canvas.transformed(pose, |canvas| {
                for (side, density) in [(-1.0, 2.0), (1.0, 0.0)] {
                    let face =
                        [Vec2::ZERO, vec2(side * 0.12, 0.0), vec2(side * 0.19, -0.72), Vec2::NEG_Y];
                    canvas.fill_polygon(&face, CUT_OUT);
                    canvas.fill_polygon(&face, art.tone(density).priority(SCENERY));
                    canvas.polyline(&face[1..], art.line);
                }
            });
        }
    }
}

/// Fruit trees in a row. Each crown is three discs, which lean with the wind.
pub(super) fn trees(canvas: &mut Canvas, art: &LayerArt) {
    for slot in art.slots(canvas.view()).filter(|&slot| unit_noise(slot, art.seed) < 0.8) {
        let height = art.height * (0.75 + 0.25 * unit_noise(slot, 3));
        let root = vec2(((slot as f32 + unit_noise(slot, 4) * 0.3) * art.width).round(), 0.0);
        let crown = [(-0.18, -0.54, 0.22), (0.08, -0.7, 0.3), (0.36, -0.56, 0.22)]
            .map(|(x, y, radius)| Circle::new(root + vec2(x, y) * height, radius * height));
        let trunk = Rect::new(root.x - 1.0, -height / 2.0, 3.0, height * 0.7);
        for ink in [CUT_OUT, art.tone(1.0).priority(SCENERY)] {
            canvas.fill(trunk, ink);
            crown.into_iter().for_each(|disc| canvas.fill(disc, ink));
        }
    }
}
