//! Lays a room that leads across, column by column. A piece is repeated for as long as it fits, and
//! slopes take up whatever rise it leaves.

use super::pieces::Piece;
use super::room::{HEADROOM, Room};
use super::terrain::Cell;

const PIT_DEPTH: i32 = 4;
/// The level ground at each end.
const APRON: i32 = 2;
/// How many times a piece is tried before it counts as too long.
const TRIES: usize = 3;

impl Room {
    /// Fills the rest of the lane, and returns the pieces that it has used.
    pub fn lay_lane(
        &mut self,
        piece: &'static Piece,
        filler: Option<&'static Piece>,
    ) -> Vec<&'static Piece> {
        self.ground(APRON);
        // The first pass finds out how much is left over, and the second puts half of that in front.
        let mut first_pass = self.clone();
        let used = first_pass.repeat(piece, filler);
        let mut second_pass = self.clone();
        second_pass.ground(first_pass.spare() / 2);
        *self = if second_pass.repeat(piece, filler) == used { second_pass } else { first_pass };

        let spare = self.spare();
        let hump = if spare >= 6 && self.y == self.last_floor { (spare / 4).min(2) } else { 0 };
        self.slope(self.y - self.last_floor + hump);
        self.ground(if hump > 0 { spare - 2 * hump } else { 0 });
        self.slope(-hump);
        self.ground(self.width - self.x);
        used
    }

    fn repeat(
        &mut self,
        piece: &'static Piece,
        filler: Option<&'static Piece>,
    ) -> Vec<&'static Piece> {
        let mut used = Vec::new();
        for piece in [piece].into_iter().chain(filler) {
            while self.try_piece(piece) {
                used.push(piece);
                if piece.is_single {
                    break;
                }
            }
        }
        used
    }

    fn try_piece(&mut self, piece: &Piece) -> bool {
        (1..=TRIES).any(|attempt| {
            let mut next = self.clone();
            let behind = next.y - next.line(next.x + 8);
            // The last try leaves the slope for later, in case that is what does not fit.
            if behind.abs() >= 3 && attempt < TRIES {
                next.slope(behind.clamp(-5, 5));
                next.ground(APRON);
            }
            (piece.build)(&mut next);
            let fits = next.spare() >= 0;
            match fits {
                true => *self = next,
                false => self.random = next.random,
            }
            fits
        })
    }

    /// The columns that are left, beside those that the way to the last floor takes.
    fn spare(&self) -> i32 {
        self.width - APRON - self.x - (self.y - self.last_floor).abs()
    }

    /// The row in column `x` of a straight line from end to end.
    fn line(&self, x: i32) -> i32 {
        self.first_floor + (self.last_floor - self.first_floor) * x.min(self.width) / self.width
    }

    /// How many rows the next floor should be higher, up to two either way.
    pub fn rise(&mut self) -> i32 {
        let wanted = (self.y - self.line(self.x + 12) + self.roll(-2, 2)).clamp(-2, 2);
        let [highest, lowest] =
            [self.first_floor.min(self.last_floor) - 2, self.first_floor.max(self.last_floor) + 1];
        self.y - (self.y - wanted).clamp(highest, lowest)
    }

    /// Opens `width` columns down to `floor`, and moves on. Returns the first.
    fn advance(&mut self, width: i32, floor: i32) -> i32 {
        let (x, top) = (self.x, self.y - HEADROOM);
        self.paint(x, top, width, floor - top, Cell::Open);
        // A jump from here needs its height over lower ground nearby too.
        let [first, end] = [(x - 4).max(0), (x + width + 4).min(self.width)];
        self.paint(first, top, end - first, 4, Cell::Open);
        self.x += width;
        x
    }

    /// Level ground. Returns its first column.
    pub fn ground(&mut self, width: i32) -> i32 {
        self.paint(self.x, self.y, width, 3, Cell::Rock);
        self.advance(width, self.y)
    }

    /// Ground `depth` rows lower, with walls.
    pub fn sunken(&mut self, width: i32, depth: i32) -> i32 {
        self.paint(self.x - 2, self.y + 1, width + 4, depth + 1, Cell::Rock);
        self.advance(width, self.y + depth)
    }

    /// A pit with spikes, or with no bottom.
    pub fn pit(&mut self, width: i32) -> i32 {
        if let Some(bottom) = self.abyss {
            return self.advance(width, bottom);
        }
        self.row(self.x, self.y + PIT_DEPTH - 1, width, '^');
        self.sunken(width, PIT_DEPTH)
    }

    /// A pit to jump, after which the floor is as much higher or lower as the lane needs.
    pub fn leap(&mut self, gap: i32) {
        let rise = self.rise();
        let width = (gap - rise.abs() / 2).max(2);
        // The coin is on the arc of the jump that the gap asks for.
        self.coin(self.x + width / 2, self.y - if width > 4 && rise >= 0 { 5 } else { 3 });
        self.pit(width);
        self.y -= rise;
    }

    /// A slope that climbs `rise` rows, or descends if that is negative.
    pub fn slope(&mut self, rise: i32) {
        for _ in 0..rise.abs() {
            self.y += i32::from(rise < 0);
            let x = self.ground(1);
            self.row(x, self.y - 1, 1, if rise > 0 { '/' } else { '\\' });
            self.y -= i32::from(rise > 0);
        }
    }

    /// Rock that comes down from the roof, and leaves `opening` rows over the floor.
    pub fn lintel(&mut self, x: i32, width: i32, opening: i32) {
        let top = self.y - HEADROOM - 2;
        self.fill(x, top, width, self.y - opening - top, '#');
    }

    /// Level ground under a lintel.
    pub fn gateway(&mut self, width: i32, opening: i32) -> i32 {
        self.lintel(self.x, width, opening);
        self.ground(width)
    }
}
