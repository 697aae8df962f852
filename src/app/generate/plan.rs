//! What goes where. A level has one idea, which is shown, developed and at last tested, a second
//! one for a twist, and between them the pieces that give it a shape.

use super::hazards::*;
use super::leaps::*;
use super::names;
use super::shapes::*;
use super::site::Site;
use crate::sim::Random;

/// Its name, the least difficulty that has it, and what lays it.
type Piece = (&'static str, u32, fn(&mut Site));

const GAPS: Piece = ("gaps", 1, gaps);
const SPIKES: Piece = ("spikes", 1, spikes);
const CRUMBLES: Piece = ("crumbles", 2, crumbles);
const DASHES: Piece = ("dashes", DASH_FROM, dashes);
const CHIMNEY: Piece = ("chimney", WALL_JUMP_FROM, chimney);
const SHAPES: [Piece; 5] =
    [("tower", 1, tower), ("well", 1, well), ("fork", 1, fork), ("lock", 2, lock), CHIMNEY];

const WALL_JUMP_FROM: u32 = 3;
const DASH_FROM: u32 = 4;
const MOST_COINS: usize = 5;

/// Each theme, with the ideas that suit it.
const WORLDS: [(&str, &[Piece]); 4] = [
    (
        "meadow",
        &[GAPS, ("springs", 1, springs), ("walkers", 1, walkers), ("ferry", 2, ferry), CRUMBLES],
    ),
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

/// `ideas` chooses what it is about, and `details` all else.
pub(super) fn lay_out(mut ideas: Random, details: Random, difficulty: u32) -> Draft {
    let world = ideas.below(WORLDS.len());
    let (theme, pool) = WORLDS[world];
    let mut two_of = |pool: &[Piece]| {
        let mut allowed: Vec<_> =
            pool.iter().copied().filter(|piece| piece.1 <= difficulty).collect();
        [(); 2].map(|()| allowed.remove(ideas.below(allowed.len())))
    };
    let ([idea, twist], [one_shape, other_shape]) = (two_of(pool), two_of(&SHAPES));
    let mut order = vec![idea, one_shape, idea, twist, other_shape, idea];
    // What a difficulty adds to the moves, it also asks for.
    if difficulty >= DASH_FROM {
        order.insert(2 + ideas.below(4), DASHES);
    }
    if difficulty >= WALL_JUMP_FROM && order.iter().all(|piece| piece.0 != CHIMNEY.0) {
        order.insert(3 + ideas.below(3), CHIMNEY);
    }
    order.extend((difficulty == 5).then_some(twist));
    let name = names::name(&mut ideas, world, idea.0);

    let mut site = Site::new(details, difficulty, theme != "meadow");
    site.sunken(2, -3);
    let x = site.ground(6);
    site.put(x + 2, site.y - 1, "@");
    let (secret_after, mut offers) = (site.random.below(order.len()), Vec::new());
    for (place, piece) in order.iter().enumerate() {
        let along = place as f32 / (order.len() - 1) as f32;
        site.heat = ((site.difficulty - 1) as f32 + 1.6 * along) / 5.6;
        rest(&mut site, place > 0 && (place % 2 == 0 || difficulty < 3));
        piece.2(&mut site);
        let perches = std::mem::take(&mut site.perches);
        offers.extend(site.random.pick(&perches).copied());
        if place == secret_after {
            secret(&mut site);
        }
    }
    while offers.len() > MOST_COINS {
        offers.remove(site.random.below(offers.len()));
    }
    offers.into_iter().for_each(|(x, y)| site.put(x, y, "o"));
    site.ground(5);
    site.slope(2);
    let x = site.ground(9);
    site.put(x + 2, site.y - 1, "F");

    let moves = [("wall_jump", WALL_JUMP_FROM), ("dash", DASH_FROM)]
        .into_iter()
        .filter(|it| difficulty < it.1);
    let lacking: String = moves.map(|(name, _)| format!("{name} = false\n")).collect();
    let physics = if lacking.is_empty() { lacking } else { format!("\n[physics]\n{lacking}") };
    let head = format!("name = \"{name}\"\ntheme = \"{theme}\"\n");
    Draft {
        head,
        body: site.write() + &physics,
        theme,
        pieces: order.iter().map(|piece| piece.0).collect(),
    }
}
