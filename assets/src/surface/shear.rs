//! Shears a repeating picture onto the map, into the patches that the renderer copies.

use isolume_core::format::{NONE, PATCH_HEIGHT, PATCH_PIXELS, PATCH_WIDTH, Texture};

use super::paint::{gcd, lcm};
use crate::art::{Image, Rgba};
use crate::model::{Facing, MaterialId};

/// A narrow texture is repeated toward this many patches, which draws faster, while it stays small.
const FAST_WIDTH: u16 = 16;
const SMALL_BYTES: usize = 4096;
const TALLEST: u64 = 1 << 15;
/// The difference in height across two pixels that tilts a normal by one step of seven.
const HEIGHT_PER_TILT: i32 = 16;

/// A texture whose colours are not yet indexed.
#[derive(Clone, Debug)]
pub(crate) struct ShearedTexture {
    /// Its `texels`, `bump` and `colours` are for the pack's writer to fill in.
    pub record: Texture,
    /// The opaque texels, in the order that [`Texture::texel_offset`] counts them.
    pub texels: Vec<Rgba>,
    pub bump: Option<Vec<u8>>,
    /// The material of the first plane that needed this texture.
    pub material: MaterialId,
}

impl ShearedTexture {
    pub(super) fn has_same_content(&self, other: &Self) -> bool {
        (self.record, &self.texels, &self.bump) == (other.record, &other.texels, &other.bump)
    }
}

/// Which pixel of a picture is seen at a map pixel that lies `across` pixels right of the picture's
/// top left corner and `down` half pixels below it. Each is seen exactly once.
pub(super) fn source(facing: Facing, across: i64, down: i64) -> [i64; 2] {
    match facing {
        Facing::WallX => [across, (down + across + 1) >> 1],
        Facing::WallY => [across, (down - across) >> 1],
        // Sampling at pixel centres would show half of the art twice and the rest never.
        Facing::Floor => [(across - down - 1) >> 1, (across + down) >> 1],
    }
}

/// The smallest texture that holds a picture of `size`, if the pack format can describe it.
pub(crate) fn shape(facing: Facing, size: [u32; 2]) -> Option<Texture> {
    // One patch moves a picture's pixels by multiples of 2, or of 4 along a wall.
    let [along, up] = size.map(|side| side / gcd(side, 2));
    let (width, height) = match facing {
        Facing::Floor => (gcd(along, up) / gcd(gcd(along, up), 2), lcm(along, up)),
        _ => (size[0] / gcd(size[0], 4), up.into()),
    };
    let width = u16::try_from(width).ok().filter(|_| height <= TALLEST)?;
    let repeats = |&shift: &u16| {
        let (to, from) =
            (source(facing, 4 * i64::from(width), 0), source(facing, 0, 4 * i64::from(shift)));
        (0..2).all(|axis| (to[axis] - from[axis]) % i64::from(size[axis]) == 0)
    };
    let shift = (0..height as u16).find(repeats)?;
    Some(Texture { texels: 0, bump: NONE, width, height: height as u16, shift, colours: [0; 2] })
}

/// Repeats `shape` sideways while that stays cheap, because a wider texture draws faster.
pub(super) fn widened(mut shape: Texture) -> Texture {
    while shape.width <= FAST_WIDTH / 2 && texel_count(&shape) * 2 <= SMALL_BYTES {
        shape.shift = (u32::from(shape.shift) * 2 % u32::from(shape.height)) as u16;
        shape.width *= 2;
    }
    shape
}

/// As [`widened`], for a texture that is filled already and may grow to `most_bytes`.
pub(super) fn repeated(mut texture: ShearedTexture, most_bytes: usize) -> ShearedTexture {
    while texture.record.width <= FAST_WIDTH / 2
        && 2 * texture.texels.len() <= most_bytes.min(SMALL_BYTES)
    {
        let Texture { width, height, shift, .. } = texture.record;
        let rows: Vec<_> = texture.texels.chunks(usize::from(width) * PATCH_PIXELS).collect();
        let doubled = (0..rows.len())
            .flat_map(|row| [rows[row], rows[(row + usize::from(shift)) % rows.len()]]);
        texture.texels = doubled.flatten().copied().collect();
        texture.record.shift = (u32::from(shift) * 2 % u32::from(height)) as u16;
        texture.record.width *= 2;
    }
    texture
}

pub(super) fn texel_count(shape: &Texture) -> usize {
    usize::from(shape.width) * usize::from(shape.height) * PATCH_PIXELS
}

/// Fills `shape` with `picture`, whose corner lies `phase` (pixels, half pixels) into the first patch.
pub(super) fn shear(
    picture: &Image,
    facing: Facing,
    phase: [i64; 2],
    shape: Texture,
    material: MaterialId,
) -> ShearedTexture {
    let bumpy = picture.pixels().windows(2).any(|pair| pair[0][3] != pair[1][3]);
    let mut texels = Vec::with_capacity(texel_count(&shape));
    let mut bump = Vec::new();
    for row in 0..usize::from(shape.height) {
        for at in 0..usize::from(shape.width) * PATCH_PIXELS {
            let i = at / PATCH_PIXELS * PATCH_WIDTH + at % PATCH_WIDTH;
            let j = row * PATCH_HEIGHT + at % PATCH_PIXELS / PATCH_WIDTH;
            let [s, t] = source(facing, i as i64 - phase[0], 2 * j as i64 - phase[1]);
            let [red, green, blue, _] = picture.get_tiled(s, t);
            texels.push([red, green, blue, u8::MAX]);
            if bumpy {
                bump.push(tilt(picture, facing, s, t));
            }
        }
    }
    ShearedTexture { record: shape, texels, bump: bumpy.then_some(bump), material }
}

/// Encodes the surface normal at a pixel, which leans downhill, as two signed nibbles.
fn tilt(picture: &Image, facing: Facing, s: i64, t: i64) -> u8 {
    let height = |s, t| i32::from(picture.get_tiled(s, t)[3]);
    let nibble = |fall: i32| {
        let steps = (fall.abs() + HEIGHT_PER_TILT / 2) / HEIGHT_PER_TILT;
        (steps.min(7) * fall.signum()) as u8 & 15
    };
    let toward_v = if facing == Facing::Floor { 1 } else { -1 };
    let along = nibble(height(s - 1, t) - height(s + 1, t));
    along | nibble(height(s, t - toward_v) - height(s, t + toward_v)) << 4
}
