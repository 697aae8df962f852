//! Asking a terminal about itself, outside any game.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use super::inbox::{self, Message};
use super::input::{Answer, Report};
use super::{Environment, questions};

/// What a terminal answered.
#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    pub name: Option<String>,
    /// Whether it speaks kitty's keyboard protocol.
    pub kitty_keys: bool,
    pub round_trip: Option<Duration>,
}

impl Survey {
    /// `None` if standard input is no terminal that can be asked.
    pub fn take() -> Option<Self> {
        let environment = Environment::current();
        if !questions::can_ask() || !io::stdin().is_terminal() || environment.term() == "dumb" {
            return None;
        }
        // Standard output may be a pipe.
        let mut tty = File::options().write(true).open("/dev/tty").ok()?;
        enable_raw_mode().ok()?;
        let survey = Self::ask(&mut tty, !environment.is_linux_console());
        let _ = disable_raw_mode();
        survey.ok()
    }

    fn ask(tty: &mut File, modern: bool) -> io::Result<Self> {
        let (inbox, began, mut survey) = (inbox::open()?, Instant::now(), Self::default());
        questions::note_question();
        let others =
            if modern { [questions::NAME, questions::KEYBOARD].concat() } else { String::new() };
        tty.write_all((others + questions::STATUS).as_bytes())?;
        while let Some(left) = Duration::from_secs(1).checked_sub(began.elapsed())
            && let Some((message, at)) = inbox.receive(left)
        {
            match message {
                Message::Input(Report::Answer(Answer::Name(name))) => survey.name = Some(name),
                Message::Input(Report::Answer(Answer::Keyboard { .. })) => survey.kitty_keys = true,
                Message::Input(Report::Answer(Answer::Status)) => {
                    survey.round_trip = Some(at.saturating_duration_since(began));
                    break;
                }
                _ => {}
            }
        }
        Ok(survey)
    }
}
