//! An option means the same wherever it is given.

use clap::{CommandFactory, Parser};
use glam::DVec2;
use proptest::option::of;
use proptest::prelude::*;
use proptest::sample::select;
use strum::VariantArray;

use super::support::*;
use crate::cli::args::Arguments;
use crate::life::{Grid, Work};
use crate::options::{FileOptions, Options, UniverseOptions, ViewOptions};
use crate::scene::link::{Link, Recipe};
use crate::scene::source::Source;
use crate::scene::{Scene, Step};
use crate::view::{BlockSize, Centre, Palette, ViewMode, Zoom};

/// The size, the seed and the density are always given, since their defaults differ from place to place.
fn universe_options() -> impl Strategy<Value = UniverseOptions> {
    let percent = prop_oneof![0.0..1.0, 0.0..=100.0, (0..=100u8).prop_map(f64::from)];
    let birth = prop_oneof![Just(0.0), 0.0..1e-9, 0.0..=1.0];
    let extras = (percent, of(any::<bool>()), of(0..2u64), birth, any::<bool>(), 0..64u8);
    (setups(), extras).prop_map(
        |(setup, (percent, landscape, cells, birth, has_shift, left_out))| {
            let setup = setup.checked().unwrap();
            let mut options = UniverseOptions {
                density: Some(percent / 100.0),
                landscape,
                cells,
                birth: Some(birth),
                ..UniverseOptions::capture(&setup)
            };
            if has_shift {
                let (x, y) = setup.topology.shift();
                options.shift = Some((x.into(), y.into()));
            }
            let omissions: [fn(&mut UniverseOptions); 4] = [
                |options| options.birth = None,
                |options| options.death = None,
                |options| options.ages = None,
                |options| options.onset = options.full.take().and(None),
            ];
            let chosen = (0..).zip(omissions).filter(|(bit, _)| left_out >> bit & 1 == 1);
            chosen.for_each(|(_, omit)| omit(&mut options));
            options
        },
    )
}

fn view_options() -> impl Strategy<Value = ViewOptions> {
    let named_zoom = select(vec![Zoom::Fit, Zoom::Fill, Zoom::Blocks, Zoom::Pixel, Zoom::Close]);
    let zoom = prop_oneof![named_zoom, (0.1..1e8).prop_map(Zoom::Rows)];
    let position = (-1e9..1e9, -9..9i8).prop_map(|(x, y)| Centre::At(DVec2::new(x, y.into())));
    let places = vec![Centre::Middle, Centre::Lively, Centre::Oldest, Centre::Glider];
    let block = prop_oneof![
        select(vec![BlockSize::Auto, BlockSize::Large]),
        (1..16_384u32).prop_map(BlockSize::Cells)
    ];
    let values = (
        of(zoom),
        of(prop_oneof![position, select(places)]),
        of(prop_oneof![0.0..1e6, Just(f64::INFINITY)]),
        of(select(ViewMode::VARIANTS)),
        of(block),
        of(0..100_000u32),
        of(select(Palette::VARIANTS)),
    );
    (values, any::<[Option<bool>; 8]>()).prop_map(|(values, flags)| {
        let (zoom, centre, speed, mode, block, afterglow, palette) = values;
        let [paused, fit, surface, smooth, stretch, calm, copies, grid] = flags;
        // The command line refuses to fit and to fold at once.
        let surface = surface.filter(|_| fit.is_none());
        // This names every field, so a new option cannot be left out of the test.
        ViewOptions {
            paused,
            zoom,
            centre,
            fit,
            surface,
            speed,
            mode,
            block,
            smooth,
            afterglow,
            palette,
            stretch,
            calm,
            copies,
            grid,
        }
    })
}

/// Gives the cells after a few generations, so that the laws count too.
fn cells_of(source: Source) -> Option<Grid> {
    let mut plan = source.plan;
    let mut grid = Grid::with_setup(plan.setup, 0).unwrap();
    // A full soup has no room for one more cell, however it was asked for.
    crate::block_on(plan.populate(&mut grid, &Work::default())).ok()?;
    grid.run(3);
    Some(grid)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_options_survive_a_scene_a_link_and_the_command_line(
        options in universe_options(),
        view in view_options(),
        caption in "\\PC{0,20}|[\"'\\\\\n\r\t#=\\[\\]a1]{0,9}",
    ) {
        let expected = cells_of(Source::from_options(&options).unwrap());

        let step = Step { caption: caption.clone(), view, ..Step::default() };
        let scene = Scene { name: caption, universe: options.clone(), view, tour: vec![step], ..Scene::default() };
        let read = Scene::parse(&scene.to_text().unwrap()).unwrap();
        prop_assert_eq!(&read, &scene);
        prop_assert!(cells_of(Source::from_scene(read, &UniverseOptions::default()).unwrap()) == expected);

        let link = Link { recipe: Recipe { options: options.clone(), ..Recipe::default() }, view, ..Link::default() };
        let read = Link::parse(&link.query()).unwrap();
        prop_assert_eq!(&read, &link);
        prop_assert!(cells_of(read.recipe.source().unwrap().unwrap()) == expected);
        let shortest = read.recipe.under(&Source::from_options(&options).unwrap().plan.setup, &Default::default()).unwrap();
        prop_assert!(cells_of(shortest.source().unwrap().unwrap()) == expected);

        let flags = [options.spelled(), view.spelled()].concat();
        let flags = flags.into_iter().map(|(name, value)| format!("--{name}={value}"));
        let read = Arguments::try_parse_from(["senesce".to_owned()].into_iter().chain(flags)).unwrap().window;
        prop_assert_eq!((&read.universe.options.0, read.view.0), (&options, view));
        prop_assert!(cells_of(read.universe.source(&options, false, &Work::default()).unwrap()) == expected);
    }
}

#[test]
fn a_link_knows_every_option_of_the_window() {
    let complaint = |name: &str| {
        let error = Link::parse(name).err().map(|error| error.to_string());
        error.unwrap_or_default().replace(name, "")
    };
    let command = Arguments::command();
    let names: Vec<&str> = command.get_arguments().filter_map(clap::Arg::get_long).collect();
    assert!(
        names.contains(&"death") && names.contains(&"palette") && !complaint("nonsense").is_empty()
    );
    // A link cannot name a file, and so has no need to say how to read one.
    let is_of_a_file =
        |name: &&str| FileOptions::DECLARATIONS.iter().any(|option| option.name == *name);
    for name in names.into_iter().filter(|name| !is_of_a_file(name) && *name != "link") {
        assert_ne!(complaint(name), complaint("nonsense"), "{name}");
    }
}
