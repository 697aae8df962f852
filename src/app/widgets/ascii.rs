use ratatui::buffer::Buffer;

use crate::app::charset::Charset;
use crate::canvas::Glyphs;

/// What stands in for one of the screens' own symbols.
pub fn ascii_for(symbol: char) -> Option<char> {
    Some(match symbol {
        '╭' | '╮' | '╰' | '╯' => '+',
        '─' => '-',
        '│' => '|',
        '←' | '◂' => '<',
        '→' | '▸' => '>',
        '↑' => '^',
        '↓' => 'v',
        '●' => 'o',
        '★' => '*',
        '…' | '·' => '.',
        '━' => '=',
        '²' => '2',
        _ => return None,
    })
}

/// Replaces the screens' own symbols where ASCII is wanted or the terminal may lack them, and in
/// an ASCII terminal everything else as well.
pub fn replace_symbols(buffer: &mut Buffer, glyphs: Glyphs, charset: Charset) {
    if glyphs != Glyphs::Ascii && charset == Charset::Unicode {
        return;
    }
    let unknown = (glyphs == Glyphs::Ascii && charset == Charset::Ascii).then_some('?');
    for cell in buffer.content.iter_mut().filter(|cell| cell.symbol().len() > 1) {
        if let Some(plain) = cell.symbol().chars().next().and_then(ascii_for).or(unknown) {
            cell.set_char(plain);
        }
    }
}
