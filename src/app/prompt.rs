//! Asking which file to use. Wherever there are paths one can be typed, because many systems have
//! no file dialog.

use std::rc::Rc;

use super::completion::{Folder, SEPARATORS};
use super::document::charts::Charts;
use super::platform::{Abilities, Services};
use crate::experiment::figure::FigureFormat;
use crate::formats::film::FilmFormat;
use crate::formats::{FileHandle, OutputFormat};
use crate::task::Task;

/// What a file is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Load,
    Climate,
    Stamp,
    Save,
    Scene,
    Picture,
    Film,
    TourFilm,
    Charts,
    /// This is a figure of the charts.
    Figure,
    Map,
}

impl Purpose {
    /// Says whether the file is read, and not written.
    pub fn reads(self) -> bool {
        matches!(self, Self::Load | Self::Climate | Self::Stamp)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Load => "Load a pattern, a snapshot or a scene",
            Self::Climate => "Choose a picture for the climate",
            Self::Save => "Save the universe",
            Self::Scene => "Save a scene",
            Self::Picture => "Save a picture",
            Self::Film => "Record a film",
            Self::TourFilm => "Film this tour",
            Self::Stamp => "Choose a picture to stamp as cells",
            Self::Charts => "Export the charts",
            Self::Figure => "Save the charts as a figure",
            Self::Map => "Export the map",
        }
    }

    fn extensions(self, abilities: &Abilities) -> Vec<&'static str> {
        match self {
            Self::Load | Self::Climate | Self::Stamp => Vec::new(),
            Self::Save => OutputFormat::ALL.map(OutputFormat::extension).into(),
            Self::Scene => vec![".toml"],
            Self::Picture => vec![".png"],
            Self::Film | Self::TourFilm if abilities.encodes_video => {
                FilmFormat::ALL.map(FilmFormat::extension).into()
            }
            Self::Film | Self::TourFilm => vec![FilmFormat::Gif.extension()],
            Self::Charts => vec![".csv"],
            Self::Figure => FigureFormat::ALL.map(FigureFormat::extension).into(),
            Self::Map => {
                [".csv"].into_iter().chain(FigureFormat::ALL.map(FigureFormat::extension)).collect()
            }
        }
    }
}

/// The dialog in which a file is named.
pub struct Prompt {
    pub purpose: Purpose,
    /// A file may be written with these extensions, of which the first is the default.
    pub extensions: Vec<&'static str>,
    pub text: String,
    /// What the text stands for.
    pub file: FileHandle,
    /// The names of the files that confirming would replace.
    pub replaced: Vec<String>,
    /// The system's dialog gave nothing back, which is also all that a missing one does.
    pub dialog_gave_nothing: bool,
    pub folder: Folder,
    dialog: Option<Task<Option<FileHandle>>>,
    services: Rc<Services>,
}

impl Prompt {
    /// It suggests a name like the document's, and in the same folder if that can be written to.
    pub fn new(purpose: Purpose, own_file: Option<FileHandle>, services: Rc<Services>) -> Self {
        let platform = &services.platform;
        let suggest = |extension: &&str| {
            let file = own_file
                .unwrap_or_else(|| platform.file_named("universe"))
                .with_extension(extension);
            if file.create().is_ok() { file.location() } else { file.name() }
        };
        let extensions = purpose.extensions(&services.abilities);
        let text = extensions.first().map(suggest).unwrap_or_default();
        let file = platform.file_named(&text);
        let mut prompt = Self {
            purpose,
            extensions,
            text,
            file,
            replaced: Vec::new(),
            dialog_gave_nothing: false,
            folder: Folder::default(),
            dialog: None,
            services,
        };
        prompt.set_text(prompt.text.clone());
        if purpose.reads() && !prompt.services.abilities.has_paths {
            prompt.browse();
        }
        prompt
    }

    /// File managers copy paths with quotes round them.
    fn typed_path(&self) -> &str {
        self.text.trim().trim_matches('"')
    }

    fn extension_of(&self, name: &str) -> Option<&'static str> {
        self.extensions
            .iter()
            .copied()
            .find(|extension| name.to_ascii_lowercase().ends_with(extension))
    }

    /// The file's extension, if it is one that may be written.
    pub fn extension(&self) -> Option<&'static str> {
        self.extension_of(&self.file.name())
    }

    /// The typed path without any extension of ours.
    pub fn stem(&self) -> &str {
        let path = self.typed_path();
        &path[..path.len() - self.extension_of(path).map_or(0, str::len)]
    }

    pub fn is_valid(&self) -> bool {
        !self.stem().is_empty()
            && !self.typed_path().ends_with(SEPARATORS)
            && (self.purpose.reads() || self.extension().is_some())
    }

    pub fn is_browsing(&self) -> bool {
        self.dialog.is_some()
    }

    pub(super) fn set_text(&mut self, text: String) {
        self.text = text;
        let path = self.typed_path().to_owned();
        self.folder.follow(&path, &self.services);
        self.set_file(self.services.platform.file_named(&path));
    }

    pub(super) fn complete(&mut self) {
        if let Some(text) = self.folder.completed() {
            self.set_text(text);
        }
    }

    /// Leads into the folder whose name has been typed, where a file is being looked for.
    /// Says whether it did.
    pub(super) fn enter_typed_folder(&mut self) -> bool {
        let folder = self.folder.entered().filter(|_| self.purpose.reads());
        folder.map(|folder| self.set_text(folder)).is_some()
    }

    fn set_file(&mut self, file: FileHandle) {
        let missing_extension =
            self.extensions.first().copied().filter(|_| !file.name().contains('.'));
        self.file =
            missing_extension.map_or(file.clone(), |extension| file.with_extension(extension));
        let written = match self.purpose {
            purpose if purpose.reads() => Vec::new(),
            Purpose::Charts => {
                let others =
                    [Charts::AGES_EXTENSION, Charts::TWIN_EXTENSION, Charts::DIFFERENCES_EXTENSION];
                [self.file.clone()]
                    .into_iter()
                    .chain(others.map(|extension| self.file.with_extension(extension)))
                    .collect()
            }
            _ => vec![self.file.clone()],
        };
        self.replaced =
            written.iter().filter(|file| file.exists()).map(|file| file.name()).collect();
    }

    pub(super) fn browse(&mut self) {
        let suggestion = (!self.purpose.reads()).then(|| self.file.name());
        let dialog =
            self.services.platform.choose_file(self.purpose.title(), suggestion.as_deref());
        self.dialog = Some(self.services.executor.spawn(dialog));
    }

    /// Takes in the folder's names and the system's dialog, and says whether that has settled the matter.
    /// A dialog for saving leads back to the prompt, which says what the chosen format leaves out.
    pub(super) fn take_answers(&mut self) -> bool {
        self.folder.take_listing();
        let Some(answer) = Task::take_from(&mut self.dialog) else { return false };
        self.dialog_gave_nothing = answer.is_none();
        let Some(file) = answer else { return false };
        self.text = file.location();
        self.set_file(file);
        self.purpose.reads()
    }
}
