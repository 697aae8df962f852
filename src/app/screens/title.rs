//! The title menu, with a recorded run playing behind it.

use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::daily_menu::DailyMenu;
use super::demo::Demo;
use super::levels::Levels;
use super::play::Play;
use super::settings::SettingsMenu;
use super::slice_menu::SliceMenu;
use crate::app::audio::Soundtrack;
use crate::app::context::Context;
use crate::app::editor::Editor;
use crate::app::modes::{Daily, Endless, Playlist};
use crate::app::notices::Topic;
use crate::app::playground;
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::library::{self, STARTER};
use crate::app::store::watch::Watch;
use crate::app::store::{Day, LevelEntry, Pack, Timestamp, error_summary};
use crate::app::widgets::{self, Menu};
use crate::canvas::Canvas;
use crate::geom::{Transform, vec2};
use crate::level;
use crate::scene::palette::*;
use crate::scene::{self, RenderOptions};
use crate::terminal::{Frame, Key, KeyCode, Keyboard};
use crate::util::text::fit;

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

/// A pack's own title has only these.
const PACK_ITEMS: [(Item, &str); 4] = [ITEMS[0], ITEMS[1], ITEMS[7], ITEMS[8]];

pub struct Title {
    /// The pack whose title this is, unless it is the game's.
    pack: Option<Pack>,
    menu: Menu,
    demo: Demo,
    soundtrack: Soundtrack,
    /// The `pack.toml` of `pack`.
    manifest: Watch,
    is_still: bool,
    /// The first unfinished level, and its name.
    next_level: Option<(LevelEntry, String)>,
}

impl Title {
    pub fn new(cx: &Context) -> Self {
        Self::with(None, Demo::default(), cx)
    }

    pub fn of_pack(path: PathBuf, cx: &mut Context) -> anyhow::Result<Self> {
        let pack = Pack::open(&path)?;
        let levels = Vec::from_iter(pack.main_levels().cloned());
        anyhow::ensure!(!levels.is_empty(), "there are no levels in {}", path.display());
        cx.home.extra_pack = Some(path);
        let manifest = watch_manifest(&pack);
        Ok(Self { manifest, ..Self::with(Some(pack), Demo::of(levels), cx) })
    }

    fn with(pack: Option<Pack>, demo: Demo, cx: &Context) -> Self {
        let soundtrack =
            pack.as_ref().map_or_else(|| Soundtrack::shipped("title"), Soundtrack::of_pack);
        let mut title = Self {
            pack,
            menu: Menu::default(),
            demo,
            soundtrack,
            manifest: Watch::default(),
            is_still: false,
            next_level: None,
        };
        title.refresh(cx);
        title
    }

    fn refresh(&mut self, cx: &Context) {
        self.is_still = cx.settings.reduced_motion;
        self.next_level = self.levels(cx).main_levels().find_map(|entry| {
            let level = entry.load().ok().filter(|level| cx.save.record(level).is_none())?;
            Some((entry.clone(), level.name().into()))
        });
    }

    fn levels(&self, cx: &Context) -> Pack {
        self.pack.clone().unwrap_or_else(|| library::campaign(&cx.home))
    }

    fn items(&self) -> &'static [(Item, &'static str)] {
        if self.pack.is_some() { &PACK_ITEMS } else { &ITEMS }
    }

    pub fn boxed(cx: &Context) -> Box<dyn Screen> {
        Box::new(Self::new(cx))
    }

    /// The status text for the selected item.
    fn hint(&self, cx: &Context) -> String {
        match (self.items()[self.menu.chosen].0, &self.next_level) {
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
                    Some((first, _)) => Playlist::starting_at(&self.levels(cx), first),
                    None => Playlist::from_argument(
                        &cx.home,
                        self.pack.as_ref().and(cx.home.extra_pack.as_deref()),
                    )?,
                };
                Next::open(Play::new(Box::new(playlist), cx)?)
            }
            Item::Daily => Next::open(DailyMenu::new(Timestamp::now)),
            Item::Endless => Next::open(Play::new(Box::new(Endless::new(None)), cx)?),
            Item::Levels => Next::open(Levels::new(self.pack.is_some(), cx)),
            Item::Slice => Next::open(SliceMenu::default()),
            Item::Playground => Next::open(playground::sandbox(cx)?),
            Item::Make => Next::open(Editor::for_copy(&cx.home, "my-level", STARTER.as_bytes())?),
            Item::Settings => Next::open(SettingsMenu::new(cx)),
            Item::Quit => Next::Quit,
        })
    }
}

fn watch_manifest(pack: &Pack) -> Watch {
    let mut watch = Watch::default();
    pack.manifest.iter().for_each(|path| drop(watch.read(path, level::MAX_BYTES)));
    watch
}

/// Draws a pack's title along the top, as large as fits, and its author.
fn pack_logo(canvas: &mut Canvas, pack: &Pack) {
    let (bounds, title) = (canvas.bounds(), pack.title.to_uppercase());
    let fits = |&scale: &f32| {
        let size = scene::headline_size(&title, scale);
        title.is_ascii() && size.x < bounds.max.x - 8.0 && size.y < bounds.max.y / 4.0
    };
    let write = |canvas: &mut Canvas, y: f32, text: &str, color| {
        let text = fit(&format!(" {text} "), bounds.max.x as usize / 2);
        canvas.text(vec2(bounds.center().x - text.width() as f32, y), &text, color);
    };
    let below = match [5.0, 4.0, 3.0, 2.0, 1.0].into_iter().find(fits) {
        Some(scale) => {
            let height = scene::headline_size(&title, scale).y;
            scene::headline(
                canvas,
                vec2(bounds.center().x, 4.0 + height / 2.0),
                &title,
                scale,
                strong(GOLD, OVERLAY),
            );
            height + 8.0
        }
        None => {
            write(canvas, 4.0, &pack.title, GOLD);
            8.0
        }
    };
    pack.author.iter().for_each(|author| write(canvas, below, &format!("by {author}"), TEXT));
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

    fn soundtrack(&self) -> Soundtrack {
        self.soundtrack.clone()
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        if key.code == KeyCode::Esc {
            self.menu.chosen = self.items().len() - 1;
        }
        let Some(&(item, _)) = self.menu.key(key, self.items()) else { return Next::Stay };
        self.choose(item, cx)
            .inspect_err(|error| cx.notify(error_summary(error)))
            .unwrap_or_default()
    }

    fn tick(&mut self, _keyboard: &Keyboard, _cx: &mut Context) -> Next {
        self.demo.tick();
        Next::Stay
    }

    fn poll(&mut self, cx: &mut Context) {
        let Some(path) = self.manifest.changed().then(|| cx.home.extra_pack.clone()).flatten()
        else {
            return;
        };
        // A broken file is read again only once it has changed again.
        self.manifest = self.pack.as_ref().map(watch_manifest).unwrap_or_default();
        cx.notices.clear(Topic::File);
        match Self::of_pack(path, cx) {
            Ok(title) => *self = title,
            Err(error) => cx.notices.pin(Topic::File, error_summary(&error)),
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        self.refresh(cx);
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        self.demo.draw(buffer, frame, cx, |canvas, options| match &self.pack {
            Some(pack) => pack_logo(canvas, pack),
            None => logo(canvas, options),
        });
        let menu_height = self.items().len() as u16 + 2;
        let area = widgets::split_bottom(buffer.area, 1).0;
        // To one side, because the demo keeps its player in the middle.
        let top = (area.height / 3).min(area.height.saturating_sub(menu_height));
        let left = (area.width * 3 / 5).min(area.width.saturating_sub(19));
        let height = (area.height - top).min(area.height / 2).max(menu_height);
        let rect = Rect::new(left, top, area.width - left, height).intersection(area);
        widgets::card(
            buffer,
            rect,
            "",
            &self.menu.lines(
                self.items().iter().map(|item| item.1),
                rect.height.saturating_sub(2).into(),
            ),
        );
        let next = Line::from(fit(&self.hint(cx), 40).fg(GREY));
        widgets::footer(buffer, next, &[("Enter", "go"), ("↑↓", "choose"), ("q", "quit")]);
    }

    fn help(&self, _cx: &Context) -> widgets::Help {
        Menu::help()
    }
}
