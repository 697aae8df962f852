use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::session::{self, Packet};
use crate::terminal::output::Pacer;

/// The thread that writes frames. Under back-pressure the loop goes on ticking and skips frames.
pub(super) struct Writer {
    packets: Sender<Packet>,
    written: Receiver<io::Result<(Packet, Duration)>>,
    /// The one packet, which is reused. `None` while it is being written.
    spare: Option<Packet>,
    pub pacer: Pacer,
}

impl Writer {
    pub fn spawn() -> io::Result<Self> {
        let ((packets, queue), (done, written)) = (channel::<Packet>(), channel());
        thread::Builder::new().name("output".into()).spawn(move || {
            for mut packet in queue {
                let began = Instant::now();
                let _ = done.send(session::send(&mut packet).map(|()| (packet, began.elapsed())));
            }
        })?;
        let pacer = Pacer::new(Instant::now());
        Ok(Self { packets, written, spare: Some(Packet::default()), pacer })
    }

    /// Whether a frame can be sent now. An error means that the terminal is gone.
    pub fn is_ready(&mut self) -> io::Result<bool> {
        match self.written.try_recv() {
            Ok(result) => {
                let (packet, took) = result?;
                self.pacer.record_write(packet.bytes.len(), took);
                self.spare = Some(packet);
            }
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return Err(io::ErrorKind::BrokenPipe.into()),
        }
        Ok(self.pacer.allows_frame(self.spare.is_some(), Instant::now()))
    }

    /// Whether the terminal has stopped taking bytes, so that the picture is frozen.
    pub fn is_stalled(&self) -> bool {
        self.pacer.is_stalled(self.spare.is_none(), Instant::now())
    }

    pub fn send(&mut self, bytes: &[u8], mouse: bool) {
        if let Some(mut packet) =
            self.spare.take_if(|last| !bytes.is_empty() || last.mouse != mouse)
        {
            bytes.clone_into(&mut packet.bytes);
            packet.mouse = mouse;
            packet.query = self.pacer.record_frame(bytes.len(), Instant::now());
            let _ = self.packets.send(packet);
        }
    }
}
