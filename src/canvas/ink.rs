use super::halftone::SOLID;
use super::{Color, PackedColor};

/// A colour, a priority, and how densely it lights dots.
///
/// A cell has one colour for all its dots. It takes that of the highest priority drawn there, and
/// of equals the last. Priority 0 is for backdrops, whose dots give way altogether.
///
/// ```
/// # use dotdash::prelude::*;
/// let mut canvas = Canvas::new(1, 1);
/// canvas.set(0, 0, Color::Green);
/// canvas.set(1, 0, Ink::new(Color::Red).priority(2));
/// assert_eq!(canvas.get(0, 0), Some(Color::Red));
///
/// canvas.set(1, 1, Ink::new(Color::White).priority(3).exclusive().bold());
/// assert_eq!((canvas.get(0, 0), canvas.get(1, 1)), (None, Some(Color::White)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    pub(super) color: PackedColor,
    pub(super) priority: u8,
    /// How many dots it lights, of every [`SOLID`].
    pub(super) density: u8,
    pub(super) bold: bool,
    pub(super) mode: BlendMode,
}

/// What an ink does to the dots of lower priority in its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlendMode {
    Recolor,
    Exclude,
    Erase,
}

impl Ink {
    /// Puts out the dots that another ink would light, in cells of its own priority or less. That
    /// starts at 0, so it cuts a silhouette out of a backdrop and leaves the rest alone.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(2, 1);
    /// canvas.fill(canvas.bounds(), Ink::new(Color::Blue).priority(0));
    /// canvas.set(3, 0, Color::Red);
    /// canvas.line(vec2(0.0, 0.0), vec2(3.0, 0.0), Ink::ERASER);
    /// assert_eq!([0, 3].map(|x| canvas.get(x, 0)), [None, Some(Color::Red)]);
    /// ```
    pub const ERASER: Self = Self { mode: BlendMode::Erase, ..Self::new(Color::Reset).priority(0) };

    /// An ink of priority 1 that lights every dot.
    #[inline]
    pub const fn new(color: Color) -> Self {
        let color = PackedColor::new(color);
        Self { color, priority: 1, density: SOLID, bold: false, mode: BlendMode::Recolor }
    }

    /// This ink with another priority.
    #[must_use]
    #[inline]
    pub const fn priority(self, priority: u8) -> Self {
        Self { priority, ..self }
    }

    /// This ink in another colour.
    #[must_use]
    #[inline]
    pub const fn color(self, color: Color) -> Self {
        Self { color: PackedColor::new(color), ..self }
    }

    /// This ink with its cells to itself: dots of lower priority there are cleared instead of
    /// recoloured. So a figure keeps its shape in front of anything.
    #[must_use]
    #[inline]
    pub const fn exclusive(self) -> Self {
        match self.mode {
            BlendMode::Erase => self,
            _ => Self { mode: BlendMode::Exclude, ..self },
        }
    }

    /// This ink in bold, for which some fonts have larger dots.
    #[must_use]
    #[inline]
    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// This ink as a halftone: it lights a share of the dots from 0 to 1, in an ordered dither.
    ///
    /// The pattern is fixed to the canvas, so a shape that moves through it changes only at its
    /// edges, which costs few bytes. [`Canvas::anchored`](super::Canvas::anchored) moves it along.
    ///
    /// ```
    /// # use dotdash::prelude::*;
    /// let mut canvas = Canvas::new(4, 1);
    /// canvas.fill(canvas.bounds(), Ink::new(Color::Blue).halftone(0.5));
    /// assert_eq!((0..8).filter(|&x| canvas.get(x, 0).is_some()).count(), 4);
    /// ```
    #[must_use]
    #[inline]
    #[doc(alias("dither", "Bayer"))]
    pub const fn halftone(self, density: f32) -> Self {
        Self { density: (density.clamp(0.0, 1.0) * SOLID as f32 + 0.5) as u8, ..self }
    }
}

impl From<Color> for Ink {
    fn from(color: Color) -> Self {
        Self::new(color)
    }
}
