//! The cost of a wasted stroke. It is what makes blind swiping fail.

pub(crate) const MAX_STAMINA: u32 = 3;
/// One point comes back in this many ticks.
const REFILL_TICKS: u32 = 180;
/// With no point left, the player has to keep still for this long to get one.
const MIN_REST_TICKS: u32 = 75;
/// The blade rests for this long after any wasted stroke.
const RECOVERY_TICKS: u32 = 12;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stamina {
    /// The ticks until it is full.
    deficit: u32,
    /// The ticks until the blade can cut again, and how many there were at first.
    wait: u32,
    full_wait: u32,
}

impl Stamina {
    pub fn points(self) -> u32 {
        MAX_STAMINA - self.deficit.div_ceil(REFILL_TICKS)
    }

    pub fn is_ready(self) -> bool {
        self.wait == 0
    }

    /// Whether it is waiting for a point, and not only recovering from a stroke.
    pub fn is_exhausted(self) -> bool {
        !self.is_ready() && self.full_wait > RECOVERY_TICKS
    }

    /// How much of the wait is over, from 0 to 1.
    #[cfg(feature = "app")]
    pub fn readiness(self) -> f32 {
        1.0 - self.wait as f32 / self.full_wait.max(1) as f32
    }

    /// Takes a point. If it was the last, the wait lasts until one is back.
    pub(super) fn spend(&mut self) {
        self.deficit = (self.deficit + REFILL_TICKS).min(MAX_STAMINA * REFILL_TICKS);
        let until_a_point = self.deficit.saturating_sub((MAX_STAMINA - 1) * REFILL_TICKS);
        self.wait = until_a_point.max(RECOVERY_TICKS);
        self.full_wait = self.wait;
    }

    /// Gives a point back.
    pub(super) fn restore(&mut self) {
        self.deficit = self.deficit.saturating_sub(REFILL_TICKS);
    }

    /// A swipe while it is exhausted delays the next point.
    pub(super) fn interrupt_rest(&mut self) {
        if self.is_exhausted() && self.wait < MIN_REST_TICKS {
            self.deficit += MIN_REST_TICKS - self.wait;
            (self.wait, self.full_wait) = (MIN_REST_TICKS, self.full_wait.max(MIN_REST_TICKS));
        }
    }

    /// Advances by a tick, and returns whether a wait for a point has ended.
    pub(super) fn advance(&mut self) -> bool {
        let has_recovered = self.wait == 1 && self.is_exhausted();
        (self.deficit, self.wait) = (self.deficit.saturating_sub(1), self.wait.saturating_sub(1));
        has_recovered
    }
}
