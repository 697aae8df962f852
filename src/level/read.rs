//! Text to [`Level`], finding as many problems as one pass can.

use toml_edit::{Item, Table, TableLike, Value as Toml};

use super::map::{Map, TILE, Tile};
use super::object::{Form, Kind, Object, Value};
use super::problem::{Report, suggest};
use super::syntax::{self, Entry};
use super::tuning::{Tuning, Unit};
use super::{FORMAT, Level, MAX_COORDINATE, MAX_OBJECTS, MAX_TILES, Problem, Theme};
use crate::geom::{Rect, Vec2, vec2};
use crate::text::fit;

/// The keys at the top of a file, beside the kinds of object.
pub(super) const KEYS: [&str; 8] =
    ["format", "name", "map", "size", "start", "theme", "par", "physics"];

/// Reads what it can, so that an editor can show an unfinished level. The level is fit to play only
/// if the list of errors is empty.
pub(crate) fn read(text: &str, name: &str, kinds: &'static [Kind]) -> (Level, Vec<Problem>) {
    let level = Level {
        name: fit(name, 200),
        text: text.to_owned(),
        map: Map::default(),
        size: Vec2::splat(TILE),
        start: Vec2::ZERO,
        objects: Vec::new(),
        tuning: Tuning::default(),
        theme: Theme::default(),
        par: None,
        warnings: Vec::new(),
    };
    let report = Report { text, errors: Vec::new(), warnings: Vec::new() };
    let mut reader = Reader { level, report, kinds, markers: [None; 10], start: None, whole: true };
    if syntax::is_toml(text) {
        reader.toml();
    } else {
        reader.map(text, Some(0), 0);
    }
    reader.finish()
}

/// Reads a `[physics]` table that stands in another file, as in a run.
pub(crate) fn read_tuning(
    text: &str,
    table: &dyn TableLike,
    tuning: &mut Tuning,
) -> Result<(), Problem> {
    let mut report = Report { text, errors: Vec::new(), warnings: Vec::new() };
    report.tuning(table, tuning);
    report.errors.into_iter().next().map_or(Ok(()), Err)
}

/// A number with commas between its thousands.
pub(super) fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// The rows of a map value, and where they start in the file if they stand there letter for letter.
pub(super) fn map_rows<'a>(text: &str, value: &'a Toml) -> Option<(&'a str, Option<usize>)> {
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

#[derive(Clone, Copy)]
enum Start {
    Tile(Rect),
    Point(Vec2),
}

struct Reader<'a> {
    level: Level,
    report: Report<'a>,
    kinds: &'static [Kind],
    markers: [Option<Rect>; 10],
    /// The start, and its offset in the text.
    start: Option<(Start, usize)>,
    /// Whether everything could be looked at. If not, what seems to be missing may well be there.
    whole: bool,
}

impl Reader<'_> {
    fn toml(&mut self) {
        let text = self.report.text;
        // Counting headers is much quicker than parsing a file that has far too many.
        if let Some((at, _)) = text.match_indices("\n[[").nth(MAX_OBJECTS) {
            return self.too_many_objects(at + 1);
        }
        let (table, problems) = syntax::parse(text);
        self.whole = problems.is_empty();
        self.report.errors = problems;
        if let Some(table) = table.filter(|table| self.format_is_known(table)) {
            self.top(&table);
        }
    }

    fn format_is_known(&mut self, table: &Table) -> bool {
        let entries = syntax::entries(table);
        let Some(entry) = entries.iter().find(|entry| entry.key == "format") else { return true };
        let format = entry.item.as_integer().map(|whole| whole as f64).or(entry.item.as_float());
        match format {
            Some(format) if format > FORMAT as f64 => {
                let newer = format_args!(
                    "this level is in format {format}, and this dotdash reads up to format {FORMAT}; update dotdash"
                );
                self.report.error(entry.at, newer);
                self.whole = false;
                return false;
            }
            Some(1.0) => {}
            _ => self.report.error(entry.at, "`format` takes the number 1"),
        }
        true
    }

    fn top(&mut self, table: &Table) {
        let known: Vec<_> =
            KEYS.into_iter().chain(self.kinds.iter().map(|kind| kind.name)).collect();
        let mut entries = self.report.known(table, &known);
        // The map comes first, since the rest refers to it, and objects last.
        entries.sort_by_key(|entry| (entry.key != "map", !KEYS.contains(&entry.key.as_str())));
        for entry in &entries {
            if let Some(kind) = self.kinds.iter().find(|kind| kind.name == entry.key) {
                self.objects(kind, entry);
            } else if entry.key == "physics" {
                match entry.item.as_table_like() {
                    Some(table) => self.report.tuning(table, &mut self.level.tuning),
                    None => {
                        self.report.error(entry.key_at, "write [physics], with single brackets")
                    }
                }
            } else if let Some(value) = self.report.value(entry) {
                self.setting(entry, value);
            }
        }
        if self.whole && !entries.iter().any(|entry| entry.key == "map" || entry.key == "size") {
            self.report.error(
                0,
                "a level needs a `map`, or else `size = [width, height]` and `start = [x, y]`",
            );
            self.whole = false;
        }
    }

    fn setting(&mut self, entry: &Entry, value: &Toml) -> Option<()> {
        let (key, report) = (entry.key.as_str(), &mut self.report);
        match key {
            "name" => self.level.name = fit(report.text(key, value)?, 200),
            "par" => self.level.par = Some(report.number(key, value, Unit::Seconds)?),
            "size" => {
                let size = report.size(key, value)?;
                if self.level.map.rows > 0 && size.cmplt(self.level.size).any() {
                    report.warn(
                        entry.at,
                        "`size` is smaller than the map, so part of the map is out of reach",
                    );
                }
                self.level.size = size;
            }
            "start" => match report.point(key, value) {
                Some(point) => self.set_start(Start::Point(point), entry.key_at),
                None => self.whole = false,
            },
            "theme" => {
                let name = report.text(key, value)?;
                let theme = Theme::NAMES.iter().find(|theme| theme.0.eq_ignore_ascii_case(name));
                let names = Theme::NAMES.map(|theme| theme.0);
                self.level.theme =
                    theme.or_else(|| report.fail(entry.at, suggest("theme", name, names)))?.1;
            }
            "map" => {
                let Some((rows, origin)) = map_rows(report.text, value) else {
                    self.whole = false;
                    return report.fail(entry.at, "`map` takes rows of tiles between ''' quotes");
                };
                self.backslashes(value);
                self.map(rows, origin, entry.at);
            }
            _ => {}
        }
        Some(())
    }

    /// In double quotes a slope at the end of a row is valid TOML, and silently joins two rows.
    fn backslashes(&mut self, map: &Toml) -> Option<()> {
        let span = map.span()?;
        let raw = self.report.text.get(span.clone()).filter(|raw| raw.starts_with("\"\"\""))?;
        let doubled = raw.replace("\\\\", "  ");
        if let Some(at) = doubled
            .match_indices('\\')
            .map(|found| found.0)
            .find(|&at| !doubled[at + 1..].starts_with(['n', 'u']))
        {
            self.report.error(span.start + at, syntax::BACKSLASH);
        } else {
            let message = "inside \"\"\" quotes two backslashes make one slope; between ''' quotes each is one";
            self.report.warn(span.start + raw.find("\\\\")?, message);
        }
        Some(())
    }

    /// Reads the tiles. `origin` is the offset of `rows` in the text; without it, all problems
    /// point at `fallback`.
    fn map(&mut self, rows: &str, origin: Option<usize>, fallback: usize) {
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
            self.report.error(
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
    }

    /// A letter that is no plain tile. `stack` is the last object made in this column.
    fn letter(&mut self, letter: char, tile: Rect, at: usize, stack: &mut Option<usize>) {
        let kind = self.kinds.iter().find(|kind| kind.letter == Some(letter.to_ascii_uppercase()));
        match (letter, kind) {
            ('@', _) => self.set_start(Start::Tile(tile), at),
            ('1'..='9', _) => {
                if self.markers[letter as usize - '0' as usize].replace(tile).is_some() {
                    self.report
                        .error(at, format_args!("marker {letter} is in the map twice; keep one"));
                }
            }
            ('\t', _) => self.report.error(at, "a tab in the map has no fixed width; use spaces"),
            (_, Some(kind)) => match stack.map(|index| &mut self.level.objects[index]) {
                Some(above)
                    if kind.stacks
                        && above.kind.name == kind.name
                        && above.place.max.y == tile.min.y =>
                {
                    above.place.max = tile.max;
                }
                _ => {
                    let place = if kind.is_box() {
                        tile
                    } else {
                        Rect::from_center(tile.center(), Vec2::ZERO)
                    };
                    let added =
                        self.add(Object { kind, place, values: Vec::new(), table: None }, at);
                    *stack = added.then(|| self.level.objects.len() - 1);
                }
            },
            _ if self.report.errors.len() >= super::problem::MAX_PROBLEMS => {}
            _ => {
                let advice = match letter {
                    '0' => "did you mean `o`, a coin?".into(),
                    '-' | '_' | '–' | '—' => "did you mean `=`, a one-way platform?".into(),
                    '|' | 'x' | 'X' | '█' => "did you mean `#`, a solid?".into(),
                    '…' => "an editor may have made it from three full stops".into(),
                    _ => {
                        let plain = super::LEGEND[1..].iter().map(|entry| entry.1);
                        let letters = plain.chain(self.kinds.iter().filter_map(|kind| kind.letter));
                        format!(
                            "the tiles are @ {}and 1 to 9",
                            String::from_iter(letters.flat_map(|l| [l, ' ']))
                        )
                    }
                };
                self.report
                    .error(at, format_args!("unknown tile `{}`; {advice}", letter.escape_debug()));
            }
        }
    }

    fn set_start(&mut self, start: Start, at: usize) {
        if self.start.is_some() {
            self.report.error(at, "there are two starts; keep one `@`, or one `start`");
        }
        self.start.get_or_insert((start, at));
    }

    fn too_many_objects(&mut self, at: usize) {
        if std::mem::replace(&mut self.whole, false) {
            self.report.error(
                at,
                format_args!(
                    "the level has more objects than the limit of {}",
                    grouped(MAX_OBJECTS)
                ),
            );
        }
    }

    fn add(&mut self, object: Object, at: usize) -> bool {
        let room = self.level.objects.len() < MAX_OBJECTS;
        if room {
            self.level.objects.push(object)
        } else {
            self.too_many_objects(at)
        }
        room
    }

    fn objects(&mut self, kind: &'static Kind, entry: &Entry) {
        let start =
            |span: Option<std::ops::Range<usize>>| span.map_or(entry.key_at, |span| span.start);
        let tables: Option<Vec<(&dyn TableLike, usize)>> = match entry.item {
            Item::ArrayOfTables(tables) => {
                Some(tables.iter().map(|table| (table as _, start(table.span()))).collect())
            }
            Item::Value(Toml::Array(values)) => values
                .iter()
                .map(|value| Some((value.as_inline_table()? as _, start(value.span()))))
                .collect(),
            _ => None,
        };
        let Some(tables) = tables else {
            return self.report.error(
                entry.key_at,
                format_args!("write [[{}]], with double brackets", kind.name),
            );
        };
        let earlier = self
            .level
            .objects
            .iter()
            .filter(|old| old.table.is_some() && old.kind.name == kind.name)
            .count();
        for (index, (table, at)) in tables.into_iter().enumerate() {
            if let Some(object) = self.object(kind, table, at)
                && !self.add(Object { table: Some(earlier + index), ..object }, at)
            {
                break;
            }
        }
    }

    fn object(&mut self, kind: &'static Kind, table: &dyn TableLike, at: usize) -> Option<Object> {
        let (report, markers) = (&mut self.report, self.markers);
        let marker = |digit: usize| {
            markers[digit].map(|tile| if kind.is_box() { tile.min } else { tile.center() })
        };
        let keys: Vec<_> = kind.fields.iter().map(|field| field.0).collect();
        let errors = report.errors.len();
        let (mut place, mut values) = (None, Vec::new());
        for entry in report.known(table, &keys) {
            let &(key, form) = kind.fields.iter().find(|field| field.0 == entry.key)?;
            let Some(toml) = report.value(&entry) else { continue };
            let value = match form {
                Form::Rect | Form::Point => {
                    place = match form {
                        Form::Rect => report.rect(key, toml),
                        _ => report.place(key, toml, &marker).map(|at| Rect::from_corners(at, at)),
                    };
                    continue;
                }
                Form::Path => report.path(key, toml, &marker).map(Value::Path),
                Form::Number(unit, _) => report.number(key, toml, unit).map(Value::Number),
                Form::Switch => report.switch(key, toml).map(Value::Switch),
                Form::Color => report.color(key, toml).map(Value::Color),
                Form::Text => report
                    .text(key, toml)
                    .map(|text| Value::Text(text.chars().take(1000).collect())),
            };
            values.extend(value.map(|value| (key, value)));
        }

        let mut object = Object { kind, place: Rect::default(), values, table: None };
        let first_stop = object.path().first().copied();
        let place =
            place.or(first_stop.filter(|_| !kind.is_box()).map(|at| Rect::from_corners(at, at)));
        let Some(place) = place else {
            let explained = report.errors.len() > errors || !self.whole;
            return if explained {
                None
            } else {
                report.fail(at, format_args!("this {} needs `{}`", kind.name, keys[0]))
            };
        };
        object.place =
            first_stop.map_or(place, |stop| Rect { min: stop, max: stop + place.size() });

        if kind.has("path")
            && first_stop.is_none()
            && kind.letter.is_none()
            && report.errors.len() == errors
        {
            for key in
                ["speed", "wait", "loop"].into_iter().filter(|key| object.value(key).is_some())
            {
                report.warn(at, format_args!("`{key}` does nothing without a `path`"));
            }
        }
        // The sky is open, so what hangs a little above the map is within reach.
        let within = Rect { min: vec2(0.0, -16.0 * TILE), max: self.level.size };
        let stops = object.path().iter().map(|&stop| object.place.offset(stop - object.place.min));
        if self.whole
            && !stops.fold(object.place, Rect::union).grow(object.number("radius")).touches(within)
        {
            let Vec2 { x, y } = self.level.size;
            report.warn(
                at,
                format_args!("this {} is outside the level, which is {x} x {y} dots", kind.name),
            );
        }
        Some(object)
    }

    fn finish(mut self) -> (Level, Vec<Problem>) {
        let (level, report) = (&mut self.level, &mut self.report);
        if let Some((start, at)) = self.start {
            let body = match start {
                Start::Tile(tile) => level.standing_in(tile),
                Start::Point(min) => Rect { min, max: min + level.tuning.player_size },
            };
            level.start = body.min;
            let mut blocks = level
                .objects
                .iter()
                .filter(|object| object.kind.is_box() && !object.switch("one_way"));
            if level.tiles_in(body).any(|tile| tile.2 == Tile::Solid)
                || blocks.any(|block| block.place.intersects(body))
            {
                report.warn(
                    at,
                    "the start is inside a solid, so the player is moved to the nearest free place",
                );
            } else if body.max.x <= 0.0 || body.min.cmpge(level.size).any() {
                report.warn(at, "the start is outside the level");
            }
        } else if self.whole {
            report.error(0, "the level has no start; put `@` in the map, or give `start = [x, y]`");
        }
        for problems in [&mut report.errors, &mut report.warnings] {
            problems.sort_by_key(|problem| (problem.line, problem.column));
        }
        self.level.warnings = self.report.warnings;
        (self.level, self.report.errors)
    }
}
