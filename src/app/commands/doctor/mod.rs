//! `dotdash doctor`: what this terminal can do, how that is known, and what would improve it.

mod findings;
mod key_test;

use std::io::{self, IsTerminal};

use anyhow::Result;
use findings::Findings;
use key_test::KeyTest;

use crate::app::output::{json_line, say, tell};
use crate::app::store::Home;
use crate::app::store::settings::{Flags, Settings};
use crate::terminal::{self, Survey};

pub fn doctor(home: &Home, json: bool, flags: &Flags) -> Result<bool> {
    let ((settings, mistakes), survey) = (Settings::load(home, flags), Survey::take());
    mistakes.iter().for_each(|mistake| tell(mistake));
    let mut findings = Findings::gather(&settings, survey.as_ref());
    if json {
        json_line(&mut io::stdout(), &findings)?;
        return Ok(true);
    }
    if survey.is_some() || (cfg!(windows) && io::stdin().is_terminal()) {
        let mut test = KeyTest::new(findings, settings);
        // Into a pipe, the report goes without it.
        if io::stdout().is_terminal() {
            terminal::run(&mut test)?;
        }
        test.cx.parting.iter().for_each(|(message, _)| tell(message));
        findings = test.findings;
    }
    findings
        .lines(80, false)
        .iter()
        .try_for_each(|(label, text)| say(&format!("{label:10}{text}")))?;
    Ok(true)
}
