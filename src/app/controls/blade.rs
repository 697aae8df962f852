use std::collections::VecDeque;

use super::{Action, Bindings};
use crate::geom::Vec2;
use crate::sim::Input;
use crate::terminal::{Keyboard, Trust};

/// A key that is down for fewer ticks than this was a tap, however slow.
const HOLD_TICKS: u32 = 12;
const MAX_QUEUED: usize = 4;

/// Turns key presses and mouse moves into the input of the slicer's blade.
#[derive(Clone, Debug, Default)]
pub struct BladeController {
    /// The input for each of the next ticks.
    queued: VecDeque<Input>,
    quiet_ticks: u32,
    follows_mouse: bool,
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
            _ => _ = self.queue(action.input()),
        }
        self.follows_mouse &= action == Action::Jump;
    }

    /// The mouse is at `position`. A drag cuts from the last report, if the blade is still there.
    /// Otherwise it only places the blade, as a click does.
    pub fn point(&mut self, position: Vec2, is_drag: bool) {
        let button = if is_drag && self.follows_mouse { Input::DRAG } else { Input::POINT };
        // Of several drags in one tick, only the last matters.
        if self.queued.back().is_some_and(|last| last.has(button)) {
            self.queued.pop_back();
        }
        self.follows_mouse = self.queue(button.at(position));
    }

    /// Returns whether there was room.
    fn queue(&mut self, input: Input) -> bool {
        let has_room = self.queued.len() < MAX_QUEUED;
        self.queued.extend(has_room.then_some(input));
        has_room
    }

    /// The input for this tick. If `repeats`, an arrow that is held down is pressed again and again.
    pub fn next_input(&mut self, keyboard: &Keyboard, bindings: &Bindings, repeats: bool) -> Input {
        if let Some(input) = self.queued.pop_front() {
            self.quiet_ticks = 0;
            return input;
        }
        // With releases, a held key repeats without waiting for the keyboard's repeat delay.
        self.quiet_ticks += 1;
        let keys = keyboard.held_keys().filter(|&key| keyboard.trust(key) != Trust::None);
        let held = keys.filter_map(|key| bindings.action_of(key)).map(Action::input);
        let arrows =
            held.fold(Input::NONE, |all, input| all | input).without(Input::JUMP | Input::DASH);
        let repeat_is_due = self.quiet_ticks >= HOLD_TICKS && self.quiet_ticks.is_multiple_of(4);
        if repeats && repeat_is_due { arrows } else { Input::NONE }
    }
}
