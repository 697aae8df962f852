use super::sparse::SparseMap;
use super::static_world::StaticWorld;
use crate::object::{ObjectSnapshot, ObjectState, Signal, Wiring};

/// The latest range of ticks, `since..until`, in which a signal is on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SignalSpan {
    pub since: u32,
    pub until: u32,
    /// How many ticks the signal was on for in earlier spans.
    earlier_ticks: u32,
}

/// All the mutable state of a level's objects.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ObjectStates {
    pub objects: SparseMap<ObjectState>,
    pub signals: SparseMap<SignalSpan>,
    /// The tick at which the objects' clocks showed 0. It may be negative.
    epoch: i64,
}

impl SignalSpan {
    pub fn is_on(self, tick: u32) -> bool {
        (self.since..self.until).contains(&tick)
    }

    /// The ticks for which the signal has been on, up to and including this one.
    fn ticks_on(self, tick: u32) -> u32 {
        self.earlier_ticks + self.until.min(tick.saturating_add(1)).saturating_sub(self.since)
    }
}

impl ObjectStates {
    pub fn signal(&self, signal: Signal) -> SignalSpan {
        self.signals.get(signal.0).unwrap_or_default()
    }

    #[inline]
    pub fn snapshot<'a>(&self, statics: &'a StaticWorld, id: u32, tick: u32) -> ObjectSnapshot<'a> {
        let snapshot = self.uncarried(statics, id, tick);
        let Some(carrier) = snapshot.object.carrier else { return snapshot };
        snapshot.riding(carrier, &self.uncarried(statics, carrier.id, tick))
    }

    /// A snapshot that ignores the object's carrier.
    #[inline]
    fn uncarried<'a>(&self, statics: &'a StaticWorld, id: u32, tick: u32) -> ObjectSnapshot<'a> {
        let (object, state) = (statics.object(id), self.objects.get(id));
        let Wiring { when, unless, moves } = object.wiring;
        let is_on = |signal| self.signal(signal).is_on(tick);
        let (clock, is_running) = match moves {
            Some(signal) => (self.signal(signal).ticks_on(tick).into(), is_on(signal)),
            None => (i64::from(tick) - self.epoch, i64::from(tick) > self.epoch),
        };
        let is_off = !when.is_none_or(is_on) || unless.is_some_and(is_on);
        ObjectSnapshot { tick, is_running, is_off, ..object.at(clock as f64, state) }
    }

    /// Turns a signal on from the next tick, and returns whether it was off. The delay means that
    /// all objects see the same signals in a tick, whichever acts first.
    pub fn send(&mut self, signal: Signal, tick: u32, hold: Option<u32>) -> bool {
        let (old, next) = (self.signal(signal), tick.saturating_add(1));
        let until = hold.map_or(ObjectState::FOREVER, |hold| next.saturating_add(hold));
        let was_off = old.until < next;
        if was_off {
            let earlier_ticks = old.ticks_on(tick);
            self.signals.set(signal.0, SignalSpan { since: next, until, earlier_ticks });
        } else if until > old.until {
            self.signals.set(signal.0, SignalSpan { until, ..old });
        }
        was_off
    }

    /// Clears every object state and ends every signal that is not permanent.
    pub fn reset_for_respawn(&mut self, tick: u32) {
        self.objects.remove_where(|_, state| state.until != ObjectState::FOREVER);
        for (signal, span) in self.signals.clone().iter() {
            if span.until != ObjectState::FOREVER && span.until > tick {
                self.signals.set(signal, SignalSpan { until: tick.max(span.since), ..span });
            }
        }
    }

    /// Sets the objects' clocks to `clock`, and signal-driven ones to 0. Only permanent signals
    /// that were on by the tick `keep_until` stay on.
    pub fn restart(&mut self, tick: u32, clock: u32, keep_until: u32) {
        self.epoch = i64::from(tick) - i64::from(clock);
        self.signals
            .remove_where(|_, span| span.until != ObjectState::FOREVER || span.since > keep_until);
        for (signal, span) in self.signals.clone().iter() {
            self.signals.set(signal, SignalSpan { since: tick, earlier_ticks: 0, ..span });
        }
    }

    /// The ids of the objects whose state is permanent, such as taken keys and opened doors.
    pub fn permanent(&self) -> impl Iterator<Item = u32> {
        self.objects.iter().filter(|entry| entry.1.until == ObjectState::FOREVER).map(|(id, _)| id)
    }

    /// The signals that are on, or are about to be.
    pub fn live_signals(&self, tick: u32) -> impl Iterator<Item = (u32, SignalSpan)> {
        self.signals.iter().filter(move |(_, span)| span.until > tick)
    }
}
