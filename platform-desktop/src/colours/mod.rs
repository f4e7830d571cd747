//! Turning palette indices into 32-bit colour.

#[cfg(target_arch = "x86_64")]
mod x86;

/// The pixels that are compared, and expanded, at once.
const BLOCK: usize = 64;

/// The colour of each palette index, as `0x00RRGGBB`.
pub(crate) struct Colours {
    words: [u32; 256],
    /// Their blue, green and red bytes.
    #[cfg(target_arch = "x86_64")]
    channels: [[u8; 256]; 3],
}

/// Pixels to expand. All the slices are of one length.
struct Job<'a> {
    fresh: &'a [u8],
    /// What `colours` are the expansion of, if they are up to date.
    old: Option<&'a mut [u8]>,
    colours: &'a mut [u32],
}

impl Colours {
    pub(crate) fn new(words: [u32; 256]) -> Self {
        Self {
            words,
            #[cfg(target_arch = "x86_64")]
            channels: [0, 8, 16].map(|shift| words.map(|word| (word >> shift) as u8)),
        }
    }

    #[inline(always)]
    pub(crate) fn of(&self, index: u8) -> u32 {
        self.words[usize::from(index)]
    }

    /// A CPU does fewer loads a cycle than shifts, so several indices are read in one load.
    #[inline(always)]
    fn of_four(&self, indices: &[u8; 4]) -> [u32; 4] {
        let word = u32::from_le_bytes(*indices);
        let at = |bits: u32| self.of((word >> bits) as u8);
        [at(0), at(8), at(16), at(24)]
    }

    /// Both slices are of one length.
    pub(crate) fn expand(&self, indices: &[u8], colours: &mut [u32]) {
        self.run(Job { fresh: indices, old: None, colours });
    }

    /// Replaces `indices` with `fresh`, and keeps `colours` as their expansion. All are of one length.
    ///
    /// A large picture's colours do not fit in the CPU's cache, so it pays to leave alone those that
    /// stay the same.
    pub(crate) fn update(&self, fresh: &[u8], indices: &mut [u8], colours: &mut [u32]) {
        self.run(Job { fresh, old: Some(indices), colours });
    }

    fn run(&self, job: Job<'_>) {
        #[cfg(target_arch = "x86_64")]
        let Err(job) = x86::run(self, job) else { return };
        job.run(self, |block, out| {
            for (four, out) in block.as_chunks().0.iter().zip(out.as_chunks_mut().0) {
                *out = self.of_four(four);
            }
        });
    }

    #[inline(always)]
    fn one_by_one(&self, indices: &[u8], colours: &mut [u32]) {
        for (colour, &index) in colours.iter_mut().zip(indices) {
            *colour = self.of(index);
        }
    }
}

impl Job<'_> {
    #[inline(always)]
    fn run(self, table: &Colours, expand: impl Fn(&[u8; BLOCK], &mut [u32; BLOCK])) {
        let ((blocks, rest), (outs, rest_out)) =
            (self.fresh.as_chunks(), self.colours.as_chunks_mut());
        table.one_by_one(rest, rest_out);
        let Some((olds, rest_old)) = self.old.map(<[u8]>::as_chunks_mut) else {
            for (block, out) in blocks.iter().zip(outs) {
                expand(block, out);
            }
            return;
        };
        rest_old.copy_from_slice(rest);
        for ((block, old), out) in blocks.iter().zip(olds).zip(outs) {
            if block != old {
                *old = *block;
                expand(block, out);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use isolume_core::{Vectors, limit_vectors};
    use proptest::collection::vec;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn each_index_gets_its_colour_however_few_have_changed(
            words in vec(0..1_u32 << 24, 256),
            indices in vec(any::<u8>(), 1..400),
            changes in vec(any::<(usize, u8)>(), 0..6),
        ) {
            let table = Colours::new(words.clone().try_into().unwrap());
            let plain = |all: &[u8]| all.iter().map(|&it| words[it as usize]).collect::<Vec<_>>();
            let mut fresh = indices.clone();
            for (place, index) in changes {
                fresh[place % indices.len()] = index;
            }
            for vectors in Vectors::EVERY {
                limit_vectors(vectors);
                let (mut colours, mut indices) = (vec![0; indices.len()], indices.clone());
                table.expand(&indices, &mut colours);
                prop_assert_eq!(&colours, &plain(&indices));
                table.update(&fresh, &mut indices, &mut colours);
                prop_assert_eq!((&colours, &indices), (&plain(&fresh), &fresh));
            }
        }
    }
}
