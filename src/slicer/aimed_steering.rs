//! Steering for [`Arrows::Aimed`](super::Arrows::Aimed): from presses to strokes.

use super::aim::{Stroke, Targets};
use crate::geom::Vec2;

/// One arrow waits this many ticks for a second, with which it makes a diagonal.
const CHORD_TICKS: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct AimedSteering {
    /// The direction of the last stroke, before it was bent.
    pub direction: Vec2,
    /// The arrows of the next stroke, and the ticks since the first of them.
    buffered: Option<(Vec2, u32)>,
    /// The stroke in progress, and its ticks so far.
    stroke: Option<(Stroke, u32)>,
}

impl AimedSteering {
    pub fn new() -> Self {
        Self { direction: Vec2::X, buffered: None, stroke: None }
    }

    /// Takes this tick's arrows, if any. A press during a stroke is kept for the next one.
    pub fn press(&mut self, arrows: Vec2) {
        match &mut self.buffered {
            Some((first, age)) => {
                *age += 1;
                if *age <= CHORD_TICKS && !is_diagonal(*first) && first.dot(arrows) == 0.0 {
                    *first += arrows;
                }
            }
            None => self.buffered = (arrows != Vec2::ZERO).then_some((arrows, 0)),
        }
    }

    pub fn stop(&mut self) {
        (self.buffered, self.stroke) = (None, None);
    }

    pub fn is_in_stroke(&self) -> bool {
        self.stroke.is_some()
    }

    /// Returns where the blade goes in this tick. It rests for at least a tick between strokes.
    pub fn advance(&mut self, position: Vec2, targets: Targets) -> Option<Vec2> {
        let is_complete =
            |&mut (arrows, age): &mut (Vec2, u32)| is_diagonal(arrows) || age >= CHORD_TICKS;
        if self.stroke.is_none() {
            let (arrows, _) = self.buffered.take_if(is_complete)?;
            self.direction = arrows.normalize_or(Vec2::X);
            self.stroke = Some((Stroke::aim(position, arrows, targets), 0));
        }
        let (stroke, ticks) = self.stroke.take()?;
        let next = stroke.position(ticks + 1)?;
        self.stroke = Some((stroke, ticks + 1));
        Some(next)
    }
}

fn is_diagonal(arrows: Vec2) -> bool {
    arrows.x != 0.0 && arrows.y != 0.0
}
