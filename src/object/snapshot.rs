use super::{Carrier, Object, SweptBox};
use crate::geom::{Rect, Shape, Vec2};
use crate::util::units::DT;

/// The most positions at which a hazard is tested within one tick.
const MAX_SAMPLES: u32 = 256;

/// All the mutable state of one object. An object has one only for the ticks `since..until`, after
/// it is taken, opened, stepped on or alerted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ObjectState {
    pub since: u32,
    pub until: u32,
    /// How far an object that moves freely has moved.
    pub offset: Vec2,
    /// The hits that a boss has taken, and the place that it aims at.
    pub hits: u32,
    pub target: Vec2,
}

impl ObjectState {
    pub const FOREVER: u32 = u32::MAX;
    pub const UNTIL_RESPAWN: u32 = u32::MAX - 1;

    pub fn new(since: u32, until: u32) -> Self {
        Self { since, until, offset: Vec2::ZERO, hits: 0, target: Vec2::ZERO }
    }
}

/// An object as it is at one time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ObjectSnapshot<'a> {
    pub object: &'a Object,
    /// The world's tick, by which `state` is timed.
    pub tick: u32,
    /// The object's own time in ticks, which drives its route and cycles. A death or a signal may
    /// have put it behind `tick`.
    pub clock: f64,
    /// Whether `clock` has advanced in this tick.
    pub is_running: bool,
    /// Whether a signal has turned the object off.
    pub is_off: bool,
    pub state: Option<ObjectState>,
    pub rect: Rect,
    /// How far a platform has carried the object: in total, and in this tick.
    pub carry_offset: Vec2,
    pub carry_step: Vec2,
}

impl Object {
    /// A snapshot at `clock`, in which the object is on, stopped and not carried.
    #[inline]
    pub fn at(&self, clock: f64, state: Option<ObjectState>) -> ObjectSnapshot<'_> {
        ObjectSnapshot {
            object: self,
            tick: 0,
            clock,
            is_running: false,
            is_off: false,
            state,
            rect: self.rect_with_state(clock, state),
            carry_offset: Vec2::ZERO,
            carry_step: Vec2::ZERO,
        }
    }

    /// The AABB at `clock`, with the offset that `state` holds.
    #[inline]
    pub fn rect_with_state(&self, clock: f64, state: Option<ObjectState>) -> Rect {
        let rect = self.rect(clock);
        state.map_or(rect, |state| self.rules().moved_by(rect, state.offset))
    }
}

impl ObjectSnapshot<'_> {
    /// The object as it was `ticks` ago, from 0 to 1.
    #[inline]
    pub fn earlier(&self, ticks: f32) -> Self {
        if !(self.is_running || self.carry_step != Vec2::ZERO) || ticks == 0.0 {
            return *self;
        }
        let clock = if self.is_running { self.clock - f64::from(ticks) } else { self.clock };
        let carry_offset = self.carry_offset - self.carry_step * ticks;
        let rect = self.object.rect_with_state(clock, self.state).offset(carry_offset);
        Self { clock, carry_offset, rect, ..*self }
    }

    /// How far the object has moved in this tick.
    #[inline]
    pub fn last_step(&self) -> Vec2 {
        self.rect.min - self.earlier(1.0).rect.min
    }

    /// This snapshot, moved along with its carrier, whose snapshot is `platform`.
    pub fn riding(self, carrier: Carrier, platform: &ObjectSnapshot) -> Self {
        let (carry_offset, carry_step) = (platform.rect.min - carrier.origin, platform.last_step());
        Self { carry_offset, carry_step, rect: self.rect.offset(carry_offset), ..self }
    }

    pub fn shape(&self) -> Shape {
        self.object.rules().shape(self)
    }

    /// Whether a signal or its own state has removed the object.
    #[inline]
    pub fn is_gone(&self) -> bool {
        self.is_off || self.state.is_some_and(|state| self.object.rules().is_gone(state, self.tick))
    }

    /// The ticks since the object got its state.
    pub fn age(&self) -> Option<u32> {
        self.state.map(|state| self.tick - state.since)
    }

    /// Whether `shape` met `hurt_box` at any time in this tick. `turn` is how far rotation
    /// moves any point of the shape in a tick.
    pub fn hits(&self, hurt_box: SweptBox, turn: f32, shape: impl Fn(&Self) -> Shape) -> bool {
        let speed = self.object.route.as_ref().map_or(0.0, |route| route.speed);
        let own = if self.is_running { speed * DT + turn } else { 0.0 };
        let travel = own + self.carry_step.abs().element_sum();
        if !self.rect.grow(travel + 1.0).touches(hurt_box.bounds()) {
            return false;
        }
        // Steps no longer than the hurt box is wide cannot tunnel through it.
        let samples = ((travel / hurt_box.min_side()) as u32 + 1).min(MAX_SAMPLES);
        (0..samples).any(|sample| {
            let [ago, before] = [sample, sample + 1].map(|n| n as f32 / samples as f32);
            hurt_box.between(before, ago).hits(shape(&self.earlier(ago)))
        })
    }
}
