//! The slicer's records, among the named numbers of the save.

use super::day::Day;
use super::save::Save;
use crate::slicer::{Mode, RULES, Round};

pub const BEST_COMBO: &str = "best-combo";
pub const BEST_STREAK: &str = "best-streak";
pub const MOST_CRITICALS: &str = "most-criticals";

/// Rounds whose scores compare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leaderboard {
    pub mode: Mode,
    pub rules: u32,
    pub day: Option<Day>,
}

impl Leaderboard {
    pub fn of(mode: Mode) -> Self {
        Self { mode, rules: RULES, day: None }
    }

    fn key(self) -> String {
        let rules = if self.rules > 1 { format!("-{}", self.rules) } else { String::new() };
        let day = self.day.map(|day| format!("-{day}")).unwrap_or_default();
        format!("{}{rules}{day}", self.mode.name())
    }

    pub fn best(self, save: &Save) -> Option<u32> {
        save.score(&self.key())
    }

    /// Keeps what is better in a round that has ended. Returns a notice.
    pub fn enter(self, save: &mut Save, round: &Round, assisted: bool) -> Option<String> {
        if assisted {
            return save.raise_scores([(self.key() + "-assisted", round.score)]);
        }
        let stats = round.stats;
        let feats = [
            (BEST_COMBO, stats.best_combo),
            (BEST_STREAK, stats.best_streak),
            (MOST_CRITICALS, stats.criticals),
        ];
        save.raise_scores(
            feats
                .map(|(key, feat)| (key.into(), feat))
                .into_iter()
                .chain([(self.key(), round.score)]),
        )
    }
}

/// The days in a row, up to `today`, on which a daily round has been played.
pub fn streak(save: &Save, today: Day) -> usize {
    let played =
        |day, mode| Leaderboard { day: Some(day), ..Leaderboard::of(mode) }.best(save).is_some();
    today.streak(|day| Mode::ALL.into_iter().any(|mode| played(day, mode)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_daily_round_and_one_under_old_rules_leave_arcades_best_alone() {
        let (mut save, arcade) = (Save::default(), Leaderboard::of(Mode::Arcade));
        let boards = [
            arcade,
            Leaderboard { rules: 1, ..arcade },
            Leaderboard { day: Some(Day(9)), ..arcade },
        ];
        for (board, score) in boards.into_iter().zip([10, 20, 30]) {
            let mut round = Round::new(Mode::Arcade, 1);
            round.score = score;
            board.enter(&mut save, &round, false);
        }
        assert_eq!(boards.map(|board| board.best(&save)), [10, 20, 30].map(Some));
        assert_eq!((save.score("arcade"), streak(&save, Day(10))), (Some(20), 1));
    }
}
