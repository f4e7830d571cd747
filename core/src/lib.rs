//! The heart of Isolume.
#![no_std]

#[cfg(target_endian = "big")]
compile_error!("packs are read in place, which needs a little-endian CPU");

mod math;
mod pack;

pub use math::{Angle, Bounds, Fx, ParseFxError, Point, Rect, Rgb, Size, Vec3};
#[doc(hidden)]
pub use pack::format;
pub use pack::{AnimationId, Data, DefinitionId, ElementId, MaterialId, Pack, PackError, SceneId};
