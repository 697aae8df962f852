use std::path::Path;

use anyhow::{Result, ensure};

use crate::app::output::{print_message, quoted};
use crate::app::store::{Home, OutputFile, Overwrite, library};

macro_rules! starter_pack {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("starter_pack/", $name)))),+] };
}

const STARTER_PACK: [(&str, &str); 6] = starter_pack![
    "pack.toml",
    "art.toml",
    "tune.mml",
    "1-landing.toml",
    "2-dust-storm.toml",
    "3-the-digger.toml"
];

pub fn new(home: &Home, path: &Path, from: Option<&Path>) -> Result<bool> {
    match from.map(|level| library::find(home, level)).transpose()? {
        Some(entry) => {
            let level = entry.load()?;
            // A pipe cannot be read twice.
            let is_pipe = entry.path().is_some_and(|path| !path.is_file());
            let contents = if is_pipe { level.text.clone().into() } else { entry.contents()? };
            library::write_copy(path, &contents, &level)?;
        }
        None => OutputFile::new(path, Overwrite::Nothing)?.write(library::STARTER.as_bytes())?,
    }
    let (file, proof) = (quoted(path), quoted(&path.with_extension("run")));
    print_steps(
        &file,
        [
            (format!("dotdash play {file}"), "play it; it reloads whenever you save"),
            (format!("dotdash edit {file}"), "or change it in the level editor"),
            (format!("dotdash solve {file} -o {proof}"), "prove that it can be finished"),
        ],
    );
    Ok(true)
}

pub fn new_pack(path: &Path) -> Result<bool> {
    let is_taken = path.exists() && !path.read_dir().is_ok_and(|mut files| files.next().is_none());
    ensure!(
        !is_taken,
        "{} is there already, so it is left alone; choose another name",
        path.display()
    );
    for (name, text) in STARTER_PACK {
        OutputFile::with_folder(&path.join(name), Overwrite::Nothing)?.write(text.as_bytes())?;
    }
    let (folder, zip) = (quoted(path), quoted(&path.components().as_path().with_extension("zip")));
    print_steps(
        &folder,
        [
            (format!("dotdash play {folder}"), "play it; it reloads whenever you save"),
            (format!("dotdash solve {folder}"), "prove that each level can be finished"),
            (format!("dotdash pack {folder} -o {zip}"), "make one file to send"),
        ],
    );
    Ok(true)
}

/// Each step is a command and its purpose. The last is the longest.
fn print_steps(written: &str, steps: [(String, &str); 3]) {
    print_message(&format!("Wrote {written}. Next:"));
    let width = steps[2].0.chars().count().min(60);
    for (command, purpose) in &steps {
        print_message(&format!("  {command:width$}  # {purpose}"));
    }
}
