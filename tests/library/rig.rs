//! A `Rig` runs the loop that ships, so it obeys a game's options.

use dotdash::prelude::*;

#[derive(Default)]
struct Recorder {
    options: Options,
    ticks: u32,
    blend: f32,
    calls: Vec<String>,
}

impl Game for Recorder {
    fn tick(&mut self, _: &Keyboard) {
        self.ticks += 1;
    }
    fn draw(&mut self, _: &mut Buffer, frame: &Frame) {
        self.blend = frame.blend;
    }
    fn status(&self) -> Status {
        Status::Running
    }
    fn key(&mut self, key: Key) {
        self.calls.push(key.code.to_string());
    }
    fn interrupt(&mut self) {
        self.calls.push("interrupt".into());
    }
    fn close(&mut self, exit: Exit) {
        self.calls.push(format!("{exit:?}"));
    }
    fn options(&self) -> Options {
        self.options
    }
}

#[test]
fn half_speed_ticks_every_other_frame_and_interpolates_between() {
    let mut rig = Rig::new(Recorder::default(), 40, 1);
    rig.game.options.speed = 0.5;
    for expected in [(0, 1.0), (1, 0.5), (1, 1.0), (2, 0.5)] {
        rig.step(1).frame();
        assert_eq!((rig.game.ticks, rig.game.blend), expected);
    }
}

#[test]
fn below_the_minimum_size_the_game_waits_and_the_screen_says_why() {
    let mut rig = Rig::new(Recorder::default(), 40, 1);
    rig.game.options.min_size = (40, 2);
    assert_eq!(rig.step(1).text().trim_end(), "Too small: needs 40x2, has 40x1");
    assert_eq!(rig.resize(40, 2).step(3).game.ticks, 3);
    assert_eq!(rig.game.calls, ["interrupt"]);
}

#[test]
fn ctrl_z_interrupts_and_ctrl_c_closes_unless_the_game_wants_those_keys() {
    let cases = [(true, 1, &["interrupt", "Interrupted"][..]), (false, 3, &["z", "c", "c"])];
    for (control_keys, ticks, calls) in cases {
        let mut rig = Rig::new(Recorder::default(), 40, 1);
        rig.game.options.control_keys = control_keys;
        for letter in ['z', 'c', 'c'] {
            let mut key = Key::new(KeyCode::Char(letter), Default::default());
            key.ctrl = true;
            rig.key(key).step(1);
        }
        assert_eq!(rig.game.calls, calls);
        assert_eq!(rig.game.ticks, ticks);
    }
}
