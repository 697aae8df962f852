//! Removes the jumps that change nothing. To the search a jump is as good as a step, so it hops.

use crate::sim::{Input, State, World};

/// How long after its press a jump may still be making a difference.
const HORIZON: usize = 90;

/// The result still finishes the level, with at least `coins` coins.
pub(super) fn remove_idle_jumps(start: &World, mut inputs: Vec<Input>, coins: u32) -> Vec<Input> {
    let mut world = start.clone();
    for tick in 0..inputs.len() {
        if inputs[tick].without(world.player().last_input).has(Input::JUMP) && world.on_ground() {
            let end = inputs.len().min(tick + HORIZON);
            let held = inputs[tick..end].iter().take_while(|input| input.has(Input::JUMP)).count();
            let mut walked = inputs[tick..end].to_vec();
            walked[..held].iter_mut().for_each(|input| *input = input.without(Input::JUMP));
            if converges(&world, &inputs[tick..end], &walked, held, coins) {
                inputs[tick..end].copy_from_slice(&walked);
            }
        }
        world.step(inputs[tick]);
    }
    inputs
}

/// Whether `new` wins with `coins` coins, or reaches the same state as `old` from tick `first` on.
fn converges(world: &World, old: &[Input], new: &[Input], first: usize, coins: u32) -> bool {
    let (mut a, mut b) = (world.clone(), world.clone());
    let motion = |it: &World| (it.body(), it.velocity(), it.deaths(), it.player().can_dash);
    old.iter().zip(new).enumerate().any(|(tick, (&for_a, &for_b))| {
        a.step(for_a);
        b.step(for_b);
        let same = motion(&a) == motion(&b)
            && (coins == 0 || a.taken_coins() == b.taken_coins())
            && a.object_states == b.object_states;
        (b.state() == State::Won && b.coins() >= coins)
            || (tick >= first
                && same
                && a.on_ground()
                && b.on_ground()
                && b.state() == State::Alive)
    })
}
