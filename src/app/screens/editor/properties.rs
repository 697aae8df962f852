//! The settings of an object, or of the level.

use anyhow::{Result, bail};
use toml_edit::Value;

use super::Editor;
use super::commands::Command;
use super::dialog::Choices;
use super::draft::Draft;
use super::mode::Mode;
use crate::app::widgets::{Prompt, pad};
use crate::level::document::Tables;
use crate::object::Takes;
use crate::units::Unit;

const LEVEL_FIELDS: [(&str, Takes); 3] =
    [("name", Takes::Text), ("theme", Takes::Text), ("par", Takes::Number(Unit::Seconds, 0.0))];

impl Editor {
    /// The keys of the object at the cursor, or of the level, with their values as written.
    fn fields(&self) -> Vec<(&'static str, Takes, String)> {
        let object =
            self.draft.part_at(self.cursor).and_then(|part| self.draft.object(part.object));
        let mut tables = Tables::of(self.draft.text());
        let field = |(key, form): (&'static str, Takes)| {
            let written = tables.as_mut().and_then(|tables| tables.get(object, key));
            (
                key,
                form,
                written
                    .map(|value| {
                        value.as_str().map_or_else(
                            || value.clone().decorated("", "").to_string(),
                            String::from,
                        )
                    })
                    .unwrap_or_default(),
            )
        };
        object
            .map_or(LEVEL_FIELDS.to_vec(), |object| {
                object.kind.fields().map(|f| (f.key, f.takes)).collect()
            })
            .into_iter()
            .map(field)
            .collect()
    }

    pub(super) fn show_properties(&mut self) {
        let title = self
            .draft
            .part_at(self.cursor)
            .and_then(|part| self.draft.object(part.object))
            .map_or("level", |object| object.kind.name);
        let row = |(key, form, written): (&'static str, Takes, String)| {
            let shown = match form {
                Takes::Number(_, usual) if written.is_empty() && key != "par" => {
                    format!("({usual})")
                }
                Takes::Flag if written.is_empty() => "(false)".into(),
                _ => written,
            };
            (pad(key, 12) + &pad(&shown, 36), Command::Ask(key))
        };
        self.mode = Mode::Choosing(Choices::new(title, self.fields().into_iter().map(row)));
    }

    pub(super) fn ask(&mut self, key: &'static str) {
        if let Some((.., text)) = self.fields().into_iter().find(|field| field.0 == key) {
            self.mode = Mode::Typing(key, Prompt::new(&text));
        }
    }

    /// Sets what was typed, unless it is wrong.
    pub(super) fn answer(&mut self, key: &str, text: &str) -> Result<()> {
        let is_text = self.fields().iter().any(|field| {
            field.0 == key
                && matches!(
                    field.1,
                    Takes::Text
                        | Takes::Color
                        | Takes::Pairing
                        | Takes::Choice(_)
                        | Takes::Sends
                        | Takes::Hears
                )
        });
        let value = Some(text.trim()).filter(|text| !text.is_empty());
        let value = value.map(|text| {
            text.parse::<Value>().ok().filter(|_| !is_text).unwrap_or_else(|| text.into())
        });
        let changed = self.draft.with_value(
            self.draft.part_at(self.cursor).map(|part| part.object),
            key,
            value,
        );
        let known = |error: &&crate::level::Problem| {
            self.draft.errors.iter().any(|old| old.message == error.message)
        };
        if let Some(error) = Draft::new(&changed, "").errors.iter().find(|error| !known(error)) {
            bail!("{}", error.message);
        }
        self.change(&changed);
        Ok(())
    }
}
