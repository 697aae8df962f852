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
