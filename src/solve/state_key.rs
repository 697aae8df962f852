//! Which states count as the same, and which as near each other.

use std::hash::{Hash, Hasher};

use super::fast_hash::{FastHasher, hash};
use super::frontier::Strategy;
use crate::geom::{Vec2, vec2};
use crate::level::tuning::Tuning;
use crate::object::ObjectState;
use crate::sim::World;

/// Times are quantised to this many ticks.
const TIME_STEP: u32 = 8;
/// Within this many dots, what an object is doing matters.
const NEARBY: f32 = 40.0;
/// Where the loose bodies are tells regions apart, to this many dots.
const REGION_CELL: f32 = 8.0;
/// A cycle is split into `PHASES` phases, each of at least `SHORTEST_PHASE` ticks.
const PHASES: f64 = 12.0;
const SHORTEST_PHASE: f64 = 20.0;

/// The player's speed on each axis as a share of the default, at most 1.
pub(super) fn scale(world: &World) -> Vec2 {
    let speeds = |tuning: &Tuning| vec2(tuning.run_speed, tuning.jump_speed);
    (speeds(&world.level().tuning) / speeds(&Tuning::default())).clamp(Vec2::splat(0.01), Vec2::ONE)
}

/// A hash of the pickups taken, the locks opened, the hits dealt, and the signals that are or have been on.
pub(super) fn progress(world: &World) -> u64 {
    let signals = world.object_states.signals.iter();
    let signals = signals.map(|(id, span)| !(2 * id + u32::from(span.until > world.tick())));
    let hits =
        world.object_states.objects.iter().map(|(_, state)| state.hits).filter(|&hits| hits > 0);
    world
        .object_states
        .permanent()
        .chain(signals)
        .chain(hits)
        .fold(0, |before, number| hash((before, number)))
}

/// A hash of what a death does not take away: the pickups, the locks and the signals that are on for good.
#[cfg(feature = "app")]
pub(super) fn permanent_progress(world: &World) -> u64 {
    let signals = world.object_states.live_signals(world.tick()).map(|(id, _)| !id);
    world.object_states.permanent().chain(signals).fold(0, |before, number| hash((before, number)))
}

/// The key of the frontier's region that this state belongs to.
pub(super) fn region(world: &World, feet: (i32, i32), progress: u64) -> u64 {
    let player = world.player();
    let riding = player.ground_object.filter(|&id| world.statics.object(id).is_mover());
    // Each phase of the slowest cycle nearby is its own region, or waiting would get no turn.
    let (mut slowest, mut clock) = (0.0, 0.0);
    world.objects_near(player.body.grow(NEARBY), |snapshot| {
        let longest = snapshot.object.periods().reduce(f64::max);
        if let Some(period) = longest.filter(|&period| period > slowest) {
            (slowest, clock) = (period, snapshot.clock);
        }
    });
    let phase = (clock % slowest / (slowest / PHASES).max(SHORTEST_PHASE)) as u32;
    let moves_left = (player.can_dash, player.air_jumps_used);
    let place =
        hash((feet.0 >> 1, feet.1 >> 1, progress, player.on_ground, moves_left, riding, phase));
    body_cells(world, REGION_CELL).fold(place, |before, cell| hash((before, cell)))
}

/// The cell of each loose body, on a grid of `dots`. One that is moving far away counts as nowhere,
/// or a ball that never rests would make every state new.
fn body_cells(world: &World, dots: f32) -> impl Iterator<Item = Option<[i32; 2]>> {
    let near = world.body().grow(NEARBY);
    world.bodies().iter().map(move |body| {
        let matters = body.is_present() && (body.step == Vec2::ZERO || body.rect.intersects(near));
        matters.then(|| (body.rect.min / dots).to_array().map(|cells| cells as i32))
    })
}

/// A hash of the quantised state. Of the states with one key, only the first is expanded.
pub(super) fn state_key(world: &World, is_steady: bool, strategy: Strategy) -> u64 {
    let (player, tick, (dots, speed)) = (world.player(), world.tick(), strategy.resolution());
    let coarse = |pair: Vec2| pair.to_array().map(|n| (n + 0.5) as i32);
    let motion =
        [player.body.min / dots, player.velocity / speed].map(|pair| coarse(pair / scale(world)));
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
    (motion, flags, player.last_input, is_steady, world.projectiles.len()).hash(&mut hasher);
    player.air_jumps_used.hash(&mut hasher);
    body_cells(world, dots).for_each(|cell| cell.hash(&mut hasher));
    for (id, state) in world.object_states.objects.iter() {
        let is_near = || world.colliders().snapshot(id).rect.touches(player.body.grow(32.0));
        if state.until == ObjectState::FOREVER || state.hits > 0 || is_near() {
            let expires = state.until < ObjectState::UNTIL_RESPAWN;
            let age = if expires { (tick - state.since) / (2 * TIME_STEP) } else { 0 };
            (id, age, state.hits, coarse(state.offset / (3.0 * dots)), coarse(state.target / 16.0))
                .hash(&mut hasher);
        }
    }
    for (signal, span) in world.object_states.live_signals(tick) {
        let ticks_left = if span.until == ObjectState::FOREVER { 0 } else { span.until - tick };
        (signal, ticks_left / (4 * TIME_STEP)).hash(&mut hasher);
    }
    // Time matters only near objects that go through a cycle.
    world.objects_near(player.body.grow(NEARBY), |snapshot| {
        for period in snapshot.object.periods() {
            ((snapshot.clock % period) as u32 / TIME_STEP).hash(&mut hasher);
        }
    });
    hasher.finish()
}
