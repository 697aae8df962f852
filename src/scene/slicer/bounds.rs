//! Debug bounds: the circles, the blade's segment, and the segment circle quadratic.

use super::label;
use crate::canvas::{CELL, Canvas};
use crate::geom::{Circle, Quadratic, Rect, Roots, Segment, Transform, Vec2, vec2};
use crate::scene::palette::*;
use crate::sim::TICK_RATE;
use crate::slicer::{FIELD, Fruit, Round};

/// A cut is shown for this long, or until the next one.
const CUT_TICKS: u32 = 5 * TICK_RATE;

/// The size of the magnified picture, and of the circle in it.
const INSET: Vec2 = vec2(52.0, 44.0);
const INSET_RADIUS: f32 = 13.0;

/// A fruit, and the blade's path relative to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct CutTest {
    pub fruit: Fruit,
    pub along: Segment,
    pub tick: u32,
}

/// Shows the test of the last cut, or else that of the nearest fruit.
pub(super) fn draw(
    canvas: &mut Canvas,
    camera: Transform,
    round: &Round,
    last_cut: Option<CutTest>,
) {
    let path = round.blade.path;
    let last_cut = last_cut.filter(|cut| round.tick.wrapping_sub(cut.tick) < CUT_TICKS);
    let fruits = || round.fruits.iter().chain(round.finale.iter().map(|finale| &finale.0));
    let distance = |fruit: &&Fruit| fruit.position.distance(path.end);
    let nearest = fruits().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let nearest =
        nearest.map(|&fruit| CutTest { fruit, along: fruit.relative(path), tick: round.tick });
    let test = last_cut.or(nearest);

    dim_all(canvas);
    canvas.transformed(camera, |canvas| {
        if let Some(cut) = last_cut {
            canvas.outline(
                Circle::new(cut.fruit.position, cut.fruit.kind.radius()),
                ink(WHITE, OVERLAY),
            );
            canvas.outline(cut.along.offset(cut.fruit.position), ink(PINK, OVERLAY + 1).bold());
            draw_inset(canvas, cut);
        }
        for fruit in fruits() {
            canvas.outline(Circle::new(fruit.position, fruit.kind.radius()), ink(GREEN, OVERLAY));
        }
        canvas.outline(path, ink(PINK, OVERLAY + 1).bold());
    });
    let name = if last_cut.is_some() { "last cut" } else { "nearest" };
    for (row, text) in test.iter().flat_map(|&test| readout(name, test)).enumerate() {
        // No fruit flies as high as the top two rows.
        let at = vec2(0.0, row as f32 * CELL.y);
        canvas.clear_rect(Rect { min: at, max: vec2(canvas.bounds().max.x, at.y + CELL.y) });
        canvas.text(at, &text, [TEXT, ORANGE][row]);
    }
}

/// The cut again, magnified, in the lower corner that is further from it. Few fruit come there, and
/// their circles are drawn over it.
fn draw_inset(canvas: &mut Canvas, cut: CutTest) {
    let x = if cut.fruit.position.x < FIELD.x / 2.0 { FIELD.x - INSET.x } else { 0.0 };
    let rect = Rect::new(x, FIELD.y - INSET.y, INSET.x, INSET.y);
    canvas.clear_rect(rect);
    canvas.outline(rect, ink(DIM, FAINT));
    if canvas.zoom() >= 1.0 {
        label(canvas, vec2(rect.center().x, rect.min.y + 2.0), " last cut, magnified ", GREY);
        label(canvas, vec2(rect.center().x, rect.max.y - 2.0), " arrow: t from 0 to 1 ", PINK);
    }
    let scale = INSET_RADIUS / cut.fruit.kind.radius();
    for (point, text) in draw_cut(canvas, cut, rect.center(), scale) {
        let outward = (point - rect.center()).normalize_or_zero() + cut.along.normal();
        let at = point + outward.normalize_or(Vec2::Y) * vec2(7.0, 5.0) / canvas.zoom();
        label(canvas, at, text, ORANGE);
    }
}

/// Draws the circle, the segment and the chord between the roots. Returns the roots' positions.
fn draw_cut(
    canvas: &mut Canvas,
    cut: CutTest,
    center: Vec2,
    scale: f32,
) -> Vec<(Vec2, &'static str)> {
    let at = |t: f32| center + cut.along.at(t) * scale;
    // The segment may be longer than the picture, so only its part near the circle is drawn.
    let near = Quadratic::segment(cut.along, Circle::new(Vec2::ZERO, INSET.y / 2.0 / scale));
    let (start, end) = match near.roots() {
        Roots::Two(from, to) => (at(from.max(0.0)), at(to.min(1.0))),
        _ => (at(0.0), at(1.0)),
    };
    canvas.outline(Circle::new(center, cut.fruit.kind.radius() * scale), ink(WHITE, OVERLAY));
    let (pink, back) = (ink(PINK, OVERLAY + 1).bold(), (start - end).normalize_or_zero() * 4.0);
    canvas.thick_line(start, end, 1.6, pink);
    canvas.polyline(&[end + back + back.perp(), end, end + back - back.perp()], pink);
    let Roots::Two(entry, exit) = cut.fruit.segment_circle(cut.along).roots() else {
        return Vec::new();
    };
    canvas.dotted_line(at(entry), at(exit), 2.0, ink(GREY, OVERLAY - 1));
    for t in [entry, exit] {
        canvas.fill(Circle::new(at(t), 1.2), ink(ORANGE, OVERLAY + 2).bold());
    }
    vec![(at(entry), "in"), (at(exit), "out")]
}

/// The equation and its roots. The segment runs from t = 0 to t = 1.
fn readout(name: &str, CutTest { fruit, along, .. }: CutTest) -> [String; 2] {
    let quadratic = fruit.segment_circle(along);
    let [a, b, c] = quadratic.coefficients();
    let term = |value: f32| format!("{} {:.0}", if value < 0.0 { '-' } else { '+' }, value.abs());
    let roots = match quadratic.roots() {
        Roots::Miss => "no root".into(),
        Roots::Tangent(t) => format!("touches at t {t:.2}"),
        Roots::Two(entry, exit) => format!("in t {entry:.2}, out t {exit:.2}"),
    };
    [
        format!("{name}: {a:.1}t² {}t {} = 0", term(b), term(c)),
        format!("b²-4ac = {:.0}: {roots}", quadratic.discriminant()),
    ]
}
