//! What the Levels menu costs with many packs in the user's folder.

use std::fs;
use std::path::Path;

use crate::common::{long_level, report};
use crate::job::{Job, OURS};
use crate::program::Program;
use crate::wire::Wire;

pub fn run(home: &Path) {
    let source = home.join("twenty");
    write_pack(&source);
    Job::best(OURS, home, &["pack", "twenty", "-o", "twenty.zip"]);
    for (name, zipped) in [("folders", false), ("zips", true)] {
        let [usual, large] = [100, 1000].map(|count| {
            let own = home.join(format!("{count}-{name}"));
            for pack in (0..count).map(|number| own.join(format!("levels/{number}"))) {
                if zipped {
                    fs::create_dir_all(own.join("levels")).unwrap();
                    fs::copy(home.join("twenty.zip"), pack.with_extension("zip")).unwrap();
                } else {
                    write_pack(&pack);
                }
            }
            let mut program = Program::start(&own, &[], Wire::LOCAL);
            let pressed = program.press(b"j\r");
            (
                program.millis_until("Campaign", pressed),
                program.watch(3.0).2,
                program.peak_megabytes(),
            )
        });
        let ratio = large.0 / usual.0;
        let figure = format!(
            "opens in {:.0} ms, idles on {:.1}% of a core, {:.1} MB; ten times that, {ratio:.1}x, {:.1}% and {:.1} MB",
            usual.0,
            usual.1 * 100.0,
            usual.2,
            large.1 * 100.0,
            large.2
        );
        report(&format!("100 {name} of 20 levels"), figure, "at most 13x", ratio <= 13.0);
    }
}

fn write_pack(folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    for number in 0..20 {
        fs::write(folder.join(format!("{number}.toml")), long_level(400)).unwrap();
    }
}
