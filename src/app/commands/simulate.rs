//! `trace`, `shot` and `replay --verify`: the game with nobody at the keys.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::Result;

use crate::app::context::Context;
use crate::app::output::{say, tell, trace_line};
use crate::app::store::settings::{Flags, Setting};
use crate::app::store::{Home, files, library};
use crate::app::views::LevelView;
use crate::replay::Sim;
use crate::sim::{Script, State, World};
use crate::terminal::Encoder;

pub fn trace(home: &Home, level: &Path, script: &Script) -> Result<bool> {
    let (mut world, mut out) =
        (World::new(library::find(home, level)?.load()?), BufWriter::new(io::stdout().lock()));
    for input in script.inputs() {
        world.step(input);
        trace_line(&mut out, &world)?;
    }
    out.flush()?;
    Ok(true)
}

pub fn shot(
    home: &Home,
    level: &Path,
    script: &Script,
    size: (u16, u16),
    debug: bool,
    flags: &Flags,
) -> Result<bool> {
    // Only flags count, so that a script gets the same picture whoever runs it.
    let mut cx = Context::default();
    cx.settings.apply(flags);
    cx.debug = debug;
    for (setting, choice) in [(Setting::Color, "never"), (Setting::Glyphs, "braille")] {
        if cx.settings.get(setting) == "auto" && !io::stdout().is_terminal() {
            cx.settings.choose(setting, choice);
        }
    }

    let mut view = LevelView::new(World::new(library::find(home, level)?.load()?));
    script.inputs().for_each(|input| drop(view.step(input)));
    let buffer = view.frame(size, &mut cx);
    io::stdout().write_all(&Encoder::print(&buffer, cx.settings.color()))?;
    Ok(true)
}

pub fn verify(path: &Path) -> Result<bool> {
    let run = files::read_run(path)?;
    if let Err(difference) = run.verify() {
        tell(&format!(
            "{}: {difference}\n{} It can still be watched.",
            path.display(),
            run.excuse()
        ));
        return Ok(false);
    }
    let mut sim = run.start.clone();
    run.script().inputs().for_each(|input| sim.step(input));
    let outcome = match sim {
        Sim::Platformer(world) if world.state() == State::Won => {
            format!("finishes \"{}\"", world.level().name())
        }
        Sim::Platformer(world) => format!("does not finish \"{}\"", world.level().name()),
        Sim::Slicer(round) => format!("scores {} in {}", round.score, round.mode.name()),
    };
    say(&format!("{}: verified, {} ticks, {outcome}", path.display(), run.script().ticks()))?;
    Ok(true)
}
