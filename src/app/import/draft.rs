//! A level under construction, in tiles, from either editor.

use anyhow::{Result, ensure};
use glam::Affine2;

use super::budget::Budget;
use super::cells::{self, Cells};
use super::mapping::{Concern, Mapping, Scale};
use super::meaning::Meaning;
use super::outline::{Outline, turned};
use super::tables::Properties;
use crate::geom::{Rect, Vec2, vec2};
use crate::level::{MAX_OBJECTS, MAX_TILES};
use crate::util::units::TilePos;

const MAX_SIDE: f32 = 16_384.0;
/// Nothing is drawn further from the origin, so sums of coordinates stay exact.
pub const WORLD: Rect = Rect { min: Vec2::splat(-1e6), max: Vec2::splat(1e6) };

/// A Tiled object or an LDtk entity.
pub struct Entity {
    pub meaning: Meaning,
    pub area: Rect,
    /// The waypoints of its centre.
    pub path: Vec<Vec2>,
    pub properties: Properties,
    /// Of several starts, one that is no guess is taken.
    pub is_guess: bool,
}

impl Entity {
    pub fn new(meaning: Meaning, area: Rect) -> Self {
        Self { meaning, area, path: Vec::new(), properties: Vec::new(), is_guess: false }
    }
}

/// Some terrain, to be put down once or in many places.
pub type Stamp = Vec<(TilePos, char)>;

pub struct Draft {
    pub name: String,
    pub properties: Properties,
    /// How many of our tiles one of the map's is wide.
    pub scale: f32,
    /// What is drawn outside is left out. `None` for an infinite map, which is cropped to its contents.
    pub clip: Option<Rect>,
    pub bounds: Option<Rect>,
    pub cells: Cells,
    pub entities: Vec<Entity>,
    /// The height of the map's own player, if it has one.
    pub hero_height: Option<f32>,
    pub work: Budget,
    /// How many tiles were outside the map, and how many that would matter were under solid ones.
    pub outside: usize,
    pub buried: usize,
}

pub fn square((x, y): TilePos) -> Rect {
    Rect::new(x as f32, y as f32, 1.0, 1.0)
}

/// The number of tiles in a layer or a level, if it is within the limits.
pub fn tile_count(size: Vec2) -> Result<usize> {
    let (tiles, Vec2 { x, y }) = (size.max(Vec2::ZERO).element_product() as usize, size);
    let fits = tiles <= MAX_TILES && size.max_element() <= MAX_SIDE;
    ensure!(fits, "it is {x} x {y} tiles, beyond the limit of 4,000,000, and 16,384 a side");
    Ok(tiles)
}

impl Draft {
    pub fn new(name: &str, mut properties: Properties, mapping: &mut Mapping) -> Self {
        let own = properties.extract_if(.., |it| it.0.eq_ignore_ascii_case("tile_scale")).last();
        let own = own.filter(|it| !it.1.is_null()).and_then(|(_, value)| {
            let refuse =
                |why: &&str| mapping.note(Concern::Dropped, "property \"tile_scale\"", why, 1);
            value.to_string().trim_matches('"').parse::<Scale>().inspect_err(refuse).ok()
        });
        Self {
            name: name.into(),
            properties,
            scale: mapping.scale.or(own).map_or(1.0, |it| it.0),
            clip: None,
            bounds: None,
            cells: Cells::default(),
            entities: Vec::new(),
            hero_height: None,
            work: Budget::WORK,
            outside: 0,
            buried: 0,
        }
    }

    /// Adds a room to the level, and confines what is drawn next to it.
    pub fn enter(&mut self, room: Rect) -> Result<Rect> {
        let room = Rect { min: room.min.floor(), max: room.max.ceil().max(room.min.floor() + 1.0) };
        self.clip = Some(room);
        self.include(room).map(|()| room)
    }

    fn include(&mut self, area: Rect) -> Result<()> {
        ensure!(
            WORLD.contains(area.min) && WORLD.contains(area.max),
            "it lies too far from the origin"
        );
        let bounds = self.bounds.map_or(area, |bounds| bounds.union(area));
        if self.bounds.replace(bounds) != Some(bounds) {
            tile_count(bounds.max.ceil() - bounds.min.floor())?;
        }
        Ok(())
    }

    /// The tiles that `outlines` cover once they are moved `by`, as `meaning`. Without `clip` they
    /// must fit in a level.
    pub fn stamp(
        &mut self,
        meaning: Meaning,
        outlines: &[Outline],
        by: Affine2,
        clip: Option<Rect>,
    ) -> Result<Stamp> {
        let Meaning::Letter(letter) = turned(meaning, by) else { return Ok(Stamp::new()) };
        let mut stamp = Stamp::new();
        for outline in outlines.iter().map(|outline| outline.transform(by)) {
            let bounds = outline.bounds();
            ensure!(
                WORLD.contains(bounds.min) && WORLD.contains(bounds.max),
                "a shape lies too far from the origin"
            );
            if clip.is_none() {
                // It is kept while its layer is drawn, and its memory counts for more than its time.
                self.work.spend(4 * tile_count(bounds.size())?)?;
            }
            self.work.spend(outline.cost(clip.unwrap_or(WORLD)))?;
            let cells = outline.cells(clip.unwrap_or(WORLD), meaning.is('#'));
            self.outside +=
                usize::from(cells.is_empty() && clip.is_some_and(|clip| !clip.intersects(bounds)));
            stamp.extend(
                cells
                    .into_iter()
                    .map(|(cell, own)| (cell, if meaning.is_among("#/\\") { own } else { letter })),
            );
            ensure!(
                stamp.len() <= MAX_TILES,
                "a tile covers more than the limit of 4,000,000 of ours"
            );
        }
        Ok(stamp)
    }

    pub fn put(&mut self, stamp: &[(TilePos, char)], at: Vec2) -> Result<()> {
        self.work.spend(stamp.len())?;
        for &((x, y), letter) in stamp {
            let corner = at.floor() + vec2(x as f32, y as f32);
            let area = Rect { min: corner, max: corner + 1.0 };
            match self.clip {
                Some(clip) if !clip.contains(area.center()) => {
                    self.outside += 1;
                    continue;
                }
                Some(_) => {}
                None => self.include(area)?,
            }
            // Whatever the order of the layers, solid stays solid, and water gives way.
            let cell = (corner.x as i32, corner.y as i32);
            match self.cells.get(cell) {
                '#' => self.buried += usize::from(!"#/\\~=".contains(letter)),
                old if old != ' ' && letter == '~' => {}
                _ => self.cells.set(cell, letter),
            }
        }
        Ok(())
    }

    /// Like `add`, for what is not a tile. Only then does a start's size tell that of the player.
    pub fn add_object(&mut self, entity: Entity) -> Result<()> {
        let height = Some(entity.area.size().y)
            .filter(|&it| entity.meaning.is('@') && !entity.is_guess && it > 0.0);
        self.hero_height = self.hero_height.or(height);
        self.add(entity)
    }

    /// Adds an entity, or fills its area if it is terrain.
    pub fn add(&mut self, entity: Entity) -> Result<()> {
        let Entity { meaning, area, .. } = entity;
        if meaning.fills() {
            let stamp = self.stamp(
                meaning,
                &[Outline::of_tile(meaning, area)],
                Affine2::IDENTITY,
                self.clip,
            )?;
            return self.put(&stamp, Vec2::ZERO);
        } else if meaning.is_nothing() {
            return Ok(());
        }
        let has_room = self.entities.len() < 10 * MAX_OBJECTS;
        ensure!(has_room, "it has far more objects than the limit of 10,000");
        self.work.spend(10 * entity.path.len())?;
        if self.clip.is_none() {
            self.include(area)?;
        }
        self.entities.push(entity);
        Ok(())
    }

    /// A tile of a layer, ready to be put down. `by` moves its image, of this `size`, into the tile
    /// at the origin. `shapes` are its collision shapes.
    pub fn brush(
        &mut self,
        meaning: Meaning,
        size: Vec2,
        shapes: &[Outline],
        by: Affine2,
    ) -> Result<Brush> {
        let frame = [Outline::of_tile(meaning, Rect { min: Vec2::ZERO, max: size })];
        let area = frame[0].transform(by).bounds();
        Ok(match meaning {
            Meaning::Letter('@') | Meaning::Object(_) => Brush::Entity(meaning, area),
            Meaning::Letter('o') => Brush::Terrain(vec![(cells::at(area.center()), 'o')]),
            _ if shapes.is_empty() || !meaning.fills() => {
                Brush::Terrain(self.stamp(meaning, &frame, by, None)?)
            }
            _ => Brush::Terrain(self.stamp(meaning, shapes, by, None)?),
        })
    }

    pub fn paint(&mut self, brush: &Brush, at: Vec2) -> Result<()> {
        match brush {
            Brush::Terrain(stamp) => self.put(stamp, at),
            Brush::Entity(meaning, area) => self.add(Entity::new(*meaning, area.offset(at))),
        }
    }
}

pub enum Brush {
    Terrain(Stamp),
    Entity(Meaning, Rect),
}
