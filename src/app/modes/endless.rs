use anyhow::Result;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::mode::{GameMode, NextLevel};
use super::odometer::Odometer;
use super::pending::PendingLevel;
use crate::app::context::Context;
use crate::app::generate::Recipe;
use crate::app::store::random_seed;
use crate::app::store::save::Save;
use crate::app::widgets::labelled_value;
use crate::scene::palette::*;
use crate::sim::{Event, State, World};

const LIVES: u32 = 3;
const LEVELS_PER_DIFFICULTY: u64 = 2;
const SCORE_KEY: &str = "endless-1";

/// Generated levels that get harder, until the lives run out.
pub struct Endless {
    /// The seed that the user gave, if any.
    fixed_seed: Option<u64>,
    seed: u64,
    /// How many levels have been begun.
    count: u64,
    next: PendingLevel,
    lives: u32,
    /// The length of the earlier levels' routes, in tiles.
    banked: u32,
    odometer: Odometer,
    assisted: bool,
    /// The best distance before this try, once that is known.
    to_beat: Option<u32>,
}

fn start_generating(seed: u64, number: u64) -> PendingLevel {
    let difficulty = (1 + number / LEVELS_PER_DIFFICULTY).min(5) as u32;
    PendingLevel::start(Recipe::new(seed.wrapping_mul(1000).wrapping_add(number), difficulty))
}

impl Endless {
    pub fn new(fixed_seed: Option<u64>) -> Self {
        let seed = fixed_seed.unwrap_or_else(random_seed);
        Self {
            fixed_seed,
            seed,
            count: 0,
            next: start_generating(seed, 0),
            lives: LIVES,
            banked: 0,
            odometer: Odometer::default(),
            assisted: false,
            to_beat: None,
        }
    }

    /// In tiles.
    pub fn best(save: &Save) -> Option<u32> {
        save.score(SCORE_KEY)
    }

    fn distance(&self) -> u32 {
        self.banked + self.odometer.tiles()
    }

    fn lose_a_life(&mut self, cx: &mut Context) {
        self.lives = self.lives.saturating_sub(1);
        self.close(cx);
    }
}

impl GameMode for Endless {
    fn next_level(&mut self) -> Result<NextLevel> {
        if self.is_game_over() {
            *self = Self::new(self.fixed_seed);
        }
        let Some(generated) = self.next.poll()? else { return Ok(NextLevel::Wait) };
        (self.count, self.banked) = (self.count + 1, self.distance());
        self.odometer = Odometer::new(&generated.rooms);
        self.next = start_generating(self.seed, self.count);
        Ok(generated.into())
    }

    fn next_hint(&self) -> &'static str {
        if self.is_game_over() { "start again" } else { "next level" }
    }

    fn observe(&mut self, world: &World, events: &[Event], assisted: bool, cx: &mut Context) {
        self.to_beat.get_or_insert_with(|| Self::best(&cx.save).unwrap_or(0));
        self.assisted |= assisted;
        self.odometer.visit(world.feet_tile());
        if events.contains(&Event::Died) {
            self.lose_a_life(cx);
        } else if events.contains(&Event::Won) {
            self.odometer.finish();
            self.close(cx);
        }
    }

    fn restart(&mut self, world: &World, cx: &mut Context) {
        if world.state() == State::Alive {
            self.lose_a_life(cx);
        }
    }

    fn close(&mut self, cx: &mut Context) {
        if !self.assisted && self.distance() > Self::best(&cx.save).unwrap_or(0) {
            let notices = cx.save.raise_scores([(SCORE_KEY.into(), self.distance())]);
            notices.into_iter().for_each(|notice| cx.notify(notice));
        }
    }

    fn is_game_over(&self) -> bool {
        self.lives == 0
    }

    fn keeps_records(&self) -> bool {
        false
    }

    fn status(&self, _world: &World) -> Span<'static> {
        format!(" {} m, lives {}", self.distance(), self.lives).fg(SALMON)
    }

    fn result_lines(&self) -> Vec<Line<'static>> {
        let progress = format!("{} m, to level {}", self.distance(), self.count);
        let mut distance = labelled_value("So far", 8, progress, WHITE);
        distance.push_span(match self.to_beat.unwrap_or(0) {
            _ if self.assisted => "  assisted".fg(CYAN),
            best if best < self.distance() => "  new best!".fg(GREEN),
            best => format!("  best {best} m").fg(GREY),
        });
        vec![
            distance,
            labelled_value("Lives", 8, self.lives.to_string(), SALMON),
            labelled_value("Seed", 8, self.seed.to_string(), GREY),
        ]
    }
}
