//! The trait that each kind of object implements, and its interface to the game.

use super::{Beam, ObjectSnapshot, ObjectState, Rgb, Signal, SweptBox, Throw};
use crate::geom::{Ray, Rect, Shape, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solidity {
    Block,
    /// Solid only to feet that come from above.
    OneWay,
}

/// What an object means to the solver's pathfinding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathRole {
    /// Neither opens nor blocks a path.
    Neutral,
    Hazard,
    /// Blocks a path, unless the object travels.
    Wall,
    /// A subgoal until it is taken.
    Pickup,
    /// Blocks a path until it is opened, unless the player has a key of this colour.
    Lock(Option<Rgb>),
    /// A subgoal while this signal is off and the path is blocked.
    Switch(Signal),
}

/// How a loose body starts. `sim/bodies` moves it from there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BodyDef {
    pub is_ball: bool,
    pub velocity: Vec2,
    /// The ticks until it is back after it is lost. `None` is not before the player's next death.
    pub respawn: Option<u32>,
}

impl BodyDef {
    pub(super) fn new(is_ball: bool, speed: f32, degrees: f32, respawn: u32) -> Self {
        let velocity = Vec2::from_angle(degrees.to_radians()) * speed;
        Self { is_ball, velocity, respawn: (respawn > 0).then_some(respawn) }
    }
}

pub(crate) trait Rules {
    /// The AABB, relative to the object's position. `size` is the size of its `rect`, if any.
    fn extent(&self, size: Vec2) -> Rect;

    fn path_role(&self) -> PathRole;

    /// Runs in each tick in which the player is within reach.
    fn act(&self, _snapshot: &ObjectSnapshot, _cx: &mut dyn ObjectContext) {}

    /// Whether `act` also runs for each loose body that touches the object, in the player's place.
    fn acts_on_bodies(&self) -> bool {
        false
    }

    fn body(&self) -> Option<BodyDef> {
        None
    }

    /// The arc that the object flies, unless it has a path.
    fn throw(&self) -> Option<Throw> {
        None
    }

    /// How far beyond its AABB the object can affect the player.
    fn reach(&self) -> f32 {
        1.0
    }

    /// The collision shape.
    fn shape(&self, snapshot: &ObjectSnapshot) -> Shape {
        snapshot.rect.into()
    }

    /// Whether the object is absent at `tick` while it has this state.
    fn is_gone(&self, _state: ObjectState, _tick: u32) -> bool {
        false
    }

    fn solidity(&self) -> Option<Solidity> {
        None
    }

    /// Whether the shape reflects beams.
    fn reflects(&self) -> bool {
        false
    }

    /// Whether the object walks back and forth on its floor when it has no path.
    fn patrols(&self) -> bool {
        false
    }

    /// Whether the object moves by [`ObjectContext::move_by`]. It then acts at any distance, and
    /// even when its own state has removed it.
    fn moves_freely(&self) -> bool {
        false
    }

    /// The AABB after `move_by` has added up to `shift`.
    fn moved_by(&self, rect: Rect, shift: Vec2) -> Rect {
        rect.offset(shift)
    }

    /// The periods, in ticks, of the object's cycles other than its route. 0 is none.
    fn cycle_periods(&self) -> [f64; 2] {
        [0.0; 2]
    }
}

/// What one object can read from the game, and do to it, during one tick.
pub(crate) trait ObjectContext {
    /// The player's box, swept over this tick.
    fn body(&self) -> SweptBox;
    /// The smaller box that hazards have to hit.
    fn hurt_box(&self) -> SweptBox;
    /// Whether a moving mirror may have changed this beam in the last tick.
    fn mirror_moved_near(&self, beam: &Beam) -> bool;
    fn velocity(&self) -> Vec2;
    /// Whether the player has been dashing in this tick.
    fn is_dashing(&self) -> bool;
    fn can_see(&self, from: Vec2, to: Vec2) -> bool;
    /// The speed of the fastest loose body that touches `shape`.
    fn body_speed_at(&self, shape: Shape) -> f32;
    fn has_just_turned_on(&self, signal: Signal) -> bool;
    /// Traces a beam, with the mirrors as they were `ago` ticks ago (0 to 1).
    fn beam(&self, ray: Ray, range: f32, ago: f32) -> Beam;

    fn hurt(&mut self);
    /// Throws the player up, by default as hard as a stomp does. It also gives the dash back, and cuts
    /// the sideways speed to a run's.
    fn bounce(&mut self, speed: Option<f32>);
    /// Adds to the wind of the next tick.
    fn blow(&mut self, velocity: Vec2);
    /// Gives the dash back, and returns whether it had been spent.
    fn refill_dash(&mut self) -> bool;
    fn give_key(&mut self, color: Option<Rgb>);
    /// Uses a key up, if the player has one of this colour.
    fn take_key(&mut self, color: Option<Rgb>) -> bool;
    fn fire(&mut self, from: Vec2, velocity: Vec2);

    /// Gives this object a state that lasts until the tick `until`, unless it has one already.
    fn set_state(&mut self, until: u32);
    fn replace_state(&mut self, state: ObjectState);
    fn clear_state(&mut self);
    /// Moves this object, until the player's next death, and returns its new box.
    fn move_by(&mut self, by: Vec2) -> Rect;
    /// Turns a signal on from the next tick, for `hold` ticks or for ever. True if it was off.
    fn send_signal(&mut self, signal: Signal, hold: Option<u32>) -> bool;
    /// Adds an event for this object, which plays its sound and throws sparks. For a lasting effect,
    /// call it only when that begins.
    fn emit_event(&mut self);
    /// Sounds the warning of an attack.
    fn announce(&mut self);
}
