//! Finds pastes on the Windows console, which types them in as keys.

use std::io;
use std::time::Duration;

use crossterm::event::{KeyCode, KeyEventKind};

use super::InputEvent;

/// The longest that a read waits: for a first event, and for the rest of a long paste.
const TIMEOUT: Duration = Duration::from_millis(25);
/// Fewer characters at once may be a chord, with releases that ConPTY made up.
const MIN_PASTE: usize = 4;
const MAX_EVENTS: usize = 16 << 20;
/// A modifier's record gives no event, and between two characters there can be six of them.
const MAX_EMPTY_READS: usize = 7;

/// The events that have arrived together. `next` waits for one, for the time that it is given.
pub(crate) fn read(
    mut next: impl FnMut(Duration) -> io::Result<Option<InputEvent>>,
) -> io::Result<Vec<InputEvent>> {
    let (mut events, mut text, mut empty_reads) = (Vec::new(), Vec::new(), 0);
    while empty_reads <= MAX_EMPTY_READS && events.len() < MAX_EVENTS {
        let waits = empty_reads == 0 && (events.is_empty() || text.len() >= MIN_PASTE);
        match next(if waits { TIMEOUT } else { Duration::ZERO })? {
            Some(event) => {
                text.extend(events.last().and_then(|last| typed(last, &event)));
                events.push(event);
                empty_reads = 0;
            }
            None if waits => break,
            None => empty_reads += 1,
        }
    }
    // Only presses are counted, since the release of Ctrl+V may come along.
    let presses = events.iter().filter(|event| kind(event) == Some(KeyEventKind::Press)).count();
    if presses >= MIN_PASTE && presses == text.len() {
        events.retain(|event| kind(event).is_none());
        events.push(InputEvent::Paste(String::from_iter(text)));
    }
    Ok(events)
}

fn kind(event: &InputEvent) -> Option<KeyEventKind> {
    if let InputEvent::Key(key) = event { Some(key.kind) } else { None }
}

/// The character of a press that its release follows at once.
fn typed(first: &InputEvent, second: &InputEvent) -> Option<char> {
    let (InputEvent::Key(down), InputEvent::Key(up)) = (first, second) else { return None };
    let is_pair =
        (down.kind, up.kind, up.code) == (KeyEventKind::Press, KeyEventKind::Release, down.code);
    match down.code {
        _ if !is_pair => None,
        // A line feed is typed as Ctrl+Enter, or as Ctrl+J.
        KeyCode::Enter if down.ctrl => Some('\n'),
        KeyCode::Char('j') if down.ctrl => Some('\n'),
        KeyCode::Enter => Some('\r'),
        KeyCode::Tab => Some('\t'),
        code => code.as_char().filter(|_| !down.ctrl),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::terminal::input::KeyEvent;

    fn up(code: KeyCode) -> InputEvent {
        InputEvent::Key(KeyEvent { kind: KeyEventKind::Release, ..KeyEvent::press(code) })
    }

    /// The records that conhost makes of text: Shift, which gives no event, surrounds each key.
    fn records(text: &str) -> Vec<Option<InputEvent>> {
        let code = |letter| if letter == '\r' { KeyCode::Enter } else { KeyCode::Char(letter) };
        let keys = text.chars().map(code);
        keys.flat_map(|code| [Some(InputEvent::press(code)), Some(up(code)), None, None]).collect()
    }

    fn read_all(records: &[Option<InputEvent>]) -> Vec<InputEvent> {
        let mut records = records.iter().cloned();
        let next = |timeout: Duration| match timeout.is_zero() {
            true => Ok(records.next().flatten()),
            false => Ok(records.find_map(|record| record)),
        };
        read(next).unwrap()
    }

    #[test]
    fn a_burst_of_text_is_a_paste_and_a_chord_or_a_hold_stays_keys() {
        let pasted = [&[Some(up(KeyCode::Char('v')))], &records("@ F\r###")[..]].concat();
        assert_eq!(read_all(&pasted), [InputEvent::Paste("@ F\r###".into())]);
        let hold = vec![Some(InputEvent::press(KeyCode::Char('d'))); 9];
        for keys in [records("dwx"), hold, Vec::new()] {
            assert_eq!(read_all(&keys), Vec::from_iter(keys.into_iter().flatten()));
        }
    }
}
