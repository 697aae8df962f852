//! Bouncing circles and boxes: a load for the broad phase.

use crate::geom::{Circle, Grid, Rect, Shape, Vec2, contact};

/// The fraction of the arena that the bodies cover, however many there are.
const DENSITY: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub at: Vec2,
    pub round: bool,
    /// Whether the body overlapped another in the last tick.
    pub hit: bool,
    velocity: Vec2,
}

#[derive(Debug)]
pub(crate) struct Crowd {
    pub bodies: Vec<Body>,
    pub grid: Grid,
    /// Half the width of every body.
    pub radius: f32,
    /// The pairs that were tested in the last tick, and those found to overlap.
    pub tested: usize,
    pub touching: usize,
    arena: Rect,
    pairs: Vec<(usize, usize)>,
}

impl Crowd {
    /// `random` gives numbers from 0 to 1.
    pub fn new(count: usize, arena: Rect, mut random: impl FnMut() -> f32) -> Self {
        let radius = (DENSITY * arena.size().element_product() / count.max(1) as f32).sqrt() / 2.0;
        let mut point = || Vec2::new(random(), random());
        let body = |index| Body {
            at: arena.min + point() * arena.size(),
            round: index % 2 == 0,
            hit: false,
            velocity: (point() - 0.5) * radius * 0.4,
        };
        let bodies = (0..count).map(body).collect();
        let grid = Grid::new(6.0 * radius);
        Self { bodies, grid, radius, tested: 0, touching: 0, arena, pairs: Vec::new() }
    }

    pub fn bounds(&self, body: &Body) -> Rect {
        Rect { min: body.at - self.radius, max: body.at + self.radius }
    }

    /// Advances by a tick. Bodies bounce off `paddle` too.
    pub fn step(&mut self, brute_force: bool, paddle: Circle) {
        let (arena, radius) = (self.arena.grow(-self.radius), self.radius);
        for body in &mut self.bodies {
            body.at += body.velocity;
            if paddle.intersects(Circle::new(body.at, radius)) {
                let out = (body.at - paddle.center).normalize_or(Vec2::X);
                body.at = paddle.center + out * (paddle.radius + radius);
                body.velocity -= out * 2.0 * body.velocity.dot(out).min(0.0);
            }
            let inside = arena.closest_point(body.at);
            let leaving = ((body.at - inside) * body.velocity).cmpgt(Vec2::ZERO);
            body.velocity = Vec2::select(leaving, -body.velocity, body.velocity);
            body.at = inside;
            body.hit = false;
        }

        let Self { bodies, grid, pairs, .. } = self;
        pairs.clear();
        let boxes = bodies.iter().map(|body| Rect { min: body.at - radius, max: body.at + radius });
        if brute_force {
            for (a, first) in boxes.clone().enumerate() {
                let later = boxes.clone().enumerate().skip(a + 1);
                let touching = later.filter(|&(_, second)| first.touches(second));
                pairs.extend(touching.map(|(b, _)| (a, b)));
            }
            self.tested = bodies.len() * bodies.len().saturating_sub(1) / 2;
        } else {
            grid.rebuild(boxes);
            self.tested = grid.for_each_pair(|a, b| pairs.push((a, b)));
        }
        self.touching =
            (0..self.pairs.len()).filter(|&pair| self.collide(self.pairs[pair])).count();
    }

    /// Bounces two bodies apart, if they overlap.
    fn collide(&mut self, (a, b): (usize, usize)) -> bool {
        let shape = |body: &Body| match body.round {
            true => Shape::from(Circle::new(body.at, self.radius)),
            false => self.bounds(body).into(),
        };
        let contact = contact(shape(&self.bodies[a]), shape(&self.bodies[b]));
        if contact.depth == 0.0 {
            return false;
        }
        // Equal masses trade the parts of their velocities that lie along the contact.
        let closing =
            (self.bodies[a].velocity - self.bodies[b].velocity).dot(contact.direction).max(0.0);
        for (index, direction) in [(a, -contact.direction), (b, contact.direction)] {
            let body = &mut self.bodies[index];
            body.at += direction * contact.depth / 2.0;
            body.velocity += direction * closing;
            body.hit = true;
        }
        true
    }
}
