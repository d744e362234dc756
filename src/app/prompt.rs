//! Asking which file to use. Wherever there are paths one can be typed, because many systems have
//! no file dialog.

use super::completion::{Folder, SEPARATORS};
use super::document::charts::Charts;
use super::platform::{Abilities, FileHandle, LocalFuture, Platform};
use super::task::poll_once;
use crate::formats::OutputFormat;
use crate::formats::film::FilmFormat;

/// How often to look for the answer of the system's dialog, or for the names in a folder.
const DIALOG_POLL_SECONDS: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Load,
    Save,
    Scene,
    Picture,
    Film,
    Charts,
    Map,
}

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Load => "Load a pattern, a snapshot or a scene",
            Self::Save => "Save the universe",
            Self::Scene => "Save a scene",
            Self::Picture => "Save a picture",
            Self::Film => "Record a film",
            Self::Charts => "Export the charts",
            Self::Map => "Export the map",
        }
    }

    fn extensions(self, abilities: &Abilities) -> Vec<&'static str> {
        match self {
            Self::Load => Vec::new(),
            Self::Save => OutputFormat::ALL.map(OutputFormat::extension).into(),
            Self::Scene => vec![".toml"],
            Self::Picture => vec![".png"],
            Self::Film if abilities.encodes_video => {
                FilmFormat::ALL.map(FilmFormat::extension).into()
            }
            Self::Film => vec![FilmFormat::Gif.extension()],
            Self::Charts | Self::Map => vec![".csv"],
        }
    }
}

pub struct Prompt {
    pub purpose: Purpose,
    /// Those that may be written, the default first.
    pub extensions: Vec<&'static str>,
    pub text: String,
    /// What the text stands for.
    pub file: FileHandle,
    /// The names of the files that confirming would replace.
    pub replaced: Vec<String>,
    /// The system's dialog gave nothing back, which is also all that a missing one does.
    pub dialog_gave_nothing: bool,
    pub folder: Folder,
    dialog: Option<LocalFuture<Option<FileHandle>>>,
}

impl Prompt {
    /// It suggests a name like the document's, and in the same folder if that can be written to.
    pub fn new(purpose: Purpose, own_file: Option<FileHandle>, platform: &dyn Platform) -> Self {
        let suggest = |extension: &&str| {
            let file = own_file
                .unwrap_or_else(|| platform.file_named("universe"))
                .with_extension(extension);
            if file.create().is_ok() { file.location() } else { file.name() }
        };
        let abilities = platform.abilities();
        let extensions = purpose.extensions(&abilities);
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
        };
        prompt.set_text(prompt.text.clone(), platform);
        if purpose == Purpose::Load && !abilities.has_paths {
            prompt.browse(platform);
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
            && (self.purpose == Purpose::Load || self.extension().is_some())
    }

    pub fn is_browsing(&self) -> bool {
        self.dialog.is_some()
    }

    pub(super) fn set_text(&mut self, text: String, platform: &dyn Platform) {
        self.text = text;
        let path = self.typed_path().to_owned();
        self.folder.follow(&path, platform);
        self.set_file(platform.file_named(&path));
    }

    pub(super) fn completed(&self) -> Option<String> {
        self.folder.completed()
    }

    /// Confirming a folder's name leads into it, where a file is being looked for.
    pub(super) fn typed_folder(&self) -> Option<String> {
        self.folder.entered().filter(|_| self.purpose == Purpose::Load)
    }

    fn set_file(&mut self, file: FileHandle) {
        let missing_extension =
            self.extensions.first().copied().filter(|_| !file.name().contains('.'));
        self.file =
            missing_extension.map_or(file.clone(), |extension| file.with_extension(extension));
        let written = match self.purpose {
            Purpose::Load => Vec::new(),
            Purpose::Charts => {
                vec![self.file.clone(), self.file.with_extension(Charts::AGES_EXTENSION)]
            }
            _ => vec![self.file.clone()],
        };
        self.replaced =
            written.iter().filter(|file| file.exists()).map(|file| file.name()).collect();
    }

    pub(super) fn browse(&mut self, platform: &dyn Platform) {
        let suggestion = (self.purpose != Purpose::Load).then(|| self.file.name());
        self.dialog = Some(platform.choose_file(self.purpose.title(), suggestion.as_deref()));
    }

    /// Says whether the system's dialog has settled the matter. One for saving leads back to the
    /// prompt, which says what the chosen format leaves out.
    pub(super) fn poll_dialog(&mut self) -> bool {
        let Some(answer) = self.dialog.as_mut().and_then(|dialog| poll_once(dialog.as_mut()))
        else {
            return false;
        };
        (self.dialog, self.dialog_gave_nothing) = (None, answer.is_none());
        let Some(file) = answer else { return false };
        self.text = file.location();
        self.set_file(file);
        self.purpose == Purpose::Load
    }

    pub(super) fn next_due(&self) -> Option<f64> {
        (self.is_browsing() || self.folder.is_listing()).then_some(DIALOG_POLL_SECONDS)
    }
}
