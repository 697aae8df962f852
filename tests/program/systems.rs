//! Multiplexers, the Linux console and the conventions for colour, on the real binary.

use crate::folder::Folder;
use crate::pty::{self, Terminal};

fn with_variables(folder: &Folder, arguments: &[&str], variables: &str) -> Terminal {
    let mut command = pty::dotdash(folder, arguments);
    command.env("PATH", folder.path("bin"));
    let pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
    pairs.for_each(|(name, value)| command.env(name, value));
    Terminal::spawn(command)
}

#[test]
fn tmux_and_screen_get_only_the_characters_that_they_pass_on() {
    for (variables, tmux_says, glyphs) in [
        ("TMUX=x LANG=C.UTF-8", "0 xterm", "ascii"),
        ("TMUX=x", "1 xterm", "braille"),
        ("TMUX=x", "", "ascii"),
        ("TMUX=x LANG=C.UTF-8", "", "braille"),
        ("TMUX=x LANG=C.UTF-8", "1 linux", "half"),
        ("STY=x TERM=screen", "", "ascii"),
        ("STY=x TERM=screen LC_CTYPE=UTF-8", "", "braille"),
        ("STY=x TERM=screen.linux LANG=C.UTF-8", "", "half"),
        // Over ssh from inside one, this locale is not the multiplexer's.
        ("TERM=screen", "", "braille"),
    ] {
        let folder = Folder::new();
        folder.with_programs(&[("tmux", &format!("echo {tmux_says}"))]);
        let sent = with_variables(&folder, &["play", "1-1"], variables).expect("jump").bytes();
        let shown = match sent.contains(|letter| ('\u{2801}'..='\u{28ff}').contains(&letter)) {
            true => "braille",
            false if sent.is_ascii() => "ascii",
            false => "half",
        };
        assert_eq!(shown, glyphs, "{variables}, {tmux_says:?}");
    }
}

#[test]
fn the_doctor_blames_the_locale_of_a_multiplexer_and_not_the_font() {
    let output = Folder::new().command(&["doctor", "--json"]).env("STY", "x").output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains("start tmux or screen in a UTF-8 locale"), "{report}");
}

#[test]
fn on_the_linux_console_a_bright_colour_leaves_no_bold_behind() {
    let folder = Folder::new();
    let sent = with_variables(&folder, &["play", "1-1"], "TERM=linux").expect("jump").bytes();
    // The console has one flag, which both bold and the bright colours turn on.
    let (mut flag, mut bold, mut bright, mut bright_runs) = (false, false, false, 0);
    for sequence in sent.split("\x1b[") {
        let end = sequence.find(|letter: char| letter.is_ascii_alphabetic()).unwrap_or(0);
        let Some(text) = sequence[end..].strip_prefix('m') else { continue };
        for parameter in sequence[..end].split(';').map(|it| it.parse().unwrap_or(0)) {
            match parameter {
                0 => (flag, bold, bright) = (false, false, false),
                1 | 22 => (flag, bold) = (parameter == 1, parameter == 1),
                30..=39 => bright = false,
                90..=97 => (flag, bright) = (true, true),
                _ => {}
            }
        }
        assert_eq!(flag, bold || bright, "before {text:?}");
        bright_runs += usize::from(bright);
    }
    assert!(bright_runs > 1);
}

#[test]
fn the_help_and_a_shot_follow_the_same_conventions_for_colour() {
    let folder = Folder::new();
    for (flag, variables, on_terminal, in_pipe) in [
        ("--color=auto", "", true, false),
        ("--color never", "CLICOLOR_FORCE=1", false, false),
        ("--color=always", "NO_COLOR=1", true, true),
        ("", "CLICOLOR_FORCE=1", true, true),
        ("", "CLICOLOR_FORCE=1 NO_COLOR=1", false, false),
        ("", "CLICOLOR=0", false, false),
        ("", "TERM=vt102", false, false),
    ] {
        for (command, last_words) in [("--help", "Examples"), ("shot 1-1 --size 80x12", "jump")] {
            let arguments = Vec::from_iter(command.split(' ').chain(flag.split_whitespace()));
            let sent = with_variables(&folder, &arguments, variables).expect(last_words).bytes();
            let pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
            let piped = folder.command(&arguments).envs(pairs).output().unwrap().stdout;
            let found = [sent.contains('\x1b'), piped.contains(&0x1b)];
            assert_eq!(found, [on_terminal, in_pipe], "{variables} {arguments:?}");
        }
    }
}
