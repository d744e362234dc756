//! The scenes that are built into the program.

use std::sync::LazyLock;

use super::Scene;
use crate::life::{Result, Setup, error};

macro_rules! embedded {
    ($($key:literal),+ $(,)?) => {
        &[$((
            $key,
            include_str!(concat!("../../../assets/scenes/", $key, ".toml")),
            include_bytes!(concat!("../../../assets/thumbnails/", $key, ".png")),
        )),+]
    };
}

/// Each one's key, text and thumbnail. The opening scene is first.
const EMBEDDED: &[(&str, &str, &[u8])] = embedded![
    "weather",
    "showcase",
    "classic",
    "classroom",
    "glider-gun",
    "offset-torus",
    "klein-bottle",
    "acorn",
    "life-from-nothing",
    "dying-world",
    "tree-rings",
    "continents",
    "pacemakers",
    "crystals",
    "amoebae",
    "ripples",
    "kaleidoscope",
    "fireworks",
    "star-wars",
];

pub struct Preset {
    pub key: &'static str,
    pub scene: Scene,
    /// A PNG, which `scripts/pictures` makes.
    pub thumbnail: &'static [u8],
}

pub fn all() -> &'static [Preset] {
    static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
        let preset = |&(key, text, thumbnail)| Preset {
            key,
            scene: Scene::parse(text).expect("a test parses every scene"),
            thumbnail,
        };
        EMBEDDED.iter().map(preset).collect()
    });
    &PRESETS
}

pub fn opener() -> &'static Scene {
    &all()[0].scene
}

/// It parses no scene, so that a preset may name another.
pub fn key_like(text: &str) -> Result<&'static str> {
    let keys: Vec<&str> = EMBEDDED.iter().map(|&(key, ..)| key).collect();
    let found = keys.iter().copied().find(|key| key.eq_ignore_ascii_case(text));
    found.ok_or_else(|| error!(Usage, "there is no preset {text:?}: choose {}", keys.join(", ")))
}

/// That of the preset with this key, from its text alone: its own tour may be the one being checked.
pub(super) fn setup_of(key: &str) -> Result<Setup> {
    let text = EMBEDDED.iter().find(|embedded| embedded.0 == key).map_or("", |embedded| embedded.1);
    toml::from_str::<Scene>(text).map_err(|why| error!(Malformed, "{why}"))?.setup()
}

/// `key` has come from [`key_like`].
pub fn by_key(key: &str) -> &'static Scene {
    all().iter().find(|preset| preset.key == key).map_or(opener(), |preset| &preset.scene)
}

/// By its key or its name.
pub fn find(text: &str) -> Result<&'static Scene> {
    let named = all().iter().find(|preset| preset.scene.name.eq_ignore_ascii_case(text));
    named.map_or_else(|| key_like(text).map(by_key), |preset| Ok(&preset.scene))
}
