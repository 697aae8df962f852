//! A camera over a world, and transforms within it. `cargo run --example camera`

use dotdash::prelude::*;

fn main() -> Result<(), TerminalError> {
    let (mut target, mut zoom) = (Vec2::ZERO, 1.0_f32);
    Sketch::new(|canvas, keys| {
        target.x += keys.axis(KeyCode::Left, KeyCode::Right) / zoom;
        zoom = (zoom * (1.0 + 0.02 * keys.axis(KeyCode::Down, KeyCode::Up))).clamp(0.2, 20.0);
        let time = keys.now().as_secs_f32();
        let orbit =
            |radius, pace: f32| Transform::IDENTITY.offset(Vec2::X * radius).turn(time * pace);

        canvas.transformed(Transform::camera(target, zoom, canvas.bounds()), |canvas| {
            canvas.fill(Circle::new(Vec2::ZERO, 9.0), Color::Yellow);
            canvas.outline(Circle::new(Vec2::ZERO, 32.0), Color::DarkGray);
            canvas.transformed(orbit(32.0, 0.5), |canvas| {
                canvas.fill_ellipse(Vec2::ZERO, vec2(6.0, 4.0), Color::Cyan);
                canvas.transformed(orbit(10.0, 3.0), |canvas| {
                    canvas.fill(Rect::new(-1.5, -1.5, 3.0, 3.0), Color::White);
                });
            });
        });
        canvas.text(Vec2::ZERO, "←→ pan   ↑↓ zoom   Esc quit", Color::Gray);
    })
    .run()?;
    Ok(())
}
