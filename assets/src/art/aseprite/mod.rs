//! Aseprite files: visible layers flattened, tags as animations.
//!
//! `aseprite-loader` parses the chunks. The compositing is ours, as its own gets several blend modes
//! wrong and knows nothing of groups, tilemaps or palettes that change.

mod blend;
mod cels;
mod chunks;
mod flatten;
mod palette;

use aseprite_loader::binary::chunks::tags::{AnimationDirection, parse_tags_chunk};
use aseprite_loader::binary::header::{Header, parse_header};

use self::chunks::RawFrame;
use self::palette::Palette;
use super::clip::{Clip, Frame, Tag};
use super::{ArtError, Image, Rgb, Rgba};

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5]) && bytes.get(132..134) == Some(&[0xfa, 0xf1])
}

pub(super) fn clip(bytes: &[u8]) -> Result<Clip, ArtError> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let (header, raw_frames) = open(bytes)?;
    Image::check_size(header.width.into(), header.height.into())?;
    Clip::check_pixel_count(
        u64::from(header.width) * u64::from(header.height) * u64::from(header.frames),
    )?;
    let images = flatten::frames(&header, &raw_frames)?.into_iter().zip(&raw_frames);
    let frames =
        images.map(|(image, raw)| Frame { image, millis: raw.millis.max(1).into(), pivot: None });
    let mut clip = Clip { frames: frames.collect(), animations: Vec::new() };
    for body in raw_frames.iter().flat_map(|frame| frame.bodies(chunks::TAGS)) {
        for tag in parse_tags_chunk(body).map_err(|_| damaged())?.1.tags {
            clip.add_tag(&Tag {
                name: tag.name,
                frames: usize::from(*tag.frames.start())..=usize::from(*tag.frames.end()),
                is_reversed: matches!(tag.animation_direction, Reverse | PingPongReverse),
                is_ping_pong: matches!(tag.animation_direction, PingPong | PingPongReverse),
                repeats: tag.animation_repeat,
            })?;
        }
    }
    Ok(clip)
}

/// The palette of the first frame.
pub(super) fn palette(bytes: &[u8]) -> Result<Vec<Rgb>, ArtError> {
    let ((header, frames), mut palette) = (open(bytes)?, Palette::default());
    palette.update(&frames[0])?;
    let count = if header.color_count == 0 { 256 } else { header.color_count.into() };
    Ok(palette
        .colours
        .iter()
        .take(count)
        .map(|&[red, green, blue, _]| [red, green, blue])
        .collect())
}

/// The header, and at least one frame.
fn open(bytes: &[u8]) -> Result<(Header, Vec<RawFrame<'_>>), ArtError> {
    let (rest, header) = parse_header(bytes).map_err(|_| damaged())?;
    Clip::check_frame_count(header.frames.into())?;
    let frames = chunks::frames(rest, header.frames)?;
    Ok((header, frames))
}

fn damaged() -> ArtError {
    ArtError::new("not a valid Aseprite file", "save it again from Aseprite")
}
