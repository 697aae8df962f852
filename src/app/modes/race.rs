use std::collections::VecDeque;

use anyhow::{Result, ensure};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::mode::{GameMode, NextLevel};
use crate::app::context::Context;
use crate::app::widgets::format_time;
use crate::replay::Run;
use crate::scene::palette::{CYAN, GREEN, GREY, SALMON};
use crate::sim::{Event, State, World};

/// One level or several, against the ghosts of their runs.
#[derive(Default)]
pub struct Race {
    to_come: VecDeque<Run>,
    /// Whether there are several levels, and so a restart does not stop the clock.
    is_full_run: bool,
    /// The ghost's ticks at this level's flag, unless it does not get there.
    ghost: Option<u32>,
    /// The player's ticks before this try.
    earlier: u32,
    /// The player's ticks at the last flag.
    total: u32,
    assisted: bool,
    verdict: Option<Span<'static>>,
}

impl Race {
    pub fn new(runs: Vec<Run>) -> Result<Self> {
        ensure!(!runs.is_empty(), "there are no runs in that");
        let has_levels = runs.iter().all(|run| run.level().is_some());
        ensure!(has_levels, "that is a round of slicing; only a level can be raced");
        Ok(Self {
            is_full_run: runs.len() > 1,
            to_come: runs.into(),
            ghost: Some(0),
            ..Self::default()
        })
    }
}

/// The tick at which a run reaches the flag. One that the rules have changed is taken at its word.
fn finish_of(run: &Run) -> Option<u32> {
    let mut world = World::new(run.level()?.clone());
    let won = run.script().inputs().position(|input| world.step(input).contains(&Event::Won));
    run.verify().is_err().then(|| run.script().ticks()).or(won.map(|index| index as u32 + 1))
}

impl GameMode for Race {
    fn next_level(&mut self) -> Result<NextLevel> {
        let Some(run) = self.to_come.pop_front() else { return Ok(NextLevel::Back) };
        self.ghost =
            self.ghost.zip(finish_of(&run)).map(|(before, own)| before.saturating_add(own));
        self.earlier = self.total;
        Ok(NextLevel::Ghost(run.into()))
    }

    fn next_hint(&self) -> &'static str {
        if self.to_come.is_empty() { "go on" } else { "next level" }
    }

    fn restart(&mut self, world: &World, _cx: &mut Context) {
        match self.is_full_run {
            true if world.state() == State::Won => self.earlier = self.total,
            true => self.earlier += world.tick(),
            false => self.assisted = false,
        }
    }

    fn observe(&mut self, world: &World, events: &[Event], assisted: bool, cx: &mut Context) {
        self.assisted |= assisted;
        if !events.contains(&Event::Won) {
            return;
        }
        self.total = self.earlier + world.tick();
        let (own, is_over) = (self.total, self.to_come.is_empty());
        let by = |ghost: u32| format_time(ghost.abs_diff(own), 2);
        let verdict = match self.ghost {
            _ if self.assisted => "Nobody won: you were assisted.".fg(CYAN),
            None => "You won: the ghost never finishes.".fg(GREEN),
            Some(ghost) if own == ghost => "A dead heat!".fg(CYAN),
            Some(ghost) if own < ghost && is_over => format!("You won by {}!", by(ghost)).fg(GREEN),
            Some(ghost) if own < ghost => format!("You lead by {}.", by(ghost)).fg(GREEN),
            Some(ghost) if is_over => format!("The ghost won by {}.", by(ghost)).fg(SALMON),
            Some(ghost) => format!("The ghost leads by {}.", by(ghost)).fg(SALMON),
        };
        cx.print_at_exit("Race:", format!("Race: {}", verdict.content));
        self.verdict = Some(verdict);
    }

    /// A stranger's run may have any physics, and its ghost is not the player's best.
    fn keeps_records(&self) -> bool {
        false
    }

    fn status(&self, world: &World) -> Span<'static> {
        let Some(ghost) = self.ghost else { return Span::default() };
        let own =
            if world.state() == State::Won { self.total } else { self.earlier + world.tick() };
        let own = self.is_full_run.then(|| format!(" run {}", format_time(own, 1)));
        format!("{} vs {}", own.unwrap_or_default(), format_time(ghost, 1)).fg(GREY)
    }

    fn result_lines(&self) -> Vec<Line<'static>> {
        self.verdict.iter().cloned().map(Line::from).collect()
    }
}
