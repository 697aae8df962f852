//! `trace`, `shot` and `replay --verify`: the game run headless.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::app::context::Context;
use crate::app::export;
use crate::app::output::{print_line, print_message, trace_line};
use crate::app::store::settings::{ColorChoice, Flags};
use crate::app::store::{Home, library};
use crate::app::views::LevelView;
use crate::replay::Sim;
use crate::sim::{Script, State, World};
use crate::terminal::{Encoder, Environment};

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

#[derive(clap::Args)]
pub struct Shot {
    pub level: PathBuf,
    /// Play this first
    #[arg(long, value_name = "SCRIPT")]
    pub input: Option<Script>,
    #[arg(long, value_name = "COLSxROWS", default_value = "80x24", value_parser = size)]
    pub size: (u16, u16),
    /// Show all of the level, at the size that it takes
    #[arg(long, conflicts_with = "size")]
    pub whole: bool,
    /// Show the debug bounds
    #[arg(long)]
    pub debug: bool,
    /// Write a picture instead
    #[arg(short, long, value_name = "FILE.png")]
    pub output: Option<PathBuf>,
    /// Replace a file that would otherwise be spared
    #[arg(long, requires = "output")]
    pub force: bool,
}

pub fn size(text: &str) -> Result<(u16, u16), &'static str> {
    let parse = |(columns, rows): (&str, &str)| columns.parse().ok().zip(rows.parse().ok());
    let parsed = text.split_once(['x', 'X']).and_then(parse);
    let size = parsed.filter(|&(columns, rows)| columns <= 2000 && rows <= 1000);
    size.ok_or("write columns and rows as in 80x24, up to 2000x1000")
}

pub fn shot(home: &Home, options: &Shot, flags: &Flags) -> Result<bool> {
    let mut cx = match options.output {
        Some(_) => Context::headless(flags, ColorChoice::ANSI_256),
        None if io::stdout().is_terminal() => Context::headless(flags, ColorChoice::Auto),
        None if Environment::current().forces_color() => {
            Context::headless(flags, ColorChoice::Always)
        }
        None => Context::headless(flags, ColorChoice::NEVER),
    };
    cx.debug = options.debug;
    let (level, inputs) = library::find(home, &options.level)?.load_with_inputs()?;
    let mut view = LevelView::new(World::new(level));
    options.input.iter().flat_map(Script::inputs).for_each(|input| drop(view.step(input)));
    let buffer =
        if options.whole { view.whole_frame(&mut cx)? } else { view.frame(options.size, &mut cx) };
    match &options.output {
        Some(path) => {
            (!options.whole).then(|| export::check_size(buffer.area)).transpose()?;
            export::write_png(&buffer, cx.settings.color(), path, options.force, &inputs)?
        }
        None => io::stdout().write_all(&Encoder::print(&buffer, cx.settings.color()))?,
    }
    Ok(true)
}

pub fn verify(path: &Path) -> Result<bool> {
    let (run, file) = (library::read_run(path)?, path.display());
    if let Err(difference) = run.verify() {
        let reason = run.mismatch_reason();
        print_message(&format!("{file}: {difference}\n{reason} It can still be watched."));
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
    print_line(&format!("{file}: verified, {} ticks, {outcome}", run.script().ticks()))?;
    Ok(true)
}
