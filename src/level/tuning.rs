//! The one table of values that decide how the player moves. `[physics]` can set each of them.

use crate::geom::{Vec2, vec2};
use crate::util::units::{Unit, approach};

/// By how much a wind outpulls gravity, in dots a second squared.
const WIND_PULL: f32 = 600.0;

/// A mutable reference to one tuning value, by its type.
pub(crate) enum Slot<'a> {
    Number(&'a mut f32, Unit),
    Size(&'a mut Vec2),
    Flag(&'a mut bool),
}

macro_rules! tuning {
    ($($(#[doc = $doc:literal])+ $name:ident: $type:ty = $default:expr, $slot:ident $(($unit:ident))?;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct Tuning {
            $($(#[doc = $doc])+ pub $name: $type,)+
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }

        impl Tuning {
            pub const KEYS: &[&str] = &[$(stringify!($name),)+];

            /// What each key is for, in the same order.
            #[cfg(feature = "app")]
            pub const ABOUT: &[&str] = &[$(concat!($($doc),+).trim_ascii(),)+];

            pub fn slot(&mut self, key: &str) -> Option<Slot<'_>> {
                match key {
                    $(stringify!($name) => Some(Slot::$slot(&mut self.$name $(, Unit::$unit)?)),)+
                    _ => None,
                }
            }
        }
    };
}

tuning! {
    /// The body's width and height.
    player_size: Vec2 = vec2(4.0, 8.0), Size;
    /// How far inside the body the hurt box lies, on every side.
    hurt_inset: f32 = 1.0, Number(Reach);
    /// Top speed on foot.
    run_speed: f32 = 52.0, Number(Speed);
    /// The speed of a key press that has not yet proved to be a hold.
    walk_speed: f32 = 18.0, Number(Speed);
    /// How fast the speed changes on the ground. 0 is at once.
    acceleration: f32 = 720.0, Number(Acceleration);
    /// The same in the air.
    air_acceleration: f32 = 540.0, Number(Acceleration);
    /// How fast speed beyond a run fades in the air, while steering that way.
    air_drag: f32 = 70.0, Number(Acceleration);
    /// The part of a platform's speed that a jump keeps with no steering.
    lift_keep: f32 = 1.0, Number(Fraction);
    /// The pull downward.
    gravity: f32 = 480.0, Number(Acceleration);
    /// The fastest fall.
    max_fall: f32 = 150.0, Number(Speed);
    /// The speed at take-off.
    jump_speed: f32 = 128.0, Number(Speed);
    /// How many more jumps can be made before landing.
    air_jumps: f32 = 0.0, Number(Count);
    /// Gravity's factor while rising with jump let go. 1 makes every jump a full one.
    release_gravity: f32 = 3.0, Number(Factor);
    /// Gravity's factor at the top of a held jump.
    apex_gravity: f32 = 0.5, Number(Factor);
    /// The top of a jump is where the vertical speed is below this.
    apex_speed: f32 = 22.0, Number(Speed);
    /// How long after leaving a ledge or a wall a jump still works.
    coyote_time: f32 = 0.1, Number(Seconds);
    /// How long before landing a jump may be pressed.
    jump_buffer: f32 = 0.12, Number(Seconds);
    /// How far the player is nudged round a corner that would stop a jump or a dash.
    corner_correction: f32 = 2.0, Number(Reach);
    /// Whether the player slides down walls and jumps off them.
    wall_jump: bool = true, Flag;
    /// The fastest fall while pressing against a wall.
    wall_slide_speed: f32 = 26.0, Number(Speed);
    /// The speed away from the wall in a wall jump.
    wall_jump_speed: f32 = 60.0, Number(Speed);
    /// How long a wall jump cannot be steered.
    wall_jump_time: f32 = 0.25, Number(Seconds);
    /// How near a wall has to be for a wall jump.
    wall_reach: f32 = 2.0, Number(Reach);
    /// Whether the player can dash.
    dash: bool = true, Flag;
    /// The speed of a dash.
    dash_speed: f32 = 150.0, Number(Speed);
    /// How long a dash lasts.
    dash_time: f32 = 0.15, Number(Seconds);
    /// The least time from one dash to the next, unless an object gives a new one.
    dash_cooldown: f32 = 0.5, Number(Seconds);
    /// The part of its speed that is left when a dash ends.
    dash_keep: f32 = 0.45, Number(Fraction);
    /// Whether Down drops through a one-way platform.
    drop_through: bool = true, Flag;
    /// The speed on a ladder.
    climb_speed: f32 = 36.0, Number(Speed);
    /// The speed of swimming, in any direction.
    swim_speed: f32 = 44.0, Number(Speed);
    /// How fast a player who does nothing sinks.
    sink_speed: f32 = 20.0, Number(Speed);
    /// How far a swimmer's middle may bob above the water, and still leap.
    leap_reach: f32 = 4.0, Number(Reach);
    /// The speed of the bounce off a walker.
    stomp_speed: f32 = 150.0, Number(Speed);
    /// The speed at which a crate is pushed.
    push_speed: f32 = 30.0, Number(Speed);
    /// The part of its speed that a ball keeps in a bounce. A crate keeps a third as much.
    bounce: f32 = 0.6, Number(Fraction);
    /// False gives the player the textbook resolver, which snags and tunnels.
    resolver_guards: bool = true, Flag;
    /// The time from a death to the next try.
    respawn_time: f32 = 0.4, Number(Seconds);
    /// Whether hazards are harmless and pits throw the player back.
    invincible: bool = false, Flag;
}

impl Tuning {
    /// A vertical speed after a tick in a wind, which is stronger than gravity until it is as fast.
    pub fn blown(&self, speed: f32, wind: f32) -> f32 {
        let is_slower = (wind - speed) * wind > 0.0;
        if is_slower { approach(speed, wind, self.gravity + WIND_PULL) } else { speed }
    }

    /// Turns off the features that the oldest runs were played without, and so do not record.
    pub fn legacy_defaults(self) -> Self {
        Self { lift_keep: 0.0, leap_reach: 0.0, ..self }
    }

    /// The [`entries`](Self::entries) that differ from the defaults.
    pub fn changed_entries(self) -> impl Iterator<Item = (&'static str, String)> {
        let pairs = self.entries().zip(Self::default().entries());
        pairs.filter(|(own, default)| own != default).map(|pair| pair.0)
    }

    /// Every key with its value as TOML writes it.
    pub fn entries(mut self) -> impl Iterator<Item = (&'static str, String)> {
        Self::KEYS.iter().filter_map(move |&key| {
            let value = match self.slot(key)? {
                Slot::Number(number, _) => number.to_string(),
                Slot::Size(size) => format!("[{}, {}]", size.x, size.y),
                Slot::Flag(on) => on.to_string(),
            };
            Some((key, value))
        })
    }
}
