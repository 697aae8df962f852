//! Held keys, with each source of releases.

use KeyCode::{Char, Right};

use super::*;
use crate::terminal::input::{InputEvent, Parser};

fn at(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// The last key that these bytes make.
fn send(keyboard: &mut Keyboard, millis: u64, bytes: &str) -> Option<Key> {
    keyboard.set_time(at(millis));
    let keys = Parser::default().feed(bytes.as_bytes()).into_iter().map(|event| match event {
        InputEvent::Key(event) => keyboard.handle(event, at(millis)),
        _ => None,
    });
    keys.collect::<Vec<_>>().pop().flatten()
}

/// A keyboard for which X11 has seen `x` and Right go down and come up.
fn with_x11() -> Keyboard {
    let mut keyboard = Keyboard::default();
    send(&mut keyboard, 0, "x");
    keyboard.handle_x11(Char('x'), X11KeyState::Down, at(1));
    assert_eq!(keyboard.held(), [Char('x')], "the very first hold counts");
    keyboard.handle_x11(Char('x'), X11KeyState::Released, at(80));
    keyboard.handle_x11(Right, X11KeyState::Released, at(80));
    keyboard
}

#[test]
fn shortcuts_and_wasd_are_the_same_keys_on_cyrillic_and_greek_layouts() {
    let key = |bytes| {
        let key = send(&mut Keyboard::default(), 0, bytes).unwrap();
        (key.code, key.latin, key.ctrl)
    };
    assert_eq!(key("\x1b[1089::99;5u"), (Char('c'), Char('c'), true));
    assert_eq!(key("\x1b[963::115;5u"), (Char('s'), Char('s'), true));
    assert_eq!(key("\x1b[1074:1042:100;2u"), (Char('в'), Char('d'), false));
    assert_eq!([key("Ф").1, key("ς").1, key("é").1], [Char('a'), Char('w'), Char('é')]);
    assert_eq!(key("\x1b[97::113u").1, Char('a'), "a Latin layout goes by its own letters");
}

#[test]
fn a_release_within_20_ms_is_no_proof() {
    for (hold, proof) in [(0, false), (20, false), (21, true)] {
        let mut keyboard = Keyboard::default();
        send(&mut keyboard, 0, "\x1b[C");
        send(&mut keyboard, hold, "\x1b[1;1:3C");
        assert_eq!(keyboard.reports_releases(), proof, "{hold}");
    }
}

#[test]
fn expected_releases_count_until_they_fail_to_come() {
    for (millis, bytes) in [(660, "\x1b[C"), (2100, "")] {
        let mut keyboard = Keyboard::default();
        keyboard.expect_releases();
        send(&mut keyboard, 0, "\x1b[C");
        assert_eq!(keyboard.held(), [Right]);
        send(&mut keyboard, millis, bytes);
        keyboard.expect_releases();
        assert!(!keyboard.reports_releases());
    }
}

#[test]
fn with_x11_a_key_is_held_through_another_and_its_repeats_are_marked() {
    let mut keyboard = with_x11();
    assert!(!send(&mut keyboard, 1000, "\x1b[C").unwrap().repeat);
    assert!(send(&mut keyboard, 1660, "\x1b[C").unwrap().repeat);
    send(&mut keyboard, 1700, " ");
    keyboard.handle_x11(Char(' '), X11KeyState::Released, at(1800));
    keyboard.set_time(at(9000));
    assert_eq!(keyboard.held(), [Right]);

    keyboard.handle_x11(Right, X11KeyState::Released, at(9000));
    assert!(send(&mut keyboard, 9010, "\x1b[C").unwrap().repeat, "one was still on its way");
    keyboard.handle_x11(Right, X11KeyState::NotDown, at(9011));
    assert_eq!(keyboard.held(), []);
    for millis in [9500, 9600] {
        send(&mut keyboard, millis, "\x1b[C");
        keyboard.handle_x11(Right, X11KeyState::NotDown, at(millis));
    }
    assert!(keyboard.reports_releases(), "so it was not one of three misses");
}

#[test]
fn x11_is_disabled_after_it_misses_three_presses() {
    let mut keyboard = with_x11();
    let trusted = [1000, 1040, 1080].map(|millis| {
        send(&mut keyboard, millis, "\x1b[C");
        keyboard.handle_x11(Right, X11KeyState::NotDown, at(millis));
        keyboard.reports_releases()
    });
    assert_eq!(trusted, [true, true, false]);
}

#[test]
fn the_first_key_stays_held_under_a_long_hold_of_a_second() {
    let mut keyboard = Keyboard::default();
    for code in [Char(' '), Right] {
        keyboard.handle(KeyEvent::press(code), at(0));
        keyboard.handle_x11(code, X11KeyState::Down, at(0));
    }
    for time in (660..4000).step_by(40) {
        keyboard.handle(KeyEvent::press(Right), at(time));
        keyboard.set_time(at(time));
    }
    assert_eq!(keyboard.held(), [Char(' '), Right]);
}

const RIGHT_TAP: &str = "\x1b[C\x1b[1;1:3C";

#[test]
fn made_up_releases_leave_a_hold_unbroken_whichever_one_is_read_late() {
    for late in [0, 500, 620] {
        let mut keyboard = Keyboard::default();
        for time in [0].into_iter().chain((500..2000).step_by(40)) {
            send(&mut keyboard, time, if time == late { "\x1b[C" } else { RIGHT_TAP });
            send(&mut keyboard, time + 30, if time == late { "\x1b[1;1:3C" } else { "" });
            // Nothing speaks against the very first release, until the next key.
            let is_guessed = !keyboard.reports_releases() && keyboard.held() == [Right];
            assert_eq!(is_guessed, (time, late) != (0, 0), "at {time}, late at {late}");
        }
    }
}

#[test]
fn a_console_is_believed_again_after_real_releases_and_through_one_quick_tap() {
    let mut keyboard = Keyboard::default();
    send(&mut keyboard, 0, RIGHT_TAP);
    let believed = [1000, 2000, 3000, 4000, 5000].map(|time| {
        send(&mut keyboard, time, "\x1b[C");
        send(&mut keyboard, time + 90, "\x1b[1;1:3C");
        keyboard.reports_releases()
    });
    assert_eq!(believed, [false, false, true, true, true]);
    send(&mut keyboard, 6000, RIGHT_TAP);
    assert!(keyboard.reports_releases() && keyboard.held().is_empty());
}

#[test]
fn a_key_whose_releases_are_missing_is_guessed_and_the_others_are_not() {
    let mut keyboard = Keyboard::default();
    keyboard.expect_releases();
    let right = send(&mut keyboard, 0, "\x1b[C").unwrap();
    send(&mut keyboard, 50, &format!("\x1b[1;1:3C{RIGHT_TAP}{RIGHT_TAP}"));
    let letter = send(&mut keyboard, 100, "d").unwrap();
    assert_eq!([right, letter].map(|key| keyboard.trust(key)), [Trust::Proven, Trust::Expected]);
    keyboard.set_time(at(1000));
    assert_eq!([right, letter].map(|key| keyboard.trust(key)), [Trust::Proven, Trust::None]);
    send(&mut keyboard, 1500, "\x1b[100;1:3u");
    assert_eq!(keyboard.trust(letter), Trust::Proven);
}

#[test]
fn a_key_that_typed_with_altgr_comes_up_under_its_own_name() {
    let mut keyboard = Keyboard::default();
    keyboard.expect_releases();
    assert_eq!(send(&mut keyboard, 0, "\x1b[113;;64u").unwrap().code, Char('@'));
    send(&mut keyboard, 80, "\x1b[113;1:3u");
    assert_eq!(keyboard.held(), []);
}
