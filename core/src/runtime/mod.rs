//! What a game and a platform see: the [`World`] facade, the [`Game`] trait, and the [`Engine`]
//! and [`Runner`] that play one.
//!
//! This is the only layer that knows every system, and the only one that calls a game's code.

mod aspect;
mod console;
mod cutscene;
mod engine;
mod entity;
mod game;
mod hash;
mod helpers;
mod kit;
mod overlay;
mod pacer;
mod reload;
mod replay;
mod runner;
mod saves;
mod script_host;
mod soundscape;
mod world;

pub use aspect::{Aspect, Aspects};
pub use console::{Console, ConsoleError, ConsolePanel, Reply};
pub use engine::{Engine, GameFrame};
pub use entity::{Entity, EntityMut, EntityRef};
pub use game::Game;
pub use kit::{Adventure, Choice, DialogueBox, Inventory, Menu, MenuEntry};
pub use overlay::Overlay;
pub use replay::{Recorder, Replay, ReplayError, SIMULATION_VERSION};
pub use runner::Runner;
pub use saves::{Leaving, LoadReport, Saves, SlotContents};
pub use script_host::{CommandStatus, ScriptHost};
pub use world::World;
