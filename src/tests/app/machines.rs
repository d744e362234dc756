//! Machines that are late, have no clock, compile slowly or run out of memory.

use std::sync::atomic::Ordering::Relaxed;

use super::fake::{Fake, RECOVERY_FOLDER};
use super::rig::{Rig, lively, opened_soup, prepared};
use crate::app::platform::Platform;
use crate::app::preferences::Preferences;
use crate::app::{Action, App, Purpose, SessionCommand};
use crate::gpu::Stopwatch;
use crate::gpu::quirks::Quirks;
use crate::gpu::{Gpu, GpuOptions, adapters};
use crate::life::{Chances, Setup, Size};
use crate::render::OFFSCREEN_FORMAT;
use crate::sim::layout::Layout;
use crate::tests::support::*;
use crate::ui::Window;

fn rig_on(gpu: &Gpu, setup: Setup) -> Rig {
    Rig::showing(opened_soup(gpu, setup, 0.3), Fake::default())
}

/// Something of everything that needs an answer from the GPU.
fn work_through(rig: &mut Rig) {
    let commands = [
        SessionCommand::Do(Action::Charts),
        SessionCommand::Toggle((3, 3)),
        SessionCommand::Do(Action::Step),
        SessionCommand::BeginStroke { cell: (5, 5), erase: false },
        SessionCommand::ContinueStroke((20, 9)),
        SessionCommand::EndStroke,
        SessionCommand::Do(Action::Random),
        SessionCommand::Reshape(Setup { size: Size::new(140, 33), ..lively() }),
    ];
    commands.into_iter().for_each(|command| rig.app.send(command));
    rig.settle();
    rig.run(SessionCommand::GoToGeneration(40));
    rig.run(Action::StepBack);
    rig.use_file(Purpose::Save, "out.senesce");
    rig.assert_no_error();
}

#[test]
fn results_that_come_several_frames_late_change_nothing() {
    let late = private_gpu(with_quirks(Quirks { lateness: 5, ..Quirks::default() }));
    let [prompt, late] = [gpu(), &late].map(|gpu| {
        let mut rig = rig_on(gpu, lively());
        work_through(&mut rig);
        assert_eq!(rig.app.session.document().counts().population, Some(rig.population() as u64));
        rig.saved("out.senesce")
    });
    assert!(prompt == late && late.generation == 39);
}

#[test]
fn with_no_timestamps_and_late_results_a_run_keeps_its_speed() {
    let adapter = &adapters::all_usable(&adapters::instance()).done()[0];
    let descriptor = wgpu::DeviceDescriptor {
        required_features: wgpu::Features::empty(),
        ..adapters::device_descriptor(adapter)
    };
    let (device, queue) = crate::block_on(adapter.request_device(&descriptor)).unwrap();
    let gpu =
        Gpu::new(adapter, device, queue, with_quirks(Quirks { lateness: 2, ..Quirks::default() }));
    let mut rig = rig_on(&gpu, lively());
    rig.run(SessionCommand::SetSpeed(60.0));
    rig.run(Action::GoStop);
    (0..100).for_each(|_| rig.frame());
    rig.run(Action::GoStop);
    // Five seconds of the rig's own time, at 60 generations a second.
    let mut grid = soup_grid(lively(), 0.3);
    grid.run(rig.everything().generation);
    assert!((290..=310).contains(&grid.generation()), "{}", grid.generation());
    assert_same(&grid, rig.app.session.universe());
}

#[test]
fn a_step_waits_for_its_kernel_without_holding_up_the_frames() {
    let fake = Fake::default();
    let gpu = private_gpu(GpuOptions { worker: fake.worker(), ..GpuOptions::default() });
    let mut rig = Rig::showing(opened_soup(&gpu, lively(), 0.3), fake);
    rig.app.send(Action::Step);
    (0..10).for_each(|_| rig.tick());
    assert!(rig.app.session.playback.is_compiling && rig.everything().generation == 0);
    rig.settle();
    assert_eq!(rig.everything().generation, 1);
}

/// The whole window is drawn here, and nothing is compiled for it but what it asks for itself.
#[test]
fn once_the_window_is_up_no_frame_waits_for_a_compiler() {
    let fake = Fake::default();
    let gpu = private_gpu(GpuOptions { worker: fake.worker(), ..GpuOptions::default() });
    let first = prepared(opened_soup(&gpu, lively(), 0.3));
    let app = App::new(first, Preferences::default(), Box::new(fake.clone()));
    let ctx = egui::Context::default();
    let mut window = Window::new(&ctx, OFFSCREEN_FORMAT, app, || None);
    let mut run = |command: SessionCommand| {
        window.app.send(command);
        let mut frames = 0;
        while frames < 8 || window.app.is_busy() {
            let frame = ctx.run_ui(egui::RawInput::default(), |ui| {
                window.tick(&ctx);
                window.app.tick(0.2);
                window.ui(ui);
            });
            frame.drop_without_applying_deltas();
            gpu.finished().done();
            fake.work();
            frames += 1;
        }
        assert!(window.app.notice.as_ref().is_none_or(|notice| !notice.is_error));
        window.app.session.universe().generation()
    };
    run(SessionCommand::EndStroke);
    let at_the_start = gpu.stalls();
    let actions = [Action::Step, Action::Random, Action::Charts, Action::Step, Action::Activity];
    for action in actions.into_iter().chain([Action::Activity, Action::Lens, Action::Oldest]) {
        run(SessionCommand::Do(action));
    }
    run(SessionCommand::SetChances(Chances::default()));
    run(SessionCommand::Reshape(Setup { ages: false, ..classic(140, 33) }));
    run(SessionCommand::GoToGeneration(90));
    assert_eq!(run(SessionCommand::GoToGeneration(77)), 77);
    // Dying states have their own form of every kernel.
    run(SessionCommand::Reshape(Setup { rule: star_wars(), ..classic(140, 33) }));
    for action in [Action::Fill, Action::LargeStep, Action::Random, Action::Oldest] {
        run(SessionCommand::Do(action));
    }
    assert_eq!(gpu.stalls()[at_the_start.len()..], []);
}

#[test]
fn when_memory_runs_out_history_gives_way_and_edits_stay() {
    let setup = classic(512, 512);
    let bytes = Layout::new(&setup, real_limits()).unwrap().bytes();
    let gpu =
        private_gpu(GpuOptions { memory_bytes: Some(bytes * 9 / 2), ..GpuOptions::default() });
    let mut rig = rig_on(&gpu, setup);
    let start = rig.everything();
    for cell in 0..8 {
        rig.run(Action::Step);
        rig.run(SessionCommand::Toggle((cell, 0)));
    }
    let edited = rig.everything();
    rig.run(SessionCommand::Reshape(classic(2048, 2048)));
    assert!(rig.notice().contains("The largest universe that fits") && rig.everything() == edited);

    rig.run(SessionCommand::Reshape(classic(600, 600)));
    assert_eq!(rig.app.session.setup().size, Size::new(600, 600));
    rig.run(Action::Undo);
    assert!(rig.everything() == edited);
    rig.run(Action::Reset);
    assert!(rig.everything() == start && gpu.memory.used() <= gpu.capacity_up_to(u64::MAX));
}

#[test]
fn a_recovery_snapshot_never_takes_the_room_that_a_resize_needs() {
    let (setup, larger) = (classic(256, 256), classic(360, 360));
    let bytes = Layout::new(&setup, real_limits()).unwrap().bytes();
    let gpu =
        private_gpu(GpuOptions { memory_bytes: Some(bytes * 9 / 2), ..GpuOptions::default() });
    // The snapshot starts 20 frames after the edit, so it meets the resize at each of its stages.
    for frames in 10..30 {
        let mut rig = rig_on(&gpu, setup);
        rig.run(SessionCommand::Toggle((0, 0)));
        (0..frames).for_each(|_| rig.frame());
        rig.run(SessionCommand::Reshape(larger));
        assert_eq!(rig.app.session.setup().size, larger.size, "{frames}: {}", rig.notice());
    }
}

#[test]
fn unsaved_edits_are_given_up_for_memory_only_when_the_user_says_so() {
    let setup = classic(512, 512);
    let bytes = Layout::new(&setup, real_limits()).unwrap().bytes();
    let gpu =
        private_gpu(GpuOptions { memory_bytes: Some(bytes * 7 / 2), ..GpuOptions::default() });
    let mut rig = rig_on(&gpu, setup);
    let paste = || SessionCommand::PasteText("x = 1, y = 1, rule = B3/S23:T512,512\no!".into());
    rig.run(SessionCommand::Toggle((0, 0)));
    let edited = rig.everything();
    rig.run(paste());
    rig.run(paste());
    assert!(rig.question().contains("no room"), "{}", rig.notice());
    rig.answer("Cancel");
    rig.run(Action::Undo);
    assert!(rig.everything() == edited);
}

#[test]
fn a_lost_device_ends_in_a_message_and_a_window_that_may_close() {
    let gpu = private_gpu(GpuOptions::default());
    let mut rig = rig_on(&gpu, lively());
    rig.app.send(rig.file_command(Purpose::Save, "out.senesce"));
    rig.app.obey();
    gpu.device.destroy();
    (0..5).for_each(|_| rig.frame());
    assert!(rig.notice().contains("the GPU was lost") && rig.fake.paths().is_empty());
    rig.app.shut_down();
    rig.until(|app| app.may_close());
}

#[test]
fn history_does_not_fill_the_small_heap_of_an_integrated_gpu() {
    let heap = 24 << 20;
    let quirks =
        Quirks { heap: Some((wgpu::DeviceType::IntegratedGpu, heap)), ..Quirks::default() };
    let gpu = private_gpu(with_quirks(quirks));
    let mut rig = Rig::showing(opened_soup(&gpu, classic(1024, 512), 0.0), Fake::default());
    // Each edit after a step keeps a checkpoint, of which the heap could hold twenty.
    for edit in 0..30 {
        rig.place("Block", (10 + 5 * edit, 10));
        rig.run(Action::Step);
    }
    rig.assert_no_error();
    assert!(gpu.memory.used() <= heap / 2 && rig.population() == 4 * 30);
    rig.run(Action::Undo);
    assert_eq!(rig.population(), 4 * 29);
}

#[test]
fn frames_at_240_hertz_share_one_set_of_timestamps() {
    let gpu = private_gpu(with_quirks(Quirks { lateness: 50, ..Quirks::default() }));
    let timings: Vec<_> = (0..50).map(|_| Stopwatch::start(&gpu).stop()).collect();
    let has_clock = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
    assert_eq!(gpu.quirks.query_sets.load(Relaxed), u64::from(has_clock));
    (0..50).for_each(|_| gpu.poll().unwrap());
    assert!(timings.into_iter().all(|timing| timing.done().is_some() == has_clock));
}

#[test]
fn cut_keeps_the_cells_if_the_copy_is_refused() {
    let mut rig = Rig::new(classic(40, 40), 0.4);
    let before = rig.everything();
    rig.fake.machine().refuses_copies = true;
    rig.run(Action::SelectAll);
    rig.app.send(Action::Cut);
    rig.app.obey();
    // The copy has begun within the gesture, before any cell has come back from the GPU.
    assert_eq!(rig.fake.machine().copies_begun, 1);
    rig.settle();
    assert!(rig.notice().contains("did not allow") && rig.everything() == before);
}

#[test]
fn a_download_counts_as_saved_only_once_it_has_arrived() {
    let mut rig = Rig::new(classic(40, 40), 0.0);
    let has_recovery =
        |rig: &Rig| rig.fake.paths().iter().any(|path| path.starts_with(RECOVERY_FOLDER));
    rig.fake.machine().deliveries = Some(Vec::new());
    rig.place("Block", (9, 9));
    rig.use_file(Purpose::Save, "work.senesce");
    rig.rest();
    assert!(rig.app.session.document().is_unsaved() && has_recovery(&rig));

    // What was done after the download is not in it.
    rig.place("Block", (19, 9));
    rig.fake.machine().deliveries = None;
    rig.rest();
    assert!(rig.app.session.document().is_unsaved());
    rig.run(Action::Undo);
    rig.rest();
    assert!(!rig.app.session.document().is_unsaved() && !has_recovery(&rig));
}
