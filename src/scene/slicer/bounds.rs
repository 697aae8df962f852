//! Debug bounds: the circles, the blade's segment, and the segment circle quadratic.

use super::label;
use crate::canvas::{CELL, Canvas, Ink};
use crate::geom::{Circle, Rect, Roots, Segment, Transform, Vec2, vec2};
use crate::scene::palette::*;
use crate::sim::TICK_RATE;
use crate::slicer::{Fruit, Round};

/// A cut is shown for this long, or until the next one.
const CUT_TICKS: u32 = 5 * TICK_RATE;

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
            draw_cut(canvas, cut);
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

/// The circle, the segment on its line, and the roots.
fn draw_cut(canvas: &mut Canvas, CutTest { fruit, along, .. }: CutTest) {
    let (segment, radius) = (along.offset(fruit.position), fruit.kind.radius());
    canvas.fill(Circle::new(fruit.position, radius + 8.0), Ink::ERASER);
    canvas.outline(Circle::new(fruit.position, radius), ink(WHITE, OVERLAY));
    canvas.outline(segment, ink(PINK, OVERLAY + 1).bold());
    if let Roots::Two(entry, exit) = fruit.segment_circle(along).roots() {
        canvas.dotted_line(segment.at(entry), segment.at(exit), 2.0, ink(PINK, OVERLAY - 1));
        let across = along.normal() * along.normal().dot(along.start).signum();
        for (t, text, outward) in [(entry, "in", -1.0), (exit, "out", 1.0)] {
            let offset: Vec2 = along.tangent() * outward * 5.0 + across * 5.0;
            canvas.fill(Circle::new(segment.at(t), 1.2), ink(ORANGE, OVERLAY + 2).bold());
            label(canvas, segment.at(t) + offset / canvas.zoom(), text, ORANGE);
        }
    }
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
