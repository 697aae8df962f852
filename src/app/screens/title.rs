//! The title menu, with a recorded run playing behind it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::demo::Demo;
use super::levels::Levels;
use super::play::Play;
use super::settings::SettingsMenu;
use super::slice_menu::SliceMenu;
use crate::app::context::Context;
use crate::app::editor::Editor;
use crate::app::modes::{Daily, Endless, Playlist};
use crate::app::playground;
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::library::{self, STARTER};
use crate::app::store::{Day, LevelEntry, error_summary};
use crate::app::widgets::{self, Menu};
use crate::canvas::Canvas;
use crate::geom::{Transform, vec2};
use crate::scene::palette::*;
use crate::scene::{self, RenderOptions};
use crate::terminal::{Frame, Key, KeyCode, Keyboard};

#[derive(Clone, Copy)]
enum Item {
    Play,
    Levels,
    Slice,
    Playground,
    Make,
    Daily,
    Endless,
    Settings,
    Quit,
}

const ITEMS: [(Item, &str); 9] = [
    (Item::Play, "Play"),
    (Item::Levels, "Levels"),
    (Item::Daily, "Daily level"),
    (Item::Endless, "Endless"),
    (Item::Slice, "Slice fruit"),
    (Item::Playground, "Playground"),
    (Item::Make, "Make a level"),
    (Item::Settings, "Settings"),
    (Item::Quit, "Quit"),
];

const MENU_HEIGHT: u16 = ITEMS.len() as u16 + 2;

pub struct Title {
    menu: Menu,
    demo: Demo,
    is_still: bool,
    /// The campaign's first unfinished level, and its name.
    next_level: Option<(LevelEntry, String)>,
}

impl Title {
    pub fn new(cx: &Context) -> Self {
        let (is_still, next_level) = (cx.settings.reduced_motion, first_unfinished(cx));
        Self { menu: Menu::default(), demo: Demo::default(), is_still, next_level }
    }

    pub fn boxed(cx: &Context) -> Box<dyn Screen> {
        Box::new(Self::new(cx))
    }

    /// The status text for the selected item.
    fn hint(&self, cx: &Context) -> String {
        match (ITEMS[self.menu.chosen].0, &self.next_level) {
            (Item::Daily, _) => match Daily::streak(&cx.save, Day::today()) {
                0 => "One new level a day, the same for all".into(),
                days => format!("Day {days} in a row"),
            },
            (Item::Endless, _) => match Endless::best(&cx.save) {
                None => "How far can you get on three lives?".into(),
                Some(best) => format!("Best: {best} m"),
            },
            (_, Some((_, name))) => format!("Next: {name}"),
            (_, None) => "Every level is finished. Go for gold!".into(),
        }
    }

    fn choose(&self, item: Item, cx: &mut Context) -> anyhow::Result<Next> {
        Ok(match item {
            Item::Play => {
                let playlist = match &self.next_level {
                    Some((first, _)) => Playlist::starting_at(&library::campaign(&cx.home), first),
                    None => Playlist::from_argument(&cx.home, None)?,
                };
                Next::open(Play::new(Box::new(playlist), cx)?)
            }
            Item::Daily => Next::open(Play::new(Box::new(Daily::new(Day::today())), cx)?),
            Item::Endless => Next::open(Play::new(Box::new(Endless::new(None)), cx)?),
            Item::Levels => Next::open(Levels::new(cx)),
            Item::Slice => Next::open(SliceMenu::default()),
            Item::Playground => Next::open(playground::sandbox(cx)?),
            Item::Make => Next::open(Editor::for_copy(&cx.home, "my-level", STARTER.as_bytes())?),
            Item::Settings => Next::open(SettingsMenu::new(cx)),
            Item::Quit => Next::Quit,
        })
    }
}

fn first_unfinished(cx: &Context) -> Option<(LevelEntry, String)> {
    library::campaign(&cx.home).main_levels().find_map(|entry| {
        let level = entry.load().ok().filter(|level| cx.save.record(level).is_none())?;
        Some((entry.clone(), level.name().into()))
    })
}

/// Draws the game's name along the top.
fn logo(canvas: &mut Canvas, options: RenderOptions) {
    let is_cramped = canvas.height() < 80 || canvas.width() < 140;
    let scale = if is_cramped { 0.5 } else { options.zoom_for(canvas) };
    let top = vec2(canvas.bounds().center().x, 2.0 * scale);
    canvas.transformed(Transform::IDENTITY.scale(scale).offset(top), scene::logo);
}

impl Screen for Title {
    fn screen_options(&self) -> ScreenOptions {
        ScreenOptions { is_running: !self.is_still, ..ScreenOptions::default() }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        if key.code == KeyCode::Esc {
            self.menu.chosen = ITEMS.len() - 1;
        }
        let Some(&(item, _)) = self.menu.key(key, &ITEMS) else { return Next::Stay };
        self.choose(item, cx)
            .inspect_err(|error| cx.notify(error_summary(error)))
            .unwrap_or_default()
    }

    fn tick(&mut self, _keyboard: &Keyboard, _cx: &mut Context) -> Next {
        self.demo.tick();
        Next::Stay
    }

    fn resume(&mut self, cx: &mut Context) {
        (self.is_still, self.next_level) = (cx.settings.reduced_motion, first_unfinished(cx));
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        self.demo.draw(buffer, frame, cx, logo);
        let area = widgets::split_bottom(buffer.area, 1).0;
        // To one side, because the demo keeps its player in the middle.
        let top = (area.height / 3).min(area.height.saturating_sub(MENU_HEIGHT));
        let left = (area.width * 3 / 5).min(area.width.saturating_sub(19));
        let height = (area.height - top).min(area.height / 2).max(MENU_HEIGHT);
        let rect = Rect::new(left, top, area.width - left, height).intersection(area);
        widgets::card(
            buffer,
            rect,
            "",
            &self.menu.lines(ITEMS.map(|item| item.1), rect.height.saturating_sub(2).into()),
        );
        let next = Line::from(crate::util::text::fit(&self.hint(cx), 40).fg(GREY));
        widgets::footer(buffer, next, &[("Enter", "go"), ("↑↓", "choose"), ("q", "quit")]);
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        Menu::help()
    }
}
