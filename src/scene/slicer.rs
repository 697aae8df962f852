//! A round of slicing.

use std::collections::VecDeque;

use super::fruit::{self, clip, colors, outline};
use super::palette::*;
use super::particles::Particles;
use super::pen::{Look, Pen, noise};
use crate::canvas::Canvas;
use crate::geom::{Circle, Line, Rect, Roots, Segment, Vec2, vec2};
use crate::sim::DT;
use crate::sim::slicer::{Event, FIELD, Fruit, Kind, Power, Round};

const TRAIL_TICKS: usize = 12;
const STAIN_TICKS: u32 = 300;
const CALL_OUT_TICKS: u32 = 50;

/// One side of a cut fruit.
#[derive(Clone, Debug)]
struct Piece {
    /// Its outline, around the point that it spins about.
    points: Vec<Vec2>,
    body: Fruit,
}

#[derive(Clone, Debug)]
struct CallOut {
    text: String,
    at: Vec2,
    color: crate::canvas::Color,
    age: u32,
}

/// What is seen of a round and is not part of its rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct SlicerScene {
    /// The blade's latest ways, the newest first, and whether it was sharp.
    trail: VecDeque<(Segment, bool)>,
    pieces: Vec<Piece>,
    call_outs: Vec<CallOut>,
    /// Juice on the wall: the fruit, the way that it was cut, and when.
    stains: Vec<(Fruit, Vec2, u32)>,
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
        self.pieces.retain_mut(|Piece { body, .. }| {
            body.velocity.y += 110.0 * DT;
            body.at += body.velocity * DT;
            body.angle += body.spin * DT;
            body.at.y < FIELD.y + 16.0
        });
        self.call_outs.retain_mut(|call_out| {
            call_out.age += 1;
            call_out.age < CALL_OUT_TICKS
        });

        for &event in events {
            let (text, at, color) = match event {
                Event::Cut { fruit, along } => {
                    self.last_cut = Some((fruit, along, round.tick));
                    let (skin, flesh) = colors(fruit.kind);
                    let count = if fruit.kind == Kind::Bomb { 60 } else { 14 };
                    for color in [skin, flesh] {
                        self.particles.burst(
                            fruit.at,
                            count,
                            along.tangent() * 35.0,
                            Vec2::splat(50.0 + count as f32),
                            120.0,
                            color,
                        );
                    }
                    match fruit.kind {
                        Kind::Bomb => {
                            (if round.over { "BOOM" } else { "-10" }.into(), fruit.at, RED)
                        }
                        Kind::Pickup(power) => {
                            (["FREEZE", "FRENZY", "DOUBLE"][power as usize].into(), fruit.at, skin)
                        }
                        _ => {
                            self.split(fruit, along);
                            self.stains.push((fruit, along.tangent(), round.tick));
                            continue;
                        }
                    }
                }
                Event::Combo { count, at } => (format!("COMBO +{count}"), at, GOLD),
                Event::Missed(at) => ("X".into(), vec2(at.x, FIELD.y), RED),
                Event::LifeBack => ("+1 LIFE".into(), FIELD / 2.0, GREEN),
            };
            self.call_outs.push(CallOut { text, at, color, age: 0 });
        }
    }

    fn split(&mut self, fruit: Fruit, along: Segment) {
        let (whole, way) = (outline(&fruit), along.delta().normalize_or(Vec2::X));
        // The circle that was hit is not quite the outline, so a graze is moved in to meet it.
        let depths = whole.map(|point| point.dot(way.perp()));
        let (least, most) = depths
            .iter()
            .fold((0.0_f32, 0.0_f32), |(least, most), &depth| (least.min(depth), most.max(depth)));
        let through = way.perp() * along.start.dot(way.perp()).clamp(least * 0.7, most * 0.7);
        for line in [way, -way].into_iter().filter_map(|way| Line::join(through, through + way)) {
            let mut points = clip(&whole, line);
            let middle = points.iter().sum::<Vec2>() / points.len().max(1) as f32;
            points.iter_mut().for_each(|point| *point -= middle);
            let velocity =
                fruit.velocity * 0.5 + line.normal() * 24.0 + way * 10.0 - Vec2::Y * 14.0;
            let spin = line.tangent().dot(way) * self.particles.random.between(1.5, 3.5);
            self.pieces.push(Piece {
                points,
                body: Fruit {
                    at: fruit.at + middle + line.normal(),
                    velocity,
                    angle: 0.0,
                    spin,
                    ..fruit
                },
            });
        }
    }

    /// Draws the round, and returns the pen, which knows where the field is.
    pub fn draw<'a>(
        &mut self,
        canvas: &'a mut Canvas,
        round: &Round,
        look: Look,
        blend: f32,
    ) -> Pen<'a> {
        let mut pen = Pen::framing(canvas, FIELD, look);
        board(&mut pen, round);
        for &(fruit, way, tick) in self.stains.iter().filter(|_| look.rich && look.shaded) {
            fruit::stain(
                &mut pen,
                &fruit,
                way,
                1.0 - round.tick.wrapping_sub(tick) as f32 / STAIN_TICKS as f32,
            );
        }
        for Piece { points, body } in &self.pieces {
            let ((skin, flesh), turn) = (colors(body.kind), Vec2::from_angle(body.angle));
            self.scratch.clear();
            self.scratch
                .extend(points.iter().map(|&point| pen.to_dots(body.at + turn.rotate(point))));
            pen.canvas.fill_polygon(&self.scratch, ink(flesh, FAINT));
            // The cut face is the one long side, and has no skin.
            for side in
                self.scratch.windows(2).filter(|side| side[0].distance(side[1]) < 2.5 * pen.zoom)
            {
                pen.canvas.line(
                    side[0],
                    side[1],
                    ink(
                        skin,
                        if side[0].distance(pen.to_dots(body.at)) > 4.0 * pen.zoom {
                            TERRAIN
                        } else {
                            TEXTURE
                        },
                    ),
                );
            }
        }
        for fruit in &round.fruits {
            fruit::draw(
                &mut pen,
                fruit,
                fruit.was_at.lerp(fruit.at, if round.over { 1.0 } else { blend }),
                round.tick,
            );
        }
        self.particles.draw(&mut pen);
        self.draw_blade(&mut pen, round);
        for CallOut { text, at, color, age } in &self.call_outs {
            let rise = if look.calm { 0.0 } else { *age as f32 * 0.15 };
            let room = Rect::from_center(
                *at - vec2(0.0, 8.0 + rise),
                Canvas::pixel_text_size(text, 1.0) + 4.0,
            );
            pen.headline(
                room.keep_inside(Rect { min: Vec2::ZERO, max: FIELD }).center(),
                text,
                1.0,
                ink(*color, SCARF),
            );
        }
        if look.debug {
            self.draw_bounds(&mut pen, round);
        }
        pen
    }

    fn draw_blade(&self, pen: &mut Pen, round: &Round) {
        for (age, &(way, _)) in self.trail.iter().enumerate().filter(|(_, (_, sharp))| *sharp) {
            let fresh = 1.0 - age as f32 / TRAIL_TICKS as f32;
            let color = ink(if age < 4 { WHITE } else { mix(BLUE, CYAN, fresh) }, PLAYER);
            let half = way.normal() * 1.5 * fresh;
            let corners =
                [way.start + half * 0.9, way.end + half, way.end - half, way.start - half * 0.9];
            pen.canvas.fill_polygon(&corners.map(|corner| pen.to_dots(corner)), color);
            pen.line(way.start, way.end, color);
        }
        let tip = Rect::from_center(round.blade.way.end, Vec2::splat(5.0));
        // In a clearing, or it would be lost in front of a fruit.
        pen.clear(tip.grow(0.6));
        pen.art("..#.. .###. ##.## .###. ..#..", tip, false, ink(CYAN, PLAYER));
    }

    fn draw_bounds(&self, pen: &mut Pen, round: &Round) {
        let just_cut = self
            .last_cut
            .filter(|&(_, _, tick)| round.tick.wrapping_sub(tick) < 20)
            .map(|(fruit, along, _)| (fruit, along));
        for fruit in round.fruits.iter().chain(just_cut.as_ref().map(|cut| &cut.0)) {
            pen.outline(Circle::new(fruit.at, fruit.kind.radius() + 0.5), ink(GREEN, OVERLAY));
        }
        pen.outline(round.blade.way, ink(PINK, OVERLAY + 1));
        let distance = |fruit: &&Fruit| fruit.at.distance(round.blade.way.end);
        let nearest = round.fruits.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Some((fruit, along)) =
            just_cut.or(nearest.map(|fruit| (*fruit, round.blade_seen_from(fruit))))
        else {
            return;
        };

        let quadratic = fruit.quadratic(along);
        let verdict = match quadratic.roots() {
            Roots::Miss => "miss".into(),
            Roots::Tangent(t) => format!("tangent at t {t:.2}"),
            Roots::Two(entry, exit) => {
                for (t, label) in [(entry, "in"), (exit, "out")] {
                    pen.fill(Circle::new(fruit.at + along.at(t), 1.5), ink(ORANGE, OVERLAY + 2));
                    pen.text(fruit.at + along.at(t) * 1.5 - vec2(2.0, 0.0), label, ORANGE);
                }
                format!("in at t {entry:.2}, out at t {exit:.2}")
            }
        };
        pen.dotted(round.blade.way.end, fruit.at, 4.0, ink(GREY, FAINT));
        pen.text(
            vec2(2.0, FIELD.y - 4.0),
            &format!("discriminant {:.1}: {verdict}", quadratic.discriminant()),
            TEXT,
        );
    }
}

/// The wall behind the field, with the score and the powers on it.
fn board(pen: &mut Pen, round: &Round) {
    let wall = if round.power(Power::Freeze) > 0.0 { rgb(0x0e1620) } else { rgb(0x17120f) };
    pen.shade(pen.view().grow(1.0), wall);
    if pen.look.rich {
        for plank in 1..8 {
            let x = plank as f32 * FIELD.x / 8.0;
            pen.dotted(
                vec2(x, (noise(plank, 0) % 3) as f32),
                vec2(x, FIELD.y),
                3.0,
                ink(rgb(0x3a2e26), BACKDROP),
            );
        }
    }
    if pen.view().size().x > FIELD.x + 2.0 {
        pen.outline(Rect { min: Vec2::ZERO, max: FIELD }.grow(1.0), ink(DIM, TEXTURE));
    }
    let score = round.score.to_string();
    pen.headline(
        vec2(3.0, 2.0) + Canvas::pixel_text_size(&score, 2.0) / 2.0,
        &score,
        2.0,
        ink(WOOD, TEXTURE),
    );
    for (row, power) in Power::ALL.into_iter().enumerate() {
        let bar = Rect::from_center(
            vec2(FIELD.x / 2.0, 2.0 + row as f32 * 4.0),
            vec2(60.0 * round.power(power), 2.0),
        );
        pen.fill(bar, ink(colors(Kind::Pickup(power)).0, FAINT));
    }
    match round.ticks_left {
        Some(ticks) => {
            let seconds = ticks.div_ceil(crate::sim::TICK_RATE);
            pen.headline(
                vec2(FIELD.x - 10.0, 7.0),
                &seconds.to_string(),
                2.0,
                ink(if seconds <= 10 { RED } else { GREY }, TEXTURE),
            );
        }
        None => {
            for life in 0..crate::sim::slicer::LIVES {
                let (art, color) = match life < round.lives {
                    true => (".##.##. ####### ####### .#####. ..###.. ...#...", RED),
                    false => (".##.##. #..#..# #.....# .#...#. ..#.#.. ...#...", DIM),
                };
                pen.art(
                    art,
                    Rect::new(FIELD.x - 30.0 + life as f32 * 10.0, 2.0, 7.0, 6.0),
                    false,
                    ink(color, TEXTURE),
                );
            }
        }
    }
}
