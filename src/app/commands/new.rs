use std::path::Path;

use anyhow::Result;

use crate::app::output::{print_message, quoted};
use crate::app::store::{Home, OutputFile, Overwrite, library};

pub fn new(home: &Home, path: &Path, from: Option<&Path>) -> Result<bool> {
    let mut theme = None;
    let contents = match from {
        Some(level) => {
            let entry = library::find(home, level)?;
            let level = entry.load()?;
            theme = level.theme_file.clone().zip(level.theme.text.clone());
            // A pipe cannot be read twice.
            let is_pipe = entry.path().is_some_and(|path| !path.is_file());
            if is_pipe { level.text.into() } else { entry.contents()? }
        }
        None => library::STARTER.into(),
    };
    OutputFile::new(path, Overwrite::Nothing)?.write(&contents)?;
    if let Some(((name, _), text)) = theme {
        let beside = path.with_file_name(&name);
        if !name.contains("..") && !beside.exists() {
            OutputFile::with_folder(&beside, Overwrite::Nothing)?.write(text.as_bytes())?;
        }
    }

    let (file, proof) = (quoted(path), quoted(&path.with_extension("run")));
    let steps = [
        (format!("dotdash play {file}"), "play it; it reloads whenever you save"),
        (format!("dotdash edit {file}"), "or change it in the level editor"),
        (format!("dotdash solve {file} -o {proof}"), "prove that it can be finished"),
    ];
    print_message(&format!("Wrote {file}. Next:"));
    let width = steps[2].0.chars().count().min(60);
    for (command, purpose) in &steps {
        print_message(&format!("  {command:width$}  # {purpose}"));
    }
    Ok(true)
}
