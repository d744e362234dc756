//! What a window remembers, and what it does not.

use super::rig::Rig;
use crate::app::preferences::Preferences;
use crate::app::{Action, SessionCommand};
use crate::native::launch::stored_preferences;
use crate::options::{UniverseOptions, ViewOptions};
use crate::scene::Scene;
use crate::tests::support::*;
use crate::view::Palette;

struct Stored(String);

impl eframe::Storage for Stored {
    fn get_string(&self, _: &str) -> Option<String> {
        Some(self.0.clone())
    }

    fn set_string(&mut self, _: &str, text: String) {
        self.0 = text;
    }

    fn remove_string(&mut self, _: &str) {}

    fn flush(&mut self) {}
}

#[test]
fn the_preferences_of_every_release_open_whole() {
    let first = Preferences {
        view: ViewOptions {
            palette: Some(Palette::Viridis),
            calm: Some(true),
            copies: Some(false),
            grid: Some(false),
            stretch: Some(false),
            ..ViewOptions::default()
        },
        history_mebibytes: Some(300),
        fill_percent: 12.5,
        large_step: 64,
        recent_files: vec!["/home/me/gun.rle".into()],
        ..Preferences::default()
    };
    let view = ViewOptions { smooth: Some(false), afterglow: Some(30), ..first.view };
    let later = Preferences { view, fills_landscape: true, ..first.clone() };
    for (name, expected) in [("1", &first), ("1-with-blending", &later), ("2", &later)] {
        let text = std::fs::read_to_string(fixture(&format!("preferences/version-{name}.ron")));
        let mut stored = Stored(text.unwrap());
        assert_eq!(stored_preferences(&stored).as_ref(), Some(expected), "{name}");
        eframe::set_value(&mut stored, eframe::APP_KEY, expected);
        assert_eq!(stored_preferences(&stored).as_ref(), Some(expected), "{name}");
    }
}

#[test]
fn a_scenes_palette_lasts_as_long_as_the_scene_and_the_users_for_good() {
    let text = "name = 'S'\nsize = 40\npalette = 'turbo'\n[[tour]]\n[[tour]]";
    let mut rig = Rig::with_scene(&Scene::parse(text).unwrap(), UniverseOptions::default());
    let palette = |rig: &Rig| rig.app.session.view().style.palette;
    rig.run(Action::Calm);
    assert_eq!((palette(&rig), rig.app.preferences().view.palette), (Palette::Turbo, None));
    rig.load_fixture("formats/plain.rle");
    assert_eq!(palette(&rig), Palette::Ember);
    rig.run(Action::Undo);
    assert_eq!(palette(&rig), Palette::Turbo);

    rig.run(Action::NextStep);
    let grey = ViewOptions { palette: Some(Palette::Grey), ..ViewOptions::default() };
    rig.run(SessionCommand::ChangePicture(grey));
    rig.run(Action::NextStep);
    assert_eq!(palette(&rig), Palette::Grey);
    assert_eq!(rig.app.preferences().view, ViewOptions { calm: Some(true), ..grey });
}
