//! Storing what [`surface`](crate::surface) made, with its names and custom data.

use std::collections::HashMap;

use isolume_core::format::{NONE, PieceFlags, Texture};

use super::Builder;
use super::colours::PackColours;
use crate::diagnostic::Report;
use crate::model::{Library, Scene};
use crate::surface::{Records, SceneSurfaces};

/// Stores each texture once for every way in which scenes colour it, and points each scene's pieces
/// at its own.
pub(super) fn write_textures(
    pack: &mut Builder,
    records: &mut Records,
    scenes: &[Scene],
    built: &[SceneSurfaces],
    library: &Library,
    colours: &PackColours<'_>,
    report: &Report,
) -> Option<()> {
    let mut stored = HashMap::new();
    for (scene, surfaces) in built.iter().enumerate() {
        let mut renumbered = HashMap::new();
        for &index in &surfaces.textures {
            let sheared = &records.textures[index];
            let indices = colours.texture(scene, index, &sheared.texels);
            let texels = pack.bytes(&indices).start;
            let number = *stored.entry((index, texels)).or_insert_with(|| {
                let bump = sheared.bump.as_ref().map_or(NONE, |bump| pack.bytes(bump).start);
                let range = [indices.iter().min(), indices.iter().max()];
                let colours = range.map(|it| *it.unwrap_or(&0));
                pack.push(Texture { texels, bump, colours, ..sheared.record })
            });
            pack.record_size("material", &library.materials[sheared.material.0].name);
            let Ok(number) = u16::try_from(number) else {
                let cause = format!("with this scene, the pack has more than {number} textures");
                report.error(scenes[scene].at, cause, "use several packs");
                return None;
            };
            renumbered.insert(index, number);
        }
        super::tiles::write_animations(pack, scene, &surfaces.animations, &renumbered);
        let pieces = records.pieces[surfaces.pieces.start as usize..].iter_mut();
        let pieces = pieces.take(surfaces.pieces.len as usize);
        for piece in pieces.filter(|it| it.flags.contains(PieceFlags::DRAWN)) {
            piece.texture = renumbered[&usize::from(piece.texture)];
        }
    }
    Some(())
}

/// Gives one scene's planes and holes their ids and custom data.
pub(super) fn label(
    pack: &mut Builder,
    records: &mut Records,
    scene: &Scene,
    built: &SceneSurfaces,
) {
    let planes = &scene.geometry.planes;
    // The sides of a box are one element, and share its node.
    let mut nodes = HashMap::new();
    let first = built.planes.start as usize + built.tilemap_planes;
    for (record, plane) in records.planes[first..].iter_mut().zip(planes) {
        record.id = pack.id(&plane.id);
        record.node = *nodes.entry(plane.at).or_insert_with(|| pack.node(&plane.custom));
    }
    let holes = records.holes[built.holes.start as usize..].iter_mut();
    for (record, source) in holes.zip(&built.hole_sources) {
        let plane = &planes[source.plane];
        (record.id, record.node) = match source.hole.map(|index| &plane.holes[index]) {
            Some(hole) => (pack.id(&hole.id), pack.node(&hole.custom)),
            None if source.door => (pack.id(&plane.id), nodes[&plane.at]),
            None => continue,
        };
    }
}

pub(super) fn write(pack: &mut Builder, mut records: Records, library: &Library) {
    for (variant, material) in records.variants.iter_mut().zip(&records.variant_materials) {
        variant.material = pack.name(&library.materials[material.0].name);
    }
    pack.extend(&records.planes);
    pack.extend(&records.variants);
    pack.extend(&records.holes);
    pack.extend(&records.grid_levels);
    pack.extend(&records.grid_cells);
}
