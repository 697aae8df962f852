//! Every kind of object.

pub(crate) mod blade;
pub(crate) mod chaser;
pub(crate) mod crumble;
pub(crate) mod door;
pub(crate) mod flood;
pub(crate) mod key;
pub(crate) mod laser;
pub(crate) mod mirror;
pub(crate) mod platform;
pub(crate) mod refill;
pub(crate) mod saw;
pub(crate) mod sentry;
pub(crate) mod sign;
pub(crate) mod spring;
pub(crate) mod switch;
pub(crate) mod walker;

use super::{Kind, Placement, Rules};

macro_rules! kinds {
    ($first_file:ident::$first:ident, $($file:ident::$name:ident,)+) => {
        pub(crate) static KINDS: &[Kind] = &[$first_file::KIND, $($file::KIND,)+];

        /// An object's kind, with its settings.
        #[derive(Clone, Debug)]
        pub(crate) enum Behaviour {
            $first($first_file::$first),
            $($name($file::$name),)+
        }

        impl Behaviour {
            pub(super) fn of(placement: &Placement) -> Self {
                $(if placement.kind.name == $file::KIND.name {
                    return Self::$name($file::$name::read(placement));
                })+
                Self::$first($first_file::$first::read(placement))
            }

            #[inline]
            pub fn rules(&self) -> &dyn Rules {
                match self {
                    Self::$first(rules) => rules,
                    $(Self::$name(rules) => rules,)+
                }
            }
        }
    };
}

// In the order of the manual and of the editor's list.
kinds! {
    platform::Platform,
    crumble::Crumble,
    door::Door,
    key::Key,
    switch::Switch,
    spring::Spring,
    refill::Refill,
    sign::Sign,
    walker::Walker,
    saw::Saw,
    blade::Blade,
    mirror::Mirror,
    laser::Laser,
    sentry::Sentry,
    flood::Flood,
    chaser::Chaser,
}

/// What every kind's file needs.
mod prelude {
    pub(super) use crate::geom::{Rect, Shape, Vec2};
    pub(super) use crate::object::Takes::*;
    pub(super) use crate::object::placement::{Ticks, settings};
    pub(super) use crate::object::{
        Encounter, Kind, Mark, Moment, Rgb, Role, Rules, Signal, Solidity,
    };
    pub(super) use crate::units::DT;
    pub(super) use crate::units::Unit::*;

    /// The extent of a box.
    pub fn filling(size: Vec2) -> Rect {
        Rect { min: Vec2::ZERO, max: size }
    }

    pub fn centred(width: f32) -> Rect {
        Rect::from_center(Vec2::ZERO, Vec2::splat(width))
    }

    /// On the bottom of the tile whose middle it is at.
    pub fn standing(width: f32, height: f32) -> Rect {
        Rect::new(-width / 2.0, crate::units::TILE / 2.0 - height, width, height)
    }
}
