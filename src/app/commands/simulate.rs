//! `trace`, `shot` and `replay --verify`: the game with nobody at the keys.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde::Serialize;

use super::{json_line, say};
use crate::app::cli::Display;
use crate::app::screens::LevelView;
use crate::app::shell::Context;
use crate::app::store::save::Save;
use crate::app::store::settings::{Setting, Settings};
use crate::app::store::{files, library};
use crate::app::{tell, ui};
use crate::replay::Sim;
use crate::sim::{Script, State, World};
use crate::terminal::{Encoder, Frame};

#[derive(Serialize)]
struct TraceLine {
    tick: u32,
    x: f32,
    y: f32,
    w: f32,
    h: f32,
    vx: f32,
    vy: f32,
    on_ground: bool,
    state: &'static str,
}

pub fn trace_line(out: &mut impl Write, world: &World) -> io::Result<()> {
    let body = world.body();
    // Adding zero turns -0 into 0.
    let [[x, y], [w, h], [vx, vy]] =
        [body.min, body.size(), world.velocity()].map(|pair| (pair + 0.0).to_array());
    let state = match world.state() {
        State::Alive => "alive",
        State::Dead => "dead",
        State::Won => "won",
    };
    json_line(
        out,
        &TraceLine { tick: world.tick(), x, y, w, h, vx, vy, on_ground: world.on_ground(), state },
    )
}

pub fn trace(level: &Path, script: &Script) -> Result<bool> {
    let (mut world, mut out) =
        (World::new(library::find(level)?.load()?), BufWriter::new(io::stdout().lock()));
    for input in script.inputs() {
        world.step(input);
        trace_line(&mut out, &world)?;
    }
    out.flush()?;
    Ok(true)
}

pub fn shot(
    level: &Path,
    script: &Script,
    (columns, rows): (u16, u16),
    debug: bool,
    flags: &Display,
) -> Result<bool> {
    // Only flags count, so that a script gets the same picture whoever runs it.
    let mut cx = Context::with(Settings::default(), Save::default());
    cx.settings.apply(flags);
    cx.debug = debug;
    for (setting, choice) in [(Setting::Color, "never"), (Setting::Glyphs, "braille")] {
        if cx.settings.get(setting) == "auto" && !io::stdout().is_terminal() {
            cx.settings.choose(setting, choice);
        }
    }

    let mut view = LevelView::new(World::new(library::find(level)?.load()?));
    script.inputs().for_each(|input| drop(view.step(input)));
    let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
    view.draw(&mut buffer, &Frame::default(), &mut cx, None);
    view.draw_status(&mut buffer, &cx);
    ui::fold(&mut buffer, cx.settings.glyphs(), cx.settings.repertoire());
    io::stdout().write_all(&Encoder::print(&buffer, cx.settings.color()))?;
    Ok(true)
}

pub fn verify(path: &Path) -> Result<bool> {
    let run = files::read_run(path)?;
    if let Err(difference) = run.verify() {
        tell(&format!(
            "{}: {difference}\nThe rules have changed since it was recorded, or the file has. It can still be watched.",
            path.display()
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
