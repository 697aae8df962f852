use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::app::output::{counted, json_line, print_line, print_message, quoted};
use crate::app::store::{BrokenFile, Home, LevelEntry, Pack, files, library};
use crate::level::{Attachment, Level, Problem, Tile};
use crate::replay::Run;
use crate::sim::World;

#[derive(Default, Serialize)]
pub(super) struct CheckResult {
    path: String,
    pub ok: bool,
    #[serde(flatten)]
    info: Option<LevelInfo>,
    errors: Vec<Message>,
    warnings: Vec<Message>,
    /// What it is, if not a level.
    #[serde(skip)]
    attachment: Option<Attachment>,
}

#[derive(Serialize)]
struct LevelInfo {
    name: String,
    goal: bool,
    proof: &'static str,
    coins: u32,
    proof_coins: u32,
}

impl CheckResult {
    pub fn lacks_proof(&self) -> bool {
        self.info.as_ref().is_some_and(|info| info.goal && info.proof != "verified")
    }
}

#[derive(Serialize)]
struct Message {
    line: usize,
    column: usize,
    message: String,
    /// The file that has the line, if that is its theme or tune and not the level.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip)]
    problem: Option<Problem>,
}

impl Message {
    /// About the file as a whole.
    fn general(message: String) -> Self {
        Self { line: 1, column: 1, message, file: None, problem: None }
    }

    fn all(problems: &[Problem]) -> Vec<Self> {
        let message = |problem: &Problem| Self {
            line: problem.line,
            column: problem.column,
            message: problem.message.clone(),
            file: None,
            problem: Some(problem.clone()),
        };
        problems.iter().map(message).collect()
    }
}

pub fn check(home: &Home, paths: &[PathBuf], json: bool) -> Result<bool> {
    let mut all_ok = true;
    for path in paths {
        let failure = |error| vec![failed(path.display().to_string(), error)];
        let results = check_path(home, path).unwrap_or_else(failure);
        all_ok &= results.iter().all(|result| result.ok);
        match json {
            true => results.iter().try_for_each(|result| json_line(&mut io::stdout(), result))?,
            false => report(&results)?,
        }
    }
    Ok(all_ok)
}

fn check_path(home: &Home, path: &Path) -> Result<Vec<CheckResult>> {
    if Pack::is_at(path) {
        return check_pack(&Pack::open(path)?, path);
    }
    let result = check_level(&library::find(home, path)?);
    let attachment = match files::has_extension(path, &[Attachment::Tune.extension()]) {
        true => Some(Attachment::Tune),
        false if result.ok => None,
        false => files::guess_type(path).ok().and_then(|it| it.attachment()),
    };
    let Some(kind) = attachment else { return Ok(vec![result]) };
    let (bytes, mut level) = (files::read(path, Attachment::MAX_BYTES)?, Level::parse("@", "")?);
    level.attach(kind, &bytes).map_err(|errors| BrokenFile::new(path, errors))?;
    let path = path.display().to_string();
    Ok(vec![CheckResult { path, ok: true, attachment, ..CheckResult::default() }])
}

pub(super) fn check_pack(pack: &Pack, path: &Path) -> Result<Vec<CheckResult>> {
    let (has_levels, path) = (pack.all_levels().next().is_some(), path.display());
    ensure!(has_levels, "there are no levels in {path}: no .toml or .txt files, and no maps");
    let mut results = Vec::new();
    for levels in pack.worlds.iter().map(|world| &world.levels).chain([&pack.unlisted]) {
        let mut world: Vec<_> = levels.iter().map(check_level).collect();
        let coins = |result: &CheckResult| result.info.as_ref().map_or(0, |info| info.coins);
        let all: u32 = world.iter().map(coins).sum();
        for (entry, result) in levels.iter().zip(&mut world) {
            let others = all - coins(result);
            if let Some(price) = entry.coins_to_open.filter(|&price| price > others) {
                result.warnings.push(Message::general(format!(
                    "{} can never open: it takes {price} coins, and the rest of its world has {others}",
                    entry.label()
                )));
            }
        }
        results.append(&mut world);
    }
    // It is no level to play, so it is named only if something is wrong with it.
    let finale = pack.finale.iter().map(check_level);
    results.extend(finale.filter(|result| !result.ok || !result.warnings.is_empty()));
    Ok(results)
}

fn check_level(entry: &LevelEntry) -> CheckResult {
    let level = match entry.load() {
        Ok(level) => level,
        Err(error) => return failed(entry.label(), error),
    };
    let mut warnings = Message::all(&World::new(level.clone()).warnings());
    let verify = |run: Run| {
        run.coins_on(level.clone()).context("its inputs do not finish the level as it is now")
    };
    let (proof, proof_coins) = match entry.proof().map(|run| run.and_then(verify)) {
        None => ("none", 0),
        Some(Ok(coins)) => ("verified", coins),
        Some(Err(why)) => {
            let advice = solve_command(entry).map(|command| format!("; mend it with `{command}`"));
            let advice = advice.unwrap_or_default();
            warnings.push(Message::general(format!("the proof is stale: {why:#}{advice}")));
            ("stale", 0)
        }
    };
    let (goal, coins) = (level.has_goal(), level.map.count(Tile::Coin));
    let info = Some(LevelInfo { name: level.name().into(), goal, proof, coins, proof_coins });
    CheckResult { path: entry.label(), ok: true, info, warnings, ..CheckResult::default() }
}

/// The command that gives a level on disk its proof.
pub(super) fn solve_command(entry: &LevelEntry) -> Option<String> {
    let level = entry.path().map(|_| quoted(Path::new(&entry.label())))?;
    Some(format!("dotdash solve {level} -o {}", quoted(&entry.proof_path())))
}

fn failed(path: String, error: anyhow::Error) -> CheckResult {
    let (errors, warnings) = match error.downcast_ref() {
        Some(BrokenFile { file, problems }) => {
            let mut errors = Message::all(&problems.errors);
            errors.iter_mut().filter(|_| *file != path).for_each(|it| it.file = Some(file.clone()));
            (errors, Message::all(&problems.warnings))
        }
        None => (vec![Message::general(format!("{error:#}"))], Vec::new()),
    };
    CheckResult { path, errors, warnings, ..CheckResult::default() }
}

/// A mistake in a file that several levels share is shown once.
pub(super) fn report(results: &[CheckResult]) -> io::Result<()> {
    let mut shown = BTreeSet::new();
    results.iter().try_for_each(|result| report_one(result, &mut shown))
}

fn report_one(result: &CheckResult, shown: &mut BTreeSet<String>) -> io::Result<()> {
    let CheckResult { path, info, errors, warnings, .. } = result;
    for (label, messages) in [("error", errors), ("warning", warnings)] {
        for message in messages {
            let file = message.file.as_ref().unwrap_or(path);
            match &message.problem {
                Some(problem) if label == "error" || problem.has_excerpt() => {
                    let text = problem.render(label, file) + "\n";
                    shown.insert(text.clone()).then(|| print_message(&text));
                }
                _ => print_message(&format!("{label}: {}", message.message)),
            }
        }
    }
    print_line(&match info {
        Some(LevelInfo { name, goal: false, .. }) => {
            format!("{path}: ok, \"{name}\", a sandbox with no goal")
        }
        Some(LevelInfo { name, proof: "none", .. }) => format!("{path}: ok, \"{name}\", no proof"),
        Some(LevelInfo { name, proof: "verified", coins: coins @ 1.., proof_coins, .. }) => {
            let all = counted(*coins as usize, "coin");
            format!("{path}: ok, \"{name}\", proof verified, with {proof_coins} of {all}")
        }
        Some(LevelInfo { name, proof, .. }) => format!("{path}: ok, \"{name}\", proof {proof}"),
        None => match result.attachment {
            Some(kind) => format!("{path}: ok, a {}", kind.noun()),
            None => format!("{path}: {}", counted(errors.len(), "error")),
        },
    })
}
