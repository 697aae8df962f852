//! The rules of fruit slicing. `cut.rs` has the segment circle test that decides a cut.

mod aim;
mod aimed_steering;
mod blade;
mod cut;
mod event;
mod finale;
mod fruit;
mod mode;
mod practice;
#[cfg(feature = "app")]
mod preview;
mod rules;
mod score;
mod stamina;
mod stats;
mod thrust_steering;
mod waves;

use aim::Targets;
use blade::Blade;
pub(crate) use event::Event;
pub(crate) use fruit::{Fruit, FruitKind, Power};
pub(crate) use mode::Mode;
pub(crate) use practice::Practice;
pub(crate) use rules::{Arrows, Rules};
use score::Combo;
use stamina::Stamina;
pub(crate) use stats::RoundStats;
use waves::Waves;
#[cfg(feature = "app")]
pub(crate) use {preview::Preview, rules::RULES, stamina::MAX_STAMINA};

use crate::geom::{Rect, Vec2, vec2};
use crate::sim::{DT, Input, TICK_RATE};
use crate::util::hash::StableHash;

/// The size of the field, whatever the terminal's, so that scores compare.
pub(crate) const FIELD: Vec2 = vec2(160.0, 88.0);
pub(crate) const LIVES: u32 = 3;

/// The blade stays this far inside the field, so that it is always in full view.
const BLADE_MARGIN: f32 = 2.5;
const POWER_TICKS: u32 = 5 * TICK_RATE;
const FROZEN_SPEED: f32 = 0.3;

/// The nearest point at which the blade can be.
fn clamp_to_field(point: Vec2) -> Vec2 {
    Rect { min: Vec2::ZERO, max: FIELD }.grow(-BLADE_MARGIN).closest_point(point)
}

/// One round.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub mode: Mode,
    pub seed: u64,
    /// The version of the rules.
    pub version: u32,
    pub rules: &'static Rules,
    pub tick: u32,
    /// `None` once the round has started.
    pub practice: Option<Practice>,
    pub blade: Blade,
    pub stamina: Stamina,
    pub fruits: Vec<Fruit>,
    pub score: u32,
    pub lives: u32,
    pub stats: RoundStats,
    pub ticks_left: Option<u32>,
    pub over: bool,
    /// The ticks left of each power.
    powers: [u32; 3],
    /// The ticks until the next slash.
    recharge: u32,
    /// The last fruit, and the ticks that it has left.
    pub finale: Option<(Fruit, u32)>,
    combo: Combo,
    waves: Waves,
}

impl Round {
    #[cfg(feature = "app")]
    pub fn new(mode: Mode, seed: u64) -> Self {
        Self::with_rules(RULES, mode, seed)
    }

    pub fn with_rules(version: u32, mode: Mode, seed: u64) -> Self {
        let rules = Rules::of(version);
        Self {
            mode,
            seed,
            version,
            rules,
            tick: 0,
            practice: rules.has_practice.then_some(Practice::Waiting),
            blade: Blade::new(rules),
            stamina: Stamina::default(),
            fruits: if rules.has_practice { practice::fruits() } else { Vec::new() },
            score: 0,
            lives: LIVES,
            stats: RoundStats::default(),
            ticks_left: mode.ticks(),
            over: false,
            powers: [0; 3],
            recharge: 0,
            finale: None,
            combo: Combo::default(),
            waves: Waves::new(mode, seed, rules),
        }
    }

    /// The share of a power that is left: 0 when it is off.
    pub fn power(&self, power: Power) -> f32 {
        self.powers[power as usize] as f32 / POWER_TICKS as f32
    }

    /// Advances by a tick. The arrows in `input` are presses, not holds, and jump is the slash.
    pub fn step(&mut self, input: Input) -> Vec<Event> {
        let mut events = Vec::new();
        self.tick += 1;
        match self.practice {
            Some(practice) => self.step_practice(practice, input, &mut events),
            None if !self.over => self.step_play(input, &mut events),
            None => {}
        }
        events
    }

    fn step_play(&mut self, input: Input, events: &mut Vec<Event>) {
        let (dt, is_frozen) = (self.fruit_dt(), self.power(Power::Freeze) > 0.0);
        if self.finale.is_none() {
            self.waves.advance(dt, self.power(Power::Frenzy) > 0.0, &mut self.fruits);
        }
        self.fruits.iter_mut().for_each(|fruit| fruit.advance(dt));
        self.powers = self.powers.map(|left| left.saturating_sub(1));
        let is_wasted = self.move_blade(input, dt, events);
        if input.direction() != Vec2::ZERO || self.blade.is_moving() {
            self.stamina.interrupt_rest();
        }
        events.extend(self.stamina.advance().then_some(Event::Recovered));
        if is_wasted && self.rules.has_stamina && self.finale.is_none() {
            self.score_wasted_stroke(events);
        }
        self.expire_combo(events);
        self.cut_with_blade(events);
        self.slash(input, events);
        self.remove_fallen(events);

        match self.ticks_left {
            Some(0) => self.step_finale(events),
            Some(1) if !is_frozen => self.time_up(),
            Some(left) if !is_frozen => self.ticks_left = Some(left - 1),
            _ => {}
        }
        if self.over {
            self.end_combo(events);
            self.score += self.bonuses().map(|bonus| bonus.1).sum::<u32>();
            events.push(Event::Ended { in_time: self.ticks_left.is_some() });
        }
    }

    /// The seconds for which the fruit moves in a tick.
    fn fruit_dt(&self) -> f32 {
        match self.practice {
            Some(_) => 0.0,
            None if self.power(Power::Freeze) > 0.0 => DT * FROZEN_SPEED,
            None => DT,
        }
    }

    /// Returns whether a stroke has just ended without a cut.
    fn move_blade(&mut self, input: Input, dt: f32, events: &mut Vec<Event>) -> bool {
        let targets = Targets::of(&self.fruits, &self.finale, dt);
        let was_cutting = self.blade.is_cutting;
        let is_wasted = self.blade.advance(input, targets, self.stamina.is_ready());
        events.extend((self.blade.is_cutting && !was_cutting).then_some(Event::Swiped));
        is_wasted
    }

    fn remove_fallen(&mut self, events: &mut Vec<Event>) {
        let fallen: Vec<_> = self.fruits.extract_if(.., |fruit| fruit.has_fallen()).collect();
        for fruit in fallen {
            // What was in the air when the time ran out is not held against the player.
            if fruit.kind.is_fruit() && self.finale.is_none() {
                self.score_miss(fruit, events);
            }
        }
    }

    /// A summary of what can be seen of the state, for runs.
    pub fn checksum(&self) -> u32 {
        let mut hash = StableHash::default();
        hash.point(self.blade.path.end).word(self.score).word(self.lives);
        self.fruits.iter().fold(&mut hash, |hash, fruit| hash.point(fruit.position)).finish() as u32
    }
}

#[cfg(test)]
mod tests;
