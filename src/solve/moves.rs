//! The moves that a person has with one key at a time and no releases.
//!
//! An input lasts at least 8 ticks. A move with two changes close together needs 12 ticks of steady
//! input before it and lasts 16, so no second holds more than 8 changes.

use crate::physics::{Solid, SolidQueries, Surface};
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
        let holds = self.0.map(|(input, ticks)| (Input::unpacked(input), usize::from(ticks)));
        holds.into_iter().flat_map(|(input, ticks)| std::iter::repeat_n(input, ticks))
    }
}

pub(super) fn available(world: &World, ticks_held: u8) -> Vec<Move> {
    let (player, tuning, colliders) = (world.player(), &world.level().tuning, world.colliders());
    let side = player.last_input.direction().x;
    let run = Input::toward(side);
    // A full jump is held for as long as that makes any difference.
    let holds_jump = player.last_input.has(Input::JUMP);
    let rising = holds_jump && player.jumping && player.velocity.y < tuning.apex_speed;
    let jump = if rising { Input::JUMP } else { Input::NONE };

    let ticks = if run | jump == player.last_input { HOLD / 2 } else { HOLD };
    let mut moves = vec![Move::single(run | jump, ticks)];
    if player.on_ground && player.last_input == Input::NONE {
        moves.push(Move::single(Input::NONE, 4 * HOLD));
    }
    for other in [-1.0, 0.0, 1.0] {
        // In the air the opposite key only brakes.
        if other != side && (player.is_supported() || other * side == 0.0) {
            moves.push(Move::single(Input::toward(other) | jump, HOLD));
        }
    }

    for climb in [Input::UP, Input::DOWN] {
        if player.ladder(&colliders, climb.direction().y).is_some() {
            moves.push(Move::single(climb, HOLD));
        }
    }
    if player.swimming {
        moves.extend([Input::JUMP, Input::DOWN].map(|swim| Move::single(run | swim, HOLD)));
    }

    let take_off = if player.on_ground || player.coyote_timer > 0 || player.can_air_jump(tuning) {
        Some(run)
    } else {
        let wall = player.wall_to_jump_off().filter(|_| player.body.min.y > HIGHEST_WALL_JUMP);
        wall.map(|wall| Input::toward(-wall))
    };
    if let Some(steer) = take_off.filter(|_| !player.swimming && player.dash_timer == 0) {
        let full_jump = Move::single(steer | Input::JUMP, HOLD);
        let hop = Move::double(steer | Input::JUMP, HOP_TICKS, steer);
        match (holds_jump, ticks_held >= MIN_TICKS_HELD) {
            (false, false) => moves.push(full_jump),
            (false, true) => moves.extend([full_jump, hop]),
            (true, true) => moves.push(Move::double(run, 1, steer | Input::JUMP)),
            (true, false) => {}
        }
    }
    if tuning.dash
        && (player.can_dash || player.on_ground)
        && player.dash_timer == 0
        && player.dash_cooldown == 0
        && !player.last_input.has(Input::DASH)
    {
        let aims = [Input::NONE, Input::UP, Input::DOWN];
        let aims = aims.into_iter().filter(|&aim| !(player.on_ground && aim == Input::DOWN));
        moves.extend(aims.map(|aim| Move::single(run | aim | Input::DASH, HOLD)));
    }
    let is_one_way = |ground: Solid| ground.surface == Surface::OneWay;
    let on_one_way = || colliders.ground_under(player.body).is_some_and(is_one_way);
    if tuning.drop_through && player.on_ground && side == 0.0 && on_one_way() {
        moves.push(Move::single(Input::DOWN, HOLD));
    }
    moves
}
