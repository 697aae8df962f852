//! What a moving box collides with.

use crate::geom::{Rect, Shape, Triangle, Vec2, vec2};
use crate::util::units::{QUANTUM, snap};

/// What a solid's box is filled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// Solid from every side.
    Block,
    /// A plank: solid only to a box that comes from above.
    OneWay,
    /// `/`: a triangle that rises to the right.
    SlopeUp,
    /// `\`: a triangle that falls to the right.
    SlopeDown,
}

/// Something to collide with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    pub(crate) rect: Rect,
    pub(crate) surface: Surface,
    /// The object that it is, unless it is a tile or an edge.
    pub(crate) object: Option<u32>,
}

impl Solid {
    /// A solid with no id. Its corners are rounded to 1/128 of a dot, so that touching is exact.
    #[inline]
    pub fn new(rect: Rect, surface: Surface) -> Self {
        Self { rect: Rect { min: snap(rect.min), max: snap(rect.max) }, surface, object: None }
    }

    /// The same, with a number by which to know it again.
    #[must_use]
    pub fn with_id(self, id: u32) -> Self {
        Self { object: Some(id), ..self }
    }

    /// What [`with_id`](Self::with_id) gave it.
    pub fn id(&self) -> Option<u32> {
        self.object
    }

    /// Its box.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// What fills that box.
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// How far a slope rises in a dot.
    pub(crate) fn steepness(&self) -> f32 {
        self.rect.size().y / self.rect.size().x
    }

    pub(crate) fn is_slope(&self) -> bool {
        matches!(self.surface, Surface::SlopeUp | Surface::SlopeDown)
    }

    /// The AABB that `body` collides with. For a slope its top is the slope's highest point under the
    /// body, so that slopes resolve like any box.
    #[inline]
    pub(crate) fn collision_box(&self, body: Rect) -> Rect {
        let Rect { min, max } = self.rect;
        let drop = match self.surface {
            Surface::SlopeUp => max.x - body.max.x,
            Surface::SlopeDown => body.min.x - min.x,
            _ => return self.rect,
        };
        let drop = snap(Vec2::Y * drop.max(0.0) * self.steepness()).y;
        Rect { min: vec2(min.x, (min.y + drop).min(max.y)), max }
    }

    /// Whether `body` is inside it. A one-way platform has no inside.
    #[inline]
    pub(crate) fn blocks(&self, body: Rect) -> bool {
        self.surface != Surface::OneWay && self.collision_box(body).intersects(body)
    }

    /// Its outline, for drawing.
    pub fn shape(&self) -> Shape {
        let [top_left, top_right, bottom_right, bottom_left] = self.rect.corners();
        match self.surface {
            Surface::SlopeUp => Triangle::new(bottom_left, top_right, bottom_right).into(),
            Surface::SlopeDown => Triangle::new(top_left, bottom_right, bottom_left).into(),
            _ => self.rect.into(),
        }
    }
}

/// A source of solids. [`Tiles`](super::Tiles) is one, and so are a list of solids and a pair of sources.
pub trait Solids {
    /// Visits each solid whose box overlaps `area`, and no other.
    fn for_each_in(&self, area: Rect, visit: impl FnMut(Solid));
}

impl<T: Solids + ?Sized> SolidQueries for T {}

/// Questions that any source of solids can answer.
pub(crate) trait SolidQueries: Solids {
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
                && best.is_none_or(|(widest, _)| width > widest)
            {
                best = Some((width, solid));
            }
        });
        best.map(|(_, solid)| solid)
    }
}
