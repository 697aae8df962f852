use std::fmt;
use std::str::FromStr;

use super::Input;
use crate::level::suggest;
use crate::util::text::fit;

/// An input for every tick, written like `none*30 right*60 right+jump*20`.
///
/// ```
/// use dotdash::sim::{Input, Script};
///
/// let script: Script = "right*2 right+jump".parse().unwrap();
/// assert_eq!(script.inputs().last(), Some(Input::RIGHT | Input::JUMP));
/// assert_eq!((script.ticks(), script.to_string().as_str()), (3, "right*2 right+jump*1"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Each input, and the tick at which it ends.
    holds: Vec<(Input, u32)>,
}

/// Why a text is not a script.
#[derive(Clone, Debug, thiserror::Error)]
#[error("in `{word}`: {cause}")]
pub struct ScriptError {
    word: String,
    cause: String,
}

impl Script {
    /// How many ticks it lasts.
    pub fn ticks(&self) -> u32 {
        self.holds.last().map_or(0, |hold| hold.1)
    }

    /// Appends `input`, held for `ticks` ticks.
    pub fn push(&mut self, input: Input, ticks: u32) {
        let end = self.ticks().saturating_add(ticks);
        match self.holds.last_mut() {
            Some(last) if last.0 == input => last.1 = end,
            _ if ticks > 0 => self.holds.push((input, end)),
            _ => {}
        }
    }

    /// The input of each tick in turn.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.holds().flat_map(|(input, ticks)| std::iter::repeat_n(input, ticks as usize))
    }

    /// The input that follows `tick` ticks.
    #[cfg(feature = "app")]
    pub(crate) fn get(&self, tick: u32) -> Option<Input> {
        self.holds.get(self.holds.partition_point(|hold| hold.1 <= tick)).map(|hold| hold.0)
    }

    pub(crate) fn truncate(&mut self, ticks: u32) {
        let last = self.holds.partition_point(|hold| hold.1 < ticks);
        self.holds.truncate(if ticks == 0 { 0 } else { last + 1 });
        if let Some(last) = self.holds.last_mut() {
            last.1 = last.1.min(ticks);
        }
    }

    fn holds(&self) -> impl Iterator<Item = (Input, u32)> {
        let starts = std::iter::once(0).chain(self.holds.iter().map(|hold| hold.1));
        self.holds.iter().zip(starts).map(|(&(input, end), start)| (input, end - start))
    }
}

impl FromIterator<Input> for Script {
    fn from_iter<T: IntoIterator<Item = Input>>(inputs: T) -> Self {
        let mut script = Self::default();
        inputs.into_iter().for_each(|input| script.push(input, 1));
        script
    }
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        let mut script = Self::default();
        for word in text.split_whitespace() {
            let error = |cause: String| ScriptError { word: fit(word, 40), cause };
            let (buttons, count) = word.split_once('*').unwrap_or((word, "1"));
            let count =
                count.parse().ok().filter(|&count| script.ticks().checked_add(count).is_some());
            let count = count.ok_or_else(|| {
                error("after `*` comes a count of ticks, up to 4294967295 in all".into())
            })?;
            let mut input = Input::NONE;
            for name in buttons.split('+') {
                let known = Input::NAMES.iter().map(|entry| entry.0).chain(["none"]);
                input |= Input::named(name).ok_or_else(|| error(suggest("button", name, known)))?;
            }
            script.push(input, count);
        }
        Ok(script)
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<_> = self.holds().map(|(input, ticks)| format!("{input}*{ticks}")).collect();
        f.write_str(&words.join(" "))
    }
}
