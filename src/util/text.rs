//! Makes users' text safe to print, and fits it to a width.

use textwrap::core::Word;
use textwrap::{WordSeparator, WordSplitter};
use unicode_linebreak::linebreaks;
use unicode_width::UnicodeWidthStr;

/// `text` with a visible stand-in for each character that a terminal would act on, or that would
/// reverse the text's direction.
pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

/// A line of JSON, with an escape for each character that [`printable`] would replace.
#[cfg(feature = "app")]
pub fn escaped(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for letter in json.chars() {
        match visible(letter) == letter {
            true => safe.push(letter),
            false => safe += &format!("\\u{:04x}", u32::from(letter)),
        }
    }
    safe
}

fn visible(letter: char) -> char {
    match letter {
        '\t' | '\n' => ' ',
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            '\u{fffd}'
        }
        _ if letter.is_control() => '\u{fffd}',
        _ => letter,
    }
}

/// `text`, printable and cut to at most `columns` with an ellipsis.
pub fn fit(text: &str, columns: usize) -> String {
    // The limit on characters stops zero-width ones from making the result any length.
    let mut shown: String = text.chars().take(4 * columns + 4).map(visible).collect();
    if shown.width() > columns {
        while shown.width() >= columns && shown.pop().is_some() {}
        shown.extend((columns > 0).then_some('…'));
    }
    shown
}

/// Splits `line` at Unicode's break opportunities. ASCII breaks only at spaces, so that paths,
/// options and scripts stay whole.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let ends = linebreaks(line).map(|(end, _)| end).filter(|&end| {
        let (before, after) = line.split_at(end);
        let is_plain = |letter: char| letter.is_ascii_graphic();
        !(before.ends_with(is_plain) && after.starts_with(is_plain))
    });
    Box::new(ends.scan(0, |start, end| Some(Word::from(&line[std::mem::replace(start, end)..end]))))
}

/// `text`, printable and broken between words and at line ends into lines of at most `columns`.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options = textwrap::Options::new(columns.max(1))
        .word_separator(WordSeparator::Custom(words))
        .word_splitter(WordSplitter::NoHyphenation);
    let lines = |paragraph| -> Vec<_> {
        textwrap::wrap(&printable(paragraph), &options).into_iter().map(String::from).collect()
    };
    text.lines().flat_map(lines).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_never_get_through() {
        assert_eq!(printable("a\x1b[2J\u{9b}\tb"), "a\u{fffd}[2J\u{fffd} b");
    }

    #[test]
    fn wide_characters_count_double() {
        assert_eq!(fit("日本語です", 6), "日本…");
        assert_eq!(wrap("one two three 日本語です", 7), ["one two", "three", "日本語", "です"]);
    }

    #[test]
    fn punctuation_stays_with_its_word_and_ascii_breaks_only_at_spaces() {
        assert_eq!(wrap("あいう。えお「か」", 6), ["あい", "う。え", "お", "「か」"]);
        assert_eq!(wrap("oh non !", 6), ["oh", "non !"]);
        assert_eq!(wrap("to a/b-c -1,2*3", 6), ["to", "a/b-c", "-1,2*3"]);
    }
}
