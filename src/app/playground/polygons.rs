//! Scene 7: two polygons, the axis that separates them, and a sweep.

use ratatui::text::Line;

use super::exhibit::*;
use crate::canvas::{Canvas, Color};
use crate::geom::{self, Contact, Polygon, PolygonError, Rect, Vec2, contact, sweep, vec2};
use crate::scene::palette::*;

const SIDES: [(char, Color); 2] = [('A', CYAN), ('B', PINK)];
const MOST_CORNERS: usize = 12;

pub(super) struct Polygons {
    corners: [Vec<Vec2>; 2],
    /// The move that A is swept along.
    motion: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
enum Handle {
    Whole(usize),
    Motion,
    Corner(usize, usize),
}

impl Default for Polygons {
    fn default() -> Self {
        let a = [(8.0, 24.0), (18.0, 8.0), (34.0, 12.0), (36.0, 28.0), (20.0, 36.0)];
        let b = [(76.0, 12.0), (100.0, 8.0), (98.0, 50.0), (72.0, 52.0)];
        Self {
            corners: [a.map(Vec2::from).into(), b.map(Vec2::from).into()],
            motion: vec2(66.0, 36.0),
        }
    }
}

impl Polygons {
    fn all_handles(&self) -> Vec<Handle> {
        let corners = (0..2).flat_map(|side| {
            (0..self.corners[side].len()).map(move |index| Handle::Corner(side, index))
        });
        [Handle::Whole(0), Handle::Whole(1), Handle::Motion].into_iter().chain(corners).collect()
    }

    fn middle(&self, side: usize) -> Vec2 {
        self.corners[side].iter().sum::<Vec2>() / self.corners[side].len() as f32
    }

    fn polygons(&self) -> [Result<Polygon, PolygonError>; 2] {
        self.corners.each_ref().map(|corners| Polygon::new(corners.iter().copied()))
    }

    fn draw_sweep(&self, canvas: &mut Canvas, a: &Polygon, b: &Polygon) {
        let (from, hit) = (self.middle(0), sweep(a, self.motion, b));
        let stop = self.motion * hit.map_or(1.0, |hit| hit.t);
        canvas.dotted_line(from, from + self.motion, 2.0, ink(GREEN, FAINT));
        knob(canvas, from + self.motion, GREEN);
        a.offset(stop)
            .sides()
            .for_each(|side| canvas.dotted_line(side.start, side.end, 2.0, ink(GREEN, FAINT)));
        if let Some(hit) = hit.filter(|hit| hit.t > 0.0) {
            canvas.arrow(hit.point, hit.point + hit.normal * 8.0, ink(GREEN, PICKUP));
        }
    }
}

/// Whether their shadows on the contact's direction show it. They do not where one is in a dent.
fn has_axis(a: &Polygon, b: &Polygon, found: Contact) -> bool {
    let [on_a, on_b] = [a, b].map(|polygon| geom::project(polygon.vertices(), found.direction));
    (on_b[0] - on_a[1] - (found.distance - found.depth)).abs() < 0.01
}

/// The axis, as a ruler beside the shapes that their shadows fall on, and the line that parts them.
fn draw_axis(canvas: &mut Canvas, found: Contact, polygons: [&Polygon; 2]) {
    let (axis, across) = (found.direction, found.direction.perp());
    let between = found.source.midpoint(found.target);
    canvas.dotted_line(between - across * 150.0, between + across * 150.0, 3.0, ink(GREY, FAINT));
    // On whichever side of the shapes there is more room.
    let [a, b] = polygons.map(|polygon| geom::project(polygon.vertices(), across));
    let (least, most) = (a[0].min(b[0]), a[1].max(b[1]));
    let is_beyond = least.midpoint(most) < FIELD.center().dot(across);
    for (side, polygon) in polygons.into_iter().enumerate() {
        let (gap, color) = (6.0 + 4.0 * side as f32, SIDES[side].1);
        let ruler = across * if is_beyond { most + gap } else { least - gap };
        let ends = geom::project(polygon.vertices(), axis);
        canvas.line(ruler + axis * ends[0], ruler + axis * ends[1], ink(color, OBJECT));
        for &corner in polygon.vertices().iter().filter(|at| ends.contains(&at.dot(axis))) {
            canvas.dotted_line(corner, ruler + axis * corner.dot(axis), 3.0, ink(DIM, TEXTURE));
        }
    }
}

impl Exhibit for Polygons {
    fn advice(&self) -> &'static str {
        "Drag a corner. Convex shapes overlap only if their shadows do on every axis."
    }

    fn handles(&self) -> Vec<(String, Vec2)> {
        let place = |handle| match handle {
            Handle::Whole(side) => (format!("polygon {}", SIDES[side].0), self.middle(side)),
            Handle::Motion => ("A's motion".into(), self.middle(0) + self.motion),
            Handle::Corner(side, index) => {
                (format!("{} corner {index}", SIDES[side].0), self.corners[side][index])
            }
        };
        self.all_handles().into_iter().map(place).collect()
    }

    fn drag(&mut self, handle: usize, by: Vec2) {
        let goal = self.middle(0) + self.motion;
        match self.all_handles().get(handle) {
            Some(&Handle::Whole(side)) => self.corners[side].iter_mut().for_each(|at| *at += by),
            Some(&Handle::Corner(side, index)) => self.corners[side][index] += by,
            _ => return self.motion += by,
        }
        // The motion's end stays where it is, and so within reach.
        self.motion = goal - self.middle(0);
    }

    fn turn(&mut self, handle: usize, radians: f32) {
        if let Some(&(Handle::Whole(side) | Handle::Corner(side, _))) =
            self.all_handles().get(handle)
        {
            let pivot = self.middle(side);
            self.corners[side].iter_mut().for_each(|at| *at = geom::turn(*at, pivot, radians));
        }
    }

    fn grab(&self, at: Vec2, near: Option<usize>) -> Option<usize> {
        let holds = |polygon: &Result<Polygon, _>| polygon.as_ref().is_ok_and(|it| it.contains(at));
        near.or_else(|| self.polygons().iter().rposition(holds))
    }

    fn actions(&self) -> &'static [(&'static str, &'static str)] {
        &[("+", "add a corner"), ("-", "remove a corner")]
    }

    fn act(&mut self, key: char, chosen: usize) -> usize {
        let (side, index) = match self.all_handles().get(chosen) {
            Some(&Handle::Corner(side, index)) => (side, index),
            Some(&Handle::Whole(side)) => (side, 0),
            _ => (0, 0),
        };
        let corners = &mut self.corners[side];
        let next = match key {
            '+' | '=' if corners.len() < MOST_CORNERS => {
                corners.insert(
                    index + 1,
                    corners[index].midpoint(corners[(index + 1) % corners.len()]),
                );
                index + 1
            }
            '-' if corners.len() > 3 => {
                corners.remove(index);
                index % corners.len()
            }
            _ => return chosen,
        };
        self.all_handles().iter().position(|&it| it == Handle::Corner(side, next)).unwrap_or(0)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let polygons = self.polygons();
        for (side, (name, color)) in SIDES.into_iter().enumerate() {
            if let Ok(polygon) = &polygons[side] {
                tint(canvas, polygon, color);
            }
            let color = if polygons[side].is_ok() { color } else { RED };
            for edge in geom::sides(&self.corners[side]) {
                canvas.outline(edge, ink(color, OBJECT));
                knob(canvas, edge.start, color);
            }
            label(canvas, self.middle(side), Vec2::NEG_Y, &name.to_string(), color);
        }
        let [Ok(a), Ok(b)] = &polygons else { return };
        let found = contact(a, b);
        self.draw_sweep(canvas, a, b);
        if has_axis(a, b, found) {
            draw_axis(canvas, found, [a, b]);
        }
        if found.depth > 0.0 {
            canvas.arrow(found.target, found.source, ink(RED, PLAYER));
        } else {
            canvas.line(found.source, found.target, ink(GOLD, PLAYER));
            [found.source, found.target].into_iter().for_each(|point| knob(canvas, point, GOLD));
        }
    }

    fn bounds(&self) -> Vec<Rect> {
        self.polygons().iter().flatten().map(Polygon::bounds).collect()
    }

    fn readings(&self) -> Vec<Line<'static>> {
        let polygons = self.polygons();
        let kind = |side: usize| match &polygons[side] {
            Ok(polygon) if polygon.is_convex() => "convex",
            Ok(_) => "concave",
            Err(_) => "crosses itself",
        };
        let mut lines: Vec<_> = (0..2)
            .map(|side| heading(format!("{}: {}", SIDES[side].0, kind(side)), SIDES[side].1))
            .collect();
        let [Ok(a), Ok(b)] = &polygons else { return lines };
        let (found, hit) = (contact(a, b), sweep(a, self.motion, b));
        let axis =
            if has_axis(a, b, found) { pair(found.direction, 2) } else { "in a dent".into() };
        lines.extend([
            Line::default(),
            verdict(found),
            reading("distance", number(found.distance, 2)),
            reading("depth", number(found.depth, 2)),
            reading("axis", axis),
            Line::default(),
            heading(if hit.is_some() { "Sweep of A: a hit" } else { "Sweep of A: clear" }, GREEN),
        ]);
        lines.extend(hit.into_iter().flat_map(|hit| {
            [
                reading("t", number(hit.t, 3)),
                reading("point", pair(hit.point, 1)),
                reading("normal", pair(hit.normal, 2)),
            ]
        }));
        lines
    }
}
