//! Turning palette indices into 32-bit colour.

/// The pixels that are compared at once.
const BLOCK: usize = 32;

/// Both slices are of one length.
#[inline(always)]
pub(crate) fn expand(indices: &[u8], table: &[u32; 256], colours: &mut [u32]) {
    for (colour, &index) in colours.iter_mut().zip(indices) {
        *colour = table[usize::from(index)];
    }
}

/// Replaces `indices` with `fresh`, and keeps `colours` as their expansion. All are of one length.
///
/// A large picture's colours do not fit in the CPU's cache, so it pays to leave alone those that
/// stay the same.
pub(crate) fn update(fresh: &[u8], indices: &mut [u8], table: &[u32; 256], colours: &mut [u32]) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the CPU has these instructions.
        #[allow(unsafe_code)]
        return unsafe { update_with_avx2(fresh, indices, table, colours) };
    }
    update_by(fresh, indices, table, colours, |block, out| expand(block, table, out));
}

/// Builds each vector from eight loads, which on many CPUs beats a gather.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn update_with_avx2(fresh: &[u8], indices: &mut [u8], table: &[u32; 256], colours: &mut [u32]) {
    update_by(fresh, indices, table, colours, |block, out| {
        for (eight, out) in block.as_chunks::<8>().0.iter().zip(out.as_chunks_mut::<8>().0) {
            let at = |pixel: usize| table[usize::from(eight[pixel])] as i32;
            let (a, b, c, d, e, f, g, h) = (at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7));
            *out = bytemuck::cast(std::arch::x86_64::_mm256_setr_epi32(a, b, c, d, e, f, g, h));
        }
    });
}

#[inline(always)]
fn update_by(
    fresh: &[u8],
    indices: &mut [u8],
    table: &[u32; 256],
    colours: &mut [u32],
    expand_block: impl Fn(&[u8; BLOCK], &mut [u32; BLOCK]),
) {
    let ((blocks, rest), (olds, rest_old)) = (fresh.as_chunks(), indices.as_chunks_mut());
    let (outs, rest_out) = colours.as_chunks_mut();
    for ((block, old), out) in blocks.iter().zip(olds).zip(outs) {
        if block != old {
            *old = *block;
            expand_block(block, out);
        }
    }
    rest_old.copy_from_slice(rest);
    expand(rest, table, rest_out);
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::collection::vec;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn each_index_gets_its_colour_however_few_have_changed(
            table in vec(any::<u32>(), 256),
            mut indices in vec(any::<u8>(), 1..200),
            changes in vec(any::<(usize, u8)>(), 0..6),
        ) {
            let table: [u32; 256] = table.try_into().unwrap();
            let plain = |all: &[u8]| all.iter().map(|&it| table[it as usize]).collect::<Vec<_>>();
            let (mut colours, mut fresh) = (vec![0; indices.len()], indices.clone());
            expand(&indices, &table, &mut colours);
            prop_assert_eq!(&colours, &plain(&indices));
            for (place, index) in changes {
                fresh[place % indices.len()] = index;
            }
            update(&fresh, &mut indices, &table, &mut colours);
            prop_assert_eq!((colours, indices), (plain(&fresh), fresh));
        }
    }
}
