//! Reading what can still be read of a TOML file that is damaged.

use toml_edit::{DocumentMut, Item, Table};

/// Every intact statement, in its table. Statements under a damaged header are dropped, since
/// their table is unknown.
pub(super) fn salvage(text: &str) -> DocumentMut {
    let (mut document, lines) = (DocumentMut::new(), Vec::from_iter(text.lines()));
    // A header that has lost its start is still known by its end.
    let is_header = |line: &str| {
        line.starts_with('[') || (line.ends_with(']') && line.len() > 1 && !line.contains('='))
    };
    for section in lines.chunk_by(|_, next| !is_header(next.trim())) {
        let (header, body) = section.split_at(usize::from(is_header(section[0].trim())));
        let mut take = |lines: &[&str]| {
            let part = [header, lines].concat().join("\n").parse::<DocumentMut>();
            part.map(|part| merge(&mut document, part.into_table())).is_ok()
        };
        if !take(body) {
            // An array may go on over several lines.
            let continues = |line: &str| !line.contains('=') && line.trim().ends_with([',', ']']);
            body.chunk_by(|_, next| continues(next)).for_each(|statement| _ = take(statement));
        }
    }
    document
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
