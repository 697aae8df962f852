use crate::canvas::{CELL, Canvas};
use crate::geom::{Rect, Transform, Vec2};

/// A look begins after this many ticks, and takes as many again.
const LOOK_TICKS: f32 = 15.0;
/// How far a look goes, up and down, as a share of the view's height.
const LOOK_RANGE: [f32; 2] = [0.28, 0.46];

/// A side-on camera. It stands still while its target is in a dead zone, since scrolling by one dot
/// changes nearly every cell, and it follows a jump only when that leaves the middle of the view.
///
/// It stays on whole dots and tracks the target's rounded position, so the two never jitter against
/// each other. Vertically it comes to rest on whole cells, where floors are crispest.
///
/// ```
/// use dotdash::prelude::*;
///
/// let (mut camera, mut canvas) = (Camera::default(), Canvas::new(80, 24));
/// let hero = Rect::new(500.0, 80.0, 4.0, 8.0);
/// let view = camera.follow(&canvas, hero, true, vec2(1000.0, 96.0));
/// assert_eq!(view.apply(hero.center()).x, 80.0);
/// canvas.transformed(view, |canvas| canvas.fill(hero, Color::White));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    /// The top left of the view, and the y that it is easing to. `None` before the first frame.
    state: Option<(Vec2, f32)>,
    /// Ticks since the last frame.
    pub(super) ticks: u32,
    /// A y that is to stay above the bottom of the view, if the target can stay in view too.
    pub(super) lowest: Option<f32>,
    /// For how many ticks the player has been looking down; or up, if it is negative.
    look_ticks: f32,
}

impl Camera {
    /// Moves on by a tick, and returns the transform to draw the world with. The world runs from the
    /// origin to `size`. Coming to stand on the ground brings the view to that height.
    pub fn follow(
        &mut self,
        canvas: &Canvas,
        target: Rect,
        on_ground: bool,
        size: Vec2,
    ) -> Transform {
        self.ticks += 1;
        let origin = self.origin(target, on_ground, canvas.bounds().size(), size, 1.0);
        Transform::IDENTITY.offset(-origin.round())
    }

    /// Takes in a tick of looking up or down, or with 0 of not looking.
    pub(super) fn look(&mut self, way: f32) {
        let change = (way * 2.0 * LOOK_TICKS - self.look_ticks).clamp(-1.0, 1.0);
        self.look_ticks += change;
    }

    /// The top left of a view of `size`.
    pub(super) fn origin(
        &mut self,
        body: Rect,
        on_ground: bool,
        size: Vec2,
        level: Vec2,
        zoom: f32,
    ) -> Vec2 {
        let round = |length: f32| (length * zoom + 0.5).floor() / zoom;
        let (x, head, feet) =
            (round(body.min.x) + round(body.size().x / 2.0), round(body.min.y), round(body.max.y));
        let resting = feet - size.y * 0.64;
        let (mut at, mut goal) =
            self.state.unwrap_or((Vec2::new(x - round(size.x / 2.0), f32::NAN), resting));

        at.x = at.x.max(x - round(size.x * 0.52)).min(x - round(size.x * 0.42));
        at.x = if level.x <= size.x {
            round((level.x - size.x) / 2.0 / CELL.x).floor() * CELL.x
        } else {
            at.x.min(round(level.x - size.x)).max(0.0)
        };

        if on_ground && (goal - resting).abs() > size.y * 0.14 {
            goal = resting;
        }
        goal = goal.min(head - size.y * 0.24).max(feet - size.y * 0.72);
        if let Some(lowest) = self.lowest {
            goal = goal.max((lowest - size.y).min(head - size.y * 0.15));
        }
        // The sky above the map shows only when the player goes there.
        let row = CELL.y / zoom;
        goal = (goal.max(0.0_f32.min(head - 4.0)).min(level.y - size.y) / row).round() * row;

        if at.y.is_nan() {
            at.y = goal;
        }
        for _ in 0..std::mem::take(&mut self.ticks).min(60) {
            at.y += round(((goal - at.y).abs() / 6.0).max(1.0 / zoom))
                .min((goal - at.y).abs())
                .copysign(goal - at.y);
        }
        at.y = at.y.max(goal - round(size.y / 4.0)).min(goal + round(size.y / 4.0));
        self.state = Some((at, goal));

        let share = (self.look_ticks.abs() / LOOK_TICKS - 1.0).max(0.0);
        let room = match self.look_ticks < 0.0 {
            true => -(LOOK_RANGE[0] * size.y).min(at.y + size.y - feet).min(at.y).max(0.0),
            false => (LOOK_RANGE[1] * size.y)
                .min(head - 2.0 * row - at.y)
                .min(level.y - size.y - at.y)
                .max(0.0),
        };
        at + Vec2::Y * round(share * (room / row).trunc() * row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::vec2;

    #[test]
    fn a_long_look_moves_the_view_and_a_short_one_does_not() {
        let after = |way, ticks| {
            let mut camera = Camera::default();
            (0..ticks).for_each(|_| camera.look(way));
            camera
                .origin(
                    Rect::new(0.0, 200.0, 4.0, 8.0),
                    true,
                    vec2(160.0, 92.0),
                    Vec2::splat(900.0),
                    1.0,
                )
                .y
        };
        let shifts = [(1.0, 12), (1.0, 60), (-1.0, 60)]
            .map(|(way, ticks)| after(way, ticks) - after(0.0, 0));
        assert_eq!(shifts, [0.0, 40.0, -24.0]);
    }

    #[test]
    fn it_rests_in_the_dead_zone_and_then_moves_dot_for_dot() {
        let mut camera = Camera::default();
        let mut follow = |x| {
            camera.origin(
                Rect::new(x, 70.0, 4.0, 8.0),
                true,
                vec2(160.0, 88.0),
                vec2(900.0, 88.0),
                1.0,
            )
        };
        let first = follow(400.0);
        assert_eq!(follow(392.0), first);
        let on_screen = [420.0, 420.4, 420.9, 421.7].map(|x: f32| x.round() - follow(x).x);
        assert_eq!(on_screen, [on_screen[0]; 4]);
    }
}
