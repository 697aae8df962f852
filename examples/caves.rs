//! A side-on game with its own tiles, on the library's mover, camera and particles.
//!
//! `cargo run --example caves`

use dotdash::physics::{Response, Solid, Solids, Surface, Tiles, move_box};
use dotdash::prelude::*;

const TILE: f32 = 8.0;
const MAP: [&str; 6] = [
    "#                                          #",
    "#               ====                       #",
    "#                           /##\\           #",
    "#         ===              /####\\          #",
    "#       /#\\         #     /######\\         #",
    "############################################",
];
const SIZE: Vec2 = vec2(MAP[0].len() as f32 * TILE, MAP.len() as f32 * TILE);
const START: Rect = Rect { min: vec2(16.0, 24.0), max: vec2(21.0, 32.0) };
const GEM: Rect = Rect { min: vec2(336.0, 33.0), max: vec2(341.0, 38.0) };

fn surface_at(column: i32, row: i32) -> Option<Surface> {
    match MAP[row.clamp(0, 5) as usize].as_bytes().get(column as usize)? {
        b'#' => Some(Surface::Block),
        b'=' => Some(Surface::OneWay),
        b'/' => Some(Surface::SlopeUp),
        b'\\' => Some(Surface::SlopeDown),
        _ => None,
    }
}

fn game() -> impl Game {
    let tiles = Tiles::new(TILE, surface_at);
    let (mut hero, mut velocity, mut on_ground) = (START, Vec2::ZERO, false);
    let (mut beetle, mut pace) = (Some(Rect::new(130.0, 35.0, 8.0, 5.0)), 0.3);
    let (mut camera, mut sparks) = (Camera::default(), Particles::default());
    let mut message = "←→ run   ↓ stop   Space jump   Esc quit";

    Sketch::new(move |canvas, keys| {
        // A direction stays on until Down, which works where key releases are not reported.
        for (key, speed) in [(KeyCode::Left, -0.9), (KeyCode::Right, 0.9), (KeyCode::Down, 0.0)] {
            velocity.x = if keys.was_pressed(key) { speed } else { velocity.x };
        }
        let jumps = on_ground && keys.was_pressed(KeyCode::Char(' '));
        velocity.y = if jumps { -2.4 } else { velocity.y + 0.12 };

        if let Some(body) = &mut beetle {
            let moved = move_box(&tiles, *body, vec2(pace, 1.0), |_| Response::Slide);
            let is_blocked = moved.velocity.x == 0.0 || moved.body.min.y != body.min.y;
            if is_blocked { pace = -pace } else { *body = moved.body }
        }

        // The beetle is one more solid, which the hero passes through and is told of.
        let enemy = Vec::from_iter(beetle.map(|it| Solid::new(it, Surface::Block).with_id(0)));
        let respond = |it: &Solid| it.id().map_or(Response::Slide, |_| Response::Cross);
        let moved = move_box(&(&tiles, enemy), hero, velocity, respond);
        let was_above = beetle.is_some_and(|beetle| hero.max.y <= beetle.min.y);
        (hero, velocity.y, on_ground) = (moved.body, moved.velocity.y, moved.on_ground);
        if moved.collisions.iter().any(|collision| collision.solid.id().is_some()) {
            sparks.sparkle(hero.center(), 30, 70.0, Color::LightRed);
            match was_above {
                true => (beetle, velocity.y, message) = (None, -1.8, "Squashed!"),
                false => (hero, velocity, message) = (START, Vec2::ZERO, "Ouch! Jump on it."),
            }
        }
        if hero.intersects(GEM) {
            sparks.sparkle(GEM.center(), 4, 90.0, Color::Yellow);
            message = "You have the gem!";
        }
        sparks.advance();

        let view = camera.follow(canvas, hero, on_ground, SIZE);
        canvas.transformed(view, |canvas| {
            tiles.for_each_in(canvas.view(), |solid| match solid.surface() {
                Surface::OneWay => canvas.fill(solid.rect(), Ink::new(Color::Gray).halftone(0.2)),
                _ => canvas.fill(solid.shape(), Ink::new(Color::Green).halftone(0.5)),
            });
            beetle.inspect(|&beetle| canvas.fill(beetle, Ink::new(Color::LightRed).priority(5)));
            canvas.outline(GEM, Ink::new(Color::Yellow).priority(5));
            canvas.fill(hero, Ink::new(Color::White).priority(6));
            sparks.draw(canvas);
        });
        canvas.text(Vec2::ZERO, message, Color::White);
    })
}

fn main() -> Result<(), TerminalError> {
    run(&mut game()).map(drop)
}

#[test]
fn running_into_the_beetle_hurts_and_hopping_along_gets_the_gem() {
    let (mut runner, mut hopper) =
        (Rig::new(game(), 80, 24), Rig::without_releases(game(), 80, 24));
    assert!(runner.tap(KeyCode::Right).step(300).text().starts_with("Ouch"));
    let mut hop = || hopper.tap(KeyCode::Right).tap(KeyCode::Char(' ')).step(23).text();
    assert!((0..100).any(|_| hop().starts_with("You have the gem")));
}
