//! The program: command line, screens, and what is kept on disk. `docs/architecture.md` has its
//! layers.

mod audio;
mod changes;
mod charset;
mod cli;
mod commands;
mod context;
mod controls;
mod document;
mod editor;
mod export;
mod file_type;
mod generate;
mod import;
mod lint;
mod modes;
mod notices;
mod output;
mod overlay;
mod playground;
mod screens;
mod session;
mod shell;
mod store;
mod text_editor;
mod views;
mod widgets;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;
use cli::{Cli, Command};
use context::Context;
use editor::Editor;
use modes::{Daily, Endless, GameMode, Playlist, Race};
use output::print_message;
use playground::Playground;
use screens::{Play, Replay, SeedChoice, Slice, Title};
use shell::Screen;
use store::{Day, Home};

/// The whole of `dotdash`.
pub fn main() -> ExitCode {
    let cli = match Cli::from_arguments() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            print_message(error.render().to_string().trim_end());
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    // A write past `ulimit -f` is then an error like a full disk's, and not the end of the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    dispatch(cli).unwrap_or_else(|error| {
        if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        let label = if error.is::<store::BrokenFile>() { "" } else { "error: " };
        print_message(&format!("{label}{error:#}"));
        ExitCode::FAILURE
    })
}

fn dispatch(Cli { command, display }: Cli) -> Result<ExitCode> {
    let (home, flags) = (&Home::find(), &display.flags());
    let Some(command) = command else { return run_screen(home, flags, |cx| Ok(Title::new(cx))) };
    let succeeded = match command {
        Command::Play { level, daily, date, endless, seed, debug, trace, record, force } => {
            return run_screen(home, flags, |cx| {
                cx.debug = debug;
                cx.home.extra_pack = level.clone().filter(|path| store::Pack::is_at(path));
                let mode: Box<dyn GameMode> = match (daily, endless) {
                    (true, _) => {
                        let today = Day::today();
                        Box::new(Daily::new(date.unwrap_or(today), today))
                    }
                    (_, true) => Box::new(Endless::new(seed)),
                    _ => Box::new(Playlist::from_argument(&cx.home, level.as_deref())?),
                };
                Play::new(mode, cx)?.with_outputs(trace.as_deref(), record.as_deref(), force)
            });
        }
        Command::Slice { mode, seed, daily, record, force } => {
            let seed_choice = match daily {
                true => SeedChoice::Daily(Day::today()),
                false => seed.map_or(SeedChoice::Any, SeedChoice::Seed),
            };
            return run_screen(home, flags, |_| {
                Slice::from_command_line(mode.into(), seed_choice, record.as_deref(), force)
            });
        }
        Command::Playground { scene: Some(0), .. }
        | Command::Playground { scene: None, sprite: None } => {
            return run_screen(home, flags, playground::sandbox);
        }
        Command::Playground { scene, sprite } => {
            let scene = scene.map(|tab| tab - 1);
            return run_screen(home, flags, |_| Playground::open(scene, sprite.as_deref()));
        }
        Command::Edit { file } => return run_screen(home, flags, |_| Editor::open(home, &file)),
        Command::Replay { file, verify: false } => {
            return run_screen(home, flags, |_| Ok(Replay::new(store::library::read_run(&file)?)));
        }
        Command::Race { run } => {
            let race = Race::new(store::library::read_runs(&run)?)?;
            return run_screen(home, flags, |cx| Play::new(Box::new(race), cx));
        }
        Command::Open { file } => return open(home, flags, file),
        Command::Replay { file, verify: true } => commands::verify(&file)?,
        Command::New { file, pack: true, .. } => commands::new_pack(&file)?,
        Command::New { file, from, .. } => commands::new(home, &file, from.as_deref())?,
        Command::Check { paths, json } => commands::check(home, &paths, json)?,
        Command::Solve(options) => commands::solve(home, &options)?,
        Command::Trace { level, input } => commands::trace(home, &level, &input)?,
        Command::Shot(options) => commands::shot(home, &options, flags)?,
        Command::Import(options) => commands::import(options)?,
        Command::Generate(options) => commands::generate(&options)?,
        Command::Pack { folder, output, force } => commands::pack(&folder, &output, force)?,
        Command::Export { run, output, force, size } => {
            commands::export(&run, &output, force, size, flags)?
        }
        Command::Measure { file } => commands::measure(file.as_deref())?,
        Command::Doctor { json } => commands::doctor(home, json, flags)?,
        Command::Completions { shell } => {
            // Into memory first: the generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "dotdash", &mut script);
            io::stdout().write_all(&script).map(|()| true)?
        }
    };
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Shows a pack's title, a run's replay, or else plays the file.
fn open(home: &Home, flags: &store::settings::Flags, file: PathBuf) -> Result<ExitCode> {
    if store::Pack::is_at(&file) {
        run_screen(home, flags, |cx| Title::of_pack(file, cx))
    } else if store::files::guess_type(&file).is_ok_and(|guess| guess == file_type::FileType::Run) {
        run_screen(home, flags, |_| Ok(Replay::new(store::library::read_run(&file)?)))
    } else {
        run_screen(home, flags, |cx| {
            Play::new(Box::new(Playlist::from_argument(home, Some(&file))?), cx)
        })
    }
}

/// Runs the screen that `first` makes. Going back from it leads to the title.
fn run_screen<S: Screen + 'static>(
    home: &Home,
    flags: &store::settings::Flags,
    first: impl FnOnce(&mut Context) -> Result<S>,
) -> Result<ExitCode> {
    let mut cx = Context::load(home.clone(), flags);
    shell::run(Box::new(first(&mut cx)?), Title::boxed, cx)
}
