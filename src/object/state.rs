use crate::geom::Vec2;

/// That something has happened to an object: it was taken, opened, stepped on or alerted. It is
/// all the state that an object has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ObjectState {
    pub since: u32,
    pub until: u32,
    /// How far it has gone from its place, if it roams.
    pub offset: Vec2,
}

impl ObjectState {
    pub const FOREVER: u32 = u32::MAX;
    pub const UNTIL_RESPAWN: u32 = u32::MAX - 1;
}
