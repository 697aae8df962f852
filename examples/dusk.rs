//! Halftones, silhouettes and light. Arrows carry the lamp. `cargo run --example dusk`

use dotdash::geom::first_hit;
use dotdash::prelude::*;

fn main() -> Result<(), TerminalError> {
    let backdrop = |hex, density| Ink::new(Color::from_u32(hex)).priority(0).halftone(density);
    let dusk = [backdrop(0x0000d7, 0.0), backdrop(0x8700d7, 0.2), backdrop(0xd7005f, 0.5)];
    let glow = [backdrop(0xd78700, 0.6), backdrop(0xaf5f00, 0.2), backdrop(0x875f00, 0.0)];
    let posts = [50.0, 76.0, 110.0].map(|x| Rect::new(x, 66.0, 4.0, 10.0));
    let mut lamp = vec2(66.0, 62.0);
    Sketch::new(|canvas, keys| {
        lamp +=
            vec2(keys.axis(KeyCode::Left, KeyCode::Right), keys.axis(KeyCode::Up, KeyCode::Down));

        let sky = Gradient::linear(Vec2::ZERO, vec2(0.0, 44.0), &dusk);
        canvas.fill_with(Rect::new(0.0, 0.0, 160.0, 48.0), |point| sky.at(point));
        for (x, radius) in [(20.0, 60.0), (84.0, 50.0), (140.0, 64.0)] {
            canvas.fill(Circle::new(vec2(x, 88.0), radius), Ink::ERASER);
        }
        canvas.light(Circle::new(lamp, 44.0), &glow, |ray| Some(first_hit(ray, posts)?.1.t));
        posts.iter().for_each(|&post| canvas.fill(post, Color::Green));

        let figure = Circle::new(lamp, 3.0);
        canvas.clear_around(figure.bounds(), 3.0, 0);
        canvas.fill(figure, Ink::new(Color::White).priority(2).exclusive().bold());
    })
    .run()?;
    Ok(())
}
