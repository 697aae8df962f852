//! What each of the eight strokes would cut, for the player to see beforehand.

use super::aim::{DIRECTIONS, Stroke, Targets};
use super::{Arrows, Fruit, FruitKind, Round};
use crate::geom::{Circle, Quadratic, Segment, Vec2};

/// A bomb is a danger if it comes this near a stroke, in dots, within so many ticks: about as long
/// as a player takes to react.
const BOMB_MARGIN: f32 = 2.0;
const BOMB_TICKS: u32 = 36;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Preview {
    /// One of [`DIRECTIONS`].
    pub arrows: Vec2,
    pub path: Segment,
    pub target: Option<Fruit>,
    pub is_critical: bool,
    pub is_near_bomb: bool,
}

impl Round {
    /// The strokes as they would go if they began in the next tick. There are none while the blade
    /// is moving or has to wait.
    pub fn previews(&self) -> Vec<Preview> {
        let is_at_rest = !self.blade.is_cutting && !self.blade.is_drag_spent();
        if self.rules.arrows != Arrows::Aimed
            || self.over
            || !is_at_rest
            || !self.stamina.is_ready()
        {
            return Vec::new();
        }
        let start = self.blade.path.end;
        let Targets { fruits: now, dt } = Targets::of(&self.fruits, &self.finale, self.fruit_dt());
        let mut fruits = now.to_vec();
        fruits.iter_mut().for_each(|fruit| fruit.advance(dt));
        let preview = |arrows| {
            let stroke = Stroke::aim(start, arrows, Targets { fruits: &fruits, dt });
            let path = Segment::new(start, stroke.end);
            let target = stroke.target.map(|index| now[index]);
            let is_critical = target.is_some_and(|fruit| self.would_be_critical(stroke, fruit, dt));
            let is_near_bomb = now.iter().any(|fruit| is_bomb_near(fruit, path, dt));
            Preview { arrows, path, target, is_critical, is_near_bomb }
        };
        DIRECTIONS.map(preview).into()
    }

    fn would_be_critical(&self, stroke: Stroke, mut fruit: Fruit, dt: f32) -> bool {
        let paths = (0..).map_while(|tick| stroke.position(tick).zip(stroke.position(tick + 1)));
        let mut relative = paths.map(|(from, to)| {
            fruit.advance(dt);
            (fruit, fruit.relative(Segment::new(from, to)))
        });
        let cut = relative.find(|(fruit, along)| fruit.segment_circle(*along).touches());
        cut.is_some_and(|(fruit, along)| self.is_critical(&fruit, along))
    }
}

fn is_bomb_near(fruit: &Fruit, path: Segment, dt: f32) -> bool {
    let is_near = |tick: u32| {
        let center = fruit.position_after(tick as f32 * dt);
        Quadratic::segment(path, Circle::new(center, fruit.kind.radius() + BOMB_MARGIN)).touches()
    };
    fruit.kind == FruitKind::Bomb && (0..=BOMB_TICKS).step_by(4).any(is_near)
}
