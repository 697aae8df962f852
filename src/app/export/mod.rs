//! Runs and frames as files that other programs show.

mod gif;
mod raster;

use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use raster::Raster;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::audio::MusicPlayer;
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

/// How long an export goes on after the last input, for the finish to be seen and heard.
const TAIL_TICKS: u32 = 24;
const CAST_FRAME_TICKS: u32 = 2;

/// Receives the fraction of the work that is done.
type Progress<'a> = &'a mut dyn FnMut(f32);

/// A run, and the file that it is to become.
pub struct Exporter {
    playback: Playback,
    kind: FileType,
    target: OutputFile,
    area: Rect,
    flags: Vec<(Setting, String)>,
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn check_size(area: Rect) -> Result<()> {
    ensure!(area.width >= 20 && area.height >= 6, "the least size is 20x6");
    ensure!(area.area() <= 400 * 200, "the limit for a size is 80,000 cells, as in 400x200");
    Ok(())
}

impl Exporter {
    /// Fails early if the file cannot be written.
    pub fn new(
        run: Run,
        path: &Path,
        force: bool,
        inputs: &[PathBuf],
        (columns, rows): (u16, u16),
        flags: &Flags,
    ) -> Result<Self> {
        let kind = match &*extension(path) {
            "gif" => FileType::Gif,
            "cast" => FileType::Cast,
            "wav" => FileType::Wav,
            _ => bail!("{} has to end in .gif, .cast or .wav", path.display()),
        };
        let area = Rect::new(0, 0, columns, rows);
        check_size(area)?;
        let target = OutputFile::from_argument(path, Overwrite::Export(kind), force, inputs)?;
        Ok(Self { playback: Playback::new(run), kind, target, area, flags: flags.into() })
    }

    /// Only one frame is in memory at a time, however long the run is.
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
        self.playback.run.script().ticks() + TAIL_TICKS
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
            let status = self.playback.draw(&mut buffer, &Frame::default(), cx);
            let status_area = widgets::split_bottom(self.area, 1).1;
            widgets::status_line(&mut buffer, status_area, status, &[("dotdash", "")]);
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
        let mut writer = gif::GifWriter::new(out, self.area, cx.settings.color())?;
        self.frames(gif::FRAME_TICKS, &mut cx, progress, |buffer, _| writer.add(buffer))?;
        writer.finish()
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
        self.frames(CAST_FRAME_TICKS, &mut cx, progress, |buffer, tick| {
            match encoder.encode(buffer) {
                [] => Ok(()),
                bytes => event(tick, bytes),
            }
        })?;
        event(end, format!("\x1b[m\x1b[{height};1H\x1b[?25h").as_bytes())?;
        let note = watermark(&mut out);
        Ok(writeln!(out, r#"[{:.3},"m","{note}"]"#, f64::from(end) / f64::from(TICK_RATE))?)
    }

    fn wav(&mut self, mut out: impl Write + Seek, progress: Progress) -> Result<()> {
        const SAMPLES: u32 = SAMPLE_RATE / TICK_RATE;
        let ticks = self.ticks();
        ensure!(ticks <= 12 * 3600 * TICK_RATE, "a WAV holds at most twelve hours");
        let size = ticks * SAMPLES * 2;
        let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
        // The chunk's size; PCM, mono; the sample rate; the byte rate; 2 bytes and 16 bits a sample.
        let format = words(&[16, 1 | 1 << 16, SAMPLE_RATE, SAMPLE_RATE * 2, 2 | 16 << 16]);
        // The header has 36 bytes after this number, and the watermark's chunk 42.
        let [riff_size, data_size] = [36 + size + 42, size].map(u32::to_le_bytes);
        out.write_all(
            &[b"RIFF", &riff_size[..], b"WAVEfmt ", &format, b"data", &data_size].concat(),
        )?;
        let (mut mixer, mut music) = (Mixer::default(), MusicPlayer::default());
        let has_music = Context::headless(&self.flags, ColorChoice::NEVER).settings.music;
        for tick in 0..ticks {
            // It fades out before the file ends.
            let is_paused = !has_music || ticks - tick <= TAIL_TICKS / 2;
            let wanted = self.playback.soundtrack().unless_paused(is_paused);
            music.update(wanted, 1.0, |tune| mixer.repeat(tune.clone(), 1.0));
            let mut effects = self.playback.advance();
            effects.dedup();
            effects.into_iter().for_each(|effect| mixer.play(effect.sound(), 1.0));
            out.write_all(&mixer.next_bytes(SAMPLES))?;
            progress(tick as f32 / ticks as f32);
        }
        let note = watermark(&mut out) + "\0\0";
        let chunk = [b"LIST", &words(&[34])[..], b"INFOISFT", &words(&[22]), note.as_bytes()];
        Ok(out.write_all(&chunk.concat())?)
    }
}

/// Writes a frame as a PNG picture.
pub fn write_png(
    buffer: &Buffer,
    depth: ColorDepth,
    path: &Path,
    force: bool,
    inputs: &[PathBuf],
) -> Result<()> {
    ensure!(extension(path) == "png", "{} has to end in .png", path.display());
    let target = OutputFile::from_argument(path, Overwrite::Export(FileType::Png), force, inputs)?;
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
