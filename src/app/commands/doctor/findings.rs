use serde::Serialize;

use crate::app::store::settings::{Setting, Settings};
use crate::canvas::Glyphs;
use crate::sound::Speaker;
use crate::terminal::{ColorDepth, Environment, Finding, Repertoire, Survey, Witness};
use crate::util::text::{fit, wrap};

#[derive(Serialize)]
pub struct Topic {
    value: String,
    how: String,
    advice: Option<&'static str>,
}

fn topic(value: impl Into<String>, how: impl Into<String>, advice: Option<&'static str>) -> Topic {
    Topic { value: value.into(), how: how.into(), advice }
}

#[derive(Serialize)]
pub struct Findings {
    terminal: Topic,
    keys: Topic,
    colors: Topic,
    glyphs: Topic,
    sound: Topic,
    link: Topic,
}

const FOR_RELEASES: &str = "For real held keys, use a terminal with kitty's keyboard protocol (kitty, foot, Ghostty, Alacritty) outside tmux, or any terminal on a local X display.";

impl Findings {
    pub fn gather(settings: &Settings, survey: Option<&Survey>) -> Self {
        let environment = Environment::current();
        Self {
            terminal: terminal(environment, survey),
            keys: keys(environment, settings, survey),
            colors: colors(environment, settings),
            glyphs: glyphs(environment, settings),
            sound: sound(settings),
            link: link(environment, survey),
        }
    }

    /// Puts what the key test has shown in place of what was expected.
    pub fn note_keys(&mut self, witness: Option<Witness>) {
        self.keys = match witness {
            Some(Witness::Terminal) => topic("releases", "tested: the terminal reports them", None),
            Some(Witness::Display) => topic("releases", "tested: the X display tells", None),
            None => topic("plain", "tested: no key was seen to come up", Some(FOR_RELEASES)),
        };
    }

    pub fn note_glyphs(&mut self, settings: &Settings) {
        self.glyphs = glyphs(Environment::current(), settings);
    }

    /// The report, as labels and the texts that go beside them. A `brief` one has advice only
    /// on keys and glyphs.
    pub fn lines(&self, columns: usize, brief: bool) -> Vec<(&'static str, String)> {
        let Self { terminal, keys, colors, glyphs, sound, link } = self;
        let topics = [terminal, keys, colors, glyphs, sound, link];
        let mut lines = Vec::new();
        for (label, topic) in
            ["Terminal", "Keys", "Colours", "Glyphs", "Sound", "Link"].into_iter().zip(topics)
        {
            let advice = topic.advice.filter(|_| !brief || matches!(label, "Keys" | "Glyphs"));
            let text = format!("{} ({})\n{}", topic.value, topic.how, advice.unwrap_or_default());
            let labels = [label].into_iter().chain(std::iter::repeat(""));
            lines.extend(labels.zip(wrap(&text, columns.saturating_sub(11).max(10))));
        }
        lines
    }
}

fn terminal(environment: &Environment, survey: Option<&Survey>) -> Topic {
    let advice = environment.is_tmux().then_some(
        "In ~/.tmux.conf, `set -s escape-time 10` makes Esc quick, and `set -s focus-events on` lets go of keys when you switch away.",
    );
    match survey.and_then(|survey| survey.name.as_deref()) {
        Some(name) => topic(fit(name, 60), "it said so", advice),
        None if environment.term().is_empty() => topic("unknown", "TERM is not set", advice),
        None => topic(fit(environment.term(), 60), "going by TERM", advice),
    }
}

/// What a setting or a flag has decided, if it is not left to us.
fn chosen(settings: &Settings, setting: Setting) -> Option<String> {
    let choice = settings.get(setting);
    (choice != "auto").then(|| format!("the `{}` setting or flag is \"{choice}\"", setting.key()))
}

fn keys(environment: &Environment, settings: &Settings, survey: Option<&Survey>) -> Topic {
    if let Some(how) = chosen(settings, Setting::Keys) {
        return topic(settings.get(Setting::Keys), how, None);
    }
    if cfg!(windows) {
        return topic("releases", "the Windows console reports them", None);
    }
    let terminal = match survey {
        Some(survey) if survey.kitty_keys => {
            return topic("releases", "the terminal speaks kitty's keyboard protocol", None);
        }
        Some(_) => "the terminal reports no releases",
        None => "there is no terminal to ask",
    };
    match environment.local_display() {
        Ok(_) if !settings.uses_x11_keys() => topic(
            "plain",
            format!("{terminal}, and `x11_keys` is off"),
            Some("Turn `x11_keys` on in the settings for real held keys."),
        ),
        Ok(name) => topic(
            "untested",
            format!("{terminal}; the X display {name} will, if the terminal is on it"),
            Some("Run `dotdash doctor` in the terminal, and hold a key."),
        ),
        Err(why) => topic("plain", format!("{terminal}, and {why}"), Some(FOR_RELEASES)),
    }
}

fn colors(environment: &Environment, settings: &Settings) -> Topic {
    let Finding { how, .. } = environment.wanted_colors();
    let (value, advice) = match settings.color() {
        ColorDepth::None => ("none", Some("`--color always` turns colour on.")),
        ColorDepth::Ansi16 => ("16", Some("Most terminals have more: try `--color 256`.")),
        ColorDepth::Ansi256 if environment.is_screen() => ("256", None),
        ColorDepth::Ansi256 => {
            ("256", Some("If yours has 24-bit colour, set COLORTERM=truecolor."))
        }
        ColorDepth::TrueColor => ("truecolor", None),
    };
    topic(value, chosen(settings, Setting::Color).unwrap_or(how), advice)
}

fn glyphs(environment: &Environment, settings: &Settings) -> Topic {
    let Finding { value: repertoire, how } = environment.repertoire();
    let value = match settings.glyphs() {
        Glyphs::Octant => "octant",
        Glyphs::Half => "half",
        Glyphs::Ascii => "ascii",
        _ => "braille",
    };
    let advice = match repertoire {
        Repertoire::Ascii => "For braille, use a UTF-8 locale, such as LANG=C.UTF-8.",
        Repertoire::Console => "For braille, use a terminal on a desktop.",
        Repertoire::Unicode => {
            "GNU FreeFont and some macOS fallback fonts draw rings for unlit dots, and Consolas has no braille. If you see rings or boxes, use another font, such as DejaVu Sans Mono, or try `--glyphs half`."
        }
    };
    topic(value, chosen(settings, Setting::Glyphs).unwrap_or(how), Some(advice))
}

fn sound(settings: &Settings) -> Topic {
    if !settings.sound() {
        let how = chosen(settings, Setting::Sound)
            .unwrap_or("it would play on the far side of ssh".into());
        return topic("off", how, Some("`--sound on` turns it on."));
    }
    let speaker = Speaker::open();
    // Long enough for each player that cannot work to have ended.
    std::thread::sleep(std::time::Duration::from_millis(300));
    match speaker.device() {
        Some(device) => topic("on", format!("through {}", fit(&device, 60)), None),
        None if cfg!(any(target_os = "macos", windows)) => {
            topic("none", "no device answered", None)
        }
        None => topic(
            "none",
            "no player could be started",
            Some("Install pacat, pw-cat or aplay (pulseaudio-utils, pipewire-bin or alsa-utils)."),
        ),
    }
}

fn link(environment: &Environment, survey: Option<&Survey>) -> Topic {
    let place = if environment.is_ssh() { "ssh" } else { "local" };
    let nested = environment.is_ssh() && (environment.is_tmux() || environment.is_screen());
    match survey.map(|survey| survey.round_trip) {
        Some(Some(time)) => topic(
            place,
            format!("answered in {:.1} ms, so its answers pace the frames", time.as_secs_f32() * 1e3),
            nested.then_some("tmux and screen answer for the terminal, which hides a slow link; play outside them."),
        ),
        Some(None) => topic(place, "no answer in a second, so frames are paced only when writes block", None),
        None => topic(place, "there is no terminal to ask", None),
    }
}
