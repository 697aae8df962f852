use super::style::Theme;
use crate::sim::Random;

/// A level's name: an adjective for its theme, and one of `nouns`.
pub(super) fn name(random: &mut Random, theme: Theme, nouns: &'static str) -> String {
    let adjectives = match theme {
        Theme::Meadow => {
            "Dewy Moonlit Clover Windy Drowsy Thistle Amber Heather Barley Lark Foxglove Twilight"
        }
        Theme::Cavern => {
            "Hollow Echoing Quartz Violet Sunless Dripping Amethyst Bat Glimmer Crooked Lantern Opal"
        }
        Theme::Foundry => {
            "Cinder Molten Rusty Sooty Brass Smoking Iron Clanking Ember Midnight Copper Slag"
        }
        Theme::Cistern => {
            "Sunken Mossy Drowned Silent Eel Murky Tidal Lily Brackish Weedy Green Forgotten"
        }
        Theme::Orchard => {
            "Russet Quince Windfall Cider Blossom Damson Pippin Ripe Wasp Harvest Medlar Golden"
        }
    };
    let mut any = |words: &'static str| {
        random.pick(&Vec::from_iter(words.split(' '))).copied().unwrap_or_default()
    };
    format!("{} {}", any(adjectives), any(nouns))
}
