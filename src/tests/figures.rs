//! The figures of sweeps, as data and as SVG.

use proptest::prelude::*;

use super::support::*;
use crate::experiment::axis::Axis;
use crate::experiment::figure::{Figure, Shape};
use crate::experiment::measure::Measure;
use crate::experiment::member::{Member, Outcome, Parameter};
use crate::experiment::plotting::{PlotKind, Request, figure_of};
use crate::life::Setup;
use crate::life::moments::Headcount;
use crate::ui::figure::svg_of;

/// Gives three seeds for each pair. Seed n has a density of 10 n percent, and only seed 0 has collapsed.
fn outcomes(deaths: &[f64], births: &[f64]) -> Vec<Outcome> {
    let pairs = deaths.iter().flat_map(|&death| births.iter().map(move |&birth| (death, birth)));
    let outcome = |(death, birth): (f64, f64), seed: u64| Outcome {
        member: Member { setup: Setup { seed, ..classic(10, 10) }, percent: Some(35.0) }
            .with(Parameter::Death, death)
            .with(Parameter::Birth, birth),
        generation: 40,
        population: 10 * seed,
        means: Headcount { population: 10 * seed, ..Headcount::default() }.into(),
        extinct_at: None,
        collapsed_at: (seed == 0).then_some(7),
        collapse_density: 0.005,
    };
    pairs.flat_map(|pair| (0..3).map(move |seed| outcome(pair, seed))).collect()
}

fn figure(deaths: &[f64], births: &[f64], measure: Measure) -> Figure {
    figure_of(&outcomes(deaths, births), measure, Request::Kind(None), &[])
}

#[test]
fn one_setting_gives_a_curve_with_every_seed_and_their_spread() {
    let figure = figure(&[0.01, 0.1, 1.0], &[1e-4], Measure::Density);
    assert_eq!(figure.title, "Mean density against old-age death");
    assert!(
        figure.notes.contains(&"spontaneous birth 1e-4".into())
            && figure.notes.contains(&"seeds 0 to 2".into())
    );
    let places = [-2.0, -1.0, 0.0];
    let expected = [
        Shape::Band(places.map(|x| [x, 0.0, 20.0]).into()),
        Shape::Line(places.map(|x| [x, 10.0]).into()),
        Shape::Dots(places.into_iter().flat_map(|x| [[x, 0.0], [x, 10.0], [x, 20.0]]).collect()),
    ];
    assert_eq!(figure.plots[0].series[0].shapes, expected);
}

#[test]
fn a_short_second_list_gives_curves_and_a_long_one_a_map() {
    let deaths = [0.0, 0.001, 0.01, 0.03, 0.1, 0.3, 1.0];
    let curves = figure(&deaths, &[0.0, 1e-4], Measure::Survival);
    let series = &curves.plots[0].series;
    assert_eq!(
        [&series[0].name, &series[1].name],
        ["spontaneous birth 0", "spontaneous birth 1e-4"]
    );
    // No line joins a chance of 0 to the logarithmic part of the axis.
    let lines = Vec::from_iter(
        series[0]
            .shapes
            .iter()
            .filter_map(|shape| if let Shape::Line(points) = shape { Some(points) } else { None }),
    );
    assert_eq!([lines[0].len(), lines[1].len()], [2, 6]);
    assert!(lines[1].iter().all(|point| (point[1] - 200.0 / 3.0).abs() < 1e-9));

    assert!(
        curves.colour_bar.is_none()
            && figure(&deaths, &deaths, Measure::Density).colour_bar.is_some()
    );
    let asked = figure_of(
        &outcomes(&deaths, &[0.0, 1e-4]),
        Measure::Density,
        Request::Kind(Some(PlotKind::Map)),
        &[],
    );
    assert!(asked.colour_bar.is_some());
}

#[test]
fn a_name_in_an_svg_stays_text() {
    let notes = ["from <b>&\u{1b}.rle".to_owned()];
    let svg = svg_of(&figure_of(
        &outcomes(&[0.1], &[0.0]),
        Measure::Density,
        Request::Kind(None),
        &notes,
    ))
    .unwrap();
    assert!(
        svg.contains("from &lt;b&gt;&amp; .rle") && svg.contains("Mean density (% of cells alive)")
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_values_lie_on_their_axis_among_round_ticks(
        mut values in prop::collection::vec(prop_oneof![Just(0.0), (-9.0..0.0f64).prop_map(|power| 10f64.powf(power))], 2..9),
    ) {
        values.sort_by(f64::total_cmp);
        values.dedup();
        prop_assume!(values.len() > 1);
        let axis = Axis::suiting("", &values).with_margins();
        let is_on_it = |position: f64| (axis.ends[0]..axis.ends[1]).contains(&position);
        prop_assert!(values.iter().all(|&value| is_on_it(axis.position(value))));
        prop_assert!((2..=14).contains(&axis.ticks.len()), "{axis:?}");
        for (position, text) in &axis.ticks {
            let figures = text.split('e').next().unwrap().replace('.', "");
            prop_assert!(is_on_it(*position) && figures.trim_matches('0').len() <= 4, "{axis:?}");
        }
    }

    #[test]
    fn any_sweep_can_be_drawn(deaths in 1..8usize, births in 1..8usize, measure in prop::sample::select(Measure::NUMBERS)) {
        let values = [0.0, 1.0, 1e-9, 0.5, 0.01, 0.2, 1e-3];
        let svg = svg_of(&figure(&values[..deaths], &values[..births], measure)).unwrap();
        prop_assert!(svg.contains(measure.label()) && !svg.contains("NaN") && !svg.contains("2147483"));
    }
}
