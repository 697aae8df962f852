//! Which layers count, and which of them are the ground.

use super::clues::Clues;
use super::mapping::Mapping;
use super::meaning::Meaning;
use super::words::{Guess, Rank, has_word, words};
use crate::util::text::fit;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Contents {
    Tiles,
    /// An IntGrid of LDtk.
    Values,
    Objects,
    /// An image, or nothing at all.
    #[default]
    Other,
}

/// What the objects of a layer are, at a glance.
#[derive(Clone, Copy, Default)]
pub struct Objects {
    /// Some are shapes with no name.
    pub has_plain: bool,
    pub has_solid: bool,
    /// None has a name that we know.
    pub are_unknown: bool,
}

#[derive(Clone, Default)]
pub struct Layer {
    pub name: String,
    pub contents: Contents,
    pub clues: Clues,
    pub is_far: bool,
    pub is_hidden: bool,
    pub objects: Objects,
    /// Whether another layer is more likely the ground, though this one's name speaks of ground too.
    pub has_rival: bool,
    /// What `--as` makes of it.
    pub chosen: Option<Meaning>,
    /// Whether things that say nothing of themselves are taken to be solid.
    pub is_ground: bool,
    /// Why its name does not make it solid, as it otherwise would.
    pub only_a_picture: Option<&'static str>,
}

/// Settles which layers are left out, and which are ground, by comparing them.
pub fn settle(layers: &mut [&mut Layer], mapping: &mut Mapping) {
    let count = |layers: &[&mut Layer], test: &dyn Fn(&Layer) -> bool| {
        layers.iter().filter(|it| !it.is_far && it.contents != Contents::Other && test(it)).count()
    };
    let has_cells = |it: &Layer| matches!(it.contents, Contents::Tiles | Contents::Values);
    let is_behind = |it: &Layer| it.clues.told.is_none() && it.rank() == Some(Rank::Far);
    let has_front = count(layers, &|it| has_cells(it) && !is_behind(it)) > 0;
    let shows_ground = count(layers, &|it| !it.is_hidden && it.says_ground()) > 0;
    let is_telling = |it: &Layer| it.counts() && (!it.objects.are_unknown || it.guess().is_some());
    let shown = [Contents::Tiles, Contents::Values, Contents::Objects]
        .map(|kind| count(layers, &|it| is_telling(it) && it.contents == kind) > 0);
    for layer in layers.iter_mut() {
        layer.is_far |= is_behind(layer) && (has_front || !has_cells(layer));
        // Authors hide the layers that the game never draws, and those may be all that counts.
        let is_needed = layer.is_collision() || !shows_ground && layer.says_ground();
        layer.is_hidden &= !is_needed && shown.get(layer.contents as usize) != Some(&false);
        if let Some(chosen) = mapping.override_for(&layer.clues.labels) {
            (layer.chosen, layer.is_far, layer.is_hidden) = (chosen, false, false);
        }
    }
    let is_plain = |it: &Layer| it.guess().is_none() && it.chosen.is_none() && !it.is_hidden;
    let has_solids = count(layers, &|it| it.counts() && it.objects.has_solid) > 0;
    let is_last_resort =
        |it: &Layer| has_cells(it) && !it.is_hidden && it.chosen.is_none() && !has_solids;
    let candidates: [&dyn Fn(&Layer) -> bool; 5] = [
        &|it| is_plain(it) && it.contents == Contents::Values,
        &|it| is_plain(it) && it.contents == Contents::Tiles,
        &|it| is_last_resort(it) && has_word(&it.name, "foreground fg"),
        &|it| is_plain(it) && it.objects.has_plain,
        &|it| is_last_resort(it) && is_behind(it),
    ];
    let has_ground = count(layers, &|it| !it.is_hidden && it.says_ground()) > 0;
    let best = candidates.into_iter().find(|test| !has_ground && count(layers, *test) > 0);
    let has_collision = count(layers, &|it| it.counts() && it.is_collision()) > 0;
    let is_platforms = |it: &Layer| has_word(&it.name, "platform");
    let has_other = count(layers, &|it| it.counts() && it.says_ground() && !is_platforms(it)) > 0;
    for layer in layers {
        layer.has_rival = has_collision && has_cells(layer) || has_other && is_platforms(layer);
        if has_collision
            && layer.contents == Contents::Values
            && layer.rank() == Some(Rank::Material)
        {
            layer.only_a_picture = Some("the collision layer counts instead");
        }
        let is_main = matches!(&*words(&layer.name).concat(), "main" | "level" | "map" | "world");
        layer.is_ground = best.is_some_and(|test| test(layer)) || is_main && has_cells(layer);
    }
}

impl Layer {
    pub fn new(name: &str, contents: Contents, clues: Clues) -> Self {
        Self { name: fit(name, 40), contents, clues, ..Self::default() }
    }

    fn guess(&self) -> Option<Guess> {
        self.clues.told.map(|it| it.0).or(self.clues.named)
    }

    pub fn rank(&self) -> Option<Rank> {
        self.guess().map(|it| it.rank)
    }

    fn says_ground(&self) -> bool {
        let own = self.guess().filter(|_| !self.clues.is_open).map(|it| it.meaning);
        self.chosen.or(own).is_some_and(|it| it.is('#'))
    }

    /// Whether it is there for the game's physics, and not for the eye.
    pub fn is_collision(&self) -> bool {
        let is_named = self.rank() == Some(Rank::Collision) || has_word(&self.name, "solid");
        self.says_ground() && (is_named || self.clues.told.is_some())
    }

    /// Whether it can hold terrain.
    pub fn counts(&self) -> bool {
        let meaning = self.chosen.or(self.guess().map(|it| it.meaning));
        !self.is_far && !self.is_hidden && !meaning.is_some_and(Meaning::is_nothing)
    }
}
