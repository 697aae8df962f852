//! Playing on the system's default device.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::thread;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::mixer::{Mixer, PlayRequest};
use super::synth::SAMPLE_RATE;

/// The stream ends when this is dropped.
#[derive(Debug)]
pub(super) struct Output {
    playing: Arc<OnceLock<()>>,
    _keep_alive: Sender<()>,
}

impl Output {
    pub fn open(requests: Receiver<PlayRequest>, _player: Option<String>) -> Option<Self> {
        let ((keep_alive, dropped), playing) = (channel(), Arc::new(OnceLock::new()));
        let began = Arc::clone(&playing);
        let work = move || {
            if let Some(_stream) = stream(requests) {
                let _ = (began.set(()), dropped.recv());
            }
        };
        thread::Builder::new().name("sound".into()).spawn(work).ok()?;
        Some(Self { playing, _keep_alive: keep_alive })
    }

    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the program asks"))]
    pub fn name(&self) -> Option<String> {
        self.playing.get().map(|()| "the default device".into())
    }
}

fn stream(requests: Receiver<PlayRequest>) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (channels, step) =
        (usize::from(config.channels).max(1), SAMPLE_RATE as f32 / config.sample_rate as f32);
    let (mut mixer, mut between, mut fraction) = (Mixer::default(), [0.0; 2], 0.0);
    let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        requests.try_iter().for_each(|request| mixer.accept(request));
        for frame in out.chunks_mut(channels) {
            fraction += step;
            while fraction >= 1.0 {
                (between, fraction) = ([between[1], mixer.next_sample()], fraction - 1.0);
            }
            frame.fill(between[0] + (between[1] - between[0]) * fraction);
        }
    };
    let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
    stream.play().ok().map(|()| stream)
}
