//! Works the whole window as a user does: by label, key and pointer.

use std::sync::LazyLock;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};

use super::rig::{opened_soup, prepared};
use crate::app::preferences::Preferences;
use crate::app::{Action, App};
use crate::gpu::{Gpu, GpuOptions, adapters};
use crate::life::Setup;
use crate::native::{Desktop, Shell, Threads};
use crate::tests::support::{Done, state};
use crate::ui::Window;
use crate::ui::shortcuts::shortcuts;

/// One for all the tests, so that each kernel is compiled once.
fn device() -> &'static (egui_wgpu::WgpuSetupExisting, Gpu) {
    static DEVICE: LazyLock<(egui_wgpu::WgpuSetupExisting, Gpu)> = LazyLock::new(|| {
        let instance = adapters::instance();
        let adapter = adapters::all_usable(&instance).done().remove(0);
        let gpu = Gpu::on(&adapter, GpuOptions::default()).done();
        let (device, queue) = (gpu.device.clone(), gpu.queue.clone());
        (egui_wgpu::WgpuSetupExisting { instance, adapter, device, queue }, gpu)
    });
    &DEVICE
}

pub struct User(pub Harness<'static, Shell>);

impl User {
    /// The window is tall enough that no section needs scrolling to, and the common ones are open.
    pub fn with(setup: Setup, density: f64) -> Self {
        let mut user = Self::sized(setup, density, [1280.0, 1500.0]);
        for section in ["Aging", "Look closer", "Speed and zoom", "Draw and build"] {
            user.click(section);
        }
        user
    }

    pub fn sized(setup: Setup, density: f64, size: [f32; 2]) -> Self {
        let (existing, gpu) = device();
        let builder = Harness::builder()
            .with_size(size)
            .with_step_dt(0.1)
            .wgpu_setup(existing.clone().into());
        let mut user = Self(builder.build_eframe(|context| {
            let format = context.wgpu_render_state.as_ref().unwrap().target_format;
            let desktop = Desktop {
                context: context.egui_ctx.clone(),
                worker: Threads::default().worker(),
                recovery_folder: None,
            };
            let app = App::new(
                prepared(opened_soup(gpu, setup, density)),
                Preferences::default(),
                Box::new(desktop),
            );
            Shell(Window::new(&context.egui_ctx, format, app, || None))
        }));
        user.settle();
        user
    }

    pub fn app(&self) -> &App {
        &self.0.state().0.app
    }

    pub fn settle(&mut self) {
        self.0.run_steps(3);
        self.until(|app| app.modal.is_asking() || !(app.is_busy() || app.session.is_view_moving()));
        self.0.run_steps(3);
    }

    pub fn until(&mut self, is_done: impl Fn(&App) -> bool) {
        for _ in 0..20_000 {
            if is_done(self.app()) {
                return;
            }
            // Glides take no real time here.
            self.0.state_mut().0.app.tick(0.2);
            self.0.step();
            self.app().gpu().finished().done();
        }
        panic!("the window never got there");
    }

    pub fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        let mut controls = self
            .0
            .get_all_by_label(label)
            .filter(|node| node.accesskit_node().role() != Role::Label);
        controls.next_back().unwrap_or_else(|| panic!("no control is labelled {label}"))
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    pub fn click(&mut self, label: &str) -> &App {
        self.node(label).click();
        self.settle();
        self.app()
    }

    pub fn press(&mut self, action: Action) -> &App {
        let shortcut = shortcuts(action, self.app().abilities()).next().unwrap();
        self.0.key_press_modifiers(shortcut.modifiers, shortcut.logical_key);
        self.settle();
        self.app()
    }

    pub fn choose(&mut self, action: Action) -> &App {
        self.0.get_all_by_label(&format!("{:?}", action.entry().menu)).next().unwrap().click();
        self.settle();
        self.0.get_all_by_label_contains(action.entry().label).next_back().unwrap().click();
        self.settle();
        self.app()
    }

    pub fn enter(&mut self, label: &str, text: &str) -> &App {
        let is_field = |node: &Node<'_>| {
            matches!(node.accesskit_node().role(), Role::SpinButton | Role::TextInput)
        };
        self.0.get_all_by_label(label).find(is_field).unwrap().focus();
        self.0.run_steps(2);
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.into()));
        self.0.run_steps(2);
        self.0.key_press(Key::Enter);
        self.settle();
        self.app()
    }

    pub fn point(&self, (x, y): (u32, u32)) -> Pos2 {
        let middle = crate::life::Rect::new(x, y, 1, 1).middle();
        let [x, y] = self.app().session.viewer.viewport().pixel_from_cell(middle).to_array();
        self.node("The universe").rect().min + egui::vec2(x as f32, y as f32)
    }

    pub fn drag_points(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let click = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for event in [
            Event::PointerMoved(from),
            click(from, true),
            Event::PointerMoved(to),
            click(to, false),
        ] {
            self.0.event(event);
            self.0.step();
        }
        self.settle();
    }

    pub fn drag(&mut self, from: (u32, u32), to: (u32, u32)) {
        self.drag_points(PointerButton::Primary, self.point(from), self.point(to));
    }

    pub fn cells(&self) -> Vec<(u32, u32)> {
        state(self.app().session.universe()).live_cells().collect()
    }
}
