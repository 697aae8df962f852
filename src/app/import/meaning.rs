//! What a tile or an object of another editor becomes.

use crate::level::{LEGEND, Tile};
use crate::object::{KINDS, Kind};

#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// A tile's letter, or `@`.
    Letter(char),
    Object(Kind),
    Nothing,
}

pub const SOLID: Meaning = Meaning::Letter('#');

impl Meaning {
    /// Parses the value of `--as`: a letter of the map, the name of a tile or a kind, or `none`.
    pub fn named(name: &str) -> Option<Self> {
        let (lower, mut letters) = (name.to_lowercase(), name.chars());
        let letter = letters.next().filter(|_| letters.next().is_none());
        let upper = letter.map(|letter| letter.to_ascii_uppercase());
        let is_match =
            |kind: &Kind| kind.name == lower || (upper.is_some() && kind.letter == upper);
        let tile = LEGEND.iter().find(|entry| entry.2 == lower).map(|entry| entry.0);
        match (tile.or(letter.and_then(Tile::from_letter)), &*lower) {
            (Some(Tile::Empty), _) | (_, "" | "none") => Some(Self::Nothing),
            (Some(tile), _) => Some(Self::Letter(tile.letter())),
            (_, "@" | "start") => Some(Self::Letter('@')),
            (_, "goal" | "flag") => Some(Self::Letter('F')),
            _ => KINDS.iter().copied().find(is_match).map(Self::Object),
        }
    }

    pub fn is(self, letter: char) -> bool {
        matches!(self, Self::Letter(own) if own == letter)
    }

    pub fn is_nothing(self) -> bool {
        matches!(self, Self::Nothing)
    }

    pub fn is_kind(self, name: &str) -> bool {
        matches!(self, Self::Object(kind) if kind.name == name)
    }

    /// Whether this is one of `letters`.
    pub fn is_among(self, letters: &str) -> bool {
        matches!(self, Self::Letter(letter) if letters.contains(letter))
    }

    /// Whether this is terrain, which fills the whole area of a tile or an object.
    pub fn fills(self) -> bool {
        self.is_among("#=/\\^v<>H~$")
    }

    pub fn is_box(self) -> bool {
        matches!(self, Self::Object(kind) if kind.is_box)
    }

    pub fn describe(self) -> String {
        match self {
            Self::Letter('@') => "the start `@`".into(),
            Self::Letter(letter) => {
                let tile = Tile::from_letter(letter).unwrap_or_default();
                format!("{} `{letter}`", LEGEND[tile as usize].2)
            }
            Self::Object(kind) => kind.name.into(),
            Self::Nothing => "left out".into(),
        }
    }
}

/// A name that is safe for a file.
pub fn slug(name: &str) -> String {
    let parts = name.split(|letter: char| !letter.is_alphanumeric());
    let joined = Vec::from_iter(parts.filter(|part| !part.is_empty())).join("-").to_lowercase();
    let slug: String = joined.chars().rev().take(60).collect();
    match slug.chars().rev().collect::<String>() {
        slug if slug.is_empty() || slug == "pack" => format!("{slug}level"),
        slug => slug,
    }
}
