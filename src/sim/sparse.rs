use std::sync::Arc;

/// A copy-on-write map from ids to values, as a sorted list.
///
/// Few ids have a value at a time, and copies of the world share the list until it changes, so a
/// copy is cheap however large the level is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SparseMap<T>(Option<Arc<Vec<(u32, T)>>>);

impl<T> Default for SparseMap<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy> SparseMap<T> {
    /// Sorted by id.
    #[inline]
    pub fn entries(&self) -> &[(u32, T)] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (u32, T)> {
        self.entries().iter().copied()
    }

    #[inline]
    fn find(&self, id: u32) -> Result<usize, usize> {
        self.entries().binary_search_by_key(&id, |entry| entry.0)
    }

    fn make_mut(&mut self) -> &mut Vec<(u32, T)> {
        Arc::make_mut(self.0.get_or_insert_default())
    }

    #[inline]
    pub fn get(&self, id: u32) -> Option<T> {
        self.find(id).ok().map(|index| self.entries()[index].1)
    }

    pub fn set(&mut self, id: u32, value: T) {
        match self.find(id) {
            Ok(index) => self.make_mut()[index].1 = value,
            Err(index) => self.make_mut().insert(index, (id, value)),
        }
    }

    pub fn remove(&mut self, id: u32) {
        if let Ok(index) = self.find(id) {
            self.make_mut().remove(index);
        }
    }

    #[inline]
    pub fn remove_where(&mut self, unwanted: impl Fn(u32, T) -> bool) {
        if self.iter().any(|(id, value)| unwanted(id, value)) {
            self.make_mut().retain(|&(id, value)| !unwanted(id, value));
        }
    }
}
