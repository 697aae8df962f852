//! The tiles that can be placed, and a picture of each in the game's own art.

use std::sync::LazyLock;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use crate::app::context::Context;
use crate::geom::{Transform, vec2};
use crate::level::{LEGEND, Level, TILE, Tile};
use crate::object::KINDS;
use crate::scene::{self, DrawContext, RenderOptions};
use crate::sim::World;

/// Every letter that a map can hold but the markers, with its name.
pub(super) fn all() -> impl Iterator<Item = (char, &'static str)> {
    let objects = KINDS.iter().filter_map(|kind| Some((kind.letter?, kind.name)));
    LEGEND.iter().map(|tile| (tile.1, tile.2)).chain([('@', "start")]).chain(objects)
}

/// The map letter that a typed character stands for.
pub(super) fn letter(typed: char) -> Option<char> {
    match typed {
        '1'..='9' => Some(typed),
        '.' => letter(' '),
        _ => all().map(|entry| entry.0).find(|letter| letter.eq_ignore_ascii_case(&typed)),
    }
}

/// The room that the palette gives each name, with its letters.
pub(super) const COLUMN_WIDTH: u16 = 13;

/// The letters that share a name, and that name.
pub(super) fn groups() -> Vec<(Vec<char>, &'static str)> {
    let all = Vec::from_iter(all());
    let groups = all.chunk_by(|a, b| a.1 == b.1);
    groups.map(|group| (group.iter().map(|entry| entry.0).collect(), group[0].1)).collect()
}

/// The letter as the palette shows it: a space would be invisible.
pub(super) fn shown(letter: char) -> char {
    if letter == ' ' { '.' } else { letter }
}

/// Draws the tile in the middle of `area`, which is a row high.
pub(super) fn draw_swatch(buffer: &mut Buffer, area: Area, letter: char, cx: &mut Context) {
    // One level per letter, with the tile in column 2, row 3. Only `@` has the player in view.
    static SAMPLES: LazyLock<Vec<(char, World)>> = LazyLock::new(|| {
        let sample =
            |letter| format!("\n\n\n  {letter}      {}\n.", if letter == '@' { '.' } else { '@' });
        let world = |letter| World::new(Level::parse_lenient(&sample(letter), "").0);
        all().map(|(letter, _)| (letter, world(letter))).collect()
    });
    let Some((_, world)) = SAMPLES.iter().find(|sample| sample.0 == letter) else { return };
    // Tall things are easiest to recognise by their tops.
    let rise = match letter {
        'F' => vec2(-4.0, 2.5 * TILE),
        'C' => vec2(0.0, 7.0),
        '@' => vec2(0.0, 5.0),
        _ => vec2(0.0, 0.0),
    };
    let origin = Tile::bounds(2, 3).min - rise - vec2(f32::from(area.width) - 2.0, 0.0);
    cx.paint(buffer, area, |canvas, options, _| {
        let cx = &DrawContext::new(world, RenderOptions { reveal_secrets: true, ..options }, 1.0);
        canvas.transformed(Transform::IDENTITY.offset(-origin), |canvas| {
            scene::draw_level(canvas, cx);
            scene::draw_player(canvas, cx, world.body());
        });
    });
}
