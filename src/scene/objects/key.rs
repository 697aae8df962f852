use super::prelude::*;
use crate::object::Rgb;
use crate::object::kinds::key::Key;

impl Art for Key {
    fn draw(&self, canvas: &mut Canvas, frame: &ObjectFrame) {
        let center = frame.rect.center() + frame.bob();
        match frame.own_pose(frame.cx.time()) {
            _ if frame.snapshot.is_gone() => {}
            Some(pose) => {
                pose.centered(center).draw(canvas, strong(tint(self.color, PINK), PICKUP))
            }
            None => draw(canvas, frame.cx, center, self.color),
        }
    }
}

/// Draws a key, with the emblem of its colour as the bow.
pub fn draw(canvas: &mut Canvas, cx: &DrawContext, center: Vec2, color: Option<Rgb>) {
    let (bow, blade) = (cx.emblem(color), cx.pose(SpriteId::Key, cx.time()));
    let [bow_width, blade_width] = [bow, blade].map(|pose| pose.size().map_or(0.0, |size| size.x));
    let (center, ink) = (snap(center, canvas.zoom()), strong(tint(color, PINK), PICKUP));
    let left = center - Vec2::X * ((bow_width + blade_width) / 2.0).floor();
    bow.centered(left + Vec2::X * (bow_width / 2.0).floor()).draw(canvas, ink);
    blade.centered(left + Vec2::X * (bow_width + (blade_width / 2.0).floor())).draw(canvas, ink);
}
