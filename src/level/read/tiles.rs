//! Reading the map.

use std::cell::LazyCell;

use toml_edit::Value as Toml;

use super::{LevelParser, Start, grouped};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::problem::MAX_PROBLEMS;
use crate::level::{LEGEND, MAX_TILES, Map, TILE, Tile, syntax};
use crate::object::{KINDS, Kind, ObjectDef};
use crate::util::units::MAX_COORDINATE;

/// The rows of a map value, and where they start in the file if they stand there letter for letter.
pub(crate) fn map_rows<'a>(text: &str, value: &'a Toml) -> Option<(&'a str, Option<usize>)> {
    let (mut rows, span) = (value.as_str()?, value.span()?);
    let raw = text.get(span.clone())?;
    let quotes = if raw.starts_with("'''") || raw.starts_with("\"\"\"") { 3 } else { 1 };
    // TOML drops a line end right after the quotes, but not one after stray spaces.
    if quotes == 3 && !raw[3..].starts_with('\n') {
        rows = rows
            .split_once('\n')
            .filter(|(first, _)| first.trim().is_empty())
            .map_or(rows, |cut| cut.1);
    }
    let verbatim = raw[..raw.len() - quotes].ends_with(rows);
    Some((rows, verbatim.then(|| span.end - quotes - rows.len())))
}

impl LevelParser<'_> {
    /// In double quotes a slope at the end of a row is valid TOML, and silently joins two rows.
    pub(super) fn backslashes(&mut self, map: &Toml) -> Option<()> {
        let span = map.span()?;
        let raw =
            self.diagnostics.text.get(span.clone()).filter(|raw| raw.starts_with("\"\"\""))?;
        let doubled = raw.replace("\\\\", "  ");
        if let Some(at) = doubled
            .match_indices('\\')
            .map(|found| found.0)
            .find(|&at| !doubled[at + 1..].starts_with(['n', 'u']))
        {
            self.diagnostics.error(span.start + at, syntax::BACKSLASH);
        } else {
            let message = "inside \"\"\" quotes two backslashes make one slope; between ''' quotes each is one";
            self.diagnostics.warn(span.start + raw.find("\\\\")?, message);
        }
        Some(())
    }

    /// Reads the tiles. `origin` is the offset of `rows` in the text; without it, all problems
    /// point at `fallback`.
    pub(super) fn map(&mut self, rows: &str, origin: Option<usize>, fallback: usize) {
        let rows = rows.trim_end();
        let width = |row: &str| row.trim_end().chars().count();
        let (columns, height) =
            rows.lines().fold((0, 0), |(most, count), row| (width(row).max(most), count + 1));
        let size = vec2(columns as f32, height as f32) * TILE;
        if columns * height > MAX_TILES || size.max_element() > MAX_COORDINATE {
            let limit = match columns * height > MAX_TILES {
                true => format!("{} tiles", grouped(MAX_TILES)),
                false => "coordinates of ±65,536 dots, which is 16,384 tiles a side".into(),
            };
            let (columns, height) = (grouped(columns), grouped(height));
            self.diagnostics.error(
                fallback,
                format_args!("the map is {columns} x {height} tiles, beyond the limit of {limit}"),
            );
            self.whole = false;
            return;
        }
        (self.level.map, self.level.size) =
            (Map::new(columns, height), size.max(Vec2::splat(TILE)));

        let tiles: [_; 128] = std::array::from_fn(|code| Tile::from_letter(char::from(code as u8)));
        let (mut offset, mut stacks) = (0, vec![None; columns]);
        for (row, line) in rows.split('\n').enumerate() {
            let mut tab_reported = false;
            for (column, (index, letter)) in line.trim_end().char_indices().enumerate() {
                let at = origin.map_or(fallback, |origin| origin + offset + index);
                match tiles
                    .get(letter as usize)
                    .copied()
                    .unwrap_or_else(|| Tile::from_letter(letter))
                {
                    Some(tile) => self.level.map.put(column, row, tile),
                    None if letter == '\t' && std::mem::replace(&mut tab_reported, true) => {}
                    None => self.letter(
                        letter,
                        Tile::bounds(column as i32, row as i32),
                        at,
                        &mut stacks[column],
                    ),
                }
            }
            offset += line.len() + 1;
        }
        self.level.offsets.map = origin;
        self.level.offsets.map_value = fallback;
        let letters = LazyCell::new(|| {
            Vec::from_iter(rows.split('\n').map(|row| Vec::from_iter(row.chars())))
        });
        self.level.map.find_media(|column, row| {
            letters[row as usize].get(column as usize).is_some_and(|&letter| {
                !letter.is_whitespace()
                    && !matches!(
                        Tile::from_letter(letter),
                        Some(Tile::Empty | Tile::Solid | Tile::Water | Tile::FalseWall)
                    )
            })
        });
    }

    /// A letter that is no plain tile. `stack` is the last object made in this column.
    fn letter(&mut self, letter: char, tile: Rect, at: usize, stack: &mut Option<usize>) {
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
                    let place = if kind.is_box {
                        tile
                    } else {
                        Rect::from_center(tile.center(), Vec2::ZERO)
                    };
                    let added = self.add(ObjectDef::new(kind, place, Vec::new(), at));
                    *stack = added.then(|| self.level.objects.len() - 1);
                }
            },
            _ if self.diagnostics.errors.len() >= MAX_PROBLEMS => {}
            _ => {
                let advice = match letter {
                    '0' => "did you mean `o`, a coin?".into(),
                    '-' | '_' | '–' | '—' => "did you mean `=`, a one-way platform?".into(),
                    '|' | 'x' | 'X' | '█' => "did you mean `#`, a solid?".into(),
                    '`' => syntax::FENCE.into(),
                    '…' => "an editor may have made it from three full stops".into(),
                    _ => {
                        let plain = LEGEND[1..].iter().map(|entry| entry.1);
                        let letters = plain.chain(KINDS.iter().filter_map(|kind| kind.letter));
                        format!(
                            "the tiles are @ {}and 1 to 9",
                            String::from_iter(letters.flat_map(|l| [l, ' ']))
                        )
                    }
                };
                self.diagnostics
                    .error(at, format_args!("unknown tile `{}`; {advice}", letter.escape_debug()));
            }
        }
    }
}
