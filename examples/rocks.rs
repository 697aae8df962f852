//! Rocks: turn with Left and Right, thrust with Up, fire with Space. `cargo run --example rocks`

use std::f32::consts::{FRAC_PI_2, TAU};

use dotdash::prelude::*;

const HULL: [(f32, f32); 4] = [(7.0, 0.0), (-5.0, 4.5), (-2.5, 0.0), (-5.0, -4.5)];
const STONE: Color = Color::Rgb(215, 175, 135);
const FIRE: KeyCode = KeyCode::Char(' ');

/// Whatever drifts across the field and wraps round it. Speeds are in dots a tick.
#[derive(Clone, Copy, Default)]
struct Body {
    at: Vec2,
    speed: Vec2,
    angle: f32,
    age: u32,
}

impl Body {
    fn drift(&mut self, field: Vec2) {
        self.at = (self.at + self.speed).rem_euclid(field);
        self.age += 1;
    }

    fn place(self) -> Transform {
        Transform::IDENTITY.turn(self.angle).offset(self.at)
    }
}

#[derive(Clone)]
struct Rock {
    body: Body,
    size: f32,
    model: Polygon,
}

struct Rocks {
    random: Random,
    ship: Body,
    rocks: Vec<Rock>,
    shots: Vec<Body>,
    sparks: Vec<Body>,
    lives: usize,
    wave: usize,
    score: u32,
}

impl Rocks {
    fn new(random: Random) -> Self {
        let (rocks, shots, sparks) = Default::default();
        Self { random, ship: Body::default(), rocks, shots, sparks, lives: 3, wave: 0, score: 0 }
    }

    fn add_rock(&mut self, at: Vec2, size: f32) {
        let speed = self.random.direction() * (0.08 + 0.02 * self.wave as f32 + 1.2 / size);
        let corner = |step| Vec2::from_angle(step as f32 * TAU / 9.0) * size;
        let corners = (0..9).map(|step| corner(step) * self.random.between(0.65, 1.1));
        // Corners that go once round their middle cannot cross.
        if let Ok(model) = Polygon::new(corners) {
            self.rocks.push(Rock { body: Body { at, speed, ..Body::default() }, size, model });
        }
    }

    fn burst(&mut self, at: Vec2) {
        for _ in 0..14 {
            let speed = self.random.direction() * self.random.between(0.2, 0.9);
            self.sparks.push(Body { at, speed, ..Body::default() });
        }
    }

    /// A new ship blinks, and cannot be hit.
    fn is_shielded(&self) -> bool {
        self.ship.age < 150
    }

    fn fly(&mut self, keys: &Keyboard, field: Vec2) {
        if self.ship.age == 0 {
            self.ship = Body { at: field / 2.0, angle: -FRAC_PI_2, ..Body::default() };
        }
        self.ship.angle += keys.axis(KeyCode::Left, KeyCode::Right) * 0.06;
        let nose = Vec2::from_angle(self.ship.angle);
        if keys.is_held(KeyCode::Up) {
            self.ship.speed += nose * 0.016;
            let speed = (self.random.direction() * 0.3 - nose) * 0.7;
            self.sparks.push(Body { at: self.ship.at - nose * 4.0, speed, angle: 0.0, age: 14 });
        }
        self.ship.speed *= 0.982;
        self.ship.drift(field);
        if keys.is_held(FIRE) && self.shots.last().is_none_or(|shot| shot.age > 11) {
            let (at, speed) = (self.ship.at + nose * 7.0, self.ship.speed + nose * 1.8);
            self.shots.push(Body { at, speed, ..Body::default() });
        }
    }

    fn collide(&mut self, hull: &Polygon) {
        for rock in std::mem::take(&mut self.rocks) {
            let shape = rock.model.transform(rock.body.place());
            let hits = |shot: &Body| sweep(Circle::new(shot.at, 1.5), shot.speed, &shape).is_some();
            if let Some(shot) = self.shots.iter().position(hits) {
                self.shots.remove(shot);
                self.score += (300.0 / rock.size) as u32 / 10 * 10;
            } else if self.lives > 0 && !self.is_shielded() && contact(hull, &shape).depth > 1.0 {
                self.burst(self.ship.at);
                (self.lives, self.ship.age) = (self.lives - 1, 0);
            } else {
                self.rocks.push(rock);
                continue;
            }
            self.burst(rock.body.at);
            for _ in (0..2).filter(|_| rock.size > 6.0) {
                self.add_rock(rock.body.at, rock.size * 0.6);
            }
        }
    }

    fn tick(&mut self, canvas: &mut Canvas, keys: &Keyboard) {
        let field = canvas.bounds().size();
        if self.lives > 0 {
            self.fly(keys, field);
        } else if keys.was_pressed(KeyCode::Enter) {
            *self = Self::new(self.random.clone());
            return;
        }
        if self.rocks.is_empty() {
            self.wave += 1;
            for _ in 0..self.wave + 2 {
                let away = self.random.direction() * field * 0.45;
                self.add_rock(self.ship.at + away, 13.0);
            }
        }
        for rock in &mut self.rocks {
            rock.body.drift(field);
            rock.body.angle += rock.body.speed.x * 0.05;
        }
        self.shots.iter_mut().chain(&mut self.sparks).for_each(|body| body.drift(field));
        self.shots.retain(|shot| shot.age < 45);
        self.sparks.retain(|spark| spark.age < 24);
        let hull = Polygon::new(HULL).expect("it does not cross").transform(self.ship.place());
        self.collide(&hull);
        self.draw(canvas, &hull);
    }

    fn draw(&self, canvas: &mut Canvas, hull: &Polygon) {
        let field = canvas.bounds().size();
        // What hangs over one edge shows at the other.
        for copy in 0..9 {
            let shift = vec2((copy % 3 - 1) as f32, (copy / 3 - 1) as f32) * field;
            canvas.transformed(Transform::IDENTITY.offset(shift), |canvas| {
                for Rock { body, model, .. } in &self.rocks {
                    canvas.transformed(body.place(), |canvas| canvas.outline(model, STONE));
                }
                let color = match self.is_shielded() && self.ship.age % 20 < 8 {
                    true => Color::White,
                    false => Color::LightCyan,
                };
                if self.lives > 0 {
                    canvas.fill(hull, Ink::new(color).priority(2));
                }
            });
        }
        self.sparks.iter().for_each(|spark| canvas.fill(spark.at, Color::LightRed));
        for shot in &self.shots {
            canvas.fill(Circle::new(shot.at, 1.1), Color::LightYellow);
        }
        let status = format!("{:>5}  wave {}  {}", self.score, self.wave, "▲".repeat(self.lives));
        canvas.text(Vec2::ZERO, &status, Color::White);
        let mut help = "←→ turn   ↑ thrust   Space fire   Esc quit";
        if self.lives == 0 {
            let corner = (field - Canvas::pixel_text_size("GAME OVER", 3.0)) / 2.0;
            canvas.pixel_text(corner, "GAME OVER", 3.0, Ink::new(Color::White).priority(3));
            help = "Enter again   Esc quit";
        }
        canvas.text(vec2(2.0, field.y - 1.0), help, Color::DarkGray);
    }
}

fn game(seed: u64) -> impl Game {
    let mut rocks = Rocks::new(Random::new(seed, 0));
    Sketch::new(move |canvas, keys| rocks.tick(canvas, keys))
}

fn main() -> Result<(), TerminalError> {
    run(&mut game(std::process::id().into())).map(drop)
}

#[test]
fn firing_scores_where_no_release_is_reported_and_waiting_does_not() {
    let (mut idle, mut busy) = (Rig::new(game(1), 80, 24), Rig::without_releases(game(1), 80, 24));
    assert_eq!(idle.step(1).frame(), busy.step(1).frame());
    for _ in 0..20 {
        busy.tap(KeyCode::Left).tap(FIRE).step(15);
    }
    assert!(idle.step(300).text().starts_with("    0") && !busy.text().starts_with("    0"));
    assert!((0..600).any(|_| idle.step(60).text().contains("Enter again")));
    assert!(idle.tap(KeyCode::Enter).step(2).text().contains("▲▲▲"));
}
