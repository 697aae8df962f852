//! Reading and writing `save.toml`, so that nothing in it is lost.

use std::collections::BTreeMap;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml_edit::{DocumentMut, Item, Table};

use super::progress::Progress;
use super::salvage::salvage;
use crate::app::store::files;
use crate::util::encoding::decode;

const FORMAT: i64 = 1;
/// About 150,000 records.
pub(super) const MAX_BYTES: usize = 16 << 20;

/// A save as it is on disk.
#[derive(Default)]
pub(super) struct SaveFile {
    /// The whole file, including keys that this version does not know.
    pub document: DocumentMut,
    pub progress: Progress,
    /// The original bytes, if some could not be read.
    pub damaged_bytes: Option<Vec<u8>>,
}

pub(super) fn read(path: &Path) -> Result<SaveFile> {
    match files::read_regular(path, MAX_BYTES) {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(SaveFile::default()),
        bytes => {
            let bytes = bytes.with_context(files::cannot_read(path))?;
            parse(&bytes).with_context(|| format!("{} is left alone", path.display()))
        }
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<SaveFile> {
    ensure!(bytes.len() <= MAX_BYTES, "it is larger than the limit of 16 MiB");
    let text = decode(bytes);
    let parsed = text.parse::<DocumentMut>().ok();
    let mut is_intact = parsed.is_some();
    let mut document = parsed.unwrap_or_else(|| salvage(&text));
    match document.get("format").and_then(Item::as_integer) {
        Some(FORMAT) => {}
        Some(format) if format > FORMAT => bail!("it is from a newer dotdash"),
        _ => is_intact = false,
    }
    let progress = Progress {
        levels: entries(&mut document, "levels", &mut is_intact),
        scores: entries(&mut document, "scores", &mut is_intact),
        splits: entries(&mut document, "splits", &mut is_intact),
    };
    Ok(SaveFile { document, progress, damaged_bytes: (!is_intact).then(|| bytes.into()) })
}

/// A table's readable entries. Any other entry is removed, and clears `is_intact`.
fn entries<T: DeserializeOwned>(
    document: &mut Table,
    name: &str,
    is_intact: &mut bool,
) -> BTreeMap<String, T> {
    let mut found = BTreeMap::new();
    let Some(item) = document.get_mut(name) else { return found };
    let count = item.as_table_like().map(|table| table.len());
    let mut table = std::mem::take(item).into_table().unwrap_or_default();
    table.retain(|key, item| {
        let value = item.clone().into_value().ok();
        let value = value.and_then(|value| T::deserialize(value.into_deserializer()).ok());
        value.map(|value| found.insert(key.into(), value)).is_some()
    });
    *is_intact &= count == Some(found.len());
    *item = Item::Table(table);
    found
}

impl Progress {
    /// Sets only what differs from `stored`, key by key, so that all else in the document stays.
    pub(super) fn write_into(&self, document: &mut DocumentMut, stored: &Self) -> Result<()> {
        document["format"] = toml_edit::value(FORMAT);
        for (key, record) in changed(&self.levels, &stored.levels) {
            let levels = document.entry("levels").or_insert(toml_edit::table());
            let own = levels[key].or_insert(toml_edit::table());
            for (field, value) in toml_edit::ser::to_document(record)?.iter() {
                own[field] = value.clone();
            }
        }
        for (key, &score) in changed(&self.scores, &stored.scores) {
            document.entry("scores").or_insert(toml_edit::table())[key] =
                toml_edit::value(i64::from(score));
        }
        for (key, splits) in changed(&self.splits, &stored.splits) {
            let splits = toml_edit::Array::from_iter(splits.iter().map(|&ticks| i64::from(ticks)));
            document.entry("splits").or_insert(toml_edit::table())[key] = toml_edit::value(splits);
        }
        Ok(())
    }
}

fn changed<'a, T: PartialEq>(
    new: &'a BTreeMap<String, T>,
    old: &'a BTreeMap<String, T>,
) -> impl Iterator<Item = (&'a String, &'a T)> {
    new.iter().filter(|&(key, value)| old.get(key) != Some(value))
}
