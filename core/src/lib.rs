//! The heart of Isolume: isometric worlds with coloured light and real shadows, and painted
//! adventure rooms, drawn in 256 colours with no heap and no floats.
//!
//! A [`Pack`] is compiled content. A [`World`] is what changes as a [`Game`] is played in it, and a
//! [`Renderer`] turns that into [`Band`]s of palette indices. An [`Engine`] runs the three together
//! in memory sized by [`Capacities`]; the desktop and embedded crates drive it.
//!
//! ```
//! use isolume_core::prelude::*;
//! # mod content { pub mod ids { pub const HERO: crate::ElementId = crate::ElementId::named("hero"); } }
//!
//! struct Stroll {
//!     hero: ActorId,
//! }
//!
//! impl Game for Stroll {
//!     fn start(world: &mut World<'_>) -> Result<Self, Error> {
//!         Ok(Self { hero: world.find_actor(content::ids::HERO)? })
//!     }
//!
//!     fn tick(&mut self, world: &mut World<'_>, input: Input) -> Result<(), Error> {
//!         world.walk(self.hero, input.direction() * 60);
//!         Ok(())
//!     }
//! }
//! # fn main() {}
//! ```
//!
//! [`include_content!`] declares `content`, and `isolume_desktop::run` plays the game.
//!
//! # Units
//!
//! | What | Is |
//! |---|---|
//! | Place and length | A [`Vec3`] or an [`Fx`] of world units: `+x` is right and up the screen, `+y` right and down, `+z` up. In a room they are pixels of the background, with `+x` right and `+y` down. |
//! | Time | Ticks, of which there are [`TICKS_PER_SECOND`]. Speeds are units a second. |
//! | Direction | An [`Angle`]: 0 is `+x` and 90 degrees is `+y`. |
//! | Strength | An [`Fx`] from 0 to 1. Only the XML uses percentages. |
//! | The screen | A [`Point`], [`Size`] or [`Rect`] of pixels, from the top left. |
//!
//! [`Point`] and [`Size`] are those of `embedded-graphics` 0.8, whose traits [`Canvas`] and [`Text`]
//! implement. No other crate is part of this API: impls of `bytemuck`'s traits, the layout of types
//! and whatever this documentation hides may change in any release.
#![no_std]

#[cfg(target_endian = "big")]
compile_error!("packs are read in place, which needs a little-endian CPU");

#[macro_use]
mod example;

#[doc(hidden)]
pub mod bench;
mod console;
mod entity;
mod error;
mod game;
mod grid;
mod math;
mod memory;
mod overlay;
mod pack;
mod path;
mod physics;
pub mod prelude;
mod render;
mod room;
mod steering;
mod world;

pub use console::{Console, ConsoleError, ConsolePanel, Reply};
#[doc(hidden)]
pub use entity::Skirmish;
pub use entity::{
    Address, Aspect, Aspects, Entity, EntityEvent, EntityMut, EntityRef, Message, Task,
};
pub use error::Error;
pub use game::Engine;
pub use game::{Button, Controls, Game, GameFrame, Input, TICKS_PER_SECOND};
pub use game::{Recorder, Replay, ReplayError, SIMULATION_VERSION};
pub use math::{Angle, Bounds, Fx, ParseFxError, Point, Rect, Rgb, Size, Vec3};
pub use memory::{Capacities, Pool};
pub use overlay::{Align, Canvas, Overlay, Text};
#[doc(hidden)]
pub use pack::format;
pub use pack::{AnimationId, Data, DefinitionId, ElementId, MaterialId, Pack, PackError, SceneId};
pub use pack::{AspectId, DamageId, MessageId, SideId, VariableId};
pub use path::{PathError, PathFinder, PathNode, Route, RouteProgress, Trip};
pub use physics::{BodyEvent, Bullet, BulletLook, Crossing, Motion, Obstacle, Physics};
pub use render::SharedFrame;
pub use render::{Band, Changes, DebugView, Frame, Pick, Picked, Plan, Renderer, Scratch, Stats};
// The desktop expands indices with the same vector instructions that drawing uses.
#[doc(hidden)]
pub use render::{Vectors, limit_vectors, vectors};
pub use room::{Area, AreaKind, Cursor, Scale, Speech};
pub use steering::{Helm, Steering, aim_ahead};
pub use world::Clock;
pub use world::{
    Actor, ActorId, Camera, CameraId, Facing, HoleId, Light, LightId, Lighting, MAX_SCREEN,
    Palette, Shadows, World,
};
