//! Comparing with what is kept in `tests/golden`. After a change that is meant, look at the
//! difference that `BLESS=1 cargo test golden` makes, and commit it.

use crate::level::Level;
use crate::replay::Run;
use std::fs;
use std::path::Path;

pub fn assert_golden(name: &str, found: &str) {
    assert_kept(&format!("tests/golden/{name}.txt"), found);
}

pub fn assert_kept(path: &str, found: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("BLESS").is_some() {
        return fs::write(path, found).unwrap();
    }
    let kept = fs::read_to_string(&path).unwrap_or_default();
    for (number, (kept, found)) in (1..).zip(kept.lines().zip(found.lines())) {
        assert!(kept == found, "{}:{number}\n kept {kept}\nfound {found}", path.display());
    }
    assert!(kept == found, "{} has another length", path.display());
}

/// The forgiving way through a level of the campaign, which leaves the coins alone.
pub(crate) fn route(name: &str, level: &Level) -> Run {
    let path = format!("{}/tests/data/routes/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let script = std::fs::read_to_string(path).unwrap_or_else(|_| panic!("{name} has no route"));
    Run::record(level.clone(), script.trim().parse().unwrap())
}

/// Each level of the campaign with its name, in order. `LEVEL=2-3` leaves only the names that start so.
pub(crate) fn campaign() -> Vec<(String, Level)> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap();
    let paths = std::collections::BTreeSet::from_iter(files.map(|file| file.unwrap().path()));
    let start = std::env::var("LEVEL").unwrap_or_default();
    let load = |path: &std::path::PathBuf| {
        let name = path.file_name()?.to_str()?.strip_suffix(".toml")?;
        let is_wanted = name.starts_with(char::is_numeric) && name.starts_with(&start);
        is_wanted.then(|| (name.to_owned(), Level::parse(fs::read(path).unwrap(), name).unwrap()))
    };
    let levels = Vec::from_iter(paths.iter().filter_map(load));
    assert!(levels.len() >= if start.is_empty() { 48 } else { 1 });
    levels
}
