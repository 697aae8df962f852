use crate::geom::Segment;

const MAX_BOUNCES: usize = 12;

/// The way that light takes, from mirror to mirror.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Beam {
    pieces: [Segment; MAX_BOUNCES + 1],
    count: usize,
}

impl Beam {
    /// Adds a straight piece, and says whether there is room for another.
    pub fn extend(&mut self, piece: Segment) -> bool {
        self.pieces[self.count] = piece;
        self.count += 1;
        self.count < self.pieces.len()
    }

    pub fn pieces(&self) -> &[Segment] {
        &self.pieces[..self.count]
    }
}
