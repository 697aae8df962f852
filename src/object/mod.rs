//! The objects of a level. Each kind is one file in `kinds`; `docs/architecture.md` says how to add
//! one. They lie below both the level reader and the rules, and reach the game only through an
//! [`Encounter`].

mod beam;
mod info;
mod kind;
pub(crate) mod kinds;
#[cfg(test)]
mod manual;
mod mark;
mod moment;
mod placement;
mod route;
mod rules;
mod touch;
mod turning;

pub(crate) use beam::Beam;
pub use info::ObjectInfo;
pub(crate) use kind::{Effect, Field, Kind, Takes};
pub(crate) use kinds::{Behaviour, KINDS};
pub(crate) use mark::Mark;
pub(crate) use moment::Moment;
pub(crate) use placement::{Placement, Rgb, Signal, Value};
use route::Route;
pub(crate) use rules::{Encounter, Role, Rules, Solidity};
pub(crate) use touch::Touch;

use crate::geom::{Rect, Vec2};
use crate::units::{DT, QUANTUM};

/// An object, ready for play. Nothing in it changes: where it is follows from its clock.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub kind: &'static Kind,
    pub behaviour: Behaviour,
    pub solidity: Option<Solidity>,
    pub wiring: Wiring,
    route: Option<Route>,
    phase: f32,
    /// The point that the level gives, and that the route moves.
    pub home: Vec2,
    /// Its box, relative to that point.
    extent: Rect,
}

/// The signals that an object hears.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wiring {
    pub when: Option<Signal>,
    pub unless: Option<Signal>,
    pub moves: Option<Signal>,
}

impl Wiring {
    /// Whether signals can take the object away.
    #[inline]
    pub fn is_gated(self) -> bool {
        self.when.is_some() || self.unless.is_some()
    }

    pub fn signals(self) -> impl Iterator<Item = Signal> {
        [self.when, self.unless, self.moves].into_iter().flatten()
    }
}

impl Object {
    pub fn new(placement: &Placement) -> Self {
        // Boxes round outward, so that two that meet in the file leave no crack.
        let home = (placement.place.min / QUANTUM).floor() * QUANTUM;
        let size = (placement.place.max / QUANTUM).ceil() * QUANTUM - home;
        let behaviour = Behaviour::of(placement);
        Self {
            kind: placement.kind,
            solidity: behaviour.rules().solidity(),
            route: Route::of(placement, placement.path()),
            wiring: Wiring {
                when: placement.get("when"),
                unless: placement.get("unless"),
                moves: placement.get("moves"),
            },
            phase: placement.get("phase"),
            home,
            extent: behaviour.rules().extent(size),
            behaviour,
        }
    }

    /// Sends it up and down between two ends.
    pub fn patrol(&mut self, placement: &Placement, ends: [Vec2; 2]) {
        self.route = Route::patrol(placement, self.home, ends);
    }

    #[inline]
    pub fn rules(&self) -> &dyn Rules {
        self.behaviour.rules()
    }

    /// Its box when its clock shows so many ticks.
    #[inline]
    pub fn rect(&self, clock: f64) -> Rect {
        self.extent.offset(self.route.as_ref().map_or(self.home, |route| route.at(clock)))
    }

    pub fn travels(&self) -> bool {
        self.route.is_some()
    }

    /// Whether it is a solid that travels.
    pub fn is_mover(&self) -> bool {
        self.travels() && self.solidity.is_some()
    }

    /// The way that its middle travels.
    pub fn track(&self) -> impl Iterator<Item = Vec2> {
        self.route.iter().flat_map(Route::stops).map(|stop| stop + self.extent.center())
    }

    /// All the room that it ever takes up.
    pub fn territory(&self) -> Rect {
        let stops = self.route.iter().flat_map(Route::stops).map(|stop| self.extent.offset(stop));
        stops.fold(self.extent.offset(self.home), Rect::union).grow(QUANTUM)
    }

    /// Everywhere that it can affect the player.
    pub fn reach(&self) -> Rect {
        self.territory().grow(self.rules().reach())
    }

    /// The lengths in ticks of the cycles that it goes through by itself.
    pub fn periods(&self) -> impl Iterator<Item = f64> {
        let travel = self.route.as_ref().map_or(0.0, |route| route.period() / f64::from(DT));
        [travel].into_iter().chain(self.rules().cycles()).filter(|period| period.is_normal())
    }
}
