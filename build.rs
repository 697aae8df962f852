//! Embeds the files in `levels/`, so that an installed binary needs none.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

type Result = std::result::Result<(), Box<dyn std::error::Error>>;

fn main() -> Result {
    println!("cargo::rerun-if-changed=levels");
    let mut table = String::from("&[");
    list(&Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("levels"), "", &mut table)?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("levels.rs"), table + "]")?)
}

fn list(folder: &Path, prefix: &str, table: &mut String) -> Result {
    for entry in fs::read_dir(folder)?.flatten() {
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        if entry.file_type()?.is_dir() {
            list(&path, &format!("{name}/"), table)?;
        } else if path.is_file()
            && path.extension().is_some_and(|end| end == "toml" || end == "run")
        {
            write!(table, "({name:?}, include_bytes!({path:?})),")?;
        }
    }
    Ok(())
}
