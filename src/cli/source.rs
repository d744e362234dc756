//! Turns the UNIVERSE options into a plan, reading a file, a pipe or the keyboard.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::args::UniverseArguments;
use super::notice;
use crate::app::plan::Plan;
use crate::app::scene::presets;
use crate::formats::binary_grid::count_cells;
use crate::life::Size;

impl UniverseArguments {
    /// The file, unless it is standard input.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != "-")
    }

    pub fn is_typed_in(&self) -> bool {
        self.file.is_some() && self.path().is_none() && io::stdin().is_terminal()
    }

    /// What to put before an error that came from reading the file.
    pub fn reading(&self) -> String {
        match (self.path(), &self.file) {
            (Some(path), _) => format!("cannot open {}", path.display()),
            (None, Some(_)) => "cannot read standard input".into(),
            (None, None) => "cannot make the universe".into(),
        }
    }

    pub fn plan(&self) -> Result<Plan<'static>> {
        let overrides = self.overrides();
        let plan = match (&self.preset, &self.file) {
            (Some(name), _) => Plan::from_scene(presets::find(name)?.clone(), &overrides)?,
            (None, None) => Plan::from_nothing(&overrides)?,
            (None, Some(path)) => self.read(path).with_context(|| self.reading())?,
        };
        plan.notices.iter().for_each(|text| notice(format_args!("note: {text}")));
        Ok(plan)
    }

    fn read(&self, path: &Path) -> Result<Plan<'static>> {
        let overrides = self.overrides();
        match (self.path(), overrides.size().filter(|_| self.is_typed_in())) {
            (Some(_), _) => Plan::from_file(path, File::open(path)?, &overrides),
            (None, Some(size)) => {
                Plan::from_file(path, io::Cursor::new(prompt_for_cells(size)?), &overrides)
            }
            (None, None) => {
                if self.is_typed_in() {
                    notice("Type or paste a pattern, then end the input (Ctrl+D).");
                }
                Plan::from_file(path, io::stdin(), &overrides)
            }
        }
    }
}

pub fn prompt(question: &str) -> Result<String> {
    write!(io::stderr(), "{question}")?;
    let mut answer = String::new();
    if io::stdin().read_line(&mut answer)? == 0 {
        bail!("the input ended early");
    }
    Ok(answer)
}

/// A mistyped line is asked for again, so that the rows before it are not lost.
fn prompt_for_cells(size: Size) -> Result<String> {
    notice(format_args!("Enter {} rows of {} cells, as 0s and 1s.", size.height, size.width));
    let (mut text, mut count) = (String::new(), 0);
    while count < size.cells() {
        let line = prompt(&format!("row {}: ", count / u64::from(size.width) + 1))
            .with_context(|| format!("{count} of {} cells were entered", size.cells()))?;
        match count_cells(&line) {
            Ok(cells) if count + cells <= size.cells() => {
                count += cells;
                // Separators are dropped, so that a stray one cannot pass for an empty column.
                text.extend(
                    line.chars().map(|symbol| if ",;\t".contains(symbol) { ' ' } else { symbol }),
                );
            }
            Ok(cells) => notice(format_args!(
                "That is {cells} cells, but only {} are left.",
                size.cells() - count
            )),
            Err(_) => notice("Use only 0 and 1."),
        }
    }
    Ok(text)
}
