//! Seeded properties, for the tests inside the crate as well as those beside it.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Seeded, so that a failure can be had again. `FUZZ=N` takes another seed, and N times the cases.
pub fn seeded(cases: u32) -> Config {
    let effort = std::env::var("FUZZ").ok().and_then(|times| times.parse().ok()).unwrap_or(1_u32);
    let rng_seed = RngSeed::Fixed(2025 + u64::from(effort));
    Config { cases: cases * effort, rng_seed, failure_persistence: None, ..Config::default() }
}

/// A file with a few bytes changed, dropped or repeated.
pub fn mangled(text: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), prop::sample::select(b"0123456789-.e[]\"'\n=\\#".to_vec())];
    prop::collection::vec((0..text.len() - 12, 0..4_usize, byte, 0..7_usize), 1..4).prop_map(
        move |edits| {
            let mut bytes = text.as_bytes().to_vec();
            for (at, dropped, byte, times) in edits {
                bytes.splice(at..at + dropped, vec![byte; times]);
            }
            bytes
        },
    )
}
