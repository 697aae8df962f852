use ratatui::buffer::Buffer;

use crate::app::charset::Charset;
use crate::canvas::Glyphs;

/// The ASCII fallback for a UI symbol.
pub fn ascii_for(symbol: char) -> Option<char> {
    Some(match symbol {
        '╭' | '╮' | '╰' | '╯' | '±' => '+',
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
        '√' => 'V',
        _ => return None,
    })
}

/// Replaces UI symbols if ASCII glyphs are selected or the terminal may lack them. With ASCII glyphs
/// in an ASCII terminal, every other non-ASCII character becomes `?`.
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
