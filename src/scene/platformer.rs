//! A level in play.

use unicode_width::UnicodeWidthStr;

use super::camera::Camera;
use super::hero::Pose;
use super::moments::Moments;
use super::palette::*;
use super::pen::{Look, Pen};
use super::{backdrop, debug, objects, terrain};
use crate::canvas::{CELL, Canvas, Color};
use crate::geom::{Rect, Vec2, vec2};

use crate::object::Behaviour;
use crate::sim::{DT, Event, Push, State, World};
use crate::text::wrap;

/// How near a sign the player has to be to read it.
const READING_DISTANCE: f32 = 20.0;

/// Everything but the player.
pub(crate) fn draw_level(pen: &mut Pen, world: &World, blend: f32) {
    backdrop::draw(pen, &world.level().theme, world.level().size.y);
    terrain::draw(pen, world);
    objects::draw(pen, world, blend);
}

/// The player's figure in `body`. Its colour tells whether the dash is spent.
pub(crate) fn draw_player(pen: &mut Pen, world: &World, body: Rect) {
    let color = if world.player.can_dash { WHITE } else { CYAN };
    Pose::of(&world.player, world.tick()).draw(
        pen,
        body,
        world.player.facing,
        ink(color, PLAYER).solid(),
    );
}

/// The direction in force.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heading {
    pub side: f32,
    /// Whether it has been stopped short, and only a jump would follow it.
    pub halted: bool,
}

impl Heading {
    /// An arrow over the head, clear of the ground ahead that the player is judging. A halted one
    /// has run into a bar, so that it differs without colour too.
    fn draw(self, pen: &mut Pen, body: Rect) {
        let (art, color) = match self.halted {
            false => (".#.. ..#. ...# ..#. .#..", CYAN),
            true => ("#..# .#.# ..## .#.# #..#", GOLD),
        };
        let center = vec2(body.center().x + self.side * 5.0, body.min.y - 4.5);
        pen.art(
            art,
            Rect::from_center(center, vec2(4.0, 5.0)),
            self.side < 0.0,
            ink(color, PICKUP),
        );
    }
}

fn draw_stars(pen: &mut Pen, lit: u32) {
    let art = "......##...... .....####..... ############## .############. ...########... ..##########.. ..####..####.. .##........##.";
    for star in 0..3 {
        let center =
            pen.view().min + vec2(pen.view().size().x / 2.0 + 20.0 * (star as f32 - 1.0), 12.0);
        let color = if star < lit { GOLD } else { DIM };
        pen.art(
            art,
            Rect::from_center(center, vec2(14.0, 16.0)),
            false,
            ink(color, OVERLAY).blocky(),
        );
    }
}

/// What is seen of a level and is not part of its rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct LevelScene {
    /// The contacts of the last tick.
    pub pushes: Vec<Push>,
    pub heading: Option<Heading>,
    /// How many of a medal's three stars have been counted, once the level is finished.
    pub stars: Option<u32>,
    pub scarf_color: Option<Color>,
    camera: Camera,
    moments: Moments,
    /// The player's box a tick ago and now.
    bodies: Option<[Rect; 2]>,
    scarf: [Vec2; 5],
}

impl LevelScene {
    /// Takes in a tick.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        let (body, facing) = (world.body(), world.player.facing);
        let before =
            self.bodies.filter(|_| !events.contains(&Event::Respawned)).map(|bodies| bodies[1]);
        self.bodies = Some([before.unwrap_or(body), body]);
        self.camera.ticks += 1;

        let neck = vec2(body.center().x - facing, body.min.y + body.size().y * 0.42);
        let link = body.size().y / 6.0;
        let mut leader = neck;
        for (place, knot) in self.scarf.iter_mut().enumerate() {
            let flutter = (world.tick() as f32 * 0.15 - place as f32).sin() * 0.12;
            let blown =
                if before.is_some() { *knot } else { leader } + vec2(-facing * 0.3, 0.12 + flutter);
            *knot =
                if place == 0 { neck } else { leader + (blown - leader).clamp_length_max(link) };
            leader = *knot;
        }

        self.moments.observe(world, events);
    }

    /// Draws the level and the player, and returns the pen for whatever goes on top.
    pub fn draw<'a>(
        &mut self,
        canvas: &'a mut Canvas,
        world: &World,
        look: Look,
        blend: f32,
    ) -> Pen<'a> {
        let now = world.body();
        let lag = self
            .bodies
            .filter(|bodies| bodies[1] == now)
            .map_or(Vec2::ZERO, |[before, _]| (before.min - now.min) * (1.0 - blend));
        let (body, zoom) = (now.offset(lag), look.zoom_for(canvas));
        let origin = self.camera.follow(
            body,
            world.on_ground(),
            canvas.bounds().size() / zoom,
            world.level().size,
            zoom,
        );
        let origin =
            if look.calm || look.debug { origin } else { origin + self.moments.shake() / zoom };
        let mut pen =
            Pen { canvas, origin, zoom, look: Look { rich: look.rich && !look.debug, ..look } };

        draw_level(&mut pen, world, blend);
        if look.debug {
            pen.canvas.fade(ink(DIM, TEXTURE));
            debug::draw(&mut pen, world, &self.pushes);
        } else if world.state() == State::Dead {
            let cross = Rect::from_center(body.center(), Vec2::splat(4.0));
            pen.art("#..# .##. .##. #..#", cross, false, ink(WHITE, PLAYER));
        } else {
            draw_player(&mut pen, world, body);
            self.heading.inspect(|heading| heading.draw(&mut pen, body));
            for knots in
                self.scarf.windows(2).filter(|_| self.bodies.is_some_and(|bodies| bodies[1] == now))
            {
                for thickness in [Vec2::ZERO, Vec2::Y].map(|down| down + lag) {
                    pen.line(
                        knots[0] + thickness,
                        knots[1] + thickness,
                        ink(self.scarf_color.unwrap_or(ORANGE), SCARF).blocky(),
                    );
                }
            }
            for (key, color) in world.keys.all().take(3).enumerate() {
                objects::key::draw(
                    &mut pen,
                    body.min + vec2(2.0 - world.player.facing * 7.0, -4.0 - 5.0 * key as f32),
                    color,
                );
            }
        }
        self.moments.draw(&mut pen, world, body.center());
        self.stars.inspect(|&stars| draw_stars(&mut pen, stars));
        pen
    }

    /// Draws a recorded run, whose place at each tick `position` gives.
    pub fn draw_ghost(pen: &mut Pen, world: &World, position: impl Fn(u32) -> Vec2) {
        let tick = world.tick();
        let (at, velocity) = (position(tick), (position(tick + 2) - position(tick)) / (2.0 * DT));
        let body = world.body().offset(at - world.body().min);
        // Without colour it would pass for the player.
        if pen.look.rich {
            Pose::moving(at.x, velocity, velocity.y == 0.0, tick).draw(
                pen,
                body,
                velocity.x,
                ink(DIM, FAINT),
            );
        } else {
            body.corners().into_iter().for_each(|corner| pen.dot(corner, ink(GREY, FAINT)));
        }
    }

    /// Shows the text of the nearest sign in reach. `plain` picks the wording for a terminal
    /// without key releases, and `name_keys` fills in the keys.
    pub fn draw_sign(
        pen: &mut Pen,
        world: &World,
        plain: bool,
        name_keys: impl Fn(&str) -> String,
    ) {
        let mut nearest: Option<(f32, Vec2, String)> = None;
        world.objects_near(world.body().grow(READING_DISTANCE), |now| {
            let distance = now.rect.center().distance(world.body().center());
            if let Behaviour::Sign(sign) = &now.object.behaviour
                && distance < nearest.as_ref().map_or(READING_DISTANCE, |best| best.0)
            {
                let text = sign.plain_text.as_ref().filter(|_| plain).or(sign.text.as_ref());
                nearest =
                    Some((distance, now.rect.center(), name_keys(text.map_or("", String::as_str))));
            }
        });
        let Some((_, sign, text)) = nearest else { return };
        let screen = pen.canvas.bounds();
        let lines = wrap(&text, 62.min(pen.canvas.width() as usize / 2).saturating_sub(2).max(1));
        let Some(width) = lines.iter().map(|line| line.width()).max() else { return };
        let size = vec2(width as f32 + 2.0, lines.len() as f32) * CELL;

        // Along the bottom, which is mostly ground, unless the player is down there.
        let (low, feet) = (screen.max.y - size.y, pen.to_dots(world.body().max).y);
        let corner =
            vec2(pen.to_dots(sign).x - size.x / 2.0, if feet <= low - CELL.y { low } else { 0.0 });
        let corner = (Rect { min: corner, max: corner + size }.keep_inside(screen).min / CELL)
            .floor()
            * CELL;
        pen.canvas.shade(Rect { min: corner, max: corner + size }, PANEL);
        for (row, line) in lines.iter().enumerate() {
            let padded = format!(" {line}{} ", " ".repeat(width - line.width()));
            pen.canvas.text(corner + vec2(0.0, row as f32 * CELL.y), &padded, GOLD);
        }
    }
}
