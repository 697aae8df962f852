use super::sparse::Sparse;
use super::stage::Stage;
use crate::object::{Mark, Moment};

/// All that has happened to a level's objects.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    pub marks: Sparse<Mark>,
}

impl Memory {
    #[inline]
    pub fn moment<'a>(&self, stage: &'a Stage, id: u32, tick: u32) -> Moment<'a> {
        Moment::new(stage.object(id), tick, tick, self.marks.get(id))
    }

    /// The objects that are marked for good, such as keys and doors.
    pub fn lasting(&self) -> impl Iterator<Item = u32> {
        self.marks.all().iter().filter(|entry| entry.1.until == Mark::FOR_GOOD).map(|entry| entry.0)
    }
}
