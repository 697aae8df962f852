use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::check;
use crate::app::output::{counted, print_line, print_message, quoted};
use crate::app::store::watch::Watch;
use crate::app::store::{
    LevelEntry, MANIFEST, OutputFile, Overwrite, Pack, archive, files, normalize,
};
use crate::level::Attachment;
use crate::replay;

/// Makes a zip of the levels in a folder, and of only what they need.
pub fn pack(folder: &Path, output: &Path, force: bool) -> Result<bool> {
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());
    let pack = Pack::open(folder)?;
    let results = check::check_pack(&pack, folder)?;
    check::report(&results)?;
    ensure!(results.iter().all(|result| result.ok), "the pack has errors, so nothing was written");

    let files = needed_files(&pack, folder)?;
    let inputs = Vec::from_iter(files.keys().map(|name| folder.join(name)));
    let overwrite = Overwrite::Pack(files.keys().cloned().collect());
    let target = OutputFile::from_argument(output, overwrite, force, &inputs)?;
    let zip = archive::write(&files)?;
    check_round_trip(&pack, &zip, output)
        .context("the zip would not play as the folder does, so it was not written")?;
    target.write(&zip)?;
    for (entry, _) in pack.all_levels().zip(&results).filter(|(_, result)| result.lacks_proof()) {
        let (level, command) = (entry.label(), check::solve_command(entry).unwrap_or_default());
        print_message(&format!(
            "warning: {level} has no proof that holds; make one with `{command}`"
        ));
    }
    if results.iter().filter(|result| result.lacks_proof()).count() > 1 {
        print_message(&format!("note: `dotdash solve {}` makes them all", quoted(folder)));
    }
    for map in pack.source_maps.iter().map(|path| path.display()) {
        print_message(&format!(
            "note: {map} is left out; to take a map as it is, list it in {MANIFEST}"
        ));
    }
    let levels = counted(results.len(), "level");
    print_line(&format!("{}: \"{}\", {levels}", output.display(), pack.title))?;
    print_message(&format!("Open it with `dotdash {}`.", quoted(output)));
    Ok(true)
}

/// Each file that the levels need, by its name in the zip.
fn needed_files(pack: &Pack, folder: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut watch = Watch::default();
    for entry in pack.all_levels().chain(&pack.finale) {
        entry.load_watched(&mut watch)?;
    }
    let mut read =
        |path: &Path| watch.read(path, replay::MAX_BYTES).with_context(files::cannot_read(path));
    for path in pack.all_levels().map(LevelEntry::proof_path).filter(|path| path.is_file()) {
        if files::is_outside(&path, folder) {
            let proof = path.display();
            print_message(&format!("note: {proof} is left out, since it leads outside the pack"));
        } else {
            read(&path)?;
        }
    }
    if let Some(path) = &pack.manifest {
        read(path)?;
    }
    let named = watch.into_files().map(|(path, contents)| {
        let name = path.strip_prefix(folder).ok().map(normalize);
        let name = name.filter(|name| !name.starts_with("..") && !files::is_outside(&path, folder));
        let name = name.with_context(|| {
            format!("a level needs {}, which is outside the pack", path.display())
        })?;
        Ok((Vec::from_iter(name.iter().map(|part| part.to_string_lossy())).join("/"), contents))
    });
    named.collect()
}

/// Fails unless the zip has the same levels in the same order, with their themes, tunes and proofs.
fn check_round_trip(pack: &Pack, zip: &[u8], path: &Path) -> Result<()> {
    let copy = Pack::from_zip(zip.into(), path)?;
    let mut copies = copy.all_levels();
    for entry in pack.all_levels() {
        let info = |entry: &LevelEntry| {
            let has_proof = entry.proof().is_some() && !entry.is_outside_pack(&entry.proof_path());
            let level = entry.load()?;
            let attached = Attachment::ALL.map(|kind| level.attached_text(kind).map(String::from));
            anyhow::Ok((level.text, level.tuning, attached, entry.coins_to_open, has_proof))
        };
        let copy = copies.next().map(info).transpose()?;
        ensure!(copy == Some(info(entry)?), "{} would be missing or changed", entry.label());
    }
    ensure!(copies.next().is_none(), "it would have more levels");
    Ok(())
}
