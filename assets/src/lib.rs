//! Isolume's compiler: scene XML and art in, a pack out.

mod art;
mod colour;

pub use art::{ArtError, Image, Rgba};

mod compiler;
mod diagnostic;
mod limits;
mod model;
mod placeholder;
mod read;
mod suggest;
mod write;
mod xml;

pub use diagnostic::{Diagnostic, Severity};
