//! What the `library` and `program` tests share.
#![allow(dead_code, unused_imports, reason = "each uses its own part")]

mod fuzz;
pub mod worlds;
#[cfg(unix)]
pub mod x_server;

use std::path::{Path, PathBuf};

pub use fuzz::{mangled, seeded};

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
