use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

/// The folders that the program looks in. By default there are none, and nothing is read or kept.
#[derive(Clone, Debug, Default)]
pub struct Home {
    /// For saves and the user's levels.
    pub data: Option<PathBuf>,
    pub settings: Option<PathBuf>,
    /// The `levels` folder, if the program runs in its own source tree.
    pub checkout: Option<PathBuf>,
    /// A pack that was named on the command line.
    pub extra_pack: Option<PathBuf>,
}

impl Home {
    pub fn find() -> Self {
        Self { data: folder(false), settings: folder(true), checkout: checkout(), extra_pack: None }
    }

    pub fn levels(&self) -> Option<PathBuf> {
        Some(self.data.as_ref()?.join("levels"))
    }
}

fn folder(is_settings: bool) -> Option<PathBuf> {
    if let Some(home) = std::env::var_os("DOTDASH_HOME").filter(|home| !home.is_empty()) {
        return Some(home.into());
    }
    let platform = etcetera::base_strategy::choose_native_strategy().ok()?;
    // On macOS the native folder for preferences is not for files that people edit.
    let in_config = is_settings && !cfg!(target_os = "macos");
    Some(if in_config { platform.config_dir() } else { platform.data_dir() }.join("dotdash"))
}

fn checkout() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    let is_ours = |folder: &&Path| {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        manifest.lines().any(|line| line == "name = \"dotdash\"") && folder.join("levels").is_dir()
    };
    let root = here.ancestors().find(is_ours)?;
    Some(if root == here { "levels".into() } else { root.join("levels") })
}
