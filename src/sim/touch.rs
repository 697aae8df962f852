//! What the player's body and hurt box ran into during a tick.

use crate::geom::{Rect, Shape, contact};
use crate::level::{TILE, Tile};

/// A box's way through one tick. It is tested at several places, so that nothing thin is missed.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub from: Rect,
    pub to: Rect,
}

impl Touch {
    pub fn area(self) -> Rect {
        self.from.union(self.to)
    }

    pub fn shrink(self, inset: f32) -> Self {
        Self { from: self.from.grow(-inset), to: self.to.grow(-inset) }
    }

    pub fn meets(self, shape: impl Into<Shape>) -> bool {
        let shape = shape.into();
        if !shape.bounds().touches(self.area()) {
            return false;
        }
        let back = self.from.min - self.to.min;
        let places =
            (back.abs() / self.to.size().max(crate::geom::Vec2::ONE)).max_element() as u32 + 1;
        (0..places).map(|place| self.to.offset(back * (place as f32 / places as f32))).any(|rect| {
            match shape {
                Shape::Rect(other) => other.intersects(rect),
                Shape::Circle(circle) => circle.intersects_rect(rect),
                other => contact(other, rect).depth > 0.0,
            }
        })
    }
}

/// The part of a tile of spikes that hurts.
pub(crate) fn spike_bounds(column: i32, row: i32, tile: Tile) -> Option<Rect> {
    const TIP: f32 = TILE - 2.5;
    let mut rect = Tile::bounds(column, row);
    match tile {
        Tile::SpikesUp => rect.min.y += TIP,
        Tile::SpikesDown => rect.max.y -= TIP,
        Tile::SpikesLeft => rect.min.x += TIP,
        Tile::SpikesRight => rect.max.x -= TIP,
        _ => return None,
    }
    Some(rect)
}
