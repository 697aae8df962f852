//! The canvas as one widget among others in an ordinary ratatui program. Any key ends it.
//!
//! `cargo run --example widget`

use std::time::{Duration, Instant};

use crossterm::event;
use dotdash::canvas::{Canvas, Color, Ink};
use dotdash::geom::{Circle, Triangle, contact, vec2};
use ratatui::layout::{Constraint, Layout};
use ratatui::widgets::{Block, Paragraph};

fn main() -> std::io::Result<()> {
    let (began, mut canvas) = (Instant::now(), Canvas::default());
    ratatui::run(|terminal| {
        while !(event::poll(Duration::from_millis(16))? && event::read()?.is_key_press()) {
            terminal.draw(|frame| {
                let [left, right] =
                    Layout::horizontal([Constraint::Fill(1), Constraint::Length(20)])
                        .areas(frame.area());
                let border = Block::bordered().title("Canvas");
                let inside = border.inner(left);

                canvas.reset(inside.width, inside.height, Color::Reset);
                let middle = canvas.bounds().center();
                let sail = Triangle::new(vec2(-30.0, 12.0), vec2(0.0, -26.0), vec2(18.0, 16.0));
                let sail = sail.offset(middle).rotate_about(middle, began.elapsed().as_secs_f32());
                let ball = Circle::new(middle + vec2(40.0, -20.0), 9.0);
                let gap = contact(sail, ball);
                canvas.outline(sail, Color::Cyan);
                canvas.fill(ball, Color::Magenta);
                canvas.line(gap.source, gap.target, Ink::new(Color::Yellow).priority(2));

                frame.render_widget(border, left);
                frame.render_widget(&canvas, inside);
                let reading = Paragraph::new(format!("distance {:.1}", gap.distance));
                frame.render_widget(reading.block(Block::bordered().title("Paragraph")), right);
            })?;
        }
        Ok(())
    })
}
