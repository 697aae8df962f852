//! Playing the draft from the cursor.

use std::cell::RefCell;
use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::text::Span;

use crate::app::audio::Soundtrack;
use crate::app::context::Context;
use crate::app::controls::Action;
use crate::app::session::{Phase, Session};
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::widgets;
use crate::geom::Vec2;
use crate::level::Level;
use crate::terminal::{Frame, Key, KeyCode, Keyboard};

/// The path of the player's centre, which the editor shows afterwards.
pub(super) type Trail = Rc<RefCell<Vec<Vec2>>>;

/// The points that are kept when the trail is trimmed: one minute of movement.
const TRAIL_LENGTH: usize = 3600;

/// Ticks from the flag until the editor is back.
const RETURN_TICKS: u32 = 45;

pub(super) struct Playtest {
    session: Session,
    trail: Trail,
}

impl Playtest {
    pub fn new(level: Level, trail: Trail, cx: &mut Context) -> Self {
        trail.borrow_mut().clear();
        Self { session: Session::start(level.into(), cx), trail }
    }
}

impl Screen for Playtest {
    fn screen_options(&self) -> ScreenOptions {
        ScreenOptions { control_keys: true, ..self.session.screen_options() }
    }

    fn soundtrack(&self) -> Soundtrack {
        self.session.soundtrack()
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        match cx.settings.bindings.action(key.code) {
            _ if key.ctrl && key.code == KeyCode::Char('c') => return Next::Quit,
            // A moment ago Ctrl+Z was undo, and whoever presses it wants the editor.
            _ if key.ctrl && key.code == KeyCode::Char('z') => return Next::Back,
            _ if key.ctrl => {}
            _ if matches!(key.code, KeyCode::Esc | KeyCode::Enter) => return Next::Back,
            Some(Action::Restart) => {
                self.session.restart(cx);
                self.trail.borrow_mut().clear();
            }
            _ => self.session.key(key, cx),
        }
        Next::Stay
    }

    fn tick(&mut self, keyboard: &Keyboard, cx: &mut Context) -> Next {
        self.session.tick(keyboard, cx);
        let (center, mut trail) = (self.session.world().body().center(), self.trail.borrow_mut());
        if trail.last() != Some(&center) {
            trail.push(center);
        }
        if trail.len() > 2 * TRAIL_LENGTH {
            trail.drain(..TRAIL_LENGTH);
        }
        match self.session.phase {
            Phase::Finished(_) if self.session.state_age() > RETURN_TICKS => Next::Back,
            _ => Next::Stay,
        }
    }

    fn poll(&mut self, cx: &mut Context) {
        self.session.poll(cx);
    }

    fn interrupt(&mut self, cx: &mut Context) {
        cx.controller.release_all();
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        self.session.draw(buffer, frame, cx, Span::default());
        if !cx.debug {
            let keys = [("Esc", "back to the editor"), ("r", "again")];
            widgets::game_footer(buffer, self.session.view.status_text(buffer.area.width), &keys);
        }
    }

    fn help(&self, cx: &Context) -> widgets::Help {
        Session::help(cx)
    }
}
