use super::{Carrier, Mark, Object, Touch};
use crate::geom::{Rect, Shape, Vec2};
use crate::util::units::DT;

/// Within a tick, a hazard is looked at in at most so many places.
const MOST_LOOKS: u32 = 256;

/// An object as it is at one time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment<'a> {
    pub object: &'a Object,
    /// The world's time, which marks go by.
    pub tick: u32,
    /// Its own time in ticks, which its journey and its cycles go by. A death or a signal may have
    /// held it back.
    pub clock: f64,
    /// Whether that clock has run in this tick.
    pub running: bool,
    /// Whether a signal has taken it away.
    pub is_off: bool,
    pub mark: Option<Mark>,
    pub rect: Rect,
    /// How far a platform has carried it, in all and in this tick.
    pub carried: Vec2,
    pub lift: Vec2,
}

impl Object {
    pub fn at_start(&self) -> Moment<'_> {
        let (object, rect) = (self, self.place(0.0, None));
        let (running, is_off, carried, lift) = (false, false, Vec2::ZERO, Vec2::ZERO);
        Moment { object, tick: 0, clock: 0.0, running, is_off, mark: None, rect, carried, lift }
    }

    /// Its box at a time of its clock, and as far as it has roamed.
    #[inline]
    pub fn place(&self, clock: f64, mark: Option<Mark>) -> Rect {
        mark.map_or(self.rect(clock), |mark| self.rules().shifted(self.rect(clock), mark.shift))
    }
}

impl Moment<'_> {
    /// As it was up to a tick ago.
    #[inline]
    pub fn earlier(&self, ticks: f32) -> Self {
        if !(self.running || self.lift != Vec2::ZERO) || ticks == 0.0 {
            return *self;
        }
        let clock = if self.running { self.clock - f64::from(ticks) } else { self.clock };
        let carried = self.carried - self.lift * ticks;
        Self { clock, carried, rect: self.object.place(clock, self.mark).offset(carried), ..*self }
    }

    /// Moved along with its carrier, which is now as `platform` has it.
    pub fn riding(self, carrier: Carrier, platform: &Moment) -> Self {
        let carried = platform.rect.min - carrier.origin;
        let lift = platform.rect.min - platform.earlier(1.0).rect.min;
        Self { carried, lift, rect: self.rect.offset(carried), ..self }
    }

    pub fn shape(&self) -> Shape {
        self.object.rules().shape(self)
    }

    /// Whether a signal or its mark has taken it away.
    #[inline]
    pub fn is_gone(&self) -> bool {
        self.is_off || self.mark.is_some_and(|mark| self.object.rules().is_gone(mark, self.tick))
    }

    /// The ticks since it was marked.
    pub fn age(&self) -> Option<u32> {
        self.mark.map(|mark| self.tick - mark.since)
    }

    /// Whether `shape` met `hurt_box` anywhere on the way of either through this tick. `turn` is how
    /// far turning moves any part of it in a tick.
    pub fn strikes(&self, hurt_box: Touch, turn: f32, shape: impl Fn(&Self) -> Shape) -> bool {
        let speed = self.object.route.as_ref().map_or(0.0, |route| route.speed);
        let own = if self.running { speed * DT + turn } else { 0.0 };
        let travel = own + self.lift.abs().element_sum();
        if !self.rect.grow(travel + 1.0).touches(hurt_box.area()) {
            return false;
        }
        // In steps no longer than the hurt box is wide, nothing can pass over it.
        let looks = ((travel / hurt_box.narrowest()) as u32 + 1).min(MOST_LOOKS);
        (0..looks).any(|look| {
            let [ago, before] = [look, look + 1].map(|look| look as f32 / looks as f32);
            hurt_box.between(before, ago).meets(shape(&self.earlier(ago)))
        })
    }
}
