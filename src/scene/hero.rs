//! The player's figure.

use super::pen::Pen;
use crate::canvas::Ink;
use crate::geom::{Rect, vec2};
use crate::sim::Player;

/// Dots of ground covered in each frame of the run.
const STRIDE: f32 = 3.5;

/// One frame, facing right: 6 x 8 dots, and 12 x 16 for where there is room.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// What is below the head, which is always the same. Each row of the small one is two dots tall.
    small: &'static str,
    large: &'static str,
}

const SMALL_HEAD: &str = ".####. .##.#. .####. .####.";
const LARGE_HEAD: &str =
    "...######... ..########.. ..####.##.#. ..####.##.#. ..#########. ...#######..";

const IDLE: Pose = Pose {
    small: "..##.. .#..#.",
    large: "....####.... ...######... ..########.. ..#.####.#.. ..#.####.#.. ....####.... ...##..##... ...##..##... ...##..##... ...###.###..",
};
const BREATH: Pose = Pose {
    small: ".####. .#..#.",
    large: "....####.... ...######... ..########.. .##.####.##. .#..####..#. ....####.... ...##..##... ...##..##... ...##..##... ...###.###..",
};
const RUN: [Pose; 4] = [
    Pose {
        small: ".####. ##..##",
        large: "....####.... ..#######.#. .##.#######. .#..####.... ....#####... ...###.###.. ..###...##.. ####....##.. ##......##.. ........###.",
    },
    Pose {
        small: "..##.. .##...",
        large: "....####.... ...######... ...#######.. ....####.... ....####.... ....#####... ..######.... ..#..##..... .....##..... .....###....",
    },
    Pose {
        small: ".####. .#..#.",
        large: "....####.... ...######... ..#######... ..#.######.. ....######.. ....##..###. ...##....##. ...##...##.. ..##........ ..###.......",
    },
    Pose {
        small: "..##.. ...##.",
        large: "....####.... ...######... ...######... ....####.... ....#####... ....######.. ....##..##.. ....##.##... ....##...... ....###.....",
    },
];
const JUMP: Pose = Pose {
    small: "..###. .##...",
    large: "....####..## ...########. ..######.... .##.####.... .#..######.. ....##..##.. ...##...##.. ...##..##... ..##........ ..##........",
};
const FALL: Pose = Pose {
    small: "###### .#..#.",
    large: "##..####..## .##########. ...######... ....####.... ....####.... ...######... ..##....##.. ..##....##.. .##......##. ............",
};
const SLIDE: Pose = Pose {
    small: "..###. ...##.",
    large: "....######.. ...#######.. ..######.... ..#.####.... ....######.. ....######.. .....##.##.. .....##.##.. ......###... ........##..",
};
const DASH: Pose = Pose {
    small: ".###.. ###...",
    large: "....####.... .#########.. ##..#######. ...####..... ..#####..... #######..... ##..##...... ..###....... .##......... ............",
};

const CLIMB: [Pose; 2] = [
    Pose {
        small: "####.. .#.##.",
        large: "##..####.... .########... ...#######.. ....####.##. ....####..#. ...#######.. ...##...##.. ...##..###.. ...##....... ..###.......",
    },
    Pose {
        small: "..#### .##.#.",
        large: "....####..## ...########. ..#######... .##.####.... .#..####.... ..#######... ..##...##... ..###..##... .......##... .......###..",
    },
];
const SWIM: [Pose; 2] = [
    Pose {
        small: ".##### ##....",
        large: "....####.... ...######### ...#####.... ..#####..... .#####...... .#####...... ##..##...... #..##....... ...#........ ............",
    },
    Pose {
        small: "####.. .##...",
        large: "....####.... ..########.. .##.####.##. ...#####.... ..#####..... ..####...... .####....... .###........ ##.......... ............",
    },
];

impl Pose {
    pub fn of(player: &Player, tick: u32) -> Self {
        match player {
            Player { dashing: 1.., .. } => DASH,
            Player { sliding: true, .. } => SLIDE,
            Player { climbing: true, .. } => {
                CLIMB[(player.body.min.y / STRIDE).rem_euclid(2.0) as usize % 2]
            }
            Player { swimming: true, on_ground: false, .. } => SWIM[tick as usize / 16 % 2],
            _ => Self::moving(player.body.min.x, player.velocity, player.on_ground, tick),
        }
    }

    pub fn moving(x: f32, velocity: crate::geom::Vec2, on_ground: bool, tick: u32) -> Self {
        match on_ground {
            false if velocity.y < 15.0 => JUMP,
            false => FALL,
            // The frame goes by place, not time, so the feet keep pace with the ground.
            true if velocity.x.abs() > 3.0 => {
                RUN[(x * velocity.x.signum() / STRIDE).rem_euclid(4.0) as usize % 4]
            }
            true if tick % 100 >= 80 => BREATH,
            true => IDLE,
        }
    }

    pub fn draw(self, pen: &mut Pen, body: Rect, facing: f32, ink: Ink) {
        // Arms and stride reach a little outside a slim body.
        let size = body.size();
        let reach = vec2(((size.y * 0.75 - size.x) / 2.0).max(0.0).round(), 0.0);
        let rect = Rect { min: body.min - reach, max: body.max + reach };
        let (head, rest, share) = match size.y * pen.zoom {
            ..14.0 => (SMALL_HEAD, self.small, 0.5),
            _ => (LARGE_HEAD, self.large, 6.0 / 16.0),
        };
        // Block elements are two dots tall, and between them the figure would fall apart.
        let off_grid = (pen.to_dots(rect.max).y + 0.5).floor().rem_euclid(2.0) / pen.zoom;
        let rect = rect.offset(vec2(0.0, if pen.look.solid { -off_grid } else { 0.0 }));
        let neck = rect.min.y + (size.y * share * pen.zoom).round() / pen.zoom;
        pen.art(head, Rect { max: vec2(rect.max.x, neck), ..rect }, facing < 0.0, ink);
        pen.art(rest, Rect { min: vec2(rect.min.x, neck), ..rect }, facing < 0.0, ink);
    }
}
