//! A level that has not been read yet.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};

use super::broken_file::BrokenFile;
use super::files;
use super::inherited::Inherited;
use super::source::FileSource;
use super::watch::Watch;
use crate::app::document;
use crate::app::file_type::{self, FileType};
use crate::app::import::{self, Mapping, Project};
use crate::level::{AttachedFile, Attachment, Defaults, Level, LevelError, Problem};
use crate::replay::{self, Run};
use crate::util::encoding::decode;

#[derive(Clone, Debug)]
pub struct LevelEntry {
    source: FileSource,
    pub(super) file: PathBuf,
    /// The level's name in a project of several levels.
    room: Option<String>,
    /// The project, parsed once for all its levels, with its file as it was then; and this level's
    /// place in it.
    pub(super) project: Option<(Arc<(Project, Watch)>, usize)>,
    /// What the level takes from its pack, read once for all the levels of a folder.
    pub(super) inherited: Option<Arc<(Inherited, Watch)>>,
    /// For a B-side, how many of its world's coins open it.
    pub coins_to_open: Option<u32>,
    /// The fingerprints of earlier versions of the level.
    pub(super) former_fingerprints: Vec<u64>,
    /// The folder of the level's pack, if any.
    pub(super) pack: Option<Arc<Path>>,
    /// Whether the command line named a pipe. A file that later becomes a pipe is refused.
    is_pipe: bool,
}

impl PartialEq for LevelEntry {
    fn eq(&self, other: &Self) -> bool {
        (&self.file, &self.room) == (&other.file, &other.room)
    }
}

impl LevelEntry {
    pub(super) fn new(source: &FileSource, file: PathBuf, room: Option<String>) -> Self {
        Self {
            source: source.clone(),
            file,
            room,
            project: None,
            inherited: None,
            coins_to_open: None,
            former_fingerprints: Vec::new(),
            pack: None,
            is_pipe: false,
        }
    }

    pub fn on_disk(path: &Path) -> Self {
        let is_pipe = path.exists() && !path.is_file();
        Self { is_pipe, ..Self::new(&FileSource::Disk, path.into(), None) }
    }

    /// A level that is in no file.
    pub fn from_text(name: &str, text: String) -> Self {
        let file = PathBuf::from(format!("{name}.toml"));
        let files = [(file.clone(), text.into_bytes().into())];
        Self::new(&FileSource::Memory(Arc::new(files.into())), file, None)
    }

    pub fn stem(&self) -> String {
        let file_stem = || self.file.file_stem().unwrap_or_default().to_string_lossy().into();
        self.room.clone().unwrap_or_else(file_stem)
    }

    /// The level's name in messages and on the command line.
    pub fn label(&self) -> String {
        match (&self.room, &self.source) {
            (Some(room), _) => self.file.join(room).display().to_string(),
            (None, FileSource::Memory(_)) if self.file.components().count() == 1 => self.stem(),
            (None, _) => self.file.display().to_string(),
        }
    }

    /// The level's file, if on disk.
    pub fn path(&self) -> Option<&Path> {
        matches!(self.source, FileSource::Disk).then_some(&self.file)
    }

    /// The level's file, if the editor can change it.
    pub fn editable_path(&self) -> Option<&Path> {
        self.path().filter(|path| !files::guess_type(path).is_ok_and(FileType::is_importable))
    }

    /// The start of a name like `2-5-lasers` or `2-b1-lasers`.
    pub fn number(&self) -> Option<String> {
        let stem = self.stem();
        match *stem.as_bytes() {
            [b'1'..=b'9', b'-', b'1'..=b'9', b'-', ..] => Some(stem[..3].into()),
            [b'1'..=b'9', b'-', b'b', b'1'..=b'9', b'-', ..] => Some(stem[..4].into()),
            _ => None,
        }
    }

    /// The stem without its number.
    pub fn short_name(&self) -> String {
        self.stem().split_off(self.number().map_or(0, |number| number.len() + 1)).to_lowercase()
    }

    /// The level's text. A Tiled or LDtk map is converted first.
    pub fn contents(&self) -> Result<Vec<u8>> {
        Ok(self.read(&Defaults::default(), &mut Watch::default())?.0)
    }

    /// What the level takes from the `pack.toml` in its folder or above.
    pub fn inherited(&self, watch: &mut Watch) -> Result<Inherited, BrokenFile> {
        match self.inherited.as_ref().filter(|known| watch.adopt(&known.1)) {
            Some(known) => Ok(known.0.clone()),
            None => Inherited::find(&self.source, &self.file, watch),
        }
    }

    /// The lines that the level's pack shows before it.
    pub fn story(&self) -> Vec<String> {
        let is_first = self.project.as_ref().is_none_or(|project| project.1 == 0);
        let inherited = self.inherited(&mut Watch::default()).ok().filter(|_| is_first);
        inherited.and_then(|it| it.story_of(&self.source, &self.file)).unwrap_or_default()
    }

    /// Reads the file as a level, or failing that as a map to import. Gives the level's text too.
    fn read(
        &self,
        defaults: &Defaults,
        watch: &mut Watch,
    ) -> Result<(Vec<u8>, Result<Level, LevelError>)> {
        if let Some((shared, index)) = self.project.as_ref().filter(|it| watch.adopt(&it.0.1)) {
            return self.convert(&shared.0, *index, defaults, watch);
        }
        let bytes = match self.is_pipe {
            true => files::read(&self.file, import::MAX_BYTES),
            false => self.source.read(&self.file, import::MAX_BYTES, watch),
        };
        let bytes = bytes.with_context(files::cannot_read(&self.file))?;
        let problems = match Level::parse_with(&bytes, &self.stem(), defaults) {
            Ok(level) => return Ok((bytes, Ok(level))),
            Err(problems) => problems,
        };
        let project = match Project::parse(&bytes, &self.stem()) {
            Err(_) if !FileType::guess(&bytes).is_importable() => {
                return Ok((bytes, Err(problems)));
            }
            project => project.with_context(|| self.cannot_import())?,
        };
        let is_own = |name: &String| self.room.as_ref().is_none_or(|room| room == name);
        self.convert(
            &project,
            project.levels.iter().position(is_own).unwrap_or(usize::MAX),
            defaults,
            watch,
        )
    }

    fn cannot_import(&self) -> String {
        format!("cannot import {}", self.label())
    }

    /// What the import guessed or dropped is among the level's warnings.
    fn convert(
        &self,
        project: &Project,
        index: usize,
        defaults: &Defaults,
        watch: &mut Watch,
    ) -> Result<(Vec<u8>, Result<Level, LevelError>)> {
        let mut mapping = Mapping::default();
        let text = project.convert(index, &mut mapping, &mut |path| {
            let path = self.file.with_file_name(path);
            self.source
                .read(&path, import::MAX_BYTES, watch)
                .with_context(files::cannot_read(&path))
        });
        let text = text.with_context(|| self.cannot_import())?;
        let level = Level::parse_with(text.as_bytes(), &self.stem(), defaults).map(|mut level| {
            level
                .warnings
                .splice(..0, mapping.take_warnings().iter().map(|it| Problem::at("", 0, it)));
            level
        });
        Ok((text.into_bytes(), level))
    }

    /// The file on disk that holds the level, which may be a zip.
    pub fn container(&self) -> Option<PathBuf> {
        self.file.ancestors().find(|path| path.is_file()).map(PathBuf::from)
    }

    /// The level, and every file on disk that went into it.
    pub fn load_with_inputs(&self) -> Result<(Level, Vec<PathBuf>)> {
        let mut watch = Watch::default();
        Ok((self.load_watched(&mut watch)?, watch.paths().chain(self.container()).collect()))
    }

    pub fn load(&self) -> Result<Level> {
        self.load_watched(&mut Watch::default())
    }

    /// Every file that goes into the level is read through `watch`.
    pub fn load_watched(&self, watch: &mut Watch) -> Result<Level> {
        let inherited = self.inherited(watch)?;
        let (bytes, level) = self.read(&inherited.defaults, watch)?;
        let mut level = level.map_err(|mut problems| {
            let file = self.label();
            if self.is_outside_pack(&self.file) && !document::has_map(&decode(&bytes)) {
                return anyhow!("{file} leads outside the pack, to something that is no level");
            }
            file_type::add_hint(&bytes, &mut problems);
            BrokenFile { file, problems }.into()
        })?;
        level.former_fingerprints.clone_from(&self.former_fingerprints);
        for file in level.attached_files.clone() {
            self.attach(&file, &mut level, &inherited, watch)?;
        }
        Ok(level)
    }

    /// Loads a theme or a tune that the level or its pack names.
    pub fn attach(
        &self,
        file: &AttachedFile,
        level: &mut Level,
        inherited: &Inherited,
        watch: &mut Watch,
    ) -> Result<(), BrokenFile> {
        let named_in = if file.at.is_some() { &self.file } else { &inherited.manifest };
        let (path, noun) = (named_in.with_file_name(&file.name), file.kind.noun());
        let path = self.source.find(&path).unwrap_or(path);
        let fail = |level: &Level, message: String| {
            let (text, at) = file.at.map_or(inherited.place_of(file.kind), |at| (&level.text, at));
            BrokenFile::new(named_in, vec![Problem::at(text, at, &message)])
        };
        let contents = self.source.read(&path, Attachment::MAX_BYTES, watch).map_err(|error| {
            fail(level, format!("cannot read the {noun} {}: {error}", path.display()))
        })?;
        level.attach(file.kind, &contents).map_err(|errors| {
            let folder = self.pack.as_deref().unwrap_or(files::parent(named_in));
            let is_outside = self.path().is_some() && files::is_outside(&path, folder);
            match is_outside && FileType::guess(&contents).attachment() != Some(file.kind) {
                true => fail(level, format!("{} is no {noun}", path.display())),
                false => BrokenFile::new(&path, errors),
            }
        })
    }

    /// Whether a file lies outside its pack. A stranger's pack may point at any file, so errors
    /// quote an outside file only if it is of the expected type.
    pub fn is_outside_pack(&self, path: &Path) -> bool {
        self.path().is_some()
            && self.pack.as_ref().is_some_and(|pack| files::is_outside(path, pack))
    }

    /// Where the level's proof is, or would be.
    pub fn proof_path(&self) -> PathBuf {
        let room = self.room.as_ref().map(|room| import::slug(room) + ".").unwrap_or_default();
        let [lowercase, others @ ..] =
            ["run", "RUN", "Run"].map(|run| self.file.with_extension(room.clone() + run));
        let stands_in = |path: &PathBuf| !self.source.has(&lowercase) && self.source.has(path);
        others.into_iter().find(stands_in).unwrap_or(lowercase)
    }

    pub fn proof(&self) -> Option<Result<Run>> {
        let path = Some(self.proof_path()).filter(|path| self.source.has(path))?;
        Some(match self.source {
            FileSource::Disk if self.is_outside_pack(&path) => files::try_read_run(&path)
                .context("it leads outside the pack, to something that is no run"),
            FileSource::Disk => files::read_run(&path),
            FileSource::Memory(_) => {
                let bytes = self.source.read(&path, replay::MAX_BYTES, &mut Watch::default());
                bytes.map_err(Into::into).and_then(|bytes| Ok(Run::parse(bytes)?))
            }
        })
    }
}
