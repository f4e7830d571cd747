//! Which tile each cell of a Tiled map holds, and the animations of its textures.

use std::collections::{HashMap, HashSet};

use isolume_core::format::{self, TextureFrame};

use super::Builder;
use crate::model::Scene;
use crate::surface::TextureAnimation;

/// `index` is the scene's.
pub(super) fn write_layers(pack: &mut Builder, index: usize, scene: &Scene) {
    for map in &scene.geometry.tilemaps {
        let kinds = map.kinds.iter().map(|it| format::TileKind {
            id: it.id,
            tileset: pack.text(&it.tileset),
            class: pack.text(&it.class),
            node: pack.node(&it.custom),
        });
        let kinds: Vec<_> = kinds.collect();
        let kinds = pack.extend(&kinds);
        for layer in &map.layers {
            let cells: Vec<_> = layer.cells.iter().flat_map(|it| it.to_le_bytes()).collect();
            // Rounding up puts a point on the edge between two cells in the further one.
            let fixed =
                |it: f64| (it * f64::from(1 << format::TileLayer::BITS) - 1e-3).ceil() as i32;
            let record = format::TileLayer {
                scene: index as u32,
                name: pack.text(&layer.name),
                origin: layer.origin,
                cells_per_unit: layer.cells_per_unit.map(fixed),
                first_cell: layer.first_cell,
                size: [layer.columns, layer.cells.len() / layer.columns].map(|it| it as u32),
                cells: pack.bytes(&cells),
                kinds,
            };
            pack.push(record);
        }
        pack.record_size("tile layers", &scene.name);
    }
}

/// `numbers` says where each of the scene's textures is in the pack.
pub(super) fn write_animations(
    pack: &mut Builder,
    scene: usize,
    animations: &[TextureAnimation],
    numbers: &HashMap<usize, u16>,
) {
    let mut timings = HashSet::new();
    for animation in animations {
        let frames = animation
            .iter()
            .map(|&(texture, end)| TextureFrame { texture: numbers[&texture].into(), end });
        let frames = pack.extend(&frames.collect::<Vec<_>>());
        let leads = timings.insert(animation.iter().map(|it| it.1).collect::<Vec<_>>()).into();
        pack.push(format::TextureAnimation {
            frames,
            texture: numbers[&animation[0].0],
            scene: scene as u8,
            leads,
        });
    }
}
