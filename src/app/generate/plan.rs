//! The order of a level's pieces. One main mechanic is introduced, developed and tested, a second
//! gives a twist, and structural pieces lie between them.

use super::builder::MapBuilder;
use super::hazards::*;
use super::leaps::*;
use super::names;
use super::shapes::*;
use crate::sim::Random;

/// A piece's name, its minimum difficulty, and the function that builds it.
type Piece = (&'static str, u32, fn(&mut MapBuilder));

const GAPS: Piece = ("gaps", 1, gaps);
const SPIKES: Piece = ("spikes", 1, spikes);
const WALKERS: Piece = ("walkers", 1, walkers);
const CRUMBLES: Piece = ("crumbles", 2, crumbles);
const DASHES: Piece = ("dashes", DASH_FROM, dashes);
const CHIMNEY: Piece = ("chimney", WALL_JUMP_FROM, chimney);
const SHAPES: [Piece; 5] =
    [("tower", 1, tower), ("well", 1, well), ("fork", 1, fork), ("lock", 2, lock), CHIMNEY];

const WALL_JUMP_FROM: u32 = 3;
const DASH_FROM: u32 = 4;
const MAX_COINS: usize = 5;

/// Each theme, with the mechanics that suit it.
const THEMES: [(&str, &[Piece]); 4] = [
    ("meadow", &[GAPS, ("springs", 1, springs), WALKERS, ("ferry", 2, ferry), CRUMBLES]),
    ("cavern", &[GAPS, SPIKES, CRUMBLES, ("springs", 2, springs)]),
    ("foundry", &[("saws", 1, saws), ("lasers", 1, lasers), ("gate", 2, gate), GAPS]),
    ("cistern", &[("pools", 1, pools), ("ladders", 1, ladders), ("gate", 2, gate)]),
];

pub(super) struct Draft {
    /// The keys before `par`, and all that comes after it.
    pub head: String,
    pub body: String,
    pub theme: &'static str,
    pub pieces: Vec<&'static str>,
}

/// `outline` draws the theme, the pieces and the name; `details` draws everything else.
pub(super) fn lay_out(mut outline: Random, details: Random, difficulty: u32) -> Draft {
    let theme_index = outline.below(THEMES.len());
    let (theme, pool) = THEMES[theme_index];
    let mut two_of = |pool: &[Piece]| {
        let mut allowed = Vec::from_iter(pool.iter().copied().filter(|it| it.1 <= difficulty));
        [(); 2].map(|()| allowed.remove(outline.below(allowed.len())))
    };
    let ([mechanic, twist], [one_shape, other_shape]) = (two_of(pool), two_of(&SHAPES));
    let mut order = vec![mechanic, one_shape, mechanic, twist, other_shape, mechanic];
    // A level requires each move that its difficulty adds.
    if difficulty >= DASH_FROM {
        order.insert(2 + outline.below(4), DASHES);
    }
    if difficulty >= WALL_JUMP_FROM && order.iter().all(|piece| piece.0 != CHIMNEY.0) {
        order.insert(3 + outline.below(3), CHIMNEY);
    }
    order.extend((difficulty == 5).then_some(twist));
    let name = names::name(&mut outline, theme_index, mechanic.0);

    let mut map = MapBuilder::new(details, difficulty, theme != "meadow");
    map.sunken(2, -3);
    let x = map.ground(6);
    map.put(x + 2, map.y - 1, "@");
    let (secret_after, mut coins) = (map.random.below(order.len()), Vec::new());
    for (index, piece) in order.iter().enumerate() {
        let progress = index as f32 / (order.len() - 1) as f32;
        map.intensity = ((map.difficulty - 1) as f32 + 1.6 * progress) / 5.6;
        rest(&mut map, index > 0 && (index % 2 == 0 || difficulty < 3));
        piece.2(&mut map);
        coins.extend(map.random.pick(&map.coin_spots).copied());
        map.coin_spots.clear();
        if index == secret_after {
            secret(&mut map);
        }
    }
    while coins.len() > MAX_COINS {
        coins.remove(map.random.below(coins.len()));
    }
    coins.into_iter().for_each(|(x, y)| map.put(x, y, "o"));
    map.ground(5);
    map.slope(2);
    let x = map.ground(9);
    map.put(x + 2, map.y - 1, "F");

    let moves = [("wall_jump", WALL_JUMP_FROM), ("dash", DASH_FROM)];
    let moves = moves.into_iter().filter(|it| difficulty < it.1);
    let lacking: String = moves.map(|(name, _)| format!("{name} = false\n")).collect();
    let physics = if lacking.is_empty() { lacking } else { format!("\n[physics]\n{lacking}") };
    let head = format!("name = \"{name}\"\ntheme = \"{theme}\"\n");
    let pieces = order.iter().map(|piece| piece.0).collect();
    Draft { head, body: map.write() + &physics, theme, pieces }
}
