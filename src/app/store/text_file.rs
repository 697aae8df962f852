//! A text file that is written back in the encoding and line ends that it came in.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::util::encoding::{decode, detect};

#[derive(Clone, Debug)]
pub struct TextFile {
    /// The text, with every line end as `\n`.
    pub text: String,
    encoding: &'static Encoding,
    has_bom: bool,
    /// Each line's original ending.
    endings: Vec<&'static str>,
}

impl TextFile {
    pub fn decode(bytes: &[u8]) -> Self {
        let (encoding, bom_length) = detect(bytes);
        let raw = encoding.decode(bytes).0;
        let endings = raw.match_indices(['\r', '\n']).filter_map(|(at, found)| match found {
            "\n" => (!raw[..at].ends_with('\r')).then_some("\n"),
            _ => Some(if raw[at + 1..].starts_with('\n') { "\r\n" } else { "\r" }),
        });
        Self { text: decode(bytes), encoding, has_bom: bom_length > 0, endings: endings.collect() }
    }

    /// A new text in this file's encoding and line ends. Text that Windows-1252 cannot hold is
    /// written as UTF-8.
    pub fn encode(&self, new: &str) -> Vec<u8> {
        let (old_count, new_count) = (self.endings.len(), new.matches('\n').count());
        let same_tail = self.text.rsplit('\n').zip(new.rsplit('\n')).take_while(|(a, b)| a == b);
        let tail = same_tail.count().saturating_sub(1);
        let mut text = String::from(if self.has_bom { "\u{feff}" } else { "" });
        for (index, line) in new.split('\n').enumerate() {
            text.push_str(line);
            // Lines after the last change are counted from the end, so they keep their own endings.
            let old = match new_count - index {
                0 => break,
                left if left <= tail => old_count - left,
                _ => index.min(old_count.saturating_sub(1)),
            };
            text.push_str(self.endings.get(old).unwrap_or(&"\n"));
        }
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            match self.encoding.encode(&text) {
                (bytes, _, false) => bytes.into_owned(),
                _ => text.as_bytes().to_vec(),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_keeps_the_encoding_and_each_lines_ending() {
        let source = TextFile::decode(b"caf\xe9\r\nb\nc\r\nd");
        assert_eq!(source.text, "café\nb\nc\nd");
        assert_eq!(source.encode("café\nx\ny\nc\nd"), b"caf\xe9\r\nx\ny\r\nc\r\nd");

        let wide = TextFile::decode(b"\xff\xfea\0\r\0\n\0");
        assert_eq!(wide.encode("b\n"), b"\xff\xfeb\0\r\0\n\0");
    }
}
