use super::prelude::*;
use crate::canvas::Gradient;
use crate::object::kinds::flood::Flood;

impl Art for Flood {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let Some(visible) = frame.rect.overlap(canvas.view().grow(4.0)) else { return };
        if let Some(pose) = frame.own_pose(frame.cx.time()) {
            return pose.tile(canvas, frame.rect, DANGER);
        }
        let (direction, time) = (self.direction(), (frame.cx.time() / 4) as f32);
        let along = direction.perp().abs();
        let front = frame.rect.min.dot(direction).max(frame.rect.max.dot(direction));
        // The flood is brightest at its front, and hides what it has covered.
        let glow =
            [0.75, 0.5, 0.38, 0.25].map(|density| ink(rgb(0xd70000), OBJECT).halftone(density));
        let glow = Gradient::linear(direction * (front - 3.0), direction * (front - 24.0), &glow);
        canvas.clear_around(visible, MARGIN, SCENERY);
        canvas.fill(visible, Ink::ERASER.priority(OBJECT));
        canvas.fill_with(visible, |point| glow.at(point));
        // Teeth roll along its front.
        let dot = canvas.zoom().recip();
        for step in (visible.min.dot(along) / dot) as i32..(visible.max.dot(along) / dot) as i32 {
            let offset = (step as f32 + 0.5) * dot;
            let tooth = ((offset + time).rem_euclid(8.0) - 4.0).abs();
            let base = direction * front + along * offset;
            canvas.line(base - direction * 3.0, base + direction * (tooth - 2.0), DANGER);
        }
    }
}
