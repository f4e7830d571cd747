//! Sprites as the pack stores them: opaque runs to draw, and a square of bits to cast.

use isolume_core::format::{Silhouette, Span, Sprite};

use super::Builder;
use super::colours::{Texels, texels_of};
use crate::art::{ArtError, Image};

const SILHOUETTE_SIDE: u32 = 32;
const LONGEST_RUN: usize = u8::MAX as usize;

/// A sprite's record and the bytes it is to point to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EncodedSprite {
    /// Its `data` starts at 0 until the bytes have a place in the pack.
    pub record: Sprite,
    pub data: Vec<u8>,
}

/// Stores a sprite, and gives its index in the pack.
pub(super) fn store(
    pack: &mut Builder,
    image: &Image,
    anchor: (i32, i32),
    texels: Texels<'_>,
) -> Result<u32, ArtError> {
    let encoded = encode_sprite(image, anchor, texels)?;
    let data = pack.bytes(&encoded.data);
    Ok(pack.push(Sprite { data, ..encoded.record }))
}

/// Trims `image` and encodes it. `anchor` is a pixel corner, counted from its top left.
pub(crate) fn encode_sprite(
    image: &Image,
    anchor: (i32, i32),
    texels: Texels<'_>,
) -> Result<EncodedSprite, ArtError> {
    let (image, anchor) = trimmed(image, anchor)?;
    let indices = texels_of(image.pixels(), texels);
    let width = image.width() as usize;
    let table_len = 4 * (image.height() as usize + 1);
    let mut offsets = vec![table_len as u32];
    let mut runs = Vec::new();
    for (pixels, indices) in image.pixels().chunks(width).zip(indices.chunks(width)) {
        let (mut at, mut skip) = (0, 0);
        for stretch in pixels.chunk_by(|&a, &b| Image::is_opaque(a) == Image::is_opaque(b)) {
            if Image::is_opaque(stretch[0]) {
                push_run(&mut runs, std::mem::take(&mut skip), &indices[at..at + stretch.len()]);
            } else {
                skip = stretch.len();
            }
            at += stretch.len();
        }
        offsets.push((table_len + runs.len()) as u32);
    }
    let data: Vec<u8> = offsets.into_iter().flat_map(u32::to_le_bytes).chain(runs).collect();
    let (width, height) = (image.width() as u16, image.height() as u16);
    let span = Span { start: 0, len: data.len() as u32 };
    Ok(EncodedSprite { record: Sprite { data: span, width, height, anchor }, data })
}

/// The outline that `image` casts: a bit is set where at least half of what it covers is opaque.
pub(crate) fn encode_silhouette(image: &Image, anchor: (i32, i32)) -> Result<Silhouette, ArtError> {
    let (image, anchor) = trimmed(image, anchor)?;
    let square = image.resized(SILHOUETTE_SIDE, SILHOUETTE_SIDE);
    let bit = |x, y| u32::from(Image::is_opaque(square.get(x, y))) << x;
    let rows = std::array::from_fn(|y| (0..SILHOUETTE_SIDE).map(|x| bit(x, y as u32)).sum());
    Ok(Silhouette { rows, width: image.width() as u16, height: image.height() as u16, anchor })
}

/// Skips and lengths are single bytes, so long ones become several runs.
fn push_run(runs: &mut Vec<u8>, mut skip: usize, texels: &[u8]) {
    while skip > LONGEST_RUN {
        runs.extend([u8::MAX, 0]);
        skip -= LONGEST_RUN;
    }
    for part in texels.chunks(LONGEST_RUN) {
        runs.extend([std::mem::take(&mut skip) as u8, part.len() as u8]);
        runs.extend(part);
    }
}

/// The image less its clear margins, and its anchor. A blank image becomes one clear pixel.
fn trimmed(image: &Image, anchor: (i32, i32)) -> Result<(Image, [i16; 2]), ArtError> {
    Image::check_size(image.width(), image.height())?;
    let drawn = |x, y| Image::is_opaque(image.get(x, y));
    let bounds = |length: u32, is_used: &dyn Fn(u32) -> bool| {
        let first = (0..length).find(|&at| is_used(at)).unwrap_or(0);
        let last = (0..length).rfind(|&at| is_used(at)).unwrap_or(0);
        (first, last - first + 1)
    };
    let (top, height) = bounds(image.height(), &|y| (0..image.width()).any(|x| drawn(x, y)));
    let (left, width) = bounds(image.width(), &|x| (top..top + height).any(|y| drawn(x, y)));
    let moved = |at: i32, margin: u32| i16::try_from(i64::from(at) - i64::from(margin));
    match (moved(anchor.0, left), moved(anchor.1, top)) {
        (Ok(x), Ok(y)) => Ok((image.cropped(left, top, width, height), [x, y])),
        _ => Err(ArtError::new(
            format!("the anchor {},{} is too far from the picture", anchor.0, anchor.1),
            format!("keep it within {} pixels", i16::MAX),
        )),
    }
}
