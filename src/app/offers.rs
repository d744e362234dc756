//! Offers the recovery snapshots that earlier windows left, one at a time and the newest first.

use super::App;
use super::messages::Question;
use super::platform::Abandoned;
use crate::formats::{self, FileHandle, Input, ReadOptions};
use crate::life::{Result, refuse};

/// Says how long ago something was, in its largest whole unit.
fn ago(seconds: f64) -> String {
    let units = [(86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
    let Some((length, unit)) = units.into_iter().find(|&(length, _)| seconds >= length) else {
        return "less than a minute ago".into();
    };
    let count = (seconds / length) as u64;
    format!("{count} {unit}{} ago", if count == 1 { "" } else { "s" })
}

/// Names the universe in a snapshot, from its header alone.
fn describe(file: &FileHandle) -> Result<String> {
    let Input::Snapshot(snapshot) = formats::open(file.open()?.0, &ReadOptions::default())? else {
        refuse!(Malformed, "it is not a snapshot");
    };
    let name = snapshot.extras.notes.name.as_deref().unwrap_or("Untitled");
    Ok(format!(
        "{name:.80} ({}, generation {})",
        snapshot.setup.extent_in_words(),
        snapshot.generation
    ))
}

impl App {
    pub(super) fn start_offers(&mut self) {
        self.offers = self.services.platform.claim_abandoned();
        self.offers.sort_by(|a, b| b.age_seconds.total_cmp(&a.age_seconds));
        self.offer_next_recovery();
    }

    /// Each snapshot is offered whatever became of the one before, so a damaged one hides no other.
    pub(super) fn offer_next_recovery(&mut self) {
        if self.modal.is_dialog() || self.session.has_job() {
            return;
        }
        let Some(Abandoned { file, age_seconds }) = self.offers.pop() else { return };
        let when = ago(age_seconds);
        let question = match describe(&file) {
            Ok(universe) => {
                let file = file.clone();
                let text = format!(
                    "Senesce closed with edits that had not been saved, to {universe}, from {when}."
                );
                Question::new(text).choice("Recover", |app: &mut App| {
                    app.session.recover(file);
                    Ok(())
                })
            }
            Err(why) => Question::new(format!("The edits from {when} cannot be recovered: {why}.")),
        };
        self.ask(question.choice("Discard", move |_| file.remove()));
    }
}
