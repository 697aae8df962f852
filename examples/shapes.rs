//! Every way to draw. Esc ends it. `cargo run --example shapes`

use dotdash::prelude::*;

fn main() -> Result<(), TerminalError> {
    Sketch::new(|canvas, keys| {
        let time = keys.now().as_secs_f32();
        let star: Vec<_> = (0..10)
            .map(|step| Vec2::from_angle(step as f32 * 0.628 + time) * [16.0, 7.0][step % 2])
            .map(|corner| corner + vec2(22.0, 22.0))
            .collect();
        canvas.fill_polygon(&star, Color::Yellow);
        canvas.fill_ellipse(vec2(64.0, 22.0), vec2(18.0, 9.0), Color::Magenta);
        canvas.arc(Circle::new(vec2(104.0, 22.0), 14.0), time..time + 4.5, Color::Cyan);
        canvas.outline(Rect::new(128.0, 14.0, 24.0, 16.0).turn(time), Color::Green);
        canvas.flood(140, 22, Color::Green);

        let pull = vec2(0.0, 40.0 * time.sin());
        let [from, to] = [vec2(6.0, 56.0), vec2(76.0, 56.0)];
        canvas.bezier(&[from, vec2(30.0, 56.0) + pull, vec2(52.0, 56.0) - pull, to], Color::Red);
        canvas.thick_line(vec2(92.0, 62.0), vec2(150.0, 48.0), 5.0, Color::Blue);
        if let Some(horizon) = Line::join(vec2(0.0, 73.0), vec2(1.0, 73.0)) {
            canvas.infinite_line(horizon, Color::DarkGray);
        }
        canvas.pixel_text(
            vec2(4.0, 78.0),
            r##"!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"##,
            1.0,
            Color::White,
        );
        canvas.text(vec2(4.0, 88.0), "Esc quits", Color::Gray);
    })
    .run()?;
    Ok(())
}
