//! The rules of every kind of object.
//!
//! To add a kind: give it a row in [`KINDS`], which is all that the level reader and the editor
//! need, and a [`Rule`]. The compiler then points at the rest, and at its art in `scene::objects`.

use std::f32::consts::TAU;

use super::marks::Mark;
use super::route::Route;
use super::space::{Form, Space};
use super::touch::Touch;
use super::{DT, Event, QUANTUM, World, ticks};
use crate::geom::{Circle, Ray, Rect, Segment, Shape, Triangle, Vec2, vec2};
use crate::level::object::Form::{self as Key, Color, Number, Path, Point, Switch, Text};
use crate::level::object::{Kind, Object};
use crate::level::tuning::Unit::{Degrees, Fraction, Length, Seconds, Speed};
use crate::level::{Level, TILE, Tile};

/// A kind that stays where it is, or with `moving` one that can be given a path.
macro_rules! kind {
    (moving $name:literal, $letter:expr, $($field:expr),+) => {
        kind!($name, $letter, $($field),+, ("path", Path), ("speed", Number(Speed, 20.0)),
            ("wait", Number(Seconds, 0.0)), ("loop", Switch), ("phase", Number(Fraction, 0.0)))
    };
    ($name:literal, $letter:expr, $($field:expr),+) => {
        Kind { name: $name, letter: $letter, stacks: false, fields: &[$($field),+] }
    };
}

const RECT: (&str, Key) = ("rect", Key::Rect);
const AT: (&str, Key) = ("at", Point);

#[rustfmt::skip]
pub(crate) const KINDS: &[Kind] = &[
    kind!(moving "platform", None, RECT, ("color", Color), ("one_way", Switch)),
    kind!("crumble", Some('%'), RECT, ("delay", Number(Seconds, 0.5)), ("respawn", Number(Seconds, 2.0))),
    Kind { stacks: true, ..kind!("door", Some('D'), RECT) },
    kind!("key", Some('K'), AT),
    kind!("spring", Some('S'), AT, ("speed", Number(Speed, 200.0))),
    kind!("refill", Some('*'), AT, ("respawn", Number(Seconds, 2.0))),
    kind!("sign", None, AT, ("text", Text), ("plain_text", Text)),
    kind!(moving "walker", Some('W'), AT),
    kind!(moving "saw", None, AT, ("radius", Number(Length, 5.0))),
    kind!(moving "blade", None, AT, ("radius", Number(Length, 12.0)), ("angle", Number(Degrees, 0.0)),
        ("spin", Number(Degrees, 90.0))),
    kind!(moving "mirror", None, AT, ("radius", Number(Length, 5.0))),
    kind!(moving "laser", None, AT, ("angle", Number(Degrees, 0.0)), ("spin", Number(Degrees, 0.0)),
        ("on", Number(Seconds, 1.0)), ("off", Number(Seconds, 0.0)), ("range", Number(Length, 240.0))),
    kind!(moving "sentry", None, AT, ("range", Number(Length, 64.0)), ("aim", Number(Seconds, 1.0)),
        ("shot_speed", Number(Speed, 60.0))),
];

/// What an object does. Times are in ticks, and angles in turns.
#[derive(Clone, Debug)]
pub(crate) enum Rule {
    Platform {
        one_way: bool,
    },
    /// Marked when stepped on; gone after `delay`, until the mark ends.
    Crumble {
        delay: u32,
        respawn: u32,
    },
    /// Marked once opened.
    Door,
    /// Marked once taken.
    Key,
    Spring {
        speed: f32,
    },
    /// Marked while used up.
    Refill {
        respawn: u32,
    },
    Sign {
        text: String,
        plain_text: Option<String>,
    },
    /// Marked once stomped.
    Walker,
    Saw,
    Blade {
        turning: Turning,
    },
    Mirror,
    Laser {
        turning: Turning,
        on: u32,
        off: u32,
        head_start: u32,
        range: f32,
    },
    /// Marked while taking aim.
    Sentry {
        range: f32,
        aim: u32,
        shot_speed: f32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Turning {
    start: f64,
    each_tick: f64,
}

impl Turning {
    pub fn direction(self, tick: u32) -> Vec2 {
        Vec2::from_angle((self.start + self.each_tick * f64::from(tick)).fract() as f32 * TAU)
    }
}

/// An object of a level, ready for play.
#[derive(Clone, Debug)]
pub(crate) struct Thing {
    pub kind: &'static str,
    pub rule: Rule,
    pub color: Option<[u8; 3]>,
    pub route: Option<Route>,
    /// The point that the level gives, and that the route moves.
    home: Vec2,
    /// Its box, relative to that point.
    extent: Rect,
}

impl Thing {
    pub(super) fn new(object: &Object, level: &Level) -> Self {
        let (number, time) = (|key| object.number(key), |key| ticks(object.number(key)));
        let turning = Turning {
            start: f64::from(number("angle")) / 360.0,
            each_tick: f64::from(number("spin") * DT) / 360.0,
        };
        let centred = |size: f32| Rect::from_center(Vec2::ZERO, Vec2::splat(size));
        // These stand on the bottom of the tile whose middle they are at.
        let standing =
            |width: f32, height: f32| Rect::new(-width / 2.0, TILE / 2.0 - height, width, height);
        // Boxes round outward, so that two that meet in the file leave no crack.
        let (min, max) = (
            (object.place.min / QUANTUM).floor() * QUANTUM,
            (object.place.max / QUANTUM).ceil() * QUANTUM,
        );
        let (block, round) =
            (Rect { min: Vec2::ZERO, max: max - min }, centred(2.0 * number("radius")));

        let (rule, extent) = match object.kind.name {
            "crumble" => (Rule::Crumble { delay: time("delay"), respawn: time("respawn") }, block),
            "door" => (Rule::Door, block),
            "key" => (Rule::Key, centred(6.0)),
            "spring" => (Rule::Spring { speed: number("speed") }, standing(6.0, 3.0)),
            "refill" => (Rule::Refill { respawn: time("respawn") }, centred(8.0)),
            "sign" => {
                let text = |key| object.text(key).map(str::to_owned);
                (
                    Rule::Sign {
                        text: text("text").unwrap_or_default(),
                        plain_text: text("plain_text"),
                    },
                    standing(8.0, 8.0),
                )
            }
            "walker" => (Rule::Walker, standing(6.0, 5.0)),
            "saw" => (Rule::Saw, round),
            "blade" => (Rule::Blade { turning }, round),
            "mirror" => (Rule::Mirror, round),
            "laser" => {
                let (on, off) = (time("on"), time("off"));
                let head_start = (number("phase") * (on + off) as f32) as u32;
                (Rule::Laser { turning, on, off, head_start, range: number("range") }, centred(4.0))
            }
            "sentry" => (
                Rule::Sentry {
                    range: number("range"),
                    aim: time("aim").max(2),
                    shot_speed: number("shot_speed"),
                },
                centred(6.0),
            ),
            _ => (Rule::Platform { one_way: object.switch("one_way") }, block),
        };

        let stops = match (&rule, object.path()) {
            (Rule::Walker, []) => &patrol(level, min),
            (_, path) => path,
        };
        let route = Route::new(
            stops,
            number("speed"),
            number("wait"),
            object.switch("loop"),
            number("phase"),
        );
        Self { kind: object.kind.name, rule, color: object.color(), route, home: min, extent }
    }

    #[inline]
    pub fn rect(&self, tick: u32) -> Rect {
        self.extent.offset(self.route.as_ref().map_or(self.home, |route| route.at(tick)))
    }

    /// The way that its middle travels.
    pub fn track(&self) -> impl Iterator<Item = Vec2> {
        self.route.iter().flat_map(Route::stops).map(|stop| stop + self.extent.center())
    }

    /// The outline that counts.
    pub fn shape(&self, tick: u32) -> Shape {
        let rect = self.rect(tick);
        let (center, radius) = (rect.center(), rect.size().x / 2.0);
        match self.rule {
            Rule::Saw | Rule::Mirror => Circle::new(center, radius).into(),
            Rule::Blade { turning } => {
                let tip = turning.direction(tick) * radius;
                let (heel, flare) = (center - tip * 0.3, tip.perp() * 0.3);
                Triangle::new(center + tip, heel + flare, heel - flare).into()
            }
            _ => rect.into(),
        }
    }

    /// All the room that it ever takes up.
    pub(super) fn territory(&self) -> Rect {
        let stops = self.route.iter().flat_map(Route::stops).map(|stop| self.extent.offset(stop));
        stops.fold(self.extent.offset(self.home), Rect::union).grow(QUANTUM)
    }

    /// Everywhere that it can affect the player.
    pub(super) fn reach(&self) -> Rect {
        match self.rule {
            Rule::Laser { range, .. } | Rule::Sentry { range, .. } => self.territory().grow(range),
            _ => self.territory().grow(1.0),
        }
    }

    /// How it is solid, if it is.
    #[inline]
    pub fn form(&self, mark: impl FnOnce() -> Option<Mark>, tick: u32) -> Option<Form> {
        match self.rule {
            Rule::Platform { one_way: true } => Some(Form::OneWay),
            Rule::Platform { one_way: false } => Some(Form::Block),
            Rule::Crumble { delay, .. } => {
                mark().is_none_or(|mark| tick < mark.since + delay).then_some(Form::Block)
            }
            Rule::Door => mark().is_none().then_some(Form::Block),
            _ => None,
        }
    }

    pub fn is_mover(&self) -> bool {
        self.route.is_some() && matches!(self.rule, Rule::Platform { .. })
    }

    /// Whether `body` is where it would be solid.
    pub(super) fn covers(&self, body: Rect, tick: u32) -> bool {
        self.form(|| None, tick).is_some() && self.rect(tick).intersects(body)
    }

    pub(super) fn mirror(&self, tick: u32) -> Option<Circle> {
        match self.rule {
            Rule::Mirror => Some(Circle::new(self.rect(tick).center(), self.extent.max.x)),
            _ => None,
        }
    }

    /// For a laser: its ray, its range, and the ticks until it shines, which is 0 while it does.
    pub fn light(&self, tick: u32) -> Option<(Ray, f32, u32)> {
        let Rule::Laser { turning, on, off, head_start, range } = self.rule else { return None };
        let time = tick.wrapping_add(head_start) % (on + off).max(1);
        let wait = if time < on || off == 0 { 0 } else { on + off - time };
        Some((Ray::new(self.rect(tick).center(), turning.direction(tick)), range, wait))
    }

    /// The lengths in ticks of the cycles that it goes through by itself.
    pub fn periods(&self) -> impl Iterator<Item = f64> {
        let (turning, blink) = match self.rule {
            Rule::Blade { turning } => (turning.each_tick, 0),
            Rule::Laser { turning, on, off, .. } => {
                (turning.each_tick, if off > 0 { on + off } else { 0 })
            }
            _ => (0.0, 0),
        };
        let travel = self.route.as_ref().map_or(0.0, |route| route.period() / f64::from(DT));
        [travel, turning.abs().recip(), blink.into()]
            .into_iter()
            .filter(|period| period.is_normal())
    }

    /// Does to the world what it does this tick, and says whether that hurts the player.
    pub(super) fn act(
        &self,
        id: u32,
        world: &mut World,
        touch: Touch,
        events: &mut Vec<Event>,
    ) -> bool {
        let (tick, tuning, mark) = (world.tick(), world.level().tuning, world.marks.get(id));
        let (rect, hurt_box) = (self.rect(tick), touch.shrink(tuning.hurt_inset));
        let mark_until =
            |world: &mut World, until| world.marks.add(Mark { thing: id, since: tick, until });
        let mut announce = || events.push(Event::Object { kind: self.kind, at: rect.center() });

        match (&self.rule, mark) {
            (&Rule::Crumble { delay, respawn }, None)
                if rect.grow(QUANTUM).intersects(touch.to) && touch.to.min.y < rect.max.y =>
            {
                mark_until(world, tick.saturating_add(delay + respawn));
            }
            (Rule::Door, None) if world.keys > 0 && touch.meets(rect.grow(1.0)) => {
                world.keys -= 1;
                mark_until(world, Mark::FOR_GOOD);
                announce();
            }
            (Rule::Key, None) if touch.meets(rect) => {
                world.keys += 1;
                mark_until(world, Mark::FOR_GOOD);
                announce();
            }
            (&Rule::Spring { speed }, _)
                if world.player.velocity.y > -0.8 * speed && touch.meets(rect) =>
            {
                world.player.bounce(speed, &tuning);
                mark_until(world, tick.saturating_add(SPRING_TICKS));
                announce();
            }
            (&Rule::Refill { respawn }, None) if !world.player.can_dash && touch.meets(rect) => {
                world.player.refill_dash();
                mark_until(world, tick.saturating_add(respawn));
                announce();
            }
            (Rule::Walker, None) if touch.meets(rect) => {
                if touch.to.max.y <= touch.from.max.y || touch.from.max.y > rect.center().y {
                    return hurt_box.meets(rect.grow(-0.5));
                }
                world.player.bounce(tuning.stomp_speed, &tuning);
                mark_until(world, Mark::FOR_THIS_LIFE);
                announce();
            }
            (Rule::Saw | Rule::Blade { .. }, _) => {
                return rect.touches(touch.area()) && hurt_box.meets(self.shape(tick));
            }
            (Rule::Laser { .. }, _) => {
                let mut burnt = false;
                if let Some((ray, range, 0)) = self.light(tick) {
                    world.space().beam(ray, range, |piece| burnt |= hurt_box.meets(piece));
                }
                return burnt;
            }
            (&Rule::Sentry { range, aim, shot_speed }, _) => {
                let (eye, prey) = (rect.center(), touch.to.center());
                if eye.distance(prey) > range || !world.space().can_see(eye, prey) {
                    world.marks.remove(|mark| mark.thing == id);
                } else if mark.is_some_and(|mark| tick + 1 == mark.until) {
                    let velocity = (prey - eye).normalize_or(Vec2::X) * shot_speed;
                    world.shots.push(Shot { at: eye, velocity, life: SHOT_TICKS });
                    announce();
                } else {
                    mark_until(world, tick.saturating_add(aim));
                }
            }
            _ => {}
        }
        false
    }
}

/// How long a spring is seen to be stretched.
const SPRING_TICKS: u32 = 10;
const SHOT_TICKS: u32 = 180;

/// The ends of the floor that a walker is on.
fn patrol(level: &Level, at: Vec2) -> [Vec2; 2] {
    let (column, row) = (Tile::index(at.x), Tile::index(at.y));
    let walkable = |column| {
        matches!(level.tile(column, row), Tile::Empty | Tile::Coin)
            && matches!(level.tile(column, row + 1), Tile::Solid | Tile::OneWay)
    };
    [-1, 1].map(|way| {
        let steps = (1..=64).take_while(|step| walkable(column + way * step)).count();
        at + vec2(way as f32 * (steps as f32 * TILE - 1.0).max(0.0), 0.0)
    })
}

/// What a sentry fires.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shot {
    pub at: Vec2,
    pub velocity: Vec2,
    life: u32,
}

impl Shot {
    /// Its way through this tick, unless it is spent.
    pub(super) fn fly(&mut self, space: &Space) -> Option<Segment> {
        let way = Segment::new(self.at, self.at + self.velocity * DT);
        (self.at, self.life) = (way.end, self.life.checked_sub(1)?);
        space.can_see(way.start, way.end).then_some(way)
    }
}
