//! The tiles of the map. A block of lit dots looks like a dim mesh, so ground is a background
//! with a bright edge and a little texture.

use super::palette::*;
use super::pen::{Look, Pen, noise};
use crate::canvas::{CELL, Color};
use crate::geom::{Rect, Triangle, Vec2, vec2};
use crate::level::theme::Role;
use crate::level::{Filling, TILE, Theme, Tile};
use crate::sim::World;

pub(super) const PLANK: &str = "#### #### .#.. ....";

const ALMOST_HALF_A_CELL: Vec2 = vec2(CELL.x / 2.0 - 0.1, CELL.y / 2.0 - 0.1);

/// A theme's colours for the ground, as they can be shown.
struct Palette {
    top: Color,
    crust: Color,
    ground: Color,
    deep: Color,
    grain: Color,
    side: Color,
    water: Color,
}

impl Palette {
    fn of(theme: &Theme, look: Look) -> Self {
        use Role::*;
        let [top, crust, ground, deep, grain, side, water] =
            [Top, Crust, Ground, Deep, Grain, Side, Water].map(|role| look.color(theme, role));
        // Bright ground would drown the debug bounds, and on a slow link a second tint costs bytes.
        let [crust, ground, deep] = match look {
            Look { debug: true, .. } => [rgb(0x303030); 3],
            Look { rich: false, .. } => [crust, ground, ground],
            _ => [crust, ground, deep],
        };
        Self { top, crust, ground, deep, grain, side, water }
    }
}

pub(super) fn draw(pen: &mut Pen, world: &World) {
    let (level, view) = (world.level(), pen.view());
    let reveal = pen.look.reveal;
    let palette = Palette::of(&level.theme, pen.look);
    let columns = Tile::index(view.min.x) - 2..Tile::index(view.max.x) + 2;
    // Flags reach above their tiles.
    for row in Tile::index(view.min.y)..(Tile::index(view.max.y) + 4).min(level.map.rows) {
        for column in columns.clone() {
            let (tile, rect) = (shown(world, reveal, column, row), Tile::bounds(column, row));
            match level.map.filling(column, row) {
                Filling::Water => water(pen, world, palette.water, column, row),
                Filling::Secret(_) if tile != Tile::Solid => hollow(pen, rect),
                _ => {}
            }
            match tile {
                Tile::Empty | Tile::Water | Tile::FalseWall => {}
                Tile::Ladder => pen.art("#..# #### #..# #..#", rect, false, ink(WOOD, OBJECT)),
                Tile::Solid => ground(pen, world, &palette, column, row),
                Tile::SlopeUp | Tile::SlopeDown => {
                    let open_side = if tile == Tile::SlopeUp { column - 1 } else { column + 1 };
                    let is_wet = |column, row| level.map.filling(column, row) == Filling::Water;
                    if is_wet(open_side, row) || is_wet(column, row - 1) {
                        pen.tint(rect, palette.water);
                    }
                    slope(pen, &palette, rect, tile == Tile::SlopeUp)
                }
                Tile::OneWay => pen.art(PLANK, rect, false, ink(WOOD, OBJECT).solid()),
                Tile::Coin if world.has_taken(column, row) => {}
                Tile::Coin => coin(pen, rect, (world.tick() / 8).wrapping_add(column as u32)),
                Tile::Goal => flag(pen, rect, world.tick()),
                Tile::Checkpoint => {
                    lantern(pen, rect, world.checkpoint == Some((column, row)), world.tick())
                }
                Tile::SpikesUp | Tile::SpikesDown | Tile::SpikesLeft | Tile::SpikesRight => {
                    spikes(pen, rect, tile)
                }
            }
        }
    }
    for x in [-1.0, level.size.x].into_iter().filter(|&x| view.min.x < x && x < view.max.x) {
        pen.dotted(vec2(x, view.min.y), vec2(x, view.max.y), 4.0, ink(palette.grain, TEXTURE));
    }
}

/// The tile to show. Ground goes on past the level's sides, so that a wide screen has no void.
#[inline]
fn shown(world: &World, reveal: bool, column: i32, row: i32) -> Tile {
    let level = world.level();
    let inside = column.min(level.map.columns - 1).max(0);
    let row = row.min(level.map.rows - 1);
    let tile =
        if !reveal && world.is_hidden(inside, row) { Tile::Solid } else { level.tile(inside, row) };
    let sized_by_map = level.size.x == level.map.columns as f32 * TILE;
    if inside == column || (tile == Tile::Solid && sized_by_map) { tile } else { Tile::Empty }
}

fn water(pen: &mut Pen, world: &World, color: Color, column: i32, row: i32) {
    let (rect, level) = (Tile::bounds(column, row), world.level());
    let time = if pen.look.calm { 0 } else { world.tick() as i32 / 16 };
    // Rock leaves the cells that it only partly covers, and the sky must not show there.
    let is_rock = |x, y| f32::from(level.tile(column + x, row + y) == Tile::Solid);
    let reach = |x, y| vec2(is_rock(x, 0), is_rock(0, y)) * ALMOST_HALF_A_CELL / pen.zoom;
    pen.tint(Rect { min: rect.min - reach(-1, -1), max: rect.max + reach(1, 1) }, color);
    if level.map.filling(column, row - 1) != Filling::Water
        && level.tile(column, row - 1) != Tile::Solid
    {
        let waves = ["##.. ..##", ".##. #..#", "..## ##..", "#..# .##."];
        pen.art(
            waves[time as usize % 4],
            Rect::new(rect.min.x, rect.min.y, TILE, 2.0),
            false,
            ink(CYAN, TERRAIN),
        );
    } else if noise(column, row).is_multiple_of(if pen.look.shaded { 7 } else { 2 }) {
        pen.art(
            "#.#. .#.#",
            Rect::new(rect.min.x, rect.min.y + 1.0, TILE, 2.0),
            false,
            ink(BLUE, TEXTURE),
        );
    }
}

/// Where a false wall was.
fn hollow(pen: &mut Pen, rect: Rect) {
    pen.tint(rect, rgb(0x262626));
    pen.dot(rect.center(), ink(VIOLET, TEXTURE));
}

fn ground(pen: &mut Pen, world: &World, palette: &Palette, column: i32, row: i32) {
    let (level, reveal) = (world.level(), pen.look.reveal);
    let Rect { min, max } = Tile::bounds(column, row);
    let open = |x, y, also: &[Tile]| {
        let tile = shown(world, reveal, column + x, row + y);
        tile != Tile::Solid && !also.contains(&tile)
    };
    let (side, thin, roll) = (ink(palette.side, TERRAIN), pen.zoom.recip(), noise(column, row));
    let open_above = open(0, -1, &[Tile::SlopeUp, Tile::SlopeDown]);
    let (open_left, open_right) = (open(-1, 0, &[Tile::SlopeUp]), open(1, 0, &[Tile::SlopeDown]));
    let open_below = open(0, 1, &[]);
    // At an open side only whole cells are filled, or the rock would poke out past its edge.
    let inset = |x: bool, y: bool| vec2(f32::from(x), f32::from(y)) * ALMOST_HALF_A_CELL;
    let cells = Rect {
        min: pen.to_dots(min) + inset(open_left, open_above),
        max: pen.to_dots(max) - inset(open_right, open_below),
    };
    let fill = match open_above {
        true => palette.crust,
        false if open_below || open(0, -2, &[]) || open(0, -3, &[]) => palette.ground,
        false => palette.deep,
    };
    pen.canvas.shade(cells, fill);
    if open_above {
        let top = ink(palette.top, LIT_EDGE);
        pen.fill(Rect { min, max: vec2(max.x, min.y + 1.0) }, top);
        if let Some(fringe) = any_of(&level.theme.fringe, roll) {
            pen.art(fringe, Rect::new(min.x, min.y + 1.0, TILE, 2.0), false, top);
        }
    }
    if open_left {
        pen.fill(Rect { min, max: vec2(min.x + thin, max.y) }, side);
    }
    if open_right {
        pen.fill(Rect { min: vec2(max.x - thin, min.y), max }, side);
    }
    if open_below {
        pen.fill(Rect { min: vec2(min.x, max.y - thin), max }, side);
    }

    let grain = ink(palette.grain, TEXTURE);
    let has_grain = pen.look.rich && ((roll >> 8 & 255) as f32) < 256.0 * level.theme.density;
    match any_of(&level.theme.grain, roll).filter(|_| has_grain) {
        _ if open_above => {}
        // With no background to tell ground from sky, an even grain has to.
        _ if !pen.look.shaded => pen.dot(min + vec2((row & 1) as f32 * 2.0 + 1.0, 1.0), grain),
        // Dots of the canvas, since larger ones would be loud.
        Some(picture) => picture.match_indices('#').for_each(|(at, _)| {
            pen.dot(min + vec2((at % 5) as f32, (at / 5) as f32) / pen.zoom + 0.01, grain)
        }),
        None => {}
    }
}

fn any_of(pictures: &[String], roll: u32) -> Option<&str> {
    Some(&pictures[(roll as usize).checked_rem(pictures.len())?])
}

fn slope(pen: &mut Pen, palette: &Palette, rect: Rect, rising: bool) {
    pen.art("...# ..## .##. ##..", rect, !rising, ink(palette.top, LIT_EDGE));
    // Of the cells that it covers, only those under the surface are ground.
    let steps = pen.zoom as u32;
    for step in 0..steps {
        let (y, width) =
            (rect.min.y + TILE * step as f32 / pen.zoom, TILE * (step as f32 + 0.5) / pen.zoom);
        let x = if rising { rect.max.x - width } else { rect.min.x - 1.0 };
        pen.shade(Rect::new(x, y, width + 1.0, TILE / pen.zoom), palette.crust);
    }
}

fn spikes(pen: &mut Pen, rect: Rect, tile: Tile) {
    let (art, way) = match tile {
        Tile::SpikesUp => (".#.. .#.. ###. ###.", Vec2::NEG_Y),
        Tile::SpikesDown => ("###. ###. .#.. .#..", Vec2::Y),
        Tile::SpikesLeft => ("..## #### ..## ....", Vec2::NEG_X),
        _ => ("##.. #### ##.. ....", Vec2::X),
    };
    if pen.zoom < 2.0 {
        return pen.art(art, rect, false, DANGER);
    }
    let (base, half) = (rect.center() - way * TILE / 2.0, way.perp() * TILE / 2.0);
    pen.fill(Triangle::new(base - half, base + half, base + way * (TILE + 0.4)), DANGER.blocky());
}

fn coin(pen: &mut Pen, rect: Rect, frame: u32) {
    let art = match frame % 8 {
        // A small round thing cannot be solid, but one seen edge on can.
        _ if pen.look.solid && pen.zoom < 2.0 => ".##. .##. .##. .##.",
        0 => ".##. .##. .##. .##.",
        1 | 7 => ".##. .### .### .##.",
        _ => ".##. #### #### .##.",
    };
    let gleam =
        if frame.is_multiple_of(8) && !pen.look.calm { rgb(0xffffaf) } else { rgb(0xffd700) };
    pen.art(art, rect, false, ink(gleam, PICKUP).blocky());
}

fn flag(pen: &mut Pen, tile: Rect, tick: u32) {
    let top = tile.min + vec2(1.0, -2.0 * TILE);
    pen.fill(Rect::new(top.x, top.y, 1.0, 3.0 * TILE), ink(WHITE, PICKUP).solid());
    for x in 0..8 {
        let wave = ((x as f32 * 0.8 - tick as f32 * 0.14).sin() * x as f32 / 7.0).round();
        let taper = (x / 3) as f32;
        let cloth = Rect::new(top.x + x as f32 + 1.0, top.y + taper + wave, 1.0, 6.0 - 2.0 * taper);
        pen.fill(cloth, ink(GREEN, PICKUP).blocky());
    }
}

/// A checkpoint: an empty frame until it is lit.
fn lantern(pen: &mut Pen, tile: Rect, lit: bool, tick: u32) {
    let rect = Rect::new(tile.min.x, tile.min.y - TILE, TILE, 2.0 * TILE);
    pen.art(".... .... .... .... .##. .##. #### ####", rect, false, ink(GREY, OBJECT).solid());
    let (art, color) = match (lit, tick / 9 % 2) {
        (false, _) => (".... .... #### ####", GREY),
        (true, 0) => (".#.. .#.. #### ####", CYAN),
        (true, _) => ("..#. ..#. #### ####", CYAN),
    };
    pen.art(art, tile.offset(vec2(0.0, -TILE)), false, ink(color, PICKUP).solid());
}
