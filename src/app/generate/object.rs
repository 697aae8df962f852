//! An object of a level that is being made, and its TOML table.

use std::fmt::{Display, Write};

use crate::geom::{Vec2, vec2};
use crate::level::TILE;
use crate::util::units::TilePos;

/// Its places and size are in tiles. A place is the middle, or for a box the top left.
#[derive(Clone, Debug)]
pub(super) struct Object {
    pub kind: &'static str,
    /// One place, or the stops of a path.
    pub places: Vec<Vec2>,
    pub size: Option<Vec2>,
    settings: String,
}

impl Object {
    pub fn new(kind: &'static str, places: Vec<Vec2>, size: Option<Vec2>) -> Self {
        Self { kind, places, size, settings: String::new() }
    }

    pub fn in_tile(kind: &'static str, (x, y): TilePos) -> Self {
        Self::new(kind, vec![vec2(x as f32, y as f32) + 0.5], None)
    }

    pub fn set(&mut self, key: &str, value: impl Display) -> &mut Self {
        _ = writeln!(self.settings, "{key} = {value}");
        self
    }

    pub fn set_text(&mut self, key: &str, value: &str) -> &mut Self {
        self.set(key, toml_edit::Value::from(value))
    }

    /// Sets a time or a share, which reads better when it is rounded.
    pub fn set_rounded(&mut self, key: &str, value: f32) -> &mut Self {
        self.set(key, (value * 100.0).round() / 100.0)
    }

    /// Its table, in a map whose top left tile is `origin`.
    pub fn table(&self, (left, top): TilePos) -> String {
        let in_dots = |pair: Vec2| {
            let [x, y] = (pair * TILE).to_array().map(|dots| (dots * 1000.0).round() / 1000.0);
            format!("{x}, {y}")
        };
        let origin = vec2(left as f32, top as f32);
        let places = Vec::from_iter(self.places.iter().map(|&place| in_dots(place - origin)));
        let mut text = format!("\n[[{}]]\n", self.kind);
        if let Some(size) = self.size {
            text += &format!("rect = [{}, {}]\n", places[0], in_dots(size));
        }
        if places.len() > 1 {
            text += &format!("path = [[{}]]\n", places.join("], ["));
        } else if self.size.is_none() {
            text += &format!("at = [{}]\n", places[0]);
        }
        text + &self.settings
    }
}
