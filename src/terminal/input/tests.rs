//! The parser, on known sequences and on noise.

use crossterm::event::KeyCode::{self, *};
use proptest::prelude::*;

use super::*;

fn parse(bytes: impl AsRef<[u8]>) -> Vec<InputEvent> {
    let mut parser = Parser::default();
    [parser.feed(bytes.as_ref()), parser.flush()].concat()
}

fn press(code: KeyCode) -> InputEvent {
    InputEvent::press(code)
}

/// Sequences, and the event that each means.
fn known_sequences() -> Vec<(&'static str, InputEvent)> {
    let with = |code, change: fn(&mut KeyEvent)| {
        let mut event = KeyEvent::press(code);
        change(&mut event);
        InputEvent::Key(event)
    };
    let mouse = |action| InputEvent::Mouse(Mouse { action, column: 9, row: 4 });
    vec![
        ("a", press(Char('a'))),
        ("ф", press(Char('ф'))),
        ("\r", press(Enter)),
        ("\x7f", press(Backspace)),
        ("\x13", with(Char('s'), |key| key.ctrl = true)),
        ("\x1b[C", press(Right)),
        ("\x1bOA", press(Up)),
        ("\x1b[1;2D", with(Left, |key| key.shift = true)),
        ("\x1b[d", with(Left, |key| key.shift = true)),
        ("\x1b[1;129:3C", with(Right, |key| key.kind = KeyEventKind::Release)),
        ("\x1b[6~", press(PageDown)),
        ("\x1bOR", press(F(3))),
        ("\x1b[R", press(F(3))),
        ("\x1b[13~", press(F(3))),
        ("\x1b[[C", press(F(3))),
        ("\x1b[27u", press(Esc)),
        ("\x1b[57417u", press(Left)),
        ("\x1b[47:63;2u", with(Char('?'), |key| key.base = Some('/'))),
        ("\x1b[34::51;;35u", with(Char('#'), |key| key.base = Some('3'))),
        ("\x1b[115;65;83u", with(Char('S'), |key| key.base = Some('s'))),
        ("\x1b[115:83;66;115u", with(Char('s'), |key| key.base = Some('s'))),
        ("\x1b[233::50;65u", with(Char('é'), |key| (key.shift, key.base) = (true, Some('2')))),
        ("\x1b[0;;234u", press(Char('ê'))),
        ("\x1b[0;;26085:26412u", InputEvent::Paste("日本".into())),
        ("\x1b[13;;13u", press(Enter)),
        ("\x1b[9;2u", with(BackTab, |key| key.shift = true)),
        ("\x1b[1089::99;5u", with(Char('с'), |key| (key.ctrl, key.base) = (true, Some('c')))),
        ("\x1b[<0;10;5M", mouse(MouseAction::Press)),
        ("\x1b[<0;10;5m", mouse(MouseAction::Release)),
        ("\x1b[M@*%", mouse(MouseAction::Drag)),
        ("\x1b[O", InputEvent::FocusLost),
        ("\x1b[200~#q\x1b[C\r\x1b[201~", InputEvent::Paste("#q\x1b[C\r".into())),
        ("\x1b[0n", InputEvent::Reply(Reply::Status)),
        ("\x1b[?15u", InputEvent::Reply(Reply::KeyboardFlags { releases: true })),
        ("\x1b[?1u", InputEvent::Reply(Reply::KeyboardFlags { releases: false })),
        ("\x1bP>|XTerm(379)\x1b\\", InputEvent::Reply(Reply::Version("XTerm(379)".into()))),
    ]
}

#[test]
fn each_sequence_means_the_same_wherever_a_read_cuts_it() {
    for (text, meaning) in known_sequences() {
        for cut in 0..text.len() {
            let (mut parser, (head, tail)) = (Parser::default(), text.as_bytes().split_at(cut));
            let events = [parser.feed(head), parser.feed(tail)].concat();
            assert_eq!((events, parser.timeout()), (vec![meaning.clone()], None), "{text:?}");
        }
    }
}

#[test]
fn no_reply_swallows_a_key_or_becomes_one() {
    for reply in [
        "\x1b[?64;1;2;22c",
        "\x1b[>41;379;0c",
        "\x1b[?2026;2$y",
        "\x1b[4;2$y",
        "\x1b[24;80R",
        "\x1b[1;1R",
        "\x1b[8;24;80t",
        "\x1b[?997;1n",
        "\x1b[I",
        "\x1b[57441;2u",
        "\x1b[3$",
        "\x1b]11;rgb:0000/0000/0000\x07",
        "\x1b]11;rgb:0000/0000/0000\x1b\\",
        "\x1bP1$r0m\x1b\\",
        "\x1b_Gi=1;OK\x1b\\",
    ] {
        let keys = [press(Char('a')), press(Char('q'))];
        assert_eq!(parse(format!("a{reply}q")), keys, "{reply:?}");
    }
}

#[test]
fn esc_is_a_key_unless_a_sequence_follows() {
    assert_eq!(parse("\x1b"), [press(Esc)]);
    assert_eq!(parse("\x1b\x1b[0n"), [press(Esc), InputEvent::Reply(Reply::Status)]);
    assert_eq!(parse("\x1bq"), [press(Char('q'))], "in one piece it is Alt");
    let mut parser = Parser::default();
    assert_eq!([parser.feed(b"\x1b"), parser.feed(b"q")].concat(), [press(Esc), press(Char('q'))]);
}

#[test]
fn a_sequence_that_broke_off_long_ago_swallows_no_letter_and_can_still_end() {
    for (rest, key) in [("q", Char('q')), ("1D", Left)] {
        let mut parser = Parser::default();
        let events = [parser.feed(b"\x1b[1;"), parser.flush(), parser.feed(rest.as_bytes())];
        assert_eq!(events.concat(), [press(key)]);
    }
}

proptest! {
    #![proptest_config(crate::fuzz::seeded(4000))]

    #[test]
    fn whatever_came_before_a_sequence_is_understood_and_no_key_is_a_control_character(
        noise in prop::collection::vec(
            prop_oneof![any::<u8>(), prop::sample::select(&b"\x1b\x1b[[O;;::0129uu~M<?P]\\"[..])],
            0..40,
        ),
        (text, meaning) in prop::sample::select(known_sequences()),
    ) {
        let mut parser = Parser::default();
        let mut events = parser.feed(&noise);
        // Only a sequence can cut short an unfinished one; a letter might be its end.
        if !text.starts_with('\x1b') {
            events.extend(parser.flush());
        }
        events.extend(parser.feed(text.as_bytes()));
        prop_assert_eq!(events.last(), Some(&meaning));
        for event in events {
            if let InputEvent::Key(KeyEvent { code: Char(letter), .. }) = event {
                prop_assert!(!letter.is_control());
            }
        }
    }
}
