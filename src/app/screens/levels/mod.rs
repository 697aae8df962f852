//! Choosing a level: a tab for each pack, and in it a map of each world, or else a list.

mod bars;
mod item;
mod map;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use item::{LevelItem, Page};
use map::Map;
use ratatui::buffer::Buffer;
use ratatui::text::Line;

use super::play::Play;
use crate::app::audio::Soundtrack;
use crate::app::context::Context;
use crate::app::editor::Editor;
use crate::app::modes::{FullRun, Playlist};
use crate::app::notices::Topic;
use crate::app::shell::{Next, Screen, ScreenOptions};
use crate::app::store::library::FileStamps;
use crate::app::store::{Pack, Unlocks, error_summary, library};
use crate::app::views::LevelView;
use crate::app::widgets::{self, KeyMap, Menu, pad};
use crate::sim::World;
use crate::terminal::{Frame, Key, Keyboard};

const RESCAN_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Horizontal(isize),
    Vertical(isize),
    Tab(isize),
    Last,
    Play,
    FullRun,
    Scarf,
    Edit,
    Back,
}

const KEYS: KeyMap<Command> = KeyMap(&[
    (&[("← h a", Command::Horizontal(-1)), ("→ l d", Command::Horizontal(1))], "choose a level"),
    (
        &[("↑ k w", Command::Vertical(-1)), ("↓ j s", Command::Vertical(1))],
        "another world, and on to the other packs",
    ),
    (&[("Tab PgDn", Command::Tab(1)), ("BackTab PgUp", Command::Tab(-1))], "another pack"),
    (&[("Enter Space", Command::Play)], "play"),
    (&[("f", Command::FullRun)], "a full run of the pack, with splits against your best"),
    (&[("c", Command::Scarf)], "change your scarf"),
    (&[("e", Command::Edit)], "edit; a level that is in no file of its own is copied first"),
    (&[("Esc", Command::Back), ("End", Command::Last)], ""),
]);

/// A pack that can be chosen. Only the chosen one is read.
struct Tab {
    title: String,
    source: Source,
}

#[derive(PartialEq)]
enum Source {
    Campaign,
    Loose,
    At(PathBuf),
}

enum Backdrop {
    Map(Map),
    /// The chosen level, behind a list.
    Preview(Option<LevelView>),
}

pub struct Levels {
    /// Whether it was opened from a pack's own title, and so shows nothing of the game's.
    is_one_pack: bool,
    tabs: Vec<Tab>,
    tab: usize,
    /// The selected pack, and its pages.
    pack: Pack,
    pages: Vec<Page>,
    page: usize,
    menu: Menu,
    backdrop: Backdrop,
    /// In a small window a world is a list too.
    has_room_for_map: bool,
    best_run: Option<u32>,
    /// When the files were last scanned, and their stamps then.
    scanned: (Instant, FileStamps),
}

impl Levels {
    pub fn new(is_one_pack: bool, cx: &mut Context) -> Self {
        let mut levels = Self {
            is_one_pack,
            tabs: Vec::new(),
            tab: 0,
            pages: Vec::new(),
            pack: Pack::default(),
            page: 0,
            menu: Menu::default(),
            best_run: None,
            has_room_for_map: true,
            backdrop: Backdrop::Preview(None),
            scanned: (Instant::now(), FileStamps::new()),
        };
        levels.resume(cx);
        if cx.home.extra_pack.is_some() {
            levels.open(usize::MAX, cx);
            levels.select(0, 0);
        }
        let is_next =
            |item: &LevelItem| item.record.is_none() && item.entry.coins_to_open.is_none();
        let mut worlds = levels.pages.iter().enumerate().filter(|(_, page)| page.name.is_some());
        let next = worlds.find_map(|(at, page)| Some((at, page.items.iter().position(is_next)?)));
        if let Some((page, item)) = next {
            levels.select(page, item);
        }
        levels
    }

    fn item(&self) -> Option<&LevelItem> {
        self.pages.get(self.page)?.items.get(self.menu.chosen)
    }

    fn open(&mut self, tab: usize, cx: &mut Context) {
        self.tab = tab.min(self.tabs.len() - 1);
        self.scanned = (Instant::now(), self.scan(cx));
        self.pack = match &self.tabs[self.tab].source {
            Source::Campaign => library::campaign(&cx.home),
            Source::Loose => Pack::from_levels("", library::loose_levels(&cx.home)),
            Source::At(path) => Pack::open(path).unwrap_or_else(|error| {
                cx.notices.show(Some(Topic::File), error_summary(&error));
                Pack::default()
            }),
        };
        self.pages = Page::all(&self.pack, &cx.save);
        self.best_run = FullRun::new(&self.pack, &cx.save).ok().and_then(|run| run.best());
        self.backdrop = Backdrop::Preview(None);
    }

    /// The user's folder, and all of the chosen pack.
    fn scan(&self, cx: &Context) -> FileStamps {
        let chosen = match &self.tabs[self.tab].source {
            Source::Campaign => cx.home.checkout.as_ref(),
            Source::Loose => None,
            Source::At(path) => Some(path),
        };
        let own = cx.home.levels().map(|folder| library::file_stamps(&folder, false));
        own.into_iter()
            .chain(chosen.map(|path| library::file_stamps(path, true)))
            .flatten()
            .collect()
    }

    fn select(&mut self, page: usize, item: usize) {
        self.page = page.min(self.pages.len().saturating_sub(1));
        let Some(page) = self.pages.get(self.page) else { return };
        self.menu.chosen = item.min(page.items.len() - 1);
        self.backdrop = match (&page.name, &page.items[self.menu.chosen].level) {
            (Some(_), _) => Backdrop::Map(Map::new(page, self.menu.chosen)),
            (None, Ok(level)) => Backdrop::Preview(Some(LevelView::new(World::new(level.clone())))),
            (None, Err(_)) => Backdrop::Preview(None),
        };
    }

    fn next_pack(&mut self, by: isize, cx: &mut Context) {
        self.open((self.tab as isize + by).rem_euclid(self.tabs.len() as isize) as usize, cx);
    }

    /// Moves by a level or a page, and past the end on to the next page or pack.
    fn step(&mut self, by: isize, by_page: bool, cx: &mut Context) {
        let count = self.pages.get(self.page).map_or(0, |page| page.items.len());
        let far_end = if by < 0 { usize::MAX } else { 0 };
        let item = self.menu.chosen.checked_add_signed(by).filter(|&item| item < count && !by_page);
        let page = self.page.checked_add_signed(by).filter(|&page| page < self.pages.len());
        let arrival = if by_page { 0 } else { far_end };
        match (item, &mut self.backdrop, page) {
            (Some(item), Backdrop::Map(map), _) => {
                self.menu.chosen = item;
                map.hop_to(item, cx.settings.reduced_motion);
            }
            (Some(item), ..) => self.select(self.page, item),
            (None, _, Some(page)) => self.select(page, arrival),
            (None, ..) => {
                self.next_pack(by, cx);
                self.select(far_end, arrival);
            }
        }
    }

    fn run(&mut self, command: Command, cx: &mut Context) -> Result<Next> {
        let (pack, item) = (&self.pack, self.item().context("there is no level here"));
        match command {
            Command::Horizontal(by) => self.step(by, false, cx),
            Command::Vertical(by) => self.step(
                by,
                self.has_room_for_map && matches!(self.backdrop, Backdrop::Map(_)),
                cx,
            ),
            Command::Tab(by) => {
                self.next_pack(by, cx);
                self.select(0, 0);
            }
            Command::Last => {
                self.open(usize::MAX, cx);
                self.select(usize::MAX, usize::MAX);
            }
            Command::Play => {
                let item = item?;
                ensure!(
                    item.coins_needed.is_none(),
                    "This B-side opens when you have {} of this world's coins.",
                    item.entry.coins_to_open.unwrap_or(0)
                );
                return Ok(Next::open(Play::new(
                    Box::new(Playlist::starting_at(pack, &item.entry)),
                    cx,
                )?));
            }
            Command::FullRun => {
                ensure!(pack.main_levels().next().is_some(), "there are no levels to run");
                return Ok(Next::open(Play::new(Box::new(FullRun::new(pack, &cx.save)?), cx)?));
            }
            Command::Scarf => Unlocks::scarves(&cx.save).cycle(&mut cx.settings, true)?,
            Command::Edit => return Ok(Next::open(Editor::for_entry(&cx.home, &item?.entry)?)),
            Command::Back => return Ok(Next::Back),
        }
        Ok(Next::Stay)
    }
}

impl Screen for Levels {
    fn screen_options(&self) -> ScreenOptions {
        let is_running = matches!(&self.backdrop, Backdrop::Map(map) if map.is_moving());
        ScreenOptions { is_running, ..ScreenOptions::default() }
    }

    fn soundtrack(&self) -> Soundtrack {
        Soundtrack::Inherited
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        // Notices cover the tabs, and are of no use on the next screen.
        cx.notices.clear_all();
        let Some(command) = KEYS.find(key) else { return Next::Stay };
        self.run(command, cx)
            .inspect_err(|error| cx.notices.show(Some(Topic::File), error_summary(error)))
            .unwrap_or_default()
    }

    fn tick(&mut self, _keyboard: &Keyboard, _cx: &mut Context) -> Next {
        if let Backdrop::Map(map) = &mut self.backdrop {
            map.tick();
        }
        Next::Stay
    }

    fn poll(&mut self, cx: &mut Context) {
        if self.scanned.0.elapsed() > RESCAN_INTERVAL {
            self.scanned.0 = Instant::now();
            if self.scan(cx) != self.scanned.1 {
                cx.notices.clear(Topic::File);
                cx.needs_redraw = true;
                self.resume(cx);
            }
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        let campaign = library::campaign(&cx.home);
        let notices = Unlocks::update_scarves(&campaign, &mut cx.save, &mut cx.settings);
        notices.into_iter().for_each(|notice| cx.notify(notice));
        let chosen = (self.tab < self.tabs.len()).then(|| self.tabs.swap_remove(self.tab).source);
        self.tabs = vec![Tab { title: campaign.title, source: Source::Campaign }];
        if !library::loose_levels(&cx.home).is_empty() {
            self.tabs.push(Tab { title: "Your levels".into(), source: Source::Loose });
        }
        let tab =
            |path: PathBuf| Some(Tab { title: Pack::title_at(&path)?, source: Source::At(path) });
        self.tabs.extend(library::user_packs(&cx.home).into_iter().filter_map(tab));
        if self.is_one_pack {
            self.tabs.drain(..self.tabs.len() - 1);
        }
        let index = self.tabs.iter().position(|tab| Some(&tab.source) == chosen.as_ref());
        self.open(index.unwrap_or(self.tab), cx);
        self.select(self.page, self.menu.chosen);
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let (area, status) = widgets::split_bottom(buffer.area, 1);
        let (area, below) = widgets::split_bottom(area, 3);
        let (heading, area) = widgets::split_bottom(area, area.height.saturating_sub(2));
        let (tabs, top) = widgets::split_bottom(heading, 1);
        self.has_room_for_map = area.height >= 12 && area.width >= 76;
        match (&mut self.backdrop, self.pages.get(self.page)) {
            (Backdrop::Map(map), Some(page)) if self.has_room_for_map => {
                map.draw(buffer, area, page, frame, cx)
            }
            (backdrop, page) => {
                cx.paint(buffer, area, |canvas, options, _| {
                    if let Backdrop::Preview(Some(view)) = backdrop {
                        view.scene.draw(canvas, &view.world, options, frame.blend);
                    }
                });
                let row = |item: &LevelItem| {
                    let name = [pad(&item.name(), 26).into(), " ".into()];
                    Line::from_iter(
                        name.into_iter()
                            .chain(item.results().into_iter().filter(|_| area.width >= 76)),
                    )
                };
                let rows = page.iter().flat_map(|page| &page.items).map(row);
                let lines = self.menu.lines(rows, usize::from(area.height).saturating_sub(2));
                widgets::card(buffer, area, "", &lines);
            }
        }
        self.draw_tabs(buffer, tabs);
        self.draw_world(buffer, [top, below], cx);
        let keys = [
            ("Enter", "play"),
            ("←→", "level"),
            ("↑↓", "world"),
            ("Tab", "pack"),
            ("f", "full run"),
            ("?", "help"),
            ("Esc", "back"),
        ];
        let keys =
            Vec::from_iter(keys.into_iter().filter(|key| key.0 != "Tab" || !self.is_one_pack));
        widgets::status_line(buffer, status, Line::default(), &keys);
    }

    fn help(&self, cx: &Context) -> widgets::Help {
        let folder = cx.home.levels();
        [widgets::path_note("Your own levels and packs are listed from", folder), KEYS.help()]
            .concat()
    }
}
