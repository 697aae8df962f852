use std::f32::consts::PI;

use super::prelude::*;
use crate::object::kinds::ball::Ball;

impl Art for Ball {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let turns = frame.rect.center().x / (PI * frame.rect.size().x);
        let pose = frame.pose(SpriteId::Ball).at_progress(turns.rem_euclid(1.0));
        pose.draw(canvas, strong(self.spark_color(), PICKUP));
    }

    fn spark_color(&self) -> Color {
        BLUE
    }
}
