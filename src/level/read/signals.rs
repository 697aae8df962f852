//! Numbers the signals, and warns of any that is only sent or only heard.

use std::collections::BTreeMap;

use crate::level::problem::Diagnostics;
use crate::object::Signal;
use crate::util::text::fit;

#[derive(Default)]
pub(super) struct Signals(BTreeMap<String, SignalUse>);

struct SignalUse {
    signal: Signal,
    /// The offsets at which it is first sent, and first heard.
    sent: Option<usize>,
    heard: Option<usize>,
}

impl Signals {
    /// Records a use of the signal `name` at the offset `at`.
    pub fn intern(&mut self, name: &str, sends: bool, at: usize) -> Signal {
        let new = SignalUse { signal: Signal(self.0.len() as u32), sent: None, heard: None };
        let known = self.0.entry(name.trim().to_lowercase()).or_insert(new);
        if sends { &mut known.sent } else { &mut known.heard }.get_or_insert(at);
        known.signal
    }

    pub fn warn(&self, diagnostics: &mut Diagnostics) {
        for (name, known) in &self.0 {
            let (at, verb, fix) = match (known.sent, known.heard) {
                (Some(at), None) => (at, "hears", "give an object `when`, `unless` or `moves`"),
                (None, Some(at)) => (at, "sends", "add a [[switch]]"),
                _ => continue,
            };
            let name = fit(name, 40);
            let message = format_args!("nothing {verb} the signal `{name}`; {fix} with that name");
            diagnostics.warn(at, message);
        }
    }
}
