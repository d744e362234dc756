//! Where the viewer looks and what the colours mean. No GPU is needed here.

pub mod camera;
pub mod look;
pub mod palette;
pub mod range;
pub mod surface;

pub use camera::{Camera, Centre, Viewport, Zoom};
pub use look::{BlockSize, Look, Quantity, Scheme, Style, View, ViewMode};
pub use palette::Palette;
pub use range::{Range, SteadyRange, Survey};
pub use surface::Pose;
