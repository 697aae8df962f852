//! A program that was written against the first release still builds, and prints what it did then.

#[rustfmt::skip]
#[allow(clippy::all, reason = "it is kept as it was written")]
mod api;

use std::process::Command;

const MARK: &str = "<api>\n";

fn promised(output: &str) -> Vec<&str> {
    let may_change = |line: &&str| line.starts_with("wording") || line.starts_with("solver-detail");
    output.lines().filter(|line| !may_change(line)).collect()
}

#[test]
fn the_released_program_prints_what_it_did() {
    // It writes to standard output, so this test runs itself to read that.
    if std::env::var_os("PRINT_API").is_some() {
        print!("{MARK}");
        api::main();
        return print!("{MARK}");
    }
    let mut itself = Command::new(std::env::current_exe().unwrap());
    let output = itself.arg("--nocapture").env("PRINT_API", "1").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let output = String::from_utf8(output.stdout).unwrap();
    let (found, wanted) =
        (promised(output.split(MARK).nth(1).unwrap()), promised(include_str!("api.expected")));
    found.iter().zip(&wanted).for_each(|(found, wanted)| assert_eq!(found, wanted));
    assert_eq!(found.len(), wanted.len());
}
