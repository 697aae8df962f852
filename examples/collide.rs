//! The `Game` trait, the mouse, and a turned box swept against a concave polygon.
//! `cargo run --example collide`

use dotdash::prelude::*;

struct Aim {
    cup: Polygon,
    pointer: Vec2,
    canvas: Canvas,
    status: Status,
}

impl Game for Aim {
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.mouse = true;
        options
    }

    fn mouse(&mut self, mouse: Mouse) {
        self.pointer = mouse.dot();
    }

    fn key(&mut self, _key: Key) {
        self.status = Status::Done;
    }

    fn tick(&mut self, _keyboard: &Keyboard) {}

    fn draw(&mut self, buffer: &mut Buffer, _frame: &Frame) {
        let (canvas, start) = (&mut self.canvas, vec2(20.0, 48.0));
        let (brick, motion) =
            (Rect::from_center(start, vec2(16.0, 8.0)).turn(0.5), self.pointer - start);
        let t = sweep(brick, motion, &self.cup).map_or(1.0, |hit| hit.t);

        canvas.reset(buffer.area.width, buffer.area.height, Color::Black);
        canvas.line(start, self.pointer, Color::DarkGray);
        canvas.fill(&self.cup, Color::Magenta);
        canvas.outline(brick, Color::Cyan);
        canvas.fill(brick.offset(motion * t), Color::Yellow);
        canvas.text(Vec2::ZERO, &format!("t = {t:.2}   the mouse aims, a key quits"), Color::Gray);
        canvas.render(buffer.area, buffer);
    }

    fn status(&self) -> Status {
        self.status
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let corners = [(90., 16.), (140., 16.), (140., 80.), (90., 80.), (126., 58.), (126., 38.)];
    let (cup, pointer) = (Polygon::new(corners)?, vec2(150.0, 44.0));
    // Idle: nothing moves by itself, so it draws only after input.
    run(&mut Aim { cup, pointer, canvas: Canvas::default(), status: Status::Idle })?;
    Ok(())
}
