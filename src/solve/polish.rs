//! To the search a jump is as good as a stride, so its runs hop along. This takes out the jumps
//! that change nothing.

use crate::sim::{Input, State, World};

/// How long after its press a jump may still be making a difference.
const HORIZON: usize = 90;

/// The run goes on finishing with so many `coins`.
pub(super) fn without_needless_jumps(
    start: &World,
    mut inputs: Vec<Input>,
    coins: u32,
) -> Vec<Input> {
    let mut world = start.clone();
    for tick in 0..inputs.len() {
        if inputs[tick].without(world.player().last_input).has(Input::JUMP) && world.on_ground() {
            let end = inputs.len().min(tick + HORIZON);
            let held = inputs[tick..end].iter().take_while(|input| input.has(Input::JUMP)).count();
            let mut walked = inputs[tick..end].to_vec();
            walked[..held].iter_mut().for_each(|input| *input = input.without(Input::JUMP));
            if ways_join(&world, &inputs[tick..end], &walked, held, coins) {
                inputs[tick..end].copy_from_slice(&walked);
            }
        }
        world.step(inputs[tick]);
    }
    inputs
}

/// Whether two lists of inputs lead to the same state, at some tick from `first` on.
fn ways_join(world: &World, one: &[Input], other: &[Input], first: usize, wanted: u32) -> bool {
    let (mut a, mut b) = (world.clone(), world.clone());
    one.iter().zip(other).enumerate().any(|(tick, (&for_a, &for_b))| {
        a.step(for_a);
        b.step(for_b);
        let motion = |world: &World| {
            (
                world.body(),
                world.velocity(),
                world.on_ground(),
                world.deaths(),
                (wanted > 0).then(|| world.taken_coins().clone()),
                world.player().can_dash,
            )
        };
        let same = motion(&a) == motion(&b) && a.object_states == b.object_states && a.on_ground();
        (b.state() == State::Won && b.coins() >= wanted)
            || (tick >= first && same && b.state() == State::Alive)
    })
}
