//! The rules of fruit slicing.

mod blade;
mod fruit;
mod waves;

pub(crate) use blade::Blade;
pub(crate) use fruit::{Fruit, Kind, Power};
use waves::Waves;

use super::{DT, Input, TICK_RATE};
use crate::digest::Digest;
use crate::geom::{Segment, Vec2, vec2};

/// The size of the field, whatever the terminal's, so that scores compare.
pub(crate) const FIELD: Vec2 = vec2(160.0, 88.0);
pub(crate) const LIVES: u32 = 3;

const POINTS_FOR_A_LIFE: u32 = 100;
const BOMB_COST: u32 = 10;
const LEAST_COMBO: u32 = 3;
/// A stroke that goes this many ticks without a cut starts a new count, however long it is kept up.
const COMBO_PATIENCE: u32 = 18;
const POWER_TICKS: u32 = 5 * TICK_RATE;
const FROZEN_PACE: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Classic,
    Zen,
    Arcade,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Zen, Self::Arcade];

    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Zen => "zen",
            Self::Arcade => "arcade",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(name))
    }

    fn ticks(self) -> Option<u32> {
        match self {
            Self::Classic => None,
            Self::Zen => Some(90 * TICK_RATE),
            Self::Arcade => Some(60 * TICK_RATE),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    /// The blade went `along` this way, measured from the fruit's middle.
    Cut {
        fruit: Fruit,
        along: Segment,
    },
    Combo {
        count: u32,
        at: Vec2,
    },
    Missed(Vec2),
    LifeBack,
}

/// One round.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub mode: Mode,
    pub seed: u64,
    pub tick: u32,
    pub blade: Blade,
    pub fruits: Vec<Fruit>,
    pub score: u32,
    pub lives: u32,
    pub cut: u32,
    pub missed: u32,
    pub best_combo: u32,
    pub ticks_left: Option<u32>,
    pub over: bool,
    /// The ticks left of each power.
    powers: [u32; 3],
    combo: Combo,
    waves: Waves,
}

#[derive(Clone, Copy, Debug, Default)]
struct Combo {
    stroke: u32,
    count: u32,
    last_cut: u32,
    at: Vec2,
}

impl Round {
    pub fn new(mode: Mode, seed: u64) -> Self {
        Self {
            mode,
            seed,
            tick: 0,
            blade: Blade::default(),
            fruits: Vec::new(),
            score: 0,
            lives: LIVES,
            cut: 0,
            missed: 0,
            best_combo: 0,
            ticks_left: mode.ticks(),
            over: false,
            powers: [0; 3],
            combo: Combo::default(),
            waves: Waves::new(mode, seed),
        }
    }

    /// The share of a power that is left: 0 when it is off.
    pub fn power(&self, power: Power) -> f32 {
        self.powers[power as usize] as f32 / POWER_TICKS as f32
    }

    /// The share of the fruit that was cut.
    pub fn accuracy(&self) -> f32 {
        self.cut as f32 / (self.cut + self.missed).max(1) as f32
    }

    /// Advances by a tick. The arrows in `input` are presses, not holds.
    pub fn step(&mut self, input: Input) -> Vec<Event> {
        let mut events = Vec::new();
        self.tick += 1;
        if self.over {
            return events;
        }
        let frozen = self.power(Power::Freeze) > 0.0;
        let seconds = if frozen { DT * FROZEN_PACE } else { DT };
        self.waves.advance(seconds, self.powers[Power::Frenzy as usize] > 0, &mut self.fruits);
        self.fruits.iter_mut().for_each(|fruit| fruit.fly(seconds));
        self.powers = self.powers.map(|left| left.saturating_sub(1));
        self.blade.advance(input);

        let stroke_over = self.blade.stroke != self.combo.stroke;
        if stroke_over || self.tick - self.combo.last_cut > COMBO_PATIENCE {
            self.settle_combo(&mut events);
        }
        while let Some(index) = self.next_hit().filter(|_| !self.over) {
            let fruit = self.fruits.remove(index);
            events.push(Event::Cut { fruit, along: self.blade_seen_from(&fruit) });
            self.reward(fruit, &mut events);
        }
        self.drop_fallen(&mut events);

        if let Some(left) = self.ticks_left.as_mut().filter(|_| !frozen) {
            *left -= 1;
            self.over |= *left == 0;
        }
        if self.over {
            self.settle_combo(&mut events);
        }
        events
    }

    /// The blade's way in the fruit's own frame, where the fruit is at rest around the origin. So
    /// neither can be fast enough to slip through the other.
    pub fn blade_seen_from(&self, fruit: &Fruit) -> Segment {
        Segment::new(self.blade.way.start - fruit.was_at, self.blade.way.end - fruit.at)
    }

    /// The fruit that the blade reaches first.
    fn next_hit(&self) -> Option<usize> {
        let fruits = self
            .fruits
            .iter()
            .enumerate()
            .filter(|(_, fruit)| self.blade.is_sharp && fruit.is_in_view());
        let hits = fruits.filter_map(|(index, fruit)| {
            Some((index, fruit.quadratic(self.blade_seen_from(fruit)).entry()?))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|hit| hit.0)
    }

    fn reward(&mut self, fruit: Fruit, events: &mut Vec<Event>) {
        match fruit.kind {
            Kind::Bomb if self.mode == Mode::Classic => self.over = true,
            Kind::Bomb => self.score = self.score.saturating_sub(BOMB_COST),
            Kind::Pickup(power) => {
                self.powers[power as usize] = POWER_TICKS;
                // Frenzied fruit goes everywhere, and some would be behind a bomb.
                self.fruits.retain(|other| power != Power::Frenzy || other.kind != Kind::Bomb);
            }
            _ => {
                self.cut += 1;
                self.combo = Combo {
                    stroke: self.blade.stroke,
                    count: self.combo.count + 1,
                    last_cut: self.tick,
                    at: fruit.at,
                };
                self.earn(1, events);
            }
        }
    }

    fn settle_combo(&mut self, events: &mut Vec<Event>) {
        let count = std::mem::take(&mut self.combo.count);
        self.best_combo = self.best_combo.max(count);
        if count >= LEAST_COMBO {
            events.push(Event::Combo { count, at: self.combo.at });
            self.earn(count, events);
        }
    }

    fn earn(&mut self, points: u32, events: &mut Vec<Event>) {
        let hundreds = self.score / POINTS_FOR_A_LIFE;
        self.score += if self.power(Power::Double) > 0.0 { 2 * points } else { points };
        if self.score / POINTS_FOR_A_LIFE > hundreds && self.lives < LIVES && !self.over {
            self.lives += 1;
            events.push(Event::LifeBack);
        }
    }

    fn drop_fallen(&mut self, events: &mut Vec<Event>) {
        for fruit in self
            .fruits
            .extract_if(.., |fruit| fruit.has_fallen())
            .filter(|fruit| fruit.kind.is_fruit())
        {
            self.missed += 1;
            events.push(Event::Missed(fruit.at));
            if self.mode == Mode::Classic {
                self.lives = self.lives.saturating_sub(1);
                self.over |= self.lives == 0;
            }
        }
    }

    /// A summary of what can be seen of the state, for runs.
    pub fn check(&self) -> u32 {
        let mut digest = Digest::default();
        digest.point(self.blade.way.end).word(self.score).word(self.lives);
        self.fruits.iter().fold(&mut digest, |digest, fruit| digest.point(fruit.at)).finish() as u32
    }
}

#[cfg(test)]
mod tests;
