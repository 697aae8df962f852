use super::SweptBox;
use crate::geom::{Segment, cross};

const MAX_BOUNCES: usize = 12;
/// How many times `swept_over` may halve a tick.
const MAX_BISECTIONS: u32 = 10;

/// The path of a laser beam, from mirror to mirror.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Beam {
    segments: [Segment; MAX_BOUNCES + 1],
    count: usize,
}

impl Beam {
    /// Appends a segment, and returns whether there is room for another.
    pub fn push(&mut self, segment: Segment) -> bool {
        self.segments[self.count] = segment;
        self.count += 1;
        self.count < self.segments.len()
    }

    pub fn segments(&self) -> &[Segment] {
        &self.segments[..self.count]
    }

    pub fn hits(&self, hurt_box: SweptBox) -> bool {
        self.segments().iter().any(|&segment| hurt_box.hits(segment))
    }

    /// Whether the beam swept over `hurt_box` during the last tick. `trace(ago)` gives the beam as it
    /// was `ago` ticks ago, from 0 to 1.
    ///
    /// A mirror can make a beam sweep at any speed, so no fixed number of samples would do. The tick
    /// is bisected wherever the player changes from one side of the beam to the other.
    pub fn swept_over(&self, hurt_box: SweptBox, trace: &dyn Fn(f32) -> Self) -> bool {
        bisect(hurt_box, trace, [(1.0, &trace(1.0)), (0.0, self)], MAX_BISECTIONS)
    }
}

/// A time in ticks ago, and the beam at that time.
type Sample<'a> = (f32, &'a Beam);

fn bisect(hurt_box: SweptBox, trace: &dyn Fn(f32) -> Beam, ends: [Sample; 2], depth: u32) -> bool {
    let [(early, before), (late, after)] = ends;
    let crosses = |(&was, &is): (&Segment, &Segment)| {
        // The player's offset along the segment, and across it.
        let [was, is] = [(was, early), (is, late)].map(|(segment, ago)| {
            let offset = hurt_box.between(ago, ago).to.center() - segment.start;
            (segment.tangent().dot(offset), cross(segment.tangent(), offset))
        });
        was.1 * is.1 < 0.0 && (was.1 - is.1).abs() > hurt_box.min_side() && was.0.max(is.0) > 0.0
    };
    let may_have_crossed =
        before.count != after.count || before.segments().iter().zip(after.segments()).any(crosses);
    if depth == 0 || !may_have_crossed {
        return false;
    }
    let ago = early.midpoint(late);
    let middle = (ago, &trace(ago));
    middle.1.hits(hurt_box.between(ago, ago))
        || bisect(hurt_box, trace, [ends[0], middle], depth - 1)
        || bisect(hurt_box, trace, [middle, ends[1]], depth - 1)
}
