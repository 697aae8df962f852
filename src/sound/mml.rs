//! Music Macro Language to a [`Score`]. `docs/art.md` describes the notation.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::score::{INSTRUMENTS, MAX_VOICES, MAX_VOLUME, Score, ScoreNote};
use super::{MAX_SECONDS, SAMPLE_RATE};

const FORMAT: u64 = 1;
const MAX_BYTES: usize = 64 << 10;
/// Notes and rests in a voice, once its repeats are written out.
const MAX_STEPS: usize = 10_000;
/// Ticks in a whole note. Every usual length divides it, with its dots.
const WHOLE: u64 = 1024 * 9 * 5 * 7;
const BEAT: u64 = WHOLE / 4;
const DEFAULT_TEMPO: u64 = 120;

/// Why a text is not a tune.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct MmlError {
    line: usize,
    column: usize,
    pub(crate) offset: usize,
    pub(crate) message: String,
}

type Result<T> = std::result::Result<T, MmlError>;

/// A note, or with no key a rest.
#[derive(Clone, Copy)]
struct Step {
    key: Option<u8>,
    ticks: u64,
    /// The eighths of its length for which it sounds.
    gate: u64,
    volume: u8,
    instrument: usize,
}

struct Voice {
    name: String,
    /// The offset at which it first appears.
    at: usize,
    steps: Vec<Step>,
    octave: u64,
    /// What the next step will be, but for its key.
    style: Step,
    /// For each open `[`, its offset and the number of steps before it.
    repeats: Vec<(usize, usize)>,
    /// Whether there is a step that `^` or `&` can go on from.
    can_tie: bool,
    /// The offset of an `&` that waits for its second note.
    tie: Option<usize>,
}

impl Voice {
    fn new(name: String, at: usize) -> Self {
        let style = Step { key: None, ticks: BEAT, gate: 8, volume: 8, instrument: 0 };
        let (steps, repeats) = (Vec::new(), Vec::new());
        Self { name, at, steps, octave: 4, style, repeats, can_tie: false, tie: None }
    }

    fn ticks(&self) -> u64 {
        self.steps.iter().map(|step| step.ticks).sum()
    }
}

struct Parser<'a> {
    text: &'a str,
    offset: usize,
    /// The offset of the command that is being read, which errors point at.
    command_at: usize,
    /// Beats a minute, from each of these ticks on.
    tempos: BTreeMap<u64, u64>,
}

/// Whether some text chooses an instrument by name, as little but a tune does.
#[cfg(feature = "app")]
pub(crate) fn looks_like_mml(text: &str) -> bool {
    let is_instrument = |name: &str| INSTRUMENTS.iter().any(|it| it.name == name);
    text.split_whitespace().any(|word| word.strip_prefix('@').is_some_and(is_instrument))
}

pub(super) fn parse(text: &str) -> Result<Score> {
    let offset = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut parser = Parser { text, offset, command_at: 0, tempos: BTreeMap::new() };
    if text.len() > MAX_BYTES {
        return parser.fail("the tune is larger than the limit of 64 KiB");
    }
    let voices = parser.voices()?;
    parser.score(&voices)
}

impl<'a> Parser<'a> {
    fn fail<T>(&self, message: impl Into<String>) -> Result<T> {
        self.fail_at(self.command_at, message)
    }

    fn fail_at<T>(&self, offset: usize, message: impl Into<String>) -> Result<T> {
        let lines = self.text[..offset].split('\n');
        let column = lines.clone().next_back().unwrap_or_default().chars().count() + 1;
        Err(MmlError { line: lines.count(), column, offset, message: message.into() })
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|letter| !is_wanted(letter)).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    fn skip_spaces(&mut self) {
        self.take_while(|letter| letter.is_whitespace() && letter != '\n');
    }

    fn number(&mut self) -> Option<u64> {
        let digits = self.take_while(|letter| letter.is_ascii_digit());
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u64::MAX))
    }

    fn argument(&mut self, command: &str, range: RangeInclusive<u64>) -> Result<u64> {
        self.skip_spaces();
        let (min, max) = (range.start(), range.end());
        match self.number().filter(|number| range.contains(number)) {
            Some(number) => Ok(number),
            None => self.fail(format!("`{command}` takes a whole number from {min} to {max}")),
        }
    }

    /// A length with its dots, in ticks.
    fn length(&mut self, default: u64) -> Result<u64> {
        let ticks = match self.number() {
            None => default,
            Some(parts @ 1..=96) if (WHOLE / 8).is_multiple_of(parts) => WHOLE / parts,
            Some(_) => {
                return self
                    .fail("a length is 1, 2, 4, 8, 16, 32 or 64, or 3, 6, 12 or 24 for triplets");
            }
        };
        match self.take_while(|letter| letter == '.').len() {
            dots @ ..=3 if ticks.is_multiple_of(1 << dots) => Ok(2 * ticks - (ticks >> dots)),
            _ => self.fail("a length has at most three dots"),
        }
    }

    fn voices(&mut self) -> Result<Vec<Voice>> {
        let (mut voices, mut current) = (vec![Voice::new(String::new(), 0)], 0);
        while !self.take_while(char::is_whitespace).is_empty() || !self.rest().is_empty() {
            self.command_at = self.offset;
            if let Some(name) = self.line_start()? {
                current = voices.iter().position(|it| it.name == name).unwrap_or(voices.len());
                voices.extend((current == voices.len()).then(|| Voice::new(name, self.command_at)));
                if voices.len() - usize::from(voices[0].steps.is_empty()) > MAX_VOICES {
                    return self.fail(format!("the limit is {MAX_VOICES} voices"));
                }
            }
            while self.command(&mut voices[current])? {}
        }
        Ok(voices)
    }

    /// Reads `format = 1` or a voice's name, if the line starts with one.
    fn line_start(&mut self) -> Result<Option<String>> {
        let word = self.take_while(|letter| letter.is_alphanumeric() || "_-".contains(letter));
        self.skip_spaces();
        if word.eq_ignore_ascii_case("format") {
            self.take_while(|letter| "=:".contains(letter));
            self.skip_spaces();
            return match self.number() {
                Some(FORMAT) => Ok(None),
                Some(format @ FORMAT..) => self.fail(format!(
                    "this tune is in format {format}, and this dotdash reads up to format {FORMAT}; update dotdash"
                )),
                _ => self.fail(format!("`format` takes the number {FORMAT}")),
            };
        }
        if !word.is_empty() && self.rest().starts_with(':') {
            self.offset += 1;
            return Ok(Some(word.to_lowercase()));
        }
        // Other dialects start a line with its channels, which would be misread as notes.
        let is_channels =
            !word.is_empty() && word.chars().all(|letter| matches!(letter, 'A'..='E'));
        let code = self.rest().split(['\n', '#']).next().unwrap_or_default();
        if is_channels && code.contains(char::is_lowercase) && !code.contains(char::is_uppercase) {
            return self.fail("a voice's name ends with a colon, as in `A: cde`");
        }
        self.offset = self.command_at;
        Ok(None)
    }

    /// Reads a command, and says whether the line goes on.
    fn command(&mut self, voice: &mut Voice) -> Result<bool> {
        self.skip_spaces();
        self.command_at = self.offset;
        let Some(letter) = self.rest().chars().next().filter(|&letter| letter != '\n') else {
            return Ok(false);
        };
        self.offset += letter.len_utf8();
        match letter.to_ascii_lowercase() {
            '#' => _ = self.take_while(|letter| letter != '\n'),
            '|' => {}
            note @ 'a'..='g' => {
                let key = self.key(note, voice.octave)?;
                self.step(voice, Some(key))?;
            }
            'r' | 'p' => self.step(voice, None)?,
            '^' | '&' if !voice.can_tie || voice.tie.is_some() => {
                return self.fail(format!("`{letter}` goes right after a note"));
            }
            '^' => {
                voice.tie = Some(self.command_at);
                self.step(voice, voice.steps.last().and_then(|step| step.key))?;
            }
            '&' => voice.tie = Some(self.command_at),
            'o' => voice.octave = self.argument("o", 0..=8)?,
            '>' if voice.octave < 8 => voice.octave += 1,
            '<' if voice.octave > 0 => voice.octave -= 1,
            '>' | '<' => {
                return self.fail("this leaves the octaves 0 to 8; `>` is up, and `<` down");
            }
            'l' => {
                self.skip_spaces();
                if !self.rest().starts_with(|letter: char| letter.is_ascii_digit()) {
                    return self.fail("`l` takes a length, as in l8");
                }
                voice.style.ticks = self.length(BEAT)?;
            }
            'v' => voice.style.volume = self.argument("v", 0..=MAX_VOLUME.into())? as u8,
            'q' => voice.style.gate = self.argument("q", 1..=8)?,
            '@' => voice.style.instrument = self.instrument()?,
            't' => self.tempo(voice)?,
            '[' | ']' => self.bracket(voice, letter)?,
            ',' | ';' => {
                return self.fail(
                    "a comment starts with `#`, and a new voice with a line such as `bass: c g`",
                );
            }
            '0'..='9' | '.' | '+' | '-' => {
                return self.fail(
                    "a note is its letter, its sign and its length with no spaces, as in c+8.",
                );
            }
            _ => {
                let letter = letter.escape_debug();
                return self.fail(format!("unknown command `{letter}`; there are a to g, r, o, <, >, l, t, v, q, @, ^, &, [, ] and |"));
            }
        }
        Ok(true)
    }

    fn key(&mut self, note: char, octave: u64) -> Result<u8> {
        let natural = [9, 11, 0, 2, 4, 5, 7][note as usize - 'a' as usize];
        let signs = self.take_while(|letter| "+#♯-♭".contains(letter)).chars();
        let shift: i64 = signs.map(|sign| if "-♭".contains(sign) { -1 } else { 1 }).sum();
        match 12 * (octave as i64 + 1) + natural + shift {
            key @ 12..120 => Ok(key as u8),
            _ => self.fail("this note is outside the octaves 0 to 8"),
        }
    }

    fn step(&mut self, voice: &mut Voice, key: Option<u8>) -> Result<()> {
        let step = Step { key, ticks: self.length(voice.style.ticks)?, ..voice.style };
        match (voice.tie.take(), voice.steps.last_mut()) {
            (Some(_), Some(last)) if last.key == key => last.ticks += step.ticks,
            (tie, last) => {
                // A slur: the first note lasts until the second.
                last.into_iter().filter(|_| tie.is_some()).for_each(|last| last.gate = 8);
                voice.steps.push(step);
            }
        }
        voice.can_tie = true;
        self.check_steps(voice.steps.len())
    }

    fn check_steps(&self, count: usize) -> Result<()> {
        match count {
            ..=MAX_STEPS => Ok(()),
            _ => self.fail("the limit is 10,000 notes and rests in a voice, with its repeats"),
        }
    }

    fn instrument(&mut self) -> Result<usize> {
        let index = self.number().map(|number| number as usize).or_else(|| {
            let name = self.take_while(char::is_alphabetic);
            INSTRUMENTS.iter().position(|it| it.name.eq_ignore_ascii_case(name))
        });
        index.filter(|&index| index < INSTRUMENTS.len()).map(Ok).unwrap_or_else(|| {
            let names = INSTRUMENTS.map(|it| it.name).join(", ");
            self.fail(format!("unknown instrument; there are {names}, with a space after the name"))
        })
    }

    fn tempo(&mut self, voice: &Voice) -> Result<()> {
        let tempo = self.argument("t", 20..=400)?;
        if !voice.repeats.is_empty() {
            return self.fail("the tempo cannot change inside a repeat");
        }
        match *self.tempos.entry(voice.ticks()).or_insert(tempo) {
            other if other != tempo => {
                self.fail(format!("the tempo is already {other} here, and all voices share it"))
            }
            _ => Ok(()),
        }
    }

    fn bracket(&mut self, voice: &mut Voice, bracket: char) -> Result<()> {
        voice.can_tie = false;
        if voice.tie.is_some() {
            return self.fail("a tie cannot cross the edge of a repeat");
        } else if bracket == '[' {
            voice.repeats.push((self.command_at, voice.steps.len()));
            return Ok(());
        }
        let Some((_, first)) = voice.repeats.pop() else { return self.fail("this `]` has no `[`") };
        let times @ 1..=999 = self.number().unwrap_or(2) else {
            return self.fail("a repeat is played 1 to 999 times");
        };
        let end = voice.steps.len();
        self.check_steps(first + (end - first) * times as usize)?;
        (1..times).for_each(|_| voice.steps.extend_from_within(first..end));
        Ok(())
    }

    /// Checks that the voices are whole and end together, and returns their length in ticks.
    fn common_length(&self, voices: &[Voice]) -> Result<u64> {
        let longest = voices.iter().map(Voice::ticks).max().unwrap_or(0);
        for voice in voices {
            if let Some(&(at, _)) = voice.repeats.last() {
                return self.fail_at(at, "this `[` is never closed");
            } else if let Some(at) = voice.tie {
                return self.fail_at(at, "`&` needs a note after it");
            }
        }
        let beats = |ticks| (ticks as f64 / BEAT as f64 * 1000.0).round() / 1000.0;
        match voices.iter().find(|voice| (1..longest).contains(&voice.ticks())) {
            _ if longest == 0 => self.fail_at(0, "the tune has no notes; try `lead: c e g2`"),
            Some(short) => self.fail_at(
                short.at,
                format!(
                    "this voice lasts {} beats, and the longest {}; voices end together, so add notes or rests",
                    beats(short.ticks()),
                    beats(longest)
                ),
            ),
            None => Ok(longest),
        }
    }

    fn score(&self, voices: &[Voice]) -> Result<Score> {
        let length = self.common_length(voices)?;
        let sample_at = clock(&self.tempos);
        if sample_at(length) > MAX_SECONDS as u64 * u64::from(SAMPLE_RATE) {
            return self.fail_at(0, "the tune is longer than the limit of ten minutes");
        }
        let notes = |voice: &Voice| {
            let mut tick = 0;
            let note = |&Step { key, ticks, gate, volume, instrument }: &Step| {
                let [start, end] = [tick, tick + ticks * gate / 8].map(&sample_at);
                tick += ticks;
                Some(ScoreNote { start, end, key: key?, volume, instrument })
            };
            Vec::from_iter(voice.steps.iter().filter_map(note))
        };
        let voices = voices.iter().map(notes).filter(|notes| !notes.is_empty()).collect();
        Ok(Score { voices, samples: sample_at(length) as usize })
    }
}

/// A function from ticks to samples.
fn clock(tempos: &BTreeMap<u64, u64>) -> impl Fn(u64) -> u64 {
    let after = |(since, sample, tempo): (u64, f64, u64), tick: u64| {
        sample + (tick - since) as f64 * f64::from(60 * SAMPLE_RATE) / (tempo * BEAT) as f64
    };
    let mut changes = vec![(0, 0.0, DEFAULT_TEMPO)];
    for (&tick, &tempo) in tempos {
        changes.push((tick, after(changes[changes.len() - 1], tick), tempo));
    }
    move |tick| after(changes[changes.partition_point(|it| it.0 <= tick) - 1], tick).round() as u64
}
