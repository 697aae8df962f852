use std::sync::Arc;

/// That something has happened to an object: it was taken, opened, stepped on or alerted.
///
/// This is all the state that objects have. Few are marked at a time, and copies of the world
/// share the list until it changes, so a copy is cheap however large the level is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mark {
    pub thing: u32,
    pub since: u32,
    pub until: u32,
}

impl Mark {
    pub const FOR_GOOD: u32 = u32::MAX;
    pub const FOR_THIS_LIFE: u32 = u32::MAX - 1;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Marks(Arc<Vec<Mark>>);

impl Marks {
    pub fn all(&self) -> &[Mark] {
        &self.0
    }

    #[inline]
    pub fn get(&self, thing: u32) -> Option<Mark> {
        self.0.binary_search_by_key(&thing, |mark| mark.thing).ok().map(|index| self.0[index])
    }

    pub fn add(&mut self, mark: Mark) {
        if let Err(index) = self.0.binary_search_by_key(&mark.thing, |mark| mark.thing) {
            Arc::make_mut(&mut self.0).insert(index, mark);
        }
    }

    pub fn remove(&mut self, unwanted: impl Fn(&Mark) -> bool) {
        if self.0.iter().any(&unwanted) {
            Arc::make_mut(&mut self.0).retain(|mark| !unwanted(mark));
        }
    }
}
