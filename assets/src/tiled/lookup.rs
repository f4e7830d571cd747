//! The tables with which a game asks which tile is at a place.

use std::collections::HashMap;

use super::tmx::{Content, TileRef, extent_of};
use super::{Site, grid};
use crate::art::ArtError;
use crate::model::{TileKind, TileLayer};

/// Every layer that has tiles, hidden or not, and each distinct tile that they hold.
pub(super) fn tables(site: &Site<'_>) -> Result<(Vec<TileLayer>, Vec<TileKind>), ArtError> {
    let (mut layers, mut kinds, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
    let (grid, mut total) = (&site.layout.grid, 0);
    let [across, down] = grid.half.map(|half| 1.0 / (half * site.units()[0]));
    for (layer, level) in site.map.layers.iter().zip(&site.layout.levels) {
        let (Content::Tiles(tiles), Some(level)) = (&layer.content, *level) else { continue };
        let Some([min, max]) = extent_of(tiles.iter().map(|it| it.0)) else { continue };
        let [columns, rows] = [0, 1].map(|n| (max[n] - min[n]) as usize);
        total += columns * rows;
        if total > crate::limits::TILEMAP_CELLS {
            let cause = format!("with layer `{}`, the map spans too many cells", layer.name);
            return Err(ArtError::new(cause, "erase tiles that lie far from the rest"));
        }
        let mut cells = vec![0; columns * rows];
        for &([column, row], tile) in tiles {
            let number = *numbers.entry((tile.tileset, tile.id)).or_insert_with(|| {
                kinds.push(kind(site, tile));
                kinds.len()
            });
            let too_many = |_| ArtError::new("the map has over 65,535 different tiles", "split it");
            cells[(row - min[1]) as usize * columns + (column - min[0]) as usize] =
                u16::try_from(number).map_err(too_many)?;
        }
        let corner = grid.point([min[0], max[1]].map(f64::from), layer.offset);
        layers.push(TileLayer {
            name: layer.name.clone(),
            origin: grid::in_world(grid::under(corner, level), &site.projection),
            cells_per_unit: [across / 2.0 + down / 4.0, across / 2.0 - down / 4.0],
            first_cell: min,
            columns,
            cells,
        });
    }
    Ok((layers, kinds))
}

fn kind(site: &Site<'_>, TileRef { tileset, id, .. }: TileRef) -> TileKind {
    let guessed = site.layout.classes.get(&(tileset, id)).map_or("", |it| it.name());
    let tileset = &site.map.tilesets[tileset];
    let class = Some(tileset.class_of(id)).filter(|it| !it.is_empty()).unwrap_or(guessed);
    let custom = tileset.properties_of(id).custom("tile");
    TileKind { id, tileset: tileset.name.clone(), class: class.into(), custom }
}
