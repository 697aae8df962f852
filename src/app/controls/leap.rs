use crate::sim::{Event, HOP_TICKS, Input, World, ticks};

/// A jump that has not happened after this many ticks is not going to.
const PATIENCE: u32 = 12;

/// A press of jump, held on the player's behalf.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leap {
    short: bool,
    ticks: u32,
    /// The ticks since the feet left the ground, once they have.
    flown: Option<u32>,
}

impl Leap {
    pub fn new(short: bool) -> Self {
        Self { short, ticks: 0, flown: None }
    }

    pub fn input(leap: Option<Self>) -> Input {
        leap.map_or(Input::NONE, |_| Input::JUMP)
    }

    /// Whether the rules may yet make a jump of it.
    pub fn is_waiting(self, world: &World) -> bool {
        self.flown.is_none() && self.ticks <= ticks(world.level().tuning.jump_buffer)
    }

    /// What is left of it after a tick.
    pub fn after(self, world: &World, events: &[Event]) -> Option<Self> {
        let took_off =
            events.iter().any(|event| matches!(event, Event::Jumped | Event::WallJumped));
        let flown = self.flown.or(took_off.then_some(0)).map(|flown| flown + 1);
        let wanted = match flown {
            Some(flown) if self.short => flown < HOP_TICKS.into(),
            Some(_) => world.player().jumping,
            // An early press must not cut short the jump that is still going on.
            None => self.ticks + 1 < PATIENCE || world.player().jumping,
        };
        wanted.then_some(Self { ticks: self.ticks + 1, flown, ..self })
    }
}
