use super::sparse::SparseMap;
use super::static_world::StaticWorld;
use crate::geom::Vec2;
use crate::object::{ObjectSnapshot, ObjectState, Signal};

/// When a signal was last on. It is off from `until`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SignalSpan {
    pub since: u32,
    pub until: u32,
    /// The ticks for which it had been on before.
    earlier_ticks: u32,
}

/// All that has happened to a level's objects.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ObjectStates {
    pub objects: SparseMap<ObjectState>,
    pub signals: SparseMap<SignalSpan>,
    /// The tick at which the objects' clocks showed 0, which may be before the first.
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
        let now = self.snapshot_ignoring_carrier(statics, id, tick);
        match now.object.carrier {
            Some(carrier) => {
                now.riding(carrier, &self.snapshot_ignoring_carrier(statics, carrier.id, tick))
            }
            None => now,
        }
    }

    /// An object as it would be if nothing carried it.
    #[inline]
    fn snapshot_ignoring_carrier<'a>(
        &self,
        statics: &'a StaticWorld,
        id: u32,
        tick: u32,
    ) -> ObjectSnapshot<'a> {
        let (object, mark) = (statics.object(id), self.objects.get(id));
        let is_on = |signal| self.signal(signal).is_on(tick);
        let (clock, running) = match object.wiring.moves {
            Some(signal) => (self.signal(signal).ticks_on(tick).into(), is_on(signal)),
            None => (i64::from(tick) - self.epoch, i64::from(tick) > self.epoch),
        };
        let is_off =
            !object.wiring.when.is_none_or(is_on) || object.wiring.unless.is_some_and(is_on);
        let clock = clock as f64;
        let (rect, carried, lift) = (object.rect_with_state(clock, mark), Vec2::ZERO, Vec2::ZERO);
        ObjectSnapshot {
            object,
            tick,
            clock,
            is_running: running,
            is_off,
            state: mark,
            rect,
            carry_offset: carried,
            carry_step: lift,
        }
    }

    /// Has a signal on from the tick after this one, and says whether it was off. It starts late so
    /// that all objects see the same in a tick, whichever of them acts first.
    pub fn send(&mut self, signal: Signal, tick: u32, hold: Option<u32>) -> bool {
        let (old, next) = (self.signal(signal), tick.saturating_add(1));
        let until = hold.map_or(ObjectState::FOREVER, |hold| next.saturating_add(hold));
        let was_off = old.until < next;
        if was_off {
            self.signals.set(
                signal.0,
                SignalSpan { since: next, until, earlier_ticks: old.ticks_on(tick) },
            );
        } else if until > old.until {
            self.signals.set(signal.0, SignalSpan { until, ..old });
        }
        was_off
    }

    /// Forgets all but what is for good.
    pub fn reset_for_respawn(&mut self, tick: u32) {
        self.objects.remove_where(|_, mark| mark.until != ObjectState::FOREVER);
        for &(signal, span) in self.signals.clone().entries() {
            if span.until != ObjectState::FOREVER && span.until > tick {
                self.signals.set(signal, SignalSpan { until: tick.max(span.since), ..span });
            }
        }
    }

    /// Sets the clocks to `clock`, and those of signals to 0. Only the signals stay on that were on
    /// for good by the tick `kept`.
    pub fn restart(&mut self, tick: u32, clock: u32, kept: u32) {
        self.epoch = i64::from(tick) - i64::from(clock);
        self.signals
            .remove_where(|_, span| span.until != ObjectState::FOREVER || span.since > kept);
        for &(signal, span) in self.signals.clone().entries() {
            self.signals.set(signal, SignalSpan { since: tick, earlier_ticks: 0, ..span });
        }
    }

    /// The objects that are marked for good, such as keys and doors.
    pub fn permanent(&self) -> impl Iterator<Item = u32> {
        self.objects
            .entries()
            .iter()
            .filter(|entry| entry.1.until == ObjectState::FOREVER)
            .map(|entry| entry.0)
    }

    /// The signals that are on, or are about to be.
    pub fn live_signals(&self, tick: u32) -> impl Iterator<Item = (u32, SignalSpan)> {
        self.signals.entries().iter().copied().filter(move |entry| entry.1.until > tick)
    }
}
