//! The notation, the instruments, and the tunes that come with the game.

use super::SAMPLE_RATE;
use super::mml::parse;
use super::score::{INSTRUMENTS, MAX_VOICES, Score, ScoreNote};

const SAMPLE: &str = include_str!("../../tests/formats/1/tune.mml");
const SECOND: u64 = SAMPLE_RATE as u64;

fn samples(score: &Score) -> Vec<f32> {
    (0..score.samples).map(|index| score.sample(index)).collect()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

#[test]
fn a_tune_of_format_1_opens_whole() {
    let score = parse(SAMPLE).unwrap();
    // Each note's key, and its start and end in eighths of a second.
    let notes = |voice: usize| {
        let eighths = |samples| samples as f32 * 8.0 / SECOND as f32;
        let notes = score.voices[voice].iter();
        Vec::from_iter(notes.map(|note| (note.key, eighths(note.start), eighths(note.end))))
    };
    #[rustfmt::skip]
    assert_eq!(notes(0), [
        (60, 0.0, 4.0), (63, 4.0, 8.0), (63, 8.0, 20.0), (78, 20.0, 22.0), (67, 24.0, 28.0),
        (69, 32.0, 34.0), (71, 34.0, 35.0), (60, 36.0, 36.5), (60, 37.0, 37.5), (64, 38.0, 39.0),
        (60, 40.0, 40.5), (60, 41.0, 41.5), (64, 42.0, 43.0),
    ]);
    assert_eq!(notes(1), [(36, 0.0, 8.0), (36, 16.0, 24.0), (36, 28.0, 32.0), (38, 36.0, 44.0)]);
    let style = |note: ScoreNote| (INSTRUMENTS[note.instrument].name, note.volume);
    let styles = [score.voices[0][0], score.voices[1][0], score.voices[1][3]].map(style);
    assert_eq!(styles, [("bell", 15), ("triangle", 8), ("triangle", 3)]);
    assert_eq!(score.samples as u64, 44 * SECOND / 8);
}

#[test]
fn the_same_tune_can_be_typed_in_many_ways() {
    let plain = parse("lead: t90 c+8 d8 e4").unwrap();
    for text in [
        "\u{feff}T90L8C#DE4\r\n",
        "t 90\nA : l8 c♯\u{a0}d\n\te^ # end",
        "Format: 1\nt90 d-8 d8 e8&e8",
    ] {
        assert_eq!(parse(text).as_ref(), Ok(&plain), "{text}");
    }
    assert_eq!(parse("c12 c12 c12").unwrap().samples, parse("c").unwrap().samples);
}

#[test]
fn the_manuals_example_is_four_bars() {
    let example = include_str!("../../docs/art.md").split("```mml").nth(1).unwrap();
    let score = parse(example.split("```").next().unwrap()).unwrap();
    assert_eq!(score.samples as u64, 16 * 60 * SECOND / 96);
}

#[test]
fn every_mistake_is_named_with_its_place() {
    let voices = String::from_iter((0..=MAX_VOICES).map(|voice| format!("v{voice}: c\n")));
    for (text, start) in [
        ("c\nd h", "2:3: unknown command `h`"),
        ("format = 2\nnew things", "1:1: this tune is in format 2"),
        ("format = one", "1:1: `format` takes"),
        ("# nothing", "1:1: the tune has no notes"),
        ("a: c1\nb: c2.", "2:1: this voice lasts 3 beats, and the longest 4"),
        ("A t120 cde", "1:1: a voice's name ends with a colon"),
        ("cde,efg", "1:4: a comment starts with"),
        ("c 4", "1:3: a note is its letter"),
        ("c0", "1:1: a length is"),
        ("c99999999999999999999999", "1:1: a length is"),
        ("c4....", "1:1: a length has at most"),
        ("l c", "1:1: `l` takes"),
        ("v16", "1:1: `v` takes a whole number from 0 to 15"),
        ("o8 >", "1:4: this leaves the octaves"),
        ("o0 c-", "1:4: this note is outside"),
        ("@piano", "1:1: unknown instrument; there are square"),
        ("@8", "1:1: unknown instrument"),
        ("^4", "1:1: `^` goes right after"),
        ("c&", "1:2: `&` needs a note"),
        ("[c&]", "1:4: a tie cannot cross"),
        ("c [d", "1:3: this `[` is never closed"),
        ("c]", "1:2: this `]` has no"),
        ("[c]0", "1:3: a repeat is played"),
        ("[t90 c]", "1:2: the tempo cannot change"),
        ("a: t90 c\nb: t99 c", "2:4: the tempo is already 90"),
        ("[[[c64]999]999]999", "1:11: the limit is 10,000"),
        ("[c1]301", "1:1: the tune is longer than"),
        (&voices, "9:1: the limit is 8 voices"),
        (&" ".repeat(65_537), "1:1: the tune is larger than"),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.starts_with(start), "{text}: {error}");
    }
}

proptest::proptest! {
    #![proptest_config(crate::fuzz::seeded(1000))]

    #[test]
    fn any_text_is_a_tune_in_range_or_an_error_that_is_safe_to_print(bytes in crate::fuzz::mangled(SAMPLE)) {
        match parse(&String::from_utf8_lossy(&bytes)) {
            Ok(score) => assert!((0..score.samples).step_by(4999).all(|at| score.sample(at).abs() < 1.0)),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
}

#[test]
fn every_instrument_is_in_tune_and_in_the_manual_and_cannot_clip() {
    for name in INSTRUMENTS.map(|it| it.name) {
        assert!(include_str!("../../docs/art.md").contains(&format!("`@{name}`")), "{name}");
        let wave = samples(&parse(&format!("@{name} v15 a2")).unwrap());
        let rises = wave.windows(2).filter(|pair| pair[0] <= 0.0 && pair[1] > 0.0).count();
        assert!(name == "noise" || (439..=441).contains(&rises), "{name}: {rises}");
        assert!((0.5..1.0).contains(&(peak(&wave) * MAX_VOICES as f32)), "{name}");
    }
}

/// Each tune's name, the pitch classes of its key from the tonic up, and its score.
fn shipped() -> impl Iterator<Item = (String, &'static [u8], Score)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tunes")).unwrap();
    folder.map(|entry| {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let key: &[u8] = match text[2..].split([',', '.', ':']).next().unwrap() {
            "C major" => &[0, 2, 4, 5, 7, 9, 11],
            "D dorian" => &[2, 4, 5, 7, 9, 11, 0],
            "F lydian" => &[5, 7, 9, 11, 0, 2, 4],
            "A minor" => &[9, 11, 0, 2, 4, 5, 7],
            "A minor pentatonic" => &[9, 0, 2, 4, 7],
            other => panic!("the first line names the key, and {other} is none"),
        };
        let name = path.display().to_string();
        let score = parse(&text).unwrap_or_else(|error| panic!("{name}:{error}"));
        (name, key, score)
    })
}

#[test]
fn the_shipped_tunes_are_in_key_in_range_consonant_and_sparse() {
    assert_eq!(shipped().count(), 8);
    for (name, key, score) in shipped() {
        let is_pitched = |note: &&ScoreNote| INSTRUMENTS[note.instrument].name != "noise";
        let notes = Vec::from_iter(score.voices.iter().flatten().filter(is_pitched));
        let first_bass = notes.iter().min_by_key(|note| (note.start, note.key)).unwrap();
        assert_eq!(first_bass.key % 12, key[0], "{name}");
        for note in &notes {
            let at = note.start as f32 / SECOND as f32;
            // From the F below the bass staff to the E above the treble staff.
            assert!(
                key.contains(&(note.key % 12)) && (41..=88).contains(&note.key),
                "{name} at {at}"
            );
            for other in notes.iter().filter(|it| it.start < note.end && note.start < it.end) {
                let interval = note.key.abs_diff(other.key) % 12;
                assert!(![1, 6, 11].contains(&interval), "{name} has a clash at {at}");
            }
        }
        let seconds = score.samples as u64 / SECOND;
        assert!(seconds >= 40 && notes.len() as u64 <= 7 * seconds, "{name}");
    }
}

#[test]
fn the_shipped_tunes_are_quiet_and_loop_with_no_click_or_gap() {
    for (name, _, score) in shipped() {
        let wave = samples(&score);
        let power = wave.iter().map(|&it| f64::from(it * it)).sum::<f64>() / wave.len() as f64;
        // The loudest moment is about that of one sound effect.
        assert!(peak(&wave) < 0.18 && (0.018..0.04).contains(&power.sqrt()), "{name}: {power}");
        let (start, end) = (&wave[..SECOND as usize], &wave[wave.len() - SECOND as usize..]);
        assert!(peak(&[end[end.len() - 1], start[0]]) < 1e-4, "{name}");
        assert!(peak(start) > 0.01 && peak(end) > 0.01, "{name}");
    }
}
