//! Embeds every level in `levels/`, with its proof, so that an installed binary needs no files.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=levels");
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("levels");
    let mut files: Vec<PathBuf> =
        fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| file.is_file() && file.extension().is_some_and(|end| end == "toml"));
    files.sort();

    let mut table = String::from("&[");
    for file in files {
        let (stem, proof) =
            (file.file_stem().unwrap_or_default().to_string_lossy(), file.with_extension("run"));
        let proof = if proof.is_file() {
            format!("Some(include_bytes!({proof:?}))")
        } else {
            "None".into()
        };
        write!(
            table,
            "BuiltIn {{ stem: {stem:?}, contents: include_bytes!({file:?}), proof: {proof} }},"
        )?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("levels.rs"), table + "]")?)
}
