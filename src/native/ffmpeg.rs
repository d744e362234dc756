//! MP4 and WebM, through the user's `ffmpeg`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::thread::JoinHandle;

use crate::disk::AtomicFile;
use crate::formats::Draft;
use crate::formats::film::{Film, FilmFormat, FilmSettings};
use crate::formats::image::Image;
use crate::life::{Error, Result, error, refuse};
use crate::view::Palette;

/// The tags go on the frames, since ffmpeg 9 drops those that are given as options of the output.
const TAGS: &str = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";

/// The encoder, and its options. Left to choose, ffmpeg may take a far worse one without a word.
fn encoding(format: FilmFormat) -> (&'static str, &'static [&'static str]) {
    match format {
        FilmFormat::WebM => {
            ("libvpx-vp9", &["-crf", "28", "-b:v", "0", "-cpu-used", "5", "-f", "webm"])
        }
        _ => ("libx264", &["-crf", "18", "-movflags", "+faststart", "-f", "mp4"]),
    }
}

fn cannot_run(why: io::Error) -> Error {
    error!(
        Unsupported,
        "MP4 and WebM need ffmpeg, which cannot be run ({why}): install it, or write a .gif"
    )
}

pub struct Video {
    // First, so that the process has gone before an unfinished draft is removed.
    ffmpeg: Ffmpeg,
    file: Box<AtomicFile>,
}

impl Video {
    pub fn new(
        file: Box<AtomicFile>,
        &FilmSettings { format, size, fps, .. }: &FilmSettings,
    ) -> Result<Self> {
        let (encoder, options) = encoding(format);
        let listing = Command::new("ffmpeg")
            .arg("-encoders")
            .stdin(Stdio::null())
            .output()
            .map_err(cannot_run)?;
        if !String::from_utf8_lossy(&listing.stdout).split_whitespace().any(|word| word == encoder)
        {
            refuse!(
                Unsupported,
                "this ffmpeg has no {encoder} encoder: install one that has, or write a .gif"
            );
        }
        let mut target = OsString::from("file:");
        target.push(file.draft_path());
        let mut command = Command::new("ffmpeg");
        command
            .args([
                "-y",
                "-xerror",
                "-loglevel",
                "error",
                "-f",
                "rawvideo",
                "-pixel_format",
                "rgba",
            ])
            .args(["-video_size", &format!("{}x{}", size.width, size.height)])
            .args(["-framerate", &fps.to_string(), "-i", "pipe:0"])
            // Players expect 4:2:0 colour, which needs even sides, and guess at an untagged matrix.
            .args([
                "-vf",
                &format!("pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,{TAGS}"),
            ])
            .args(["-pix_fmt", "yuv420p", "-c:v", encoder])
            .args(options)
            .arg(&target);
        Ok(Self { ffmpeg: Ffmpeg::spawn(command, target.to_string_lossy().into())?, file })
    }
}

impl Film for Video {
    fn push(&mut self, frame: &Image, _: Palette) -> Result<()> {
        let input = self
            .ffmpeg
            .child
            .stdin
            .as_mut()
            .ok_or_else(|| io::Error::other("ffmpeg has already stopped"))?;
        if let Err(error) = input.write_all(frame.pixels.as_flattened()) {
            // Its own message says more than "broken pipe" does.
            self.ffmpeg.wait()?;
            return Err(io::Error::other(format!("ffmpeg stopped early: {error}")).into());
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.ffmpeg.wait()?;
        self.file.commit()
    }
}

struct Ffmpeg {
    child: Child,
    /// Read from a pipe, since a full disk would keep the complaint about it out of a file.
    complaints: Option<JoinHandle<io::Result<String>>>,
    /// What its complaints call the film. It would mean nothing to the user.
    draft_name: String,
}

impl Ffmpeg {
    fn spawn(mut command: Command, draft_name: String) -> Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        // Ctrl+C must reach only us, so that the frames made so far still become a film.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                &mut command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        let mut child = command.spawn().map_err(cannot_run)?;
        let complaints =
            child.stderr.take().map(|pipe| std::thread::spawn(|| io::read_to_string(pipe)));
        Ok(Self { child, complaints, draft_name })
    }

    /// Any complaint is a failure: ffmpeg can exit with 0 after it has failed to write the end.
    fn wait(&mut self) -> io::Result<()> {
        let status = self.child.wait()?;
        let complaints = self
            .complaints
            .take()
            .and_then(|reader| reader.join().ok())
            .transpose()?
            .unwrap_or_default();
        match complaints.replace(&self.draft_name, "the film").lines().next() {
            None if status.success() => Ok(()),
            first => {
                Err(io::Error::other(format!("ffmpeg failed ({status}). {}", first.unwrap_or(""))))
            }
        }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // An abandoned film must leave no process behind; a finished one has already exited.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
