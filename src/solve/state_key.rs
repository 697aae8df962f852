//! Which states count as the same, and which as near each other.

use std::hash::{Hash, Hasher};

use super::fast_hash::{FastHasher, hash};
use super::frontier::Strategy;
use crate::geom::{Vec2, vec2};
use crate::level::tuning::Tuning;
use crate::object::ObjectState;
use crate::sim::World;

/// Times are told apart by this many ticks.
const TIME_STEP: u32 = 8;
/// Within this many dots, what an object is doing matters.
const NEARBY: f32 = 40.0;
/// A cycle is split into this many phases, unless they would be shorter than so many ticks.
const PHASES: f64 = 12.0;
const SHORTEST_PHASE: f64 = 20.0;

/// How much slower than usual the player is, along each axis.
pub(super) fn scale(world: &World) -> Vec2 {
    let speeds = |tuning: &Tuning| vec2(tuning.run_speed, tuning.jump_speed);
    (speeds(&world.level().tuning) / speeds(&Tuning::default())).clamp(Vec2::splat(0.01), Vec2::ONE)
}

/// Stands for which ways are open, and which have been.
pub(super) fn progress(world: &World) -> u64 {
    let signals = world.object_states.signals.entries().iter();
    let signals =
        signals.map(|(signal, span)| !(2 * signal + u32::from(span.until > world.tick())));
    world.object_states.permanent().chain(signals).fold(0, |before, number| hash((before, number)))
}

/// The states of a region take turns with those of others.
pub(super) fn region(world: &World, feet: (i32, i32), progress: u64) -> u64 {
    let player = world.player();
    let riding = player.ground_object.filter(|&id| world.statics.object(id).is_mover());
    // Each phase of the slowest cycle nearby is its own region, or waiting would get no turn.
    let (mut slowest, mut clock) = (0.0, 0.0);
    world.objects_near(player.body.grow(NEARBY), |now| {
        if let Some(period) =
            now.object.periods().reduce(f64::max).filter(|&period| period > slowest)
        {
            (slowest, clock) = (period, now.clock);
        }
    });
    let phase = (clock % slowest / (slowest / PHASES).max(SHORTEST_PHASE)) as u32;
    hash((feet.0 >> 1, feet.1 >> 1, progress, player.on_ground, player.can_dash, riding, phase))
}

/// States with the same likeness are so alike that only the first is followed up.
pub(super) fn state_key(world: &World, calm: bool, strategy: Strategy) -> u64 {
    let (player, tick, (place, speed)) = (world.player(), world.tick(), strategy.resolution());
    let coarse = |pair: Vec2| pair.to_array().map(|n| (n + 0.5) as i32);
    let motion =
        [player.body.min / place, player.velocity / speed].map(|pair| coarse(pair / scale(world)));
    let flags = [
        player.on_ground,
        player.climbing,
        player.can_dash,
        player.dash_timer > 0,
        player.dash_cooldown > 0,
        player.coyote_timer > 0,
        player.facing > 0.0,
        player.inherited_speed != 0.0,
    ];
    let mut hasher = FastHasher::default();
    (motion, flags, player.last_input, calm, world.projectiles.len()).hash(&mut hasher);
    for &(id, mark) in world.object_states.objects.entries() {
        if mark.until == ObjectState::FOREVER
            || world.colliders().snapshot(id).rect.touches(player.body.grow(32.0))
        {
            let age = if mark.until >= ObjectState::UNTIL_RESPAWN {
                0
            } else {
                (tick - mark.since) / (2 * TIME_STEP)
            };
            (id, age, coarse(mark.offset / (3.0 * place))).hash(&mut hasher);
        }
    }
    for (signal, span) in world.object_states.live_signals(tick) {
        let left = if span.until == ObjectState::FOREVER {
            0
        } else {
            (span.until - tick) / (4 * TIME_STEP)
        };
        (signal, left).hash(&mut hasher);
    }
    // Time matters only near objects that go through a cycle.
    world.objects_near(player.body.grow(NEARBY), |now| {
        now.object
            .periods()
            .for_each(|period| ((now.clock % period) as u32 / TIME_STEP).hash(&mut hasher));
    });
    hasher.finish()
}
