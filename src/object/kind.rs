//! What the level reader, the editor and the manual know about a kind of object.

use crate::units::Unit::{self, Fraction, Seconds, Speed};

/// A kind of object, written as a `[[name]]` table or as a letter in the map.
#[derive(Debug)]
pub(crate) struct Kind {
    pub name: &'static str,
    /// For the manual.
    pub about: &'static str,
    pub letter: Option<char>,
    /// Whether letters on top of each other make one tall object.
    pub stacks: bool,
    /// Whether it is placed by a box, as opposed to its middle.
    pub is_box: bool,
    /// Whether it can be given a path.
    pub travels: bool,
    /// Whether it makes no difference to play, so that records survive a change to it.
    pub is_decoration: bool,
    /// The texts that a new one starts out with, by their keys.
    pub starter: &'static [(&'static str, &'static str)],
    pub(super) own: &'static [Field],
}

/// A key of an object's table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub key: &'static str,
    pub takes: Takes,
    pub about: &'static str,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Play,
    /// It changes only what is seen or heard, so records survive a change to it.
    Cosmetic,
}

/// What a key takes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Takes {
    Rect,
    Point,
    Path,
    /// A number within the unit's limits, and its default.
    Number(Unit, f32),
    Flag,
    Color,
    /// A colour that says what belongs together.
    Pairing,
    Text,
    /// One of these words, by default the first.
    Choice(&'static [&'static str]),
    /// The name of a signal.
    Sends,
    Hears,
}

impl Field {
    pub const fn new(key: &'static str, takes: Takes, about: &'static str) -> Self {
        Self { key, takes, about, effect: Effect::Play }
    }

    pub const fn with(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }
}

const RECT: Field = Field::new("rect", Takes::Rect, "Its box: x, y, width and height.");
const AT: Field = Field::new("at", Takes::Point, "Its middle.");
pub(crate) const PATH_FIELDS: &[Field] = &[
    Field::new("path", Takes::Path, "The stops of its journey; it starts at the first."),
    Field::new("speed", Takes::Number(Speed, 20.0), "Dots a second."),
    Field::new("wait", Takes::Number(Seconds, 0.0), "Seconds of rest at each stop."),
    Field::new("loop", Takes::Flag, "True goes from the last stop straight to the first."),
    Field::new(
        "phase",
        Takes::Number(Fraction, 0.0),
        "0 to 1: how far through its cycles it starts.",
    ),
];

pub(crate) const WIRING_FIELDS: &[Field] = &[
    Field::new("when", Takes::Hears, "It is there only while this signal is on."),
    Field::new("unless", Takes::Hears, "It is there only while this signal is off."),
    Field::new("moves", Takes::Hears, "Its clock runs only while this signal is on."),
];

impl Kind {
    /// A kind that is placed by its middle and stays there, with these keys of its own.
    pub(super) const fn new(
        name: &'static str,
        about: &'static str,
        own: &'static [Field],
    ) -> Self {
        let (stacks, is_box, travels, is_decoration) = (false, false, false, false);
        Self {
            name,
            about,
            letter: None,
            stacks,
            is_box,
            travels,
            is_decoration,
            starter: &[],
            own,
        }
    }

    /// The key that says where it is.
    pub fn place_key(&self) -> &'static str {
        if self.is_box { RECT.key } else { AT.key }
    }

    /// Where it is, and then the keys that no other kind shares.
    pub fn own_fields(&self) -> impl Iterator<Item = Field> + use<> {
        [if self.is_box { RECT } else { AT }].into_iter().chain(self.own.iter().copied())
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> + use<> {
        let path = if self.travels { PATH_FIELDS } else { &[] };
        self.own_fields().chain(path.iter().chain(WIRING_FIELDS).copied())
    }

    pub fn field(&self, key: &str) -> Option<Field> {
        self.fields().find(|field| field.key == key)
    }
}
