use std::sync::Arc;

use super::broad_phase::ObjectIndex;
use super::patrol::{Floor, Patrol};
use crate::geom::{Rect, Vec2};
use crate::level::Level;
use crate::object::Object;
use crate::util::units::{QUANTUM, snap};

/// All that never changes while a level is played. Copies of a world share it.
#[derive(Debug)]
pub(crate) struct StaticWorld {
    pub level: Arc<Level>,
    pub objects: Vec<Object>,
    /// Each by all the room that it ever takes up. Apart, a beam does not meet every other laser.
    pub solids: ObjectIndex,
    pub mirrors: ObjectIndex,
    /// By the places where they can affect the player or be seen.
    by_effect_bounds: ObjectIndex,
    /// Those that may be anywhere.
    free_movers: Vec<u32>,
    /// Each object that patrols, and what it starts on.
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "for `check`"))]
    pub floors: Vec<(usize, Floor)>,
    pub has_moving_mirrors: bool,
    /// Whether any solid moves.
    pub has_movers: bool,
    pub player_size: Vec2,
    pub width: f32,
}

impl StaticWorld {
    pub fn new(level: Arc<Level>) -> Self {
        let mut objects: Vec<_> = level.objects.iter().map(Object::new).collect();
        let solids =
            ObjectIndex::new(&objects, |object| object.solidity.map(|_| object.travel_bounds()));
        let mut floors = Vec::new();
        for (id, def) in level.objects.iter().enumerate() {
            if objects[id].rules().patrols() && def.travel.path.is_empty() {
                let patrol = Patrol {
                    level: &level,
                    objects: &objects,
                    solids: &solids,
                    walker: &objects[id],
                };
                let floor = patrol.floor();
                let carrier = match floor {
                    Floor::Object(id, rect) => objects[id as usize].as_carrier(id, rect),
                    Floor::Tiles | Floor::Missing => None,
                };
                let ends = patrol.ends(floor);
                objects[id].patrol(def, ends, carrier);
                floors.push((id, floor));
            }
        }
        Self {
            solids,
            mirrors: ObjectIndex::new(&objects, |object| {
                object.rules().reflects().then(|| object.travel_bounds())
            }),
            by_effect_bounds: ObjectIndex::new(&objects, |object| {
                (!object.rules().moves_freely()).then(|| object.effect_bounds())
            }),
            free_movers: (0..)
                .zip(&objects)
                .filter(|entry| entry.1.rules().moves_freely())
                .map(|entry| entry.0)
                .collect(),
            has_moving_mirrors: objects
                .iter()
                .any(|object| object.rules().reflects() && object.travels()),
            has_movers: objects.iter().any(Object::is_mover),
            player_size: snap(level.tuning.player_size),
            width: (level.size.x.max(level.tuning.player_size.x) / QUANTUM).ceil() * QUANTUM,
            floors,
            objects,
            level,
        }
    }

    /// Visits the objects that may affect or show in `area`.
    #[inline]
    pub fn for_each_near(&self, area: Rect, mut visit: impl FnMut(u32)) {
        self.by_effect_bounds.query(area, &mut visit);
        self.free_movers.iter().copied().for_each(visit);
    }

    #[inline]
    pub fn object(&self, id: u32) -> &Object {
        &self.objects[id as usize]
    }
}
