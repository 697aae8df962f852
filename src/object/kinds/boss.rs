use super::prelude::*;
use crate::geom::Ray;

/// After it wakes or is hit, it neither hurts nor can be hurt for this many ticks.
const RECOVERY_TICKS: Ticks = 75;
/// Each cycle ends with a warning and then the attack, each of this many ticks.
const WARNING_TICKS: Ticks = 48;
const ATTACK_TICKS: Ticks = 36;
const SHOT_SPEED: f32 = 56.0;
/// The directions of a volley, as turns of the aim.
pub(crate) const VOLLEY: [Vec2; 3] = [Vec2::new(0.8, -0.6), Vec2::X, Vec2::new(0.8, 0.6)];
/// In dots a second: a charge, the way back from it, and the least at which a loose body hurts it.
const CHARGE_SPEED: f32 = 96.0;
const RETURN_SPEED: f32 = 24.0;
const BODY_SPEED: f32 = 50.0;
pub(crate) const BEAM_RANGE: f32 = 240.0;

/// The choices of `weak_to`.
const STOMP: usize = 0;
const DASH: usize = 1;
const ROOM: usize = 2;

const ATTACKS: [Attack; 4] = [Attack::Charge, Attack::Shots, Attack::Beam, Attack::None];

settings! {
    /// An enemy with up to three phases, each with an attack: `charge`, `shots`, `beam` or `none`. It wakes
    /// when the player comes near, and before each attack a dotted line shows its aim for 0.8 s. After a
    /// hit it blinks, and is harmless. A death heals it, unless it is beaten. For more phases, give a
    /// second boss this one's `signal` as its `when`.
    pub struct Boss {
        /// What hurts it: a stomp, a dash, or the room: a fast crate or ball, or `hurt_by`.
        weak_to: usize = choice(&["stomp", "dash", "room"]),
        /// Otherwise a ring shields it from stomps and dashes until it attacks, and again after each hit.
        always_open: bool = FLAG,
        /// It is hit each time that this signal turns on.
        hurt_by: Option<Signal> = SIGNAL_IN,
        /// 1 to 3.
        phases: f32 = number(Phases, 3.0),
        /// The hits that each phase takes.
        hits: f32 = number(Count, 1.0),
        /// The attack of the first phase.
        attack: usize = choice(&["charge", "shots", "beam", "none"]),
        /// The attack of the second.
        attack_2: usize = choice(&["shots", "beam", "none", "charge"]),
        /// The attack of the third.
        attack_3: usize = choice(&["beam", "none", "charge", "shots"]),
        /// Seconds of rest before each warning.
        rest: Ticks = seconds(1.6),
        /// It is on from the moment that the boss wakes until it is beaten, or the player dies.
        signal_1: Option<Signal> = SIGNAL_OUT,
        /// Likewise from the second phase.
        signal_2: Option<Signal> = SIGNAL_OUT,
        /// Likewise from the third.
        signal_3: Option<Signal> = SIGNAL_OUT,
        /// It turns on when the boss is beaten, and stays on.
        signal: Option<Signal> = SIGNAL_OUT,
        /// How near the player has to come to wake it.
        range: f32 = number(Length, 64.0),
        /// It shows by the bar of its health.
        name: Option<String> = TEXT => cosmetic,
        /// In dots.
        radius: f32 = number(Length, 6.0),
    }
}

pub(super) const KIND: KindInfo = KindInfo { can_have_path: true, ..Boss::INFO };

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Attack {
    Charge,
    Shots,
    Beam,
    None,
}

/// What a boss is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stance {
    Asleep,
    Recovering,
    Resting,
    /// Each with the ticks since it began.
    Warning(Attack, Ticks),
    Attacking(Attack, Ticks),
    Beaten,
}

impl Boss {
    fn hits_each(&self) -> u32 {
        (self.hits as u32).max(1)
    }

    pub fn health(&self) -> u32 {
        self.hits_each() * (self.phases as u32).max(1)
    }

    pub fn health_left(&self, snapshot: &ObjectSnapshot) -> u32 {
        self.health().saturating_sub(snapshot.state.map_or(0, |state| state.hits))
    }

    fn cycle(&self) -> Ticks {
        self.rest + WARNING_TICKS + ATTACK_TICKS
    }

    fn next_attack(&self, state: ObjectState) -> Attack {
        let phase = (state.hits / self.hits_each()).min(2) as usize;
        ATTACKS[([self.attack, self.attack_2, self.attack_3][phase] + phase) % ATTACKS.len()]
    }

    /// A boss has no target until its first warning, and forgets it at a hit.
    pub fn is_shielded(&self, snapshot: &ObjectSnapshot) -> bool {
        let has_yet_to_attack = |state: ObjectState| {
            let is_warning = matches!(self.stance(snapshot), Stance::Warning(..));
            self.next_attack(state) != Attack::None && (state.target == Vec2::ZERO || is_warning)
        };
        !self.always_open && self.weak_to != ROOM && snapshot.state.is_some_and(has_yet_to_attack)
    }

    /// Why nothing in a level with or without the dash and loose bodies can hurt it, if so.
    #[cfg(feature = "app")]
    pub fn unbeatable(&self, can_dash: bool, has_bodies: bool) -> Option<&'static str> {
        match self.weak_to {
            _ if self.hurt_by.is_some() => None,
            DASH if !can_dash => {
                Some("only a dash hurts this boss, and the physics has `dash = false`")
            }
            ROOM if !has_bodies => Some(
                "nothing in the room can hurt this boss; add a crate or a ball, or give it `hurt_by`",
            ),
            _ => None,
        }
    }

    /// The cycle runs on the object's clock, and an attack whose warning would be cut short is left out.
    pub fn stance(&self, snapshot: &ObjectSnapshot) -> Stance {
        let Some((state, age)) = snapshot.state.zip(snapshot.age()) else { return Stance::Asleep };
        let attack = self.next_attack(state);
        match (snapshot.clock as u32 % self.cycle()).checked_sub(self.rest) {
            _ if state.hits >= self.health() => Stance::Beaten,
            _ if age < RECOVERY_TICKS => Stance::Recovering,
            None => Stance::Resting,
            Some(time)
                if age < RECOVERY_TICKS + time
                    || attack == Attack::None
                    || !snapshot.is_running =>
            {
                Stance::Resting
            }
            Some(time @ ..WARNING_TICKS) => Stance::Warning(attack, time),
            Some(time) => Stance::Attacking(attack, time - WARNING_TICKS),
        }
    }

    /// From its middle toward the place where the player was when the warning began.
    pub fn aim(snapshot: &ObjectSnapshot) -> Ray {
        let (from, target) =
            (snapshot.rect.center(), snapshot.state.map_or(Vec2::ZERO, |state| state.target));
        Ray::new(from, (target - from).normalize_or(Vec2::NEG_X))
    }

    /// Whether this tick has brought it a blow. A stomp or a dash has its effect on the player.
    fn is_struck(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) -> bool {
        let (body, touches) = (cx.body(), snapshot.hits(cx.body(), 0.0, ObjectSnapshot::shape));
        let is_from_above =
            body.to.max.y > body.from.max.y && body.from.max.y <= snapshot.rect.center().y;
        match self.weak_to {
            STOMP if touches && is_from_above => cx.bounce(None),
            DASH if touches && cx.is_dashing() => drop(cx.refill_dash()),
            ROOM if cx.body_speed_at(self.shape(snapshot)) > BODY_SPEED => {}
            _ => return self.hurt_by.is_some_and(|signal| cx.has_just_turned_on(signal)),
        }
        true
    }

    /// A tick of its cycle.
    fn carry_on(
        &self,
        stance: Stance,
        snapshot: &ObjectSnapshot,
        mut state: ObjectState,
        cx: &mut dyn ObjectContext,
    ) {
        let Ray { origin, direction } = Self::aim(snapshot);
        match stance {
            Stance::Warning(_, 0) => {
                state.target = cx.body().to.center();
                cx.announce();
            }
            Stance::Attacking(Attack::Charge, _) => {
                state.offset += (state.target - origin).clamp_length_max(CHARGE_SPEED * DT)
            }
            Stance::Attacking(Attack::Shots, 0) => VOLLEY
                .into_iter()
                .for_each(|turn| cx.fire(origin, turn.rotate(direction) * SHOT_SPEED)),
            Stance::Attacking(Attack::Beam, _)
                if cx.beam(Self::aim(snapshot), BEAM_RANGE, 0.0).hits(cx.hurt_box()) =>
            {
                cx.hurt()
            }
            Stance::Recovering | Stance::Resting => {
                state.offset -= state.offset.clamp_length_max(RETURN_SPEED * DT)
            }
            _ => {}
        }
        cx.replace_state(state);
        self.send_phase_signals(state, cx);
    }

    fn send_phase_signals(&self, state: ObjectState, cx: &mut dyn ObjectContext) {
        let begun = [self.signal_1, self.signal_2, self.signal_3]
            .into_iter()
            .take((state.hits / self.hits_each()) as usize + 1);
        begun.flatten().for_each(|signal| _ = cx.send_signal(signal, Some(1)));
    }
}

impl Rules for Boss {
    fn extent(&self, _size: Vec2) -> Rect {
        centered_extent(2.0 * self.radius)
    }

    fn path_role(&self) -> PathRole {
        PathRole::Hazard
    }

    fn act(&self, snapshot: &ObjectSnapshot, cx: &mut dyn ObjectContext) {
        let (stance, awake) =
            (self.stance(snapshot), ObjectState::new(snapshot.tick, ObjectState::UNTIL_RESPAWN));
        let mut state = snapshot.state.unwrap_or(awake);
        match stance {
            // Again in each tick, since `restart_objects` may have turned it off.
            Stance::Beaten => {
                return self.signal.into_iter().for_each(|signal| _ = cx.send_signal(signal, None));
            }
            Stance::Asleep
                if cx.body().to.center().distance(snapshot.rect.center())
                    > self.range.max(self.radius + 8.0) =>
            {
                return;
            }
            Stance::Asleep => cx.announce(),
            Stance::Recovering => {}
            _ if self.is_struck(snapshot, cx) => {
                let is_by_signal = self.hurt_by.is_some_and(|signal| cx.has_just_turned_on(signal));
                if self.is_shielded(snapshot) && !is_by_signal {
                    return self.carry_on(stance, snapshot, state, cx);
                }
                if state.hits + 1 < self.health() {
                    self.send_phase_signals(state, cx);
                }
                (state.since, state.hits, state.target) =
                    (snapshot.tick, state.hits + 1, Vec2::ZERO);
                state.until =
                    if state.hits < self.health() { state.until } else { ObjectState::FOREVER };
                cx.emit_event();
                return cx.replace_state(state);
            }
            _ if snapshot.hits(cx.hurt_box(), 0.0, ObjectSnapshot::shape) => cx.hurt(),
            _ => {}
        }
        self.carry_on(stance, snapshot, state, cx);
    }

    fn shape(&self, snapshot: &ObjectSnapshot) -> Shape {
        Circle::new(snapshot.rect.center(), self.radius).into()
    }

    fn is_gone(&self, state: ObjectState, _tick: u32) -> bool {
        state.hits >= self.health()
    }

    fn moves_freely(&self) -> bool {
        true
    }

    fn cycle_periods(&self) -> [f64; 2] {
        [self.cycle().into(), 0.0]
    }
}
