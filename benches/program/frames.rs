//! What real frames cost: a level of each world as its proof plays it, and the slicer.

use std::path::Path;

use crate::common::report;
use crate::program::Program;
use crate::wire::Wire;

const LEVELS: [&str; 4] =
    ["1-1-first-steps", "2-6-the-deep-vault", "3-6-last-shift", "4-1-still-waters"];
const SECONDS: usize = 6;

pub fn run(home: &Path) {
    for scene in LEVELS.into_iter().chain(["slicer"]) {
        let proof = format!("{}/levels/{scene}.run", env!("CARGO_MANIFEST_DIR"));
        let (arguments, keys): (&[&str], &[u8]) = match scene {
            "slicer" => (&["slice", "--mode", "zen", "--seed", "1"], b"wadw s"),
            _ => (&["replay", &proof], b""),
        };
        for (size, color) in [((80, 24), "256"), ((200, 50), "256"), ((200, 50), "truecolor")] {
            let mut program = Program::start(home, arguments, Wire { size, color, ..Wire::LOCAL });
            let (mut rate, mut bytes, mut share) = (0.0, 0.0, 0.0);
            for beat in 0..4 * SECONDS {
                keys.get(beat % 6).inspect(|&&key| _ = program.press(&[key]));
                let seen = program.watch(0.25);
                (rate, bytes, share) = (rate + seen.0, bytes + seen.1, share + seen.2);
            }
            let share = share / (4 * SECONDS) as f64;
            report(
                &format!("{scene}, {}x{}, {color}", size.0, size.1),
                format!("{:.0} µs and {:.0} bytes a frame", share / 60.0 * 1e6, bytes / rate),
                "under a tenth of a core",
                share < 0.1,
            );
        }
    }
}
