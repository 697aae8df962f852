//! A circle among solids.

use super::solid::{Solid, Solids, Surface};
use crate::geom::{Circle, Shape, Vec2};

pub struct CircleContact {
    pub solid: Solid,
    /// The direction out of the solid.
    pub normal: Vec2,
    /// The radius or more, once the centre is inside.
    pub depth: f32,
}

/// The solid that `circle` is deepest in, having come from `before`. Taking the deepest first is what
/// keeps a ball from catching on the corners of a floor's tiles.
pub fn deepest_contact(
    solids: &impl Solids,
    circle: Circle,
    before: Vec2,
) -> Option<CircleContact> {
    let (center, mut deepest) = (circle.center, None::<CircleContact>);
    solids.for_each_in(circle.bounds(), |solid| {
        let distance = |point: &Vec2| point.distance_squared(center);
        let nearest = match solid.shape() {
            Shape::Triangle(slope) if !slope.contains(center) => {
                let points = slope.sides().map(|side| side.closest_point(center));
                points
                    .into_iter()
                    .fold(points[0], |a, b| if distance(&b) < distance(&a) { b } else { a })
            }
            _ => solid.rect.closest_point(center),
        };
        let away = center - nearest;
        let (normal, depth) = (away.normalize_or(Vec2::NEG_Y), circle.radius - away.length());
        let passes =
            solid.surface == Surface::OneWay && before.y + circle.radius * 0.75 > solid.rect.min.y;
        if !passes && depth > deepest.as_ref().map_or(0.0, |it| it.depth) {
            deepest = Some(CircleContact { solid, normal, depth });
        }
    });
    deepest
}
