//! A scene's palette, light map and shade tables.

use isolume_core::format::{Cycle, Shading};

use super::matcher::Matcher;
use super::palette::Palette;
use super::rows::Rows;
use super::{BLACK, Lighting, Rgb, WHITE, point};
use crate::art::ArtError;

/// Art of many colours gets fewer rows, to keep each table near this many bytes.
const TABLE_BYTES: usize = 16 << 10;
const MIN_ROWS: usize = 128;
const MAX_ROWS: usize = 256;
/// The renderer indexes a row with any byte, so this many must follow the start of the last.
const ROW_REACH: usize = 256;

/// A scene's fitted colours, ready for the pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shades {
    /// Its offsets count from the start of `bytes`, and its `cycles` span is empty.
    record: Shading,
    pub bytes: Vec<u8>,
    pub cycles: Vec<Cycle>,
}

impl Shades {
    /// The record for [`Self::bytes`] stored at `offset`. Its `cycles` span is left to be set.
    pub fn record_at(&self, offset: u32) -> Shading {
        let Shading { palette, light_map, tables, .. } = self.record;
        let [palette, light_map] = [palette, light_map].map(|at| offset + at);
        Shading { palette, light_map, tables: tables.map(|at| offset + at), ..self.record }
    }
}

/// Fits a scene's colours. The same input gives the same bytes on every system.
pub(crate) fn fit(scene: &Lighting<'_>) -> Result<Shades, ArtError> {
    let stride = scene.art.colours().len();
    let scale = Shading { bias: scene.global.map(Shading::bias_for), ..Shading::default() };
    let row_count = (TABLE_BYTES / stride).clamp(MIN_ROWS, MAX_ROWS);
    let rows = Rows::fit(&scale, scene, row_count);
    let palette = Palette::of(scene, &rows.lights)?;
    let matcher = Matcher::new(scene, &palette);

    let unlit = |&colour: &Rgb| unlit_entries(scene, &palette, &matcher, colour);
    let unlit: Vec<_> = scene.art.colours().iter().map(unlit).collect();
    let mut tables = [(); 3].map(|()| vec![0; rows.lights.len() * stride]);
    for (row, start) in rows.lights.iter().zip((0..).step_by(stride)) {
        for ((&colour, unlit), &texel) in
            scene.art.colours().iter().zip(&unlit).zip(scene.art.texels())
        {
            let entries = unlit.unwrap_or_else(|| matcher.find(colour, row.point));
            for (table, entry) in tables.iter_mut().zip(entries) {
                table[start + usize::from(texel)] = entry;
            }
        }
    }

    let mut bytes = rows.light_map;
    let mut starts = [0; 3];
    for (n, table) in tables.iter().enumerate() {
        let duplicate = tables[..n].iter().position(|earlier| earlier == table);
        starts[n] = duplicate.map_or(bytes.len() as u32, |duplicate| starts[duplicate]);
        bytes.extend(table.iter().filter(|_| duplicate.is_none()));
    }
    bytes.resize(bytes.len() - stride + ROW_REACH, 0);
    let record = Shading {
        light_map: 0,
        tables: starts,
        palette: bytes.len() as u32,
        colours: palette.colours.len() as u16,
        rows: rows.lights.len() as u16,
        stride: stride as u16,
        background: matcher.find(BLACK, point(BLACK))[0],
        ..scale
    };
    bytes.extend(palette.colours.as_flattened());
    Ok(Shades { record, bytes, cycles: palette.cycles })
}

/// The entries of a cycling or emissive colour, which are the same in every row.
fn unlit_entries(
    scene: &Lighting<'_>,
    palette: &Palette,
    matcher: &Matcher,
    colour: Rgb,
) -> Option<[u8; 3]> {
    let cycling = scene.head.cycles.iter().zip(&palette.cycles).find_map(|(cycle, entries)| {
        Some([entries.first + cycle.colours.iter().position(|&c| c == colour)? as u8; 3])
    });
    cycling.or_else(|| {
        scene.head.emissive.contains(&colour).then(|| matcher.find(colour, point(WHITE)))
    })
}
