//! Playing the draft from the cursor.

use std::cell::RefCell;
use std::rc::Rc;

use ratatui::buffer::Buffer;

use crate::app::context::Context;
use crate::app::controls::Action;
use crate::app::cues::Cue;
use crate::app::shell::{Needs, Next, Screen};
use crate::app::views::LevelView;
use crate::app::widgets;
use crate::geom::Vec2;
use crate::level::Level;
use crate::sim::{State, World};
use crate::terminal::{Frame, Key, KeyCode, Keyboard};

/// The way that the player's middle went, which the editor shows afterwards.
pub(super) type Trail = Rc<RefCell<Vec<Vec2>>>;

/// A minute's worth.
const LONGEST_TRAIL: usize = 3600;

pub(super) struct Playtest {
    start: World,
    view: LevelView,
    trail: Trail,
}

impl Playtest {
    pub fn new(level: Level, trail: Trail) -> Self {
        let start = World::new(level);
        trail.borrow_mut().clear();
        Self { view: LevelView::new(start.clone()), start, trail }
    }
}

impl Screen for Playtest {
    fn needs(&self) -> Needs {
        Needs { ticks: true, steering: true, control_keys: true, ..Needs::default() }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        match cx.settings.bindings.action(key.code) {
            _ if key.ctrl && key.code == KeyCode::Char('c') => return Next::Quit,
            // A moment ago Ctrl+Z was undo, and whoever presses it wants the editor.
            _ if key.ctrl && key.code == KeyCode::Char('z') => return Next::Back,
            _ if key.ctrl => {}
            _ if matches!(key.code, KeyCode::Esc | KeyCode::Enter) => return Next::Back,
            Some(Action::Restart) => {
                self.view = LevelView::new(self.start.clone());
                self.trail.borrow_mut().clear();
                cx.pilot.let_go();
            }
            action => cx.pilot.press(action, key),
        }
        Next::Stay
    }

    fn tick(&mut self, keyboard: &Keyboard, cx: &mut Context) -> Next {
        let input =
            cx.pilot.steer(&self.view.world, keyboard, &cx.settings.bindings, cx.settings.scheme());
        let events = self.view.step(input);
        cx.sound(events.iter().filter_map(Cue::in_level));
        let (world, mut trail) = (&self.view.world, self.trail.borrow_mut());
        cx.pilot.observe(world, &events);
        if trail.last() != Some(&world.body().center()) {
            trail.push(world.body().center());
        }
        if trail.len() > 2 * LONGEST_TRAIL {
            trail.drain(..LONGEST_TRAIL);
        }
        if world.state() == State::Won && world.tick() > world.since + 45 {
            Next::Back
        } else {
            Next::Stay
        }
    }

    fn interrupt(&mut self, cx: &mut Context) {
        cx.pilot.let_go();
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        self.view.draw(buffer, frame, cx, None);
        let keys = [("Esc", "back to the editor"), ("r", "again"), ("b", "bounds")];
        widgets::status(
            buffer,
            widgets::split_bottom(buffer.area, 1).1,
            self.view.facts(buffer.area.width),
            &keys,
        );
    }

    fn help(&self, cx: &Context) -> widgets::Help {
        cx.pilot.help(&cx.settings.bindings)
    }
}
