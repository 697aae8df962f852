//! The world map: a landscape with a node for each level.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::item::{LevelItem, Page};
use crate::app::context::Context;
use crate::app::views::LevelView;
use crate::canvas::{CELL, Canvas};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::{Level, Tile};
use crate::scene::palette::*;
use crate::scene::{self, DrawContext, RenderOptions};
use crate::sim::World;
use crate::terminal::Frame;
use crate::util::units::TilePos;

const COLUMNS: i32 = 40;
const ROWS: i32 = 18;
/// The ground's row under each node, repeating, and the row of the B-sides' islands.
const HILLS: [i32; 8] = [14, 13, 14, 12, 13, 12, 13, 11];
const SKY_ROW: i32 = 5;
const HOP_TICKS: u32 = 12;

pub(super) struct Map {
    view: LevelView,
    /// The tile that the player stands in at each node.
    nodes: Vec<TilePos>,
    /// Where the hop to the selected node began, and how many of its ticks are left.
    hop: (Vec2, u32),
    chosen: usize,
}

impl Map {
    pub fn new(page: &Page, chosen: usize) -> Self {
        let is_side = |item: &&LevelItem| item.entry.coins_to_open.is_some();
        let sides = page.items.iter().filter(is_side).count() as i32;
        let mains = page.items.len() as i32 - sides;
        let (spacing, widest) = ((COLUMNS / mains.max(1)).max(4), mains.max(2 * sides).min(400));
        let columns = COLUMNS.max(4 * widest);
        let mut tiles = vec![vec![' '; columns as usize]; ROWS as usize];
        let mut put =
            |x: i32, y: i32, letter| tiles[y as usize][x.clamp(0, columns - 1) as usize] = letter;
        let floor = |x: i32| HILLS[(x / spacing).min(mains - 1).max(0) as usize % HILLS.len()];
        for x in 0..columns {
            (floor(x)..ROWS).for_each(|y| put(x, y, '#'));
            if floor(x + 1) < floor(x) {
                put(x, floor(x) - 1, '/');
            } else if floor(x - 1) < floor(x) {
                put(x, floor(x) - 1, '\\');
            }
        }
        let (mut main, mut side, mut nodes) = (0, 0, Vec::new());
        for item in &page.items {
            if is_side(&item) {
                side += 1;
                let x = columns * side / (sides + 1);
                (0..3).for_each(|row| {
                    (x - 3 + row / 2..=x + 3 - row / 2).for_each(|x| put(x, SKY_ROW + row, '#'))
                });
                nodes.push((x, SKY_ROW - 1));
            } else {
                let x = main * spacing + spacing / 2;
                main += 1;
                nodes.push((x, floor(x) - 1));
            }
        }
        put(nodes[chosen].0, nodes[chosen].1, '@');
        let text = Vec::from_iter(tiles.into_iter().map(String::from_iter)).join("\n");
        let mut level = Level::parse_lenient(&text, "").0;
        if let Some(first) = page.items.iter().find_map(|item| item.level.as_ref().ok()) {
            level.theme = first.theme.clone();
        }
        Self { view: LevelView::new(World::new(level)), nodes, hop: (Vec2::ZERO, 0), chosen }
    }

    pub fn hop_to(&mut self, chosen: usize, reduced_motion: bool) {
        if std::mem::replace(&mut self.chosen, chosen) != chosen {
            self.hop = (self.view.world.body().min, if reduced_motion { 2 } else { HOP_TICKS });
        }
    }

    pub fn is_moving(&self) -> bool {
        self.hop.1 > 0
    }

    pub fn tick(&mut self) {
        let ((column, row), (from, left)) = (self.nodes[self.chosen], self.hop);
        let world = &mut self.view.world;
        let remaining = left.saturating_sub(2) as f32 / HOP_TICKS as f32;
        let goal = world.level().standing_in(Tile::bounds(column, row)).min;
        let height = 40.0 * remaining * (1.0 - remaining);
        world.follow_recording(goal.lerp(from, remaining) - vec2(0.0, height));
        self.view.scene.observe(world, &[]);
        self.hop.1 = left.saturating_sub(1);
    }

    pub fn draw(
        &mut self,
        buffer: &mut Buffer,
        area: Area,
        page: &Page,
        frame: &Frame,
        cx: &mut Context,
    ) {
        self.view.update_scarf(cx);
        cx.paint(buffer, area, |canvas, options, _| {
            let camera = self.view.scene.draw(canvas, &self.view.world, options, frame.blend);
            canvas.transformed(camera, |canvas| self.draw_nodes(canvas, page, options));
        });
    }

    /// A torch at each node, which is lit once its level is finished.
    fn draw_nodes(&self, canvas: &mut Canvas, page: &Page, options: RenderOptions) {
        let cx = DrawContext::new(&self.view.world, options, 1.0);
        for (index, (item, &(column, row))) in page.items.iter().zip(&self.nodes).enumerate() {
            let tile = Tile::bounds(column, row);
            let number = item.entry.number().unwrap_or_else(|| (index + 1).to_string());
            let feet = vec2(tile.center().x, tile.max.y);
            draw_labels(canvas, feet, item, &number, index == self.chosen);
            if index != self.chosen {
                scene::draw_checkpoint(canvas, &cx, tile, item.record.is_some());
            }
        }
    }
}

/// Labels the ground under `feet` with the level's number, its medal and what is left to find.
fn draw_labels(canvas: &mut Canvas, feet: Vec2, item: &LevelItem, number: &str, is_chosen: bool) {
    let cell = CELL / canvas.zoom();
    let mut label = |rows: f32, words: &[(&str, _)], background| {
        let width = words.iter().map(|word| word.0.chars().count()).sum::<usize>() as f32;
        let mut corner = feet + vec2(-(width / 2.0).floor(), rows) * cell;
        canvas.shade(Rect { min: corner, max: corner + vec2(width, 1.0) * cell }, background);
        for &(word, color) in words {
            canvas.text(corner + cell / 2.0, word, color);
            corner.x += word.chars().count() as f32 * cell.x;
        }
    };
    let (ink, background) = if is_chosen { (BLACK, GOLD) } else { (WHITE, PANEL) };
    label(1.0, &[(&format!("{number:^6}"), ink)], background);
    let stars = item.medal().map_or(0, |medal| medal as usize);
    let (coins, secrets) = item.uncollected();
    if item.coins_needed.is_some() {
        let price = format!("●{}", item.entry.coins_to_open.unwrap_or(0));
        label(2.0, &[(&format!("{price:^6}"), VIOLET)], PANEL);
    } else {
        let (won, missing) = ("★".repeat(stars), "·".repeat(3 - stars));
        label(2.0, &[(&format!(" {won}"), GOLD), (&format!("{missing}  "), GREY)], PANEL);
    }
    if item.record.is_some() && coins + secrets > 0 {
        let coins = if coins > 0 { format!("●{coins}") } else { String::new() };
        let secrets = if secrets > 0 { "? " } else { "  " };
        label(3.0, &[(&format!(" {coins:3}"), GOLD), (secrets, VIOLET)], PANEL);
    }
}
