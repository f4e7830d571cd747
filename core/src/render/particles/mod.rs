//! Draws particles over the finished scene, each as a small shape at one depth and in one light.
//!
//! Only [`PARTICLE_RENDERER`] leads here, so a game that has no particles links none of this.

mod draw;
mod queries;

pub(crate) use queries::{colour_indices, floor_under, shade_at};

use super::frame::View;
use super::{Band, Changes, Plan, packed_light};
use crate::math::{Point, Rect};
use crate::memory::{Capacities, Pool};
use crate::pack::Particles;
use crate::world::WorldState;

/// No part of a particle is further than this from its pixel.
const RADIUS: i32 = Particles::MAX_SIZE as i32 / 2;

/// A particle's pixel on the screen, plus [`RADIUS`] each way.
type Pixel = [u16; 2];
const OFF_SCREEN: Pixel = [u16::MAX; 2];

pub(crate) struct ParticleRenderer {
    update: for<'m> fn(&WorldState<'_>, Point, &'m mut [u32], &mut Changes) -> &'m [Pixel],
    draw: fn(&Plan<'_>, &ParticleLayer<'_>, &mut Band<'_>),
}

pub(crate) static PARTICLE_RENDERER: ParticleRenderer =
    ParticleRenderer { update, draw: draw::draw };

/// What a view needs to draw its particles.
#[derive(Clone, Copy)]
pub(crate) struct ParticleLayer<'f> {
    renderer: &'static ParticleRenderer,
    world: &'f WorldState<'f>,
    /// For each of the world's particles. Most bands need no more to pass one by.
    pixels: &'f [Pixel],
    /// The sum of the global light.
    global: u32,
}

impl ParticleRenderer {
    /// The pool's version, the blocks that held particles and each one's [`Pixel`], as they were in
    /// the last frame.
    pub(super) const fn words(capacities: &Capacities) -> usize {
        match capacities.of(Pool::Particles) {
            0 => 0,
            count => 1 + Changes::BLOCKS + count,
        }
    }

    /// Adds the world's particles to a frame.
    pub(super) fn extract<'f>(
        &'static self,
        world: &'f WorldState<'f>,
        view: &mut View<'f>,
        memory: &'f mut [u32],
        changes: &mut Changes,
    ) {
        let pixels = (self.update)(world, view.origin(), memory, changes);
        let global = world.active.as_ref().zip(world.lighting()).map_or(0, |(scene, light)| {
            packed_light::of_global(&scene.record.shading, light.colour().dimmed(light.intensity()))
        });
        let layer = Some(ParticleLayer { renderer: self, world, pixels, global });
        match view {
            View::Iso(view) => view.particles = layer,
            View::Room(view) => view.particles = layer,
        }
    }
}

impl Plan<'_> {
    #[inline(always)]
    pub(super) fn draw_particles(&self, layer: Option<ParticleLayer<'_>>, band: &mut Band<'_>) {
        if let Some(layer) = &layer {
            (layer.renderer.draw)(self, layer, band);
        }
    }
}

/// Finds each particle's pixel, on a screen whose top left is the map pixel `origin`, and adds what
/// they change to a frame's changes.
fn update<'m>(
    world: &WorldState<'_>,
    origin: Point,
    memory: &'m mut [u32],
    changes: &mut Changes,
) -> &'m [Pixel] {
    let (pool, screen) = (&world.particles, world.screen());
    let (Some(([version, blocks @ ..], pixels)), Some(scene)) =
        (memory.split_at_mut_checked(1 + Changes::BLOCKS), &world.active)
    else {
        return &[];
    };
    let count = pool.len.min(pixels.len());
    let pixels: &mut [Pixel] = bytemuck::cast_slice_mut(&mut pixels[..count]);
    if core::mem::replace(version, pool.version) == pool.version && changes.rects().is_empty() {
        return pixels;
    }
    let (width, height) = (screen.width + 2 * RADIUS as u32, screen.height + 2 * RADIUS as u32);
    for (pixel, particle) in pixels.iter_mut().zip(pool.alive()) {
        let kind = &pool.kinds[usize::from(particle.kind)].kind;
        let at = scene.project(particle.position_at(kind, particle.age));
        let (x, y) = ((at.x - origin.x + RADIUS) as u32, (at.y - origin.y + RADIUS) as u32);
        *pixel = if x < width && y < height { [x as u16, y as u16] } else { OFF_SCREEN };
    }
    let mut areas = pixels.iter().map(|&[x, y]| {
        let (x, y) = (i32::from(x), i32::from(y));
        Rect { left: x - 2 * RADIUS, top: y - 2 * RADIUS, right: x, bottom: y }
    });
    changes.add_scattered(&mut areas, blocks);
    pixels
}
