//! The platformer's visual effects: dust, bursts, rings, screen shake and an iris wipe. None shows
//! under reduced motion.

use super::context::DrawContext;
use super::palette::*;
use super::particles::Particles;
use super::{hero, objects, terrain};
use crate::canvas::{Canvas, Color, Gradient, Ink};
use crate::geom::{Circle, Rect, Vec2, vec2};
use crate::level::TILE;
use crate::sim::{Event, State, TICK_RATE, World, ticks};

const RING_TICKS: u32 = 18;
const RIPPLE_TICKS: u32 = 36;
const AFTERIMAGE_TICKS: u32 = 14;
const SHAKE_TICKS: u32 = 10;
const SHAKE_OFFSETS: [f32; 5] = [2.0, -2.0, 2.0, -1.0, 1.0];
/// How long the picture takes to close in on a death, and to open again.
const WIPE_TICKS: u32 = 10;
/// The least time between two wipes or shakes, which keeps well under three flashes a second.
const COOLDOWN_TICKS: u32 = TICK_RATE * 2 / 3;

#[derive(Clone, Copy, Debug)]
struct Ring {
    at: Vec2,
    reach: f32,
    color: Color,
    age: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Effects {
    particles: Particles,
    rings: Vec<Ring>,
    /// The position and tick of the last splash.
    splash: Option<(Vec2, u32)>,
    /// The body and tick of each afterimage of a dash.
    afterimages: Vec<(Rect, u32)>,
    /// Ticks since the last death that shook the screen, and whether it is the latest death.
    last_death: Option<(u32, bool)>,
}

impl Effects {
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        self.particles.advance();
        self.rings.iter_mut().for_each(|ring| ring.age += 1);
        self.rings.retain(|ring| ring.age < RING_TICKS);
        self.last_death = self.last_death.map(|(age, latest)| (age.saturating_add(1), latest));

        let (body, player) = (world.body(), world.player());
        let running = player.on_ground && player.velocity.x.abs() > 40.0;
        if (running || player.wall_sliding) && world.tick().is_multiple_of(9) {
            self.dust(body, 1);
        }
        self.afterimages.retain(|&(_, tick)| world.tick().wrapping_sub(tick) < AFTERIMAGE_TICKS);
        if player.dash_timer % 3 == 2 && world.state() == State::Alive {
            self.afterimages.push((body, world.tick()));
        }
        events.iter().for_each(|&event| self.spawn_for(world, event));
    }

    fn spawn_for(&mut self, world: &World, event: Event) {
        let center = world.body().center();
        match event {
            Event::Jumped | Event::WallJumped => self.dust(world.body(), 4),
            Event::Landed { speed } => self.dust(world.body(), (speed / 20.0).min(8.0) as usize),
            Event::Coin(at) => self.ring_burst(at, 7.0, GOLD),
            Event::Checkpoint(at) => self.ring_burst(at - vec2(0.0, 13.0), 20.0, rgb(0xd78700)),
            Event::Warning(at) => self.ring_burst(at, 12.0, ORANGE),
            Event::Secret(at) => self.ring_burst(at, 20.0, VIOLET),
            Event::Object { kind, at } => {
                self.particles.sparkle(at, 12, 50.0, objects::spark_color(world, kind, at))
            }
            Event::Impact { at, speed, .. } => {
                let count = (speed / 50.0).min(5.0) as usize;
                self.particles.burst(
                    at + Vec2::Y * 2.0,
                    count,
                    Vec2::ZERO,
                    vec2(40.0, 10.0),
                    20.0,
                    STONE,
                )
            }
            Event::Splashed => {
                let surface = vec2(center.x, (center.y / TILE).round() * TILE + 2.0);
                self.splash = Some((surface, world.tick()));
                self.particles.burst(center, 12, vec2(0.0, -30.0), vec2(30.0, 25.0), 160.0, CYAN)
            }
            Event::Swam => {
                self.particles.burst(center, 3, Vec2::ZERO, Vec2::splat(12.0), -40.0, CYAN)
            }
            Event::Died => {
                self.ring_burst(center, 22.0, ORANGE);
                self.particles.shatter(center, 12, Vec2::ZERO, 110.0, WHITE);
                self.last_death = Some(match self.last_death {
                    Some((age @ ..COOLDOWN_TICKS, _)) => (age, false),
                    _ => (0, true),
                });
            }
            Event::Won => {
                self.ring_burst(center, 40.0, GREEN);
                for color in [GOLD, GREEN, CYAN, PINK] {
                    self.particles.shatter(center, 14, vec2(0.0, -90.0), 110.0, color);
                }
            }
            Event::Dashed | Event::Grabbed | Event::Respawned => {}
        }
    }

    fn dust(&mut self, body: Rect, count: usize) {
        let feet = vec2(body.center().x, body.max.y - 1.0);
        self.particles.burst(feet, count, vec2(0.0, -8.0), vec2(34.0, 8.0), 20.0, STONE);
    }

    fn ring_burst(&mut self, at: Vec2, reach: f32, color: Color) {
        self.particles.sparkle(at, reach as usize, 30.0 + 2.0 * reach, color);
        self.rings.push(Ring { at, reach, color, age: 0 });
    }

    /// The camera's shake offset, in canvas dots.
    pub fn shake(&self) -> Vec2 {
        match self.last_death {
            Some((age @ ..SHAKE_TICKS, _)) => Vec2::X * SHAKE_OFFSETS[age as usize / 2],
            _ => Vec2::ZERO,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, cx: &DrawContext, hero: Vec2) {
        if cx.options.reduced_motion {
            return;
        }
        let world = cx.world;
        let progress =
            |since: u32, ticks: u32| world.tick().wrapping_sub(since) as f32 / ticks as f32;
        for &(body, tick) in &self.afterimages {
            hero::draw_afterimage(canvas, cx, body, 1.0 - progress(tick, AFTERIMAGE_TICKS));
        }
        if let Some((at, tick)) = self.splash.filter(|it| progress(it.1, RIPPLE_TICKS) < 1.0) {
            terrain::ripple(canvas, at, 18.0, progress(tick, RIPPLE_TICKS));
        }
        self.particles.draw(canvas);
        for &Ring { at, reach, color, age } in &self.rings {
            let radius = 4.0 + reach * (age as f32 / RING_TICKS as f32).sqrt();
            canvas.outline(Circle::new(at, radius), strong(dimmed(color), PROP));
        }
        let age = world.tick() - world.state_since;
        let wait = ticks(world.level().tuning.respawn_time);
        let open = match (self.last_death, world.state()) {
            (Some((_, true)), State::Dead) => wait.saturating_sub(age),
            (Some((since, true)), State::Alive) if since <= wait + WIPE_TICKS => age,
            _ => WIPE_TICKS,
        };
        if open < WIPE_TICKS && !cx.options.debug {
            // The iris never closes over the player, so the next try can begin at once.
            let progress = open as f32 / WIPE_TICKS as f32;
            iris(canvas, hero, 14.0 + progress * canvas.view().size().length() * 0.6);
        }
    }
}

/// Erases the dots further than `radius` from `center`, with a soft edge.
fn iris(canvas: &mut Canvas, center: Vec2, radius: f32) {
    let dark = [0.0, 0.0, 0.0, 1.0].map(|density| Ink::ERASER.priority(u8::MAX).halftone(density));
    let dark = Gradient::radial(Circle::new(center, radius * 1.5), &dark);
    canvas.fill_with(canvas.view(), |point| dark.at(point));
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;
    use ratatui::layout::Rect as Area;
    use ratatui::widgets::Widget;

    use super::*;
    use crate::level::Level;
    use crate::scene::{LevelScene, RenderOptions};
    use crate::sim::Input;

    /// How often the picture goes dark in three seconds of dying as fast as can be.
    fn blackouts(reduced_motion: bool) -> usize {
        let level =
            Level::parse("map = '''\n@^\n##'''\n[physics]\nrespawn_time = 0.1", "").unwrap();
        let (mut world, mut scene) = (World::new(level), LevelScene::default());
        let options = RenderOptions { reduced_motion, ..RenderOptions::default() };
        let dark = [(); 180].map(|()| {
            let (events, mut canvas) = (world.step(Input::RIGHT), Canvas::new(80, 23));
            scene.observe(&world, &events);
            scene.draw(&mut canvas, &world, options, 1.0);
            let mut buffer = Buffer::empty(Area::new(0, 0, 80, 23));
            canvas.render(buffer.area, &mut buffer);
            buffer.content.iter().filter(|cell| cell.symbol() != " ").count() < 80 * 23 / 5
        });
        assert!(world.deaths() > 12);
        dark.windows(2).filter(|pair| pair == &[false, true]).count()
    }

    #[test]
    fn nothing_flashes_three_times_a_second_and_reduced_motion_has_no_wipe() {
        assert!((1..=6).contains(&blackouts(false)));
        assert_eq!(blackouts(true), 0);
    }
}
