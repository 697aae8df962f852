use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::demo::Demo;
use crate::app::audio::Soundtrack;
use crate::app::context::Context;
use crate::app::controls::{Action, Bindings};
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::settings::Setting;
use crate::app::views::{SAMPLE_ROWS, draw_glyph_samples};
use crate::app::widgets::{self, KeyMap, Menu, pad};
use crate::scene::palette::{CYAN, GREY};
use crate::terminal::{Frame, Key};
use crate::util::text::wrap;

const SAMPLES_COLUMN: u16 = 38;

#[derive(Clone, Copy)]
enum Row {
    Choice(Setting),
    Binding(Action),
}

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Previous,
    Next,
    Change,
    Reset,
    Back,
}

const KEYS: KeyMap<Command> = KeyMap(&[
    (&[("← h a", Command::Previous), ("→ l d", Command::Next)], "change"),
    (&[("Enter Space", Command::Change)], "set a key; the file can list several"),
    (&[("Backspace Del", Command::Reset)], "bring the usual keys back"),
    (&[("Esc", Command::Back)], ""),
]);

fn rows() -> Vec<Row> {
    // Unlockables are chosen on the screens that show them.
    let is_listed = |setting: &Setting| !matches!(setting, Setting::Blade | Setting::Scarf);
    let settings = Setting::ALL.iter().copied().filter(is_listed);
    settings.map(Row::Choice).chain(Action::ALL.map(Row::Binding)).collect()
}

pub struct SettingsMenu {
    menu: Menu,
    /// The action whose new key is awaited.
    rebinding: Option<Action>,
    backdrop: Demo,
}

impl SettingsMenu {
    pub fn new(cx: &Context) -> Self {
        // Create the commented settings file, for editing by hand. If that fails, the first change
        // reports why.
        if cx.settings.path.as_ref().is_some_and(|path| !path.exists()) {
            let _ = cx.settings.edit(|_| {});
        }
        Self { menu: Menu::default(), rebinding: None, backdrop: Demo::default() }
    }
}

impl Screen for SettingsMenu {
    fn screen_options(&self) -> ScreenOptions {
        ScreenOptions { all_keys: self.rebinding.is_some(), ..ScreenOptions::default() }
    }

    fn soundtrack(&self) -> Soundtrack {
        Soundtrack::Inherited
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        let (rows, settings) = (rows(), &mut cx.settings);
        let mut displaced = None;
        let saved = match (self.rebinding.take(), KEYS.find(key), rows[self.menu.chosen]) {
            (Some(action), ..) if key.repeat => {
                self.rebinding = Some(action);
                Ok(())
            }
            (Some(_), command, _) if command == Some(Command::Back) || key.ctrl => Ok(()),
            (Some(action), ..) => match Bindings::key_named(&Bindings::name_of(key.code)) {
                Some(code) => {
                    let other = settings.bindings.action(code).filter(|&other| other != action);
                    displaced = other.map(|other| (code, other));
                    settings.rebind(action, Some(code))
                }
                None => Err(anyhow::anyhow!(
                    "{} cannot be bound: it has a meaning on every screen, or is not a plain key",
                    key.code
                )),
            },
            (None, Some(Command::Back), _) => return Next::Back,
            (None, Some(Command::Previous), Row::Choice(setting)) => settings.cycle(setting, false),
            (None, Some(Command::Next | Command::Change), Row::Choice(setting)) => {
                settings.cycle(setting, true)
            }
            (None, Some(Command::Reset), Row::Binding(action)) => settings.rebind(action, None),
            (None, ..) => {
                if let Some(&Row::Binding(action)) = self.menu.key(key, &rows) {
                    self.rebinding = Some(action);
                }
                Ok(())
            }
        };
        if let Some((code, other)) = displaced {
            let (key, left) = (Bindings::name_of(code), cx.settings.bindings.labels(other));
            cx.notify(format!("{key} was taken from {}, which now has {left}", other.name()));
        }
        if let Err(error) = saved {
            cx.notify(format!("{error:#}"));
        }
        Next::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let keys = [("↑↓", "choose"), ("←→", "change"), ("Esc", "back"), ("?", "help")];
        self.backdrop.draw_behind_menu(buffer, frame, cx, &keys);
        let (rows, settings) = (rows(), &cx.settings);
        let area = widgets::split_bottom(buffer.area, 1).0;
        let line = |&row: &Row| {
            let (name, value) = match row {
                Row::Choice(setting) => {
                    let value = settings.get(setting).replace("truecolor", "24-bit");
                    let value = value.replace("false", "off").replace("true", "on");
                    let is_percent = matches!(setting, Setting::Speed | Setting::Volume);
                    let unit = if is_percent { "%" } else { "" };
                    (setting.key().replace('_', " "), format!("◂ {value}{unit} ▸"))
                }
                Row::Binding(action) if self.rebinding == Some(action) => {
                    (format!("key: {}", action.name()), "press a key…".into())
                }
                Row::Binding(action) => {
                    (format!("key: {}", action.name()), settings.bindings.labels(action))
                }
            };
            Line::from(vec![
                pad(&name, if area.width < 60 { 15 } else { 20 }).into(),
                pad(&value, 44).fg(CYAN),
            ])
        };
        let about = match rows[self.menu.chosen] {
            Row::Choice(setting) => setting.purpose(),
            Row::Binding(_) => "Enter sets a key. Backspace brings the usual ones back.",
        };
        // Always two rows, so that the list stands still.
        let mut about = wrap(about, usize::from(area.width).saturating_sub(4));
        about.splice(..0, vec![String::new(); 2_usize.saturating_sub(about.len())]);
        let height = usize::from(area.height).saturating_sub(2 + about.len());
        let mut lines = self.menu.lines(rows.iter().map(line), height);
        lines.extend(about.into_iter().map(|text| text.fg(GREY).into()));
        let inside = widgets::card(buffer, area, "Settings", &lines);
        if let Row::Choice(Setting::Glyphs) = rows[self.menu.chosen] {
            // To the right of the values, and below this row.
            let (x, y) = (inside.x + SAMPLES_COLUMN, inside.y + self.menu.chosen as u16 + 1);
            let rect = Rect::new(x, y, inside.width, 2 * SAMPLE_ROWS);
            draw_glyph_samples(buffer, rect.intersection(widgets::split_bottom(inside, 1).0), cx);
        }
    }

    fn help(&self, cx: &Context) -> widgets::Help {
        let file = cx.settings.path.as_ref();
        [widgets::path_note("Changes are saved at once, in", file), KEYS.help()].concat()
    }
}
