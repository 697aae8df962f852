//! What the environment's variables say about the terminal.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::ColorDepth;

/// Something that has been found out, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding<T> {
    pub value: T,
    pub how: String,
}

fn found<T>(value: T, how: impl Into<String>) -> Finding<T> {
    Finding { value, how: how.into() }
}

/// Which characters a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repertoire {
    Ascii,
    /// The few hundred of a console's font, which has half blocks and no braille.
    Console,
    Unicode,
}

/// The variables that are set to something.
pub(crate) struct Environment(BTreeMap<String, String>);

impl Environment {
    pub fn current() -> &'static Self {
        static CURRENT: LazyLock<Environment> = LazyLock::new(|| {
            let text = |os: std::ffi::OsString| os.to_string_lossy().into_owned();
            let all = std::env::vars_os().map(|(name, value)| (text(name), text(value)));
            Environment(all.filter(|(_, value)| !value.is_empty()).collect())
        });
        &CURRENT
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// The first of these that is set.
    fn any<'a>(&self, names: &[&'a str]) -> Option<&'a str> {
        names.iter().copied().find(|name| self.get(name).is_some())
    }

    pub fn term(&self) -> &str {
        self.get("TERM").unwrap_or_default()
    }

    pub fn is_ssh(&self) -> bool {
        self.any(&["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"]).is_some()
    }

    pub fn is_tmux(&self) -> bool {
        self.get("TMUX").is_some() || self.term().starts_with("tmux")
    }

    /// tmux may call itself `screen` too.
    pub fn is_screen(&self) -> bool {
        self.term().starts_with("screen") && (self.get("STY").is_some() || !self.is_tmux())
    }

    pub fn is_linux_console(&self) -> bool {
        self.term().split('-').next() == Some("linux")
    }

    /// The colours to use: none under `NO_COLOR`, and else those that the terminal has.
    pub fn wanted_colors(&self) -> Finding<ColorDepth> {
        match self.get("NO_COLOR") {
            Some(_) => found(ColorDepth::None, "NO_COLOR is set"),
            None => self.colors(),
        }
    }

    pub fn colors(&self) -> Finding<ColorDepth> {
        let term = self.term();
        let term_has = |words: &[&str]| words.iter().any(|word| term.contains(word));
        let by_term = |depth| found(depth, format!("TERM is \"{term}\""));
        let direct = self.get("COLORTERM").filter(|name| matches!(*name, "truecolor" | "24bit"));
        let outer = self.any(&["COLORTERM", "XTERM_VERSION", "WT_SESSION"]);
        if self.is_screen() && (outer.is_some() || term_has(&["256"])) {
            // What it inherits is about the terminal outside, and it garbles 24-bit colours.
            found(ColorDepth::Ansi256, "screen passes on no more")
        } else if let Some(name) = direct {
            found(ColorDepth::TrueColor, format!("COLORTERM is \"{name}\""))
        } else if term_has(&["direct", "kitty", "ghostty", "alacritty", "foot", "wezterm"]) {
            by_term(ColorDepth::TrueColor)
        } else if term_has(&["dumb", "vt100", "vt220", "mono"]) {
            by_term(ColorDepth::None)
        } else if self.get("WT_SESSION").is_some() && self.get("XTERM_VERSION").is_none() {
            found(ColorDepth::TrueColor, "WT_SESSION is set, as in Windows Terminal")
        } else if cfg!(windows) && term.is_empty() {
            found(ColorDepth::TrueColor, "this is the Windows console")
        } else if term_has(&["256", "tmux"]) {
            by_term(ColorDepth::Ansi256)
        } else if let Some(name) = self.any(&["XTERM_VERSION", "TMUX"]) {
            found(ColorDepth::Ansi256, format!("{name} is set"))
        } else {
            by_term(ColorDepth::Ansi16)
        }
    }

    pub fn repertoire(&self) -> Finding<Repertoire> {
        let name = self.any(&["LC_ALL", "LC_CTYPE", "LANG"]).unwrap_or("LANG");
        let locale = self.get(name).unwrap_or_default();
        let how = format!("{name} is \"{locale}\"");
        // `C` and `en_GB` name no character set, and mostly mean that nobody has chosen one.
        let charset = locale.split('@').next().and_then(|locale| locale.split_once('.'));
        match charset.map(|(_, charset)| charset.to_lowercase().replace('-', "")) {
            Some(charset) if charset != "utf8" => found(Repertoire::Ascii, how),
            _ if self.is_linux_console() => {
                found(Repertoire::Console, "the Linux console has no braille")
            }
            _ => found(Repertoire::Unicode, how),
        }
    }

    /// The X display that the player's keyboard belongs to, such as `:0`, or why there is none.
    pub fn local_display(&self) -> Result<&str, &'static str> {
        let name = self.get("DISPLAY").filter(|_| cfg!(unix)).ok_or("there is no X display")?;
        match name.strip_prefix("unix").unwrap_or(name) {
            _ if self.is_ssh() => Err("the X display is not asked over ssh"),
            local if local.starts_with(':') => Ok(local),
            _ => Err("the X display is not a local one"),
        }
    }

    /// Columns and rows, for a terminal that does not know its own.
    pub fn size(&self) -> (u16, u16) {
        let number = |name| self.get(name)?.parse().ok().filter(|&count| count > 0);
        (number("COLUMNS").unwrap_or(80), number("LINES").unwrap_or(24))
    }
}

impl ColorDepth {
    /// What the environment asks for: none under `NO_COLOR`, else what the terminal has.
    pub fn detect() -> Self {
        static FOUND: LazyLock<ColorDepth> =
            LazyLock::new(|| Environment::current().wanted_colors().value);
        *FOUND
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(variables: &str) -> Environment {
        let pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
        Environment(pairs.map(|(name, value)| (name.into(), value.into())).collect())
    }

    #[test]
    fn colours() {
        use ColorDepth::*;
        for (variables, depth) in [
            ("TERM=xterm-256color COLORTERM=truecolor", TrueColor),
            ("TERM=xterm-256color WT_SESSION=1", TrueColor),
            ("TERM=xterm XTERM_VERSION=XTerm(379)", Ansi256),
            ("TERM=xterm", Ansi16),
            ("TERM=screen-256color", Ansi256),
            ("TERM=screen.xterm-256color COLORTERM=truecolor STY=1", Ansi256),
            ("TERM=screen COLORTERM=truecolor", Ansi256),
            ("TERM=screen COLORTERM=truecolor TMUX=1", TrueColor),
            ("TERM=screen TMUX=1", Ansi256),
            ("TERM=linux", Ansi16),
            ("TERM=vt100", None),
            ("TERM=xterm-kitty NO_COLOR=1", None),
        ] {
            assert_eq!(with(variables).wanted_colors().value, depth, "{variables}");
        }
    }

    #[test]
    fn characters() {
        use Repertoire::*;
        for (variables, repertoire) in [
            ("", Unicode),
            ("LANG=C", Unicode),
            ("LANG=de_DE.utf8@euro", Unicode),
            ("LANG=ru_RU.KOI8-R", Ascii),
            ("LANG=ru_RU.KOI8-R LC_ALL=C.UTF-8", Unicode),
            ("LANG=C.UTF-8 LC_CTYPE=en_US.ISO-8859-1", Ascii),
            ("LANG=C.UTF-8 TERM=linux", Console),
        ] {
            assert_eq!(with(variables).repertoire().value, repertoire, "{variables}");
        }
    }

    #[test]
    #[cfg(unix)]
    fn only_a_local_display_is_asked_and_none_over_ssh() {
        assert_eq!(with("DISPLAY=unix:1.0").local_display(), Ok(":1.0"));
        for variables in [
            "",
            "DISPLAY=localhost:10.0",
            "DISPLAY=/tmp/launchd/x:0",
            "DISPLAY=:0 SSH_TTY=/dev/pts/1",
        ] {
            assert!(with(variables).local_display().is_err(), "{variables}");
        }
    }
}
