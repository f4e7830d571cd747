//! A slow, obvious ray caster in floating point, which the renderer must agree with.
//!
//! It reads no pack and shares no code with the engine: a [`Scene`] is described here, written out
//! as XML for the compiler, and cast from the description.

mod cast;
mod compare;
mod random;
mod scene;

pub use cast::{Caster, Seen};
pub use compare::{assert_agrees, disagreements};
pub use random::{Ingredients, random_scene};
pub use scene::{Actor, Block, Hole, Light, Plane, Point, Scene, Shape};
