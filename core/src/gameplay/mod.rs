//! Entities: actors that live by themselves, with variables, tasks, weapons, messages and children.
//!
//! An entity is an actor and a small record. What its XML says stays in the pack, and whatever only
//! some entities need is a chain of parts from a shared pool. [`Entities`] owns all of that, and
//! borrows the world to act on it. It never calls a game's code: each step returns its events, and
//! the runtime gives them to the game's aspects.

mod combat;
mod dialogue;
mod driving;
mod entity;
mod event;
mod event_list;
mod graph;
mod lifecycle;
mod message;
mod part_pool;
pub(crate) mod particles;
mod parts;
mod pathing;
mod saved;
mod schedule;
mod store;
mod task;
mod touch;
mod update;
mod variables;
mod version_1;
mod visit;
mod walking;

pub use dialogue::{Command, Item, Line, Value};
pub use event::EntityEvent;
pub use message::{Address, Message};
pub use task::Task;

pub(crate) use dialogue::{ACTIONS, Action, ActionKind, Subject};
pub(crate) use dialogue::{Dialogue, DialogueItem, Request, Word};
pub(crate) use entity::{EntityEditor, EntityView};
pub(crate) use event_list::UpdateEvents;
pub(crate) use lifecycle::find_prototype;
pub(crate) use store::Entities;
pub(crate) use visit::EntityItem;
