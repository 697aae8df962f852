//! A theme's sprites, and their parser.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml_edit::TableLike;

use super::ThemeColor;
use crate::canvas::{Animation, Sprite};
use crate::level::problem::Diagnostics;
use crate::level::syntax::{self, TomlEntry};

const MAX_FRAMES: usize = 16;
const MAX_SIDE: usize = 32;
const DEFAULT_TICKS: u32 = 8;

macro_rules! sprite_ids {
    ($($id:ident $name:literal,)*) => {
        /// Everything that a theme can have a sprite for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum SpriteId {
            $($id,)*
        }

        pub(super) const NAMES: &[&str] = &[$($name,)*];
    };
}

sprite_ids! {
    HeroIdle "hero-idle",
    HeroRun "hero-run",
    HeroJump "hero-jump",
    HeroFall "hero-fall",
    HeroSlide "hero-slide",
    HeroDash "hero-dash",
    HeroClimb "hero-climb",
    HeroSwim "hero-swim",
    HeroDead "hero-dead",
    HeroWon "hero-won",
    Lantern "lantern",
    Coin "coin",
    Flag "flag",
    Checkpoint "checkpoint",
    Flame "flame",
    Spikes "spikes",
    Ladder "ladder",
    Plank "plank",
    Crumble "crumble",
    CrumbleFalling "crumble-falling",
    Door "door",
    Key "key",
    Emblem "emblem",
    Switch "switch",
    Spring "spring",
    SpringSprung "spring-sprung",
    Refill "refill",
    RefillSpent "refill-spent",
    Fruit "fruit",
    FruitCut "fruit-cut",
    Crate "crate",
    Ball "ball",
    Sign "sign",
    Walker "walker",
    Chaser "chaser",
    ChaserAsleep "chaser-asleep",
    Sentry "sentry",
    SentryAiming "sentry-aiming",
    Shot "shot",
    Laser "laser",
    Saw "saw",
    Blade "blade",
    Mirror "mirror",
    Lamp "lamp",
    Figure "figure",
    Boss "boss",
}

#[derive(Debug)]
pub(crate) struct ThemeSprite {
    pub animation: Animation,
    /// `animation` at twice the size, for a zoomed view.
    pub doubled: Animation,
    pub ticks_each: u32,
    pub color: Option<ThemeColor>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sprites {
    /// The art of each [`SpriteId`] that has any.
    known: Vec<Option<Arc<ThemeSprite>>>,
    /// The others, which only an object's `sprite` uses.
    own: BTreeMap<String, Arc<ThemeSprite>>,
}

impl Sprites {
    pub fn get(&self, id: SpriteId) -> Option<&ThemeSprite> {
        self.known.get(id as usize)?.as_deref()
    }

    /// `name` is in lower case.
    pub fn named(&self, name: &str) -> Option<&ThemeSprite> {
        match NAMES.iter().position(|known| *known == name) {
            Some(index) => self.known.get(index)?.as_deref(),
            None => self.own.get(name).map(Arc::as_ref),
        }
    }

    #[cfg(feature = "app")]
    pub fn names(&self) -> impl Iterator<Item = &str> {
        NAMES.iter().copied().chain(self.own.keys().map(String::as_str))
    }
}

/// Whether a name that is none of the game's was probably meant to be one.
fn is_misspelt(name: &str) -> bool {
    let is_near = |known: &&str| {
        let is_numbered = name.strip_prefix(known).is_some_and(|rest| rest.parse::<u8>().is_ok());
        let is_close = known.len() > 4
            && known.len().abs_diff(name.len()) < 2
            && strsim::osa_distance(name, known) == 1;
        !is_numbered && (is_close || name.strip_suffix('s') == Some(known))
    };
    name.starts_with("hero-")
        || name.starts_with("hero_")
        || name == "hero"
        || NAMES.iter().any(is_near)
}

impl Diagnostics<'_> {
    pub(super) fn sprites(&mut self, table: &dyn TableLike, sprites: &mut Sprites) {
        sprites.known.resize(NAMES.len(), None);
        let entries = syntax::entries(table);
        let own = entries
            .iter()
            .map(|entry| entry.key.as_str())
            .filter(|name| !NAMES.contains(name) && !is_misspelt(name));
        let is_given = |name: &str| entries.iter().any(|entry| entry.key == name);
        let has_frames = |entry: &TomlEntry| {
            entry
                .item
                .as_table_like()
                .is_none_or(|table| syntax::entries(table).iter().any(|it| it.key == "frames"))
        };
        let is_new_hero = entries.iter().any(|entry| entry.key == "hero-idle" && has_frames(entry));
        for entry in self.known_entries(table, &Vec::from_iter(NAMES.iter().copied().chain(own))) {
            let sprite = self.sprite(&entry, sprites.named(&entry.key)).map(Arc::new);
            match NAMES.iter().position(|name| *name == entry.key) {
                Some(index) => sprites.known[index] = sprite,
                None => sprites.own.extend(sprite.map(|sprite| (entry.key, sprite))),
            }
        }
        // A new hero must not turn into the old one for a pose that nobody has drawn yet.
        if is_new_hero {
            let idle = sprites.known[SpriteId::HeroIdle as usize].clone();
            let poses =
                NAMES.iter().zip(&mut sprites.known).filter(|pose| pose.0.starts_with("hero-"));
            poses.filter(|pose| !is_given(pose.0)).for_each(|pose| pose.1.clone_from(&idle));
        }
    }

    /// Reads a sprite's table, or just its `frames`. Whatever is left out comes from `old`.
    fn sprite(&mut self, entry: &TomlEntry, old: Option<&ThemeSprite>) -> Option<ThemeSprite> {
        let mut frames = old.map(|old| {
            let ticks = (0..old.animation.ticks()).step_by(old.ticks_each as usize);
            Vec::from_iter(ticks.map(|tick| old.animation.frame(tick).clone()))
        });
        let mut ticks_each = old.map_or(DEFAULT_TICKS, |old| old.ticks_each);
        let mut color = old.and_then(|old| old.color);
        match entry.item.as_table_like() {
            None => frames = Some(self.frames(entry)?),
            Some(table) => {
                for entry in self.known_entries(table, &["frames", "ticks", "color"]) {
                    match entry.key.as_str() {
                        "frames" => frames = Some(self.frames(&entry)?),
                        "ticks" => ticks_each = self.within(&entry, 1.0..=600.0)?.round() as u32,
                        _ => color = self.value(&entry).and_then(|it| self.theme_color(&entry, it)),
                    }
                }
            }
        }
        let missing = format_args!("`{}` needs `frames`", entry.key);
        let frames = frames.or_else(|| self.fail(entry.key_at, missing))?;
        let doubled = Animation::new(frames.iter().map(Sprite::doubled).collect(), ticks_each)?;
        let animation = Animation::new(frames, ticks_each)?;
        Some(ThemeSprite { animation, doubled, ticks_each, color })
    }

    /// Rows of `#` and `.`, with the frames side by side.
    fn frames(&mut self, entry: &TomlEntry) -> Option<Vec<Sprite>> {
        let value = self.value(entry)?;
        let lines = self.text(&entry.key, value)?.lines().map(str::trim);
        let (mut rows, mut at) = (Vec::<Vec<&str>>::new(), entry.value_at);
        for line in lines.filter(|line| !line.is_empty()) {
            // An error points at its row, unless escapes hide the row in the source.
            let source = self.text.get(at..value.span().map_or(at, |span| span.end));
            let found = source.and_then(|source| source.find(line)).map(|offset| at + offset);
            let row = Vec::from_iter(line.split_whitespace());
            if let Some(error) = row_error(&row, rows.first(), rows.len()) {
                return self.fail(found.unwrap_or(entry.value_at), error);
            }
            at = found.map_or(at, |found| found + line.len());
            rows.push(row);
        }
        let empty = "a sprite needs at least one row of `#` and `.`";
        let count = rows.first().map(Vec::len).or_else(|| self.fail(entry.value_at, empty))?;
        let frame = |index| Sprite::from_art(&Vec::from_iter(rows.iter().map(|row| row[index])));
        Some((0..count).map(frame).collect())
    }
}

/// What is wrong with a row of a sprite, if anything. `above` counts the rows before it.
fn row_error(row: &[&str], first: Option<&Vec<&str>>, above: usize) -> Option<String> {
    let first = first.map_or(row, Vec::as_slice);
    let odd = row.iter().flat_map(|frame| frame.chars()).find(|dot| !"#.".contains(*dot));
    let uneven = row.iter().zip(first).position(|(frame, first)| frame.len() != first.len());
    Some(if let Some(odd) = odd {
        format!("a sprite is drawn with `#` for a dot and `.` for none, not `{odd}`")
    } else if row.len() != first.len() {
        let (own, wanted) = (row.len(), first.len());
        format!("spaces part the frames: the first row has {wanted}, and this one {own}")
    } else if let Some(frame) = uneven {
        let (own, wanted) = (row[frame].len(), first[frame].len());
        format!("frame {} is {wanted} dots wide in its first row, and {own} here", frame + 1)
    } else if row.len() > MAX_FRAMES {
        format!("the limit is {MAX_FRAMES} frames")
    } else if above == MAX_SIDE || row.iter().any(|frame| frame.len() > MAX_SIDE) {
        format!("the limit for a sprite is {MAX_SIDE} x {MAX_SIDE} dots")
    } else {
        return None;
    })
}
