//! Running the real binary in a folder of its own.

use std::path::PathBuf;
use std::process::{Command, Stdio};

/// Removed, so that the terminal and the display of whoever runs the tests play no part.
pub const TERMINAL_VARIABLES: [&str; 17] = [
    "CLICOLOR",
    "CLICOLOR_FORCE",
    "COLORTERM",
    "COLUMNS",
    "DISPLAY",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "LINES",
    "NO_COLOR",
    "SSH_CLIENT",
    "SSH_CONNECTION",
    "SSH_TTY",
    "STY",
    "TMUX",
    "WT_SESSION",
    "XTERM_VERSION",
];

/// An empty folder to run the program in, which is also its home.
pub struct Folder(tempfile::TempDir);

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Outcome {
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Writes shell scripts by these names, and returns a `PATH` that has nothing else.
    #[cfg(unix)]
    pub fn with_programs(&self, scripts: &[(&str, &str)]) -> PathBuf {
        use std::os::unix::fs::PermissionsExt;
        let (folder, path) = (self.path("bin"), std::env::var("PATH").unwrap());
        std::fs::create_dir_all(&folder).unwrap();
        for (name, script) in scripts {
            let file = folder.join(name);
            std::fs::write(&file, format!("#!/bin/sh\nPATH='{path}'\n{script}\n")).unwrap();
            std::fs::set_permissions(file, std::fs::Permissions::from_mode(0o755)).unwrap();
        }
        folder
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dotdash"));
        TERMINAL_VARIABLES.into_iter().for_each(|name| _ = command.env_remove(name));
        command
            .args(arguments)
            .current_dir(self.path(""))
            .env("DOTDASH_HOME", self.path("home"))
            .env("DOTDASH_PLAYER", "")
            .stdin(Stdio::null());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}
