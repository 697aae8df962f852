//! The player's settings. One table serves the game, the file, the menu and the command line.

mod file;

use std::path::PathBuf;

use crate::app::charset::Charset;
use crate::app::controls::{Bindings, Scheme};
use crate::canvas::{Color, Glyphs};
use crate::scene::palette::{CYAN, GOLD, GREEN, ORANGE, PINK, VIOLET};
use crate::terminal::{ColorDepth, Environment};

/// Declares each setting once: its purpose, its name, its field, and its choices with the default first.
macro_rules! settings {
    ($(#[doc = $purpose:literal] $name:ident, $field:ident: $type:ty = $choices:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Setting { $($name,)+ }

        #[derive(Clone, Debug)]
        pub struct Settings {
            /// With no file, changes last until the program ends.
            pub path: Option<PathBuf>,
            pub bindings: Bindings,
            $(#[doc = $purpose] pub $field: $type,)+
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { path: None, bindings: Bindings::default(), $($field: $choices[0].1,)+ }
            }
        }

        impl Setting {
            pub const ALL: &[Self] = &[$(Self::$name,)+];

            pub fn key(self) -> &'static str {
                match self { $(Self::$name => stringify!($field),)+ }
            }

            pub fn purpose(self) -> &'static str {
                match self { $(Self::$name => $purpose.trim_ascii(),)+ }
            }

            pub fn choices(self) -> Vec<&'static str> {
                match self { $(Self::$name => $choices.map(|choice| choice.0).into(),)+ }
            }
        }

        impl Settings {
            /// The name of a setting's current choice.
            pub fn get(&self, setting: Setting) -> &'static str {
                let name = match setting {
                    $(Setting::$name => $choices.iter().find(|it| it.1 == self.$field).map(|it| it.0),)+
                };
                name.unwrap_or_default()
            }

            /// Changes a setting without saving it, and says whether `name` is one of its choices.
            pub fn choose(&mut self, setting: Setting, name: &str) -> bool {
                match setting {
                    $(Setting::$name => ($choices.iter().find(|it| it.0.eq_ignore_ascii_case(name)))
                        .map(|it| self.$field = it.1)
                        .is_some(),)+
                }
            }
        }
    };
}

macro_rules! percent {
    ($($number:literal),+) => { [$((stringify!($number), $number as f32 / 100.0)),+] };
}

const ON: [(&str, bool); 2] = [("true", true), ("false", false)];
const OFF: [(&str, bool); 2] = [("false", false), ("true", true)];
pub(super) const BLADES: [(&str, Color); 5] =
    [("steel", CYAN), ("ember", ORANGE), ("orchid", PINK), ("jade", GREEN), ("sun", GOLD)];
pub(super) const SCARVES: [(&str, Color); 6] = [
    ("orange", ORANGE),
    ("moss", GREEN),
    ("violet", VIOLET),
    ("rose", PINK),
    ("ice", CYAN),
    ("gold", GOLD),
];

// `None` is automatic.
settings! {
    /// How held keys are worked out. With latch, a direction stays on.
    Keys, keys: Option<Scheme> = [
        ("auto", None), ("releases", Some(Scheme::Releases)),
        ("plain", Some(Scheme::Plain)), ("latch", Some(Scheme::Latch)),
    ];
    /// Ask the X display when a key that was typed here comes up.
    X11Keys, x11_keys: bool = ON;
    /// Boxes or rings in place of dots? FreeFont and some Mac fonts draw rings.
    Glyphs, glyphs: Option<Glyphs> = [
        ("auto", None), ("braille", Some(Glyphs::Braille)), ("octant", Some(Glyphs::Octant)),
        ("half", Some(Glyphs::Half)), ("ascii", Some(Glyphs::Ascii)),
    ];
    /// How many colours to use.
    Color, color: ColorChoice = [
        ("auto", ColorChoice::Auto), ("always", ColorChoice::Always),
        ("never", ColorChoice::NEVER), ("16", ColorChoice::Exactly(ColorDepth::Ansi16)),
        ("256", ColorChoice::ANSI_256), ("truecolor", ColorChoice::Exactly(ColorDepth::TrueColor)),
    ];
    /// Dots on the screen for each dot of a level.
    Zoom, zoom: Option<f32> =
        [("auto", None), ("1", Some(1.0)), ("2", Some(2.0)), ("3", Some(3.0)), ("4", Some(4.0))];
    /// Your best run races beside you.
    Ghost, ghost: bool = ON;
    /// No particles, shakes, wipes or parallax, and a still title.
    ReducedMotion, reduced_motion: bool = OFF;
    /// Assist: game speed in percent. Jumps stay the same.
    Speed, speed: f32 = percent![100, 50, 55, 60, 65, 70, 75, 80, 85, 90, 95];
    /// Assist: hazards are harmless, and pits throw you back.
    NoDeaths, no_deaths: bool = OFF;
    /// Whether to make sounds. With auto, there are none over ssh.
    Sound, sound: Option<bool> = [("auto", None), ("on", Some(true)), ("off", Some(false))];
    /// How loud the sounds are, in percent. m mutes.
    Volume, volume: f32 =
        percent![70, 75, 80, 85, 90, 95, 100, 0, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 55, 60, 65];
    /// Whether tunes play, besides the sound effects.
    Music, music: bool = [("on", true), ("off", false)];
    /// The slicer's blade, once it is earned.
    Blade, blade: Color = BLADES;
    /// The player's scarf, once it is earned.
    Scarf, scarf: Color = SCARVES;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorChoice {
    Auto,
    /// As many as the terminal has, even under `NO_COLOR`.
    Always,
    Exactly(ColorDepth),
}

impl ColorChoice {
    pub const NEVER: Self = Self::Exactly(ColorDepth::None);
    pub const ANSI_256: Self = Self::Exactly(ColorDepth::Ansi256);
}

/// Choices from the command line, which win over the file.
pub type Flags = [(Setting, String)];

impl Settings {
    pub fn apply(&mut self, flags: &Flags) {
        flags.iter().for_each(|(setting, name)| _ = self.choose(*setting, name));
    }

    /// A scheme that guesses at held keys has no use for the X display.
    pub fn uses_x11_keys(&self) -> bool {
        self.x11_keys && self.keys.is_none_or(|scheme| scheme == Scheme::Releases)
    }

    /// The characters that the terminal is taken to have. Choosing braille overrides the locale.
    pub fn charset(&self) -> Charset {
        match self.glyphs {
            Some(Glyphs::Braille | Glyphs::Octant) => Charset::Unicode,
            _ => Charset::current().value,
        }
    }

    pub fn glyphs(&self) -> Glyphs {
        self.glyphs.unwrap_or_else(|| match self.charset() {
            Charset::Unicode => Glyphs::Braille,
            Charset::Console => Glyphs::Half,
            Charset::Ascii => Glyphs::Ascii,
        })
    }

    pub fn color(&self) -> ColorDepth {
        match self.color {
            ColorChoice::Auto => ColorDepth::detect(),
            ColorChoice::Always => Environment::current().colors().value.max(ColorDepth::Ansi16),
            ColorChoice::Exactly(depth) => depth,
        }
    }

    pub fn sound(&self) -> bool {
        self.sound.unwrap_or_else(|| !Environment::current().is_ssh())
    }
}
