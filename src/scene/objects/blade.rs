use super::prelude::*;
use crate::object::kinds::blade::Blade;

impl Art for Blade {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (shape, pivot) = (frame.snapshot.shape(), frame.rect.center());
        let (hull, pose) = (shape.hull(), frame.pose(SpriteId::Blade));
        if let (Some(_), Some(&tip)) = (pose.size(), hull.vertices().first()) {
            let angle = (tip - frame.snapshot.rect.center()).to_angle();
            return pose.fit(frame.rect.size().x).turn(angle).draw(canvas, DANGER);
        }
        for side in hull.sides() {
            canvas.thick_line(side.start, side.end, 2.0 * MARGIN, CUT_OUT);
        }
        canvas.fill(shape, DANGER);
        canvas.outline(shape, DANGER);
        canvas.fill(Circle::new(pivot, 1.0), Ink::ERASER.priority(HAZARD));
    }
}
