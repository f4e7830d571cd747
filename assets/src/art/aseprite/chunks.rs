//! Splitting a file into its frames and chunks.
//!
//! The loader crate parses each chunk that we use. Its own walk over the file is not used, because
//! that fails on large palettes and trusts the sizes inside user data.

use super::{ArtError, damaged};

pub(super) const OLD_PALETTE: u16 = 0x0004;
pub(super) const SIX_BIT_PALETTE: u16 = 0x0011;
pub(super) const LAYER: u16 = 0x2004;
pub(super) const CEL: u16 = 0x2005;
pub(super) const TAGS: u16 = 0x2018;
pub(super) const PALETTE: u16 = 0x2019;
pub(super) const TILESET: u16 = 0x2023;

const FRAME_HEADER_LEN: usize = 16;
const CHUNK_HEADER_LEN: usize = 6;

/// One frame, with its chunks not yet parsed.
pub(super) struct RawFrame<'a> {
    pub millis: u16,
    /// The kind and the body of each chunk.
    pub chunks: Vec<(u16, &'a [u8])>,
}

impl<'a> RawFrame<'a> {
    /// The bodies of the chunks of one kind.
    pub fn bodies(&self, kind: u16) -> impl Iterator<Item = &'a [u8]> {
        self.chunks.iter().filter(move |chunk| chunk.0 == kind).map(|chunk| chunk.1)
    }
}

/// Splits the bytes that follow the file's header into `count` frames.
pub(super) fn frames(mut bytes: &[u8], count: u16) -> Result<Vec<RawFrame<'_>>, ArtError> {
    let word = |header: &[u8], at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
    let frame = |_| {
        let (header, mut rest) = next_block(&mut bytes, FRAME_HEADER_LEN)?;
        let mut chunks = Vec::new();
        while !rest.is_empty() {
            let (header, body) = next_block(&mut rest, CHUNK_HEADER_LEN)?;
            chunks.push((word(header, 4), body));
        }
        Some(RawFrame { millis: word(header, 8), chunks })
    };
    (0..count).map(frame).collect::<Option<_>>().ok_or_else(damaged)
}

/// Takes a frame or a chunk, which both start with their length, and gives its header and body.
fn next_block<'a>(rest: &mut &'a [u8], header_len: usize) -> Option<(&'a [u8], &'a [u8])> {
    let length = u32::from_le_bytes(*rest.first_chunk()?);
    rest.split_off(..length as usize)?.split_at_checked(header_len)
}
