//! Levels and runs as people save them, as they go wrong, and as earlier releases wrote them.

use crate::support::mangled;
use dotdash::level::Level;
use dotdash::replay::{Run, RunError};
use dotdash::sim::{Input, Script, World};
use proptest::prelude::*;

const LEVEL: &str = include_str!("../formats/1/level.toml");
const RUN: &str = include_str!("../formats/1/rules-2.run");

const MAP: &str = "         o\n   1   ====   2  F\n @  W         S ###\n#######  ^v  ######\n###################\n";

fn clean() -> String {
    format!(
        "name = \"Café\"\nmap = '''\n{MAP}'''\n[[platform]]\nrect = [0, 0, 8, 2]\ncolor = \"light blue\"\npath = [\"1\", \"2\"]\n[physics]\ngravity = 400.0\n"
    )
}

/// Everything that can be seen of a level when it is played.
fn behaviour(contents: &[u8]) -> String {
    let level = Level::parse(contents, "Café").unwrap_or_else(|error| panic!("{error}"));
    let (mut world, script) = (
        World::new(level.clone()),
        "right*20 right+jump*40 left*30 right+jump*99".parse::<Script>().unwrap(),
    );
    let path: Vec<_> = script.inputs().map(|input| (world.step(input), world.body())).collect();
    format!(
        "{} {:?} {:?} {:?} {path:?}",
        level.name().to_lowercase(),
        level.warnings(),
        level.bounds(),
        level.tiles_in(level.bounds()).collect::<Vec<_>>()
    )
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_level_plays_the_same_however_it_was_saved() {
    for (clean, map) in [(clean(), MAP), (MAP.into(), MAP)] {
        let variants: Vec<Vec<u8>> = vec![
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            format!("\u{feff}{clean}").into(),
            utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
            utf16(&clean, u16::to_le_bytes),
            clean.chars().map(|letter| letter as u8).collect(),
            clean.trim_end().into(),
            format!("{clean}\n  \n").into(),
            clean.replace('\n', "   \n").into(),
            clean.replace(map, &map.replace(' ', "\u{a0}")).into(),
            clean.replace(map, &map.replace(' ', ".")).into(),
            clean.to_uppercase().into(),
            clean.to_lowercase().into(),
            clean.replace("400.0", "400").replace("8, 2", "8.0, 2.0").into(),
            clean.replace("'''", "\"\"\"").into(),
        ];
        for (index, variant) in variants.iter().enumerate() {
            assert_eq!(behaviour(variant), behaviour(clean.as_bytes()), "variant {index}");
        }
    }
}

#[test]
fn an_error_names_its_place_its_cause_and_the_mend() {
    let cases = [
        ("gravity", "gravty", "14:1: unknown key `gravty`; did you mean `gravity`?"),
        ("400.0", "400,5", "14:14: a decimal comma"),
        ("400.0", "\"400\"", "14:11: `gravity` takes a number, with no quotes"),
        ("400.0", "nan", "14:11: `gravity` must be a finite number"),
        ("400.0", "1e999", "finite"),
        ("gravity = 400.0", "run_speed = 10001", "limit for that is 10,000"),
        ("gravity = 400.0", "name = 'x'", "14:1: unknown key `name` here; it belongs at the top"),
        ("gravity = 400.0", "gravity = 1\nGravity = 2", "15:1: `gravity` is given twice"),
        ("\"Café\"", "“Café”", "1:8: curly quotes"),
        ("\"light blue\"", "#64c864", "put a colour in quotes"),
        ("light blue", "grene", "11:9: unknown colour `grene`; did you mean `green`?"),
        (
            "[0, 0, 8, 2]",
            "[0, 0, -8, 2]",
            "10:15: `rect` is a size in dots, which cannot be negative",
        ),
        ("[0, 0, 8, 2]", "[70000, 0, 8, 2]", "±65,536"),
        ("\"2\"]", "\"3\"]", "12:14: the map has no marker 3"),
        ("[[platform]]", "[platform]", "with double brackets"),
        ("[[platform]]", "[[platfrom]]", "did you mean `platform`?"),
        (" @  W", "\t@  W", "5:1: a tab in the map has no fixed width; use spaces"),
        (" @  W", " @ éW", "5:4: unknown tile `é`"),
        (" @  W", " @  @", "5:5: there are two starts"),
        (" @  W", "    W", "no start"),
        ("name =", "format = 2\nfuture =", "1:10: this level is in format 2"),
        ("###\n'''", "###\n", "2:7: these quotes are never closed"),
        ("\"Café\"", "My level", "text goes in quotes"),
        ("color =", "size =", "11:1: unknown key `size` here; a box is given as `rect"),
        ("name =", "```toml\nname =", "1:1: this line is a Markdown fence"),
        ("name =", "nmae =", "did you mean `name`?"),
    ];
    for (old, new, wanted) in cases {
        let errors = Level::parse(clean().replace(old, new), "").unwrap_err().errors;
        assert!(errors.len() == 1 && errors[0].to_string().contains(wanted), "{new}: {errors:?}");
    }
    for slope in ["@/\\ F", "@ F/\\"] {
        let error = Level::parse(format!("map = \"\"\"\n{slope}\n#####\n\"\"\""), "").unwrap_err();
        assert!(
            error.errors[0].line == 2 && error.to_string().contains("between ''' quotes"),
            "{error}"
        );
    }
}

#[test]
fn all_errors_are_reported_in_one_pass_up_to_a_cap() {
    let broken = clean()
        .replace("\"Café\"", "Café")
        .replace(" W ", " ? ")
        .replace("color", "colour")
        .replace("400.0", "4,0");
    let lines = |text: String| {
        Level::parse(text, "")
            .unwrap_err()
            .errors
            .iter()
            .map(|error| error.line)
            .collect::<Vec<_>>()
    };
    assert_eq!(lines(broken), [1, 5, 11, 14]);
    assert_eq!(lines("@\n".to_owned() + &"!\n".repeat(500)).len(), 20);
}

#[test]
fn what_is_odd_but_playable_is_a_warning() {
    let warning = |text: &str| {
        Level::parse(text, "")
            .unwrap()
            .warnings()
            .iter()
            .map(|warning| warning.to_string())
            .collect::<String>()
    };
    let sign = |text| warning(&format!("map = '@1'\n[[sign]]\nat = '1'\ntext = '{text}'"));
    assert!(
        sign("{jmup}!").contains("did you mean `jump`?") && sign("{jump} {} {1, 2}").is_empty()
    );
    assert!(warning("#\n@\n#").starts_with("2:1: the start is inside a solid"));
    assert!(
        warning("map = '@'\n[[saw]]\nat = [900, 0]")
            .starts_with("2:1: this saw is outside the level")
    );
    assert!(
        warning("map = '@'\n[[saw]]\nat = [0, 0]\nspeed = 9")
            .contains("`speed` does nothing without a `path`")
    );
}

#[test]
fn each_limit_is_named_and_a_level_just_under_it_plays() {
    let map = |rows: usize| format!("@\n{}", format!("{}\n", "#".repeat(2000)).repeat(rows - 1));
    let objects = |count: usize| format!("map = '@'\n{}", "[[saw]]\nat = [0, -30]\n".repeat(count));
    let padded = |bytes: usize| format!("map = '@'\n#{}", "x".repeat(bytes - 11));
    for (under, over, limit) in [
        (map(2000), map(2001), "4,000,000"),
        (objects(10_000), objects(10_001), "10,000"),
        (padded(8 << 20), padded((8 << 20) + 1), "8 MiB"),
    ] {
        let mut world = World::new(Level::parse(under, "").unwrap());
        world.step(Input::RIGHT);
        assert_eq!(world.tick(), 1);
        assert!(Level::parse(over, "").unwrap_err().to_string().contains(limit), "{limit}");
    }
    assert!(
        Level::parse(format!("@{}", "S".repeat(10_001)), "")
            .unwrap_err()
            .to_string()
            .contains("10,000")
    );
}

#[test]
fn every_snippet_in_the_docs_loads_without_a_warning() {
    let mut count = 0;
    for page in ["README.md", "docs/levels.md", "docs/objects.md", "docs/tutorial.md"] {
        let text = std::fs::read_to_string(crate::support::in_repository(page)).unwrap();
        for snippet in text.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap())
        {
            let map = if snippet.contains("map =") {
                ""
            } else {
                "map = '''\n     1      2\n\n@\n####################\n'''\n"
            };
            let level = Level::parse(format!("{map}{snippet}"), page)
                .unwrap_or_else(|error| panic!("{snippet}{error}"));
            assert_eq!(level.warnings(), [], "{snippet}");
            if snippet.contains("hurt_inset") {
                let physics = |level| {
                    Run::record(level, Script::default())
                        .to_string()
                        .lines()
                        .filter(|line| line.starts_with("physics."))
                        .map(String::from)
                        .collect::<Vec<_>>()
                };
                let defaults = physics(Level::parse("@", "").unwrap());
                assert_eq!(
                    (physics(level), snippet.lines().count() - 1),
                    (defaults.clone(), defaults.len()),
                    "the reference lists every default"
                );
            }
            count += 1;
        }
    }
    assert!(count >= 14);
}

/// A run holds check values, so this also pins the rules: in debug and release builds, on every
/// machine, these inputs give this state.
#[test]
fn levels_and_runs_of_format_1_open_whole_and_come_out_the_same() {
    for (level, name, run) in [
        (LEVEL, "Everything", RUN),
        (include_str!("../formats/1/wired.toml"), "Wired", include_str!("../formats/1/wired.run")),
    ] {
        let (level, run) = (Level::parse(level, "").unwrap(), Run::parse(run).unwrap());
        assert_eq!((level.name(), level.warnings(), run.verify()), (name, &[][..], Ok(())));
        assert!(run.proves(level));
    }
    for round in [
        include_str!("../formats/1/slicer.run"),
        include_str!("../formats/1/slicer-rules-2.run"),
        include_str!("../formats/1/slicer-rules-3.run"),
    ] {
        assert_eq!(Run::parse(round).unwrap().verify(), Ok(()));
    }
}

/// Both meet a `W`, which under the first rules started at the end of its floor.
#[test]
fn runs_under_the_first_rules_open_whole_and_hold_until_a_mended_fault_touches_them() {
    for (name, ticks, differs) in [("level", 172, 104), ("wander", 738, 260)] {
        let path = crate::support::in_repository(&format!("tests/formats/1/{name}.run"));
        let run = Run::parse(std::fs::read(path).unwrap()).unwrap();
        assert_eq!((run.script().ticks(), run.verify().unwrap_err().tick), (ticks, differs));
    }
}

#[test]
fn a_run_under_other_rules_says_where_it_first_differs_and_keeps_its_path() {
    let (run, heavier) = (
        Run::parse(RUN).unwrap(),
        Run::parse(RUN.replace("physics.gravity = 480", "physics.gravity = 600")).unwrap(),
    );
    let difference = heavier.verify().unwrap_err();
    assert!(
        difference.tick > 0
            && difference.recorded != difference.found
            && difference.recorded == run.position(difference.tick)
    );
    assert_eq!(heavier.position(u32::MAX), run.position(u32::MAX));
}

#[test]
fn a_run_that_is_cut_short_anywhere_or_newer_is_refused() {
    for length in (0..RUN.len() - 1).step_by(7) {
        assert!(matches!(Run::parse(&RUN[..length]), Err(RunError::Damaged(_))), "{length}");
    }
    assert!(matches!(Run::parse("format = 2"), Err(RunError::Newer(2))));
}

proptest! {
    #![proptest_config(crate::support::seeded(1500))]

    #[test]
    fn any_bytes_are_a_level_that_plays_or_an_error_that_is_safe_to_print(
        bytes in prop_oneof![prop::collection::vec(any::<u8>(), 0..200), mangled(LEVEL), mangled(include_str!("../formats/1/wired.toml"))],
    ) {
        match Level::parse(&bytes, "\x1b") {
            Ok(level) => {
                prop_assert!(!level.name().contains(char::is_control));
                prop_assert!(
                    Run::record(level, "right*30 right+jump+dash*30".parse().unwrap())
                        .position(60)
                        .is_finite()
                );
            }
            Err(error) => {
                prop_assert!(!error.errors.is_empty());
                for error in error.errors {
                    let text = error.render("error", "\x07").replace('\n', "");
                    prop_assert!(!text.contains(char::is_control));
                }
            }
        }
    }

    #[test]
    fn any_text_is_a_script_that_reads_back_as_it_is_written_or_an_error(
        bytes in mangled("none*30 right+jump*4294967 drag:80:40*3 LEFT up+dash+walk*0 point:1:2 down*12"),
    ) {
        match String::from_utf8_lossy(&bytes).parse::<Script>() {
            Ok(script) => prop_assert_eq!(script.to_string().parse::<Script>().unwrap(), script),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }

    #[test]
    fn any_bytes_are_a_run_that_can_be_followed_or_an_error(
        bytes in prop_oneof![prop::collection::vec(any::<u8>(), 0..200), mangled(RUN)],
    ) {
        match Run::parse(bytes) {
            Ok(run) => prop_assert!(
                run.verify().err().is_none_or(|difference| difference.tick <= run.script().ticks())
            ),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(100))]

    #[test]
    fn a_run_reads_back_as_it_was_written(
        comment in "[^\\x00-\\x1f\\x7f]{0,20}",
        holds in prop::collection::vec((0..5_usize, 0..40_u32), 0..20),
    ) {
        let mut script = Script::default();
        holds.into_iter().for_each(|(button, ticks)| {
            script.push(
                [
                    Input::NONE,
                    Input::LEFT,
                    Input::RIGHT | Input::JUMP,
                    Input::UP | Input::DASH,
                    Input::RIGHT,
                ][button],
                ticks,
            )
        });
        let text = Run::record(
            Level::parse(format!("# {comment} ''' \"\"\" \\\n{LEVEL}"), "").unwrap(),
            script.clone(),
        )
        .to_string();
        let run = Run::parse(text.replace('\n', "\r\n")).unwrap();
        prop_assert_eq!((run.script(), run.verify(), run.to_string()), (&script, Ok(()), text));
    }
}

/// The anchor that GitHub gives each heading of a page.
fn anchors(page: &str) -> Vec<String> {
    let headings = page
        .lines()
        .filter_map(|line| line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' '));
    let is_kept = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
    headings
        .map(|text| text.to_lowercase().replace(|letter| !is_kept(letter), "").replace(' ', "-"))
        .collect()
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let docs = std::fs::read_dir(crate::support::in_repository("docs")).unwrap();
    let pages =
        docs.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "md");
    let (mut count, mut broken) = (0, Vec::new());
    for page in pages.chain(["README.md", "CHANGELOG.md"].map(crate::support::in_repository)) {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        // The pictures are not in the published package.
        let has_pictures = crate::support::in_repository("screenshots").exists();
        for link in links.filter(|link| {
            !link.starts_with("http") && (has_pictures || !link.contains("screenshots/"))
        }) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || {
                anchors(&std::fs::read_to_string(&target).unwrap()).iter().any(|it| it == anchor)
            };
            count += 1;
            if !(target.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(count > 100 && broken.is_empty(), "{broken:#?}");
}
