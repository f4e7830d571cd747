//! Fixed-point numbers, vectors, angles and colours.
//!
//! World space is left-handed: `+x` runs right and up the screen, `+y` right and down, `+z` up.
//! All arithmetic saturates, so debug and release builds agree and nothing panics.

mod angle;
mod bounds;
mod fnv;
mod fx;
mod planar;
mod random;
mod rect;
mod rgb;
mod roots;
mod vec3;

pub use angle::Angle;
pub use bounds::Bounds;
pub use fx::{Fx, ParseFxError};
pub use random::Random;
pub use rect::{Point, Rect, Size};
pub use rgb::Rgb;
pub use vec3::Vec3;

pub(crate) use fnv::Fnv;
pub(crate) use planar::{Unit, cut_to, longest, product};
pub(crate) use roots::{hypot, polar, wide_root};
