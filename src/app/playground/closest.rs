//! Scene 1: the closest points of two shapes.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::candidates::{self, side_name};
use super::exhibit::*;
use crate::canvas::Canvas;
use crate::geom::{self, Circle, Feature, Rect, Segment, Shape, Triangle, Vec2, contact, vec2};
use crate::scene::draw_art;
use crate::scene::palette::*;

const KINDS: [(&str, usize); 5] =
    [("triangle", 3), ("rect", 2), ("circle", 1), ("segment", 2), ("point", 0)];

/// A shape of any of the [`KINDS`], and its control points.
#[derive(Clone)]
struct EditableShape {
    kind: usize,
    points: [Vec2; 3],
}

impl EditableShape {
    fn shape(&self) -> Shape {
        let [a, b, c] = self.points;
        match KINDS[self.kind].0 {
            "triangle" => Triangle::new(a, b, c).into(),
            "rect" => Rect::from_corners(a, b).into(),
            "circle" => Circle::new(b, a.distance(b)).into(),
            "segment" => Segment::new(a, b).into(),
            _ => a.into(),
        }
    }

    fn center(&self) -> Vec2 {
        match self.shape() {
            Shape::Triangle(triangle) => triangle.centroid(),
            other => other.bounds().center(),
        }
    }

    fn point_count(&self) -> usize {
        KINDS[self.kind].1
    }

    fn cycle_kind(&mut self) {
        let (center, kind) = (self.center(), (self.kind + 1) % KINDS.len());
        let points = match KINDS[kind].0 {
            "triangle" => [vec2(-16.0, 10.0), vec2(2.0, -18.0), vec2(14.0, 8.0)],
            "circle" => [vec2(13.0, 0.0), Vec2::ZERO, Vec2::ZERO],
            "point" => [Vec2::ZERO; 3],
            _ => [vec2(-14.0, -10.0), vec2(14.0, 10.0), Vec2::ZERO],
        };
        *self = Self { kind, points: points.map(|point| point + center) };
    }
}

pub(super) struct Closest {
    figures: [EditableShape; 2],
    pointer: Vec2,
    candidates: bool,
}

impl Default for Closest {
    fn default() -> Self {
        let triangles = [
            [vec2(10.0, 52.0), vec2(22.0, 10.0), vec2(44.0, 36.0)],
            [vec2(74.0, 8.0), vec2(98.0, 48.0), vec2(60.0, 62.0)],
        ];
        let figures = triangles.map(|points| EditableShape { kind: 0, points });
        Self { figures, pointer: vec2(22.0, 66.0), candidates: false }
    }
}

impl Closest {
    /// For each handle, its shape and its control point, or `None` for the whole shape. The pointer's
    /// handle follows these.
    fn owners(&self) -> Vec<(usize, Option<usize>)> {
        let point_count = (0..2).flat_map(|side| {
            (0..self.figures[side].point_count()).map(move |point| (side, Some(point)))
        });
        [(0, None), (1, None)].into_iter().chain(point_count).collect()
    }

    fn shapes(&self) -> [Shape; 2] {
        [0, 1].map(|side| self.figures[side].shape())
    }
}

fn feature_name(shape: char, feature: Feature) -> String {
    match feature {
        Feature::Vertex(index) => format!("corner {shape}{index}"),
        Feature::Side(index) => format!("side {}", side_name(shape, index)),
        Feature::Rim => format!("{shape}'s rim"),
    }
}

impl Exhibit for Closest {
    fn hint(&self) -> &'static str {
        "Push A into B: the gap becomes a depth. Turn one, and the winning pair jumps."
    }

    fn lesson(&self, _selected: usize) -> Lesson {
        let shapes = self.shapes();
        let contact = contact(shapes[0], shapes[1]);
        let (rule, name, length) = if contact.depth > 0.0 {
            let rule = "They overlap, so there is no gap. The depth is B's shortest way out of A:";
            (rule.into(), "depth", contact.depth)
        } else {
            let count = candidates::ranked(shapes).len();
            let rule = format!(
                "Measure each corner to each side of the other shape. The least of {count} wins:"
            );
            (rule, "distance", contact.distance)
        };
        let [source, target] = [
            ('A', contact.source_feature, contact.source),
            ('B', contact.target_feature, contact.target),
        ]
        .map(|(shape, feature, at)| {
            format!("{} at ({})", feature_name(shape, feature), pair(at, 1))
        });
        let Vec2 { x, y } = (contact.target - contact.source).abs();
        vec![
            rule.into(),
            format!("from {source} to {target}, so").into(),
            working(
                format!("{name} = √(dx² + dy²) = "),
                format!("√({x:.2}² + {y:.2}²) = {length:.2}"),
            ),
        ]
    }

    fn handles(&self) -> Vec<(String, Vec2)> {
        let handle = |(side, point): (usize, Option<usize>)| match point {
            None => (format!("shape {}", SIDES[side].0), self.figures[side].center()),
            Some(point) => {
                (format!("{} point {point}", SIDES[side].0), self.figures[side].points[point])
            }
        };
        self.owners().into_iter().map(handle).chain([("pointer".into(), self.pointer)]).collect()
    }

    fn drag(&mut self, handle: usize, by: Vec2) {
        match self.owners().get(handle) {
            Some(&(side, Some(point))) => self.figures[side].points[point] += by,
            Some(&(side, None)) => self.figures[side].points.iter_mut().for_each(|at| *at += by),
            None => self.pointer += by,
        }
    }

    fn turn(&mut self, handle: usize, radians: f32) {
        if let Some(&(side, _)) = self.owners().get(handle) {
            let pivot = self.figures[side].center();
            self.figures[side]
                .points
                .iter_mut()
                .for_each(|at| *at = geom::turn(*at, pivot, radians));
        }
    }

    fn grab(&self, at: Vec2, _near: Option<usize>) -> Option<usize> {
        // The pointer is always under the mouse, and must not get in the way.
        let mut handles = self.handles();
        handles.pop();
        let near = handles.iter().rposition(|(_, handle)| handle.distance(at) <= 4.0);
        near.or_else(|| self.shapes().iter().rposition(|&shape| contact(shape, at).distance <= 2.0))
    }

    fn hover(&mut self, at: Vec2) {
        self.pointer = at;
    }

    fn actions(&self) -> &'static [(&'static str, &'static str)] {
        &[("k", "change its kind"), ("c", "all pairs")]
    }

    fn on_key(&mut self, key: char, selected: usize) -> usize {
        match (key, self.owners().get(selected)) {
            ('k', Some(&(side, _))) => {
                self.figures[side].cycle_kind();
                return side;
            }
            ('c', _) => self.candidates ^= true,
            _ => {}
        }
        selected
    }

    fn draw(&self, canvas: &mut Canvas) {
        let shapes = self.shapes();
        let contact = contact(shapes[0], shapes[1]);
        let mut labels = Vec::new();
        for (side, (name, color)) in SIDES.into_iter().enumerate() {
            let (figure, shape) = (&self.figures[side], shapes[side]);
            let (center, hull) = (figure.center(), shape.hull());
            canvas.outline(shape, ink(color, OBJECT));
            for (index, &vertex) in hull.vertices().iter().enumerate().filter(|_| hull.count > 1) {
                // The winning corner's name steps aside from the winning pair.
                let has_won = [contact.source, contact.target][side] == vertex;
                let away = if has_won { contact.direction.perp() } else { vertex - center };
                labels.push(label(canvas, vertex, away, &format!("{name}{index}"), color));
            }
            for (index, edge) in hull.sides().enumerate().filter(|_| hull.count > 1) {
                labels.push(write(canvas, edge.at(0.5), &side_name(name, index), color));
            }
            figure.points[..figure.point_count().max(1)]
                .iter()
                .for_each(|&at| knob(canvas, at, color));
            if hull.count == 1 {
                labels.push(label(canvas, center, Vec2::Y, &name.to_string(), color));
            }
            if let Feature::Side(index) = [contact.source_feature, contact.target_feature][side]
                && let Some(winner) = hull.sides().nth(index)
            {
                canvas.outline(winner, ink(WHITE, PICKUP));
            }
        }
        let color = if contact.depth > 0.0 { RED } else { GOLD };
        if contact.depth > 0.0 {
            canvas.outline(shapes[1].offset(contact.direction * contact.depth), ink(DIM, FAINT));
            canvas.arrow(contact.target, contact.source, ink(color, PLAYER));
        }
        canvas.line(contact.source, contact.target, ink(color, PLAYER));
        [contact.source, contact.target].into_iter().for_each(|point| {
            canvas.fill(Circle::new(point, 1.6 / canvas.zoom().sqrt()), ink(color, PLAYER))
        });
        let text = number(contact.distance.max(contact.depth), 1);
        let middle = contact.source.midpoint(contact.target);
        labels.push(label(canvas, middle, -contact.direction.perp(), &text, color));
        if self.candidates || contact.distance > 0.0 {
            candidates::draw(canvas, shapes, self.candidates, labels);
        }

        let inside = shapes.iter().any(|shape| shape.contains(self.pointer));
        let (art, color) = match inside {
            true => (["..#..", ".###.", "#####", ".###.", "..#.."], GREEN),
            false => (["..#..", "..#..", "##.##", "..#..", "..#.."], GREY),
        };
        draw_art(canvas, &art, self.pointer, Vec2::ONE / canvas.zoom(), ink(color, PLAYER));
    }

    fn bounds(&self) -> Vec<Rect> {
        self.shapes().map(|shape| shape.bounds()).into()
    }

    fn readouts(&self) -> Vec<Line<'static>> {
        let shapes = self.shapes();
        let contact = contact(shapes[0], shapes[1]);
        let containing = (0..2).filter(|&side| shapes[side].contains(self.pointer));
        let inside: String = containing.flat_map(|side| [' ', SIDES[side].0]).collect();
        let pointer = if inside.is_empty() { "outside".into() } else { format!("inside{inside}") };
        let length = match contact.depth > 0.0 {
            true => readout("depth", number(contact.depth, 2)),
            false => readout("distance", number(contact.distance, 2)),
        };
        let kind = |side: usize| {
            let (name, color) = SIDES[side];
            format!("{name}: {}", KINDS[self.figures[side].kind].0).fg(color)
        };
        let mut lines = vec![verdict(contact), length, Line::default()];
        lines.extend(candidates::table(shapes));
        lines.extend([
            Line::default(),
            Line::from(vec![kind(0), "  ".into(), kind(1)]),
            readout("direction", pair(contact.direction, 2)),
            readout("pointer", pointer),
        ]);
        lines
    }
}
