//! Sliders and numbers that a scrolling finger leaves alone. Only a finger that goes sideways moves one.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::style::ScrollAnimation;
use egui::{DragValue, Event, Id, Rect, Response, Slider, TouchPhase, Ui, vec2};

/// A finger shows which way it is going within this distance.
const DECIDING_POINTS: f32 = 10.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Swipe {
    /// No finger is down, or it has only tapped.
    #[default]
    None,
    Undecided,
    Sideways,
    Scrolling,
}

fn id() -> Id {
    Id::unique("swipe")
}

fn swipe(ctx: &egui::Context) -> Swipe {
    ctx.data(|data| data.get_temp(id())).unwrap_or_default()
}

/// Call this at the start of every frame.
pub fn follow_swipe(ctx: &egui::Context) {
    let before = swipe(ctx);
    let now = ctx.input(|input| {
        let pointer = &input.pointer;
        let moved = pointer.total_drag_delta().unwrap_or_default();
        match before {
            _ if pointer.any_pressed() && input.any_touches() => Swipe::Undecided,
            // A slider still follows the pointer in the frame of its release.
            Swipe::Scrolling if pointer.any_released() => Swipe::Scrolling,
            _ if !pointer.any_down() => Swipe::None,
            Swipe::Undecided if moved.length() < DECIDING_POINTS => Swipe::Undecided,
            Swipe::Undecided if moved.x.abs() > 1.5 * moved.y.abs() => Swipe::Sideways,
            Swipe::Undecided => Swipe::Scrolling,
            decided => decided,
        }
    });
    ctx.data_mut(|data| data.insert_temp(id(), now));
}

/// Says whether a finger has just lifted beside the canvas. Larger controls move the canvas, which must
/// not happen under a finger that is at work on it.
pub fn has_touched_controls(ctx: &egui::Context, canvas: Rect) -> bool {
    let lifts_beside = |event: &Event| matches!(*event, Event::Touch { phase: TouchPhase::End, pos, .. } if !canvas.contains(pos));
    ctx.input(|input| input.events.iter().any(lifts_beside))
}

/// Gives the accessor that egui's widgets take, which ignores a finger that may be scrolling.
fn guarded<'a, N: Numeric>(
    ui: &Ui,
    value: &'a mut N,
) -> impl FnMut(Option<f64>) -> f64 + use<'a, N> {
    let is_held = matches!(swipe(ui.ctx()), Swipe::Undecided | Swipe::Scrolling);
    move |new| {
        if let Some(new) = new.filter(|_| !is_held) {
            *value = N::from_f64(new);
        }
        value.to_f64()
    }
}

/// The widget has taken the drag from whatever scrolls round it, so it hands that on.
fn hand_on_scrolling(ui: &Ui, response: Response) -> Response {
    if response.dragged() && swipe(ui.ctx()) == Swipe::Scrolling {
        ui.scroll_with_delta_animation(vec2(0.0, response.drag_delta().y), ScrollAnimation::none());
    }
    response
}

pub fn slider_ui<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    range: RangeInclusive<N>,
    style: impl FnOnce(Slider<'_>) -> Slider<'_>,
) -> Response {
    let slider =
        Slider::from_get_set(range.start().to_f64()..=range.end().to_f64(), guarded(ui, value));
    let response = ui.add(style(if N::INTEGRAL { slider.integer() } else { slider }));
    hand_on_scrolling(ui, response)
}

pub fn number_ui<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    style: impl FnOnce(DragValue<'_>) -> DragValue<'_>,
) -> Response {
    let number = DragValue::from_get_set(guarded(ui, value));
    let number = if N::INTEGRAL {
        number.max_decimals(0).range(N::MIN..=N::MAX).speed(0.25)
    } else {
        number
    };
    let response = ui.add(style(number));
    hand_on_scrolling(ui, response)
}
