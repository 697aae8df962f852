//! An object as a level's file describes it.

use super::fields::{Field, Travel, Value};
use super::kinds::Kind;
use crate::geom::Rect;

#[derive(Clone, Debug)]
pub(crate) struct ObjectDef {
    pub kind: Kind,
    /// Empty for an object at a point. With a path, `rect.min` is the point that follows the path.
    pub rect: Rect,
    pub travel: Travel,
    /// The other keys that the file gives.
    pub values: Vec<(Field, Value)>,
    /// Its index among the tables of its kind, unless it is a letter in the map.
    pub table_index: Option<usize>,
    /// The offset of that table or letter in the level's text.
    pub source_offset: usize,
}

impl ObjectDef {
    pub fn new(kind: Kind, rect: Rect, values: Vec<(Field, Value)>, source_offset: usize) -> Self {
        Self { kind, rect, travel: Travel::read(&values), values, table_index: None, source_offset }
    }
}
