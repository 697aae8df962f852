//! The cut. Every stroke, drag and slash is decided by the same segment circle test.

use super::{Event, Fruit, Round};
use crate::geom::Segment;
use crate::sim::{Input, TICK_RATE};

pub(super) const RECHARGE_TICKS: u32 = 6 * TICK_RATE;

impl Round {
    /// Cuts each fruit whose circle the segment touches, in the order met. `segment` gives the
    /// blade's path relative to a fruit. Returns whether it cut anything.
    fn cut(&mut self, segment: impl Fn(&Fruit) -> Segment, events: &mut Vec<Event>) -> bool {
        let mut has_cut = false;
        while !self.over {
            let in_view = self.fruits.iter().enumerate().filter(|(_, fruit)| fruit.is_in_view());
            let hits = in_view.filter_map(|(index, fruit)| {
                Some((index, fruit.segment_circle(segment(fruit)).entry()?))
            });
            let Some((first, _)) = hits.min_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            let fruit = self.fruits.remove(first);
            let along = segment(&fruit);
            events.push(Event::Cut { fruit, along });
            if self.practice.is_none() {
                self.score_cut(fruit, along, events);
            }
            has_cut = true;
        }
        has_cut
    }

    pub(super) fn cut_with_blade(&mut self, events: &mut Vec<Event>) {
        let path = self.blade.path;
        if self.blade.is_cutting && self.cut(|fruit| fruit.relative(path), events) {
            self.blade.has_cut = Some(true);
        }
    }

    /// Recharges the slash, and makes it if `input` asks for it.
    pub(super) fn slash(&mut self, input: Input, events: &mut Vec<Event>) {
        events.extend((self.recharge == 1).then_some(Event::Recharged));
        self.recharge = self.recharge.saturating_sub(1);
        if input.has(Input::JUMP) && self.can_slash() {
            let line = self.blade.slash_line();
            self.recharge = RECHARGE_TICKS;
            events.push(Event::Slashed(line));
            self.cut(|fruit| line.offset(-fruit.position), events);
            if self.rules.combo_ends_with_stroke {
                self.end_combo(events);
            }
        }
    }

    pub fn can_slash(&self) -> bool {
        self.charge() == Some(1.0) && self.stamina.is_ready() && !self.over
    }

    /// How ready the slash is, from 0 to 1, if these rules have one.
    pub fn charge(&self) -> Option<f32> {
        self.rules.has_slash.then(|| 1.0 - self.recharge as f32 / RECHARGE_TICKS as f32)
    }
}
