//! A level's data, and the reading of its text. `docs/levels.md` describes the format.
//!
//! ```
//! use dotdash::level::{Level, Tile};
//!
//! let level = Level::parse("@  o  F\n#######", "tiny").unwrap();
//! assert_eq!((level.name(), level.tile(3, 0)), ("tiny", Tile::Coin));
//!
//! let error = Level::parse("map = '@'\n[physics]\ngravty = 9", "typo").unwrap_err();
//! assert_eq!(error.to_string(), "3:1: unknown key `gravty`; did you mean `gravity`?");
//! ```

mod attachment;
mod color;
mod defaults;
#[cfg(feature = "app")]
mod edit;
mod map;
mod medium;
mod music;
pub(crate) mod problem;
pub(crate) mod read;
pub(crate) mod syntax;
pub(crate) mod theme;
pub(crate) mod tuning;
mod values;

use std::sync::Arc;

use crate::geom::{Rect, Vec2, vec2};
pub use crate::object::ObjectInfo;
use crate::object::{Object, ObjectDef};
use crate::util::encoding::decode;
pub use crate::util::units::TILE;
pub(crate) use attachment::{AttachedFile, Attachment};
pub(crate) use defaults::Defaults;
pub use map::Tile;
pub(crate) use map::{LEGEND, Map, Medium};
use music::Music;
#[cfg(feature = "app")]
pub(crate) use music::shipped_tune;
pub(crate) use problem::suggest;
pub use problem::{LevelError, Problem};
pub(crate) use theme::Theme;
use tuning::Tuning;

/// The newest version of the level format.
pub(crate) const FORMAT: i64 = 1;
pub(crate) const MAX_BYTES: usize = 8 << 20;
pub(crate) const MAX_TILES: usize = 4_000_000;
pub(crate) const MAX_OBJECTS: usize = 10_000;

/// A level as its file describes it. [`World`](crate::sim::World) brings it to life.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) name: String,
    /// The source text, which a run embeds.
    pub(crate) text: String,
    pub(crate) map: Map,
    pub(crate) size: Vec2,
    /// The top left of the player's box.
    pub(crate) start: Vec2,
    pub(crate) objects: Vec<ObjectDef>,
    pub(crate) tuning: Tuning,
    /// What its pack sets for all its levels.
    pub(crate) defaults: Defaults,
    pub(crate) theme: Arc<Theme>,
    pub(crate) music: Music,
    /// The files that it names, for the caller to load.
    pub(crate) attached_files: Vec<AttachedFile>,
    /// The time for a gold medal, in seconds.
    pub(crate) par: Option<f32>,
    /// The tick to which a death sets the objects' clocks, if it does.
    pub(crate) restart_objects: Option<u32>,
    /// How far the player sees, in dots, if the level is dark.
    pub(crate) sight: Option<f32>,
    /// The fingerprints of earlier versions whose records count, as its pack says.
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "for the save"))]
    pub(crate) former_fingerprints: Vec<u64>,
    pub(crate) warnings: Vec<Problem>,
    pub(crate) offsets: SourceOffsets,
}

/// Offsets in a level's text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SourceOffsets {
    pub start: usize,
    /// The map's first row, unless escapes make the rows differ from their source.
    pub map: Option<usize>,
    pub map_value: usize,
}

impl Level {
    /// Reads a level from the contents of its file, in any common encoding. It is called
    /// `default_name` unless it names itself.
    pub fn parse(contents: impl AsRef<[u8]>, default_name: &str) -> Result<Self, LevelError> {
        Self::parse_with(contents.as_ref(), default_name, &Defaults::default())
    }

    /// Like `parse`, for a level of a pack.
    pub(crate) fn parse_with(
        contents: &[u8],
        default_name: &str,
        defaults: &Defaults,
    ) -> Result<Self, LevelError> {
        if contents.len() > MAX_BYTES {
            return Err(Problem::at("", 0, "the file is larger than the limit of 8 MiB").into());
        }
        match read::read(&decode(contents), default_name, defaults) {
            (level, errors) if errors.is_empty() => Ok(level),
            (level, errors) => Err(LevelError { errors, warnings: level.warnings }),
        }
    }

    /// As much of the level as could be read, so that an editor can show it, and the errors.
    #[cfg(feature = "app")]
    pub(crate) fn parse_lenient(text: &str, default_name: &str) -> (Self, Vec<Problem>) {
        read::read(text, default_name, &Defaults::default())
    }

    /// The level as its text and its pack give it, with no assist or other change made since.
    #[cfg(feature = "app")]
    pub(crate) fn as_written(&self) -> Self {
        read::read(&self.text, &self.name, &self.defaults).0
    }

    /// The name, free of control characters.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The level's extent in dots.
    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size }
    }

    /// The tile in this column and row. A solid in the top row reaches up without end; everything
    /// else outside the map is empty.
    #[inline]
    pub fn tile(&self, column: i32, row: i32) -> Tile {
        self.map.tile(column, row)
    }

    /// The columns and rows of the tiles that `area` overlaps, with each tile that is not empty.
    #[inline]
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = (i32, i32, Tile)> {
        self.map.tiles_in(area)
    }

    /// Its objects where the file puts them, and all present. A world lists them in the same order.
    pub fn objects(&self) -> impl Iterator<Item = ObjectInfo> {
        self.objects.iter().map(|def| Object::new(def).at(0.0, None).info())
    }

    /// The column and row of each coin.
    pub(crate) fn coins(&self) -> impl Iterator<Item = (i32, i32)> {
        let coins = self.tiles_in(self.bounds()).filter(|tile| tile.2 == Tile::Coin);
        coins.map(|(column, row, _)| (column, row))
    }

    /// Whether there is a flag to reach. A level without one is a sandbox.
    pub fn has_goal(&self) -> bool {
        self.map.count(Tile::Goal) > 0
    }

    /// What is odd about the file, though it can be played.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The player's box when standing on the bottom of a tile.
    pub(crate) fn standing_in(&self, tile: Rect) -> Rect {
        let size = self.tuning.player_size;
        let x = (tile.center().x - size.x / 2.0).min(self.size.x - size.x).max(0.0);
        let min = vec2(x, tile.max.y - size.y);
        Rect { min, max: min + size }
    }
}
