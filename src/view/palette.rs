//! Perceptual colour scales.

use serde::Deserialize;
use strum::{Display, VariantArray};

use crate::life::Topology;

/// A dead cell in the age view.
pub const BACKGROUND: [u8; 3] = [6, 6, 12];
/// Its afterglow, just after it has died. It is darker than any live cell.
pub const TRAIL: [u8; 3] = [34, 22, 66];

/// From newborn to ancient. Both ends are bright, and they differ along the axis from yellow to blue,
/// which red-green colour blindness leaves intact. The young half goes on from density's own colours.
const EMBER_AGES: [[u8; 3]; 7] = [
    [252, 244, 110],
    [251, 170, 48],
    [226, 96, 78],
    [158, 74, 178],
    [78, 112, 240],
    [72, 184, 252],
    [186, 244, 255],
];

fn along(stops: &[[u8; 3]], position: f64) -> [u8; 3] {
    let scaled = position.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let index = (scaled as usize).min(stops.len() - 2);
    blend(stops[index], stops[index + 1], scaled - index as f64)
}

fn blend(from: [u8; 3], to: [u8; 3], part: f64) -> [u8; 3] {
    std::array::from_fn(|channel| {
        (f64::from(from[channel]) * (1.0 - part) + f64::from(to[channel]) * part).round() as u8
    })
}

/// A pair of colour scales, one for density and one for age.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Palette {
    /// Safe for colour-blind viewers, and the only one in which the ancient are as bright as the newborn.
    #[default]
    Ember,
    Viridis,
    Cividis,
    Turbo,
    Grey,
}

impl Palette {
    /// `position` runs from 0 to 1: sparse to dense, or newborn to ancient.
    pub fn colour(self, by_age: bool, position: f64) -> [u8; 3] {
        // On the other scales cells fade as they age, but stop short of the darkest end, where they would look dead.
        let lightness = if by_age { 1.0 - 0.74 * position } else { position };
        match self {
            Self::Ember if by_age => return along(&EMBER_AGES, position),
            Self::Ember => colorous::INFERNO.eval_continuous(lightness),
            Self::Viridis => colorous::VIRIDIS.eval_continuous(lightness),
            Self::Cividis => colorous::CIVIDIS.eval_continuous(lightness),
            Self::Turbo => colorous::TURBO.eval_continuous(lightness),
            Self::Grey => colorous::GREYS.eval_continuous(1.0 - lightness),
        }
        .as_array()
    }

    /// For a dying cell, whose `glow` sinks from 1 to 0. It is dimmer than a newborn, and ends in the dark.
    pub fn dying_colour(self, glow: f64) -> [u8; 3] {
        blend(BACKGROUND, self.colour(false, 0.1 + 0.62 * glow), (0.3 + 1.4 * glow).min(1.0))
    }

    /// At most 256 colours that cover a film: both scales, their dimmed forms, and greys for text.
    pub fn film_colours(self) -> Vec<[u8; 3]> {
        let shares =
            |steps: u32| (0..steps).map(move |step| f64::from(step) / f64::from(steps - 1));
        let ramp = |by_age: bool, steps: u32, strength: f64| {
            shares(steps)
                .map(move |position| blend([20; 3], self.colour(by_age, position), strength))
        };
        let trails = shares(8).map(|part| blend(BACKGROUND, TRAIL, part));
        let greys = (0..24u8).map(|step| [step * 11; 3]);
        let marks = [[17, 18, 22], [31, 33, 42], [255; 3]].into_iter().chain(FATE_COLOURS);
        (ramp(false, 96, 1.0).chain(ramp(true, 60, 1.0)))
            .chain(ramp(true, 20, 0.55).chain(ramp(true, 20, 0.36)).chain(ramp(false, 20, 0.36)))
            .chain(trails.chain(greys).chain(marks))
            .collect()
    }
}

/// Born by the rule, born spontaneously, dying by the rule and dying of age.
/// They are from Okabe and Ito's colour-blind-safe set.
pub const FATE_COLOURS: [[u8; 3]; 4] =
    [[0, 200, 146], [86, 180, 233], [235, 104, 0], [204, 121, 167]];

/// For the top, bottom, left and right edges. Two that are joined have the same colour.
pub fn edge_colours(topology: Topology) -> [[u8; 3]; 4] {
    let [second, first, ..] = FATE_COLOURS;
    match topology {
        Topology::Plane | Topology::Tube { is_joined: false, .. } => [[130; 3]; 4],
        Topology::Sphere => [first, second, first, second],
        _ => [first, first, second, second],
    }
}
