use std::f32::consts::TAU;

use super::prelude::*;
use crate::object::kinds::saw::Saw;

impl Art for Saw {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let (center, radius) = (snap(frame.rect.center(), canvas.zoom()), self.radius);
        // A third of a tooth at a time: any finer, and a small saw's teeth are only noise.
        let teeth = (radius * 1.2).clamp(4.0, 16.0).round();
        let angle = (frame.snapshot.clock as f32 / 3.0).floor() * TAU / teeth / 3.0;
        let pose = frame.pose(SpriteId::Saw);
        if pose.size().is_some() {
            return pose.fit(2.0 * radius).turn(angle).draw(canvas, DANGER);
        }
        canvas.fill(Circle::new(center, radius + 1.0 + MARGIN), CUT_OUT);
        canvas.fill_with(Circle::new(center, radius + 1.5), |point| {
            let (direction, distance) = (point - center).normalize_and_length();
            let along_tooth = ((direction.to_angle() - angle) / TAU * teeth).rem_euclid(1.0);
            let is_steel = (radius * 0.3..radius - 1.8 + 3.4 * along_tooth).contains(&distance);
            DANGER.halftone(f32::from(is_steel))
        });
    }
}
