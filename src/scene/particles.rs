use std::f32::consts::TAU;

use super::palette::{FAINT, NIGHT, ink, mix};
use super::pen::Pen;
use crate::canvas::Color;
use crate::geom::Vec2;
use crate::sim::{DT, Random};

const MOST: usize = 600;

#[derive(Clone, Copy, Debug)]
struct Particle {
    at: Vec2,
    velocity: Vec2,
    gravity: f32,
    life: u32,
    color: Color,
}

/// Dust, sparks and juice. They have their own generator, so the rules cannot tell they exist.
#[derive(Clone, Debug)]
pub(crate) struct Particles {
    live: Vec<Particle>,
    pub random: Random,
}

impl Default for Particles {
    fn default() -> Self {
        Self { live: Vec::with_capacity(MOST), random: Random::new(0, 0) }
    }
}

impl Particles {
    /// Throws `count` particles out from `at`, at up to `spread` on each axis on top of `drift`.
    pub fn burst(
        &mut self,
        at: Vec2,
        count: usize,
        drift: Vec2,
        spread: Vec2,
        gravity: f32,
        color: Color,
    ) {
        for _ in 0..count.min(MOST - self.live.len()) {
            let way =
                Vec2::from_angle(self.random.between(0.0, TAU)) * self.random.between(0.35, 1.0);
            let life = 10 + self.random.below(8 + count.min(40)) as u32;
            self.live.push(Particle { at, velocity: drift + way * spread, gravity, life, color });
        }
    }

    pub fn sparkle(&mut self, at: Vec2, count: usize, speed: f32, color: Color) {
        self.burst(at, count, Vec2::ZERO, Vec2::splat(speed), 40.0, color);
    }

    pub fn advance(&mut self) {
        self.live.retain_mut(|particle| {
            particle.velocity = particle.velocity * 0.96 + Vec2::Y * particle.gravity * DT;
            particle.at += particle.velocity * DT;
            particle.life -= 1;
            particle.life > 0
        });
    }

    pub fn draw(&self, pen: &mut Pen) {
        if pen.look.calm {
            return;
        }
        for particle in &self.live {
            if particle.life > 7 {
                pen.pixel(particle.at - 0.5, ink(particle.color, FAINT));
            } else {
                pen.dot(particle.at, ink(mix(particle.color, NIGHT, 0.4), FAINT));
            }
        }
    }
}
