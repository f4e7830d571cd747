//! Gives each face its texture, storing each distinct one once, and joins faces that repeat one.

use std::collections::{BTreeSet, HashMap, HashSet};

use isolume_core::Point;
use isolume_core::format::{Piece, Texture};
use isolume_core::offline::Hex;

use super::grid::PIXEL;
use super::paint::{Canvas, Painter, Recipe};
use super::pictures::Picture;
use super::solids::{Face, joined, other_axes};
use super::variants::{Variant, representatives};
use crate::art::{ArtError, Rgba};
use crate::model::{Facing, TileTexture};
use crate::surface::{lcm, texture_shape};

/// A tile that overhangs its cell shows on its neighbours' faces, so that each arrangement of tiles
/// needs a texture of its own. A map with up to this many faces gets them all.
const FEW_FACES: usize = 512;
/// A larger map may spend half as much again as its tiles take alone. If they take more than this it
/// is not meant for a small board, and may spend three times as much again.
const SMALL_BYTES: usize = 128 << 10;
/// Roughly what a face takes besides its texture.
const FACE_BYTES: usize = 190;
/// Textures are compared by their means over blocks of this size, in which the grain of one tuft of
/// grass is much like that of another.
const BLOCK: [usize; 2] = [8, 4];
const MAX_BYTES: usize = 24 << 20;
/// The most frames of a face on which several animations meet.
const MAX_FRAMES: u64 = 64;

/// A face that is ready to be painted.
struct Job<'a> {
    face: &'a Face,
    recipe: Recipe,
    /// The patch that holds its top left corner.
    patch: [i32; 2],
    /// The lengths, in pixels, after which its texture repeats.
    period: [u32; 2],
}

/// The drawn pieces, which have no bounds yet, and their textures. `is_exact` overrides the choice
/// of whether to keep every overhang, and `is_resized` says that tiles may not quite meet.
pub(super) fn paint(
    faces: &[Face],
    painter: &mut Painter<'_>,
    is_exact: Option<bool>,
    is_resized: bool,
) -> Result<(Vec<Piece>, Vec<TileTexture>), ArtError> {
    let mut jobs = Vec::new();
    for face in faces {
        let hex = Hex::of_box(&face.piece.view);
        let Some(hex) = hex.intersection(&hex) else { continue };
        let patch = [hex.x.start >> 2, hex.y.start >> 1];
        let recipe = painter.recipe(face, &hex, Point::new(4 * patch[0], 2 * patch[1]))?;
        jobs.push(Job { face, recipe, patch, period: period(&face.piece) });
    }
    let (slivers, faces): (Vec<_>, Vec<_>) = jobs.iter().partition(|it| it.face.is_sliver);
    let alone: HashSet<_> = faces.iter().map(|it| it.group()).collect();
    let frames = |recipe| frame_ends(painter.pictures_of(recipe)).len();
    let alone: usize = alone.iter().map(|(recipe, _, period)| frames(recipe) * area(*period)).sum();
    let spare = if alone > SMALL_BYTES { 3 * alone } else { alone / 2 };
    let most_bytes = match is_exact.unwrap_or(faces.len() <= FEW_FACES) {
        true => MAX_BYTES,
        false => MAX_BYTES.min(alone + spare),
    };
    let mut store = Store { fills_cracks: is_resized, ..Store::default() };
    let mut drawn = store.add_all(faces.iter().map(|&it| (it, it)), most_bytes, painter)?;
    if drawn.is_none() && is_exact != Some(true) {
        store = Store { fills_cracks: is_resized, ..Store::default() };
        drawn = store.add_all(approximated(&faces, spare, painter)?, MAX_BYTES, painter)?;
    }
    let Some(mut drawn) = drawn else {
        let cause = format!("the map's textures take more than {} MB", MAX_BYTES >> 20);
        return Err(ArtError::new(
            cause,
            "use fewer or smaller tiles, decals and images, or split the map",
        ));
    };
    let (count, most_bytes) =
        (store.all.len(), most_bytes.saturating_sub(slivers.len() * FACE_BYTES));
    match store.add_all(slivers.iter().map(|&it| (it, it)), most_bytes, painter)? {
        Some(mut slivers) => drawn.append(&mut slivers),
        None => store.all.truncate(count),
    }
    Ok((pieces(drawn), store.all))
}

impl Job<'_> {
    /// What the faces have in common that differ only in their neighbours' overhangs.
    fn group(&self) -> (Recipe, u8, [u32; 2]) {
        (self.recipe.without_overhangs(), self.face.piece.facing, self.period)
    }
}

/// Each face, with one that looks much like it and whose texture it is to share.
fn approximated<'a>(
    jobs: &[&'a Job<'a>],
    spare_bytes: usize,
    painter: &mut Painter<'_>,
) -> Result<Vec<(&'a Job<'a>, &'a Job<'a>)>, ArtError> {
    let (mut groups, mut known) = (HashMap::new(), HashMap::new());
    let (mut variants, mut examples, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
    for &job in jobs {
        let next = groups.len();
        let group = *groups.entry(job.group()).or_insert(next);
        let number = *known.entry((group, &job.recipe)).or_insert(variants.len());
        if number == variants.len() {
            let samples =
                block_means(&painter.face(&job.recipe, 0, false)?, &painter.region(&job.recipe));
            variants.push(Variant { group, uses: 0, bytes: area(job.period), samples });
            examples.push(job);
        }
        variants[number].uses += 1;
        numbers.push(number);
    }
    let chosen = representatives(&variants, spare_bytes);
    Ok(jobs.iter().zip(numbers).map(|(&job, number)| (job, examples[chosen[number]])).collect())
}

/// The mean of each channel, in each block that is at least half within a region.
fn block_means(canvas: &Canvas, region: &Hex) -> Vec<u8> {
    let columns = (region.x.end as usize).div_ceil(BLOCK[0]);
    let mut sums = vec![[0; 4]; columns * (region.y.end as usize).div_ceil(BLOCK[1])];
    for y in region.y.start..region.y.end {
        let (pixels, blocks) = (canvas.row(y), &mut sums[y as usize / BLOCK[1] * columns..]);
        for x in region.row(y).start as usize..region.row(y).end.max(0) as usize {
            let (sum, [red, green, blue, _]) = (&mut blocks[x / BLOCK[0]], pixels[x]);
            *sum = [
                sum[0] + red as usize,
                sum[1] + green as usize,
                sum[2] + blue as usize,
                sum[3] + 1,
            ];
        }
    }
    let filled = sums.into_iter().filter(|it| 2 * it[3] >= BLOCK[0] * BLOCK[1]);
    filled
        .flat_map(|[red, green, blue, count]| [red, green, blue].map(|it| (it / count) as u8))
        .collect()
}

fn pixels_of(region: Hex) -> impl Iterator<Item = (i32, i32)> {
    let row = move |y| (region.row(y).start..region.row(y).end).map(move |x| (x, y));
    (region.y.start..region.y.end).flat_map(row)
}

/// Joins neighbours whose texture repeats exactly from one to the next. Faces with no owner stay
/// first, since where pieces overlap the later one is seen.
fn pieces(drawn: Vec<(&Job<'_>, u16)>) -> Vec<Piece> {
    let kinds = drawn.into_iter().enumerate().map(|(index, (job, texture))| {
        let piece = Piece { texture, texture_origin: job.patch, ..job.face.piece };
        let repeats = sides(&piece) == job.period.map(|it| it as i32 * PIXEL);
        let solid = job.face.owner.map(|it| it.1);
        ((solid, piece.facing, texture, job.period, (!repeats).then_some(index)), piece.view, piece)
    });
    joined(kinds.collect()).into_iter().map(|(_, view, parts)| Piece { view, ..parts[0] }).collect()
}

#[derive(Default)]
struct Store {
    all: Vec<TileTexture>,
    by_recipe: HashMap<(Recipe, u8, [u32; 2]), u16>,
    by_content: HashMap<([u16; 3], Frames), u16>,
    bytes: usize,
    fills_cracks: bool,
}

/// As [`TileTexture::frames`].
type Frames = Vec<(Vec<Rgba>, u32)>;

impl Store {
    /// Gives each face the texture of its model, or `None` if they take too much room.
    fn add_all<'a>(
        &mut self,
        jobs: impl IntoIterator<Item = (&'a Job<'a>, &'a Job<'a>)>,
        most_bytes: usize,
        painter: &mut Painter<'_>,
    ) -> Result<Option<Vec<(&'a Job<'a>, u16)>>, ArtError> {
        let mut drawn = Vec::new();
        for (job, model) in jobs {
            drawn.push((job, self.texture(model, painter)?));
            if self.bytes > most_bytes || self.all.len() > usize::from(u16::MAX) {
                return Ok(None);
            }
        }
        Ok(Some(drawn))
    }

    fn texture(&mut self, job: &Job<'_>, painter: &mut Painter<'_>) -> Result<u16, ArtError> {
        let key = (job.recipe.clone(), job.face.piece.facing, job.period);
        if let Some(&index) = self.by_recipe.get(&key) {
            return Ok(index);
        }
        let too_large = || ArtError::new("a tile is too large", "cut it into several");
        let shape = texture_shape(facing(&job.face.piece), job.period).ok_or_else(too_large)?;
        let (mut frames, mut start) = (Frames::new(), 0);
        for end in frame_ends(painter.pictures_of(&key.0)) {
            let texels =
                self.texels(&key.0, &shape, std::mem::replace(&mut start, end), painter)?;
            match frames.last_mut().filter(|it| it.0 == texels) {
                Some(last) => last.1 = end,
                None => frames.push((texels, end)),
            }
        }
        let content = ([shape.width, shape.height, shape.shift], frames);
        let index = *self.by_content.entry(content).or_insert_with_key(|(_, frames)| {
            self.bytes += frames.len() * shape.texel_bytes();
            self.all.push(TileTexture { shape, frames: frames.clone() });
            (self.all.len() - 1) as u16
        });
        self.by_recipe.insert(key, index);
        Ok(index)
    }

    fn texels(
        &self,
        recipe: &Recipe,
        shape: &Texture,
        tick: u32,
        painter: &mut Painter<'_>,
    ) -> Result<Vec<Rgba>, ArtError> {
        let (image, region) =
            (painter.face(recipe, tick, self.fills_cracks)?, painter.region(recipe));
        let mut texels = Vec::new();
        for (x, y) in pixels_of(region) {
            let colour = image.row(y)[x as usize];
            // Texels that are never seen take a colour that the face has anyway.
            texels.resize(shape.texel_bytes(), colour);
            texels[shape.texel_offset([0; 2], x, y)] = colour;
        }
        texels.resize(shape.texel_bytes(), [0, 0, 0, 255]);
        Ok(texels)
    }
}

/// The ticks at which any of some pictures changes, until they all start again together. If that is
/// too many, only the first that is animated counts.
fn frame_ends<'a>(pictures: impl Iterator<Item = &'a Picture>) -> BTreeSet<u32> {
    let (mut ends, mut period) = (BTreeSet::from([1]), None);
    for picture in pictures.filter(|it| it.frames.len() > 1) {
        let own: BTreeSet<_> = picture.frames.iter().map(|it| it.1).collect();
        let Some(old) = period else {
            (ends, period) = (own, Some(picture.period()));
            continue;
        };
        let (both, parts) = (lcm(old, picture.period()), [(&ends, old), (&own, picture.period())]);
        if parts
            .iter()
            .all(|(ends, period)| both / u64::from(*period) * ends.len() as u64 <= MAX_FRAMES)
        {
            let repeated = parts.into_iter().flat_map(|(ends, period)| {
                let starts = (0..both as u32).step_by(period as usize);
                starts.flat_map(move |start| ends.iter().map(move |end| start + end))
            });
            (ends, period) = (repeated.collect(), Some(both as u32));
        }
    }
    ends
}

/// A piece's lengths in view units.
fn sides(piece: &Piece) -> [i32; 2] {
    other_axes(piece.facing.into()).map(|n| piece.view.max[n] - piece.view.min[n])
}

/// The least whole patches that hold a piece. A large floor's sides need a larger common factor.
fn period(piece: &Piece) -> [u32; 2] {
    let pixels = sides(piece).map(|it| (it as u32).div_ceil(PIXEL as u32));
    let steps = match facing(piece) {
        Facing::Floor if pixels[0] != pixels[1] && area(pixels) > 1 << 16 => [64, 64],
        Facing::Floor => [4, 4],
        _ => [4, 2],
    };
    [0, 1].map(|n| pixels[n].next_multiple_of(steps[n]))
}

fn area([width, height]: [u32; 2]) -> usize {
    width as usize * height as usize
}

fn facing(piece: &Piece) -> Facing {
    [Facing::WallY, Facing::WallX, Facing::Floor][usize::from(piece.facing)]
}
