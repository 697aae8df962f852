//! A model of a novice who plays as if releases were reported: they let go of a key to stop. They
//! see the game 200 ms late and extrapolate, and their timing has a standard deviation of 40 ms.

use super::harness::{Harness, Key, Terminal};
use crate::level::{Level, TILE};
use crate::sim::{Random, World};

const REACTION_TICKS: usize = 12;
const REACTION_SECONDS: f32 = 0.2;
const JITTER: f32 = 0.04;
/// A key that is still down needs this long to be pressed again.
const REPRESS_MILLIS: u32 = 50;
/// How long things are left to settle after the last action, and the most that a try may take.
const SETTLE_MILLIS: u32 = 1500;
const MAX_MILLIS: u32 = 15_000;

/// What an action waits for.
#[derive(Clone, Copy)]
pub enum Trigger {
    /// So many milliseconds after the last one.
    After(u32),
    /// The player's middle is expected to be right of this many tiles by now, or left of them.
    RightOf(f32),
    LeftOf(f32),
    /// The player is seen to have come down.
    Landed,
}

#[derive(Clone, Copy)]
pub enum KeyAction {
    Hold(Key),
    Release(Key),
    /// Down for about so many milliseconds.
    Tap(Key, u32),
}

pub struct Challenge {
    pub name: &'static str,
    pub level: String,
    pub plan: Vec<(Trigger, KeyAction)>,
    /// Where the player has to be standing in the end, alive all along: between two columns, and
    /// on top of a row.
    pub goal: (f32, f32, u32),
}

impl Challenge {
    /// How many of ten tries succeed.
    pub fn score(&self, terminal: Terminal, seed: u64) -> usize {
        let level = World::new(Level::parse(&self.level, self.name).unwrap());
        let made = |&attempt: &u64| {
            let world =
                self.attempt(Harness::new(level.clone(), terminal), Random::new(seed, attempt));
            let (feet, (left, right, row)) = (world.body().max, self.goal);
            world.deaths() == 0
                && world.on_ground()
                && feet.y == row as f32 * TILE
                && (left * TILE..right * TILE + world.body().size().x).contains(&feet.x)
        };
        (0..10).filter(made).count()
    }

    fn attempt(&self, mut harness: Harness, mut random: Random) -> World {
        // The sum of four uniform draws is close to a normal distribution.
        let mut error = || (0..4).map(|_| random.between(-1.0, 1.0)).sum::<f32>() * 0.866 * JITTER;
        let later =
            |from: u32, by: u32, error: f32| from + (by as f32 + 1e3 * error).max(1.0) as u32;
        let (mut past, mut plan) =
            (vec![harness.world.clone(); REACTION_TICKS + 1], self.plan.iter().peekable());
        let (mut acted, mut off, mut releases) = (100, error(), Vec::<(u32, Key)>::new());
        let mut ready = 0;
        while harness.now() < MAX_MILLIS
            && (plan.peek().is_some() || harness.now() < acted + SETTLE_MILLIS)
        {
            let now = harness.now();
            releases
                .extract_if(.., |release| release.0 <= now)
                .for_each(|(_, key)| harness.set_key(now, key, false));
            let [before, seen] = [1, 0].map(|back| &past[past.len() - REACTION_TICKS - back]);
            let expected =
                (seen.body().center().x + seen.velocity().x * (REACTION_SECONDS + off)) / TILE;
            let is_due = |&&(trigger, _): &&(Trigger, KeyAction)| match trigger {
                Trigger::After(millis) => now >= later(acted, millis, off),
                Trigger::RightOf(column) => expected >= column,
                Trigger::LeftOf(column) => expected <= column,
                Trigger::Landed => seen.on_ground() && !before.on_ground(),
            };
            if let Some((_, KeyAction::Tap(key, _))) = plan.peek().filter(|step| is_due(step))
                && releases.extract_if(.., |release| release.1 == *key).count() > 0
            {
                harness.set_key(now, key, false);
                ready = now + REPRESS_MILLIS;
            }
            if let Some(&(_, action)) = plan.next_if(|step| now >= ready && is_due(step)) {
                match action {
                    KeyAction::Hold(key) => harness.set_key(now, key, true),
                    KeyAction::Release(key) => harness.set_key(now, key, false),
                    KeyAction::Tap(key, millis) => {
                        harness.set_key(now, key, true);
                        releases.push((later(now, millis, error()), key));
                    }
                }
                (acted, off) = (now, error());
            }
            harness.tick();
            past.push(harness.world.clone());
        }
        harness.world
    }
}
