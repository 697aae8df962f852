//! Scene 3: a beam among round mirrors, and a line of sight.

use ratatui::text::Line;

use super::exhibit::*;
use crate::canvas::Canvas;
use crate::geom::{Circle, Hit, Ray, Rect, Segment, Vec2, first_hit, line_of_sight, vec2};
use crate::scene::draw_art;
use crate::scene::palette::*;

const MAX_BOUNCES: usize = 24;
const BOUNCES_LISTED: usize = 7;

pub(super) struct Lasers {
    /// The laser, its aim point, the watcher and the target.
    points: [Vec2; 4],
    mirrors: [Circle; 4],
}

impl Default for Lasers {
    fn default() -> Self {
        let mirrors = [(54.0, 14.0, 9.0), (40.0, 50.0, 9.0), (80.0, 38.0, 11.0), (74.0, 69.0, 6.0)];
        Self {
            points: [vec2(6.0, 26.0), vec2(24.0, 23.7), vec2(9.0, 70.0), vec2(100.0, 56.0)],
            mirrors: mirrors.map(|(x, y, radius)| Circle::new(vec2(x, y), radius)),
        }
    }
}

impl Lasers {
    fn aim(&self) -> Ray {
        Ray::new(self.points[0], (self.points[1] - self.points[0]).normalize_or(Vec2::X))
    }

    /// Each bounce with its mirror's index, and the outgoing ray, unless the beam is trapped.
    fn beam(&self) -> (Vec<(usize, Hit)>, Option<Ray>) {
        let (mut ray, mut hits) = (self.aim(), Vec::new());
        while let Some((mirror, hit)) = first_hit(ray, self.mirrors) {
            if hit.t == 0.0 || hits.len() == MAX_BOUNCES {
                return (hits, None);
            }
            hits.push((mirror, hit));
            ray = Ray::new(hit.point + hit.normal * 0.01, ray.direction.reflect(hit.normal));
        }
        (hits, Some(ray))
    }

    fn sight(&self) -> Segment {
        Segment::new(self.points[2], self.points[3])
    }

    fn obstacle(&self) -> Option<(usize, Hit)> {
        let sight = self.sight();
        first_hit(Ray::new(sight.start, sight.delta()), self.mirrors)
            .filter(|_| !line_of_sight(sight, self.mirrors))
    }
}

impl Exhibit for Lasers {
    fn hint(&self) -> &'static str {
        "Turn the laser: each round mirror magnifies the change. Then hide the target."
    }

    fn handles(&self) -> Vec<(String, Vec2)> {
        let mut handles = named(["laser", "its aim", "watcher", "target"], self.points);
        handles.extend((1..).zip(self.mirrors).map(|(n, it)| (format!("mirror {n}"), it.center)));
        handles
    }

    fn drag(&mut self, handle: usize, by: Vec2) {
        match handle {
            0 => self.points[..2].iter_mut().for_each(|point| *point += by),
            1..4 => self.points[handle] += by,
            _ => self.mirrors[handle - 4].center += by,
        }
    }

    fn turn(&mut self, handle: usize, radians: f32) {
        if let Some(mirror) = handle.checked_sub(4).map(|index| &mut self.mirrors[index]) {
            // Turning a circle would show nothing, so this resizes it.
            mirror.radius = (mirror.radius + radians.signum()).clamp(2.0, 30.0);
        } else {
            let [laser, aim, ..] = self.points;
            self.points[1] = Segment::new(laser, aim).rotate_about(laser, radians / 5.0).end;
        }
    }

    fn grab(&self, at: Vec2, near: Option<usize>) -> Option<usize> {
        near.or_else(|| Some(4 + self.mirrors.iter().position(|mirror| mirror.contains(at))?))
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (number, mirror) in (1..).zip(self.mirrors) {
            tint(canvas, mirror, CYAN);
            canvas.outline(mirror, ink(CYAN, OBJECT));
            canvas.text(mirror.center, &number.to_string(), CYAN);
        }
        let ((hits, last), mut from) = (self.beam(), self.points[0]);
        for (_, hit) in hits {
            canvas.line(from, hit.point, ink(RED, PICKUP));
            canvas.dotted_line(hit.point, hit.point + hit.normal * 9.0, 2.0, ink(GREY, FAINT));
            from = hit.point;
        }
        last.into_iter().for_each(|ray| canvas.line(from, ray.at(2000.0), ink(RED, PICKUP)));
        self.points[..2].iter().for_each(|&point| knob(canvas, point, RED));

        let (sight, obstacle) = (self.sight(), self.obstacle());
        let (color, status) = if obstacle.is_some() { (ORANGE, "hidden") } else { (GREEN, "seen") };
        let end = obstacle.map_or(sight.end, |(_, hit)| hit.point);
        canvas.line(sight.start, end, ink(color, WALL));
        if obstacle.is_some() {
            canvas.dotted_line(end, sight.end, 3.0, ink(DIM, TEXTURE));
        }
        let eye = ["..####..", ".#....#.", "#..##..#", "#..##..#", ".#....#.", "..####.."];
        draw_art(canvas, &eye, sight.start, Vec2::ONE, strong(color, HAZARD));
        knob(canvas, sight.end, color);
        label(canvas, sight.end, Vec2::Y, status, color);
    }

    fn bounds(&self) -> Vec<Rect> {
        self.mirrors.iter().map(|mirror| mirror.bounds()).chain([self.sight().bounds()]).collect()
    }

    fn readouts(&self) -> Vec<Line<'static>> {
        let (hits, _) = self.beam();
        let mut lines = match self.obstacle() {
            Some((mirror, hit)) => vec![
                heading("Sight is blocked", ORANGE),
                readout(&format!("mirror {}", mirror + 1), format!("at t {:.2}", hit.t)),
            ],
            None => vec![
                heading("Sight is clear", GREEN),
                readout("distance", number(self.sight().delta().length(), 1)),
            ],
        };
        let angle = number(self.aim().direction.to_angle().to_degrees(), 1);
        lines.extend([
            Line::default(),
            heading("Beam, nearest hit first", RED),
            readout("angle", angle),
            readout("bounces", hits.len().to_string()),
        ]);
        let bounce = |&(mirror, hit): &(usize, Hit)| {
            readout(&format!("mirror {}", mirror + 1), format!("after {:.1}", hit.t))
        };
        lines.extend(hits.iter().take(BOUNCES_LISTED).map(bounce));
        lines
    }
}
