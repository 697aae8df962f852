//! FNV-1a. Stored runs and saves hold its results, so it must never change. The standard library's
//! hashers make no such promise.

use crate::geom::Vec2;

#[derive(Clone, Copy, Debug)]
pub struct StableHash(u64);

impl Default for StableHash {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl StableHash {
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        self
    }

    pub fn word(&mut self, word: u32) -> &mut Self {
        self.bytes(&word.to_le_bytes())
    }

    pub fn number(&mut self, number: f32) -> &mut Self {
        // Adding zero makes -0 and 0 one value.
        self.word((number + 0.0).to_bits())
    }

    pub fn point(&mut self, point: Vec2) -> &mut Self {
        self.number(point.x).number(point.y)
    }

    #[cfg(feature = "app")]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.word(text.len() as u32).bytes(text.as_bytes())
    }

    pub fn finish(&self) -> u64 {
        self.0
    }
}
