//! The blade goes by key presses alone, because many terminals report nothing else.

use super::FIELD;
use crate::geom::{Rect, Segment, Vec2, cross};
use crate::sim::{DT, Input};

/// It stays this far inside the field, so that it is always in full view.
const MARGIN: f32 = 2.5;
/// The share of its speed that a coasting blade keeps each tick.
const GLIDE: f32 = 0.68;
/// Slower than this, it cuts nothing.
const MIN_CUT_SPEED: f32 = 70.0;
/// A second arrow within this many ticks makes a diagonal; a later one bends the stroke.
const CHORD_TICKS: u32 = 5;
/// The cosine and sine of the 30 degrees by which a stroke bends in a tick.
const BEND: Vec2 = Vec2::new(0.866_025_4, 0.5);
/// A stroke is over when the blade has been dull for more ticks than this.
const STROKE_GAP: u32 = 5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blade {
    /// The speed that a press gives it, and for how many ticks.
    thrust: (f32, u32),
    /// Its way through the last tick.
    pub path: Segment,
    pub is_cutting: bool,
    /// Goes up whenever a stroke ends.
    pub stroke: u32,
    heading: Vec2,
    aim: Vec2,
    last_arrow: Vec2,
    speed: f32,
    since_press: u32,
    since_pointer: u32,
    idle_ticks: u32,
}

impl Blade {
    pub(super) fn new(thrust: (f32, u32)) -> Self {
        Self {
            thrust,
            path: Segment::new(FIELD / 2.0, FIELD / 2.0),
            is_cutting: false,
            stroke: 0,
            heading: Vec2::X,
            aim: Vec2::X,
            last_arrow: Vec2::ZERO,
            speed: 0.0,
            since_press: u32::MAX,
            since_pointer: u32::MAX,
            idle_ticks: 0,
        }
    }

    /// The line through it, the way that it last went, from one edge of the field to the other.
    pub fn slash_line(&self) -> Segment {
        let end = |way: Vec2| {
            let room = Vec2::select(way.cmpgt(Vec2::ZERO), FIELD - self.path.end, self.path.end);
            self.path.end + way * (room / way.abs()).min_element()
        };
        Segment::new(end(-self.aim), end(self.aim))
    }

    pub fn advance(&mut self, input: Input) {
        self.since_press = self.since_press.saturating_add(1);
        self.since_pointer = self.since_pointer.saturating_add(1);
        if input.direction() != Vec2::ZERO {
            self.press(input.direction());
        }
        let from = self.path.end;
        let to = input.pointer().unwrap_or_else(|| from + self.glide());
        self.path = Segment::new(
            from,
            Rect { min: Vec2::ZERO, max: FIELD }.grow(-MARGIN).closest_point(to),
        );

        // A mouse moves by whole cells, so its speed is measured from the last time that it did.
        let mut ticks = 1;
        if input.pointer().is_some() {
            (ticks, self.since_pointer, self.speed) = (self.since_pointer.clamp(1, 6), 0, 0.0);
        }
        self.is_cutting = !input.has(Input::POINT)
            && self.path.delta().length() >= MIN_CUT_SPEED * DT * ticks as f32;
        self.idle_ticks = if self.is_cutting { 0 } else { self.idle_ticks.saturating_add(1) };
        self.stroke += u32::from(self.idle_ticks == STROKE_GAP + 1);
    }

    fn press(&mut self, arrow: Vec2) {
        let chord = self.since_press <= CHORD_TICKS && arrow.dot(self.last_arrow) == 0.0;
        self.aim = (if chord { arrow + self.last_arrow } else { arrow }).normalize_or(Vec2::X);
        let reversed = self.aim.dot(self.heading) < -0.5;
        self.stroke += u32::from(reversed);
        if chord || reversed || self.speed < MIN_CUT_SPEED / 2.0 {
            self.heading = self.aim;
        }
        (self.last_arrow, self.since_press, self.speed) = (arrow, 0, self.thrust.0);
    }

    /// This tick's motion.
    fn glide(&mut self) -> Vec2 {
        if self.heading.dot(self.aim) >= BEND.x {
            self.heading = self.aim;
        } else {
            self.heading = Vec2::new(BEND.x, BEND.y.copysign(cross(self.heading, self.aim)))
                .rotate(self.heading);
        }
        if self.since_press >= self.thrust.1 {
            self.speed = if self.speed < 5.0 { 0.0 } else { self.speed * GLIDE };
        }
        self.heading * self.speed * DT
    }
}
