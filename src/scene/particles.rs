use std::f32::consts::TAU;

use super::palette::{FAINT, PROP, dimmed, ink, strong};
use crate::canvas::{Canvas, Color};
use crate::geom::Vec2;
use crate::sim::{DT, Random};

const MAX_PARTICLES: usize = 600;

#[derive(Clone, Copy, Debug)]
struct Particle {
    at: Vec2,
    velocity: Vec2,
    gravity: f32,
    life: u32,
    color: Color,
    /// Whether to draw a streak instead of a dot.
    is_streak: bool,
}

/// Dust, sparks and juice, up to 600 at a time. They have their own random generator, so they cannot
/// affect a game's rules.
///
/// ```
/// use dotdash::prelude::*;
///
/// let (mut sparks, mut canvas) = (Particles::default(), Canvas::new(20, 6));
/// sparks.sparkle(vec2(20.0, 12.0), 16, 10.0, Color::Yellow);
/// sparks.draw(&mut canvas);
/// assert_eq!(canvas.get(20, 12), Some(Color::Yellow));
/// sparks.advance();
/// ```
#[derive(Clone, Debug)]
pub struct Particles {
    live: Vec<Particle>,
    pub(crate) random: Random,
}

impl Default for Particles {
    fn default() -> Self {
        Self { live: Vec::with_capacity(MAX_PARTICLES), random: Random::new(0, 0) }
    }
}

impl Particles {
    /// Throws `count` particles out from `at`, at up to `spread` on each axis on top of `drift`.
    pub(crate) fn burst(
        &mut self,
        at: Vec2,
        count: usize,
        drift: Vec2,
        spread: Vec2,
        gravity: f32,
        color: Color,
    ) {
        for _ in 0..count.min(MAX_PARTICLES - self.live.len()) {
            let direction = Vec2::from_angle(self.random.between(0.0, TAU));
            let scatter = direction * self.random.between(0.35, 1.0);
            let life = 10 + self.random.below(8 + count.min(40)) as u32;
            let velocity = drift + scatter * spread;
            self.live.push(Particle { at, velocity, gravity, life, color, is_streak: false });
        }
    }

    /// Throws `count` light sparks out from `at`, at up to `speed` dots a second.
    pub fn sparkle(&mut self, at: Vec2, count: usize, speed: f32, color: Color) {
        self.burst(at, count, Vec2::ZERO, Vec2::splat(speed), 40.0, color);
    }

    /// Throws heavy shards, which last longer and leave streaks. All have `drift` on top of their own speed.
    pub fn shatter(&mut self, at: Vec2, count: usize, drift: Vec2, speed: f32, color: Color) {
        let first = self.live.len();
        self.burst(at, count, drift, Vec2::splat(speed), 140.0, color);
        for piece in &mut self.live[first..] {
            (piece.is_streak, piece.life) = (true, 2 * piece.life);
        }
    }

    /// Moves them on by a tick.
    pub fn advance(&mut self) {
        self.live.retain_mut(|particle| {
            particle.velocity = particle.velocity * 0.96 + Vec2::Y * particle.gravity * DT;
            particle.at += particle.velocity * DT;
            particle.life -= 1;
            particle.life > 0
        });
    }

    /// Draws them, at a priority of at most 4.
    pub fn draw(&self, canvas: &mut Canvas) {
        for &Particle { at, velocity, life, color, is_streak, .. } in &self.live {
            match life {
                ..8 => canvas.dot(at, ink(dimmed(color), FAINT).exclusive()),
                _ if is_streak => canvas.line(at, at - velocity * 2.0 * DT, strong(color, PROP)),
                _ => canvas.dot(at, strong(color, PROP)),
            }
        }
    }
}
