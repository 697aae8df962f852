//! The doctor's report: one check each of the terminal, keys, colours, glyphs, sound and link.

use serde::Serialize;

use super::probe::Probe;
use crate::app::charset::Charset;
use crate::app::store::settings::{Setting, Settings};
use crate::canvas::Glyphs;
use crate::sound::Speaker;
use crate::terminal::ReleaseSource::{self, Terminal, X11};
use crate::terminal::{ColorDepth, Detected, Environment};
use crate::util::text::{fit, wrap};

/// What was found, how, and what would improve it.
#[derive(Serialize)]
pub struct Check {
    value: String,
    how: String,
    advice: Option<&'static str>,
}

fn check(value: impl Into<String>, how: impl Into<String>, advice: Option<&'static str>) -> Check {
    Check { value: value.into(), how: how.into(), advice }
}

#[derive(Serialize)]
pub struct Diagnosis {
    terminal: Check,
    keys: Check,
    colors: Check,
    glyphs: Check,
    sound: Check,
    link: Check,
}

const LABELS: [&str; 6] = ["Terminal", "Keys", "Colours", "Glyphs", "Sound", "Link"];
const TEST_ADVICE: &str = "Run `dotdash doctor` in the terminal, and hold a key.";
const RELEASES_ADVICE: &str = "For real held keys, use a terminal with kitty's keyboard protocol (kitty, foot, Ghostty, Alacritty) outside tmux, or any terminal on a local X display.";

impl Diagnosis {
    pub fn gather(settings: &Settings, probe: Option<&Probe>) -> Self {
        let environment = Environment::current();
        Self {
            terminal: terminal(environment, probe),
            keys: keys(environment, settings, probe),
            colors: colors(environment, settings),
            glyphs: glyphs(environment, settings),
            sound: sound(settings),
            link: link(environment, probe),
        }
    }

    /// Replaces the expected source of releases with the one that the key test saw.
    pub fn set_tested_keys(&mut self, source: Option<ReleaseSource>, missed_last_key: bool) {
        self.keys = match source {
            Some(_) if missed_last_key => check(
                "releases",
                "tested: but not of the last key, whose holds are guessed",
                Some(
                    "KDE on Wayland hides letters and Space from X, unless Legacy X11 App Support allows them.",
                ),
            ),
            Some(Terminal) => check("releases", "tested: the terminal reports them", None),
            Some(X11) => check("releases", "tested: the X display tells", None),
            None => check("plain", "tested: no key was seen to come up", Some(RELEASES_ADVICE)),
        };
    }

    pub fn refresh_glyphs(&mut self, settings: &Settings) {
        self.glyphs = glyphs(Environment::current(), settings);
    }

    /// The report, as labels and the texts that go beside them. A `brief` one has advice only
    /// on keys and glyphs.
    pub fn lines(&self, columns: usize, brief: bool) -> Vec<(&'static str, String)> {
        let Self { terminal, keys, colors, glyphs, sound, link } = self;
        let checks = [terminal, keys, colors, glyphs, sound, link];
        let mut lines = Vec::new();
        for (label, check) in LABELS.into_iter().zip(checks) {
            let advice = check.advice.filter(|_| !brief || matches!(label, "Keys" | "Glyphs"));
            let text = format!("{} ({})\n{}", check.value, check.how, advice.unwrap_or_default());
            let labels = [label].into_iter().chain(std::iter::repeat(""));
            lines.extend(labels.zip(wrap(&text, columns.saturating_sub(11).max(10))));
        }
        lines
    }
}

fn terminal(environment: &Environment, probe: Option<&Probe>) -> Check {
    let advice = environment.is_tmux().then_some(
        "In ~/.tmux.conf, `set -s escape-time 10` makes Esc quick, and `set -s focus-events on` lets go of keys when you switch away.",
    );
    match probe.and_then(|probe| probe.name.as_deref()) {
        Some(name) => check(fit(name, 60), "it said so", advice),
        None if environment.term().is_empty() => check("unknown", "TERM is not set", advice),
        None => check(fit(environment.term(), 60), "going by TERM", advice),
    }
}

/// The explanation to show if a setting or a flag overrides detection.
fn overridden(settings: &Settings, setting: Setting) -> Option<String> {
    let choice = settings.get(setting);
    (choice != "auto").then(|| format!("the `{}` setting or flag is \"{choice}\"", setting.key()))
}

fn keys(environment: &Environment, settings: &Settings, probe: Option<&Probe>) -> Check {
    if let Some(how) = overridden(settings, Setting::Keys) {
        return check(settings.get(Setting::Keys), how, None);
    }
    if cfg!(windows) {
        let how = "the Windows console reports releases, but some terminals make them up";
        return check("untested", how, Some(TEST_ADVICE));
    }
    let terminal = match probe {
        Some(probe) if probe.kitty_keys => {
            return check("releases", "the terminal speaks kitty's keyboard protocol", None);
        }
        Some(_) => "the terminal reports no releases",
        None => "there is no terminal to ask",
    };
    match environment.local_display() {
        Ok(_) if !settings.uses_x11_keys() => check(
            "plain",
            format!("{terminal}, and `x11_keys` is off"),
            Some("Turn `x11_keys` on in the settings for real held keys."),
        ),
        Ok(name) => check(
            "untested",
            format!("{terminal}; the X display {name} will, if the terminal is on it"),
            Some(TEST_ADVICE),
        ),
        Err(why) => check("plain", format!("{terminal}, and {why}"), Some(RELEASES_ADVICE)),
    }
}

fn colors(environment: &Environment, settings: &Settings) -> Check {
    let reason = environment.wanted_colors().reason;
    let (value, advice) = match settings.color() {
        ColorDepth::None => ("none", Some("`--color always` turns colour on.")),
        ColorDepth::Ansi16 => ("16", Some("Most terminals have more: try `--color 256`.")),
        ColorDepth::Ansi256 if environment.is_screen() => ("256", None),
        ColorDepth::Ansi256 => {
            ("256", Some("If yours has 24-bit colour, set COLORTERM=truecolor."))
        }
        ColorDepth::TrueColor => ("truecolor", None),
    };
    check(value, overridden(settings, Setting::Color).unwrap_or(reason), advice)
}

fn glyphs(environment: &Environment, settings: &Settings) -> Check {
    let Detected { value: charset, reason } = Charset::current().clone();
    let value = match settings.glyphs() {
        Glyphs::Octant => "octant",
        Glyphs::Half => "half",
        Glyphs::Ascii => "ascii",
        _ => "braille",
    };
    let advice = match charset {
        Charset::Ascii if environment.first_set(&["TMUX", "STY"]).is_some() => {
            "For braille, start tmux or screen in a UTF-8 locale, such as LANG=C.UTF-8. After `screen -U`, use `--glyphs braille`."
        }
        Charset::Ascii => "For braille, use a UTF-8 locale, such as LANG=C.UTF-8.",
        Charset::Console if cfg!(windows) => {
            "For braille, use Windows Terminal, or the font Cascadia Mono and `--glyphs braille`."
        }
        Charset::Console => "For braille, use a terminal on a desktop.",
        Charset::Unicode => {
            "GNU FreeFont and some macOS fallback fonts draw rings for unlit dots, and Consolas has no braille. If you see rings or boxes, use another font, such as DejaVu Sans Mono, or try `--glyphs half`."
        }
    };
    check(value, overridden(settings, Setting::Glyphs).unwrap_or(reason), Some(advice))
}

fn sound(settings: &Settings) -> Check {
    if !settings.sound() {
        let how = overridden(settings, Setting::Sound)
            .unwrap_or("it would play on the far side of ssh".into());
        return check("off", how, Some("`--sound on` turns it on."));
    }
    let speaker = Speaker::open();
    // Long enough for every player that cannot work to exit.
    std::thread::sleep(std::time::Duration::from_millis(300));
    match speaker.device() {
        Some(device) => check("on", format!("through {}", fit(&device, 60)), None),
        None if cfg!(any(target_os = "macos", windows)) => {
            check("none", "no device answered", None)
        }
        None => check(
            "none",
            "no player could be started",
            Some("Install pacat, pw-cat or aplay (pulseaudio-utils, pipewire-bin or alsa-utils)."),
        ),
    }
}

fn link(environment: &Environment, probe: Option<&Probe>) -> Check {
    let place = if environment.is_ssh() { "ssh" } else { "local" };
    let nested = environment.is_ssh() && (environment.is_tmux() || environment.is_screen());
    match probe.map(|probe| probe.round_trip) {
        Some(Some(time)) => check(
            place,
            format!("answered in {:.1} ms, so its answers pace the frames", time.as_secs_f32() * 1e3),
            nested.then_some("tmux and screen answer for the terminal, which hides a slow link; play outside them."),
        ),
        Some(None) => check(place, "no answer in a second, so frames are paced only when writes block", None),
        None => check(place, "there is no terminal to ask", None),
    }
}
