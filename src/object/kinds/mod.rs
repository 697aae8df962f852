//! Every kind of object.

pub(crate) mod ball;
pub(crate) mod blade;
pub(crate) mod boss;
pub(crate) mod chaser;
pub(crate) mod crates;
pub(crate) mod crumble;
pub(crate) mod decor;
pub(crate) mod door;
pub(crate) mod figure;
pub(crate) mod flood;
pub(crate) mod fruit;
pub(crate) mod key;
pub(crate) mod lamp;
pub(crate) mod laser;
pub(crate) mod mirror;
pub(crate) mod platform;
pub(crate) mod refill;
pub(crate) mod saw;
pub(crate) mod sentry;
pub(crate) mod sign;
pub(crate) mod spring;
pub(crate) mod switch;
pub(crate) mod trigger;
pub(crate) mod walker;
pub(crate) mod wind;

use std::ops::Deref;

use super::fields::Values;
use super::kind::KindInfo;
use super::rules::Rules;

macro_rules! kinds {
    ($($file:ident::$name:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Kind { $($name,)+ }

        pub(crate) const KINDS: &[Kind] = &[$(Kind::$name,)+];
        $(impl $file::$name {
            /// What the file's `KIND` starts from. A kind has the name of its file.
            const INFO: KindInfo = KindInfo {
                name: stringify!($file),
                about: Self::ABOUT,
                own_fields: Self::FIELDS,
                ..KindInfo::DEFAULT
            };
        })+

        impl Deref for Kind {
            type Target = KindInfo;

            fn deref(&self) -> &KindInfo {
                match self { $(Self::$name => &$file::KIND,)+ }
            }
        }

        /// An object's kind, with its settings.
        #[derive(Clone, Debug)]
        pub(crate) enum Behaviour { $($name($file::$name),)+ }

        impl Behaviour {
            pub(super) fn new(kind: Kind, values: &Values) -> Self {
                match kind { $(Kind::$name => Self::$name($file::$name::read(values)),)+ }
            }

            #[inline]
            pub fn rules(&self) -> &dyn Rules {
                match self { $(Self::$name(rules) => rules,)+ }
            }
        }
    };
}

impl Kind {
    pub fn named(name: &str) -> Option<Self> {
        KINDS.iter().copied().find(|kind| kind.name == name)
    }

    /// The kind that a letter in a map stands for.
    pub fn from_letter(letter: char) -> Option<Self> {
        KINDS.iter().copied().find(|kind| kind.letter == Some(letter.to_ascii_uppercase()))
    }
}

// In the order of the manual and of the editor's list.
kinds! {
    platform::Platform,
    crumble::Crumble,
    door::Door,
    key::Key,
    switch::Switch,
    trigger::Trigger,
    wind::Wind,
    spring::Spring,
    refill::Refill,
    fruit::Fruit,
    crates::Crate,
    ball::Ball,
    sign::Sign,
    figure::Figure,
    decor::Decor,
    lamp::Lamp,
    walker::Walker,
    saw::Saw,
    blade::Blade,
    mirror::Mirror,
    laser::Laser,
    sentry::Sentry,
    flood::Flood,
    chaser::Chaser,
    boss::Boss,
}

/// What every kind's file needs.
mod prelude {
    pub(super) use crate::geom::{Circle, Rect, Shape, Vec2};
    pub(super) use crate::object::fields::*;
    pub(super) use crate::object::kind::KindInfo;
    pub(super) use crate::object::rules::{BodyDef, ObjectContext, PathRole, Rules, Solidity};
    pub(super) use crate::object::{ObjectSnapshot, ObjectState};
    pub(super) use crate::util::units::DT;
    pub(super) use crate::util::units::Unit::*;

    /// How long a signal is held: at least a tick, or with 0 seconds for ever.
    pub fn hold_ticks(seconds: f32) -> Option<Ticks> {
        (seconds > 0.0).then(|| crate::util::units::ticks(seconds).max(1))
    }

    pub fn box_extent(size: Vec2) -> Rect {
        Rect { min: Vec2::ZERO, max: size }
    }

    pub fn centered_extent(width: f32) -> Rect {
        Rect::from_center(Vec2::ZERO, Vec2::splat(width))
    }

    /// A box that stands on the bottom of the tile whose centre is the object's position.
    pub fn standing_extent(width: f32, height: f32) -> Rect {
        Rect::new(-width / 2.0, crate::util::units::TILE / 2.0 - height, width, height)
    }
}
