//! Scene 7: two polygons, the axis that separates them, and a sweep.

use ratatui::text::Line;

use super::exhibit::*;
use crate::canvas::Canvas;
use crate::geom::{self, Contact, Polygon, PolygonError, Rect, Vec2, contact, sweep, vec2};
use crate::scene::palette::*;

const MAX_CORNERS: usize = 12;

pub(super) struct Polygons {
    corners: [Vec<Vec2>; 2],
    /// The displacement that A is swept along.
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
        let corners = [a.map(Vec2::from).into(), b.map(Vec2::from).into()];
        Self { corners, motion: vec2(66.0, 22.0) }
    }
}

impl Polygons {
    fn all_handles(&self) -> Vec<Handle> {
        let corners = (0..2).flat_map(|side| {
            (0..self.corners[side].len()).map(move |index| Handle::Corner(side, index))
        });
        [Handle::Whole(0), Handle::Whole(1), Handle::Motion].into_iter().chain(corners).collect()
    }

    fn center(&self, side: usize) -> Vec2 {
        self.corners[side].iter().sum::<Vec2>() / self.corners[side].len() as f32
    }

    fn polygons(&self) -> [Result<Polygon, PolygonError>; 2] {
        self.corners.each_ref().map(|corners| Polygon::new(corners.iter().copied()))
    }

    fn draw_sweep(&self, canvas: &mut Canvas, a: &Polygon, b: &Polygon) {
        let (from, hit) = (self.center(0), sweep(a, self.motion, b));
        let travel = self.motion * hit.map_or(1.0, |hit| hit.t);
        canvas.dotted_line(from, from + self.motion, 4.0, ink(GREEN, FAINT));
        knob(canvas, from + self.motion, GREEN);
        label(canvas, from + self.motion, Vec2::Y, "motion", GREEN);
        for side in a.offset(travel).sides() {
            canvas.dotted_line(side.start, side.end, 2.0, ink(GREEN, FAINT));
        }
        if let Some(hit) = hit.filter(|hit| hit.t > 0.0) {
            canvas.arrow(hit.point, hit.point + hit.normal * 8.0, ink(GREEN, PICKUP));
        }
    }
}

/// Whether projecting on the contact's direction gives its gap or depth. It does not when one polygon
/// is in a concavity of the other.
fn has_axis(a: &Polygon, b: &Polygon, contact: Contact) -> bool {
    let [on_a, on_b] = [a, b].map(|polygon| geom::project(polygon.vertices(), contact.direction));
    (on_b[0] - on_a[1] - (contact.distance - contact.depth)).abs() < 0.01
}

/// Draws the separating line, and both polygons' projections on the axis beside them.
fn draw_axis(canvas: &mut Canvas, contact: Contact, polygons: [&Polygon; 2]) {
    let (axis, across) = (contact.direction, contact.direction.perp());
    let between = contact.source.midpoint(contact.target);
    canvas.dotted_line(between - across * 150.0, between + across * 150.0, 3.0, ink(GREY, FAINT));
    // On whichever side of the shapes there is more room.
    let [a, b] = polygons.map(|polygon| geom::project(polygon.vertices(), across));
    let (min, max) = (a[0].min(b[0]), a[1].max(b[1]));
    let is_beyond = min.midpoint(max) < FIELD.center().dot(across);
    let outward = if is_beyond { across } else { -across };
    for (side, polygon) in polygons.into_iter().enumerate() {
        let (gap, color) = (6.0 + 4.0 * side as f32, SIDES[side].1);
        let ruler = across * if is_beyond { max + gap } else { min - gap };
        let ends = geom::project(polygon.vertices(), axis);
        canvas.line(ruler + axis * ends[0], ruler + axis * ends[1], ink(color, OBJECT));
        let name = format!("{}'s shadow", SIDES[side].0);
        write(
            canvas,
            ruler + axis * ends[0].midpoint(ends[1]) + outward * (8.0 * side as f32 - 4.0),
            &name,
            color,
        );
        for &corner in polygon.vertices().iter().filter(|at| ends.contains(&at.dot(axis))) {
            canvas.dotted_line(corner, ruler + axis * corner.dot(axis), 3.0, ink(DIM, TEXTURE));
        }
    }
}

impl Exhibit for Polygons {
    fn hint(&self) -> &'static str {
        "Push A into B, and the shadows meet. Drag a corner inward to make a dent."
    }

    fn lesson(&self, selected: usize) -> Lesson {
        let [Ok(a), Ok(b)] = &self.polygons() else {
            return vec!["A polygon that crosses itself has no inside. Move a corner back.".into()];
        };
        if self.all_handles().get(selected) == Some(&Handle::Motion) {
            let travel =
                sweep(a, self.motion, b).map_or("all of it: nothing is hit.".into(), |hit| {
                    format!(
                        "{:.3}·({}) = ({})",
                        hit.t,
                        pair(self.motion, 1),
                        pair(self.motion * hit.t, 1)
                    )
                });
            return vec![
                "As A moves, the shadows on each axis meet at some time t, from 0 to 1.".into(),
                "The shapes hit when the last pair meets, if no pair has parted by then.".into(),
                working("A travels t·motion = ", travel),
            ];
        }
        let contact = contact(a, b);
        if !has_axis(a, b, contact) {
            return vec![
                "One shape reaches into a dent of the other, where shadows cannot decide.".into(),
                "The sides are tested one by one, and the panel has the answer.".into(),
            ];
        }
        let [on_a, on_b] = [a, b].map(|it| geom::project(it.vertices(), contact.direction));
        let sum =
            |far, near: f32, length| format!("{} {} = {length:.1}", number(far, 1), term(-near, 1));
        let (rule, sum) = match contact.depth > 0.0 {
            true => (
                "The shadows overlap on every axis. The least overlap is the shortest way out.",
                working("depth = A's end - B's start = ", sum(on_a[1], on_b[0], contact.depth)),
            ),
            false => (
                "One axis on which their shadows do not overlap proves two shapes apart.",
                working("gap = B's start - A's end = ", sum(on_b[0], on_a[1], contact.distance)),
            ),
        };
        let (axis, on_a, on_b) = (pair(contact.direction, 2), span(on_a), span(on_b));
        vec![
            rule.into(),
            format!("Along ({axis}), A's shadow is {on_a} and B's {on_b}").into(),
            sum,
        ]
    }

    fn handles(&self) -> Vec<(String, Vec2)> {
        let describe = |handle| match handle {
            Handle::Whole(side) => (format!("polygon {}", SIDES[side].0), self.center(side)),
            Handle::Motion => ("A's motion".into(), self.center(0) + self.motion),
            Handle::Corner(side, index) => {
                (format!("{} corner {index}", SIDES[side].0), self.corners[side][index])
            }
        };
        self.all_handles().into_iter().map(describe).collect()
    }

    fn drag(&mut self, handle: usize, by: Vec2) {
        let goal = self.center(0) + self.motion;
        match self.all_handles().get(handle) {
            Some(&Handle::Whole(side)) => self.corners[side].iter_mut().for_each(|at| *at += by),
            Some(&Handle::Corner(side, index)) => self.corners[side][index] += by,
            _ => return self.motion += by,
        }
        // The motion's end stays where it is, and so within reach.
        self.motion = goal - self.center(0);
    }

    fn turn(&mut self, handle: usize, radians: f32) {
        let handle = self.all_handles().get(handle).copied();
        if let Some(Handle::Whole(side) | Handle::Corner(side, _)) = handle {
            let pivot = self.center(side);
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

    fn on_key(&mut self, key: char, selected: usize) -> usize {
        let (side, index) = match self.all_handles().get(selected) {
            Some(&Handle::Corner(side, index)) => (side, index),
            Some(&Handle::Whole(side)) => (side, 0),
            _ => (0, 0),
        };
        let corners = &mut self.corners[side];
        let next = match key {
            '+' | '=' if corners.len() < MAX_CORNERS => {
                let midpoint = corners[index].midpoint(corners[(index + 1) % corners.len()]);
                corners.insert(index + 1, midpoint);
                index + 1
            }
            '-' if corners.len() > 3 => {
                corners.remove(index);
                index % corners.len()
            }
            _ => return selected,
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
            label(canvas, self.center(side), Vec2::NEG_Y, &name.to_string(), color);
        }
        let [Ok(a), Ok(b)] = &polygons else { return };
        let contact = contact(a, b);
        self.draw_sweep(canvas, a, b);
        if has_axis(a, b, contact) {
            draw_axis(canvas, contact, [a, b]);
        }
        if contact.depth > 0.0 {
            canvas.arrow(contact.target, contact.source, ink(RED, PLAYER));
        } else {
            canvas.line(contact.source, contact.target, ink(GOLD, PLAYER));
            [contact.source, contact.target]
                .into_iter()
                .for_each(|point| knob(canvas, point, GOLD));
        }
    }

    fn bounds(&self) -> Vec<Rect> {
        self.polygons().iter().flatten().map(Polygon::bounds).collect()
    }

    fn readouts(&self) -> Vec<Line<'static>> {
        let polygons = self.polygons();
        let kind = |side: usize| match &polygons[side] {
            Ok(polygon) if polygon.is_convex() => "convex",
            Ok(_) => "concave",
            Err(_) => "crosses itself",
        };
        let title =
            |side: usize| heading(format!("{}: {}", SIDES[side].0, kind(side)), SIDES[side].1);
        let mut lines = vec![title(0), title(1)];
        let [Ok(a), Ok(b)] = &polygons else { return lines };
        let (contact, hit) = (contact(a, b), sweep(a, self.motion, b));
        let axis =
            if has_axis(a, b, contact) { pair(contact.direction, 2) } else { "in a dent".into() };
        lines.extend([
            Line::default(),
            verdict(contact),
            readout("distance", number(contact.distance, 2)),
            readout("depth", number(contact.depth, 2)),
            readout("axis", axis),
            Line::default(),
            heading(if hit.is_some() { "Sweep of A: a hit" } else { "Sweep of A: clear" }, GREEN),
        ]);
        if let Some(hit) = hit {
            lines.push(readout("t", number(hit.t, 3)));
            lines.push(readout("point", pair(hit.point, 1)));
            lines.push(readout("normal", pair(hit.normal, 2)));
        }
        lines
    }
}
