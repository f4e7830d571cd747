//! What the simulation of particles asks of the shown scene as the renderer knows it.

use crate::math::{Fx, Rgb, Vec3, longest};
use crate::pack::Particles;
use crate::pack::format::{PieceFlags, ViewBox, facing, packed_light_map_index};
use crate::render::frame::{SceneGeometry, is_point_shaded};
use crate::render::packed_light::EACH;
use crate::world::WorldState;

/// A light that falls short of a particle by this many units may reach it before it next looks.
const SPARE_REACH: Fx = Fx::from_int(24);

/// The height of the highest floor under a point, or of the bottom of the scene.
pub(crate) fn floor_under(world: &WorldState<'_>, point: Vec3) -> Fx {
    let mut floor = point.z.min(Fx::ZERO);
    if let Some(scene) = world.active.filter(|_| point.z > Fx::ZERO) {
        let (geometry, [u, v, w]) =
            (SceneGeometry::new(world, scene), scene.record.projection.view(point));
        let column = ViewBox { min: [u, v, 1], max: [u, v, w] };
        geometry.each_possible(&column, PieceFlags::all(), &mut |_, piece| {
            if piece.facing == facing::FLOOR && geometry.exists(piece) {
                floor = floor.max(piece.bounds.min.z);
            }
        });
    }
    floor
}

/// [`Particle::shaded`](crate::world::Particle::shaded) for a point.
pub(crate) fn shade_at(world: &WorldState<'_>, point: Vec3) -> u8 {
    let Some(scene) = world.active else { return 0 };
    let (projection, mut geometry, mut shaded) = (&scene.record.projection, None, 0);
    for (id, light) in world.lights() {
        let (offset, size) = (light.position() - point, light.size());
        if size == Fx::ZERO || longest(offset).max(offset.z.abs()) < size + SPARE_REACH {
            let geometry = geometry.get_or_insert_with(|| SceneGeometry::new(world, scene));
            let ends = [point, light.position()].map(|it| projection.view(it));
            shaded |= u8::from(is_point_shaded(ends[0], ends[1], geometry)) << (id.0.index() % 8);
        }
    }
    shaded
}

/// The shown scene's palette index for each texel, under a packed light with no channel above 255.
fn shade_row<'w>(world: &'w WorldState<'_>, light: u32) -> Option<&'w [u8]> {
    let shading = &world.active.as_ref()?.record.shading;
    let row = *world.shade_bytes(shading.light_map)?.get(packed_light_map_index(light))?;
    let stride = usize::from(shading.stride);
    world.shade_bytes(shading.tables[0])?.get(usize::from(row) * stride..)?.get(..stride.min(256))
}

/// [`KindSlot::indices`](crate::world::KindSlot::indices) for a kind in the shown scene.
#[cold]
pub(crate) fn colour_indices(world: &WorldState<'_>, kind: &Particles) -> Option<[u8; 4]> {
    let palette = world.palette();
    let (lit, dark) = (shade_row(world, 0xff * EACH)?, shade_row(world, 0)?);
    // Neither a cycling entry nor a texel that ignores light will do.
    let candidate = |index: usize| {
        let entry = if kind.is_emissive() { index as u8 } else { *lit.get(index)? };
        let colour = *palette.colours.get(usize::from(entry))?;
        let cycles = palette.cycles.iter().any(|it| entry.wrapping_sub(it.first) < it.count);
        let glows = !kind.is_emissive() && dark[index] == entry && colour != Rgb::BLACK;
        (!cycles && !glows).then_some(colour)
    };
    let mut nearest = [(u32::MAX, 0); 4];
    for (index, colour) in (0..256).filter_map(|it| Some((it as u8, candidate(it)?))) {
        for (nearest, wanted) in nearest.iter_mut().zip(kind.colours) {
            let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
            let error = 3 * square(colour.r, wanted.r)
                + 4 * square(colour.g, wanted.g)
                + 2 * square(colour.b, wanted.b);
            *nearest = (*nearest).min((error, index));
        }
    }
    Some(nearest.map(|(_, index)| index))
}
