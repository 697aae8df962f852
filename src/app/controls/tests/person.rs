//! A model of a person who has read no manual, and so plays as if releases were seen: they let go
//! of a key to stop. They see the game 200 ms late and extrapolate, and each action is off by a
//! bell curve of 40 ms.

use super::desk::{Desk, Key, Terminal};
use crate::level::{Level, TILE};
use crate::sim::{Random, World};

const LATE_TICKS: usize = 12;
const LATE: f32 = 0.2;
const JITTER: f32 = 0.04;
/// A finger that is still down needs this long to press again.
const LIFT: u32 = 50;
/// How long things are left to settle after the last action, and the most that a try may take.
const SETTLE: u32 = 1500;
const LONGEST: u32 = 15_000;

/// What an action waits for.
#[derive(Clone, Copy)]
pub enum Cue {
    /// So many milliseconds after the last one.
    After(u32),
    /// The player's middle is expected to be right of this many tiles by now, or left of them.
    RightOf(f32),
    LeftOf(f32),
    /// The player is seen to have come down.
    Landed,
}

#[derive(Clone, Copy)]
pub enum Deed {
    Hold(Key),
    LetGo(Key),
    /// Down for about so many milliseconds.
    Tap(Key, u32),
}

pub struct Move {
    pub name: &'static str,
    pub level: String,
    pub plan: Vec<(Cue, Deed)>,
    /// Where the player has to be standing in the end, alive all along: between two columns, and
    /// on top of a row.
    pub goal: (f32, f32, u32),
}

impl Move {
    /// In how many of ten tries it is made.
    pub fn score(&self, terminal: Terminal, seed: u64) -> usize {
        let level = World::new(Level::parse(&self.level, self.name).unwrap());
        let made = |&attempt: &u64| {
            let world =
                self.attempt(Desk::new(level.clone(), terminal), Random::new(seed, attempt));
            let (feet, (left, right, row)) = (world.body().max, self.goal);
            world.deaths() == 0
                && world.on_ground()
                && feet.y == row as f32 * TILE
                && (left * TILE..right * TILE + world.body().size().x).contains(&feet.x)
        };
        (0..10).filter(made).count()
    }

    fn attempt(&self, mut desk: Desk, mut random: Random) -> World {
        // Four even draws make a fair bell curve.
        let mut error = || (0..4).map(|_| random.between(-1.0, 1.0)).sum::<f32>() * 0.866 * JITTER;
        let later =
            |from: u32, by: u32, error: f32| from + (by as f32 + 1e3 * error).max(1.0) as u32;
        let (mut past, mut plan) =
            (vec![desk.world.clone(); LATE_TICKS + 1], self.plan.iter().peekable());
        let (mut acted, mut off, mut lifts) = (100, error(), Vec::<(u32, Key)>::new());
        let mut ready = 0;
        while desk.now() < LONGEST && (plan.peek().is_some() || desk.now() < acted + SETTLE) {
            let now = desk.now();
            lifts
                .extract_if(.., |lift| lift.0 <= now)
                .for_each(|(_, key)| desk.finger(now, key, false));
            let [before, seen] = [1, 0].map(|back| &past[past.len() - LATE_TICKS - back]);
            let expected = (seen.body().center().x + seen.velocity().x * (LATE + off)) / TILE;
            let is_due = |&&(cue, _): &&(Cue, Deed)| match cue {
                Cue::After(millis) => now >= later(acted, millis, off),
                Cue::RightOf(column) => expected >= column,
                Cue::LeftOf(column) => expected <= column,
                Cue::Landed => seen.on_ground() && !before.on_ground(),
            };
            if let Some((_, Deed::Tap(key, _))) = plan.peek().filter(|step| is_due(step))
                && lifts.extract_if(.., |lift| lift.1 == *key).count() > 0
            {
                desk.finger(now, key, false);
                ready = now + LIFT;
            }
            if let Some(&(_, deed)) = plan.next_if(|step| now >= ready && is_due(step)) {
                match deed {
                    Deed::Hold(key) => desk.finger(now, key, true),
                    Deed::LetGo(key) => desk.finger(now, key, false),
                    Deed::Tap(key, millis) => {
                        desk.finger(now, key, true);
                        lifts.push((later(now, millis, error()), key));
                    }
                }
                (acted, off) = (now, error());
            }
            desk.tick();
            past.push(desk.world.clone());
        }
        desk.world
    }
}
