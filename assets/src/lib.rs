//! Isolume's compiler: scene XML and art in, a pack out.

mod art;
mod colour;

pub use art::{ArtError, Image, Rgba};

mod diagnostic;
mod model;

pub use diagnostic::{Diagnostic, Severity};
