//! A level's music, and the tunes that come with the game.

use std::sync::{Arc, OnceLock};

use super::{Level, Problem};
use crate::sound::Sound;
use crate::util::encoding::decode;

macro_rules! tunes {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../tunes/", $name, ".mml")))),+] };
}

const SHIPPED: [(&str, &str); 8] =
    tunes!["title", "meadow", "cavern", "foundry", "cistern", "orchard", "boss", "slicer"];
const NONE: &str = "none";

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Music {
    /// The tune of the theme's world.
    #[default]
    OfTheme,
    /// One of [`Music::names`].
    Named(&'static str),
    /// A tune from a file, with its source, which a run embeds.
    Own(Sound, Arc<str>),
}

impl Music {
    pub fn names() -> impl Iterator<Item = &'static str> {
        SHIPPED.iter().map(|tune| tune.0).chain([NONE])
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::names().find(|known| known.eq_ignore_ascii_case(name)).map(Self::Named)
    }

    pub fn parse(contents: &[u8]) -> Result<Self, Vec<Problem>> {
        let text = decode(contents);
        match Sound::from_mml(&text) {
            Ok(sound) => Ok(Self::Own(sound, text.into())),
            Err(error) => Err(vec![Problem::at(&text, error.offset, &error.message)]),
        }
    }
}

/// A tune that comes with the game. It is read when it is first asked for.
#[cfg_attr(not(feature = "app"), allow(dead_code, reason = "only the program plays them"))]
pub(crate) fn shipped_tune(name: &str) -> Option<Sound> {
    static TUNES: [OnceLock<Option<Sound>>; SHIPPED.len()] =
        [const { OnceLock::new() }; SHIPPED.len()];
    let index = SHIPPED.iter().position(|tune| tune.0 == name)?;
    TUNES[index].get_or_init(|| Sound::from_mml(SHIPPED[index].1).ok()).clone()
}

impl Level {
    /// Its tune, if that is from a file.
    #[cfg(feature = "app")]
    pub(crate) fn own_tune(&self) -> Option<Sound> {
        if let Music::Own(sound, _) = &self.music { Some(sound.clone()) } else { None }
    }

    /// What to play. A boss fight has its own tune, unless the level has chosen its music.
    #[cfg_attr(not(feature = "app"), allow(dead_code, reason = "only the program plays it"))]
    pub(crate) fn tune(&self, is_boss_fight: bool) -> Option<Sound> {
        match &self.music {
            Music::OfTheme if is_boss_fight => shipped_tune("boss"),
            Music::OfTheme if self.theme.world == "night" => shipped_tune("cavern"),
            Music::OfTheme => shipped_tune(self.theme.world),
            Music::Named(name) => shipped_tune(name),
            Music::Own(sound, _) => Some(sound.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Attachment, Theme};

    fn level(keys: &str) -> Level {
        Level::parse(format!("map = '@'\n{keys}"), "").unwrap()
    }

    #[test]
    fn a_level_has_its_worlds_tune_unless_it_chooses() {
        for (keys, usual, in_fight) in [
            ("", "meadow", "boss"),
            ("theme = 'foundry'", "foundry", "boss"),
            ("theme = 'foundry'\nmusic = 'Title'", "title", "title"),
        ] {
            let tunes = [false, true].map(|is_boss_fight| level(keys).tune(is_boss_fight).unwrap());
            assert!(tunes.map(Some) == [usual, in_fight].map(shipped_tune), "{keys}");
        }
        assert!(level("music = 'none'").tune(true).is_none());
        for theme in Theme::names() {
            let mut own = level("theme = 'own.toml'");
            own.attach(Attachment::Theme, format!("like = '{theme}'").as_bytes()).unwrap();
            assert!(
                own.tune(false) == Some(level(&format!("theme = '{theme}'")).tune(false).unwrap())
            );
        }
    }

    #[test]
    fn a_wrong_name_is_an_error() {
        let error = |name| Level::parse(format!("map = '@'\nmusic = '{name}'"), "").unwrap_err();
        assert!(
            error("bos").to_string().starts_with("2:9: unknown tune `bos`; did you mean `boss`?")
        );
        assert!(error("a.mp3").to_string().contains("ends in .mml"));
        assert!(error("/a.mml").to_string().contains("from the level's folder"));
    }
}
