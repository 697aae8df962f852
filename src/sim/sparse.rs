use std::sync::Arc;

/// A value for some of many numbered things: the marks of objects, for one.
///
/// Few have one at a time, and copies of the world share the list until it changes, so a copy is
/// cheap however large the level is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SparseMap<T>(Option<Arc<Vec<(u32, T)>>>);

impl<T> Default for SparseMap<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy> SparseMap<T> {
    /// In the order of their numbers.
    #[inline]
    pub fn entries(&self) -> &[(u32, T)] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    #[inline]
    fn find(&self, number: u32) -> Result<usize, usize> {
        self.entries().binary_search_by_key(&number, |entry| entry.0)
    }

    fn make_mut(&mut self) -> &mut Vec<(u32, T)> {
        Arc::make_mut(self.0.get_or_insert_default())
    }

    #[inline]
    pub fn get(&self, number: u32) -> Option<T> {
        self.find(number).ok().map(|index| self.entries()[index].1)
    }

    pub fn set(&mut self, number: u32, value: T) {
        match self.find(number) {
            Ok(index) => self.make_mut()[index].1 = value,
            Err(index) => self.make_mut().insert(index, (number, value)),
        }
    }

    pub fn remove(&mut self, number: u32) {
        if let Ok(index) = self.find(number) {
            self.make_mut().remove(index);
        }
    }

    #[inline]
    pub fn remove_where(&mut self, unwanted: impl Fn(u32, T) -> bool) {
        if self.entries().iter().any(|&(number, value)| unwanted(number, value)) {
            self.make_mut().retain(|&(number, value)| !unwanted(number, value));
        }
    }
}
