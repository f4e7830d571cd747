//! Resampling that keeps pixel art crisp, by never inventing a colour.

use std::ops::Range;

use super::{Image, Rgba};

/// At most this many pixels along each axis are looked at for one result.
const MAX_SAMPLES: u64 = 8;

impl Image {
    /// The image at another size, using only its own colours. Enlarging repeats pixels; shrinking
    /// keeps the pixel nearest the mean of each group.
    pub fn resized(&self, width: u32, height: u32) -> Self {
        let mut group = Vec::new();
        Self::from_fn(width, height, |x, y| {
            group.clear();
            for from_y in thinned(sources(y, height, self.height())) {
                let columns = thinned(sources(x, width, self.width()));
                group.extend(columns.map(|from_x| self.get(from_x, from_y)));
            }
            Self::representative(&group)
        })
    }

    /// The one of `samples` that best stands for them all: the visible one nearest their mean, or
    /// [`Self::CLEAR`] if more than half are wholly clear.
    pub(crate) fn representative(samples: &[Rgba]) -> Rgba {
        if let [only] = samples {
            return *only;
        }
        let visible = || samples.iter().copied().filter(|&pixel| pixel[3] > 0);
        let count = visible().count() as i64;
        if count * 2 < samples.len() as i64 {
            return Self::CLEAR;
        }
        let sum = [0, 1, 2].map(|c| visible().map(|pixel| i64::from(pixel[c])).sum::<i64>());
        let distance = |pixel: &Rgba| {
            (0..3).map(|c| (i64::from(pixel[c]) * count - sum[c]).pow(2)).sum::<i64>()
        };
        visible().min_by_key(distance).unwrap_or(Self::CLEAR)
    }
}

/// The source pixels whose centres lie in pixel `at` of `to`, or else the one under its centre.
fn sources(at: u32, to: u32, from: u32) -> Range<u64> {
    let (at, to, from) = (u64::from(at), u64::from(to), u64::from(from));
    if from <= to {
        let under = (2 * at + 1) * from / (2 * to);
        return under..under + 1;
    }
    let first_centre = |edge: u64| (2 * edge * from + to - 1) / (2 * to);
    first_centre(at)..first_centre(at + 1)
}

fn thinned(range: Range<u64>) -> impl Iterator<Item = u32> {
    let step = (range.end - range.start).div_ceil(MAX_SAMPLES).max(1);
    range.step_by(step as usize).map(|at| at as u32)
}
