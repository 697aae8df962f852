//! What a cut, a miss and a wasted stroke are worth.

use super::cut::RECHARGE_TICKS;
use super::{Event, Fruit, FruitKind, LIVES, Mode, POWER_TICKS, Power, Round};
use crate::geom::Segment;

const POINTS_FOR_A_LIFE: u32 = 100;
const BOMB_COST: u32 = 10;
const MIN_COMBO: u32 = 3;
pub(super) const CRITICAL_POINTS: u32 = 2;
/// A combo scores a point for each earlier one in its streak, up to this many.
const MAX_STREAK_POINTS: u32 = 5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Combo {
    pub stroke: u32,
    pub count: u32,
    pub last_cut: u32,
}

impl Round {
    /// What is added to the score at the end.
    pub fn bonuses(&self) -> impl Iterator<Item = (&'static str, u32)> + use<> {
        self.rules.has_bonuses.then(|| self.stats.bonuses()).into_iter().flatten()
    }

    /// The cuts in the open combo, and the share that is left of the time for the next one.
    #[cfg(feature = "app")]
    pub fn open_combo(&self) -> Option<(u32, f32)> {
        let elapsed = (self.tick - self.combo.last_cut) as f32 / self.rules.combo_timeout as f32;
        let is_open = self.combo.count > 0 && !self.rules.combo_ends_with_stroke;
        is_open.then_some((self.combo.count, 1.0 - elapsed))
    }

    pub(super) fn is_critical(&self, fruit: &Fruit, along: Segment) -> bool {
        let off_center = along.start.dot(along.normal()).abs();
        self.rules.critical_radius.is_some_and(|share| off_center <= share * fruit.kind.radius())
    }

    pub(super) fn score_cut(&mut self, fruit: Fruit, along: Segment, events: &mut Vec<Event>) {
        match fruit.kind {
            FruitKind::Bomb if self.mode == Mode::Classic => self.over = true,
            FruitKind::Bomb => {
                (self.score, self.stats.streak) = (self.score.saturating_sub(BOMB_COST), 0)
            }
            FruitKind::Pickup(power) => {
                self.powers[power as usize] = POWER_TICKS;
                // A frenzy throws fruit everywhere, so a bomb would hide some.
                self.fruits.retain(|other| power != Power::Frenzy || other.kind != FruitKind::Bomb);
            }
            _ => {
                self.stats.cut += 1;
                let count = self.combo.count + 1;
                self.combo = Combo { stroke: self.blade.stroke, count, last_cut: self.tick };
                events.extend((count > 1).then_some(Event::Chained(count)));
                if count >= MIN_COMBO {
                    self.stamina.restore();
                }
                self.add_score(1, events);
                if self.is_critical(&fruit, along) {
                    self.stats.criticals += 1;
                    events.push(Event::Critical(fruit.position));
                    self.add_score(CRITICAL_POINTS, events);
                }
            }
        }
    }

    pub(super) fn score_miss(&mut self, fruit: Fruit, events: &mut Vec<Event>) {
        (self.stats.missed, self.stats.streak) = (self.stats.missed + 1, 0);
        events.push(Event::Missed(fruit.position));
        if self.mode == Mode::Classic {
            self.lives = self.lives.saturating_sub(1);
            self.over |= self.lives == 0;
        }
    }

    pub(super) fn score_wasted_stroke(&mut self, events: &mut Vec<Event>) {
        self.end_combo(events);
        self.stamina.spend();
        self.recharge = RECHARGE_TICKS;
        (self.stats.wasted, self.stats.streak) = (self.stats.wasted + 1, 0);
        events.push(Event::Wasted { stamina: self.stamina.points() });
    }

    pub(super) fn expire_combo(&mut self, events: &mut Vec<Event>) {
        let is_new_stroke = self.blade.stroke != self.combo.stroke;
        let is_late = self.tick - self.combo.last_cut > self.rules.combo_timeout;
        if is_late || is_new_stroke && self.rules.combo_ends_with_stroke {
            self.end_combo(events);
        }
    }

    pub(super) fn end_combo(&mut self, events: &mut Vec<Event>) {
        let (count, stats) = (std::mem::take(&mut self.combo.count), &mut self.stats);
        stats.best_combo = stats.best_combo.max(count);
        if count >= MIN_COMBO {
            let streak = stats.streak;
            stats.streak += u32::from(self.rules.has_streaks);
            stats.best_streak = stats.best_streak.max(stats.streak);
            events.push(Event::Combo { count, streak });
            self.add_score(count + streak.min(MAX_STREAK_POINTS), events);
        }
    }

    pub(super) fn add_score(&mut self, points: u32, events: &mut Vec<Event>) {
        let hundreds = self.score / POINTS_FOR_A_LIFE;
        self.score += if self.power(Power::Double) > 0.0 { 2 * points } else { points };
        if self.score / POINTS_FOR_A_LIFE > hundreds && self.lives < LIVES && !self.over {
            self.lives += 1;
            events.push(Event::LifeBack);
        }
    }
}
