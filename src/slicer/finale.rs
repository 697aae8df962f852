//! The end of Arcade: one large fruit that takes any number of cuts.

use super::{Event, FIELD, Fruit, FruitKind, Mode, Round, Stamina};
use crate::geom::{Segment, Vec2};
use crate::sim::TICK_RATE;

pub(super) const FINALE_TICKS: u32 = 4 * TICK_RATE;
/// The least time between two hits that score.
const HIT_COOLDOWN: u32 = 9;

impl Round {
    pub(super) fn time_up(&mut self) {
        self.ticks_left = Some(0);
        if !self.rules.has_finale || self.mode != Mode::Arcade {
            self.over = true;
            return;
        }
        self.fruits.retain(|fruit| fruit.kind.is_fruit());
        let fruit = Fruit::tossed(FruitKind::Pomegranate, FIELD / 2.0, 0.0, 0.0);
        (self.finale, self.stamina) = (Some((fruit, FINALE_TICKS)), Stamina::default());
    }

    /// The last fruit rises to the middle, hovers there, and bursts.
    pub(super) fn step_finale(&mut self, events: &mut Vec<Event>) {
        let Some((mut fruit, left)) = self.finale.take() else { return };
        (fruit.previous_position, fruit.position) =
            (fruit.position, fruit.position + (FIELD / 2.0 - fruit.position) / 8.0);
        let along = fruit.relative(self.blade.path);
        let can_score = self.tick - self.combo.last_cut >= HIT_COOLDOWN;
        if self.blade.is_cutting && can_score && fruit.segment_circle(along).touches() {
            self.combo.last_cut = self.tick;
            self.stats.finale_hits += 1;
            events.push(Event::FinaleHit { fruit, along });
            self.add_score(1, events);
        }
        if left > 1 {
            self.finale = Some((fruit, left - 1));
        } else {
            events.push(Event::Cut { fruit, along: Segment::new(Vec2::NEG_Y, Vec2::Y) });
            self.over = true;
        }
    }
}
