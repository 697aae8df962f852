//! The state of all loose bodies, and their broad phase.

use crate::geom::{Circle, Rect, Vec2};
use crate::object::ObjectSnapshot;

/// The side of the broad phase's cells, and of the largest body.
const CELL: f32 = 8.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    /// The object that it is.
    pub id: u32,
    pub is_ball: bool,
    pub rect: Rect,
    /// How far it has moved in this tick.
    pub step: Vec2,
    /// In dots a second. A crate's does not include that of its ground.
    pub velocity: Vec2,
    /// The wind for its next tick.
    pub(super) wind: Vec2,
    /// The object that a crate stands on.
    pub(super) ground: Option<u32>,
    /// The last step of a ball that was not nothing.
    pub(super) heading: Vec2,
    /// For how many ticks it has been at rest.
    pub(super) rest_ticks: u8,
    pub is_awake: bool,
    /// While it is not there: the tick from which it tries to come back.
    pub(super) absent_until: Option<u32>,
}

impl Body {
    pub fn is_present(&self) -> bool {
        self.absent_until.is_none()
    }

    /// Moves the snapshot of its object to where the body is.
    #[inline(never)]
    pub(super) fn place(&self, snapshot: &mut ObjectSnapshot) {
        (snapshot.carry_offset, snapshot.carry_step) =
            (self.rect.min - snapshot.rect.min, self.step);
        (snapshot.rect, snapshot.is_off) = (self.rect, !self.is_present());
    }

    pub fn circle(&self) -> Circle {
        Circle::new(self.rect.center(), self.rect.size().x / 2.0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BodySet {
    pub(super) list: Vec<Body>,
    /// The row and column of the cell that has each present body's top left corner, and the body's
    /// index. It is sorted, and changes only when a body enters another cell.
    cells: Vec<(i32, i32, u32)>,
    /// The indices of the bodies that are simulated. The others sleep, and cost nothing.
    pub(super) awake: Vec<u32>,
    /// Whether moving bodies wake no others, which bounds the cost of looking ahead.
    pub(super) is_forecast: bool,
}

fn cell(dots: f32) -> i32 {
    (dots / CELL) as i32
}

impl BodySet {
    pub fn all(&self) -> &[Body] {
        &self.list
    }

    #[inline]
    pub fn get(&self, index: u32) -> &Body {
        &self.list[index as usize]
    }

    pub(super) fn get_mut(&mut self, index: u32) -> &mut Body {
        &mut self.list[index as usize]
    }

    /// Visits the bodies that are present and overlap `area`, each with its index.
    #[inline]
    pub fn query(&self, area: Rect, mut visit: impl FnMut(u32, &Body)) {
        let [left, top] = (area.min - CELL).to_array().map(cell);
        let [right, bottom] = area.max.to_array().map(cell);
        let skip_to =
            |rest: &[(i32, i32, u32)], row| rest.partition_point(|it| (it.0, it.1) < (row, left));
        let mut rest = &self.cells[skip_to(&self.cells, top)..];
        while let Some(&(row, column, index)) = rest.first().filter(|it| it.0 <= bottom) {
            let skipped = match (left..=right).contains(&column) {
                true => {
                    if self.get(index).rect.intersects(area) {
                        visit(index, self.get(index));
                    }
                    1
                }
                false if column > right && row == bottom => return,
                false => skip_to(rest, row + i32::from(column > right)),
            };
            rest = &rest[skipped..];
        }
    }

    /// Changes a body, and keeps the broad phase in step with its place and its presence.
    pub(super) fn update(&mut self, index: u32, change: impl FnOnce(&mut Body)) {
        let key = |body: &Body| {
            body.is_present().then(|| (cell(body.rect.min.y), cell(body.rect.min.x), index))
        };
        let body = self.get_mut(index);
        let old = key(body);
        change(body);
        let new = key(body);
        if old != new {
            let place = |cells: &[_], key| cells.partition_point(|&other| other < key);
            old.map(|old| self.cells.remove(place(&self.cells, old)));
            new.inspect(|&new| self.cells.insert(place(&self.cells, new), new));
        }
    }

    /// Moves a body within this tick.
    pub(super) fn move_to(&mut self, index: u32, rect: Rect) {
        if rect != self.get(index).rect {
            self.update(index, |body| {
                (body.step, body.rect) = (body.step + (rect.min - body.rect.min), rect)
            });
            self.wake(index);
        }
    }

    pub(super) fn wake(&mut self, index: u32) {
        if !std::mem::replace(&mut self.get_mut(index).is_awake, true) {
            self.get_mut(index).rest_ticks = 0;
            self.awake.push(index);
        }
    }

    /// The sleeping bodies that overlap `area`.
    pub(super) fn asleep_in(&self, area: Rect) -> Vec<u32> {
        let mut found = Vec::new();
        self.query(area, |index, body| found.extend((!body.is_awake).then_some(index)));
        found
    }
}
