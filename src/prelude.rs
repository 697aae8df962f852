//! What a game needs, in one `use`.
//!
//! ```
//! use dotdash::prelude::*;
//!
//! let mut canvas = Canvas::new(80, 24);
//! canvas.fill(Circle::new(vec2(8.0, 8.0), 4.0), Color::Yellow);
//! assert_eq!(canvas.get(8, 8), Some(Color::Yellow));
//! ```

pub use ratatui::buffer::Buffer;
pub use ratatui::widgets::Widget;

pub use crate::canvas::{Animation, CELL, Canvas, Color, Gradient, Ink, Sprite};
pub use crate::geom::{
    Circle, Line, Polygon, Ray, Rect, Segment, Transform, Triangle, Vec2, contact, sweep, vec2,
};
pub use crate::scene::{Camera, Particles};
pub use crate::sim::Random;
pub use crate::sketch::Sketch;
pub use crate::terminal::{
    Exit, Frame, Game, Key, KeyCode, Keyboard, Mouse, MouseAction, Options, Rig, Status,
    TerminalError, run,
};
