use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::app::output::quoted;
use crate::app::output::tell;
use crate::app::store::{Home, library};

pub fn new(home: &Home, path: &Path, from: Option<&Path>) -> Result<bool> {
    let contents = match from {
        Some(level) => library::find(home, level)?.contents()?,
        None => library::STARTER.into(),
    };
    let created = match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} already exists, and is left alone", path.display())
        }
        other => other,
    };
    created
        .and_then(|mut file| file.write_all(&contents))
        .with_context(|| format!("cannot write {}", path.display()))?;

    let (file, proof) = (quoted(path), quoted(&path.with_extension("run")));
    let steps = [
        (format!("dotdash play {file}"), "play it; it reloads whenever you save"),
        (format!("dotdash edit {file}"), "or change it in the level editor"),
        (format!("dotdash solve {file} -o {proof}"), "prove that it can be finished"),
    ];
    tell(&format!("Wrote {file}. Next:"));
    for (command, purpose) in &steps {
        tell(&format!(
            "  {command:width$}  # {purpose}",
            width = steps[2].0.chars().count().min(60)
        ));
    }
    Ok(true)
}
