//! Levels that belong together: a folder, a zip, or another editor's project.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::broken_file::BrokenFile;
use super::entry::LevelEntry;
use super::files::has_extension;
use super::manifest::{MANIFEST, Manifest, ManifestLevel};
use super::source::{FileSource, MAX_DEPTH, normalize};
use super::watch::Watch;
use super::{archive, files};
use crate::app::document;
use crate::app::file_type::FileType;
use crate::app::import::{self, Project};
use crate::level::{self, Level, Problem};
use crate::util::encoding::decode;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pack {
    pub title: String,
    pub author: Option<String>,
    pub ending: Option<String>,
    pub credits: Vec<String>,
    /// The level that the hero walks through at the end.
    pub finale: Option<LevelEntry>,
    pub worlds: Vec<World>,
    /// The path of `pack.toml`, if there is one.
    pub manifest: Option<PathBuf>,
    /// Levels in the folder that the manifest does not list.
    pub unlisted: Vec<LevelEntry>,
    /// Tiled and LDtk maps that are not played, since the levels may have been imported from them.
    pub source_maps: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    /// `None` for a plain list of levels.
    pub name: Option<String>,
    pub levels: Vec<LevelEntry>,
}

impl Pack {
    pub fn from_levels(title: &str, levels: Vec<LevelEntry>) -> Self {
        Self { title: title.into(), worlds: vec![World { name: None, levels }], ..Self::default() }
    }

    /// Whether a path leads to several levels, and not to one.
    pub fn is_at(path: &Path) -> bool {
        // Only JSON is worth reading whole.
        let is_json = files::read_regular(path, 1024)
            .is_ok_and(|it| decode(&it).trim_start().starts_with('{'));
        let project =
            || Project::parse(&files::read_regular(path, import::MAX_BYTES).ok()?, "").ok();
        path.is_dir() || files::is_zip(path) || is_json && project().is_some_and(|it| it.is_ldtk())
    }

    pub fn open(path: &Path) -> Result<Self> {
        let (title, context) = (name_of(path), files::cannot_read(path));
        if path.is_dir() {
            Self::load(&FileSource::Disk, path, &title)
        } else if files::is_zip(path) {
            let source = FileSource::Memory(archive::read(path).with_context(context)?.into());
            Self::load(&source, &normalize(path), &title)
        } else {
            let levels = project_levels(&FileSource::Disk, path).with_context(context)?;
            Ok(Self::from_levels(&title, levels))
        }
    }

    /// The pack that a zip of these bytes would be.
    pub fn from_zip(bytes: Vec<u8>, path: &Path) -> Result<Self> {
        Self::load(&FileSource::Memory(archive::unpack(bytes, path)?.into()), &normalize(path), "")
    }

    /// A pack's title, found without reading its levels. `None` for a folder with no level files.
    pub fn title_at(path: &Path) -> Option<String> {
        let is_level = |name: &Path| has_extension(name, &["toml", "txt", "tmx", "tmj", "ldtk"]);
        let manifest = if path.is_dir() {
            FileSource::Disk.list(path, MAX_DEPTH).ok()?.iter().find(|name| is_level(name))?;
            text_of(&FileSource::Disk, &path.join(MANIFEST))
        } else {
            archive::peek_one(path, MANIFEST).map(|bytes| decode(&bytes)).unwrap_or_default()
        };
        let own = Manifest::parse(&manifest).ok().and_then(|manifest| manifest.title);
        Some(own.filter(|own| !own.trim().is_empty()).unwrap_or_else(|| name_of(path)))
    }

    pub(super) fn load(source: &FileSource, folder: &Path, title: &str) -> Result<Self> {
        Self::load_to_depth(MAX_DEPTH, source, folder, title)
    }

    /// Like `load`, searching at most `depth` folders down.
    pub(super) fn load_to_depth(
        depth: usize,
        source: &FileSource,
        folder: &Path,
        title: &str,
    ) -> Result<Self> {
        let path = source.find(&folder.join(MANIFEST)).unwrap_or(folder.join(MANIFEST));
        let (text, on_disk) = (text_of(source, &path), matches!(source, FileSource::Disk));
        let has_manifest = source.has(&path) && Manifest::is_manifest(&text);
        let manifest = match has_manifest.then(|| Manifest::parse(&text)).transpose() {
            Ok(manifest) => manifest.unwrap_or_default(),
            Err(_) if on_disk && files::is_outside(&path, folder) => {
                bail!("{} leads outside the pack, and has errors", path.display())
            }
            Err(errors) => bail!(BrokenFile::new(&path, errors)),
        };
        let Manifest { title: own_title, author, ending, credits, finale, worlds, .. } = manifest;
        let title = own_title.filter(|own| !own.trim().is_empty()).unwrap_or(title.into());
        let manifest = has_manifest.then(|| path.clone());
        let mut pack = Self { title, author, ending, credits, manifest, ..Self::default() };

        let (mut listed, mut errors) = (BTreeSet::new(), Vec::new());
        let mut open = |listing: &ManifestLevel| {
            entries(source, folder, listing, &mut listed).unwrap_or_else(|error| {
                if errors.len() < 20 {
                    errors.push(Problem::at(&text, listing.at, &format!("{error:#}")));
                }
                Vec::new()
            })
        };
        for world in worlds {
            let levels = Vec::from_iter(world.levels.iter().flat_map(&mut open));
            pack.worlds.extend((!levels.is_empty()).then_some(World { name: world.name, levels }));
        }
        pack.finale = finale.iter().flat_map(open).next();
        ensure!(errors.is_empty(), BrokenFile::new(&path, errors));

        // Among the user's loose levels any file counts, so that a broken level is still listed.
        let is_loose = |path: &Path| on_disk && !has_manifest && path.parent() == Some(folder);
        let paths = source.list(folder, depth).with_context(files::cannot_read(folder))?;
        for path in paths.into_iter().filter(|path| !listed.contains(&normalize(path))) {
            if has_extension(&path, &["tmx", "tmj", "ldtk"]) {
                pack.source_maps.push(path);
            } else if is_level(source, &path, is_loose(&path)) {
                pack.unlisted.push(LevelEntry::new(source, path, None));
            }
        }
        if pack.all_levels().next().is_none() {
            // A broken project reports its error when it is loaded as a level.
            let open = |path: PathBuf| {
                levels_in(source, &path).unwrap_or(vec![LevelEntry::new(source, path, None)])
            };
            pack.unlisted = pack.source_maps.drain(..).flat_map(open).collect();
        }
        let root = Arc::<Path>::from(folder);
        let entries =
            pack.worlds.iter_mut().flat_map(|world| &mut world.levels).chain(&mut pack.unlisted);
        let mut by_folder = BTreeMap::new();
        for entry in entries.chain(&mut pack.finale) {
            let known =
                by_folder.entry(files::parent(&entry.file).to_owned()).or_insert_with(|| {
                    let mut watch = Watch::default();
                    entry.inherited(&mut watch).ok().map(|inherited| Arc::new((inherited, watch)))
                });
            (entry.pack, entry.inherited) = (Some(Arc::clone(&root)), known.clone());
        }
        if pack.worlds.is_empty() {
            pack.worlds.push(World { name: None, levels: std::mem::take(&mut pack.unlisted) });
        }
        Ok(pack)
    }

    pub fn has_ending(&self) -> bool {
        self.ending.is_some() || self.finale.is_some() || !self.credits.is_empty()
    }

    /// Every level, B-sides and extras too.
    pub fn all_levels(&self) -> impl Iterator<Item = &LevelEntry> {
        self.worlds.iter().flat_map(|world| &world.levels).chain(&self.unlisted)
    }

    /// The levels that are played one after another.
    pub fn main_levels(&self) -> impl Iterator<Item = &LevelEntry> + Clone {
        let levels = self.worlds.iter().flat_map(|world| &world.levels);
        levels.filter(|entry| entry.coins_to_open.is_none())
    }
}

fn name_of(path: &Path) -> String {
    let canonical = std::fs::canonicalize(path).unwrap_or(path.into());
    let name = if path.is_dir() { canonical.file_name() } else { canonical.file_stem() };
    name.unwrap_or_default().to_string_lossy().into()
}

fn text_of(source: &FileSource, path: &Path) -> String {
    let bytes = match source {
        FileSource::Disk => files::read_regular(path, level::MAX_BYTES),
        FileSource::Memory(_) => source.read(path, level::MAX_BYTES, &mut Watch::default()),
    };
    decode(&bytes.unwrap_or_default())
}

/// The level that a pack lists, or all those of a project that it lists.
fn entries(
    source: &FileSource,
    folder: &Path,
    listing: &ManifestLevel,
    listed: &mut BTreeSet<PathBuf>,
) -> Result<Vec<LevelEntry>> {
    let (file, name) = (&listing.file, normalize(Path::new(&listing.file.replace('\\', "/"))));
    let is_inside = !name.has_root() && !name.starts_with("..") && !file.contains(':');
    ensure!(is_inside, "`{file}` leads outside the pack");
    let path = source.find(&folder.join(name)).filter(|path| source.has(path));
    let path = path.with_context(|| format!("the pack has no file `{file}`"))?;
    ensure!(listed.insert(normalize(&path)), "`{file}` is listed twice");
    let mut entries = levels_in(source, &path)?;
    for entry in &mut entries {
        (entry.coins_to_open, entry.former_fingerprints) =
            (listing.coins, listing.formerly.clone());
    }
    Ok(entries)
}

fn levels_in(source: &FileSource, path: &Path) -> Result<Vec<LevelEntry>> {
    match has_extension(path, &["ldtk"]) {
        true => project_levels(source, path),
        false => Ok(vec![LevelEntry::new(source, path.into(), None)]),
    }
}

fn project_levels(source: &FileSource, path: &Path) -> Result<Vec<LevelEntry>> {
    let mut watch = Watch::default();
    let bytes = source.read(path, import::MAX_BYTES, &mut watch)?;
    let project = Arc::new((Project::parse(&bytes, &name_of(path))?, watch));
    let entry = |(index, name): (_, &String)| {
        let mut entry = LevelEntry::new(source, path.into(), Some(name.clone()));
        entry.project = Some((Arc::clone(&project), index));
        entry
    };
    Ok(project.0.levels.iter().enumerate().map(entry).collect())
}

fn is_level(source: &FileSource, path: &Path, is_loose: bool) -> bool {
    if !has_extension(path, &["toml", "txt"]) {
        return false;
    }
    let text = text_of(source, path);
    let may_be_broken = || match FileType::guess(text.as_bytes()) {
        FileType::Theme | FileType::Tune => false,
        FileType::Prose => has_extension(path, &["toml"]),
        _ => true,
    };
    document::has_map(&text) || Level::parse(&text, "").is_ok() || (is_loose && may_be_broken())
}
