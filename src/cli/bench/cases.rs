//! What is timed, at sizes that suit the adapter.

use crate::gpu::Gpu;
use crate::life::climate::Ground;
use crate::life::{Chances, Climate, Recording, Result, Setup, Size, Topology};
use crate::options::ViewOptions;
use crate::scene::presets;
use crate::sim::yardstick::YardstickKind;
use crate::view::Style;

#[derive(Clone, Copy)]
pub enum Case {
    /// With no ages and no skipping the speed does not depend on the cells, so any generations will do.
    Classic(Setup),
    /// Otherwise it does, so the same generations of the same cells are always timed.
    Aging(Setup),
    /// Likewise for twins, which are compared after each batch.
    Twins(Setup),
    /// Likewise under continents, or with their mean chances everywhere.
    Continents {
        setup: Setup,
        is_averaged: bool,
    },
    /// From a start, for this many generations.
    Run(Setup, Cells, u64),
    /// As `senesce run` counts a soup, for this many generations.
    Counted(Setup, Recording, u64),
    /// As `senesce sweep` runs members like this, for this many generations.
    Sweep(Setup, u64),
    Frame(Setup, Style),
    Yardstick(YardstickKind, u32),
}

#[derive(Clone, Copy)]
pub enum Cells {
    Soup,
    /// What a soup leaves when it has settled.
    Ash,
    /// A pattern of the library, in the middle.
    Named(&'static str),
}

impl Case {
    pub fn climate(self) -> Climate {
        match self {
            Self::Continents { is_averaged: false, .. } => Climate::continents(),
            _ => Climate::default(),
        }
    }

    /// Gives the universe that it steps, if it steps one, and what it counts on the way.
    pub fn model(self) -> Option<(Setup, Option<Recording>)> {
        match self {
            Self::Classic(setup)
            | Self::Aging(setup)
            | Self::Twins(setup)
            | Self::Continents { setup, .. }
            | Self::Run(setup, ..)
            | Self::Sweep(setup, _) => Some((setup, None)),
            Self::Counted(setup, recording, _) => Some((setup, Some(recording))),
            Self::Frame(..) | Self::Yardstick(..) => None,
        }
    }
}

pub struct Scale {
    /// The variations are measured at the last of these.
    classic_sides: &'static [u32],
    aging_sides: &'static [u32],
    texel_side: u32,
    sparse_side: u32,
    small_generations: u64,
    pub batch_seconds: f64,
    /// Every count of generations is divided by this.
    pub haste: u64,
}

impl Scale {
    pub fn of(gpu: &Gpu, quick: bool) -> Self {
        let full = |classic_sides, aging_sides, texel_side| Self {
            classic_sides,
            aging_sides,
            texel_side,
            sparse_side: 16_384,
            small_generations: if gpu.is_software() { 2000 } else { 40_000 },
            batch_seconds: 0.3,
            haste: 1,
        };
        match (quick, gpu.is_software(), gpu.is_discrete()) {
            (true, ..) => Self {
                batch_seconds: 0.0,
                haste: 100,
                sparse_side: 1024,
                ..full(&[1024], &[1024], 1024)
            },
            (_, true, _) => full(&[1024, 16_384, 32_768, 4096], &[1024, 2048], 2048),
            (_, _, false) => full(&[4096, 16_384], &[4096, 8192], 4096),
            (_, _, true) => full(&[4096, 16_384, 32_768, 65_536], &[16_384, 32_768], 16_384),
        }
    }

    pub fn cases(&self) -> Result<Vec<(&'static str, Case)>> {
        let aging = |side: u32| Setup::classic(Size::new(side, side));
        let classic = |side: u32| Setup { ages: false, ..aging(side) };
        let side = self.classic_sides[self.classic_sides.len() - 1];
        let joined = |topology| Case::Classic(Setup { topology, ..classic(side) });
        let chances = presets::by_key("showcase").setup()?.chances;
        let mut cases: Vec<_> = self
            .classic_sides
            .iter()
            .map(|&side| ("classic", Case::Classic(classic(side))))
            .collect();
        cases.extend([
            ("offset torus", joined(Topology::Torus { shift_x: 37, shift_y: 0 })),
            ("plane", joined(Topology::Plane)),
            ("Klein bottle", joined(Topology::KLEIN)),
            ("cross-surface", joined(Topology::CrossSurface)),
            ("sphere", joined(Topology::Sphere)),
            (
                "odd size",
                Case::Classic(Setup { size: Size::new(side - 13, side - 7), ..classic(side) }),
            ),
        ]);
        let rule_side = self.aging_sides[self.aging_sides.len() - 1];
        for (name, rule, side) in [
            ("Day & Night", "Day & Night", side),
            ("B3/S23", "B3/S23", rule_side),
            ("B3/S2-i34q", "B3/S2-i34q", rule_side),
            ("B2/S34H", "B2/S34H", rule_side),
            ("345/2/4", "345/2/4", rule_side),
        ] {
            cases.push((name, Case::Classic(Setup { rule: rule.parse()?, ..classic(side) })));
        }
        for &side in self.aging_sides {
            cases.extend([
                ("ages", Case::Aging(aging(side))),
                ("ages with chance", Case::Aging(Setup { chances, ..aging(side) })),
            ]);
        }
        cases.push(("twins with chance", Case::Twins(Setup { chances, ..aging(rule_side) })));
        let usual = Ground::Continents.usual_chances();
        for (name, birth) in [("continents", usual.birth), ("continents, birth 3e-3", 3e-3)] {
            let setup = Setup { chances: Chances { birth, ..usual }, seed: 7, ..aging(rule_side) };
            cases.extend([
                (name, Case::Continents { setup, is_averaged: false }),
                ("their mean chances", Case::Continents { setup, is_averaged: true }),
            ]);
        }
        let sparse = self.sparse_side;
        cases.extend([
            ("fresh soup", Case::Run(classic(side), Cells::Soup, 600)),
            (
                "fresh soup with ages",
                Case::Run(aging(self.aging_sides[self.aging_sides.len() - 1]), Cells::Soup, 600),
            ),
            ("settled ash", Case::Run(classic(side.min(sparse)), Cells::Ash, 2000)),
            ("acorn", Case::Run(classic(sparse / 4), Cells::Named("Acorn"), 2400)),
            ("acorn", Case::Run(classic(sparse), Cells::Named("Acorn"), 2400)),
            (
                "endless gun with ages",
                Case::Run(aging(sparse), Cells::Named("Gosper glider gun"), 4000),
            ),
            (
                "one universe with chance",
                Case::Run(Setup { chances, ..aging(2048) }, Cells::Soup, 400),
            ),
            ("a sweep of 256 in 128²", Case::Sweep(Setup { chances, ..aging(128) }, 400)),
            ("1080p frame", Case::Frame(classic(side), Style::default())),
            ("1080p frame, blended", Case::Frame(classic(side), ViewOptions::usual().apply().1)),
            (
                "yardstick: texel per cell",
                Case::Yardstick(YardstickKind::TexelPerCell, self.texel_side),
            ),
            ("yardstick: plain copy", Case::Yardstick(YardstickKind::PlainCopy, side)),
        ]);
        cases.extend(self.small_cases());
        Ok(cases)
    }

    /// Most people use these sizes, at which the time goes on starting passes and on reading counts.
    fn small_cases(&self) -> Vec<(&'static str, Case)> {
        let stable = Recording { stops_exactly: true, ..Recording::EACH };
        let causes = Recording { with_ages: true, with_causes: true, ..Recording::EACH };
        let chances = Chances { death: 0.05, birth: 1e-4, ..Chances::default() };
        let mut cases = Vec::new();
        for side in [80, 1024] {
            let aging = Setup::classic(Size::new(side, side));
            let classic = Setup { ages: false, ..aging };
            let generations = self.small_generations;
            cases.extend([
                ("small run", Case::Run(classic, Cells::Soup, generations)),
                ("small run, --stats", Case::Counted(classic, Recording::EACH, generations)),
                ("small run, --until-stable", Case::Counted(classic, stable, generations)),
                ("small run, --causes", Case::Counted(aging, causes, generations / 4)),
                (
                    "small run with chance",
                    Case::Run(Setup { chances, ..aging }, Cells::Soup, generations / 4),
                ),
            ]);
        }
        cases
    }
}
