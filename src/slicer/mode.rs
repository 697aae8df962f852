use crate::sim::TICK_RATE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Classic,
    Zen,
    Arcade,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Zen, Self::Arcade];

    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Zen => "zen",
            Self::Arcade => "arcade",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(name))
    }

    pub(super) fn ticks(self) -> Option<u32> {
        match self {
            Self::Classic => None,
            Self::Zen => Some(90 * TICK_RATE),
            Self::Arcade => Some(60 * TICK_RATE),
        }
    }
}
