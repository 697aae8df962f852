//! Saving a finished run, or a GIF of it, with one key.

use anyhow::Result;

use crate::app::context::Context;
use crate::app::export::Exporter;
use crate::app::import::slug;
use crate::app::store::{OutputFile, Overwrite, library};
use crate::app::widgets::KeyMap;
use crate::replay::Run;
use crate::terminal::Key;

/// Each key, with the extension of the file that it saves.
pub(super) const KEYS: KeyMap<&str> =
    KeyMap(&[(&[("v", "run"), ("g", "gif")], "at the end: save the run, or a GIF of it")]);
pub(super) const HINTS: [(&str, &str); 2] = [("v", "save the run"), ("g", "save a GIF")];

pub(super) fn key(key: Key, name: &str, cx: &mut Context, run: impl FnOnce() -> Result<Run>) {
    if let Some(extension) = KEYS.find(key).filter(|_| !key.repeat)
        && let Err(error) = run().and_then(|run| save(run, name, extension, cx))
    {
        cx.notify(format!("{error:#}"));
    }
}

fn save(run: Run, name: &str, extension: &str, cx: &mut Context) -> Result<()> {
    let path = library::unused_run_path(&cx.home, &format!("{}.{extension}", slug(name)))?;
    let target = OutputFile::with_folder(&path, Overwrite::Nothing)?;
    let saved = format!("Saved {}", path.display());
    if extension == "run" {
        target.write(run.to_string().as_bytes())?;
        cx.notify_and_print(saved);
    } else {
        // An empty file reserves the name while the GIF is made.
        target.write(&[])?;
        let exporter = Exporter::new(run, &path, false, &[], (80, 24), &[])?;
        cx.notify("Making a GIF; you can play on.");
        cx.spawn_job(move || exporter.write(&mut drop).map(|()| saved));
    }
    Ok(())
}
