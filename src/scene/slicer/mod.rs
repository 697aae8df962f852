//! A round of slicing.

mod board;
mod bounds;
mod fruit;
mod piece;

use std::collections::VecDeque;

use fruit::colors;
use piece::Piece;

use super::palette::*;
use super::particles::Particles;
use super::pen::{Look, Pen};
use crate::canvas::{Canvas, Color};
use crate::geom::{Rect, Segment, Vec2, vec2};
use crate::sim::slicer::{Event, FIELD, Fruit, Kind, Round};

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
    scratch: Vec<Vec2>,
}

impl SlicerScene {
    /// Takes in a tick.
    pub fn observe(&mut self, round: &Round, events: &[Event]) {
        self.trail.truncate(TRAIL_TICKS - 1);
        self.trail.push_front((round.blade.way, round.blade.is_sharp && !round.over));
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
                    self.call_out(format!("HACK {}", round.tally.hacks), None, PINK);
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
                    self.particles.shatter(fruit.at, 20, Vec2::ZERO, 190.0, color);
                }
                self.call_out(if round.over { "BOOM" } else { "-10" }.into(), None, RED);
            }
            Kind::Pickup(power) => {
                let color = colors(fruit.kind).0;
                self.particles.shatter(fruit.at, 16, Vec2::ZERO, 110.0, color);
                self.call_out(["FREEZE", "FRENZY", "DOUBLE"][power as usize].into(), None, color);
            }
            _ => {
                self.pieces.extend(Piece::pair(fruit, along, &mut self.particles.random));
                self.splash(fruit, along, round.tick);
            }
        }
    }

    fn splash(&mut self, fruit: Fruit, along: Segment, tick: u32) {
        let (drift, juice) = (along.tangent() * 40.0, colors(fruit.kind).1);
        self.particles.burst(fruit.at, 16, drift, Vec2::splat(70.0), 120.0, juice);
        self.particles.shatter(fruit.at, 5, drift, 90.0, juice);
        self.stains.truncate(MOST_STAINS - 1);
        self.stains.push_front((fruit, along.tangent(), tick));
    }

    /// Draws the round, and returns the pen, which knows where the field is.
    pub fn draw<'a>(
        &mut self,
        canvas: &'a mut Canvas,
        round: &Round,
        look: Look,
        blend: f32,
    ) -> Pen<'a> {
        let (mut pen, blade) = (Pen::framing(canvas, FIELD, look), self.blade.unwrap_or(CYAN));
        board::draw_wall(&mut pen, round);
        for &(fruit, way, tick) in self.stains.iter().rev().filter(|_| look.rich && !look.debug) {
            let age = round.tick.wrapping_sub(tick) as f32 / STAIN_TICKS as f32;
            fruit::stain(&mut pen, &fruit, way, 1.0 - age);
        }
        board::draw_counts(&mut pen, round, blade);
        self.call_outs.iter().for_each(|call_out| call_out.draw(&mut pen));
        self.particles.draw(&mut pen);
        self.pieces.iter().for_each(|piece| piece.draw(&mut pen, &mut self.scratch));
        for fruit in round.fruits.iter().chain(round.finale.iter().map(|finale| &finale.0)) {
            let at = fruit.was_at.lerp(fruit.at, if round.over { 1.0 } else { blend });
            fruit::draw(&mut pen, fruit, at, round.tick);
        }
        if look.debug {
            bounds::draw(&mut pen, round, self.last_cut);
        }
        self.draw_blade(&mut pen, round, blade);
        pen
    }

    fn draw_blade(&self, pen: &mut Pen, round: &Round, color: Color) {
        if round.charge() == Some(1.0) && !round.over {
            let line = round.blade.across();
            pen.dotted(line.start, line.end, 6.0, ink(color, TEXTURE));
        }
        let age = |&(line, tick): &(Segment, u32)| (line, round.tick.wrapping_sub(tick));
        if let Some((line, age @ ..SLASH_TICKS)) = self.slash.as_ref().map(age) {
            let width = 2.4 * (1.0 - age as f32 / SLASH_TICKS as f32);
            streak(pen, line, width, if age < 4 { WHITE } else { color });
        }
        for (age, &(way, _)) in self.trail.iter().enumerate().filter(|(_, (_, sharp))| *sharp) {
            let width = 1.8 * (1.0 - age as f32 / TRAIL_TICKS as f32);
            streak(pen, way, width, if age < 3 { WHITE } else { color });
        }
        let tip = Rect::from_center((round.blade.way.end / 2.0).round() * 2.0, vec2(6.0, 6.0));
        if !pen.look.solid {
            // In a clearing, or it would be lost in front of a fruit.
            pen.clear(tip.grow(0.6));
        }
        pen.art(".#. ### .#.", tip.offset(Vec2::Y), false, ink(WHITE, OVERLAY).solid());
    }
}

fn streak(pen: &mut Pen, way: Segment, half_width: f32, color: Color) {
    let (half, ink) = (way.normal() * half_width, ink(color, PLAYER));
    let corners = [way.start + half * 0.9, way.end + half, way.end - half, way.start - half * 0.9];
    let ink = if half_width * pen.zoom > 0.7 { ink.blocky() } else { ink };
    pen.canvas.fill_polygon(&corners.map(|corner| pen.to_dots(corner)), ink);
    pen.line(way.start, way.end, ink);
}

impl CallOut {
    fn draw(&self, pen: &mut Pen) {
        let Some(at) = self.at else {
            let center = vec2(FIELD.x / 2.0, board::BEAM + 9.0);
            return pen.headline(center, &self.text, 2.0, ink(self.color, FAINT).blocky());
        };
        let rise = if pen.look.calm { 0.0 } else { self.age as f32 * 0.15 };
        let size = vec2(self.text.len() as f32 * 2.0, 4.0) / pen.zoom;
        let room = Rect::from_center(at - vec2(0.0, 8.0 + rise), size);
        pen.text(
            room.keep_inside(Rect { min: vec2(0.0, board::BEAM + 4.0), max: FIELD }).min,
            &self.text,
            self.color,
        );
    }
}
