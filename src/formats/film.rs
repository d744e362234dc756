//! Films: GIF written here, MP4 and WebM through the user's `ffmpeg`.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::atomic_file::AtomicFile;
use super::image::Image;
use crate::life::{Error, Result, Size, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilmFormat {
    Gif,
    Mp4,
    WebM,
}

impl FilmFormat {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gif" => Some(Self::Gif),
            "mp4" => Some(Self::Mp4),
            "webm" => Some(Self::WebM),
            _ => None,
        }
    }

    /// Fails if the program that this format needs is missing.
    pub fn check_tools(self) -> Result<()> {
        if self != Self::Gif {
            Command::new("ffmpeg").arg("-version").output().map_err(no_ffmpeg)?;
        }
        Ok(())
    }
}

fn no_ffmpeg(why: io::Error) -> Error {
    Error(format!(
        "MP4 and WebM need ffmpeg, which cannot be run ({why}): install it, or write a .gif"
    ))
}

/// Takes frames of one size, one at a time.
pub enum Film {
    Gif(Box<Gif>),
    Video(Video),
}

impl Film {
    /// `colours` are the at most 256 that a GIF may use.
    pub fn create(path: &Path, size: Size, fps: u32, colours: &[[u8; 3]]) -> Result<Film> {
        let Some(format) = FilmFormat::of(path) else {
            refuse!("{} is not a film: end it with .gif, .mp4 or .webm", path.display());
        };
        let file = AtomicFile::create(path)?;
        Ok(match format {
            FilmFormat::Gif => Film::Gif(Box::new(Gif::new(file, size, fps, colours)?)),
            _ => Film::Video(Video::new(file, format, size, fps)?),
        })
    }

    pub fn push(&mut self, frame: &Image) -> Result<()> {
        match self {
            Self::Gif(gif) => gif.push(frame),
            Self::Video(video) => video.push(frame),
        }
    }

    pub fn finish(self) -> Result<()> {
        match self {
            Self::Gif(gif) => gif.encoder.into_inner().map_err(io::Error::other)?.commit(),
            Self::Video(mut video) => {
                video.ffmpeg.wait()?;
                video.file.commit()
            }
        }
    }
}

pub struct Gif {
    encoder: gif::Encoder<AtomicFile>,
    colours: Vec<[u8; 3]>,
    /// The nearest palette entry to each colour of six bits a channel, found on first use.
    nearest: Vec<Option<u8>>,
    fps: u64,
    frames: u64,
}

impl Gif {
    fn new(file: AtomicFile, size: Size, fps: u32, colours: &[[u8; 3]]) -> Result<Self> {
        // Browsers slow any frame shorter than two hundredths of a second right down.
        if fps > 50 {
            refuse!("a GIF plays at most 50 frames a second, not {fps}");
        }
        let (Ok(width), Ok(height)) = (size.width.try_into(), size.height.try_into()) else {
            refuse!("a GIF can be at most 65535 pixels a side, not {size}");
        };
        let mut encoder = gif::Encoder::new(file, width, height, colours.as_flattened())
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self {
            encoder,
            colours: colours.to_vec(),
            nearest: vec![None; 1 << 18],
            fps: fps.into(),
            frames: 0,
        })
    }

    fn push(&mut self, frame: &Image) -> Result<()> {
        let indices = frame.pixels.iter().map(|&[r, g, b, _]| {
            let slot = usize::from(r >> 2) << 12 | usize::from(g >> 2) << 6 | usize::from(b >> 2);
            *self.nearest[slot].get_or_insert_with(|| {
                let distance = |colour: &[u8; 3]| -> u32 {
                    colour
                        .iter()
                        .zip([r, g, b])
                        .map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2))
                        .sum()
                };
                (0..self.colours.len())
                    .min_by_key(|&index| distance(&self.colours[index]))
                    .unwrap_or(0) as u8
            })
        });
        let Size { width, height } = frame.size;
        let mut frame = gif::Frame::from_indexed_pixels(
            width as u16,
            height as u16,
            indices.collect::<Vec<u8>>(),
            None,
        );
        // Delays are whole hundredths; rounding the running total keeps the film's length right.
        frame.delay = ((self.frames + 1) * 100 / self.fps - self.frames * 100 / self.fps) as u16;
        self.frames += 1;
        Ok(self.encoder.write_frame(&frame).map_err(io::Error::other)?)
    }
}

pub struct Video {
    ffmpeg: Ffmpeg,
    file: AtomicFile,
}

impl Video {
    fn new(file: AtomicFile, format: FilmFormat, size: Size, fps: u32) -> Result<Self> {
        let codec: &[&str] = match format {
            FilmFormat::WebM => {
                &["-c:v", "libvpx-vp9", "-crf", "28", "-b:v", "0", "-cpu-used", "5", "-f", "webm"]
            }
            _ => &["-crf", "18", "-movflags", "+faststart", "-f", "mp4"],
        };
        let log = tempfile::tempfile()?;
        let mut target = std::ffi::OsString::from("file:");
        target.push(file.draft_path());
        let mut command = Command::new("ffmpeg");
        command
            .args(["-y", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba"])
            .args(["-video_size", &format!("{}x{}", size.width, size.height)])
            .args(["-framerate", &fps.to_string(), "-i", "pipe:0"])
            // Players expect 4:2:0 colour, which needs even sides.
            .args(["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p"])
            .args(codec)
            .arg(target)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(log.try_clone()?);
        // Ctrl+C must reach only us, so that the frames made so far still become a film.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self { ffmpeg: Ffmpeg { child: command.spawn().map_err(no_ffmpeg)?, log }, file })
    }

    fn push(&mut self, frame: &Image) -> Result<()> {
        let Some(input) = &mut self.ffmpeg.child.stdin else {
            refuse!("ffmpeg has already stopped");
        };
        if let Err(error) = input.write_all(frame.pixels.as_flattened()) {
            // Its own message says more than "broken pipe" does.
            self.ffmpeg.wait()?;
            refuse!("ffmpeg stopped early: {error}");
        }
        Ok(())
    }
}

struct Ffmpeg {
    child: Child,
    log: File,
}

impl Ffmpeg {
    fn wait(&mut self) -> Result<()> {
        let status = self.child.wait()?;
        if !status.success() {
            let mut log = Vec::new();
            self.log.rewind()?;
            self.log.read_to_end(&mut log)?;
            refuse!("ffmpeg failed ({status}): {}", String::from_utf8_lossy(&log).trim());
        }
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // An abandoned film must leave no process behind; a finished one has already exited.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
