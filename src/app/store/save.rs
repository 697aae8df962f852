//! Progress: the best results of levels and rounds, and the ghosts of the best runs.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::{Over, Target, files};
use crate::level::Level;
use crate::level::source::Source;
use crate::level::syntax::check_weight;
use crate::replay::Run;
use crate::sim::ticks;

const FORMAT: i64 = 1;
const MAX_BYTES: usize = 64 << 20;
const FILE: &str = "save.toml";

/// The best results on one version of one level. Each may come from a different run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub name: String,
    pub ticks: Option<u32>,
    /// The best time with an assist on, which never stands in for the other.
    pub assisted_ticks: Option<u32>,
    pub coins: u32,
    pub deaths: u32,
    #[serde(default)]
    pub secrets: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medal {
    Bronze = 1,
    Silver,
    Gold,
}

impl Medal {
    pub fn for_time(time: u32, level: &Level) -> Self {
        match level.par {
            Some(par) if time <= ticks(par) => Self::Gold,
            Some(par) if time <= ticks(par * 1.5) => Self::Silver,
            _ => Self::Bronze,
        }
    }
}

impl Record {
    fn merge(&mut self, other: &Self) {
        let least = |a: Option<u32>, b| a.into_iter().chain(b).min();
        // What was done with an assist counts only until something has been done without.
        (self.coins, self.deaths) = match (self.ticks, other.ticks) {
            (Some(_), None) => (self.coins, self.deaths),
            (None, Some(_)) => (other.coins, other.deaths),
            _ => (self.coins.max(other.coins), self.deaths.min(other.deaths)),
        };
        self.secrets = self.secrets.max(other.secrets);
        self.ticks = least(self.ticks, other.ticks);
        self.assisted_ticks = least(self.assisted_ticks, other.assisted_ticks);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Progress {
    format: i64,
    /// By the level's fingerprint, so that an edited level starts afresh and an undone edit does not.
    #[serde(default)]
    levels: BTreeMap<String, Record>,
    #[serde(default)]
    scores: BTreeMap<String, u32>,
    /// For each pack's fastest full run, the ticks gone by at each flag.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    splits: BTreeMap<String, Vec<u32>>,
}

impl Progress {
    fn merge(&mut self, other: &Self) {
        for (key, record) in &other.levels {
            self.levels
                .entry(key.clone())
                .and_modify(|own| own.merge(record))
                .or_insert_with(|| record.clone());
        }
        for (key, splits) in &other.splits {
            if self.splits.get(key).is_none_or(|own| splits.last() < own.last()) {
                self.splits.insert(key.clone(), splits.clone());
            }
        }
        for (key, &score) in &other.scores {
            self.scores
                .entry(key.clone())
                .and_modify(|own| *own = score.max(*own))
                .or_insert(score);
        }
    }
}

/// With no folder it remembers, but does not write.
#[derive(Default)]
pub struct Save {
    folder: Option<PathBuf>,
    progress: Progress,
    ghosts: BTreeMap<String, Run>,
    /// Whether the player has been told that saving fails.
    warned: bool,
}

fn key(level: &Level) -> String {
    format!("{:016x}", level.fingerprint())
}

/// Its own key, and those of its earlier versions.
fn keys(level: &Level) -> impl Iterator<Item = String> {
    [key(level)].into_iter().chain(level.formerly.iter().map(|former| format!("{former:016x}")))
}

impl Save {
    /// The save, and anything that the player should know about it.
    pub fn load(folder: Option<PathBuf>) -> (Self, Option<String>) {
        let mut save = Self { folder, ..Self::default() };
        let notice = save.sync(None);
        (save, notice)
    }

    pub fn record(&self, level: &Level) -> Option<Record> {
        let mut records = keys(level).filter_map(|key| self.progress.levels.get(&key));
        let mut best = records.next()?.clone();
        records.for_each(|record| best.merge(record));
        Some(best)
    }

    pub fn splits(&self, key: &str) -> &[u32] {
        self.progress.splits.get(key).map_or(&[], Vec::as_slice)
    }

    /// Keeps a full run, if it is the fastest. Returns a notice.
    pub fn finish_run(&mut self, key: String, splits: Vec<u32>) -> Option<String> {
        self.sync(Some(Progress { splits: [(key, splits)].into(), ..Progress::default() }))
    }

    /// A named number, of which the highest is kept.
    pub fn score(&self, key: &str) -> Option<u32> {
        self.progress.scores.get(key).copied()
    }

    /// The run that set the best time.
    pub fn ghost(&self, level: &Level) -> Option<Run> {
        let stored = |key: String| files::peek_run(&ghost_path(self.folder.as_ref()?, &key));
        let ghost = keys(level).filter_map(stored).chain(self.ghosts.get(&key(level)).cloned());
        ghost.min_by_key(|run| run.script().ticks())
    }

    /// Keeps what is better in `result`, and its run if that is the fastest. Returns a notice.
    pub fn finish_level(
        &mut self,
        level: &Level,
        result: Record,
        run: Option<Run>,
    ) -> Option<String> {
        let key = key(level);
        let fastest = |run: &Run| {
            self.record(level)
                .and_then(|record| record.ticks)
                .is_none_or(|best| run.script().ticks() < best)
        };
        self.ghosts.extend(run.filter(fastest).map(|run| (key.clone(), run)));
        self.sync(Some(Progress { levels: [(key, result)].into(), ..Progress::default() }))
    }

    /// Keeps those of `scores` that are higher than before. Returns a notice.
    pub fn raise(&mut self, scores: impl IntoIterator<Item = (String, u32)>) -> Option<String> {
        self.sync(Some(Progress { scores: scores.into_iter().collect(), ..Progress::default() }))
    }

    /// Takes in what is on disk, and if there is `news`, writes the whole back.
    fn sync(&mut self, news: Option<Progress>) -> Option<String> {
        self.progress.merge(news.as_ref().unwrap_or(&Progress::default()));
        let folder = self.folder.clone()?;
        self.exchange(&folder, news.is_some()).unwrap_or_else(|error| {
            (!std::mem::replace(&mut self.warned, true))
                .then(|| format!("Progress is not being saved: {error:#}"))
        })
    }

    fn exchange(&mut self, folder: &Path, write: bool) -> Result<Option<String>> {
        // Held from reading to writing, so that two games keep each other's records.
        let _lock = if write {
            Some(lock(folder).with_context(|| format!("cannot write in {}", folder.display()))?)
        } else {
            None
        };
        let (path, mut notice) = (folder.join(FILE), None);
        match files::peek(&path, MAX_BYTES).map(|bytes| parse(&bytes)) {
            Ok(Stored::Good(stored)) => self.progress.merge(&stored),
            Ok(Stored::Newer) => {
                bail!("{} is from a newer dotdash, and is left alone", path.display())
            }
            Ok(Stored::Damaged) => {
                let names = (1..).map(|number| folder.join(format!("{FILE}.damaged-{number}")));
                let aside =
                    names.into_iter().find(|name| !name.exists()).context("no name is free")?;
                fs::rename(&path, &aside).with_context(|| {
                    format!("{} is damaged and cannot be set aside", path.display())
                })?;
                notice =
                    Some(format!("The save was damaged, and is set aside as {}", aside.display()));
            }
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
            Err(error) => {
                return Err(error).with_context(|| format!("cannot read {}", path.display()));
            }
        }
        if write {
            self.progress.format = FORMAT;
            Target::new(&path, Over::Itself)?
                .write(toml_edit::ser::to_string_pretty(&self.progress)?.as_bytes())?;
            while let Some(entry) = self.ghosts.first_entry() {
                if self.progress.levels.get(entry.key()).and_then(|record| record.ticks)
                    == Some(entry.get().script().ticks())
                {
                    Target::with_folder(&ghost_path(folder, entry.key()), Over::Itself)?
                        .write(entry.get().to_string().as_bytes())?;
                }
                entry.remove();
            }
        }
        Ok(notice)
    }
}

fn ghost_path(folder: &Path, key: &str) -> PathBuf {
    folder.join("ghosts").join(key).with_extension("run")
}

fn lock(folder: &Path) -> std::io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("save.lock"))?;
    // Where locks are not to be had, saving without one is better than not saving.
    let _ = file.lock();
    Ok(file)
}

enum Stored {
    Good(Progress),
    Newer,
    Damaged,
}

fn parse(bytes: &[u8]) -> Stored {
    #[derive(Deserialize)]
    struct Version {
        format: i64,
    }
    let text = Source::decode(bytes).text;
    if bytes.len() > MAX_BYTES || check_weight(&text).is_err() {
        return Stored::Damaged;
    }
    match toml_edit::de::from_str(&text) {
        Ok(Version { format: FORMAT }) => {
            toml_edit::de::from_str(&text).map_or(Stored::Damaged, Stored::Good)
        }
        Ok(Version { format }) if format > FORMAT => Stored::Newer,
        _ => Stored::Damaged,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level(map: &str) -> Level {
        Level::parse(map, "test").unwrap()
    }

    fn open(folder: &tempfile::TempDir) -> (Save, Option<String>) {
        Save::load(Some(folder.path().into()))
    }

    fn result(ticks: u32) -> Record {
        Record { ticks: Some(ticks), ..Record::default() }
    }

    #[test]
    fn a_save_of_format_1_opens_whole() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE), include_bytes!("../../../tests/formats/1/save.toml"))
            .unwrap();
        let (save, notice) = open(&folder);
        let sample =
            Level::parse(include_bytes!("../../../tests/formats/1/level.toml"), "level").unwrap();
        let record = Record {
            name: "Everything".into(),
            ticks: Some(612),
            assisted_ticks: Some(500),
            coins: 2,
            deaths: 1,
            secrets: 0,
        };
        assert_eq!(
            (notice, save.record(&sample), save.score("zen").unwrap()),
            (None, Some(record), 143)
        );
    }

    #[test]
    fn secrets_splits_and_named_numbers_open_whole() {
        let Stored::Good(progress) =
            parse(include_bytes!("../../../tests/formats/1/save-splits.toml"))
        else {
            panic!()
        };
        assert_eq!(progress.levels["0000000000000abc"].secrets, 1);
        assert_eq!(
            (&progress.splits["Two rooms-1"][..], progress.scores["endless-1"]),
            (&[40, 95][..], 512)
        );
    }

    #[test]
    fn a_changed_level_keeps_the_medal_of_a_version_that_its_pack_names() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE), include_bytes!("../../../tests/formats/1/save.toml"))
            .unwrap();
        let old = Level::parse(include_bytes!("../../../tests/formats/1/level.toml"), "").unwrap();
        let (save, mut changed) = (open(&folder).0, level("@ F\n###"));
        assert_eq!(save.record(&changed), None);
        changed.formerly.push(old.fingerprint());
        assert_eq!(save.record(&changed).unwrap().ticks, Some(612));
    }

    #[test]
    fn an_assisted_run_never_stands_in_for_coins_and_deaths_whichever_comes_first() {
        let fair = Record { coins: 1, deaths: 4, ..result(90) };
        let assisted = Record { assisted_ticks: Some(50), coins: 3, ..Record::default() };
        for (mut first, second) in [(fair.clone(), &assisted), (assisted.clone(), &fair)] {
            first.merge(second);
            assert_eq!(first, Record { assisted_ticks: Some(50), ..fair.clone() });
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::fuzz::seeded(500))]

        #[test]
        fn any_bytes_are_damaged_or_a_save_that_reads_back_as_it_is_written(
            bytes in crate::fuzz::mangled(include_str!("../../../tests/formats/1/save.toml")),
        ) {
            if let Stored::Good(progress) = parse(&bytes) {
                let text = toml_edit::ser::to_string_pretty(&progress).unwrap();
                assert!(matches!(parse(text.as_bytes()), Stored::Good(again) if again == progress));
            }
        }
    }

    #[test]
    fn two_games_keep_each_others_records() {
        let folder = tempfile::tempdir().unwrap();
        let ((mut one, _), (mut other, _)) = (open(&folder), open(&folder));
        one.finish_level(&level("@ F\n###"), result(20), None);
        other.finish_level(&level("@ F\n###"), result(30), None);
        other.raise([("zen".into(), 7)]);
        one.raise([("zen".into(), 5)]);
        let (save, _) = open(&folder);
        assert_eq!(
            (save.record(&level("@ F\n###")), save.score("zen").unwrap()),
            (Some(result(20)), 7)
        );
    }

    #[test]
    fn an_edited_level_has_no_time_and_no_ghost_but_a_renamed_one_keeps_both() {
        let folder = tempfile::tempdir().unwrap();
        let run = Run::record(level("@ F\n###"), "right*9".parse().unwrap());
        open(&folder).0.finish_level(&level("@ F\n###"), result(9), Some(run));
        let (save, edited, renamed) =
            (open(&folder).0, level("@  F\n####"), level("name = 'x'\nmap = '''\n@.f\n###'''"));
        assert!(save.record(&edited).is_none() && save.ghost(&edited).is_none());
        assert!(save.record(&renamed).is_some() && save.ghost(&renamed).is_some());
    }

    #[test]
    fn a_damaged_save_is_set_aside_and_a_newer_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(FILE), "format = 1\n[lev").unwrap();
        assert!(open(&folder).1.unwrap().contains("save.toml.damaged-1"));
        assert_eq!(read("save.toml.damaged-1"), "format = 1\n[lev");

        fs::write(folder.path().join(FILE), "format = 2").unwrap();
        let (mut save, notice) = open(&folder);
        assert!(notice.unwrap().contains("newer"));
        assert_eq!(save.raise([("zen".into(), 9)]), None);
        assert_eq!((read(FILE).as_str(), save.score("zen").unwrap()), ("format = 2", 9));
    }

    #[test]
    fn a_folder_that_cannot_be_written_gives_one_notice() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let (mut save, first) = Save::load(Some(file.path().join("below-a-file")));
        let notices = [first, save.raise([("zen".into(), 1)]), save.raise([("zen".into(), 2)])];
        assert_eq!((notices.iter().flatten().count(), save.score("zen").unwrap()), (1, 2));
    }
}
