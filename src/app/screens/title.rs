//! The title menu, with a recorded run playing behind it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::demo::Demo;
use super::editor::Editor;
use super::levels::Levels;
use super::play::Play;
use super::playground::Playground;
use super::settings::SettingsMenu;
use super::slice_menu::SliceMenu;
use crate::app::context::Context;
use crate::app::shell::{Needs, Next, Screen};
use crate::app::store::library::summary;
use crate::app::store::library::{self, Entry, STARTER};
use crate::app::widgets::{self, Menu};
use crate::canvas::Canvas;
use crate::geom::{self, vec2};
use crate::scene::Look;
use crate::scene::palette::*;
use crate::terminal::{Frame, Key, KeyCode, Keyboard};

#[derive(Clone, Copy)]
enum Item {
    Play,
    Levels,
    Slice,
    Playground,
    Make,
    Settings,
    Quit,
}

const ITEMS: [(Item, &str); 7] = [
    (Item::Play, "Play"),
    (Item::Levels, "Levels"),
    (Item::Slice, "Slice fruit"),
    (Item::Playground, "Playground"),
    (Item::Make, "Make a level"),
    (Item::Settings, "Settings"),
    (Item::Quit, "Quit"),
];

pub struct Title {
    menu: Menu,
    demo: Demo,
    still: bool,
    /// The campaign from its first unfinished level on, and that level's name.
    ahead: (Vec<Entry>, String),
}

impl Title {
    pub fn new(cx: &Context) -> Self {
        Self {
            menu: Menu::default(),
            demo: Demo::default(),
            still: cx.settings.reduced_motion(),
            ahead: ahead(cx),
        }
    }

    pub fn boxed(cx: &Context) -> Box<dyn Screen> {
        Box::new(Self::new(cx))
    }

    fn choose(&self, item: Item, cx: &mut Context) -> anyhow::Result<Next> {
        Ok(match item {
            Item::Play => Next::open(Play::new(self.ahead.0.clone(), cx)?),
            Item::Levels => Next::open(Levels::new(cx)),
            Item::Slice => Next::open(SliceMenu::default()),
            Item::Playground => Next::open(Playground::open(None, None)?),
            Item::Make => Next::open(Editor::on_copy(&cx.home, "my-level", STARTER.as_bytes())?),
            Item::Settings => Next::open(SettingsMenu::new(cx)),
            Item::Quit => Next::Quit,
        })
    }
}

fn ahead(cx: &Context) -> (Vec<Entry>, String) {
    let mut campaign = library::campaign(&cx.home);
    let unfinished = |(index, entry): (usize, &Entry)| {
        Some((index, entry.load().ok().filter(|level| cx.save.record(level).is_none())?))
    };
    match campaign.iter().enumerate().find_map(unfinished) {
        Some((index, level)) => (campaign.split_off(index), format!("Next: {}", level.name())),
        None => (campaign, "Every level is finished. Go for gold!".into()),
    }
}

/// The name in the pixel font, over its shadow.
fn logo(canvas: &mut Canvas, look: Look) {
    let zoom = look.zoom_for(canvas);
    let scale = if canvas.height() < 80 || canvas.width() < 128 { 2.0 } else { 4.0 * zoom };
    let size = Canvas::pixel_text_size("DOTDASH", scale);
    let corner = vec2(((canvas.bounds().size().x - size.x) / 4.0).floor() * 2.0, 4.0 * zoom);
    canvas.clear_rect(geom::Rect { min: corner, max: corner + size }.grow(2.0));
    for (word, place, color) in [("DOT", 0.0, WHITE), ("DASH", 12.0, GOLD)] {
        let corner = corner + vec2(place * scale, 0.0);
        if scale >= 4.0 && look.solid {
            canvas.pixel_text(corner + 2.0, word, scale, ink(rgb(0xd7005f), OVERLAY).blocky());
        }
        canvas.pixel_text(corner, word, scale, ink(color, OVERLAY + 1).blocky());
    }
}

impl Screen for Title {
    fn needs(&self) -> Needs {
        Needs { ticks: !self.still, ..Needs::default() }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        if key.code == KeyCode::Esc {
            self.menu.chosen = ITEMS.len() - 1;
        }
        let Some(&(item, _)) = self.menu.key(key, &ITEMS) else { return Next::Stay };
        self.choose(item, cx).unwrap_or_else(|error| {
            cx.notify(summary(&error));
            Next::Stay
        })
    }

    fn tick(&mut self, _keyboard: &Keyboard, _cx: &mut Context) -> Next {
        self.demo.tick();
        Next::Stay
    }

    fn resume(&mut self, cx: &mut Context) {
        (self.still, self.ahead) = (cx.settings.reduced_motion(), ahead(cx));
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        self.demo.draw(buffer, frame, cx, logo);
        let (area, status) = widgets::split_bottom(buffer.area, 1);
        // To one side, because the demo keeps its player in the middle.
        let top = (area.height / 3).min(area.height.saturating_sub(9));
        let side = (area.width * 3 / 5).min(area.width.saturating_sub(19));
        let place = Rect::new(
            side,
            top,
            area.width - side,
            (area.height - top).min(area.height / 2).max(9),
        )
        .intersection(area);
        widgets::card(buffer, place, "", &self.menu.lines(ITEMS.map(|item| item.1), ITEMS.len()));
        let next = Line::from(crate::text::fit(&self.ahead.1, 40).fg(GREY));
        widgets::status(buffer, status, next, &[("Enter", "go"), ("↑↓", "choose"), ("q", "quit")]);
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        Menu::help()
    }
}
