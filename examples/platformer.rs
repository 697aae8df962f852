//! A whole platformer on the public library: arrows run, Down stops, Space jumps, q quits.
//!
//! `cargo run --example platformer`

use dotdash::canvas::{Canvas, Color, Ink};
use dotdash::geom::{Circle, Rect, Triangle, Vec2, vec2};
use dotdash::level::{Level, Tile};
use dotdash::sim::{Input, State, World};
use dotdash::terminal::{self, Frame, Game, Key, KeyCode, Keyboard, Status};
use ratatui::buffer::Buffer;
use ratatui::widgets::Widget;

const MAP: &str = "
                           o o
                          =====
              o                          o
            =====    ###                          F
  @                  ###            C          ######
##########  ^^^  #########    ##########    #########
##########################    ##########    #########";

struct Platformer {
    world: World,
    canvas: Canvas,
    /// A direction stays on until Down, which works in terminals that report no key releases.
    heading: Input,
    /// For how many more ticks jump is held.
    jump: u32,
    done: bool,
}

impl Game for Platformer {
    fn key(&mut self, key: Key) {
        match key.code {
            KeyCode::Left => self.heading = Input::LEFT,
            KeyCode::Right => self.heading = Input::RIGHT,
            KeyCode::Down => self.heading = Input::NONE,
            KeyCode::Char(' ') if self.jump == 0 => self.jump = 24,
            KeyCode::Char('q') => self.done = true,
            _ => {}
        }
    }

    fn tick(&mut self, _keyboard: &Keyboard) {
        self.jump = self.jump.saturating_sub(1);
        self.world.step(self.heading | if self.jump > 0 { Input::JUMP } else { Input::NONE });
        if self.world.state() == State::Dead {
            self.heading = Input::NONE;
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, _frame: &Frame) {
        let (world, canvas) = (&self.world, &mut self.canvas);
        canvas.reset(buffer.area.width, buffer.area.height, Color::Black);
        let (screen, level) = (canvas.bounds(), world.level().bounds());
        let camera = vec2(
            (world.body().min.x - screen.max.x / 2.0).max(0.0).round(),
            level.max.y - screen.max.y,
        );

        for (column, row, tile) in world.level().tiles_in(screen.offset(camera)) {
            let rect = Tile::bounds(column, row).offset(-camera);
            let [top_left, top_right, bottom_right, bottom_left] = rect.corners();
            match tile {
                Tile::Solid => canvas.outline(rect, Color::Green),
                Tile::OneWay => canvas.line(top_left, top_right, Color::Gray),
                Tile::SpikesUp => canvas.fill(
                    Triangle::new(bottom_left, top_left.midpoint(top_right), bottom_right),
                    Color::Red,
                ),
                Tile::Coin if !world.has_taken(column, row) => {
                    canvas.fill(Circle::new(rect.center(), 2.0), Color::Yellow)
                }
                Tile::Goal | Tile::Checkpoint => {
                    canvas.line(bottom_left, top_left - vec2(0.0, 8.0), Color::White);
                    canvas.fill(Rect::new(top_left.x, top_left.y - 8.0, 6.0, 4.0), Color::Cyan);
                }
                _ => {}
            }
        }
        if world.state() != State::Dead {
            canvas.fill(world.body().offset(-camera), Ink::new(Color::White).priority(9));
        }
        if world.state() == State::Won {
            let corner = screen.center() - Canvas::pixel_text_size("YOU WIN", 3.0) / 2.0;
            canvas.pixel_text(corner, "YOU WIN", 3.0, Color::Yellow);
        }
        let status =
            format!("{} coins   arrows run, Down stops, Space jumps, q quits", world.coins());
        canvas.text(Vec2::ZERO, &status, Color::White);
        canvas.render(buffer.area, buffer);
    }

    fn status(&self) -> Status {
        if self.done { Status::Done } else { Status::Running }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let world = World::new(Level::parse(MAP, "example")?);
    let mut game =
        Platformer { world, canvas: Canvas::default(), heading: Input::NONE, jump: 0, done: false };
    terminal::run(&mut game)?;
    Ok(())
}
