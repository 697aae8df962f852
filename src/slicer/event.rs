use super::Fruit;
use crate::geom::{Segment, Vec2};

/// What has happened in a tick. Each `along` is the blade's path relative to the fruit's middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    /// A practice fruit was left over.
    Vanished(Fruit),
    /// The practice is over.
    Started,
    Swiped,
    Slashed(Segment),
    Cut {
        fruit: Fruit,
        along: Segment,
    },
    /// A cut followed another in time. It has the count so far.
    Chained(u32),
    Critical(Vec2),
    /// A combo has ended and scored.
    Combo {
        count: u32,
        /// How many came before it in this streak.
        streak: u32,
    },
    /// The last fruit took another cut.
    FinaleHit {
        fruit: Fruit,
        along: Segment,
    },
    Missed(Vec2),
    /// A stroke cut nothing, and left so much stamina.
    Wasted {
        stamina: u32,
    },
    /// Stamina had run out, and a point is back.
    Recovered,
    /// The slash is ready again.
    Recharged,
    LifeBack,
    Ended {
        in_time: bool,
    },
}
