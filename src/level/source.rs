//! Text files as people's editors save them, and the way back to the same form.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::contents::{Contents, HEAD};

/// A decoded file.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// The text, with every line end as `\n`.
    pub text: String,
    encoding: &'static Encoding,
    byte_order_mark: bool,
    /// How each line really ended.
    endings: Vec<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    Lf,
    CrLf,
    Cr,
}

impl Source {
    /// Never fails: bytes that are not Unicode are taken for Windows-1252.
    pub fn decode(bytes: &[u8]) -> Self {
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| {
            let encoding = match bytes {
                [1..=255, 0, _, 0, ..] => UTF_16LE,
                [0, 1..=255, 0, ..] => UTF_16BE,
                _ if str::from_utf8(bytes).is_ok() => UTF_8,
                _ => WINDOWS_1252,
            };
            (encoding, 0)
        });
        let (decoded, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
        let (mut text, mut endings) = (String::with_capacity(decoded.len()), Vec::new());
        let mut rest = &*decoded;
        while let Some(end) = rest.bytes().position(|byte| byte == b'\n' || byte == b'\r') {
            let (ending, length) = match rest.as_bytes()[end..] {
                [b'\r', b'\n', ..] => (Ending::CrLf, 2),
                [b'\r', ..] => (Ending::Cr, 1),
                _ => (Ending::Lf, 1),
            };
            text.push_str(&rest[..end]);
            text.push('\n');
            endings.push(ending);
            rest = &rest[end + length..];
        }
        text.push_str(rest);
        Self { text, encoding, byte_order_mark: mark > 0, endings }
    }

    /// What a file holds, going by its start.
    pub fn sniff(bytes: &[u8]) -> Contents {
        let head = &bytes[..bytes.len().min(HEAD)];
        Contents::of(head, &Self::decode(head).text)
    }

    /// A new text in this file's encoding and line ends. Text that Windows-1252 cannot hold is
    /// written as UTF-8.
    pub fn encode(&self, new: &str) -> Vec<u8> {
        let (old_count, new_count) = (self.endings.len(), new.matches('\n').count());
        let same_tail = self.text.rsplit('\n').zip(new.rsplit('\n')).take_while(|(a, b)| a == b);
        let tail = same_tail.count().saturating_sub(1);
        let mut text = String::from(if self.byte_order_mark { "\u{feff}" } else { "" });
        for (index, line) in new.split('\n').enumerate() {
            text.push_str(line);
            // Lines after the last change are counted from the end, so they keep their own endings.
            let old = match new_count - index {
                0 => break,
                left if left <= tail => old_count - left,
                _ => index.min(old_count.saturating_sub(1)),
            };
            text.push_str(match self.endings.get(old) {
                Some(Ending::CrLf) => "\r\n",
                Some(Ending::Cr) => "\r",
                _ => "\n",
            });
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
        let source = Source::decode(b"caf\xe9\r\nb\nc\r\nd");
        assert_eq!(source.text, "café\nb\nc\nd");
        assert_eq!(source.encode("café\nx\ny\nc\nd"), b"caf\xe9\r\nx\ny\r\nc\r\nd");

        let wide = Source::decode(b"\xff\xfea\0\r\0\n\0");
        assert_eq!(wide.encode("b\n"), b"\xff\xfeb\0\r\0\n\0");
    }
}
