//! The state that all screens share.

use std::process::Command;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use crate::app::audio::{Audio, SoundEffect};
use crate::app::controls::Controller;
use crate::app::notices::Notices;
use crate::app::store::save::Save;
use crate::app::store::settings::{ColorChoice, Flags, Settings};
use crate::app::store::{Home, Recorder};
use crate::canvas::{Canvas, Glyphs};
use crate::level::theme::PaletteDepth;
use crate::replay::Run;
use crate::scene::RenderOptions;
use crate::scene::palette::BLACK;
use crate::terminal::ColorDepth;
use crate::util::job::Job;

/// The default context has no folders, and so touches no file.
#[derive(Default)]
pub struct Context {
    pub home: Home,
    pub settings: Settings,
    pub save: Save,
    pub controller: Controller,
    pub audio: Audio,
    pub canvas: Canvas,
    pub debug: bool,
    /// Whether the link is too slow for decoration.
    pub low_bandwidth: bool,
    /// Whether the hint about stopping has been given.
    pub has_shown_stop_hint: bool,
    /// Whether the last key was a request for help that a screen passed on.
    pub wants_help: bool,
    /// Set by a screen whose `poll` has changed its picture.
    pub needs_redraw: bool,
    /// Messages to print once the terminal is restored, each with whether it is an error.
    pub exit_messages: Vec<(String, bool)>,
    pub notices: Notices,
    /// A program that is to have the terminal after this frame.
    pub command: Option<Command>,
    jobs: Vec<Job<Result<String>>>,
}

impl Context {
    pub fn load(home: Home, flags: &Flags) -> Self {
        let (settings, settings_errors) = Settings::load(&home, flags);
        let (save, save_errors) = Save::load(home.data.clone());
        let mut cx = Self { audio: Audio::new(&settings), home, settings, save, ..Self::default() };
        settings_errors
            .into_iter()
            .chain(save_errors)
            .for_each(|notice| cx.notify_and_print(notice));
        cx
    }

    /// A context with no save and no sound.
    pub fn with_settings(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// A context set by flags alone, so that a script gets the same picture for every user. `color`
    /// applies unless the flags set one; `Auto` detects colour and glyphs from the terminal.
    pub fn headless(flags: &Flags, color: ColorChoice) -> Self {
        let mut cx = Self::default();
        cx.settings.apply(flags);
        if color != ColorChoice::Auto {
            cx.settings.glyphs.get_or_insert(Glyphs::Braille);
        }
        if cx.settings.color == ColorChoice::Auto {
            cx.settings.color = color;
        }
        cx
    }

    /// Runs `work` in the background. `poll_jobs` shows the message that it returns.
    pub fn spawn_job(&mut self, work: impl FnOnce() -> Result<String> + Send + 'static) {
        match Job::spawn(|_| work()) {
            Ok(job) => self.jobs.push(job),
            Err(error) => self.report_failure(&error.into()),
        }
    }

    /// Reports the jobs that have finished. With `wait`, first waits for each.
    pub fn poll_jobs(&mut self, wait: bool) {
        for mut job in std::mem::take(&mut self.jobs) {
            match if wait { job.wait() } else { job.poll() } {
                Some(Ok(message)) => self.notify_and_print(message),
                Some(Err(error)) => self.report_failure(&error),
                None => self.jobs.push(job),
            }
        }
    }

    pub fn play_sounds(&mut self, effects: impl IntoIterator<Item = SoundEffect>) {
        self.audio.play(effects, &self.settings);
    }

    /// Shows a message for a few seconds.
    pub fn notify(&mut self, message: impl Into<String>) {
        self.notices.show(None, message.into());
    }

    /// Shows a message now, and again at the exit.
    pub fn notify_and_print(&mut self, message: String) {
        self.notify(message.clone());
        self.exit_messages.push((message, false));
    }

    /// Leaves a line in the shell at the exit, where it can be copied, in place of any older one
    /// that starts with `subject`.
    pub fn print_at_exit(&mut self, subject: &str, line: String) {
        self.exit_messages.retain(|(old, _)| !old.starts_with(subject));
        self.exit_messages.push((line, false));
    }

    /// Saves a run if the recorder wants it, and reports the outcome.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        finished: bool,
        run: impl FnOnce() -> Result<Run>,
    ) {
        if recorder.wants(finished) {
            match run().and_then(|run| recorder.save(&run, finished)) {
                Ok(message) => {
                    message.into_iter().for_each(|message| self.notify_and_print(message))
                }
                Err(error) => self.report_failure(&error),
            }
        }
    }

    /// Shows an error now and again at the exit, and makes the exit status a failure.
    pub fn report_failure(&mut self, error: &anyhow::Error) {
        self.notify(format!("{error:#}"));
        self.exit_messages.push((format!("error: {error:#}"), true));
    }

    /// Draws on the canvas, and puts it in `area`.
    pub fn paint<T>(
        &mut self,
        buffer: &mut Buffer,
        area: Rect,
        draw: impl FnOnce(&mut Canvas, RenderOptions, &Settings) -> T,
    ) -> T {
        let (depth, glyphs) = (self.settings.color(), self.settings.glyphs());
        let options = RenderOptions {
            zoom: self.settings.zoom,
            glyphs,
            depth: match depth {
                ColorDepth::TrueColor => PaletteDepth::TrueColor,
                ColorDepth::Ansi256 => PaletteDepth::Ansi256,
                _ => PaletteDepth::Ansi16,
            },
            monochrome: depth == ColorDepth::None,
            low_bandwidth: self.low_bandwidth,
            reduced_motion: self.low_bandwidth || self.settings.reduced_motion,
            debug: self.debug,
            reveal_secrets: self.debug,
        };
        self.canvas.reset(area.width, area.height, BLACK);
        self.canvas.set_glyphs(glyphs);
        let result = draw(&mut self.canvas, options, &self.settings);
        self.canvas.render(area, buffer);
        result
    }
}
