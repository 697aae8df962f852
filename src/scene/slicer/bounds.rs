//! Debug bounds: the circles, the blade's way, and the quadratic between them.

use crate::canvas::Canvas;
use crate::geom::{Circle, Roots, Segment, vec2};
use crate::scene::palette::*;
use crate::slicer::{FIELD, Fruit, Round};

/// `last_cut` is the last fruit to be cut, the way through it, and when.
pub(super) fn draw(canvas: &mut Canvas, round: &Round, last_cut: Option<(Fruit, Segment, u32)>) {
    dim_all(canvas);
    let just_cut = last_cut
        .filter(|&(_, _, tick)| round.tick.wrapping_sub(tick) < 20)
        .map(|(fruit, along, _)| (fruit, along));
    for fruit in round.fruits.iter().chain(just_cut.as_ref().map(|cut| &cut.0)) {
        canvas.outline(Circle::new(fruit.position, fruit.kind.radius() + 0.5), ink(GREEN, OVERLAY));
    }
    canvas.outline(round.blade.path, ink(PINK, OVERLAY + 1));
    let distance = |fruit: &&Fruit| fruit.position.distance(round.blade.path.end);
    let nearest = round.fruits.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let Some((fruit, along)) =
        just_cut.or(nearest.map(|fruit| (*fruit, round.blade_relative_to(fruit))))
    else {
        return;
    };

    let quadratic = fruit.segment_circle(along);
    let verdict = match quadratic.roots() {
        Roots::Miss => "miss".into(),
        Roots::Tangent(t) => format!("tangent at t {t:.2}"),
        Roots::Two(entry, exit) => {
            // One above and one below, since the two points may be as one.
            let (one, other) = (along.at(entry).y, along.at(exit).y);
            let rise = if one <= other { -5.0 } else { 5.0 };
            for (t, label, lift) in [(entry, "in", rise), (exit, "out", -rise)] {
                canvas
                    .fill(Circle::new(fruit.position + along.at(t), 1.5), ink(ORANGE, OVERLAY + 2));
                canvas.text(fruit.position + along.at(t) + vec2(-2.0, lift), label, ORANGE);
            }
            format!("in at t {entry:.2}, out at t {exit:.2}")
        }
    };
    canvas.dotted_line(round.blade.path.end, fruit.position, 4.0, ink(GREY, FAINT));
    canvas.text(
        vec2(2.0, FIELD.y - 4.0),
        &format!("discriminant {:.1}: {verdict}", quadratic.discriminant()),
        TEXT,
    );
}
