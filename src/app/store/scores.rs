//! The slicer's records, among the named numbers of the save.

use super::day::Day;
use super::save::Save;
use crate::slicer::{Mode, RULES, Round};

pub const BEST_COMBO: &str = "best-combo";
pub const BEST_STREAK: &str = "best-streak";
pub const MAX_CRITICALS: &str = "most-criticals";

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

    /// The same board under each version of the rules, the newest first.
    pub fn all_rules(self) -> impl Iterator<Item = Self> {
        (1..=RULES).rev().map(move |rules| Self { rules, ..self })
    }

    fn key(self) -> String {
        let rules = if self.rules > 1 { format!("-{}", self.rules) } else { String::new() };
        let day = self.day.map(|day| format!("-{day}")).unwrap_or_default();
        format!("{}{rules}{day}", self.mode.name())
    }

    pub fn best(self, save: &Save) -> Option<u32> {
        save.score(&self.key())
    }

    /// Saves the records that a finished round has beaten. Returns a notice if that fails.
    pub fn enter(self, save: &mut Save, round: &Round, assisted: bool) -> Option<String> {
        if assisted {
            return save.raise_scores([(self.key() + "-assisted", round.score)]);
        }
        let stats = round.stats;
        let records = [
            (BEST_COMBO, stats.best_combo),
            (BEST_STREAK, stats.best_streak),
            (MAX_CRITICALS, stats.criticals),
        ];
        save.raise_scores(
            records
                .map(|(key, count)| (key.into(), count))
                .into_iter()
                .chain([(self.key(), round.score)]),
        )
    }
}

/// The days in a row, up to `today`, on which a daily round has been played, under any rules.
pub fn streak(save: &Save, today: Day) -> usize {
    let played = |day, mode| {
        let board = Leaderboard { day: Some(day), ..Leaderboard::of(mode) };
        board.all_rules().any(|board| board.best(save).is_some())
    };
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

    #[test]
    fn a_daily_streak_goes_on_under_new_rules() {
        let mut save = Save::default();
        for (rules, day) in [(2, 8), (2, 9), (RULES, 10)] {
            let board = Leaderboard { mode: Mode::Arcade, rules, day: Some(Day(day)) };
            board.enter(&mut save, &Round::new(Mode::Arcade, day), false);
        }
        assert_eq!(streak(&save, Day(10)), 3);
    }
}
