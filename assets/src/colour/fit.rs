//! A scene's palette, light map and shade tables.

use std::collections::BTreeSet;

use isolume_core::format::{Cycle, Shading};

use super::matcher::Matcher;
use super::palette::Palette;
use super::rows::{Rows, usual_columns};
use super::{ArtColours, BLACK, Columns, Histogram, Lighting, Rgb, WHITE, point, spare};
use crate::art::ArtError;

/// The renderer indexes a row with any byte, so this many must follow the start of the last.
const ROW_REACH: usize = 256;

/// A scene's fitted colours, ready for the pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shades {
    /// Its offsets count from the start of `bytes`, and its `cycles` span is empty.
    record: Shading,
    pub bytes: Vec<u8>,
    pub cycles: Vec<Cycle>,
    /// The nearest entry to each of the visitors' colours, row by row.
    pub visitor_table: Vec<u8>,
}

/// The colours of the sprites that other scenes define, which the game may bring into this one.
pub(crate) struct Visitors {
    pub art: ArtColours,
    /// Each of those colours, and how much it matters.
    pub(super) counts: Vec<(Rgb, u64)>,
}

impl Visitors {
    /// Takes as many of the histogram's colours as a table of the usual size has columns for.
    pub fn new(histogram: &Histogram, scene: &Lighting<'_>) -> Self {
        let capacity = usual_columns(scene.art.colours().len());
        let unlit: BTreeSet<Rgb> = scene.head.unlit().collect();
        let art = ArtColours::at_most(histogram, capacity, &unlit);
        Self { counts: art.counts(histogram), art }
    }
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
pub(crate) fn fit(
    scene: &Lighting<'_>,
    columns: &Columns,
    visitors: Option<&Visitors>,
) -> Result<Shades, ArtError> {
    let scale = Shading { bias: scene.global.map(Shading::bias_for), ..Shading::default() };
    let rows = Rows::fit(&scale, scene);
    let mut palette = Palette::of(scene, &rows.lights)?;
    let spare = spare::choose(scene, &rows, &palette);
    let matcher = Matcher::new(scene, &palette, &spare);
    let colours = columns.colours(scene.art);
    let (tables, stride) =
        (shade_tables(scene, &rows, &palette, &matcher, &colours), colours.len());

    let visitor_table = visitors.map_or(Vec::new(), |visitors| {
        spare::fill(scene, &rows, &mut palette, &spare, &visitors.counts);
        let matcher = Matcher::new(scene, &palette, &[]);
        let [nearest, ..] = shade_tables(scene, &rows, &palette, &matcher, visitors.art.colours());
        nearest
    });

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
    Ok(Shades { record, bytes, cycles: palette.cycles, visitor_table })
}

/// The three tables of a [`Shading`], with a column for each of `colours`.
fn shade_tables(
    scene: &Lighting<'_>,
    rows: &Rows,
    palette: &Palette,
    matcher: &Matcher,
    colours: &[Rgb],
) -> [Vec<u8>; 3] {
    let unlit: Vec<_> =
        colours.iter().map(|&it| unlit_entries(scene, palette, matcher, it)).collect();
    let mut tables = [const { Vec::new() }; 3];
    for row in &rows.lights {
        for (&colour, unlit) in colours.iter().zip(&unlit) {
            let entries = unlit.unwrap_or_else(|| matcher.find(colour, row.point));
            tables.iter_mut().zip(entries).for_each(|(table, entry)| table.push(entry));
        }
    }
    tables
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
