//! What the tiles that are not solid do to the player.

use super::{Event, State, World};
use crate::geom::Rect;
use crate::level::{Level, Medium, TILE, Tile};
use crate::object::SweptBox;

/// How far a goal or a checkpoint reaches above its tile.
const FLAG_RISE: f32 = 2.0 * TILE;

/// Where a goal or a checkpoint can be touched.
pub(crate) fn flag_bounds(mut tile: Rect) -> Rect {
    tile.min.y -= FLAG_RISE;
    tile
}

/// The part of a tile of spikes that hurts.
pub(crate) fn spike_bounds(column: i32, row: i32, tile: Tile) -> Option<Rect> {
    const TIP: f32 = TILE - 2.5;
    let mut rect = Tile::bounds(column, row);
    match tile {
        Tile::SpikesUp => rect.min.y += TIP,
        Tile::SpikesDown => rect.max.y -= TIP,
        Tile::SpikesLeft => rect.min.x += TIP,
        Tile::SpikesRight => rect.max.x -= TIP,
        _ => return None,
    }
    Some(rect)
}

impl World {
    /// The id of the false wall over this tile, unless the player has walked into that wall.
    fn unfound_secret(&self, column: i32, row: i32) -> Option<u32> {
        let Medium::Secret(secret) = self.level().map.medium(column, row) else { return None };
        self.secrets.get(secret).is_none().then_some(secret)
    }

    pub(crate) fn is_hidden(&self, column: i32, row: i32) -> bool {
        self.unfound_secret(column, row).is_some()
    }

    fn find_secrets(&mut self, events: &mut Vec<Event>) {
        for at in self.body().grow(-0.5).corners() {
            if let Some(secret) = self.unfound_secret(Tile::index(at.x), Tile::index(at.y)) {
                self.secrets.set(secret, self.tick());
                events.push(Event::Secret(at));
            }
        }
    }

    /// Takes coins and reaches flags, and returns whether spikes hurt.
    pub(super) fn touch_tiles(
        &mut self,
        level: &Level,
        swept: SweptBox,
        events: &mut Vec<Event>,
    ) -> bool {
        let mut hurt = false;
        if level.map.secrets > 0 {
            self.find_secrets(events);
        }
        // Flags are taller than their tiles, so the tiles below the player count too.
        let mut area = swept.bounds();
        area.max.y += FLAG_RISE;
        let hurt_box = swept.shrink(level.tuning.hurt_inset);
        level.map.for_each_in(area, |column, row, tile| {
            let (cell, rect) = ((column, row), Tile::bounds(column, row));
            let reaches_flag = || swept.hits(flag_bounds(rect));
            match tile {
                Tile::Solid => {}
                Tile::Coin if swept.hits(rect) && !self.coins.contains(cell) => {
                    self.coins.insert(cell);
                    events.push(Event::Coin(rect.center()));
                }
                Tile::Checkpoint if self.checkpoint != Some(cell) && reaches_flag() => {
                    (self.checkpoint, self.checkpoint_tick) = (Some(cell), self.tick());
                    events.push(Event::Checkpoint(rect.center()));
                }
                Tile::Goal if self.state() == State::Alive && reaches_flag() => {
                    self.set_state(State::Won);
                    events.push(Event::Won);
                }
                _ => hurt |= spike_bounds(column, row, tile).is_some_and(|tip| hurt_box.hits(tip)),
            }
        });
        hurt
    }
}
