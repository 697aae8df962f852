//! Objects as a file describes them. Which kinds there are is for the rules to say: they hand the
//! reader a list of [`Kind`]s, so that a new one needs no change here.

use super::tuning::Unit;
use crate::digest::Digest;
use crate::geom::{Rect, Vec2};

/// A kind of object, written as a `[[name]]` table or as a letter in the map.
#[derive(Debug)]
pub(crate) struct Kind {
    pub name: &'static str,
    pub letter: Option<char>,
    /// Whether letters on top of each other make one tall object.
    pub stacks: bool,
    /// Its keys. The first says where it is: a `rect`, or its middle `at` a point.
    pub fields: &'static [(&'static str, Form)],
}

impl Kind {
    /// Whether it is placed by a box, as opposed to a point.
    pub fn is_box(&self) -> bool {
        matches!(self.fields.first(), Some((_, Form::Rect)))
    }

    pub fn has(&self, key: &str) -> bool {
        self.fields.iter().any(|field| field.0 == key)
    }
}

/// What a key takes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    Rect,
    Point,
    Path,
    /// A number, and its default.
    Number(Unit, f32),
    Switch,
    Color,
    Text,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Path(Vec<Vec2>),
    Number(f32),
    Switch(bool),
    Color([u8; 3]),
    Text(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub kind: &'static Kind,
    /// Its box, which for an object at a point has no size. With a path, `place.min` follows it.
    pub place: Rect,
    /// The other keys that the file gives.
    pub values: Vec<(&'static str, Value)>,
    /// Its place among the tables of its kind, unless it is a letter in the map.
    pub table: Option<usize>,
}

impl Object {
    pub fn value(&self, key: &str) -> Option<&Value> {
        self.values.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    pub fn number(&self, key: &str) -> f32 {
        match (self.value(key), self.kind.fields.iter().find(|field| field.0 == key)) {
            (Some(&Value::Number(number)), _) | (_, Some(&(_, Form::Number(_, number)))) => number,
            _ => 0.0,
        }
    }

    pub fn switch(&self, key: &str) -> bool {
        self.value(key) == Some(&Value::Switch(true))
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        if let Some(Value::Text(text)) = self.value(key) { Some(text) } else { None }
    }

    pub fn color(&self) -> Option<[u8; 3]> {
        if let Some(&Value::Color(color)) = self.value("color") { Some(color) } else { None }
    }

    pub fn path(&self) -> &[Vec2] {
        if let Some(Value::Path(path)) = self.value("path") { path } else { &[] }
    }

    /// Adds what matters to play.
    pub(super) fn digest(&self, digest: &mut Digest) {
        if self.kind.has("text") {
            return;
        }
        digest.text(self.kind.name).point(self.place.min).point(self.place.max);
        for &(key, _) in self.kind.fields {
            match self.value(key) {
                Some(Value::Path(path)) => path.iter().fold(&mut *digest, |d, &p| d.point(p)),
                Some(&Value::Number(number)) => digest.text(key).number(number),
                Some(Value::Switch(true)) => digest.text(key),
                _ => digest,
            };
        }
    }
}
