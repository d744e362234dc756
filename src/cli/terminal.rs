//! Standard error: notices, prompts and progress bars.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::life::{Engine, ErrorKind, Result, Work, refuse};
use crate::native::Threads;
use crate::native::signals::is_interrupted;

/// Text from a file or a name may hold control characters, which a terminal would obey.
pub fn notice(text: impl std::fmt::Display) {
    let shown = |symbol: char| {
        if symbol.is_control() { symbol.escape_default().to_string() } else { symbol.into() }
    };
    // If standard error is closed there is nobody to tell, and `eprintln!` would panic.
    let _ = writeln!(io::stderr(), "{}", text.to_string().chars().map(shown).collect::<String>());
}

pub fn prompt(question: &str) -> Result<String> {
    write!(io::stderr(), "{question}")?;
    let mut answer = String::new();
    if io::stdin().read_line(&mut answer)? == 0 {
        refuse!(Malformed, "the input ended early");
    }
    Ok(answer)
}

/// Drawn only on a terminal. With no `length` it only counts.
pub fn progress_bar(length: Option<u64>, unit: &str) -> ProgressBar {
    let template = match length {
        Some(_) => format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left"),
        None => format!("{{spinner}} {{human_pos}} {unit}"),
    };
    let style = ProgressStyle::with_template(&template).expect("the template is ours");
    length
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

/// Work that shows its percentage until it is dropped.
pub fn shown_work(verb: &str) -> Work {
    let bar = progress_bar(Some(100), &format!("percent {verb}"));
    let mut work = Work::observed(move |fraction| {
        bar.set_position((fraction * 100.0) as u64);
        Ok(())
    });
    work.worker = Threads::default().worker();
    work
}

/// Work that moves `bar` on by `length` in all, and that an interrupt cancels.
fn interruptible_work(bar: &ProgressBar, length: u64) -> Work {
    let (bar, start) = (bar.clone(), bar.position());
    Work::observed(move |fraction| {
        bar.set_position(start + (fraction * length as f64) as u64);
        if is_interrupted() {
            refuse!(Cancelled, "it was interrupted");
        }
        Ok(())
    })
}

/// Does `work` that is `length` long on `bar`. `None` if an interrupt stopped it early.
pub async fn unless_interrupted<T>(
    bar: &ProgressBar,
    length: u64,
    work: impl AsyncFnOnce(&Work) -> Result<T>,
) -> Result<Option<T>> {
    let start = bar.position();
    match work(&interruptible_work(bar, length)).await {
        Err(error) if error.kind() == ErrorKind::Cancelled => Ok(None),
        outcome => outcome.inspect(|_| bar.set_position(start + length)).map(Some),
    }
}

/// Advances `engine`, and `bar` with it. An interrupt stops it early, at a whole generation.
pub async fn advance(engine: &mut impl Engine, generations: u64, bar: &ProgressBar) -> Result<()> {
    unless_interrupted(bar, generations, async |work| engine.advance(generations, work).await)
        .await
        .map(drop)
}
