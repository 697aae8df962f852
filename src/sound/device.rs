//! Playing on the system's default device.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::thread;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::mixer::Mixer;
use super::request::Request;
use super::synth::RATE;

/// The stream ends when this is dropped.
#[derive(Debug)]
pub(super) struct Output {
    playing: Arc<OnceLock<()>>,
    _wanted: Sender<()>,
}

impl Output {
    pub fn open(requests: Receiver<Request>, _player: Option<String>) -> Option<Self> {
        let ((wanted, still_wanted), playing) = (channel(), Arc::new(OnceLock::new()));
        let began = Arc::clone(&playing);
        let work = move || {
            if let Some(_stream) = stream(requests) {
                let _ = (began.set(()), still_wanted.recv());
            }
        };
        thread::Builder::new().name("sound".into()).spawn(work).ok()?;
        Some(Self { playing, _wanted: wanted })
    }

    pub fn name(&self) -> Option<String> {
        self.playing.get().map(|()| "the default device".into())
    }
}

fn stream(requests: Receiver<Request>) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (channels, step) =
        (usize::from(config.channels).max(1), RATE as f32 / config.sample_rate as f32);
    let (mut mixer, mut between, mut share) = (Mixer::default(), [0.0; 2], 0.0);
    let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        requests.try_iter().for_each(|request| request.grant(&mut mixer));
        for frame in out.chunks_mut(channels) {
            share += step;
            while share >= 1.0 {
                (between, share) = ([between[1], mixer.next_sample()], share - 1.0);
            }
            frame.fill(between[0] + (between[1] - between[0]) * share);
        }
    };
    let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
    stream.play().ok().map(|()| stream)
}
