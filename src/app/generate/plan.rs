//! What a seed decides before anything is laid: shape, style, pieces and name.

use super::dice::{Dice, Stream};
use super::pieces::{PIECES, Piece, RoomKind};
use super::shape::Shape;
use super::style::{Style, Theme};
use super::{Recipe, Twist, names};

/// The pieces are dealt out among this many seeds in a row, so no two of them share one.
const HANDS: u64 = 3;
pub(super) const WALL_JUMP_FROM: u32 = 3;
/// From this difficulty on, every level has the dash, and prefers gaps that need it.
const DASH_FROM: u32 = 4;
/// Which piece each room of a kind takes in turn. The first comes back, harder each time.
const TURNS: [usize; 7] = [0, 1, 0, 2, 1, 0, 3];

pub(super) struct Plan {
    pub recipe: Recipe,
    pub shape: Shape,
    pub style: Style,
    pub name: String,
    /// How many coins there are to be, if there are places for them.
    pub coins: usize,
    /// Which way the wind blows, if there is any.
    pub wind: i32,
    /// The pieces that this seed may use, the preferred ones first.
    hand: Vec<&'static Piece>,
}

/// A seed's share of the pieces. It has a share of each class, and so a piece for any room.
fn deal(seed: u64, difficulty: u32) -> Vec<&'static Piece> {
    let mut deck = Vec::from_iter(PIECES.iter().filter(|piece| piece.difficulty <= difficulty));
    Stream::Pieces.of(seed / HANDS).shuffle(&mut deck);
    deck.sort_by_key(|piece| (piece.kind, piece.needs_dash, piece.fits_anywhere()));
    deck.into_iter().skip((seed % HANDS) as usize).step_by(HANDS as usize).collect()
}

impl Plan {
    pub fn new(recipe: Recipe) -> Self {
        let Recipe { seed, difficulty, twist } = recipe;
        let (shape, theme, mut random) =
            (Shape::of_seed(seed), Theme::of_seed(seed), Stream::Plan.of(seed));
        let (name, style) =
            (names::name(&mut random, theme, shape.nouns), Style::new(theme, &mut random));
        let (coins, wind) = (random.roll(3, 12) as usize, random.sign());
        let mut hand = deal(seed, difficulty);
        random.shuffle(&mut hand);
        hand.sort_by_key(|piece| (piece.kind, piece.theme != Some(theme)));
        // The far side of such a gap would be out of sight in the dark, and off the screen if stretched.
        let is_in_sight =
            twist.is_none_or(|twist| twist.reach() == 1.0 && twist != Twist::Darkness);
        // A chase is no place to learn the dash.
        let has_dash_gaps = is_in_sight && (!shape.is_chase || difficulty >= DASH_FROM);
        hand.retain(|piece| has_dash_gaps || !piece.needs_dash);
        // A puzzle that has been solved is no fun again and again.
        if hand[0].is_single && !hand[0].is_quick {
            hand.swap(0, 1);
        }
        if let Some(index) =
            hand.iter().position(|piece| piece.needs_dash && difficulty >= DASH_FROM)
        {
            hand[..=index].rotate_right(1);
        }
        let wind = if twist == Some(Twist::Wind) { wind } else { 0 };
        Self { recipe, shape, style, name, coins, wind, hand }
    }

    /// The piece for room number `turn` of its kind. Each `skip` passes one over.
    pub fn piece(
        &self,
        kind: RoomKind,
        is_two_way: bool,
        turn: usize,
        skip: usize,
    ) -> &'static Piece {
        let fits = |piece: &&Piece| {
            piece.kind == kind
                && (piece.is_two_way || !is_two_way)
                && (piece.is_quick || !self.shape.is_chase)
        };
        let choices = Vec::from_iter(self.hand.iter().copied().filter(fits));
        choices[(TURNS[turn % TURNS.len()] + skip) % choices.len()]
    }

    /// A short piece for the rest of a lane, where no more of its own fits.
    pub fn filler(&self) -> Option<&'static Piece> {
        self.hand.iter().copied().find(|it| it.kind == RoomKind::Lane && it.fits_anywhere())
    }

    pub fn has_dash(&self, pieces: &[&Piece]) -> bool {
        self.recipe.difficulty >= DASH_FROM
            || self.recipe.twist == Some(Twist::LongDash)
            || pieces.iter().any(|piece| piece.needs_dash)
    }
}
