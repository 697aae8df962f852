//! Scene 1: the closest points of two shapes.

use ratatui::text::Line;

use super::exhibit::*;
use crate::canvas::{Canvas, Color};
use crate::geom::{self, Circle, Feature, Rect, Segment, Shape, Triangle, Vec2, contact, vec2};
use crate::scene::draw_art;
use crate::scene::palette::*;

const KINDS: [(&str, usize); 5] =
    [("triangle", 3), ("rect", 2), ("circle", 1), ("segment", 2), ("point", 0)];
const SIDES: [(char, Color); 2] = [('A', CYAN), ('B', PINK)];

/// A shape of any kind, as a middle and the points that reshape it.
#[derive(Clone)]
struct Figure {
    kind: usize,
    points: [Vec2; 3],
}

impl Figure {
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

    fn middle(&self) -> Vec2 {
        match self.shape() {
            Shape::Triangle(triangle) => triangle.centroid(),
            other => other.bounds().center(),
        }
    }

    fn grips(&self) -> usize {
        KINDS[self.kind].1
    }

    fn become_next_kind(&mut self) {
        let (middle, kind) = (self.middle(), (self.kind + 1) % KINDS.len());
        let points = match KINDS[kind].0 {
            "triangle" => [vec2(-16.0, 10.0), vec2(2.0, -18.0), vec2(14.0, 8.0)],
            "circle" => [vec2(13.0, 0.0), Vec2::ZERO, Vec2::ZERO],
            "point" => [Vec2::ZERO; 3],
            _ => [vec2(-14.0, -10.0), vec2(14.0, 10.0), Vec2::ZERO],
        };
        *self = Self { kind, points: points.map(|point| point + middle) };
    }
}

pub(super) struct Closest {
    figures: [Figure; 2],
    pointer: Vec2,
    candidates: bool,
}

impl Default for Closest {
    fn default() -> Self {
        let triangles = [
            [vec2(10.0, 56.0), vec2(22.0, 14.0), vec2(44.0, 40.0)],
            [vec2(74.0, 12.0), vec2(98.0, 52.0), vec2(60.0, 66.0)],
        ];
        Self {
            figures: triangles.map(|points| Figure { kind: 0, points }),
            pointer: vec2(36.0, 70.0),
            candidates: false,
        }
    }
}

impl Closest {
    /// Each handle's figure, and which of its points, if not the whole. The pointer comes after.
    fn owners(&self) -> Vec<(usize, Option<usize>)> {
        let grips = (0..2)
            .flat_map(|side| (0..self.figures[side].grips()).map(move |point| (side, Some(point))));
        [(0, None), (1, None)].into_iter().chain(grips).collect()
    }

    fn shapes(&self) -> [Shape; 2] {
        [0, 1].map(|side| self.figures[side].shape())
    }
}

fn feature_name(feature: Feature) -> String {
    match feature {
        Feature::Vertex(index) => format!("vertex {index}"),
        Feature::Side(index) => format!("side {index}"),
        Feature::Rim => "rim".into(),
    }
}

impl Exhibit for Closest {
    fn advice(&self) -> &'static str {
        "Push A into B: the gap becomes a depth. Turn one, and the winning pair jumps."
    }

    fn handles(&self) -> Vec<(String, Vec2)> {
        let handle = |(side, point): (usize, Option<usize>)| match point {
            None => (format!("shape {}", SIDES[side].0), self.figures[side].middle()),
            Some(point) => {
                (format!("{} point {point}", SIDES[side].0), self.figures[side].points[point])
            }
        };
        self.owners().into_iter().map(handle).chain([("pointer".into(), self.pointer)]).collect()
    }

    fn drag(&mut self, handle: usize, by: Vec2) {
        match self.owners().get(handle) {
            Some(&(side, Some(point))) => self.figures[side].points[point] += by,
            Some(&(side, None)) => {
                self.figures[side].points.iter_mut().for_each(|point| *point += by)
            }
            None => self.pointer += by,
        }
    }

    fn turn(&mut self, handle: usize, radians: f32) {
        if let Some(&(side, _)) = self.owners().get(handle) {
            let pivot = self.figures[side].middle();
            self.figures[side].points =
                self.figures[side].points.map(|point| geom::turn(point, pivot, radians));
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
        &[("k", "change its kind"), ("c", "every candidate pair")]
    }

    fn act(&mut self, key: char, chosen: usize) -> usize {
        match (key, self.owners().get(chosen)) {
            ('k', Some(&(side, _))) => {
                self.figures[side].become_next_kind();
                return side;
            }
            ('c', _) => self.candidates ^= true,
            _ => {}
        }
        chosen
    }

    fn draw(&self, canvas: &mut Canvas) {
        let shapes = self.shapes();
        let found = contact(shapes[0], shapes[1]);
        for (side, (name, color)) in SIDES.into_iter().enumerate() {
            let (shape, middle, hull) =
                (shapes[side], self.figures[side].middle(), shapes[side].hull());
            tint(canvas, shape, color);
            canvas.outline(shape, ink(color, OBJECT));
            for (index, &vertex) in hull.vertices().iter().enumerate().filter(|_| hull.count > 1) {
                label(canvas, vertex, vertex - middle, &index.to_string(), color);
            }
            self.figures[side].points[..self.figures[side].grips().max(1)]
                .iter()
                .for_each(|&point| knob(canvas, point, color));
            label(canvas, middle, Vec2::Y, &name.to_string(), color);
            if self.candidates {
                for (&vertex, other) in hull.vertices().iter().flat_map(|vertex| {
                    shapes[1 - side].hull().sides().map(move |other| (vertex, other))
                }) {
                    canvas.dotted_line(vertex, other.closest_point(vertex), 2.0, ink(DIM, TEXTURE));
                }
            }
            if let Feature::Side(index) = [found.source_feature, found.target_feature][side] {
                hull.sides()
                    .nth(index)
                    .into_iter()
                    .for_each(|winner| canvas.outline(winner, ink(WHITE, PICKUP)));
            }
        }
        let color = if found.depth > 0.0 { RED } else { GOLD };
        if found.depth > 0.0 {
            canvas.outline(shapes[1].offset(found.direction * found.depth), ink(DIM, FAINT));
            canvas.arrow(found.target, found.source, ink(color, PLAYER));
        }
        canvas.line(found.source, found.target, ink(color, PLAYER));
        [found.source, found.target].into_iter().for_each(|point| {
            canvas.fill(Circle::new(point, 1.6 / canvas.zoom().sqrt()), ink(color, PLAYER))
        });
        label(
            canvas,
            found.source.midpoint(found.target),
            -found.direction.perp(),
            &number(found.distance.max(found.depth), 1),
            color,
        );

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

    fn readings(&self) -> Vec<Line<'static>> {
        let shapes = self.shapes();
        let found = contact(shapes[0], shapes[1]);
        let inside: String = (0..2)
            .filter(|&side| shapes[side].contains(self.pointer))
            .flat_map(|side| [' ', SIDES[side].0])
            .collect();
        let mut lines = vec![
            verdict(found),
            reading("distance", number(found.distance, 2)),
            reading("depth", number(found.depth, 2)),
            reading("direction", pair(found.direction, 2)),
        ];
        for (side, (feature, point)) in
            [(found.source_feature, found.source), (found.target_feature, found.target)]
                .into_iter()
                .enumerate()
        {
            let (name, color) = SIDES[side];
            let title = heading(format!("{name}: {}", KINDS[self.figures[side].kind].0), color);
            lines.extend([
                Line::default(),
                title,
                reading("feature", feature_name(feature)),
                reading(["source", "target"][side], pair(point, 1)),
            ]);
        }
        lines.extend([
            Line::default(),
            reading(
                "pointer",
                if inside.is_empty() { "outside".into() } else { format!("inside{inside}") },
            ),
        ]);
        lines
    }
}
