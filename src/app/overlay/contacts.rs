//! The resolver's contacts over the last few seconds, and their wording.

use std::collections::VecDeque;

use super::pushes::{axis_name, direction_name};
use crate::geom::Vec2;
use crate::physics::{Contact, Rule};
use crate::sim::TICK_RATE;
use crate::util::units::MAX_COORDINATE;

/// As far back as the timeline rewinds.
const HISTORY_TICKS: u32 = 31 * TICK_RATE;

#[derive(Clone, Copy)]
pub struct LoggedContact {
    pub tick: u32,
    pub contact: Contact,
    /// Whether the player was not touching that side a tick earlier.
    pub is_new: bool,
}

/// In the order of their ticks.
#[derive(Default)]
pub struct ContactLog(VecDeque<LoggedContact>);

impl ContactLog {
    /// Forgets what is too old, and after a rewind what lies ahead.
    pub fn begin_tick(&mut self, tick: u32) {
        let end = self.0.partition_point(|logged| logged.tick < tick);
        self.0.truncate(end);
        self.0.drain(..self.0.partition_point(|logged| logged.tick + HISTORY_TICKS < tick));
    }

    pub fn push(&mut self, tick: u32, mut contact: Contact, was_on_ground: bool) {
        // The level's edges have no top or bottom to go out by.
        if contact.rejected.length() > MAX_COORDINATE / 2.0 {
            contact.rejected = Vec2::ZERO;
        }
        let side = |contact: &Contact| contact.push.normalize_or_zero().round();
        let mut recent = self.0.iter().rev().take_while(|logged| logged.tick + 1 >= tick);
        let is_known = recent.any(|logged| side(&logged.contact) == side(&contact));
        let is_standing = was_on_ground && contact.push.y < 0.0;
        let is_new =
            matches!(contact.rule, Rule::CornerCorrection | Rule::Snagged | Rule::Tunnelled)
                || !(is_known || is_standing);
        self.0.push_back(LoggedContact { tick, contact, is_new });
    }

    /// The contacts of one tick, the most telling first: new ones, and then walls.
    pub fn at(&self, tick: u32) -> Vec<LoggedContact> {
        let from = self.0.partition_point(|logged| logged.tick < tick);
        let mut found =
            Vec::from_iter(self.0.range(from..).take_while(|it| it.tick == tick).copied());
        found.sort_by_key(|logged| (!logged.is_new, logged.contact.push.y < 0.0));
        found
    }

    /// The last tick up to `tick` that had a new contact.
    pub fn last_new(&self, tick: u32) -> Option<u32> {
        self.0.iter().rev().find(|it| it.is_new && it.tick <= tick).map(|it| it.tick)
    }
}

impl LoggedContact {
    /// What happened, and the rule that chose the push.
    pub fn explanation(&self) -> String {
        let Contact { push, rejected, rule, .. } = self.contact;
        let (came_from, [new, old]) = match direction_name(push) {
            "up" => ("above", ["landed", "standing"]),
            "down" => ("below", ["hit a ceiling", "at a ceiling"]),
            "left" => ("the left", ["hit a wall", "at a wall"]),
            _ => ("the right", ["hit a wall", "at a wall"]),
        };
        let (what, other) = (if self.is_new { new } else { old }, axis_name(rejected));
        match rule {
            Rule::MinimumOverlap if push.length() == rejected.length() => {
                format!("{what}: a tie goes to y")
            }
            Rule::MinimumOverlap if rejected == Vec2::ZERO => {
                format!("{what}: the level ends here")
            }
            Rule::MinimumOverlap => format!("{what}: the shorter way out wins"),
            Rule::EntryFace => format!("{what}: {other} is shorter, but it came from {came_from}"),
            Rule::Seam => format!("{what}: {other} is a seam, blocked by the next tile"),
            Rule::OneWay => format!("{what}: a plank only ever pushes up"),
            Rule::Slope => format!("{what}: a slope lifts straight up"),
            Rule::CornerCorrection => "corner correction: nudged past, not stopped".into(),
            Rule::MovingPlatform => "something that moves pushed it".into(),
            Rule::Snagged => "snagged: no guard knew that this is a seam".into(),
            Rule::Tunnelled => "tunnelled: the far side was the nearer".into(),
        }
    }
}
