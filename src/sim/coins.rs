use std::sync::Arc;

/// How many bits of a word's index each level of the trie consumes.
const BRANCH_BITS: u32 = 3;
const BRANCHES: usize = 1 << BRANCH_BITS;

/// The coins that have been taken, by column and row.
///
/// A persistent trie of bit masks. Copies of the world share its nodes, so the cost of taking a
/// coin does not grow with the number taken.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CoinSet {
    count: u32,
    root: Option<Arc<TrieNode>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct TrieNode {
    /// One bit for each of 64 tiles in a row.
    bits: u64,
    children: [Option<Arc<TrieNode>>; BRANCHES],
}

/// The child indices that lead to a tile's node, and the tile's bit in that node.
fn locate((column, row): (i32, i32)) -> Option<(impl Iterator<Item = usize>, u64)> {
    let tile = u32::from(u16::try_from(row).ok()?) << 16 | u32::from(u16::try_from(column).ok()?);
    let rests = std::iter::successors(Some(tile / u64::BITS), |rest| Some(rest >> BRANCH_BITS));
    let path = rests.take_while(|&rest| rest > 0).map(|rest| rest as usize % BRANCHES);
    Some((path, 1 << (tile % u64::BITS)))
}

impl CoinSet {
    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn contains(&self, cell: (i32, i32)) -> bool {
        let (Some(root), Some((mut path, bit))) = (&self.root, locate(cell)) else { return false };
        let node = path.try_fold(root, |node, child| node.children[child].as_ref());
        node.is_some_and(|node| node.bits & bit != 0)
    }

    pub fn insert(&mut self, cell: (i32, i32)) {
        fn unique(node: &mut Option<Arc<TrieNode>>) -> &mut TrieNode {
            Arc::make_mut(node.get_or_insert_default())
        }
        let Some((path, bit)) = locate(cell) else { return };
        let node =
            path.fold(unique(&mut self.root), |node, child| unique(&mut node.children[child]));
        self.count += u32::from(node.bits & bit == 0);
        node.bits |= bit;
    }
}

impl FromIterator<(i32, i32)> for CoinSet {
    fn from_iter<I: IntoIterator<Item = (i32, i32)>>(cells: I) -> Self {
        let mut coins = Self::default();
        cells.into_iter().for_each(|cell| coins.insert(cell));
        coins
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_just_what_was_put_in_and_leaves_its_copies_alone() {
        let coordinates = [0, 1, 63, 64, 512, 16_383];
        let cells = coordinates.into_iter().flat_map(|row| coordinates.map(|column| (column, row)));
        let mut coins = CoinSet::default();
        for cell in cells.clone() {
            let before = coins.clone();
            coins.insert(cell);
            assert!(coins.contains(cell) && !before.contains(cell), "{cell:?}");
        }
        assert_eq!(coins, cells.clone().rev().chain(cells).collect());
        assert!(coins.count() == 36 && !coins.contains((-1, 0)) && !coins.contains((0, 65_536)));
    }
}
