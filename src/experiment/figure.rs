//! A figure for a report, as data. The UI draws it as a picture or as SVG.

use super::axis::Axis;
use crate::life::Size;

/// Red, green and blue.
pub type Colour = [u8; 3];
/// Positions along a plot's two axes.
pub type Point = [f64; 2];

/// Okabe and Ito's colours, which people with any common colour blindness can tell apart.
pub const COLOURS: [Colour; 8] = [
    [0, 114, 178],
    [213, 94, 0],
    [0, 158, 115],
    [204, 121, 167],
    [230, 159, 0],
    [86, 180, 233],
    [0, 0, 0],
    [140, 140, 140],
];

/// Something that is drawn in a plot.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Line(Vec<Point>),
    Dots(Vec<Point>),
    /// Each part has its x, and its lowest and highest y.
    Band(Vec<[f64; 3]>),
    /// These are two opposite corners.
    Block([Point; 2]),
    /// The text is centred on the point.
    Label(Point, String),
    /// A line from the top of the plot to the bottom at this x, with its text.
    Marker(f64, String),
}

/// Shapes of one colour. The legend lists each series that has a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    pub colour: Colour,
    pub shapes: Vec<Shape>,
}

impl Series {
    pub fn unnamed(colour: Colour, shape: Shape) -> Self {
        Self { name: String::new(), colour, shapes: vec![shape] }
    }
}

/// Two axes, and what lies between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

/// Plots in rows, under one title.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub size: Size,
    pub title: String,
    /// These phrases give the fixed settings, and say how to read the plots.
    pub notes: Vec<String>,
    pub plots: Vec<Plot>,
    pub columns: usize,
    /// This narrow plot stands at the right, and says what the colours of the others mean.
    pub colour_bar: Option<Plot>,
}

/// A format that a figure can be saved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureFormat {
    Png,
    Svg,
}

impl FigureFormat {
    pub const ALL: [Self; 2] = [Self::Png, Self::Svg];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => ".png",
            Self::Svg => ".svg",
        }
    }

    pub fn of(file_name: &str) -> Option<Self> {
        let name = file_name.to_ascii_lowercase();
        Self::ALL.into_iter().find(|format| name.ends_with(format.extension()))
    }
}
