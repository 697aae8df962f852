//! Frames go through the encoder and a terminal emulator, and come out as they went in.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::num::NonZeroU16;

use dotdash::canvas::{Canvas, Color, Glyphs, Ink, Sprite};
use dotdash::geom::{Circle, Vec2, vec2};
use dotdash::terminal::{ColorDepth, Encoder};
use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::widgets::Widget;

/// Colours beside what an emulator makes of them.
const COLORS: [(Color, vt100::Color); 6] = [
    (Color::Reset, vt100::Color::Default),
    (Color::Red, vt100::Color::Idx(1)),
    (Color::LightCyan, vt100::Color::Idx(14)),
    (Color::Indexed(123), vt100::Color::Idx(123)),
    (Color::Rgb(1, 20, 255), vt100::Color::Rgb(1, 20, 255)),
    (Color::Rgb(0, 0, 0), vt100::Color::Rgb(0, 0, 0)),
];

type Write = ((u16, u16), &'static str, [usize; 2], Modifier);

fn write() -> impl Strategy<Value = Write> {
    let text = prop::sample::select(vec![
        "     ",
        "⠁⣿⡇",
        "a b  c",
        "日本語",
        "x日 ⠉",
        "e\u{301}",
        "─▀★\u{1cd00}",
    ]);
    let modifier = prop::sample::select(vec![
        Modifier::empty(),
        Modifier::empty(),
        Modifier::BOLD,
        Modifier::REVERSED,
    ]);
    ((0..14_u16, 0..5_u16), text, [0..COLORS.len(), 0..COLORS.len()], modifier)
}

fn assert_shown(buffer: &Buffer, screen: &vt100::Screen) {
    let emulated = |color| COLORS.iter().find(|entry| entry.0 == color).unwrap().1;
    for place in buffer.area.positions() {
        let (wanted, shown) = (&buffer[place], screen.cell(place.y, place.x).unwrap());
        if shown.is_wide_continuation() {
            continue;
        }
        assert_eq!(
            (shown.contents(), shown.bgcolor()),
            (wanted.symbol(), emulated(wanted.bg)),
            "{place}"
        );
        assert_eq!(
            (shown.bold(), shown.inverse()),
            (wanted.modifier == Modifier::BOLD, wanted.modifier == Modifier::REVERSED)
        );
        assert!(
            shown.fgcolor() == emulated(wanted.fg)
                || (wanted.symbol() == " " && wanted.modifier.is_empty()),
            "{place}"
        );
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(400))]

    #[test]
    fn an_emulator_shows_the_intended_cells(
        frames in prop::collection::vec((prop::option::weighted(0.2, (2..14_u16, 1..5_u16)), prop::collection::vec(write(), 0..12)), 1..12),
    ) {
        let cells = |count| NonZeroU16::new(count).unwrap();
        let (mut encoder, mut terminal) =
            (Encoder::new(ColorDepth::TrueColor), vt100::Parser::new(cells(4), cells(12), 0));
        let (mut area, mut recent) = (Rect::new(0, 0, 12, 4), Vec::new());
        for (resize, writes) in frames {
            if let Some((columns, rows)) = resize {
                area = Rect::new(0, 0, columns, rows);
                terminal.screen_mut().set_size(cells(rows), cells(columns));
            }
            recent.drain(..recent.len() / 2);
            recent.extend(writes);
            let mut buffer = Buffer::empty(area);
            for &((x, y), text, [fg, bg], modifier) in
                recent.iter().filter(|write| area.contains(write.0.into()))
            {
                buffer.set_string(
                    x,
                    y,
                    text,
                    Style::reset().fg(COLORS[fg].0).bg(COLORS[bg].0).add_modifier(modifier),
                );
            }
            terminal.process(encoder.encode(&buffer));
            assert_shown(&buffer, terminal.screen());
            prop_assert!(encoder.encode(&buffer).is_empty());
        }
    }

    #[test]
    fn a_canvas_sent_directly_takes_the_bytes_of_its_buffer(
        frames in prop::collection::vec((0..12_u16, prop::collection::vec((write(), 0..6), 0..8)), 1..12),
    ) {
        let [mut direct, mut buffered] = [(); 2].map(|()| Encoder::new(ColorDepth::TrueColor));
        let (mut canvas, mut recent) = (Canvas::default(), Vec::new());
        for (kind, writes) in frames {
            let area = Rect::new(0, 0, if kind == 0 { 7 } else { 12 }, 4);
            canvas.reset(area.width, area.height, Color::Black);
            canvas.set_glyphs(match kind { 1 => Glyphs::Half, 3..6 => Glyphs::Octant, _ => Glyphs::Braille });
            recent.drain(..recent.len() / 2);
            recent.extend(writes);
            for &(((x, y), text, [fg, bg], modifier), action) in &recent {
                let (at, color) = (vec2(x.into(), y.into()) * vec2(1.7, 3.3), COLORS[fg].0);
                let ink = if modifier.is_empty() { Ink::new(color) } else { Ink::new(color).bold() };
                match action {
                    0 => canvas.text(at, text, color),
                    1 => canvas.shade(Circle::new(at, 4.0).bounds(), COLORS[bg].0),
                    _ => canvas.fill(Circle::new(at, 3.0), ink),
                }
            }
            let mut buffer = Buffer::empty(area);
            canvas.render(area, &mut buffer);
            let bytes = if kind == 2 { direct.encode(&buffer) } else { direct.encode_canvas(&canvas) };
            prop_assert_eq!(bytes, buffered.encode(&buffer));
        }
    }
}

#[test]
fn without_colour_no_colour_is_sent() {
    let mut buffer = Buffer::with_lines(["ab"]);
    buffer.set_style(buffer.area, Style::new().fg(Color::Rgb(9, 9, 9)).bg(Color::Red));
    assert_eq!(
        Encoder::new(ColorDepth::None).encode(&buffer),
        b"\x1b[?2026h\x1b[0m\x1b[1Hab\x1b[?2026l"
    );
}

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: everything is passed on to the system's allocator unchanged.
#[expect(unsafe_code, reason = "only an allocator can see allocations")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn drawing_and_encoding_a_frame_allocates_nothing() {
    let (mut canvas, mut encoder, sprite) =
        (Canvas::default(), Encoder::new(ColorDepth::TrueColor), Sprite::from_art(&["#.#"]));
    let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
    let allocations = [0.0, 1.0, 2.0].map(|x| {
        let before = ALLOCATIONS.get();
        canvas.reset(80, 24, Color::Black);
        canvas.fill_polygon(
            &[vec2(x, 0.0), vec2(90.0, 9.0), vec2(20.0, 20.0), vec2(40.0, 90.0)],
            Color::Red,
        );
        canvas.outline(Circle::new(vec2(x, 40.0), 30.0), Color::Green);
        canvas.sprite(&sprite, vec2(x, 9.0), Vec2::ONE, 3);
        canvas.pixel_text(vec2(x, 50.0), "SCORE 12", 2.0, Color::White);
        canvas.text(vec2(x, 80.0), "hello", Color::White);
        canvas.render(buffer.area, &mut buffer);
        encoder.encode(&buffer);
        ALLOCATIONS.get() - before
    });
    assert_eq!(allocations[1..], [0, 0]);
}

#[test]
fn a_polygon_of_many_sides_is_filled_again_without_allocating() {
    let mut canvas = Canvas::new(200, 50);
    let comb: [_; 40] = std::array::from_fn(|at| vec2(at as f32 * 10.0, at as f32 % 2.0 * 200.0));
    let allocations = [(); 2].map(|()| {
        let before = ALLOCATIONS.get();
        canvas.fill_polygon(&comb, Color::Red);
        ALLOCATIONS.get() - before
    });
    assert!(allocations[0] > 0 && allocations[1] == 0, "{allocations:?}");
}
