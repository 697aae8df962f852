use crate::geom::Vec2;

/// Something that happened in a tick, for sparks, sounds, hints and saves to act on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The player jumped off the ground, or again in the air.
    Jumped,
    /// The player jumped off a wall.
    WallJumped,
    /// The player began a dash.
    Dashed,
    /// The player took hold of a ladder.
    Grabbed,
    /// The player went into water, or came out.
    Splashed,
    /// The player made a stroke under water.
    Swam,
    /// The player walked into a false wall here.
    Secret(Vec2),
    /// The player came down.
    Landed {
        /// How fast, in dots a second.
        speed: f32,
    },
    /// The player took the coin whose middle is here.
    Coin(Vec2),
    /// The player reached the checkpoint whose middle is here.
    Checkpoint(Vec2),
    /// An object sprang, opened, fired, or was switched, stomped, taken, cut, kicked or crushed.
    #[non_exhaustive]
    Object {
        /// Its kind, as a level file names it.
        kind: &'static str,
        /// Its middle.
        at: Vec2,
    },
    /// A crate or a ball near the player hit something.
    #[non_exhaustive]
    Impact {
        /// Its kind, as a level file names it.
        kind: &'static str,
        /// Its middle.
        at: Vec2,
        /// How fast, in dots a second.
        speed: f32,
    },
    /// The boss whose middle is here has woken, or is about to attack.
    Warning(Vec2),
    /// The player died.
    Died,
    /// The player came back.
    Respawned,
    /// The player reached the flag.
    Won,
}
