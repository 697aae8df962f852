use std::path::Path;

use anyhow::Result;

use crate::app::output::{print_message, quoted};
use crate::app::store::{Home, OutputFile, Overwrite, library};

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
