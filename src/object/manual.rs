//! `docs/objects.md` is written from the kinds themselves.

use super::{Field, KINDS, Kind, Look, Travel, ValueType, Wiring};
use crate::util::text::wrap;

const OPENING: &str = "\
# Objects

<!-- Written from src/object/kinds by `BLESS=1 cargo test golden`. -->

[Levels](levels.md#objects) says how objects are placed. Each snippet shows every key of a kind with
its default, and works under a map that has the markers 1 and 2. A key behind `#` has no default.
";

/// A line of a table, with its comment.
fn line(kind: Kind, Field { key, value_type, about, .. }: Field) -> String {
    let initial = kind.initial_text.iter().find(|entry| entry.0 == key);
    let text = match (initial, value_type) {
        (Some((_, text)), _) => format!("{key} = \"{text}\""),
        (_, ValueType::Rect) => format!("{key} = [40, 4, 12, 4]"),
        (_, ValueType::Point) => format!("{key} = \"1\""),
        (_, ValueType::Path) => format!("{key} = [\"1\", \"2\", [40, 8]]"),
        (_, ValueType::Number(_, number)) => format!("{key} = {number}"),
        (_, ValueType::Flag) => format!("{key} = false"),
        (_, ValueType::Choice(names)) => format!("{key} = \"{}\"", names[0]),
        (_, ValueType::SignalIn) if kind.own_fields().all(|own| own.key != key) => {
            format!("{key} = \"a\"")
        }
        (_, ValueType::Color | ValueType::KeyColor) => format!("# {key} = \"#64c864\""),
        (_, ValueType::Text | ValueType::SignalOut | ValueType::SignalIn) => {
            format!("# {key} = \"...\"")
        }
    };
    format!("{text:31} # {about}\n")
}

fn section(title: &str, about: &str, kind: Kind, fields: impl Iterator<Item = Field>) -> String {
    let mut lines = String::new();
    let mut other_end = "";
    for field in fields.chain(
        Look::FIELDS
            .iter()
            .copied()
            .filter(|it| kind.initial_text.iter().any(|own| own.0 == it.key)),
    ) {
        let line = line(kind, field);
        lines += &line;
        other_end = match field.value_type {
            _ if line.starts_with('#') => other_end,
            ValueType::SignalOut => "\n[[platform]]\nrect = [\"2\", 4, 12]\nunless = \"a\"\n",
            ValueType::SignalIn => "\n[[switch]]\nat = \"2\"\nsignal = \"a\"\n",
            _ => other_end,
        };
    }
    let about = wrap(about.trim(), 100).join("\n");
    format!("\n## {title}\n\n{about}\n\n```toml\n[[{}]]\n{lines}{other_end}```\n", kind.name)
}

#[test]
fn golden_manual() {
    let mut page = String::from(OPENING);
    for &kind in KINDS {
        let letter = kind.letter.map(|letter| format!(" Its letter in the map is `{letter}`."));
        let travels = if kind.can_have_path { " It can have a [path](#paths)." } else { "" };
        let about = format!("{}{}{travels}", kind.about, letter.unwrap_or_default());
        page += &section(&format!("`{}`", kind.name), &about, kind, kind.own_fields());
    }
    let is_plain = |kind: &Kind| kind.can_have_path && !kind.is_box && kind.initial_text.is_empty();
    let traveller = KINDS.iter().copied().find(is_plain).unwrap();
    let about = "With a path, `at` can be left out. A box's top left corner follows the path, so for a box a marker means the tile's top left.";
    page += &section("Paths", about, traveller, Travel::FIELDS.iter().copied());
    let about = "Any object takes these keys. While it is off it is not solid or harmful, and shows as a dotted outline. A solid never appears on the player: it waits until they have left its place.";
    let fields = traveller.own_fields().take(1).chain(Wiring::FIELDS.iter().copied());
    page += &section("Signals", about, traveller, fields);
    let about = "Any object takes these too, and they change no record or proof. A box repeats its sprite. [Themes](art.md#sprites) says how to draw one.";
    page += &section(
        "Looks",
        about,
        traveller,
        traveller.own_fields().take(1).chain(Look::FIELDS.iter().copied()),
    );
    crate::golden::assert_kept("docs/objects.md", &page);
}
