//! Rendered pixels against counts on the CPU.

use proptest::prelude::*;

use super::support::*;
use crate::formats::image::Image;
use crate::life::{Edit, Engine, Grid, Lattice, Pattern, Rect, Setup, Size, Topology};
use crate::render::{OFFSCREEN_FORMAT, Picture, TilePainter, WholePicture};
use crate::sim::Universe;
use crate::view::palette::BACKGROUND;
use crate::view::{
    BlockSize, Camera, Look, Palette, Quantity, Range, Scheme, SteadyRange, Style, Survey, View,
    Viewport, Zoom,
};

pub const PLAIN: Style = Style {
    palette: Palette::Ember,
    stretch: false,
    calm: false,
    copies: true,
    grid: false,
    smooth: false,
    afterglow: 0,
};

pub fn density(block: u32) -> Scheme {
    Scheme { block, quantity: Quantity::Density }
}

pub fn age(block: u32) -> Scheme {
    Scheme { block, quantity: Quantity::Age }
}

pub fn shoot(
    universe: &Universe,
    scheme: Scheme,
    style: Style,
    centre: [f64; 2],
    pixels_per_cell: f64,
    canvas: Size,
) -> Image {
    let lattice = universe.setup().rule.lattice();
    let viewport =
        Viewport { camera: Camera { centre: centre.into(), pixels_per_cell }, canvas, lattice };
    let mut picture = Picture::new(universe.gpu(), OFFSCREEN_FORMAT);
    let frame = picture.surveyed_frame(universe, View::flat(viewport, scheme, style), 0.0).done();
    frame.capture(viewport, |_| {}).unwrap().done()
}

pub fn pixel(image: &Image, x: u32, y: u32) -> [u8; 4] {
    image.pixels[(y * image.size.width + x) as usize]
}

#[track_caller]
pub fn assert_colour(found: [u8; 4], expected: [u8; 3]) {
    assert!(
        found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 2),
        "{found:?} is not {expected:?}"
    );
}

/// The ages of the live cells in a block, and how many cells it has.
pub fn block_ages(grid: &Grid, block: u32, (column, row): (u32, u32)) -> (Vec<f64>, f64) {
    let (x, y, block) = (i64::from(column * block), i64::from(row * block), i64::from(block));
    let rect = grid.setup().size.clip((x, y), (x + block, y + block));
    (
        rect.positions().map(|(x, y)| grid.age(x, y).into()).filter(|&age| age > 0.0).collect(),
        rect.size().cells() as f64,
    )
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn blocks_show_their_exact_count_and_mean_age(
        (size, _) in shapes(),
        limits in cramped_limits(),
        block in prop_oneof![1..17u32, 1..300u32],
        pixels in 1..4u32, shape in 0..2usize,
    ) {
        let mut grid = soup_grid(Setup::classic(size), 0.4);
        grid.run(6);
        let universe = upload(gpus()[shape], &grid, limits);
        let blocks = Rect::new(0, 0, size.width.div_ceil(block), size.height.div_ceil(block));
        let counts: Vec<u32> = blocks.positions().map(|at| block_ages(&grid, block, at).0.len() as u32).collect();
        prop_assert_eq!(TilePainter::new(universe.gpu()).request_counts(&universe, block).unwrap().done(), counts);

        let whole = |scheme| WholePicture::new(&universe, scheme, PLAIN, pixels).image(&universe, Range::FULL).done();
        let (density, age) = (whole(density(block)), whole(age(block)));
        prop_assert_eq!(density.size, Size::new(blocks.width * pixels, blocks.height * pixels));
        for (x, y) in density.size.rect().positions() {
            let (ages, cells) = block_ages(&grid, block, (x / pixels, y / pixels));
            let count = ages.len() as f64;
            assert_colour(pixel(&density, x, y), Palette::Ember.colour(false, count / cells));
            if ages.is_empty() {
                assert_colour(pixel(&age, x, y), BACKGROUND);
            } else if block <= 16 {
                assert_colour(pixel(&age, x, y), Palette::Ember.colour(true, (ages.iter().sum::<f64>() / count).log2() / 15.0));
            }
        }
    }
}

#[test]
fn five_by_five_blocks_have_26_colours_stretched_or_not() {
    let mut universe = universe(classic(130, 5));
    let cells =
        (0..26).flat_map(|count| (0..count).map(move |cell| (count * 5 + cell % 5, cell / 5)));
    universe
        .change(&Edit::Paste { pattern: Pattern::from_cells(cells).unwrap().into(), at: (5, 0) });
    let mut picture = WholePicture::new(&universe, density(5), PLAIN, 1);
    for range in [Range::FULL, picture.survey(&universe).done().range(0.0)] {
        let mut colours = picture.image(&universe, range).done().pixels;
        colours.dedup();
        assert_eq!(colours.len(), 26);
    }
}

#[test]
fn the_camera_shows_the_same_blocks() {
    let (grid, universe) = both_engines(classic(210, 140), 0.4);
    let image = shoot(&universe, density(7), PLAIN, [105.0, 70.0], 3.0 / 7.0, Size::new(90, 60));
    for (x, y) in image.size.rect().positions() {
        assert_colour(
            pixel(&image, x, y),
            Palette::Ember
                .colour(false, block_ages(&grid, 7, (x / 3, y / 3)).0.len() as f64 / 49.0),
        );
    }
}

#[test]
fn the_far_corner_of_a_huge_universe_is_as_sharp_as_the_near() {
    let mut universe = universe(Setup { ages: false, ..classic(1_000_000, 8) });
    let style = Style { copies: false, ..PLAIN };
    let [near, far] = [10, 999_990].map(|x| {
        universe.change(&Edit::Paste {
            pattern: Pattern::from_cells([(0, 0), (1, 1)]).unwrap().into(),
            at: (x, 3),
        });
        shoot(&universe, age(1), style, [x as f64 + 0.37, 4.0], 37.0, Size::new(128, 100))
    });
    assert!(near == far && near.pixels.iter().any(|pixel| pixel[0] > 200));
}

#[test]
fn copies_beyond_the_edges_follow_the_join() {
    for topology in [
        Topology::Torus { shift_x: 5, shift_y: 0 },
        Topology::KLEIN,
        Topology::CrossSurface,
        Topology::Sphere,
        Topology::Plane,
    ] {
        let setup = Setup { topology, ..classic(16, 16) };
        let (grid, universe) = both_engines(setup, 0.3);
        let image = shoot(&universe, age(1), PLAIN, [8.0, 8.0], 1.0, Size::new(48, 48));
        for (x, y) in image.size.rect().positions() {
            let (cell_x, cell_y) = (i64::from(x) - 16, i64::from(y) - 16);
            let alive = topology
                .source(setup.size, cell_x, cell_y)
                .is_some_and(|(x, y)| grid.is_alive(x, y));
            let red = pixel(&image, x, y)[0];
            assert_eq!(
                (red > 60, red > 200),
                (alive, alive && setup.size.contains(cell_x, cell_y)),
                "{topology:?} at {x}, {y}"
            );
        }
    }
}

#[test]
fn a_calm_blinker_does_not_strobe() {
    let mut universe = universe(classic(5, 5));
    universe.change(&Edit::Paste {
        pattern: Pattern::from_cells([(0, 0), (1, 0), (2, 0)]).unwrap().into(),
        at: (1, 2),
    });
    let tips = [1, 2].map(|_| {
        universe.run(1);
        let image = shoot(
            &universe,
            age(1),
            Style { calm: true, ..PLAIN },
            [2.5, 2.5],
            1.0,
            Size::new(5, 5),
        );
        [pixel(&image, 1, 2), pixel(&image, 2, 1)]
    });
    assert!(
        tips.as_flattened().iter().all(|&tip| tip == tips[0][0] && (100..150).contains(&tip[0]))
    );
}

fn view_at(look: Look, pixels_per_cell: f64) -> View {
    let camera = Camera { centre: [2048.0; 2].into(), pixels_per_cell };
    let viewport = Viewport { camera, canvas: Size::new(800, 600), lattice: Lattice::Square };
    look.view(viewport, &classic(4096, 4096), PLAIN)
}

#[test]
fn auto_passes_gradually_from_density_to_age() {
    let scale = |zoom: Zoom| {
        zoom.pixels_per_cell(Size::new(4096, 4096), Size::new(800, 600), Lattice::Square)
    };
    for (zoom, scheme) in
        [(Zoom::Fit, density(22)), (Zoom::Blocks, density(5)), (Zoom::Close, age(1))]
    {
        let view = view_at(Look::default(), scale(zoom));
        assert_eq!((view.scheme, view.passage), (scheme, None));
    }
    // A notch of the wheel is a factor of about 1.3.
    let share_of_age = |notch: i32| {
        let view = view_at(Look::default(), 0.1 * 1.3f64.powi(notch));
        view.passage.map_or(f32::from(view.scheme.is_by_age()), |passage| passage.opacity)
    };
    assert!(
        (0..20).all(|notch| (0.0..0.26).contains(&(share_of_age(notch + 1) - share_of_age(notch))))
    );
    assert_eq!((share_of_age(0), share_of_age(20)), (0.0, 1.0));
}

#[test]
fn a_chosen_block_gives_way_to_single_cells_close_up() {
    let look = Look { block: BlockSize::Cells(9), ..Look::default() };
    assert_eq!([0.5, 4.0, 13.0, 40.0].map(|scale| view_at(look, scale).scheme.block), [9, 9, 3, 1]);
}

/// Relative luminance, with the second channel standing in for the first as in protanopia if `is_blind`.
fn luminance([r, g, b]: [u8; 3], is_blind: bool) -> f64 {
    let [r, g, b] =
        [if is_blind { g } else { r }, g, b].map(|channel| (f64::from(channel) / 255.0).powf(2.2));
    0.2126 * r + 0.7152 * g + 0.0722 * b
}

#[test]
fn the_ancient_are_as_bright_as_the_newborn_and_no_age_is_dark() {
    let colour = |position: f64| Palette::Ember.colour(true, position);
    for is_blind in [false, true] {
        assert!(
            (luminance(colour(1.0), is_blind) / luminance(colour(0.0), is_blind) - 1.0).abs() < 0.1
        );
        let contrast =
            |step: u8| (luminance(colour(f64::from(step) / 100.0), is_blind) + 0.05) / 0.052;
        assert!((0..=100).all(|step| contrast(step) > 2.7));
    }
    // Whoever cannot tell red from green still sees it turn steadily from yellow to blue.
    let blueness = |position: f64| i32::from(colour(position)[2]) - i32::from(colour(position)[1]);
    assert!(
        (0..=40).all(|step| blueness(f64::from(step) / 120.0) < 0
            && blueness(0.5 + f64::from(step) / 80.0) > 0)
    );
    assert!(
        <Palette as strum::VariantArray>::VARIANTS
            .iter()
            .all(|palette| palette.film_colours().len() <= 256)
    );
}

#[test]
fn a_uniform_density_takes_a_middle_colour() {
    let mut bins = vec![0; 1024];
    bins[512] = 1000;
    let range = Survey { scheme: density(300), is_blended: false, bins }.range(0.0);
    assert!((0.4..0.7).contains(&range.position_of(0.25)));
}

#[test]
fn the_range_follows_a_jump_gradually() {
    let survey = |bin: usize| {
        let mut bins = vec![0; 1024];
        (bins[0], bins[bin]) = (100, 100);
        Survey { scheme: density(16), is_blended: false, bins }
    };
    let mut steady = SteadyRange::default();
    steady.aim([survey(255).steady_range()]);
    assert_eq!(steady.get().unwrap().high, 0.0625);
    steady.aim([survey(1023).steady_range()]);
    steady.advance(1.0 / 60.0);
    assert!(steady.get().unwrap().high < 0.11);
    while steady.advance(1.0 / 60.0) {}
    assert!(steady.get().unwrap().high > 0.98);
}

#[test]
fn a_block_far_larger_than_the_universe_costs_only_the_universe() {
    let universe = soup_universe(classic(32, 32), 1.0);
    let (block, canvas) = (16_384, Size::new(4096, 16));
    let image = shoot(&universe, density(block), PLAIN, [16.0; 2], 1.0 / f64::from(block), canvas);
    assert!(image.pixels.iter().any(|pixel| pixel[0] > 80));
    // Shading takes an invocation for each block, and measuring must take no more.
    let widest = crate::gpu::WIDEST_DISPATCH.get();
    let blocks_across = u64::from(canvas.width);
    assert!((blocks_across..4 * blocks_across).contains(&widest), "{widest}");
}

#[test]
fn a_large_universe_is_measured_in_slices_that_keep_to_the_limit() {
    // Each band has more cells than the activity kernel may take at once.
    let setup = Setup { ages: false, ..classic(16_384, 9000) };
    let limits = crate::sim::layout::Limits { texture_bytes: 12 << 20, ..real_limits() };
    let mut universe = Universe::with_limits(gpu(), setup, 0, limits).done();
    assert_eq!(universe.layout().bands.len(), 2);
    // Lone cells die, so each of these lights one block, on either side of every slice's edge.
    let lone_cells = (0..9000 / 64).map(|row| (64 * row, 64 * row));
    let pattern = Pattern::from_cells(lone_cells).unwrap().into();
    universe.change(&Edit::Paste { pattern, at: (32, 32) });
    let scheme = Scheme { block: 64, quantity: Quantity::Activity };
    let style = Style { copies: false, stretch: true, ..PLAIN };
    let image = shoot(&universe, scheme, style, [8192.0, 4608.0], 1.0 / 64.0, Size::new(256, 144));
    assert!((0..140).all(|row| pixel(&image, row, row) == pixel(&image, 0, 0)));
    assert_ne!(pixel(&image, 0, 0), pixel(&image, 9, 0));
    assert!((0.5..=1.0).contains(&crate::gpu::HEAVIEST_DISPATCH.get()));
}
