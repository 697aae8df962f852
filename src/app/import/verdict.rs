//! What each thing in a layer becomes, and why.

use super::clues::Clues;
use super::layer::Layer;
use super::mapping::{Concern, Mapping};
use super::meaning::{Meaning, SOLID};
use super::words::{Guess, Rank, has_word};
use crate::util::text::fit;

/// What the collision shapes and the `solid` properties of a tile set say about one of its tiles.
#[derive(Clone, Copy, PartialEq)]
pub enum Collision {
    Shaped,
    /// Other tiles of its set are marked as solid, and it is not.
    Unmarked,
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Verdict {
    pub meaning: Meaning,
    pub concern: Concern,
    reason: &'static str,
    pub is_chosen: bool,
    /// Whether only a name speaks for it, and not one such as "collision".
    pub is_by_name: bool,
}

impl Verdict {
    fn new(meaning: Meaning, concern: Concern, reason: &'static str) -> Self {
        Self { meaning, concern, reason, is_chosen: false, is_by_name: false }
    }

    pub fn left_out(concern: Concern, reason: &'static str) -> Self {
        Self::new(Meaning::Nothing, concern, reason)
    }

    fn from_guess(guess: Guess, reason: &'static str) -> Self {
        match guess {
            _ if guess.meaning.is_nothing() => Self::left_out(Concern::Detail, reason),
            Guess { is_exact: true, .. } => Self::new(guess.meaning, Concern::None, reason),
            _ => Self::new(guess.meaning, Concern::Guessed, "a guess from one word"),
        }
    }
}

impl Layer {
    /// What a thing in this layer becomes. `is_plain` is false for one that is never ground by
    /// default: an object that has a name or a picture.
    pub fn decide(
        &self,
        own: &Clues,
        collision: Collision,
        is_plain: bool,
        mapping: &mut Mapping,
    ) -> Verdict {
        if let Some(meaning) = mapping.override_for(&own.labels).unwrap_or(self.chosen) {
            return Verdict { is_chosen: true, ..Verdict::new(meaning, Concern::None, "") };
        } else if self.is_far {
            return Verdict::left_out(Concern::Detail, "it is far behind or in front");
        } else if self.is_hidden {
            return Verdict::left_out(
                Concern::Dropped,
                "it is hidden; `--as 'LAYER=auto'` reads it",
            );
        }
        let by_layer = self.clues.told.map(|it| (it.0, "by its layer's property"));
        let by_layer_name = self.clues.named.map(|it| (it, "by its layer's name"));
        let is_decoration = by_layer_name
            .is_some_and(|it| it.0.meaning.is_nothing() && it.0.rank != Rank::Open)
            && !self.is_ground;
        let by_name = own.named.filter(|_| !is_decoration).map(|it| (it, "by its name"));
        // A layer of "spawn points" holds more than the player's.
        let by_layer_name = by_layer_name
            .filter(|it| !(self.is_ground || own.has_other_class && it.0.meaning.is('@')));
        let by_layer_name = by_layer_name.map(|(it, reason)| {
            (if it.meaning.is('@') && !is_plain { it.doubted() } else { it }, reason)
        });
        // "It collides" leaves open what with: a tile that does so in the layer "Lava" is lava.
        let weaker = || [by_layer, by_name, by_layer_name].into_iter().flatten();
        let special = weaker().find(|it| !it.0.meaning.is('#') && !it.0.meaning.is_nothing());
        let collides = |reason| match special {
            Some((guess, reason)) => Verdict::from_guess(guess, reason),
            None if is_decoration => {
                Verdict::new(SOLID, Concern::Guessed, "it collides, despite its layer's name")
            }
            None => Verdict::new(SOLID, Concern::None, reason),
        };
        let is_own = own.told.is_some() || collision == Collision::Shaped;
        let verdict = match (own.told, weaker().next(), own.hint) {
            (Some((guess, reason)), ..) if guess.rank == Rank::Collision => collides(reason),
            (Some((guess, reason)), ..) => Verdict::from_guess(guess, reason),
            _ if collision == Collision::Shaped => collides("by its collision shape"),
            _ if by_layer.is_some_and(|it| it.0.meaning.is('#')) => {
                collides("by its layer's property")
            }
            (_, Some((guess, reason)), _) => {
                Verdict { is_by_name: !self.is_collision(), ..Verdict::from_guess(guess, reason) }
            }
            (.., Some(hint)) if !own.has_other_class => {
                Verdict::new(hint.meaning, Concern::Guessed, "a guess from its image or a number")
            }
            _ if self.is_ground && is_plain => Verdict {
                is_by_name: true,
                ..Verdict::new(SOLID, Concern::Guessed, "a guess, as nothing tells")
            },
            _ => Verdict::left_out(Concern::Dropped, "nothing says what it is"),
        };
        let is_solid = verdict.meaning.is_among("#/\\");
        let is_platform = own.labels.first().is_some_and(|name| has_word(name, "platform"));
        match self.only_a_picture {
            _ if own.is_open && (is_solid || verdict.meaning.is_nothing()) => {
                Verdict::left_out(Concern::None, "it is not solid, by a property")
            }
            _ if is_own || !is_solid && !verdict.meaning.is_nothing() => verdict,
            _ if self.clues.is_open => Verdict::left_out(Concern::None, "its layer is not solid"),
            _ if collision == Collision::Unmarked && is_solid => {
                Verdict::left_out(Concern::Dropped, "its tile set marks other tiles as solid")
            }
            Some(reason) if verdict.is_by_name && is_solid => {
                Verdict::left_out(Concern::Dropped, reason)
            }
            _ if is_solid
                && (is_platform || verdict.is_by_name && self.has_rival && own.named.is_none()) =>
            {
                Verdict {
                    concern: Concern::Guessed,
                    reason: "a guess; it may be a picture, or one-way",
                    ..verdict
                }
            }
            _ => verdict,
        }
    }

    /// Notes what `count` things became. `noun` is a word such as "tiles".
    pub fn report(
        &self,
        noun: &str,
        own: &Clues,
        verdict: Verdict,
        count: usize,
        mapping: &mut Mapping,
    ) {
        let Verdict { meaning, concern, reason, .. } = verdict;
        let label = own.labels.first().map(|label| fit(label, 40));
        let is_skipped = !self.counts() && meaning.is_nothing() && !verdict.is_chosen;
        let what = match &label {
            _ if is_skipped => format!("layer \"{}\"", self.name),
            Some(label) => format!("layer \"{}\", {noun} \"{label}\"", self.name),
            None => format!("layer \"{}\", {noun}", self.name),
        };
        let became = match reason {
            "" => meaning.describe(),
            _ => format!("{}: {reason}", meaning.describe()),
        };
        mapping.note(concern, &what, &became, count);
        if meaning.fills() && !verdict.is_chosen {
            for flag in own.unknown.iter().chain(&self.clues.unknown).take(8) {
                mapping.note(
                    Concern::Detail,
                    &format!("property \"{flag}\" of {noun}"),
                    "left out",
                    count,
                );
            }
        }
        if mapping.likely_exit.is_none() && (meaning.is_nothing() || meaning.is_kind("door")) {
            let is_exit = |name: &&String| {
                has_word(name, "door portal teleport teleporter warp next win transition")
            };
            mapping.likely_exit = own.labels.iter().chain([&self.name]).find(is_exit).cloned();
        }
    }
}
