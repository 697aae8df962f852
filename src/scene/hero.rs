//! The player's figure.

use super::context::DrawContext;
use super::palette::*;
use super::pose::{MARGIN, Pose, snap};
use crate::canvas::{CELL, Canvas};
use crate::geom::{Rect, Vec2};
use crate::level::theme::SpriteId;
use crate::physics::Solids;
use crate::sim::{Player, State};

/// The height of the box that the sprites are drawn for.
const USUAL_HEIGHT: f32 = 8.0;

/// Draws the player in `body`.
pub(crate) fn draw(canvas: &mut Canvas, cx: &DrawContext, body: Rect) {
    let player = cx.world.player();
    let (figure, tick) = figure(player, cx.world.state(), cx.world.tick());
    let pose = fitted(cx.pose(figure, tick), canvas, body, player.facing);
    let Some(placed) = pose.placed(canvas) else { return };
    let own = pose.ink(strong(WHITE, PLAYER));

    // While the camera climbs, the feet share their cells with the floor. They take its colour
    // there, so that neither loses a dot.
    let sole = canvas.to_dots(body.max).y.round();
    let shared_below = body.max.y - sole.rem_euclid(CELL.y) / canvas.zoom();
    // Whatever stands out above the body, such as ears, stays out of a ceiling.
    let is_ducking = !cx.world.colliders().is_free(cx.world.body().offset(Vec2::NEG_Y));
    canvas.clear_around(placed.bounds(), MARGIN, SCENERY);
    if !cx.options.has_tones() {
        // Here only a gap can tell it from what it stands in front of.
        canvas.clear_around(placed.bounds(), 2.0, PROP);
    }
    canvas.fill_with(placed.bounds(), |point| match placed.contains(point) {
        true if is_ducking && point.y < body.min.y - 0.5 => own.halftone(0.0),
        true if player.on_ground && point.y > shared_below => own.priority(FEET),
        true => own,
        false => own.halftone(0.0),
    });
}

/// Draws a recorded run, whose place at each tick `position` gives.
#[cfg(feature = "app")]
pub(crate) fn draw_ghost(canvas: &mut Canvas, cx: &DrawContext, position: impl Fn(u32) -> Vec2) {
    let (tick, own) = (cx.world.tick(), cx.world.body());
    let (at, velocity) =
        (position(tick), (position(tick + 2) - position(tick)) / (2.0 * crate::sim::DT));
    let body = own.offset(at - own.min);
    let (figure, tick) = moving(at.x, velocity, velocity.y == 0.0, tick);
    let ghost = ink(GREY, FAINT).exclusive().halftone(0.5);
    fitted(cx.pose(figure, tick), canvas, body, velocity.x).draw(canvas, ghost);
}

/// Draws an afterimage of a dash, which thins out as `share` goes to 0.
pub(super) fn draw_afterimage(canvas: &mut Canvas, cx: &DrawContext, body: Rect, share: f32) {
    let pose = fitted(cx.pose(SpriteId::HeroDash, 0), canvas, body, cx.world.player().facing);
    pose.draw(canvas, ink(rgb(0x0087d7), FAINT).halftone(0.6 * share));
}

/// Stands a pose in a body of any height, at a whole number of dots to a pixel if it is not tiny.
fn fitted<'a>(pose: Pose<'a>, canvas: &Canvas, body: Rect, facing: f32) -> Pose<'a> {
    let (zoom, dots) = (canvas.zoom(), body.size().y / USUAL_HEIGHT * canvas.zoom());
    // The camera goes by the rounded corner too, so the two never jitter against each other.
    let body = body.offset(snap(body.min, zoom) - body.min);
    pose.standing(body)
        .flip(facing < 0.0)
        .scale(if dots < 0.75 { dots } else { dots.round() } / zoom)
}

/// The figure, and how far into its animation it is.
fn figure(player: &Player, state: State, tick: u32) -> (SpriteId, u32) {
    match player {
        _ if state == State::Dead => (SpriteId::HeroDead, tick),
        _ if state == State::Won => (SpriteId::HeroWon, tick),
        Player { dash_timer: 1.., .. } => (SpriteId::HeroDash, tick),
        Player { wall_sliding: true, .. } => (SpriteId::HeroSlide, tick),
        Player { climbing: true, .. } => (SpriteId::HeroClimb, travelled(player.body.min.y)),
        Player { swimming: true, on_ground: false, .. } => (SpriteId::HeroSwim, tick),
        _ => moving(player.body.min.x, player.velocity, player.on_ground, tick),
    }
}

fn moving(x: f32, velocity: Vec2, on_ground: bool, tick: u32) -> (SpriteId, u32) {
    match on_ground {
        false if velocity.y < 15.0 => (SpriteId::HeroJump, tick),
        false => (SpriteId::HeroFall, tick),
        true if velocity.x.abs() > 3.0 => (SpriteId::HeroRun, travelled(x * velocity.x.signum())),
        true => (SpriteId::HeroIdle, tick),
    }
}

/// A tick for each dot, so that the feet keep pace with the ground at any speed.
fn travelled(dots: f32) -> u32 {
    (dots + 65_536.0) as u32
}
