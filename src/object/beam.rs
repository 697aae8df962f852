use super::SweptBox;
use crate::geom::{Segment, cross};

const MAX_BOUNCES: usize = 12;
/// A tick is halved at most so many times.
const MAX_BISECTIONS: u32 = 10;

/// The way that light takes, from mirror to mirror.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Beam {
    segments: [Segment; MAX_BOUNCES + 1],
    count: usize,
}

impl Beam {
    /// Adds a straight piece, and says whether there is room for another.
    pub fn push(&mut self, piece: Segment) -> bool {
        self.segments[self.count] = piece;
        self.count += 1;
        self.count < self.segments.len()
    }

    pub fn segments(&self) -> &[Segment] {
        &self.segments[..self.count]
    }

    pub fn hits(&self, hurt_box: SweptBox) -> bool {
        self.segments().iter().any(|&piece| hurt_box.hits(piece))
    }

    /// Whether it passed over `hurt_box` on its way here. `shine` gives it as it was up to a tick ago.
    ///
    /// A mirror can make it sweep at any speed, so no fixed number of looks would do. The tick is
    /// halved wherever the player is on one side of the beam before, and on the other after.
    pub fn swept_over(&self, hurt_box: SweptBox, shine: &dyn Fn(f32) -> Self) -> bool {
        bisect(hurt_box, shine, [(1.0, &shine(1.0)), (0.0, self)], MAX_BISECTIONS)
    }
}

fn bisect(
    hurt_box: SweptBox,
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
        was.1 * is.1 < 0.0 && (was.1 - is.1).abs() > hurt_box.min_side() && was.0.max(is.0) > 0.0
    };
    let may_have =
        before.count != after.count || before.segments().iter().zip(after.segments()).any(crosses);
    if halvings == 0 || !may_have {
        return false;
    }
    let ago = early.midpoint(late);
    let middle = (ago, &shine(ago));
    middle.1.hits(hurt_box.between(ago, ago))
        || [[ends[0], middle], [middle, ends[1]]]
            .into_iter()
            .any(|half| bisect(hurt_box, shine, half, halvings - 1))
}
