use super::sparse::SparseMap;
use crate::object::Rgb;

/// The keys that the player carries: how many of each colour.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeyRing(SparseMap<(Option<Rgb>, u32)>);

fn color_id(color: Option<Rgb>) -> u32 {
    color.map_or(0, |[red, green, blue]| u32::from_be_bytes([1, red, green, blue]))
}

impl KeyRing {
    pub fn count(&self, color: Option<Rgb>) -> u32 {
        self.0.get(color_id(color)).map_or(0, |entry| entry.1)
    }

    pub fn add(&mut self, color: Option<Rgb>) {
        self.0.set(color_id(color), (color, self.count(color) + 1));
    }

    /// Returns whether there was a key to take.
    pub fn take(&mut self, color: Option<Rgb>) -> bool {
        let remaining = self.count(color).checked_sub(1);
        remaining.map(|count| self.0.set(color_id(color), (color, count))).is_some()
    }

    /// The colour of each key.
    pub fn colors(&self) -> impl Iterator<Item = Option<Rgb>> {
        self.0.iter().flat_map(|(_, (color, count))| std::iter::repeat_n(color, count as usize))
    }
}
