//! The title menu, with a recorded run playing behind it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::levels::Levels;
use super::play::summary;
use super::settings::SettingsMenu;
use super::slice_menu::SliceMenu;
use super::{LevelView, Play};
use crate::app::commands::STARTER;
use crate::app::editor::Editor;
use crate::app::playground::Playground;
use crate::app::shell::{Context, Needs, Next, Screen};
use crate::app::store::library::{self, Entry};
use crate::app::ui::{self, Menu};
use crate::canvas::Canvas;
use crate::geom::{self, vec2};
use crate::replay::Run;
use crate::scene::palette::*;
use crate::sim::World;
use crate::terminal::{Frame, Key, KeyCode, Keyboard};

const ITEMS: [&str; 7] =
    ["Play", "Levels", "Slice fruit", "Playground", "Make a level", "Settings", "Quit"];
/// Skips about, so that all the worlds show early.
const DEMO_STRIDE: usize = 7;

/// The proofs of the built-in levels, one after another.
pub(super) struct Demo {
    number: usize,
    playing: Option<(Run, LevelView)>,
}

impl Default for Demo {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Demo {
    fn new(number: usize) -> Self {
        let playing = library::demo(number).and_then(|run| {
            let view = LevelView::new(World::new(run.level()?.clone()));
            Some((run, view))
        });
        Self { number, playing }
    }

    fn tick(&mut self) {
        let Some((run, view)) = &mut self.playing else { return };
        view.step(run.script().get(view.world.tick()).unwrap_or_default());
        if view.world.tick() > run.script().ticks() + 70 {
            *self = Self::new(self.number + DEMO_STRIDE);
        }
    }

    fn draw(
        &mut self,
        buffer: &mut Buffer,
        frame: &Frame,
        cx: &mut Context,
        on_top: impl FnOnce(&mut Canvas, f32),
    ) {
        cx.paint(buffer, ui::split_bottom(buffer.area, 1).0, |canvas, look, _| {
            if let Some((_, view)) = &mut self.playing {
                view.scene.draw(canvas, &view.world, look, frame.blend);
            }
            on_top(canvas, look.zoom_for(canvas));
        });
    }

    /// A still picture and a row of keys, for a menu to lie on.
    pub fn draw_behind_menu(
        &mut self,
        buffer: &mut Buffer,
        frame: &Frame,
        cx: &mut Context,
        keys: &[(&str, &str)],
    ) {
        self.draw(buffer, frame, cx, |_, _| {});
        ui::status(buffer, ui::split_bottom(buffer.area, 1).1, Line::default(), keys);
    }
}

pub(super) fn menu_help() -> Vec<(String, String)> {
    ui::pairs(&[("↑ ↓", "choose"), ("Enter", "go")])
}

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

    fn choose(&self, item: &str, cx: &mut Context) -> anyhow::Result<Next> {
        Ok(match item {
            "Play" => Next::open(Play::new(self.ahead.0.clone(), cx)?),
            "Levels" => Next::open(Levels::new(cx)),
            "Slice fruit" => Next::open(SliceMenu::default()),
            "Playground" => Next::open(Playground::open(None, None)?),
            "Make a level" => Next::open(Editor::on_copy("my-level", STARTER.as_bytes())?),
            "Settings" => Next::open(SettingsMenu::new(cx)),
            _ => Next::Quit,
        })
    }
}

fn ahead(cx: &Context) -> (Vec<Entry>, String) {
    let mut campaign = library::campaign();
    let unfinished = |(index, entry): (usize, &Entry)| {
        Some((index, entry.load().ok().filter(|level| cx.save.record(level).is_none())?))
    };
    match campaign.iter().enumerate().find_map(unfinished) {
        Some((index, level)) => (campaign.split_off(index), format!("Next: {}", level.name())),
        None => (campaign, "Every level is finished. Go for gold!".into()),
    }
}

/// The name in the pixel font, on a clear patch.
fn logo(canvas: &mut Canvas, zoom: f32) {
    let scale = if canvas.height() < 80 { 2.0 } else { 3.0 * zoom };
    let size = Canvas::pixel_text_size("DOTDASH", scale);
    let corner = vec2(((canvas.bounds().size().x - size.x) / 4.0).floor() * 2.0, 4.0 * zoom);
    canvas.clear_rect(geom::Rect { min: corner, max: corner + size }.grow(3.0));
    canvas.pixel_text(corner, "DOT", scale, ink(WHITE, OVERLAY));
    canvas.pixel_text(corner + vec2(12.0 * scale, 0.0), "DASH", scale, ink(ORANGE, OVERLAY));
}

impl Screen for Title {
    fn needs(&self) -> Needs {
        Needs { ticks: !self.still, ..Needs::default() }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        if key.code == KeyCode::Esc {
            self.menu.chosen = ITEMS.len() - 1;
        }
        let Some(item) = self.menu.key(key.code, ITEMS.len()) else { return Next::Stay };
        self.choose(ITEMS[item], cx).unwrap_or_else(|error| {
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
        let (area, status) = ui::split_bottom(buffer.area, 1);
        // To one side, because the demo keeps its player in the middle.
        let top = (area.height / 4).min(area.height.saturating_sub(9));
        let side = (area.width * 3 / 5).min(area.width.saturating_sub(19));
        let place = Rect::new(
            side,
            top,
            area.width - side,
            (area.height - top).min(area.height / 2).max(9),
        )
        .intersection(area);
        ui::card(buffer, place, "", &self.menu.lines(ITEMS, ITEMS.len()));
        let next = Line::from(crate::text::fit(&self.ahead.1, 40).fg(GREY));
        ui::status(buffer, status, next, &[("Enter", "go"), ("↑↓", "choose"), ("q", "quit")]);
    }

    fn help(&self, _cx: &Context) -> Vec<(String, String)> {
        menu_help()
    }
}
