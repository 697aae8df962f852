use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::app::import::{self, Guide, Override, Project, slug};
use crate::app::output::{print_line, print_message, quoted};
use crate::app::store::pack::MANIFEST;
use crate::app::store::{OutputFile, Overwrite, Pack, files};
use crate::level::suggest;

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
    /// Say what a layer, value, class or entity becomes: a letter, a kind of object, or none
    #[arg(long = "as", value_name = "NAME=TILE")]
    pub overrides: Vec<Override>,
}

pub fn import(Import { file, output, force, level, overrides }: Import) -> Result<bool> {
    let read = |path: &Path| {
        files::read(path, import::MAX_BYTES)
            .with_context(|| format!("cannot read {}", path.display()))
    };
    let (failure, title) = (
        || format!("cannot import {}", file.display()),
        file.file_stem().unwrap_or_default().to_string_lossy(),
    );
    let project = Project::parse(&read(&file)?, &title).with_context(failure)?;
    let names = project.levels();
    let is_wanted =
        |&index: &usize| level.as_ref().is_none_or(|wanted| slug(wanted) == slug(&names[index]));
    let chosen: Vec<_> = (0..names.len()).filter(is_wanted).collect();
    let is_one_file = files::has_extension(&output, &["toml"]);
    ensure!(
        !files::has_extension(&output, &["zip"]),
        "import into a folder, and then make a zip of it with `dotdash pack`"
    );
    match (chosen.len(), &level) {
        (0, Some(wanted)) => {
            bail!("{}", suggest("level", wanted, names.iter().map(String::as_str)))
        }
        (0, None) => bail!("{} has no levels", file.display()),
        (2.., _) if is_one_file => {
            bail!(
                "{} has several levels; name a folder, or choose one with --level: {}",
                file.display(),
                names.join(", ")
            )
        }
        _ => {}
    }

    let (mut guide, mut results) = (Guide::new(overrides), Vec::new());
    let mut inputs = vec![file.clone()];
    let mut beside = |path: &Path| {
        let path = file.with_file_name(path);
        ensure!(!path.exists() || path.is_file(), "{} is not a file", path.display());
        inputs.push(path.clone());
        read(&path)
    };
    for &index in &chosen {
        let text = project.convert(index, &mut guide, &mut beside).with_context(failure)?;
        let path =
            if is_one_file { output.clone() } else { output.join(slug(&names[index]) + ".toml") };
        results.push((path, text, guide.take_account()));
    }
    if let Some(name) = guide.unused() {
        bail!(
            "nothing in {} is called `{name}`; without that --as, the names are listed",
            file.display()
        );
    }
    // A pack that is there already keeps its name and its order.
    let is_new = || {
        !output.join(MANIFEST).exists()
            && !Pack::open(&output).is_ok_and(|pack| pack.all().any(|it| it.editable().is_some()))
    };
    if !is_one_file && is_new() {
        let listed: String = chosen
            .iter()
            .map(|&index| format!("    \"{}.toml\",\n", slug(&names[index])))
            .collect();
        let text = format!(
            "format = 1\ntitle = {}\nlevels = [\n{listed}]\n",
            toml_edit::Value::from(title.replace('_', " "))
        );
        results.push((output.join(MANIFEST), text, Vec::new()));
    }

    if !is_one_file {
        std::fs::create_dir_all(&output)
            .with_context(|| format!("cannot make {}", output.display()))?;
    }
    let targets = results
        .iter()
        .map(|(path, ..)| OutputFile::named(path, Overwrite::Nothing, force, &inputs));
    for (target, (_, text, _)) in targets.collect::<Result<Vec<_>>>()?.iter().zip(&results) {
        target.write(text.as_bytes())?;
    }
    for (path, _, account) in &results {
        print_line(&path.display().to_string())?;
        account.iter().try_for_each(|line| print_line(&format!("  {line}")))?;
    }
    print_message(&format!(
        "Play it with `dotdash play {}`. `--as 'NAME=TILE'` changes a guess.",
        quoted(&output)
    ));
    Ok(true)
}
