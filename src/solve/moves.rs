//! The moves that a person has with one key at a time and no releases.
//!
//! An input lasts at least 8 ticks. A move with two changes close together needs 12 calm ticks
//! before it and lasts 16, so no second holds more than 8 changes.

use crate::physics::{Solids, Surface};
use crate::sim::{HOP_TICKS, Input, World};

const HOLD: u8 = 8;
pub(super) const MIN_TICKS_HELD: u8 = 12;

/// A wall that reaches up without end could be climbed for ever, to no purpose.
const HIGHEST_WALL_JUMP: f32 = -64.0;

/// One or two inputs, packed, and how long each is held.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Move([(u8, u8); 2]);

impl Move {
    fn single(input: Input, ticks: u8) -> Self {
        Self([(input.packed(), ticks), (0, 0)])
    }

    fn double(first: Input, ticks: u8, second: Input) -> Self {
        Self([(first.packed(), ticks), (second.packed(), 2 * HOLD - ticks)])
    }

    /// A single input, held for twice as long.
    pub fn doubled(self) -> Option<Self> {
        let [(input, ticks), (_, 0)] = self.0 else { return None };
        Some(Self::single(Input::unpacked(input), ticks.checked_mul(2)?))
    }

    pub fn inputs(self) -> impl Iterator<Item = Input> {
        self.0
            .into_iter()
            .flat_map(|(input, ticks)| std::iter::repeat_n(Input::unpacked(input), ticks.into()))
    }
}

pub(super) fn available(world: &World, calm: u8) -> Vec<Move> {
    let (player, tuning) = (world.player(), &world.level().tuning);
    let side = player.last_input.direction().x;
    let run = Input::toward(side);
    // A full jump is held for as long as that makes any difference.
    let rising = player.last_input.has(Input::JUMP)
        && player.jumping
        && player.velocity.y < tuning.apex_speed;
    let jump = if rising { Input::JUMP } else { Input::NONE };

    let mut moves = vec![Move::single(
        run | jump,
        if run | jump == player.last_input { HOLD / 2 } else { HOLD },
    )];
    if player.on_ground && player.last_input == Input::NONE {
        moves.push(Move::single(Input::NONE, 4 * HOLD));
    }
    for other in [-1.0, 0.0, 1.0] {
        // In the air the opposite key only brakes.
        if other != side && (player.is_supported() || other * side == 0.0) {
            moves.push(Move::single(Input::toward(other) | jump, HOLD));
        }
    }

    for way in [Input::UP, Input::DOWN] {
        if player.ladder(&world.colliders(), way.direction().y).is_some() {
            moves.push(Move::single(way, HOLD));
        }
    }
    if player.swimming {
        moves.extend([Input::JUMP, Input::DOWN].map(|way| Move::single(run | way, HOLD)));
    }

    let grounded = player.on_ground || player.coyote_timer > 0;
    let take_off = if player.swimming {
        None
    } else if grounded {
        Some(run)
    } else {
        player
            .wall_to_jump_off()
            .filter(|_| player.body.min.y > HIGHEST_WALL_JUMP)
            .map(|wall| Input::toward(-wall))
    };
    if let Some(way) = take_off.filter(|_| player.dash_timer == 0) {
        match (player.last_input.has(Input::JUMP), calm >= MIN_TICKS_HELD) {
            (false, false) => moves.push(Move::single(way | Input::JUMP, HOLD)),
            (false, true) => moves.extend([
                Move::single(way | Input::JUMP, HOLD),
                Move::double(way | Input::JUMP, HOP_TICKS, way),
            ]),
            (true, true) => moves.push(Move::double(run, 1, way | Input::JUMP)),
            (true, false) => {}
        }
    }
    if tuning.dash
        && (player.can_dash || player.on_ground)
        && player.dash_timer == 0
        && player.dash_cooldown == 0
        && !player.last_input.has(Input::DASH)
    {
        let aims = if player.on_ground {
            &[Input::NONE, Input::UP][..]
        } else {
            &[Input::NONE, Input::UP, Input::DOWN]
        };
        moves.extend(aims.iter().map(|&aim| Move::single(run | aim | Input::DASH, HOLD)));
    }
    let on_one_way = || {
        world
            .colliders()
            .ground_under(player.body)
            .is_some_and(|solid| solid.surface == Surface::OneWay)
    };
    if tuning.drop_through && player.on_ground && side == 0.0 && on_one_way() {
        moves.push(Move::single(Input::DOWN, HOLD));
    }
    moves
}
