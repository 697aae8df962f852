//! Ground: a bright edge, and a halftone that fades inward.
//!
//! The halftone keeps three dots away from a floor's edge, so that the two never share a cell. If
//! they did, the edge would swell and shrink as the camera climbed.

use super::grid::{BORDER, VisibleTiles};
use crate::canvas::{CELL, Canvas, Color, Ink, Sprite};
use crate::geom::{Rect, Vec2, vec2};
use crate::level::theme::ColorRole;
use crate::level::{Medium, TILE, Tile};
use crate::scene::context::DrawContext;
use crate::scene::noise::{noise, unit_noise};
use crate::scene::palette::*;

/// The thickness of a floor's edge.
const CRUST: f32 = 3.0;
/// How far the backdrop is cleared around rock.
const MARGIN: f32 = 2.0;
/// The colour and the density of a tile, by how many tiles it lies from the open.
const FADE: [(ColorRole, f32); BORDER as usize + 1] = [
    (ColorRole::Crust, 0.38),
    (ColorRole::Crust, 0.38),
    (ColorRole::Ground, 0.25),
    (ColorRole::Ground, 0.125),
    (ColorRole::Deep, 0.0625),
];

struct Rock<'a> {
    cx: &'a DrawContext<'a>,
    grid: &'a VisibleTiles,
    top: Ink,
    side: Ink,
    grain: Ink,
    fade: [Ink; FADE.len()],
    background: Color,
}

pub(super) fn draw(canvas: &mut Canvas, cx: &DrawContext, grid: &VisibleTiles) {
    let options = cx.options;
    let rock = Rock {
        cx,
        grid,
        top: ink(cx.color(ColorRole::Top), FLOOR).bold(),
        side: ink(cx.color(ColorRole::Side), WALL).exclusive(),
        grain: ink(cx.color(ColorRole::Grain), FAINT).exclusive(),
        fade: FADE.map(|(role, density)| {
            // Coarse glyphs have the background instead, or else an even grain.
            let coarse = if options.has_backgrounds() { 0.0 } else { 0.03 };
            let density = if options.has_halftone() { options.tone(density) } else { coarse };
            ink(cx.color(role), TEXTURE).halftone(density)
        }),
        background: if options.has_halftone() { PANEL } else { rgb(0x303030) },
    };
    let style = |column, row| rock.style(column, row);
    grid.visit_runs(style, |rect, style| rock.block(canvas, rect, style));
    let is_detailed = options.has_halftone() && !options.low_bandwidth;
    grid.visit(|column, row, tile| match tile {
        Tile::Solid if is_detailed => rock.details(canvas, column, row),
        Tile::SlopeUp | Tile::SlopeDown => rock.slope(canvas, column, row, tile == Tile::SlopeUp),
        _ => {}
    });
}

/// What lies beyond a side of a solid tile.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Rock,
    Open,
    /// Spikes or a ladder, which take the place of an edge that would flicker beside them.
    Covered,
}

/// All that decides how a solid tile is filled.
#[derive(Clone, Copy, PartialEq)]
struct FillStyle {
    left: Side,
    above: Side,
    right: Side,
    below: Side,
    /// 0 or 1 for the top two rows under a floor or a slope.
    floor_row: Option<u8>,
    /// Whether the tile has an open side or underside, or its floor is too thin for a second colour.
    is_wall: bool,
    /// The index into [`FADE`].
    depth: u8,
}

impl Rock<'_> {
    #[inline]
    fn style(&self, column: i32, row: i32) -> Option<FillStyle> {
        use Tile::*;
        if self.grid.get(column, row) != Solid {
            return None;
        }
        let beside = |x, y| self.grid.get(column + x, row + y);
        let side = |tile, joins| match tile {
            _ if tile == Solid || joins => Side::Rock,
            SpikesUp | SpikesDown | SpikesLeft | SpikesRight | Ladder => Side::Covered,
            _ => Side::Open,
        };
        let (left, above, right) = (beside(-1, 0), beside(0, -1), beside(1, 0));
        let floor_row = match (above, beside(0, -2)) {
            (SpikesUp, _) | (Solid, Solid | SpikesUp) => None,
            _ => Some(u8::from(above == Solid)),
        };
        let (left, right) = (side(left, left == SlopeUp), side(right, right == SlopeDown));
        let below = side(beside(0, 1), false);
        let is_thin = floor_row.is_some() && beside(0, 2) != Solid;
        Some(FillStyle {
            left,
            above: match above {
                Solid | SlopeUp | SlopeDown => Side::Rock,
                SpikesUp => Side::Covered,
                _ => Side::Open,
            },
            right,
            below,
            floor_row,
            is_wall: left == Side::Open || right == Side::Open || below == Side::Open || is_thin,
            depth: self.depth(column, row),
        })
    }

    #[inline]
    fn depth(&self, column: i32, row: i32) -> u8 {
        let mut depth = 0;
        while depth < BORDER
            && self.grid.get(column, row - 1 - depth) == Tile::Solid
            && self.grid.get(column, row + depth) == Tile::Solid
            && self.grid.get(column - depth, row) == Tile::Solid
            && self.grid.get(column + depth, row) == Tile::Solid
        {
            depth += 1;
        }
        depth as u8
    }

    fn block(&self, canvas: &mut Canvas, rect: Rect, style: FillStyle) {
        let (Rect { min, max }, dot) = (rect, canvas.zoom().recip());
        let open = |x: Side, y: Side| vec2(f32::from(x != Side::Rock), f32::from(y != Side::Rock));
        let inset = |by: Vec2| Rect {
            min: min + open(style.left, style.above) * by,
            max: max - open(style.right, style.below) * by,
        };
        canvas.fill(inset(Vec2::splat(-MARGIN)), CUT_OUT);
        // Only cells that are wholly inside, or the rock would poke out past its edge.
        canvas.shade(inset((CELL / 2.0 - 0.1) * dot), self.background);

        // A floor tile is all of one colour, or its underside would change as the camera climbed.
        let wall = if style.above == Side::Open { self.top } else { self.side };
        for (side, min, max, ink) in [
            (style.above, min, vec2(max.x, min.y + CRUST - 1.0), self.top),
            (style.above, min, vec2(max.x, min.y + CRUST), self.top.halftone(0.5)),
            (style.left, min, vec2(min.x + 1.0, max.y), wall),
            (style.right, vec2(max.x - 1.0, min.y), max, wall),
            (style.below, vec2(min.x, max.y - 1.0), max, wall),
        ] {
            if side == Side::Open {
                canvas.fill(Rect { min, max }, ink);
            }
        }

        let gap = style
            .floor_row
            .map_or(0.0, |floor_row| CRUST + 3.0 * dot - f32::from(floor_row) * TILE);
        // Along a wall the halftone has the wall's colour, and so needs no gap.
        let ink = match style.is_wall && self.cx.options.has_halftone() {
            true => self.side.halftone(self.cx.options.tone(0.25)),
            false => self.fade[usize::from(style.depth)],
        };
        // Inset by an even number of dots, so that the halftone's dot count is the same at any
        // offset.
        let mut inside = inset(Vec2::splat(2.0));
        inside.min.y = min.y + gap.clamp(0.0, TILE);
        if inside.min.cmplt(inside.max).all() {
            canvas.fill(inside, ink);
        }
    }

    /// Draws grain, a fringe and grass. Unlike the halftone they scroll, and so show the ground's
    /// motion.
    fn details(&self, canvas: &mut Canvas, column: i32, row: i32) {
        let (min, theme) = (Tile::bounds(column, row).min, self.cx.theme());
        let (above, roll) = (self.grid.get(column, row - 1), noise(column, row));
        if above == Tile::Solid {
            if unit_noise(row, column) < theme.density && self.depth(column, row) > 2 {
                // In dots of the canvas, since larger ones would be loud.
                stamp_random(canvas, &theme.grain, roll, min, canvas.zoom().recip(), self.grain);
            }
        } else if !matches!(above, Tile::SpikesUp | Tile::SlopeUp | Tile::SlopeDown) {
            stamp_random(canvas, &theme.fringe, roll, min + vec2(0.0, CRUST - 1.0), 1.0, self.top);
            let is_dry = self.cx.world.level().map.medium(column, row - 1) == Medium::Air;
            // Grass would hide spikes, and with no colour it could be taken for them.
            let is_clear = (-2..=2).all(|x| self.grid.get(column + x, row - 1) != Tile::SpikesUp);
            let has_room =
                above == Tile::Empty && is_clear && is_dry && !self.cx.options.monochrome;
            if has_room && unit_noise(column, row + 77) < theme.grass {
                self.grass(canvas, column, min);
            }
        }
    }

    /// A tuft that bends as gusts of wind run along the ground.
    fn grass(&self, canvas: &mut Canvas, column: i32, corner: Vec2) {
        let (time, ink) = ((self.cx.time() / 4) as f32, ink(self.cx.color(ColorRole::Top), FAINT));
        let gust =
            (corner.x * 0.05 + time * 0.22).sin() + (corner.x * 0.13 + time * 0.37).sin() * 0.4;
        let extra = (noise(column, 6) % 2) as f32;
        for (x, spread, height) in [(0.5, -0.2, 2.0), (2.5, 0.25, 2.0 + extra)] {
            let root = corner + vec2(x, -0.5 / canvas.zoom());
            let lean = Vec2::from_angle(spread - 0.45 - 0.45 * gust.clamp(-1.0, 1.0));
            canvas.line(root, root + lean.rotate(vec2(0.0, -height)), ink);
        }
    }

    fn slope(&self, canvas: &mut Canvas, column: i32, row: i32, rising: bool) {
        let [top_left, top_right, bottom_right, bottom_left] = Tile::bounds(column, row).corners();
        let (foot, peak, corner) = match rising {
            true => (bottom_left, top_right, bottom_right),
            false => (bottom_right, top_left, bottom_left),
        };
        let (up, down) = (Vec2::NEG_Y * (MARGIN + 1.0), Vec2::Y * CRUST);
        canvas.fill_polygon(&[foot + up, peak + up, corner, foot], CUT_OUT);
        // A hair higher, so that the dots on the diagonal itself are lit.
        let edge = [foot, peak, peak + down, foot + down].map(|point| point + Vec2::NEG_Y * 0.1);
        canvas.fill_polygon(&edge, self.top);
    }
}

fn stamp_random(
    canvas: &mut Canvas,
    pictures: &[Sprite],
    roll: u32,
    at: Vec2,
    scale: f32,
    ink: Ink,
) {
    if let Some(choice) = (roll as usize).checked_rem(pictures.len()) {
        canvas.stamp(&pictures[choice], at, Vec2::splat(scale), ink);
    }
}
