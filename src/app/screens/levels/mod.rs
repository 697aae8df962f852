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

use super::editor::Editor;
use super::play::Play;
use crate::app::context::Context;
use crate::app::courses::{FullRun, Playlist};
use crate::app::shell::{Needs, Next, Screen};
use crate::app::store::{Entry, Pack, Wardrobe, library, summary};
use crate::app::views::LevelView;
use crate::app::widgets::{self, KeyMap, Menu, pad};
use crate::sim::World;
use crate::terminal::{Frame, Key, Keyboard};
use crate::text::fit;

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

/// What is in the user's folder: loose levels, and packs.
type Own = (Vec<Entry>, Vec<PathBuf>);

enum Scenery {
    Map(Map),
    /// The chosen level, behind a list.
    Preview(Option<LevelView>),
}

pub struct Levels {
    packs: Vec<Pack>,
    /// Those of the chosen pack, of which there is at least one.
    pages: Vec<Page>,
    pack: usize,
    page: usize,
    menu: Menu,
    scenery: Scenery,
    best_run: Option<u32>,
    scanned: (Instant, Pack, Own),
}

fn scan(cx: &Context) -> (Pack, Own) {
    (library::campaign(&cx.home), (library::loose(&cx.home), library::own_packs(&cx.home)))
}

impl Levels {
    pub fn new(cx: &mut Context) -> Self {
        let scanned = (Instant::now(), Pack::default(), Own::default());
        let mut levels = Self {
            packs: Vec::new(),
            pages: Vec::new(),
            pack: 0,
            page: 0,
            menu: Menu::default(),
            best_run: None,
            scenery: Scenery::Preview(None),
            scanned,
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

    fn open(&mut self, pack: usize, cx: &Context) {
        self.pack = pack.min(self.packs.len() - 1);
        self.pages = Page::all(&self.packs[self.pack], &cx.save);
        self.best_run =
            FullRun::new(&self.packs[self.pack], &cx.save).ok().and_then(|run| run.best());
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

    fn next_pack(&mut self, by: isize, cx: &Context) {
        self.open((self.pack as isize + by).rem_euclid(self.packs.len() as isize) as usize, cx);
    }

    /// Goes on by a level or by a page, and past the last of either to the next.
    fn step(&mut self, by: isize, by_page: bool, cx: &Context) {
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
                map.hop_to(stop, cx.settings.reduced_motion());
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
        let (pack, stop) = (&self.packs[self.pack], self.stop().context("there is no level here"));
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
            let (campaign, own) = scan(cx);
            if (&campaign, &own) != (&self.scanned.1, &self.scanned.2) {
                self.resume(cx);
            }
        }
    }

    fn resume(&mut self, cx: &mut Context) {
        let (campaign, own) = scan(cx);
        Wardrobe::take_stock(&campaign, &mut cx.save, &mut cx.settings)
            .into_iter()
            .for_each(|news| cx.notify(news));
        self.packs = vec![campaign.clone(), Pack::of("Your levels", own.0.clone())];
        for path in &own.1 {
            match Pack::open(path) {
                Ok(pack) => self.packs.push(pack),
                Err(error) => cx.notify(summary(&error)),
            }
        }
        self.packs.retain(|pack| pack.all().next().is_some() || *pack == campaign);
        self.scanned = (Instant::now(), campaign, own);
        self.open(self.pack, cx);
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
