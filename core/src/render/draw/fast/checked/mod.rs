//! The types whose invariants the unsafe kernels rely on.
//!
//! Their fields are private and their constructors check or clamp what they are given, so no
//! mistake in the rest of the renderer can make a kernel read or write out of bounds. All other
//! arguments are plain data, which each kernel checks for itself.

mod coverage;
mod extent;
mod shade_tables;
mod texture;
mod tile;

pub(in crate::render::draw) use coverage::Coverage;
pub(in crate::render::draw) use extent::Extent;
pub(in crate::render::draw) use shade_tables::{ShadeRow, ShadeTables};
pub(in crate::render::draw) use texture::{Texels, TextureCursor};
pub(in crate::render::draw) use tile::Tile;
