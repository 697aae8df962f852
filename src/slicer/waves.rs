//! What is tossed, and when. It depends on the seed and not on the player, so that everyone who
//! plays a seed meets the same waves.

use std::ops::Range;

use super::{FIELD, Fruit, FruitKind, Mode, Power, Rules};
use crate::geom::{Vec2, vec2};
use crate::sim::Random;

/// By this wave they are as hard as they get.
const HARDEST_WAVE: f32 = 24.0;
/// A fruit is clear of a bomb at this distance, and has to be so for most of its flight.
pub(super) const CLEARANCE: f32 = 26.0;
/// The lowest fruit of a row peaks at this y, or higher up.
const MAX_APEX: f32 = 65.0;

#[derive(Clone, Copy, Debug)]
struct Toss {
    when: f32,
    fruit: Fruit,
}

impl Toss {
    fn landing(&self) -> f32 {
        self.when + self.fruit.flight_time()
    }

    fn is_clear_of(&self, bomb: &Self) -> bool {
        const SAMPLES: usize = 20;
        let times =
            (0..SAMPLES).map(|sample| self.fruit.flight_time() * sample as f32 / SAMPLES as f32);
        let apart = |&time: &f32| {
            self.fruit
                .position_after(time)
                .distance(bomb.fruit.position_after(self.when + time - bomb.when))
                >= CLEARANCE
        };
        times.filter(apart).count() * 4 >= SAMPLES * 3
    }
}

#[derive(Clone, Debug)]
pub(super) struct Waves {
    mode: Mode,
    rules: &'static Rules,
    random: Random,
    /// The player decides when a frenzy starts, so it must not use up the waves' numbers.
    frenzy_random: Random,
    number: u32,
    /// Seconds since this wave began.
    time: f32,
    length: f32,
    frenzy_timer: f32,
    waiting: Vec<Toss>,
}

impl Waves {
    pub fn new(mode: Mode, seed: u64, rules: &'static Rules) -> Self {
        let (random, frenzy_random) = (Random::new(seed, 1), Random::new(seed, 2));
        Self {
            mode,
            rules,
            random,
            frenzy_random,
            number: 0,
            time: 0.0,
            length: 0.3,
            frenzy_timer: 0.0,
            waiting: Vec::new(),
        }
    }

    pub fn advance(&mut self, seconds: f32, frenzy: bool, airborne: &mut Vec<Fruit>) {
        self.time += seconds;
        if self.time >= self.length {
            self.plan();
        }
        let due = self.waiting.extract_if(.., |toss| toss.when <= self.time).map(|toss| toss.fruit);
        airborne.extend(due.filter(|fruit| !frenzy || fruit.kind != FruitKind::Bomb));

        self.frenzy_timer -= seconds;
        if frenzy && self.frenzy_timer <= 0.0 {
            self.frenzy_timer = self.rules.frenzy_interval;
            let kind = random_fruit(&mut self.frenzy_random);
            airborne.push(random_toss(kind, self.rules, &mut self.frenzy_random));
        }
    }

    fn plan(&mut self) {
        let head_start = if self.mode == Mode::Classic { 0 } else { 6 };
        let difficulty = ((self.number + head_start) as f32 / HARDEST_WAVE).min(1.0);
        self.number += 1;
        self.time = 0.0;
        let count = 1 + (difficulty * 3.5 + self.random.between(0.0, 1.6)) as usize;
        match &self.rules.side_apex {
            Some(apex) if self.number % 4 == 3 => self.plan_stream(count.max(2), apex),
            _ => self.plan_fruit(count, difficulty),
        }
        if self.mode == Mode::Arcade && self.number.is_multiple_of(3) {
            let power = Power::ALL[(self.number / 3) as usize % Power::ALL.len()];
            self.waiting.push(Toss {
                when: 0.4,
                fruit: random_toss(FruitKind::Pickup(power), self.rules, &mut self.random),
            });
        }
        if self.mode != Mode::Zen && self.number > 3 {
            for odds in [0.3 + 0.4 * difficulty, difficulty - 0.6] {
                if self.random.chance(odds) {
                    self.plan_bomb();
                }
            }
        }
        // Later waves overlap, but too briefly for the last wave's bomb to hide a new fruit.
        self.length = self.waiting.iter().map(Toss::landing).fold(0.0, f32::max) - 0.7 * difficulty;
    }

    /// Fruit that follow each other in from one side.
    fn plan_stream(&mut self, count: usize, apex: &Range<f32>) {
        let (way, height) =
            ([1.0, -1.0][self.random.below(2)], self.random.between(apex.start, apex.end));
        for place in 0..count {
            let (kind, spin) = (random_fruit(&mut self.random), self.random.between(-2.0, 2.0));
            let fruit = Fruit::from_the_side(kind, way, height, spin);
            self.waiting.push(Toss { when: 0.5 + place as f32 * 0.38, fruit });
        }
    }

    fn plan_fruit(&mut self, count: usize, difficulty: f32) {
        let (random, top) = (&mut self.random, &self.rules.row_apex);
        // Most waves line up at their peak, in a row or on a diagonal.
        let step = [vec2(19.0, 0.0), vec2(19.0, 0.0), vec2(13.0, 13.0), vec2(-13.0, 13.0)]
            [random.below(4)];
        let is_zigzag = step.y == 0.0 && self.number.is_multiple_of(2);
        let zigzag = if is_zigzag { self.rules.zigzag } else { 0.0 };
        let step = if count > 4 { vec2(19.0, 0.0) } else { step };
        let in_line = count >= 3 && random.chance(0.75);
        let span = step * (count - 1) as f32;
        let margin = span.x.abs() / 2.0 + 18.0;
        let middle = vec2(
            random.between(margin, FIELD.x - margin),
            random.between(top.start, top.end.min(MAX_APEX - span.y)) + span.y / 2.0,
        );
        for place in 0..count {
            let kind = random_fruit(random);
            self.waiting.push(if in_line {
                let apex: Vec2 = middle - span / 2.0
                    + step * place as f32
                    + Vec2::Y * zigzag * (place % 2) as f32;
                let fruit = Fruit::tossed(
                    kind,
                    apex,
                    (apex.x - FIELD.x / 2.0) / 9.0,
                    random.between(-2.0, 2.0),
                );
                Toss { when: 1.8 - fruit.flight_time() / 2.0, fruit }
            } else {
                Toss {
                    when: place as f32 * (0.7 - 0.3 * difficulty),
                    fruit: random_toss(kind, self.rules, random),
                }
            });
        }
    }

    /// Adds a bomb, if a few tries find an arc that keeps clear of the fruit.
    fn plan_bomb(&mut self) {
        let mut tries = (0..12).map(|_| Toss {
            when: self.random.between(0.2, 0.7),
            fruit: random_toss(FruitKind::Bomb, self.rules, &mut self.random),
        });
        let fair = tries.find(|bomb| self.waiting.iter().all(|toss| toss.is_clear_of(bomb)));
        self.waiting.extend(fair);
    }
}

fn random_fruit(random: &mut Random) -> FruitKind {
    FruitKind::FRUITS[random.below(FruitKind::FRUITS.len())]
}

/// A toss that stays within the field's sides.
fn random_toss(kind: FruitKind, rules: &Rules, random: &mut Random) -> Fruit {
    let Range { start, end } = rules.single_apex;
    let apex = vec2(random.between(18.0, FIELD.x - 18.0), random.between(start, end));
    let room = (apex.x.min(FIELD.x - apex.x) - 9.0).min(36.0) / 1.7;
    Fruit::tossed(kind, apex, random.between(-room, room), random.between(-2.0, 2.0))
}
