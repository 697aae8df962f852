//! Reading the Windows console, which sends records and not bytes.

use std::{io, thread};

use crossterm::event::{
    Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind, read,
};

use super::{Motion, Report, Stroke};
use crate::terminal::{Mouse, MouseAction};

/// Passes on each report as it comes, and `None` once the console is gone.
pub(in crate::terminal) fn listen(
    tell: impl Fn(Option<Report>) + Send + 'static,
) -> io::Result<()> {
    let work = move || {
        while let Ok(event) = read() {
            report(event).into_iter().map(Some).for_each(&tell);
        }
        tell(None);
    };
    thread::Builder::new().name("input".into()).spawn(work).map(drop)
}

fn report(event: Event) -> Option<Report> {
    use MouseButton::{Left, Right};
    Some(match event {
        Event::Key(key) => {
            if matches!(key.code, KeyCode::Modifier(_) | KeyCode::CapsLock | KeyCode::NumLock) {
                return None;
            }
            let has = |modifier| key.modifiers.contains(modifier);
            Report::Key(Stroke {
                shift: has(KeyModifiers::SHIFT),
                // Ctrl with Alt is how AltGr arrives.
                ctrl: has(KeyModifiers::CONTROL) && !has(KeyModifiers::ALT),
                motion: match key.kind {
                    KeyEventKind::Press => Motion::Press,
                    KeyEventKind::Repeat => Motion::Repeat,
                    KeyEventKind::Release => Motion::Release,
                },
                ..Stroke::press(key.code)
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
            Report::Mouse(Mouse { action, column: mouse.column, row: mouse.row })
        }
        Event::FocusLost => Report::FocusLost,
        Event::Paste(text) => Report::Paste(text),
        Event::FocusGained | Event::Resize(..) => return None,
    })
}
