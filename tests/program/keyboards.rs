//! Keyboards that are not a US one in kitty: other layouts, and releases that are partial, made up or
//! missing. Each plays what the real system is known to send.

use std::os::unix::net::UnixListener;

use xkeysym::Keysym;

use crate::folder::Folder;
use crate::input::{PLAY, kitty, traced, wait_ticks, with_floor};
use crate::pty::{self, ESC, RIGHT, Terminal, until};
use crate::support::x_server::{self, Server};

const RUN_SPEED: f64 = 52.0;
const RIGHT_UP: &str = "\x1b[1;1:3C";
/// AZERTY's keys in the places of `a` and `w`, as kitty sends them.
const AZERTY_Q: &str = "\x1b[113::97;;113u";
const AZERTY_Z: &str = "\x1b[122::119;;122u";

/// In a terminal with no releases, on a display with an AZERTY keyboard.
fn on_display(folder: &Folder, arguments: &[&str]) -> (Terminal, Server) {
    use x_server::{A, ESC, RIGHT, W};
    let keys = [(ESC, Keysym::Escape), (W, Keysym::z), (A, Keysym::q), (RIGHT, Keysym::Right)];
    let socket = UnixListener::bind(folder.path("x")).unwrap();
    let keymap = keys.map(|(number, symbol)| (number, [symbol; 2]));
    let server = Server::start(move || Ok(socket.accept()?.0), &keymap);
    let mut command = pty::dotdash(folder, arguments);
    command.env("DISPLAY", format!("unix:{}", folder.path("x").display()));
    let mut terminal = Terminal::spawn(command);
    until("the display to be asked", || {
        if terminal.is_raw() {
            terminal.send("y");
        }
        server.queries() > 0
    });
    (terminal, server)
}

fn speed(folder: &Folder) -> f64 {
    traced(folder, "vx").pop().unwrap_or_default()
}

/// Presses `keys`, and gives the height in tiles of the jump that follows.
fn jump(folder: &Folder, terminal: &mut Terminal, keys: &str) -> f64 {
    let before = traced(folder, "y").len();
    terminal.send(keys);
    until("a jump", || traced(folder, "vy").iter().skip(before).any(|&speed| speed < 0.0));
    wait_ticks(folder, 50);
    let heights = traced(folder, "y").split_off(before - 1);
    heights.iter().map(|y| (heights[0] - y) / 4.0).fold(0.0, f64::max)
}

fn has_died(folder: &Folder) -> bool {
    folder.read("trace").contains("dead")
}

#[test]
fn a_display_that_sees_only_arrows_follows_those_and_leaves_jumps_whole() {
    let folder = with_floor();
    let (mut terminal, server) = on_display(&folder, &PLAY);
    server.hold(&[x_server::RIGHT]);
    terminal.expect("↓ stop").send(RIGHT).expect_gone("stop");
    server.hold(&[]);
    wait_ticks(&folder, 20);
    assert_eq!(speed(&folder), 0.0);
    for _ in 0..2 {
        assert!(jump(&folder, &mut terminal, "y ") > 4.0);
        assert!(!terminal.screen().contains("stop"), "the arrows are still followed");
    }
    terminal.send("d").expect("↓ stop");
    until("a walk", || speed(&folder) == 18.0);
}

#[test]
fn the_doctor_says_that_a_display_misses_some_keys() {
    let folder = Folder::new();
    let (mut terminal, server) = on_display(&folder, &["doctor"]);
    server.hold(&[x_server::RIGHT]);
    until("the arrow to be seen", || terminal.send(RIGHT).screen().contains("X display tells"));
    server.hold(&[]);
    terminal.expect_gone("Down now  Right").send(" ").expect("not of the last key");
}

#[test]
fn one_made_up_release_that_is_read_late_changes_nothing() {
    let folder = with_floor();
    let mut terminal = Terminal::start(&folder, &PLAY);
    terminal.expect("↓ stop").send(&[RIGHT, RIGHT_UP].concat().repeat(3)).send(RIGHT);
    wait_ticks(&folder, 6);
    terminal.send(RIGHT_UP);
    assert!(jump(&folder, &mut terminal, &format!("{RIGHT}{RIGHT_UP} \x1b[32;1:3u")) > 4.0);
    assert_eq!(speed(&folder), RUN_SPEED, "the run goes on, as it does with no releases");
}

#[test]
fn a_tap_whose_promised_release_never_comes_stops_at_the_pit() {
    let folder = Folder::new();
    folder.write("floor.txt", format!("@{:40}F\n######", ""));
    let mut terminal = kitty(&folder, &PLAY);
    terminal.expect("b bounds").expect_gone("stop").send(RIGHT).expect("↓ stop");
    wait_ticks(&folder, 60);
    assert!(traced(&folder, "vx").contains(&RUN_SPEED) && !has_died(&folder));
    terminal.send(RIGHT_UP).expect_gone("stop");
}

#[test]
fn a_hold_whose_release_is_lost_stops_at_the_pit() {
    let folder = Folder::new();
    folder.write("floor.txt", format!("@{:40}F\n{}", "", "#".repeat(20)));
    let mut terminal = kitty(&folder, &PLAY);
    terminal.expect("b bounds").expect_gone("stop").send(&format!("{RIGHT}\x1b[1;1:2C"));
    wait_ticks(&folder, 180);
    assert!(traced(&folder, "x").pop() > Some(60.0) && !has_died(&folder));
}

/// A floor with the player in the middle of it.
fn with_room() -> Folder {
    let folder = Folder::new();
    folder.write("floor.txt", format!("{:200}@\n{}", "", "#".repeat(400)));
    folder
}

#[test]
fn azerty_goes_by_place_where_the_terminal_or_the_display_tells() {
    for is_kitty in [true, false] {
        let folder = with_room();
        let mut terminal =
            if is_kitty { kitty(&folder, &PLAY) } else { on_display(&folder, &PLAY).0 };
        terminal.expect("b bounds").send(if is_kitty { AZERTY_Z } else { "z" });
        terminal.send(if is_kitty { AZERTY_Q } else { "q" }).expect("q goes left");
        until("a move to the left", || traced(&folder, "vx").iter().any(|&speed| speed < 0.0));
        assert!(traced(&folder, "vy").iter().all(|&speed| speed >= 0.0), "z is up, not jump");
        terminal.send(ESC).expect("Paused").send(if is_kitty { AZERTY_Q } else { "q" });
        assert_eq!(terminal.exit_status(), 0);
    }
}

#[test]
fn a_letter_that_the_user_has_bound_wins_over_its_place() {
    let folder = with_room();
    std::fs::create_dir(folder.path("home")).unwrap();
    folder.write("home/settings.toml", "[bindings]\nleft = ['z']\n");
    let mut terminal = kitty(&folder, &PLAY);
    terminal.expect("b bounds").send(AZERTY_Z);
    until("a move to the left", || traced(&folder, "vx").iter().any(|&speed| speed < 0.0));
}

#[test]
fn where_places_are_unknown_q_after_d_goes_left_and_does_not_quit_as_the_level_ends() {
    let folder = Folder::new();
    folder.write("floor.txt", format!("F  @\n{}", "#".repeat(400)));
    let mut terminal = Terminal::start(&folder, &PLAY);
    terminal.expect("b bounds").send("d");
    wait_ticks(&folder, 130);
    until("the flag", || terminal.send("q").screen().contains("complete"));
    terminal.send("qqq?").expect("restart the level");
}

#[test]
fn in_a_french_locale_even_the_first_q_goes_left() {
    let folder = with_room();
    let mut command = pty::dotdash(&folder, &PLAY);
    command.env("LANG", "fr_FR.UTF-8");
    let mut terminal = Terminal::spawn(command);
    terminal.expect("b bounds").send("q");
    until("a walk to the left", || traced(&folder, "vx").contains(&-18.0));
}

#[test]
fn the_display_follows_a_key_that_acts_by_its_place() {
    let folder = with_room();
    let (mut terminal, server) = on_display(&folder, &PLAY);
    server.hold(&[x_server::A]);
    terminal.expect("↓ stop").send("q");
    until("a run to the left", || traced(&folder, "vx").contains(&-RUN_SPEED));
}

#[test]
fn the_editor_takes_what_altgr_and_caps_lock_type() {
    let folder = Folder::new();
    folder.write("a.toml", "name = ''\nmap = '''\n@...F\n#####\n'''\n");
    let mut terminal = kitty(&folder, &["edit", "a.toml"]);
    assert!(terminal.expect("a.toml").bytes().contains("\x1b[>31u"), "the text is asked for");
    // As Ghostty sends them on AZERTY: the key without AltGr, and then the text.
    let tiles = ["\x1b[34::51;;35u", "\x1b[233::50;;126u", "\x1b[95::56;;92u"];
    tiles.iter().for_each(|tile| _ = terminal.send(RIGHT).send(tile));
    terminal.send("\x0c").expect("par").send("\r").expect("clear");
    terminal.send("\x15\x1b[115;65;83u\x1b[233::50;65u\x1b[116:84;66;116u\x13").expect("saved");
    let text = folder.read("a.toml");
    assert!(text.contains("@#~\\F") && text.contains("SÉt"), "{text}");
}

#[test]
fn the_editor_pastes_without_ctrl_v_which_windows_terminal_keeps() {
    let folder = Folder::new();
    folder.write("a.txt", "@...F\n#####\n");
    let keys = format!("{RIGHT}o\x04{RIGHT}\x15\x13");
    Terminal::start(&folder, &["edit", "a.txt"]).expect("a.txt").send(&keys).expect("saved");
    assert!(folder.read("a.txt").starts_with("@oo"));
}
