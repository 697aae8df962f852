use crate::sim::{Event, HOP_TICKS, Input, World, ticks};

/// A press that has caused no jump after this many ticks is dropped.
const TIMEOUT_TICKS: u32 = 12;

/// Holds the jump button for the player, for a full jump or a short hop.
#[derive(Clone, Copy, Debug)]
pub(super) struct AutoJump {
    short: bool,
    ticks: u32,
    /// The ticks since the feet left the ground, once they have.
    air_ticks: Option<u32>,
}

impl AutoJump {
    pub fn new(short: bool) -> Self {
        Self { short, ticks: 0, air_ticks: None }
    }

    pub fn is_short(self) -> bool {
        self.short
    }

    pub fn input(jump: Option<Self>) -> Input {
        jump.map_or(Input::NONE, |_| Input::JUMP)
    }

    /// Whether the press is still in the jump buffer.
    pub fn is_waiting(self, world: &World) -> bool {
        self.air_ticks.is_none() && self.ticks <= ticks(world.level().tuning.jump_buffer)
    }

    /// Advances by a tick. `None` once the button should be released.
    pub fn update(self, world: &World, events: &[Event]) -> Option<Self> {
        let took_off =
            events.iter().any(|event| matches!(event, Event::Jumped | Event::WallJumped));
        let air_ticks = self.air_ticks.or(took_off.then_some(0)).map(|air_ticks| air_ticks + 1);
        let wanted = match air_ticks {
            Some(air_ticks) if self.short => air_ticks < HOP_TICKS.into(),
            Some(_) => world.player().jumping,
            // An early press must not cut short the jump that is still going on.
            None => self.ticks + 1 < TIMEOUT_TICKS || world.player().jumping,
        };
        wanted.then_some(Self { ticks: self.ticks + 1, air_ticks, ..self })
    }
}
