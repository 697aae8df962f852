use super::prelude::*;
use crate::object::kinds::chaser::Chaser;

const ASLEEP: &str = "#......# ##.##.## .######. .#.##.#. .######. ..####.. ..#..#.. ........";
const AWAKE: [&str; 2] = [
    "#......# ##.##.## ######## ###.##.# ######## .###.#.# .######. #.#.#.#.",
    "#......# ##.##.## ######## ###.##.# ######## .####.#. .######. .#.#.#.#",
];

impl Art for Chaser {
    fn draw(&self, pen: &mut Pen, seen: &Seen) {
        let rect = seen.rect.grow(1.0);
        if !rect.touches(pen.view()) {
            return;
        }
        let leftward = seen.world.body().center().x < rect.center().x;
        match seen.now.age() {
            Some(age) => pen.art(AWAKE[age as usize / 8 % 2], rect, leftward, DANGER),
            None => pen.art(ASLEEP, rect.offset(seen.bob()), false, ink(VIOLET, HAZARD).solid()),
        }
    }

    fn sparks(&self) -> Color {
        RED
    }

    fn draw_bounds(&self, pen: &mut Pen, now: &Moment) {
        pen.outline(now.shape(), ink(if now.is_off { DIM } else { RED }, OVERLAY));
        if now.mark.is_none() {
            pen.outline(Circle::new(now.rect.center(), self.range), ink(ORANGE, FAINT));
        }
    }
}
