//! Zips, which are read into memory and never unpacked.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::files;
use super::shelf::{Archive, is_litter};

/// For the zip, and for all that is read from it.
const MAX_BYTES: usize = 64 << 20;
const MAX_FILES: usize = 4000;
/// Pictures and the like are passed over.
const ENDINGS: [&str; 12] =
    ["toml", "txt", "run", "tmx", "tmj", "tsx", "tsj", "tx", "tj", "json", "ldtk", "ldtkl"];

/// The files of a zip, each as if the zip were a folder. A top folder that holds them all is left out.
pub fn read(path: &Path) -> Result<Archive> {
    unpack(files::read(path, MAX_BYTES)?, path)
}

/// The same for one that may well be written next.
pub(super) fn peek(path: &Path) -> Result<Archive> {
    unpack(files::peek(path, MAX_BYTES)?, path)
}

fn unpack(bytes: Vec<u8>, path: &Path) -> Result<Archive> {
    ensure!(bytes.len() <= MAX_BYTES, "it is larger than the limit of 64 MiB");
    let mut zip = ZipArchive::new(Cursor::new(bytes)).context("the zip is damaged")?;
    ensure!(zip.len() <= MAX_FILES, "it has more than the limit of 4,000 files");
    let (mut found, mut room) = (Vec::new(), MAX_BYTES as u64);
    for index in 0..zip.len() {
        let name = zip.name_for_index(index).context("the zip is damaged")??.replace('\\', "/");
        let is_inside = !name.starts_with('/')
            && name.get(1..2) != Some(":")
            && name.split('/').all(|part| part != "..");
        ensure!(is_inside, "the path `{name}` in it leads outside the pack");
        let name: PathBuf = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        if name.iter().any(is_litter) || !files::has_ending(&name, &ENDINGS) {
            continue;
        }
        let (mut contents, failure) = (Vec::new(), || format!("cannot unpack {}", name.display()));
        let file = zip.by_index(index).with_context(failure)?;
        let too_large = "unpacked, it is larger than the limit of 64 MiB";
        ensure!(file.size() <= room, too_large);
        // The size that it states may be a lie.
        file.take(room + 1).read_to_end(&mut contents).with_context(failure)?;
        room = room.checked_sub(contents.len() as u64).context(too_large)?;
        found.push((name, contents));
    }
    let mut top =
        found.first().and_then(|first| first.0.parent()).unwrap_or(Path::new("")).to_owned();
    while !found.iter().all(|file| file.0.starts_with(&top)) && top.pop() {}
    let place =
        |name: &Path| super::shelf::tidy(path).join(name.strip_prefix(&top).unwrap_or(name));
    Ok(found.into_iter().map(|(name, contents)| (place(&name), contents.into())).collect())
}

/// The same files always give the same bytes.
pub fn write(files: &BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>> {
    let size: usize = files.values().map(Vec::len).sum();
    ensure!(
        files.len() <= MAX_FILES && size <= MAX_BYTES,
        "the pack is beyond the limit of 4,000 files and 64 MiB"
    );
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated),
        )?;
        zip.write_all(contents)?;
    }
    Ok(zip.finish()?.into_inner())
}
