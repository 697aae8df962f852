//! Frames as a GIF. Each frame holds only what has changed.

use std::borrow::Cow;
use std::io::{Seek, Write};

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::raster::Raster;
use crate::app::store::watermark;
use crate::terminal::ColorDepth;
use crate::util::ansi::palette_color;

/// Twenty frames a second, which is a whole number of both ticks and hundredths.
pub(super) const FRAME_TICKS: u32 = 3;
const FRAME_CENTISECONDS: u16 = 5;
/// The colour cube has a black too, so index 0 is free to mean "unchanged".
const UNCHANGED: u8 = 0;
const BLACK: u8 = 16;
/// Larger pictures are drawn at half the scale, to keep the file small.
const MAX_FULL_SCALE_CELLS: u32 = 100 * 30;

pub(super) struct GifWriter<W: Write + Seek> {
    encoder: Encoder<W>,
    depth: ColorDepth,
    raster: Raster<u8>,
    previous: Vec<u8>,
}

impl<W: Write + Seek> GifWriter<W> {
    pub fn new(out: W, area: Rect, depth: ColorDepth) -> Result<Self> {
        let raster = Raster::new(area, if area.area() <= MAX_FULL_SCALE_CELLS { 2 } else { 1 });
        let palette: Vec<_> = (0..=255).flat_map(palette_color).collect();
        let mut encoder = Encoder::new(out, raster.width as u16, raster.height as u16, &palette)?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, depth, previous: raster.pixels.clone(), raster })
    }

    pub fn add(&mut self, buffer: &Buffer) -> Result<()> {
        self.raster.paint(buffer, |color, background| {
            match self.depth.palette_index(color, background) {
                UNCHANGED => BLACK,
                entry => entry,
            }
        });
        let (width, new) = (self.raster.width, &self.raster.pixels);
        let rows = || new.chunks(width).zip(self.previous.chunks(width));
        let top = rows().position(|(new, old)| new != old).unwrap_or(0);
        let bottom = rows().rposition(|(new, old)| new != old).unwrap_or(0) + 1;
        let range = top * width..bottom * width;
        let change = |(&new, &old)| if new == old { UNCHANGED } else { new };
        let changes: Vec<_> =
            new[range.clone()].iter().zip(&self.previous[range]).map(change).collect();
        self.encoder.write_frame(&Frame {
            delay: FRAME_CENTISECONDS,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: width as u16,
            height: (bottom - top) as u16,
            buffer: Cow::Owned(changes),
            ..Frame::default()
        })?;
        std::mem::swap(&mut self.previous, &mut self.raster.pixels);
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        let comment = watermark(self.encoder.get_mut());
        self.encoder.write_raw_extension(gif::Extension::Comment.into(), &[comment.as_bytes()])?;
        Ok(self.encoder.into_inner().map(drop)?)
    }
}
