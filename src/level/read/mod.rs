//! Text to [`Level`], finding as many problems as one pass can.

mod objects;
mod signals;
mod tiles;

use signals::Signals;
pub(crate) use tiles::map_rows;
use toml_edit::{Table, Value as Toml};

use super::map::{Map, Tile};
use super::problem::Diagnostics;
use super::syntax::{self, TomlEntry};
use super::{
    Attachment, Defaults, FORMAT, Level, MAX_OBJECTS, Music, Problem, SourceOffsets, Theme,
};
use crate::geom::{Rect, Vec2};
use crate::object::{KINDS, Kind, Object, Solidity};
use crate::util::text::fit;
use crate::util::units::{TILE, Unit, ticks};

/// The keys at the top of a file, beside the kinds of object.
pub(super) const KEYS: [&str; 11] = [
    "format",
    "name",
    "map",
    "size",
    "start",
    "theme",
    "music",
    "par",
    "restart_objects",
    "sight",
    "physics",
];

/// Reads as much as possible. The level is playable only if there are no errors.
pub(crate) fn read(text: &str, name: &str, defaults: &Defaults) -> (Level, Vec<Problem>) {
    let mut level = Level {
        name: fit(name, 200),
        text: text.to_owned(),
        map: Map::default(),
        size: Vec2::splat(TILE),
        start: Vec2::ZERO,
        objects: Vec::new(),
        tuning: defaults.tuning,
        defaults: defaults.clone(),
        theme: Theme::default_theme(),
        music: Music::default(),
        attached_files: Vec::new(),
        par: None,
        former_fingerprints: Vec::new(),
        restart_objects: None,
        sight: None,
        warnings: Vec::new(),
        offsets: SourceOffsets::default(),
    };
    defaults.names.iter().for_each(|(kind, name, _)| level.choose(*kind, name, None));
    let mut parser = LevelParser {
        level,
        diagnostics: Diagnostics::new(text),
        markers: [None; 10],
        signals: Signals::default(),
        start: None,
        fully_read: true,
    };
    if syntax::is_toml(text) {
        parser.read_toml();
    } else {
        parser.read_map(text, Some(0), 0);
    }
    parser.finish()
}

/// A number with commas between its thousands.
pub(super) fn with_commas(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

#[derive(Clone, Copy)]
enum Start {
    Tile(Rect),
    Point(Vec2),
}

struct LevelParser<'a> {
    level: Level,
    diagnostics: Diagnostics<'a>,
    markers: [Option<Rect>; 10],
    signals: Signals,
    /// The start, and its offset in the text.
    start: Option<(Start, usize)>,
    /// Whether the whole file could be read. If not, nothing is reported as missing.
    fully_read: bool,
}

impl LevelParser<'_> {
    fn read_toml(&mut self) {
        let text = self.diagnostics.text;
        // Counting tables is much quicker than parsing a file that has far too many.
        if let Some(at) = syntax::table_starts(text).nth(MAX_OBJECTS + 1) {
            return self.too_many_objects(at);
        }
        let (table, problems) = syntax::parse(text);
        self.fully_read = problems.is_empty();
        self.diagnostics.errors = problems;
        match table.filter(|table| self.diagnostics.format(table, "level", FORMAT)) {
            Some(table) => self.read_root(&table),
            None => self.fully_read = false,
        }
    }

    fn read_root(&mut self, table: &Table) {
        let known: Vec<_> = KEYS.into_iter().chain(KINDS.iter().map(|kind| kind.name)).collect();
        let mut entries = self.diagnostics.known_entries(table, &known);
        // The map comes first, since the rest refers to it, and objects last.
        entries.sort_by_key(|entry| (entry.key != "map", !KEYS.contains(&entry.key.as_str())));
        for entry in &entries {
            if let Some(kind) = Kind::named(&entry.key) {
                self.read_objects(kind, entry);
            } else if entry.key == "physics" {
                if let Some(table) = self.diagnostics.table(entry) {
                    self.diagnostics.tuning(table, &mut self.level.tuning);
                }
            } else if let Some(value) = self.diagnostics.value(entry) {
                self.read_setting(entry, value);
            }
        }
        if self.fully_read && !entries.iter().any(|entry| entry.key == "map" || entry.key == "size")
        {
            let message =
                "a level needs a `map`, or else `size = [width, height]` and `start = [x, y]`";
            self.diagnostics.error(0, message);
            self.fully_read = false;
        }
    }

    fn read_setting(&mut self, entry: &TomlEntry, value: &Toml) -> Option<()> {
        let (key, at, diagnostics) = (entry.key.as_str(), entry.value_at, &mut self.diagnostics);
        match key {
            "name" => self.level.name = fit(diagnostics.text(key, value)?, 200),
            "par" => self.level.par = Some(diagnostics.number(key, value, Unit::Seconds)?),
            "restart_objects" if value.is_integer() || value.is_float() => {
                let seconds = diagnostics.number(key, value, Unit::Seconds)?;
                self.level.restart_objects = Some(ticks(seconds));
            }
            "restart_objects" => {
                self.level.restart_objects = diagnostics.flag(key, value)?.then_some(0)
            }
            "sight" => self.level.sight = Some(diagnostics.number(key, value, Unit::Length)?),
            "size" => {
                let size = diagnostics.size(key, value)?;
                if self.level.map.rows > 0 && size.cmplt(self.level.size).any() {
                    let message =
                        "`size` is smaller than the map, so part of the map is out of reach";
                    diagnostics.warn(at, message);
                }
                self.level.size = size;
            }
            "start" => match diagnostics.point(key, value) {
                Some(point) => self.set_start(Start::Point(point), entry.key_at),
                None => self.fully_read = false,
            },
            "theme" | "music" => {
                let kind = Attachment::with_key(key)?;
                self.level.choose(kind, &diagnostics.attachment_name(kind, entry)?, Some(at));
            }
            "map" => {
                let Some((rows, origin)) = map_rows(diagnostics.text, value) else {
                    self.fully_read = false;
                    return diagnostics.fail(at, "`map` takes rows of tiles between ''' quotes");
                };
                self.check_backslashes(value);
                self.read_map(rows, origin, at);
            }
            _ => {}
        }
        Some(())
    }

    fn set_start(&mut self, start: Start, at: usize) {
        if self.start.is_some() {
            self.diagnostics.error(at, "there are two starts; keep one `@`, or one `start`");
        }
        self.start.get_or_insert((start, at));
    }

    fn finish(mut self) -> (Level, Vec<Problem>) {
        let (level, diagnostics) = (&mut self.level, &mut self.diagnostics);
        if let Some((start, at)) = self.start {
            let body = match start {
                Start::Tile(tile) => level.standing_in(tile),
                Start::Point(min) => Rect { min, max: min + level.tuning.player_size },
            };
            (level.start, level.offsets.start) = (body.min, at);
            let mut boxes = level.objects.iter().filter(|def| def.kind.is_box);
            let is_block = |def| Object::new(def).solidity == Some(Solidity::Block);
            if level.tiles_in(body).any(|tile| tile.2 == Tile::Solid)
                || boxes.any(|def| def.rect.intersects(body) && is_block(def))
            {
                let message =
                    "the start is inside a solid, so the player is moved to the nearest free place";
                diagnostics.warn(at, message);
            } else if body.max.x <= 0.0 || body.min.cmpge(level.size).any() {
                diagnostics.warn(at, "the start is outside the level");
            }
        } else if self.fully_read {
            diagnostics
                .error(0, "the level has no start; put `@` in the map, or give `start = [x, y]`");
        }
        if self.fully_read && diagnostics.errors.is_empty() {
            self.signals.warn(diagnostics);
        }
        for problems in [&mut diagnostics.errors, &mut diagnostics.warnings] {
            problems.sort_by_key(|problem| (problem.line, problem.column));
        }
        self.level.warnings = self.diagnostics.warnings;
        (self.level, self.diagnostics.errors)
    }
}
