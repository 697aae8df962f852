//! The way to the terminal, which may be slow. A thread does the writing, and while it is busy
//! the loop goes on ticking and skips frames.

use std::io;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::session;

/// A write that takes longer than this had to wait for the link.
const BLOCKED: Duration = Duration::from_millis(25);
/// A terminal that takes less than this, in bytes a second, has stalled.
const SLOWEST: f32 = 10_000.0;
/// About what a pseudo-terminal holds.
const BUFFERED: usize = 8192;
const STALL_GRACE: Duration = Duration::from_millis(250);

struct Parcel {
    bytes: Vec<u8>,
    mouse: bool,
}

pub(super) struct Link {
    out: Sender<Parcel>,
    back: Receiver<io::Result<(Parcel, Duration)>>,
    /// There is one parcel, and it is here unless it is being written.
    parcel: Option<Parcel>,
    sent_at: Instant,
    sent_bytes: usize,
    pace: Pace,
}

impl Link {
    pub fn open() -> io::Result<Self> {
        let ((out, parcels), (done, back)) = (channel::<Parcel>(), channel());
        thread::Builder::new().name("output".into()).spawn(move || {
            for parcel in parcels {
                let began = Instant::now();
                let result = session::report_mouse(parcel.mouse).and(session::send(&parcel.bytes));
                let _ = done.send(result.map(|()| (parcel, began.elapsed())));
            }
        })?;
        let parcel = Some(Parcel { bytes: Vec::new(), mouse: false });
        Ok(Self {
            out,
            back,
            parcel,
            sent_at: Instant::now(),
            sent_bytes: 0,
            pace: Pace::default(),
        })
    }

    /// Whether the link can take a frame now. An error means that the terminal is gone.
    pub fn is_ready(&mut self) -> io::Result<bool> {
        match self.back.try_recv() {
            Ok(result) => {
                let (parcel, took) = result?;
                self.pace.note(parcel.bytes.len(), took, self.sent_at + took);
                self.parcel = Some(parcel);
            }
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return Err(io::ErrorKind::BrokenPipe.into()),
        }
        Ok(self.parcel.is_some() && self.sent_at.elapsed() >= self.pace.interval(self.sent_bytes))
    }

    /// Whether the terminal has stopped taking bytes, so that the player is looking at a still.
    pub fn is_stalled(&self) -> bool {
        // On a link that is known to be slow, a write may also have to wait for the buffers to drain.
        let ahead = self.sent_bytes + if self.pace.full.is_some() { BUFFERED } else { 0 };
        let allowed = STALL_GRACE + Duration::from_secs_f32(ahead as f32 / SLOWEST);
        self.parcel.is_none() && self.sent_at.elapsed() > allowed
    }

    pub fn send(&mut self, bytes: &[u8], mouse: bool) {
        let news = |parcel: &mut Parcel| !bytes.is_empty() || parcel.mouse != mouse;
        if let Some(mut parcel) = self.parcel.take_if(news) {
            parcel.bytes.clear();
            parcel.bytes.extend(bytes);
            parcel.mouse = mouse;
            (self.sent_at, self.sent_bytes) = (Instant::now(), bytes.len());
            let _ = self.out.send(parcel);
        }
    }
}

/// Finds a slow link's speed and stays below it, so that the buffers on the way drain and the
/// picture is not as old as they are long.
#[derive(Default)]
struct Pace {
    /// When the link was last full, and the bytes sent since.
    full: Option<(Instant, usize)>,
    /// Bytes a second, once the link has been found wanting.
    limit: Option<f32>,
}

impl Pace {
    fn note(&mut self, bytes: usize, took: Duration, now: Instant) {
        let since =
            self.full.map(|(at, sent)| (now.duration_since(at).as_secs_f32(), sent + bytes));
        self.full = self.full.map(|(at, sent)| (at, sent + bytes));
        if took > BLOCKED {
            // Between two moments at which the buffers were full, what went in also came out.
            if let Some((seconds, sent)) = since.filter(|&(seconds, _)| seconds < 2.0) {
                self.limit = Some((0.7 * sent as f32 / seconds).max(SLOWEST));
            }
            self.full = Some((now, 0));
        } else if let Some((seconds, _)) = since {
            // Feel for more: gently at first, and fast once the trouble is long past.
            let growth = if seconds < 8.0 { 1.001 } else { 1.05 };
            self.limit = self.limit.map(|limit| limit * growth).filter(|&limit| limit < 1e7);
            self.full = self.full.filter(|_| self.limit.is_some() || seconds < 2.0);
        }
    }

    /// How long a frame of this size keeps the link to itself.
    fn interval(&self, bytes: usize) -> Duration {
        self.limit.map_or(Duration::ZERO, |limit| Duration::from_secs_f32(bytes as f32 / limit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_link_is_fed_below_its_speed_until_it_recovers() {
        let (mut pace, start) = (Pace::default(), Instant::now());
        let at = |millis| start + Duration::from_millis(millis);
        pace.note(4000, Duration::from_millis(200), at(200));
        assert_eq!(pace.interval(4000), Duration::ZERO, "one hiccup is no slow link");
        pace.note(4000, Duration::from_millis(200), at(400));
        assert!(pace.interval(4000) > Duration::from_millis(250));
        (0..200).for_each(|frame| pace.note(4000, Duration::ZERO, at(9000 + frame * 16)));
        assert_eq!(pace.interval(4000), Duration::ZERO);
    }
}
