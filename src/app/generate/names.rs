use crate::sim::Random;

/// For each world, in the plan's order.
const MOODS: [&str; 4] = [
    "Dewy Moonlit Clover Windy Drowsy Thistle Amber Heather Barley Lark Foxglove Twilight",
    "Hollow Echoing Quartz Violet Sunless Dripping Amethyst Bat Glimmer Crooked Lantern Opal",
    "Cinder Molten Rusty Sooty Brass Smoking Iron Clanking Ember Midnight Copper Slag",
    "Sunken Mossy Drowned Silent Eel Murky Tidal Lily Brackish Weedy Green Forgotten",
];

/// Words for where it is and for what is done there.
pub(super) fn name(random: &mut Random, world: usize, idea: &str) -> String {
    let things = match idea {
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
    format!("{} {}", any(MOODS[world]), any(things))
}
