//! A scene's global light and picture quality.

use super::Shadows;
use crate::math::{Fx, Rgb};
use crate::pack::format::{Scene, SceneFlags, facing};
use crate::save::Fields;
use bytemuck::{Pod, Zeroable};

/// Which way a plane faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Facing {
    /// A wall along `y` (`direction="vertical"`), seen from `-x`.
    WallAlongY = facing::WALL_Y as isize,
    /// A wall along `x` (`direction="horizontal"`), seen from `+y`.
    WallAlongX = facing::WALL_X as isize,
    /// A floor, seen from above.
    Floor = facing::FLOOR as isize,
}

/// A scene's global light and picture quality.
///
#[doc = example_world!()]
/// if let Some(dusk) = world.lighting_mut() {
///     dusk.set_colour(Rgb::hex(0x8090ff));
///     dusk.set_strength(Facing::WallAlongY, Fx::ZERO);
///     assert_eq!(dusk.strength(Facing::Floor), Fx::ONE);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Lighting {
    intensity: Fx,
    colour: Rgb,
    shadows: u8,
    pub(crate) by_facing: [u8; 3],
    flags: SceneFlags,
}

impl Lighting {
    pub(super) fn of(scene: &Scene) -> Self {
        Self {
            intensity: scene.global_intensity.share(),
            colour: scene.global_colour,
            shadows: scene.shadows,
            by_facing: scene.global_by_facing,
            flags: scene.flags,
        }
    }

    /// Saves the fields that differ from those of `base`, or loads them.
    pub(super) fn save_changes(&mut self, base: &Self, fields: &mut Fields<'_>) {
        let Self { intensity, colour, shadows, by_facing, flags } = self;
        fields.changed(1, intensity, base.intensity);
        fields.changed(2, colour, base.colour);
        fields.changed(3, shadows, base.shadows);
        fields.changed(4, by_facing, base.by_facing);
        fields.changed(5, flags, base.flags);
        *intensity = intensity.share();
    }

    /// The global light's colour.
    pub fn colour(&self) -> Rgb {
        self.colour
    }

    /// Sets the global light's colour.
    pub fn set_colour(&mut self, colour: Rgb) {
        self.colour = colour;
    }

    /// The global light's intensity, from 0 to 1.
    pub fn intensity(&self) -> Fx {
        self.intensity
    }

    /// Sets the global light's intensity, limited to 0 to 1.
    pub fn set_intensity(&mut self, intensity: Fx) {
        self.intensity = intensity.share();
    }

    /// The share of the global light, from 0 to 1, that planes facing one way get.
    pub fn strength(&self, facing: Facing) -> Fx {
        Fx::ratio(self.by_facing[facing as usize].into(), 255)
    }

    /// Sets the share of the global light, from 0 to 1, that planes facing one way get.
    pub fn set_strength(&mut self, facing: Facing, strength: Fx) {
        self.by_facing[facing as usize] = strength.of_byte(255);
    }

    /// What objects and characters cast, unless they have their own setting.
    pub fn shadows(&self) -> Shadows {
        Shadows::from_kind(self.shadows).unwrap_or_default()
    }

    /// Sets what objects and characters cast.
    pub fn set_shadows(&mut self, shadows: Shadows) {
        self.shadows = shadows as u8;
    }

    /// Whether shadows have soft edges.
    pub fn soft_shadows(&self) -> bool {
        self.flags.contains(SceneFlags::SOFT_SHADOWS)
    }

    /// Softens or hardens the edges of shadows.
    pub fn set_soft_shadows(&mut self, soft: bool) {
        self.flags.set(SceneFlags::SOFT_SHADOWS, soft);
    }

    /// Whether light is dithered.
    pub fn dither(&self) -> bool {
        self.flags.contains(SceneFlags::DITHER)
    }

    /// Turns dithering on or off.
    pub fn set_dither(&mut self, dither: bool) {
        self.flags.set(SceneFlags::DITHER, dither);
    }
}
