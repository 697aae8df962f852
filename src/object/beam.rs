use super::Touch;
use crate::geom::{Segment, cross};

const MAX_BOUNCES: usize = 12;
/// A tick is halved at most so many times.
const HALVINGS: u32 = 10;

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

    pub fn meets(&self, hurt_box: Touch) -> bool {
        self.pieces().iter().any(|&piece| hurt_box.meets(piece))
    }

    /// Whether it passed over `hurt_box` on its way here. `shine` gives it as it was up to a tick ago.
    ///
    /// A mirror can make it sweep at any speed, so no fixed number of looks would do. The tick is
    /// halved wherever the player is on one side of the beam before, and on the other after.
    pub fn swept_over(&self, hurt_box: Touch, shine: &dyn Fn(f32) -> Self) -> bool {
        search(hurt_box, shine, [(1.0, &shine(1.0)), (0.0, self)], HALVINGS)
    }
}

fn search(
    hurt_box: Touch,
    shine: &dyn Fn(f32) -> Beam,
    ends: [(f32, &Beam); 2],
    halvings: u32,
) -> bool {
    let [(early, before), (late, after)] = ends;
    let crosses = |(&was, &is): (&Segment, &Segment)| {
        // How far along the piece the player is, and how far beside it.
        let [was, is] = [(was, early), (is, late)].map(|(piece, ago)| {
            let offset = hurt_box.between(ago, ago).to.center() - piece.start;
            (piece.tangent().dot(offset), cross(piece.tangent(), offset))
        });
        was.1 * is.1 < 0.0 && (was.1 - is.1).abs() > hurt_box.narrowest() && was.0.max(is.0) > 0.0
    };
    let may_have =
        before.count != after.count || before.pieces().iter().zip(after.pieces()).any(crosses);
    if halvings == 0 || !may_have {
        return false;
    }
    let ago = early.midpoint(late);
    let middle = (ago, &shine(ago));
    middle.1.meets(hurt_box.between(ago, ago))
        || [[ends[0], middle], [middle, ends[1]]]
            .into_iter()
            .any(|half| search(hurt_box, shine, half, halvings - 1))
}
