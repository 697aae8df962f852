//! Guessing a file's type from its first bytes. Files are parsed first: a guess only explains a
//! parse error, or keeps a file from being overwritten.

use std::fmt;

use crate::level::{Attachment, LevelError, Tile, syntax};
use crate::object::Kind;
use crate::sound::looks_like_mml;
use crate::util::encoding::decode;

/// Nothing after this many bytes is looked at.
pub const SNIFF_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileType {
    Empty,
    Run,
    Trace,
    Save,
    Settings,
    Theme,
    Tune,
    Tiled,
    Ldtk,
    Zip,
    Png,
    Gif,
    Wav,
    Cast,
    /// Another program's format, with a name that can follow "is".
    Foreign(&'static str),
    /// Notes or a story.
    Prose,
    /// Any other text. Only reading it shows whether it is a level.
    Text,
}

const LDTK_WORDS: [&str; 4] =
    ["LDtk", "\"jsonVersion\"", "\"intGridValues\"", "\"layerInstances\""];
const SIGNATURES: [(&[u8], FileType); 7] = [
    (b"\x89PNG", FileType::Png),
    (b"GIF8", FileType::Gif),
    (b"\xff\xd8\xff", FileType::Foreign("a JPEG picture")),
    (b"PK\x03\x04", FileType::Zip),
    (b"PK\x05\x06", FileType::Zip),
    (b"\x1f\x8b", FileType::Foreign("a gzip archive")),
    (b"%PDF", FileType::Foreign("a PDF document")),
];

impl FileType {
    /// Whether this is a Tiled or LDtk map.
    pub fn is_importable(self) -> bool {
        matches!(self, Self::Tiled | Self::Ldtk)
    }

    pub fn attachment(self) -> Option<Attachment> {
        match self {
            Self::Theme => Some(Attachment::Theme),
            Self::Tune => Some(Attachment::Tune),
            _ => None,
        }
    }

    pub fn guess(bytes: &[u8]) -> Self {
        if let Some(&(_, file_type)) = SIGNATURES.iter().find(|entry| bytes.starts_with(entry.0)) {
            return file_type;
        }
        if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE") {
            return Self::Wav;
        }
        let text = decode(&bytes[..bytes.len().min(SNIFF_BYTES)]);
        let head = text.trim_start();
        let is_significant = |letter: &char| !" \t\"'".contains(*letter);
        let squeezed = |line: &str| String::from_iter(line.chars().take(80).filter(is_significant));
        let has_line = |start: &str| head.lines().any(|line| squeezed(line).starts_with(start));
        let any_line = |starts: &[&str]| starts.iter().any(|start| has_line(start));
        let any_word = |words: &[&str]| words.iter().any(|word| head.contains(word));
        let second = head.chars().nth(1).unwrap_or(' ');
        match head.chars().next() {
            None if bytes.len() < SNIFF_BYTES => Self::Empty,
            _ if head.contains('\0') => Self::Foreign("a binary file"),
            Some('{') if head.starts_with("{\"tick\":") && head.contains("\"on_ground\":") => {
                Self::Trace
            }
            Some('{') if head.replace(' ', "").starts_with("{\"version\":2,\"width\":") => {
                Self::Cast
            }
            Some('{') if any_word(&LDTK_WORDS) => Self::Ldtk,
            Some('{') if any_word(&["\"tiledversion\"", "\"layers\""]) => Self::Tiled,
            Some('{') => Self::Foreign("a JSON file"),
            // `<` is also a tile.
            Some('<') if head.contains("<map ") => Self::Tiled,
            Some('<') if head.contains("<tileset ") => Self::Foreign("a Tiled tile set"),
            Some('<') if "?!".contains(second) || second.is_alphabetic() && head.contains("</") => {
                Self::Foreign("an XML or HTML file")
            }
            _ if any_line(&["game=platformer", "game=slicer"]) && has_line("format=") => Self::Run,
            _ if any_line(&["map=", "size="]) => Self::Text,
            _ if any_line(&["[colors", "[[layer]]", "[rock]", "[sprites", "like=", "colors."]) => {
                Self::Theme
            }
            _ if any_line(&["[levels", "[scores]"]) => Self::Save,
            _ if any_line(&["[bindings]", "glyphs="]) => Self::Settings,
            _ if looks_like_mml(head) => Self::Tune,
            _ if is_prose(head) => Self::Prose,
            _ => Self::Text,
        }
    }
}

impl fmt::Display for FileType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "empty",
            Self::Run => "a run",
            Self::Trace => "a trace",
            Self::Save => "a save",
            Self::Settings => "a file of settings",
            Self::Theme => "a theme",
            Self::Tune => "a tune",
            Self::Tiled => "a Tiled map",
            Self::Ldtk => "an LDtk file",
            Self::Zip => "a zip archive",
            Self::Png => "a PNG picture",
            Self::Gif => "a GIF picture",
            Self::Wav => "a WAV sound",
            Self::Cast => "an asciinema cast",
            Self::Foreign(name) => name,
            Self::Prose => "ordinary text",
            Self::Text => "text",
        })
    }
}

/// Adds a hint to the first error of a file that is not a level, if it looks like something else.
/// The other errors are then only noise, and are dropped.
pub fn add_hint(bytes: &[u8], problems: &mut LevelError) -> Option<()> {
    let hint = match FileType::guess(bytes) {
        FileType::Empty | FileType::Text => return None,
        FileType::Run => "this is a run, not a level; try `dotdash replay`".into(),
        map if map.is_importable() => format!("this is {map}, not a level; try `dotdash import`"),
        other => format!("this looks like {other}, not a level"),
    };
    problems.errors.truncate(1);
    problems.warnings.clear();
    let first = problems.errors.first_mut()?;
    first.message = format!("{hint} ({})", first.message);
    Some(())
}

/// Whether `text` has too many non-tile letters to be a map with typos.
fn is_prose(text: &str) -> bool {
    let is_tile =
        |letter: char| Tile::from_letter(letter).is_some() || Kind::from_letter(letter).is_some();
    let letters = || text.chars().filter(|letter| !letter.is_whitespace());
    let mut others: Vec<_> =
        letters().filter(|&letter| letter.is_alphabetic() && !is_tile(letter)).collect();
    let fraction = others.len() as f32 / letters().count() as f32;
    others.sort_unstable();
    others.dedup();
    fraction > 0.3 && others.len() >= 4 && !syntax::is_toml(text)
}
