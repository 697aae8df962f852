use std::collections::VecDeque;

use super::{Action, Bindings};
use crate::geom::Vec2;
use crate::sim::Input;
use crate::terminal::Keyboard;

/// Steers the slicer's blade, which goes by presses.
#[derive(Clone, Debug, Default)]
pub struct Swipes {
    /// One for each of the next ticks.
    waiting: VecDeque<Input>,
    quiet_ticks: u32,
}

impl Swipes {
    pub fn press(&mut self, action: Action) {
        if action.input().direction() == Vec2::ZERO {
            return;
        }
        match self.waiting.back_mut() {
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
        if self.waiting.back().is_some_and(|last| last.has(input)) {
            self.waiting.pop_back();
        }
        self.queue(input);
    }

    fn queue(&mut self, input: Input) {
        if self.waiting.len() < 4 {
            self.waiting.push_back(input);
        }
    }

    pub fn next(&mut self, keyboard: &Keyboard, bindings: &Bindings) -> Input {
        if let Some(input) = self.waiting.pop_front() {
            self.quiet_ticks = 0;
            return input;
        }
        // Where holds are known, they need not wait for the keyboard to start repeating.
        self.quiet_ticks += 1;
        let held =
            keyboard.held().iter().filter_map(|&code| bindings.action(code)).map(Action::input);
        let arrows =
            held.fold(Input::NONE, |all, input| all | input).without(Input::JUMP | Input::DASH);
        if self.quiet_ticks >= 8 && self.quiet_ticks % 4 == 0 { arrows } else { Input::NONE }
    }
}
