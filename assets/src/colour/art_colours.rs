//! The colours that texels index, shared by every scene of a pack.

use std::collections::{BTreeMap, BTreeSet};

use super::cluster::{Point, Sample, cluster};
use super::nearest::Nearest;
use super::{Histogram, Rgb, point};
use crate::art::{ArtError, Image, Rgba};

const MAX_COLOURS: usize = 256;
/// The most colours that may be kept apart, which leaves the lit art at least as many.
const MAX_APART: usize = MAX_COLOURS / 2;
/// Past this many distinct colours, close ones are pooled first, to bound the time taken.
const MAX_SAMPLES: usize = 1 << 15;

/// At most 256 colours: the art's own if it has so few, else those that best stand for them.
#[derive(Debug)]
pub(crate) struct ArtColours {
    /// The ordinary colours in ascending order, then those kept apart, also in ascending order.
    colours: Vec<Rgb>,
    ordinary_count: usize,
    nearest_ordinary: Nearest,
    /// For each index, the byte that stands for it in the pack.
    texels: Vec<u8>,
}

impl ArtColours {
    /// Each colour in `apart`, the emissive and cycling ones, gets an index that no other colour
    /// is ever rounded to.
    pub fn choose(histogram: &Histogram, apart: &[Rgb]) -> Result<Self, ArtError> {
        let apart: BTreeSet<Rgb> = apart.iter().copied().collect();
        if apart.len() > MAX_APART {
            return Err(ArtError::new(
                format!("there are {} emissive and cycling colours", apart.len()),
                format!("use {MAX_APART} or fewer in one pack"),
            ));
        }
        let mut counts = histogram.sorted();
        counts.retain(|(colour, _)| !apart.contains(colour));
        let mut colours = reduced(counts, MAX_COLOURS - apart.len());
        if colours.is_empty() {
            let greys = (0..=255).map(|channel| [channel; 3]);
            colours.extend(greys.filter(|grey| !apart.contains(grey)).take(1));
        }
        let points: Vec<Point> = colours.iter().copied().map(point).collect();
        colours.extend(apart);
        let (ordinary_count, texels) = (points.len(), (0..=u8::MAX).take(colours.len()).collect());
        Ok(Self { colours, ordinary_count, nearest_ordinary: Nearest::new(&points), texels })
    }

    /// Numbers the texels so that each texture's are close together, which draws faster.
    pub fn group<'a>(&mut self, textures: impl Iterator<Item = &'a [Rgba]>) {
        // The sum and the count of the textures that use each colour.
        let mut users = vec![(0, 0); self.colours.len()];
        for (nth, pixels) in textures.enumerate() {
            let colours: BTreeSet<Rgba> = pixels.iter().copied().collect();
            for index in colours.into_iter().map(|it| self.index(it)).collect::<BTreeSet<_>>() {
                let (sum, count) = &mut users[usize::from(index)];
                (*sum, *count) = (*sum + nth, *count + 1);
            }
        }
        let mut order: Vec<usize> = (0..users.len()).collect();
        order.sort_by_key(|&index| (users[index].0 * 256).checked_div(users[index].1));
        for (index, texel) in order.into_iter().zip(0..=u8::MAX) {
            self.texels[index] = texel;
        }
    }

    /// The byte in the pack for each index.
    pub fn texels(&self) -> &[u8] {
        &self.texels
    }

    /// The byte that stands for a pixel in the pack.
    pub fn texel(&self, pixel: Rgba) -> u8 {
        self.texels[usize::from(self.index(pixel))]
    }

    /// The colours, by index. There is at least one.
    pub fn colours(&self) -> &[Rgb] {
        &self.colours
    }

    /// The index that stands for a pixel, whatever its alpha.
    pub fn index(&self, [red, green, blue, _]: Rgba) -> u8 {
        let colour = [red, green, blue];
        let (ordinary, apart) = self.colours.split_at(self.ordinary_count);
        let index = (ordinary.binary_search(&colour))
            .or_else(|_| apart.binary_search(&colour).map(|index| ordinary.len() + index))
            .unwrap_or_else(|_| self.nearest_ordinary.find(point(colour)));
        index as u8
    }

    /// The texel for each pixel, row by row.
    pub fn indices(&self, image: &Image) -> Vec<u8> {
        let runs = image.pixels().chunk_by(|a, b| a == b);
        runs.flat_map(|run| std::iter::repeat_n(self.texel(run[0]), run.len())).collect()
    }
}

/// At most `capacity` of the colours, in ascending order.
fn reduced(counts: Vec<(Rgb, u64)>, capacity: usize) -> Vec<Rgb> {
    if counts.len() <= capacity {
        return counts.into_iter().map(|(colour, _)| colour).collect();
    }
    let counts = if counts.len() > MAX_SAMPLES { pooled(&counts) } else { counts };
    // The root stops a large texture from crowding out the few pixels of a sprite.
    let sample = |&(colour, count)| Sample { point: point(colour), weight: (count as f32).sqrt() };
    let samples: Vec<Sample> = counts.iter().map(sample).collect();
    // Each centre moves to a colour that the art really has, so that at least that one is exact.
    let real = Nearest::new(&samples.iter().map(|sample| sample.point).collect::<Vec<_>>());
    let chosen =
        cluster(&samples, &[], capacity).into_iter().map(|centre| counts[real.find(centre)].0);
    chosen.collect::<BTreeSet<_>>().into_iter().collect()
}

/// Lets the commonest colour in each cube of side 8 stand for the whole cube.
fn pooled(counts: &[(Rgb, u64)]) -> Vec<(Rgb, u64)> {
    let mut cubes = BTreeMap::<Rgb, (u64, Rgb, u64)>::new();
    for &(colour, count) in counts {
        let (most, commonest, total) = cubes.entry(colour.map(|channel| channel / 8)).or_default();
        (*most, *commonest) = (*most, *commonest).max((count, colour));
        *total += count;
    }
    cubes.into_values().map(|(_, commonest, total)| (commonest, total)).collect()
}
