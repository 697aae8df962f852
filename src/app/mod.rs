//! The program: command line, screens, and what is kept on disk.

mod cli;
mod commands;
mod controls;
mod doctor;
mod editor;
mod playground;
mod screens;
mod shell;
mod store;
mod ui;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::text::printable;
use cli::{Cli, Command};
use screens::{Play, Replay, Slice, Title};
use shell::Context;

/// The whole of `dotdash`.
pub fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            tell(error.render().to_string().trim_end());
            if let Some(file) =
                std::env::args_os().nth(1).filter(|word| std::path::Path::new(word).is_file())
            {
                tell(&format!("To play that file: dotdash play {}", file.display()));
            }
            return ExitCode::from(2);
        }
        Err(help) => return help.print().map_or(ExitCode::SUCCESS, |()| ExitCode::SUCCESS),
    };
    dispatch(cli).unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        let label = if error.is::<store::library::BrokenLevel>() { "" } else { "error: " };
        tell(&format!("{label}{error:#}"));
        ExitCode::FAILURE
    })
}

fn dispatch(Cli { command, display }: Cli) -> Result<ExitCode> {
    let context = || Context::new(&display);
    let Some(command) = command else { return shell::run(context(), |cx| Ok(Title::new(cx))) };
    let succeeded = match command {
        Command::Play { level, debug, trace, record } => {
            let mut context = context();
            context.debug = debug;
            return shell::run(context, |cx| {
                Play::from_command_line(level.as_deref(), trace.as_deref(), record, cx)
            });
        }
        Command::Slice { mode, seed, daily, record } => {
            let seed = seed.or(daily.then(screens::daily_seed));
            return shell::run(context(), |_| Slice::from_command_line(mode.into(), seed, record));
        }
        Command::Playground { scene, sprite } => {
            return shell::run(context(), |_| {
                playground::Playground::open(scene, sprite.as_deref())
            });
        }
        Command::Edit { file } => {
            return shell::run(context(), |_| editor::Editor::open(&file));
        }
        Command::Replay { file, verify: false } => {
            return shell::run(context(), |_| Ok(Replay::new(store::files::read_run(&file)?)));
        }
        Command::Replay { file, verify: true } => commands::verify(&file)?,
        Command::New { file, from } => commands::new(&file, from.as_deref())?,
        Command::Check { paths, json } => commands::check(&paths, json)?,
        Command::Solve(options) => commands::solve(&options)?,
        Command::Trace { level, input } => commands::trace(&level, &input)?,
        Command::Shot { level, input, size, debug } => {
            commands::shot(&level, &input.unwrap_or_default(), size, debug, &display)?
        }
        Command::Measure { file } => commands::measure(file.as_deref())?,
        Command::Doctor { json } => doctor::run(json, &display)?,
        Command::Completions { shell } => {
            // Into memory first: the generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "dotdash", &mut script);
            io::stdout().write_all(&script).map(|()| true)?
        }
    };
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Writes a message to standard error, which may be closed, without users' control characters.
fn tell(message: &str) {
    for line in message.split('\n') {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}
