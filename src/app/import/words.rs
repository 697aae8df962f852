//! Guesses a meaning from the words in a name.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::meaning::Meaning;

/// How telling a word is. Of two in a name the earlier rank decides: a "killing floor" is no floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Behind the level.
    Far,
    Decoration,
    /// A special kind of terrain. Of two, the earlier row decides.
    Terrain,
    /// Of two, the later word decides, as in "exit sign". It beats terrain before it: "lava monster".
    Thing,
    /// What often only carries a thing, as in "exit door" and "checkpoint flag".
    Carrier,
    /// Not solid.
    Open,
    Solid,
    /// It can be touched, whatever it is.
    Collision,
    /// Usually solid, but a tuft of grass is not.
    Material,
    Vague,
}

/// Words, or pairs of them, and the letter or the kind that they stand for. A kind is guessed only
/// if it is here: other games' crates and fruit are seldom what ours are.
#[rustfmt::skip]
const WORDS: [(Rank, &str, &str); 42] = [
    (Rank::Far, "bg background backdrop parallax back behind distant", "none"),
    (Rank::Decoration, "decor decoration decorative deco shadow shading foreground fg overlay scenery", "none"),
    (Rank::Terrain, "secret falsewall fakewall", "$"),
    (Rank::Terrain, "spikedown", "v"), (Rank::Terrain, "spikeleft", "<"), (Rank::Terrain, "spikeright", ">"),
    (Rank::Terrain, "spike lava acid hazard hazardous trap thorn danger dangerous kill killing killer death deadly lethal \
        damage damaging hurt harm harmful poison toxic respawnplayer", "^"),
    (Rank::Terrain, "ladder rope vine climb climbable climbing", "H"),
    (Rank::Terrain, "oneway plank bridge semisolid jumpthrough jumpthru passthrough dropthrough fallthrough \
        toponly solidtop collisiontop collidetop", "="),
    (Rank::Terrain, "slopedown", "\\"), (Rank::Terrain, "slope ramp", "/"),
    (Rank::Terrain, "water liquid pool swim swimmable", "~"),
    (Rank::Thing, "camera sound music sfx particle blocklight blocksight deadend", "none"),
    (Rank::Thing, "checkpoint savepoint respawn", "C"),
    (Rank::Thing, "exit goal finish levelend nextlevel", "F"),
    (Rank::Thing, "coin gem diamond treasure chest", "o"),
    (Rank::Thing, "walker enemy enemie mob monster slime blob goblin skeleton", "walker"),
    (Rank::Thing, "startflag startdoor", "@"),
    (Rank::Thing, "crumble crumbling breakable fragile fallingplatform", "crumble"),
    (Rank::Thing, "spring trampoline bouncer jumppad", "spring"),
    (Rank::Thing, "switch lever button", "switch"),
    (Rank::Thing, "saw sawblade buzzsaw", "saw"),
    (Rank::Thing, "sentry turret cannon", "sentry"),
    (Rank::Thing, "chaser ghost bat", "chaser"),
    (Rank::Thing, "sign note hint", "sign"),
    (Rank::Thing, "lift elevator movingplatform mover", "platform"),
    (Rank::Thing, "keydoor", "door"),
    (Rank::Thing, "key refill blade mirror laser flood", ""),
    (Rank::Carrier, "flag", "F"),
    (Rank::Carrier, "collectible collectable pickup", "o"),
    (Rank::Carrier, "door gate", "door"),
    (Rank::Open, "passable noclip sensor empty air", "none"),
    (Rank::Solid, "solid wall impassable", "#"),
    (Rank::Collision, "collision collide collider collidable collideable colliding blocked blocking blocker obstacle \
        hitbox physic barrier geom geometry", "#"),
    (Rank::Material, "platform ground floor terrain block coinblock ceiling", "#"),
    (Rank::Material, "dirt stone rock brick grass ice sand earth pipe", "#"),
    (Rank::Vague, "sky cloud", "none"),
    (Rank::Vague, "gold silver jewel ruby", "o"),
    (Rank::Vague, "end", "F"),
    (Rank::Vague, "player hero", "@"),
    (Rank::Vague, "start", "@"),
    (Rank::Vague, "spawn", "@"),
];

/// Words that add nothing to a name.
const FILLERS: &str = "is has can are the of a b c tile layer object entity entitie area zone point \
    position location main level map type kind class shape box body spawner default";

#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub meaning: Meaning,
    pub rank: Rank,
    /// Whether every word of the name is known.
    pub is_exact: bool,
    row: usize,
}

fn known(word: &str) -> Option<Guess> {
    static ALL: LazyLock<BTreeMap<&str, Guess>> = LazyLock::new(|| {
        let rows = WORDS.iter().enumerate().flat_map(|(row, &(rank, words, name))| {
            words.split(' ').filter_map(move |word| {
                let meaning = Meaning::named(if name.is_empty() { word } else { name })?;
                Some((word, Guess { meaning, rank, is_exact: true, row }))
            })
        });
        rows.collect()
    });
    ALL.get(word).or_else(|| ALL.get(singular(word))).copied()
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

fn is_filler(word: &str) -> bool {
    FILLERS.split(' ').any(|filler| filler == word || filler == singular(word))
}

fn is_negation(word: &str) -> bool {
    matches!(word, "no" | "non" | "not" | "without")
}

/// The words of a name in lower case, split at punctuation, digits and capitals.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in [' '].into_iter().chain(name.chars()).zip(name.chars().take(200)) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Whether a name has words, and we know none of them.
pub fn is_foreign(name: &str) -> bool {
    guess(name).is_none() && !words(name).iter().all(|word| is_filler(word))
}

pub fn has_word(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| list.split(' ').any(|it| it == word || it == singular(word)))
}

/// Splits two words that are written as one, such as "killzone" or "nonsolid".
fn parts(word: &str) -> Vec<&str> {
    let is_word =
        |it: &str| it.len() > 1 && (known(it).is_some() || is_filler(it) || is_negation(it));
    let mut halves = (1..word.len().min(16)).filter_map(|at| word.split_at_checked(at));
    match is_word(word) {
        false => halves.find(|it| is_word(it.0) && is_word(it.1)).map(|it| vec![it.0, it.1]),
        true => None,
    }
    .unwrap_or(vec![word])
}

pub fn guess(name: &str) -> Option<Guess> {
    let words = words(name);
    let mut words = words.iter().flat_map(|word| parts(word)).peekable();
    let (mut best, mut is_exact, mut is_negated) = (None::<Guess>, true, false);
    while let Some(word) = words.next() {
        let pair = words.peek().and_then(|next| known(&[singular(word), next].concat()));
        words.next_if(|_| pair.is_some());
        let found = match (pair.or_else(|| known(word)), is_negated) {
            (Some(found), false) => Some(found),
            (Some(found), true) if found.meaning.is('#') => known("passable"),
            (Some(found), true) if found.rank == Rank::Open => known("solid"),
            _ => None,
        };
        is_negated = is_negation(word);
        is_exact &= found.is_some() || is_negated || is_filler(word);
        best = best.into_iter().chain(found).reduce(more_telling);
    }
    best.map(|best| Guess { is_exact, ..best })
}

fn more_telling(earlier: Guess, later: Guess) -> Guess {
    match (earlier.rank, later.rank) {
        // An "enemy wall" only turns enemies round.
        (_, Rank::Solid | Rank::Collision) if earlier.meaning.is_kind("walker") => {
            Guess { meaning: Meaning::Nothing, ..earlier }
        }
        (Rank::Terrain | Rank::Thing, Rank::Thing) => later,
        _ if later.is_before(earlier) => later,
        _ => earlier,
    }
}

impl Guess {
    pub fn doubted(self) -> Self {
        Self { is_exact: false, ..self }
    }

    pub fn is_before(self, other: Self) -> bool {
        self.row < other.row
    }
}
