//! Daily and random seeds.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::time::{SystemTime, UNIX_EPOCH};

/// A date in UTC, counted from the start of 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Day(pub u64);

/// A seed that is different every time, and short enough to pass on.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

impl Day {
    pub fn today() -> Self {
        Self(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / 86_400)
    }

    /// How many days in a row have been `played`. Today does not break the streak until it is over.
    pub fn streak(self, played: impl Fn(Self) -> bool) -> usize {
        let days = (0..=self.0).rev().map(Self).skip(usize::from(!played(self)));
        days.take_while(|&day| played(day)).count()
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut year, mut month, mut left) = (1970_u64, 0, self.0);
        loop {
            let leap =
                year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
            let length = [31, 28 + u64::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
            if left < length {
                return write!(f, "{year}-{:02}-{:02}", month + 1, left + 1);
            }
            (year, month, left) = (year + month as u64 / 11, (month + 1) % 12, left - length);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_and_streaks() {
        let dates = [0, 11_016, 20_812].map(|day| Day(day).to_string());
        assert_eq!(dates, ["1970-01-01", "2000-02-29", "2026-12-25"]);
        let streak = |today| Day(today).streak(|day| [3, 5, 6, 7].contains(&day.0));
        assert_eq!([7, 8, 9].map(streak), [3, 3, 0]);
    }
}
