use std::fmt;
use std::ops::{BitOr, BitOrAssign};

use crate::geom::{Vec2, vec2};

/// The buttons that are held during one tick. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    buttons: u16,
    /// Where the mouse is on the slicer's field, with `POINT` or `DRAG`.
    pointer: [u8; 2],
}

impl Input {
    /// No button.
    pub const NONE: Self = Self::button(0);
    /// Run left.
    pub const LEFT: Self = Self::button(1);
    /// Run right.
    pub const RIGHT: Self = Self::button(1 << 1);
    /// Aim a dash up, climb or swim.
    pub const UP: Self = Self::button(1 << 2);
    /// Aim a dash down, climb, dive, or drop through a one-way platform.
    pub const DOWN: Self = Self::button(1 << 3);
    /// Jump when pressed, and higher while held.
    pub const JUMP: Self = Self::button(1 << 4);
    /// Dash when pressed.
    pub const DASH: Self = Self::button(1 << 5);
    /// With left or right: walk.
    pub const WALK: Self = Self::button(1 << 6);
    pub(crate) const POINT: Self = Self::button(1 << 7);
    pub(crate) const DRAG: Self = Self::button(1 << 8);
    /// Gives up this life, to go back to the checkpoint.
    pub(crate) const RETRY: Self = Self::button(1 << 9);

    pub(super) const NAMES: [(&str, Self); 8] = [
        ("left", Self::LEFT),
        ("right", Self::RIGHT),
        ("up", Self::UP),
        ("down", Self::DOWN),
        ("jump", Self::JUMP),
        ("dash", Self::DASH),
        ("walk", Self::WALK),
        ("retry", Self::RETRY),
    ];
    const POINTERS: [(&str, Self); 2] = [("point", Self::POINT), ("drag", Self::DRAG)];

    const fn button(buttons: u16) -> Self {
        Self { buttons, pointer: [0; 2] }
    }

    /// The platformer's buttons, in one byte.
    pub(crate) const fn packed(self) -> u8 {
        self.buttons as u8
    }

    pub(crate) const fn unpacked(buttons: u8) -> Self {
        Self::button(buttons as u16)
    }

    /// Whether any of `buttons` is held.
    #[inline]
    pub fn has(self, buttons: Self) -> bool {
        self.buttons & buttons.buttons != 0
    }

    /// This input with `buttons` let go.
    #[must_use]
    pub fn without(self, buttons: Self) -> Self {
        Self { buttons: self.buttons & !buttons.buttons, ..self }
    }

    /// Where the arrows point: -1, 0 or 1 on each axis. Opposite ones cancel.
    #[inline]
    pub fn direction(self) -> Vec2 {
        let axis = |less, more| f32::from(i8::from(self.has(more)) - i8::from(self.has(less)));
        vec2(axis(Self::LEFT, Self::RIGHT), axis(Self::UP, Self::DOWN))
    }

    /// Left for a negative `side`, right for a positive one.
    pub(crate) fn toward(side: f32) -> Self {
        match side {
            0.0 => Self::NONE,
            ..0.0 => Self::LEFT,
            _ => Self::RIGHT,
        }
    }

    #[cfg(feature = "app")]
    pub(crate) fn at(self, point: Vec2) -> Self {
        Self { pointer: point.to_array().map(|dots| dots as u8), ..self }
    }

    pub(crate) fn pointer(self) -> Option<Vec2> {
        self.has(Self::POINT | Self::DRAG).then(|| self.pointer.map(f32::from).into())
    }

    /// Parses a button's name in a script, or a mouse position such as `drag:80:40`.
    pub(super) fn named(word: &str) -> Option<Self> {
        let find = |names: &[(&str, Self)], word: &str| {
            names.iter().find(|entry| entry.0.eq_ignore_ascii_case(word)).map(|entry| entry.1)
        };
        match word.split(':').collect::<Vec<_>>()[..] {
            [name] => find(&Self::NAMES, name).or(find(&[("none", Self::NONE)], name)),
            [name, x, y] => Some(Self {
                pointer: [x.parse().ok()?, y.parse().ok()?],
                ..find(&Self::POINTERS, name)?
            }),
            _ => None,
        }
    }
}

impl BitOr for Input {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { buttons: self.buttons | other.buttons, pointer: self.pointer.max(other.pointer) }
    }
}

impl BitOrAssign for Input {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// As a script writes it: `right+jump`, or `none`.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.pointer;
        let held = |entry: &&(&str, Self)| self.has(entry.1);
        let buttons = Self::NAMES.iter().filter(held).map(|entry| entry.0.to_owned());
        let mouse = Self::POINTERS.iter().filter(held).map(|entry| format!("{}:{x}:{y}", entry.0));
        let words: Vec<_> = buttons.chain(mouse).collect();
        f.write_str(&if words.is_empty() { "none".into() } else { words.join("+") })
    }
}
