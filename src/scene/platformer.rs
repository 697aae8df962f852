//! A level in play.

use super::camera::Camera;
use super::context::DrawContext;
use super::effects::Effects;
use super::light::draw_light;
use super::options::RenderOptions;
use super::palette::*;
use super::pose::{draw_art, snap};
use super::scarf::Scarf;
use super::{backdrop, darkness, debug, hero, objects, terrain};
use crate::canvas::{Canvas, Color, Ink};
use crate::geom::{Circle, Rect, Transform, Vec2, vec2};
use crate::level::theme::{ColorRole, SpriteId};
use crate::physics::SolidQueries;
use crate::sim::{Event, State, World};

/// The tiles and the objects.
pub(crate) fn draw_level(canvas: &mut Canvas, cx: &DrawContext) {
    terrain::draw(canvas, cx);
    objects::draw(canvas, cx);
}

/// The light that the player carries, on the wall behind. Whatever is solid casts a shadow.
fn draw_lantern(canvas: &mut Canvas, cx: &DrawContext, body: Rect) {
    let (radius, options, colliders) = (cx.theme().lantern, cx.options, cx.world.colliders());
    if radius == 0.0 || !options.has_tones() || options.low_bandwidth {
        return;
    }
    // It is held out in front, or overhead if a wall is in the way.
    let ahead = body.center() + vec2(cx.world.player().facing * (body.size().x / 2.0 + 6.0), -1.0);
    let has_room = colliders.is_free(Rect::from_center(ahead, Vec2::splat(3.0)));
    let at = snap(if has_room { ahead } else { body.center() }, canvas.zoom());
    draw_light(canvas, cx, Circle::new(at, radius), cx.color(ColorRole::Light));
    let lamp = cx.pose(SpriteId::Lantern, cx.time()).centered(if has_room {
        at
    } else {
        at - Vec2::Y * (body.size().y + 2.0)
    });
    lamp.draw(canvas, strong(FLAME, PLAYER));
}

/// The direction that the game takes to be held, where it has to guess.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heading {
    pub side: f32,
    /// Whether the player was stopped at a ledge or a hazard. A jump would still go that way.
    pub halted: bool,
}

impl Heading {
    /// An arrow over the head, clear of the ground ahead that the player is judging. A halted one
    /// has run into a bar, so that it differs without colour too.
    fn draw(self, canvas: &mut Canvas, body: Rect) {
        let (art, color) = match self.halted {
            false => ([".#..", "..#.", "...#", "..#.", ".#.."], CYAN),
            true => (["#..#", ".#.#", "..##", ".#.#", "#..#"], GOLD),
        };
        let center = vec2(body.center().x + self.side * 8.0, body.min.y - 5.5);
        draw_art(canvas, &art, center, vec2(self.side.signum(), 1.0), strong(color, PICKUP));
    }
}

/// A medal's three stars along the top of the picture, with `lit` of them lit.
fn draw_stars(canvas: &mut Canvas, lit: u32) {
    let view = canvas.view();
    for star in 0..3 {
        let center = vec2(view.center().x + 22.0 * (star as f32 - 1.0), view.min.y + 11.0);
        let corners: [Vec2; 10] = std::array::from_fn(|corner| {
            let way = Vec2::from_angle(corner as f32 * std::f32::consts::TAU / 10.0).perp();
            center - way * [10.0, 4.4][corner % 2]
        });
        canvas.fill(Circle::new(center, 13.0), Ink::ERASER.priority(PLAYER));
        match star < lit {
            true => canvas.fill_polygon(&corners, strong(GOLD, OVERLAY)),
            false => canvas.outline_polygon(&corners, ink(DIM, OVERLAY)),
        }
    }
}

/// The visual state of a level, which the rules know nothing of.
#[derive(Clone, Debug, Default)]
pub(crate) struct LevelScene {
    /// Ticks for which the world has stood still while its animations ran.
    pub idle_ticks: u32,
    pub heading: Option<Heading>,
    /// How many of a medal's three stars have been counted, once the level is finished.
    pub stars: Option<u32>,
    pub scarf_color: Option<Color>,
    /// What the camera follows in the player's place.
    pub focus: Option<Rect>,
    /// -1 while the player looks up, and 1 down.
    pub look: f32,
    pub is_ghost: bool,
    /// Whether a dark level shows whole.
    pub ignores_sight: bool,
    camera: Camera,
    effects: Effects,
    /// The player's box a tick ago and now.
    bodies: Option<[Rect; 2]>,
    scarf: Scarf,
}

impl LevelScene {
    /// Takes in a tick.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        let body = world.body();
        let before =
            self.bodies.filter(|_| !events.contains(&Event::Respawned)).map(|bodies| bodies[1]);
        self.bodies = Some([before.unwrap_or(body), body]);
        self.camera.ticks += 1;
        self.camera.look(self.look);
        self.scarf.follow(world, before.is_none());
        self.effects.observe(world, events);
    }

    /// Draws the level and the player, and returns the camera, for whatever goes on top.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        world: &World,
        options: RenderOptions,
        blend: f32,
    ) -> Transform {
        let now = world.body();
        let lag = match self.bodies {
            Some([before, seen]) if seen == now => (before.min - now.min) * (1.0 - blend),
            // The player has been put somewhere between two ticks.
            _ => {
                self.scarf.follow(world, true);
                Vec2::ZERO
            }
        };
        let (body, zoom) = (now.offset(lag), options.zoom_for(canvas));
        let size = canvas.bounds().size() / zoom;
        self.camera.lowest = world.boss_area().map(|area| area.max.y + 6.0);
        let origin = self.camera.origin(
            self.focus.unwrap_or(body),
            world.on_ground(),
            size,
            world.level().size,
            zoom,
        );
        let shake =
            if options.reduced_motion || options.debug { Vec2::ZERO } else { self.effects.shake() };
        let camera = Transform::IDENTITY.scale(zoom).offset(-(origin * zoom).round() - shake);

        let mut cx = DrawContext::new(world, options, blend);
        cx.tick = cx.tick.wrapping_add(self.idle_ticks);
        cx.is_ghost = self.is_ghost;
        let cx = &cx;
        let climbed = (origin.y + size.y - world.level().size.y).max(-120.0);
        backdrop::draw(canvas, cx.theme(), options, vec2(origin.x, climbed / 2.0), cx.tick);
        canvas.transformed(camera, |canvas| {
            draw_lantern(canvas, cx, body);
            draw_level(canvas, cx);
            if let Some(sight) = world.level().sight.filter(|_| !self.ignores_sight) {
                darkness::draw(canvas, world, self.focus.unwrap_or(body).center(), sight);
            }
            self.draw_player(canvas, cx, body, lag);
            self.effects.draw(canvas, cx, body.center());
            if options.debug {
                dim_all(canvas);
                debug::draw(canvas, world, options.monochrome);
            }
            self.stars.inspect(|&stars| draw_stars(canvas, stars));
        });
        camera
    }

    fn draw_player(&self, canvas: &mut Canvas, cx: &DrawContext, body: Rect, lag: Vec2) {
        hero::draw(canvas, cx, body);
        if cx.world.state() == State::Dead {
            return;
        }
        if !cx.world.level().theme.hides_scarf {
            self.scarf.draw(canvas, lag, cx.time(), self.scarf_color.unwrap_or(ORANGE));
        }

        self.heading.inspect(|heading| heading.draw(canvas, body));
        for (place, color) in cx.world.keys.colors().take(3).enumerate() {
            let behind = vec2(-cx.world.player().facing * 11.0, -6.0 - 8.0 * place as f32);
            objects::key::draw(canvas, cx, vec2(body.center().x, body.min.y) + behind, color);
        }
    }
}
