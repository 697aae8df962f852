//! Scene 2: a segment against a circle, beside the parabola that decides it.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::exhibit::*;
use super::parabola::{Parabola, roots};
use crate::app::widgets::labelled_value;
use crate::canvas::Canvas;
use crate::geom::{Circle, Hit, Quadratic, Rect, Segment, Vec2, vec2};
use crate::scene::palette::*;

/// The part of the field that the graph leaves.
const ROOM: Rect = Rect { min: Vec2::ONE, max: vec2(60.0, FIELD.max.y - 1.0) };
const CIRCLE: Circle = Circle { center: vec2(30.0, 32.0), radius: 20.0 };
/// Segments that cut [`CIRCLE`], graze it, miss it, stop short, end inside and lie inside.
const EXAMPLES: [[(f32, f32); 2]; 6] = [
    [(10.0, 61.0), (58.0, 25.0)],
    [(6.0, 52.0), (56.0, 52.0)],
    [(6.0, 62.0), (56.0, 56.0)],
    [(4.0, 66.0), (16.0, 54.0)],
    [(6.0, 62.0), (38.0, 44.0)],
    [(20.0, 42.0), (42.0, 38.0)],
];

pub(super) struct SegmentCircle {
    segment: Segment,
    circle: Circle,
    example: usize,
}

impl SegmentCircle {
    pub fn example(example: usize) -> Self {
        let [start, end] = EXAMPLES[example].map(Vec2::from);
        Self { segment: Segment::new(start, end), circle: CIRCLE, example }
    }

    /// The shapes on whole dots, so that every sum shown is exact and a graze can be reached.
    fn shapes(&self) -> (Segment, Circle, Quadratic) {
        let segment = Segment::new(self.segment.start.round(), self.segment.end.round());
        let circle = Circle::new(self.circle.center.round(), self.circle.radius.round());
        (segment, circle, Quadratic::segment(segment, circle))
    }
}

/// What the roots mean for the segment.
fn conclusion(quadratic: &Quadratic) -> &'static str {
    match (&roots(quadratic)[..], quadratic.crossings().count()) {
        ([], _) => "A negative number has no square root, so no t is on the rim: a miss.",
        ([_], 1) => "±√0 leaves one root. It is in 0..1, between S and E: the segment grazes.",
        ([_], _) => "±√0 leaves one root. It is not in 0..1: the line grazes beyond the segment.",
        (_, 2) => "± gives two roots, in and out. Both are in 0..1, between S and E: a cut.",
        (_, 1) => "± gives two roots. Only one is in 0..1, between S and E: a cut, part way.",
        _ if quadratic.touches() => {
            "One root is before S (t < 0), one past E (t > 1): the segment is all inside."
        }
        ([..0.0, _], _) => {
            "Both roots are below 0, before S: the line cuts, but the segment does not."
        }
        _ => "Both roots are above 1, past E: the line cuts, but the segment stops short.",
    }
}

impl Exhibit for SegmentCircle {
    fn hint(&self) -> &'static str {
        "Press ↑ to lift the circle: the roots merge, then vanish. e shows each case."
    }

    fn lesson(&self, _selected: usize) -> Lesson {
        let (.., quadratic) = self.shapes();
        let [a, b, _] = quadratic.coefficients();
        let equation = working(
            "t runs from 0 at S to 1 at E. On the rim, ",
            "|f + t·d|² - r² = at² + bt + c = 0",
        );
        if a == 0.0 {
            let point =
                "S and E are one point, so a = 0 and t changes nothing: the sign of c decides.";
            return vec![equation, point.into()];
        }
        let found = Vec::from_iter(roots(&quadratic).into_iter().map(|t| number(t, 2)));
        let found = if found.is_empty() { "no root".into() } else { found.join(", ") };
        let [minus_b, discriminant, twice_a] =
            [-b, quadratic.discriminant(), 2.0 * a].map(|value| number(value, 0));
        let sum = format!("({minus_b} ± √{discriminant}) / {twice_a} = {found}");
        vec![equation, working("t = (-b ± √(b²-4ac)) / 2a = ", sum), conclusion(&quadratic).into()]
    }

    fn handles(&self) -> Vec<(String, Vec2)> {
        let (Segment { start, end }, Circle { center, radius }, _) = self.shapes();
        let positions = [center, start, end, center - Vec2::Y * radius];
        named(["centre C", "start S", "end E", "radius r"], positions)
    }

    fn drag(&mut self, handle: usize, by: Vec2) {
        let points = [&mut self.circle.center, &mut self.segment.start, &mut self.segment.end];
        match points.into_iter().nth(handle) {
            Some(point) => *point = ROOM.closest_point(*point + by),
            None => self.circle.radius = (self.circle.radius - by.y + by.x).clamp(0.0, 40.0),
        }
    }

    fn turn(&mut self, _handle: usize, radians: f32) {
        let Segment { start, end } = self.segment.rotate_about(self.segment.at(0.5), radians);
        self.segment = Segment::new(ROOM.closest_point(start), ROOM.closest_point(end));
    }

    fn grab(&self, at: Vec2, near: Option<usize>) -> Option<usize> {
        near.or(self.circle.contains(at).then_some(0))
    }

    fn actions(&self) -> &'static [(&'static str, &'static str)] {
        &[("e", "next example")]
    }

    fn on_key(&mut self, key: char, selected: usize) -> usize {
        if key == 'e' {
            *self = Self::example((self.example + 1) % EXAMPLES.len());
        }
        selected
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text(vec2(2.0, 0.0), "Where does S→E cut the rim?", WHITE);
        let (segment, circle, quadratic) = self.shapes();
        let (center, top) = (circle.center, circle.center - Vec2::Y * circle.radius);
        let (along, across) = (segment.tangent(), segment.normal());
        // The segment's labels go on the side that is away from the centre.
        let away = across * (segment.start - center).dot(across).signum();
        let beyond = along * 150.0;
        canvas.dotted_line(segment.start - beyond, segment.end + beyond, 3.0, ink(GREY, FAINT));
        canvas.outline(circle, ink(PINK, OBJECT));
        canvas.outline(segment, ink(CYAN, OBJECT));
        for (tip, name) in [(segment.start, "f".into()), (top, format!("r={}", circle.radius))] {
            canvas.dotted_line(center, tip, 3.0, ink(DIM, TEXTURE));
            write(canvas, center.midpoint(tip), &name, GREY);
        }
        write(canvas, segment.at(0.5), "d", CYAN);
        for (at, side, name, color) in [
            (center, Vec2::NEG_X, "C", PINK),
            (segment.start, away - along, "S t=0", CYAN),
            (segment.end, along - away, "E t=1", CYAN),
        ] {
            knob(canvas, at, color);
            // Within the room, or the graph would cut the name off.
            let at = ROOM.grow(-3.0).closest_point(at + side.normalize_or_zero() * 7.0);
            write(canvas, at, name, color);
        }
        knob(canvas, top, PINK);
        for t in roots(&quadratic) {
            let color = if (0.0..=1.0).contains(&t) { GOLD } else { GREY };
            knob(canvas, segment.at(t), color);
            if ROOM.contains(segment.at(t)) {
                let at = segment.at(t) + away * 7.0;
                write(canvas, ROOM.grow(-3.0).closest_point(at), &number(t, 2), color);
            }
        }
        Parabola::new(quadratic, circle.radius).draw(canvas);
    }

    fn bounds(&self) -> Vec<Rect> {
        let (segment, circle, _) = self.shapes();
        vec![circle.bounds(), segment.bounds()]
    }

    fn readouts(&self) -> Vec<Line<'static>> {
        let (segment, circle, quadratic) = self.shapes();
        let ([a, b, c], discriminant) = (quadratic.coefficients(), quadratic.discriminant());
        let row = |name, value| labelled_value(name, 14, value, WHITE);
        let sign = |value: f32| usize::from(value >= 0.0) + usize::from(value > 0.0);
        let note = |text: &'static str| Line::from(vec!["  ".into(), text.fg(BLUE)]);
        let mut lines = vec![
            row("d = E - S", pair(segment.delta(), 0)),
            row("f = S - C", pair(segment.start - circle.center, 0)),
            row("a = d·d", number(a, 0)),
            note("the length, squared"),
            row("b = 2 f·d", number(b, 0)),
            note(["< 0: d heads toward C", "= 0: S is nearest C", "> 0: d heads away"][sign(b)]),
            row("c = f·f - r²", number(c, 0)),
            note(["< 0: S is inside", "= 0: S is on the rim", "> 0: S is outside"][sign(c)]),
            Line::default(),
            heading("The discriminant", GOLD),
            row("b² - 4ac", number(discriminant, 0)),
        ];
        let cases = ["below 0: line misses", "just 0:  line grazes", "above 0: crosses twice"];
        let case = |(index, text)| choice(text, a > 0.0 && index == sign(discriminant));
        lines.extend(cases.into_iter().enumerate().map(case));
        lines.push(Line::default());
        lines.push(match quadratic.touches() {
            true => heading("The segment touches", GREEN),
            false => heading("The segment is clear", GREY),
        });
        let first = |hit: Hit| working(format!("S + {:.2}·d = ", hit.t), pair(hit.point, 1));
        lines.extend(quadratic.hit().map(first));
        lines
    }
}
