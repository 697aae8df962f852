use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::Serialize;

use crate::app::document::MapText;
use crate::app::output::{counted, json_line, print_line, print_message, quoted};
use crate::app::store::{
    Home, LevelEntry, OutputFile, Overwrite, Pack, RunSubject, files, is_better_proof, library,
};
use crate::app::widgets;
use crate::level::{Level, Tile};
use crate::object::KINDS;
use crate::replay::Run;
use crate::sim::World;
use crate::solve::checkpoints::{CheckpointSearch, Traps};
use crate::solve::{Outcome, Solver};

/// Of a larger map, only this many columns and rows are shown, around what was reached.
const MAP_WINDOW: (i32, i32) = (400, 100);
const MAX_LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Solve {
    /// A file or a built-in level's name; or a folder, to prove each level that lacks a good proof
    pub level: PathBuf,
    /// Save the run; as NAME.run beside NAME.toml it is the level's proof
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace a file that would otherwise be spared
    #[arg(long, requires = "output")]
    pub force: bool,
    /// Give up on a level after this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    pub budget: f64,
    /// Write the result as one JSON line
    #[arg(long)]
    pub json: bool,
    /// Take every coin on the way
    #[arg(long)]
    pub coins: bool,
    /// Show that the flag can be reached after a death at each checkpoint
    #[arg(long)]
    pub checkpoints: bool,
    /// Use only jumps and dashes that work across 100 ms of timing
    #[arg(long)]
    pub forgiving: bool,
    /// Leave out a kind of object, ladders, water or a move, to see whether the level needs it
    #[arg(long, value_name = "NAME", conflicts_with = "output", value_parser = removable_names())]
    pub without: Vec<String>,
}

fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0);
    seconds.ok_or("write a number of seconds")
}

#[derive(Serialize)]
struct Report {
    /// In a folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<String>,
    solved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    ticks: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    script: Option<String>,
    /// The column and row of each coin that `--coins` did not reach.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    missed_coins: Vec<(i32, i32)>,
    /// Likewise the checkpoints from which `--checkpoints` found no way on, and those that it did not try.
    #[serde(skip_serializing_if = "Option::is_none")]
    traps: Option<Vec<(i32, i32)>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    untested_checkpoints: Vec<(i32, i32)>,
}

/// What `--without` can leave out.
fn removable_names() -> Vec<&'static str> {
    let kinds = KINDS.iter().map(|kind| kind.name);
    ["dash", "wall_jump", "drop_through", "ladder", "water"].into_iter().chain(kinds).collect()
}

pub fn solve(home: &Home, options: &Solve) -> Result<bool> {
    if !options.level.is_dir() {
        return solve_level(
            &library::find(home, &options.level)?,
            options.output.as_deref(),
            options,
        );
    }
    let is_plain = options.output.is_none() && options.without.is_empty();
    ensure!(
        is_plain,
        "`-o` and `--without` are for one level; in a folder each proof goes beside its level"
    );
    let (pack, mut failures) = (Pack::open(&options.level)?, Vec::new());
    ensure!(
        pack.all_levels().next().is_some(),
        "there are no levels in {}",
        options.level.display()
    );
    for entry in pack.all_levels() {
        let is_done = |level: Level| {
            let wanted = if options.coins { level.map.count(Tile::Coin) } else { 0 };
            let has_goal = level.has_goal();
            let coins = entry.proof().and_then(|proof| proof.ok()?.coins_on(level));
            !has_goal || (coins >= Some(wanted) && !options.forgiving && !options.checkpoints)
        };
        if entry.load().is_ok_and(is_done) {
            continue;
        }
        let solved = solve_level(entry, Some(&entry.proof_path()), options);
        if !solved.inspect_err(|error| print_message(&format!("{error:#}"))).unwrap_or(false) {
            failures.push(entry.label());
        }
    }
    print_message(&match failures.is_empty() {
        true => "Every level that has a flag is proved.".into(),
        false => format!("Not proved: {}", failures.join(", ")),
    });
    Ok(failures.is_empty())
}

fn solve_level(entry: &LevelEntry, output: Option<&Path>, options: &Solve) -> Result<bool> {
    let (started, is_in_folder) = (Instant::now(), options.level.is_dir());
    let (mut level, inputs) = entry.load_with_inputs()?;
    let target = output.map(|path| {
        let subject = RunSubject::level(level.clone(), path, Some(&entry.proof_path()));
        OutputFile::from_argument(path, Overwrite::Run(subject), options.force, &inputs)
    });
    let target = target.transpose()?;
    options.without.iter().for_each(|name| level.leave_out(name));

    let (run, missed_coins) = match search(&level, options, started) {
        Ok(run) => (Some(run), Vec::new()),
        Err(missed) => (None, missed),
    };
    let script = run.as_ref().map(Run::script);
    if let Some((run, target)) = run.as_ref().zip(target) {
        let old = files::try_read_run(target.path());
        match old.filter(|old| !options.force && is_better_proof(old, run)) {
            Some(_) => print_message(&format!(
                "{} still proves the level, with more coins, so it is kept; --force replaces it.",
                target.path().display()
            )),
            None => target.write(run.to_string().as_bytes())?,
        }
    }
    let has_time = || started.elapsed().as_secs_f64() < options.budget;
    let traps = run
        .as_ref()
        .filter(|_| options.checkpoints)
        .map(|run| CheckpointSearch::new(World::new(level.clone()), Some(run), has_time).traps());
    let is_safe = traps.as_ref().is_none_or(|traps| report_traps(&level, traps, has_time()));
    if options.json {
        let report = Report {
            level: is_in_folder.then(|| entry.label()),
            solved: run.is_some(),
            ticks: script.map(|script| script.ticks()),
            script: script.map(ToString::to_string),
            missed_coins,
            traps: traps.as_ref().map(|traps| traps.found.clone()),
            untested_checkpoints: traps.unwrap_or_default().untested,
        };
        json_line(&mut io::stdout(), &report)?;
    } else if let Some(script) = script {
        let (ticks, time) = (script.ticks(), widgets::format_time(script.ticks(), 2));
        print_line(&format!("solved \"{}\" in {time} ({ticks} ticks)", level.name()))?;
        if is_in_folder {
            return Ok(is_safe);
        }
        print_line(&script.to_string())?;
        if let Some(run) = &options.output {
            print_message(&format!("Watch it with `dotdash replay {}`.", quoted(run)));
        } else if entry.path().is_some() && options.without.is_empty() {
            let proof = quoted(&entry.proof_path());
            print_message(&format!("Add `-o {proof}` to keep it as the level's proof."));
        }
    }
    Ok(run.is_some() && is_safe)
}

/// Says what `--checkpoints` has found, and returns whether all is well.
fn report_traps(level: &Level, traps: &Traps, had_time: bool) -> bool {
    let verdicts = [
        (&traps.found, "trap: no way to the flag was found after a death at"),
        (&traps.untested, if had_time { "not tested: no way was found to" } else { "not tested:" }),
    ];
    for (checkpoints, verdict) in verdicts {
        list_tiles(level, checkpoints, &format!("{verdict} the checkpoint"));
    }
    let is_complete = had_time || *traps == Traps::default();
    if !is_complete {
        print_message("The time ran out; a larger --budget may help.");
    } else if traps.found.is_empty() {
        let count = level.map.count(Tile::Checkpoint) as usize - traps.untested.len();
        print_message(&format!("No trap among {}.", counted(count, "checkpoint")));
    }
    is_complete && traps.found.is_empty()
}

fn list_tiles(level: &Level, tiles: &[(i32, i32)], what: &str) {
    for &tile @ (column, row) in tiles.iter().take(MAX_LISTED) {
        let line = level.problem_at(tile, "").line;
        print_message(&format!(
            "{what} in column {column} and row {row} of the map, on line {line}"
        ));
    }
    if let Some(more @ 1..) = tiles.len().checked_sub(MAX_LISTED) {
        print_message(&format!("and {more} more"));
    }
}

/// Searches within the budget, and if that fails, says so and gives the coins that were not reached.
fn search(level: &Level, options: &Solve, started: Instant) -> Result<Run, Vec<(i32, i32)>> {
    if !level.has_goal() {
        print_message("not found: the level has no goal; put an F in its map");
        return Err(Vec::new());
    }
    let mut solver = Solver::new(level.clone());
    if options.forgiving {
        solver = solver.forgiving();
    }
    if options.coins {
        solver = solver.with_every_coin();
    }
    solver = solver.on_two_cores();
    let (mut shown, on_terminal) = (started, io::stderr().is_terminal());
    let outcome = solver.work_while(|solver| {
        if on_terminal && shown.elapsed() > Duration::from_millis(200) {
            shown = Instant::now();
            let (seconds, tiles) = (started.elapsed().as_secs_f32(), solver.reached().count());
            let counts = format!("{} states, {tiles} tiles reached", solver.states());
            let _ = write!(io::stderr(), "\rsearching: {seconds:.1} s, {counts}");
        }
        solver.states() <= 1 || started.elapsed().as_secs_f64() < options.budget
    });
    if shown != started {
        let _ = write!(io::stderr(), "\r{:70}\r", "");
    }
    let why = match outcome {
        Outcome::Found(run) => return Ok(*run),
        Outcome::Searching => "the time ran out; a larger --budget may help",
        Outcome::NotFound => "it has tried all that it can, though a person may see a way",
    };
    let (seconds, states) = (started.elapsed().as_secs_f32(), solver.states());
    print_message(&format!(
        "not found after {seconds:.1} s and {states} states: {why}.\nThe player's feet reached the places marked `:`.\n"
    ));
    print_message(&reached_map(level, &solver.reached().collect()));
    let [given_up, untried] = solver.missing_coins();
    list_tiles(level, &given_up, "not reached: the coin");
    list_tiles(level, &untried, "not reached in time: the coin");
    // Freeing millions of states one by one would overrun the budget, and the program is ending.
    if !options.level.is_dir() {
        std::mem::forget(solver);
    }
    Err([given_up, untried].concat())
}

fn reached_map(level: &Level, reached: &BTreeSet<(i32, i32)>) -> String {
    let letters = MapText::of(&level.text);
    let furthest = reached.last().copied().unwrap_or((0, Tile::index(level.start.y)));
    let window = |around: i32, size: i32, all: i32| {
        let first = (around - size / 2).min(all - size).max(0);
        first..all.min(first + size)
    };
    let columns = window(furthest.0, MAP_WINDOW.0, level.map.columns);
    let row = |row| {
        let letter = |column| match letters.get((column, row)) {
            ' ' if reached.contains(&(column, row)) => ':',
            letter => letter,
        };
        String::from_iter(columns.clone().map(letter)).trim_end().to_owned()
    };
    window(furthest.1, MAP_WINDOW.1, level.map.rows).map(row).collect::<Vec<_>>().join("\n")
}
