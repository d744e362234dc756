//! Writes links.

use super::Link;
use super::query::Query;
use crate::app::Start;
use crate::app::experiment::member::{Parameter, percent_of};
use crate::app::scene::value::Centre;
use crate::app::source::Recipe;
use crate::life::{Overrides, Setup};
use crate::view::{BlockSize, Palette, ViewMode, Zoom};

impl Link {
    /// The shortest link that makes `recipe`'s cells under `setup`, if any link does.
    pub fn to_recipe(recipe: Recipe, setup: Setup) -> Option<Self> {
        let Recipe { preset, rle, density, landscape, cells, seed } = recipe;
        let (Setup { size, chances, ages, .. }, (rule, topology)) =
            (setup, setup.plainest_spelling());
        let overrides = Overrides {
            size: Some(size),
            rule: Some(rule),
            topology,
            landscape,
            shift: None,
            density,
            cells,
            seed: Some(seed),
            death: Some(chances.death),
            birth: Some(chances.birth),
            onset: Some(chances.onset),
            full: Some(chances.full),
            no_ages: !ages,
        };
        let is_faithful = |link: &Self| {
            link.source()
                .is_ok_and(|source| source.is_some_and(|source| source.plan.setup == setup))
        };
        let mut link = Some(Self {
            preset: preset.map(String::from),
            rle,
            overrides,
            start: Start::default(),
        })
        .filter(is_faithful)?;
        let omissions: [fn(&mut Overrides); 8] = [
            |overrides| overrides.size = None,
            |overrides| overrides.rule = None,
            |overrides| overrides.topology = None,
            |overrides| overrides.seed = None,
            |overrides| overrides.death = None,
            |overrides| overrides.birth = None,
            |overrides| overrides.onset = None,
            |overrides| overrides.full = None,
        ];
        for omit in omissions {
            let mut shorter = link.clone();
            omit(&mut shorter.overrides);
            if is_faithful(&shorter) {
                link = shorter;
            }
        }
        Some(link)
    }

    /// What goes after the `?`.
    pub fn query(&self) -> String {
        let mut query = Query::default();
        query.set_some("preset", self.preset.as_ref());
        write_universe(&mut query, &self.overrides);
        write_start(&mut query, self.start);
        query.set_some("rle", self.rle.as_ref());
        query.text()
    }
}

fn write_universe(query: &mut Query, overrides: &Overrides) {
    let &Overrides {
        size,
        rule,
        topology,
        shift,
        density,
        landscape,
        cells,
        seed,
        death,
        birth,
        onset,
        full,
        no_ages,
    } = overrides;
    query.set_some("size", size.map(|size| format!("{}x{}", size.width, size.height)));
    query.set_some("rule", rule);
    query.set_some("topology", topology.map(|topology| topology.name()));
    query.set_some("shift", shift.map(|(x, y)| format!("{x},{y}")));
    query.set_some("density", density.map(|density| Parameter::Density.spell(percent_of(density))));
    query.flag("landscape", landscape);
    query.set_some("cells", cells);
    query.set_some("seed", seed);
    query.set_some("death", death);
    query.set_some("birth", birth);
    query.set_some("onset", onset);
    query.set_some("full", full);
    query.flag("no-ages", no_ages);
}

fn write_start(query: &mut Query, start: Start) {
    let Start { paused, presents, plays_tour, is_embedded, reseeds, generations, sight } = start;
    query.set_some("generations", (generations > 0).then_some(generations));
    query.flag("paused", paused);
    query.flag("present", presents);
    query.flag("tour", plays_tour);
    query.flag("embed", is_embedded);
    query.flag("reseed", reseeds);
    // A thousandth of a cell is less than a pixel at the closest zoom.
    let rounded = |cells: f64| (cells * 1000.0).round() / 1000.0;
    query.set_some(
        "zoom",
        sight.zoom.map(|zoom| match zoom {
            Zoom::Rows(rows) => rounded(rows).to_string(),
            named => format!("{named:?}").to_lowercase(),
        }),
    );
    query.set_some(
        "centre",
        sight.centre.map(|centre| match centre {
            Centre::At([x, y]) => format!("{},{}", rounded(x), rounded(y)),
            named => format!("{named:?}").to_lowercase(),
        }),
    );
    query.set_some("view", sight.view.map(ViewMode::name));
    query.set_some(
        "block",
        sight.block.map(|block| match block {
            BlockSize::Cells(cells) => cells.to_string(),
            named => format!("{named:?}").to_lowercase(),
        }),
    );
    query.set_some("palette", sight.palette.map(Palette::name));
    query.set_some("range", sight.stretch.map(|stretch| if stretch { "auto" } else { "full" }));
    query.set_some("calm", sight.calm);
    query.set_some("smooth", sight.smooth);
    query.set_some("afterglow", sight.afterglow);
    query.flag("fit", sight.fits);
    query.flag("surface", sight.folds);
    query.set_some(
        "speed",
        sight
            .speed
            .map(|speed| if speed.is_finite() { rounded(speed).to_string() } else { "max".into() }),
    );
}
