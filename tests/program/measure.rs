//! `dotdash measure`, against GEOS.

use serde_json::{Value, json};

use crate::folder::Folder;
use crate::support::in_repository;

const TOLERANCE: f32 = 2e-3;

#[test]
fn measure_agrees_with_geos_on_every_pair() {
    let pairs = in_repository("tests/data/pairs.jsonl");
    let answers = Folder::new().run(&["measure", pairs.to_str().unwrap()]).json();
    assert_eq!(answers.len(), 1500);
    for (line, answer) in std::fs::read_to_string(pairs).unwrap().lines().zip(answers) {
        let numbers = |from: &serde_json::Value| {
            let crossings = from["crossings"].as_array().cloned().unwrap_or_default();
            [&from["distance"], &from["depth"]]
                .into_iter()
                .chain(&crossings)
                .map(|number| number.as_f64().unwrap())
                .collect::<Vec<_>>()
        };
        let question: serde_json::Value = serde_json::from_str(line).unwrap();
        let (wanted, found) = (numbers(&question), numbers(&answer));
        let complete = wanted.len() == found.len() || question.get("crossings").is_none();
        assert!(
            complete && wanted.iter().zip(found).all(|(a, b)| (a - b).abs() < 0.001),
            "{line}\n{answer}"
        );
    }
}

#[test]
fn measure_answers_the_lines_after_a_bad_one() {
    let folder = Folder::new();
    folder.write("q", "nonsense\n{\"a\":{\"circle\":{\"center\":[0,0],\"radius\":-1}},\"b\":{\"point\":[0,0]}}\n{\"a\":{\"point\":[0,0]},\"b\":{\"point\":[3,0]}}");
    let outcome = folder.run(&["measure", "q"]);
    assert!(
        outcome.status == 1 && outcome.json()[..2].iter().all(|line| line["error"].is_string())
    );
    assert_eq!(
        outcome.json()[2],
        json!({"distance": 3.0, "depth": 0.0, "source": [0.0, 0.0], "target": [3.0, 0.0], "direction": [1.0, 0.0]})
    );
}

#[test]
fn measure_agrees_with_geos_on_polygons() {
    let pairs = in_repository("tests/data/polygons.jsonl");
    let answers = Folder::new().run(&["measure", pairs.to_str().unwrap()]).json();
    assert_eq!(answers.len(), 400);
    for (line, answer) in std::fs::read_to_string(pairs).unwrap().lines().zip(answers) {
        let wanted: Value = serde_json::from_str(line).unwrap();
        let [distance, depth] = ["distance", "depth"]
            .map(|key| (answer[key].as_f64().unwrap() - wanted[key].as_f64().unwrap()) as f32);
        // With a concave shape the move may be longer than need be, but never shorter.
        let may_be_longer = wanted["convex"] == false && wanted["depth"].as_f64() > Some(0.0);
        let is_right = distance.abs() < TOLERANCE && depth > -TOLERANCE;
        assert!(is_right && (may_be_longer || depth < TOLERANCE), "{line}\n{answer}");
    }
}

#[test]
fn measure_says_what_is_wrong_with_a_polygon() {
    let folder = Folder::new();
    for (points, error) in [
        ("[0,0],[4,4],[4,0],[0,4]", Some("crosses itself")),
        ("[0,0],[2,2],[4,4],[4,0],[2,2],[0,4]", Some("crosses itself")),
        ("[0,0],[4,0],[0,4],[0,0],[4,0],[0,4]", Some("crosses itself")),
        ("[0,0],[4,4]", Some("at least 3")),
        ("", Some("at least 3")),
        ("[0,0],[2,0],[4,0],[4,0],[0,4],[0,0]", None),
        ("[1,1],[1,1],[1,1]", None),
    ] {
        folder.write("q", format!(r#"{{"a":{{"polygon":[{points}]}},"b":{{"point":[9,9]}}}}"#));
        let outcome = folder.run(&["measure", "q"]);
        assert_eq!(outcome.status, i32::from(error.is_some()), "{points}");
        assert!(outcome.out.contains(error.unwrap_or("distance")), "{points}: {}", outcome.out);
    }
}

#[test]
fn measure_refuses_a_pair_of_polygons_that_would_take_minutes() {
    let folder = Folder::new();
    let wedge = |points| format!(r#"{{"polygon":[[0,4],[4,0]{}]}}"#, ",[0,0]".repeat(points));
    for (points, said) in [(10, "distance"), (3000, "limit of 4,000,000")] {
        folder.write("q", format!(r#"{{"a":{},"b":{}}}"#, wedge(3000), wedge(points)));
        assert!(folder.run(&["measure", "q"]).out.contains(said), "{points}");
    }
}
