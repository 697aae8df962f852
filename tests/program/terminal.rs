//! The loop and the terminal, on the real binary.

use crate::folder::Folder;
use crate::pty::{self, ESC, Terminal, until};
use dotdash::terminal::{Frame, Game, Keyboard, Status};

#[test]
fn every_way_out_restores_the_terminal() {
    let folder = Folder::new();
    for (keys, signal, status) in
        [("q", None, 0), ("\x03", None, 0), ("", Some("INT"), 130), ("", Some("TERM"), 143)]
    {
        let mut terminal = Terminal::start(&folder, &["slice"]);
        assert!(terminal.expect("Score 0").is_raw());
        terminal.send(keys);
        signal.into_iter().for_each(|name| _ = terminal.signal(name));
        assert_eq!(terminal.expect_restored().exit_status(), status);
    }
}

#[test]
fn a_panic_restores_the_terminal_before_it_is_reported() {
    struct Doomed;
    impl Game for Doomed {
        fn tick(&mut self, _: &Keyboard) {
            panic!("the last words");
        }
        fn draw(&mut self, _: &mut ratatui::buffer::Buffer, _: &Frame) {}
        fn status(&self) -> Status {
            Status::Running
        }
    }
    // The game has no way to panic, so this test runs itself on the terminal as one that does.
    if std::env::var_os("DOOMED").is_some() {
        dotdash::terminal::run(&mut Doomed).unwrap();
    }
    let (folder, this) = (Folder::new(), std::env::current_exe().unwrap());
    let mut command =
        pty::command(this.to_str().unwrap(), &folder, &["a_panic_restores", "--nocapture"]);
    command.env("DOOMED", "1");
    command.env("RUST_BACKTRACE", "0");
    Terminal::spawn(command).expect("the last words").expect_restored();
}

#[test]
fn suspending_gives_the_terminal_back_and_resuming_pauses() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &["play", "classic"]);
    terminal.expect("Classic").send("\x1a").expect_restored();
    let id = terminal.child.process_id().unwrap().to_string();
    let state = || {
        std::fs::read(format!("/proc/{id}/stat")).unwrap_or_else(|_| {
            std::process::Command::new("ps")
                .args(["-o", "pid,stat", "-p", &id])
                .output()
                .unwrap()
                .stdout
        })
    };
    until("the process to stop", || String::from_utf8_lossy(&state()).contains(" T"));
    assert!(terminal.signal("CONT").expect("Paused").is_raw());
    assert_eq!(terminal.send("q").expect_restored().exit_status(), 0);
}

#[test]
fn a_hang_up_ends_the_process_paused_or_not_and_even_with_no_signal() {
    use std::io::{Read, Write};
    for (keys, wanted, signalled) in
        [("", "Classic", true), (ESC, "Paused", true), (ESC, "Paused", false)]
    {
        let (folder, pair) =
            (Folder::new(), portable_pty::native_pty_system().openpty(pty::size(80, 24)).unwrap());
        let mut command = pty::command(
            env!("CARGO_BIN_EXE_dotdash"),
            &folder,
            &["play", "classic", "--color", "never"],
        );
        command.set_controlling_tty(signalled);
        let mut child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, mut writer, mut seen) = (
            pair.master.try_clone_reader().unwrap(),
            pair.master.take_writer().unwrap(),
            String::new(),
        );
        let mut read_until = |text: &str| {
            until(text, || {
                let mut chunk = [0; 4096];
                let count = reader.read(&mut chunk).unwrap();
                seen += &String::from_utf8_lossy(&chunk[..count]);
                seen.contains(text)
            });
        };
        read_until("Classic");
        writer.write_all(keys.as_bytes()).unwrap();
        read_until(&wanted[1..4]);
        drop((reader, writer, pair));
        until("the program to end", || child.try_wait().unwrap().is_some());
        assert_eq!(child.wait().unwrap().exit_code(), 129);
    }
}

#[test]
fn any_size_is_survived_and_one_too_small_pauses_and_says_so() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &["play", "classic"]);
    terminal.expect("Classic").resize(0, 0).resize(1, 1).resize(39, 10).expect("needs 40x11");
    terminal
        .resize(1000, 500)
        .expect("Paused")
        .resize(80, 23)
        .send(ESC)
        .expect_gone("Paused")
        .expect("Classic");
    assert_eq!(terminal.send("q").exit_status(), 0);
}

#[test]
fn a_release_switches_the_scheme_and_does_not_toggle_pause_again() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &["play", "classic"]);
    terminal.expect("↓ stop").send("\x1b[27u\x1b[27;1:2u\x1b[27;1:3u").expect("Paused");
    terminal
        .send("\x1b[B\x1b[1;1:3B")
        .expect("▸ Restart")
        .send("\x1b[13u\x1b[13;1:3u")
        .expect("Space jump")
        .expect_gone("stop");
    terminal.send("\x1b[47:63;2u").expect("--keys releases");
}

#[test]
fn half_an_escape_sequence_and_a_burst_of_input_stall_nothing() {
    let folder = Folder::new();
    // No terminal would put an answer in the middle of a key.
    let mut terminal = Terminal::spawn(pty::dotdash(&folder, &["play", "1-1"]));
    let before = terminal.expect("First steps").send("\x1b[1;").bytes().len();
    until("more frames", || terminal.bytes().len() > before + 2000);
    terminal.send(&format!("1D{}q", "y".repeat(5000)));
    assert_eq!(terminal.exit_status(), 0);
}

#[test]
fn q_beside_wasd_only_pauses() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, &["play", "classic"]);
    assert_eq!(terminal.expect("Classic").send("aq").expect("Paused").send("q").exit_status(), 0);
}

#[test]
fn the_environment_decides_the_colours_and_a_dumb_terminal_gets_a_message() {
    let folder = Folder::new();
    let start = |name, value| {
        let mut command =
            pty::command(env!("CARGO_BIN_EXE_dotdash"), &folder, &["play", "classic"]);
        command.env(name, value);
        Terminal::spawn(command)
    };
    let colours = |name, value| {
        ["38;2;", "38;5;", ";40m"]
            .map(|code| start(name, value).expect("Classic").bytes().contains(code))
    };
    assert_eq!(colours("COLORTERM", "truecolor")[..2], [true, false]);
    assert_eq!(
        [colours("TERM", "tmux-256color"), colours("TERM", "linux"), colours("NO_COLOR", "1")],
        [[false, true, false], [false, false, true], [false; 3]]
    );
    assert_eq!(start("TERM", "dumb").expect("TERM is \"dumb\"").exit_status(), 1);
}

#[test]
fn while_the_terminal_takes_no_output_the_game_waits() {
    let (folder, pair) =
        (Folder::new(), portable_pty::native_pty_system().openpty(pty::size(200, 50)).unwrap());
    let arguments = ["play", "3-4", "--trace", "trace", "--color", "truecolor"];
    let mut child = pair
        .slave
        .spawn_command(pty::command(env!("CARGO_BIN_EXE_dotdash"), &folder, &arguments))
        .unwrap();
    let ticks = || folder.read("trace").lines().count();
    let mut before = 0;
    until("the game to wait", || {
        std::thread::sleep(std::time::Duration::from_millis(400));
        std::mem::replace(&mut before, ticks()) == before && before > 0
    });
    let mut reader = pair.master.try_clone_reader().unwrap();
    std::thread::spawn(move || std::io::copy(&mut reader, &mut std::io::sink()));
    until("the game to go on", || ticks() > before + 30);
    child.kill().unwrap();
}
