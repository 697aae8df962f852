//! Comparing with what is kept in `tests/golden`. After a change that is meant, look at the
//! difference that `BLESS=1 cargo test golden` makes, and commit it.

use std::fs;
use std::path::Path;

pub fn assert_golden(name: &str, found: &str) {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(name).with_extension("txt");
    if std::env::var_os("BLESS").is_some() {
        return fs::write(path, found).unwrap();
    }
    let kept = fs::read_to_string(&path).unwrap_or_default();
    let line = kept.lines().zip(found.lines()).position(|(kept, found)| kept != found);
    assert!(
        kept == found,
        "{} differs, at line {:?} from 0, from this:\n{found}",
        path.display(),
        line
    );
}
