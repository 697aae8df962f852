use ratatui::buffer::Buffer;

use crate::canvas::Glyphs;
use crate::terminal::Repertoire;

/// Replaces the screens' own symbols where ASCII is wanted or the terminal may lack them, and in
/// an ASCII terminal everything else as well.
pub fn fold(buffer: &mut Buffer, glyphs: Glyphs, repertoire: Repertoire) {
    const FOLDS: [(&str, &str); 12] = [
        ("╭╮╰╯", "+"),
        ("─", "-"),
        ("│", "|"),
        ("←◂", "<"),
        ("→▸", ">"),
        ("↑", "^"),
        ("↓", "v"),
        ("●", "o"),
        ("★", "*"),
        ("…·", "."),
        ("━", "="),
        ("²", "2"),
    ];
    if glyphs != Glyphs::Ascii && repertoire == Repertoire::Unicode {
        return;
    }
    let unknown = (glyphs == Glyphs::Ascii && repertoire == Repertoire::Ascii).then_some("?");
    for cell in buffer.content.iter_mut().filter(|cell| cell.symbol().len() > 1) {
        let fold = FOLDS.iter().find(|(fancy, _)| fancy.contains(cell.symbol()));
        if let Some(plain) = fold.map(|fold| fold.1).or(unknown) {
            cell.set_symbol(plain);
        }
    }
}
