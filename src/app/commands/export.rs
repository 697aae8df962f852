use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::app::export::Exporter;
use crate::app::output::print_line;
use crate::app::store::library;
use crate::app::store::settings::Flags;

const BAR_WIDTH: usize = 40;

pub fn export(
    run: &Path,
    output: &Path,
    force: bool,
    size: (u16, u16),
    flags: &Flags,
) -> Result<bool> {
    // The run may be inside a zip.
    let inputs = Vec::from_iter(run.ancestors().map(PathBuf::from));
    let exporter = Exporter::new(library::read_run(run)?, output, force, &inputs, size, flags)?;
    let (mut shown, on_terminal) = (None, io::stderr().is_terminal());
    let result = exporter.write(&mut |fraction| {
        let percent = (fraction * 100.0) as usize;
        if on_terminal && shown.replace(percent) != Some(percent) {
            let bar = "#".repeat(percent * BAR_WIDTH / 100);
            let _ = write!(io::stderr(), "\r[{bar:BAR_WIDTH$}] {percent}%");
        }
    });
    if shown.is_some() {
        let _ = write!(io::stderr(), "\r{:1$}\r", "", BAR_WIDTH + 8);
    }
    result?;
    let kilobytes = std::fs::metadata(output).map_or(0, |file| file.len().div_ceil(1000));
    print_line(&format!("{}: {kilobytes} kB", output.display()))?;
    Ok(true)
}
