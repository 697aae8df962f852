//! Where levels come from: the binary, the checkout, and the user's folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, bail};

use super::entry::LevelEntry;
use super::pack::Pack;
use super::source::{FileSource, MAX_DEPTH, is_junk, normalize};
use super::watch::{FileStamp, Watch};
use super::{Home, OutputFile, Overwrite, archive, files, standalone_text};
use crate::level::{Level, suggest};
use crate::replay::{self, Run};

pub type FileStamps = Vec<(Option<FileStamp>, PathBuf)>;

pub const STARTER: &str = include_str!("starter.toml");

static BUILT_IN: LazyLock<Pack> = LazyLock::new(|| {
    let files: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));
    let files = files.iter().map(|&(name, contents)| (name.into(), contents.into())).collect();
    Pack::load(&FileSource::Memory(Arc::new(files)), Path::new(""), "").unwrap_or_default()
});

/// The pack that comes with the game: in a checkout, the files as they are now.
pub fn campaign(home: &Home) -> Pack {
    let files = home.checkout.as_deref().and_then(|folder| Pack::open(folder).ok());
    files.filter(|pack| pack.all_levels().next().is_some()).unwrap_or_else(|| BUILT_IN.clone())
}

/// The levels in the user's folder that belong to no pack.
pub fn loose_levels(home: &Home) -> Vec<LevelEntry> {
    let Some(folder) = home.levels() else { return Vec::new() };
    let all = Pack::load_to_depth(0, &FileSource::Disk, &folder, "").unwrap_or_default();
    let is_loose = |path: &Path| path.parent() == Some(&folder) && !Pack::is_at(path);
    let entries = all
        .all_levels()
        .cloned()
        .chain(all.source_maps.iter().map(|path| LevelEntry::on_disk(path)));
    entries.filter(|entry| entry.path().is_some_and(is_loose)).collect()
}

/// Where the packs in the user's folder are, and after them the one from the command line.
pub fn user_packs(home: &Home) -> Vec<PathBuf> {
    let listing =
        home.levels().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    let mut paths: Vec<_> =
        listing.filter(|it| !is_junk(&it.file_name())).map(|it| it.path()).collect();
    paths.retain(|path| Pack::is_at(path));
    paths.sort();
    if let Some(extra) = &home.extra_pack {
        paths.retain(|path| !files::is_same_file(path, extra));
        paths.push(extra.clone());
    }
    paths
}

/// A file, or a folder and the files in it, with their stamps.
pub fn file_stamps(path: &Path, is_deep: bool) -> FileStamps {
    let below =
        FileSource::Disk.list(path, if is_deep { MAX_DEPTH } else { 0 }).unwrap_or_default();
    let stamp = |path: PathBuf| (FileStamp::of(&path), path);
    [path.to_owned()].into_iter().chain(below).map(stamp).collect()
}

/// The proof of a built-in level. `number` wraps around.
pub fn demo(number: usize) -> Option<Run> {
    BUILT_IN.main_levels().cycle().nth(number)?.proof()?.ok()
}

/// A level by its path or its name. A zip or a project counts as a folder in the path.
pub fn find(home: &Home, wanted: &Path) -> Result<LevelEntry> {
    if files::is_zip(wanted) {
        let (pack, zip) = (Pack::open(wanted)?, wanted.display());
        return match Vec::from_iter(pack.all_levels())[..] {
            [] => bail!("{zip} is a zip archive with no level in it"),
            [only] => Ok(only.clone()),
            [first, ..] => bail!("{zip} is a pack; name a level in it, as in {}", first.label()),
        };
    } else if wanted.exists() && !wanted.is_dir() {
        return Ok(LevelEntry::on_disk(wanted));
    }
    let canonical = |name: &str| name.to_lowercase().replace([' ', '_'], "-");
    let pack = wanted.ancestors().find(|path| path.is_file() && Pack::is_at(path));
    let (name, known): (_, Vec<_>) = match pack.map(Pack::open).transpose()? {
        Some(pack) => {
            (wanted.file_stem().unwrap_or_default(), pack.all_levels().cloned().collect())
        }
        None => (
            wanted.as_os_str(),
            campaign(home).all_levels().cloned().chain(loose_levels(home)).collect(),
        ),
    };
    let name = canonical(&name.to_string_lossy());
    let has_name = |entry: &&LevelEntry| {
        let names = [Some(entry.stem()), Some(entry.short_name()), entry.number()];
        names.iter().flatten().any(|own| canonical(own) == name)
    };
    let by_label = known.iter().find(|entry| Path::new(&entry.label()) == wanted);
    match by_label.or(known.iter().find(has_name)) {
        Some(entry) => Ok(entry.clone()),
        None if wanted.is_dir() => bail!("{} is a folder; name a level in it", wanted.display()),
        None if wanted.extension().is_some() || wanted.components().count() > 1 => {
            bail!("cannot read {}: there is no such file", wanted.display())
        }
        None if name.starts_with(char::is_numeric) => {
            let numbers: Vec<_> = known.iter().filter_map(LevelEntry::number).collect();
            bail!("unknown level `{name}`; there are {}", numbers.join(", "))
        }
        None => {
            let names: Vec<_> = known.iter().map(LevelEntry::short_name).collect();
            bail!("{}", suggest("level", &name, names.iter().map(String::as_str)))
        }
    }
}

/// A run by its path, which may lead into a zip.
pub fn read_run(path: &Path) -> Result<Run> {
    let Some(zip) = path.ancestors().skip(1).find(|path| files::is_zip(path)) else {
        return files::read_run(path);
    };
    let archive = archive::read(zip).with_context(files::cannot_read(path))?;
    read_run_from(&FileSource::Memory(archive.into()), path)
}

fn read_run_from(source: &FileSource, path: &Path) -> Result<Run> {
    let bytes = source.read(path, replay::MAX_BYTES, &mut Watch::default());
    let run = bytes.map_err(anyhow::Error::from).and_then(|bytes| Ok(Run::parse(bytes)?));
    run.with_context(files::cannot_read(path))
}

/// The run in a file, or those in a folder or a zip in the order of their names.
pub fn read_runs(path: &Path) -> Result<Vec<Run>> {
    let source = match (path.is_dir(), files::is_zip(path)) {
        (true, _) => FileSource::Disk,
        (_, true) => {
            FileSource::Memory(archive::read(path).with_context(files::cannot_read(path))?.into())
        }
        _ => return Ok(vec![read_run(path)?]),
    };
    let folder = if path.is_dir() { path.into() } else { normalize(path) };
    let paths = source.list(&folder, MAX_DEPTH).with_context(files::cannot_read(path))?;
    let runs = paths.iter().filter(|path| files::has_extension(path, &["run"]));
    runs.map(|path| read_run_from(&source, path)).collect()
}

/// A path in the user's folder that is not taken yet.
pub fn unused_level_path(home: &Home, stem: &str) -> Result<PathBuf> {
    let folder = home.levels().context("there is no folder for your levels; set DOTDASH_HOME")?;
    Ok(files::unused_name(&folder.join(format!("{stem}.toml"))))
}

/// The same in the folder of saved runs.
pub fn unused_run_path(home: &Home, name: &str) -> Result<PathBuf> {
    let folder = home.data.as_ref().context("there is no folder to save in; set DOTDASH_HOME")?;
    Ok(files::unused_name(&folder.join("runs").join(name)))
}

/// Writes a level to a new file, and beside it the files that it names. `contents` is its own file's
/// bytes, which are kept as they are if the level takes nothing from a pack.
pub fn write_copy(path: &Path, contents: &[u8], level: &Level) -> Result<()> {
    let text = standalone_text(level);
    let contents = if text == level.text { contents } else { text.as_bytes() };
    OutputFile::new(path, Overwrite::Nothing)?.write(contents)?;
    for file in &level.attached_files {
        let Some(text) = level.attached_text(file.kind) else { continue };
        let beside = path.with_file_name(&file.name);
        if !file.name.contains("..") && !beside.exists() {
            OutputFile::with_folder(&beside, Overwrite::Nothing)?.write(text.as_bytes())?;
        }
    }
    Ok(())
}

/// A copy of a level in the user's folder. An unchanged copy that is there already will do.
pub fn copy_for_user(home: &Home, stem: &str, level: &Level) -> Result<PathBuf> {
    let path = unused_level_path(home, stem)?;
    let first = path.with_file_name(format!("{stem}.toml"));
    let text = standalone_text(level);
    if files::read_regular(&first, text.len()).is_ok_and(|it| it == text.as_bytes()) {
        return Ok(first);
    }
    fs::create_dir_all(files::parent(&path))
        .with_context(|| format!("cannot make {}", path.display()))?;
    write_copy(&path, level.text.as_bytes(), level).map(|()| path)
}
