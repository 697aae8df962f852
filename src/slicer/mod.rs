//! The rules of fruit slicing.

mod blade;
mod fruit;
mod stats;
mod waves;

pub(crate) use blade::Blade;
pub(crate) use fruit::{Fruit, Kind, Power};
pub(crate) use stats::RoundStats;
use waves::Waves;

use crate::geom::{Segment, Vec2, vec2};
use crate::sim::{DT, Input, TICK_RATE};
use crate::util::hash::StableHash;

/// The size of the field, whatever the terminal's, so that scores compare.
pub(crate) const FIELD: Vec2 = vec2(160.0, 88.0);
pub(crate) const LIVES: u32 = 3;

/// The version of the rules. The first had a shorter swipe, and no slash, criticals, streaks, side
/// tosses, last fruit or bonuses. Its runs are still played by it.
#[cfg(feature = "app")]
pub(crate) const RULES: u32 = 2;

const POINTS_FOR_A_LIFE: u32 = 100;
const BOMB_COST: u32 = 10;
const MIN_COMBO: u32 = 3;
/// A stroke that goes this many ticks without a cut starts a new count, however long it is kept up.
const COMBO_TIMEOUT: u32 = 18;
const POWER_TICKS: u32 = 5 * TICK_RATE;
const FROZEN_SPEED: f32 = 0.3;
const RECHARGE_TICKS: u32 = 6 * TICK_RATE;
/// A cut is critical if its line comes this near the middle, as a share of the radius.
const CRITICAL_RADIUS: f32 = 0.12;
const CRITICAL_POINTS: u32 = 2;
/// Each combo of a streak adds a point for each one before it, up to this many.
const LONGEST_STREAK: u32 = 5;
const FINALE_TICKS: u32 = 4 * TICK_RATE;
const HACK_EVERY: u32 = 9;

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
        /// How many came before it, with no miss or bomb between.
        streak: u32,
    },
    Critical(Vec2),
    /// The last fruit took another cut.
    Hacked {
        fruit: Fruit,
        along: Segment,
    },
    Missed(Vec2),
    LifeBack,
    Swiped,
    Slashed(Segment),
    Recharged,
    Ended {
        in_time: bool,
    },
}

/// One round.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub mode: Mode,
    pub seed: u64,
    pub rules: u32,
    pub tick: u32,
    pub blade: Blade,
    pub fruits: Vec<Fruit>,
    pub score: u32,
    pub lives: u32,
    pub stats: RoundStats,
    pub ticks_left: Option<u32>,
    pub over: bool,
    /// The ticks left of each power.
    powers: [u32; 3],
    /// The ticks until the next full slash.
    recharge: u32,
    /// The last fruit, and the ticks that it has left.
    pub finale: Option<(Fruit, u32)>,
    combo: Combo,
    waves: Waves,
}

#[derive(Clone, Copy, Debug, Default)]
struct Combo {
    stroke: u32,
    count: u32,
    last_cut: u32,
}

impl Round {
    #[cfg(feature = "app")]
    pub fn new(mode: Mode, seed: u64) -> Self {
        Self::with_rules(RULES, mode, seed)
    }

    pub fn with_rules(rules: u32, mode: Mode, seed: u64) -> Self {
        Self {
            mode,
            seed,
            rules,
            tick: 0,
            blade: Blade::new(if rules < 2 { (270.0, 5) } else { (300.0, 6) }),
            fruits: Vec::new(),
            score: 0,
            lives: LIVES,
            stats: RoundStats::default(),
            ticks_left: mode.ticks(),
            over: false,
            powers: [0; 3],
            recharge: 0,
            finale: None,
            combo: Combo::default(),
            waves: Waves::new(mode, seed, rules >= 2),
        }
    }

    /// The share of a power that is left: 0 when it is off.
    pub fn power(&self, power: Power) -> f32 {
        self.powers[power as usize] as f32 / POWER_TICKS as f32
    }

    /// How ready the full slash is, from 0 to 1, if these rules have one.
    pub fn charge(&self) -> Option<f32> {
        (self.rules >= 2).then(|| 1.0 - self.recharge as f32 / RECHARGE_TICKS as f32)
    }

    /// What is added to the score at the end.
    pub fn bonuses(&self) -> impl Iterator<Item = (&'static str, u32)> + use<> {
        (self.rules >= 2).then(|| self.stats.bonuses()).into_iter().flatten()
    }

    /// Advances by a tick. The arrows in `input` are presses, not holds, and jump is the full slash.
    pub fn step(&mut self, input: Input) -> Vec<Event> {
        let mut events = Vec::new();
        self.tick += 1;
        if self.over {
            return events;
        }
        let frozen = self.power(Power::Freeze) > 0.0;
        let seconds = if frozen { DT * FROZEN_SPEED } else { DT };
        if self.finale.is_none() {
            self.waves.advance(seconds, self.powers[Power::Frenzy as usize] > 0, &mut self.fruits);
        }
        self.fruits.iter_mut().for_each(|fruit| fruit.advance(seconds));
        self.powers = self.powers.map(|left| left.saturating_sub(1));
        let was_sharp = self.blade.is_cutting;
        self.blade.advance(input);
        events.extend((self.blade.is_cutting && !was_sharp).then_some(Event::Swiped));

        let stroke_over = self.blade.stroke != self.combo.stroke;
        if stroke_over || self.tick - self.combo.last_cut > COMBO_TIMEOUT {
            self.end_combo(&mut events);
        }
        if self.blade.is_cutting {
            self.cut(Self::blade_relative_to, &mut events);
        }
        self.slash(input.has(Input::JUMP), &mut events);
        self.drop_fallen(&mut events);

        match self.ticks_left {
            Some(0) => self.hack(&mut events),
            Some(1) if !frozen => self.time_up(),
            Some(left) if !frozen => self.ticks_left = Some(left - 1),
            _ => {}
        }
        if self.over {
            self.end_combo(&mut events);
            self.score += self.bonuses().map(|bonus| bonus.1).sum::<u32>();
            events.push(Event::Ended { in_time: self.ticks_left.is_some() });
        }
        events
    }

    fn slash(&mut self, wanted: bool, events: &mut Vec<Event>) {
        events.extend((self.recharge == 1).then_some(Event::Recharged));
        self.recharge = self.recharge.saturating_sub(1);
        if wanted && self.charge() == Some(1.0) {
            let line = self.blade.slash_line();
            self.recharge = RECHARGE_TICKS;
            events.push(Event::Slashed(line));
            self.cut(
                |_, fruit| Segment::new(line.start - fruit.position, line.end - fruit.position),
                events,
            );
            self.end_combo(events);
        }
    }

    fn time_up(&mut self) {
        self.ticks_left = Some(0);
        if self.rules < 2 || self.mode != Mode::Arcade {
            self.over = true;
            return;
        }
        self.fruits.retain(|fruit| fruit.kind.is_fruit());
        let fruit = Fruit::tossed(Kind::Pomegranate, FIELD / 2.0, 0.0, 0.0);
        self.finale = Some((fruit, FINALE_TICKS));
    }

    /// The last fruit rises, hangs in the middle to be hacked at, and bursts.
    fn hack(&mut self, events: &mut Vec<Event>) {
        let Some((mut fruit, left)) = self.finale.take() else { return };
        (fruit.previous_position, fruit.position) =
            (fruit.position, fruit.position + (FIELD / 2.0 - fruit.position) / 8.0);
        let along = self.blade_relative_to(&fruit);
        let rested = self.tick - self.combo.last_cut >= HACK_EVERY;
        if self.blade.is_cutting && rested && fruit.segment_circle(along).entry().is_some() {
            (self.combo.last_cut, self.stats.hacks) = (self.tick, self.stats.hacks + 1);
            events.push(Event::Hacked { fruit, along });
            self.add_score(1, events);
        }
        if left > 1 {
            self.finale = Some((fruit, left - 1));
        } else {
            events.push(Event::Cut { fruit, along: Segment::new(Vec2::NEG_Y, Vec2::Y) });
            self.over = true;
        }
    }

    /// The blade's way in the fruit's own frame, where the fruit is at rest around the origin. So
    /// neither can be fast enough to slip through the other.
    pub fn blade_relative_to(&self, fruit: &Fruit) -> Segment {
        Segment::new(
            self.blade.path.start - fruit.previous_position,
            self.blade.path.end - fruit.position,
        )
    }

    /// Cuts every fruit in the order met. `way` gives the edge's way as seen from each.
    fn cut(&mut self, way: impl Fn(&Self, &Fruit) -> Segment, events: &mut Vec<Event>) {
        while !self.over {
            let in_view = self.fruits.iter().enumerate().filter(|(_, fruit)| fruit.is_in_view());
            let hits = in_view.filter_map(|(index, fruit)| {
                Some((index, fruit.segment_circle(way(self, fruit)).entry()?))
            });
            let Some((first, _)) = hits.min_by(|a, b| a.1.total_cmp(&b.1)) else { return };
            let fruit = self.fruits.remove(first);
            let along = way(self, &fruit);
            events.push(Event::Cut { fruit, along });
            self.reward(fruit, along, events);
        }
    }

    fn reward(&mut self, fruit: Fruit, along: Segment, events: &mut Vec<Event>) {
        match fruit.kind {
            Kind::Bomb if self.mode == Mode::Classic => self.over = true,
            Kind::Bomb => {
                (self.score, self.stats.streak) = (self.score.saturating_sub(BOMB_COST), 0)
            }
            Kind::Pickup(power) => {
                self.powers[power as usize] = POWER_TICKS;
                // Frenzied fruit goes everywhere, and some would be behind a bomb.
                self.fruits.retain(|other| power != Power::Frenzy || other.kind != Kind::Bomb);
            }
            _ => {
                self.stats.cut += 1;
                let count = self.combo.count + 1;
                self.combo = Combo { stroke: self.blade.stroke, count, last_cut: self.tick };
                self.add_score(1, events);
                let off_center = along.start.dot(along.normal()).abs();
                if self.rules >= 2 && off_center <= CRITICAL_RADIUS * fruit.kind.radius() {
                    self.stats.criticals += 1;
                    events.push(Event::Critical(fruit.position));
                    self.add_score(CRITICAL_POINTS, events);
                }
            }
        }
    }

    fn end_combo(&mut self, events: &mut Vec<Event>) {
        let (count, stats) = (std::mem::take(&mut self.combo.count), &mut self.stats);
        stats.best_combo = stats.best_combo.max(count);
        if count >= MIN_COMBO {
            let streak = stats.streak;
            stats.streak += u32::from(self.rules >= 2);
            stats.best_streak = stats.best_streak.max(stats.streak);
            events.push(Event::Combo { count, streak });
            self.add_score(count + streak.min(LONGEST_STREAK), events);
        }
    }

    fn add_score(&mut self, points: u32, events: &mut Vec<Event>) {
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
            // What was in the air when the time ran out is not held against the player.
            if self.finale.is_some() {
                continue;
            }
            (self.stats.missed, self.stats.streak) = (self.stats.missed + 1, 0);
            events.push(Event::Missed(fruit.position));
            if self.mode == Mode::Classic {
                self.lives = self.lives.saturating_sub(1);
                self.over |= self.lives == 0;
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
