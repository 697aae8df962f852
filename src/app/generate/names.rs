use crate::sim::Random;

/// Adjectives for each theme, in the order of `plan::THEMES`.
const ADJECTIVES: [&str; 4] = [
    "Dewy Moonlit Clover Windy Drowsy Thistle Amber Heather Barley Lark Foxglove Twilight",
    "Hollow Echoing Quartz Violet Sunless Dripping Amethyst Bat Glimmer Crooked Lantern Opal",
    "Cinder Molten Rusty Sooty Brass Smoking Iron Clanking Ember Midnight Copper Slag",
    "Sunken Mossy Drowned Silent Eel Murky Tidal Lily Brackish Weedy Green Forgotten",
];

/// A level's name: an adjective for its theme and a noun for its main mechanic.
pub(super) fn name(random: &mut Random, theme: usize, mechanic: &str) -> String {
    let nouns = match mechanic {
        "gaps" => "steps stones leaps pillars strides",
        "springs" => "bounce heights vault launch capers",
        "walkers" => "burrows patrol hollows pasture warren",
        "ferry" => "crossing passage shuttle ford drift",
        "crumbles" => "ruin scree biscuit bridge rubble",
        "spikes" => "teeth thorns needles jaws briars",
        "saws" => "mill wheels lathe cutters grind",
        "lasers" => "beams curtain watch glare grating",
        "gate" => "dash sluice shutters errand curfew",
        "pools" => "baths plunge sump lagoon deeps",
        _ => "rungs rigging scaffold ropes gantry",
    };
    let mut any = |words: &'static str| {
        random.pick(&Vec::from_iter(words.split(' '))).copied().unwrap_or_default()
    };
    format!("{} {}", any(ADJECTIVES[theme]), any(nouns))
}
