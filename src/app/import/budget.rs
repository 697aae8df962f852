//! Limits on the memory and the time that a map can take. A small file can ask for much of both.

use anyhow::{Context, Result};

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    left: usize,
    refusal: &'static str,
}

impl Budget {
    /// For a map and the files that it names, in values. One takes at most 90 bytes.
    pub const MEMORY: Self = Self {
        left: 16_000_000,
        refusal: "it holds more than the limit of 16,000,000 values; a layer in base64 counts as one",
    };
    /// What an XML element or a JSON object counts for.
    pub const OBJECT: usize = 8;

    /// What is kept about one tile of a set, beyond its part of the file.
    pub const TILE: usize = 16;

    /// For one level, in steps that take about as long as drawing a tile.
    pub const WORK: Self = Self {
        left: 100_000_000,
        refusal: "its layers and objects together are beyond the limit of 100,000,000 tiles",
    };

    pub fn spend(&mut self, amount: usize) -> Result<()> {
        self.left = self.left.checked_sub(amount).context(self.refusal)?;
        Ok(())
    }
}
