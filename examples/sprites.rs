//! A sheet cut into frames, and a test by opaque dots. The bird turns red where it meets the ring,
//! or the PNG that you name. `cargo run --example sprites [FILE.png]`

use dotdash::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sheet = Sprite::from_art(&[
        "##..............",
        ".##..##......##.",
        "..######.#######",
        "######..######..",
        "..##....###.....",
    ]);
    let flap = Animation::new(sheet.frames(8, 5), 12).ok_or("the sheet has no frames")?;
    let ring = match std::env::args_os().nth(1) {
        Some(path) => Sprite::open(path)?,
        None => Sprite::from_art(&[".######.", "#......#", "#......#", "#......#", ".######."]),
    };
    let (mut at, mut faces_left, mut tick) = (vec2(20.0, 48.0), false, 0);
    Sketch::new(|canvas, keys| {
        let step =
            vec2(keys.axis(KeyCode::Left, KeyCode::Right), keys.axis(KeyCode::Up, KeyCode::Down));
        (at, tick) = (canvas.bounds().closest_point(at + step), tick + 1);
        faces_left = if step.x == 0.0 { faces_left } else { step.x < 0.0 };

        let bird = flap.frame(tick).at(at).scale(2.0).flip_x(faces_left);
        let ring = ring.at(canvas.bounds().center()).scale(64.0 / ring.size().max_element());
        let ring = ring.turn(tick as f32 / 200.0);
        let color = if bird.overlaps(ring) { Color::Red } else { Color::Green };
        canvas.draw(ring, None);
        canvas.draw(bird, Some(Ink::new(color).priority(2)));
        canvas.text(Vec2::ZERO, "arrows fly   Esc quit", Color::Gray);
    })
    .run()?;
    Ok(())
}
