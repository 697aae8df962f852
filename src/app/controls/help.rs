//! The help text for each control scheme.

use super::{Action, Bindings, Controller, Scheme};

impl Controller {
    /// The keys and what they do in the current scheme. A row with no key is a remark.
    pub fn help(&self, bindings: &Bindings) -> Vec<(String, String)> {
        let by_scheme = |held, other| if self.scheme == Scheme::Releases { held } else { other };
        let jump = by_scheme("jump, higher while held", "jump");
        let aim = by_scheme("hold to aim a dash", "just before a dash, aims it");
        let drop = by_scheme("drop", "stop; then drop");
        let actions = [
            (Action::Left, "left"),
            (Action::Right, "right"),
            (Action::Jump, &format!("{jump}; on a wall too; swim")),
            (Action::Hop, "short hop"),
            (Action::Dash, "dash, where the level allows it"),
            (Action::Up, &format!("climb; look up; {aim}")),
            (Action::Down, &format!("{drop} through a plank; look down; aim")),
            (Action::Restart, "restart the level"),
        ];
        let remarks: &[&str] = match self.scheme {
            Scheme::Releases => &["Hold keys as in any game (--keys releases)."],
            Scheme::Plain => &[
                "This terminal does not say when a key comes up (--keys plain), so:",
                "a tap walks; a hold or a double tap runs; a jump keeps your direction.",
            ],
            Scheme::Latch => &["A direction stays on until you stop it (--keys latch)."],
        };
        let remarks = remarks.iter().map(|&remark| (String::new(), remark.into()));
        remarks
            .chain(actions.map(|(action, what)| (bindings.labels(action), what.into())))
            .chain([("Shift+← →".into(), "step one tile".into())])
            .collect()
    }
}
