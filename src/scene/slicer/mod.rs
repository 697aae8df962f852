//! A round of slicing.

mod bounds;
mod fruit;
mod hud;
mod piece;

use std::collections::VecDeque;

use fruit::colors;
use piece::Piece;

use super::lettering::headline;
use super::options::RenderOptions;
use super::palette::*;
use super::particles::Particles;
use super::pose::draw_art;
use crate::canvas::{CELL, Canvas, Color, Ink};
use crate::geom::{Circle, Rect, Segment, Transform, Vec2, vec2};
use crate::slicer::{Event, FIELD, Fruit, Kind, Round};

const TRAIL_TICKS: usize = 12;
const SLASH_TICKS: u32 = 12;
const STAIN_TICKS: u32 = 360;
const MOST_STAINS: usize = 12;
const CALL_OUT_TICKS: u32 = 50;

#[derive(Clone, Debug)]
struct CallOut {
    text: String,
    /// Without a place it is the headline, of which there is one at a time.
    at: Option<Vec2>,
    color: Color,
    age: u32,
}

/// What is seen of a round and is not part of its rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct SlicerScene {
    pub blade: Option<Color>,
    /// The blade's latest ways, the newest first, and whether it was sharp.
    trail: VecDeque<(Segment, bool)>,
    /// The last full slash, and when.
    slash: Option<(Segment, u32)>,
    pieces: Vec<Piece>,
    call_outs: Vec<CallOut>,
    /// Juice on the wall: the fruit, the way that it was cut, and when.
    stains: VecDeque<(Fruit, Vec2, u32)>,
    particles: Particles,
    /// The last fruit to be cut and the blade's way through it, for the debug view.
    last_cut: Option<(Fruit, Segment, u32)>,
}

impl SlicerScene {
    /// Takes in a tick.
    pub fn observe(&mut self, round: &Round, events: &[Event]) {
        self.trail.truncate(TRAIL_TICKS - 1);
        self.trail.push_front((round.blade.path, round.blade.is_cutting && !round.over));
        self.particles.advance();
        self.stains.retain(|stain| round.tick.wrapping_sub(stain.2) < STAIN_TICKS);
        self.pieces.retain_mut(Piece::fall);
        self.call_outs.iter_mut().for_each(|call_out| call_out.age += 1);
        self.call_outs.retain(|call_out| call_out.age < CALL_OUT_TICKS);
        for &event in events {
            match event {
                Event::Cut { fruit, along } => self.cut(round, fruit, along),
                Event::Hacked { fruit, along } => {
                    self.splash(fruit, along, round.tick);
                    self.call_out(format!("HACK {}", round.stats.hacks), None, PINK);
                }
                Event::Combo { count, .. } => self.call_out(format!("COMBO {count}"), None, GOLD),
                Event::Critical(at) => {
                    self.particles.shatter(at, 8, Vec2::ZERO, 130.0, WHITE);
                    self.call_out("critical!".into(), Some(at), WHITE);
                }
                Event::Missed(at) => self.call_out("missed".into(), Some(at), RED),
                Event::LifeBack => self.call_out("+1 LIFE".into(), None, GREEN),
                Event::Slashed(line) => self.slash = Some((line, round.tick)),
                Event::Swiped | Event::Recharged | Event::Ended { .. } => {}
            }
        }
    }

    fn call_out(&mut self, text: String, at: Option<Vec2>, color: Color) {
        self.call_outs.retain(|other| at.is_some() || other.at.is_some());
        self.call_outs.push(CallOut { text, at, color, age: 0 });
    }

    fn cut(&mut self, round: &Round, fruit: Fruit, along: Segment) {
        self.last_cut = Some((fruit, along, round.tick));
        match fruit.kind {
            Kind::Bomb => {
                for color in [WHITE, GOLD, ORANGE, RED] {
                    self.particles.shatter(fruit.position, 20, Vec2::ZERO, 190.0, color);
                }
                self.call_out(if round.over { "BOOM" } else { "-10" }.into(), None, RED);
            }
            Kind::Pickup(power) => {
                let color = colors(fruit.kind).0;
                self.particles.shatter(fruit.position, 16, Vec2::ZERO, 110.0, color);
                self.call_out(["FREEZE", "FRENZY", "DOUBLE"][power as usize].into(), None, color);
            }
            _ => {
                self.pieces.extend(Piece::pair(fruit, along, &mut self.particles.random));
                self.splash(fruit, along, round.tick);
            }
        }
    }

    fn splash(&mut self, fruit: Fruit, along: Segment, tick: u32) {
        let (drift, (skin, flesh)) = (along.tangent() * 20.0, colors(fruit.kind));
        // The juice flies out along the cut, and leaves the halves in view.
        for way in [along.tangent(), -along.tangent()] {
            let (from, speed) = (fruit.position + way * fruit.kind.radius(), drift + way * 60.0);
            self.particles.burst(from, 7, speed, Vec2::splat(35.0), 120.0, flesh);
            self.particles.shatter(from, 4, speed, 50.0, skin);
        }
        self.stains.truncate(MOST_STAINS - 1);
        self.stains.push_front((fruit, along.tangent(), tick));
    }

    /// Draws the round, and returns the camera, which knows where the field is.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        round: &Round,
        options: RenderOptions,
        blend: f32,
    ) -> Transform {
        let (camera, blade) = (framing(canvas, FIELD, options), self.blade.unwrap_or(CYAN));
        hud::draw_backdrop(canvas, round, options);
        canvas.transformed(camera, |canvas| {
            for &(fruit, way, tick) in self.stains.iter().rev().filter(|_| options.has_tones()) {
                let age = round.tick.wrapping_sub(tick) as f32 / STAIN_TICKS as f32;
                fruit::stain(canvas, &fruit, way, 1.0 - age);
            }
            hud::draw_counts(canvas, round, blade);
            self.call_outs.iter().for_each(|call_out| call_out.draw(canvas, options));
            if !options.reduced_motion {
                self.particles.draw(canvas);
            }
            self.pieces.iter().for_each(|piece| piece.draw(canvas));
            for fruit in round.fruits.iter().chain(round.finale.iter().map(|finale| &finale.0)) {
                let at = fruit
                    .previous_position
                    .lerp(fruit.position, if round.over { 1.0 } else { blend });
                fruit::draw(canvas, fruit, at, round.tick);
            }
            if options.debug {
                bounds::draw(canvas, round, self.last_cut);
            }
            self.draw_blade(canvas, round, blade);
        });
        camera
    }

    fn draw_blade(&self, canvas: &mut Canvas, round: &Round, color: Color) {
        if round.charge() == Some(1.0) && !round.over {
            let line = round.blade.slash_line();
            canvas.dotted_line(line.start, line.end, 6.0, ink(dimmed(color), TEXTURE));
        }
        let age = |&(line, tick): &(Segment, u32)| (line, round.tick.wrapping_sub(tick));
        if let Some((line, age @ ..SLASH_TICKS)) = self.slash.as_ref().map(age) {
            let width = 4.0 * (1.0 - age as f32 / SLASH_TICKS as f32);
            // Finest where it began, and widest near where it ended.
            let [middle, widest] = [0.5, 0.85].map(|share| line.at(share));
            streak(canvas, Segment::new(line.start, middle), [0.0, width / 2.0], color);
            streak(canvas, Segment::new(middle, widest), [width / 2.0, width], paled(color));
            streak(canvas, Segment::new(widest, line.end), [width, 0.0], WHITE);
        }
        // The trail narrows along its length, whatever the speed at which it was drawn.
        let sharp = || self.trail.iter().enumerate().filter(|(_, (_, sharp))| *sharp);
        let length: f32 = sharp().map(|(_, (way, _))| way.delta().length()).sum();
        let freshness =
            sharp().next().map_or(0.0, |(age, _)| 1.0 - age as f32 / TRAIL_TICKS as f32);
        let mut left = 1.0;
        for (_, &(way, _)) in sharp() {
            let behind = left - way.delta().length() / length;
            let widths = [behind, left].map(|share| 4.0 * share * freshness.sqrt());
            streak(canvas, way, widths, if behind > 0.55 { WHITE } else { color });
            left = behind;
        }
        // In a clearing, or it would be lost in front of a fruit.
        let tip = round.blade.path.end;
        if freshness < 1.0 {
            canvas.fill(Circle::new(tip, 4.0), Ink::ERASER.priority(PICKUP));
        }
        let cross = ["..#..", ".###.", "##.##", ".###.", "..#.."];
        draw_art(canvas, &cross, tip, Vec2::ONE, strong(WHITE, OVERLAY));
    }
}

/// The camera that puts a field of `size` in the middle of the canvas, as large as fits.
pub(crate) fn framing(canvas: &Canvas, size: Vec2, options: RenderOptions) -> Transform {
    let room = canvas.bounds().size();
    let fit = (room / size).min_element();
    let zoom =
        if fit < 1.0 { fit.max(0.01) } else { fit.floor().min(options.zoom.unwrap_or(f32::MAX)) };
    Transform::IDENTITY.scale(zoom).offset(((room - size * zoom) / 2.0 / CELL).floor() * CELL)
}

/// A line that tapers from one width to another.
fn streak(canvas: &mut Canvas, way: Segment, widths: [f32; 2], color: Color) {
    let ([from, to], ink) = (widths.map(|width| way.normal() * width / 2.0), strong(color, PLAYER));
    canvas.thick_line(way.start, way.end, widths[1] + 4.0, CUT_OUT);
    canvas.fill_polygon(&[way.start + from, way.end + to, way.end - to, way.start - from], ink);
    canvas.line(way.start, way.end, ink);
}

impl CallOut {
    fn draw(&self, canvas: &mut Canvas, options: RenderOptions) {
        let Some(at) = self.at else {
            let center = vec2(FIELD.x / 2.0, hud::BANNER + 9.0);
            return headline(canvas, center, &self.text, 2.0, strong(self.color, FAINT));
        };
        let rise = if options.reduced_motion { 0.0 } else { self.age as f32 * 0.15 };
        let size = vec2(self.text.len() as f32 * 2.0, 4.0) / canvas.zoom();
        let room = Rect::from_center(at - vec2(0.0, 8.0 + rise), size);
        canvas.text(
            room.keep_inside(Rect { min: vec2(0.0, hud::BANNER + 4.0), max: FIELD }).min,
            &self.text,
            self.color,
        );
    }
}
