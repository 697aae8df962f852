//! Themes and sound, on the real binary.

use std::fs;
use std::time::Duration;

use crate::folder::Folder;
use crate::pty::{self, RIGHT, Terminal, XTERM, until};

const LEVEL: &str = "name = 'Dunes'\ntheme = 'sand.toml'\nmap = '''\n@  o   F\n########\n'''\n";

#[test]
fn a_theme_beside_a_level_is_checked_reloaded_and_carried_by_its_runs() {
    let folder = Folder::new();
    folder.write("a.toml", LEVEL);
    assert!(folder.run(&["check", "a.toml"]).err.contains("cannot read the theme sand.toml"));
    folder.write("sand.toml", "[colors]\ntop = 179");
    assert!(folder.run(&["shot", "a.toml", "--color", "256"]).out.contains("38;5;179"));
    assert_eq!(folder.run(&["check", ".", "--json"]).json().len(), 1);
    folder.run(&["solve", "a.toml", "-o", "a.run"]);
    assert!(folder.read("a.run").contains("top = 179"));

    let mut terminal = Terminal::start(&folder, &["play", "a.toml"]);
    terminal.expect("Dunes");
    folder.write("sand.toml", "[colors]\ncrsut = 179");
    terminal.expect("sand.toml:2:1: unknown key `crsut`");
    let error = &folder.run(&["check", "a.toml", "--json"]).json()[0]["errors"][0];
    assert_eq!((&error["file"], &error["line"]), (&"sand.toml".into(), &2.into()));
    folder.write("sand.toml", "like = 'cavern'");
    terminal.expect_gone("last good");
    folder.write("sand.toml", "format = 2\n[sprites]\ncoin = '''\n####\n#o##'''");
    terminal.expect("sand.toml:5:1: a sprite is drawn with");
    folder.write(
        "sand.toml",
        format!("[sprites]\ncoin = '''\n{}'''", "################\n".repeat(12)),
    );
    terminal.expect("⣿⣿⣿⣿⣿⣿⣿");
}

/// Starts a level with no music, with `player` in place of a sound server.
fn play_through(folder: &Folder, player: &str, more: &[&str], over_ssh: bool) -> Terminal {
    folder.write("a.txt", format!("@{}F\n{}", " o".repeat(12), "#".repeat(26)));
    let mut command = pty::dotdash(
        folder,
        &[&["play", "a.txt", "--keys", "latch", "--music", "off"], more].concat(),
    );
    command.env("DOTDASH_PLAYER", player);
    if over_ssh {
        command.env("SSH_TTY", "/dev/pts/9");
    }
    let mut terminal = Terminal::answering(command, XTERM, Duration::ZERO);
    terminal.expect("b bounds");
    terminal
}

#[test]
fn coins_are_heard_unless_muted_or_over_ssh() {
    for (flags, over_ssh, mute, is_heard) in [
        (&[][..], false, false, true),
        (&[], false, true, false),
        (&[], true, false, false),
        (&["--sound", "on"], true, false, true),
        (&["--sound", "off"], false, false, false),
    ] {
        let folder = Folder::new();
        let mut terminal = play_through(&folder, "tee heard", flags, over_ssh);
        if mute {
            terminal.send("m").expect("Muted");
        }
        terminal.send(RIGHT).expect("complete");
        let heard =
            || fs::read(folder.path("heard")).unwrap_or_default().iter().any(|&byte| byte != 0);
        until("the right sound", || heard() == is_heard);
    }
}

#[test]
fn a_player_that_is_missing_dies_or_stalls_holds_nothing_up() {
    for player in ["no-such-player", "head -c 100", "sleep 1000"] {
        play_through(&Folder::new(), player, &[], false).send(RIGHT).expect("12 of 12");
    }
}

/// Plays with only these scripts for players, and jumps until a sound reaches the file `heard`.
fn jump_until_heard(folder: &Folder, players: &[(&str, &str)], meanwhile: impl Fn()) {
    folder.write("a.txt", "@\n#");
    let mut command = pty::dotdash(folder, &["play", "a.txt", "--music", "off"]);
    command.env_remove("DOTDASH_PLAYER");
    command.env("PATH", folder.with_programs(players));
    let mut terminal = Terminal::spawn(command);
    terminal.expect("b bounds");
    until("a sound", || {
        meanwhile();
        terminal.send(" y");
        fs::read(folder.path("heard")).unwrap_or_default().iter().any(|&byte| byte != 0)
    });
}

#[test]
fn a_player_that_has_gone_away_is_tried_again() {
    let folder = Folder::new();
    let script = "[ -e back ] && exec cat >heard; head -c 100 >gone";
    jump_until_heard(&folder, &[("pacat", script)], || {
        if fs::read(folder.path("gone")).is_ok_and(|bytes| bytes.len() == 100) {
            folder.write("back", "");
        }
    });
}

#[test]
fn a_pw_cat_that_takes_no_raw_samples_gives_way_to_aplay() {
    jump_until_heard(
        &Folder::new(),
        &[("pw-cat", "head -c 12"), ("aplay", "exec cat >heard")],
        || {},
    );
}

#[test]
fn a_daily_round_has_its_own_best_and_a_line_to_share() {
    let folder = Folder::new();
    Terminal::start(&folder, &["slice", "--daily"])
        .expect("Score 0")
        .send(RIGHT)
        .expect("classic v3: 0 points, day 1 in a row");
    let save = folder.read("home/save.toml");
    assert!(save.contains("classic-3-20") && !save.contains("classic-3 ="), "{save}");
}

#[test]
fn no_sky_shows_between_water_and_rock_wherever_the_camera_is() {
    use dotdash::prelude::{Buffer, Widget};
    use dotdash::sim::{Input, World};

    let (rock, pools) = ("#".repeat(120), "####~~~~".repeat(15));
    let map = format!("{}@\n{rock}\n{pools}\n{rock}", "\n".repeat(20));
    let mut world = World::new(dotdash::level::Level::parse(map, "").unwrap());
    let mut view = dotdash::scene::WorldView::default();
    let mut buffer = Buffer::empty(dotdash::ratatui::layout::Rect::new(0, 0, 80, 24));
    let mut seen = std::collections::HashSet::new();
    for _ in 0..150 {
        let events = world.step(Input::RIGHT);
        view.observe(&world, &events);
        view.widget(&world).render(buffer.area, &mut buffer);
        seen.extend((0..80).map(|column| buffer[(column, 22)].bg));
    }
    assert_eq!(seen.len(), 2, "{seen:?}");
}
