use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::app::import::{self, Mapping, Override, Project, Scale, slug};
use crate::app::output::{print_line, print_message, quoted};
use crate::app::store::MANIFEST;
use crate::app::store::{FileSource, OutputFile, Overwrite, Pack, files};
use crate::level::suggest;

/// All levels are held in memory until each is known to be good.
const MAX_OUTPUT: usize = 256 << 20;

#[derive(clap::Args)]
pub struct Import {
    /// A map from Tiled (.tmx, .tmj) or a project from LDtk (.ldtk)
    pub file: PathBuf,
    /// NAME.toml for one level, or else a folder for a pack
    #[arg(short, long, value_name = "PATH")]
    pub output: PathBuf,
    /// Replace a file that would otherwise be spared
    #[arg(long)]
    pub force: bool,
    /// Take only this level of a project
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Make one level of the connected rooms of an LDtk world; --level names the first
    #[arg(long)]
    pub join: bool,
    /// Make each tile this many of ours wide: 0.25, 0.5, or 1 to 8
    #[arg(long, value_name = "N")]
    pub scale: Option<Scale>,
    /// Say what a layer, tile, value, class or entity becomes: a letter, a kind of object, none, or auto
    #[arg(long = "as", value_name = "NAME=TILE")]
    pub overrides: Vec<Override>,
}

pub fn import(
    Import { file, output, force, level, join, scale, overrides }: Import,
) -> Result<bool> {
    let read =
        |path: &Path| files::read(path, import::MAX_BYTES).with_context(files::cannot_read(path));
    let source = file.display();
    let failure = || format!("cannot import {source}");
    let title = file.file_stem().unwrap_or_default().to_string_lossy();
    let project = Project::parse(&read(&file)?, &title).with_context(failure)?;
    let mut names = project.levels.clone();
    let is_wanted =
        |&index: &usize| level.as_ref().is_none_or(|wanted| slug(wanted) == slug(&names[index]));
    let mut chosen: Vec<_> = (0..names.len()).filter(is_wanted).collect();
    let [is_one_file, is_zip] = ["toml", "zip"].map(|it| files::has_extension(&output, &[it]));
    ensure!(!is_zip, "import into a folder, and then make a zip of it with `dotdash pack`");
    let known = names.iter().map(String::as_str);
    match (chosen.len(), &level) {
        (0, Some(wanted)) => bail!("{}", suggest("level", wanted, known)),
        (0, None) => bail!("{source} has no levels"),
        (2.., _) if is_one_file && !join => {
            let names = names.join(", ");
            bail!(
                "{source} has several levels; name a folder, --join them, or choose one with --level: {names}"
            )
        }
        _ => {}
    }

    if join {
        chosen.truncate(1);
        names[chosen[0]] = title.to_string();
    }

    let (mut mapping, mut results, mut bytes) = (Mapping::new(overrides, scale), Vec::new(), 0);
    let mut inputs = vec![file.clone()];
    let mut read_beside = |path: &Path| {
        let path = file.with_file_name(path);
        let path = FileSource::Disk.find(&path).unwrap_or(path);
        ensure!(!path.exists() || path.is_file(), "{} is not a file", path.display());
        inputs.push(path.clone());
        read(&path)
    };
    for &index in &chosen {
        let text = match join {
            true => project.join(level.is_some().then_some(index), &mut mapping, &mut read_beside),
            false => project.convert(index, &mut mapping, &mut read_beside),
        };
        let text = text.with_context(failure)?;
        bytes += text.len();
        ensure!(
            bytes <= MAX_OUTPUT,
            "the levels of {source} come to more than the limit of 256 MiB"
        );
        let path =
            if is_one_file { output.clone() } else { output.join(slug(&names[index]) + ".toml") };
        results.push((path, text, mapping.take_report()));
    }
    if let Some(name) = mapping.unused() {
        bail!("nothing in {source} is called `{name}`; without that --as, the names are listed");
    }
    // A pack that is there already keeps its name and its order.
    let is_new = || {
        !output.join(MANIFEST).exists()
            && !Pack::open(&output)
                .is_ok_and(|pack| pack.all_levels().any(|it| it.editable_path().is_some()))
    };
    if !is_one_file && is_new() {
        let line = |&index: &usize| format!("    \"{}.toml\",\n", slug(&names[index]));
        let listed: String = chosen.iter().map(line).collect();
        let title = import::toml_string(&title.replace('_', " "));
        let text = format!("format = 1\ntitle = {title}\nlevels = [\n{listed}]\n");
        results.push((output.join(MANIFEST), text, Vec::new()));
    }

    if !is_one_file {
        std::fs::create_dir_all(&output)
            .with_context(|| format!("cannot make {}", output.display()))?;
    }
    let targets = results
        .iter()
        .map(|(path, ..)| OutputFile::from_argument(path, Overwrite::Nothing, force, &inputs));
    for (target, (_, text, _)) in targets.collect::<Result<Vec<_>>>()?.iter().zip(&results) {
        target.write(text.as_bytes())?;
    }
    for (path, _, notes) in &results {
        print_line(&path.display().to_string())?;
        notes.iter().try_for_each(|line| print_line(line))?;
    }
    let path = quoted(&output);
    print_message(&format!(
        "Play it with `dotdash play {path}`. `?` marks what was guessed or left out; `--as 'NAME=TILE'` changes it."
    ));
    Ok(true)
}
