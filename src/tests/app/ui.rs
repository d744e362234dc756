//! What each control of the window does.

use egui::{Event, PointerButton, Pos2, Role};
use egui_kittest::kittest::Queryable;

use super::user::User;
use crate::app::platform::Abilities;
use crate::app::session::editor::Tool;
use crate::app::{Action, App, SessionCommand};
use crate::life::{Chances, Rect, Size, Topology};
use crate::tests::support::*;
use crate::ui::shortcuts::shortcuts;
use crate::view::{BlockSize, Palette, ViewMode};

#[test]
fn no_two_commands_share_a_key() {
    for abilities in [Abilities::DESKTOP, Abilities::of_page(String::new())] {
        let keys: Vec<_> =
            Action::ALL.iter().flat_map(|&action| shortcuts(action, &abilities)).collect();
        assert_eq!(keys.iter().collect::<std::collections::HashSet<_>>().len(), keys.len());
        let spelled = Action::ALL.iter().flat_map(|action| action.entry().keys_on(&abilities));
        assert_eq!(keys.len(), spelled.count(), "a key in the table is misspelled");
    }
    assert!(Action::ALL.iter().all(|action| action.entry().tooltip.ends_with('.')));
}

#[test]
fn every_key_that_a_browser_keeps_has_an_alternative() {
    let page = Abilities::of_page(String::new());
    for &action in Action::ALL.iter().filter(|action| (action.entry().is_offered)(&page)) {
        let has_key = |abilities: &Abilities| shortcuts(action, abilities).next().is_some();
        assert!(has_key(&page) || !has_key(&Abilities::DESKTOP), "{action:?}");
    }
}

#[test]
fn a_phone_keeps_the_panel_in_a_drawer() {
    let mut user = User::sized(classic(64, 64), 0.3, [360.0, 740.0]);
    let screen = egui::Rect::from_min_size(Pos2::ZERO, [360.0, 740.0].into());
    assert!(user.node("The universe").rect().height() > 600.0 && !user.shows("Old-age death"));
    assert_eq!(user.click("Step").session.timeline().generation(), 1);
    user.click("Controls");
    for label in ["  Menu  ", "Go", "Controls", "Old-age death", "Spontaneous birth", "Continents"]
    {
        assert!(screen.contains_rect(user.node(label).rect()), "{label}");
    }
    user.press(Action::SaveAs);
    assert!(screen.contains_rect(user.node("Browse").rect()));
}

#[test]
fn the_common_controls_fit_a_small_screen() {
    let user = User::sized(classic(64, 64), 0.3, [1280.0, 720.0]);
    let screen = egui::Rect::from_min_size(Pos2::ZERO, [1280.0, 720.0].into());
    for label in [
        "Go",
        "Step",
        "Scenes",
        "Spontaneous birth",
        "Paint life",
        "Save",
        "Load",
        "Clear",
        "Random 50",
        "Size, rule and topology",
        "Long runs",
        "Timeline",
    ] {
        assert!(screen.contains_rect(user.node(label).rect()), "{label}");
    }
}

#[test]
fn the_panel_runs_steps_fills_and_clears() {
    let mut user = User::with(classic(64, 64), 0.0);
    user.click("Random 50");
    user.click("Random 50");
    assert_eq!(user.cells().len(), 100);
    user.enter("alive", "100");
    user.click("Fill");
    user.until(|app| app.session.document().counts().population == Some(4096));
    assert_eq!(user.click("Step").session.timeline().generation(), 1);
    user.until(|app| app.session.document().counts().ending.is_some());
    user.settle();
    assert!(user.shows("Extinct by generation 1"));
    assert_eq!(user.click("Back").session.timeline().generation(), 0);
    assert_eq!(user.enter("Speed", "7").session.playback.speed, 7.0);
    assert_eq!(user.press(Action::Faster).session.playback.speed, 10.0);
    assert_eq!(user.press(Action::Slower).session.playback.speed, 5.0);
    assert!(user.click("Flat out").session.playback.speed.is_infinite());
    user.click("Go");
    user.until(|app| app.session.timeline().generation() > 20);
    assert!(user.click("Clear").session.playback.is_running);
    assert!(!user.click("Stop").session.playback.is_running);
    assert_eq!(user.click("Rewind").session.timeline().generation(), 0);
    assert!(user.cells().is_empty());
}

#[test]
fn random_cells_land_within_the_view() {
    let mut user = User::with(classic(500, 500), 0.0);
    let view = user.click("Close-up").session.viewer.visible();
    user.click("Random 50");
    assert_eq!(user.cells().iter().filter(|&&(x, y)| view.has((x.into(), y.into()))).count(), 50);
}

#[test]
fn chances_can_be_typed_and_dragged_to_zero() {
    let mut user = User::with(classic(64, 64), 0.3);
    for (label, text) in [
        ("Old-age death", "2%"),
        ("Spontaneous birth", "1e-10"),
        ("Full age", "50"),
        ("Onset age", "70"),
    ] {
        user.enter(label, text);
    }
    assert_eq!(
        user.app().session.setup().chances,
        Chances { death: 0.02, onset: 70, full: 71, birth: 1e-10 }
    );
    let slider = user.0.get_by_role_and_label(Role::Slider, "Old-age death").rect();
    user.drag_points(
        PointerButton::Primary,
        slider.center(),
        slider.left_center() - egui::vec2(20.0, 0.0),
    );
    assert_eq!(user.app().session.setup().chances.death, 0.0);
}

#[test]
fn the_universe_form_keeps_cells_and_asks_before_cropping() {
    let mut user = User::with(classic(64, 64), 0.0);
    user.drag((2, 2), (2, 2));
    user.click("Size, rule and topology");
    user.enter("Rule", "b36s23");
    user.enter("Seed", "77");
    user.enter("x", "5");
    assert_eq!(
        user.click("Apply").session.setup().rule_with_suffix().to_string(),
        "B36/S23:T64+5,64"
    );
    user.click("Topology");
    user.click("Klein bottle");
    user.click("Keep ages");
    let setup = user.click("Apply").session.setup();
    assert_eq!((setup.topology, setup.seed, setup.ages), (Topology::KLEIN, 77, false));
    user.click("New seed");
    assert_ne!(user.enter("Size", "100x80").session.setup().seed, 77);
    assert_eq!(user.cells(), [(20, 10)]);
    user.enter("Size", "10");
    assert!(user.shows("leaves out 1 live cell"));
    assert_eq!(user.click("Cancel").session.setup().size, Size::new(100, 80));
    user.click("Apply");
    assert_eq!(user.click("Crop").session.setup().size, Size::new(10, 10));
    user.enter("Rule", "WireWorld");
    assert!(user.shows("not supported"));
}

#[test]
fn the_view_zooms_pans_and_changes_its_colours() {
    let mut user = User::with(classic(2000, 2000), 0.0);
    let camera = |app: &App| app.session.viewer.viewport().camera;
    assert_eq!(user.click("Zoom to blocks").session.view().scheme.block, 5);
    assert_eq!(camera(user.click("Zoom to pixels")).pixels_per_cell, 1.0);
    assert_eq!(camera(user.press(Action::ZoomIn)).pixels_per_cell, 2.0);
    assert!(
        camera(user.press(Action::PanRight)).centre[0] > 1000.0
            && camera(user.press(Action::PanUp)).centre[1] < 1000.0
    );
    let before = user.point((1000, 1000));
    user.drag_points(PointerButton::Secondary, before, before + egui::vec2(40.0, 0.0));
    assert_eq!(user.point((1000, 1000)).x, before.x + 40.0);
    let anchor = user.point((1000, 1000));
    user.0.event(Event::Zoom(3.0));
    user.settle();
    assert!(
        camera(user.app()).pixels_per_cell == 6.0
            && user.point((1000, 1000)).distance(anchor) < 2.0
    );
    assert!((camera(user.click("Minimap")).centre[0] - 1000.0).abs() < 20.0);
    assert_eq!(user.click("Fit").session.viewer.visible(), Size::new(2000, 2000).into());

    for label in [
        "Colours",
        "Age",
        "Density",
        "Stretch",
        "Grid",
        "Copies",
        "No flicker",
        "Palette",
        "viridis",
        "By zoom",
    ] {
        user.click(label);
    }
    let look = user.enter("Block", "9").session.viewer.look();
    let style = user.app().preferences().taste().apply().1;
    assert_eq!(
        (look.mode, look.block, style.palette),
        (ViewMode::Density, BlockSize::Cells(9), Palette::Viridis)
    );
    assert!(style.calm && !style.stretch && !style.grid && !style.copies);
    assert_eq!(user.click("By zoom").session.viewer.look().block, BlockSize::Auto);

    let blending =
        |app: &App| (app.session.view().style.smooth, app.session.view().style.afterglow);
    assert_eq!(blending(user.app()), (true, 100));
    assert_eq!(blending(user.click("No blur")), (false, 0));
    user.click("Smooth");
    assert_eq!(blending(user.enter("Afterglow", "30")), (true, 30));
    assert_eq!(user.click("Activity").session.viewer.look().mode, ViewMode::Activity);
}

#[test]
fn a_drag_turns_the_surface_and_edits_nothing() {
    let mut user = User::with(classic(64, 64), 0.0);
    user.press(Action::Draw);
    assert_eq!(user.click("Surface").session.view().surface.unwrap().turn.to_array(), [0.0; 2]);
    user.drag((10, 30), (40, 30));
    assert!(user.app().session.view().surface.unwrap().turn[0] > 0.5 && user.cells().is_empty());
    assert_eq!(user.press(Action::Surface).session.view().surface, None);
}

#[test]
fn a_position_and_a_path_are_typed() {
    let mut user = User::with(classic(500, 500), 0.0);
    user.press(Action::GoTo);
    assert_eq!(
        user.enter("Position", "7, 9").session.viewer.viewport().camera.centre.to_array(),
        [7.5, 9.5]
    );

    user.press(Action::Load);
    user.0.event(Event::Text(fixture("formats/gzi").to_str().unwrap().into()));
    user.until(|app| app.modal.prompt().unwrap().folder.matches().eq(["gzip.rle.gz"]));
    user.0.key_press(egui::Key::Tab);
    user.settle();
    user.0.event(Event::Text("!".into()));
    user.settle();
    assert!(user.app().modal.prompt().unwrap().text.ends_with("gzip.rle.gz!"));
}

#[test]
fn the_pen_draws_erases_and_sprays() {
    let mut user = User::with(classic(64, 64), 0.0);
    assert_eq!(user.press(Action::Draw).session.editor.tool, Tool::Draw);
    user.drag((5, 9), (50, 9));
    assert_eq!(user.cells(), Rect::new(5, 9, 46, 1).positions().collect::<Vec<_>>());
    user.drag((10, 9), (60, 9));
    assert_eq!(user.cells().len(), 5);
    user.click("Undo");
    assert_eq!(user.cells().len(), 46);
    user.press(Action::Redo);
    user.enter("Brush", "21");
    user.enter("Spray", "50");
    user.drag((30, 40), (30, 40));
    assert!((140..220).contains(&user.cells().len()));
}

#[test]
fn a_selection_is_filled_cut_and_pasted_turned() {
    let mut user = User::with(classic(64, 64), 0.0);
    user.click("Select");
    user.drag((12, 11), (10, 10));
    user.enter("alive", "100");
    user.click("Fill selection");
    assert_eq!(user.cells(), Rect::new(10, 10, 3, 2).positions().collect::<Vec<_>>());
    user.0.event(Event::Cut);
    let copied = std::iter::repeat_with(|| {
        user.0.step();
        user.0.output().platform_output.commands.iter().find_map(|command| match command {
            egui::OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        })
    });
    assert_eq!(
        copied.take(50_000).flatten().next().unwrap(),
        "x = 3, y = 2, rule = B3/S23\n3o$3o!\n"
    );
    assert!(user.cells().is_empty());

    user.0.event(Event::Paste("o$o$2o!".into()));
    user.settle();
    for label in ["Rotate", "Flip left-right", "Flip top-bottom"] {
        user.click(label);
    }
    user.drag((31, 31), (31, 31));
    assert_eq!(user.cells(), [(32, 30), (30, 31), (31, 31), (32, 31)]);
    user.click("Drop");
    user.press(Action::SelectAll);
    user.click("Clear selection");
    assert!(user.cells().is_empty());
}

#[test]
fn the_library_is_searched_and_its_pattern_placed() {
    let mut user = User::with(classic(64, 64), 0.0);
    user.click("Library");
    user.0.event(Event::Text("gosper gun".into()));
    user.settle();
    assert!(user.shows("Bill Gosper, 1970") && !user.shows("Beehive"));
    user.click("Gosper glider gun");
    user.drag((0, 0), (0, 0));
    assert_eq!((user.cells().len(), user.cells()[0]), (36, (24, 0)));
    user.until(|app| {
        app.session.inspector.probe()
            == Some(crate::app::session::inspector::Probe::Cell { age: 0, state: 0 })
    });
}

#[test]
fn time_is_run_to_scrubbed_and_charted() {
    let mut user = User::with(classic(64, 64), 0.3);
    user.click("Charts");
    user.click("Long runs");
    user.enter("generations", "30");
    assert_eq!(user.press(Action::LargeStep).session.timeline().generation(), 30);
    user.enter("Old-age death", "0.5");
    user.enter("Run to generation", "100");
    user.0.get_by_role_and_label(Role::Button, "Run to generation").click();
    user.settle();
    user.until(|app| {
        app.session
            .timeline()
            .charts()
            .a
            .samples
            .last()
            .is_some_and(|sample| sample.generation == 100)
    });
    let charts = user.app().session.timeline().charts().a;
    assert_eq!(charts.samples.last().unwrap().tally.population(), user.cells().len() as u64);
    assert_eq!((charts.marks[0].generation, charts.marks[0].label.as_str()), (30, "death 0.5"));
    assert_eq!(user.click("Timeline").session.timeline().generation(), 50);

    let folder = tempfile::tempdir().unwrap();
    user.click("Export charts");
    user.enter("Path", folder.path().join("run").to_str().unwrap());
    assert!(
        std::fs::read_to_string(folder.path().join("run.csv"))
            .unwrap()
            .starts_with("generation,population,")
    );

    user.enter("Run to generation", "1000000000");
    user.0.get_by_role_and_label(Role::Button, "Run to generation").click();
    user.0.run_steps(6);
    assert!(user.click("Cancel").session.playback.goal.is_none());
    assert!(user.click("Stop when extinct or stable").session.watching.ending);
    assert!(!user.enter("History budget", "0").session.timeline().has_history());
}

#[test]
fn files_are_saved_loaded_and_guarded() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let mut user = User::with(classic(64, 64), 0.3);
    user.drag((1, 1), (1, 1));
    user.press(Action::Quit);
    assert!(user.shows("not been saved"));
    user.click("Cancel");
    user.click("Save");
    user.click(".rle");
    assert!(user.shows("drops ages"));
    let camera = user.enter("Path", &path("work")).session.viewer.viewport().camera;
    let start = state(user.app().session.universe());
    user.press(Action::Step);
    assert!(!user.press(Action::Save).session.document().is_unsaved());
    let saved = state(user.app().session.universe());

    user.choose(Action::SaveScene);
    user.enter("Path", &path("mine.toml"));
    user.click("Clear");
    user.click("Load");
    user.click("work.senesce");
    assert!(
        state(user.app().session.universe()) == saved
            && user.app().session.viewer.viewport().camera == camera
    );
    user.press(Action::Load);
    user.enter("Path", &path("mine.toml"));
    assert!(state(user.app().session.universe()).bits == start.bits);

    user.press(Action::SavePicture);
    user.enter("Path", &path("view.png"));
    user.press(Action::Record);
    user.enter("Path", &path("film.gif"));
    user.press(Action::Record);
    assert!(
        std::fs::read(path("view.png")).unwrap().starts_with(b"\x89PNG")
            && std::fs::read(path("film.gif")).unwrap().starts_with(b"GIF89a")
    );

    user.press(Action::Load);
    user.enter("Path", &path("missing.rle"));
    assert!(user.shows("cannot open"));
    assert!(user.click("Dismiss").notice.is_none());
    user.press(Action::Load);
    user.enter("Path", fixture("formats/plain.rle").to_str().unwrap());
    user.click("Notes");
    assert!(user.shows("Random cells."));
}

#[test]
fn the_stage_and_the_reveal_hide_the_panel() {
    let mut user = User::with(classic(200, 200), 0.3);
    user.press(Action::Help);
    assert!(user.shows("Previous step") && user.shows("Ctrl+Y") && user.shows("+ or ="));
    user.press(Action::Escape);
    user.click("Scenes");
    user.click("The reveal");
    for _ in 0..4 {
        assert!(!user.shows("Old-age death"));
        user.press(Action::NextStep);
    }
    assert!(
        user.shows("Old-age death")
            && user.app().session.shows_lens()
            && !user.app().session.playback.is_running
    );
    user.click("Scenes");
    assert_eq!(user.click("Glider gun").session.document().title(), "Glider gun");
    assert!(user.press(Action::Stage).session.is_on_stage && !user.shows("Old-age death"));
    user.press(Action::Sliders);
    assert!(!user.node("Old-age death").rect().intersects(user.node("The universe").rect()));
    assert!(user.press(Action::Rotate).modal.is_blank() && !user.shows("Old-age death"));
    user.press(Action::Blank);
    user.press(Action::NextStep);
    user.press(Action::NextStep);
    assert!(user.press(Action::PreviousStep).session.stop().unwrap().caption.contains("Gosper"));
    assert_eq!(user.press(Action::PlayTour).session.player.as_ref().unwrap().index(), 3);
    assert_eq!(user.press(Action::NextScene).session.document().title(), "Offset torus");
    assert!(!user.press(Action::Escape).session.is_on_stage && user.shows("Live cells"));
    assert!(user.click("Rule lens").session.shows_lens());
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|why| why.to_string())
    }
}

#[test]
fn a_dropped_file_and_a_pasted_universe_are_opened() {
    let mut user = User::with(classic(64, 64), 0.3);
    user.0
        .input_mut()
        .dropped_files
        .push(std::sync::Arc::new(Dropped(fixture("formats/gzip.rle.gz"))));
    user.settle();
    assert_eq!(user.cells().len(), 43);
    user.0.event(Event::Paste("x = 1, y = 1, rule = B36/S23:P9,7\no!".into()));
    user.settle();
    assert_eq!(user.app().session.setup().rule_with_suffix().to_string(), "B36/S23:P9,7");
}

#[test]
fn a_paused_window_asks_for_no_frames() {
    let mut user = User::with(classic(64, 64), 0.3);
    user.until(|app| app.next_frame().is_none());
    user.0.run_steps(10);
    assert!(user.0.try_run().is_ok());
}

#[test]
fn a_click_from_afar_changes_no_cell() {
    let mut user = User::with(classic(2000, 2000), 0.0);
    user.drag((1000, 1000), (1000, 1000));
    assert!(user.cells().is_empty() && !user.app().session.document().is_unsaved());
    user.click("Close-up");
    user.drag((1000, 1000), (1000, 1000));
    assert_eq!(user.cells(), [(1000, 1000)]);
}

#[test]
fn a_prompt_that_is_asked_for_on_a_blank_screen_is_shown() {
    let mut user = User::with(classic(64, 64), 0.0);
    user.press(Action::Blank);
    user.press(Action::Load);
    assert!(user.shows("Load a pattern") && user.shows("Live cells"));
}

#[test]
fn the_panel_says_that_it_is_running_to_a_generation() {
    let mut user = User::with(classic(64, 64), 0.3);
    let chances = Chances { birth: 0.01, ..Chances::default() };
    user.app().send(SessionCommand::SetChances(chances));
    user.app().send(SessionCommand::GoToGeneration(1 << 40));
    user.0.run_steps(6);
    assert!(!user.shows("Stopped"));
    user.click("Stop");
    assert!(user.shows("Stopped"));
}
