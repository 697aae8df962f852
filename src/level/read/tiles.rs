//! Reading the map.

use std::cell::LazyCell;

use toml_edit::Value as Toml;

use super::{LevelParser, Start, with_commas};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::problem::MAX_PROBLEMS;
use crate::level::{LEGEND, MAX_TILES, Map, TILE, Tile, syntax};
use crate::object::{KINDS, Kind, ObjectDef};
use crate::util::units::MAX_COORDINATE;

/// The rows of a `map` value, and their offset in `text` unless escapes have changed them.
pub(crate) fn map_rows<'a>(text: &str, value: &'a Toml) -> Option<(&'a str, Option<usize>)> {
    let (mut rows, span) = (value.as_str()?, value.span()?);
    let raw = text.get(span.clone())?;
    let quotes = if raw.starts_with("'''") || raw.starts_with("\"\"\"") { 3 } else { 1 };
    // TOML drops a line end right after the quotes, but not one after stray spaces.
    if quotes == 3 && !raw[3..].starts_with('\n') {
        let after_blank = rows.split_once('\n').filter(|(first, _)| first.trim().is_empty());
        rows = after_blank.map_or(rows, |(_, rest)| rest);
    }
    let verbatim = raw[..raw.len() - quotes].ends_with(rows);
    Some((rows, verbatim.then(|| span.end - quotes - rows.len())))
}

impl LevelParser<'_> {
    /// In double quotes a slope at the end of a row is valid TOML, and silently joins two rows.
    pub(super) fn check_backslashes(&mut self, map: &Toml) -> Option<()> {
        let span = map.span()?;
        let raw =
            self.diagnostics.text.get(span.clone()).filter(|raw| raw.starts_with("\"\"\""))?;
        let unpaired = raw.replace("\\\\", "  ");
        let mut backslashes = unpaired.match_indices('\\').map(|(at, _)| at);
        if let Some(at) = backslashes.find(|&at| !unpaired[at + 1..].starts_with(['n', 'u'])) {
            self.diagnostics.error(span.start + at, syntax::BACKSLASH);
        } else {
            let message = "inside \"\"\" quotes two backslashes make one slope; between ''' quotes each is one";
            self.diagnostics.warn(span.start + raw.find("\\\\")?, message);
        }
        Some(())
    }

    /// Reads the tiles. `origin` is the offset of `rows` in the text; without it, all problems
    /// point at `fallback`.
    pub(super) fn read_map(&mut self, rows: &str, origin: Option<usize>, fallback: usize) {
        let rows = rows.trim_end();
        let width = |row: &str| row.trim_end().chars().count();
        let (columns, height) =
            rows.lines().fold((0, 0), |(max, count), row| (width(row).max(max), count + 1));
        let size = vec2(columns as f32, height as f32) * TILE;
        if columns * height > MAX_TILES || size.max_element() > MAX_COORDINATE {
            let limit = match columns * height > MAX_TILES {
                true => format!("{} tiles", with_commas(MAX_TILES)),
                false => "coordinates of ±65,536 dots, which is 16,384 tiles a side".into(),
            };
            let (columns, height) = (with_commas(columns), with_commas(height));
            let message =
                format!("the map is {columns} x {height} tiles, beyond the limit of {limit}");
            self.diagnostics.error(fallback, message);
            self.fully_read = false;
            return;
        }
        self.level.map = Map::new(columns, height);
        self.level.size = size.max(Vec2::splat(TILE));

        let ascii: [_; 128] = std::array::from_fn(|code| Tile::from_letter(char::from(code as u8)));
        let (mut offset, mut stacks) = (0, vec![None; columns]);
        for (row, line) in rows.split('\n').enumerate() {
            let mut tab_reported = false;
            for (column, (index, letter)) in line.trim_end().char_indices().enumerate() {
                let at = origin.map_or(fallback, |origin| origin + offset + index);
                let cached = ascii.get(letter as usize).copied();
                let bounds = || Tile::bounds(column as i32, row as i32);
                match cached.unwrap_or_else(|| Tile::from_letter(letter)) {
                    Some(tile) => self.level.map.put(column, row, tile),
                    None if letter == '\t' && std::mem::replace(&mut tab_reported, true) => {}
                    None => self.read_letter(letter, bounds(), at, &mut stacks[column]),
                }
            }
            offset += line.len() + 1;
        }
        self.level.offsets.map = origin;
        self.level.offsets.map_value = fallback;
        let letters_of = |row: &str| Vec::from_iter(row.chars());
        let letters = LazyCell::new(|| Vec::from_iter(rows.split('\n').map(letters_of)));
        let is_item = |&letter: &char| match Tile::from_letter(letter) {
            Some(Tile::Empty | Tile::Solid | Tile::Water | Tile::FalseWall) => false,
            _ => !letter.is_whitespace(),
        };
        self.level.map.find_media(|x, y| letters[y as usize].get(x as usize).is_some_and(is_item));
    }

    /// Reads a letter that is not a [`Tile`]. `stack` is the last object made in this column.
    fn read_letter(&mut self, letter: char, tile: Rect, at: usize, stack: &mut Option<usize>) {
        match (letter, Kind::from_letter(letter)) {
            ('@', _) => self.set_start(Start::Tile(tile), at),
            ('1'..='9', _) => {
                if self.markers[letter as usize - '0' as usize].replace(tile).is_some() {
                    self.diagnostics
                        .error(at, format_args!("marker {letter} is in the map twice; keep one"));
                }
            }
            ('\t', _) => {
                self.diagnostics.error(at, "a tab in the map has no fixed width; use spaces")
            }
            (_, Some(kind)) => match stack.map(|index| &mut self.level.objects[index]) {
                Some(above)
                    if kind.stacks && above.kind == kind && above.rect.max.y == tile.min.y =>
                {
                    above.rect.max = tile.max;
                }
                _ => {
                    let center = Rect::from_center(tile.center(), Vec2::ZERO);
                    let rect = if kind.is_box { tile } else { center };
                    let added = self.add(ObjectDef::new(kind, rect, Vec::new(), at));
                    *stack = added.then(|| self.level.objects.len() - 1);
                }
            },
            _ if self.diagnostics.errors.len() >= MAX_PROBLEMS => {}
            _ => {
                let (shown, advice) = (letter.escape_debug(), unknown_tile_advice(letter));
                self.diagnostics.error(at, format_args!("unknown tile `{shown}`; {advice}"));
            }
        }
    }
}

fn unknown_tile_advice(letter: char) -> String {
    match letter {
        '0' => "did you mean `o`, a coin?".into(),
        '-' | '_' | '–' | '—' => "did you mean `=`, a one-way platform?".into(),
        '|' | 'x' | 'X' | '█' => "did you mean `#`, a solid?".into(),
        '`' => syntax::FENCE.into(),
        '…' => "an editor may have made it from three full stops".into(),
        _ => {
            let plain = LEGEND[1..].iter().map(|entry| entry.1);
            let letters = plain.chain(KINDS.iter().filter_map(|kind| kind.letter));
            let list = String::from_iter(letters.flat_map(|letter| [letter, ' ']));
            format!("the tiles are @ {list}and 1 to 9")
        }
    }
}
