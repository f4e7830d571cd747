//! Shades a sprite's runs sixteen texels at a time, so that few branches depend on their lengths.

use super::Half;
use super::lanes::Lanes;
use crate::render::draw::shade::shade_run;
use crate::render::draw::sprite::SpriteJob;
use bytemuck::cast;

/// With more colours than this, looking texels up one by one is quicker.
const MOST_COLOURS: usize = 128;

/// The 16 bytes that start `n` before the middle are a mask for a run of `n` pixels.
static SLIDING: [[u8; 16]; 2] = [[u8::MAX; 16], [0; 16]];

/// The vector version of [`SpriteJob::shade`].
#[inline(always)]
pub(super) fn shade_sprite<L: Lanes>(job: &mut SpriteJob<'_>) {
    if job.colours > MOST_COLOURS || L::splat(0).shuffle([[0; 16]; 4]).is_none() {
        return job.shade();
    }
    let row = job.row;
    let tables = &row.as_chunks::<16>().0.as_chunks::<2>().0[..job.colours.div_ceil(32)];
    job.each_run(|mut out, mut texels, mut len| {
        while let (Some(own), Some(&sixteen)) =
            (out.first_chunk_mut::<16>(), texels.first_chunk::<16>())
        {
            let twice = |bytes: [u8; 16]| L::from_halves(cast(bytes), cast(bytes));
            let (mut places, mut found) =
                (twice(sixteen).sub_u8(cast([[0_u8; 16], [16; 16]])), L::splat(0));
            for &[low, high] in tables {
                // This sets the top bit of the texels outside a table's 16 colours, so they give 0.
                let within = places.saturating_add_u8(L::splat(0x7070_7070));
                found = found.or(within.shuffle([low, low, high, high]).unwrap_or(found));
                places = places.sub_u8(L::splat(0x2020_2020));
            }
            let [low, high]: [Half; 2] = found.halves();
            let shaded = L::from_halves(low, low).or(L::from_halves(high, high));
            let mask = SLIDING.as_flattened()[16 - len.min(16)..].first_chunk().unwrap_or(&[0; 16]);
            *own = cast(twice(*mask).blend(shaded, twice(*own)).halves()[0]);
            if len <= 16 {
                return;
            }
            (out, texels, len) = (&mut out[16..], &texels[16..], len - 16);
        }
        shade_run(out, texels.get(..len).unwrap_or(texels), row);
    });
}
