use super::{Rect, Vec2, vec2};

/// A broad phase: boxes sorted into a uniform grid, so that a query tests only those nearby.
///
/// A box is identified by its index in the list given to [`rebuild`](Self::rebuild). Results come
/// in a fixed order, each once, and include boxes that only touch. Rebuilding reuses the memory.
///
/// ```
/// use dotdash::geom::{Grid, Rect};
///
/// let mut grid = Grid::new(16.0);
/// grid.rebuild([0.0, 3.0, 200.0].map(|x| Rect::new(x, 0.0, 4.0, 4.0)));
///
/// let mut pairs = Vec::new();
/// grid.for_each_pair(|a, b| pairs.push((a, b)));
/// assert_eq!(pairs, [(0, 1)]);
///
/// let mut near = Vec::new();
/// grid.query(Rect::new(190.0, 0.0, 20.0, 20.0), |index| near.push(index));
/// assert_eq!(near, [2]);
/// ```
#[derive(Clone, Debug)]
#[doc(alias("spatial hash", "broad phase"))]
pub struct Grid {
    min_cell_size: f32,
    cell_size: f32,
    origin: Vec2,
    columns: usize,
    rows: usize,
    boxes: Vec<(Rect, CellRange)>,
    /// Cell `n` holds `members[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    members: Vec<u32>,
}

/// The first and last column and row that a box reaches.
#[derive(Clone, Copy, Debug, Default)]
struct CellRange {
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
}

impl CellRange {
    fn count(self) -> usize {
        (self.right - self.left + 1) as usize * (self.bottom - self.top + 1) as usize
    }

    #[inline]
    fn for_each(self, mut visit: impl FnMut(u32, u32)) {
        for row in self.top..self.bottom + 1 {
            for column in self.left..self.right + 1 {
                visit(column, row);
            }
        }
    }

    /// Two boxes may share many cells. They are reported in the first.
    #[inline]
    fn first_shared(self, other: Self) -> (u32, u32) {
        (self.left.max(other.left), self.top.max(other.top))
    }
}

impl Grid {
    /// An empty grid. Cells about twice the size of a typical box work well; they are made larger
    /// where boxes are so far apart or so big that memory would run away.
    pub fn new(cell_size: f32) -> Self {
        let cell_size = cell_size.max(super::SLOP);
        Self {
            min_cell_size: cell_size,
            cell_size,
            origin: Vec2::ZERO,
            columns: 1,
            rows: 1,
            boxes: Vec::new(),
            starts: vec![0; 2],
            members: Vec::new(),
        }
    }

    /// Replaces what the grid holds.
    pub fn rebuild(&mut self, boxes: impl IntoIterator<Item = Rect>) {
        self.boxes.clear();
        self.boxes.extend(boxes.into_iter().map(|rect| (rect, CellRange::default())));
        let memberships = self.choose_cells();

        // A counting sort: count each cell's boxes, then fill each cell from its end.
        let Self { starts, members, boxes, columns, rows, .. } = self;
        let cell = |column: u32, row: u32| row as usize * *columns + column as usize;
        starts.clear();
        starts.resize(*columns * *rows + 1, 0);
        for (_, range) in boxes.iter() {
            range.for_each(|column, row| starts[cell(column, row)] += 1);
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        members.resize(memberships, 0);
        for (index, (_, range)) in boxes.iter().enumerate().rev() {
            range.for_each(|column, row| {
                let start = &mut starts[cell(column, row)];
                *start -= 1;
                members[*start as usize] = index as u32;
            });
        }
    }

    /// Sizes the cells to fit a memory budget, and returns the length that `members` needs.
    fn choose_cells(&mut self) -> usize {
        let finite = self.boxes.iter().map(|&(rect, _)| rect).filter(|r| r.size().is_finite());
        let bounds = finite.reduce(Rect::union).unwrap_or_default();
        let budget = 64 * self.boxes.len() + 4096;
        self.cell_size = self.min_cell_size;
        loop {
            self.origin = (bounds.min / self.cell_size).floor() * self.cell_size;
            let extent = (bounds.max - self.origin) / self.cell_size;
            self.columns = (extent.x as usize).saturating_add(1);
            self.rows = (extent.y as usize).saturating_add(1);
            if self.columns.saturating_mul(self.rows) <= budget {
                let mut memberships = 0;
                for index in 0..self.boxes.len() {
                    self.boxes[index].1 = self.cell_range(self.boxes[index].0);
                    memberships += self.boxes[index].1.count();
                }
                if memberships <= budget {
                    return memberships;
                }
            }
            self.cell_size *= 2.0;
        }
    }

    #[inline]
    fn cell_range(&self, rect: Rect) -> CellRange {
        let scale = self.cell_size.recip();
        let (min, max) = ((rect.min - self.origin) * scale, (rect.max - self.origin) * scale);
        let column = |x: f32| (x as u32).min(self.columns as u32 - 1);
        let row = |y: f32| (y as u32).min(self.rows as u32 - 1);
        let (left, top) = (column(min.x), row(min.y));
        CellRange { left, top, right: column(max.x).max(left), bottom: row(max.y).max(top) }
    }

    #[inline]
    fn members(&self, column: u32, row: u32) -> &[u32] {
        let cell = row as usize * self.columns + column as usize;
        &self.members[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// Calls `visit` with the index of every box that touches `area`.
    #[inline]
    pub fn query(&self, area: Rect, mut visit: impl FnMut(usize)) {
        let asked = self.cell_range(area);
        asked.for_each(|column, row| {
            for &index in self.members(column, row) {
                let (rect, range) = self.boxes[index as usize];
                if rect.touches(area) && range.first_shared(asked) == (column, row) {
                    visit(index as usize);
                }
            }
        });
    }

    /// Calls `visit` for every two boxes that touch, the lower index first, and returns how many
    /// pairs it had to test.
    pub fn for_each_pair(&self, mut visit: impl FnMut(usize, usize)) -> usize {
        let mut tested = 0;
        let (right, bottom) = (self.columns as u32 - 1, self.rows as u32 - 1);
        CellRange { left: 0, top: 0, right, bottom }.for_each(|column, row| {
            let mut rest = self.members(column, row);
            while let [a, others @ ..] = rest {
                let (a_rect, a_range) = self.boxes[*a as usize];
                tested += others.len();
                for &b in others {
                    let (b_rect, b_range) = self.boxes[b as usize];
                    if a_rect.touches(b_rect) & (a_range.first_shared(b_range) == (column, row)) {
                        visit(*a as usize, b as usize);
                    }
                }
                rest = others;
            }
        });
        tested
    }

    /// Calls `visit` with each cell that a query for `area` reads, and how many boxes it holds.
    pub fn for_each_cell(&self, area: Rect, mut visit: impl FnMut(Rect, usize)) {
        self.cell_range(area).for_each(|column, row| {
            let min = self.origin + vec2(column as f32, row as f32) * self.cell_size;
            visit(Rect { min, max: min + self.cell_size }, self.members(column, row).len());
        });
    }
}
