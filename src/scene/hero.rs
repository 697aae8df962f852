//! The player's figure.

use super::context::DrawContext;
use super::palette::*;
use super::pose::{MARGIN, Pose, snap};
use crate::canvas::{CELL, Canvas};
use crate::geom::{Rect, Vec2};
use crate::level::theme::SpriteId;
use crate::physics::SolidQueries;
use crate::sim::{Player, State};

/// The body height that the sprites were drawn for.
const SPRITE_HEIGHT: f32 = 8.0;

/// Draws the player in `body`.
pub(crate) fn draw(canvas: &mut Canvas, cx: &DrawContext, body: Rect) {
    let player = cx.world.player();
    let (sprite, tick) = player_sprite(player, cx.world.state(), cx.tick);
    let pose = fit_to_body(cx.pose(sprite, tick), canvas, body, player.facing);
    let Some(placed) = pose.placed(canvas) else { return };
    let own = pose.ink(cx.pose(SpriteId::HeroIdle, 0).ink(strong(WHITE, PLAYER)));
    let ink = if cx.is_ghost { strong(CYAN, PLAYER) } else { own };
    // With no scarf to show that the dash is spent, the figure is striped.
    let is_striped = cx.world.level().theme.hides_scarf && !player.can_dash;
    let zoom = canvas.zoom();

    // While the camera climbs, the feet share cells with the floor. There they take the floor's
    // colour, so that neither loses a dot.
    let sole = canvas.to_dots(body.max).y.round();
    let shared_below = body.max.y - sole.rem_euclid(CELL.y) / canvas.zoom();
    // Whatever stands out above the body, such as ears, stays out of a ceiling.
    let is_ducking = !cx.world.colliders().is_free(cx.world.body().offset(Vec2::NEG_Y));
    canvas.clear_around(placed.bounds(), MARGIN, SCENERY);
    if !cx.options.has_tones() {
        // Without tones, only a gap separates the player from the props behind.
        canvas.clear_around(placed.bounds(), 2.0, PROP);
    }
    canvas.fill_with(placed.bounds(), |point| match placed.contains(point) {
        true if is_ducking && point.y < body.min.y - 0.5 => ink.halftone(0.0),
        true if is_striped && ((point.y - placed.bounds().min.y) * zoom) as u32 % 3 == 2 => {
            ink.halftone(0.0)
        }
        true if player.on_ground && point.y > shared_below => ink.priority(FEET),
        true => ink,
        false => ink.halftone(0.0),
    });
}

/// Draws the ghost of a recorded run. `position` maps a tick to its position.
#[cfg(feature = "app")]
pub(crate) fn draw_ghost(canvas: &mut Canvas, cx: &DrawContext, position: impl Fn(u32) -> Vec2) {
    let (tick, player_body) = (cx.world.tick(), cx.world.body());
    let at = position(tick);
    let velocity = (position(tick + 2) - at) / (2.0 * crate::sim::DT);
    let body = player_body.offset(at - player_body.min);
    let (sprite, tick) = motion_sprite(at.x, velocity, velocity.y == 0.0, tick);
    let ghost = ink(GREY, FAINT).exclusive().halftone(0.5);
    fit_to_body(cx.pose(sprite, tick), canvas, body, velocity.x).draw(canvas, ghost);
}

/// Draws an afterimage of a dash, which thins out as `opacity` goes to 0.
pub(super) fn draw_afterimage(canvas: &mut Canvas, cx: &DrawContext, body: Rect, opacity: f32) {
    let pose = fit_to_body(cx.pose(SpriteId::HeroDash, 0), canvas, body, cx.world.player().facing);
    pose.draw(canvas, ink(rgb(0x0087d7), FAINT).halftone(0.6 * opacity));
}

/// Stands a pose in `body` and scales it to fit, by a whole factor unless it is tiny.
fn fit_to_body<'a>(pose: Pose<'a>, canvas: &Canvas, body: Rect, facing: f32) -> Pose<'a> {
    let (zoom, dots) = (canvas.zoom(), body.size().y / SPRITE_HEIGHT * canvas.zoom());
    // The camera follows the rounded corner too, so the two never jitter against each other.
    let body = body.offset(snap(body.min, zoom) - body.min);
    let scale = if dots < 0.75 { dots } else { dots.round() } / zoom;
    pose.standing(body).flip(facing < 0.0).scale(scale)
}

/// The player's sprite and its animation tick.
fn player_sprite(player: &Player, state: State, tick: u32) -> (SpriteId, u32) {
    match player {
        _ if state == State::Dead => (SpriteId::HeroDead, tick),
        _ if state == State::Won => (SpriteId::HeroWon, tick),
        Player { dash_timer: 1.., .. } => (SpriteId::HeroDash, tick),
        Player { wall_sliding: true, .. } => (SpriteId::HeroSlide, tick),
        Player { climbing: true, .. } => (SpriteId::HeroClimb, stride_tick(player.body.min.y)),
        Player { swimming: true, on_ground: false, .. } => (SpriteId::HeroSwim, tick),
        _ => motion_sprite(player.body.min.x, player.velocity, player.on_ground, tick),
    }
}

fn motion_sprite(x: f32, velocity: Vec2, on_ground: bool, tick: u32) -> (SpriteId, u32) {
    match on_ground {
        false if velocity.y < 15.0 => (SpriteId::HeroJump, tick),
        false => (SpriteId::HeroFall, tick),
        true if velocity.x.abs() > 3.0 => (SpriteId::HeroRun, stride_tick(x * velocity.x.signum())),
        true => (SpriteId::HeroIdle, tick),
    }
}

/// One animation tick per dot travelled, so that the feet keep pace with the ground.
fn stride_tick(dots: f32) -> u32 {
    (dots + 65_536.0) as u32
}
