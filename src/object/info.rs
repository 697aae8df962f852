use super::{ObjectSnapshot, PathRole};
use crate::geom::{Rect, Shape};

/// One of a level's objects, as it is at one time.
///
/// ```
/// use dotdash::level::Level;
/// use dotdash::sim::{Input, World};
///
/// let text = "map = '@'\n[[saw]]\npath = [[40, 0], [80, 0]]\nspeed = 60";
/// let mut world = World::new(Level::parse(text, "mill")?);
/// let saw = world.level().objects().next().unwrap();
/// assert_eq!((saw.kind, saw.is_hazard, saw.bounds.center().x), ("saw", true, 40.0));
///
/// world.step(Input::NONE);
/// assert_eq!(world.objects().next().unwrap().bounds.center().x, 41.0);
/// # Ok::<(), dotdash::level::LevelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectInfo {
    /// The name of its table in a level file, such as `platform`.
    pub kind: &'static str,
    /// The box around it.
    pub bounds: Rect,
    /// Its body. A laser's beam and a sentry's shots are no part of that.
    pub shape: Shape,
    /// Whether it can be stood on.
    pub is_solid: bool,
    /// Whether it, or what it sends out, can kill.
    pub is_hazard: bool,
    /// False once it is taken, opened or crumbled, or while a signal keeps it away.
    pub is_present: bool,
}

impl ObjectSnapshot<'_> {
    pub fn info(&self) -> ObjectInfo {
        ObjectInfo {
            kind: self.object.kind.name,
            bounds: self.rect,
            shape: self.shape(),
            is_solid: self.object.solidity.is_some(),
            is_hazard: matches!(self.object.rules().path_role(), PathRole::Hazard),
            is_present: !self.is_gone(),
        }
    }
}
