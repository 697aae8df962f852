//! The settings of an object, of the level, or of its physics.

use anyhow::{Result, bail};
use toml_edit::Value;

use super::Editor;
use super::commands::{Command, PropertyOwner};
use super::dialog::Dialog;
use super::draft::Draft;
use super::mode::Mode;
use crate::app::document::{LevelToml, Owner};
use crate::app::widgets::{Prompt, pad};
use crate::level::tuning::Tuning;
use crate::level::{Problem, Theme};
use crate::object::{Field, ValueType};

/// A row of the list.
struct Property {
    key: &'static str,
    about: &'static str,
    /// Its default, as it would be written.
    default: String,
    /// Whether the value is always a string, even if it looks like a number.
    is_text: bool,
    /// Whether it names a signal to listen to.
    is_signal_input: bool,
    /// The values that Enter steps through, if there are only a few.
    choices: Vec<&'static str>,
}

const BOOLEANS: [&str; 2] = ["false", "true"];

impl Property {
    fn typed(key: &'static str, about: &'static str, default: impl Into<String>) -> Self {
        let default = default.into();
        let choices =
            if BOOLEANS.contains(&default.as_str()) { BOOLEANS.into() } else { Vec::new() };
        Self { key, about, default, is_text: false, is_signal_input: false, choices }
    }

    fn text(key: &'static str, about: &'static str, default: &str) -> Self {
        Self { is_text: true, ..Self::typed(key, about, default) }
    }

    fn of_object(Field { key, value_type, about, .. }: Field) -> Self {
        let typed = |default: &str| Self::typed(key, about, default);
        let text = |default| Self::text(key, about, default);
        match value_type {
            ValueType::Rect | ValueType::Point | ValueType::Path => typed(""),
            ValueType::Number(_, default) => typed(&default.to_string()),
            ValueType::Flag => typed(BOOLEANS[0]),
            ValueType::Choice(names) => Self { choices: names.into(), ..text(names[0]) },
            ValueType::Color | ValueType::KeyColor | ValueType::Text | ValueType::SignalOut => {
                text("")
            }
            ValueType::SignalIn => Self { is_signal_input: true, ..text("") },
        }
    }

    fn of_level() -> Vec<Self> {
        let restart = "Whether objects start again with the player.";
        let themes = "meadow, cavern, foundry, cistern, orchard, night, or your FILE.toml.";
        let tunes = "A world, title, boss, slicer, none, or your FILE.mml.";
        vec![
            Self::text("name", "By default, the file's name.", ""),
            Self::text("theme", themes, Theme::names()[0]),
            Self::text("music", tunes, ""),
            Self::typed("par", "Seconds for gold; silver is half as long again.", ""),
            Self::typed("restart_objects", restart, BOOLEANS[0]),
        ]
    }
}

impl Editor {
    fn owner(&self, subject: PropertyOwner) -> Owner<'_> {
        match subject {
            PropertyOwner::Object(index) => {
                self.draft.object(index).map_or(Owner::Level, Owner::Object)
            }
            PropertyOwner::Level => Owner::Level,
            PropertyOwner::Physics => Owner::Physics,
        }
    }

    /// Each property with its value as written in the file, or "" if it is unset.
    fn properties(&self, subject: PropertyOwner) -> Vec<(Property, String)> {
        let (owner, mut tables) = (self.owner(subject), LevelToml::of(self.draft.text()));
        let properties = match owner {
            Owner::Level => Property::of_level(),
            Owner::Object(object) => object.kind.fields().map(Property::of_object).collect(),
            Owner::Physics => {
                let entries = Tuning::default().entries().zip(Tuning::ABOUT);
                entries.map(|((key, value), about)| Property::typed(key, about, value)).collect()
            }
        };
        let unquoted = |value: &Value| {
            value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), String::from)
        };
        let with_value = |property: Property| {
            let value = tables.as_mut().and_then(|tables| tables.get(owner, property.key));
            (property, value.map(unquoted).unwrap_or_default())
        };
        properties.into_iter().map(with_value).collect()
    }

    fn property(&self, subject: PropertyOwner, key: &str) -> Option<(Property, String)> {
        self.properties(subject).into_iter().find(|(property, _)| property.key == key)
    }

    /// The object at the cursor, or else the level. A map letter is first turned into a table, so
    /// that it can hold properties.
    pub(super) fn owner_at_cursor(&mut self) -> PropertyOwner {
        if self.draft.handle_at(self.cursor).is_none()
            && let Some(text) = self.draft.with_table_for(self.cursor)
        {
            self.change(&text);
        }
        let handle = self.draft.handle_at(self.cursor);
        handle.map_or(PropertyOwner::Level, |handle| PropertyOwner::Object(handle.object))
    }

    /// Lists the settings, with the pointer on the one with this key.
    pub(super) fn show_properties(&mut self, subject: PropertyOwner, key: &'static str) {
        let (properties, owner) = (self.properties(subject), self.owner(subject));
        let row = |(property, written): &(Property, String)| {
            let is_default = written.is_empty() && !property.default.is_empty();
            let shown =
                if is_default { format!("({})", property.default) } else { written.clone() };
            (pad(property.key, 18) + &pad(&shown, 31), Command::EditProperty(subject, property.key))
        };
        let physics = ("physics…".into(), Command::Settings(PropertyOwner::Physics));
        let (title, more) = match owner {
            Owner::Level => ("level", Some(physics)),
            Owner::Physics => ("physics", None),
            Owner::Object(object) => (object.kind.name, None),
        };
        let note =
            |row: usize| properties.get(row).map_or("How the player moves.", |row| row.0.about);
        let rows = properties.iter().map(row).chain(more);
        let dialog = Dialog::new(format!("{title}: Enter changes, Esc closes"), rows);
        self.show(dialog.with_notes(note).starting_at(Command::EditProperty(subject, key)));
    }

    /// Cycles a property that has few values, or else opens a prompt.
    pub(super) fn edit_property(
        &mut self,
        subject: PropertyOwner,
        key: &'static str,
    ) -> Result<()> {
        let Some((property, written)) = self.property(subject, key) else { return Ok(()) };
        let current = if written.is_empty() { &property.default } else { &written };
        match property.choices.iter().position(|choice| choice.eq_ignore_ascii_case(current)) {
            Some(index) => {
                let next = property.choices[(index + 1) % property.choices.len()];
                self.set_property(subject, key, next)?;
            }
            None if property.is_signal_input && written.is_empty() => {
                self.mode = Mode::Prompt(subject, key, Prompt::new(&self.newest_signal()));
            }
            None => self.mode = Mode::Prompt(subject, key, Prompt::new(&written)),
        }
        Ok(())
    }

    /// The signal that the last sender emits: the likeliest value for a new listener.
    fn newest_signal(&self) -> String {
        let objects = self.draft.level().objects.iter().enumerate().rev();
        let mut senders = objects.filter_map(|(index, object)| {
            let is_output = |field: &Field| matches!(field.value_type, ValueType::SignalOut);
            let output = object.kind.fields().find(is_output)?;
            self.property(PropertyOwner::Object(index), output.key)
        });
        senders.next().map(|(_, written)| written).unwrap_or_default()
    }

    /// Sets the property and returns to the list, unless the value causes a new error.
    pub(super) fn set_property(
        &mut self,
        subject: PropertyOwner,
        key: &'static str,
        text: &str,
    ) -> Result<()> {
        let is_text = self.property(subject, key).is_some_and(|(property, _)| property.is_text);
        let text = text.trim();
        let parsed = text.parse::<Value>().ok().filter(|_| !is_text);
        let value = (!text.is_empty()).then(|| parsed.unwrap_or_else(|| text.into()));
        let changed = self.draft.with_value(self.owner(subject), key, value);
        let is_new =
            |error: &&Problem| self.draft.errors.iter().all(|old| old.message != error.message);
        if let Some(error) = Draft::new(&changed, &self.file.path).errors.iter().find(is_new) {
            bail!("{}", error.message);
        }
        self.change(&changed);
        self.show_properties(subject, key);
        Ok(())
    }
}
