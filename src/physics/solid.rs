//! What a moving box collides with.

use crate::geom::{Rect, Shape, Triangle, vec2};
use crate::util::units::QUANTUM;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Block,
    /// The level's left or right edge: a block that offers no wall jump.
    Edge,
    /// Solid only to feet that come from above.
    OneWay,
    /// `/`
    SlopeUp,
    /// `\`
    SlopeDown,
}

#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub rect: Rect,
    pub surface: Surface,
    /// The object that it is, unless it is a tile or an edge.
    pub object: Option<u32>,
}

impl Solid {
    pub fn is_slope(&self) -> bool {
        matches!(self.surface, Surface::SlopeUp | Surface::SlopeDown)
    }

    /// The AABB that `body` collides with. For a slope its top is the slope's highest point under the
    /// body, so that slopes resolve like any box.
    #[inline]
    pub fn collision_box(&self, body: Rect) -> Rect {
        let Rect { min, max } = self.rect;
        let drop = match self.surface {
            Surface::SlopeUp => max.x - body.max.x,
            Surface::SlopeDown => body.min.x - min.x,
            _ => return self.rect,
        };
        Rect { min: vec2(min.x, (min.y + drop.max(0.0)).min(max.y)), max }
    }

    /// Whether `body` is inside it. A one-way platform has no inside.
    #[inline]
    pub fn blocks(&self, body: Rect) -> bool {
        self.surface != Surface::OneWay && self.collision_box(body).intersects(body)
    }

    pub fn shape(&self) -> Shape {
        let [top_left, top_right, bottom_right, bottom_left] = self.rect.corners();
        match self.surface {
            Surface::SlopeUp => Triangle::new(bottom_left, top_right, bottom_right).into(),
            Surface::SlopeDown => Triangle::new(top_left, bottom_right, bottom_left).into(),
            _ => self.rect.into(),
        }
    }
}

/// A source of solids, such as a level at one tick.
pub trait Solids {
    /// Visits the solids whose boxes overlap `area`.
    fn for_each_in(&self, area: Rect, visit: impl FnMut(Solid));

    /// Whether the one-way platform with this box can be stood on, or is being dropped through.
    fn supports(&self, one_way: Rect) -> bool;

    #[inline]
    fn any(&self, area: Rect, test: impl Fn(&Solid) -> bool) -> bool {
        let mut found = false;
        self.for_each_in(area, |solid| found |= test(&solid));
        found
    }

    /// Whether `body` overlaps no solid, apart from one-way platforms.
    fn is_free(&self, body: Rect) -> bool {
        !self.any(body, |solid| solid.blocks(body))
    }

    /// What `body` stands on: of several solids, the one most under it.
    fn ground_under(&self, body: Rect) -> Option<Solid> {
        let soles = Rect {
            min: vec2(body.min.x, body.max.y - QUANTUM),
            max: vec2(body.max.x, body.max.y + QUANTUM),
        };
        let mut best: Option<(f32, Solid)> = None;
        self.for_each_in(soles, |solid| {
            let width = solid.rect.max.x.min(body.max.x) - solid.rect.min.x.max(body.min.x);
            if solid.collision_box(body).min.y == body.max.y
                && (solid.surface != Surface::OneWay || self.supports(solid.rect))
                && best.is_none_or(|(widest, _)| width > widest)
            {
                best = Some((width, solid));
            }
        });
        best.map(|(_, solid)| solid)
    }
}
