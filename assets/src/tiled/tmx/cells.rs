//! The cells of a tile layer, in each of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;

use super::{Reader, TileRef, size, split_id};
use crate::limits;
use crate::xml::{Fields, Node};

const REMEDY: &str = "open the map in Tiled and save it again";
const CHUNK_CORNER: std::ops::RangeInclusive<f64> = -1e6..=1e6;

/// What is wrong with a layer's data, and the index of the cell at which it goes wrong.
struct Fault(usize, String);

impl Reader<'_> {
    /// The cells that hold a tile, in drawing order.
    pub(super) fn cells(
        &mut self,
        layer: &Fields<'_>,
        name: &str,
    ) -> Option<Vec<([i32; 2], TileRef)>> {
        let mut cells = Vec::new();
        let Some(data) = layer.child("data") else { return Some(cells) };
        let data = Fields::foreign(data, self.report);
        let chunks = data.children("chunk").map(|it| Fields::foreign(it, self.report));
        for chunk in chunks {
            let corner = ["x", "y"].map(|it| chunk.required_number(it, CHUNK_CORNER) as i32);
            self.add_cells(&data, chunk.node, [corner, size(&chunk)], name, &mut cells)?;
        }
        if !data.node.text.is_empty() || data.children("tile").next().is_some() {
            self.add_cells(&data, data.node, [[0; 2], size(layer)], name, &mut cells)?;
        }
        // Tiled draws an isometric map by rows of the picture, whatever its `renderorder`.
        cells.sort_by_key(|&([column, row], _)| (column + row, column));
        Some(cells)
    }

    /// `holder` is the `<data>` itself, or one of its chunks.
    fn add_cells(
        &mut self,
        data: &Fields<'_>,
        holder: &Node,
        [corner, [width, height]]: [[i32; 2]; 2],
        layer: &str,
        cells: &mut Vec<([i32; 2], TileRef)>,
    ) -> Option<()> {
        let count = width as usize * height as usize;
        let cell =
            |index: usize| [corner[0] + index as i32 % width, corner[1] + index as i32 / width];
        let report = self.report;
        let fail = |index: usize, cause: String, remedy: &str| {
            let [column, row] = cell(index);
            report.error(
                holder.at,
                format!("layer `{layer}`, cell {column},{row}: {cause}"),
                remedy,
            );
        };
        self.cells += count;
        if self.cells > limits::TILEMAP_CELLS {
            let cause = format!("the map's layers pass {} cells here", limits::TILEMAP_CELLS);
            fail(0, cause, "crop the map, merge layers, or split it into several maps");
            return None;
        }
        let ids = global_ids(data, holder, count);
        let ids = ids.map_err(|Fault(index, cause)| fail(index, cause, REMEDY)).ok()?;
        for (index, id) in ids.into_iter().enumerate().filter(|it| split_id(it.1).0 != 0) {
            self.tiles += 1;
            if self.tiles > limits::TILEMAP_TILES {
                let cause = format!("the map passes {} tiles here", limits::TILEMAP_TILES);
                fail(index, cause, "split it into several maps");
                return None;
            }
            let Some(tile) = self.tile(id) else {
                let cause = format!("no tileset has tile {}", split_id(id).0);
                fail(index, cause, "add its tileset to the map, or erase the cell");
                return None;
            };
            cells.push((cell(index), tile));
        }
        Some(())
    }
}

/// Exactly `count` ids.
fn global_ids(data: &Fields<'_>, holder: &Node, count: usize) -> Result<Vec<u32>, Fault> {
    let setting = |name| data.string(name).unwrap_or_default().to_ascii_lowercase();
    let ids =
        match setting("encoding").as_str() {
            "" => {
                let tiles = holder.children.iter().filter(|it| it.is("tile"));
                numbers(tiles.map(|it| {
                    Fields::foreign(it, data.report).text("gid").map_or("0", |it| it.value)
                }))?
            }
            "csv" => numbers(holder.text.trim_end_matches(',').split(',').take(count + 1))?,
            "base64" => {
                let bytes = base64(&holder.text).map_err(|cause| Fault(0, cause))?;
                let bytes = decompressed(&bytes, &setting("compression"), 4 * (count + 1))?;
                bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect()
            }
            other => return Err(Fault(0, format!("the encoding `{other}` is not one of Tiled's"))),
        };
    match ids.len() {
        found if found < count => {
            Err(Fault(found, format!("the data ends after {found} of its {count} cells")))
        }
        found if found > count => {
            Err(Fault(count - 1, format!("the data goes on past its {count} cells")))
        }
        _ => Ok(ids),
    }
}

fn numbers<'a>(texts: impl Iterator<Item = &'a str>) -> Result<Vec<u32>, Fault> {
    let number = |(index, text): (usize, &str)| {
        text.parse().map_err(|_| Fault(index, format!("`{text}` is not the number of a tile")))
    };
    texts.map(str::trim).enumerate().map(number).collect()
}

/// Decodes text that may be broken into lines.
pub(super) fn base64(text: &str) -> Result<Vec<u8>, String> {
    let joined: String = text.split_whitespace().collect();
    BASE64.decode(joined).map_err(|error| format!("the data is not base 64 ({error})"))
}

/// No more than the first `most` bytes.
fn decompressed(bytes: &[u8], method: &str, most: usize) -> Result<Vec<u8>, Fault> {
    let damaged = |index, error: &dyn std::fmt::Display| {
        Fault(index, format!("the {method} data is damaged ({error})"))
    };
    let reader: Box<dyn Read + '_> = match method {
        "" => Box::new(bytes),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(bytes)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(bytes)),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(bytes).map_err(|it| damaged(0, &it))?)
        }
        _ => return Err(Fault(0, format!("the compression `{method}` is not one of Tiled's"))),
    };
    let mut whole = Vec::new();
    match reader.take(most as u64).read_to_end(&mut whole) {
        Ok(_) => Ok(whole),
        Err(error) => Err(damaged(whole.len().saturating_sub(1) / 4, &error)),
    }
}
