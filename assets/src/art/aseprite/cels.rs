//! Decoding the pixels of cels, whether they are images or tilemaps.

use std::collections::HashMap;
use std::io::Read;

use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::tileset::parse_tileset_chunk;
use aseprite_loader::binary::header::Header;

use super::{ArtError, Clip, damaged};

/// Pixels in the file's own colour depth, row by row.
#[derive(Default)]
pub(super) struct Bitmap {
    pub width: usize,
    pub bytes: Vec<u8>,
}

struct Tileset {
    size: [usize; 2],
    /// The tiles' pixels, with each tile below the one before.
    bytes: Vec<u8>,
}

pub(super) struct Decoder {
    /// A clear pixel, in the file's own depth.
    clear: Vec<u8>,
    tilesets: HashMap<u32, Tileset>,
    pixels_made: u64,
}

impl Decoder {
    pub fn new(header: &Header) -> Result<Self, ArtError> {
        let clear = match header.color_depth.pixel_size().ok_or_else(damaged)? {
            1 => vec![header.transparent_index],
            depth => vec![0; depth],
        };
        Ok(Self { clear, tilesets: HashMap::new(), pixels_made: 0 })
    }

    /// The number of bytes in a pixel.
    pub fn depth(&self) -> usize {
        self.clear.len()
    }

    pub fn add_tileset(&mut self, body: &[u8]) -> Result<(), ArtError> {
        let (_, chunk) = parse_tileset_chunk(body).map_err(|_| damaged())?;
        let Some(tiles) = chunk.tiles else { return Ok(()) };
        let size = [chunk.width, chunk.height].map(usize::from);
        let count = self.spend([size[0], size[1], chunk.number_of_tiles as usize])?;
        let bytes = inflated(tiles.data, count * self.depth())?;
        self.tilesets.insert(chunk.id, Tileset { size, bytes });
        Ok(())
    }

    /// Decodes a cel that is not a link. `tileset` is its layer's.
    pub fn decode(
        &mut self,
        cel: &CelContent<'_>,
        tileset: Option<u32>,
    ) -> Result<Bitmap, ArtError> {
        let CelContent::Image(image) = cel else { return self.tilemap(cel, tileset) };
        let width = usize::from(image.width);
        let length = self.spend([width, image.height.into(), 1])? * self.depth();
        let bytes = match image.compressed {
            true => inflated(image.data, length)?,
            false => image.data.get(..length).ok_or_else(damaged)?.to_vec(),
        };
        Ok(Bitmap { width, bytes })
    }

    fn tilemap(&mut self, cel: &CelContent<'_>, tileset: Option<u32>) -> Result<Bitmap, ArtError> {
        // The loader has the masks for x and y the wrong way round.
        let &CelContent::CompressedTilemap {
            width: columns,
            height: rows,
            bits_per_tile: 32,
            bitmask_tile_id: number,
            bitmask_y_flip: flips_x,
            bitmask_x_flip: flips_y,
            bitmask_diagonal_flip: transposes,
            data,
        } = cel
        else {
            return Err(damaged());
        };
        let id = tileset.ok_or_else(damaged)?;
        let [across, down] = self.tilesets.get(&id).map(|it| it.size).ok_or_else(|| {
            ArtError::new("a tilemap's tiles are in another file", "embed them, or export a PNG")
        })?;
        let (columns, rows) = (usize::from(columns), usize::from(rows));
        let (width, height) = (columns * across, rows * down);
        super::Image::check_size(width as u32, height as u32)?;
        self.spend([width, height, 1])?;
        let (tiles, depth) = (inflated(data, columns * rows * 4)?, self.depth());
        let tile_bytes = &self.tilesets[&id].bytes;
        let pixel = |(x, y): (usize, usize)| {
            let tile = u32::from_le_bytes(tiles.as_chunks().0[y / down * columns + x / across]);
            let flip = |at: usize, side, mask| if tile & mask == 0 { at } else { side - 1 - at };
            let (x, y) = (flip(x % across, across, flips_x), flip(y % down, down, flips_y));
            let (x, y) = if tile & transposes == 0 { (x, y) } else { (y, x) };
            let start = (((tile & number) as usize * down + y) * across + x) * depth;
            let found = tile_bytes.get(start..start + depth).filter(|_| x < across && y < down);
            found.unwrap_or(&self.clear)
        };
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Ok(Bitmap { width, bytes: places.flat_map(pixel).copied().collect() })
    }

    /// Counts pixels toward the file's limit before they are made, and gives their number.
    fn spend(&mut self, sides: [usize; 3]) -> Result<usize, ArtError> {
        let count = sides.iter().fold(1, |all: u64, &side| all.saturating_mul(side as u64));
        self.pixels_made = self.pixels_made.saturating_add(count);
        Clip::check_pixel_count(self.pixels_made).map(|()| count as usize)
    }
}

fn inflated(data: &[u8], length: usize) -> Result<Vec<u8>, ArtError> {
    let mut bytes = vec![0; length];
    flate2::read::ZlibDecoder::new(data).read_exact(&mut bytes).map_err(|_| damaged())?;
    Ok(bytes)
}
