//! Headlines and the logo.

use std::f32::consts::PI;

use self::Stroke::{Arc, Line};
use super::palette::*;
use crate::canvas::{Canvas, Gradient, Ink};
use crate::geom::{Circle, Rect, Segment, Vec2, vec2};

/// The rows of the letters that are hard to read in the pixel font's three columns.
fn wide_letter(letter: char) -> Option<[&'static str; 5]> {
    Some(match letter.to_ascii_uppercase() {
        'M' => ["#...#", "##.##", "#.#.#", "#...#", "#...#"],
        'N' => ["#..#", "##.#", "#.##", "#..#", "#..#"],
        'W' => ["#...#", "#...#", "#.#.#", "##.##", "#...#"],
        _ => return None,
    })
}

/// A letter's width in pixels, with the gap after it.
fn advance(letter: char) -> f32 {
    wide_letter(letter).map_or(3, |rows| rows[0].len()) as f32 + 1.0
}

pub(crate) fn headline_size(text: &str, scale: f32) -> Vec2 {
    vec2(text.chars().map(advance).sum::<f32>() - 1.0, 5.0) * scale
}

/// Writes in the pixel font around `center`, and clears the scenery behind.
pub(crate) fn headline(canvas: &mut Canvas, center: Vec2, text: &str, scale: f32, ink: Ink) {
    let zoom = canvas.zoom();
    let scale = (scale * zoom).round().max(1.0) / zoom;
    let size = headline_size(text, scale);
    let mut at = ((center - size / 2.0) * zoom).floor() / zoom;
    canvas.clear_around(Rect { min: at, max: at + size }, 3.0, SCENERY);
    for letter in text.chars() {
        let Some(rows) = wide_letter(letter) else {
            canvas.pixel_text(at, letter.encode_utf8(&mut [0; 4]), scale, ink);
            at.x += advance(letter) * scale;
            continue;
        };
        for (y, row) in rows.into_iter().enumerate() {
            for (x, _) in row.match_indices('#') {
                let min = at + vec2(x as f32, y as f32) * scale;
                canvas.fill(Rect { min, max: min + scale }, ink);
            }
        }
        at.x += advance(letter) * scale;
    }
}

/// A stroke of a letter, whose middle line is at y = 0.
enum Stroke {
    Line([f32; 4]),
    /// The centre, the radii, and the start and end angles in half turns.
    Arc([f32; 2], [f32; 2], [f32; 2]),
}

/// The advance width and the strokes.
type Letter = (f32, &'static [Stroke]);

const BOWL: Stroke = Arc([6.0, 0.0], [6.0, 6.0], [0.0, 2.0]);
const D: Letter = (20.0, &[BOWL, Line([12.0, -12.0, 12.0, 6.0])]);
const O: Letter = (18.0, &[BOWL]);
const T: Letter = (16.0, &[Line([2.0, -10.0, 2.0, 2.0]), Line([0.0, -6.0, 8.0, -6.0]), T_FOOT]);
const T_FOOT: Stroke = Arc([6.0, 2.0], [4.0, 4.0], [0.35, 1.0]);
const A: Letter = (20.0, &[BOWL, Line([12.0, -6.0, 12.0, 6.0])]);
const S: Letter =
    (18.0, &[Arc([5.0, -3.0], [5.0, 3.0], [0.5, 1.78]), Arc([5.0, 3.0], [5.0, 3.0], [-0.5, 0.78])]);
const H: Letter = (12.0, &[Line([0.0, -12.0, 0.0, 6.0]), H_ARCH, Line([12.0, 0.0, 12.0, 6.0])]);
const H_ARCH: Stroke = Arc([6.0, 0.0], [6.0, 6.0], [1.0, 2.0]);

/// The game's name, with the middle of its top at the origin. It is 128 x 24.
pub(crate) fn logo(canvas: &mut Canvas) {
    let cold = [0xffffff, 0xd7ffff, 0x87ffff, 0x5fd7ff, 0x00afff];
    let warm = [0xffffd7, 0xffff87, 0xffd75f, 0xffaf00, 0xff8700];
    let shades = [cold, warm].map(|all| all.map(|hex| strong(rgb(hex), OVERLAY + 1)));
    canvas.clear_around(Rect::new(-62.0, 6.0, 124.0, 14.0), 5.0, OVERLAY);
    let mut origin = vec2(-62.0, 14.0);
    for (index, (advance, strokes)) in [D, O, T, D, A, S, H].into_iter().enumerate() {
        let inks = &shades[usize::from(index > 2)];
        let gradient = Gradient::linear(vec2(0.0, 4.0), vec2(0.0, 22.0), inks);
        for point in strokes.iter().flat_map(Stroke::points) {
            canvas.fill_with(Circle::new(origin + point, 2.0), |at| gradient.at(at));
        }
        origin.x += advance;
    }
}

impl Stroke {
    /// Points along the stroke, close enough for discs on them to make a smooth line.
    fn points(&self) -> impl Iterator<Item = Vec2> {
        let count: u8 = if matches!(self, Self::Line(_)) { 12 } else { 24 };
        (0..=count).map(move |step| f32::from(step) / f32::from(count)).map(|t| match *self {
            Self::Line([x0, y0, x1, y1]) => Segment::new(vec2(x0, y0), vec2(x1, y1)).at(t),
            Self::Arc(center, radii, [from, to]) => {
                let angle = (from + (to - from) * t) * PI;
                Vec2::from(center) + Vec2::from(radii) * Vec2::from_angle(angle)
            }
        })
    }
}
