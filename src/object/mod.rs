//! The objects of a level. Each kind is one file in `kinds`; `docs/architecture.md` says how to add
//! one. They lie below both the level reader and the rules, and reach the game only through an
//! [`ObjectContext`].

mod beam;
mod def;
mod fields;
mod info;
mod kind;
pub(crate) mod kinds;
#[cfg(test)]
mod manual;
mod route;
mod rules;
mod snapshot;
mod spin;
mod swept_box;
mod throw;

pub(crate) use beam::Beam;
pub(crate) use def::ObjectDef;
pub(crate) use fields::{Field, Look, Rgb, Signal, Travel, Value, ValueType, Wiring};
pub use info::ObjectInfo;
pub(crate) use kinds::{Behaviour, KINDS, Kind};
use route::Route;
pub(crate) use rules::{BodyDef, ObjectContext, PathRole, Rules, Solidity};
pub(crate) use snapshot::{ObjectSnapshot, ObjectState};
pub(crate) use swept_box::SweptBox;
use throw::Throw;

use crate::geom::{Rect, Vec2};
use crate::util::units::{DT, QUANTUM};

/// An object, ready for play. It is immutable: its position is a function of its clock, unless it is
/// a loose body, whose position the world keeps.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub kind: Kind,
    pub behaviour: Behaviour,
    pub solidity: Option<Solidity>,
    pub wiring: Wiring,
    pub look: Look,
    route: Option<Route>,
    throw: Option<Throw>,
    /// Its index among the loose bodies, if it is one.
    pub body: Option<u32>,
    pub carrier: Option<Carrier>,
    phase: f32,
    /// The position that the level gives. A route replaces it.
    pub home: Vec2,
    /// The AABB, relative to the position.
    extent: Rect,
}

/// The moving platform that an object rides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Carrier {
    pub id: u32,
    /// The platform's top left corner when the rider is at its `home`.
    origin: Vec2,
    /// The bounds of the platform's offsets from `origin`.
    range: Rect,
}

impl Object {
    pub fn new(def: &ObjectDef) -> Self {
        // Boxes round outward, so that two that meet in the file leave no crack.
        let home = (def.rect.min / QUANTUM).floor() * QUANTUM;
        let size = (def.rect.max / QUANTUM).ceil() * QUANTUM - home;
        let behaviour = Behaviour::new(def.kind, &def.values);
        Self {
            kind: def.kind,
            solidity: behaviour.rules().solidity(),
            route: Route::new(&def.travel, &def.travel.path),
            throw: behaviour.rules().throw(),
            body: None,
            carrier: None,
            wiring: Wiring::read(&def.values),
            look: Look::read(&def.values),
            phase: def.travel.phase,
            home,
            extent: behaviour.rules().extent(size),
            behaviour,
        }
    }

    /// Makes the object walk back and forth between `ends`.
    pub fn patrol(&mut self, def: &ObjectDef, ends: [Vec2; 2], carrier: Option<Carrier>) {
        (self.route, self.carrier) = (Route::patrol(&def.travel, self.home, ends), carrier);
    }

    /// This object as a [`Carrier`] whose origin is at `rect`, unless it has no route.
    pub fn as_carrier(&self, id: u32, rect: Rect) -> Option<Carrier> {
        let all = self.travel_bounds();
        let range = Rect { min: all.min - rect.min, max: all.max - rect.max };
        self.travels().then_some(Carrier { id, origin: rect.min, range })
    }

    /// Whether this object is present whenever `other` is: no key or signal removes it alone.
    pub fn is_present_whenever(&self, other: &Self) -> bool {
        let agrees = |ours: Option<Signal>, theirs| ours.is_none() || ours == theirs;
        !matches!(self.rules().path_role(), PathRole::Lock(_))
            && agrees(self.wiring.when, other.wiring.when)
            && agrees(self.wiring.unless, other.wiring.unless)
    }

    #[inline]
    pub fn rules(&self) -> &dyn Rules {
        self.behaviour.rules()
    }

    /// The AABB at `clock`, in ticks.
    #[inline]
    pub fn rect(&self, clock: f64) -> Rect {
        self.extent.offset(match (&self.route, &self.throw) {
            (Some(route), _) => route.at(clock),
            (_, Some(throw)) => self.home + throw.offset(clock),
            _ => self.home,
        })
    }

    /// The AABB where the level puts the object.
    pub fn home_rect(&self) -> Rect {
        self.extent.offset(self.home)
    }

    pub fn travels(&self) -> bool {
        self.route.is_some()
    }

    /// Whether this is a moving solid.
    pub fn is_mover(&self) -> bool {
        self.travels() && self.solidity.is_some()
    }

    /// The object's centre at each waypoint.
    pub fn path_centers(&self) -> impl Iterator<Item = Vec2> {
        self.route.iter().flat_map(Route::waypoints).map(|point| point + self.extent.center())
    }

    /// The AABB of every position that the object can have.
    pub fn travel_bounds(&self) -> Rect {
        let rects = self.route.iter().flat_map(Route::waypoints).map(|at| self.extent.offset(at));
        let own = rects.fold(self.home_rect(), Rect::union).grow(QUANTUM);
        let range = self.carrier.map(|carrier| carrier.range);
        let range = range.or(self.throw.as_ref().map(Throw::bounds)).unwrap_or_default();
        Rect { min: own.min + range.min, max: own.max + range.max }
    }

    /// The AABB in which the object can affect the player.
    pub fn effect_bounds(&self) -> Rect {
        self.travel_bounds().grow(self.rules().reach())
    }

    /// The periods, in ticks, of the object's route and other cycles, if they matter to play.
    pub fn periods(&self) -> impl Iterator<Item = f64> {
        let travel = self.route.as_ref().map_or(0.0, |route| route.period() / f64::from(DT));
        let travel = self.throw.map_or(travel, |throw| throw.ticks.into());
        [travel]
            .into_iter()
            .chain(self.rules().cycle_periods())
            .filter(|period| period.is_normal() && !self.kind.is_decoration)
    }
}
