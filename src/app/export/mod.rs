//! Runs and frames as files that other programs show.

mod gif;
mod raster;

use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use raster::Raster;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::context::Context;
use super::store::settings::{ColorChoice, Flags, Setting};
use super::store::{OutputFile, Overwrite, watermark};
use super::views::Playback;
use super::widgets;
use crate::app::file_type::FileType;
use crate::replay::Run;
use crate::sim::TICK_RATE;
use crate::sound::{Mixer, SAMPLE_RATE};
use crate::terminal::{ColorDepth, Encoder, Frame};

/// How long a film goes on after the last input, for the finish to be seen and heard.
const TAIL: u32 = 24;
const CAST_TICKS: u32 = 2;

/// Is told what share of the work is done.
type Progress<'a> = &'a mut dyn FnMut(f32);

/// A run, and the file that it is to become.
pub struct Exporter {
    playback: Playback,
    kind: FileType,
    target: OutputFile,
    area: Rect,
    flags: Vec<(Setting, String)>,
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn check_size(area: Rect) -> Result<()> {
    ensure!(area.width >= 20 && area.height >= 6, "the least size is 20x6");
    ensure!(area.area() <= 400 * 200, "the limit for a size is 80,000 cells, as in 400x200");
    Ok(())
}

impl Exporter {
    /// Fails now if it could not be written.
    pub fn new(
        run: Run,
        path: &Path,
        force: bool,
        inputs: &[PathBuf],
        (columns, rows): (u16, u16),
        flags: &Flags,
    ) -> Result<Self> {
        let kind = match &*ending(path) {
            "gif" => FileType::Gif,
            "cast" => FileType::Cast,
            "wav" => FileType::Wav,
            _ => bail!("{} has to end in .gif, .cast or .wav", path.display()),
        };
        let area = Rect::new(0, 0, columns, rows);
        check_size(area)?;
        let target = OutputFile::named(path, Overwrite::Export(kind), force, inputs)?;
        Ok(Self { playback: Playback::new(run), kind, target, area, flags: flags.into() })
    }

    /// It holds one frame at a time, however long the run is.
    pub fn write(mut self, progress: Progress) -> Result<()> {
        self.target.clone().write_with(|file| {
            let mut out = BufWriter::new(file);
            match self.kind {
                FileType::Gif => self.gif(&mut out, progress),
                FileType::Cast => self.cast(&mut out, progress),
                _ => self.wav(&mut out, progress),
            }?;
            Ok(out.flush()?)
        })
    }

    fn ticks(&self) -> u32 {
        self.playback.run.script().ticks() + TAIL
    }

    /// Gives `each` a frame for every `step` ticks, with its tick.
    fn frames(
        &mut self,
        step: u32,
        cx: &mut Context,
        progress: Progress,
        mut each: impl FnMut(&Buffer, u32) -> Result<()>,
    ) -> Result<()> {
        let mut buffer = Buffer::empty(self.area);
        while self.playback.tick < self.ticks() {
            let facts = self.playback.draw(&mut buffer, &Frame::default(), cx);
            widgets::status_line(
                &mut buffer,
                widgets::split_bottom(self.area, 1).1,
                facts,
                &[("dotdash", "")],
            );
            widgets::replace_symbols(&mut buffer, cx.settings.glyphs(), cx.settings.charset());
            each(&buffer, self.playback.tick)?;
            progress(self.playback.tick as f32 / self.ticks() as f32);
            (0..step).for_each(|_| drop(self.playback.advance()));
        }
        Ok(())
    }

    fn gif(&mut self, out: impl Write + Seek, progress: Progress) -> Result<()> {
        let mut cx = Context::headless(&self.flags, ColorChoice::ANSI_256);
        // A GIF has 256 colours.
        if cx.settings.color() == ColorDepth::TrueColor {
            cx.settings.color = ColorChoice::ANSI_256;
        }
        let mut reel = gif::GifWriter::new(out, self.area, cx.settings.color())?;
        self.frames(gif::TICKS, &mut cx, progress, |buffer, _| reel.add(buffer))?;
        reel.finish()
    }

    fn cast(&mut self, mut out: impl Write + Seek, progress: Progress) -> Result<()> {
        let (mut cx, Rect { width, height, .. }) =
            (Context::headless(&self.flags, ColorChoice::ANSI_256), self.area);
        writeln!(
            out,
            r#"{{"version":2,"width":{width},"height":{height},"env":{{"TERM":"xterm-256color"}}}}"#
        )?;
        let (mut encoder, end) = (Encoder::new(cx.settings.color()), self.ticks());
        let mut event = |tick: u32, bytes: &[u8]| {
            let text = serde_json::to_string(&String::from_utf8_lossy(bytes))?;
            Ok(writeln!(out, r#"[{:.3},"o",{text}]"#, f64::from(tick) / f64::from(TICK_RATE))?)
        };
        event(0, b"\x1b[?25l\x1b[2J")?;
        self.frames(CAST_TICKS, &mut cx, progress, |buffer, tick| match encoder.encode(buffer) {
            [] => Ok(()),
            bytes => event(tick, bytes),
        })?;
        event(end, format!("\x1b[m\x1b[{height};1H\x1b[?25h").as_bytes())?;
        let mark = watermark(&mut out);
        Ok(writeln!(out, r#"[{:.3},"m","{mark}"]"#, f64::from(end) / f64::from(TICK_RATE))?)
    }

    fn wav(&mut self, mut out: impl Write + Seek, progress: Progress) -> Result<()> {
        const SAMPLES: u32 = SAMPLE_RATE / TICK_RATE;
        let ticks = self.ticks();
        ensure!(ticks <= 12 * 3600 * TICK_RATE, "a WAV holds at most twelve hours");
        let (size, words) = (ticks * SAMPLES * 2, |words: &[u32]| {
            Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()))
        });
        // Plain samples on one channel; the rates in samples and in bytes; two bytes of 16 bits each.
        let format = words(&[16, 1 | 1 << 16, SAMPLE_RATE, SAMPLE_RATE * 2, 2 | 16 << 16]);
        // The header has 36 bytes after this number, and the mark's chunk 42.
        let whole = words(&[36 + size + 42]);
        out.write_all(
            &[b"RIFF", &whole[..], b"WAVEfmt ", &format, b"data", &words(&[size])].concat(),
        )?;
        let mut mixer = Mixer::default();
        for tick in 0..ticks {
            let mut cues = self.playback.advance();
            cues.dedup();
            cues.into_iter().for_each(|cue| mixer.play(cue.sound(), 1.0));
            out.write_all(&mixer.next_bytes(SAMPLES))?;
            progress(tick as f32 / ticks as f32);
        }
        let mark = watermark(&mut out) + "\0\0";
        Ok(out.write_all(
            &[b"LIST", &words(&[34])[..], b"INFOISFT", &words(&[22]), mark.as_bytes()].concat(),
        )?)
    }
}

/// Writes a frame as a PNG picture.
pub fn still(
    buffer: &Buffer,
    depth: ColorDepth,
    path: &Path,
    force: bool,
    inputs: &[PathBuf],
) -> Result<()> {
    ensure!(ending(path) == "png", "{} has to end in .png", path.display());
    check_size(buffer.area)?;
    let target = OutputFile::named(path, Overwrite::Export(FileType::Png), force, inputs)?;
    let mut raster = Raster::new(buffer.area, 2);
    raster.paint(buffer, |color, background| depth.to_rgb(color, background));
    target.write_with(|file| {
        let mut encoder = png::Encoder::new(&*file, raster.width as u32, raster.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(raster.pixels.as_flattened())?;
        writer
            .write_text_chunk(&png::text_metadata::TEXtChunk::new("Software", watermark(&*file)))?;
        Ok(writer.finish()?)
    })
}
