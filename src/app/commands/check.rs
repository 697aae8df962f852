use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use crate::app::output::tell;
use crate::app::output::{json_line, quoted, say};
use crate::app::store::library::{self, BrokenLevel, Entry};
use crate::app::store::{Home, files};
use crate::level::{Level, Problem};
use crate::sim::World;

#[derive(Serialize)]
struct Verdict {
    path: String,
    ok: bool,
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
        let entries = if path.is_dir() {
            library::in_folder(path)
        } else {
            library::find(home, path).map(|entry| vec![entry])
        };
        let entries = entries.and_then(|entries| match entries.is_empty() {
            true => Err(anyhow::anyhow!("there are no .toml or .txt files in {}", path.display())),
            false => Ok(entries),
        });
        let verdicts = match entries {
            Ok(entries) => entries.iter().map(judge).collect(),
            Err(error) => vec![failed(path.display().to_string(), error)],
        };
        for verdict in verdicts {
            all_ok &= verdict.ok;
            if json { json_line(&mut io::stdout(), &verdict)? } else { report(&verdict)? }
        }
    }
    Ok(all_ok)
}

fn judge(entry: &Entry) -> Verdict {
    if let Some(path) = entry.path().filter(|path| library::is_theme(path)) {
        return match entry.contents().and_then(|bytes| Ok(library::parse_theme(&bytes, path)?)) {
            Ok(_) => Verdict {
                path: entry.label(),
                ok: true,
                facts: None,
                errors: Vec::new(),
                warnings: Vec::new(),
            },
            Err(error) => failed(entry.label(), error),
        };
    }
    let level = match entry.load() {
        Ok(level) => level,
        Err(error) => return failed(entry.label(), error),
    };
    let mut warnings = Remark::all(&World::new(level.clone()).warnings());
    let proof = match entry.path().and_then(|path| Some((path, proof_of(path)?))) {
        None => "none",
        Some((path, proof)) => match verify(&proof, &level) {
            Ok(()) => "verified",
            Err(why) => {
                let mend = format!("dotdash solve {} -o {}", quoted(path), quoted(&proof));
                warnings.push(Remark::general(format!(
                    "the proof is stale: {why:#}; mend it with `{mend}`"
                )));
                "stale"
            }
        },
    };
    let facts = Some(Facts { name: level.name().into(), goal: level.has_goal(), proof });
    Verdict { path: entry.label(), ok: true, facts, errors: Vec::new(), warnings }
}

fn proof_of(level: &Path) -> Option<PathBuf> {
    ["run", "RUN", "Run"]
        .map(|ending| level.with_extension(ending))
        .into_iter()
        .find(|proof| proof.is_file())
}

fn verify(proof: &Path, level: &Level) -> Result<()> {
    anyhow::ensure!(
        files::read_run(proof)?.proves(level.clone()),
        "its inputs do not finish the level as it is now"
    );
    Ok(())
}

fn failed(path: String, error: anyhow::Error) -> Verdict {
    let (errors, warnings) = match error.downcast_ref() {
        Some(BrokenLevel { file, problems }) => {
            let mut errors = Remark::all(&problems.errors);
            errors.iter_mut().filter(|_| *file != path).for_each(|it| it.file = Some(file.clone()));
            (errors, Remark::all(&problems.warnings))
        }
        None => (vec![Remark::general(format!("{error:#}"))], Vec::new()),
    };
    Verdict { path, ok: false, facts: None, errors, warnings }
}

fn report(Verdict { path, facts, errors, warnings, .. }: &Verdict) -> io::Result<()> {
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
        Some(Facts { name, proof, .. }) => format!("{path}: ok, \"{name}\", proof {proof}"),
        None if errors.is_empty() => format!("{path}: ok, a theme"),
        None => {
            format!("{path}: {} error{}", errors.len(), if errors.len() == 1 { "" } else { "s" })
        }
    })
}
