//! The changes of rules that the Daily goes through in a week.

use crate::level::tuning::Tuning;

/// In the order of the week, from Monday.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Twist {
    LowGravity,
    Wind,
    AirJump,
    Ice,
    Darkness,
    LongDash,
    Haste,
}

/// In dots a second.
pub(super) const WIND_SPEED: f32 = 12.0;
/// How far the player sees in the dark, in dots. It is more than a jump, and any drop.
pub(super) const SIGHT: f32 = 52.0;
const LOW_GRAVITY: f32 = 240.0;

impl Twist {
    const WEEK: [Self; 7] = [
        Self::LowGravity,
        Self::Wind,
        Self::AirJump,
        Self::Ice,
        Self::Darkness,
        Self::LongDash,
        Self::Haste,
    ];

    /// For a day counted from the start of 1970, which was a Thursday.
    pub fn of_day(day: u64) -> Self {
        Self::WEEK[(day % 7 + 3) as usize % 7]
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::LowGravity => "low gravity",
            Self::Wind => "wind",
            Self::AirJump => "air jump",
            Self::Ice => "ice",
            Self::Darkness => "darkness",
            Self::LongDash => "long dash",
            Self::Haste => "haste",
        }
    }

    /// For the sign at the start.
    pub(super) fn advice(self) -> &'static str {
        match self {
            Self::LowGravity => "Low gravity: jumps go far.",
            Self::Wind => "Wind: it blows between the landings.",
            Self::AirJump => "Air jump: press {jump} again in the air.",
            Self::Ice => "Ice: slow to start, and slow to stop.",
            Self::Darkness => "Darkness: follow the lamps.",
            Self::LongDash => "Long dash: press {dash} in the air.",
            Self::Haste => "Haste: you run a quarter faster.",
        }
    }

    /// Its lines under `[physics]`.
    pub(super) fn physics(self) -> String {
        match self {
            Self::LowGravity => format!(
                "gravity = {LOW_GRAVITY}\njump_speed = 98\nmax_fall = 90\nstomp_speed = 110\n"
            ),
            Self::AirJump => "air_jumps = 1\n".into(),
            Self::Ice => "acceleration = 130\n".into(),
            Self::LongDash => "dash_time = 0.24\n".into(),
            Self::Haste => "run_speed = 65\n".into(),
            Self::Wind | Self::Darkness => String::new(),
        }
    }

    pub(super) fn gravity(twist: Option<Self>) -> f32 {
        if twist == Some(Self::LowGravity) { LOW_GRAVITY } else { Tuning::default().gravity }
    }

    /// How much wider than usual the gaps are. The wind's share depends on the room.
    pub(super) fn reach(self) -> f32 {
        match self {
            Self::LowGravity => 1.45,
            Self::AirJump => 1.8,
            Self::LongDash => 2.0,
            Self::Haste => 1.25,
            Self::Wind | Self::Ice | Self::Darkness => 1.0,
        }
    }
}
