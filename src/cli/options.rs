//! Turns the declared options into command-line arguments.

use std::marker::PhantomData;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::options::{
    Declaration, FileOptions, LaunchOptions, Options, TwinOptions, UniverseOptions, ViewOptions,
};

/// The part of a set of options that one command takes.
pub trait Selection {
    type Options: Options;
    const HEADING: &'static str;
    const LEFT_OUT: &'static [&'static str] = &[];
    /// The options mean nothing without this argument.
    const REQUIRES: Option<&'static str> = None;
}

pub struct Universe;

impl Selection for Universe {
    type Options = UniverseOptions;
    const HEADING: &'static str = "Universe";
}

/// A sweep takes a list in place of each option that is left out.
pub struct SweptUniverse;

impl Selection for SweptUniverse {
    type Options = UniverseOptions;
    const HEADING: &'static str = "Universe";
    const LEFT_OUT: &'static [&'static str] =
        &["density", "death", "birth", "onset", "full", "size", "topology", "rule"];
}

pub struct Reading;

impl Selection for Reading {
    type Options = FileOptions;
    const HEADING: &'static str = "Reading the file (by default as its content suggests)";
    const REQUIRES: Option<&'static str> = Some("file");
}

pub struct WindowView;

impl Selection for WindowView {
    type Options = ViewOptions;
    const HEADING: &'static str = "View (by default the scene's, else as last time)";
}

/// A picture has options of its own for its scale and its pace.
pub struct RenderedView;

impl Selection for RenderedView {
    type Options = ViewOptions;
    const HEADING: &'static str = "View";
    const LEFT_OUT: &'static [&'static str] = &["paused", "zoom", "speed"];
}

pub struct WindowTwins;

impl Selection for WindowTwins {
    type Options = TwinOptions;
    const HEADING: &'static str = "Twins";
    const LEFT_OUT: &'static [&'static str] = &["twin-snapshot"];
}

pub struct WindowLaunch;

impl Selection for WindowLaunch {
    type Options = LaunchOptions;
    const HEADING: &'static str = "Options";
    const LEFT_OUT: &'static [&'static str] = &["generations", "tour", "embed"];
}

/// The options of a selection, as they were given.
pub struct Given<S: Selection>(pub S::Options, PhantomData<S>);

fn declarations<S: Selection>() -> impl Iterator<Item = &'static Declaration> {
    S::Options::DECLARATIONS.iter().filter(|option| !S::LEFT_OUT.contains(&option.name))
}

fn argument<S: Selection>(option: &'static Declaration) -> Arg {
    // clap checks each value as it comes, so that a mistake is reported beside its option.
    let check = |text: &str| S::Options::default().set(option.name, text).map(|_| text.to_owned());
    let argument = Arg::new(option.name)
        .long(option.name)
        .value_name(option.placeholder)
        .value_parser(check)
        .requires_all(S::REQUIRES)
        .help(option.help)
        .help_heading(S::HEADING);
    if option.is_flag() {
        argument.num_args(0..=1).require_equals(true).default_missing_value("true")
    } else {
        argument
            .allow_negative_numbers(true)
            .allow_hyphen_values(["X,Y", "SYMBOLS"].contains(&option.placeholder))
    }
}

impl<S: Selection> Args for Given<S> {
    fn augment_args(command: Command) -> Command {
        command.args(declarations::<S>().map(argument::<S>))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<S: Selection> FromArgMatches for Given<S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Self(S::Options::default(), PhantomData);
        given.update_from_arg_matches(matches).map(|()| given)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for option in declarations::<S>() {
            if let Some(text) = matches.get_one::<String>(option.name) {
                let invalid = |why| clap::Error::raw(clap::error::ErrorKind::InvalidValue, why);
                self.0.set(option.name, text).map_err(invalid)?;
            }
        }
        Ok(())
    }
}
