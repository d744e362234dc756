//! Perceptual colour scales.

use serde::{Deserialize, Serialize};

/// A dead cell in the age view.
pub const BACKGROUND: [u8; 3] = [6, 6, 12];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Palette {
    /// Lightness alone orders its colours, so it suits colour-blind viewers.
    #[default]
    Ember,
    Viridis,
    Cividis,
    Turbo,
    Grey,
}

impl Palette {
    pub const ALL: [Palette; 5] =
        [Self::Ember, Self::Viridis, Self::Cividis, Self::Turbo, Self::Grey];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ember => "ember",
            Self::Viridis => "viridis",
            Self::Cividis => "cividis",
            Self::Turbo => "turbo",
            Self::Grey => "grey",
        }
    }

    /// `position` runs from 0 to 1: sparse to dense, or newborn to ancient.
    pub fn colour(self, by_age: bool, position: f64) -> [u8; 3] {
        // Cells fade as they age, but stop short of the darkest end, where they would look dead.
        let lightness = if by_age { 1.0 - 0.74 * position } else { position };
        match self {
            Self::Ember if by_age => colorous::PLASMA.eval_continuous(lightness),
            Self::Ember => colorous::INFERNO.eval_continuous(lightness),
            Self::Viridis => colorous::VIRIDIS.eval_continuous(lightness),
            Self::Cividis => colorous::CIVIDIS.eval_continuous(lightness),
            Self::Turbo => colorous::TURBO.eval_continuous(lightness),
            Self::Grey => colorous::GREYS.eval_continuous(1.0 - lightness),
        }
        .as_array()
    }

    /// At most 256 colours that cover a film: both scales, their dimmed forms, and greys for text.
    pub fn film_colours(self) -> Vec<[u8; 3]> {
        let ramp = |by_age: bool, steps: u32, strength: f64| {
            (0..steps).map(move |step| {
                let colour = self.colour(by_age, f64::from(step) / f64::from(steps - 1));
                colour
                    .map(|channel| (f64::from(channel) * strength + 20.0 * (1.0 - strength)) as u8)
            })
        };
        let greys = (0..24u8).map(|step| [step * 11; 3]);
        let marks =
            [BACKGROUND, [17, 18, 22], [31, 33, 42], [255; 3]].into_iter().chain(FATE_COLOURS);
        (ramp(false, 96, 1.0).chain(ramp(true, 64, 1.0)))
            .chain(ramp(true, 20, 0.55).chain(ramp(true, 20, 0.36)).chain(ramp(false, 20, 0.36)))
            .chain(greys)
            .chain(marks)
            .collect()
    }
}

/// Born by the rule, born spontaneously, dying by the rule and dying of age.
/// They are from Okabe and Ito's colour-blind-safe set.
pub const FATE_COLOURS: [[u8; 3]; 4] =
    [[0, 200, 146], [86, 180, 233], [235, 104, 0], [204, 121, 167]];
