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
    fn find_secrets(&mut self, level: &Level, body: Rect, events: &mut Vec<Event>) {
        for corner in body.grow(-0.5).corners() {
            if let Medium::Secret(secret) =
                level.map.medium(Tile::index(corner.x), Tile::index(corner.y))
                && self.secrets.get(secret).is_none()
            {
                self.secrets.set(secret, self.tick());
                events.push(Event::Secret(corner));
            }
        }
    }

    /// Whether this cell is behind a false wall that the player has not walked into.
    pub(crate) fn is_hidden(&self, column: i32, row: i32) -> bool {
        matches!(self.level().map.medium(column, row), Medium::Secret(secret) if self.secrets.get(secret).is_none())
    }

    /// Takes coins and reaches flags, and says whether spikes hurt.
    pub(super) fn touch_tiles(
        &mut self,
        level: &Level,
        touch: SweptBox,
        events: &mut Vec<Event>,
    ) -> bool {
        let mut hurt = false;
        if level.map.secrets > 0 {
            self.find_secrets(level, touch.to, events);
        }
        // Flags stand taller than their tiles, so those below are looked at too.
        let mut area = touch.bounds();
        area.max.y += FLAG_RISE;
        level.map.for_each_in(area, |column, row, tile| {
            let (cell, rect) = ((column, row), Tile::bounds(column, row));
            match tile {
                Tile::Solid => {}
                Tile::Coin if touch.hits(rect) && !self.coins.contains(cell) => {
                    self.coins.insert(cell);
                    events.push(Event::Coin(rect.center()));
                }
                Tile::Checkpoint
                    if self.checkpoint != Some(cell) && touch.hits(flag_bounds(rect)) =>
                {
                    (self.checkpoint, self.checkpoint_tick) = (Some(cell), self.tick());
                    events.push(Event::Checkpoint(rect.center()));
                }
                Tile::Goal if self.state() == State::Alive && touch.hits(flag_bounds(rect)) => {
                    self.set_state(State::Won);
                    events.push(Event::Won);
                }
                _ => {
                    let spikes = spike_bounds(column, row, tile);
                    hurt |= spikes
                        .is_some_and(|spikes| touch.shrink(level.tuning.hurt_inset).hits(spikes));
                }
            }
        });
        hurt
    }
}
