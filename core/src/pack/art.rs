//! Pack records for textures, sprites and the definitions that use them.
//!
//! Every texel is an *art colour*: an index into a scene's set of at most 256 colours, which its
//! [`Shading`](super::shade::Shading) turns into a palette index. Scenes that share a texture agree on
//! its texels. Where they do not agree on a sprite's, it has a [`Remap`](super::shade::Remap).

#![allow(missing_docs, reason = "part of the hidden pack format")]

use super::format::{ActorFlags, Name, Span, records};
use crate::math::{Angle, Fx};

/// The map is drawn in cells of 4 by 2 pixels.
pub const PATCH_WIDTH: usize = 4;
pub const PATCH_HEIGHT: usize = 2;
pub const PATCH_PIXELS: usize = PATCH_WIDTH * PATCH_HEIGHT;

records! {
    /// A material already sheared onto the map, and repeating across it.
    ///
    /// It is `width` by `height` cells, row by row; a cell is its four upper texels, then its four
    /// lower. Running off the bottom comes back at the top. Running off the right comes back at the
    /// left, `shift` rows further down, which lets a sheared tile repeat with no texel stored twice.
    /// See [`Texture::texel_offset`]. Wider textures draw faster, up to about 16 cells.
    Texture {
        /// In `bytes`, a multiple of 4.
        texels: u32,
        /// A bump map in `bytes`, laid out like the texels, or `NONE`. Each byte is the tilt of the
        /// surface's normal as two signed nibbles from -7 to 7 (7 is 45 degrees). The low one is
        /// toward `+x` (`+y` on a wall along `y`), the high one toward `+z` (`+y` on a floor).
        bump: u32,
        width: u16,
        height: u16,
        /// Less than `height`, which is at most 32,768.
        shift: u16,
        /// Its least and greatest texel. Vector instructions draw it fastest if they are close.
        /// Opening does not scan the texels to check it: a wrong range only gives wrong colours.
        colours: [u8; 2],
    }

    /// An `<objectDefinition>`.
    Definition {
        name: Name,
        node: u32,
        /// At least one; the first is the default.
        animations: Span,
        /// Half the body's extent along `x` and `y` at angle 0. Both are the radius of a cylinder.
        half_width: Fx,
        half_depth: Fx,
        height: Fx,
        flags: ActorFlags,
        /// One of [`body_shape`].
        shape: u8,
        /// One of [`shadow_kind`](super::scene::shadow_kind).
        shadows: u8,
    }

    Animation {
        name: Name,
        /// At least one.
        directions: Span,
        /// 1 to start again at the end, 0 to rest on the last step.
        looping: u32,
    }

    /// An animation as seen at one heading.
    Direction {
        /// At least one.
        steps: Span,
        angle: Angle,
        /// The `end` of its last step.
        ticks: u16,
    }

    Step {
        sprite: u32,
        /// In `silhouettes`.
        silhouette: u32,
        /// The tick of the animation at which the next step takes over. Rises from step to step.
        end: u32,
    }

    /// One picture, already zoomed, mirrored and trimmed, as opaque runs.
    ///
    /// Its data starts with `height + 1` little-endian `u32` offsets from the start of the data;
    /// row `n` lies between offsets `n` and `n + 1`. A row is a series of runs: a byte of pixels to
    /// skip, a byte of length (either may be 0), then that many texels.
    Sprite {
        /// In `bytes`, starting on a multiple of 4.
        data: Span,
        width: u16,
        height: u16,
        /// The corner of a pixel, from the top left, that stands on the actor's position.
        anchor: [i16; 2],
    }

    /// The outline that a sprite casts, resampled to a square of bits.
    Silhouette {
        /// Top row first; bit 0 is leftmost.
        rows: [u32; 32],
        /// The size in pixels of the trimmed picture that the square covers, and its anchor.
        width: u16,
        height: u16,
        anchor: [i16; 2],
    }
}

pub mod body_shape {
    pub const CYLINDER: u8 = 0;
    pub const BOX: u8 = 1;
}

impl Texture {
    /// How many bytes its texels take.
    pub fn texel_bytes(&self) -> usize {
        (usize::from(self.width) * usize::from(self.height)).saturating_mul(PATCH_PIXELS)
    }

    /// Where the texel for map pixel `(i, j)` lies, counting from `texels`, on a piece whose
    /// `texture_origin` is `origin`. The renderer steps to the same places.
    pub fn texel_offset(&self, origin: [i32; 2], i: i32, j: i32) -> usize {
        let [column, row] = self.patch_at(origin, [i >> 2, j >> 1]);
        let cell = row as usize * usize::from(self.width) + column as usize;
        cell * PATCH_PIXELS + (j & 1) as usize * PATCH_WIDTH + (i & 3) as usize
    }

    /// The texture's column and row at a cell of the map.
    pub(crate) fn patch_at(&self, origin: [i32; 2], cell: [i32; 2]) -> [u32; 2] {
        let (width, height) = (u32::from(self.width), u32::from(self.height));
        let (repeats, column) = floor_div(cell[0].wrapping_sub(origin[0]), width);
        let down = floor_div(cell[1].wrapping_sub(origin[1]), height).1;
        let shifted = floor_div(repeats, height).1 * u32::from(self.shift) + down;
        [column, floor_div(shifted as i32, height).1]
    }
}

/// Quotient and remainder, rounding down. Powers of two skip the division, which a Cortex-M0 lacks.
fn floor_div(value: i32, divisor: u32) -> (i32, u32) {
    let divisor = divisor.max(1);
    let quotient = if divisor.is_power_of_two() {
        value >> divisor.trailing_zeros()
    } else {
        value.div_euclid(divisor as i32)
    };
    (quotient, value.wrapping_sub(quotient.wrapping_mul(divisor as i32)) as u32)
}
