//! Scene 4: minimum overlap, and around it tunnelling, sweeping and a sprite's two bounds.

use std::rc::Rc;

use ratatui::text::Line;

use super::exhibit::*;
use super::overlap;
use crate::canvas::{Canvas, Sprite};
use crate::geom::{Hit, Rect, Vec2, vec2};
use crate::scene::dotted_rect;
use crate::scene::palette::*;

/// A bird with wide, empty margins.
const BIRD: [&str; 12] = [
    "................",
    "................",
    "................",
    ".........###....",
    "........##.###..",
    "....#...#####...",
    "....########....",
    ".....######.....",
    "......####......",
    ".......#.#......",
    "................",
    "................",
];

pub(super) struct Boxes {
    /// Two boxes to overlap, a bullet, and a wall.
    rects: [Rect; 4],
    /// How far the bullet goes in one step.
    stride: Vec2,
    sprite: Rc<Sprite>,
    sprite_at: Vec2,
    scale: Vec2,
}

impl Boxes {
    pub fn new(sprite: Option<Rc<Sprite>>) -> Self {
        let sprite = sprite.unwrap_or_else(|| Rc::new(Sprite::from_art(&BIRD)));
        Self {
            rects: [
                Rect::new(32.0, 22.0, 24.0, 20.0),
                Rect::new(48.0, 28.0, 32.0, 24.0),
                Rect::new(4.0, 64.0, 6.0, 6.0),
                Rect::new(64.0, 60.0, 2.0, 12.0),
            ],
            stride: vec2(24.0, 0.0),
            scale: Vec2::splat((vec2(24.0, 24.0) / sprite.size()).min_element()),
            sprite,
            sprite_at: vec2(83.0, 1.0),
        }
    }

    /// The bullet after each of its steps, for as long as it is in the picture.
    fn steps(&self) -> impl Iterator<Item = Rect> {
        let steps = (0..40_u8).map(|step| self.rects[2].offset(self.stride * f32::from(step)));
        steps.take_while(|rect| rect.touches(FIELD))
    }

    fn swept(&self) -> Option<(usize, Rect, Hit)> {
        self.steps().enumerate().find_map(|(step, from)| {
            from.sweep(self.stride, self.rects[3])
                .map(|hit| (step, from.offset(self.stride * hit.t), hit))
        })
    }

    fn sweep_lesson(&self) -> Lesson {
        let (speed, wall) = (self.stride.length(), self.rects[3]);
        let discrete = match (wall.first_hit(self.steps()), self.swept()) {
            (Some(step), _) => format!("step {step} overlaps the wall."),
            (None, Some(_)) => "none overlaps the wall: it tunnels.".into(),
            (None, None) => "none overlaps the wall.".into(),
        };
        let mut lines = vec![
            working("Testing only where each step ends, ", discrete),
            "A sweep asks at what time t, counted in steps, the box first touches the wall:".into(),
        ];
        lines.push(match self.swept() {
            Some((step, stopped, hit)) if speed > 0.0 => {
                let (way, t) = (stopped.min.distance(self.rects[2].min), step as f32 + hit.t);
                working("t = way to the wall / step = ", format!("{way:.1} / {speed:.1} = {t:.2}"))
            }
            Some(_) => working("", "at once."),
            None => working("", "never, on this path."),
        });
        lines
    }

    fn sprite_lesson(&self) -> Lesson {
        let (global, opaque) = self.sprite_bounds();
        let sum = |rect: Rect| {
            let [pixels, dots] = [rect.size() / self.scale, rect.size()];
            format!("({}) · {:.3} = ({})", pair(pixels, 0), self.scale.x, pair(dots, 1))
        };
        vec![
            "A sprite's empty margin should not collide. Each size is pixels · scale:".into(),
            working("global, the whole image (dotted): ", sum(global)),
            working("opaque, the pixels that show:     ", opaque.map_or("none".into(), sum)),
        ]
    }

    fn sprite_bounds(&self) -> (Rect, Option<Rect>) {
        let Self { sprite, sprite_at, scale, .. } = self;
        (sprite.bounds(*sprite_at, *scale), sprite.opaque_bounds(*sprite_at, *scale))
    }
}

impl Exhibit for Boxes {
    fn hint(&self) -> &'static str {
        "Move A until the push flips. [ ] resize. Tab on to the bullet and the sprite."
    }

    fn lesson(&self, selected: usize) -> Lesson {
        match selected {
            0..2 => overlap::lesson(self.rects[0], self.rects[1]),
            2..5 => self.sweep_lesson(),
            _ => self.sprite_lesson(),
        }
    }

    fn handles(&self) -> Vec<(String, Vec2)> {
        let [a, b, bullet, wall] = self.rects.map(Rect::center);
        let positions = [a, b, bullet, wall, bullet + self.stride, self.sprite_bounds().0.center()];
        named(["box A", "box B", "bullet", "wall", "its step", "sprite"], positions)
    }

    fn drag(&mut self, handle: usize, by: Vec2) {
        match handle {
            0..4 => self.rects[handle] = self.rects[handle].offset(by),
            4 => self.stride += by,
            _ => self.sprite_at += by,
        }
    }

    /// An AABB cannot turn, so this resizes it.
    fn turn(&mut self, handle: usize, radians: f32) {
        match handle {
            0..4 => {
                let rect = &mut self.rects[handle];
                let size = (rect.size() + 2.0 * radians.signum()).clamp(Vec2::ONE, FIELD.max);
                *rect = Rect::from_center(rect.center(), size);
            }
            4 => self.stride = Vec2::from_angle(radians).rotate(self.stride),
            _ => {
                let scale = self.scale * (1.0 + radians);
                let size = scale * self.sprite.size();
                if (4.0..200.0).contains(&size.max_element()) {
                    self.sprite_at = self.sprite_bounds().0.center() - size / 2.0;
                    self.scale = scale;
                }
            }
        }
    }

    fn grab(&self, at: Vec2, near: Option<usize>) -> Option<usize> {
        let rect = self.rects.iter().position(|rect| rect.grow(2.0).contains(at));
        near.or(rect).or(self.sprite_bounds().0.contains(at).then_some(5))
    }

    fn draw(&self, canvas: &mut Canvas) {
        let [a, b, bullet, wall] = self.rects;
        overlap::draw(canvas, a, b);

        canvas.fill(wall, ink(TEXT, OBJECT));
        canvas.fill(bullet, ink(ORANGE, OBJECT));
        label(canvas, bullet.center(), Vec2::NEG_Y, "bullet", ORANGE);
        for step in self.steps() {
            canvas.outline(step, ink(if step.intersects(wall) { RED } else { ORANGE }, WALL));
        }
        if let Some((_, stopped, _)) = self.swept() {
            canvas.fill(stopped, ink(GREEN, PICKUP));
            label(canvas, stopped.center() - vec2(4.0, 0.0), Vec2::NEG_Y, "swept", GREEN);
        }

        let (global, opaque) = self.sprite_bounds();
        canvas.sprite(&self.sprite, self.sprite_at, self.scale, WALL);
        dotted_rect(canvas, global, ink(BLUE, FAINT));
        if let Some(opaque) = opaque {
            canvas.outline(opaque.grow(1.0 / canvas.zoom()), ink(GOLD, OBJECT));
        }
    }

    fn bounds(&self) -> Vec<Rect> {
        self.steps().map(|step| step.union(step.offset(self.stride)).grow(1.0)).collect()
    }

    fn readouts(&self) -> Vec<Line<'static>> {
        let [a, b, _, wall] = self.rects;
        let or_none = |value: Option<String>| value.unwrap_or_else(|| "none".into());
        let size = |rect: Rect| format!("{:.0} x {:.0}", rect.size().x, rect.size().y);
        let compact = |text: String| text.replace(' ', "");
        let whole = |rect: Rect| format!("{} {}", compact(pair(rect.min, 0)), compact(size(rect)));
        let swept = self.swept().map(|(step, _, hit)| step as f32 + hit.t);
        let discrete = match (wall.first_hit(self.steps()), self.swept()) {
            (Some(step), _) => format!("hits, step {step}"),
            (None, Some(_)) => "TUNNELS".into(),
            (None, None) => "misses".into(),
        };
        let (global, opaque) = self.sprite_bounds();
        let mut lines = overlap::readouts(a, b);
        lines.extend([
            Line::default(),
            heading("A fast box", ORANGE),
            readout("step", pair(self.stride, 0)),
            readout("discrete", discrete),
            readout("swept", swept.map_or("misses".into(), |t| format!("stops, t {t:.2}"))),
            readout("normal", or_none(self.swept().map(|(.., hit)| pair(hit.normal, 0)))),
            Line::default(),
            heading("Sprite bounds", GOLD),
            readout("global", whole(global)),
            readout("opaque", or_none(opaque.map(whole))),
            readout("scale", number(self.scale.x, 2)),
        ]);
        lines
    }
}
