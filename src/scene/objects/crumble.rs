use super::prelude::*;
use crate::object::kinds::crumble::Crumble;

impl Art for Crumble {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let falling = frame.pose(SpriteId::CrumbleFalling);
        let (pose, ink) = match frame.snapshot.age() {
            None => (frame.pose(SpriteId::Crumble), ink(rgb(0xd7af87), FLOOR).bold()),
            Some(age) if age < self.delay => (
                falling.at_progress(0.8 * age as f32 / self.delay as f32),
                ink(ORANGE, FLOOR).bold(),
            ),
            Some(_) => (falling.at_progress(1.0), ink(DIM, TEXTURE)),
        };
        pose.tile(canvas, frame.rect, ink);
    }
}
