use crate::geom::Vec2;

/// That something has happened to an object: it was taken, opened, stepped on or alerted. It is
/// all the state that an object has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub since: u32,
    pub until: u32,
    /// How far it has gone from its place, if it roams.
    pub shift: Vec2,
}

impl Mark {
    pub const FOR_GOOD: u32 = u32::MAX;
    pub const FOR_THIS_LIFE: u32 = u32::MAX - 1;
}
