//! What the level reader, the editor and the manual know about a kind of object.

use super::fields::{Field, Look, Travel, ValueType, Wiring};

/// A kind of object, written as a `[[name]]` table or as a letter in the map.
#[derive(Debug)]
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "for the editor and the save"))]
pub(crate) struct KindInfo {
    pub name: &'static str,
    /// For the manual.
    pub about: &'static str,
    pub letter: Option<char>,
    /// Whether letters on top of each other make one tall object.
    pub stacks: bool,
    /// Whether the object is placed by a `rect`, and not by its centre, `at`.
    pub is_box: bool,
    pub can_have_path: bool,
    /// Whether the kind makes no difference to play, so that records survive a change to it.
    pub is_decoration: bool,
    /// A key without which it does nothing.
    pub needs: Option<&'static str>,
    /// The keys and texts that the editor gives a new object.
    pub initial_text: &'static [(&'static str, &'static str)],
    pub(super) own_fields: &'static [Field],
}

const RECT: Field = Field::new("rect", ValueType::Rect, "Its box: x, y, width and height.");
const AT: Field = Field::new("at", ValueType::Point, "Its middle.");

impl KindInfo {
    /// The defaults: a kind that is placed by its centre and does not move.
    pub(super) const DEFAULT: Self = Self {
        name: "",
        about: "",
        letter: None,
        stacks: false,
        is_box: false,
        can_have_path: false,
        is_decoration: false,
        needs: None,
        initial_text: &[],
        own_fields: &[],
    };

    /// The key for the position, and then the keys that no other kind shares.
    pub fn own_fields(&self) -> impl Iterator<Item = Field> + use<> {
        [if self.is_box { RECT } else { AT }].into_iter().chain(self.own_fields.iter().copied())
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> + use<> {
        let path = if self.can_have_path { Travel::FIELDS } else { &[] };
        self.own_fields().chain(path.iter().chain(Wiring::FIELDS).chain(Look::FIELDS).copied())
    }
}
