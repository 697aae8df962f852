//! Guesses a tile or an object from the name of a layer, a class or an entity.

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

/// Words, and the letter or the kind that they stand for. Where a name has several, the earliest row wins.
#[rustfmt::skip]
const WORDS: [(&str, &str); 27] = [
    ("bg background backdrop decor decoration deco shadow parallax foreground fg overlay sky cloud", "none"),
    ("checkpoint savepoint respawn", "C"),
    ("secret falsewall fakewall", "$"),
    ("oneway plank bridge semisolid jumpthrough", "="),
    ("spikedown", "v"), ("spikeleft", "<"), ("spikeright", ">"), ("slopedown", "\\"),
    ("spike lava acid hazard trap thorn danger", "^"),
    ("slope ramp", "/"),
    ("ladder rope vine", "H"),
    ("water liquid pool", "~"),
    ("exit goal finish flag end", "F"),
    ("coin gem diamond collectible collectable treasure chest pickup", "o"),
    ("enemy enemie mob monster slime blob goblin skeleton", "walker"),
    ("player hero start spawn", "@"),
    ("crumbling breakable fragile", "crumble"),
    ("trampoline bouncer jumppad", "spring"),
    ("lever button", "switch"),
    ("gate", "door"),
    ("sawblade buzzsaw", "saw"),
    ("turret cannon", "sentry"),
    ("ghost bat", "chaser"),
    ("note hint", "sign"),
    ("lift elevator movingplatform mover", "platform"),
    ("platform", "#"),
    ("solid wall dirt stone rock ground floor collision collider terrain block brick grass ice sand earth", "#"),
];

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

    pub fn guess(name: &str) -> Option<Self> {
        let words = words(name);
        let singular = |word: &String| word.strip_suffix('s').unwrap_or(word).to_owned();
        let pairs = words.windows(2).map(|pair| singular(&pair[0]) + &singular(&pair[1]));
        let all: Vec<_> =
            words.iter().flat_map(|word| [word.clone(), singular(word)]).chain(pairs).collect();
        let has = |word: &str| all.iter().any(|own| own == word);
        // A layer of "platforms" is nearly always ground.
        let kind = KINDS.iter().copied().find(|kind| has(kind.name) && kind.name != "platform");
        match WORDS.iter().find(|row| row.0.split(' ').any(has)) {
            Some((_, "none")) => Some(Self::Nothing),
            Some((_, "#" | "@")) | None if kind.is_some() => kind.map(Self::Object),
            row => Self::named(row?.1),
        }
    }

    /// A tile's own name comes before its layer's guess, unless the layer is decoration.
    pub fn guess_in_layer(name: &str, layer: Option<Self>) -> Option<Self> {
        Self::guess(name).filter(|_| !matches!(layer, Some(Self::Nothing))).or(layer)
    }

    /// Whether an object with this meaning fills its whole area with the tile.
    pub fn fills(self) -> bool {
        matches!(self, Self::Letter(letter) if "#=^v<>H~$".contains(letter))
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

/// The words of a name in lower case, split at punctuation, digits and capitals.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in [' '].into_iter().chain(name.chars()).zip(name.chars().take(200)) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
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
