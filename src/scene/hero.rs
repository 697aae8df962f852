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
    small: &'static str,
    /// The lower ten rows of the large figure. Its head is always the same.
    large: &'static str,
}

const HEAD: &str = "...######... ..########.. ..####.##.#. ..####.##.#. ..#########. ...#######..";

const IDLE: Pose = Pose {
    small: ".####. .##.#. .####. ..##.. .####. .####. .#..#. .#..#.",
    large: "....####.... ...######... ..########.. ..#.####.#.. ..#.####.#.. ....####.... ...##..##... ...##..##... ...##..##... ...###.###..",
};
const BREATH: Pose = Pose {
    small: "...... .####. .##.#. .####. ..##.. .####. .####. .#..#.",
    large: "....####.... ...######... ..########.. .##.####.##. .#..####..#. ....####.... ...##..##... ...##..##... ...##..##... ...###.###..",
};
const RUN: [Pose; 4] = [
    Pose {
        small: ".####. .##.#. .####. ..##.. .##### #.##.. .#..#. #....#",
        large: "....####.... ..#######.#. .##.#######. .#..####.... ....#####... ...###.###.. ..###...##.. ####....##.. ##......##.. ........###.",
    },
    Pose {
        small: ".####. .##.#. .####. ..##.. .####. ..##.. .###.. ...#..",
        large: "....####.... ...######... ...#######.. ....####.... ....####.... ....#####... ..######.... ..#..##..... .....##..... .....###....",
    },
    Pose {
        small: ".####. .##.#. .####. ..##.. #####. ..##.# ##..#. ....#.",
        large: "....####.... ...######... ..#######... ..#.######.. ....######.. ....##..###. ...##....##. ...##...##.. ..##........ ..###.......",
    },
    Pose {
        small: ".####. .##.#. .####. ..##.. .####. ..##.. ..###. ..#...",
        large: "....####.... ...######... ...######... ....####.... ....#####... ....######.. ....##..##.. ....##.##... ....##...... ....###.....",
    },
];
const JUMP: Pose = Pose {
    small: ".####. .##.#. .####. ..##.# .####. #.###. .#..#. .#....",
    large: "....####..## ...########. ..######.... .##.####.... .#..######.. ....##..##.. ...##...##.. ...##..##... ..##........ ..##........",
};
const FALL: Pose = Pose {
    small: ".####. .##.#. .####. #.##.# .####. ..##.. .#..#. #...#.",
    large: "##..####..## .##########. ...######... ....####.... ....####.... ...######... ..##....##.. ..##....##.. .##......##. ............",
};
const SLIDE: Pose = Pose {
    small: ".####. .#.##. .####. ..###. .###.. ..###. ..#.#. ...##.",
    large: "....######.. ...#######.. ..######.... ..#.####.... ....######.. ....######.. .....##.##.. .....##.##.. ......###... ........##..",
};
const DASH: Pose = Pose {
    small: "...... ..#### ..##.# ..#### #####. ..##.. ####.. #.....",
    large: "....####.... .#########.. ##..#######. ...####..... ..#####..... #######..... ##..##...... ..###....... .##......... ............",
};

const CLIMB: [Pose; 2] = [
    Pose {
        small: ".####. #####. #####. #.##.. .##### .####. .#.##. .#....",
        large: "##..####.... .########... ...#######.. ....####.##. ....####..#. ...#######.. ...##...##.. ...##..###.. ...##....... ..###.......",
    },
    Pose {
        small: ".####. .##### .##### ..##.# #####. .####. .##.#. ....#.",
        large: "....####..## ...########. ..#######... .##.####.... .#..####.... ..#######... ..##...##... ..###..##... .......##... .......###..",
    },
];
const SWIM: [Pose; 2] = [
    Pose {
        small: ".####. .##.#. .####. ..#### .###.. .##... ##.... #.#...",
        large: "....####.... ...######### ...#####.... ..#####..... .#####...... .#####...... ##..##...... #..##....... ...#........ ............",
    },
    Pose {
        small: ".####. .##.#. .####. ..##.. #####. .##... .##... #.....",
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
        if size.y * pen.zoom < 14.0 {
            return pen.art(self.small, rect, facing < 0.0, ink);
        }
        let neck = rect.min.y + (size.y * 6.0 / 16.0 * pen.zoom).round() / pen.zoom;
        pen.art(HEAD, Rect { max: vec2(rect.max.x, neck), ..rect }, facing < 0.0, ink);
        pen.art(self.large, Rect { min: vec2(rect.min.x, neck), ..rect }, facing < 0.0, ink);
    }
}
