//! Keeps the X display's help switched on for as long as it is wanted and of use.

#[cfg(unix)]
use super::display::Display;
use super::inbox::{Message, Post};
use super::keyboard::Sighting;
use super::{Environment, KeyCode, Keyboard, Witness};

pub(super) struct Watcher {
    post: Option<Post>,
    display: Option<Display>,
}

impl Watcher {
    pub fn new(post: Option<Post>) -> Self {
        Self { post, display: None }
    }

    /// Called before every frame.
    pub fn attend(&mut self, wanted: bool, keyboard: &mut Keyboard) {
        if !wanted || keyboard.witness() == Some(Witness::Terminal) {
            self.display = None;
        } else if self.display.is_none()
            && let Ok(name) = Environment::current().local_display()
            && let Some(post) = self.post.clone()
        {
            let tell = move |code, seen: Sighting| post.send(Message::Sighted(code, seen));
            self.display = Some(Display::open(name, tell));
        }
        if !self.display.as_ref().is_some_and(Display::is_alive) {
            keyboard.lose_display();
        }
    }

    /// The terminal has delivered this key.
    pub fn follow(&self, code: KeyCode) {
        self.display.iter().for_each(|display| display.follow(code));
    }
}

/// Elsewhere the environment names no display, so none is ever opened.
#[cfg(not(unix))]
struct Display;

#[cfg(not(unix))]
impl Display {
    fn open(_name: &str, _tell: impl Fn(KeyCode, Sighting)) -> Self {
        Self
    }

    fn follow(&self, _code: KeyCode) {}

    fn is_alive(&self) -> bool {
        false
    }
}
