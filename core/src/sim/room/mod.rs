//! A room's ground and route finder, and the scaling that any scene may have.

mod floor;
mod footprint;
mod route;
mod walk;

pub(crate) use floor::WalkableArea;
pub(super) use footprint::{Footprints, slide};
pub(super) use walk::{scaled_step, speed_factor};
