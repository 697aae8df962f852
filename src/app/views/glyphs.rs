//! The same small scene in each set of glyphs, so that a font can be judged by eye.

use std::sync::LazyLock;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::context::Context;
use crate::app::widgets;
use crate::canvas::Glyphs;
use crate::geom::{Transform, vec2};
use crate::level::Level;
use crate::scene::palette::{GOLD, GREY};
use crate::scene::{self, DrawContext, RenderOptions};
use crate::sim::World;

/// The pictures, and their names under them.
pub const SAMPLE_ROWS: u16 = 5;
const COLUMNS: u16 = 16;

const SETS: [(Glyphs, &str); 4] = [
    (Glyphs::Braille, "braille"),
    (Glyphs::Octant, "octant"),
    (Glyphs::Half, "half"),
    (Glyphs::Ascii, "ascii"),
];

static SAMPLE: LazyLock<World> =
    LazyLock::new(|| World::new(Level::parse_lenient("\n    o\n\n @    ^^\n#########", "").0));

/// Side by side, in as many rows as it takes.
pub fn draw_glyph_samples(buffer: &mut Buffer, area: Area, cx: &mut Context) {
    let across = (area.width.saturating_add(1) / (COLUMNS + 1)).max(1);
    for (index, (glyphs, name)) in (0..).zip(SETS) {
        let (x, y) = (index % across * (COLUMNS + 1), index / across * SAMPLE_ROWS);
        let place = Area::new(area.x + x, area.y + y, COLUMNS, SAMPLE_ROWS).intersection(area);
        let (picture, below) = widgets::split_bottom(place, 1);
        cx.paint(buffer, picture, |canvas, options, _| {
            let cx = &DrawContext::new(&SAMPLE, RenderOptions { glyphs, ..options }, 1.0);
            canvas.set_glyphs(glyphs);
            scene::draw_sky(canvas, cx.theme(), cx.options);
            canvas.transformed(Transform::IDENTITY.offset(vec2(0.0, -4.0)), |canvas| {
                scene::draw_level(canvas, cx);
                scene::draw_player(canvas, cx, SAMPLE.body());
            });
        });
        let label = match glyphs == cx.settings.glyphs() {
            true => format!("[{name}]").fg(GOLD),
            false => name.fg(GREY),
        };
        widgets::lines(buffer, below, &[Line::from(label).centered()]);
    }
}
