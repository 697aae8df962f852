use super::{Carrier, Object, ObjectState, SweptBox};
use crate::geom::{Rect, Shape, Vec2};
use crate::util::units::DT;

/// Within a tick, a hazard is looked at in at most so many places.
const MAX_SAMPLES: u32 = 256;

/// An object as it is at one time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ObjectSnapshot<'a> {
    pub object: &'a Object,
    /// The world's time, which marks go by.
    pub tick: u32,
    /// Its own time in ticks, which its journey and its cycles go by. A death or a signal may have
    /// held it back.
    pub clock: f64,
    /// Whether that clock has run in this tick.
    pub is_running: bool,
    /// Whether a signal has taken it away.
    pub is_off: bool,
    pub state: Option<ObjectState>,
    pub rect: Rect,
    /// How far a platform has carried it, in all and in this tick.
    pub carry_offset: Vec2,
    pub carry_step: Vec2,
}

impl Object {
    pub fn at_start(&self) -> ObjectSnapshot<'_> {
        let (object, rect) = (self, self.rect_with_state(0.0, None));
        let (running, is_off, carried, lift) = (false, false, Vec2::ZERO, Vec2::ZERO);
        ObjectSnapshot {
            object,
            tick: 0,
            clock: 0.0,
            is_running: running,
            is_off,
            state: None,
            rect,
            carry_offset: carried,
            carry_step: lift,
        }
    }

    /// Its box at a time of its clock, and as far as it has roamed.
    #[inline]
    pub fn rect_with_state(&self, clock: f64, mark: Option<ObjectState>) -> Rect {
        mark.map_or(self.rect(clock), |mark| self.rules().moved_by(self.rect(clock), mark.offset))
    }
}

impl ObjectSnapshot<'_> {
    /// As it was up to a tick ago.
    #[inline]
    pub fn earlier(&self, ticks: f32) -> Self {
        if !(self.is_running || self.carry_step != Vec2::ZERO) || ticks == 0.0 {
            return *self;
        }
        let clock = if self.is_running { self.clock - f64::from(ticks) } else { self.clock };
        let carried = self.carry_offset - self.carry_step * ticks;
        Self {
            clock,
            carry_offset: carried,
            rect: self.object.rect_with_state(clock, self.state).offset(carried),
            ..*self
        }
    }

    /// Moved along with its carrier, which is now as `platform` has it.
    pub fn riding(self, carrier: Carrier, platform: &ObjectSnapshot) -> Self {
        let carried = platform.rect.min - carrier.origin;
        let lift = platform.rect.min - platform.earlier(1.0).rect.min;
        Self { carry_offset: carried, carry_step: lift, rect: self.rect.offset(carried), ..self }
    }

    pub fn shape(&self) -> Shape {
        self.object.rules().shape(self)
    }

    /// Whether a signal or its mark has taken it away.
    #[inline]
    pub fn is_gone(&self) -> bool {
        self.is_off || self.state.is_some_and(|mark| self.object.rules().is_gone(mark, self.tick))
    }

    /// The ticks since it was marked.
    pub fn age(&self) -> Option<u32> {
        self.state.map(|mark| self.tick - mark.since)
    }

    /// Whether `shape` met `hurt_box` anywhere on the way of either through this tick. `turn` is how
    /// far turning moves any part of it in a tick.
    pub fn hits(&self, hurt_box: SweptBox, turn: f32, shape: impl Fn(&Self) -> Shape) -> bool {
        let speed = self.object.route.as_ref().map_or(0.0, |route| route.speed);
        let own = if self.is_running { speed * DT + turn } else { 0.0 };
        let travel = own + self.carry_step.abs().element_sum();
        if !self.rect.grow(travel + 1.0).touches(hurt_box.bounds()) {
            return false;
        }
        // In steps no longer than the hurt box is wide, nothing can pass over it.
        let looks = ((travel / hurt_box.min_side()) as u32 + 1).min(MAX_SAMPLES);
        (0..looks).any(|look| {
            let [ago, before] = [look, look + 1].map(|look| look as f32 / looks as f32);
            hurt_box.between(before, ago).hits(shape(&self.earlier(ago)))
        })
    }
}
