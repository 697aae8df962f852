use anyhow::Result;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::mode::{GameMode, NextLevel};
use crate::app::context::Context;
use crate::app::widgets::format_time;
use crate::replay::Run;
use crate::scene::palette::{CYAN, GREEN, GREY, SALMON};
use crate::sim::{Event, World};

/// One level, against the ghost of a run.
pub struct Race {
    /// The tick at which the ghost finishes, if it does.
    ghost: Option<u32>,
    verdict: Option<Span<'static>>,
}

impl Race {
    pub fn new(run: &Run, mut world: World) -> Self {
        let won = run.script().inputs().position(|input| world.step(input).contains(&Event::Won));
        // A run that the rules have changed is taken at its word.
        let recorded = run.verify().is_err().then(|| run.script().ticks());
        Self { ghost: recorded.or(won.map(|index| index as u32 + 1)), verdict: None }
    }
}

impl GameMode for Race {
    fn next_level(&mut self) -> Result<NextLevel> {
        Ok(NextLevel::Back)
    }

    fn next_hint(&self) -> &'static str {
        "go on"
    }

    fn observe(&mut self, world: &World, events: &[Event], assisted: bool, cx: &mut Context) {
        if !events.contains(&Event::Won) {
            return;
        }
        let by = |ghost: u32| format_time(ghost.abs_diff(world.tick()), 2);
        let verdict = match self.ghost {
            _ if assisted => "Nobody won: you were assisted.".fg(CYAN),
            None => "You won: the ghost never finishes.".fg(GREEN),
            Some(ghost) if world.tick() < ghost => format!("You won by {}!", by(ghost)).fg(GREEN),
            Some(ghost) if world.tick() > ghost => {
                format!("The ghost won by {}.", by(ghost)).fg(SALMON)
            }
            Some(_) => "A dead heat!".fg(CYAN),
        };
        cx.print_at_exit("Race:", format!("Race: {}", verdict.content));
        self.verdict = Some(verdict);
    }

    /// A stranger's run may have any physics, and its ghost is not the player's best.
    fn keeps_records(&self) -> bool {
        false
    }

    fn status(&self, _world: &World) -> Span<'static> {
        self.ghost
            .map(|ticks| format!(" vs {}", format_time(ticks, 1)).fg(GREY))
            .unwrap_or_default()
    }

    fn result_lines(&self) -> Vec<Line<'static>> {
        self.verdict.iter().cloned().map(Line::from).collect()
    }
}
