//! Shades a sprite's runs sixteen texels at a time, so that their lengths need not be guessed.

use super::Half;
use super::lanes::Lanes;
use crate::render::draw::shade::shade_run;
use crate::render::draw::sprite::Stamp;
use bytemuck::cast;

/// With more colours than this, looking texels up one by one is quicker.
const MOST_COLOURS: usize = 128;

/// A run's first pixels are the last before the middle.
static SLIDING: [[u8; 16]; 2] = [[u8::MAX; 16], [0; 16]];

/// As [`Stamp::shade`].
#[inline(always)]
pub(super) fn shade_sprite<L: Lanes>(stamp: &mut Stamp<'_>) {
    if stamp.colours > MOST_COLOURS || L::splat(0).looked_up([[0; 16]; 4]).is_none() {
        return stamp.shade();
    }
    let row = stamp.row;
    let tables = &row.as_chunks::<16>().0.as_chunks::<2>().0[..stamp.colours.div_ceil(32)];
    stamp.each_run(|mut out, mut texels, mut len| {
        while let (Some(own), Some(&sixteen)) =
            (out.first_chunk_mut::<16>(), texels.first_chunk::<16>())
        {
            let twice = |bytes: [u8; 16]| L::of_halves(cast(bytes), cast(bytes));
            let (mut places, mut found) =
                (twice(sixteen).sub_bytes(cast([[0_u8; 16], [16; 16]])), L::splat(0));
            for &[low, high] in tables {
                // Texels outside a table's sixteen give 0.
                let within = places.add_bytes_saturating(L::splat(0x7070_7070));
                found = found.or(within.looked_up([low, low, high, high]).unwrap_or(found));
                places = places.sub_bytes(L::splat(0x2020_2020));
            }
            let [low, high]: [Half; 2] = found.halves();
            let shaded = L::of_halves(low, low).or(L::of_halves(high, high));
            let mask = SLIDING.as_flattened()[16 - len.min(16)..].first_chunk().unwrap_or(&[0; 16]);
            *own = cast(twice(*mask).choose(shaded, twice(*own)).halves()[0]);
            if len <= 16 {
                return;
            }
            (out, texels, len) = (&mut out[16..], &texels[16..], len - 16);
        }
        shade_run(out, texels.get(..len).unwrap_or(texels), row);
    });
}
