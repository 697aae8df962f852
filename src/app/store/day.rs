//! Dates, and daily and random seeds.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::time::{SystemTime, UNIX_EPOCH};

const SECONDS_PER_DAY: u64 = 86_400;

/// A date in UTC, counted from the start of 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Day(pub u64);

/// Seconds since the start of 1970, in UTC.
#[derive(Clone, Copy, Debug)]
pub struct Timestamp(pub u64);

/// A seed that is different every time, and short enough to pass on.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

impl Timestamp {
    pub fn now() -> Self {
        Self(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs())
    }

    pub fn day(self) -> Day {
        Day(self.0 / SECONDS_PER_DAY)
    }

    pub fn seconds_to_midnight(self) -> u64 {
        SECONDS_PER_DAY - self.0 % SECONDS_PER_DAY
    }
}

/// The year, the number and the length in days of each month, from January 1970 on.
fn months() -> impl Iterator<Item = (u64, u64, u64)> {
    (1970_u64..).flat_map(|year| {
        let leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let lengths = [31, 28 + u64::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        (1..).zip(lengths).map(move |(month, length)| (year, month, length))
    })
}

impl Day {
    pub fn today() -> Self {
        Timestamp::now().day()
    }

    /// Reads `YYYY-MM-DD` or `yesterday`, which has to be `today` or before.
    pub fn parse_past(text: &str, today: Self) -> Result<Self, String> {
        if text == "yesterday" {
            return Ok(Self(today.0.saturating_sub(1)));
        }
        let expected = || format!("expected `yesterday`, or a date from 1970 on, such as {today}");
        let numbers: Option<Vec<u16>> = text.split('-').map(|part| part.parse().ok()).collect();
        let Some(&[year, month, day]) = numbers.as_deref() else { return Err(expected()) };
        let [year, month, day] = [year, month, day].map(u64::from);
        let mut first = 0;
        for (this_year, this_month, length) in months().take_while(|it| it.0 <= year) {
            if (this_year, this_month) == (year, month) && (1..=length).contains(&day) {
                let date = Some(Self(first + day - 1)).filter(|date| date.0 <= today.0);
                return date
                    .ok_or_else(|| format!("that day has not come; today is {today} in UTC"));
            }
            first += length;
        }
        Err(expected())
    }

    pub fn weekday(self) -> &'static str {
        ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"][(self.0 % 7) as usize]
    }

    /// How many days in a row have been `played`. Today does not break the streak until it is over.
    pub fn streak(self, played: impl Fn(Self) -> bool) -> usize {
        let days = (0..=self.0).rev().map(Self).skip(usize::from(!played(self)));
        days.take_while(|&day| played(day)).count()
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut left = self.0;
        for (year, month, length) in months() {
            if left < length {
                return write!(f, "{year}-{month:02}-{:02}", left + 1);
            }
            left -= length;
        }
        Ok(())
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

    #[test]
    fn only_real_dates_up_to_today_are_read() {
        let read = |text| Day::parse_past(text, Day(20_812)).ok().map(|day| day.0);
        let good = ["1970-01-01", "2000-02-29", "2026-12-25", "yesterday"];
        assert_eq!(good.map(read), [0, 11_016, 20_812, 20_811].map(Some));
        let bad = [
            "2026-12-26",
            "2026-02-29",
            "1969-12-31",
            "2026-13-01",
            "2026-1-0",
            "2026-12",
            "99999-1-1",
            "",
        ];
        assert_eq!(bad.map(read), [None; 8]);
        assert_eq!(Day(20_812).weekday(), "Fri");
    }
}
