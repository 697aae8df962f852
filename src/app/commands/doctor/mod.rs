//! `dotdash doctor`: what this terminal can do, how that is known, and what would improve it.

mod diagnosis;
mod key_test;
mod probe;

use std::io::{self, IsTerminal};

use anyhow::Result;
use diagnosis::Diagnosis;
use key_test::KeyTest;
use probe::Probe;

use crate::app::output::{json_line, print_line, print_message};
use crate::app::store::Home;
use crate::app::store::settings::{Flags, Settings};
use crate::terminal;

pub fn doctor(home: &Home, json: bool, flags: &Flags) -> Result<bool> {
    let ((settings, mistakes), probe) = (Settings::load(home, flags), Probe::run());
    mistakes.iter().for_each(|mistake| print_message(mistake));
    let mut diagnosis = Diagnosis::gather(&settings, probe.as_ref());
    if json {
        json_line(&mut io::stdout(), &diagnosis)?;
        return Ok(true);
    }
    if probe.is_some() || (cfg!(windows) && io::stdin().is_terminal()) {
        let mut test = KeyTest::new(diagnosis, settings);
        // Skip the key test when the report goes into a pipe.
        if io::stdout().is_terminal() {
            terminal::run(&mut test)?;
        }
        test.cx.exit_messages.iter().for_each(|(message, _)| print_message(message));
        diagnosis = test.diagnosis;
    }
    for (label, text) in diagnosis.lines(80, false) {
        print_line(&format!("{label:10}{text}"))?;
    }
    Ok(true)
}
