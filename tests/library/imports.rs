//! Imports run one way, and as the tables in `docs/architecture.md` say.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each part of a folder, and the other parts that it names.
type Graph = BTreeMap<String, BTreeSet<String>>;

/// The paths in some code, with the braces of a `use` multiplied out.
fn paths(code: &str) -> Vec<Vec<String>> {
    let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String =
        code.lines().flat_map(|line| [line.split("//").next().unwrap(), " "]).collect();
    let (mut found, mut prefixes, mut word) = (Vec::new(), vec![String::new()], String::new());
    for letter in code.chars() {
        if letter.is_alphanumeric() || "_:".contains(letter) {
            word.push(letter);
            continue;
        }
        let path = prefixes.last().unwrap().clone() + &std::mem::take(&mut word);
        match letter {
            '{' if path.ends_with("::") => prefixes.push(path.clone()),
            '}' if prefixes.len() > 1 => drop(prefixes.pop()),
            _ => {}
        }
        found.extend(path.contains("::").then(|| path.split("::").map(String::from).collect()));
    }
    found
}

/// The code of a module and of those below it, each with its path. Tests are left out.
fn files(place: &Path, module: Vec<String>) -> Vec<(Vec<String>, String)> {
    if ["tests", "manual", "main"].contains(&&*place.file_stem().unwrap().to_string_lossy()) {
        return Vec::new();
    }
    let Ok(folder) = fs::read_dir(place) else {
        let is_code = place.extension().is_some_and(|ending| ending == "rs");
        return is_code.then(|| (module, fs::read_to_string(place).unwrap())).into_iter().collect();
    };
    let below = |path: std::path::PathBuf| {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let own = (name != "mod" && name != "lib").then_some(name);
        files(&path, module.iter().cloned().chain(own).collect())
    };
    folder.flat_map(|entry| below(entry.unwrap().path())).collect()
}

fn graph(all: &[(Vec<String>, String)], folder: &[String]) -> Graph {
    let inside =
        || all.iter().filter(|file| file.0.len() > folder.len() && file.0.starts_with(folder));
    let mut graph: Graph =
        inside().map(|file| (file.0[folder.len()].clone(), BTreeSet::new())).collect();
    // What the folder's own file takes from a part stands for that part.
    let mut parts: BTreeMap<_, _> = graph.keys().map(|part| (part.clone(), part.clone())).collect();
    for path in paths(&all.iter().find(|file| file.0 == folder).unwrap().1) {
        if graph.contains_key(&path[0]) && !path[1].is_empty() {
            parts.entry(path[1].clone()).or_insert(path[0].clone());
        }
    }
    for (module, code) in inside() {
        for path in paths(code) {
            let ups = path.iter().take_while(|word| *word == "super").count();
            let whole = match path[0].as_str() {
                "crate" => path[1..].to_vec(),
                "super" => [&module[..module.len() - ups], &path[ups..]].concat(),
                _ => continue,
            };
            let part = whole.strip_prefix(folder).and_then(|rest| parts.get(rest.first()?));
            let own = &module[folder.len()];
            graph.get_mut(own).unwrap().extend(part.filter(|part| *part != own).cloned());
        }
    }
    graph
}

/// The parts that are in a circle, or lead into one.
fn tangle(mut graph: Graph) -> Graph {
    loop {
        let left: BTreeSet<_> = graph.keys().cloned().collect();
        graph.retain(|_, imports| !imports.is_disjoint(&left));
        if graph.len() == left.len() {
            return graph;
        }
    }
}

fn source() -> Vec<(Vec<String>, String)> {
    files(&crate::support::in_repository("src"), Vec::new())
}

#[test]
fn there_is_no_circle_of_imports_at_any_depth() {
    let mut all = source();
    for (folder, _) in &all {
        assert_eq!(tangle(graph(&all, folder)), Graph::new(), "in {folder:?}");
    }
    all.push((
        vec!["app".into(), "store".into(), "x".into()],
        "use super::super::{a::b, Cli};".into(),
    ));
    assert!(tangle(graph(&all, &["app".into()])).contains_key("store"), "a circle would be seen");
}

#[test]
fn the_tables_of_imports_are_true() {
    let page = fs::read_to_string(crate::support::in_repository("docs/architecture.md")).unwrap();
    for (heading, folder) in [("| Module |", vec![]), ("| Part of `app` |", vec!["app".to_owned()])]
    {
        let rows = page.lines().skip_while(|line| !line.starts_with(heading)).skip(2);
        let row = |line: &str| {
            let cells: Vec<_> = line.split('|').collect();
            let names = |cell: &str| {
                cell.split('`').skip(1).step_by(2).map(String::from).collect::<BTreeSet<_>>()
            };
            (names(cells[1]).pop_first().unwrap(), names(cells[3]))
        };
        let table: Graph = rows.take_while(|line| line.starts_with('|')).map(row).collect();
        assert_eq!(table, graph(&source(), &folder));
    }
}
