//! The blade: its trail, its slash, and the rings that show its timers.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use crate::canvas::{Canvas, Color, Ink};
use crate::geom::{Circle, Rect, Segment, Vec2};
use crate::scene::palette::*;
use crate::scene::pose::draw_art;
use crate::slicer::Round;

const TRAIL_TICKS: usize = 12;
const SLASH_TICKS: u32 = 12;

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// The blade's path in each of the last ticks, the newest first, if it was cutting.
    paths: VecDeque<Option<Segment>>,
    /// The last slash, and its tick.
    pub slash: Option<(Segment, u32)>,
}

impl Trail {
    pub fn observe(&mut self, round: &Round) {
        let path = round.blade.path;
        let is_shown = round.blade.is_cutting && !round.over && path.start != path.end;
        self.paths.truncate(TRAIL_TICKS - 1);
        self.paths.push_front(is_shown.then_some(path));
    }

    pub fn draw(&self, canvas: &mut Canvas, tick: u32, color: Color) {
        let age = |(line, made): (Segment, u32)| (line, tick.wrapping_sub(made));
        if let Some((line, age @ ..SLASH_TICKS)) = self.slash.map(age) {
            let width = 4.0 * (1.0 - age as f32 / SLASH_TICKS as f32);
            let [middle, widest] = [0.5, 0.85].map(|share| line.at(share));
            tapered_line(canvas, Segment::new(line.start, middle), [0.0, width / 2.0], color);
            tapered_line(canvas, Segment::new(middle, widest), [width / 2.0, width], paled(color));
            tapered_line(canvas, Segment::new(widest, line.end), [width, 0.0], WHITE);
        }
        // The trail narrows by distance, not by time, so its shape is the same at any speed.
        let Some(age) = self.paths.iter().position(Option::is_some) else { return };
        let max_width = 4.0 * (1.0 - age as f32 / TRAIL_TICKS as f32).sqrt();
        let length: f32 = self.paths.iter().flatten().map(|path| path.delta().length()).sum();
        let mut front = 1.0;
        for &path in self.paths.iter().flatten() {
            let back = front - path.delta().length() / length;
            let widths = [back, front].map(|share| max_width * share);
            tapered_line(canvas, path, widths, if back > 0.55 { WHITE } else { color });
            front = back;
        }
    }
}

fn tapered_line(canvas: &mut Canvas, line: Segment, widths: [f32; 2], color: Color) {
    let [from, to] = widths.map(|width| line.normal() * width / 2.0);
    let ink = strong(color, PLAYER);
    canvas.thick_line(line.start, line.end, widths[1] + 4.0, CUT_OUT);
    canvas.fill_polygon(&[line.start + from, line.end + to, line.end - to, line.start - from], ink);
    canvas.line(line.start, line.end, ink);
}

/// The blade itself: a star while it can cut, and else a cross. A ring fills as it recovers, and
/// empties as a combo runs out.
pub(super) fn draw_tip(canvas: &mut Canvas, round: &Round, blade: Color, has_ring: bool) {
    let (tip, dot) = (round.blade.path.end, 1.0 / canvas.zoom().min(1.0));
    let (art, color, ring) = if round.stamina.is_ready() && !round.blade.is_drag_spent() {
        let ring = round.open_combo().map(|(_, time_left)| (time_left, blade));
        (["..#..", ".###.", "##.##", ".###.", "..#.."], WHITE, ring)
    } else {
        let ring = Some((round.stamina.readiness(), RED)).filter(|_| !round.stamina.is_ready());
        (["#...#", ".#.#.", "..#..", ".#.#.", "#...#"], RED, ring)
    };
    if !round.blade.is_cutting {
        // Without a margin it would be lost in front of a fruit.
        canvas.fill(Circle::new(tip, 4.0 * dot), Ink::ERASER.priority(PICKUP));
        if let Some((share, color)) = ring.filter(|_| has_ring && !round.over) {
            canvas.clear_around(Rect::from_corners(tip, tip), 7.0 * dot, SCENERY);
            let top = -TAU / 4.0;
            canvas.arc(Circle::new(tip, 5.5 * dot), top..top + share * TAU, strong(color, PLAYER));
        }
    }
    draw_art(canvas, &art, tip, Vec2::splat(dot), strong(color, OVERLAY));
}
