//! The warnings of `dotdash check`.

use crate::folder::Folder;
use crate::support::worlds::{edge_case, walker_floors, walker_rides};

/// What `check` warns of, a line for each.
fn warnings(contents: &str) -> String {
    let folder = Folder::new();
    folder.write("a.toml", contents);
    let verdict = folder.run(&["check", "a.toml", "--json"]).json().remove(0);
    let line =
        |it: &serde_json::Value| format!("{}:{}: {}\n", it["line"], it["column"], it["message"]);
    verdict["warnings"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn check_warns_of_a_doomed_start_or_checkpoint_and_of_a_flag_that_is_walled_off() {
    assert!(
        warnings(&edge_case("checkpoint-pit"))
            .starts_with("5:7: \"a player who comes back at this checkpoint")
    );
    assert_eq!(warnings(&edge_case("checkpoint-pit").replace("#...#", "#####")), "");
    assert!(
        warnings("@  F\n^###\n####").starts_with("1:1: \"a player who does nothing at the start")
    );
    let cell = "#########\n#   #   #\n# @ # F #\n#########";
    assert!(warnings(cell).starts_with("3:7: \"the flag at 6,2 is walled off"));
    for way_in in ["D", "$", "%"] {
        assert_eq!(warnings(&cell.replace(" # ", &format!(" {way_in} "))), "");
    }
}

#[test]
fn check_warns_of_a_walker_that_is_left_in_the_air() {
    let floor = |tiles| edge_case("walker-floor").replace("%%%%%%%", tiles);
    assert!(warnings(&floor(".......")).starts_with("2:7: \"this walker has no flat floor"));
    assert!(warnings(&floor("...D...")).starts_with("2:7: \"this walker hangs in the air"));
    let gated = floor(".......").replace('W', "1")
        + "[[switch]]\nat = [30, 14]\nsignal = 'a'\n[[platform]]\nrect = [12, 4, 28, 2]\nunless = 'a'\n\
        [[walker]]\nat = '1'\n";
    assert!(warnings(&gated).starts_with("14:1: \"this walker hangs in the air"));
    assert_eq!(warnings(&(gated + "unless = 'a'")), "");
}

#[test]
fn check_warns_of_two_signs_in_one_place() {
    let signs = |first: &str, second: &str| {
        warnings(&format!(
            "map = '''\n@12\n###\n'''\n[[sign]]\ntext = 'a'\n{first}\n[[sign]]\ntext = 'b'\n{second}"
        ))
    };
    for second in ["at = '1'", "at = [7, 2]"] {
        assert!(signs("at = '1'", second).starts_with("8:1: \"another sign is in this place"));
    }
    assert_eq!(signs("at = '1'", "at = '2'"), "");
    let in_turn = "at = '1'\nwhen = 'a'\n[[switch]]\nat = '2'\nsignal = 'a'";
    assert_eq!(signs("at = '1'\nunless = 'a'", in_turn), "");
}

#[test]
fn check_accepts_a_walker_on_crumbling_ground_or_a_platform() {
    for level in walker_floors().iter().chain(&walker_rides()) {
        assert_eq!(warnings(level), "");
    }
}

#[test]
fn a_guess_at_what_a_file_is_only_adds_to_its_first_error() {
    let folder = Folder::new();
    let said = |contents: &str| {
        folder.write("a.txt", contents);
        folder.run(&["check", "a.txt"]).err
    };
    let map = said("</   o\n@  q F\n######\n");
    assert!(map.contains("unknown tile `q`") && map.contains("a.txt:2:4") && !map.contains("XML"));
    let page = said("<html>\n</html>\n");
    assert!(page.contains("looks like an XML or HTML file") && page.matches("error:").count() == 1);
}

#[test]
fn check_warns_of_an_object_in_rock_or_below_the_map_and_markers_keep_it_safe() {
    let level =
        |rows: &str, table: &str| format!("map = '''\n{rows}@    F\n######\n######\n'''\n{table}");
    let [sign, saw] = ["[[sign]]\nat = [10, 10]\ntext = 'a'", "[[saw]]\nat = [14, 8]\nradius = 4"];
    assert_eq!(warnings(&level("\n\n", sign)), "");
    assert!(warnings(&level("\n", sign)).contains("this sign is inside rock"));
    assert!(
        warnings(&level("", &sign.replace("10]", "14]"))).contains("this sign is below the map")
    );
    assert!(warnings(&level("", saw)).contains("this saw is inside rock"));
    assert_eq!(warnings(&level("", &saw.replace("8]", "6]"))), "");

    let first =
        std::fs::read_to_string(crate::support::in_repository("levels/1-1-first-steps.toml"));
    let shorter = first.unwrap().replacen("'''\n\n\n\n", "'''\n", 1);
    assert_eq!(warnings(&shorter), "");
}

#[test]
fn a_theme_has_sprites_of_its_own_and_a_slip_in_a_name_is_caught() {
    let folder = Folder::new();
    let check = |sprite: &str, used: &str| {
        folder.write("t.toml", format!("format = 2\n[sprites]\n{sprite} = '##'"));
        folder.write(
            "a.toml",
            format!(
                "theme = 't.toml'\nmap = '''\n@ 1\n###'''\n[[decor]]\nat = '1'\nsprite = '{used}'"
            ),
        );
        let ran = folder.run(&["check", "a.toml"]);
        ran.out + &ran.err
    };
    assert!(["Statue", "walker2"].iter().all(|name| !check(name, name).contains("did you mean")));
    assert!(check("statue", "statu").contains("did you mean `statue`?"));
    assert!(check("walkr", "tree").contains("did you mean `walker`?"));
}

#[test]
fn a_figure_says_one_line_after_another() {
    let folder = Folder::new();
    folder.write("a.toml", "map = '''\n@  1\n#####'''\n[[figure]]\nat = '1'\nname = 'Owl'\ntext = \"Who?\\nPress {jump}.\"");
    let shot = |script| folder.run(&["shot", "a.toml", "--color", "never", "--input", script]).out;
    assert!(shot("none*9").contains("Owl: Who?") && shot("none*400").contains("Owl: Press Space."));
}
