//! Hands input to egui so that clicks and drags mean the same however slow the frames are.

use egui::Event;

pub struct InputQueue {
    waiting: Vec<Event>,
}

impl InputQueue {
    pub fn new(ctx: &egui::Context) -> Self {
        // egui times a press by its frames, so it would take a click in a slow one for a long press.
        ctx.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        Self { waiting: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Queues `events`, and leaves in their place as many as one frame can take.
    pub fn admit(&mut self, events: &mut Vec<Event>) {
        events.splice(..0, self.waiting.drain(..));
        self.waiting = events.split_off(count_for_one_frame(events));
    }
}

/// egui puts a press or a release wherever the pointer ends the frame, and sees no drag in the
/// frame of a release. So the pointer stays still after either, and before a release.
fn count_for_one_frame(events: &[Event]) -> usize {
    let (mut has_moved, mut has_used_button) = (false, false);
    for (index, event) in events.iter().enumerate() {
        match event {
            Event::PointerMoved(_) | Event::PointerButton { .. } if has_used_button => {
                return index;
            }
            Event::PointerButton { pressed: false, .. } if has_moved => return index,
            Event::PointerButton { .. } => has_used_button = true,
            Event::PointerMoved(_) => has_moved = true,
            _ => {}
        }
    }
    events.len()
}
