//! What the picture promises, checked on the frames of the campaign's proofs at 80x24.

use std::collections::{BTreeMap, BTreeSet};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::widgets::Widget;

use super::WorldView;
use crate::canvas::Color;
use crate::level::Level;
use crate::replay::Run;
use crate::sim::World;
use crate::terminal::ColorDepth;

const AREA: Area = Area::new(0, 0, 80, 23);

type Rgb = [u8; 3];

fn rgb_256(color: Color, background: bool) -> Rgb {
    ColorDepth::Ansi256.to_rgb(color, background)
}

fn dots(symbol: &str) -> u32 {
    let pattern = symbol.chars().next().and_then(|it| u32::from(it).checked_sub(0x2800));
    pattern.filter(|&pattern| pattern < 256).map_or(0, u32::count_ones)
}

/// Which of twelve hues a colour has, unless it is nearly grey.
fn hue(color: Rgb) -> Option<i32> {
    let [red, green, blue] = color.map(f32::from);
    let chroma = crate::geom::vec2(2.0 * red - green - blue, 3.0_f32.sqrt() * (green - blue));
    (chroma.length() > 60.0)
        .then(|| ((chroma.to_angle().to_degrees() / 30.0).round() as i32).rem_euclid(12))
}

pub(crate) fn has_block(buffer: &Buffer) -> bool {
    let is_block = |letter| ('\u{2580}'..='\u{259f}').contains(&letter);
    buffer.content.iter().any(|cell| cell.symbol().contains(is_block))
}

/// Fails unless the picture is plainly braille, in colour, on black.
pub(crate) fn assert_braille(name: &str, buffer: &Buffer) {
    let cells = &buffer.content;
    assert!(!has_block(buffer), "{name} has a block element");
    let dotted = Vec::from_iter(cells.iter().filter(|cell| dots(cell.symbol()) > 0));
    let hues = BTreeSet::from_iter(dotted.iter().filter_map(|cell| hue(rgb_256(cell.fg, false))));
    let dark = cells.iter().filter(|cell| rgb_256(cell.bg, true).iter().all(|&it| it < 32)).count();
    assert!(dotted.len() >= 80 * 24 / 4, "{name} has {} cells with dots", dotted.len());
    assert!(hues.len() >= 5, "{name} has the hues {hues:?}");
    assert!(dark * 100 >= cells.len() * 95, "{name} has {dark} dark cells");
}

fn render(view: &mut WorldView, world: &World) -> Buffer {
    let mut buffer = Buffer::empty(AREA);
    view.widget(world).render(AREA, &mut buffer);
    buffer
}

fn first_frame(level: &str) -> Buffer {
    render(&mut WorldView::default(), &World::new(Level::parse(level, "").unwrap()))
}

fn proofs() -> Vec<(String, Run)> {
    let proof = |(name, _)| {
        let file = std::fs::read(format!("{}/levels/{name}.run", env!("CARGO_MANIFEST_DIR")));
        (name, Run::parse(file.unwrap()).unwrap())
    };
    crate::golden::campaign().into_iter().map(proof).collect()
}

fn frames(run: &Run) -> impl Iterator<Item = Buffer> {
    let (mut world, mut view) = (World::new(run.level().unwrap().clone()), WorldView::default());
    run.script().inputs().map(move |input| {
        let events = world.step(input);
        view.observe(&world, &events);
        render(&mut view, &world)
    })
}

/// For each bright colour, how many dots it has, and the row of the first.
type Counts = BTreeMap<Rgb, (u32, usize)>;

fn bright_dots(buffer: &Buffer) -> Counts {
    let mut counts = Counts::new();
    for (index, cell) in buffer.content.iter().enumerate().filter(|it| it.1.symbol() != " ") {
        let color = rgb_256(cell.fg, false);
        let [red, green, blue] = color.map(u32::from);
        if color.contains(&255) || 2 * red + 7 * green + blue >= 1500 {
            counts.entry(color).or_insert((0, index / 80)).0 += dots(cell.symbol());
        }
    }
    counts
}

/// The frames in which a colour blinks out, and those in which one swells or shrinks by a quarter
/// and returns. Less than a cell's worth of dots is a speck, and may twinkle.
fn flicker(counts: &[Counts]) -> [Vec<(usize, Rgb)>; 2] {
    let (mut blinks, mut swells) = (Vec::new(), Vec::new());
    for (frame, window) in (1..).zip(counts.windows(3)) {
        for &color in window[0].keys() {
            let [before, (count, _), after] =
                [0, 1, 2].map(|it| window[it].get(&color).copied().unwrap_or_default());
            let (min, max) = (before.0.min(after.0), before.0.max(after.0));
            // One floor may scroll out at the top just before another comes in at the bottom.
            if min >= 8 && count == 0 && before.1.abs_diff(after.1) < 20 {
                blinks.push((frame, color));
            } else if min >= 8 && (4 * count <= 3 * min || 4 * count >= 5 * max) {
                swells.push((frame, color));
            }
        }
    }
    swells.dedup_by_key(|swell| swell.0);
    [blinks, swells]
}

#[test]
fn flicker_is_found_where_there_is_some() {
    const WHITE: Rgb = [255; 3];
    let counts = [40, 0, 40, 40, 50, 40, 41, 30, 40, 60, 80].map(|n| [(WHITE, (n, 0))].into());
    assert_eq!(flicker(&counts), [vec![(1, WHITE)], vec![(4, WHITE), (7, WHITE)]]);
}

#[test]
fn every_level_is_braille_and_holds_its_shape_in_motion() {
    let mut faults = Vec::new();
    for (name, run) in proofs() {
        let counts = Vec::from_iter(frames(&run).enumerate().map(|(tick, frame)| {
            if tick == 0 {
                assert_braille(&name, &frame);
            }
            bright_dots(&frame)
        }));
        let ([blinks, swells], total) = (flicker(&counts), counts.len());
        println!("{name}: {} of {total} frames swell", swells.len());
        if !blinks.is_empty() || swells.len() * 50 > total {
            faults.push(format!("{name} of {total}: blinks {blinks:?}, swells {swells:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_world_has_floors_and_a_sky_of_its_own() {
    let hues = ["meadow", "cavern", "foundry", "cistern", "orchard"].map(|theme| {
        let level = format!("theme = '{theme}'\nmap = '''\n@\n{}'''", "#".repeat(40));
        let frame = first_frame(&level);
        let commonest = |rows: std::ops::Range<u16>| {
            let mut counts = BTreeMap::<_, u32>::new();
            for cell in rows.flat_map(|y| (0..80).map(move |x| (x, y))).map(|at| &frame[at]) {
                *counts.entry(hue(rgb_256(cell.fg, false))).or_default() += dots(cell.symbol());
            }
            counts.into_iter().max_by_key(|entry| entry.1).unwrap().0
        };
        [commonest(6..16), commonest(22..23)]
    });
    for part in [0, 1] {
        assert_eq!(BTreeSet::from_iter(hues.map(|pair| pair[part])).len(), hues.len(), "{hues:?}");
    }
}

#[test]
fn keys_and_doors_of_different_colours_differ_in_shape() {
    let shapes = |object: &str, [first, second]: [&str; 2]| {
        let position = |x: u32| match object {
            "key" => format!("at = [{x}, 0]"),
            _ => format!("rect = [{x}, -8, 4, 12]"),
        };
        let table = |x, color| format!("\n[[{object}]]\n{}\ncolor = '{color}'", position(x));
        let tables = table(40, first) + &table(80, second);
        let level = format!("map = '''\n@\n{}'''{tables}", "#".repeat(40));
        String::from_iter(first_frame(&level).content.iter().map(|cell| cell.symbol()))
    };
    for object in ["key", "door"] {
        assert_ne!(shapes(object, ["red", "blue"]), shapes(object, ["blue", "red"]));
        assert_eq!(shapes(object, ["red", "red"]), shapes(object, ["blue", "blue"]));
    }
}

#[test]
fn every_platform_of_the_classic_level_has_its_top_edge() {
    let world = World::new(Level::parse(include_str!("../../levels/classic.toml"), "").unwrap());
    let mut canvas = crate::canvas::Canvas::new(AREA.width, AREA.height);
    let camera = WorldView::default().draw(&mut canvas, &world);
    for platform in world.objects() {
        let [min, max] = [platform.bounds.min, platform.bounds.max].map(|at| camera.apply(at));
        assert!((min.x as i32..max.x as i32).all(|x| canvas.get(x, min.y as i32).is_some()));
    }
}

#[test]
fn bounds_are_drawn_over_the_art_and_not_in_its_place() {
    let world = World::new(proofs()[0].1.level().unwrap().clone());
    let [plain, debug] = [false, true].map(|debug| {
        let mut view = WorldView::default();
        view.debug = debug;
        render(&mut view, &world)
    });
    let sky = || (0..8).flat_map(|y| (0..80).map(move |x| (x, y)));
    assert!(sky().all(|at| plain[at].symbol() == debug[at].symbol()));
    let brightest = |frame: &Buffer| {
        let lit = sky().filter(|&at| frame[at].symbol() != " ");
        lit.flat_map(|at| rgb_256(frame[at].fg, false)).max()
    };
    assert!(brightest(&debug) <= Some(135) && brightest(&plain) > Some(200));
    let hues = BTreeSet::from_iter(sky().filter_map(|at| hue(rgb_256(debug[at].fg, false))));
    assert!(hues.len() > 1);
}
