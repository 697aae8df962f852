//! Frames from drawing to encoded bytes, beside ratatui's own `Canvas` and crossterm backend. Both
//! draw the same dots in the same colours: a scrolling tile scene with 100 particles, and the game's own.

use std::cell::Cell;
use std::hint::black_box;
use std::io;

use dotdash::canvas::{Canvas, Color};
use dotdash::geom::Rect;
use dotdash::terminal::{ColorDepth, Encoder};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{self, Painter, Shape};
use ratatui::{Terminal, TerminalOptions, Viewport};

use crate::common::report;
use crate::race;

const FRAMES: i32 = 300;

/// What both sides draw. `Shape` goes straight to the painter's dots, which is the least work that
/// ratatui allows.
pub trait Picture: Shape {
    fn draw_ours(&self, canvas: &mut Canvas);
}

/// The scene at one frame, in dots. It scrolls by a dot a frame.
#[derive(Clone, Copy)]
struct Scene {
    frame: i32,
    width: i32,
    height: i32,
}

impl Scene {
    /// Visits squares: the left, the top, the side and the colour.
    fn squares(self, mut visit: impl FnMut(i32, i32, i32, Color)) {
        let rows = self.height / 4;
        let noise =
            |a: i32, b: i32| ((a * 7919 + b * 104_729) as u32).wrapping_mul(0x9e37_79b1) >> 16;
        for column in self.frame / 4..=(self.frame + self.width) / 4 {
            let ground = rows * 2 / 3 + (noise(column / 5, 0) % (rows as u32 / 4)) as i32;
            for row in 0..rows {
                let color = match row - ground {
                    0 => Color::Rgb(120, 210, 90),
                    1.. if noise(column / 2, row) % 7 == 0 => Color::Rgb(130, 130, 140),
                    1.. => Color::Rgb(150, 110, 70),
                    _ if row % 5 == 2 && noise(column / 4, row) % 4 == 0 => {
                        Color::Rgb(215, 175, 95)
                    }
                    _ => continue,
                };
                visit(column * 4 - self.frame, row * 4, 4, color);
            }
        }
        for particle in 0..100 {
            let travel = |axis| noise(particle, axis) as i32 + self.frame * (1 + particle % 3);
            let color =
                [Color::Rgb(255, 215, 95), Color::Rgb(255, 95, 95), Color::Rgb(95, 220, 255)]
                    [particle as usize % 3];
            visit(travel(1) % self.width, travel(2) % self.height, 1, color);
        }
    }
}

impl Picture for Scene {
    fn draw_ours(&self, canvas: &mut Canvas) {
        self.squares(|x, y, side, color| {
            canvas.fill(Rect::new(x as f32, y as f32, side as f32, side as f32), color)
        });
    }
}

impl Shape for Scene {
    fn draw(&self, painter: &mut Painter) {
        self.squares(|left, top, side, color| {
            for y in top..top + side {
                (left.max(0)..(left + side).min(self.width))
                    .for_each(|x| painter.paint(x as usize, y as usize, color));
            }
        });
    }
}

struct Counter<'a>(&'a Cell<usize>);

impl io::Write for Counter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.set(self.0.get() + bytes.len());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn run() {
    for (columns, rows) in [(80, 24), (200, 50), (400, 100)] {
        let (width, height) = (i32::from(columns) * 2, i32::from(rows) * 4);
        let scenes = Vec::from_iter((0..FRAMES).map(|frame| Scene { frame, width, height }));
        compare("a frame", (columns, rows), &scenes, (columns == 200).then_some(4.0));
    }
}

/// Reports the time, both directly and as a widget, and the bytes. `wanted` is the target for the time.
pub fn compare(
    what: &str,
    (columns, rows): (u16, u16),
    pictures: &[impl Picture],
    wanted: Option<f64>,
) {
    crossterm::style::force_color_output(true);
    let area = Area::new(0, 0, columns, rows);
    let (our_bytes, their_bytes) = (Cell::new(0), Cell::new(0));
    let (mut ours_last, mut theirs_last) = (Buffer::empty(area), Buffer::default());
    let mut theirs = || {
        let options = TerminalOptions { viewport: Viewport::Fixed(area) };
        let mut terminal =
            Terminal::with_options(CrosstermBackend::new(Counter(&their_bytes)), options).unwrap();
        their_bytes.set(0);
        for (index, picture) in pictures.iter().enumerate() {
            let widget = canvas::Canvas::default().paint(|context| context.draw(picture));
            let drawn = terminal.draw(|frame| frame.render_widget(widget, area)).unwrap();
            if index + 1 == pictures.len() {
                theirs_last = drawn.buffer.clone();
            }
        }
    };
    for (name, is_widget) in
        [(format!("{what} at {columns}x{rows}"), false), ("  as a widget".into(), true)]
    {
        let ours = || {
            let (mut canvas, mut encoder) =
                (Canvas::default(), Encoder::new(ColorDepth::TrueColor));
            our_bytes.set(0);
            for picture in pictures {
                canvas.reset(columns, rows, Color::Reset);
                picture.draw_ours(&mut canvas);
                let bytes = if is_widget {
                    canvas.render(area, &mut ours_last);
                    encoder.encode(&ours_last)
                } else {
                    encoder.encode_canvas(&canvas)
                };
                our_bytes.set(our_bytes.get() + bytes.len());
            }
        };
        let (us, them) = race(ours, &mut theirs);
        let [us, them] = [us, them].map(|seconds| seconds * 1e6 / pictures.len() as f64);
        let target = wanted.map(|times| format!("at least {times}x")).unwrap_or_default();
        let figure = format!("{us:.0} µs, ratatui {them:.0} µs, {:.2}x", them / us);
        report(&name, figure, &target, Some(them / us) >= wanted);
    }
    assert_eq!(ours_last, theirs_last, "both must draw the same picture");
    let [us, them] = [our_bytes, their_bytes].map(|bytes| bytes.get() / pictures.len());
    let figure = format!("{us}, ratatui {them}, {:.3}", us as f64 / them as f64);
    report("  its bytes", figure, wanted.map_or("", |_| "at most a third"), 3 * us <= them);
    floors(area, pictures);
}

/// Reports the work that any encoder has to do.
fn floors<P: Picture>(area: Area, pictures: &[P]) {
    let draw = |canvas: &mut Canvas, picture: &P| {
        canvas.reset(area.width, area.height, Color::Reset);
        picture.draw_ours(black_box(canvas));
    };
    let (mut canvas, mut other, mut buffer) =
        (Canvas::default(), Canvas::default(), Buffer::empty(area));
    let (drawing, rendering) = race(
        || pictures.iter().for_each(|picture| draw(&mut other, picture)),
        || {
            for picture in pictures {
                draw(&mut canvas, picture);
                canvas.render(area, black_box(&mut buffer));
            }
        },
    );
    let mut bytes = 0;
    for picture in pictures {
        let last = buffer.clone();
        draw(&mut canvas, picture);
        canvas.render(area, &mut buffer);
        bytes += last.diff(&buffer).iter().map(|change| change.2.symbol().len()).sum::<usize>();
    }
    let [drawing, rendering] = [drawing, rendering].map(|time| time * 1e6 / pictures.len() as f64);
    let bytes = bytes / pictures.len();
    let figure = format!(
        "drawn in {drawing:.0} µs, in a buffer in {rendering:.0} µs; {bytes} bytes of symbols"
    );
    report("  its floors", figure, "", true);
}
