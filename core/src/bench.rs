//! The benchmark's motions and hash, the same for `isolume bench` and for firmware.

use crate::math::{Angle, Fnv, Rgb, Vec3};
use crate::runtime::World;
use core::{fmt, str::FromStr};

/// Whether this build leaves out every fast path.
pub const NO_FAST_PATH: bool = cfg!(feature = "no-fast-path");

/// How many frames a motion lasts.
pub const FRAMES: u32 = 64;
/// Of the circle that things go round, in world units.
const RADIUS: i32 = 16;
/// How far the hero goes in each frame of [`Motion::Scroll`].
const SCROLL_STEP: Vec3 = Vec3::from_ints(2, 0, 0);

/// What moves during a benchmark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// The camera, every light, every character and every particle.
    #[default]
    All,
    /// The first character.
    Walk,
    /// Nothing.
    Still,
    /// A hero with a torch, followed by the camera: the camera, the first point light and the first
    /// character go along +x together. Other characters move as in [`All`](Self::All).
    Scroll,
}

impl Motion {
    /// Every motion, in the order of their discriminants.
    pub const EVERY: [Self; 4] = [Self::All, Self::Walk, Self::Still, Self::Scroll];

    /// What it is called on a command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Walk => "walk",
            Self::Still => "still",
            Self::Scroll => "scroll",
        }
    }

    /// Whether each frame draws the whole screen, and not only what changed.
    pub const fn redraws_everything(self) -> bool {
        matches!(self, Self::All)
    }

    /// Moves things to their places in `frame`. Each step starts from the last, which saves
    /// remembering their homes, so call it for 0, 1, 2 and so on.
    ///
    /// Things are counted from 0: the camera, then the lights, then the characters.
    pub fn pose(self, world: &mut World<'_>, frame: u32) {
        self.place(world, frame);
        self.advance_particles(world);
    }

    /// [`Motion::pose`] for all but particles.
    pub fn place(self, world: &mut World<'_>, frame: u32) {
        let camera = world.current_camera().ok().and_then(|it| world.camera_position(it));
        let (Some(camera), Some(scene), false) = (camera, world.state.active, self == Self::Still)
        else {
            return;
        };
        let steps: [Vec3; 8] = core::array::from_fn(|nth| {
            let before = frame.checked_sub(1).map_or(Vec3::ZERO, |last| on_circle(nth, last));
            on_circle(nth, frame) - before
        });
        let mut nth = 0;
        let mut circle = || {
            nth += 1;
            steps[(nth - 1) % steps.len()]
        };
        let scroll = if frame == 0 { Vec3::ZERO } else { SCROLL_STEP };

        let camera_step = match (self, circle()) {
            (Self::All, step) => step,
            (Self::Scroll, _) => scroll,
            _ => Vec3::ZERO,
        };
        // A camera that follows the walker has to let go, or it would move too.
        world.look_at(camera + camera_step);
        let lights = world.state.lights.iter_mut().map(|(_, light)| light);
        for (index, light) in lights.filter(|it| it.scene == scene.index).enumerate() {
            let step = match (self, index, circle()) {
                (Self::All, _, step) => step,
                (Self::Scroll, 0, _) => scroll,
                _ => continue,
            };
            light.set_position(light.position() + step);
        }
        let actors = world.state.actors.iter_mut().map(|(_, actor)| actor);
        let characters = actors.filter(|it| it.scene == scene.index && it.is_character());
        for (index, character) in characters.enumerate() {
            let step = match (self, index, circle()) {
                (Self::Scroll, 0, _) => scroll,
                (Self::Walk, 1.., _) => break,
                (_, _, step) => step,
            };
            character.set_position(character.position() + step);
        }
        world.broad_phase.mark_all_dirty();
    }

    /// The rest of [`Motion::pose`], which is the engine's own work, so that firmware can time it.
    pub fn advance_particles(self, world: &mut World<'_>) {
        if matches!(self, Self::All | Self::Scroll) {
            // At 30 frames a second, a frame is two ticks.
            (0..2).for_each(|_| world.advance_particles());
        }
    }
}

fn on_circle(nth: usize, frame: u32) -> Vec3 {
    const TURN: u32 = 1 << 16;
    let turned = nth as u32 * (TURN / 8) + frame % FRAMES * (TURN / FRAMES);
    Angle::from_bits(turned as u16).direction() * RADIUS
}

impl fmt::Display for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Motion {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::EVERY.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
        found.ok_or("use all, scroll, walk or still")
    }
}

/// 64-bit FNV-1a over a run of whole pictures. It shows as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hash(Fnv);

impl Hash {
    /// Takes in what the display holds once a frame is finished, however little of it was redrawn:
    /// the palette, and every index in reading order.
    pub fn add_picture(&mut self, palette: impl IntoIterator<Item = Rgb>, indices: &[u8]) {
        let colours = palette.into_iter().flat_map(|colour| [colour.r, colour.g, colour.b]);
        self.0.add(colours.chain(indices.iter().copied()));
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_thing_starts_an_eighth_of_a_turn_after_the_last_and_goes_once_round() {
        assert_eq!(on_circle(0, 0), Vec3::from_ints(16, 0, 0));
        assert_eq!(on_circle(2, 0), Vec3::from_ints(0, 16, 0));
        assert_eq!(on_circle(0, FRAMES / 2), Vec3::from_ints(-16, 0, 0));
        assert_eq!(on_circle(3, FRAMES / 8), on_circle(4, 0));
    }

    #[test]
    fn the_hash_is_fnv_over_the_palette_and_then_the_indices() {
        let mut hash = Hash::default();
        hash.add_picture([Rgb::new(b'f', b'o', b'o')], b"bar");
        assert_eq!(hash.0.0, 0x8594_4171_f739_67e8);
    }
}
