//! Counting the colours of art.

use std::collections::HashMap;

use super::Rgb;
use crate::art::{Image, Rgba};

/// How many opaque pixels there are of each colour.
#[derive(Clone, Debug, Default)]
pub(crate) struct Histogram {
    counts: HashMap<Rgb, u64>,
}

impl Histogram {
    pub fn add(&mut self, image: &Image) {
        self.add_pixels(image.pixels());
    }

    pub fn add_pixels(&mut self, pixels: &[Rgba]) {
        for run in pixels.chunk_by(|a, b| a == b).filter(|run| Image::is_opaque(run[0])) {
            let [red, green, blue, _] = run[0];
            *self.counts.entry([red, green, blue]).or_default() += run.len() as u64;
        }
    }

    pub fn add_count(&mut self, colour: Rgb, count: u64) {
        *self.counts.entry(colour).or_default() += count;
    }

    /// How many distinct colours there are.
    pub fn len(&self) -> usize {
        self.counts.len()
    }

    /// Each colour and its count, in an order that does not depend on hashing.
    pub fn sorted(&self) -> Vec<(Rgb, u64)> {
        let mut counts: Vec<_> = self.counts.iter().map(|(&rgb, &count)| (rgb, count)).collect();
        counts.sort_unstable();
        counts
    }
}
