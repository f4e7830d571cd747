//! A file's palette, which any frame may change.

use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;

use super::chunks::{OLD_PALETTE, PALETTE, RawFrame, SIX_BIT_PALETTE};
use super::{ArtError, Rgba, damaged};

/// The most entries that are kept, which is what the header's count can hold.
const MAX_ENTRIES: usize = 1 << 16;
const BLACK: Rgba = [0, 0, 0, 255];

#[derive(Default)]
pub(super) struct Palette {
    pub colours: Vec<Rgba>,
    /// Whether a chunk of the current kind has been seen. The older kinds are then only copies.
    has_current_chunk: bool,
}

impl Palette {
    /// Applies the changes that one frame makes.
    pub fn update(&mut self, frame: &RawFrame<'_>) -> Result<(), ArtError> {
        for &(kind, body) in &frame.chunks {
            match kind {
                PALETTE => self.apply(body),
                OLD_PALETTE if !self.has_current_chunk => self.apply_old(body, |value| value),
                SIX_BIT_PALETTE if !self.has_current_chunk => {
                    self.apply_old(body, |value| value << 2 | value >> 4)
                }
                _ => Some(()),
            }
            .ok_or_else(damaged)?;
        }
        Ok(())
    }

    /// The loader's parser for this chunk takes only 256 entries, and only a whole palette.
    fn apply(&mut self, body: &[u8]) -> Option<()> {
        let (header, mut entries) = body.split_at_checked(20)?;
        let [size, first, last] = [0, 1, 2].map(|n| u32::from_le_bytes(header.as_chunks().0[n]));
        self.has_current_chunk = true;
        self.colours.resize((size as usize).min(MAX_ENTRIES), BLACK);
        for index in first..=last {
            let entry;
            (entries, entry) = parse_palette_entry(entries).ok()?;
            if let Some(colour) = self.colours.get_mut(index as usize) {
                *colour = [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha];
            }
        }
        Some(())
    }

    fn apply_old(&mut self, body: &[u8], widen: fn(u8) -> u8) -> Option<()> {
        let mut index = 0;
        for packet in parse_old_palette_chunk(body).ok()?.1.packets {
            index += usize::from(packet.entries_to_skip);
            let end = Some(index + packet.colors.len()).filter(|&end| end <= 256)?;
            self.colours.resize(end.max(self.colours.len()), BLACK);
            for (colour, new) in self.colours[index..].iter_mut().zip(packet.colors) {
                *colour = [widen(new.red), widen(new.green), widen(new.blue), 255];
            }
            index = end;
        }
        Some(())
    }
}
