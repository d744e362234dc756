//! Shows how a file has been understood before it opens, and reads it again as the user says.

use std::io::{Cursor, Read};
use std::sync::Arc;

use super::platform::Services;
use super::{App, Modal, SessionCommand};
use crate::formats::interpretation::{Bearing, Choice, OF_TEXT};
use crate::formats::{FileHandle, Passage, ReadOptions, decode_text, plain_line};
use crate::life::{Result, Size, Work, Zone};
use crate::options::{FileOptions, UniverseOptions};
use crate::scene::source::Source;
use crate::task::Job;

const SKETCH_SIDE: u32 = 512;
const EXCERPT_LINES: usize = 9;
const EXCERPT_BYTES: u64 = 1 << 16;

/// What is being opened.
#[derive(Clone, Debug)]
pub enum Origin {
    File(FileHandle),
    /// The command line has opened this already, with these options and no word on how to read it.
    Launch(FileHandle, Box<UniverseOptions>),
    Clipboard(Arc<str>),
}

impl Origin {
    pub fn file(&self) -> Option<&FileHandle> {
        match self {
            Self::File(file) | Self::Launch(file, _) => Some(file),
            Self::Clipboard(_) => None,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::File(file) | Self::Launch(file, _) => file.name(),
            Self::Clipboard(_) => "the pasted text".into(),
        }
    }

    fn bytes(&self) -> Result<Box<dyn Read + Send>> {
        match self {
            Self::File(file) | Self::Launch(file, _) => Ok(file.open()?.0),
            Self::Clipboard(text) => Ok(Box::new(Cursor::new(Arc::<[u8]>::from(text.clone())))),
        }
    }

    /// This blocks while it reads.
    pub(super) fn read(&self, file: FileOptions, work: &Work) -> Result<Source> {
        let universe = if let Self::Launch(_, options) = self {
            UniverseOptions::clone(options)
        } else {
            UniverseOptions::default()
        };
        let options = ReadOptions {
            file,
            universe,
            is_previewed: true,
            work: work.clone(),
            ..ReadOptions::default()
        };
        match self {
            Self::File(file) | Self::Launch(file, _) => Source::from_file(file.clone(), &options),
            Self::Clipboard(text) => Source::from_bytes(self.bytes()?, text.len() as u64, &options),
        }
    }

    /// Gives the first lines of a text, and none of any other file.
    fn excerpt(&self) -> Vec<String> {
        let text = self.bytes().and_then(|bytes| decode_text(bytes.take(EXCERPT_BYTES)));
        let text = text.ok().filter(|text| !text.contains('\0')).unwrap_or_default();
        let lines = Passage::whole(&text).lines().take(EXCERPT_LINES);
        let indented = |text: &str| {
            " ".repeat(text.chars().take(80).take_while(|&c| c == ' ').count()) + &plain_line(text)
        };
        lines.map(|line| indented(line.text).chars().take(80).collect()).collect()
    }
}

/// A small picture of the cells as they were read.
pub struct Sketch {
    pub size: Size,
    /// Each pixel is the share of its cells that are not dead.
    pub shares: Vec<f32>,
}

impl Sketch {
    /// Shows the whole universe if the file has one, and otherwise the box round its cells.
    fn of(Source { plan, .. }: &Source) -> Self {
        let cells = plan.pattern_box.unwrap_or(Zone::of_cell((0, 0)));
        let shown = if plan.is_boundless { cells } else { plan.setup.along_open_axes(cells) };
        let Size { width, height } = shown.size();
        let block = width.max(height).div_ceil(SKETCH_SIDE);
        let size = Size::new(width.div_ceil(block), height.div_ceil(block));
        let [left, top] =
            [cells.left - shown.left, cells.top - shown.top].map(|offset| offset as u32);
        let mut shares = vec![0.0; size.cells() as usize];
        for ((x, y), state) in
            plan.pattern().into_iter().flat_map(|pattern| pattern.cells_and_states())
        {
            let [x, y] = [left + x, top + y].map(|place| place / block);
            let weight = if state == 1 { 1.0 } else { 0.1 };
            shares[(y * size.width + x) as usize] += weight / (block * block) as f32;
        }
        Self { size, shares }
    }
}

/// What came of reading with one set of options.
pub struct Outcome {
    pub source: Result<Source>,
    pub sketch: Option<Sketch>,
    pub excerpt: Vec<String>,
}

impl Outcome {
    /// This blocks while it reads the excerpt.
    pub(super) fn new(source: Result<Source>, origin: &Origin) -> Self {
        let sketch = source.as_ref().ok().map(Sketch::of);
        Self { source, sketch, excerpt: origin.excerpt() }
    }
}

pub struct Preview {
    pub origin: Origin,
    pub options: FileOptions,
    /// These options are worth offering.
    pub bearing: Bearing,
    /// These readings were in doubt. They stay on offer while the user tries them.
    pub choices: Vec<Choice>,
    /// This may be of earlier options, until the job ends.
    pub outcome: Option<Outcome>,
    /// This goes up with each outcome.
    pub serial: u64,
    job: Option<Job<Outcome>>,
}

impl Preview {
    pub(super) fn new(origin: Origin, outcome: Option<Outcome>, services: &Services) -> Self {
        let options = FileOptions::default();
        let mut preview = Self {
            origin,
            options,
            bearing: OF_TEXT,
            choices: Vec::new(),
            outcome: None,
            serial: 0,
            job: None,
        };
        match outcome {
            Some(outcome) => preview.show(outcome),
            None => preview.read(options, services),
        }
        preview
    }

    pub fn is_reading(&self) -> bool {
        self.job.is_some()
    }

    /// Gives what would open, once it is known.
    pub fn source(&self) -> Option<&Source> {
        self.outcome.as_ref().filter(|_| !self.is_reading())?.source.as_ref().ok()
    }

    fn read(&mut self, options: FileOptions, services: &Services) {
        let origin = self.origin.clone();
        self.options = options;
        self.job = Some(Job::start(
            &services.executor,
            "Reading",
            services.new_work(),
            async move |work| {
                let reading = work.clone();
                work.worker
                    .run(move || Ok(Outcome::new(origin.read(options, &reading), &origin)))
                    .await
            },
        ));
    }

    fn show(&mut self, outcome: Outcome) {
        let found = outcome.source.as_ref().map(|source| source.plan.interpretation.as_ref());
        match found {
            Ok(Some(found)) if found.is_in_doubt() => self.choices.clone_from(&found.choices),
            _ if self.choices.iter().any(|choice| choice.options == self.options) => {}
            _ => self.choices.clear(),
        }
        // A wrong format can make a file seem to be of another kind, so only the first reading counts.
        if self.outcome.is_none() {
            self.bearing = found.map_or_else(
                |why| why.settings(),
                |found| found.map_or(OF_TEXT, |found| found.bearing),
            );
        }
        (self.outcome, self.serial) = (Some(outcome), self.serial + 1);
    }
}

impl App {
    /// Shows how the file that the command line has opened was understood.
    pub fn preview_launch(&mut self, file: FileHandle, options: UniverseOptions) {
        let preview = Preview::new(Origin::Launch(file, Box::new(options)), None, &self.services);
        self.notice = None;
        self.replace_modal(Modal::Preview(Box::new(preview)));
    }

    pub(super) fn read_as(&mut self, options: FileOptions) {
        if let Modal::Preview(preview) = &mut self.modal {
            preview.read(options, &self.services);
        }
    }

    pub(super) fn advance_preview(&mut self, seconds: f64) {
        if let Modal::Preview(preview) = &mut self.modal
            && let Some(outcome) = preview.job.as_mut().and_then(|job| job.take(seconds))
        {
            preview.job = None;
            let failed = |why| Outcome { source: Err(why), sketch: None, excerpt: Vec::new() };
            preview.show(outcome.unwrap_or_else(failed));
        }
    }

    pub(super) fn close_preview(&mut self) {
        if self.modal.preview().is_some() {
            self.dismiss_modal();
        }
    }

    /// Opens exactly what the preview shows.
    pub(super) fn accept_preview(&mut self) -> Result<()> {
        if self.modal.preview().and_then(Preview::source).is_none() {
            return Ok(());
        }
        let Modal::Preview(preview) = self.replace_modal(Modal::None) else { return Ok(()) };
        let Preview { origin, options, outcome, .. } = *preview;
        let Some(Outcome { source: Ok(mut source), .. }) = outcome else { return Ok(()) };
        // The user has just read how the file was understood.
        source.plan.notices.drain(..usize::from(source.plan.interpretation.is_some()));
        match origin {
            Origin::Launch(..) if options == FileOptions::default() => {}
            Origin::Clipboard(text) => self.session.send(SessionCommand::PasteAs(text, options)),
            _ => self.session.open_previewed(source)?,
        }
        Ok(())
    }
}
