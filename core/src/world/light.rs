//! Point lights and suns.

use super::WorldState;
use crate::error::Error;
use crate::math::{Fx, Rgb, Vec3};
use crate::memory::Handle;
use crate::pack::ElementId;
use crate::pack::format::{self, LightFlags};
use crate::save::Fields;
use bytemuck::{Pod, Zeroable};

/// A handle to a [`Light`]. It goes stale when the light is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LightId(pub(crate) Handle);

/// A light that shines every way from a point, and casts shadows.
///
/// It is at full strength out to `decay * size`, and falls in a straight line to nothing at `size`.
/// A size of 0 makes a sun, which does not fall off.
///
#[doc = example_world!()]
/// let mut flame = Light::new(Vec3::from_ints(40, 40, 20), Fx::from_int(90), Rgb::hex(0xff8040));
/// flame.set_flicker(Fx::lit("0.25"));
/// let flame = world.add_light(flame)?;
/// if let Some(flame) = world.light_mut(flame) {
///     flame.set_on(false);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Light {
    position: Vec3,
    size: Fx,
    intensity: Fx,
    decay: Fx,
    flicker: Fx,
    /// The hash of its id, or 0.
    pub(crate) id: u32,
    colour: Rgb,
    pub(crate) scene: u8,
    flags: LightFlags,
    reserved: [u8; 3],
}

macro_rules! properties {
    ($($what:literal: $get:ident, $set:ident: $type:ty = $limit:expr;)*) => {$(
        #[doc = concat!("Its ", $what, ".")]
        pub fn $get(&self) -> $type {
            self.$get
        }

        #[doc = concat!("Sets its ", $what, ".")]
        pub fn $set(&mut self, $get: $type) {
            self.$get = $limit($get);
        }
    )*};
}

impl Light {
    /// A light at full intensity that starts to fade at its centre.
    pub fn new(position: Vec3, size: Fx, colour: Rgb) -> Self {
        Self {
            position,
            size: size.max(Fx::ZERO),
            intensity: Fx::ONE,
            colour,
            ..Zeroable::zeroed()
        }
    }

    pub(super) fn placed(scene: u8, record: &format::Light) -> Self {
        Self {
            intensity: record.intensity.share(),
            decay: record.decay.share(),
            flicker: record.flicker.share(),
            id: record.id.hash,
            scene,
            flags: record.flags,
            ..Self::new(record.position, record.size, record.colour)
        }
    }

    /// Saves the fields that differ from those of `base`, or loads them.
    pub(super) fn save_changes(&mut self, base: &Self, fields: &mut Fields<'_>) {
        let Self {
            position,
            size,
            intensity,
            decay,
            flicker,
            id,
            colour,
            flags,
            scene: _,
            reserved: _,
        } = self;
        fields.changed(1, position, base.position);
        fields.changed(2, size, base.size);
        fields.changed(3, intensity, base.intensity);
        fields.changed(4, decay, base.decay);
        fields.changed(5, flicker, base.flicker);
        fields.changed_name(6, id, base.id);
        fields.changed(7, colour, base.colour);
        fields.changed(8, flags, base.flags);
        *size = size.not_negative();
        [intensity, decay, flicker].into_iter().for_each(|it| *it = it.share());
    }

    properties! {
        "position": position, set_position: Vec3 = core::convert::identity;
        "colour": colour, set_colour: Rgb = core::convert::identity;
        "reach in world units, or 0 for a sun": size, set_size: Fx = |size: Fx| size.max(Fx::ZERO);
        "intensity, from 0 to 1": intensity, set_intensity: Fx = Fx::share;
        "decay: the share of its size, from 0 to 1, at which it starts to fade": decay, set_decay: Fx = Fx::share;
        "flicker: the share of its intensity, from 0 to 1, that it can lose": flicker, set_flicker: Fx = Fx::share;
    }

    /// Whether it is switched on.
    pub fn is_on(&self) -> bool {
        !self.flags.contains(LightFlags::OFF)
    }

    /// Switches it on or off.
    pub fn set_on(&mut self, on: bool) {
        self.flags.set(LightFlags::OFF, !on);
    }

    /// Whether it picks out bump maps.
    pub fn bumps(&self) -> bool {
        self.flags.contains(LightFlags::BUMP)
    }

    /// Sets whether it picks out bump maps.
    pub fn set_bumps(&mut self, on: bool) {
        self.flags.set(LightFlags::BUMP, on);
    }

    /// Colour times intensity at one tick. `seed` keeps lights from flickering together.
    pub(crate) fn shine(&self, ticks: u32, seed: u32) -> Rgb {
        if !self.is_on() {
            return Rgb::BLACK;
        }
        if self.flicker == Fx::ZERO {
            return self.colour.dimmed(self.intensity);
        }
        // A slow sway with a quicker flutter on top reads as a flame.
        let dip = (2 * noise(ticks, 4, seed) + noise(ticks, 2, !seed)) * 85;
        self.colour.dimmed(self.intensity * (Fx::ONE - self.flicker * Fx::from_bits(dip as i32)))
    }
}

/// From 0 to 255, interpolated between random values `1 << period_bits` ticks apart.
fn noise(ticks: u32, period_bits: u32, seed: u32) -> u32 {
    let random = |n: u32| {
        let mixed = (n ^ seed.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0x9e37_79b1);
        (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 24
    };
    let (period, knot) = (1 << period_bits, ticks >> period_bits);
    let past = ticks % period;
    (random(knot) * (period - past) + random(knot + 1) * past) >> period_bits
}

impl WorldState<'_> {
    pub(crate) fn add_light(&mut self, light: Light) -> Result<LightId, Error> {
        self.lights.insert(Light { scene: self.shown()?.index, id: 0, ..light }).map(LightId)
    }

    pub(crate) fn remove_light(&mut self, light: LightId) -> bool {
        self.lights.remove(light.0).is_some()
    }

    pub(crate) fn find_light(&self, id: ElementId) -> Result<LightId, Error> {
        self.lights()
            .find(|(_, it)| it.id == id.0)
            .map(|(light, _)| light)
            .ok_or(Error::Unknown("light"))
    }

    pub(crate) fn light(&self, light: LightId) -> Option<&Light> {
        self.lights.get(light.0)
    }

    pub(crate) fn light_mut(&mut self, light: LightId) -> Option<&mut Light> {
        self.lights.get_mut(light.0)
    }

    pub(crate) fn lights(&self) -> impl Iterator<Item = (LightId, &Light)> {
        let shown = self.lights.iter().filter(|(_, light)| self.is_shown(light.scene));
        shown.map(|(handle, light)| (LightId(handle), light))
    }
}
