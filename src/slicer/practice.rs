//! Before a round: a fruit hovers in each of the eight directions, and nothing counts.

use super::aim::DIRECTIONS;
use super::{Event, FIELD, Fruit, FruitKind, Round};
use crate::geom::{Segment, Vec2};
use crate::sim::{Input, TICK_RATE};

/// The round starts this long after the first swipe. Each cut begins the wait again, so that a
/// player can try all eight strokes.
const START_DELAY: u32 = 2 * TICK_RATE;
/// The same, once no fruit is left.
const CLEARED_DELAY: u32 = TICK_RATE / 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Practice {
    Waiting,
    /// With the ticks until the round starts.
    Ending(u32),
}

pub(super) fn fruits() -> Vec<Fruit> {
    let kinds = FruitKind::FRUITS.into_iter().cycle();
    let place = |(direction, kind): (Vec2, FruitKind)| {
        let distance = if direction.y == 0.0 { 44.0 } else { 25.0 };
        Fruit::at_rest(kind, FIELD / 2.0 + direction * distance)
    };
    DIRECTIONS.into_iter().zip(kinds).map(place).collect()
}

impl Round {
    pub(super) fn step_practice(
        &mut self,
        practice: Practice,
        input: Input,
        events: &mut Vec<Event>,
    ) {
        let (count, was_aimed) = (self.fruits.len(), self.blade.is_in_aimed_stroke());
        self.move_blade(input, 0.0, events);
        self.cut_with_blade(events);
        self.slash(input, events);
        // Back in the middle, each of the other fruit is still in its own direction.
        if was_aimed && !self.blade.is_cutting {
            self.blade.path = Segment::new(FIELD / 2.0, FIELD / 2.0);
        }
        let has_cut = self.fruits.len() < count;
        self.practice = match practice {
            _ if has_cut && self.fruits.is_empty() => Some(Practice::Ending(CLEARED_DELAY)),
            _ if has_cut => Some(Practice::Ending(START_DELAY)),
            Practice::Waiting if events.is_empty() => Some(practice),
            Practice::Waiting => Some(Practice::Ending(START_DELAY)),
            Practice::Ending(ticks) => (ticks > 1).then(|| Practice::Ending(ticks - 1)),
        };
        if self.practice.is_none() {
            events.extend(self.fruits.drain(..).map(Event::Vanished));
            events.push(Event::Started);
            // A stroke that began in practice is not held against the player.
            (self.recharge, self.blade.has_cut) = (0, self.blade.has_cut.map(|_| true));
        }
    }
}
