//! Reading and writing `settings.toml`.

use std::io;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, Item, TableLike, Value};

use super::{Flags, Setting, Settings};
use crate::app::controls::{Action, Bindings};
use crate::app::document;
use crate::app::store::{Home, OutputFile, Overwrite, TextFile, files};
use crate::level::{Problem, suggest, syntax};
use crate::terminal::KeyCode;
use crate::util::encoding::decode;

const FORMAT: i64 = 1;
const MAX_BYTES: usize = 1 << 20;
const MAX_PROBLEMS: usize = 20;

impl Settings {
    /// The settings, and a message for each mistake in their file.
    pub fn load(home: &Home, flags: &Flags) -> (Self, Vec<String>) {
        let path = home.settings.as_ref().map(|folder| folder.join("settings.toml"));
        let mut settings = Self { path: path.clone(), ..Self::default() };
        let mut messages = Vec::new();
        if let Some(path) = path {
            match read_file(&path) {
                Ok(bytes) => {
                    let problems = settings.read(&decode(&bytes));
                    messages.extend(problems.iter().map(|it| format!("{}:{it}", path.display())));
                }
                Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {}
                Err(error) => messages.push(format!("cannot read {}: {error}", path.display())),
            }
        }
        settings.apply(flags);
        (settings, messages)
    }

    /// Applies the valid settings in `text`. A mistake affects only its own setting.
    fn read(&mut self, text: &str) -> Vec<Problem> {
        let (table, mut problems) = syntax::parse(text);
        let mut report = |at, message: String| {
            if problems.len() < MAX_PROBLEMS {
                problems.push(Problem::at(text, at, &message));
            }
        };
        for entry in table.iter().flat_map(|table| syntax::entries(table)) {
            let key = entry.key.as_str();
            let written = entry.item.as_value().map(plain_text).unwrap_or_default();
            let setting = Setting::ALL.iter().copied().find(|setting| setting.key() == key);
            match (setting, entry.item.as_table_like()) {
                (Some(setting), _) if self.choose(setting, &written) => {}
                (Some(setting), _) => {
                    let (choices, used) = (setting.choices().join(", "), self.get(setting));
                    report(entry.value_at, format!("`{key}` takes one of {choices}; using {used}"));
                }
                (None, Some(table)) if key == "bindings" => self.read_bindings(table, &mut report),
                _ if key == "format" && written == FORMAT.to_string() => {}
                _ if key == "format" => report(
                    entry.value_at,
                    "these settings are in a newer format; using those that are known".into(),
                ),
                _ => {
                    let known = Setting::ALL.iter().copied().map(Setting::key).chain(["bindings"]);
                    report(entry.key_at, suggest("setting", key, known));
                }
            }
        }
        problems.sort_by_key(|problem| problem.line);
        problems
    }

    fn read_bindings(&mut self, table: &dyn TableLike, report: &mut impl FnMut(usize, String)) {
        for entry in syntax::entries(table) {
            let Some(action) = Action::ALL.into_iter().find(|it| it.name() == entry.key) else {
                report(entry.key_at, suggest("action", &entry.key, Action::ALL.map(Action::name)));
                continue;
            };
            let names: Vec<_> = match entry.item.as_array() {
                Some(names) => names.iter().map(plain_text).collect(),
                None => entry.item.as_value().map(plain_text).into_iter().collect(),
            };
            let keys = names.iter().map(|name| Bindings::key_named(name).ok_or(name));
            match keys.collect::<Result<Vec<_>, _>>() {
                Ok(keys) => self.bindings.bind(action, keys),
                Err(name) => {
                    let fallback = format!("using the usual keys for {}", action.name());
                    report(
                        entry.value_at,
                        format!("`{name}` is not a key that can be bound; {fallback}"),
                    );
                }
            }
        }
    }

    /// Goes to the next or the previous choice, and saves it.
    pub fn cycle(&mut self, setting: Setting, forward: bool) -> Result<()> {
        let choices = setting.choices();
        let index = choices.iter().position(|&name| name == self.get(setting)).unwrap_or(0);
        let step = if forward { 1 } else { choices.len() - 1 };
        self.choose(setting, choices[(index + step) % choices.len()]);
        self.save(setting)
    }

    /// Saves a setting as it is now.
    pub fn save(&self, setting: Setting) -> Result<()> {
        let choice = value(self.get(setting));
        self.edit(|file| document::set_key(file.as_table_mut(), setting.key(), choice))
    }

    /// Gives an action one key, or with `None` its default keys, and saves that.
    pub fn rebind(&mut self, action: Action, key: Option<KeyCode>) -> Result<()> {
        let keys = key.map_or_else(|| Bindings::default().keys(action).to_vec(), |key| vec![key]);
        self.bindings.bind(action, keys);
        self.edit(|file| {
            let bindings = file.entry("bindings").or_insert(toml_edit::table());
            if let Some(table) = bindings.as_table_like_mut() {
                for action in Action::ALL {
                    document::set_key(table, action.name(), self.binding(action));
                }
            }
        })
    }

    /// Changes the file as it is now, keeping its comments.
    pub fn edit(&self, change: impl FnOnce(&mut DocumentMut)) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let source = TextFile::decode(&match read_file(path) {
            Err(error) if error.kind() == NotFound => template().into_bytes(),
            bytes => bytes.with_context(files::cannot_read(path))?,
        });
        let unsaved = |why| format!("not saved, because {} {why}", path.display());
        let parsed = source.text.parse::<DocumentMut>().ok();
        let mut file = parsed.with_context(|| unsaved("has a mistake to be mended first"))?;
        let format = file.get("format").and_then(Item::as_integer);
        ensure!(format.is_none_or(|format| format <= FORMAT), unsaved("is from a newer dotdash"));
        change(&mut file);
        OutputFile::with_folder(path, Overwrite::OwnFile)?.write(&source.encode(&file.to_string()))
    }

    fn binding(&self, action: Action) -> Value {
        self.bindings.keys(action).iter().map(|&key| Bindings::name_of(key)).collect()
    }
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    Some(files::read_regular(path, MAX_BYTES)?)
        .filter(|bytes| bytes.len() <= MAX_BYTES)
        .ok_or_else(|| io::Error::other("it is larger than the limit of 1 MiB"))
}

/// A value without its quotes or comments.
fn plain_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Float(number) => number.value().to_string(),
        other => other.clone().decorated("", "").to_string(),
    }
}

/// A choice as TOML: numbers and switches bare, and words in quotes.
fn value(choice: &str) -> Value {
    choice.parse().unwrap_or_else(|_| choice.into())
}

fn template() -> String {
    let defaults = Settings::default();
    let mut text = format!(
        "# Settings for dotdash. Its menu changes this file and keeps your comments.\nformat = {FORMAT}\n"
    );
    for &setting in Setting::ALL {
        let (key, purpose) = (setting.key(), setting.purpose());
        let (choices, default) = (setting.choices().join(", "), value(defaults.get(setting)));
        text += &format!("\n# {purpose}\n# One of: {choices}\n{key} = {default}\n");
    }
    text += "\n# Keys are letters, digits and signs, or left, right, up, down, space and tab.\n[bindings]\n";
    let line = |action: Action| format!("{} = {}\n", action.name(), defaults.binding(action));
    text + &Action::ALL.map(line).concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canvas::Glyphs;

    #[test]
    fn settings_of_format_1_open_whole() {
        let mut settings = Settings::default();
        assert_eq!(settings.read(include_str!("../../../../tests/formats/1/settings.toml")), []);
        let all: Vec<_> =
            Setting::ALL.iter().copied().take(9).map(|setting| settings.get(setting)).collect();
        assert_eq!(all, ["latch", "true", "half", "256", "2", "false", "true", "75", "true"]);
        assert_eq!(settings.bindings.action(KeyCode::Up), Some(Action::Jump));
    }

    proptest::proptest! {
        #![proptest_config(crate::fuzz::seeded(500))]

        #[test]
        fn any_bytes_give_usable_settings_and_messages_that_are_safe_to_print(
            bytes in crate::fuzz::mangled(include_str!("../../../../tests/formats/1/settings.toml")),
        ) {
            let mut settings = Settings::default();
            let problems = settings.read(&decode(&bytes));
            assert!(problems.iter().all(|problem| !problem.to_string().contains(char::is_control)));
            assert!((0.5..=1.0).contains(&settings.speed));
            assert!(Action::ALL.iter().all(|&action| !settings.bindings.labels(action).contains(char::is_control)));
        }
    }

    #[test]
    fn a_mistake_names_its_line_and_costs_only_its_own_setting() {
        let mut settings = Settings::default();
        let problems = settings
            .read("speed = 5\nzoom = = 2\nglyphs = 'ASCII'\ngost = false\n[bindings]\njump = 'q'");
        assert_eq!(problems.iter().map(|problem| problem.line).collect::<Vec<_>>(), [1, 2, 4, 6]);
        assert_eq!((settings.speed, settings.zoom, settings.glyphs()), (1.0, None, Glyphs::Ascii));
    }

    #[test]
    fn the_menu_writes_a_commented_file_and_keeps_what_is_added_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        let mut settings = Settings { path: Some(path.clone()), ..Settings::default() };
        settings.cycle(Setting::Speed, false).unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        std::fs::write(&path, text.replace("speed = 95", "speed = 95 # for the lasers")).unwrap();
        settings.cycle(Setting::Speed, false).unwrap();
        settings.rebind(Action::Dash, Some(KeyCode::Char('z'))).unwrap();

        let (text, mut again) = (std::fs::read_to_string(&path).unwrap(), Settings::default());
        assert!(text.contains("speed = 90 # for the lasers") && again.read(&text).is_empty());
        assert_eq!(again.bindings, settings.bindings);
    }
}
