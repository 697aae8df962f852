//! Opening a file in the user's own text editor.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

/// Like git, this lets the shell split `$VISUAL` or `$EDITOR` into words.
pub fn command(path: &Path, line: Option<usize>) -> Command {
    let named = ["VISUAL", "EDITOR"].into_iter().flat_map(std::env::var);
    let editor = named.into_iter().find(|editor| !editor.trim().is_empty());
    // So that no name of a file is taken for an option.
    let path = std::path::absolute(path).unwrap_or(path.into());
    let (editor, mut command) = if cfg!(unix) {
        let editor = editor.unwrap_or("$(command -v nano || echo vi)".into());
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{editor} \"$@\""), "sh"]);
        (editor, shell)
    } else {
        let editor = editor.unwrap_or("notepad".into());
        let mut shell = Command::new("cmd");
        shell.arg("/c").args(editor.split_whitespace());
        (editor, shell)
    };
    command.args(arguments(&editor, &path, line));
    command
}

/// Most editors take `+LINE`. These others have their own way.
fn arguments(editor: &str, path: &Path, line: Option<usize>) -> Vec<OsString> {
    let is = |names: &[&str]| {
        let stems = editor
            .split_whitespace()
            .filter_map(|word| Path::new(word.trim_matches(['"', '\''])).file_stem());
        stems.into_iter().any(|stem| names.iter().any(|name| stem.eq_ignore_ascii_case(name)))
    };
    let Some(line) = line.filter(|_| !is(&["notepad", "open", "xdg-open"])) else {
        return vec![path.into()];
    };
    let mut at_line = OsString::from(path);
    at_line.push(format!(":{line}"));
    match (is(&["code", "codium", "cursor"]), is(&["subl", "zed", "hx", "helix"])) {
        (true, _) => vec!["--goto".into(), at_line],
        (_, true) => vec![at_line],
        _ => vec![format!("+{line}").into(), path.into()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_editor_gets_the_line_in_its_own_way() {
        let of = |editor| arguments(editor, Path::new("a.toml"), Some(7));
        assert_eq!(of("/usr/bin/vim -p"), ["+7", "a.toml"]);
        assert_eq!(of("code --wait"), ["--goto", "a.toml:7"]);
        assert_eq!([of("subl -w"), of("notepad.exe")], [["a.toml:7"], ["a.toml"]]);
    }
}
