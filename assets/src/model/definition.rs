//! Object definitions, with their art loaded and zoomed.

use super::{Custom, Flags};
use crate::art::Image;
use crate::diagnostic::Location;

/// An index into the library's definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct DefinitionId(pub usize);

/// An index into the library's sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct SpriteId(pub usize);

/// A picture in screen pixels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sprite {
    pub image: Image,
    /// The point that stands on the position, from the top left corner.
    pub anchor: (i32, i32),
}

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub name: String,
    pub traits: Traits,
    pub body: Body,
    /// At least one, by rising angle. All have the same animations, in the same order.
    pub directions: Vec<Direction>,
    /// Whether its art is a stand-in.
    pub is_stand_in: bool,
    pub custom: Custom,
    pub at: Location,
}

/// What a definition sets for its objects and characters, and each of those may set again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Traits {
    pub flags: Flags,
    /// The kind of shadow, or `None` for the scene's.
    pub shadows: Option<Shadows>,
    pub unlit: bool,
    pub see_through: bool,
    pub hidden: bool,
    pub pushable: bool,
}

/// What an object or character casts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shadows {
    None,
    Blob,
    Body,
    Silhouette,
}

/// Centred on the position in x and y, and standing on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Body {
    Cylinder { radius: f64, height: f64 },
    Box { width: f64, depth: f64, height: f64 },
}

#[derive(Clone, Debug)]
pub(crate) struct Direction {
    /// Degrees, from 0 up to 360.
    pub angle: f64,
    /// There is at least one.
    pub animations: Vec<Animation>,
}

#[derive(Clone, Debug)]
pub(crate) struct Animation {
    pub name: String,
    pub looping: bool,
    /// There is at least one.
    pub frames: Vec<Frame>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub sprite: SpriteId,
    /// The sprite whose outline is cast, if that is not `sprite` itself.
    pub shadow: Option<SpriteId>,
    pub millis: u32,
}

impl Definition {
    /// The sprite of every frame, in every direction.
    pub fn sprites(&self) -> impl Iterator<Item = SpriteId> {
        let animations = self.directions.iter().flat_map(|it| &it.animations);
        animations.flat_map(|it| &it.frames).map(|frame| frame.sprite)
    }
}
