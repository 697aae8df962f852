use std::path::PathBuf;

use anyhow::Result;
use ratatui::text::{Line, Span};

use crate::app::context::Context;
use crate::app::store::{LevelEntry, Pack};
use crate::replay::Run;
use crate::sim::{Event, World};

pub enum NextLevel {
    Level(LevelEntry),
    /// The level of this run, against its ghost.
    Ghost(Box<Run>),
    /// The level is still being made. Ask again.
    Wait,
    /// All of this pack has been played.
    Ending(Pack),
    Back,
}

pub trait GameMode {
    /// Called at the start, and after each finished level.
    fn next_level(&mut self) -> Result<NextLevel>;
    /// What Enter does after a flag.
    fn next_hint(&self) -> &'static str;

    /// Called after each tick. `assisted` is whether the result would count as assisted.
    fn observe(&mut self, _world: &World, _events: &[Event], _assisted: bool, _cx: &mut Context) {}
    /// Called at a flag, before `observe`, with the run unless the level changed during it.
    fn keep_run(&mut self, _run: Option<&Run>) {}
    /// The player gives up this try, and starts the level again.
    fn restart(&mut self, _world: &World, _cx: &mut Context) {}
    /// The player leaves.
    fn close(&mut self, _cx: &mut Context) {}
    /// The files of the levels that are still to come, which no recording may replace.
    fn input_files(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Whether the game is over without the flag being reached.
    fn is_game_over(&self) -> bool {
        false
    }
    /// Whether its levels have records and ghosts.
    fn keeps_records(&self) -> bool {
        true
    }
    /// For the status line.
    fn status(&self, _world: &World) -> Span<'static> {
        Span::default()
    }
    /// For the card at the end of a level.
    fn result_lines(&self) -> Vec<Line<'static>> {
        Vec::new()
    }
}
