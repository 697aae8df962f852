//! How much room for error the jumps and dashes of a run leave.
//!
//! Each press is shifted earlier and later, tick by tick, along with the rest of its flight. It
//! still works if the player comes down alive on the same ground, spring, ladder or water, or wins.

use crate::physics::SolidQueries;
use crate::sim::{Event, Input, State, World};

/// How many ticks earlier and later are tried.
pub(super) const MAX_SHIFT: u32 = 6;
/// A timing window of 100 ms, in ticks.
pub(super) const FORGIVING: u32 = 6;
/// How much longer than the original a shifted flight may take.
const OVERTIME: usize = 24;
/// How far from the original landing the same ground may lie, in dots.
const SAME_GROUND: f32 = 14.0;

/// The timing window that each press must have, and how it is tested.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slack {
    pub ticks: u32,
    /// Whether only the ends of the window are tried. The ticks between nearly always work too.
    pub only_endpoints: bool,
}

fn is_take_off(event: &Event) -> bool {
    matches!(event, Event::Jumped | Event::WallJumped | Event::Dashed)
}

/// Whether the last jump or dash has ended: on ground, a ladder, water or a spring.
pub(super) fn is_jump_over(world: &World) -> bool {
    (world.player().is_supported() || is_bouncing(world)) && world.player().dash_timer == 0
}

/// Whether the player has just come down on a spring, or on a walker.
fn is_bouncing(world: &World) -> bool {
    !world.player().jumping && world.velocity().y < -world.level().tuning.jump_speed
}

/// Plays `inputs` from `start`, and gives the tick of each jump or dash whose timing window is too
/// narrow. Presses before the tick `first` are skipped.
pub(super) fn tight_presses(
    start: &World,
    inputs: &[Input],
    first: u32,
    wanted: Slack,
) -> impl Iterator<Item = u32> {
    let (mut lead_in, mut played) = (start.clone(), 0);
    let pressed = move |&index: &usize| {
        let before = index.checked_sub(1).map_or(start.player().last_input, |index| inputs[index]);
        inputs[index].without(before).has(Input::JUMP | Input::DASH)
            && start.tick() + index as u32 >= first
    };
    (0..inputs.len()).filter(pressed).filter_map(move |press| {
        let from = press.saturating_sub(MAX_SHIFT as usize);
        inputs[played..from].iter().for_each(|&input| drop(lead_in.step(input)));
        played = from;
        let is_tight = !forgives(&lead_in, &inputs[from..press], &inputs[press..], wanted)?;
        is_tight.then_some(start.tick() + press as u32)
    })
}

/// Whether the press that starts `flight` has the `wanted` window. `None` if the press starts
/// nothing, as under water, or the player has not landed by the end of `flight`.
fn forgives(world: &World, run_up: &[Input], flight: &[Input], wanted: Slack) -> Option<bool> {
    let pressed = play(world.clone(), run_up.iter().copied());
    if !pressed.clone().step(*flight.first()?).iter().any(is_take_off) {
        return None;
    }
    let original = land(pressed.clone(), flight.iter().copied())?;
    let flight = &flight[..(original.tick() - pressed.tick()) as usize];
    let (waiting, last) = (run_up.last().copied().unwrap_or_default(), *flight.last()?);
    let works = |shift: isize| {
        let Some(length) = run_up.len().checked_add_signed(shift) else { return false };
        // The last tick of a run-up may be the release that makes the press possible.
        let kept = run_up.iter().copied().take(length.saturating_sub(1));
        let run_up = kept.chain(std::iter::repeat(waiting)).take(length);
        let flight = flight.iter().copied().chain([last; OVERTIME]);
        let landed = land(play(world.clone(), run_up), flight);
        landed.is_some_and(|landed| same_ground(&landed, &original))
    };
    let (reach, ticks) = (MAX_SHIFT as isize, wanted.ticks as isize);
    Some(if wanted.only_endpoints {
        let early = [reach, 4, 2, 0].into_iter().find(|&early| early == 0 || works(-early))?;
        early >= ticks || works(ticks - early)
    } else {
        let early = (1..=reach).take_while(|&shift| works(-shift)).count() as isize;
        (1..=ticks - early).all(works)
    })
}

fn play(mut world: World, inputs: impl Iterator<Item = Input>) -> World {
    inputs.for_each(|input| drop(world.step(input)));
    world
}

/// The world at the end of the flight, unless the player dies or is still in the air.
fn land(mut world: World, flight: impl Iterator<Item = Input>) -> Option<World> {
    let mut jumped = false;
    for input in flight {
        jumped |= world.step(input).iter().any(is_take_off);
        match world.state() {
            State::Dead => return None,
            State::Alive if !(jumped && is_jump_over(&world)) => {}
            _ => return Some(world),
        }
    }
    None
}

fn same_ground(landed: &World, original: &World) -> bool {
    let apart = (landed.body().min - original.body().min).abs();
    let same_object = landed.player().ground_object.is_some()
        && landed.player().ground_object == original.player().ground_object;
    let on_slope = |world: &World| {
        world.colliders().ground_under(world.body()).is_some_and(|solid| solid.is_slope())
    };
    let is_off_ground =
        |world: &World| world.player().swimming || world.player().climbing || is_bouncing(world);
    let any_height = original.state() == State::Won
        || on_slope(landed)
        || on_slope(original)
        || (is_off_ground(landed) && is_off_ground(original));
    let is_near = apart.max_element() <= SAME_GROUND && (apart.y == 0.0 || any_height);
    landed.state() == State::Won || same_object || is_near
}
