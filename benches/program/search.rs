//! The solver beside an earlier build, and a sweep of the generator's seeds.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::common::report;
use crate::job::{Job, OURS};
use crate::spread::spread;

/// How many seeds are made at each difficulty, and with the twists in turn.
const SEEDS: usize = 36;
const TWISTS: [&str; 7] =
    ["low-gravity", "wind", "air-jump", "ice", "darkness", "long-dash", "haste"];

/// `DOTDASH_PEER` may name a checkout of another version, with a release build in it. Its levels
/// are then solved by both.
pub fn solver(home: &Path) {
    let checkout = std::env::var("DOTDASH_PEER").ok();
    let peer = checkout.as_ref().map(|folder| format!("{folder}/target/release/dotdash"));
    if let (Some(checkout), Some(peer)) = (&checkout, &peer) {
        let (mut us, mut them) = (0.0, 0.0);
        let files =
            fs::read_dir(format!("{checkout}/levels")).unwrap().map(|it| it.unwrap().path());
        for proof in files.filter(|path| path.extension().is_some_and(|ending| ending == "run")) {
            let level = proof.with_extension("toml");
            let solve = |program| Job::best(program, home, &["solve", level.to_str().unwrap()]);
            (us, them) = (us + solve(OURS).seconds, them + solve(peer).seconds);
        }
        let figure = format!("{us:.2} s, the peer {them:.2} s, {:.2}x", them / us);
        report("solving the peer's levels", figure, "at least 2x", them >= 2.0 * us);
    }

    // A hall of ledges that takes more states than the search may keep, and a flag that is walled in.
    let ledges = format!("{}\n\n\n\n", "====    ".repeat(60)).repeat(12);
    let text = format!("###\n#F#\n###\n\n\n\n\n\n\n\n\n\n{ledges}@\n{}", "#".repeat(480));
    fs::write(home.join("hall.txt"), text).unwrap();
    let exhaust = |program| Job::run(program, home, &["solve", "hall.txt", "--budget", "600"]);
    let ours = exhaust(OURS);
    let theirs =
        peer.as_deref().map(|peer| format!(", the peer {:.0} MB", exhaust(peer).megabytes));
    let figure = format!("{:.0} MB{}", ours.megabytes, theirs.unwrap_or_default());
    report("a search at its cap", figure, "at most 150 MB", ours.megabytes <= 150.0);
}

pub fn generator(home: &Path) {
    let printed = || fs::read_to_string(home.join("out")).unwrap().parse().unwrap_or(Value::Null);
    let (mut proved, mut uses) = (0, BTreeMap::<String, usize>::new());
    let rows = [(1, false), (2, false), (3, false), (4, false), (5, false), (3, true)];
    for (row, (difficulty, has_twist)) in rows.into_iter().enumerate() {
        let mut make = |seed: usize| {
            let _ = ["made.toml", "made.run"].map(|name| fs::remove_file(home.join(name)));
            let twist =
                if has_twist { format!(" --twist {}", TWISTS[seed % 7]) } else { String::new() };
            let line = format!(
                "generate --seed {seed} --difficulty {difficulty} -o made.toml --json{twist}"
            );
            let job = Job::run(OURS, home, &Vec::from_iter(line.split(' ')));
            let facts = printed();
            Job::run(OURS, home, &["check", "made.toml", "--json"]);
            let checked = printed();
            proved += usize::from(
                checked["proof"] == "verified" && checked["proof_coins"] == facts["coins"],
            );
            let names = facts["pieces"]
                .as_array()
                .into_iter()
                .flatten()
                .chain([&facts["theme"], &facts["shape"]]);
            let names = std::collections::BTreeSet::from_iter(names.filter_map(Value::as_str));
            names.into_iter().for_each(|name| *uses.entry(name.into()).or_default() += 1);
            (job.seconds, facts)
        };
        let made: Vec<_> = (row * SEEDS..(row + 1) * SEEDS).map(&mut make).collect();
        let of = |key| spread(made.iter().filter_map(|made| made.1[key].as_f64()));
        let seconds = spread(made.iter().map(|made| made.0));
        let is_tall =
            |it: &Value| it["rows"].as_u64().map(|rows| 2 * rows) > it["columns"].as_u64();
        let tall = made.iter().filter(|made| is_tall(&made.1)).count();
        let figure = format!(
            "{seconds:.2?} s, {:.0?} columns, {:.0?} rows, par {:.0?} s, {:.0?} coins, {:.0?} attempts, {tall} tall, slack {} ms",
            of("columns"),
            of("rows"),
            of("par"),
            of("coins"),
            of("attempts"),
            of("slack_ms")[0]
        );
        report(
            &format!(
                "generating difficulty {difficulty}{}",
                if has_twist { " with a twist" } else { "" }
            ),
            figure,
            "median under 1 s",
            seconds[1] < 1.0,
        );
    }
    let total = rows.len() * SEEDS;
    report("  proved with every coin", format!("{proved} of {total}"), "all", proved == total);
    report("  levels that have each", format!("{uses:?}"), "", true);
}
