//! Large words.

use std::f32::consts::PI;

use super::palette::*;
use crate::canvas::{Canvas, Gradient, Ink};
use crate::geom::{Circle, Rect, Segment, Vec2, vec2};

/// Writes in the pixel font around `center`, in a clearing.
pub(crate) fn headline(canvas: &mut Canvas, center: Vec2, text: &str, scale: f32, ink: Ink) {
    let zoom = canvas.zoom();
    let scale = (scale * zoom).round().max(1.0) / zoom;
    let size = Canvas::pixel_text_size(text, scale);
    let min = ((center - size / 2.0) * zoom).floor() / zoom;
    canvas.clear_around(Rect { min, max: min + size }, 3.0, SCENERY);
    canvas.pixel_text(min, text, scale, ink);
}

/// A stroke of a letter, whose middle line is at y = 0.
enum Stroke {
    Line([f32; 4]),
    /// A middle, radii, and the half turns at which it starts and ends.
    Arc([f32; 2], [f32; 2], [f32; 2]),
}

const BOWL: Stroke = Stroke::Arc([6.0, 0.0], [6.0, 6.0], [0.0, 2.0]);
const D: (f32, &[Stroke]) = (20.0, &[BOWL, Stroke::Line([12.0, -12.0, 12.0, 6.0])]);

/// Each letter of the name, with how far it is to the next.
const LETTERS: [(f32, &[Stroke]); 7] = [
    D,
    (18.0, &[BOWL]),
    (
        16.0,
        &[
            Stroke::Line([2.0, -10.0, 2.0, 2.0]),
            Stroke::Line([0.0, -6.0, 8.0, -6.0]),
            Stroke::Arc([6.0, 2.0], [4.0, 4.0], [0.35, 1.0]),
        ],
    ),
    D,
    (20.0, &[BOWL, Stroke::Line([12.0, -6.0, 12.0, 6.0])]),
    (
        18.0,
        &[
            Stroke::Arc([5.0, -3.0], [5.0, 3.0], [0.5, 1.78]),
            Stroke::Arc([5.0, 3.0], [5.0, 3.0], [-0.5, 0.78]),
        ],
    ),
    (
        12.0,
        &[
            Stroke::Line([0.0, -12.0, 0.0, 6.0]),
            Stroke::Arc([6.0, 0.0], [6.0, 6.0], [1.0, 2.0]),
            Stroke::Line([12.0, 0.0, 12.0, 6.0]),
        ],
    ),
];

/// The game's name, with the middle of its top at the origin. It is 128 x 24.
pub(crate) fn logo(canvas: &mut Canvas) {
    let cold = [0xffffff, 0xd7ffff, 0x87ffff, 0x5fd7ff, 0x00afff];
    let warm = [0xffffd7, 0xffff87, 0xffd75f, 0xffaf00, 0xff8700];
    let shades = [cold, warm].map(|all| all.map(|hex| strong(rgb(hex), OVERLAY + 1)));
    canvas.clear_around(Rect::new(-62.0, 6.0, 124.0, 14.0), 5.0, OVERLAY);
    let mut origin = vec2(-62.0, 14.0);
    for (place, (advance, strokes)) in LETTERS.into_iter().enumerate() {
        let gradient =
            Gradient::linear(vec2(0.0, 4.0), vec2(0.0, 22.0), &shades[usize::from(place > 2)]);
        for point in strokes.iter().flat_map(Stroke::points) {
            canvas.fill_with(Circle::new(origin + point, 2.0), |at| gradient.at(at));
        }
        origin.x += advance;
    }
}

impl Stroke {
    /// Points along it, close enough for discs on them to make a smooth line.
    fn points(&self) -> impl Iterator<Item = Vec2> {
        let count: u8 = if matches!(self, Self::Line(_)) { 12 } else { 24 };
        (0..=count).map(move |step| f32::from(step) / f32::from(count)).map(|t| match *self {
            Self::Line([x0, y0, x1, y1]) => Segment::new(vec2(x0, y0), vec2(x1, y1)).at(t),
            Self::Arc(center, radii, [from, to]) => {
                Vec2::from(center)
                    + Vec2::from(radii) * Vec2::from_angle((from + (to - from) * t) * PI)
            }
        })
    }
}
