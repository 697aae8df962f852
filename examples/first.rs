//! A first game: the arrows move you to the gold, and Esc ends it. `cargo run --example first`

use dotdash::prelude::*;

fn main() -> Result<(), TerminalError> {
    let mut random = Random::new(1, 0);
    let (mut player, mut gold, mut score) = (vec2(20.0, 40.0), vec2(80.0, 40.0), 0);
    Sketch::new(|canvas, keys| {
        let field = canvas.bounds().grow(-6.0);
        player.x += keys.axis(KeyCode::Left, KeyCode::Right);
        player.y += keys.axis(KeyCode::Up, KeyCode::Down);
        (player, gold) = (field.closest_point(player), field.closest_point(gold));
        if player.distance(gold) < 8.0 {
            gold = field.min + field.size() * vec2(random.between(0., 1.), random.between(0., 1.));
            score += 1;
        }
        canvas.fill(Circle::new(gold, 3.0), Color::Yellow);
        canvas.outline(Circle::new(player, 5.0), Color::Cyan);
        canvas.text(Vec2::ZERO, &format!("{score} gold   arrows move, Esc quits"), Color::White);
    })
    .run()?;
    Ok(())
}
