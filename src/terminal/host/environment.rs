//! What the environment's variables say about the terminal.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::terminal::ColorDepth;

/// A detected value, and the reason for it that `dotdash doctor` shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Detected<T> {
    pub value: T,
    pub reason: String,
}

impl<T> Detected<T> {
    pub fn new(value: T, reason: impl Into<String>) -> Self {
        Self { value, reason: reason.into() }
    }
}

/// The environment variables that are not empty.
pub(crate) struct Environment(BTreeMap<String, String>);

impl Environment {
    pub fn current() -> &'static Self {
        // A read-only cache, because options are worked out for every frame.
        static CURRENT: LazyLock<Environment> = LazyLock::new(|| {
            let text = |os: std::ffi::OsString| os.to_string_lossy().into_owned();
            let all = std::env::vars_os().map(|(name, value)| (text(name), text(value)));
            Environment(all.filter(|(_, value)| !value.is_empty()).collect())
        });
        &CURRENT
    }

    /// From text such as `TERM=xterm LANG=C`.
    #[cfg(test)]
    pub fn parse(variables: &str) -> Self {
        let pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
        Self(pairs.map(|(name, value)| (name.into(), value.into())).collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// The first of these that is set.
    pub fn first_set<'a>(&self, names: &[&'a str]) -> Option<&'a str> {
        names.iter().copied().find(|name| self.get(name).is_some())
    }

    pub fn term(&self) -> &str {
        self.get("TERM").unwrap_or_default()
    }

    /// The variable that sets the locale, and its value.
    #[cfg(feature = "app")]
    pub fn locale(&self) -> (&str, &str) {
        let name = self.first_set(&["LC_ALL", "LC_CTYPE", "LANG"]).unwrap_or("LANG");
        (name, self.get(name).unwrap_or_default())
    }

    #[cfg(any(unix, feature = "app"))]
    pub fn is_ssh(&self) -> bool {
        self.first_set(&["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"]).is_some()
    }

    pub fn is_tmux(&self) -> bool {
        self.get("TMUX").is_some() || self.term().starts_with("tmux")
    }

    /// tmux may call itself `screen` too.
    pub fn is_screen(&self) -> bool {
        self.term().starts_with("screen") && (self.get("STY").is_some() || !self.is_tmux())
    }

    pub fn is_linux_console(&self) -> bool {
        self.term().trim_start_matches("screen.").split('-').next() == Some("linux")
    }

    /// Whether this is the console window of Windows 10, and not a terminal on ConPTY.
    #[cfg(feature = "app")]
    pub fn is_old_windows_console() -> bool {
        #[cfg(windows)]
        return super::win32::is_old_console();
        #[cfg(not(windows))]
        false
    }

    /// Whether colour is wanted even in a pipe.
    pub fn forces_color(&self) -> bool {
        self.get("NO_COLOR").is_none() && self.get("CLICOLOR_FORCE").is_some_and(|it| it != "0")
    }

    /// The colours that the terminal has, unless a variable turns them off or on.
    pub fn wanted_colors(&self) -> Detected<ColorDepth> {
        let colors = self.colors();
        if self.get("NO_COLOR").is_some() {
            Detected::new(ColorDepth::None, "NO_COLOR is set")
        } else if self.forces_color() && colors.value == ColorDepth::None {
            Detected::new(ColorDepth::Ansi16, "CLICOLOR_FORCE is set")
        } else if !self.forces_color() && self.get("CLICOLOR") == Some("0") {
            Detected::new(ColorDepth::None, "CLICOLOR is 0")
        } else {
            colors
        }
    }

    pub fn colors(&self) -> Detected<ColorDepth> {
        let term = self.term();
        let term_has = |words: &[&str]| words.iter().any(|word| term.contains(word));
        let by_term = |depth| Detected::new(depth, format!("TERM is \"{term}\""));
        let direct = self.get("COLORTERM").filter(|name| matches!(*name, "truecolor" | "24bit"));
        let outer = self.first_set(&["COLORTERM", "XTERM_VERSION", "WT_SESSION"]);
        let is_dec = term.strip_prefix("vt").is_some_and(|it| it.starts_with(char::is_numeric));
        if self.is_screen() && (outer.is_some() || term_has(&["256"])) {
            // screen inherits the outer terminal's variables, but garbles 24-bit colours.
            Detected::new(ColorDepth::Ansi256, "screen passes on no more")
        } else if let Some(name) = direct {
            Detected::new(ColorDepth::TrueColor, format!("COLORTERM is \"{name}\""))
        } else if term_has(&["direct", "kitty", "ghostty", "alacritty", "foot", "wezterm"]) {
            by_term(ColorDepth::TrueColor)
        } else if is_dec || term.ends_with("-m") || term_has(&["dumb", "vt100", "vt220", "mono"]) {
            by_term(ColorDepth::None)
        } else if self.get("WT_SESSION").is_some() && self.get("XTERM_VERSION").is_none() {
            Detected::new(ColorDepth::TrueColor, "WT_SESSION is set, as in Windows Terminal")
        } else if cfg!(windows) && term.is_empty() {
            Detected::new(ColorDepth::TrueColor, "this is the Windows console")
        } else if term_has(&["256", "tmux"]) {
            by_term(ColorDepth::Ansi256)
        } else if let Some(name) = self.first_set(&["XTERM_VERSION", "TMUX"]) {
            Detected::new(ColorDepth::Ansi256, format!("{name} is set"))
        } else {
            by_term(ColorDepth::Ansi16)
        }
    }

    /// The X display that the player's keyboard belongs to, such as `:0`, or why there is none.
    #[cfg(any(unix, feature = "app"))]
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
    /// What the environment asks for: none under `NO_COLOR` or `CLICOLOR=0`, else what the terminal has.
    pub fn detect() -> Self {
        // A read-only cache, because `Options::default` is called for every frame.
        static DETECTED: LazyLock<ColorDepth> =
            LazyLock::new(|| Environment::current().wanted_colors().value);
        *DETECTED
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_colour_depth_follows_the_variables() {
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
            ("TERM=vt102", None),
            ("TERM=linux-m", None),
            ("TERM=vte", Ansi16),
            ("TERM=xterm CLICOLOR=0", None),
            ("TERM=vt102 CLICOLOR=0 CLICOLOR_FORCE=1", Ansi16),
            ("TERM=xterm CLICOLOR_FORCE=1 NO_COLOR=1", None),
            ("TERM=xterm-kitty NO_COLOR=1", None),
        ] {
            assert_eq!(Environment::parse(variables).wanted_colors().value, depth, "{variables}");
        }
    }

    #[test]
    #[cfg(unix)]
    fn only_a_local_display_is_asked_and_none_over_ssh() {
        assert_eq!(Environment::parse("DISPLAY=unix:1.0").local_display(), Ok(":1.0"));
        for variables in [
            "",
            "DISPLAY=localhost:10.0",
            "DISPLAY=/tmp/launchd/x:0",
            "DISPLAY=:0 SSH_TTY=/dev/pts/1",
        ] {
            assert!(Environment::parse(variables).local_display().is_err(), "{variables}");
        }
    }
}
