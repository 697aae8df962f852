//! A round of slicing.

mod aim;
mod blade;
mod bounds;
mod fruit;
mod hud;
mod piece;

use std::collections::VecDeque;

use blade::Trail;
use bounds::CutTest;
use fruit::colors;
use piece::Piece;

use super::lettering::headline;
use super::options::RenderOptions;
use super::palette::*;
use super::particles::Particles;
use crate::canvas::{CELL, Canvas, Color};
use crate::geom::{Rect, Segment, Transform, Vec2, vec2};
use crate::slicer::{Event, FIELD, Fruit, FruitKind, Round};

const STAIN_TICKS: u32 = 360;
const MAX_STAINS: usize = 12;
const POPUP_TICKS: u32 = 50;

#[derive(Clone, Debug)]
struct Popup {
    text: String,
    /// With no position it is a headline, and only the newest headline shows.
    at: Option<Vec2>,
    color: Color,
    age: u32,
}

/// What is seen of a round and is not part of its rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct SlicerScene {
    pub blade: Option<Color>,
    /// The number to show while a paused round is about to go on.
    pub countdown: Option<u32>,
    trail: Trail,
    pieces: Vec<Piece>,
    popups: Vec<Popup>,
    /// Juice on the wall: the fruit, the direction of the cut, and its tick.
    stains: VecDeque<(Fruit, Vec2, u32)>,
    particles: Particles,
    /// For the debug bounds.
    last_cut: Option<CutTest>,
}

impl SlicerScene {
    /// Takes in a tick.
    pub fn observe(&mut self, round: &Round, events: &[Event]) {
        self.trail.observe(round);
        self.particles.advance();
        self.stains.retain(|stain| round.tick.wrapping_sub(stain.2) < STAIN_TICKS);
        self.pieces.retain_mut(Piece::fall);
        self.popups.iter_mut().for_each(|popup| popup.age += 1);
        self.popups.retain(|popup| popup.age < POPUP_TICKS);
        // A popup starts 10 dots above its position, and rises.
        let below_blade = Some(round.blade.path.end + Vec2::Y * 24.0);
        for &event in events {
            match event {
                Event::Cut { fruit, along } => self.cut(round, fruit, along),
                Event::FinaleHit { fruit, along } => {
                    self.last_cut = Some(CutTest { fruit, along, tick: round.tick });
                    self.splash(fruit, along, round.tick);
                    self.add_popup(format!("HIT {}", round.stats.finale_hits), None, PINK);
                }
                Event::Combo { count, .. } => self.add_popup(format!("COMBO {count}"), None, GOLD),
                Event::Critical(at) => {
                    self.particles.shatter(at, 8, Vec2::ZERO, 130.0, WHITE);
                    self.add_popup("critical!".into(), Some(at), WHITE);
                }
                Event::Missed(at) => self.add_popup("missed".into(), Some(at), RED),
                Event::LifeBack => self.add_popup("+1 LIFE".into(), None, GREEN),
                Event::Slashed(line) => self.trail.slash = Some((line, round.tick)),
                Event::Chained(count) => {
                    self.popups.retain(|other| other.color != GOLD || other.at.is_none());
                    self.add_popup(format!("x{count}"), below_blade, GOLD);
                }
                Event::Wasted { .. } => self.add_popup("wasted".into(), below_blade, RED),
                Event::Vanished(fruit) => {
                    self.particles.sparkle(fruit.position, 12, 50.0, colors(fruit.kind).0);
                }
                Event::Started => self.add_popup("GO".into(), None, GREEN),
                Event::Swiped | Event::Recovered | Event::Recharged | Event::Ended { .. } => {}
            }
        }
    }

    fn add_popup(&mut self, text: String, at: Option<Vec2>, color: Color) {
        self.popups.retain(|other| at.is_some() || other.at.is_some());
        self.popups.push(Popup { text, at, color, age: 0 });
    }

    fn cut(&mut self, round: &Round, fruit: Fruit, along: Segment) {
        self.last_cut = Some(CutTest { fruit, along, tick: round.tick });
        match fruit.kind {
            FruitKind::Bomb => {
                for color in [WHITE, GOLD, ORANGE, RED] {
                    self.particles.shatter(fruit.position, 20, Vec2::ZERO, 190.0, color);
                }
                self.add_popup(if round.over { "BOOM" } else { "-10" }.into(), None, RED);
            }
            FruitKind::Pickup(power) => {
                let color = colors(fruit.kind).0;
                self.particles.shatter(fruit.position, 16, Vec2::ZERO, 110.0, color);
                self.add_popup(["FREEZE", "FRENZY", "DOUBLE"][power as usize].into(), None, color);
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
        self.stains.truncate(MAX_STAINS - 1);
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
        let (camera, color) = (framing(canvas, FIELD, options), self.blade.unwrap_or(CYAN));
        hud::draw_backdrop(canvas, round, options);
        canvas.transformed(camera, |canvas| {
            for &(fruit, way, tick) in self.stains.iter().rev().filter(|_| options.has_tones()) {
                let age = round.tick.wrapping_sub(tick) as f32 / STAIN_TICKS as f32;
                fruit::stain(canvas, &fruit, way, 1.0 - age);
            }
            if !options.debug && self.countdown.is_none() {
                hud::draw_counts(canvas, round, color);
                hud::draw_advice(canvas, round);
                self.popups
                    .iter()
                    .for_each(|popup| popup.draw(canvas, round.blade.path.end, options));
            }
            if !options.reduced_motion {
                self.particles.draw(canvas);
            }
            self.pieces.iter().for_each(|piece| piece.draw(canvas));
            for fruit in round.fruits.iter().chain(round.finale.iter().map(|finale| &finale.0)) {
                let blend = if round.over || self.countdown.is_some() { 1.0 } else { blend };
                fruit::draw(
                    canvas,
                    fruit,
                    fruit.previous_position.lerp(fruit.position, blend),
                    round.tick,
                );
            }
            self.trail.draw(canvas, round.tick, color);
        });
        if options.debug {
            bounds::draw(canvas, camera, round, self.last_cut);
        }
        canvas.transformed(camera, |canvas| {
            aim::draw(canvas, round, color, options);
            // In a stroke, it would hide the segment that the bounds show.
            if !options.debug || !round.blade.is_cutting {
                blade::draw_tip(canvas, round, color, !options.debug);
            }
            if let Some(count) = self.countdown {
                hud::draw_countdown(canvas, count);
            }
        });
        camera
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

/// Writes text around `center`, moved if need be to stay on the field.
fn label(canvas: &mut Canvas, center: Vec2, text: &str, color: Color) {
    let cell = CELL / canvas.zoom();
    let rect = Rect::from_center(center, cell * vec2(text.chars().count() as f32, 1.0));
    let rect = rect.keep_inside(Rect { min: Vec2::ZERO, max: FIELD });
    canvas.clear_around(rect, 3.0, SCENERY);
    canvas.text(rect.min + cell / 2.0, text, color);
}

impl Popup {
    fn draw(&self, canvas: &mut Canvas, blade: Vec2, options: RenderOptions) {
        let Some(at) = self.at else {
            let center = vec2(FIELD.x / 2.0, hud::BANNER + 9.0);
            return headline(canvas, center, &self.text, 2.0, strong(self.color, FAINT));
        };
        let rise = if options.reduced_motion { 0.0 } else { self.age as f32 * 0.15 };
        let y = (at.y - 10.0 - rise).max(hud::BANNER + 2.0);
        let at = vec2(at.x, y.min(FIELD.y - 2.0));
        // Text covers dots, so it gives way to the blade.
        let clearance = vec2(self.text.len() as f32 + 4.0, 6.0) / canvas.zoom();
        if (at - blade).abs().cmpgt(clearance).any() {
            label(canvas, at, &self.text, self.color);
        }
    }
}
