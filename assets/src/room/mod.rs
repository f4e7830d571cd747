//! The work on rooms that is done once, so that the engine need not do it.

mod details;
mod facets;
mod map;
pub(crate) mod polygon;
mod turns;

pub(crate) use details::details;
pub(crate) use facets::{slopes, triangles};
pub(crate) use map::{compress, fill_gaps, outlines, without_holes};
pub(crate) use turns::{Waypoints, is_walkable};
