//! The keys of an object's table: their types, their values, and the macro that declares them.

use crate::geom::Vec2;
use crate::util::units::Unit::{self, Fraction, Seconds, Speed};
use crate::util::units::ticks;

pub(crate) type Rgb = [u8; 3];
/// A duration. Files give it in seconds.
pub(crate) type Ticks = u32;

/// A signal, numbered in the order in which its level first names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signal(pub u32);

/// A key of an object's table.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "for the editor and the save"))]
pub(crate) struct Field {
    pub key: &'static str,
    pub value_type: ValueType,
    pub about: &'static str,
    /// Whether the key changes only what is seen or heard, so that records survive a change to it.
    pub is_cosmetic: bool,
}

/// What a key accepts.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ValueType {
    Rect,
    Point,
    Path,
    /// A number within the unit's limits, and its default.
    Number(Unit, f32),
    Flag,
    Color,
    /// A colour that pairs keys with doors.
    KeyColor,
    Text,
    /// One of these words, by default the first.
    Choice(&'static [&'static str]),
    /// The name of a signal that the object sends, or listens to.
    SignalOut,
    SignalIn,
}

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

/// The keys that a file gives for one object.
pub(crate) type Values = [(Field, Value)];

/// A field's declaration, with the Rust type `T` that it is read as.
pub(crate) struct Typed<T> {
    pub value_type: ValueType,
    pub read: fn(&Value) -> Option<T>,
}

macro_rules! typed {
    ($value_type:expr, $pattern:pat => $value:expr) => {
        Typed {
            value_type: $value_type,
            read: |value| if let $pattern = value { Some($value) } else { None },
        }
    };
}

pub(super) const FLAG: Typed<bool> = typed!(ValueType::Flag, &Value::Flag(on) => on);
pub(super) const COLOR: Typed<Option<Rgb>> =
    typed!(ValueType::Color, &Value::Color(rgb) => Some(rgb));
pub(super) const KEY_COLOR: Typed<Option<Rgb>> = Typed { value_type: ValueType::KeyColor, ..COLOR };
pub(super) const TEXT: Typed<Option<String>> =
    typed!(ValueType::Text, Value::Text(it) => Some(it.clone()));
const NAME: Typed<Option<String>> =
    typed!(ValueType::Text, Value::Text(it) => Some(it.to_lowercase()));
pub(super) const SIGNAL_OUT: Typed<Option<Signal>> =
    typed!(ValueType::SignalOut, &Value::Signal(it) => Some(it));
pub(super) const SIGNAL_IN: Typed<Option<Signal>> =
    Typed { value_type: ValueType::SignalIn, ..SIGNAL_OUT };
const PATH: Typed<Vec<Vec2>> = typed!(ValueType::Path, Value::Path(stops) => stops.clone());

pub(super) const fn number(unit: Unit, default: f32) -> Typed<f32> {
    typed!(ValueType::Number(unit, default), &Value::Number(number) => number)
}

pub(super) const fn seconds(default: f32) -> Typed<Ticks> {
    typed!(ValueType::Number(Seconds, default), &Value::Number(seconds) => ticks(seconds))
}

/// The index of one of these words.
pub(super) const fn choice(names: &'static [&'static str]) -> Typed<usize> {
    typed!(ValueType::Choice(names), &Value::Choice(index) => index)
}

impl<T: Default> Typed<T> {
    /// The value that the file gives for `key`, or else the default.
    pub fn get(&self, key: &str, values: &Values) -> T {
        let given = values.iter().find(|(field, _)| field.key == key).map(|entry| &entry.1);
        let value = match (given, self.value_type) {
            (None, ValueType::Number(_, default)) => Some(&Value::Number(default)),
            _ => given,
        };
        value.and_then(self.read).unwrap_or_default()
    }
}

impl Field {
    /// `key` may be a raw identifier, such as `r#loop`.
    pub const fn new(key: &'static str, value_type: ValueType, about: &'static str) -> Self {
        let key = if let [b'r', b'#', ..] = key.as_bytes() { key.split_at(2).1 } else { key };
        Self { key, value_type, about: about.trim_ascii(), is_cosmetic: false }
    }

    pub const fn cosmetic(self) -> Self {
        Self { is_cosmetic: true, ..self }
    }
}

/// Declares a table's keys once, as a struct and as its `FIELDS`. The doc comments go into the manual
/// and the editor. A key matters to play unless it ends in `=> cosmetic`.
macro_rules! settings {
    ($(#[doc = $about:literal])+ pub struct $name:ident {
        $(#[doc = $doc:literal] $key:ident: $type:ty = $typed:expr $(=> $cosmetic:ident)?,)*
    }) => {
        $(#[doc = $about])+
        #[derive(Clone, Debug)]
        #[allow(dead_code, reason = "only the program draws some settings")]
        pub(crate) struct $name {
            $(#[doc = $doc] pub $key: $type,)*
        }

        impl $name {
            #[allow(dead_code, reason = "the manual has its own words for the shared tables")]
            pub const ABOUT: &str = concat!($($about),+);
            pub const FIELDS: &[Field] =
                &[$(Field::new(stringify!($key), $typed.value_type, $doc)$(.$cosmetic())?,)*];

            pub fn read(_values: &Values) -> Self {
                Self { $($key: $typed.get(stringify!($key).trim_start_matches("r#"), _values),)* }
            }
        }
    };
}
pub(super) use settings;

settings! {
    /// How an object follows its path.
    pub struct Travel {
        /// The stops of its journey; it starts at the first.
        path: Vec<Vec2> = PATH,
        /// Dots a second.
        speed: f32 = number(Speed, 20.0),
        /// Seconds of rest at each stop.
        wait: f32 = number(Seconds, 0.0),
        /// True goes from the last stop straight to the first.
        r#loop: bool = FLAG,
        /// 0 to 1: how far through its cycles it starts.
        phase: f32 = number(Fraction, 0.0),
    }
}

settings! {
    /// The signals that an object listens to.
    pub struct Wiring {
        /// The object exists only while this signal is on.
        when: Option<Signal> = SIGNAL_IN,
        /// The object exists only while this signal is off.
        unless: Option<Signal> = SIGNAL_IN,
        /// Its clock runs only while this signal is on.
        moves: Option<Signal> = SIGNAL_IN,
    }
}

settings! {
    /// How an object is drawn.
    pub struct Look {
        /// A sprite of the level's theme, in place of its own.
        sprite: Option<String> = NAME => cosmetic,
        /// True shows no path, and no outline while it is away.
        hidden: bool = FLAG => cosmetic,
    }
}

impl Wiring {
    /// Whether signals can turn the object off.
    #[inline]
    pub fn is_gated(&self) -> bool {
        self.when.is_some() || self.unless.is_some()
    }

    pub fn signals(&self) -> impl Iterator<Item = Signal> + use<> {
        [self.when, self.unless, self.moves].into_iter().flatten()
    }
}
