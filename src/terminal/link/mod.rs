//! The way to the terminal, which may be slow. A thread does the writing, and while the link is
//! busy the loop goes on ticking and skips frames.

mod detail;
#[cfg(test)]
mod tests;
mod throttle;
mod window;

use std::io;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;
use std::time::{Duration, Instant};

use detail::Detail;
use throttle::Throttle;
use window::Window;

use super::session;

/// A terminal that takes less than this, in bytes a second, has stalled.
const SLOWEST: f32 = 10_000.0;
/// About what a pseudo-terminal holds.
const BUFFERED: usize = 8192;
const STALL_GRACE: Duration = Duration::from_millis(250);

#[derive(Default)]
struct Parcel {
    bytes: Vec<u8>,
    mouse: bool,
    ask: bool,
}

pub(super) struct Link {
    out: Sender<Parcel>,
    back: Receiver<io::Result<(Parcel, Duration)>>,
    /// There is one parcel, and it is here unless it is being written.
    parcel: Option<Parcel>,
    pub pace: Pace,
}

impl Link {
    pub fn open() -> io::Result<Self> {
        let ((out, parcels), (done, back)) = (channel::<Parcel>(), channel());
        thread::Builder::new().name("output".into()).spawn(move || {
            for mut parcel in parcels {
                let began = Instant::now();
                let result = session::report_mouse(parcel.mouse)
                    .and(session::send(&mut parcel.bytes, parcel.ask));
                let _ = done.send(result.map(|()| (parcel, began.elapsed())));
            }
        })?;
        Ok(Self { out, back, parcel: Some(Parcel::default()), pace: Pace::new(Instant::now()) })
    }

    /// Whether the link can take a frame now. An error means that the terminal is gone.
    pub fn is_ready(&mut self) -> io::Result<bool> {
        match self.back.try_recv() {
            Ok(result) => {
                let (parcel, took) = result?;
                self.pace.throttle.note(parcel.bytes.len(), took, self.pace.sent_at + took);
                self.parcel = Some(parcel);
            }
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return Err(io::ErrorKind::BrokenPipe.into()),
        }
        Ok(self.pace.allows(self.parcel.is_some(), Instant::now()))
    }

    /// Whether the terminal has stopped taking bytes, so that the player is looking at a still.
    pub fn is_stalled(&self) -> bool {
        self.pace.is_stalled(self.parcel.is_none(), Instant::now())
    }

    pub fn send(&mut self, bytes: &[u8], mouse: bool) {
        let news = |parcel: &mut Parcel| !bytes.is_empty() || parcel.mouse != mouse;
        if let Some(mut parcel) = self.parcel.take_if(news) {
            parcel.bytes.clear();
            parcel.bytes.extend(bytes);
            (parcel.mouse, parcel.ask) = (mouse, self.pace.send(bytes.len(), Instant::now()));
            let _ = self.out.send(parcel);
        }
    }
}

/// When frames may go, and how rich they may be. It is told the time, and so can be tested.
pub(super) struct Pace {
    window: Window,
    throttle: Throttle,
    detail: Detail,
    sent_at: Instant,
    sent_bytes: usize,
}

impl Pace {
    /// For a session that has just begun, with a question.
    pub fn new(now: Instant) -> Self {
        let (window, detail) = (Window::new(now), Detail::new(now));
        Self { window, throttle: Throttle::default(), detail, sent_at: now, sent_bytes: 0 }
    }

    pub fn answer(&mut self, now: Instant) {
        self.window.answer(now);
    }

    /// Whether frames should do without decoration.
    pub fn is_frugal(&self) -> bool {
        self.detail.is_shed()
    }

    /// Asked once for each frame that is due. `written` is whether the last write has returned.
    fn allows(&mut self, written: bool, now: Instant) -> bool {
        let open = self.window.is_open(now);
        let interval = match self.window.rate() {
            _ if self.window.is_pacing() => Duration::ZERO,
            // The answers have stopped, and the link is presumably no faster than it was.
            Some(rate) if rate < 1e5 => Duration::from_secs_f32(self.sent_bytes as f32 / rate),
            _ => self.throttle.interval(self.sent_bytes),
        };
        let allowed = written && open && now >= self.sent_at + interval;
        let rate = self.window.rate().or(self.throttle.limit());
        self.detail.note(!allowed, rate.unwrap_or(f32::MAX), now);
        allowed
    }

    fn is_stalled(&self, writing: bool, now: Instant) -> bool {
        // On a link that is known to be slow, a write may also have to wait for the buffers to drain.
        let ahead = self.sent_bytes + if self.throttle.has_been_full() { BUFFERED } else { 0 };
        let allowed = STALL_GRACE + Duration::from_secs_f32(ahead as f32 / SLOWEST);
        (writing && now > self.sent_at + allowed) || self.window.is_stalled(now)
    }

    /// Notes a frame, and says whether to follow it with a question.
    fn send(&mut self, bytes: usize, now: Instant) -> bool {
        (self.sent_at, self.sent_bytes) = (now, bytes);
        self.window.send(bytes, now)
    }
}
