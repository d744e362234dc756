//! The options. Their names and meanings are a public contract.

use std::path::PathBuf;

use clap::builder::TypedValueParser;
use clap::{ArgGroup, Args, Parser, ValueEnum, value_parser};

use super::options::{
    Given, Reading, RenderedView, Selection, SweptUniverse, Universe, WindowLaunch, WindowTwins,
    WindowView,
};
use crate::experiment::measure::Measure;
use crate::experiment::member::Parameter;
use crate::experiment::plotting::PlotKind;
use crate::experiment::series::Series;
use crate::life::engine::MAX_GENERATIONS;
use crate::life::suffix::RuleAndBounds;
use crate::life::{Size, Topology};
use crate::options::notation::{DENSITY, Notation, RULE, SIZE, TOPOLOGY, one_of};

/// A Game of Life whose cells age, die of old age and spring from nothing.
///
/// With no command it opens the window, and with no options either, the planet scene.
#[derive(Parser)]
#[command(name = "senesce", version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
    #[command(flatten)]
    pub window: WindowArguments,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Step, print and save, with no window
    Run(RunArguments),
    /// Make a picture or a film, with no window
    Render(RenderArguments),
    /// Run many settings side by side, and write what comes of each
    Sweep(SweepArguments),
    /// Measure this machine
    Bench(BenchArguments),
    /// List the built-in scenes
    Presets,
    /// List the GPUs, and the largest universe on each
    Adapters {
        /// Measure all of each card's memory, which takes the whole card for a few seconds
        #[arg(long)]
        measure: bool,
    },
}

#[derive(Args)]
#[command(group(ArgGroup::new("camera").args(["fit", "surface"])))]
pub struct WindowArguments {
    /// Open a link that Share has copied, in the window or in a browser
    #[arg(long, value_name = "LINK", exclusive = true)]
    pub link: Option<String>,
    #[command(flatten)]
    pub launch: Given<WindowLaunch>,
    #[command(flatten)]
    pub universe: UniverseArguments,
    #[command(flatten)]
    pub view: Given<WindowView>,
    #[command(flatten)]
    pub twins: Given<WindowTwins>,
}

#[derive(Args)]
#[command(next_help_heading = "Universe")]
pub struct UniverseArguments<S: Selection = Universe> {
    /// A pattern, a board, a picture, a .senesce snapshot or a .toml scene; - is standard input
    #[arg(conflicts_with_all = ["density", "landscape"])]
    pub file: Option<PathBuf>,
    /// A built-in scene; `senesce presets` lists them
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    pub preset: Option<String>,
    #[command(flatten)]
    pub options: Given<S>,
    /// Part of a GPU's name [default: the fastest]
    #[arg(long, value_name = "NAME")]
    pub adapter: Option<String>,
    #[command(flatten)]
    pub reading: Given<Reading>,
}

#[derive(Args)]
#[command(next_help_heading = "Settings to sweep")]
pub struct SweptSettings {
    /// Starting densities, in percent: a list such as 10,30,50, or a range of even steps such as 10..50:5
    #[arg(long, value_name = "PERCENTS", value_parser = series(Parameter::Density), allow_negative_numbers = true)]
    pub density: Option<Series>,
    /// Chances that a fully aged cell dies: a list, a range of logarithmic steps, or both, as in 0,1e-3..1:7
    #[arg(long, value_name = "CHANCES", value_parser = series(Parameter::Death), allow_negative_numbers = true)]
    pub death: Option<Series>,
    /// Chances that an empty cell comes alive by itself, written likewise
    #[arg(long, value_name = "CHANCES", value_parser = series(Parameter::Birth), allow_negative_numbers = true)]
    pub birth: Option<Series>,
    /// Ages after which old age can kill: a list, or a range of even steps
    #[arg(long, value_name = "AGES", value_parser = series(Parameter::Onset))]
    pub onset: Option<Series>,
    /// Ages at which the chance of death stops rising, written likewise
    #[arg(long, value_name = "AGES", value_parser = series(Parameter::Full))]
    pub full: Option<Series>,
    /// Sizes, as in 64,128,200x100 [default: to suit the file, else 1024]
    #[arg(long, value_name = "SIZES", value_delimiter = ',', value_parser = SIZE.parse)]
    pub size: Vec<Size>,
    /// Topologies, among torus, plane, klein, cross-surface and sphere [default: torus]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = TOPOLOGY.parse)]
    pub topology: Vec<Topology>,
    /// A rule or its name, with or without a Golly suffix; may be repeated
    #[arg(long, value_name = "RULE", value_parser = RULE.parse)]
    pub rule: Vec<RuleAndBounds>,
}

#[derive(Args)]
pub struct SweepArguments {
    /// Run every member this many generations
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_GENERATIONS))]
    pub generations: u64,
    /// Repeat each setting with this many seeds, from --seed up
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    pub seeds: u64,
    /// Leave this many generations out of the means [default: all but the last quarter]
    #[arg(long, value_name = "N")]
    pub settle: Option<u64>,
    /// A run has collapsed from the generation at which it falls below this density for good [default: 0.5%]
    #[arg(long, value_name = "PERCENT", value_parser = DENSITY.parse)]
    pub collapse_below: Option<f64>,
    /// A .csv with a row for each member, or a .png or .svg figure; may be repeated, and - is the CSV on standard output
    #[arg(short, long = "output", value_name = "OUT", required = true)]
    pub outputs: Vec<PathBuf>,
    /// What the figure shows: density, age, survival, collapse or extinction [default: density]
    #[arg(long, value_parser = |text: &str| one_of(text, Measure::NUMBERS))]
    pub show: Option<Measure>,
    /// How the figure shows a second varying setting: as curves or as a map [default: curves, for up to five numbers]
    #[arg(long, value_name = "KIND", value_parser = Notation::<PlotKind>::choice().parse)]
    pub plot: Option<PlotKind>,
    #[command(flatten)]
    pub settings: SweptSettings,
    #[command(flatten)]
    pub universe: UniverseArguments<SweptUniverse>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum EngineKind {
    Gpu,
    Cpu,
}

#[derive(Args)]
#[command(group(ArgGroup::new("sampled").args(["stats", "frames"]).multiple(true)))]
pub struct RunArguments {
    /// Advance this many more generations; 0 only converts
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_GENERATIONS))]
    pub generations: Option<u64>,
    /// Stop at the first generation that is extinct or repeats an earlier one, or once an unbounded pattern has settled
    #[arg(long)]
    pub until_stable: bool,
    /// Show the start and every generation as text, until extinction
    #[arg(long, conflicts_with = "json")]
    pub print: bool,
    /// Write the final state as .rle, .rle.gz, .cells, .txt, .npy or .senesce; may be repeated
    #[arg(short, long = "output", value_name = "OUT")]
    pub outputs: Vec<PathBuf>,
    /// Write the population as CSV; - is standard output
    #[arg(long, value_name = "OUT.csv")]
    pub stats: Option<PathBuf>,
    /// Add the births and deaths since the row before, by cause, and the mean age to --stats
    #[arg(long, requires = "stats")]
    pub causes: bool,
    /// Write how many cells have each age at the end, as CSV; - is standard output
    #[arg(long, value_name = "OUT.csv", conflicts_with = "no-ages")]
    pub ages: Option<PathBuf>,
    /// Write which objects there are at the end, and how many of each, as CSV; - is standard output
    #[arg(long, value_name = "OUT.csv")]
    pub census: Option<PathBuf>,
    /// Write a NumPy stack of frames (time, y, x) from the start on. A cell is its age, or 0 if it is not alive
    #[arg(long, value_name = "OUT.npy")]
    pub frames: Option<PathBuf>,
    /// The generations between the rows of --stats, and between --frames
    #[arg(long, value_name = "N", default_value_t = 1, requires = "sampled", value_parser = value_parser!(u64).range(1..=MAX_GENERATIONS))]
    pub every: u64,
    /// [default: gpu, or cpu where there is no usable adapter]
    #[arg(long)]
    pub engine: Option<EngineKind>,
    /// Print one JSON object and nothing else
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub universe: UniverseArguments,
}

#[derive(Args)]
#[command(group(ArgGroup::new("camera").args(["tour", "centre", "fit", "surface"])))]
pub struct RenderArguments {
    /// A .png picture, or a .gif, .mp4 or .webm film
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Run this many generations first
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64).range(..=MAX_GENERATIONS))]
    pub generations: u64,
    /// P × P pixels to a block [default: 1]
    #[arg(long, value_name = "P", conflicts_with_all = ["tour", "fit", "surface"], value_parser = value_parser!(u32).range(1..=4096))]
    pub pixels: Option<u32>,
    /// Show a camera's view of this many pixels, not the whole universe
    #[arg(long, value_name = "WxH")]
    pub image_size: Option<Size>,
    /// The length of a film; a tour is fitted into it [default: 100, or the tour's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub frames: Option<u32>,
    /// The generations between frames [default: 1, or the tour's speeds]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub every: Option<u32>,
    /// Frames a second [default: 25]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=240))]
    pub fps: Option<u32>,
    /// Film the scene's tour with its captions, or the reveal if it has none
    #[arg(long, conflicts_with_all = ["view", "block"])]
    pub tour: bool,
    #[command(flatten)]
    pub view: Given<RenderedView>,
    #[command(flatten)]
    pub universe: UniverseArguments,
}

#[derive(Args)]
pub struct BenchArguments {
    /// Print JSON, not a table
    #[arg(long)]
    pub json: bool,
    /// Use small universes and short runs: a check that it works, not a measurement
    #[arg(long)]
    pub quick: bool,
    /// Part of a GPU's name [default: the fastest]
    #[arg(long, value_name = "NAME")]
    pub adapter: Option<String>,
}

fn series(parameter: Parameter) -> impl TypedValueParser<Value = Series> {
    move |text: &str| Series::parse(parameter, text)
}
