//! What both benchmarks share. Every figure here is a comparison with a peer or a target, made in
//! one run, so each is printed beside its verdict.

use std::fmt::Display;

pub fn report(what: &str, figure: impl Display, target: &str, met: bool) {
    let verdict = if target.is_empty() {
        String::new()
    } else {
        format!("[{target}: {}]", if met { "met" } else { "MISSED" })
    };
    println!("{what:<44} {figure} {verdict}");
}

/// A side-scroller of steps, pits, spikes and objects, so many tiles long.
pub fn long_level(tiles: usize) -> String {
    let stretch = [
        "                                        ",
        "                  o o                   ",
        "                 =====             o    ",
        "                                        ",
        "                                 ####   ",
        "      C   /###\\         W       #####   ",
        "##################  ^^  ####    ########",
        "############################    ########",
    ];
    let rows = stretch.map(|row| row.repeat(tiles / row.len()));
    let map = format!(
        "{}{}\n  @{}F\n{}",
        "\n".repeat(14),
        rows[..5].join("\n"),
        &rows[5][3..],
        rows[6..].join("##\n") + "##"
    );
    let saw = |index| format!("[[saw]]\npath = [[{0}, 30], [{0}, 60]]\n", index * 160 + 120);
    format!("map = '''\n{map}\n'''\n{}", (0..tiles / 40).map(saw).collect::<String>())
}
