//! A level that can be seen only near the player and near lamps.

use super::palette::PICKUP;
use crate::canvas::{Canvas, Ink};
use crate::geom::{Circle, Vec2};
use crate::object::Behaviour;
use crate::sim::World;

/// The share of a light's radius over which it fades out.
const FADE: f32 = 0.2;

/// Erases what has been drawn, but for what is within `sight` of the player or is lit by a lamp.
pub(super) fn draw(canvas: &mut Canvas, world: &World, player: Vec2, sight: f32) {
    let (view, mut lights) = (canvas.view(), vec![Circle::new(player, sight)]);
    world.objects_near(view, |snapshot| {
        if let (Behaviour::Lamp(lamp), false) = (&snapshot.object.behaviour, snapshot.is_gone()) {
            lights.push(Circle::new(snapshot.rect.center(), lamp.radius));
        }
    });
    canvas.fill_with(view, |point| {
        let distances = lights.iter().map(|it| point.distance(it.center) / it.radius.max(1.0));
        let darkness = (distances.fold(1.0, f32::min) - (1.0 - FADE)) / FADE;
        Ink::ERASER.priority(PICKUP).halftone(darkness.clamp(0.0, 1.0))
    });
}

#[cfg(test)]
mod tests {
    use super::super::{LevelScene, RenderOptions};
    use super::*;
    use crate::level::Level;

    #[test]
    fn only_what_is_near_the_player_or_a_lamp_shows() {
        let lit = |keys: &str| {
            let floor = "#".repeat(40);
            let text = format!("map = '''\n.\n.\n @\n{floor}\n{floor}'''\n{keys}");
            let (world, mut canvas) =
                (World::new(Level::parse(text, "").unwrap()), Canvas::new(80, 5));
            LevelScene::default().draw(&mut canvas, &world, RenderOptions::default(), 1.0);
            [10, 70, 130].map(|x| (0..20).any(|y| (x..x + 8).any(|x| canvas.get(x, y).is_some())))
        };
        assert_eq!(lit(""), [true; 3]);
        assert_eq!(lit("sight = 30"), [true, false, false]);
        assert_eq!(lit("sight = 30\n[[lamp]]\nat = [134, 4]\nradius = 20"), [true, false, true]);
    }
}
