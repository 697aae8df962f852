//! What follows the last level of a pack that has an `ending`, `credits` or a `finale`.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::audio::{SoundEffect, Soundtrack};
use crate::app::context::Context;
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::{Pack, Totals};
use crate::app::views::LevelView;
use crate::app::widgets::{self, format_time, labelled_value};
use crate::geom::{Transform, Vec2, vec2};
use crate::level::Level;
use crate::scene::palette::*;
use crate::scene::{self, Particles};
use crate::sim::{Event, Input, TICK_RATE, World};
use crate::terminal::{Frame, Key, KeyCode, Keyboard};
use crate::util::text::wrap;

/// For how many ticks each line of the credits shows.
const CREDIT_TICKS: u32 = 150;

/// The hero walks for no longer than this.
const MAX_WALK_TICKS: u32 = 90 * TICK_RATE;

/// The finale of a pack that has none.
const HILL: &str = r"
                 /####\
@          /##############\       /##\
########################################
########################################";

pub struct Ending {
    view: LevelView,
    /// The x at which the walk ends: the middle of the hill, or of a finale's last screen.
    last_x: f32,
    /// The tick at which it did, from which the totals show.
    arrival: Option<u32>,
    fireworks: Particles,
    totals: Vec<Line<'static>>,
    credits: Vec<String>,
    soundtrack: Soundtrack,
}

impl Ending {
    pub fn new(pack: &Pack, cx: &Context) -> Self {
        let Totals { levels, coins, secrets, golds, ticks, assisted } =
            Totals::of(pack.all_levels(), &cx.save);
        let words = wrap(pack.ending.as_deref().unwrap_or_default(), 70);
        let mut totals = Vec::from_iter(words.into_iter().map(|row| row.fg(TEXT).into()));
        totals.extend(pack.ending.as_ref().map(|_| Line::default()));
        let time = format_time(ticks, 2) + if assisted { " assisted" } else { "" };
        totals.push(labelled_value("Best times", 12, time, WHITE));
        let counts = [
            ("Levels", levels, WHITE),
            ("Coins", coins, GOLD),
            ("Secrets", secrets, VIOLET),
            ("Gold", golds, GOLD),
        ];
        for (name, count, color) in counts.into_iter().filter(|row| row.1.total > 0) {
            let value = format!("{} of {}", count.earned, count.total);
            totals.push(labelled_value(name, 12, value, color));
        }
        let finale = pack.finale.as_ref().and_then(|entry| entry.load().ok());
        let credits = Vec::from_iter(pack.credits.iter().filter(|line| !line.is_empty()).cloned());
        let arrival = finale.is_none().then_some(0);
        let level = finale.unwrap_or_else(|| hill(pack));
        Self {
            last_x: (level.size.x - 84.0).max(0.0),
            view: LevelView::new(World::new(level)),
            arrival,
            soundtrack: Soundtrack::of_pack(pack),
            fireworks: Particles::default(),
            totals,
            credits,
        }
    }

    /// The hero walks to the right, and at the end jumps for joy.
    fn step(&mut self) -> Vec<Event> {
        let tick = self.view.world.tick();
        let has_arrived = self.view.world.body().min.x > self.last_x || tick > MAX_WALK_TICKS;
        self.arrival = self.arrival.or(has_arrived.then_some(tick));
        self.view.step(match has_arrived {
            false => Input::RIGHT,
            true if tick % 120 < 2 => Input::JUMP,
            true => Input::NONE,
        })
    }
}

/// The hill has the theme of the last level, so that a pack ends with its own hero and art.
fn hill(pack: &Pack) -> Level {
    let mut hill = Level::parse_lenient(HILL, "").0;
    let last = pack.main_levels().last().and_then(|entry| entry.load().ok());
    hill.theme = last.map_or(hill.theme, |level| level.theme);
    hill
}

impl Screen for Ending {
    fn screen_options(&self) -> ScreenOptions {
        ScreenOptions { is_running: true, ..ScreenOptions::default() }
    }

    fn soundtrack(&self) -> Soundtrack {
        self.soundtrack.clone()
    }

    fn key(&mut self, key: Key, _cx: &mut Context) -> Next {
        match (key.code, self.arrival) {
            (KeyCode::Enter | KeyCode::Esc, Some(_)) if !key.repeat => return Next::Back,
            (KeyCode::Enter | KeyCode::Esc, None) if !key.repeat => {
                while self.arrival.is_none() {
                    self.step();
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn tick(&mut self, _keyboard: &Keyboard, cx: &mut Context) -> Next {
        let (events, tick) = (self.step(), self.view.world.tick());
        if self.arrival.is_none() {
            cx.play_sounds(events.iter().filter_map(SoundEffect::for_level_event));
        }
        self.fireworks.advance();
        if tick.is_multiple_of(20) && self.arrival.is_some() {
            let random = &mut self.fireworks.random;
            let side = [1.0, -1.0][tick as usize / 20 % 2];
            let at = vec2(random.between(50.0, 76.0) * side, random.between(-36.0, 10.0));
            let color = [GOLD, PINK, CYAN, GREEN, ORANGE][random.below(5)];
            self.fireworks.shatter(at, 40, Vec2::ZERO, 90.0, color);
        }
        Next::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let Some(arrival) = self.arrival else {
            self.view.draw(buffer, frame, cx);
            return widgets::footer(buffer, Line::default(), &[("Enter", "skip")]);
        };
        let area = widgets::split_bottom(buffer.area, 1).0;
        self.view.update_scarf(cx);
        cx.paint(buffer, area, |canvas, options, _| {
            self.view.scene.draw(canvas, &self.view.world, options, frame.blend);
            let centered = Transform::IDENTITY
                .scale(options.zoom_for(canvas))
                .offset(canvas.bounds().center());
            canvas.transformed(centered, |canvas| {
                if !options.reduced_motion {
                    self.fireworks.draw(canvas);
                }
                let top = vec2(0.0, canvas.view().min.y + 12.0);
                scene::headline(canvas, top, "THE END", 2.0, strong(GOLD, OVERLAY));
            });
        });
        let card = Rect { y: area.height / 4, height: area.height * 2 / 5 + 1, ..area };
        widgets::card(buffer, card.intersection(area), "", &self.totals);
        let line =
            ((self.view.world.tick() - arrival) / CREDIT_TICKS) as usize % (self.credits.len() + 1);
        let thanks = match self.credits.get(line) {
            Some(credit) => credit.as_str().fg(WHITE),
            None => "Thank you for playing. Your ghosts are waiting.".fg(GREY),
        };
        widgets::footer(buffer, thanks.into(), &[("Enter", "menu")]);
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        widgets::Menu::help()
    }
}
