use super::sparse::Sparse;
use super::stage::Stage;
use crate::geom::Vec2;
use crate::object::{Mark, Moment, Signal};

/// When a signal was last on. It is off from `until`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spell {
    pub since: u32,
    pub until: u32,
    /// The ticks for which it had been on before.
    earlier: u32,
}

/// All that has happened to a level's objects.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Memory {
    pub marks: Sparse<Mark>,
    pub signals: Sparse<Spell>,
    /// The tick at which the objects' clocks showed 0, which may be before the first.
    epoch: i64,
}

impl Spell {
    pub fn is_on(self, tick: u32) -> bool {
        (self.since..self.until).contains(&tick)
    }

    /// The ticks for which the signal has been on, up to and including this one.
    fn total(self, tick: u32) -> u32 {
        self.earlier + self.until.min(tick.saturating_add(1)).saturating_sub(self.since)
    }
}

impl Memory {
    pub fn spell(&self, signal: Signal) -> Spell {
        self.signals.get(signal.0).unwrap_or_default()
    }

    #[inline]
    pub fn moment<'a>(&self, stage: &'a Stage, id: u32, tick: u32) -> Moment<'a> {
        let now = self.uncarried(stage, id, tick);
        match now.object.carrier {
            Some(carrier) => now.riding(carrier, &self.uncarried(stage, carrier.id, tick)),
            None => now,
        }
    }

    /// An object as it would be if nothing carried it.
    #[inline]
    fn uncarried<'a>(&self, stage: &'a Stage, id: u32, tick: u32) -> Moment<'a> {
        let (object, mark) = (stage.object(id), self.marks.get(id));
        let is_on = |signal| self.spell(signal).is_on(tick);
        let (clock, running) = match object.wiring.moves {
            Some(signal) => (self.spell(signal).total(tick).into(), is_on(signal)),
            None => (i64::from(tick) - self.epoch, i64::from(tick) > self.epoch),
        };
        let is_off =
            !object.wiring.when.is_none_or(is_on) || object.wiring.unless.is_some_and(is_on);
        let clock = clock as f64;
        let (rect, carried, lift) = (object.place(clock, mark), Vec2::ZERO, Vec2::ZERO);
        Moment { object, tick, clock, running, is_off, mark, rect, carried, lift }
    }

    /// Has a signal on from the tick after this one, and says whether it was off. It starts late so
    /// that all objects see the same in a tick, whichever of them acts first.
    pub fn send(&mut self, signal: Signal, tick: u32, hold: Option<u32>) -> bool {
        let (old, next) = (self.spell(signal), tick.saturating_add(1));
        let until = hold.map_or(Mark::FOR_GOOD, |hold| next.saturating_add(hold));
        let was_off = old.until < next;
        if was_off {
            self.signals.set(signal.0, Spell { since: next, until, earlier: old.total(tick) });
        } else if until > old.until {
            self.signals.set(signal.0, Spell { until, ..old });
        }
        was_off
    }

    /// Forgets all but what is for good.
    pub fn begin_life(&mut self, tick: u32) {
        self.marks.remove_where(|_, mark| mark.until != Mark::FOR_GOOD);
        for &(signal, spell) in self.signals.clone().all() {
            if spell.until != Mark::FOR_GOOD && spell.until > tick {
                self.signals.set(signal, Spell { until: tick.max(spell.since), ..spell });
            }
        }
    }

    /// Sets the clocks to `clock`, and those of signals to 0. Only the signals stay on that were on
    /// for good by the tick `kept`.
    pub fn restart(&mut self, tick: u32, clock: u32, kept: u32) {
        self.epoch = i64::from(tick) - i64::from(clock);
        self.signals.remove_where(|_, spell| spell.until != Mark::FOR_GOOD || spell.since > kept);
        for &(signal, spell) in self.signals.clone().all() {
            self.signals.set(signal, Spell { since: tick, earlier: 0, ..spell });
        }
    }

    /// The objects that are marked for good, such as keys and doors.
    pub fn lasting(&self) -> impl Iterator<Item = u32> {
        self.marks.all().iter().filter(|entry| entry.1.until == Mark::FOR_GOOD).map(|entry| entry.0)
    }

    /// The signals that are on, or are about to be.
    pub fn live_signals(&self, tick: u32) -> impl Iterator<Item = (u32, Spell)> {
        self.signals.all().iter().copied().filter(move |entry| entry.1.until > tick)
    }
}
