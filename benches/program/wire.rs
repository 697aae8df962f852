//! A terminal at the far end of a link. Like ssh, the link takes all that it is given at once.

use std::io::{Read, Write};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

const FRAME_END: &[u8] = b"\x1b[?2026l";
const QUESTION: &[u8] = b"\x1b[5n";
const ANSWER: &[u8] = b"\x1b[0n";
const PACKET: usize = 1400;

/// When each frame had arrived in full, and its bytes.
pub type Frames = Arc<Mutex<Vec<(Instant, String)>>>;

#[derive(Clone, Copy)]
pub struct Wire {
    pub size: (u16, u16),
    pub color: &'static str,
    /// In bytes a second.
    pub speed: f64,
    pub one_way: Duration,
}

fn sleep_until(moment: Instant) {
    sleep(moment.saturating_duration_since(Instant::now()));
}

impl Wire {
    pub const LOCAL: Self =
        Self { size: (200, 50), color: "truecolor", speed: f64::MAX, one_way: Duration::ZERO };

    /// Returns the way in for keys, each with the moment of its press, and the frames that come out.
    pub fn lay(
        self,
        mut output: impl Read + Send + 'static,
        mut input: impl Write + Send + 'static,
    ) -> (Sender<(Instant, Vec<u8>)>, Frames) {
        let ((keys, typed), (packets, queue)) = (channel::<(Instant, Vec<u8>)>(), channel());
        spawn(move || {
            typed.iter().try_for_each(|(at, bytes)| {
                sleep_until(at + self.one_way);
                input.write_all(&bytes)
            })
        });
        spawn(move || {
            let (mut packet, mut free_at) = ([0; PACKET], Instant::now());
            while let Ok(count @ 1..) = output.read(&mut packet) {
                free_at = free_at.max(Instant::now())
                    + Duration::from_secs_f64(count as f64 / self.speed);
                let _ = packets.send((free_at + self.one_way, packet[..count].to_vec()));
            }
        });
        let (frames, answers) = (Frames::default(), keys.clone());
        let arrivals = Arc::clone(&frames);
        spawn(move || {
            let mut pending = Vec::new();
            for (arrival, packet) in queue {
                sleep_until(arrival);
                for byte in packet {
                    pending.push(byte);
                    if pending.ends_with(QUESTION) {
                        let _ = answers.send((Instant::now(), ANSWER.to_vec()));
                    } else if pending.ends_with(FRAME_END) {
                        let frame = String::from_utf8_lossy(&std::mem::take(&mut pending)).into();
                        arrivals.lock().unwrap().push((Instant::now(), frame));
                    }
                }
            }
        });
        (keys, frames)
    }
}
