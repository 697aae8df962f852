use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::app::file_type::Contents;
use crate::app::output::counted;
use crate::app::output::tell;
use crate::app::output::{json_line, quoted, say};
use crate::app::store::{BrokenFile, Entry, Home, Pack, files, library};
use crate::level::{Problem, Theme, Tile, theme};
use crate::replay::Run;
use crate::sim::World;

#[derive(Serialize)]
pub(super) struct Verdict {
    path: String,
    pub ok: bool,
    #[serde(flatten)]
    facts: Option<Facts>,
    errors: Vec<Remark>,
    warnings: Vec<Remark>,
}

#[derive(Serialize)]
struct Facts {
    name: String,
    goal: bool,
    proof: &'static str,
    coins: u32,
    proof_coins: u32,
}

impl Verdict {
    pub fn lacks_proof(&self) -> bool {
        self.facts.as_ref().is_some_and(|facts| facts.goal && facts.proof != "verified")
    }
}

#[derive(Serialize)]
struct Remark {
    line: usize,
    column: usize,
    message: String,
    /// Where the line is, if not in the level: in its theme.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip)]
    problem: Option<Problem>,
}

impl Remark {
    /// About the file as a whole.
    fn general(message: String) -> Self {
        Self { line: 1, column: 1, message, file: None, problem: None }
    }

    fn all(problems: &[Problem]) -> Vec<Self> {
        let remark = |problem: &Problem| Self {
            line: problem.line,
            column: problem.column,
            message: problem.message.clone(),
            file: None,
            problem: Some(problem.clone()),
        };
        problems.iter().map(remark).collect()
    }
}

pub fn check(home: &Home, paths: &[PathBuf], json: bool) -> Result<bool> {
    let mut all_ok = true;
    for path in paths {
        let verdicts = match Pack::is_at(path) {
            true => Pack::open(path).and_then(|pack| judge_all(&pack, path)),
            false => library::find(home, path).and_then(|entry| match judge(&entry) {
                Verdict { ok: false, .. }
                    if files::contents(path).is_ok_and(|it| it == Contents::Theme) =>
                {
                    judge_theme(path)
                }
                verdict => Ok(vec![verdict]),
            }),
        };
        for verdict in
            verdicts.unwrap_or_else(|error| vec![failed(path.display().to_string(), error)])
        {
            all_ok &= verdict.ok;
            if json { json_line(&mut io::stdout(), &verdict)? } else { report(&verdict)? }
        }
    }
    Ok(all_ok)
}

pub(super) fn judge_all(pack: &Pack, path: &Path) -> Result<Vec<Verdict>> {
    ensure!(
        pack.all().next().is_some(),
        "there are no levels in {}: no .toml or .txt files, and no maps",
        path.display()
    );
    let mut verdicts = Vec::new();
    for levels in pack.worlds.iter().map(|world| &world.levels).chain([&pack.extras]) {
        let mut world: Vec<_> = levels.iter().map(judge).collect();
        let coins = |verdict: &Verdict| verdict.facts.as_ref().map_or(0, |facts| facts.coins);
        let all: u32 = world.iter().map(coins).sum();
        for (entry, verdict) in levels.iter().zip(&mut world) {
            let others = all - coins(verdict);
            if let Some(price) = entry.price.filter(|&price| price > others) {
                verdict.warnings.push(Remark::general(format!(
                    "{} can never open: it takes {price} coins, and the rest of its world has {others}",
                    entry.label()
                )));
            }
        }
        verdicts.append(&mut world);
    }
    Ok(verdicts)
}

fn judge_theme(path: &Path) -> Result<Vec<Verdict>> {
    Theme::parse(&files::read(path, theme::MAX_BYTES)?)
        .map_err(|errors| BrokenFile::new(path, errors))?;
    Ok(vec![Verdict {
        path: path.display().to_string(),
        ok: true,
        facts: None,
        errors: Vec::new(),
        warnings: Vec::new(),
    }])
}

fn judge(entry: &Entry) -> Verdict {
    let level = match entry.load() {
        Ok(level) => level,
        Err(error) => return failed(entry.label(), error),
    };
    let mut warnings = Remark::all(&World::new(level.clone()).warnings());
    let verify = |run: Run| {
        run.coins_on(level.clone()).context("its inputs do not finish the level as it is now")
    };
    let (proof, proof_coins) = match entry.proof().map(|run| run.and_then(verify)) {
        None => ("none", 0),
        Some(Ok(coins)) => ("verified", coins),
        Some(Err(why)) => {
            let mend = mend(entry)
                .map(|command| format!("; mend it with `{command}`"))
                .unwrap_or_default();
            warnings.push(Remark::general(format!("the proof is stale: {why:#}{mend}")));
            ("stale", 0)
        }
    };
    let (goal, coins) = (level.has_goal(), level.map.count(Tile::Coin));
    let facts = Some(Facts { name: level.name().into(), goal, proof, coins, proof_coins });
    Verdict { path: entry.label(), ok: true, facts, errors: Vec::new(), warnings }
}

/// The command that gives a level on disk its proof.
pub(super) fn mend(entry: &Entry) -> Option<String> {
    entry.path()?;
    Some(format!(
        "dotdash solve {} -o {}",
        quoted(Path::new(&entry.label())),
        quoted(&entry.proof_path())
    ))
}

fn failed(path: String, error: anyhow::Error) -> Verdict {
    let (errors, warnings) = match error.downcast_ref() {
        Some(BrokenFile { file, problems }) => {
            let mut errors = Remark::all(&problems.errors);
            errors.iter_mut().filter(|_| *file != path).for_each(|it| it.file = Some(file.clone()));
            (errors, Remark::all(&problems.warnings))
        }
        None => (vec![Remark::general(format!("{error:#}"))], Vec::new()),
    };
    Verdict { path, ok: false, facts: None, errors, warnings }
}

pub(super) fn report(Verdict { path, facts, errors, warnings, .. }: &Verdict) -> io::Result<()> {
    for (label, remarks) in [("error", errors), ("warning", warnings)] {
        for remark in remarks {
            match &remark.problem {
                Some(problem) => {
                    tell(&(problem.render(label, remark.file.as_ref().unwrap_or(path)) + "\n"))
                }
                None => tell(&format!("{label}: {}", remark.message)),
            }
        }
    }
    say(&match facts {
        Some(Facts { name, goal: false, .. }) => {
            format!("{path}: ok, \"{name}\", a sandbox with no goal")
        }
        Some(Facts { name, proof: "none", .. }) => format!("{path}: ok, \"{name}\", no proof"),
        Some(Facts { name, proof: "verified", coins: coins @ 1.., proof_coins, .. }) => {
            let all = counted(*coins as usize, "coin");
            format!("{path}: ok, \"{name}\", proof verified, with {proof_coins} of {all}")
        }
        Some(Facts { name, proof, .. }) => format!("{path}: ok, \"{name}\", proof {proof}"),
        None if errors.is_empty() => format!("{path}: ok, a theme"),
        None => format!("{path}: {}", counted(errors.len(), "error")),
    })
}
