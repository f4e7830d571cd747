//! The state of the world that plans and drawing read, once it has been extracted for a frame.

use super::{Cutaway, LightInstance, LightTable, SceneGeometry, SpriteInstance};
use crate::math::{Point, Rect, Rgb};
use crate::render::room::RoomView;
use crate::world::Lighting;

/// What all of a frame's plans share, for each kind of scene.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "there is one for each frame, and no heap")]
pub(crate) enum View<'f> {
    Iso(IsoView<'f>),
    Room(RoomView<'f>),
}

impl<'f> View<'f> {
    pub(crate) fn iso(&self) -> Option<&IsoView<'f>> {
        match self {
            Self::Iso(view) => Some(view),
            Self::Room(_) => None,
        }
    }

    /// The map pixel at the screen's top left.
    pub(crate) fn origin(&self) -> Point {
        match self {
            Self::Iso(view) => view.key.origin(),
            Self::Room(view) => view.origin,
        }
    }

    /// The palette index that is drawn where there is nothing.
    pub(super) fn background(&self) -> u8 {
        match self {
            Self::Iso(view) => view.geometry.scene.shading.background,
            Self::Room(view) => view.shading.background,
        }
    }
}

/// An isometric scene at one moment.
#[derive(Clone)]
pub(crate) struct IsoView<'f> {
    pub(crate) geometry: SceneGeometry<'f>,
    pub(crate) key: FrameKey,
    /// By slot, as are `sprites`.
    pub(crate) lights: &'f [LightInstance],
    pub(crate) light_tables: &'f [LightTable],
    pub(crate) sprites: &'f [SpriteInstance],
    /// The slots of the sprites on the screen, back to front.
    pub(crate) order: &'f [u16],
    /// The global light's sum for each facing.
    pub(crate) global: [u32; 3],
    pub(crate) cutaway: Option<Cutaway>,
}

/// What changes the whole picture when it changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FrameKey {
    pub(crate) pack: u32,
    pub(crate) scene: u8,
    /// The screen, on the map.
    pub(crate) window: Rect,
    pub(crate) lighting: Lighting,
}

impl FrameKey {
    /// How far, in columns and rows, a shadow reaches beyond its hard edge.
    #[inline]
    pub(crate) fn softness(&self) -> Point {
        if self.lighting.soft_shadows() { Point::new(3, 2) } else { Point::zero() }
    }

    /// The colour of the global light, at its intensity.
    #[inline(always)]
    pub(super) fn global(&self) -> Rgb {
        self.lighting.colour().dimmed(self.lighting.intensity())
    }

    /// The map pixel at the screen's top left.
    pub(crate) fn origin(&self) -> Point {
        Point::new(self.window.left, self.window.top)
    }
}
