//! Each scene's palette and shade tables, and its remaps for sprites that cannot use them as they are.

use std::collections::HashMap;

use isolume_core::format::{NONE, Remap, Shading, SpriteBank};

use super::Builder;
use super::banks::Bank;
use super::colours::PackColours;
use crate::art::{ArtError, report_art};
use crate::colour::{Histogram, Lighting, Visitors, fit};
use crate::diagnostic::Report;
use crate::model::{Scene, SpriteId};

/// Fits and stores the colours of every scene. `sprites` says where each definition's sprite is.
pub(super) fn write(
    pack: &mut Builder,
    scenes: &[Scene],
    colours: &PackColours<'_>,
    sprites: &HashMap<SpriteId, u32>,
    announce: impl Fn(usize),
    report: &Report,
) -> Option<Vec<Shading>> {
    let written = scenes.iter().enumerate().map(|(index, scene)| {
        announce(index);
        write_scene(pack, index, scene, colours)
            .map_err(|it| report_art(report, scene.at, &it))
            .ok()
    });
    let (shadings, remaps): (Vec<_>, Vec<_>) = written.collect::<Option<_>>()?;

    let firsts = (0..colours.banks.len()).map(|bank| {
        let by_scene: Vec<Remap> = remaps.iter().map(|of_scene| of_scene[bank]).collect();
        let is_needed = by_scene.iter().any(|it| it.columns.len > 0);
        if is_needed { pack.extend(&by_scene).start } else { NONE }
    });
    let firsts: Vec<u32> = firsts.collect();
    if firsts.iter().any(|&first| first != NONE) {
        let mut records = vec![SpriteBank::default(); sprites.len()];
        for (id, &index) in sprites {
            records[index as usize].remaps = firsts[colours.bank_of[id]];
        }
        pack.extend(&records);
        pack.record_size("sprites", "remaps");
    }
    Some(shadings)
}

/// Gives the scene's shading, and its remap for each bank.
fn write_scene(
    pack: &mut Builder,
    index: usize,
    scene: &Scene,
    colours: &PackColours<'_>,
) -> Result<(Shading, Vec<Remap>), ArtError> {
    let mut visiting = Histogram::default();
    for bank in colours.banks.iter().filter(|it| !it.scenes.contains(&index)) {
        bank.counts
            .iter()
            .for_each(|&(colour, count)| visiting.add_count(colour, count * bank.weight));
    }
    let lighting = Lighting::of(scene, &colours.art[index], &colours.histograms[index]);
    let visitors = (visiting.len() > 0).then(|| Visitors::new(&visiting, &lighting));
    let columns = &colours.columns[index];
    let shades = fit(&lighting, columns, visitors.as_ref())?;
    let start = pack.bytes(&shades.bytes).start;
    let shading = Shading { cycles: pack.extend(&shades.cycles), ..shades.record_at(start) };
    pack.record_size("shade tables", &scene.name);

    let visitor_table = pack.bytes(&shades.visitor_table).start;
    let remaps =
        colours.banks.iter().map(|bank| match (bank.scenes.binary_search(&index), &visitors) {
            (Ok(place), _) if !bank.is_direct => {
                let own = bank.indices.iter().map(|indices| columns.texel(indices[place]));
                remap(pack, bank, own, shading.tables[0], shading.stride.into())
            }
            (Err(_), Some(Visitors { art, .. })) => {
                let nearest = bank.counts.iter().map(|&(colour, _)| art.index(colour));
                remap(pack, bank, nearest, visitor_table, art.colours().len() as u32)
            }
            _ => Remap::default(),
        });
    let remaps = remaps.collect();
    pack.record_size("shades for other scenes' sprites", &scene.name);
    Ok((shading, remaps))
}

/// `columns` has the column of the table for each of the bank's colours.
fn remap(
    pack: &mut Builder,
    bank: &Bank,
    columns: impl Iterator<Item = u8>,
    table: u32,
    stride: u32,
) -> Remap {
    let mut pairs: Vec<[u8; 2]> = bank.texels.iter().zip(columns).map(|(&a, b)| [a, b]).collect();
    pairs.sort_unstable();
    Remap { columns: pack.bytes(pairs.as_flattened()), table, stride }
}
