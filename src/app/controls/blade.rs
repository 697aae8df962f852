use std::collections::VecDeque;

use super::{Action, Bindings};
use crate::geom::Vec2;
use crate::sim::Input;
use crate::terminal::Keyboard;

/// A key that is down for fewer ticks than this was a tap, however slow.
const HOLD_TICKS: u32 = 12;

/// Turns key presses and mouse moves into the input of the slicer's blade.
#[derive(Clone, Debug, Default)]
pub struct BladeController {
    /// The input for each of the next ticks.
    queued: VecDeque<Input>,
    quiet_ticks: u32,
}

impl BladeController {
    pub fn press(&mut self, action: Action) {
        if action.input().direction() == Vec2::ZERO && action != Action::Jump {
            return;
        }
        match self.queued.back_mut() {
            Some(last)
                if last.pointer().is_none()
                    && last.direction().dot(action.input().direction()) >= 0.0 =>
            {
                *last |= action.input()
            }
            _ => self.queue(action.input()),
        }
    }

    /// The mouse is at a new place. Of several drags in one tick, only the last matters.
    pub fn point(&mut self, input: Input) {
        if self.queued.back().is_some_and(|last| last.has(input)) {
            self.queued.pop_back();
        }
        self.queue(input);
    }

    fn queue(&mut self, input: Input) {
        if self.queued.len() < 4 {
            self.queued.push_back(input);
        }
    }

    pub fn next_input(&mut self, keyboard: &Keyboard, bindings: &Bindings) -> Input {
        if let Some(input) = self.queued.pop_front() {
            self.quiet_ticks = 0;
            return input;
        }
        // With releases, a held key repeats without waiting for the keyboard's repeat delay.
        self.quiet_ticks += 1;
        let keys = keyboard.held_keys().filter(|_| keyboard.reports_releases());
        let held = keys.filter_map(|key| bindings.action_of(key)).map(Action::input);
        let arrows =
            held.fold(Input::NONE, |all, input| all | input).without(Input::JUMP | Input::DASH);
        let repeat_is_due = self.quiet_ticks >= HOLD_TICKS && self.quiet_ticks.is_multiple_of(4);
        if repeat_is_due { arrows } else { Input::NONE }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{DT, Random};
    use crate::slicer::{Blade, Fruit, Mode, Round};

    /// Six presses a second, and a reaction time of 250 ms.
    const PRESS_EVERY: u32 = 10;
    const REACTION: usize = 15;
    const CHOICES: [Option<Action>; 5] =
        [None, Some(Action::Left), Some(Action::Right), Some(Action::Up), Some(Action::Down)];

    /// Plays Zen, asking `choose` for a key at every chance. It is shown only the fruit that was in
    /// view a reaction time ago.
    fn play(seed: u64, mut choose: impl FnMut(Blade, &[Fruit]) -> Option<Action>) -> Round {
        let (mut round, mut controller, mut history) =
            (Round::new(Mode::Zen, seed), BladeController::default(), VecDeque::new());
        while !round.over {
            history.push_back(round.fruits.clone());
            let mut seen =
                if history.len() > REACTION { history.pop_front().unwrap() } else { Vec::new() };
            if round.tick % PRESS_EVERY == 0 {
                let still_whole =
                    |fruit: &Fruit| round.fruits.iter().any(|whole| whole.spin == fruit.spin);
                seen.retain(|fruit| fruit.position.y < 88.0 && still_whole(fruit));
                choose(round.blade, &seen).into_iter().for_each(|action| controller.press(action));
            }
            round.step(controller.next_input(&Keyboard::default(), &Bindings::default()));
        }
        round
    }

    /// A search `depth` presses deep: the best score, and the first key toward it.
    fn plan(blade: Blade, fruits: &[Fruit], ticks: u32, depth: u32) -> (f32, Option<Action>) {
        let place =
            |fruit: &Fruit, ticks: u32| fruit.position_after((REACTION as u32 + ticks) as f32 * DT);
        if depth == 0 {
            let distances = fruits.iter().map(|fruit| place(fruit, ticks).distance(blade.path.end));
            let to_middle = blade.path.end.distance(Vec2::new(80.0, 36.0));
            return (-distances.reduce(f32::min).unwrap_or(to_middle) / 200.0, None);
        }
        let try_key = |key: Option<Action>| {
            let (mut blade, mut left) = (blade, fruits.to_vec());
            for tick in 1..=PRESS_EVERY {
                blade.advance(key.filter(|_| tick == 1).map_or(Input::NONE, Action::input));
                left.retain(|fruit| {
                    !blade.is_cutting
                        || place(fruit, ticks + tick).distance(blade.path.end) > fruit.kind.radius()
                });
            }
            let cuts = (fruits.len() - left.len()) as f32;
            (cuts * cuts + 0.9 * plan(blade, &left, ticks + PRESS_EVERY, depth - 1).0, key)
        };
        CHOICES.map(try_key).into_iter().rev().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    }

    #[test]
    fn zen_is_fair_to_a_keyboard_and_skill_counts() {
        for seed in 1..=4 {
            let mut rng = Random::new(seed, 9);
            let skilled = play(seed, |blade, fruits| plan(blade, fruits, 0, 4).1);
            let random = play(seed, |_, _| CHOICES[1 + rng.below(4)]);
            let (accuracy, score) = (skilled.stats.accuracy(), skilled.score);
            println!("seed {seed}: cut {accuracy:.2}, scored {score} against {}", random.score);
            assert!(accuracy >= 0.85 && score >= 2 * random.score);
        }
    }
}
