use std::sync::Arc;

use super::broad_phase::ObjectIndex;
use super::patrol::{Floor, Patrol};
use crate::geom::{Rect, Vec2};
use crate::level::Level;
use crate::object::{BodyDef, Object};
use crate::util::units::{QUANTUM, snap};

/// All that never changes while a level is played. Copies of a world share it.
#[derive(Debug)]
pub(crate) struct StaticWorld {
    pub level: Arc<Level>,
    pub objects: Vec<Object>,
    /// Indexed by travel bounds, and apart from the rest so that a beam does not test every laser.
    pub solids: ObjectIndex,
    pub mirrors: ObjectIndex,
    /// The objects that act on loose bodies.
    pub body_sensors: ObjectIndex,
    /// The id of each loose body. They are in none of these indices.
    pub bodies: Vec<(u32, BodyDef)>,
    /// Indexed by where the objects can affect the player or be seen.
    by_effect_bounds: ObjectIndex,
    /// The objects that may be anywhere, and so are in no index.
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
        let mut bodies = Vec::new();
        for (id, object) in (0..).zip(&mut objects) {
            object.body = object.rules().body().map(|_| bodies.len() as u32);
            bodies.extend(object.rules().body().map(|def| (id, def)));
        }
        let solids = ObjectIndex::new(&objects, |it| it.solidity.map(|_| it.travel_bounds()));
        let mut floors = Vec::new();
        for (id, def) in level.objects.iter().enumerate() {
            let walker = &objects[id];
            if walker.rules().patrols() && def.travel.path.is_empty() {
                let patrol = Patrol { level: &level, objects: &objects, solids: &solids, walker };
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
        let is_mirror = |object: &Object| object.rules().reflects();
        let is_free = |object: &Object| object.rules().moves_freely();
        let mirror_bounds = |object: &Object| is_mirror(object).then(|| object.travel_bounds());
        let effect_bounds = |object: &Object| (!is_free(object)).then(|| object.effect_bounds());
        let ids = 0..objects.len() as u32;
        Self {
            solids,
            body_sensors: ObjectIndex::new(&objects, |object| {
                object.rules().acts_on_bodies().then(|| object.effect_bounds())
            }),
            mirrors: ObjectIndex::new(&objects, mirror_bounds),
            by_effect_bounds: ObjectIndex::new(&objects, effect_bounds),
            free_movers: ids.filter(|&id| is_free(&objects[id as usize])).collect(),
            has_moving_mirrors: objects.iter().any(|object| is_mirror(object) && object.travels()),
            has_movers: objects.iter().any(Object::is_mover)
                || bodies.iter().any(|it| !it.1.is_ball),
            bodies,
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
