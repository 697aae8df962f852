//! A run as text.

use std::fmt;

use serde::Deserialize;
use toml_edit::{Document, Item};

use super::{CHECKSUM_EVERY, PATH_EVERY, Run, Sim};
use crate::geom::{Vec2, vec2};
use crate::level::problem::Diagnostics;
use crate::level::syntax::check_complexity;
use crate::level::{Attachment, Defaults, Level, Problem};
use crate::sim::{Script, TICK_RATE, World};
use crate::slicer::{Mode, Round};
use crate::util::encoding::decode;
use crate::util::text::{fit, wrap};

const FORMAT: i64 = 1;
pub(super) const MAX_TICKS: u32 = 24 * 3600 * TICK_RATE;
pub(crate) const MAX_BYTES: usize = 64 << 20;

/// Why a file is not a run.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// It was written by a later release.
    #[error(
        "this run is in format {0}, and this dotdash reads up to format {FORMAT}; update dotdash"
    )]
    Newer(i64),
    /// It is cut short, changed, or something else altogether.
    #[error("this run is damaged, or is not a run: {0}")]
    Damaged(String),
}

#[derive(Deserialize)]
struct Fields {
    format: i64,
    game: String,
    rules: Option<u32>,
    ticks: u32,
    inputs: String,
    path: String,
    checks: String,
    name: Option<String>,
    level: Option<String>,
    theme: Option<String>,
    music: Option<String>,
    mode: Option<String>,
    /// As text, because TOML's integers stop short of 64 bits.
    seed: Option<String>,
}

fn damaged(cause: impl fmt::Display) -> RunError {
    RunError::Damaged(fit(&cause.to_string(), 300))
}

impl Run {
    /// Reads a run from the contents of its file. [`to_string`](ToString::to_string) writes one.
    pub fn parse(contents: impl AsRef<[u8]>) -> Result<Self, RunError> {
        if contents.as_ref().len() > MAX_BYTES {
            return Err(damaged("it is larger than the limit of 64 MiB"));
        }
        let text = decode(contents.as_ref());
        let at_line = |span: Option<std::ops::Range<usize>>, message: &str| {
            let line = Problem::at(&text, span.map_or(0, |span| span.start), "").line;
            damaged(format_args!("line {line}: {message}"))
        };
        check_complexity(&text).map_err(|problem| damaged(problem.message))?;
        let document = Document::parse(text.as_str())
            .map_err(|error| at_line(error.span(), error.message()))?;
        let format = document.get("format").and_then(Item::as_integer);
        if let Some(format) = format.filter(|&format| format > FORMAT) {
            return Err(RunError::Newer(format));
        }
        let fields: Fields = toml_edit::de::from_str(&text)
            .map_err(|error| at_line(error.span(), error.message()))?;
        if fields.format != FORMAT {
            return Err(damaged(format_args!("there is no format {}", fields.format)));
        }

        let missing = |key: &str| damaged(format_args!("`{key}` is missing or wrong"));
        let (rules, ticks) = (fields.rules.unwrap_or(1), fields.ticks);
        let start = match fields.game.as_str() {
            "platformer" => {
                let physics = document.get("physics").and_then(Item::as_table_like);
                let physics = physics.ok_or_else(|| missing("physics"))?;
                let level = fields.level.ok_or_else(|| missing("level"))?;
                let name = fields.name.unwrap_or_default();
                let (mut diagnostics, mut defaults) =
                    (Diagnostics::new(&text), Defaults::default());
                if let Some(pack) = document.get("pack").and_then(Item::as_table_like) {
                    for entry in diagnostics.known_entries(pack, &Defaults::KEYS) {
                        diagnostics.default_entry(&entry, &mut defaults);
                    }
                }
                let mut level = Level::parse_with(level.as_bytes(), &name, &defaults)
                    .map_err(|error| damaged(format_args!("in its level, {error}")))?;
                level.tuning = level.tuning.legacy_defaults();
                diagnostics.tuning(physics, &mut level.tuning);
                if let Some(error) = diagnostics.errors.first() {
                    return Err(damaged(error));
                }
                for (kind, text) in Attachment::ALL.into_iter().zip([fields.theme, fields.music]) {
                    let Some(text) = text else { continue };
                    level.attach(kind, text.as_bytes()).map_err(|errors| {
                        damaged(format_args!("in its {}, {}", kind.noun(), errors[0]))
                    })?;
                }
                Sim::Platformer(World::new(level))
            }
            "slicer" => {
                let mode = fields.mode.and_then(|name| Mode::named(&name));
                let mode = mode.ok_or_else(|| missing("mode"))?;
                let seed = fields.seed.and_then(|seed| seed.parse().ok());
                Sim::Slicer(Round::with_rules(rules, mode, seed.ok_or_else(|| missing("seed"))?))
            }
            _ => return Err(missing("game")),
        };

        let script: Script = fields.inputs.parse().map_err(damaged)?;
        let found = script.ticks();
        if found != ticks || ticks > MAX_TICKS {
            let cause = format!("it claims {ticks} ticks and has inputs for {found}");
            return Err(damaged(cause + "; the limit is a day"));
        }
        let count = |every: u32| ticks.div_ceil(every) as usize + 1;
        let path = read_path(&fields.path, count(PATH_EVERY)).ok_or_else(|| missing("path"))?;
        let checksums: Option<Vec<_>> =
            fields.checks.split_whitespace().map(|hex| u32::from_str_radix(hex, 16).ok()).collect();
        let checksums = checksums.filter(|checksums| checksums.len() == count(CHECKSUM_EVERY));
        let checksums = checksums.ok_or_else(|| missing("checks"))?;
        Ok(Self { start, rules, script, path, checksums })
    }
}

/// Reads exactly `count` points from moves such as `12,40 3,0*7`.
fn read_path(text: &str, count: usize) -> Option<Vec<Vec2>> {
    let (mut path, mut at) = (Vec::new(), Vec2::ZERO);
    for word in text.split_whitespace() {
        let (step, times) = word.split_once('*').unwrap_or((word, "1"));
        let ((x, y), times) = (step.split_once(',')?, times.parse::<usize>().ok()?);
        let step = vec2(x.parse::<i32>().ok()? as f32, y.parse::<i32>().ok()? as f32);
        for _ in 0..Some(times).filter(|&times| times <= count - path.len())? {
            at = Some(at + step).filter(|at| at.abs().max_element() < 1e6)?;
            path.push(at);
        }
    }
    (path.len() == count).then_some(path)
}

fn write_path(path: &[Vec2]) -> String {
    let from = std::iter::once(&Vec2::ZERO).chain(path);
    let steps = path.iter().zip(from).map(|(to, from)| to - from);
    let steps: Vec<_> = steps.map(|step| step.to_array().map(|dots| dots as i32)).collect();
    let words = steps.chunk_by(PartialEq::eq).map(|same| match (same[0], same.len()) {
        ([x, y], 1) => format!("{x},{y}"),
        ([x, y], times) => format!("{x},{y}*{times}"),
    });
    words.collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| toml_edit::Value::from(text);
        writeln!(f, "# Watch this with `dotdash replay`.\nformat = {FORMAT}")?;
        let game = if self.level().is_some() { "platformer" } else { "slicer" };
        writeln!(f, "game = \"{game}\"\nrules = {}", self.rules)?;
        match &self.start {
            Sim::Platformer(world) => writeln!(f, "name = {}", quoted(world.level().name()))?,
            Sim::Slicer(Round { mode, seed, .. }) => {
                writeln!(f, "mode = \"{}\"\nseed = \"{seed}\"", mode.name())?
            }
        }
        writeln!(f, "ticks = {}", self.script.ticks())?;
        if let Some(level) = self.level() {
            writeln!(f, "level = {}", quoted(&level.text))?;
            for kind in Attachment::ALL {
                if let Some(text) = level.attached_text(kind) {
                    writeln!(f, "{} = {}", kind.key(), quoted(text))?;
                }
            }
            for (kind, name, _) in &level.defaults.names {
                writeln!(f, "pack.{} = {}", kind.key(), quoted(name))?;
            }
            for (key, value) in level.defaults.tuning.changed_entries() {
                writeln!(f, "pack.physics.{key} = {value}")?;
            }
            for (key, value) in level.tuning.entries() {
                writeln!(f, "physics.{key} = {value}")?;
            }
        }
        // These come last and their lengths have to agree, so a truncated file is detected.
        let checks: Vec<_> = self.checksums.iter().map(|check| format!("{check:08x}")).collect();
        let (inputs, path) = (self.script.to_string(), write_path(&self.path));
        for (key, words) in [("inputs", inputs), ("path", path), ("checks", checks.join(" "))] {
            writeln!(f, "{key} = '''\n{}\n'''", wrap(&words, 78).join("\n"))?;
        }
        Ok(())
    }
}
