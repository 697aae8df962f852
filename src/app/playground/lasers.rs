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
        let mirrors = [(54.0, 10.0, 9.0), (40.0, 46.0, 9.0), (80.0, 34.0, 11.0), (74.0, 65.0, 6.0)];
        Self {
            points: [vec2(6.0, 22.0), vec2(24.0, 19.7), vec2(9.0, 66.0), vec2(100.0, 52.0)],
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

    /// The t at which `ray` meets each mirror, and the least of them.
    fn least(&self, ray: Ray, decimals: usize) -> String {
        let text = |hit: Option<Hit>| hit.map_or("miss".into(), |hit| number(hit.t, decimals));
        let each = self.mirrors.map(|mirror| text(ray.cast(mirror))).join(", ");
        format!("min({each}) = {}", text(first_hit(ray, self.mirrors).map(|(_, hit)| hit)))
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

    fn lesson(&self, selected: usize) -> Lesson {
        if matches!(selected, 2 | 3) {
            let sight = self.sight();
            let least = self.least(Ray::new(sight.start, sight.delta()), 2);
            let outcome = match self.obstacle() {
                Some(_) => "That is before the target, so the target is hidden.",
                None => "Nothing is hit before t = 1, so the target is seen.",
            };
            return vec![
                "Sight is a ray from the watcher, at t = 0, through the target, at t = 1.".into(),
                working("It meets mirrors 1 to 4 at t = ", least),
                outcome.into(),
            ];
        }
        let (ray, d) = (self.aim(), self.aim().direction);
        let mut lines = vec![working("The nearest mirror stops the beam: ", self.least(ray, 1))];
        let Some(&(_, Hit { normal: n, .. })) = self.beam().0.first() else { return lines };
        let (twice, out) = (term(-2.0 * d.dot(n), 2), pair(d.reflect(n), 2));
        let sum = format!("({}) {twice}·({}) = ({out})", pair(d, 2), pair(n, 2));
        lines.push(
            "A bounce reverses the part of its direction d that lies along the normal n:".into(),
        );
        lines.push(working("d - 2(d·n)n = ", sum));
        lines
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
        label(canvas, self.points[1], Vec2::NEG_Y, "d", RED);
        if let Some((_, hit)) = hits.first() {
            label(canvas, hit.point + hit.normal * 7.0, hit.normal, "n", GREY);
        }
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
