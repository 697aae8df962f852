//! Choosing a level: a tab for each pack, and in it a map of each world, or else a list.

mod bars;
mod map;
mod stop;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use map::Map;
use ratatui::buffer::Buffer;
use ratatui::text::Line;
use stop::{Page, Stop};

use super::play::Play;
use crate::app::context::Context;
use crate::app::editor::Editor;
use crate::app::modes::{FullRun, Playlist};
use crate::app::shell::{Needs, Next, Screen};
use crate::app::store::library::Stamps;
use crate::app::store::{Pack, Wardrobe, library, summary};
use crate::app::views::LevelView;
use crate::app::widgets::{self, KeyMap, Menu, pad};
use crate::sim::World;
use crate::terminal::{Frame, Key, Keyboard};
use crate::util::text::fit;

const RESCAN: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
enum Wish {
    Across(isize),
    Down(isize),
    Tab(isize),
    Last,
    Play,
    FullRun,
    Scarf,
    Edit,
    Back,
}

const KEYS: KeyMap<Wish> = KeyMap(&[
    (&[("← h a", Wish::Across(-1)), ("→ l d", Wish::Across(1))], "choose a level"),
    (
        &[("↑ k w", Wish::Down(-1)), ("↓ j s", Wish::Down(1))],
        "another world, and on to the other packs",
    ),
    (&[("Tab PgDn", Wish::Tab(1)), ("BackTab PgUp", Wish::Tab(-1))], "another pack"),
    (&[("Enter Space", Wish::Play)], "play"),
    (&[("f", Wish::FullRun)], "a full run of the pack, with splits against your best"),
    (&[("c", Wish::Scarf)], "change your scarf"),
    (&[("e", Wish::Edit)], "edit; a level that is in no file of its own is copied first"),
    (&[("Esc", Wish::Back), ("End", Wish::Last)], ""),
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

enum Scenery {
    Map(Map),
    /// The chosen level, behind a list.
    Preview(Option<LevelView>),
}

pub struct Levels {
    tabs: Vec<Tab>,
    tab: usize,
    /// The chosen one, and its pages.
    pack: Pack,
    pages: Vec<Page>,
    page: usize,
    menu: Menu,
    scenery: Scenery,
    best_run: Option<u32>,
    /// When the files were last looked at, and how they were.
    scanned: (Instant, Stamps),
}

impl Levels {
    pub fn new(cx: &mut Context) -> Self {
        let mut levels = Self {
            tabs: Vec::new(),
            tab: 0,
            pages: Vec::new(),
            pack: Pack::default(),
            page: 0,
            menu: Menu::default(),
            best_run: None,
            scenery: Scenery::Preview(None),
            scanned: (Instant::now(), Stamps::new()),
        };
        levels.resume(cx);
        if cx.home.guest.is_some() {
            levels.open(usize::MAX, cx);
            levels.turn_to(0, 0);
        }
        let is_next = |stop: &Stop| stop.record.is_none() && stop.entry.price.is_none();
        let mut pages = levels.pages.iter().enumerate().filter(|it| it.1.name.is_some());
        if let Some((page, stop)) =
            pages.find_map(|(page, it)| Some((page, it.stops.iter().position(is_next)?)))
        {
            levels.turn_to(page, stop);
        }
        levels
    }

    fn stop(&self) -> Option<&Stop> {
        self.pages.get(self.page)?.stops.get(self.menu.chosen)
    }

    fn open(&mut self, tab: usize, cx: &mut Context) {
        self.tab = tab.min(self.tabs.len() - 1);
        self.scanned = (Instant::now(), self.scan(cx));
        self.pack = match &self.tabs[self.tab].source {
            Source::Campaign => library::campaign(&cx.home),
            Source::Loose => Pack::of("", library::loose(&cx.home)),
            Source::At(path) => Pack::open(path).unwrap_or_else(|error| {
                cx.notify(summary(&error));
                Pack::default()
            }),
        };
        self.pages = Page::all(&self.pack, &cx.save);
        self.best_run = FullRun::new(&self.pack, &cx.save).ok().and_then(|run| run.best());
        self.scenery = Scenery::Preview(None);
    }

    /// The user's folder, and all of the chosen pack.
    fn scan(&self, cx: &Context) -> Stamps {
        let chosen = match &self.tabs[self.tab].source {
            Source::Campaign => cx.home.checkout.as_ref(),
            Source::Loose => None,
            Source::At(path) => Some(path),
        };
        let own = cx.home.levels().map(|folder| library::stamps(&folder, false));
        own.into_iter().chain(chosen.map(|path| library::stamps(path, true))).flatten().collect()
    }

    fn turn_to(&mut self, page: usize, stop: usize) {
        self.page = page.min(self.pages.len().saturating_sub(1));
        let Some(page) = self.pages.get(self.page) else { return };
        self.menu.chosen = stop.min(page.stops.len() - 1);
        self.scenery = match (&page.name, &page.stops[self.menu.chosen].level) {
            (Some(_), _) => Scenery::Map(Map::new(page, self.menu.chosen)),
            (None, level) => {
                Scenery::Preview(level.clone().ok().map(|it| LevelView::new(World::new(it))))
            }
        };
    }

    fn next_pack(&mut self, by: isize, cx: &mut Context) {
        self.open((self.tab as isize + by).rem_euclid(self.tabs.len() as isize) as usize, cx);
    }

    /// Goes on by a level or by a page, and past the last of either to the next.
    fn step(&mut self, by: isize, by_page: bool, cx: &mut Context) {
        let (count, far_end) = (
            self.pages.get(self.page).map_or(0, |page| page.stops.len()),
            if by < 0 { usize::MAX } else { 0 },
        );
        let stop = self.menu.chosen.checked_add_signed(by).filter(|&stop| stop < count && !by_page);
        let page = self.page.checked_add_signed(by).filter(|&page| page < self.pages.len());
        let arrival = if by_page { 0 } else { far_end };
        match (stop, &mut self.scenery, page) {
            (Some(stop), Scenery::Map(map), _) => {
                self.menu.chosen = stop;
                map.hop_to(stop, cx.settings.reduced_motion);
            }
            (Some(stop), ..) => self.turn_to(self.page, stop),
            (None, _, Some(page)) => self.turn_to(page, arrival),
            (None, ..) => {
                self.next_pack(by, cx);
                self.turn_to(far_end, arrival);
            }
        }
    }

    fn act(&mut self, wish: Wish, cx: &mut Context) -> Result<Next> {
        let (pack, stop) = (&self.pack, self.stop().context("there is no level here"));
        match wish {
            Wish::Across(by) => self.step(by, false, cx),
            Wish::Down(by) => self.step(by, matches!(self.scenery, Scenery::Map(_)), cx),
            Wish::Tab(by) => {
                self.next_pack(by, cx);
                self.turn_to(0, 0);
            }
            Wish::Last => {
                self.open(usize::MAX, cx);
                self.turn_to(usize::MAX, usize::MAX);
            }
            Wish::Play => {
                let stop = stop?;
                ensure!(
                    stop.coins_short.is_none(),
                    "This B-side opens when you have {} of this world's coins.",
                    stop.entry.price.unwrap_or(0)
                );
                return Ok(Next::open(Play::new(Box::new(Playlist::from(pack, &stop.entry)), cx)?));
            }
            Wish::FullRun => {
                ensure!(pack.course().next().is_some(), "there are no levels to run");
                return Ok(Next::open(Play::new(Box::new(FullRun::new(pack, &cx.save)?), cx)?));
            }
            Wish::Scarf => Wardrobe::of_scarves(&cx.save).change(&mut cx.settings, true)?,
            Wish::Edit => return Ok(Next::open(Editor::on(&cx.home, &stop?.entry)?)),
            Wish::Back => return Ok(Next::Back),
        }
        Ok(Next::Stay)
    }
}

impl Screen for Levels {
    fn needs(&self) -> Needs {
        Needs {
            ticks: matches!(&self.scenery, Scenery::Map(map) if map.is_moving()),
            ..Needs::default()
        }
    }

    fn key(&mut self, key: Key, cx: &mut Context) -> Next {
        // They lie over the tabs, and are of no use on the next screen.
        cx.dismiss_notices();
        KEYS.find(key).map_or(Ok(Next::Stay), |wish| self.act(wish, cx)).unwrap_or_else(|error| {
            cx.notify(summary(&error));
            Next::Stay
        })
    }

    fn tick(&mut self, _keyboard: &Keyboard, _cx: &mut Context) -> Next {
        if let Scenery::Map(map) = &mut self.scenery {
            map.tick();
        }
        Next::Stay
    }

    fn poll(&mut self, cx: &mut Context) {
        if self.scanned.0.elapsed() > RESCAN {
            self.scanned.0 = Instant::now();
            if self.scan(cx) != self.scanned.1 {
                self.resume(cx);
            }
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        let campaign = library::campaign(&cx.home);
        Wardrobe::take_stock(&campaign, &mut cx.save, &mut cx.settings)
            .into_iter()
            .for_each(|news| cx.notify(news));
        let chosen = (self.tab < self.tabs.len()).then(|| self.tabs.swap_remove(self.tab).source);
        self.tabs = vec![Tab { title: campaign.title, source: Source::Campaign }];
        if !library::loose(&cx.home).is_empty() {
            self.tabs.push(Tab { title: "Your levels".into(), source: Source::Loose });
        }
        let tab =
            |path: PathBuf| Some(Tab { title: Pack::title_at(&path)?, source: Source::At(path) });
        self.tabs.extend(library::own_packs(&cx.home).into_iter().filter_map(tab));
        let place = self.tabs.iter().position(|tab| Some(&tab.source) == chosen.as_ref());
        self.open(place.unwrap_or(self.tab), cx);
        self.turn_to(self.page, self.menu.chosen);
    }

    fn draw(&mut self, buffer: &mut Buffer, frame: &Frame, cx: &mut Context) {
        let (area, status) = widgets::split_bottom(buffer.area, 1);
        let (area, below) = widgets::split_bottom(area, 3);
        let (heading, area) = widgets::split_bottom(area, area.height.saturating_sub(2));
        let (tabs, top) = widgets::split_bottom(heading, 1);
        match (&mut self.scenery, self.pages.get(self.page)) {
            (Scenery::Map(map), Some(page)) => map.draw(buffer, area, page, frame, cx),
            (scenery, page) => {
                cx.paint(buffer, area, |canvas, look, _| {
                    if let Scenery::Preview(Some(view)) = scenery {
                        view.scene.draw(canvas, &view.world, look, frame.blend);
                    }
                });
                let row = |stop: &Stop| {
                    Line::from(
                        [vec![pad(&stop.name(), 26).into(), " ".into()], stop.results()].concat(),
                    )
                };
                let rows = page.iter().flat_map(|page| &page.stops).map(row);
                widgets::card(
                    buffer,
                    area,
                    "",
                    &self.menu.lines(rows, usize::from(area.height).saturating_sub(2)),
                );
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
        widgets::status(buffer, status, Line::default(), &keys);
    }

    fn help(&self, cx: &Context) -> widgets::Help {
        let folder = cx
            .home
            .levels()
            .map(|folder| fit(&folder.display().to_string(), 72))
            .unwrap_or_default();
        let remarks =
            widgets::pairs(&[("", "Your own levels and packs are listed from"), ("", &folder)]);
        [remarks, KEYS.help()].concat()
    }
}
