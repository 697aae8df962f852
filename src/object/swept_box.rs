//! What the player's body and hurt box ran into during a tick.

use crate::geom::{Rect, Shape, contact};

/// A box's way through one tick. It is tested at several places, so that nothing thin is missed.
#[derive(Clone, Copy)]
pub(crate) struct SweptBox {
    pub from: Rect,
    pub to: Rect,
}

impl SweptBox {
    pub fn bounds(self) -> Rect {
        self.from.union(self.to)
    }

    pub fn shrink(self, inset: f32) -> Self {
        Self { from: self.from.grow(-inset), to: self.to.grow(-inset) }
    }

    /// The part of the way between two times, counted back from its end in ticks.
    pub fn between(self, start: f32, end: f32) -> Self {
        let at = |ago: f32| {
            if ago == 1.0 { self.from } else { self.to.offset((self.from.min - self.to.min) * ago) }
        };
        Self { from: at(start), to: at(end) }
    }

    /// The box's shorter side, but at least a dot.
    pub fn min_side(self) -> f32 {
        self.to.size().min_element().max(1.0)
    }

    pub fn hits(self, shape: impl Into<Shape>) -> bool {
        let shape = shape.into();
        if !shape.bounds().touches(self.bounds()) {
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
