//! The state of the world that plans and drawing read, once it has been extracted for a frame.

use super::{Cutaway, LightInstance, LightTable, SceneGeometry, SpriteInstance};
use crate::math::{Point, Rect, Rgb};
use crate::render::particles::ParticleLayer;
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
    /// Whether any sprite's shadow falls on the top of another.
    pub(crate) has_shadows_on_bodies: bool,
    pub(crate) particles: Option<ParticleLayer<'f>>,
    /// The part of the map where the cutaway shows what baked visibility leaves out.
    pub(crate) live_area: Rect,
    /// The height in view space above which no piece or sprite casts a shadow.
    pub(crate) ceiling: i32,
    /// The slots, in rising order, of the lights and sprites that may affect the screen. The
    /// instances in all other slots are zeroed.
    pub(crate) light_slots: &'f [u16],
    pub(super) sprite_slots: &'f [u16],
}

impl<'f> IsoView<'f> {
    /// The lights that are on and may affect the screen, each with its slot.
    #[inline(always)]
    pub(crate) fn each_light(&self) -> impl Iterator<Item = (u16, &'f LightInstance)> {
        in_slots(self.lights, self.light_slots)
    }

    /// How many sprites may be seen or cast a shadow on the screen.
    pub(crate) fn sprite_count(&self) -> usize {
        self.sprite_slots.len()
    }

    /// The sprites that may be seen or cast a shadow on the screen, each with its slot.
    #[inline(always)]
    pub(crate) fn each_sprite(&self) -> impl Iterator<Item = (u16, &'f SpriteInstance)> {
        in_slots(self.sprites, self.sprite_slots)
    }
}

/// The instances in some slots, each with its slot.
#[inline(always)]
pub(super) fn in_slots<'a, T>(
    all: &'a [T],
    slots: &'a [u16],
) -> impl Iterator<Item = (u16, &'a T)> {
    slots.iter().map_while(|&slot| Some((slot, all.get(usize::from(slot))?)))
}

/// How far, in columns and rows, a shadow reaches beyond its hard edge.
#[inline(always)]
pub(crate) fn softness(soft: bool) -> Point {
    if soft { Point::new(3, 1) } else { Point::zero() }
}

/// What changes the whole picture when it changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FrameKey {
    pub(crate) pack: u32,
    pub(crate) scene: u8,
    /// The screen, on the map.
    pub(crate) window: Rect,
    pub(crate) lighting: Lighting,
    /// Changes with the frames of animated tiles.
    pub(crate) textures: u32,
}

impl FrameKey {
    /// How far, in columns and rows, a shadow reaches beyond its hard edge.
    #[inline]
    pub(crate) fn softness(&self) -> Point {
        softness(self.lighting.soft_shadows())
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
