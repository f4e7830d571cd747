//! The checks that let the rest of the engine trust a pack's numbers.
//!
//! Text, nodes and sprite runs are not checked here: they are read through accessors that treat
//! anything out of range as empty.

use super::format::*;
use crate::math::{Bounds, Fx};

/// The most pieces in a scene, and gates in a pack: both are kept as 16-bit numbers.
const MOST: u32 = u16::MAX as u32;

/// Names the first part that is wrong.
pub(super) fn tables(all: &Tables<'_>) -> Result<(), &'static str> {
    let require = |part, valid: bool| if valid { Ok(()) } else { Err(part) };
    require("scenes", (1..=255).contains(&all.scenes.len()))?;
    require("content for this build", super::optional::are_linked(all))?;
    require("textures", all.textures.iter().all(|it| texture(all, it)))?;
    require("definitions", all.definitions.len() <= MOST as usize)?;
    require("definitions", all.definitions.iter().all(|it| definition(all, it)))?;
    require("animations", all.animations.len() <= MOST as usize)?;
    require("animations", all.animations.iter().all(|it| filled(it.directions, all.directions)))?;
    require("animations", all.directions.iter().all(|it| filled(it.steps, all.steps)))?;
    require("animations", all.steps.iter().all(|it| (it.sprite as usize) < all.sprites.len()))?;
    require("sprites", all.sprites.iter().all(|it| sprite(all, it)))?;
    let defined = |it: &Placement| (it.definition as usize) < all.definitions.len();
    require("objects", all.placements.iter().all(defined))?;
    require("grid", all.grid_levels.iter().all(|it| it.shift.iter().all(|&shift| shift <= 15)))?;
    let outlines: &[i32] = bytemuck::cast_slice(all.scene_outlines);
    require("outlines", outlines.iter().all(|it| it.unsigned_abs() <= 1 << 28))?;
    require("rooms", super::room::is_valid(all))?;
    for scene in all.scenes {
        require("scenes", scene_spans(all, scene))?;
        let scales = [scene.projection.horizontal, scene.projection.vertical];
        require("projection", scales.iter().all(|it| (MIN_SCALE..=MAX_SCALE).contains(it)))?;
        require("grid", <[Fx; 3]>::from(scene.cell).iter().all(|&side| side >= Fx::ONE))?;
        require("shade tables", shading(all, &scene.shading))?;
        require("planes", ordered(&scene.bounds))?;
        require("planes", scene.pieces.of(all.pieces).iter().all(|it| piece(all, scene, it)))?;
    }
    Ok(())
}

fn filled<T>(span: Span, records: &[T]) -> bool {
    !span.of(records).is_empty()
}

fn in_bytes(all: &Tables<'_>, start: u32, len: u64) -> bool {
    u64::from(start) + len <= all.bytes.len() as u64
}

fn ordered(bounds: &Bounds) -> bool {
    bounds.touches(bounds)
}

fn scene_spans(all: &Tables<'_>, scene: &Scene) -> bool {
    scene.placements.get(all.placements).is_some()
        && scene.lights.get(all.lights).is_some()
        && scene.cameras.get(all.cameras).is_some()
        && scene.regions.get(all.regions).is_some()
        && scene.planes.get(all.planes).is_some()
        && scene.holes.get(all.holes).is_some()
        && scene.pieces.get(all.pieces).is_some()
        && scene.grid_levels.get(all.grid_levels).is_some()
        && scene.pieces.len <= MOST
        && scene.gates.start.saturating_add(scene.gates.len) <= MOST + 1
}

fn texture(all: &Tables<'_>, texture: &Texture) -> bool {
    let len = u64::from(texture.width) * u64::from(texture.height) * PATCH_PIXELS as u64;
    len > 0
        && texture.shift < texture.height
        && texture.height <= 1 << 15
        && texture.texels.is_multiple_of(4)
        && in_bytes(all, texture.texels, len)
        && (texture.bump == NONE || in_bytes(all, texture.bump, len))
}

fn definition(all: &Tables<'_>, definition: &Definition) -> bool {
    let sizes = [definition.half_width, definition.half_depth, definition.height];
    filled(definition.animations, all.animations) && sizes.iter().all(|&size| size >= Fx::ZERO)
}

fn sprite(all: &Tables<'_>, sprite: &Sprite) -> bool {
    sprite.data.start.is_multiple_of(4)
        && sprite.data.of(all.bytes).len() >= 4 * (usize::from(sprite.height) + 1)
}

fn shading(all: &Tables<'_>, shading: &Shading) -> bool {
    let light_map = Span { start: shading.light_map, len: LIGHT_MAP_LEN as u32 }.get(all.bytes);
    let last_row = u64::from(shading.rows.saturating_sub(1)) * u64::from(shading.stride);
    let cycle = |it: &Cycle| it.ticks > 0 && usize::from(it.first) + usize::from(it.count) <= 256;
    (1..=256).contains(&shading.colours)
        && in_bytes(all, shading.palette, 3 * u64::from(shading.colours))
        && light_map.is_some_and(|map| map.iter().all(|&row| u16::from(row) < shading.rows))
        && shading.tables.iter().all(|&table| in_bytes(all, table, last_row + 256))
        && shading.bias.iter().all(|&bias| bias < 16)
        && shading.cycles.get(all.cycles).is_some_and(|cycles| cycles.iter().all(cycle))
}

fn piece(all: &Tables<'_>, scene: &Scene, piece: &Piece) -> bool {
    let axis = usize::from(piece.facing);
    let flat = axis < 3 && piece.view.min[axis] == piece.view.max[axis];
    let drawable = flat && usize::from(piece.texture) < all.textures.len();
    let is_plain_ramp = piece.is_ramp() && piece.flags == PieceFlags::SOLID | PieceFlags::GAP;
    ordered(&piece.bounds)
        && piece.view == scene.projection.view_box(&piece.bounds)
        && (flat || piece.facing == facing::BLOCK || is_plain_ramp)
        && (drawable || !piece.flags.contains(PieceFlags::DRAWN))
}
