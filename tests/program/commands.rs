//! The commands that need no terminal, on the real binary.

use std::io::Read;
use std::process::Stdio;

use crate::folder::Folder;
use serde_json::json;

#[test]
fn from_nothing_to_a_proved_level_and_on_to_a_stale_proof() {
    let folder = Folder::new();
    assert!(folder.run(&["new", "my.toml"]).err.contains("dotdash solve my.toml -o my.run"));
    let again = folder.run(&["new", "my.toml", "--from", "classic"]);
    assert!(
        again.status == 1
            && again.err.contains("already exists")
            && folder.read("my.toml").contains("My level")
    );
    let check = || folder.run(&["check", "my.toml", "--json"]).json().remove(0);
    assert_eq!(
        check(),
        json!({"path": "my.toml", "ok": true, "name": "My level", "goal": true, "proof": "none", "coins": 2, "proof_coins": 0, "errors": [], "warnings": []})
    );

    let solved = folder.run(&["solve", "my.toml", "-o", "my.run", "--json"]).json().remove(0);
    let trace =
        folder.run(&["trace", "my.toml", "--input", solved["script"].as_str().unwrap()]).json();
    assert_eq!(
        (&trace[trace.len() - 1]["state"], &trace[trace.len() - 1]["tick"]),
        (&json!("won"), &solved["ticks"])
    );
    assert_eq!(
        (folder.run(&["replay", "my.run", "--verify"]).status, &check()["proof"]),
        (0, &json!("verified"))
    );

    assert!(folder.run(&["check", "my.run"]).err.contains("is a run, not a level"));
    assert!(folder.run(&["replay", "my.toml"]).err.contains("is a level, not a run"));

    folder.write("my.toml", folder.read("my.toml").replace("dash = true", "run_speed = 5"));
    assert!(
        check()["proof"] == "stale"
            && check()["warnings"][0]["message"]
                .as_str()
                .unwrap()
                .contains("dotdash solve my.toml -o my.run")
    );
    assert!(
        folder.run(&["solve", "my.toml", "-o", "my.toml"]).err.contains("is read by this command")
    );
}

#[test]
fn check_reads_folders_and_reports_like_a_compiler() {
    let folder = Folder::new();
    folder.write("A.TXT", "@ F\n###");
    folder.write("b.Toml", "name = '日本'\nmap = '@'\nphysics.gravty = 4");
    let (json, text) = (folder.run(&["check", ".", "--json"]), folder.run(&["check", "b.Toml"]));
    let error =
        json!({"line": 3, "column": 9, "message": "unknown key `gravty`; did you mean `gravity`?"});
    assert_eq!(
        (json.status, &json.json()[0]["name"], &json.json()[1]["errors"]),
        (1, &json!("A"), &json!([error]))
    );
    assert!(
        text.err.contains(" --> b.Toml:3:9\n  |\n3 | physics.gravty = 4\n  |         ^"),
        "{}",
        text.err
    );
}

#[test]
fn the_solver_says_not_found_and_shows_what_it_reached() {
    let folder = Folder::new();
    folder.write("cell.txt", "#########\n#   #   #\n# @ # F #\n#########");
    let outcome = folder.run(&["solve", "cell.txt", "--json"]);
    assert_eq!((outcome.status, outcome.json()), (1, vec![json!({"solved": false})]));
    assert!(
        outcome.err.starts_with("not found")
            && outcome.err.contains("#:@:# F #")
            && !outcome.err.contains("impossible")
    );
}

#[test]
fn trace_writes_the_promised_fields() {
    let first = Folder::new().run(&["trace", "classic", "--input", "none*1"]).json().remove(0);
    assert_eq!(
        first,
        json!({"tick": 1, "x": 80.0, "y": 10.109375, "w": 10.0, "h": 15.0, "vx": 0.0, "vy": 6.666667, "on_ground": false, "state": "alive"})
    );
}

#[test]
fn shot_fills_the_size_in_every_kind_of_glyph_and_is_in_colour_only_when_asked() {
    let folder = Folder::new();
    let shot = |flags: &[&str]| {
        folder
            .run(&[&["shot", "classic", "--size", "90x25", "--input", "none*60"], flags].concat())
            .out
    };
    for (glyphs, sample) in [("braille", '⣤'), ("half", '▀'), ("ascii", '|')] {
        let picture = shot(&["--glyphs", glyphs]);
        assert!(
            picture.lines().count() == 25 && picture.lines().all(|line| line.chars().count() == 90)
        );
        assert!(
            picture.contains(sample)
                && !picture.contains(['\x1b', '\u{2800}'])
                && picture.is_ascii() == (glyphs == "ascii")
        );
    }
    assert!(
        shot(&["--color", "truecolor"]).contains("38;2;")
            && shot(&["--debug"]).contains("On Ground")
    );
}

#[test]
fn the_exit_status_tells_wrong_input_from_a_wrong_command_line() {
    let folder = Folder::new();
    let cases: [(&[&str], i32, &str); 7] = [
        (&["play", "clasic"], 1, "did you mean `classic`?"),
        (&["play", "classic"], 1, "needs a terminal"),
        (&["check", "no\x1b[2J.toml"], 1, "no such file"),
        (&["replay", "."], 1, "cannot read"),
        (&["trace", "classic", "--input", "rihgt*3"], 2, "did you mean `right`?"),
        (&["shot", "classic", "--size", "big"], 2, "80x24"),
        (&["--color", "pink"], 2, "truecolor"),
    ];
    for (arguments, status, message) in cases {
        let outcome = folder.run(arguments);
        assert!(
            outcome.status == status && outcome.err.contains(message),
            "{arguments:?}: {}",
            outcome.err
        );
        assert!(!(outcome.out + &outcome.err).contains('\x1b'));
    }
    assert!(
        folder.run(&["--help"]).out.contains("Examples:")
            && folder.run(&["completions", "bash"]).out.contains("playground")
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    let mut child = folder
        .command(&["trace", "classic", "--input", "none*999999"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_search_follows_the_levels_physics() {
    let folder = Folder::new();
    for slow in ["run_speed=5", "acceleration=4\nair_acceleration=4", "max_fall=4"] {
        folder.write(
            "a.toml",
            crate::support::worlds::edge_case("slow-run").replace("run_speed=5", slow),
        );
        assert_eq!(folder.run(&["solve", "a.toml"]).status, 0, "{slow}");
    }
}

#[test]
fn a_signs_line_never_starts_with_a_full_stop() {
    let folder = Folder::new();
    folder.write("a.toml", crate::support::worlds::edge_case("line-start"));
    let shot = folder.run(&["shot", "a.toml", "--input", "none*5", "--color", "never"]).out;
    assert!(shot.contains("あ。"), "{shot}");
}

#[test]
fn verify_says_which_rules_have_changed_since_a_run() {
    for name in ["level", "wander"] {
        let path = crate::support::in_repository(&format!("tests/formats/1/{name}.run"));
        let outcome = Folder::new().run(&["replay", path.to_str().unwrap(), "--verify"]);
        assert_eq!(outcome.status, 1);
        assert!(outcome.err.contains("older rules. Since then, a walker starts"));
    }
}
