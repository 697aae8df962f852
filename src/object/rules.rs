//! What a kind of object has to say about itself, and what it may do to the game.

use super::{Beam, ObjectSnapshot, ObjectState, Rgb, Signal, SweptBox};
use crate::geom::{Ray, Rect, Shape, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solidity {
    Block,
    /// Solid only to feet that come from above.
    OneWay,
}

/// What an object is to someone who looks for a way through the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathRole {
    /// It neither opens nor closes a way.
    Neutral,
    Hazard,
    /// It is in the way for as long as it stands still.
    Wall,
    /// It is worth going to until it is marked.
    Pickup,
    /// It is in the way until it is marked, unless the player has a key of this colour.
    Lock(Option<Rgb>),
    /// It is worth going to while this signal is off, if the way is shut.
    Switch(Signal),
}

pub(crate) trait Rules {
    /// Its box around its place. `size` is that of its `rect`, if it has one.
    fn extent(&self, size: Vec2) -> Rect;

    fn path_role(&self) -> PathRole;

    /// Does what it does in a tick in which the player is within its reach.
    fn act(&self, now: &ObjectSnapshot, cx: &mut dyn ObjectContext);

    /// How far beyond its box it can affect the player.
    fn reach(&self) -> f32 {
        1.0
    }

    /// The outline that counts.
    fn shape(&self, now: &ObjectSnapshot) -> Shape {
        now.rect.into()
    }

    /// Whether it is gone while it has this mark.
    fn is_gone(&self, _mark: ObjectState, _tick: u32) -> bool {
        false
    }

    fn solidity(&self) -> Option<Solidity> {
        None
    }

    /// Whether its shape turns light back.
    fn reflects(&self) -> bool {
        false
    }

    /// Whether without a path it walks up and down its floor.
    fn patrols(&self) -> bool {
        false
    }

    /// Whether it leaves its place by itself. It then acts wherever the player is.
    fn moves_freely(&self) -> bool {
        false
    }

    /// Its box once it has roamed so far.
    fn moved_by(&self, rect: Rect, shift: Vec2) -> Rect {
        rect.offset(shift)
    }

    /// The lengths in ticks of the cycles that it goes through, besides its journey. 0 is none.
    fn cycles(&self) -> [f64; 2] {
        [0.0; 2]
    }
}

/// The game, as one object meets it during one tick.
pub(crate) trait ObjectContext {
    /// The way that the player's body went.
    fn body(&self) -> SweptBox;
    /// The same for the smaller box that hazards have to hit.
    fn hurt_box(&self) -> SweptBox;
    /// Whether a mirror that is on the move may have made `beam` another than it was a tick ago.
    fn mirror_moved_near(&self, beam: &Beam) -> bool;
    fn velocity(&self) -> Vec2;
    fn can_see(&self, from: Vec2, to: Vec2) -> bool;
    /// With the mirrors where they were up to a tick `ago`.
    fn beam(&self, ray: Ray, range: f32, ago: f32) -> Beam;

    fn hurt(&mut self);
    /// Throws the player up, by default as hard as a stomp does.
    fn bounce(&mut self, speed: Option<f32>);
    /// Gives the dash back, and says whether it had been spent.
    fn refill_dash(&mut self) -> bool;
    fn give_key(&mut self, color: Option<Rgb>);
    /// Uses a key up, if the player has one of this colour.
    fn take_key(&mut self, color: Option<Rgb>) -> bool;
    fn fire(&mut self, from: Vec2, velocity: Vec2);

    /// Marks this object until that tick, unless it is marked already.
    fn set_state(&mut self, until: u32);
    fn clear_state(&mut self);
    /// Moves this object, until the player's next death, and returns its new box.
    fn move_by(&mut self, by: Vec2) -> Rect;
    /// Has a signal on from the next tick, for so many or for good. Says whether it was off.
    fn send_signal(&mut self, signal: Signal, hold: Option<u32>) -> bool;
    /// Has the tick's events say that this object did something.
    fn emit_event(&mut self);
}
