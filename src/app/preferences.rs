//! What is remembered from one run of the window to the next.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::hints::Experience;
use crate::formats::FileHandle;
use crate::options::{Options, ViewOptions};
use crate::view::{Look, Palette, Style};

const MAX_RECENT_FILES: usize = 8;

/// Missing fields take their defaults, and unknown ones are ignored, so any release opens any other's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// This holds only what the user has chosen, and never what a scene or a link asked for.
    #[serde(serialize_with = "write_options", deserialize_with = "read_options")]
    pub view: ViewOptions,
    /// `None` lets the size of the first universe decide.
    pub history_mebibytes: Option<u64>,
    pub fill_percent: f64,
    pub fills_landscape: bool,
    pub large_step: u64,
    pub recent_files: Vec<String>,
    pub experience: Experience,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            view: ViewOptions::default(),
            history_mebibytes: None,
            fill_percent: 35.0,
            fills_landscape: false,
            large_step: 100,
            recent_files: Vec::new(),
            experience: Experience::default(),
        }
    }
}

/// Version 1 of the preferences had these keys in place of `view`.
#[derive(Deserialize)]
#[serde(default)]
pub struct FirstVersion {
    palette: Palette,
    calm: bool,
    copies: bool,
    grid: bool,
    stretch: bool,
    smooth: bool,
    afterglow: u32,
}

impl Default for FirstVersion {
    fn default() -> Self {
        let Style { palette, calm, copies, grid, stretch, smooth, afterglow } =
            ViewOptions::usual().apply().1;
        Self { palette, calm, copies, grid, stretch, smooth, afterglow }
    }
}

impl Preferences {
    /// Takes in whatever the stored preferences say in the keys of version 1.
    pub fn migrated(self, old: FirstVersion) -> Self {
        let FirstVersion { palette, calm, copies, grid, stretch, smooth, afterglow } = old;
        let style = Style { palette, calm, copies, grid, stretch, smooth, afterglow };
        let chosen = ViewOptions::capture(Look::default(), style);
        Self { view: self.view.or(chosen.differing_from(ViewOptions::usual())), ..self }
    }

    /// Gives the picture for whatever a scene leaves open.
    pub fn taste(&self) -> ViewOptions {
        self.view.or(ViewOptions::usual()).taste()
    }

    pub fn remember_file(&mut self, file: &FileHandle) {
        let Some(path) = file.lasting_location() else { return };
        self.recent_files.retain(|recent| *recent != path);
        self.recent_files.insert(0, path);
        self.recent_files.truncate(MAX_RECENT_FILES);
    }
}

/// An option's value as it is stored.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Stored {
    Flag(bool),
    Text(String),
}

fn write_options<S: Serializer>(options: &ViewOptions, serializer: S) -> Result<S::Ok, S::Error> {
    let spelled = options.spelled();
    let mut fields = serializer.serialize_struct("ViewOptions", spelled.len())?;
    for (name, text) in spelled {
        fields.serialize_field(name, &text.parse().map_or(Stored::Text(text), Stored::Flag))?;
    }
    fields.end()
}

fn read_options<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ViewOptions, D::Error> {
    struct Fields;

    impl<'de> Visitor<'de> for Fields {
        type Value = ViewOptions;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("view options")
        }

        fn visit_map<Map: MapAccess<'de>>(self, mut map: Map) -> Result<ViewOptions, Map::Error> {
            let mut options = ViewOptions::default();
            while let Some((name, value)) = map.next_entry::<String, Stored>()? {
                let text = match value {
                    Stored::Flag(flag) => flag.to_string(),
                    Stored::Text(text) => text,
                };
                // A value that only a later release knows must not cost the other preferences.
                let _ = options.set(&name, &text);
            }
            Ok(options)
        }
    }

    deserializer.deserialize_struct("ViewOptions", &[], Fields)
}
