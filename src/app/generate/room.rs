//! A room that is being filled. Pieces draw in it as if it led to the right, from column 0; it
//! mirrors them if it does not. Rows are the map's own, and count downward.

use super::dice::Dice;
use super::object::Object;
use super::terrain::{Cell, Patch};
use crate::geom::{Vec2, vec2};
use crate::level::TILE;
use crate::sim::Random;
use crate::util::units::TilePos;

/// Room over a floor for a full jump.
pub(super) const HEADROOM: i32 = 9;
/// The longest that a moving platform is away from either end of its path, in seconds.
const MAX_WAIT: f32 = 2.0;
const PLATFORM_REST: f32 = 0.35;

#[derive(Clone)]
pub(super) struct Room {
    pub random: Random,
    /// Its place on the route, from 0.
    pub number: usize,
    /// The map's column for column 0, and 1 or -1 for the way that columns count.
    pub origin: i32,
    pub facing: i32,
    pub width: i32,
    /// The rows of the floors at which it begins and ends. A climb begins at the bottom.
    pub first_floor: i32,
    pub last_floor: i32,
    /// How hard it is to be, from 0 to 1.
    pub intensity: f32,
    /// How much further than usual a jump goes.
    pub reach: f32,
    pub gravity: f32,
    /// The row to which pits are open, if they have no bottom.
    pub abyss: Option<i32>,
    /// In a lane, the next column to be laid and the row of its floor.
    pub x: i32,
    pub y: i32,
    /// What has been drawn, in the map's coordinates.
    pub patches: Vec<Patch>,
    pub objects: Vec<Object>,
    /// Places for coins, in the order in which the player passes them.
    pub coin_spots: Vec<TilePos>,
}

impl Room {
    pub fn roll(&mut self, min: i32, max: i32) -> i32 {
        self.random.roll(min, max)
    }

    /// From `easy` to `hard`, by the intensity.
    pub fn blend(&self, easy: f32, hard: f32) -> f32 {
        easy + (hard - easy) * self.intensity
    }

    pub fn scaled(&self, easy: i32, hard: i32) -> i32 {
        self.blend(easy as f32, hard as f32).round() as i32
    }

    /// The width of a gap, which grows with the reach of a jump too.
    pub fn gap(&self, easy: i32, hard: i32) -> i32 {
        (self.blend(easy as f32, hard as f32) * self.reach).round() as i32
    }

    fn column(&self, x: i32) -> i32 {
        self.origin + self.facing * x
    }

    fn point(&self, point: Vec2) -> Vec2 {
        vec2(
            (self.origin + i32::from(self.facing < 0)) as f32 + self.facing as f32 * point.x,
            point.y,
        )
    }

    /// An angle in degrees, clockwise from pointing ahead, as the map has it.
    pub fn angle(&self, degrees: i32) -> i32 {
        if self.facing < 0 { 180 - degrees } else { degrees }
    }

    pub fn paint(&mut self, x: i32, y: i32, width: i32, height: i32, cell: Cell) {
        let left = self.column(if self.facing < 0 { x + width - 1 } else { x });
        self.patches.push(Patch { columns: left..left + width, rows: y..y + height, cell });
    }

    /// Fills a box with a letter of the map.
    pub fn fill(&mut self, x: i32, y: i32, width: i32, height: i32, letter: char) {
        let letter = match letter {
            '/' if self.facing < 0 => '\\',
            '\\' if self.facing < 0 => '/',
            '<' if self.facing < 0 => '>',
            '>' if self.facing < 0 => '<',
            _ => letter,
        };
        self.paint(x, y, width, height, Cell::Letter(letter));
    }

    pub fn row(&mut self, x: i32, y: i32, width: i32, letter: char) {
        self.fill(x, y, width, 1, letter);
    }

    /// A floating rock, which narrows toward its underside.
    pub fn island(&mut self, x: i32, y: i32, width: i32, depth: i32) {
        (0..((width + 1) / 2).min(depth))
            .for_each(|row| self.row(x + row, y + row, width - 2 * row, '#'));
    }

    pub fn coin(&mut self, x: i32, y: i32) {
        self.coin_spots.push((self.column(x), y));
    }

    fn add(&mut self, object: Object) -> &mut Object {
        self.objects.push(object);
        let last = self.objects.len() - 1;
        &mut self.objects[last]
    }

    /// Adds an object in the middle of a tile.
    pub fn object(&mut self, kind: &'static str, x: i32, y: i32) -> &mut Object {
        self.add(Object::in_tile(kind, (self.column(x), y)))
    }

    /// Adds an object at a point, or on a path through several.
    pub fn object_on(&mut self, kind: &'static str, points: &[Vec2]) -> &mut Object {
        self.add(Object::new(kind, points.iter().map(|&point| self.point(point)).collect(), None))
    }

    fn box_on(
        &mut self,
        kind: &'static str,
        corners: &[TilePos],
        width: i32,
        height: i32,
    ) -> &mut Object {
        let left = if self.facing < 0 { width } else { 0 };
        let places = corners.iter().map(|&(x, y)| self.point(at(x + left, y))).collect();
        self.add(Object::new(kind, places, Some(at(width, height))))
    }

    /// Adds an object that is a box.
    pub fn area(
        &mut self,
        kind: &'static str,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
    ) -> &mut Object {
        self.box_on(kind, &[(x, y)], width, height)
    }

    /// Adds a platform that goes to and fro, fast enough that nobody waits long for it.
    pub fn shuttle(&mut self, ends: [TilePos; 2], width: i32) {
        let [from, to] = ends.map(|(x, y)| at(x, y));
        let speed = (2.0 * from.distance(to) * TILE / (MAX_WAIT - PLATFORM_REST)).ceil();
        let phase = self.roll(0, 3) as f32 / 4.0;
        let platform = self.box_on("platform", &ends, width, 1).set("one_way", true);
        platform.set("speed", speed).set("wait", PLATFORM_REST).set("phase", phase);
    }

    /// Adds a spring that throws the player this many tiles high.
    pub fn spring(&mut self, x: i32, y: i32, height: i32) {
        let speed = (2.0 * self.gravity * height as f32 * TILE).sqrt().round();
        self.object("spring", x, y).set("speed", speed);
    }

    /// Adds a laser that rests for long enough to be passed.
    pub fn laser(&mut self, point: Vec2, degrees: i32, tiles: i32) -> &mut Object {
        let (angle, off) = (self.angle(degrees), self.blend(1.7, 1.0));
        let phase = self.roll(0, 3) as f32 / 4.0;
        let laser =
            self.object_on("laser", &[point]).set("angle", angle).set("range", tiles as f32 * TILE);
        laser.set("on", 0.8).set_rounded("off", off).set("phase", phase)
    }

    /// Adds a saw that goes to and fro.
    pub fn saw(&mut self, path: &[Vec2]) -> &mut Object {
        let (speed, phase) = (self.scaled(20, 40), self.roll(0, 3) as f32 / 4.0);
        self.object_on("saw", path).set("speed", speed).set("phase", phase)
    }

    /// Adds a blade that turns either way.
    pub fn blade(&mut self, point: Vec2, radius: i32) {
        let (spin, angle) = (self.scaled(80, 150) * self.random.sign(), 90 * self.roll(0, 3));
        self.object_on("blade", &[point])
            .set("radius", radius)
            .set("spin", spin)
            .set("angle", angle);
    }

    /// A name for a signal, which no other place has.
    pub fn signal(&self, purpose: &str) -> String {
        format!("{purpose} {}-{}", self.number, self.x)
    }
}

/// The top left corner of a tile.
pub(super) fn at(x: i32, y: i32) -> Vec2 {
    vec2(x as f32, y as f32)
}
