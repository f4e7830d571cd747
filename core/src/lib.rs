//! The heart of Isolume: isometric worlds with coloured light and real shadows, and painted
//! adventure rooms, drawn in 256 colours with no heap and no floats.
//!
//! A [`Pack`] is compiled content. A [`World`] is what changes as a [`Game`] is played in it, and a
//! [`Renderer`] turns that into [`Band`]s of palette indices. An [`Engine`] runs the three together
//! in memory sized by [`Capacities`]; a [`Runner`] keeps it in step with real time, and the desktop
//! and embedded crates are short loops round that.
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
//! # Layers
//!
//! The source is in five layers, and a module imports only from those below it.
//! `docs/architecture.md` describes each.
//!
//! | Layer | Modules | Holds |
//! |---|---|---|
//! | 4 | `runtime` | [`Game`], [`Engine`], [`Runner`], replays, the console and the [`World`] facade |
//! | 3 | `gameplay`, `ui` | Entities, tasks and combat; the overlay's canvas and text |
//! | 2 | `sim`, `render`, `audio` | Collision, movement, paths and steering; drawing; mixing sound |
//! | 1 | `world` | The state, as plain data |
//! | 0 | `math`, `time`, `capacities`, `pack`, `grid`, `input`, `save`, `error`, `memory` | What all of those use |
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

mod audio;
#[doc(hidden)]
pub mod bench;
mod capacities;
mod error;
mod gameplay;
mod grid;
mod input;
mod math;
mod memory;
mod pack;
pub mod prelude;
mod render;
mod runtime;
mod save;
mod sim;
mod time;
mod ui;
mod world;

pub use audio::{Mixer, SoundCommand, Tone, TonePlayer};
pub use capacities::{Capacities, Pool};
pub use error::{Error, PathError};
pub use gameplay::{Address, EntityEvent, Message, Task};
pub use gameplay::{Command, Item, Line, Value};
pub use input::{Button, Controls, Input};
pub use math::Random;
pub use math::{Angle, Bounds, Fx, ParseFxError, Point, Rect, Rgb, Size, Vec3};
pub use pack::FontId;
pub use pack::Particles;
#[doc(hidden)]
pub use pack::format;
pub use pack::{AnimationId, Data, DefinitionId, ElementId, MaterialId, Pack, PackError, SceneId};
pub use pack::{AspectId, DamageId, MessageId, SideId, VariableId};
pub use pack::{ItemId, LanguageId, NodeId};
pub use pack::{MusicId, SAMPLE_RATE, SoundBank, SoundId};
pub use render::SharedFrame;
// Only the compiler uses this, to bake with the geometry that the renderer plans with.
#[doc(hidden)]
pub use render::offline;
pub use render::{Band, Changes, DebugView, Frame, Pick, Picked, Plan, Renderer, Scratch, Stats};
// The desktop expands indices with the same vector instructions that drawing uses.
#[doc(hidden)]
pub use render::{Vectors, limit_vectors, vectors};
pub use runtime::{Adventure, Choice, DialogueBox, Inventory, Menu, MenuEntry};
pub use runtime::{Aspect, Aspects, Entity, EntityMut, EntityRef};
pub use runtime::{CommandStatus, ScriptHost};
pub use runtime::{Console, ConsoleError, ConsolePanel, Reply};
pub use runtime::{Engine, Game, GameFrame, Overlay, Runner, World};
pub use runtime::{Leaving, LoadReport, Saves, SlotContents};
pub use runtime::{Recorder, Replay, ReplayError, SIMULATION_VERSION};
pub use save::{Fields, MemoryStorage, SAVE_VERSION, SaveError, Saved, Storage};
pub use sim::{BodyEvent, Bullet, Crossing, Motion, Obstacle, Physics};
pub use sim::{Helm, PathFinder, PathNode, Route, RouteProgress, Steering, Trip, aim_ahead};
pub use time::{Clock, TICKS_PER_SECOND};
pub use ui::{Align, BulletLook, Canvas, Cursor, Font, Speech, Sprite, Text, Theme};
pub use world::CameraBounds;
pub use world::Sound;
pub use world::Tile;
pub use world::{Actor, ActorId, Camera, CameraId, HoleId, Light, LightId};
pub use world::{Area, AreaKind, Facing, Lighting, MAX_SCREEN, Palette, Scale, SceneKind, Shadows};
