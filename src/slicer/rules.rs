//! What differs between the versions of the rules. A recorded round is played by its own version,
//! so a released row never changes.

use std::ops::Range;

/// The version that new rounds have.
pub(crate) const RULES: u32 = VERSIONS.len() as u32;

/// What an arrow key does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arrows {
    /// It pushes the blade at `speed` dots a second for so many `ticks`. A held key repeats.
    Thrust { speed: f32, ticks: u32 },
    /// It makes one stroke, through the nearest fruit in its direction.
    Aimed,
}

#[derive(Debug)]
pub(crate) struct Rules {
    pub arrows: Arrows,
    /// How far one drag of the mouse cuts, in dots.
    pub max_drag: f32,
    /// A cut is critical if it comes this near the middle, as a share of the radius.
    pub critical_radius: Option<f32>,
    /// A combo ends after this many ticks without a cut.
    pub combo_timeout: u32,
    pub combo_ends_with_stroke: bool,
    pub has_practice: bool,
    /// Whether a stroke that cuts nothing costs stamina, the combo, the streak and the slash.
    pub has_stamina: bool,
    pub has_slash: bool,
    pub has_streaks: bool,
    pub has_bonuses: bool,
    pub has_finale: bool,
    /// The y at which a single fruit peaks.
    pub single_apex: Range<f32>,
    /// The same for the highest fruit of a row.
    pub row_apex: Range<f32>,
    /// The same for fruit from the side, if there is any.
    pub side_apex: Option<Range<f32>>,
    /// In half of the level rows, every second fruit peaks this many dots lower.
    pub zigzag: f32,
    /// The seconds between the extra fruit of a frenzy.
    pub frenzy_interval: f32,
}

const V1: Rules = Rules {
    arrows: Arrows::Thrust { speed: 270.0, ticks: 5 },
    max_drag: f32::INFINITY,
    critical_radius: None,
    combo_timeout: 18,
    combo_ends_with_stroke: true,
    has_practice: false,
    has_stamina: false,
    has_slash: false,
    has_streaks: false,
    has_bonuses: false,
    has_finale: false,
    single_apex: 12.0..36.0,
    row_apex: 14.0..26.0,
    side_apex: None,
    zigzag: 0.0,
    frenzy_interval: 0.22,
};

const V2: Rules = Rules {
    arrows: Arrows::Thrust { speed: 300.0, ticks: 6 },
    critical_radius: Some(0.12),
    has_slash: true,
    has_streaks: true,
    has_bonuses: true,
    has_finale: true,
    side_apex: Some(18.0..30.0),
    ..V1
};

const V3: Rules = Rules {
    arrows: Arrows::Aimed,
    max_drag: 88.0,
    critical_radius: Some(0.25),
    combo_timeout: 42,
    combo_ends_with_stroke: false,
    has_practice: true,
    has_stamina: true,
    single_apex: 18.0..50.0,
    row_apex: 18.0..44.0,
    side_apex: Some(18.0..42.0),
    zigzag: 17.0,
    frenzy_interval: 0.45,
    ..V2
};

const VERSIONS: &[Rules] = &[V1, V2, V3];

impl Rules {
    /// The rules of a version, or of the nearest one that exists.
    pub(super) fn of(version: u32) -> &'static Self {
        &VERSIONS[version.clamp(1, RULES) as usize - 1]
    }
}
