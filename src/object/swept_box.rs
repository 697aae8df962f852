use crate::geom::{Rect, Shape, Vec2, contact};

/// An AABB's movement in one tick. It is sampled at several positions, so that it cannot tunnel.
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

    /// The part of the movement between two times, which are given in ticks before its end.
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
        let samples = (back.abs() / self.to.size().max(Vec2::ONE)).max_element() as u32 + 1;
        let mut rects = (0..samples).map(|n| self.to.offset(back * (n as f32 / samples as f32)));
        rects.any(|rect| match shape {
            Shape::Rect(other) => other.intersects(rect),
            Shape::Circle(circle) => circle.intersects_rect(rect),
            other => contact(other, rect).depth > 0.0,
        })
    }
}
