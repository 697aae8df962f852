use std::process::Command;
use std::sync::LazyLock;

use crate::terminal::{Detected, Environment};

/// Which characters a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Ascii,
    /// The few hundred characters of a console's font, which has half blocks and no braille.
    Console,
    Unicode,
}

impl Charset {
    pub fn current() -> &'static Detected<Self> {
        // A read-only cache, because every frame asks.
        static CURRENT: LazyLock<Detected<Charset>> = LazyLock::new(|| {
            let environment = Environment::current();
            let client = environment.get("TMUX").and_then(|_| tmux_client()).unwrap_or_default();
            Charset::detect(environment, &client, Environment::is_old_windows_console())
        });
        &CURRENT
    }

    fn detect(environment: &Environment, tmux: &str, is_old_windows: bool) -> Detected<Self> {
        let (name, locale) = environment.locale();
        let reason = format!("{name} is \"{locale}\"");
        // `C` and `en_GB` name no encoding, which mostly means that nobody has chosen one. tmux and
        // screen take it to mean ASCII.
        let is_utf8 = locale.to_lowercase().replace('-', "").contains("utf8");
        let is_nested = environment.first_set(&["TMUX", "STY"]).is_some();
        let (tmux_utf8, tmux_term) = tmux.trim().split_once(' ').unwrap_or_default();
        if !is_utf8 && locale.contains('.') {
            Detected::new(Self::Ascii, reason)
        } else if tmux_utf8 == "0" {
            Detected::new(Self::Ascii, "tmux says that it was started without UTF-8")
        } else if is_nested && !is_utf8 && tmux_utf8 != "1" {
            Detected::new(Self::Ascii, format!("{reason}, which tmux and screen take for ASCII"))
        } else if environment.is_linux_console() || tmux_term == "linux" {
            Detected::new(Self::Console, "the Linux console has no braille")
        } else if is_old_windows {
            Detected::new(Self::Console, "the old Windows console's usual fonts have no braille")
        } else {
            Detected::new(Self::Unicode, reason)
        }
    }
}

/// Whether tmux sends UTF-8, and to what, as in `1 xterm`. The variables inside it cannot tell.
fn tmux_client() -> Option<String> {
    let arguments = ["display-message", "-p", "#{client_utf8} #{client_termname}"];
    String::from_utf8(Command::new("tmux").args(arguments).output().ok()?.stdout).ok()
}

#[cfg(test)]
mod tests {
    use super::{Charset::*, *};

    #[test]
    fn the_charset_follows_the_locale_and_the_console() {
        for (variables, charset) in [
            ("", Unicode),
            ("LANG=C", Unicode),
            ("LANG=de_DE.utf8@euro", Unicode),
            ("LANG=ru_RU.KOI8-R", Ascii),
            ("LANG=ru_RU.KOI8-R LC_ALL=C.UTF-8", Unicode),
            ("LANG=C.UTF-8 LC_CTYPE=en_US.ISO-8859-1", Ascii),
            ("LANG=C.UTF-8 TERM=linux", Console),
        ] {
            let detected = Charset::detect(&Environment::parse(variables), "", false);
            assert_eq!(detected.value, charset, "{variables}");
        }
        assert_eq!(Charset::detect(&Environment::parse(""), "", true).value, Console);
    }
}
