//! Where levels come from: the binary, the checkout, and the user's folders.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};

use super::watch::Watch;
use super::{Home, files};
use crate::contents::Contents;
use crate::level::{self, Level, LevelError, Problem, Theme, suggest, theme};
use crate::replay::Run;

#[derive(Debug, PartialEq)]
pub struct BuiltIn {
    stem: &'static str,
    contents: &'static [u8],
    proof: Option<&'static [u8]>,
}

pub const STARTER: &str = include_str!("starter.toml");

const BUILT_IN: &[BuiltIn] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));

/// A level that has not been read yet.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    BuiltIn(&'static BuiltIn),
    File(PathBuf),
}

/// A level's errors, as a compiler would print them.
#[derive(Debug, thiserror::Error)]
#[error("{}", problems.errors.iter().map(|error| error.render("error", file)).collect::<Vec<_>>().join("\n\n"))]
pub struct BrokenLevel {
    pub file: String,
    pub problems: LevelError,
}

impl Entry {
    pub fn stem(&self) -> String {
        match self {
            Self::BuiltIn(level) => level.stem.into(),
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into(),
        }
    }

    /// What to call it in a message.
    pub fn label(&self) -> String {
        self.path().map_or_else(|| self.stem(), |path| path.display().to_string())
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// The world and the level's number in it, for a name like `2-5-lasers`.
    pub fn number(&self) -> Option<(u8, u8)> {
        match *self.stem().as_bytes() {
            [world @ b'1'..=b'9', b'-', level @ b'1'..=b'9', b'-', ..] => {
                Some((world - b'0', level - b'0'))
            }
            _ => None,
        }
    }

    /// Its name without its number.
    pub fn short_name(&self) -> String {
        self.stem().split_off(if self.number().is_some() { 4 } else { 0 }).to_lowercase()
    }

    pub fn contents(&self) -> Result<Vec<u8>> {
        self.read(&mut Watch::default())
    }

    fn read(&self, watch: &mut Watch) -> Result<Vec<u8>> {
        match self {
            Self::BuiltIn(level) => Ok(level.contents.to_vec()),
            Self::File(path) => watch
                .read(path, level::MAX_BYTES)
                .with_context(|| format!("cannot read {}", path.display())),
        }
    }

    pub fn load(&self) -> Result<Level> {
        self.load_under(&mut Watch::default())
    }

    /// Every file that goes into the level is read through `watch`.
    pub fn load_under(&self, watch: &mut Watch) -> Result<Level> {
        let mut level = Level::parse(self.read(watch)?, &self.stem())
            .map_err(|problems| BrokenLevel { file: self.label(), problems })?;
        self.dress(&mut level, watch)?;
        Ok(level)
    }

    /// Gives a level the theme of its own that it names, if any.
    pub fn dress(&self, level: &mut Level, watch: &mut Watch) -> Result<(), BrokenLevel> {
        let Some(((name, at), path)) = level.theme_file.as_ref().zip(self.path()) else {
            return Ok(());
        };
        let path = path.with_file_name(name);
        let contents = match path.exists() && !path.is_file() {
            true => Err(io::Error::other("it is not a file")),
            false => watch.read(&path, theme::MAX_BYTES),
        };
        let contents = contents.map_err(|error| {
            let message = format!("cannot read the theme {}: {error}", path.display());
            BrokenLevel {
                file: self.label(),
                problems: Problem::at(&level.text, *at, &message).into(),
            }
        })?;
        level.theme = parse_theme(&contents, &path)?.into();
        Ok(())
    }
}

pub fn parse_theme(contents: &[u8], path: &Path) -> Result<Theme, BrokenLevel> {
    Theme::parse(contents).map_err(|errors| BrokenLevel {
        file: path.display().to_string(),
        problems: LevelError { errors, warnings: Vec::new() },
    })
}

pub fn is_theme(path: &Path) -> bool {
    path.is_file() && files::contents(path).is_ok_and(|contents| contents == Contents::Theme)
}

/// The levels that come with the game: in a checkout, the files as they are now.
pub fn shipped(home: &Home) -> Vec<Entry> {
    let files = home
        .checkout
        .as_ref()
        .and_then(|folder| in_folder(folder).ok())
        .filter(|files| !files.is_empty());
    files.unwrap_or_else(|| BUILT_IN.iter().map(Entry::BuiltIn).collect())
}

pub fn campaign(home: &Home) -> Vec<Entry> {
    shipped(home).into_iter().filter(|entry| entry.number().is_some()).collect()
}

/// Every level that is not in the campaign.
pub fn others(home: &Home) -> Vec<Entry> {
    let own = home.levels().and_then(|folder| in_folder(&folder).ok()).unwrap_or_default();
    shipped(home).into_iter().filter(|entry| entry.number().is_none()).chain(own).collect()
}

/// The proof of a built-in level, counting round and round.
pub fn demo(number: usize) -> Option<Run> {
    let proofs: Vec<_> = BUILT_IN.iter().filter_map(|level| level.proof).collect();
    Run::parse(proofs[number.checked_rem(proofs.len())?]).ok()
}

/// The level files in a folder, by name.
pub fn in_folder(folder: &Path) -> Result<Vec<Entry>> {
    let listing =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths: Vec<_> = listing.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| {
        let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        !hidden && (ending == "toml" || ending == "txt") && path.is_file() && !is_theme(path)
    });
    paths.sort();
    Ok(paths.into_iter().map(Entry::File).collect())
}

/// A level by its path or its name.
pub fn find(home: &Home, wanted: &Path) -> Result<Entry> {
    if wanted.exists() && !wanted.is_dir() {
        return Ok(Entry::File(wanted.into()));
    }
    let name = wanted.to_string_lossy().to_lowercase().replace([' ', '_'], "-");
    let known: Vec<_> = campaign(home).into_iter().chain(others(home)).collect();
    let called = |entry: &&Entry| {
        name == entry.stem().to_lowercase()
            || name == entry.short_name()
            || entry.number().is_some_and(|(world, level)| name == format!("{world}-{level}"))
    };
    match known.iter().find(called) {
        Some(entry) => Ok(entry.clone()),
        None if wanted.is_dir() => bail!("{} is a folder; name a level in it", wanted.display()),
        None if wanted.extension().is_some() || wanted.components().count() > 1 => {
            bail!("cannot read {}: there is no such file", wanted.display())
        }
        None if name.starts_with(char::is_numeric) => {
            let numbers: Vec<_> = known
                .iter()
                .filter_map(Entry::number)
                .map(|(world, level)| format!("{world}-{level}"))
                .collect();
            bail!("unknown level `{name}`; there are {}", numbers.join(", "))
        }
        None => bail!(
            "{}",
            suggest(
                "level",
                &name,
                known.iter().map(Entry::short_name).collect::<Vec<_>>().iter().map(String::as_str)
            )
        ),
    }
}

/// A path in the user's folder that is not taken yet.
pub fn fresh_path(home: &Home, stem: &str) -> Result<PathBuf> {
    let folder = home.levels().context("there is no folder for your levels; set DOTDASH_HOME")?;
    Ok(files::free_name(&folder.join(format!("{stem}.toml"))))
}

/// An error in one line.
pub fn summary(error: &anyhow::Error) -> String {
    match error
        .downcast_ref::<BrokenLevel>()
        .and_then(|broken| Some((&broken.file, broken.problems.errors.first()?)))
    {
        Some((file, problem)) => {
            format!("{}:{problem}", Path::new(file).file_name().unwrap_or_default().display())
        }
        None => format!("{error:#}"),
    }
}
