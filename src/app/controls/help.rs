use super::{Action, Bindings, Pilot, Scheme};

impl Pilot {
    /// The keys and what they do in the scheme that is on. One with no key is a remark.
    pub fn help(&self, bindings: &Bindings) -> Vec<(String, String)> {
        let scheme = self.scheme;
        let held = scheme == Scheme::Releases;
        let actions = [
            (Action::Left, "left"),
            (Action::Right, "right"),
            (
                Action::Jump,
                if held {
                    "jump, higher while held; on a wall too; swim"
                } else {
                    "jump; on a wall too; swim"
                },
            ),
            (Action::Hop, "short hop"),
            (Action::Dash, "dash, where the level allows it"),
            (
                Action::Up,
                if held {
                    "climb; hold to aim a dash"
                } else {
                    "climb; just before a dash, aims it"
                },
            ),
            (
                Action::Down,
                if held {
                    "drop through a plank; aim a dash"
                } else {
                    "stop; then drop through a plank; aim a dash"
                },
            ),
            (Action::Restart, "restart the level"),
        ];
        let remarks: &[&str] = match scheme {
            Scheme::Releases => &["Scheme: releases. Hold keys as in any game."],
            Scheme::Plain => &[
                "Scheme: plain, for a terminal with no key releases.",
                "A tap walks. Hold or double-tap to run. A jump keeps",
                "your direction, and a guess stops short of danger.",
            ],
            Scheme::Latch => &["Scheme: latch. A direction stays on until you stop it."],
        };
        let remarks = remarks.iter().map(|&remark| (String::new(), remark.into()));
        remarks
            .chain(actions.map(|(action, what)| (bindings.labels(action), what.into())))
            .chain([("Shift+← →".into(), "step one tile".into())])
            .collect()
    }
}
