use super::prelude::*;
use crate::canvas::Gradient;
use crate::object::kinds::flood::Flood;

impl Art for Flood {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let Some(shown) = frame.rect.overlap(canvas.view().grow(4.0)) else { return };
        let (way, time) = (self.direction(), (frame.cx.time() / 4) as f32);
        let (along, front) =
            (way.perp().abs(), frame.rect.min.dot(way).max(frame.rect.max.dot(way)));
        // It is brightest at its front, and hides what it has swallowed.
        let glow =
            [0.75, 0.5, 0.38, 0.25].map(|density| ink(rgb(0xd70000), OBJECT).halftone(density));
        let glow = Gradient::linear(way * (front - 3.0), way * (front - 24.0), &glow);
        canvas.clear_around(shown, MARGIN, SCENERY);
        canvas.fill(shown, Ink::ERASER.priority(OBJECT));
        canvas.fill_with(shown, |point| glow.at(point));
        // Teeth roll along its front.
        let dot = canvas.zoom().recip();
        for step in (shown.min.dot(along) / dot) as i32..(shown.max.dot(along) / dot) as i32 {
            let place = (step as f32 + 0.5) * dot;
            let (tooth, base) =
                (((place + time).rem_euclid(8.0) - 4.0).abs(), way * front + along * place);
            canvas.line(base - way * 3.0, base + way * (tooth - 2.0), DANGER);
        }
    }
}
