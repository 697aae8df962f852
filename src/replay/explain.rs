//! Whether a run is complete, and why it may no longer verify.

use super::{Run, Sim};
use crate::level::Level;
use crate::sim::RULES;
use crate::slicer;

/// What was changed in each version after the first.
const RULE_CHANGES: [&str; RULES as usize - 1] = [
    "a walker starts on its own tile and turns at a door, a moving hazard hurts along its whole way, a jump never slows a rise, nobody hangs on a slope's tip, and no nudge goes through a plank",
    "a climb down stops on a plank, a leap from water has no platform's speed, nobody comes back below the map, and a walker that stood still on crumbling ground or on a platform patrols it and rides along",
];

impl Run {
    /// Whether the run plays a round to its end, or finishes its level as written, with no assist.
    pub(crate) fn is_complete(&self) -> bool {
        match self.start.clone() {
            Sim::Platformer(world) => {
                Level::parse(&world.level().text, "").is_ok_and(|level| self.proves(level))
            }
            Sim::Slicer(mut round) => {
                self.script.inputs().any(|input| (round.step(input), round.over).1)
            }
        }
    }

    /// Why the run may no longer verify.
    pub(crate) fn mismatch_reason(&self) -> String {
        let since = self.rules.saturating_sub(1) as usize;
        let (newest, changes) = match self.start {
            Sim::Platformer(_) => (RULES, RULE_CHANGES.get(since..)),
            Sim::Slicer(_) => (slicer::RULES, None),
        };
        match changes {
            Some(changes @ [_, ..]) => {
                format!("It was recorded under older rules. Since then, {}.", changes.join("; "))
            }
            _ if self.rules > newest => "It was recorded under newer rules; update dotdash.".into(),
            _ => "It was recorded under these rules, so the file has been changed.".into(),
        }
    }
}
