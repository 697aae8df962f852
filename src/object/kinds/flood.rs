use super::prelude::*;
use crate::util::units::MAX_COORDINATE;

settings! {
    /// A box that hurts, and grows on one side: rising lava, or a wall that closes in. After a death
    /// it starts again. With `moves`, a switch sets it off.
    pub struct Flood {
        /// The side on which it grows: up, down, left or right.
        toward: usize = choice(&["up", "down", "left", "right"]),
        /// Dots a second.
        speed: f32 = number(Speed, 10.0),
        /// Seconds before it starts.
        delay: Ticks = seconds(1.0),
        /// How far it grows; 0 is without end.
        distance: f32 = number(Length, 0.0),
    }
}

pub(super) const KIND: KindInfo = KindInfo { is_box: true, ..Flood::INFO };

impl Rules for Flood {
    fn extent(&self, size: Vec2) -> Rect {
        box_extent(size)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Hazard
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        let mut rect = snapshot.rect;
        if snapshot.is_running {
            let grown = snapshot.state.map_or(0.0, |state| state.offset.dot(self.direction()));
            let room = if self.distance > 0.0 { self.distance } else { MAX_COORDINATE } - grown;
            let started = snapshot.age().unwrap_or(0) >= self.delay;
            let growth = if started { room.min(self.speed * DT) } else { 0.0 };
            rect = cx.move_by(self.direction() * growth);
        }
        // The grown box is tested only where the player ends up, so that fleeing works.
        if cx.hurt_box().hits(snapshot.rect) || cx.hurt_box().to.intersects(rect) {
            cx.hurt();
        }
    }

    fn moves_freely(&self) -> bool {
        true
    }

    fn moved_by(&self, rect: Rect, shift: Vec2) -> Rect {
        rect.union(rect.offset(shift))
    }
}

impl Flood {
    pub fn direction(&self) -> Vec2 {
        [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X][self.toward]
    }
}
