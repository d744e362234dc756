//! The scenes that are built into the program.

use std::sync::LazyLock;

use super::Scene;
use crate::life::errors::quoted;
use crate::life::{Error, Result, error};

macro_rules! embedded {
    ($($key:literal),+ $(,)?) => {
        &[$((
            $key,
            include_str!(concat!("../../assets/scenes/", $key, ".toml")),
            include_bytes!(concat!("../../assets/thumbnails/", $key, ".png")),
        )),+]
    };
}

/// Each one's key, text and thumbnail. The opening scene is first, and the most striking follow it.
const EMBEDDED: &[(&str, &str, &[u8])] = embedded![
    "planet",
    "pacemakers",
    "fireworks",
    "crystals",
    "kaleidoscope",
    "ripples",
    "tree-rings",
    "amoebae",
    "star-wars",
    "weather",
    "continents",
    "life-from-nothing",
    "dying-world",
    "classic",
    "classroom",
    "glider-gun",
    "offset-torus",
    "klein-bottle",
    "acorn",
    "showcase",
];

/// A built-in scene.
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

/// Finds a preset's key in any case. It parses no scene, so that one preset may name another.
pub fn key_like(text: &str) -> Result<&'static str> {
    let mut keys = EMBEDDED.iter().map(|&(key, ..)| key);
    keys.find(|key| key.eq_ignore_ascii_case(text)).ok_or_else(|| no_such_preset(text))
}

fn no_such_preset(text: &str) -> Error {
    let keys: Vec<&str> = EMBEDDED.iter().map(|&(key, ..)| key).collect();
    error!(Usage, "there is no preset {}: choose {}", quoted(text), keys.join(", "))
}

/// `key` has come from [`key_like`].
pub(super) fn text_of(key: &str) -> &'static str {
    EMBEDDED.iter().find(|embedded| embedded.0 == key).map_or("", |embedded| embedded.1)
}

/// `key` has come from [`key_like`].
pub fn by_key(key: &str) -> &'static Scene {
    all().iter().find(|preset| preset.key == key).map_or(opener(), |preset| &preset.scene)
}

/// Finds a preset by its key or its name.
pub fn find(text: &str) -> Result<&'static Preset> {
    let key = key_like(text);
    let is_it =
        |preset: &&Preset| key == Ok(preset.key) || preset.scene.name.eq_ignore_ascii_case(text);
    all().iter().find(is_it).ok_or_else(|| no_such_preset(text))
}
