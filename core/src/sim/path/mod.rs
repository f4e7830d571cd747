//! Finding a path on foot, and following it.
//!
//! A* runs over one point in each cell of the scene's grid, at whatever heights can be walked to,
//! and over a point on each side of every narrow doorway. Where those would make a long detour or
//! find nothing, it also follows the outlines of obstacles. Two points are joined only if the body
//! can walk straight between them by the rules that move it, so every path can be walked.

mod avoidance;
mod finder;
mod nodes;
mod outline;
mod route;
mod saved;
mod search;
mod trip;
mod walk_test;

pub use finder::PathFinder;
pub use nodes::PathNode;
pub use route::{Route, RouteProgress};
pub use trip::Trip;

pub(crate) use avoidance::WAITING;
