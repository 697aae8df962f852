use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::app::generate::{self, DEFAULT_DIFFICULTY, Generated, Recipe, Twist, VERSION};
use crate::app::output::{json_line, print_line, print_message, quoted};
use crate::app::store::{Day, OutputFile, Overwrite, random_seed};
use crate::level::Tile;
use crate::sim::TICK_RATE;

#[derive(clap::Args)]
pub struct Generate {
    /// The same seed and difficulty give the same level everywhere
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Today's level, with its twist
    #[arg(long, conflicts_with = "seed")]
    pub daily: bool,
    /// For --daily: a past day, or `yesterday`
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = past_day, requires = "daily", conflicts_with = "seed")]
    pub date: Option<Day>,
    /// One of the Daily's changes of rules
    #[arg(long, value_name = "NAME", conflicts_with = "daily")]
    pub twist: Option<Twist>,
    /// From 1 to 5
    #[arg(long, value_name = "N", default_value_t = DEFAULT_DIFFICULTY, value_parser = clap::value_parser!(u32).range(1..=5))]
    pub difficulty: u32,
    /// The level; its proof goes beside it, as FILE.run
    #[arg(short, long, value_name = "FILE.toml")]
    pub output: PathBuf,
    /// Replace a file that would otherwise be spared
    #[arg(long)]
    pub force: bool,
    /// Describe it in one JSON line
    #[arg(long)]
    pub json: bool,
}

pub fn past_day(text: &str) -> Result<Day, String> {
    Day::parse_past(text, Day::today())
}

pub fn generate(options: &Generate) -> Result<bool> {
    let &Generate { seed, daily, date, twist, difficulty, ref output, force, json } = options;
    let recipe = match daily {
        true => Recipe { difficulty, ..Recipe::daily(date.unwrap_or_else(Day::today).0) },
        false => Recipe { seed: seed.unwrap_or_else(random_seed), difficulty, twist },
    };
    let (seed, twist) = (recipe.seed, recipe.twist.map(Twist::name));
    let proof_path = output.with_extension("run");
    ensure!(
        proof_path != *output,
        "{} is the name of its proof; end it in .toml",
        output.display()
    );
    let level_file = OutputFile::from_argument(output, Overwrite::Nothing, force, &[])?;
    let proof_file = OutputFile::from_argument(&proof_path, Overwrite::Nothing, force, &[])?;
    let Generated { level, proof, theme, shape, pieces, slack, attempts, .. } =
        generate::generate(recipe).context("no level of this seed could be proved; try another")?;
    level_file.write(level.text.as_bytes())?;
    proof_file.write(proof.to_string().as_bytes())?;

    let (name, slack_ms, coins) =
        (level.name(), slack * 1000 / TICK_RATE, level.map.count(Tile::Coin));
    if json {
        let report = json!({
            "name": name, "seed": seed, "difficulty": difficulty, "generator": VERSION, "par": level.par,
            "columns": level.map.columns, "rows": level.map.rows, "coins": coins, "theme": theme, "pieces": pieces,
            "slack_ms": slack_ms, "attempts": attempts, "shape": shape, "twist": twist,
        });
        json_line(&mut io::stdout(), &report)?;
    } else {
        let file = output.display();
        let twist = twist.map(|name| format!(" and {name}")).unwrap_or_default();
        print_line(&format!(
            "{file}: \"{name}\", seed {seed}, difficulty {difficulty}{twist}, proved with {coins} coins and {slack_ms} ms of slack"
        ))?;
        print_message(&format!("Play it with `dotdash play {}`.", quoted(output)));
    }
    Ok(true)
}
