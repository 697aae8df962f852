//! Light on the wall behind the play, with shadows.

use super::context::DrawContext;
use super::palette::{BACKDROP, CUT_OUT, ink};
use crate::canvas::{Canvas, Color};
use crate::geom::Circle;

/// Whatever stops a beam casts a shadow.
pub(super) fn draw_light(canvas: &mut Canvas, cx: &DrawContext, reach: Circle, color: Color) {
    let (options, colliders) = (cx.options, cx.world.colliders());
    if !options.has_tones() || options.low_bandwidth {
        return;
    }
    // Nothing else shows near it, so that its shadows are black.
    canvas.fill(Circle::new(reach.center, reach.radius * 0.75), CUT_OUT);
    let inks = [0.38, 0.25, 0.14, 0.08, 0.04, 0.0]
        .map(|density| ink(color, BACKDROP).halftone(options.tone(density)));
    canvas.light(reach, &inks, |ray| Some(colliders.sight_distance(ray, reach.radius)));
}
