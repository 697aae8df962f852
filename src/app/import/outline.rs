//! Shapes and lines, and the tiles that they cover.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::ops::Range;

use glam::Affine2;

use super::meaning::Meaning;
use crate::geom::{Rect, Vec2, vec2};
use crate::util::units::TilePos;

/// A row is sampled this far below its middle, where the corners of shapes seldom lie.
const SAMPLE: f32 = 0.52;
/// A side that runs less than this for each tile that it rises is a wall, and no slope.
const MIN_RUN: f32 = 0.75;

#[derive(Clone, Debug)]
pub struct Outline {
    pub points: Vec<Vec2>,
    pub is_closed: bool,
}

impl Outline {
    pub fn rect(area: Rect) -> Self {
        Self { points: area.corners().into(), is_closed: true }
    }

    /// A box with its corners rounded by these radii: an ellipse, if they are half its size.
    pub fn rounded(area: Rect, radii: Vec2) -> Self {
        let point = |step: u8| {
            let direction = Vec2::from_angle((f32::from(step) + 0.5) * TAU / 32.0);
            area.center() + direction.signum() * (area.size() / 2.0 - radii) + direction * radii
        };
        Self { points: (0..32).map(point).collect(), is_closed: true }
    }

    /// What a tile with this meaning fills of its box: a slope is a triangle.
    pub fn of_tile(meaning: Meaning, area @ Rect { min, max }: Rect) -> Self {
        let top = match meaning {
            Meaning::Letter('/') => vec2(max.x, min.y),
            Meaning::Letter('\\') => min,
            _ => return Self::rect(area),
        };
        Self { points: vec![top, max, vec2(min.x, max.y)], is_closed: true }
    }

    pub fn transform(&self, by: Affine2) -> Self {
        Self { points: self.points.iter().map(|&it| by.transform_point2(it)).collect(), ..*self }
    }

    pub fn bounds(&self) -> Rect {
        self.points
            .iter()
            .map(|&it| Rect { min: it, max: it })
            .reduce(Rect::union)
            .unwrap_or_default()
    }

    fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let ends = self.points.iter().skip(1).chain(self.points.first().filter(|_| self.is_closed));
        self.points.iter().copied().zip(ends.copied())
    }

    /// Positive if the points go clockwise on the screen.
    pub fn signed_area(&self) -> f32 {
        let origin = self.points.first().copied().unwrap_or_default();
        self.sides().map(|(from, to)| (from - origin).perp_dot(to - origin)).sum::<f32>() / 2.0
    }

    /// The work of `cells`, in steps of `Budget::WORK`.
    pub fn cost(&self, clip: Rect) -> usize {
        let inside = |point| clip.closest_point(point);
        let length: f32 =
            self.sides().map(|(a, b)| 1.0 + (inside(b) - inside(a)).abs().element_sum()).sum();
        let Rect { min, max } = self.bounds();
        let area = if self.is_closed { (inside(max) - inside(min)).element_product() } else { 0.0 };
        (area + 8.0 * length) as usize
    }

    /// The tiles within `clip` that it covers, as `#`, or as a slope where a slanted side can be
    /// stood on. A line, or a shape that is thinner than a tile, is still one tile thick.
    pub fn cells(&self, clip: Rect, is_ground: bool) -> Vec<(TilePos, char)> {
        let (bounds, clip_x, clip_y) =
            (self.bounds(), (clip.min.x, clip.max.x), (clip.min.y, clip.max.y));
        let is_straight = |(from, to): (Vec2, Vec2)| (to - from).abs().min_element() < 1e-3;
        if self.is_closed && self.points.len() == 4 && self.sides().all(is_straight) {
            let first = bounds.min.round().min(bounds.center().floor());
            let end = bounds.max.round().max(first + 1.0);
            let row = |y| between(first.x, end.x, clip_x).map(move |x| ((x, y), '#'));
            return between(first.y, end.y, clip_y).flat_map(row).collect();
        }
        // The ground is to the right of each side, as one walks along it.
        let is_reversed = match self.is_closed {
            true => self.signed_area() < 0.0,
            false => self.points.first().map(|it| it.x) > self.points.last().map(|it| it.x),
        };
        // The thin end of a ramp is left out, or it would be a step before the slope.
        let is_base = |(from, to): (Vec2, Vec2)| {
            (vec2(from.y, to.y) - bounds.max.y.round()).abs().max_element() < 0.05 && from.x != to.x
        };
        let is_ramp = is_ground && self.is_closed && self.sides().any(is_base);
        let last = if self.is_closed {
            bounds.max.ceil().max(bounds.min.floor() + 1.0) - 1.0
        } else {
            Vec2::MAX
        };
        let (mut cells, mut crossings, mut slopes) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (from, to) in self.sides().map(|(a, b)| if is_reversed { (b, a) } else { (a, b) }) {
            let delta = to - from;
            let is_gentle = delta.x.abs() >= MIN_RUN * delta.y.abs();
            for row in between(from.y + 0.5 - SAMPLE, to.y + 0.5 - SAMPLE, clip_y) {
                let x = from.x + delta.x * (row as f32 + SAMPLE - from.y) / delta.y;
                crossings.extend(self.is_closed.then_some((row, x)));
                if is_gentle && delta.x > 0.0 {
                    let letter = if delta.y < 0.0 { '/' } else { '\\' };
                    // Two slopes in one tile are a peak or a dip.
                    slopes
                        .entry((x.floor() as i32, row))
                        .and_modify(|it| *it = '#')
                        .or_insert(letter);
                    cells.extend((!self.is_closed).then_some((x.floor() as i32, row + 1)));
                } else if !is_gentle && (delta.y < 0.0 || !self.is_closed) {
                    cells.push(((x.round() - f32::from(delta.y > 0.0)).min(last.x) as i32, row));
                }
            }
            if is_gentle && (delta.x > 0.0 || !self.is_closed) {
                for column in between(from.x, to.x, clip_x) {
                    let y = from.y + delta.y * (column as f32 + 0.5 - from.x) / delta.x;
                    let row = (y - SAMPLE).ceil() - f32::from(delta.x < 0.0);
                    cells.extend(
                        (!is_ramp || row <= last.y).then_some((column, row.min(last.y) as i32)),
                    );
                }
            }
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(row, left), (_, right)] in crossings.as_chunks().0 {
            // The margin makes a tile solid that a slanted ceiling cuts in half.
            cells.extend(between(left - 0.05, right + 0.05, clip_x).map(|column| (column, row)));
        }
        if cells.is_empty() && slopes.is_empty() && !is_ramp {
            cells.push(super::cells::at(bounds.center()));
        }
        cells.sort_unstable();
        cells.dedup();
        cells.retain(|cell| !slopes.contains_key(cell));
        let all = cells.into_iter().map(|cell| (cell, '#')).chain(slopes);
        all.filter(|&((x, y), _)| clip.contains(vec2(x as f32, y as f32) + 0.5)).collect()
    }
}

/// The columns or rows whose middles lie between two coordinates, and within `clip`.
fn between(one: f32, other: f32, clip: (f32, f32)) -> Range<i32> {
    let index = |at: f32| (at.max(clip.0).min(clip.1) - 0.5).ceil() as i32;
    index(one.min(other))..index(one.max(other))
}

/// Turns spikes as their tile is turned.
pub fn turned(meaning: Meaning, by: Affine2) -> Meaning {
    let all = [('^', Vec2::NEG_Y), ('v', Vec2::Y), ('<', Vec2::NEG_X), ('>', Vec2::X)];
    let Some(&(_, own)) = all.iter().find(|it| meaning.is(it.0)) else { return meaning };
    let fit = |it: &(char, Vec2)| it.1.dot(by.transform_vector2(own));
    all.into_iter()
        .max_by(|a, b| fit(a).total_cmp(&fit(b)))
        .map_or(meaning, |it| Meaning::Letter(it.0))
}
