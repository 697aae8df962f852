//! Orders a frame's changes so that cells of one style are sent together.

use super::screen::ChangedCell;

/// Links each group's changes into a list and sorts only the lists, which are far fewer.
#[derive(Debug, Default)]
pub(super) struct Groups {
    /// Each list's group and first change. A group may have several lists, one after another.
    lists: Vec<(u64, u32)>,
    /// For each change, the next in its list, or 0 at the end.
    next: Vec<u32>,
}

impl Groups {
    /// Visits the groups in ascending order, starting at `first` and wrapping around. Within a group,
    /// the changes come in reading order.
    pub fn order(
        &mut self,
        changes: &[ChangedCell],
        first: u64,
        mut visit: impl FnMut(ChangedCell),
    ) {
        self.lists.clear();
        self.next.clear();
        self.next.resize(changes.len(), 0);
        // The last change of each list that is still open, by a hash of its group.
        let mut tails = [(u64::MAX, 0); 64];
        for (index, &ChangedCell { group, .. }) in (0..).zip(changes) {
            let hash = group.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58;
            match std::mem::replace(&mut tails[hash as usize], (group, index)) {
                (open, tail) if open == group => self.next[tail as usize] = index,
                _ => self.lists.push((group, index)),
            }
        }
        self.lists.sort_unstable_by_key(|&(group, index)| (group.wrapping_sub(first), index));
        for &(_, mut at) in &self.lists {
            loop {
                visit(changes[at as usize]);
                at = self.next[at as usize];
                if at == 0 {
                    break;
                }
            }
        }
    }
}
