//! Bodies, bullets, steering and paths.

mod bodies;
mod bullets;
mod carrying;
mod crowds;
mod exposure;
mod gaps;
mod paths;
mod platforms;
mod riders;
mod stairs;
mod steering;
mod triggers;
mod tunnels;
mod yard;
