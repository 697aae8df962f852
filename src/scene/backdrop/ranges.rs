//! Layers that run unbroken across the view: silhouettes with a dim line along their edge.

use super::LayerArt;
use crate::canvas::Canvas;
use crate::geom::vec2;
use crate::scene::noise::unit_noise;
use crate::scene::palette::CUT_OUT;

/// How far in from the edge the halftone has its full density.
const BAND_DEPTH: f32 = 5.0;

pub(super) fn peaks(canvas: &mut Canvas, art: &LayerArt) {
    let crags = |x: f32| jagged(x * 3.7, -art.seed) * 0.18;
    silhouette(canvas, art, -1.0, |x| jagged(x, art.seed) * 0.82 + crags(x));
}

pub(super) fn hills(canvas: &mut Canvas, art: &LayerArt) {
    silhouette(canvas, art, -1.0, |x| {
        let fraction = x - x.floor();
        jagged(x.floor() + fraction * fraction * (3.0 - 2.0 * fraction), art.seed)
    });
}

pub(super) fn spires(canvas: &mut Canvas, art: &LayerArt) {
    silhouette(canvas, art, -1.0, |x| jagged(x, art.seed).powi(2));
}

pub(super) fn stalactites(canvas: &mut Canvas, art: &LayerArt) {
    silhouette(canvas, art, 1.0, |x| jagged(x, art.seed).powi(2));
}

/// Gables and chimneys, with no level line to be taken for a ledge.
pub(super) fn skyline(canvas: &mut Canvas, art: &LayerArt) {
    silhouette(canvas, art, -1.0, |x| {
        let (roll, along) = (unit_noise(x.floor() as i32, art.seed), x - x.floor());
        match along {
            0.8..0.9 if roll > 0.25 => 0.55 + roll * 0.45,
            ..0.72 => 0.08 + roll * 0.15 + (along / 0.24).fract() * 0.2,
            _ => 0.05,
        }
    });
}

/// A wall with round-topped openings, through which the sky shows.
pub(super) fn arches(canvas: &mut Canvas, art: &LayerArt) {
    let pillar = canvas.view().size().y / art.height;
    silhouette(canvas, art, 1.0, |x| {
        let across = (x - x.floor() - 0.5) / 0.38;
        if across.abs() < 1.0 { -(1.0 - across * across).sqrt() } else { pillar }
    });
}

/// Value noise from 0 to 1, interpolated linearly between whole `x`.
fn jagged(x: f32, seed: i32) -> f32 {
    let [left, right] = [0, 1].map(|step| unit_noise(x.floor() as i32 + step, seed));
    left + (right - left) * (x - x.floor())
}

/// Draws a silhouette that grows up from its base if `sign` is -1, and down if it is 1. `profile`
/// maps an `x` in layer widths to a height in layer heights.
fn silhouette(canvas: &mut Canvas, art: &LayerArt, sign: f32, profile: impl Fn(f32) -> f32) {
    let (view, dot) = (canvas.view(), canvas.zoom().recip());
    // The middle of a dot of the edge for each column, and two far corners that close the mass.
    let mut outline = Vec::from_iter((-1..=canvas.width()).map(|column| {
        let x = view.min.x + (column as f32 + 0.5) * dot;
        vec2(x, ((sign * art.height * profile(x / art.width) / dot).floor() + 0.5) * dot)
    }));
    let (count, far) = (outline.len(), -sign * (view.min.y.abs() + view.max.y.abs() + art.height));
    outline.extend([vec2(view.max.x + dot, far), vec2(view.min.x - dot, far)]);
    canvas.fill_polygon(&outline, CUT_OUT);
    canvas.polyline(&outline[..count], art.line);

    // A halftone fades inward from the edge. Each band adds to the dots of a deeper, sparser one.
    for (bands, fraction) in [(3.0, 0.25), (1.0, 1.0)].into_iter().filter(|_| art.fill > 0.0) {
        outline.truncate(count);
        outline.extend_from_within(..);
        outline[count..].reverse();
        outline[count..].iter_mut().for_each(|point| point.y -= sign * BAND_DEPTH * bands);
        canvas.fill_polygon(&outline, art.tone(fraction));
    }
}
