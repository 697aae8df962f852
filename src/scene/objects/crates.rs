use super::prelude::*;
use crate::object::kinds::crates::Crate;

impl Art for Crate {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        frame.pose(SpriteId::Crate).draw(canvas, strong(self.spark_color(), OBJECT));
    }

    fn spark_color(&self) -> Color {
        WOOD
    }
}
