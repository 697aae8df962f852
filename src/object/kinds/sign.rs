use super::prelude::*;

/// The actions that a sign's text can name between braces.
pub(crate) const ACTIONS: [&str; 8] =
    ["left", "right", "up", "down", "jump", "hop", "dash", "restart"];

settings! {
    /// Its text shows within five tiles of it. `{left}`, `{right}`, `{up}`, `{down}`, `{jump}`,
    /// `{hop}`, `{dash}` and `{restart}` become the player's own keys.
    pub struct Sign {
        /// What it says.
        text: Option<String> = TEXT => cosmetic,
        /// Another wording, for where held keys are not known.
        plain_text: Option<String> = TEXT => cosmetic,
    }
}

pub(super) const KIND: KindInfo = KindInfo {
    is_decoration: true,
    initial_text: &[("text", "Press {jump} to jump.")],
    ..Sign::INFO
};

impl Rules for Sign {
    fn extent(&self, _size: Vec2) -> Rect {
        standing_extent(8.0, 8.0)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Neutral
    }
}
