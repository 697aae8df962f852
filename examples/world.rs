//! The platformer as a part: its rules, its art and its objects. `cargo run --example world`

use dotdash::level::Level;
use dotdash::prelude::*;
use dotdash::scene::WorldView;
use dotdash::sim::{Input, World};

const LEVEL: &str = "map = '''
              o o
             =====
                                   F
  @      /#        W       S     #####
###########  #################   #####
'''";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut world, mut view) = (World::new(Level::parse(LEVEL, "part")?), WorldView::default());
    let buttons =
        [(KeyCode::Left, Input::LEFT), (KeyCode::Right, Input::RIGHT), (KeyCode::Up, Input::JUMP)];
    Sketch::new(|canvas, keys| {
        let held = buttons.iter().filter(|button| keys.is_held(button.0));
        let events = world.step(held.fold(Input::NONE, |all, button| all | button.1));
        view.observe(&world, &events);

        let camera = view.draw(canvas, &world);
        for object in world.objects().filter(|object| object.is_present) {
            let color = if object.is_hazard { Color::Red } else { Color::Gray };
            canvas.text(camera.apply(object.bounds.min) - vec2(4.0, 8.0), object.kind, color);
        }
        canvas.text(Vec2::ZERO, "←→ run   ↑ jump   Esc quit", Color::Gray);
    })
    .run()?;
    Ok(())
}
