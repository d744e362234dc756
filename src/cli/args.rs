//! The options. Their names and meanings are a public contract.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, ValueEnum, value_parser};

use crate::app::experiment::heat::Measure;
use crate::app::experiment::member::Parameter;
use crate::app::experiment::series::Series;
use crate::app::scene::value::parse_afterglow;
use crate::life::chances::parse_chance;
use crate::life::engine::MAX_GENERATIONS;
use crate::life::soup::parse_density;
use crate::life::suffix::RuleAndBounds;
use crate::life::{MAX_AGE, Overrides, Size, Topology};
use crate::view::look::MAX_BLOCK;
use crate::view::{Palette, ViewMode};

/// A Game of Life whose cells age, die of old age and spring from nothing.
///
/// With no command it opens the window, and with no options either, the weather scene.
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
    Adapters,
}

#[derive(Args)]
pub struct WindowArguments {
    /// Start stopped
    #[arg(long)]
    pub paused: bool,
    /// Start on the stage: full screen, at the first step of the scene's tour. Alone, that is the talk
    #[arg(long)]
    pub present: bool,
    /// Start again from the next seed's soup whenever the universe dies or settles
    #[arg(long)]
    pub reseed: bool,
    /// What the colours show [default: the scene's, else auto]
    #[arg(long, value_parser = choice(ViewMode::ALL, ViewMode::name))]
    pub view: Option<ViewMode>,
    /// Blend blocks in space; --smooth=false keeps them apart [default: as last time, at first true]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub smooth: Option<bool>,
    /// Blend in time, over about this many generations [default: as last time, at first 100]
    #[arg(long, value_name = "N", value_parser = parse_afterglow)]
    pub afterglow: Option<u32>,
    /// Keep all that is alive in view
    #[arg(long)]
    pub fit: bool,
    /// Fold the universe into its shape in 3D
    #[arg(long, conflicts_with = "fit")]
    pub surface: bool,
    #[command(flatten)]
    pub universe: UniverseArguments,
}

#[derive(Args)]
#[command(next_help_heading = "Universe")]
pub struct UniverseArguments<S: Args = Settings> {
    /// A pattern, a 0/1 grid, a .senesce snapshot or a .toml scene; - is standard input
    pub file: Option<PathBuf>,
    /// A built-in scene; `senesce presets` lists them
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    pub preset: Option<String>,
    /// Cells, as WxH or as N for a square [default: to suit the file, else 1024]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// A rule or its name, with or without a Golly suffix: B36/S23, B2-a/S12, 345/2/4, Seeds, B3/S23:K40*,20
    #[arg(long)]
    rule: Option<RuleAndBounds>,
    /// torus, plane, klein, cross-surface or sphere
    #[arg(long)]
    topology: Option<Topology>,
    /// The offset of the join
    #[arg(long, value_name = "X,Y", value_parser = parse_pair::<i64>, allow_hyphen_values = true)]
    shift: Option<(i64, i64)>,
    /// Vary the soup's density from place to place
    #[arg(long, conflicts_with = "file")]
    landscape: bool,
    /// Add exactly this many live cells at random; alone, to an empty grid
    #[arg(long, value_name = "N")]
    cells: Option<u64>,
    /// One seed gives one history [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    pub settings: S,
    /// Keep no ages, to save memory and time
    #[arg(long)]
    pub no_ages: bool,
    /// Part of a GPU's name [default: the fastest]
    #[arg(long, value_name = "NAME")]
    pub adapter: Option<String>,
}

/// The options that a sweep takes several values for.
#[derive(Args)]
pub struct Settings {
    /// Start from a random soup of this percentage [default: 35 with no file]
    #[arg(long, value_name = "PERCENT", value_parser = parse_density, conflicts_with = "file", allow_negative_numbers = true)]
    density: Option<f64>,
    /// The chance that a fully aged cell dies: 0.01, 1% or 1e-2 [default: 0]
    #[arg(long, value_name = "CHANCE", value_parser = parse_chance, allow_negative_numbers = true)]
    death: Option<f64>,
    /// The chance that an empty cell comes alive by itself [default: 0]
    #[arg(long, value_name = "CHANCE", value_parser = parse_chance, allow_negative_numbers = true)]
    birth: Option<f64>,
    /// The age after which old age can kill [default: 200]
    #[arg(long, value_name = "AGE", value_parser = value_parser!(u16).range(..i64::from(MAX_AGE)))]
    onset: Option<u16>,
    /// The age at which the chance of death stops rising [default: 1000]
    #[arg(long, value_name = "AGE", value_parser = value_parser!(u16).range(1..=i64::from(MAX_AGE)))]
    full: Option<u16>,
}

#[derive(Args)]
pub struct SweptSettings {
    /// Starting densities, in percent: a list such as 10,30,50, or a range of even steps such as 10..50:5
    #[arg(long, value_name = "PERCENTS", value_parser = series(Parameter::Density), conflicts_with = "file", allow_negative_numbers = true)]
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
}

impl<S: Args> UniverseArguments<S> {
    /// All but the settings.
    pub fn common_overrides(&self) -> Overrides {
        let &Self { size, rule, topology, shift, landscape, cells, seed, no_ages, .. } = self;
        Overrides {
            size,
            rule,
            topology,
            shift,
            landscape,
            cells,
            seed,
            no_ages,
            ..Overrides::default()
        }
    }
}

impl UniverseArguments {
    pub fn overrides(&self) -> Overrides {
        let Settings { density, death, birth, onset, full } = self.settings;
        Overrides { density, death, birth, onset, full, ..self.common_overrides() }
    }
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
    /// A .csv with a row for each member, or a .png heat map; may be repeated, and - is the CSV on standard output
    #[arg(short, long = "output", value_name = "OUT", required = true)]
    pub outputs: Vec<PathBuf>,
    /// What the heat map shows: mean density, mean age or the time to extinction
    #[arg(long, default_value = "density", value_parser = choice([Measure::Density, Measure::Age, Measure::Extinction], Measure::name))]
    pub show: Measure,
    #[command(flatten)]
    pub universe: UniverseArguments<SweptSettings>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum EngineKind {
    Gpu,
    Cpu,
}

#[derive(Args)]
pub struct RunArguments {
    /// Advance this many more generations; 0 only converts
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_GENERATIONS))]
    pub generations: Option<u64>,
    /// Stop at the first generation that is extinct or repeats an earlier one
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
    #[arg(long, value_name = "OUT.csv", conflicts_with = "no_ages")]
    pub ages: Option<PathBuf>,
    /// The generations between rows of --stats
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=MAX_GENERATIONS))]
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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ColourRange {
    Auto,
    Full,
}

#[derive(Args)]
pub struct RenderArguments {
    /// A .png picture, or a .gif, .mp4 or .webm film
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Run this many generations first
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64).range(..=MAX_GENERATIONS))]
    pub generations: u64,
    /// auto shows ages where a block is one cell, and density otherwise; activity shows what is changing
    #[arg(long, default_value = "auto", conflicts_with = "tour", value_parser = choice(ViewMode::ALL, ViewMode::name))]
    pub view: ViewMode,
    /// B × B cells to a block
    #[arg(long, value_name = "B", default_value_t = 1, conflicts_with = "tour", value_parser = value_parser!(u32).range(1..=i64::from(MAX_BLOCK)))]
    pub block: u32,
    /// P × P pixels to a block
    #[arg(long, value_name = "P", default_value_t = 1, conflicts_with = "tour", value_parser = value_parser!(u32).range(1..=4096))]
    pub pixels: u32,
    /// Stretch the colours over the values present, or over all possible values
    #[arg(long, default_value = "auto")]
    pub range: ColourRange,
    /// [default: the scene's, else ember]
    #[arg(long, value_parser = choice(Palette::ALL, Palette::name))]
    pub palette: Option<Palette>,
    /// Blend each generation with the one before
    #[arg(long)]
    pub calm: bool,
    /// Blend each block with those round it; with --view auto, it shows density
    #[arg(long)]
    pub smooth: bool,
    /// Let the past show, fading to a third in this many generations
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = parse_afterglow)]
    pub afterglow: u32,
    /// Point a camera at all that is alive, and keep it in view
    #[arg(long, conflicts_with_all = ["tour", "centre", "pixels"])]
    pub fit: bool,
    /// Show the universe folded into its shape in 3D; a film shows it folding
    #[arg(long, conflicts_with_all = ["tour", "centre", "pixels", "fit"])]
    pub surface: bool,
    /// Show a camera's view of this many pixels, not the whole universe
    #[arg(long, value_name = "WxH")]
    pub image_size: Option<Size>,
    /// The position in the middle of the camera's view, in cells
    #[arg(long, value_name = "X,Y", value_parser = parse_pair::<f64>, allow_hyphen_values = true, conflicts_with = "tour")]
    pub centre: Option<(f64, f64)>,
    /// The length of a film; a tour is fitted into it [default: 100, or the tour's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub frames: Option<u32>,
    /// The generations between frames [default: 1, or the tour's speeds]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub every: Option<u32>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 25, value_parser = value_parser!(u32).range(1..=240))]
    pub fps: u32,
    /// Film the scene's tour with its captions, or the reveal if it has none
    #[arg(long)]
    pub tour: bool,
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

fn parse_pair<T: std::str::FromStr>(text: &str) -> Result<(T, T), &'static str> {
    let pair =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    pair.ok_or("expected two numbers with a comma between them, such as 3,0")
}

fn series(parameter: Parameter) -> impl TypedValueParser<Value = Series> {
    move |text: &str| Series::parse(parameter, text)
}

fn choice<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.map(name)).try_map(move |text| {
        all.into_iter().find(|&value| name(value) == text).ok_or("no such value")
    })
}

#[cfg(test)]
#[test]
fn a_link_knows_every_option_of_the_window() {
    let command = <Arguments as clap::CommandFactory>::command();
    for option in command.get_arguments().filter_map(clap::Arg::get_long) {
        let complaint = crate::app::link::Link::parse(option).err().map(|why| why.to_string());
        assert!(!complaint.unwrap_or_default().contains("no such option"), "{option}");
    }
}
