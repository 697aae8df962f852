use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::check;
use crate::app::output::{quoted, say, tell};
use crate::app::store::pack::MANIFEST;
use crate::app::store::watch::Watch;
use crate::app::store::{Over, Pack, Target, archive, files, tidy};
use crate::contents::Contents;
use crate::replay;
use crate::text::counted;

/// Makes a zip of the levels in a folder, and of only what they need.
pub fn pack(folder: &Path, output: &Path) -> Result<bool> {
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    let (pack, target) = (Pack::open(folder)?, Target::new(output, Over::Same(Contents::Zip))?);
    ensure!(
        !files::is_zip(output) || Pack::is_in_zip(output),
        "{} is a zip with no level in it, so it is left alone; choose another name",
        output.display()
    );
    let verdicts = check::judge_all(&pack, folder)?;
    verdicts.iter().try_for_each(check::report)?;
    ensure!(
        verdicts.iter().all(|verdict| verdict.ok),
        "the pack has errors, so nothing was written"
    );

    let mut watch = Watch::default();
    for entry in pack.all() {
        entry.load_under(&mut watch)?;
    }
    let extras = pack.all().map(|entry| entry.proof_path()).chain([folder.join(MANIFEST)]);
    for path in extras.filter(|path| path.is_file()) {
        watch
            .read(&path, replay::MAX_BYTES)
            .with_context(|| format!("cannot read {}", path.display()))?;
    }
    let mut files = BTreeMap::new();
    for (path, contents) in watch.into_files() {
        let inside =
            path.strip_prefix(folder).ok().map(tidy).filter(|name| !name.starts_with(".."));
        let name = inside.with_context(|| {
            format!("a level needs {}, which is outside the pack", path.display())
        })?;
        files.insert(
            Vec::from_iter(name.iter().map(|part| part.to_string_lossy())).join("/"),
            contents,
        );
    }
    target.write(&archive::write(&files)?)?;

    for (entry, _) in pack.all().zip(&verdicts).filter(|(_, verdict)| verdict.lacks_proof()) {
        let command = check::mend(entry).unwrap_or_default();
        tell(&format!("warning: {} has no proof; make one with `{command}`", entry.label()));
    }
    for map in &pack.sources {
        tell(&format!(
            "note: {} is left out; to take a map as it is, list it in {MANIFEST}",
            map.display()
        ));
    }
    say(&format!(
        "{}: \"{}\", {}",
        output.display(),
        pack.title,
        counted(verdicts.len(), "level")
    ))?;
    tell(&format!("Play it with `dotdash play {}`.", quoted(output)));
    Ok(true)
}
