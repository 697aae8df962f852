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
struct Setting {
    key: &'static str,
    about: &'static str,
    /// Its default, as it would be written.
    usual: String,
    /// Whether what is typed is text, however it looks.
    is_text: bool,
    /// Whether it names a signal to listen to.
    hears: bool,
    /// The values that Enter steps through, if there are only a few.
    choices: Vec<&'static str>,
}

const FLAG: [&str; 2] = ["false", "true"];

impl Setting {
    fn typed(key: &'static str, about: &'static str, usual: impl Into<String>) -> Self {
        let usual = usual.into();
        let choices = if FLAG.contains(&usual.as_str()) { FLAG.into() } else { Vec::new() };
        Self { key, about, usual, is_text: false, hears: false, choices }
    }

    fn of_object(Field { key, value_type: takes, about, .. }: Field) -> Self {
        let typed = |usual: &str| Self::typed(key, about, usual);
        match takes {
            ValueType::Rect | ValueType::Point | ValueType::Path => typed(""),
            ValueType::Number(_, usual) => typed(&usual.to_string()),
            ValueType::Flag => typed(FLAG[0]),
            ValueType::Choice(names) => {
                Self { is_text: true, choices: names.into(), ..typed(names[0]) }
            }
            ValueType::Color | ValueType::KeyColor | ValueType::Text | ValueType::SignalOut => {
                Self { is_text: true, ..typed("") }
            }
            ValueType::SignalIn => Self { is_text: true, hears: true, ..typed("") },
        }
    }

    fn of_level() -> Vec<Self> {
        let themes = Theme::names();
        vec![
            Self { is_text: true, ..Self::typed("name", "By default, the file's name.", "") },
            Self {
                is_text: true,
                ..Self::typed(
                    "theme",
                    "meadow, cavern, foundry, cistern, or your FILE.toml.",
                    themes[0],
                )
            },
            Self::typed("par", "Seconds for gold; silver is half as long again.", ""),
            Self::typed("restart_objects", "Whether objects start again with the player.", FLAG[0]),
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

    /// Each with its value as it is written, which is empty if it is not.
    fn settings(&self, subject: PropertyOwner) -> Vec<(Setting, String)> {
        let (owner, mut tables) = (self.owner(subject), LevelToml::of(self.draft.text()));
        let settings = match owner {
            Owner::Level => Setting::of_level(),
            Owner::Object(object) => object.kind.fields().map(Setting::of_object).collect(),
            Owner::Physics => {
                let entries = Tuning::default().entries().zip(Tuning::ABOUT);
                entries.map(|((key, usual), about)| Setting::typed(key, about, usual)).collect()
            }
        };
        let bare = |value: &Value| {
            value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), String::from)
        };
        let with_value = |setting: Setting| {
            let written =
                tables.as_mut().and_then(|tables| tables.get(owner, setting.key)).map(bare);
            (setting, written.unwrap_or_default())
        };
        settings.into_iter().map(with_value).collect()
    }

    /// What the cursor is on. A letter in the map has no room for settings, and becomes a table.
    pub(super) fn subject_here(&mut self) -> PropertyOwner {
        if let Some(text) = self
            .draft
            .with_table_for(self.cursor)
            .filter(|_| self.draft.part_at(self.cursor).is_none())
        {
            self.change(&text);
        }
        self.draft
            .part_at(self.cursor)
            .map_or(PropertyOwner::Level, |part| PropertyOwner::Object(part.object))
    }

    /// Lists the settings, with the pointer on the one with this key.
    pub(super) fn show_settings(&mut self, subject: PropertyOwner, key: &'static str) {
        let (settings, owner) = (self.settings(subject), self.owner(subject));
        let row = |(setting, written): &(Setting, String)| {
            let is_usual = written.is_empty() && !setting.usual.is_empty();
            let shown = if is_usual { format!("({})", setting.usual) } else { written.clone() };
            (pad(setting.key, 18) + &pad(&shown, 31), Command::Ask(subject, setting.key))
        };
        let (title, more) = match owner {
            Owner::Level => {
                ("level", Some(("physics…".into(), Command::Settings(PropertyOwner::Physics))))
            }
            Owner::Physics => ("physics", None),
            Owner::Object(object) => (object.kind.name, None),
        };
        let note = |row: usize| {
            settings.get(row).map_or("How the player moves.", |setting| setting.0.about)
        };
        let choices = Dialog::new(
            format!("{title}: Enter changes, Esc closes"),
            settings.iter().map(row).chain(more),
        );
        self.mode = Mode::Choosing(choices.noting(note).starting_at(Command::Ask(subject, key)));
    }

    /// Steps to the next of a few values, or else has one typed.
    pub(super) fn ask(&mut self, subject: PropertyOwner, key: &'static str) -> Result<()> {
        let Some((setting, written)) =
            self.settings(subject).into_iter().find(|setting| setting.0.key == key)
        else {
            return Ok(());
        };
        let now = if written.is_empty() { &setting.usual } else { &written };
        match setting.choices.iter().position(|choice| choice.eq_ignore_ascii_case(now)) {
            Some(index) => {
                self.answer(subject, key, setting.choices[(index + 1) % setting.choices.len()])?
            }
            None if setting.hears && written.is_empty() => {
                self.mode = Mode::Typing(subject, key, Prompt::new(&self.newest_signal()));
            }
            None => self.mode = Mode::Typing(subject, key, Prompt::new(&written)),
        }
        Ok(())
    }

    /// What a listener most likely wants, so that the name need not be remembered.
    fn newest_signal(&self) -> String {
        let objects = self.draft.level().objects.iter().enumerate().rev();
        let mut senders = objects.filter_map(|(index, object)| {
            let sends = object
                .kind
                .fields()
                .find(|field| matches!(field.value_type, ValueType::SignalOut))?;
            self.settings(PropertyOwner::Object(index))
                .into_iter()
                .find(|row| row.0.key == sends.key)
        });
        senders.next().map(|(_, written)| written).unwrap_or_default()
    }

    /// Sets what was typed and goes back to the list, unless it is wrong.
    pub(super) fn answer(
        &mut self,
        subject: PropertyOwner,
        key: &'static str,
        text: &str,
    ) -> Result<()> {
        let is_text =
            self.settings(subject).iter().any(|(setting, _)| setting.key == key && setting.is_text);
        let value = Some(text.trim()).filter(|text| !text.is_empty());
        let value = value.map(|text| {
            text.parse::<Value>().ok().filter(|_| !is_text).unwrap_or_else(|| text.into())
        });
        let changed = self.draft.with_value(self.owner(subject), key, value);
        let known =
            |error: &&Problem| self.draft.errors.iter().any(|old| old.message == error.message);
        if let Some(error) =
            Draft::new(&changed, &self.file.path).errors.iter().find(|error| !known(error))
        {
            bail!("{}", error.message);
        }
        self.change(&changed);
        self.show_settings(subject, key);
        Ok(())
    }
}
