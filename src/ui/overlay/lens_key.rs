//! The rule in words, beside the marks that the lens makes.

use egui::{FontId, Painter, Rect, pos2, vec2};

use super::lens::paint_cell;
use crate::life::rule::{Neighbourhood, Verdict};
use crate::life::{Fate, Rule};
use crate::ui::theme::{SCRIM, TEXT};

fn either(counts: &[String]) -> String {
    match counts {
        [] => String::new(),
        [only] => only.clone(),
        [earlier @ .., last] => format!("{} or {last}", earlier.join(", ")),
    }
}

/// What keeps a live cell alive, or gives birth to a dead one.
fn condition(rule: &Rule, is_alive: bool) -> String {
    let [always, sometimes] = [Verdict::Always, Verdict::Sometimes].map(|wanted| {
        let counts = rule.verdicts(is_alive).zip(0u8..).filter(|&(verdict, _)| verdict == wanted);
        either(&Vec::from_iter(counts.map(|(_, count)| count.to_string())))
    });
    let neighbours = match rule.neighbourhood {
        Neighbourhood::Moore => "neighbours",
        Neighbourhood::Hexagonal => "of its 6 neighbours",
        Neighbourhood::VonNeumann => "of the 4 at its sides",
    };
    let letters = Vec::from_iter(rule.terms(is_alive).filter(|term| term.len() > 1)).join(", ");
    let letters = if letters.is_empty() { letters } else { format!(" ({letters})") };
    match (always.is_empty(), sometimes.is_empty()) {
        (true, true) => "never".into(),
        (false, true) => format!("{always} {neighbours}"),
        (true, false) => format!("{sometimes} {neighbours} in some arrangements{letters}"),
        (false, false) => {
            format!("{always} {neighbours}, or {sometimes} in some arrangements{letters}")
        }
    }
}

/// Chance has a place only while it is at work in `shown`.
pub fn entries(rule: &Rule, shown: &[Fate]) -> Vec<(Fate, String)> {
    let otherwise = match rule.verdicts(true).collect::<Vec<_>>() {
        all if all.contains(&Verdict::Sometimes) => "anything else",
        all if all.contains(&Verdict::Always) => "any other number",
        _ => "always",
    };
    let dying = match rule.states - 2 {
        1 => "1 generation".to_owned(),
        generations => format!("{generations} generations"),
    };
    let is_wanted = |&(fate, _): &(Fate, String)| match fate {
        Fate::DiesOfAge | Fate::BornSpontaneously => shown.contains(&fate),
        Fate::Fades => rule.has_dying_states(),
        _ => true,
    };
    let entries = [
        (Fate::Survives, format!("Stays alive: {}", condition(rule, true))),
        (Fate::DiesByRule, format!("Dies: {otherwise}")),
        (Fate::BornByRule, format!("Is born: {}", condition(rule, false))),
        (Fate::Fades, format!("Dying, for {dying}: no neighbour, and no birth here")),
        (Fate::DiesOfAge, "Dies of old age".into()),
        (Fate::BornSpontaneously, "Springs from nothing".into()),
    ];
    entries.into_iter().filter(is_wanted).collect()
}

/// In a strip along the top of `room`. Without `answers` the lens makes none of the marks, so the key gives only the rule.
pub(super) fn paint(
    painter: &Painter,
    room: Rect,
    size: f32,
    rule: &Rule,
    shown: &[Fate],
    answers: bool,
) {
    let (mut corner, mut bottom) = (room.left_top(), room.top());
    let indent = if answers { 2.0 } else { 0.6 } * size;
    for (fate, text) in entries(rule, shown) {
        let galley =
            painter.layout(text, FontId::proportional(size), TEXT, room.width() - 2.6 * size);
        let extent = vec2(
            galley.size().x + indent + 0.6 * size,
            (galley.size().y + 0.7 * size).max(1.9 * size),
        );
        if corner.x + extent.x > room.right() && corner.x > room.left() {
            corner = pos2(room.left(), bottom + 0.2 * size);
        }
        painter.rect_filled(Rect::from_min_size(corner, extent), size * 0.3, SCRIM);
        let sample = Rect::from_min_size(corner + vec2(0.35, 0.35) * size, vec2(1.2, 1.2) * size);
        if answers {
            paint_cell(painter, sample, rule.lattice(), fate, None);
        }
        painter.galley(corner + vec2(indent, 0.35 * size), galley, TEXT);
        (corner.x, bottom) = (corner.x + extent.x + 0.2 * size, bottom.max(corner.y + extent.y));
    }
}
