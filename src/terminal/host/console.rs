use std::io;

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind, poll, read};

use super::win32;
use crate::terminal::input::keyboard::layout::place_of;
use crate::terminal::input::{InputEvent, KeyEvent, Mouse, MouseAction, burst};

/// The input of the Windows console, which sends records and not bytes.
pub(crate) struct Tty;

/// A read here always ends soon, so nothing has to wake it.
pub(super) struct Waker;

impl Tty {
    pub fn open() -> io::Result<Self> {
        Ok(Self)
    }

    pub(super) fn waker(&mut self) -> io::Result<Waker> {
        Ok(Waker)
    }

    /// Waits briefly for events. An error means that the console is gone.
    pub fn read(&mut self) -> io::Result<Vec<InputEvent>> {
        burst::read(|timeout| Ok(poll(timeout)?.then(read).transpose()?.and_then(convert)))
    }
}

fn convert(event: Event) -> Option<InputEvent> {
    use MouseButton::{Left, Right};
    Some(match event {
        Event::Key(key) => {
            if matches!(key.code, KeyCode::Modifier(_) | KeyCode::CapsLock | KeyCode::NumLock) {
                return None;
            }
            let has = |modifier| key.modifiers.contains(modifier);
            InputEvent::Key(KeyEvent {
                shift: has(KeyModifiers::SHIFT),
                // Ctrl with Alt is how AltGr arrives.
                ctrl: has(KeyModifiers::CONTROL) && !has(KeyModifiers::ALT),
                kind: key.kind,
                base: key.code.as_char().and_then(win32::scan_code).and_then(place_of),
                ..KeyEvent::press(key.code)
            })
        }
        Event::Mouse(mouse) => {
            let action = match mouse.kind {
                MouseEventKind::Moved => MouseAction::Move,
                MouseEventKind::Down(Left) => MouseAction::Press,
                MouseEventKind::Drag(Left) => MouseAction::Drag,
                MouseEventKind::Up(_) => MouseAction::Release,
                MouseEventKind::Down(Right) | MouseEventKind::Drag(Right) => MouseAction::Secondary,
                MouseEventKind::ScrollUp => MouseAction::Scroll(-1),
                MouseEventKind::ScrollDown => MouseAction::Scroll(1),
                _ => return None,
            };
            InputEvent::Mouse(Mouse { action, column: mouse.column, row: mouse.row })
        }
        Event::FocusLost => InputEvent::FocusLost,
        Event::Paste(text) => InputEvent::Paste(text),
        Event::FocusGained | Event::Resize(..) => return None,
    })
}
