//! The colours that a scene's texels stand for.

use std::collections::{BTreeMap, BTreeSet};

use super::cluster::{Point, Sample, cluster};
use super::nearest::Nearest;
use super::{Histogram, Rgb, WHITE, palette, point, spare};
use crate::art::{ArtError, Image, Rgba};
use crate::model::Colours;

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
}

impl ArtColours {
    /// The colours of a scene's own art. In full white light each needs a palette entry of its own,
    /// so the palette's reserved colours leave fewer for them.
    pub fn of_scene(histogram: &Histogram, head: &Colours) -> Result<Self, ArtError> {
        let apart: BTreeSet<Rgb> = head.unlit().collect();
        if apart.len() > MAX_APART {
            return Err(ArtError::new(
                format!("there are {} emissive and cycling colours", apart.len()),
                format!("use {MAX_APART} or fewer in one scene"),
            ));
        }
        let mut counts = histogram.sorted();
        counts.retain(|(colour, _)| !apart.contains(colour));
        let (mut capacity, mut pinned) = (MAX_COLOURS - apart.len(), Vec::new());
        if head.palette.is_none() && head.global_light() == WHITE {
            let is_art = |colour: &Rgb| counts.binary_search_by_key(colour, |it| it.0).is_ok();
            let (in_art, others): (Vec<_>, Vec<_>) =
                palette::reserved(head).into_iter().partition(is_art);
            let entries = palette::capacity(head) - others.len();
            if counts.len() > entries {
                capacity = entries.saturating_sub(spare::USUAL).max(in_art.len()).max(1);
                pinned = in_art;
            }
        }
        Ok(Self::new(reduced(counts, &pinned, capacity), apart))
    }

    /// At most `capacity` ordinary colours, and those of `apart` that the art has.
    pub fn at_most(histogram: &Histogram, capacity: usize, apart: &BTreeSet<Rgb>) -> Self {
        let (apart, counts): (Vec<_>, Vec<_>) =
            histogram.sorted().into_iter().partition(|it| apart.contains(&it.0));
        Self::new(reduced(counts, &[], capacity), apart.iter().map(|it| it.0).collect())
    }

    /// Each colour in `apart`, the emissive and cycling ones, gets an index that no other colour
    /// is ever rounded to.
    fn new(mut colours: Vec<Rgb>, apart: BTreeSet<Rgb>) -> Self {
        if colours.is_empty() {
            let greys = (0..=255).map(|channel| [channel; 3]);
            colours.extend(greys.filter(|grey| !apart.contains(grey)).take(1));
        }
        let points: Vec<Point> = colours.iter().copied().map(point).collect();
        colours.extend(apart);
        Self { colours, ordinary_count: points.len(), nearest_ordinary: Nearest::new(&points) }
    }

    /// A copy of the image in as many colours as a texel can tell apart, if it has more.
    pub fn limit(image: &Image) -> Option<Image> {
        let mut histogram = Histogram::default();
        histogram.add(image);
        (histogram.len() > MAX_COLOURS).then(|| {
            let art = Self::at_most(&histogram, MAX_COLOURS, &BTreeSet::new());
            Image::from_fn(image.width(), image.height(), |x, y| {
                let [red, green, blue, alpha] = image.get(x, y);
                let [red, green, blue] = art.nearest([red, green, blue]);
                [red, green, blue, alpha]
            })
        })
    }

    /// The indices, in an order that keeps each texture's together, which draws faster.
    pub fn grouped<'a>(&self, textures: impl Iterator<Item = &'a [Rgba]>) -> Vec<u8> {
        // The sum and the count of the textures that use each colour.
        let mut users = vec![(0, 0); self.colours.len()];
        for (nth, pixels) in textures.enumerate() {
            let colours: BTreeSet<Rgb> = pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
            for index in colours.into_iter().map(|it| self.index(it)).collect::<BTreeSet<_>>() {
                let (sum, count) = &mut users[usize::from(index)];
                (*sum, *count) = (*sum + nth, *count + 1);
            }
        }
        let mut order: Vec<u8> = (0..=u8::MAX).take(users.len()).collect();
        order.sort_by_key(|&index| {
            let (sum, count) = users[usize::from(index)];
            (sum * 256).checked_div(count)
        });
        order
    }

    /// The colours, by index. There is at least one.
    pub fn colours(&self) -> &[Rgb] {
        &self.colours
    }

    /// The index that stands for a colour.
    pub fn index(&self, colour: Rgb) -> u8 {
        let (ordinary, apart) = self.colours.split_at(self.ordinary_count);
        let index = (ordinary.binary_search(&colour))
            .or_else(|_| apart.binary_search(&colour).map(|index| ordinary.len() + index))
            .unwrap_or_else(|_| self.nearest_ordinary.find(point(colour)));
        index as u8
    }

    /// The art colour that stands for a colour.
    pub fn nearest(&self, colour: Rgb) -> Rgb {
        self.colours[usize::from(self.index(colour))]
    }

    /// Each art colour, and how many of the histogram's pixels it stands for.
    pub fn counts(&self, histogram: &Histogram) -> Vec<(Rgb, u64)> {
        let mut counts: Vec<_> = self.colours.iter().map(|&colour| (colour, 0)).collect();
        for (colour, count) in histogram.sorted() {
            counts[usize::from(self.index(colour))].1 += count;
        }
        counts
    }
}

/// At most `capacity` of the colours, in ascending order. Those in `pinned` are among them.
fn reduced(counts: Vec<(Rgb, u64)>, pinned: &[Rgb], capacity: usize) -> Vec<Rgb> {
    if counts.len() <= capacity {
        return counts.into_iter().map(|(colour, _)| colour).collect();
    }
    let counts = if counts.len() > MAX_SAMPLES { pooled(&counts) } else { counts };
    // The root stops a large texture from crowding out the few pixels of a sprite.
    let sample = |&(colour, count)| Sample { point: point(colour), weight: (count as f32).sqrt() };
    let samples: Vec<Sample> = counts.iter().map(sample).collect();
    let fixed: Vec<Point> = pinned.iter().copied().map(point).collect();
    let centres = cluster(&samples, &fixed, capacity).into_iter().skip(pinned.len());
    // Each centre moves to a colour that the art really has, so that at least that one is exact.
    let real = Nearest::new(&samples.iter().map(|sample| sample.point).collect::<Vec<_>>());
    let chosen = centres.map(|centre| counts[real.find(centre)].0).chain(pinned.iter().copied());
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
