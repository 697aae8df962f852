//! Trees, stones and lamps, which have no part in the rules.

use super::Twist;
use super::dice::Dice;
use super::layout::Layout;
use super::object::Object;
use super::plan::Plan;
use super::style::Theme;
use super::terrain::{Cell, Terrain};
use crate::sim::Random;

/// The least columns between two pictures on one floor.
const SPACING: i32 = 7;

/// `objects` are those that are in the level already, which scenery keeps clear of.
pub(super) fn scenery(
    plan: &Plan,
    layout: &Layout,
    terrain: &Terrain,
    objects: &[Object],
    random: &mut Random,
) -> Vec<Object> {
    let (theme, is_dark) = (plan.style.theme, plan.recipe.twist == Some(Twist::Darkness));
    let mut added = Vec::<Object>::new();
    for (index, landing) in layout.landings.iter().enumerate() {
        let mut rooms = layout.rooms.iter().zip(&layout.roofs);
        let is_indoors =
            rooms.any(|(room, &has_roof)| has_roof && [room.from, room.to].contains(&index));
        let tile = (landing.x, landing.y - 6);
        // In the cavern the player has a lantern.
        if is_dark
            || (is_indoors
                && theme != Theme::Cavern
                && terrain.get(tile) == Cell::Open
                && random.chance(0.6))
        {
            let mut lamp = Object::in_tile("lamp", tile);
            lamp.set("radius", 28);
            added.push(lamp);
        }
    }
    for (x, y) in terrain.tiles() {
        let is_clear = |height: i32| {
            (x - 1..=x + 1).all(|x| {
                terrain.get((x, y + 1)) == Cell::Rock
                    && (0..height).all(|up| terrain.get((x, y - up)).letter() == ' ')
            })
        };
        if !is_clear(3) || !random.chance(if theme.is_green() { 0.12 } else { 0.04 }) {
            continue;
        }
        let mut decor = Object::in_tile("decor", (x, y));
        let mut places = objects.iter().chain(&added).flat_map(|object| &object.places);
        if places.all(|place| (*place - decor.places[0]).abs().max_element() >= SPACING as f32) {
            let sprite = match theme {
                Theme::Orchard if is_clear(7) => random.one_of(["tree", "tree", "bush"]),
                Theme::Meadow if is_clear(7) => random.one_of(["tree", "bush", "stone"]),
                Theme::Meadow | Theme::Orchard | Theme::Cistern => random.one_of(["bush", "stone"]),
                Theme::Cavern | Theme::Foundry => "stone",
            };
            decor.set_text("sprite", sprite).set("flip", random.chance(0.5));
            added.push(decor);
        }
    }
    added
}
