//! Reading what can still be read of a TOML file that is damaged.

use toml_edit::{DocumentMut, Item, Table};

/// Every statement that is whole, in the table that it stands under. What stands under a damaged
/// header is left out, since it is not known where that belongs.
pub(super) fn salvage(text: &str) -> DocumentMut {
    let (mut whole, lines) = (DocumentMut::new(), Vec::from_iter(text.lines()));
    // A header that has lost its start is still known by its end.
    let is_header = |line: &str| {
        line.starts_with('[') || (line.ends_with(']') && line.len() > 1 && !line.contains('='))
    };
    for section in lines.chunk_by(|_, next| !is_header(next.trim())) {
        let (header, body) = section.split_at(usize::from(is_header(section[0].trim())));
        let mut take = |lines: &[&str]| {
            let part = [header, lines].concat().join("\n").parse::<DocumentMut>();
            part.map(|part| merge(&mut whole, part.into_table())).is_ok()
        };
        if !take(body) {
            // An array may go on over several lines.
            let goes_on = |line: &str| !line.contains('=') && line.trim().ends_with([',', ']']);
            body.chunk_by(|_, next| goes_on(next)).for_each(|statement| _ = take(statement));
        }
    }
    whole
}

/// Of two values for one key, the first stays.
fn merge(into: &mut Table, from: Table) {
    for (key, item) in from {
        match (into.get_mut(&key), item) {
            (Some(Item::Table(own)), Item::Table(other)) => merge(own, other),
            (Some(_), _) => {}
            (None, item) => _ = into.insert(&key, item),
        }
    }
}
