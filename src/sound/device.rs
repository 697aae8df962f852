//! Playing on the system's default device.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::RETRY_INTERVAL;
use super::SAMPLE_RATE;
use super::mixer::{Mixer, Request};

/// The stream ends when this is dropped.
#[derive(Debug)]
pub(super) struct Output {
    is_playing: Arc<AtomicBool>,
    _keep_alive: Sender<()>,
}

impl Output {
    pub fn open(requests: Receiver<Request>, _player: Option<String>) -> Option<Self> {
        let ((keep_alive, dropped), is_playing) = (channel(), Arc::<AtomicBool>::default());
        // The mixer outlives each stream, and so the loops in it do.
        let (source, flag) =
            (Arc::new(Mutex::new((requests, Mixer::default()))), Arc::clone(&is_playing));
        let work = move || {
            let mut open = None;
            loop {
                // WASAPI does not move a stream to a new default device, so that is a failure too.
                if !flag.load(Ordering::Relaxed) {
                    drop(open.take());
                    open = stream(Arc::clone(&source), Arc::clone(&flag));
                }
                if dropped.recv_timeout(RETRY_INTERVAL) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
        };
        thread::Builder::new().name("sound".into()).spawn(work).ok()?;
        Some(Self { is_playing, _keep_alive: keep_alive })
    }

    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the program asks"))]
    pub fn name(&self) -> Option<String> {
        self.is_playing.load(Ordering::Relaxed).then(|| "the default device".into())
    }
}

/// `is_playing` is set for as long as the stream works.
fn stream(
    source: Arc<Mutex<(Receiver<Request>, Mixer)>>,
    is_playing: Arc<AtomicBool>,
) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (channels, step) =
        (usize::from(config.channels).max(1), SAMPLE_RATE as f32 / config.sample_rate as f32);
    let (mut between, mut fraction) = ([0.0; 2], 0.0);
    let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        let Ok(mut source) = source.try_lock() else { return out.fill(0.0) };
        let (requests, mixer) = &mut *source;
        requests.try_iter().for_each(|request| mixer.accept(request));
        for frame in out.chunks_mut(channels) {
            fraction += step;
            while fraction >= 1.0 {
                (between, fraction) = ([between[1], mixer.next_sample()], fraction - 1.0);
            }
            frame.fill(between[0] + (between[1] - between[0]) * fraction);
        }
    };
    let flag = Arc::clone(&is_playing);
    let on_error = move |error: cpal::Error| {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        let goes_on = matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun);
        flag.fetch_and(goes_on, Ordering::Relaxed);
    };
    let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
    // First, so that an early error is not overwritten.
    is_playing.store(true, Ordering::Relaxed);
    is_playing.fetch_and(stream.play().is_ok(), Ordering::Relaxed);
    Some(stream)
}
