//! Zips, which are read into memory and never unpacked.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod as Method, DateTime, ZipArchive, ZipWriter};

use super::files;
use super::source::{Archive, is_junk, normalize};
use crate::util::text::fit;

/// The limit on both the zip and its unpacked contents.
const MAX_BYTES: usize = 64 << 20;
const MAX_FILES: usize = 4000;
/// These are always unpacked. Any other file but media is unpacked only up to `MAX_OTHER_BYTES`.
const NEEDED_EXTENSIONS: [&str; 13] =
    ["toml", "txt", "mml", "run", "tmx", "tmj", "tsx", "tsj", "tx", "tj", "json", "ldtk", "ldtkl"];
const MAX_OTHER_BYTES: u64 = 8 << 20;
const MEDIA_EXTENSIONS: [&str; 8] = ["png", "gif", "jpg", "jpeg", "wav", "ogg", "mp3", "zip"];
const UNSUPPORTED_METHODS: [(Method, &str); 7] = [
    (Method::DEFLATE64, "Deflate64"),
    (Method::BZIP2, "bzip2"),
    (Method::LZMA, "LZMA"),
    (Method::ZSTD, "Zstandard"),
    (Method::XZ, "XZ"),
    (Method::PPMD, "PPMd"),
    (Method::AES, "a password"),
];

/// Zips on disk and in memory share one type, since each would compile the whole reader again.
type Zip = ZipArchive<Box<dyn ReadSeek>>;

trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

/// A zip's files, keyed as if the zip were a folder. A common top folder is left out.
pub fn read(path: &Path) -> Result<Archive> {
    unpack(files::read(path, MAX_BYTES)?, path)
}

/// Reads up to 1 MiB of the file called `name` that is nearest the top of a zip.
pub(super) fn peek_one(path: &Path, name: &str) -> Option<Vec<u8>> {
    let (mut zip, mut contents) = (open(path)?, Vec::new());
    let named = names(&zip)
        .filter(|own| own.rsplit('/').next() == Some(name) && own.matches('/').count() < 2);
    let name = named.min_by_key(String::len)?;
    zip.by_name(&name).ok()?.take(1 << 20).read_to_end(&mut contents).ok()?;
    Some(contents)
}

/// What would be lost if a pack of the `kept` files replaced this zip.
pub(super) fn loss(path: &Path, kept: &BTreeSet<String>) -> Option<String> {
    let Some(mut zip) = open(path) else { return Some("is a zip that cannot be read".into()) };
    if let Some(name) = names(&zip).find(|name| !kept.contains(name)) {
        return Some(format!("has {}, which this pack does not", fit(&name, 60)));
    }
    // Our zips have no dates, so that the same files always give the same bytes.
    let count = zip.len();
    let is_ours = |index| {
        zip.by_index_raw(index).is_ok_and(|it| it.last_modified() == Some(DateTime::default()))
    };
    (!(0..count).all(is_ours)).then(|| "is a zip that dotdash did not make".into())
}

fn open(path: &Path) -> Option<Zip> {
    Zip::new(Box::new(BufReader::new(File::open(path).ok()?))).ok()
}

fn names(zip: &Zip) -> impl Iterator<Item = String> {
    (0..zip.len()).filter_map(|index| Some(zip.name_for_index(index)?.ok()?.into()))
}

pub(super) fn unpack(bytes: Vec<u8>, path: &Path) -> Result<Archive> {
    ensure!(bytes.len() <= MAX_BYTES, "it is larger than the limit of 64 MiB");
    let mut zip = Zip::new(Box::new(Cursor::new(bytes))).context("the zip is damaged")?;
    ensure!(zip.len() <= MAX_FILES, "it has more than the limit of 4,000 files");
    let mut names = Vec::new();
    for index in 0..zip.len() {
        let name = zip.name_for_index(index).context("the zip is damaged")??.replace('\\', "/");
        let is_inside = !name.starts_with('/')
            && name.get(1..2) != Some(":")
            && name.split('/').all(|part| part != "..");
        ensure!(is_inside, "the path `{name}` in it leads outside the pack");
        let path: PathBuf = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        if !name.ends_with('/') && !files::has_extension(&path, &MEDIA_EXTENSIONS) {
            let is_needed =
                files::has_extension(&path, &NEEDED_EXTENSIONS) && !path.iter().any(is_junk);
            names.push((index, path, is_needed));
        }
    }
    names.sort_by_key(|name| !name.2);

    let needed = || names.iter().filter(|name| name.2).map(|name| &name.1);
    let mut top =
        needed().next().and_then(|first| first.parent()).unwrap_or(Path::new("")).to_owned();
    while !needed().all(|name| name.starts_with(&top)) && top.pop() {}
    let root: PathBuf = normalize(path).join(PathBuf::from_iter(top.iter().map(|_| "..")));

    let (mut archive, mut budget) = (Archive::new(), MAX_BYTES as u64);
    for (index, name, is_needed) in &names {
        let limit = if *is_needed { budget } else { budget.min(MAX_OTHER_BYTES) };
        match inflate(&mut zip, *index, limit) {
            Ok(contents) => {
                budget -= contents.len() as u64;
                let key = name.strip_prefix(&top).map_or(root.join(name), |name| path.join(name));
                archive.insert(normalize(&key), contents.into());
            }
            Err(error) if *is_needed => {
                return Err(error.context(format!("cannot unpack {}", name.display())));
            }
            // A failed attempt still counts against the budget.
            Err(_) => budget = budget.saturating_sub(MAX_OTHER_BYTES / 8),
        }
    }
    Ok(archive)
}

fn inflate(zip: &mut Zip, index: usize, limit: u64) -> Result<Vec<u8>> {
    let method = zip.by_index_raw(index)?.compression();
    let name =
        UNSUPPORTED_METHODS.iter().find(|it| it.0 == method).map_or("a rare method", |it| it.1);
    ensure!(
        [Method::STORE, Method::DEFLATE].contains(&method),
        "it is compressed with {name}; make the zip again with deflate, or with `dotdash pack`"
    );
    let (file, mut contents) = (zip.by_index(index)?, Vec::new());
    let too_large = "unpacked, the zip is larger than the limit of 64 MiB";
    ensure!(file.size() <= limit, too_large);
    // The declared size may be false.
    file.take(limit + 1).read_to_end(&mut contents)?;
    ensure!(contents.len() as u64 <= limit, too_large);
    Ok(contents)
}

/// The same files always give the same bytes.
pub fn write(files: &BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>> {
    let size: usize = files.values().map(Vec::len).sum();
    let fits = files.len() <= MAX_FILES && size <= MAX_BYTES;
    ensure!(fits, "the pack is beyond the limit of 4,000 files and 64 MiB");
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_method(Method::DEFLATE))?;
        zip.write_all(contents)?;
    }
    Ok(zip.finish()?.into_inner())
}
