use ratatui::buffer::Buffer;

use crate::app::audio::Soundtrack;
use crate::app::context::Context;
use crate::app::widgets::Help;
use crate::terminal::{Frame, Key, Keyboard, Mouse};

/// Where to go after a key or a tick.
#[derive(Default)]
pub enum Next {
    #[default]
    Stay,
    Open(Box<dyn Screen>),
    Swap(Box<dyn Screen>),
    Back,
    Quit,
}

impl Next {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn swap(screen: impl Screen + 'static) -> Self {
        Self::Swap(Box::new(screen))
    }
}

/// What a screen needs from the shell at the moment.
#[derive(Clone, Copy)]
pub struct ScreenOptions {
    /// Whether time passes. If not, the program all but sleeps.
    pub is_running: bool,
    pub mouse: bool,
    /// Whether the player is in control, so that the assist speed applies and `q` may be a typo.
    pub is_steering: bool,
    /// Whether the screen also receives the global keys.
    pub all_keys: bool,
    /// Whether the screen receives Ctrl+C and Ctrl+Z, even without `all_keys`.
    pub control_keys: bool,
    /// A factor for the passing of time, for slow motion.
    pub speed: f32,
    pub min_size: (u16, u16),
}

impl Default for ScreenOptions {
    fn default() -> Self {
        Self {
            is_running: false,
            mouse: false,
            is_steering: false,
            all_keys: false,
            control_keys: false,
            speed: 1.0,
            min_size: (40, 11),
        }
    }
}

pub trait Screen {
    fn screen_options(&self) -> ScreenOptions;
    fn key(&mut self, key: Key, cx: &mut Context) -> Next;
    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context);
    /// Keys and what they do, for `?`.
    fn help(&self, cx: &Context) -> Help;

    fn soundtrack(&self) -> Soundtrack {
        Soundtrack::Paused
    }
    fn tick(&mut self, _keyboard: &Keyboard, _cx: &mut Context) -> Next {
        Next::Stay
    }
    fn mouse(&mut self, _mouse: Mouse, _cx: &mut Context) -> Next {
        Next::Stay
    }
    fn paste(&mut self, _text: &str, _cx: &mut Context) {}
    /// Whether quitting from a screen above stops here, so that this screen can ask.
    fn has_unsaved_work(&self) -> bool {
        false
    }
    fn poll(&mut self, _cx: &mut Context) {}
    /// The player is away, so a game should pause.
    fn interrupt(&mut self, _cx: &mut Context) {}
    /// The screen that was on top of this one has gone.
    fn resume(&mut self, _cx: &mut Context) {}
    /// The last chance to save.
    fn close(&mut self, _cx: &mut Context) {}
}
