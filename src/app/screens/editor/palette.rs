//! The tiles that can be placed, and a picture of each in the game's own art.

use std::sync::LazyLock;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use crate::app::context::Context;
use crate::geom::vec2;
use crate::level::{LEGEND, Level, TILE, Tile};
use crate::object::KINDS;
use crate::scene::{self, Look, Pen};
use crate::sim::World;

/// Every letter that a map can hold but the markers, with its name.
pub(super) fn all() -> impl Iterator<Item = (char, &'static str)> {
    let objects = KINDS.iter().filter_map(|kind| Some((kind.letter?, kind.name)));
    LEGEND.iter().map(|tile| (tile.1, tile.2)).chain([('@', "start")]).chain(objects)
}

/// The letter to write for a typed one, and its name.
pub(super) fn letter(typed: char) -> Option<(char, &'static str)> {
    match typed {
        '1'..='9' => Some((typed, "marker")),
        '.' => letter(' '),
        _ => all().find(|entry| entry.0.eq_ignore_ascii_case(&typed)),
    }
}

/// A space would not be seen.
pub(super) fn shown(letter: char) -> char {
    if letter == ' ' { '.' } else { letter }
}

/// Draws the tile in the middle of `area`, which is a row high.
pub(super) fn draw_swatch(buffer: &mut Buffer, area: Area, letter: char, cx: &mut Context) {
    // A level for each, with the tile in column 2 and row 3, and the player well away or there.
    static SAMPLES: LazyLock<Vec<(char, World)>> = LazyLock::new(|| {
        let sample =
            |letter| format!("\n\n\n  {letter}      {}\n.", if letter == '@' { '.' } else { '@' });
        all().map(|(letter, _)| (letter, World::new(Level::draft(&sample(letter), "").0))).collect()
    });
    let Some((_, world)) = SAMPLES.iter().find(|sample| sample.0 == letter) else { return };
    // Of what is tall, the top says the most.
    let rise = match letter {
        'F' => vec2(-2.0, 2.0 * TILE),
        'C' | '@' => vec2(0.0, TILE),
        _ => vec2(0.0, 0.0),
    };
    let origin = Tile::bounds(2, 3).min - rise - vec2(f32::from(area.width) - 2.0, 0.0);
    cx.paint(buffer, area, |canvas, look, _| {
        let look = Look { rich: false, reveal: true, debug: false, ..look };
        let pen = &mut Pen { canvas, origin, zoom: 1.0, look };
        scene::draw_level(pen, world, 1.0);
        scene::draw_player(pen, world, world.body());
    });
}
