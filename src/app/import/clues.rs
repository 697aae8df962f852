//! What a tile, an object or a layer says about itself, by its class, its properties and its name.

use super::json::{Value, number, text, truth};
use super::tables::Properties;
use super::words::{Guess, Rank, guess, has_word, is_foreign};
use crate::util::text::fit;

/// A property whose name has one of these words holds a class.
const CLASS_WORDS: &str = "type class kind tag role category behavior behaviour";
/// One whose name has one of these says nothing about what its owner is.
const OTHER_WORDS: &str = "sound sfx music image img sprite texture animation text color colour \
    drop loot content target to next destination signal when unless";

const BY_PROPERTY: &str = "by a property";

#[derive(Clone, Debug, Default)]
pub struct Clues {
    /// The names by which `--as` can pick it. The report shows the first.
    pub labels: Vec<String>,
    /// How many of those are classes and names. Properties follow.
    own_labels: usize,
    /// What its class or a property says, and which of the two.
    pub told: Option<(Guess, &'static str)>,
    /// Whether it is said not to be solid.
    pub is_open: bool,
    pub has_other_class: bool,
    pub named: Option<Guess>,
    /// What may tell if nothing else does, such as the name of its image.
    pub hint: Option<Guess>,
    /// The flags that are set on it, and that mean nothing to us.
    pub unknown: Vec<String>,
}

/// A tile's properties are about terrain. An object's are mostly about its behaviour, so there only
/// those count whose every word is known.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Tile,
    Object,
    Layer,
}

impl Clues {
    pub fn new(owner: Owner, classes: &[&str], names: &[&str], properties: &Properties) -> Self {
        let all = classes.iter().chain(names).filter(|name| !name.is_empty());
        let labels = all.map(|name| name.chars().take(200).collect()).collect();
        let mut clues = Self { labels, ..Self::default() };
        clues.own_labels = clues.labels.len();
        // Beside a class that we do not know, a name is mostly one for other objects to refer to.
        clues.has_other_class =
            owner != Owner::Layer && classes.iter().any(|class| is_foreign(class));
        clues.named =
            names.iter().find_map(|name| guess(name)).and_then(|it| match clues.has_other_class {
                true => it.is_exact.then(|| it.doubted()),
                false => Some(it),
            });
        for (key, value) in properties {
            clues.add_property(owner, key, value);
        }
        match classes.iter().find_map(|class| guess(class)) {
            Some(class) if class.rank == Rank::Material => clues.named = Some(class),
            Some(class) if class.rank == Rank::Open => clues.is_open = true,
            Some(class) => {
                // A property can make terrain more special, or a picture solid. A coin stays a coin.
                let wins = |(told, _): &(Guess, _)| match class.meaning {
                    meaning if meaning.is_nothing() => told.meaning.is('#'),
                    meaning => {
                        meaning.fills() && told.rank >= Rank::Terrain && told.is_before(class)
                    }
                };
                clues.told = clues.told.filter(wins).or(Some((class, "by its class")));
            }
            None => {}
        }
        // A door, or a thing that we do not know, is the exit if it names another map.
        let names_map = |(key, value): &(String, Value)| {
            let is_next =
                has_word(key, "next") && has_word(key, "level map") && !text(value).is_empty();
            is_next || [".tmx", ".tmj"].iter().any(|ending| text(value).ends_with(ending))
        };
        let is_door =
            clues.told.map(|it| it.0).or(clues.named).is_none_or(|it| it.meaning.is_kind("door"));
        if owner == Owner::Object && is_door && properties.iter().any(names_map) {
            clues.told = guess("exit").map(|exit| (exit, "it names another map"));
        }
        clues
    }

    fn add_property(&mut self, owner: Owner, key: &str, value: &Value) {
        let (is_tile, is_anonymous) = (owner == Owner::Tile, self.own_labels == 0);
        let by_key = guess(key).filter(|it| it.is_exact || is_tile && it.meaning.fills());
        let by_key = by_key.filter(|it| it.is_exact || !has_word(key, OTHER_WORDS));
        let is_terrain = by_key.is_some_and(|it| it.meaning.fills());
        // Some engines ask only whether a property is there.
        let flag = truth(value).or((*value == "" && (is_tile || is_terrain)).then_some(true));
        let (label, found) = match (flag, by_key.map(|it| it.rank)) {
            (Some(false), Some(Rank::Solid | Rank::Collision)) => (key, guess("passable")),
            (Some(false), Some(Rank::Open)) if !has_word(key, "sensor air") => {
                (key, guess("collides"))
            }
            (Some(false), _) => return,
            // An amount, such as an enemy's `damage` or a chest's `coins`.
            (Some(true), rank)
                if number(value).is_some()
                    && rank != Some(Rank::Open)
                    && (!is_terrain || !is_tile && rank == Some(Rank::Terrain)) =>
            {
                self.hint = self.hint.or(by_key.filter(|_| is_terrain || is_tile));
                return self.labels.extend(is_tile.then(|| fit(key, 60)));
            }
            (Some(true), _) => (key, by_key),
            (None, _) if text(value).is_empty() || text(value).contains(['.', '/']) => return,
            (None, _) if is_terrain => {
                let by_value = guess(text(value)).filter(|it| it.rank != Rank::Vague);
                let by_both = || guess(&format!("{key} {}", fit(text(value), 60)));
                (text(value), by_value.filter(|it| it.rank != Rank::Material).or_else(by_both))
            }
            (None, _) if has_word(key, OTHER_WORDS) => return,
            (None, _) if has_word(key, CLASS_WORDS) => {
                let by_value =
                    guess(text(value)).filter(|it| it.is_exact || is_tile || !it.meaning.fills());
                (text(value), by_value.or_else(|| guess("collides").filter(|_| *value == "static")))
            }
            (None, _) if is_tile || is_anonymous => {
                (text(value), guess(text(value)).filter(|it| it.is_exact))
            }
            (None, _) => return,
        };
        match found {
            Some(found) if found.rank == Rank::Open => return self.is_open = true,
            Some(found) if matches!(found.rank, Rank::Material | Rank::Decoration) => {
                self.named = self.named.or(Some(if is_tile { found } else { found.doubted() })
                    .filter(|_| is_tile || is_anonymous || flag.is_some()))
            }
            Some(found) if self.told.is_none_or(|(told, _)| found.is_before(told)) => {
                self.told = Some((found, BY_PROPERTY));
                return self.labels.insert(self.own_labels, fit(label, 60));
            }
            None if flag.is_some() => self.unknown.push(fit(key, 60)),
            _ => {}
        }
        self.labels.push(fit(label, 60));
    }

    /// Whether a property says that it is solid. Where some tiles say so, the others are not.
    pub fn is_marked_solid(&self) -> bool {
        !self.is_open && self.told.is_some_and(|it| it.0.meaning.is('#') && it.1 == BY_PROPERTY)
    }
}

/// The work of reading these properties, in steps of `Budget::WORK`.
pub fn cost(properties: &Properties) -> usize {
    properties.iter().map(|(key, value)| 40 + key.len() + text(value).len()).sum()
}
