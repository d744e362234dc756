//! A file that has to be interpreted is shown before it opens.

use egui::Key;

use super::rig::Rig;
use super::user::User;
use crate::app::preview::Preview;
use crate::app::{Action, App, Command, Purpose, SessionCommand};
use crate::life::Size;
use crate::native::DiskFile;
use crate::options::{FileOptions, UniverseOptions};
use crate::tests::support::*;

const IN_DOUBT: &str = "#*#\n##*\n*#*";

fn is_ready(app: &App) -> bool {
    app.modal.preview().is_some_and(|preview| !preview.is_reading())
}

fn population_of(preview: &Preview) -> Option<u64> {
    Some(preview.source()?.plan.pattern()?.population())
}

fn rig_loading(text: &str) -> Rig {
    let mut rig = Rig::new(classic(20, 20), 0.3);
    rig.fake.write("board.txt", text.as_bytes().to_vec());
    rig.use_file(Purpose::Load, "board.txt");
    rig
}

fn read_as(rig: &mut Rig, options: FileOptions) -> Option<u64> {
    rig.run(Command::ReadAs(options));
    rig.until(is_ready);
    population_of(rig.app.modal.preview().unwrap())
}

#[test]
fn gollys_formats_open_at_once_and_their_errors_need_no_preview() {
    assert_eq!(rig_loading("bo$2bo$3o!").population(), 5);
    let rig = rig_loading("x = 3, y = 3\nbo$?");
    assert!(rig.app.modal.preview().is_none() && rig.notice().contains("line 2"));
}

#[test]
fn nothing_changes_until_the_preview_is_accepted() {
    let mut rig = rig_loading("4x3\n-X\nXXX");
    let before = Rig::new(classic(20, 20), 0.3).everything();
    let sketch =
        rig.app.modal.preview().unwrap().outcome.as_ref().unwrap().sketch.as_ref().unwrap();
    assert_eq!(sketch.shares, [0., 1., 0., 0., 1., 1., 1., 0., 0., 0., 0., 0.]);
    rig.run(Action::Clear);
    rig.run(Command::ClosePreview);
    assert_eq!(rig.everything(), before);

    rig.use_file(Purpose::Load, "board.txt");
    rig.run(Command::AcceptPreview);
    assert_eq!(
        (rig.everything().setup.size, rig.population(), rig.notice()),
        (Size::new(4, 3), 4, "")
    );
    rig.run(Action::Undo);
    assert_eq!(rig.everything(), before);
}

#[test]
fn the_universe_behind_a_preview_is_counted_and_does_not_run() {
    let mut rig = Rig::new(classic(20, 20), 1.0);
    rig.app.session.playback.is_running = true;
    let file = rig.fake.write("board.txt", IN_DOUBT);
    rig.app.preview_launch(file, UniverseOptions::default());
    rig.rest();
    assert_eq!(rig.app.session.document().counts().population, Some(400));
    assert_eq!(rig.app.session.timeline().generation(), 0);
}

#[test]
fn a_file_that_is_refused_can_be_explained_in_the_preview() {
    let mut rig = rig_loading("O.O.O.\n.X.\nXXX");
    rig.run(Command::AcceptPreview);
    assert_eq!(population_of(rig.app.modal.preview().unwrap()), None);
    assert_eq!(
        read_as(&mut rig, FileOptions { skip_lines: Some(1), ..FileOptions::default() }),
        Some(4)
    );
    rig.run(Command::AcceptPreview);
    assert_eq!(rig.population(), 4);
}

#[test]
fn a_pasted_text_is_previewed_only_if_it_is_in_doubt() {
    let mut rig = Rig::new(classic(20, 20), 0.0);
    let held = |rig: &Rig| rig.app.session.editor.held.as_ref().map(|pattern| pattern.population());
    rig.run(SessionCommand::PasteText("-X\nXX".into()));
    assert!(held(&rig) == Some(3) && rig.notice().contains("2 rows of 2 cells"));
    rig.run(SessionCommand::PasteText(IN_DOUBT.into()));
    rig.until(is_ready);
    let second = rig.app.modal.preview().unwrap().choices[1].options;
    assert_eq!(read_as(&mut rig, second), Some(4));
    rig.run(Command::AcceptPreview);
    assert_eq!(held(&rig), Some(4));
}

#[test]
fn a_file_from_the_command_line_keeps_its_options_when_it_is_read_otherwise() {
    let mut rig = rig_loading(IN_DOUBT);
    rig.run(Command::ClosePreview);
    let file = crate::app::platform::Platform::file_named(&rig.fake, "board.txt");
    rig.app.preview_launch(
        file,
        UniverseOptions { size: Some(Size::new(30, 7)), ..UniverseOptions::default() },
    );
    rig.until(is_ready);
    let second = rig.app.modal.preview().unwrap().choices[1].options;
    read_as(&mut rig, second);
    rig.run(Command::AcceptPreview);
    assert_eq!((rig.everything().setup.size, rig.population()), (Size::new(30, 7), 4));
}

#[test]
fn the_dialog_shows_the_reading_and_offers_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.txt");
    std::fs::write(&path, format!("Rule: HighLife\n{IN_DOUBT}")).unwrap();
    let mut user = User::with(classic(64, 64), 0.0);
    user.app().send(Command::UseFile(Purpose::Load, DiskFile::at(&path)));
    let shows = |user: &mut User, text: &str| {
        user.until(is_ready);
        user.settle();
        user.shows(text)
    };
    assert!(shows(&mut user, "A pattern of 3 × 3, with 5 alive, under HighLife (B36/S23)."));
    let other = user.app().modal.preview().unwrap().choices[1].summary.clone();
    user.click(&other);
    assert!(shows(&mut user, "with 4 alive"));
    user.enter("Lines to skip", "2");
    assert!(shows(&mut user, "with 3 alive, under Life"));
    user.enter("Live symbols", "?");
    assert!(shows(&mut user, "no cell is \"?\""));
    user.enter("Live symbols", "#*");
    assert!(shows(&mut user, "with 6 alive"));
    user.0.key_press(Key::Enter);
    user.settle();
    assert_eq!(user.cells().len(), 6);
}
