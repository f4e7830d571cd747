//! Chooses a few textures to stand for all the ways in which a tile's neighbours overhang it.

/// A root mean square difference, out of 255, that is too plain to be let pass for the sake of a small pack.
const VISIBLE_ERROR: u64 = 14;
/// The most bytes spent on avoiding such differences, and the most samples compared.
const MAX_BYTES: usize = 8 << 20;
const MAX_WORK: usize = 1 << 28;

/// One way that a face looks.
pub(super) struct Variant {
    /// The number of the tile's face, less its overhangs. Only variants of one group are alike.
    pub group: usize,
    /// How many faces look like this, and the size of its texture.
    pub uses: u64,
    pub bytes: usize,
    /// A small picture of it, of one size for the whole group.
    pub samples: Vec<u8>,
}

/// For each variant, the one that is drawn in its place. Each group gets one, and `spare_bytes` go
/// on more where they help most.
pub(super) fn representatives(variants: &[Variant], spare_bytes: usize) -> Vec<usize> {
    let mut groups = vec![Vec::new(); variants.iter().map(|it| it.group + 1).max().unwrap_or(0)];
    variants.iter().enumerate().for_each(|(index, it)| groups[it.group].push(index));
    let mut choice =
        Choice { variants, nearest: vec![(u64::MAX, 0); variants.len()], bytes: 0, work: 0 };
    for group in &groups {
        choice.add(most_typical(variants, group), group);
    }
    choice.bytes = 0;
    let mean_error = |index: usize, error: u64| error / variants[index].samples.len().max(1) as u64;
    while let Some((error, index)) = choice.worst(mean_error)
        && error > VISIBLE_ERROR.pow(2)
        && choice.bytes < MAX_BYTES
    {
        choice.add(index, &groups[variants[index].group]);
    }
    while let Some((1.., index)) = choice.worst(|index, error| error * variants[index].uses)
        && choice.bytes + variants[index].bytes <= spare_bytes
    {
        choice.add(index, &groups[variants[index].group]);
    }
    choice.nearest.into_iter().map(|it| it.1).collect()
}

struct Choice<'a> {
    variants: &'a [Variant],
    /// For each variant, how far it is from the nearest of those chosen, and which that is.
    nearest: Vec<(u64, usize)>,
    bytes: usize,
    work: usize,
}

impl Choice<'_> {
    fn add(&mut self, chosen: usize, group: &[usize]) {
        let Variant { samples, bytes, .. } = &self.variants[chosen];
        for &index in group {
            let error = difference(samples, &self.variants[index].samples);
            self.nearest[index] = self.nearest[index].min((error, chosen));
        }
        self.bytes += bytes;
        self.work += group.len() * samples.len();
    }

    /// The greatest cost of a variant's error, and which has it. `None` once the work is used up.
    fn worst(&mut self, cost: impl Fn(usize, u64) -> u64) -> Option<(u64, usize)> {
        self.work += self.nearest.len();
        let costs = self.nearest.iter().enumerate().map(|(index, it)| (cost(index, it.0), index));
        costs.max().filter(|_| self.work < MAX_WORK)
    }
}

/// The member of a group that is nearest the mean of its faces.
fn most_typical(variants: &[Variant], group: &[usize]) -> usize {
    let (mut sums, mut uses) = (vec![0; variants[group[0]].samples.len()], 0);
    for variant in group.iter().map(|&it| &variants[it]) {
        sums.iter_mut()
            .zip(&variant.samples)
            .for_each(|(sum, &it)| *sum += u64::from(it) * variant.uses);
        uses += variant.uses;
    }
    let mean: Vec<_> = sums.iter().map(|it| (it / uses) as u8).collect();
    group
        .iter()
        .copied()
        .min_by_key(|&it| difference(&mean, &variants[it].samples))
        .unwrap_or(group[0])
}

fn difference(a: &[u8], b: &[u8]) -> u64 {
    a.iter().zip(b).map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2)).sum()
}
