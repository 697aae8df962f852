//! What a player has done in a round, and what that is worth at its end.

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RoundStats {
    pub cut: u32,
    pub missed: u32,
    /// Strokes that cut nothing.
    pub wasted: u32,
    pub criticals: u32,
    /// Cuts in the last fruit.
    pub finale_hits: u32,
    pub best_combo: u32,
    /// Combos since the last miss, bomb or wasted stroke.
    pub streak: u32,
    pub best_streak: u32,
}

impl RoundStats {
    /// The share of the fruit that was cut.
    #[cfg(feature = "app")]
    pub fn accuracy(&self) -> f32 {
        self.cut as f32 / (self.cut + self.missed).max(1) as f32
    }

    /// Each bonus that has been earned, with its points.
    pub(super) fn bonuses(&self) -> impl Iterator<Item = (&'static str, u32)> + use<> {
        let all = [
            (self.cut >= 20 && self.missed * 9 <= self.cut, "90% cut", 20),
            (self.best_combo >= 5, "Combo of 5", 10),
            (self.best_streak >= 4, "Streak of 4", 10),
            (self.criticals >= 10 && self.criticals * 5 >= self.cut, "10 criticals", 10),
        ];
        all.into_iter().filter(|bonus| bonus.0).map(|(_, name, points)| (name, points))
    }
}
