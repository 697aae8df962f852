//! An object as a level's file describes it.

use super::{Kind, Takes};
use crate::geom::{Rect, Vec2};
use crate::units::ticks;

pub(crate) type Rgb = [u8; 3];

/// A signal, by the order in which its level first names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signal(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Path(Vec<Vec2>),
    Number(f32),
    Flag(bool),
    Color(Rgb),
    Text(String),
    Choice(usize),
    Signal(Signal),
}

#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub kind: &'static Kind,
    /// Its box, which for an object at a point has no size. With a path, `place.min` follows it.
    pub place: Rect,
    /// The other keys that the file gives.
    pub values: Vec<(&'static str, Value)>,
    /// Its place among the tables of its kind, unless it is a letter in the map.
    pub table: Option<usize>,
    /// The offset of that table or letter in the level's text.
    pub origin: usize,
}

impl Placement {
    pub fn value(&self, key: &str) -> Option<&Value> {
        self.values.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    /// The value of a key, or its default.
    pub fn get<T: Setting>(&self, key: &str) -> T {
        let default = match self.kind.field(key).map(|field| field.takes) {
            Some(Takes::Number(_, number)) => Some(Value::Number(number)),
            _ => None,
        };
        self.value(key).or(default.as_ref()).and_then(T::read).unwrap_or_default()
    }

    pub fn path(&self) -> &[Vec2] {
        if let Some(Value::Path(path)) = self.value("path") { path } else { &[] }
    }
}

/// A time. Files give it in seconds.
pub(crate) type Ticks = u32;

/// A type that a key's value can be had as.
pub(crate) trait Setting: Default {
    fn read(value: &Value) -> Option<Self>;
}

macro_rules! setting_types {
    ($($type:ty: $pattern:pat => $value:expr,)+) => {$(
        impl Setting for $type {
            fn read(value: &Value) -> Option<Self> {
                if let $pattern = value { Some($value) } else { None }
            }
        }
    )+};
}

setting_types! {
    f32: &Value::Number(number) => number,
    Ticks: &Value::Number(seconds) => ticks(seconds),
    bool: &Value::Flag(flag) => flag,
    Option<Rgb>: &Value::Color(color) => Some(color),
    usize: &Value::Choice(choice) => choice,
    Option<Signal>: &Value::Signal(signal) => Some(signal),
    Option<String>: Value::Text(text) => Some(text.clone()),
}

/// Declares a kind's settings once, as a struct and as the `FIELDS` of its table. The comments go
/// into the manual and the editor. A setting matters to play unless it ends in `=> Cosmetic`.
macro_rules! settings {
    ($(#[doc = $about:literal])+ pub struct $name:ident {
        $(#[doc = $doc:literal] $key:ident: $type:ty = $takes:expr $(=> $effect:ident)?,)*
    }) => {
        $(#[doc = $about])+
        #[derive(Clone, Debug)]
        pub(crate) struct $name {
            $(#[doc = $doc] pub $key: $type,)*
        }

        impl $name {
            const ABOUT: &str = concat!($($about),+);
            const FIELDS: &[crate::object::Field] =
                &[$(crate::object::Field::new(stringify!($key), $takes, $doc.trim_ascii())
                    $(.with(crate::object::Effect::$effect))?,)*];

            pub(super) fn read(_placement: &crate::object::Placement) -> Self {
                Self { $($key: _placement.get(stringify!($key)),)* }
            }
        }
    };
}
pub(super) use settings;
