//! The format of saves, and the storage that they are kept in. Nothing here knows the world.
//!
//! A save is a [header](mod@file) and a *record*: a list of fields, each a tag and a value, where a value
//! may be another record. A reader passes over tags that it does not know and leaves alone what it
//! does not find, so either side can gain or lose fields. A tag is never given a second meaning.

mod error;
mod fields;
pub(crate) mod file;
mod storage;
mod values;
mod wire;

pub use error::SaveError;
pub use fields::{Fields, Saved};
pub use file::SAVE_VERSION;
pub use storage::{MemoryStorage, Storage};

pub(crate) use storage::slots_in;
pub(crate) use values::{saved_as, saved_option};
pub(crate) use wire::Record;
