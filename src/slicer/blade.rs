//! The blade's motion. It needs only key presses, because many terminals report no releases.

use super::aim::Targets;
use super::aimed_steering::AimedSteering;
use super::thrust_steering::ThrustSteering;
use super::{Arrows, FIELD, Rules, clamp_to_field};
use crate::geom::{Segment, Vec2};
use crate::sim::{DT, Input};

/// Slower than this, it cuts nothing.
const MIN_CUT_SPEED: f32 = 70.0;
/// A stroke is over when the blade has been too slow for more ticks than this.
const STROKE_GAP: u32 = 5;

#[derive(Clone, Copy, Debug)]
enum Steering {
    Thrust(ThrustSteering),
    Aimed(AimedSteering),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blade {
    /// Its motion in the last tick.
    pub path: Segment,
    pub is_cutting: bool,
    /// Goes up whenever it comes to rest or reverses.
    pub(super) stroke: u32,
    /// Whether the stroke in progress has cut anything. `None` between strokes.
    pub(super) has_cut: Option<bool>,
    steering: Steering,
    max_drag: f32,
    /// How much further this drag of the mouse cuts.
    drag_left: f32,
    since_pointer: u32,
    idle_ticks: u32,
}

impl Blade {
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            path: Segment::new(FIELD / 2.0, FIELD / 2.0),
            is_cutting: false,
            stroke: 0,
            has_cut: None,
            steering: match rules.arrows {
                Arrows::Thrust { speed, ticks } => {
                    Steering::Thrust(ThrustSteering::new(speed, ticks))
                }
                Arrows::Aimed => Steering::Aimed(AimedSteering::new()),
            },
            max_drag: rules.max_drag,
            drag_left: rules.max_drag,
            since_pointer: u32::MAX,
            idle_ticks: 0,
        }
    }

    /// The line through it in the direction of the last arrows, from edge to edge of the field.
    pub fn slash_line(&self) -> Segment {
        let direction = match self.steering {
            Steering::Thrust(steering) => steering.direction,
            Steering::Aimed(steering) => steering.direction,
        };
        let end = |way: Vec2| {
            let room = Vec2::select(way.cmpgt(Vec2::ZERO), FIELD - self.path.end, self.path.end);
            self.path.end + way * (room / way.abs()).min_element()
        };
        Segment::new(end(-direction), end(direction))
    }

    /// Whether the mouse is still being dragged, and has gone too far to cut.
    pub fn is_drag_spent(&self) -> bool {
        self.drag_left <= 0.0
    }

    /// Whether it is fast enough to cut, even if it cannot.
    pub(super) fn is_moving(&self) -> bool {
        self.idle_ticks == 0
    }

    pub(super) fn is_in_aimed_stroke(&self) -> bool {
        matches!(self.steering, Steering::Aimed(steering) if steering.is_in_stroke())
    }

    /// Moves for a tick, and returns whether a stroke has just ended without a cut. Unless it
    /// `is_ready`, the arrows do nothing and the mouse only moves it.
    pub(super) fn advance(&mut self, input: Input, targets: Targets, is_ready: bool) -> bool {
        let (from, was_aimed) = (self.path.end, self.is_in_aimed_stroke());
        let to = self.steer(input, targets, is_ready);
        self.path = Segment::new(from, clamp_to_field(to));

        // A mouse moves by whole cells, so its speed is measured from its last report.
        self.since_pointer = self.since_pointer.saturating_add(1);
        let ticks = input.pointer().map_or(1, |_| std::mem::take(&mut self.since_pointer).min(6));
        let (length, is_placed) = (self.path.delta().length(), input.has(Input::POINT));
        let is_fast = !is_placed && length >= MIN_CUT_SPEED * DT * ticks as f32;
        let is_dragged = is_fast && input.has(Input::DRAG);
        self.is_cutting = self.is_in_aimed_stroke() || is_fast && is_ready && !self.is_drag_spent();
        if is_dragged {
            if self.is_cutting && length > self.drag_left {
                self.path.end = self.path.at(self.drag_left / length);
            }
            self.drag_left -= length;
        }

        let is_moving = is_fast || self.is_cutting;
        self.idle_ticks = if is_moving { 0 } else { self.idle_ticks.saturating_add(1) };
        let has_stopped = self.idle_ticks == STROKE_GAP + 1;
        self.stroke += u32::from(has_stopped);
        if has_stopped || is_placed || self.is_in_aimed_stroke() {
            self.drag_left = self.max_drag;
        }
        if self.is_cutting {
            self.has_cut.get_or_insert(false);
        }
        let has_ended = has_stopped || is_placed || was_aimed && !self.is_cutting;
        has_ended && self.has_cut.take() == Some(false)
    }

    /// Where the mouse or the arrows take it in this tick.
    fn steer(&mut self, input: Input, targets: Targets, is_ready: bool) -> Vec2 {
        let (position, pointer) = (self.path.end, input.pointer());
        match &mut self.steering {
            Steering::Thrust(steering) => {
                self.stroke += u32::from(steering.press(input.direction()));
                pointer
                    .inspect(|_| steering.stop())
                    .unwrap_or_else(|| position + steering.advance())
            }
            Steering::Aimed(steering) => {
                steering.press(input.direction());
                if pointer.is_some() || !is_ready {
                    steering.stop();
                }
                pointer.or_else(|| steering.advance(position, targets)).unwrap_or(position)
            }
        }
    }
}
