//! One sample being played: the mixer's inner loops.

use crate::pack::format::{FULL_VOLUME, SILENCE, Sample};

/// A step of one sample of `pcm` for each one of output.
const UNIT_STEP: u32 = 1 << 16;
/// The greatest step, at which a block's travel still fits in 32 bits.
const MAX_STEP: u32 = 255 * UNIT_STEP;
/// The bits that interpolation adds to a sample. With a volume, a voice then adds up to 2^25 to a
/// sum, so 40 of them cannot overflow it.
pub(super) const EXTRA_BITS: u32 = 6;
/// A sum shifted down by this is a 16-bit sample.
pub(super) const SUM_SHIFT: u32 = EXTRA_BITS + FULL_VOLUME.ilog2() - 8;

/// The tables of a bank that voices read.
pub(super) struct Samples<'a> {
    pub(super) records: &'a [Sample],
    pub(super) pcm: &'a [i8],
}

impl Samples<'_> {
    /// A voice at the place where a sample begins to play.
    pub(super) fn voice(&self, sample: u16) -> Voice {
        let position = self.records.get(usize::from(sample)).map_or(0, |it| it.offset);
        Voice { position, ..Voice::start(sample) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Voice {
    /// From the start of the sample.
    position: u32,
    fraction: u16,
    sample: u16,
}

impl Voice {
    pub(super) const SILENT: Self = Self::start(SILENCE);

    pub(super) const fn start(sample: u16) -> Self {
        Self { position: 0, fraction: 0, sample }
    }

    pub(super) fn is_silent(&self) -> bool {
        self.sample == SILENCE
    }

    /// Adds at most a block of output to `sums`. With `repeat`, a sample that has no loop starts again
    /// at its end.
    pub(super) fn mix(
        &mut self,
        samples: &Samples<'_>,
        step: u32,
        volume: u16,
        repeat: bool,
        mut sums: &mut [i32],
    ) {
        let Some(sample) = samples.records.get(usize::from(self.sample)) else {
            return *self = Self::SILENT;
        };
        let pcm = samples.pcm.get(sample.start as usize..=sample.end as usize).unwrap_or_default();
        let length = pcm.len().saturating_sub(1) as u32;
        let loop_length = if repeat { length } else { sample.loop_length };
        let (step, volume) = (step.min(MAX_STEP), i32::from(volume.min(FULL_VOLUME)));
        while !sums.is_empty() {
            let ahead = pcm.get(self.position as usize..).unwrap_or_default();
            let phase = u32::from(self.fraction);
            let done = match (volume, step, phase) {
                (0, ..) => sums.len(),
                (_, UNIT_STEP, 0) => add(ahead, volume, sums),
                _ => add_resampled(ahead, phase, step, volume, sums),
            };
            let phase = phase + step * done as u32;
            (self.position, self.fraction) =
                (self.position.saturating_add(phase >> 16), phase as u16);
            sums = sums.get_mut(done..).unwrap_or_default();
            if let Some(past) = self.position.checked_sub(length) {
                if loop_length == 0 || loop_length > length {
                    return *self = Self::SILENT;
                }
                // A Cortex-M0 has no division, and this nearly never needs it.
                let past = if past < loop_length { past } else { past % loop_length };
                self.position = length - loop_length + past;
            }
        }
    }
}

/// Adds `pcm`, less its last value, to as many sums as it lasts for, and says how many.
#[inline(never)]
fn add(pcm: &[i8], volume: i32, sums: &mut [i32]) -> usize {
    let (count, volume) = (sums.len().min(pcm.len().saturating_sub(1)), volume << EXTRA_BITS);
    for (sum, &value) in sums[..count].iter_mut().zip(pcm) {
        *sum += i32::from(value) * volume;
    }
    count
}

/// The same at any step, with linear interpolation. `phase` is a 16.16 index into `pcm`.
#[inline(never)]
fn add_resampled(pcm: &[i8], mut phase: u32, step: u32, volume: i32, sums: &mut [i32]) -> usize {
    #[cfg(all(target_arch = "arm", target_os = "none", not(feature = "no-fast-path")))]
    if true {
        return super::thumb::add_resampled(pcm, phase, step, volume, sums);
    }
    for (done, sum) in sums.iter_mut().enumerate() {
        let index = (phase >> 16) as usize;
        let Some(&next) = pcm.get(index + 1) else { return done };
        let value = i32::from(pcm[index]);
        let between = (value << 16) + (i32::from(next) - value) * (phase & 0xffff) as i32;
        *sum += (between >> (16 - EXTRA_BITS)) * volume;
        phase += step;
    }
    sums.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn a_voice_matches_one_that_works_out_each_sample_afresh(
            pcm in prop::collection::vec(any::<i8>(), 2..300),
            loop_length in 0..300_u32,
            step in prop_oneof![Just(UNIT_STEP), 1..4 * UNIT_STEP, 1..MAX_STEP],
            runs in prop::collection::vec((1..=128_usize, prop_oneof![Just(0), 0..=FULL_VOLUME]), 1..8),
        ) {
            let length = pcm.len() as u64 - 1;
            let loop_length = u64::from(loop_length).min(length);
            let records = [Sample { start: 0, end: length as u32, loop_length: loop_length as u32, offset: 0 }];
            let expected = |time: u64, volume: u16| {
                let (index, fraction) = ((time * u64::from(step)) >> 16, (time * u64::from(step)) & 0xffff);
                let index = match index.checked_sub(length) {
                    None => index,
                    Some(_) if loop_length == 0 => return 0,
                    Some(past) => length - loop_length + past % loop_length,
                };
                let [a, b] = [index, index + 1].map(|it| f64::from(pcm[it as usize]));
                ((a + (b - a) * fraction as f64 / 65536.0) * 64.0).floor() as i32 * i32::from(volume)
            };
            let (mut voice, mut time) = (Voice::start(0), 0);
            for (count, volume) in runs {
                let sums = &mut [0; 128][..count];
                voice.mix(&Samples { records: &records, pcm: &pcm }, step, volume, false, sums);
                for sum in sums {
                    prop_assert_eq!(*sum, expected(time, volume));
                    time += 1;
                }
            }
        }
    }
}
