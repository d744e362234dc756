//! The scenes that are built into the program.

use std::sync::LazyLock;

use super::Scene;
use crate::life::{Result, error};

macro_rules! embedded {
    ($($key:literal),+) => {
        [$(($key, include_str!(concat!("../../../assets/scenes/", $key, ".toml")))),+]
    };
}

pub struct Preset {
    pub key: &'static str,
    pub scene: Scene,
}

/// The showcase is first.
pub fn all() -> &'static [Preset] {
    static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
        let sources = embedded!(
            "showcase",
            "classic",
            "classroom",
            "glider-gun",
            "offset-torus",
            "klein-bottle",
            "life-from-nothing",
            "dying-world",
            "tree-rings",
            "continents",
            "acorn"
        );
        let preset = |(key, text)| Preset {
            key,
            scene: Scene::parse(text).expect("a test parses every scene"),
        };
        sources.into_iter().map(preset).collect()
    });
    &PRESETS
}

pub fn showcase() -> &'static Scene {
    &all()[0].scene
}

pub fn find(key: &str) -> Result<&'static Scene> {
    let named = |preset: &&Preset| {
        preset.key.eq_ignore_ascii_case(key) || preset.scene.name.eq_ignore_ascii_case(key)
    };
    all().iter().find(named).map(|preset| &preset.scene).ok_or_else(|| {
        let keys: Vec<&str> = all().iter().map(|preset| preset.key).collect();
        error!(Usage, "there is no preset {key:?}: choose {}", keys.join(", "))
    })
}
