//! From the [`model`](crate::model) to a pack.

mod builder;
mod units;

pub(crate) use builder::Builder;
pub(crate) use units::*;
