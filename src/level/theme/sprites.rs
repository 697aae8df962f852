//! A theme's sprites, and their parser.

use std::sync::Arc;

use toml_edit::TableLike;

use super::ThemeColor;
use crate::canvas::{Animation, Sprite};
use crate::level::problem::Diagnostics;
use crate::level::syntax::TomlEntry;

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
}

#[derive(Debug)]
pub(crate) struct ThemeSprite {
    pub animation: Animation,
    /// `animation` at twice the size, for a zoomed view.
    pub doubled: Animation,
    pub ticks_each: u32,
    pub color: Option<ThemeColor>,
}

/// The art of each [`SpriteId`] that has any.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sprites(Vec<Option<Arc<ThemeSprite>>>);

impl Sprites {
    pub fn get(&self, id: SpriteId) -> Option<&ThemeSprite> {
        self.0.get(id as usize)?.as_deref()
    }
}

impl Diagnostics<'_> {
    pub(super) fn sprites(&mut self, table: &dyn TableLike, sprites: &mut Sprites) {
        sprites.0.resize(NAMES.len(), None);
        for entry in self.known_entries(table, NAMES) {
            if let Some(index) = NAMES.iter().position(|name| *name == entry.key) {
                let sprite = self.sprite(&entry, sprites.0[index].as_deref());
                sprites.0[index] = sprite.map(Arc::new);
            }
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
